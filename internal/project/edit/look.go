package edit

import (
	"slices"
	"strings"

	"github.com/towersmith/towersmith/internal/format/jsondoc"
	"github.com/towersmith/towersmith/internal/format/sprite"
	"github.com/towersmith/towersmith/internal/project/form"
	"github.com/towersmith/towersmith/schema"
)

// sheetStates lists the animations that go with the sprite of a look or a part, by their whole names.
func sheetStates(figure form.Cell) []sprite.Match {
	name := figure.Value.Get("sprite").Text()
	sheet := figure.Project.Target(figure.Record, schema.RefSprite, name)
	if states := figure.Child("animations").Field; sheet == nil || states == nil || states.Ref != schema.RefAnimation {
		return nil
	}
	id, chosen, _ := strings.Cut(name, ":")
	animations := figure.Project.Animations(sheet)
	if !slices.Contains(animations, chosen) { // a cell of a tile sheet has nothing to do with its animations
		return nil
	}
	matches := sprite.MatchStates(animations, chosen)
	if len(matches) == 1 && matches[0].Animation == chosen { // the sprite plays that by itself
		return nil
	}
	for i := range matches {
		matches[i].Animation = id + ":" + matches[i].Animation
	}
	return matches
}

// UnusedStates lists what the sheet of a look or a part has for states that it lacks.
func UnusedStates(figure form.Cell) []sprite.Match {
	return slices.DeleteFunc(sheetStates(figure), func(m sprite.Match) bool { return figure.Value.Get("animations", m.State).Exists() })
}

// TakeStates gives a look or a part its UnusedStates.
func (e *Edit) TakeStates(file string, figure jsondoc.Pointer) error {
	c, err := e.cell(file, figure)
	if err != nil {
		return err
	}
	for _, m := range UnusedStates(c) {
		if err := e.Set(file, figure.Child("animations").Child(m.State), jsondoc.Quote(m.Animation)); err != nil {
			return err
		}
	}
	return nil
}

// SetSprite writes the name of a sprite. A look or a part takes that sheet's states, in place of those of its last.
func (e *Edit) SetSprite(file string, pointer jsondoc.Pointer, name string) error {
	figure, err := e.cell(file, pointer.Parent())
	if err != nil {
		return err
	}
	if err := e.Set(file, pointer, jsondoc.Quote(name)); err != nil || pointer.Last() != "sprite" {
		return err
	}
	now, err := e.cell(file, figure.Pointer)
	if err != nil {
		return err
	}
	kept := sheetStates(now)
	for _, m := range sheetStates(figure) {
		if old := figure.Child("animations").Child(m.State); old.Text() == m.Animation && !slices.Contains(kept, m) {
			if err := e.Remove(file, old.Pointer); err != nil {
				return err
			}
		}
	}
	return e.TakeStates(file, figure.Pointer)
}
