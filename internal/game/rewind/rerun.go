package rewind

import (
	"slices"

	"github.com/towersmith/towersmith/internal/game/sim"
)

// A Rerun starts a copy of a game, at or before the tick that it was asked for. Each step
// plays one tick as it went, edits included. It may be called often, and from any goroutine.
type Rerun func() (world *sim.World, step func())

// Rerun returns what plays the past again from a tick, and leaves the game alone. It needs a Budget.
func (h *History) Rerun(tick int64) Rerun {
	frame := h.before(tick)
	log := slices.Clone(h.log[frame.next:max(h.headNext, frame.next)])
	return func() (*sim.World, func()) {
		scratch, world := &History{log: slices.Clone(log)}, frame.World()
		return world, func() {
			scratch.apply(world, &scratch.next, len(scratch.log))
			world.Step()
		}
	}
}

// Edited reports whether a part of the past was played under other content than the present. It needs a Budget.
func (h *History) Edited() bool {
	other := func(p *sim.Program) bool { return p != nil && p.Project != h.present.Project }
	return other(h.frames[0].Program) || slices.ContainsFunc(h.log, func(e entry) bool { return other(e.program) })
}
