package playtest

import (
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/format/jsondoc"
	"github.com/towersmith/towersmith/internal/format/prose"
	"github.com/towersmith/towersmith/internal/game/ecs"
	"github.com/towersmith/towersmith/internal/game/sim"
	"github.com/towersmith/towersmith/internal/lab/sweep"
)

// visibleGap is the least distance, in tiles, that counts as another place.
const visibleGap = 0.1

// mostSaid is how many differences of one moment are told.
const mostSaid = 3

// firstDifference plays two games side by side until they can be told apart by eye. If they never can, the Moment says nothing.
func firstDifference(ctx context.Context, before *content.Project, then sim.Replay, after *content.Project, now sim.Replay) (Moment, error) {
	was, err := begin(before, then)
	if err != nil {
		return Moment{}, err
	}
	is, err := begin(after, now)
	if err != nil {
		return Moment{}, err
	}
	old, present := view{World: was.World(), other: after}, view{World: is.World(), other: before}
	for end := sim.TickAt(min(then.Until, now.Until)); ctx.Err() == nil; {
		m := Moment{Tick: present.Tick}
		m.compareEntities(&old, &present)
		m.comparePlayers(old.World, present.World)
		if more := len(m.Says) - mostSaid; more > 1 {
			m.Says = append(m.Says[:mostSaid], fmt.Sprintf("%d more things differ.", more))
		}
		if m.Says != nil || present.Tick >= end || present.Over() {
			return m, nil
		}
		was.Step()
		is.Step()
	}
	return Moment{}, ctx.Err()
}

// A view is what can be seen of one of the games.
type view struct {
	*sim.World
	other  *content.Project
	sights []sight
}

// A sight is what can be seen of an entity. It is known in both games by its origin, since the ids shift with every shot.
type sight struct {
	origin
	id                  ecs.ID
	name                string
	at                  sim.Vec
	health, max, shield float64
	rank                int
	side                sim.Side
}

type origin struct {
	born int64
	// record is "" if the other project has none of that id, as after a rename by another program.
	record string
}

func (v *view) look() []sight {
	v.sights = v.sights[:0]
	hundredths := func(x float64) float64 { return math.Round(x*100) / 100 }
	for _, id := range v.Identities.IDs() {
		row, identity := v.Row(id), v.Identities.Get(id)
		if row.Unseen {
			continue
		}
		s := sight{origin: origin{born: identity.Born}, id: id, name: row.Name, at: *v.Positions.Get(id), rank: row.Rank, side: identity.Side}
		if v.other.Lookup(content.Towers, row.ID) != nil {
			s.record = row.ID
		}
		if v.Vitals.Has(id) {
			s.health, s.max, s.shield = hundredths(v.Vitals.Get(id).Now), hundredths(v.Vitals.Get(id).Max), hundredths(v.ShieldLeft(id))
		}
		v.sights = append(v.sights, s)
	}
	return v.sights
}

func (s sight) healthWords() string {
	if s.max == 0 {
		return "no health"
	}
	return jsondoc.Decimal(s.health) + " of " + jsondoc.Decimal(s.max) + " health"
}

func (s sight) withHealth() string {
	if s.max == 0 {
		return ""
	}
	return ", with " + s.healthWords()
}

func (m *Moment) say(format string, args ...any) {
	m.Says = append(m.Says, fmt.Sprintf(format, args...))
}

func (m *Moment) sayOf(s sight, format string, args ...any) {
	if m.Says == nil {
		m.Entity = s.id
	}
	m.say("%s "+format, append([]any{s.name}, args...)...)
}

func (m *Moment) compareEntities(old, present *view) {
	unmatched := old.look()
	for _, is := range present.look() {
		i := slices.IndexFunc(unmatched, func(was sight) bool { return was.origin == is.origin && was.at.Sub(is.at).Len() < visibleGap })
		if i < 0 {
			i = slices.IndexFunc(unmatched, func(was sight) bool { return was.origin == is.origin })
		}
		switch {
		case i >= 0:
			m.compareEntity(unmatched[i], is)
			copy(unmatched[1:], unmatched[:i]) // which is nearly always nothing
			unmatched = unmatched[1:]
		case is.born >= m.Tick-1:
			m.sayOf(is, "appears, and did not before.")
		default:
			m.sayOf(is, "is still there%s. Before, it was gone by now.", is.withHealth())
		}
	}
	for _, was := range unmatched {
		if m.Says == nil {
			m.Place = &was.at
		}
		if was.born >= m.Tick-1 {
			m.say("%s does not appear, and did before.", was.name)
		} else {
			m.say("%s is gone. Before, it was still there%s.", was.name, was.withHealth())
		}
	}
}

func (m *Moment) compareEntity(was, is sight) {
	switch gap := was.at.Sub(is.at).Len(); {
	case was.rank != is.rank:
		m.sayOf(is, "is at level %d. Before, it was at level %d.", is.rank, was.rank)
	case was.health != is.health || was.max != is.max:
		m.sayOf(is, "has %s. Before, it had %s.", is.healthWords(), was.healthWords())
	case was.shield != is.shield:
		m.sayOf(is, "has a shield of %s. Before, it had %s.", jsondoc.Decimal(is.shield), jsondoc.Decimal(was.shield))
	case was.side != is.side:
		m.sayOf(is, "is not on the side that it was on before.")
	case gap >= visibleGap:
		m.sayOf(is, "is %.1f tiles from where it was before.", gap)
	}
}

func (m *Moment) comparePlayers(was, is *sim.World) {
	if was.Lives != is.Lives {
		m.say("The player has %s, and had %d before.", prose.CountOf(is.Lives, "life", "lives"), was.Lives)
	}
	if was.Gold != is.Gold {
		m.say("The player has %d gold, and had %d before.", is.Gold, was.Gold)
	}
	if was.Level != is.Level {
		m.say("The player is at level %d, and was at level %d before.", is.Level, was.Level)
	}
	for card, copies := range is.Picked {
		if copies > 0 && copies > copiesOf(was, is.Program.Cards[card].ID) {
			m.say("The player gains the card %s, and did not before.", is.Program.Cards[card].Name)
		}
	}
	for card, copies := range was.Picked {
		if copies > 0 && copies > copiesOf(is, was.Program.Cards[card].ID) {
			m.say("The player does not gain the card %s, and did before.", was.Program.Cards[card].Name)
		}
	}
	if then, now := sweep.OutcomeOf(was), sweep.OutcomeOf(is); then != now {
		words := func(o sweep.Outcome) string {
			if o == sweep.Stopped {
				return "stopped by a limit"
			}
			return outcomeWords[o]
		}
		m.say("The game is %s. Before, it was %s.", words(now), words(then))
	}
}

// copiesOf returns how many of a card the player has gained. A card that this game lacks may be here under another id, so it counts as gained.
func copiesOf(w *sim.World, id string) int32 {
	for card := range w.Picked {
		if w.Program.Cards[card].ID == id {
			return w.Picked[card]
		}
	}
	return math.MaxInt32
}
