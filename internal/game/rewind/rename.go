package rewind

import (
	"errors"
	"slices"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/game/sim"
)

// A Renamer gives the parts of a game as they are after something has been renamed.
type Renamer interface {
	Setup(sim.Setup) sim.Setup
	// Project is asked once for each version that the game has had.
	Project(*content.Project) (*content.Project, error)
	// Action is given the game that it is done in, or for one that is still to come the latest.
	Action(*sim.World, sim.Action) sim.Action
}

// Renamed returns the same game, at the same moment, as if the new name had been there
// from the start. Each edit still applies from the tick at which it was made. It needs a Budget.
func (h *History) Renamed(to Renamer) (*History, error) {
	if h.truncated {
		return nil, ErrTooLong
	}
	n := &History{setup: to.Setup(h.setup), log: slices.Clone(h.log), scripted: h.scripted, traced: h.traced, keyframes: keyframes{budget: h.budget}}
	c := recompiler{to: to, stage: n.setup.Stage, projects: map[*content.Project]*content.Project{}}
	for _, e := range h.log {
		if e.action.Do == sim.Spawn {
			c.extras = append(c.extras, to.Action(h.world, e.action).Entity)
		}
	}
	start := c.compile(h.frames[0].Program)
	for i, e := range n.log {
		if e.isSwap() {
			n.log[i].program = c.compile(e.program)
		}
	}
	if n.present, n.first = c.compile(h.present), c.project(h.first); c.err != nil {
		return nil, c.err
	}
	// The budget drops old entries as the game is played, so they are counted from the end.
	for n.begin(start); ; n.tick() {
		for len(n.log)-n.next > len(h.log)-h.headNext && n.log[n.next].tick <= n.world.Tick {
			e := &n.log[n.next]
			if e.isSwap() && !n.world.CanSwap(e.program) {
				return nil, errors.New("the game goes otherwise under the new name")
			}
			e.action = to.Action(n.world, e.action)
			n.apply(n.world, &n.next, n.next+1)
		}
		if n.headNext = n.next; n.world.Tick == h.head || n.world.Over() {
			break
		}
	}
	for i := n.next; i < len(n.log); i++ {
		n.log[i].action = to.Action(n.world, n.log[i].action)
	}
	n.GoTo(h.world.Tick)
	n.reached = h.reached
	return n, nil
}

// A recompiler compiles a game's programs again, oldest first. It keeps the first error.
type recompiler struct {
	to     Renamer
	stage  string
	extras []string
	// was is the program that it was last given, and now what came of that.
	was, now *sim.Program
	projects map[*content.Project]*content.Project
	err      error
}

func (c *recompiler) project(p *content.Project) *content.Project {
	if c.projects[p] == nil && c.err == nil {
		c.projects[p], c.err = c.to.Project(p)
	}
	return c.projects[p]
}

func (c *recompiler) compile(p *sim.Program) *sim.Program {
	if project := c.project(p.Project); p != c.was && c.err == nil {
		c.was = p
		c.now, c.err = sim.Compile(project, c.stage, c.now, c.extras...)
	}
	return c.now
}
