package inspect

import (
	"fmt"
	"math"
	"slices"

	"github.com/towersmith/towersmith/internal/game/ecs"
	"github.com/towersmith/towersmith/internal/game/rewind"
	"github.com/towersmith/towersmith/internal/game/sim"
)

var endless = math.Inf(1)

// A Subject is the entity that is inspected. It is followed through seeks and edits, and past its end.
type Subject struct {
	ID   ecs.ID
	Type *sim.Type
	Born int64
	// At is where it was last seen.
	At sim.Vec
	// Leak is the last that it was known to make, or nil. It stays when an edit takes that future away.
	Leak *rewind.Moment

	history *rewind.History
	// world, program and tick are the game as Follow last saw it.
	world   *sim.World
	program *sim.Program
	tick    int64
	alive   bool
	// idUncertain says that its past may have been played again, which may have given it another id.
	idUncertain bool
	// hasTwins says that others of its type were born in its tick.
	hasTwins bool
	wave     int32
	end      *rewind.Moment

	facts []Line
	read  int64

	hitLog
	// newHits holds the hits since the last Follow, and recalled is the last tick that Recall went through.
	newHits  []sim.Trace
	recalled int64
	stale    bool
}

// Pick begins to follow a living entity.
func Pick(h *rewind.History, id ecs.ID) *Subject {
	w := h.World()
	return PickAt(h, rewind.Moment{Event: sim.Event{Entity: id, Type: w.Row(id).Type}, Born: w.Identities.Get(id).Born, Wave: w.Identities.Get(id).Wave})
}

// PickAt begins to follow the entity that a moment is about.
func PickAt(h *rewind.History, m rewind.Moment) *Subject {
	s := &Subject{ID: m.Entity, Type: m.Type, Born: m.Born, At: m.At, wave: m.Wave, history: h, world: h.World(), stale: true}
	s.hasTwins = slices.ContainsFunc(s.world.Identities.IDs(), func(id ecs.ID) bool { return id != s.ID && s.resembles(id) })
	s.Follow(true)
	return s
}

// In returns the subject, which may be nil, if it is of that game, and else nil.
func (s *Subject) In(h *rewind.History) *Subject {
	if s == nil || s.history != h {
		return nil
	}
	return s
}

// MoveTo follows it into the same game under other names.
func (s *Subject) MoveTo(h *rewind.History) {
	s.history, s.world, s.stale = h, h.World(), true
	if s.findEnd(); s.end != nil {
		s.Type = s.end.Type
	}
}

// Alive reports whether it is in the game as that stands.
func (s *Subject) Alive() bool { return s.alive }

// Gone reports whether it has been in the game, and is no more.
func (s *Subject) Gone() bool { return !s.alive && s.tick > s.Born }

func (s *Subject) resembles(id ecs.ID) bool {
	return s.world.Identities.Get(id).Born == s.Born && s.world.Row(id).ID == s.Type.ID
}

func (s *Subject) present() bool {
	return s.world.Entities.Alive(s.ID) && s.world.Identities.Has(s.ID) && s.world.Identities.Get(s.ID).Born == s.Born
}

// readEvery is the ticks between two readings of a running game, and mostFrame the most that one frame plays.
const (
	readEvery = 12
	mostFrame = 5 * sim.TicksPerSecond
)

// Follow takes in what the game has done since the last call. It is cheap enough for every frame.
func (s *Subject) Follow(paused bool) {
	w := s.history.World()
	replaced, edited, was := w != s.world, w.Program != s.program, s.alive
	jumped := replaced || w.Tick < s.tick || w.Tick > s.tick && paused || w.Tick > s.tick+mostFrame
	s.idUncertain = s.idUncertain || replaced || w.Tick <= s.Born && !s.hasTwins
	s.world, s.program, s.tick, s.stale = w, w.Program, w.Tick, s.stale || jumped
	if s.idUncertain && w.Tick > s.Born {
		s.reidentify()
	}
	if !s.stale { // a seek plays some ticks twice, and others not at all
		for _, t := range s.newHits {
			if t.Tick > s.recalled {
				s.add(t)
			}
		}
	}
	s.newHits, s.alive = s.newHits[:0], s.present()
	w.Trace(s.ID, s.onHit)
	if s.alive {
		s.Type, s.At = w.Row(s.ID).Type, *w.Positions.Get(s.ID)
		if paused || jumped || edited || !was || w.Tick >= s.read+readEvery {
			s.facts, s.read = slices.Concat(stateOf(w, s.ID), numbersOf(w, s.ID), dataOf(w, s.ID)), w.Tick
		}
	}
	if jumped || edited || was != s.alive {
		s.findEnd()
	}
}

func (s *Subject) onHit(t sim.Trace) {
	if s.present() || !s.world.Entities.Alive(s.ID) { // in another past, its id may be another's
		s.newHits = append(s.newHits, t)
	}
}

