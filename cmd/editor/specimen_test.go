//go:build cgo

package main

import (
	"fmt"
	"slices"
	"testing"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/format/jsondoc"
	"github.com/towersmith/towersmith/internal/project/edit"
	"github.com/towersmith/towersmith/internal/project/form"
	"github.com/towersmith/towersmith/internal/project/workspace"
	"github.com/towersmith/towersmith/internal/testkit/fixture"
	"github.com/towersmith/towersmith/schema"
)

// A specimen is a record, in a project that plays, with one field of each kind that its schema has.
type specimen struct {
	*workspace.Workspace
	file   string
	fields []typable
	// brief takes one field for each way, wherever it lies. It is for a schema that another specimen has too.
	brief bool
}

// A typable is a field that takes characters. Its kind is how it takes them, and what it lies in.
type typable struct {
	way     typingCase
	within  string
	pointer jsondoc.Pointer
}

func (f typable) String() string { return fmt.Sprint(f.way.name, " in ", f.within, " at ", f.pointer) }

// A typingCase is a control that is typed into.
type typingCase struct {
	name string
	// entry is the one that a click on the field opens, if it is not the field's own.
	entry string
	// format makes a text of a number from 11 up. The file must hold it in quotes, or else as it is.
	format string
	quoted bool
}

func typingCaseOf(f *schema.Field) (w typingCase, typed bool) {
	switch {
	case f.Type == schema.Integer:
		return typingCase{"whole number", "", "1%d", false}, true
	case f.Type == schema.Number:
		return typingCase{"number", "", "0.%d", false}, true
	case f.Type == schema.Any:
		return typingCase{"any value", "", "[%d]", false}, f.Team
	case f.Format == schema.Color:
		return typingCase{"colour", "Colour code", "#a%d", true}, true
	case f.Defines && (f.Type == schema.Text || f.Type == schema.Names):
		return typingCase{"new word", "Search options", "zq%d", true}, true
	case f.Format == schema.Multiline:
		return typingCase{"text of several lines", "", "P d%d", true}, true
	default:
		return typingCase{"text", "", "V p%d", true}, f.Type == schema.Text && f.Ref == "" // its letters are the canvas's keys too
	}
}

// sample returns what to type in a round, and that as JSON. No number ends in 0, and no two rounds are alike.
func (w typingCase) sample(round int) (typed, value string) {
	typed = fmt.Sprintf(w.format, 11+2*round)
	if w.quoted {
		return typed, jsondoc.Quote(typed)
	}
	return typed, typed
}

// waitingRoom is a game that goes on for hours, with a playtest that runs after each edit.
func waitingRoom() fixture.Files {
	return fixture.Files{
		"project.json":         `{"format": 1, "name": "Room"}`,
		"art/tile.png":         fixture.Sheet(90),
		"components/memo.json": `{"type": "object", "properties": {"anything": {}}}`,
		"enemies/rat.json":     `{"components": {"health": {"max": 30}, "walker": {"speed": 0.01}}}`,
		"playtests/holds.json": `{"stage": "lane", "maxSeconds": 2, "expect": {"outcome": "timeout"}}`,
		"stages/lane.json": `{"size": [16, 5], "paths": {"main": {"points": [[0, 2.5], [16, 2.5]]}},
			"waves": [{"groups": [{"enemy": "rat", "count": 1}]}, {"wait": 9999, "groups": [{"enemy": "rat", "count": 1}]}]}`,
	}
}

func newSpecimen(t *testing.T, kind content.Kind, brief bool) *specimen {
	work, err := workspace.Open(waitingRoom().Write(t))
	check(t, err)
	s := &specimen{Workspace: work, brief: brief}
	switch kind {
	case content.Settings:
		s.file = content.ProjectFile
	case content.Stages, content.Playtests: // the game's own
		s.file = work.Project().Records(kind)[0].File()
	default:
		create := edit.Create(work.Project(), kind, "Specimen")
		s.file, err = create.File, work.Do(create)
		check(t, err)
	}
	s.explore(nil, "the record")
	check(t, work.Save())
	return s
}

func (s *specimen) cell(pointer jsondoc.Pointer) form.Cell {
	return form.Root(s.Project(), s.Project().Record(s.file)).At(pointer)
}

// try makes an edit, and keeps it if the project has no error then, and keep agrees.
func (s *specimen) try(change func(*edit.Edit) error, keep func() bool) bool {
	before := s.Project().Text(s.file)
	if s.Do(edit.Command{Do: change}) == nil && len(edit.AddedErrors(nil, s.Problems())) == 0 && keep() {
		return true
	}
	_ = s.Do(edit.Command{Do: func(e *edit.Edit) error { e.Put(s.file, before); return nil }}) // that can't fail
	return false
}

// deepest keeps explore out of the schemas' loops, such as a patch in an effect in a patch.
const deepest = 7

// explore goes through the schema from a cell, and adds what the record needs to have each
// kind of field. It reports whether it has found a new kind.
func (s *specimen) explore(pointer jsondoc.Pointer, within string) (found bool) {
	c := s.cell(pointer)
	if c.Field == nil || c.Field.Format == schema.Patch || len(pointer) > deepest {
		return false
	}
	if w, typed := typingCaseOf(c.Field); typed {
		return s.take(typable{w, within, pointer})
	}
	switch {
	case c.HoldsComponents():
		within = "a component"
	case c.IsCollection() || c.Field.Type == schema.Tuple:
		within = "a " + string(c.Field.Type)
	}
	for _, key := range c.Keys() {
		found = s.explore(pointer.Child(key), within) || found
	}
	for _, key := range newKeys(c) {
		entry := pointer.Child(key)
		add := func(e *edit.Edit) error { return e.Add(s.file, entry, "") }
		found = s.try(add, func() bool { return s.explore(entry, within) }) || found
	}
	return found
}

// newKeys lists what can be added to a cell: each component, or a first entry.
func newKeys(c form.Cell) (keys []string) {
	switch {
	case c.HoldsComponents():
		for _, f := range c.Field.Fields {
			keys = append(keys, f.Key)
		}
		return keys
	case !c.IsCollection() || c.Value.Len() > 0:
		return nil
	case c.Field.Ref == "":
		return []string{edit.NewKey(c, "")}
	case c.Field.Defines:
		return []string{"word"}
	default:
		return c.Candidates()[:min(len(c.Candidates()), 1)]
	}
}

// take adds a field if it is the first of its kind, and can hold the samples. It gives it a value, so that it is not under More.
func (s *specimen) take(f typable) bool {
	if slices.ContainsFunc(s.fields, func(other typable) bool { return other.way == f.way && (s.brief || other.within == f.within) }) {
		return false
	}
	set := func(round int) func(*edit.Edit) error {
		_, value := f.way.sample(round)
		return func(e *edit.Edit) error { return e.Set(s.file, f.pointer, value) }
	}
	const lastRound = 40
	if !s.try(set(0), func() bool { return s.try(set(lastRound), func() bool { return true }) }) {
		return false
	}
	s.fields = append(s.fields, f)
	return true
}
