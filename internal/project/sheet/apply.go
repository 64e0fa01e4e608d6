package sheet

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/format/jsondoc"
	"github.com/towersmith/towersmith/internal/project/edit"
	"github.com/towersmith/towersmith/internal/project/form"
	"github.com/towersmith/towersmith/schema"
)

// A Change is what was typed into one cell. Empty text takes the value out of the
// record's file, so that it is inherited again.
type Change struct {
	File   string
	Column Column
	Text   string
	// Own writes the value even if the record inherits the same.
	Own bool
}

// A ChangeError says which change can't be made, and why.
type ChangeError struct {
	Change
	Err error
}

func (e *ChangeError) Error() string { return fmt.Sprintf("%s, %s: %v", e.File, e.Column.Name, e.Err) }

func (e *ChangeError) Unwrap() error { return e.Err }

// Apply makes changes, at the cost of one validation for each generation of
// records among them. Parents go first, and a value that a record then has
// anyway, by inheritance or by default, is not written. A change that can't be
// made is a *ChangeError.
func Apply(e *edit.Edit, changes []Change) error {
	parents, others := map[string][]Change{}, map[string][]Change{}
	for _, change := range changes {
		if change.Column.Name == Extends {
			parents[change.File] = append(parents[change.File], change)
		} else {
			others[change.File] = append(others[change.File], change)
		}
	}
	if err := applyTo(e, slices.Sorted(maps.Keys(parents)), parents); err != nil {
		return err
	}
	for _, files := range generations(e.Project(), others) {
		if err := applyTo(e, files, others); err != nil {
			return err
		}
	}
	return readPercents(e, changes)
}

// generations groups the changed files so that each comes after those that it inherits from.
func generations(p *content.Project, changed map[string][]Change) [][]string {
	// above holds the most changed records on a line of a record's ancestors.
	above := map[*content.Record]int{}
	var count func(r *content.Record) int
	count = func(r *content.Record) int {
		if n, seen := above[r]; seen || r == nil {
			return n
		}
		above[r] = 0 // which ends a circle
		most := 0
		for _, parent := range p.Parents(r) {
			most = max(most, count(parent)+min(len(changed[parent.File()]), 1))
		}
		above[r] = min(most, mostGenerations)
		return above[r]
	}
	groups := make([][]string, mostGenerations+1)
	for _, file := range slices.Sorted(maps.Keys(changed)) {
		n := count(p.Record(file))
		groups[n] = append(groups[n], file)
	}
	return slices.DeleteFunc(groups, func(files []string) bool { return files == nil })
}

// mostGenerations is the limit on a chain of extends. A longer one is an error anyway.
const mostGenerations = 32

// applyTo changes files that don't depend on each other.
func applyTo(e *edit.Edit, files []string, changes map[string][]Change) error {
	p := e.Project()
	for _, file := range files {
		var steps []jsondoc.Pointer
		for _, change := range changes[file] {
			if content.HoldsSteps(change.Column.Field) {
				steps = append(steps, change.Column.Pointer)
			}
		}
		r := p.Record(file)
		if r == nil || !r.Written().IsObject() {
			return &ChangeError{changes[file][0], errors.New("the file is missing, or must be mended as text first")}
		}
		first := jsondoc.Parse(file, p.Text(file))
		d := draft{p, r, first}
		if err := d.apply(changes[file]); err != nil {
			return err
		}
		switch {
		case d.doc == first:
		case steps == nil:
			e.Put(file, d.doc.Bytes())
		default:
			if err := e.PutSteps(file, d.doc.Bytes(), steps); err != nil {
				return &ChangeError{changes[file][0], err}
			}
			p = e.Project() // a stage that is still to come may have had its overrides moved
		}
	}
	return nil
}

// A draft is the text of a record while it is being changed. The project and the record stay as they were.
type draft struct {
	project *content.Project
	record  *content.Record
	doc     *jsondoc.Doc
}

func (d *draft) apply(changes []Change) error {
	// Values go first, so that emptying a cell doesn't take away an object that another one fills.
	for _, step := range []func(Change) error{d.write, d.writeDefault, d.clear} {
		for _, change := range changes {
			if err := step(change); err != nil {
				return &ChangeError{change, err}
			}
		}
	}
	return nil
}