// reidentify picks the likeliest of the entities born in the same tick, living or not.
func (s *Subject) reidentify() {
	s.idUncertain = false
	// What stands still is known best by its place, and what moves by its id.
	if s.present() && s.resembles(s.ID) && (s.Type.Walker != nil || s.Type.Steering != nil) {
		return
	}
	found, least := s.ID, endless
	consider := func(id ecs.ID, at sim.Vec) {
		if gap := at.Sub(s.At).Len(); gap < least {
			found, least = id, gap
		}
	}
	for _, id := range s.world.Identities.IDs() {
		if s.resembles(id) {
			consider(id, *s.world.Positions.Get(id))
		}
	}
	for _, m := range s.history.Moments() {
		if ends(m.Kind) && m.Born == s.Born && m.Type.ID == s.Type.ID {
			if m.Entity == s.ID {
				return
			}
			consider(m.Entity, m.At)
		}
	}
	s.ID, s.stale = found, s.stale || found != s.ID
}

func ends(kind sim.EventKind) bool { return kind == sim.Died || kind == sim.Leaked || kind == sim.Sold }

func (s *Subject) is(m *rewind.Moment) bool { return m.Entity == s.ID && m.Born == s.Born }

func (s *Subject) findEnd() {
	s.end = nil
	moments := s.history.Moments()
	for i := len(moments) - 1; i >= 0 && moments[i].Tick >= s.Born && s.end == nil; i-- {
		if s.is(&moments[i]) && ends(moments[i].Kind) {
			s.end = new(moments[i])
		}
	}
	if s.end != nil && s.end.Kind == sim.Leaked {
		s.Leak = s.end
	}
	if s.end != nil && s.Gone() {
		s.At = s.end.At
	}
}

// Stale reports whether its hits wait for Recall.
func (s *Subject) Stale() bool { return s.stale }

// recalledOfFriends is how far back the hits of the player's side are looked
// for. Those last the whole game, and each second is played again.
const recalledOfFriends = 30 * sim.TicksPerSecond

// Recall finds its past hits by playing a stretch of the game again, which is too slow for every frame.
func (s *Subject) Recall() {
	to, reach := s.tick-1, int64(recalledOfFriends)
	if s.end != nil && s.end.Tick <= s.tick { // just before its end, the last tick's hits are what explains it
		to = s.end.Tick
	}
	if s.Type.Side() == sim.Enemy {
		reach *= 4
	}
	first, _ := s.history.Span()
	s.hitLog, s.stale = hitLog{since: max(s.Born, to-reach, first)}, false
	for _, t := range s.history.Hits(s.ID, s.since, to) {
		s.add(t)
	}
	s.recalled = to
}

// Heading says how it stands.
func (s *Subject) Heading() (string, Tone) {
	m := s.end
	switch {
	case !s.alive && s.tick <= s.Born:
		return "Not here yet. It appears at " + Clock(s.Born) + ".", Quiet
	case m == nil && !s.alive:
		return "Gone. This is how it was last seen.", Quiet
	case m == nil && s.Leak != nil:
		return "Before the edit it leaked at " + Clock(s.Leak.Tick) + leftOf(s.Leak) + ".", Changed
	case m == nil && s.wave >= 0:
		return fmt.Sprintf("Wave %d, here since %s", s.wave+1, Clock(s.Born)), Quiet
	case m == nil:
		return "Here since " + Clock(s.Born), Quiet
	}
	verbs := map[sim.EventKind][2]string{sim.Leaked: {"Leaks", "Leaked"}, sim.Died: {"Dies", "Died"}, sim.Sold: {"Is sold", "Sold"}}[m.Kind]
	text := verbs[1] + " at " + Clock(m.Tick)
	if s.alive {
		text = verbs[0] + " at " + Clock(m.Tick)
	}
	if m.Kind == sim.Leaked {
		return text + leftOf(m) + ".", Bad
	}
	return text + ".", Plain
}

func leftOf(m *rewind.Moment) string {
	if m.MaxHealth == 0 {
		return ""
	}
	return " with " + outOf(m.Health, m.MaxHealth) + " health left"
}

// Facts describes its state and its numbers, as they are or last were.
func (s *Subject) Facts() []Line {
	if m := s.end; m != nil && s.Gone() && len(s.facts) > 0 && s.facts[0].Label == healthLabel {
		s.facts[0].Text = outOf(m.Health, m.MaxHealth)
	}
	return s.facts
}

// Hits returns how many lines there are for its hits, heals, statuses and rules, and their sum in words.
func (s *Subject) Hits() (count int, summary string) { return len(s.hits), s.summary(s.ID, s.Born) }

// Hit describes one of them, counting from the latest.
func (s *Subject) Hit(i int) Line { return s.hits[len(s.hits)-1-i].line(s.program.Project, s.ID) }

// Causes follows one of them back to its source.
func (s *Subject) Causes(i int) []Line {
	return Causes(s.program.Project, s.hits[len(s.hits)-1-i].cause())
}

// LikeliestFix leads to the number that is likeliest to stop it: the damage of what
// has hurt it most, or if nothing has, its own health.
func (s *Subject) LikeliestFix() Link {
	link, most, by := fieldLink(s.program.Project, s.Type, "health", "max"), -1.0, map[Link]float64{}
	for i := range s.hits {
		if h := &s.hits[i]; h.Victim == s.ID && !h.NoHit {
			from := h.line(s.program.Project, s.ID).Link
			by[from] += h.Removed
			if by[from] > most {
				link, most = from, by[from]
			}
		}
	}
	return link
}
