package whatif

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"
	"strconv"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/format/jsondoc"
	"github.com/towersmith/towersmith/internal/format/prose"
	"github.com/towersmith/towersmith/internal/format/xslices"
	"github.com/towersmith/towersmith/internal/game/sim"
	"github.com/towersmith/towersmith/internal/lab/inspect"
	"github.com/towersmith/towersmith/internal/project/form"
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
	return slices.Concat(lines, c.problemsIn("After", c.After, c.Before), c.problemsIn("Before", c.Before, c.After))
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
	if more := len(lines) - mostListed; more > 0 {
		return append(lines[:mostListed], inspect.Line{Text: "And " + prose.CountOf(more, one, many) + ".", Tone: inspect.Quiet})
	}
	return lines
}

// problemsIn describes what went wrong in one game. An action that fails in both games is not the change's fault, and is left out.
func (c *Comparison) problemsIn(name string, s, other *Side) []inspect.Line {
	var lines []inspect.Line
	inBoth := map[sim.Action]bool{}
	for _, skip := range other.Skips {
		inBoth[skip.Action] = true
	}
	for _, skip := range s.Skips {
		if !inBoth[skip.Action] {
			text := fmt.Sprintf("%s, at %s: can't %s: %v.", name, inspect.Clock(sim.TickAt(skip.Time)), describeAction(c.Before.Program.Project, c.After.Program.Project, skip.Action), skip.Reason)
			lines = append(lines, inspect.Line{Text: text, Tone: inspect.Changed})
		}
	}
	lines = shortened(lines, "more action", "more actions")
	late := xslices.Count(c.actions, func(a sim.Action) bool {
		tick := sim.TickAt(a.Time)
		return s.Over() && tick >= s.Tick && tick < other.Tick && !needsLivePlayer(a) && a.Do != sim.Point
	})
	if late > 0 {
		lines = append(lines, inspect.Line{Text: name + ", the game ends with " + prose.Count(late, "action") + " still to do.", Tone: inspect.Changed})
	}
	if s.Err != nil {
		lines = append(lines, inspect.Line{Text: fmt.Sprintf("%s, the game was stopped: %v.", name, s.Err), Tone: inspect.Bad})
	}
	return lines
}

func describeAction(before, after *content.Project, a sim.Action) string {
	name := func(kind content.Kind, id string) string {
		if r := cmp.Or(after.Lookup(kind, id), before.Lookup(kind, id)); r != nil {
			return r.Name()
		}
		return id
	}
	at := " at (" + prose.ShortNumber(a.At.X) + ", " + prose.ShortNumber(a.At.Y) + ")"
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

// Changes describes which records differ between two versions of a project, one line each.
func Changes(before, after *content.Project) []inspect.Line {
	var lines []inspect.Line
	for _, r := range append(after.Records(), after.Settings()) {
		was, line := before.Record(r.File()), inspect.Line{Link: inspect.Link{Record: r.File()}}
		switch {
		case bytes.Equal(before.Text(r.File()), after.Text(r.File())):
			continue
		case was == nil:
			line.Text = r.Name() + " is new."
		default:
			fields := differences(was.Written(), r.Written(), nil)
			if len(fields) == 0 {
				continue
			}
			line.Text, line.Link.Pointer = r.Name()+": "+change(after, was, r, fields[0]), fields[0].String()
			if more := len(fields) - 1; more > 0 {
				line.Text += ", and " + prose.Count(more, "more change")
			}
			line.Text += "."
		}
		if !slices.Contains(lines, line) {
			lines = append(lines, line)
		}
	}
	for _, r := range before.Records() {
		if after.Record(r.File()) == nil {
			lines = append(lines, inspect.Line{Text: r.Name() + " is gone."})
		}
	}
	return shortened(lines, "more record", "more records")
}

// differences returns the innermost fields that differ.
func differences(a, b content.Value, at jsondoc.Pointer) []jsondoc.Pointer {
	var keys []string
	switch {
	case b.IsObject() && (a.IsObject() || !a.Exists()):
		for key := range b.Members() {
			keys = append(keys, key)
		}
		for key := range a.Members() {
			if !b.Get(key).Exists() {
				keys = append(keys, key)
			}
		}
	case a.IsList() && b.IsList() && a.Len() == b.Len():
		for i := range b.Len() {
			keys = append(keys, strconv.Itoa(i))
		}
	}
	if len(keys) == 0 && (a.Exists() != b.Exists() || a.String() != b.String()) {
		return []jsondoc.Pointer{slices.Clone(at)}
	}
	var found []jsondoc.Pointer
	for _, key := range keys {
		found = append(found, differences(a.Get(key), b.Get(key), append(at, key))...)
	}
	return found
}

func change(project *content.Project, was, is *content.Record, at jsondoc.Pointer) string {
	title := "something"
	for cell, i := form.Root(project, is), 0; i < len(at) && cell.Field != nil; i++ {
		cell = cell.Child(at[i])
		if cell.Title != "" {
			title = cell.Title
		}
	}
	from, hadNumber := was.Value().Get(at...).Number()
	to, hasNumber := is.Value().Get(at...).Number()
	switch {
	case hadNumber && hasNumber:
		return fmt.Sprintf("%s from %v to %v", title, from, to)
	case hasNumber:
		return fmt.Sprintf("%s set to %v", title, to)
	case !is.Value().Get(at...).Exists():
		return title + " removed"
	}
	return title + " changed"
}
