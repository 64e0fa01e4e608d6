// Package whatif plays one recording under two versions of the content, and
// tells how the games differ. It has no widgets, and may run on any goroutine.
package whatif

import (
	"context"
	"fmt"
	"slices"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/game/ecs"
	"github.com/towersmith/towersmith/internal/game/rewind"
	"github.com/towersmith/towersmith/internal/game/sim"
)

// A Reach says how far the games were played.
type Reach uint8

// The reaches.
const (
	// ToTheEnd is for games that ended while the recording lasted.
	ToTheEnd Reach = iota
	// AsRecorded stops with the recording: no wave was under way, or the player's hands are needed.
	AsRecorded
	// WavesFinished goes on until the waves that were under way are over, so that a leak that only comes later still counts.
	WavesFinished
	// PlayedOn lets the changed game go on past the end of the other.
	PlayedOn
)

// mostBeyond is the most ticks that are played past the recording. An endless game has to stop somewhere.
const mostBeyond = 5 * 60 * sim.TicksPerSecond

// A Comparison is two games with the same actions.
type Comparison struct {
	Before, After *Side
	// Recorded is the tick at which the recording ends.
	Recorded int64
	Reach    Reach
	// Capped says that they were stopped short of their Reach.
	Capped bool

	actions []sim.Action
}

// A Side is one of the games, as it was left.
type Side struct {
	*sim.World
	// Skips are the actions that could not be done.
	Skips []sim.Skip
	// FirstLeak is a tick, or -1.
	FirstLeak int64

	history *rewind.History
	// enemies holds all that have appeared, in order, and living the places of those that are still there.
	enemies []enemy
	living  map[ecs.ID]int
}

// An enemy is known in both games by its kind and its place among that kind, since ids and times shift with an edit.
type enemy struct {
	kind enemyKind
	born int64
	// end is its last event: Appeared while it lives. last is its type then.
	end    sim.EventKind
	last   string
	tick   int64
	health float64
}

type enemyKind struct {
	entity string
	wave   int32
}

func begin(project *content.Project, replay sim.Replay) (*Side, error) {
	h, err := rewind.New(project, replay.Setup, replay.Actions, rewind.Options{Scripted: true})
	if err != nil {
		return nil, err
	}
	s := &Side{World: h.World(), FirstLeak: -1, history: h, living: map[ecs.ID]int{}}
	s.Listen(s.onEvent, sim.Appeared, sim.Died, sim.Vanished, sim.Leaked)
	return s, nil
}

func (s *Side) onEvent(e sim.Event) {
	if e.Kind == sim.Leaked && s.FirstLeak < 0 {
		s.FirstLeak = s.Tick
	}
	if identity := s.Identities.Get(e.Entity); e.Kind == sim.Appeared && identity.Counted {
		s.living[e.Entity] = len(s.enemies)
		s.enemies = append(s.enemies, enemy{kind: enemyKind{e.Type.ID, identity.Wave}, born: s.Tick, end: e.Kind})
	} else if i, known := s.living[e.Entity]; known {
		it := &s.enemies[i]
		it.end, it.last, it.tick = e.Kind, e.Type.ID, s.Tick
		if s.Vitals.Has(e.Entity) {
			it.health = s.Vitals.Get(e.Entity).Now
		}
		delete(s.living, e.Entity)
	}
}

// busyWith reports whether the game goes on, with one of its first waves still to finish.
func (s *Side) busyWith(waves int) bool {
	return !s.Over() && slices.ContainsFunc(s.Waves[:min(waves, len(s.Waves))], func(w sim.WaveState) bool { return !w.Ended })
}

// Compare plays a recording under both projects. Its errors are the context's, and those of sim.Compile.
func Compare(ctx context.Context, before, after *content.Project, replay sim.Replay) (*Comparison, error) {
	c := &Comparison{Recorded: sim.TickAt(replay.Until), actions: replay.Actions}
	var err error
	if c.Before, err = begin(before, replay); err != nil {
		return nil, fmt.Errorf("before the change: %w", err)
	}
	if c.After, err = begin(after, replay); err != nil {
		return nil, err
	}
	// They go in step, so that lives and gold are read at one moment.
	tick := int64(0)
	playWhile := func(wanted func() bool) {
		for ; wanted() && ctx.Err() == nil && (!c.Before.Over() || !c.After.Over()); tick++ {
			c.Capped = tick >= c.Recorded+mostBeyond
			if c.Capped {
				return
			}
			c.Before.history.Step()
			c.After.history.Step()
		}
	}
	playWhile(func() bool { return tick < c.Recorded })
	waves := max(c.Before.LatestWave(), c.After.LatestWave())
	busy := func() bool { return c.Before.busyWith(waves) || c.After.busyWith(waves) }
	switch {
	case c.Before.Over() && c.After.Over():
	case c.Before.Over():
		c.Reach = PlayedOn
		playWhile(func() bool { return true })
	case busy() && !slices.ContainsFunc(replay.Actions, needsLivePlayer):
		c.Reach = WavesFinished
		playWhile(busy)
	default:
		c.Reach = AsRecorded
	}
	for _, s := range []*Side{c.Before, c.After} {
		if !s.Over() { // what was done in a pause at the very end counts too
			s.history.CatchUp()
		}
		s.Skips = s.history.Skipped()
	}
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	return c, nil
}

// needsLivePlayer reports whether an action belongs to a game that can't go on without a player.
func needsLivePlayer(a sim.Action) bool { return a.Do == sim.Steer || a.Do == sim.Aim }
