package whatif

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/format/prose"
	"github.com/towersmith/towersmith/internal/game/scene"
	"github.com/towersmith/towersmith/internal/game/sim"
	"github.com/towersmith/towersmith/internal/lab/inspect"
)

// Notes tell what changed, what went wrong, and how far the games were played.
func (c *Comparison) Notes() []inspect.Line {
	lines := Changes(c.Before.Program.Project, c.After.Program.Project)
	if len(lines) == 0 {
		lines = []inspect.Line{{Text: "Nothing has been changed yet. Edit any record, and the game is played again with it."}}
	}
	for _, r := range c.After.Program.LeftOut {
		lines = append(lines, inspect.Line{Text: r.Name() + " has an error, so the changed game does without it.", Tone: inspect.Bad, Link: inspect.Link{Record: r.Ref()}})
	}
	lines = append(lines, inspect.Line{Text: c.reach(), Tone: inspect.Quiet})
	return slices.Concat(lines, c.mishaps("After", c.After, c.Before), c.mishaps("Before", c.Before, c.After))
}

func (c *Comparison) reach() string {
	recorded := inspect.Clock(c.Recorded)
	switch {
	case c.Capped:
		return fmt.Sprintf("The recording ends at %s. Play went on with no more actions, and was stopped %d minutes later.", recorded, mostBeyond/sim.TicksPerSecond/60)
	case c.Reach == AsRecorded:
		return "Both games stop at " + recorded + ", where the recording does."
	case c.Reach == WavesFinished:
		return "The recording ends at " + recorded + ". Both games go on, with no more actions, until the waves under way are over."
	case c.Reach == PlayedOn:
		return "The recording ends at " + recorded + ". The changed game goes on to its own end, with no more actions."
	}
	return "Both games were played to their ends."
}

// mostListed keeps a list of notes short enough to read.
const mostListed = 20

func shortened(lines []inspect.Line, one, many string) []inspect.Line {
	if more := int64(len(lines) - mostListed); more > 0 {
		return append(lines[:mostListed], inspect.Line{Text: "And " + prose.CountOf(more, one, many) + ".", Tone: inspect.Quiet})
	}
	return lines
}

// mishaps tells what went wrong in one game. What could be done in neither is no doing of the change.
func (c *Comparison) mishaps(name string, s, other *Side) []inspect.Line {
	var lines []inspect.Line
	inBoth := map[sim.Action]bool{}
	for _, skip := range other.Skips {
		inBoth[skip.Action] = true
	}
	for _, skip := range s.Skips {
		if !inBoth[skip.Action] {
			text := fmt.Sprintf("%s, at %s: can't %s: %v.", name, inspect.Clock(sim.TickAt(skip.Time)), deed(c.Before.Program.Project, c.After.Program.Project, skip.Action), skip.Reason)
			lines = append(lines, inspect.Line{Text: text, Tone: inspect.Changed})
		}
	}
	lines = shortened(lines, "more action", "more actions")
	late := int64(0)
	for _, a := range c.actions {
		if tick := sim.TickAt(a.Time); s.Over() && tick >= s.Tick && tick < other.Tick && !byHand(a) && a.Do != sim.Point {
			late++
		}
	}
	if late > 0 {
		lines = append(lines, inspect.Line{Text: name + ", the game ends with " + prose.Count(late, "action") + " still to do.", Tone: inspect.Changed})
	}
	if s.Err != nil {
		lines = append(lines, inspect.Line{Text: fmt.Sprintf("%s, the game was stopped: %v.", name, s.Err), Tone: inspect.Bad})
	}
	return lines
}

func deed(before, after *content.Project, a sim.Action) string {
	name := func(kind content.Kind, id string) string {
		if r := cmp.Or(after.Lookup(kind, id), before.Lookup(kind, id)); r != nil {
			return r.Name()
		}
		return id
	}
	at := " at (" + scene.Short(a.At.X) + ", " + scene.Short(a.At.Y) + ")"
	switch a.Do {
	case sim.Build, sim.Spawn:
		return string(a.Do) + " " + name(content.Towers, a.Entity) + at
	case sim.Pick:
		return "take the card " + name(content.Cards, a.Card)
	case sim.Call:
		return "call the next wave"
	case sim.Sell, sim.Upgrade, sim.Move:
		return string(a.Do) + " the tower" + at
	default:
		return string(a.Do) + at
	}
}