// isDefault reports whether a value is the default that a cell would show if the record had its object.
func isDefault(c Column, at form.Cell, value string) bool {
	if at.Field == nil && !at.Partial { // it belongs to another type
		return sameJSON(value, c.Field.Default)
	}
	return at.Origin() == form.Default && !isAbsentEntry(at) && sameJSON(value, at.JSON())
}

func (d *draft) write(change Change) error {
	c := change.Column
	if c.Pointer == nil && change.Text == d.record.ID() {
		return nil
	}
	at, lacking := c.locate(d.project, d.record)
	if c.Pointer != nil && !change.Own && c.Holds(c.cellOf(at, lacking), change.Text) {
		return nil
	}
	value, err := c.Parse(change.Text)
	if err != nil || value == "" || isDefault(c, at, value) {
		return err
	}
	if err := d.set(c.Pointer, value); err != nil {
		return err
	}
	return d.dropOldType(at, value)
}

// writeDefault writes a default where nothing else has made the object that it is part of.
func (d *draft) writeDefault(change Change) error {
	c := change.Column
	at, lacking := c.locate(d.project, d.record)
	if lacking == nil || d.doc.Root.At(lacking).Is(jsondoc.Object) {
		return nil
	}
	if value, _ := c.Parse(change.Text); value != "" && isDefault(c, at, value) {
		return d.set(c.Pointer, value)
	}
	return nil
}

func (d *draft) set(pointer jsondoc.Pointer, value string) error {
	node, err := jsondoc.ParseValue(value)
	if err == nil {
		d.doc, err = d.doc.Set(pointer, node)
	}
	return err
}

// dropOldType takes out the fields that an object no longer has, if at is its type.
func (d *draft) dropOldType(at form.Cell, value string) (err error) {
	holder := at.Parent()
	if holder.Field == nil || holder.Field.Tag != at.Key() {
		return nil
	}
	now, _ := jsondoc.ParseValue(value) // it has just been written
	for key := range holder.Written.Members() {
		if err == nil && holder.Field.Child(key, at.Text()) != nil && holder.Field.Child(key, now.Str()) == nil {
			d.doc, err = d.doc.Remove(holder.Pointer.Child(key))
		}
	}
	return err
}

// clear takes out an emptied cell, and the objects that mean nothing without it.
func (d *draft) clear(change Change) (err error) {
	pointer := change.Column.Pointer
	if value, err := change.Column.Parse(change.Text); value != "" || err != nil || d.doc.Root.At(pointer) == nil {
		return nil //nolint:nilerr // write has seen to it
	}
	root := form.Root(d.project, d.record)
	for len(pointer) > 1 && len(d.doc.Root.At(pointer.Parent()).Members()) == 1 && removableIfEmpty(root.At(pointer.Parent())) {
		pointer = pointer.Parent()
	}
	d.doc, err = d.doc.Remove(pointer)
	return err
}

// removableIfEmpty reports whether an object with nothing in it would add nothing, or only an error. It drops
// more than edit.Edit.Reset does, since emptying its cells is the only way that a sheet removes a component.
func removableIfEmpty(c form.Cell) bool {
	f := c.Field
	if f == nil || c.Beneath.IsObject() || f.Type != schema.Object || f.Format != "" {
		return true
	}
	return !c.Entry || slices.ContainsFunc(f.Fields, func(m *schema.Field) bool { return m.Required }) ||
		!slices.ContainsFunc(f.Fields, func(m *schema.Field) bool { return m.Default != "" })
}

// readPercents makes numbers of the percentages in lists that have just been written. That needs the
// record, which says whether a number is a share. Any other percentage stays text, and so is an error.
func readPercents(e *edit.Edit, changes []Change) error {
	lists := slices.DeleteFunc(slices.Clone(changes), func(c Change) bool { return !c.Column.IsJSON() || !strings.Contains(c.Text, "%") })
	for _, change := range lists {
		if err := e.ReadPercents(change.File, change.Column.Pointer); err != nil {
			return &ChangeError{change, err}
		}
	}
	return nil
}
