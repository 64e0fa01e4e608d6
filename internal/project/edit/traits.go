package edit

import (
	"errors"
	"path"
	"strings"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/format/jsondoc"
	"github.com/towersmith/towersmith/internal/project/form"
)

// Extend bases a record on one more, which goes after those that it has.
func (e *Edit) Extend(file, id string) error {
	parents, err := e.cell(file, jsondoc.Pointer{"extends"})
	if err != nil {
		return err
	}
	return e.SetNames(file, parents.Pointer, append(parents.Names(), id))
}

// SaveTrait moves some of an entity's components into a new trait, which the
// entity then extends. The entity plays as before.
func SaveTrait(project *content.Project, r *content.Record, components []string, name string) Command {
	file := newFile(project, r.Kind(), path.Dir(r.File()), name)
	all := form.Root(project, r).Child("components")
	return Command{Label: "Save the trait " + name, File: r.File(), Do: func(e *Edit) error {
		if len(components) == 0 {
			return errors.New("a trait needs at least one component")
		}
		var members []string
		for _, key := range components {
			members = append(members, jsondoc.Quote(key)+": "+all.Value.Get(key).String())
		}
		if err := e.create(file, name, `{"trait": true, "components": {`+strings.Join(members, ", ")+`}}`); err != nil {
			return err
		}
		if err := e.Extend(r.File(), e.Project().Record(file).ID()); err != nil {
			return err
		}
		for _, key := range components {
			if err := e.leaveToParents(all.Child(key)); err != nil {
				return err
			}
		}
		return nil
	}}
}

// leaveToParents takes a value out of its file, unless the record would then
// come out differently, as it does where the file removes a field of a parent's.
func (e *Edit) leaveToParents(was form.Cell) error {
	now, err := e.cell(was.Record.File(), was.Pointer)
	if err != nil || !sameValue(now.Beneath, was.Value) {
		return err
	}
	return e.Reset(was.Record.File(), was.Pointer)
}

// sameValue compares values whatever their layout and the order of their members.
func sameValue(a, b content.Value) bool { return jsondoc.Same(a.String(), b.String()) }
