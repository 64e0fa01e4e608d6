package edit

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"strconv"
	"strings"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/format/jsondoc"
	"github.com/towersmith/towersmith/internal/project/form"
	"github.com/towersmith/towersmith/internal/project/schematext"
	"github.com/towersmith/towersmith/internal/project/usage"
	"github.com/towersmith/towersmith/schema"
)

// An Edit gathers the changes of one command. Its methods name a field by its
// record's file and a pointer into the record as it is resolved, and work out
// what the file must say to that end. Values are JSON text.
type Edit struct {
	// Recent holds the ids that first values prefer: see form.Starter.
	Recent []string
	// Renamed is the change of a name that the edit has made, or nil.
	Renamed *Renaming

	project *content.Project
	texts   map[string][]byte
	// pending holds the texts that project doesn't have yet.
	pending map[string][]byte
	// made is the name of what Make has made.
	made string
	// keeping says that keepOverrides is waiting for a change to end.
	keeping bool
}

// Project returns the content with the changes so far.
func (e *Edit) Project() *content.Project {
	if len(e.pending) > 0 {
		e.project, e.pending = e.project.With(e.pending), nil
	}
	return e.project
}

// Texts returns each file that has been put so far: nil for one that is deleted.
func (e *Edit) Texts() map[string][]byte { return maps.Clone(e.texts) }

// Put replaces a whole file, or with nil deletes it.
func (e *Edit) Put(path string, text []byte) {
	if e.pending == nil {
		e.pending = map[string][]byte{}
	}
	e.texts[path], e.pending[path] = text, text
}

// PutAll is Put for several files.
func (e *Edit) PutAll(texts map[string][]byte) {
	for file, text := range texts {
		e.Put(file, text)
	}
}

func (e *Edit) cell(file string, pointer jsondoc.Pointer) (form.Cell, error) {
	r := e.Project().Record(file)
	if r == nil {
		return form.Cell{}, fmt.Errorf("there is no %s", file)
	}
	return form.Root(e.project, r).At(pointer), nil
}

// open readies a file for a change inside a cell, and returns the cell as it then is. A list that can only be
// overridden whole is copied into the file, and a step in the words of an earlier release is written in today's.
func (e *Edit) open(file string, within jsondoc.Pointer) (form.Cell, error) {
	c, err := e.cell(file, nil)
	if err == nil && !c.Written.Exists() { // a file that couldn't be read has no text to say why
		err = fmt.Errorf("%s must be mended as text first: %s", file, form.IndexProblems(e.project.Problems())[file][0].Message)
	}
	for i := 0; i < len(within) && err == nil; i++ {
		switch c = c.Child(within[i]); {
		case c.Value.IsList() && !c.Written.IsList() && !c.FollowsSteps():
			c, err = e.ownList(c)
		case isFormer(c):
			if err = e.upgradeStep(c); err == nil {
				c, err = e.cell(file, c.Pointer)
			}
		}
	}
	return c, err
}

// ownList copies a list into the file, so that it follows no other.
func (e *Edit) ownList(c form.Cell) (form.Cell, error) {
	text, _ := c.Value.MarshalJSON() // it never fails
	if err := e.keepOverrides(move{copies: []string{writtenAt(c)}}, func() error { return e.write(c, string(text)) }, c); err != nil {
		return c, err
	}
	return e.cell(c.Record.File(), c.Pointer)
}

// patch changes a file's text within a value that lies in no list of steps.
func (e *Edit) patch(file string, within jsondoc.Pointer, change func(*jsondoc.Doc) (*jsondoc.Doc, error)) error {
	if _, err := e.open(file, within); err != nil {
		return err
	}
	return e.rewrite(file, change)
}

func (e *Edit) rewrite(file string, change func(*jsondoc.Doc) (*jsondoc.Doc, error)) error {
	doc, err := change(jsondoc.Parse(file, e.Project().Text(file)))
	if err == nil {
		e.Put(file, doc.Bytes())
	}
	return err
}

func (e *Edit) write(c form.Cell, value string) error {
	return e.rewrite(c.Record.File(), setting(c, value))
}

func setting(c form.Cell, value string) func(*jsondoc.Doc) (*jsondoc.Doc, error) {
	return func(doc *jsondoc.Doc) (*jsondoc.Doc, error) { return set(doc, c.FilePointer(), value) }
}

func set(doc *jsondoc.Doc, pointer jsondoc.Pointer, value string) (*jsondoc.Doc, error) {
	node, err := jsondoc.ParseValue(value)
	if err != nil {
		return nil, err
	}
	return doc.Set(pointer, node)
}

// Set writes a value.
func (e *Edit) Set(file string, pointer jsondoc.Pointer, value string) error {
	if file == content.ProjectFile && pointer.String() == "/name" {
		if err := e.keepFormerName(value); err != nil {
			return err
		}
	}
	if len(pointer) == 0 {
		return e.patch(file, nil, func(doc *jsondoc.Doc) (*jsondoc.Doc, error) { return set(doc, nil, value) })
	}
	holder, err := e.open(file, pointer.Parent())
	switch key := pointer.Last(); {
	case err != nil:
		return err
	case key != "" && key == holder.Summed():
		return e.changeSum(holder, value, func() error { return e.setSum(holder, value) })
	case holder.FollowsSteps() && (key == "-" || key == strconv.Itoa(holder.Value.Len())):
		return e.Insert(file, holder.Pointer, holder.Value.Len(), value)
	default:
		if err := e.replace(holder.Child(key), setting(holder.Child(key), value)); err != nil {
			return err
		}
		return e.keepAnimatedCells(file, pointer)
	}
}

// SetWhole is Set for an object that is to be just so: it takes away whatever else would show through from beneath.
func (e *Edit) SetWhole(file string, pointer jsondoc.Pointer, value string) error {
	if err := e.Set(file, pointer, value); err != nil {
		return err
	}
	c, _ := e.cell(file, pointer) // Set has found the record
	if !c.Beneath.Exists() || !c.Written.IsObject() {
		return nil
	}
	for _, fix := range differences(c.Field, c.Value, c.Written, c.Pointer) {
		if err := e.Set(file, fix.Pointer, fix.Value); err != nil {
			return err
		}
	}
	return nil
}

// Reset takes a value out of the file, so that it is inherited again, or takes
// its default. Objects that were there only to hold the override go with it.
func (e *Edit) Reset(file string, pointer jsondoc.Pointer) error {
	holder, err := e.open(file, pointer.Parent())
	if err != nil {
		return err
	}
	c := holder.Child(pointer.Last())
	if c.Key() != "" && c.Key() == holder.Summed() {
		var instead string // what it comes to without a "plus" of its own
		if holder.Stored().Get(form.PlusKey).IsObject() {
			instead = cmp.Or(c.Beneath.String(), c.Field.Default)
		}
		return e.changeSum(holder, instead, func() error {
			return errors.Join(e.erase(file, holder.FilePointer().Child(form.PlusKey)), e.erase(file, c.FilePointer()))
		})
	}
	return e.replace(c, erasing(form.Root(c.Project, c.Record), c.FilePointer()))
}

// erase is Reset for a place in the file itself.
func (e *Edit) erase(file string, pointer jsondoc.Pointer) error {
	root, err := e.cell(file, nil)
	if err != nil {
		return err
	}
	return e.rewrite(file, erasing(root, pointer))
}

func erasing(root form.Cell, pointer jsondoc.Pointer) func(*jsondoc.Doc) (*jsondoc.Doc, error) {
	for len(pointer) > 1 {
		holder := root.At(pointer.Parent())
		stored := root.Written.Get(pointer.Parent()...)
		if stored.Len() != 1 || !stored.Get(pointer.Last()).Exists() || !holder.FollowsSteps() && (!stored.IsObject() || !needlessIfEmpty(holder)) {
			break
		}
		pointer = pointer.Parent()
	}
	return func(doc *jsondoc.Doc) (*jsondoc.Doc, error) { return doc.Remove(pointer) }
}

// needlessIfEmpty reports whether an empty object would mean the same as none.
func needlessIfEmpty(c form.Cell) bool {
	if c.Beneath.IsObject() {
		return true
	}
	f := c.Field
	return f != nil && !c.Entry && !f.Required && (f.Format == schema.Filter || f.Format == schema.Patch || f.Type == schema.Map && f.Ref != "")
}

// Remove makes the record do without a value, whether it is its own or inherited.
func (e *Edit) Remove(file string, pointer jsondoc.Pointer) error {
	c, err := e.cell(file, pointer)
	if err != nil {
		return err
	}
	if c.Record.Kind() == content.Components && len(pointer) == 2 && pointer[0] == usage.Field.Map() && c.Value.Exists() {
		return e.Delete(usage.Thing{Kind: usage.Field, File: c.Record.File(), Name: c.Key()}, "") // the entities that set it let go of it too
	}
	if err := e.skipLevel(c); err != nil {
		return err
	}
	if c.Beneath.Exists() {
		return e.Set(file, pointer, "null")
	}
	if index, ok := jsondoc.Index(pointer.Last()); ok && c.Holder == schema.List {
		return e.RemoveItems(file, pointer.Parent(), []int{index})
	}
	return e.Reset(file, pointer)
}

// Insert makes values the items of a list from index on. The list may be missing.
func (e *Edit) Insert(file string, list jsondoc.Pointer, index int, values ...string) error {
	all := "[" + strings.Join(values, ", ") + "]"
	nodes, err := jsondoc.ParseValue(all)
	if err != nil || len(values) == 0 {
		return err
	}
	c, err := e.open(file, list)
	if err == nil && c.FollowsSteps() && c.Child(strconv.Itoa(index)).Beneath.Exists() { // a patch adds steps only at the end
		c, err = e.ownList(c)
	}
	if err != nil {
		return err
	}
	written := c.FilePointer()
	if c.FollowsSteps() {
		written, index = written.Child(content.AddedSteps), min(index-inheritedSteps(c), c.Written.Get(content.AddedSteps).Len())
	}
	moved := func(i int) int {
		if i >= index {
			return i + len(values)
		}
		return i
	}
	return e.moveSteps(addedSteps(c), moved, func(doc *jsondoc.Doc) (*jsondoc.Doc, error) {
		if !doc.Root.At(written).Is(jsondoc.Array) {
			return doc.Set(written, nodes)
		}
		return doc.Insert(written, index, nodes.Children...)
	})
}

// RemoveItems takes items out of a list, by their indexes in rising order.
func (e *Edit) RemoveItems(file string, list jsondoc.Pointer, indexes []int) error {
	c, err := e.cell(file, list)
	switch {
	case err != nil || len(indexes) == 0:
		return err
	case c.FollowsSteps():
		return e.removeSteps(file, list, indexes)
	// An emptied list goes too: no build spots at all would forbid building.
	case len(indexes) == c.Value.Len() && c.Field != nil && !c.Field.Required && !content.HoldsSteps(c.Field):
		if err := e.Remove(file, list); err != nil {
			return err
		}
		return e.followLayers(c, without(indexes...))
	}
	if c, err = e.open(file, list); err != nil {
		return err
	}
	err = e.moveSteps(c, without(indexes...), func(doc *jsondoc.Doc) (*jsondoc.Doc, error) { return doc.RemoveItems(c.FilePointer(), indexes) })
	if err == nil && len(indexes) == c.Value.Len() && c.Field != nil && !c.Field.Required {
		return e.Remove(file, list)
	}
	return err
}

// A Change is a new value for one that is inside a list. Its pointer starts at the list.
type Change struct {
	Pointer jsondoc.Pointer
	Value   string
}

// Replace makes many changes inside one list, at the cost of one.
func (e *Edit) Replace(file string, list jsondoc.Pointer, changes []Change) error {
	if len(changes) == 0 {
		return nil
	}
	parsed := make([]jsondoc.Change, len(changes))
	for i, change := range changes {
		value, err := jsondoc.ParseValue(change.Value)
		if err != nil {
			return err
		}
		parsed[i] = jsondoc.Change{Pointer: list.Child(change.Pointer...), Value: value}
	}
	return e.patch(file, list, func(doc *jsondoc.Doc) (*jsondoc.Doc, error) { return doc.Replace(parsed) })
}

// SetNames writes a field that holds one name or a list of them.
func (e *Edit) SetNames(file string, pointer jsondoc.Pointer, names []string) error {
	if len(names) == 0 {
		return e.Remove(file, pointer)
	}
	if len(names) == 1 {
		return e.Set(file, pointer, jsondoc.Quote(names[0]))
	}
	return e.Set(file, pointer, jsondoc.Compact(schematext.Texts(names...)))
}

// Duplicate puts a copy of a list's item after it.
func (e *Edit) Duplicate(file string, item jsondoc.Pointer) error {
	c, err := e.cell(file, item)
	if err != nil {
		return err
	}
	index, _ := strconv.Atoi(item.Last())
	return e.Insert(file, item.Parent(), index+1, c.Value.String())
}

// ReadPercents makes numbers of the texts such as "50%" within a value, wherever they stand for shares.
func (e *Edit) ReadPercents(file string, within jsondoc.Pointer) error {
	outer, err := e.cell(file, within)
	if err != nil {
		return err
	}
	for _, c := range percentsIn(outer) {
		if err := e.Set(file, c.Pointer, c.TypedNumber(c.Text())); err != nil {
			return err
		}
	}
	return nil
}

func percentsIn(c form.Cell) (found []form.Cell) {
	if c.Field != nil && c.Field.Type == schema.Number && strings.HasSuffix(c.Written.Text(), "%") && !strings.HasPrefix(c.Written.Text(), "=") {
		return []form.Cell{c}
	}
	if c.FollowsSteps() {
		for _, key := range c.Keys() {
			found = append(found, percentsIn(c.Child(key))...)
		}
		return found
	}
	for i := range c.Written.Items() {
		found = append(found, percentsIn(c.Child(strconv.Itoa(i)))...)
	}
	for key := range c.Written.Members() {
		found = append(found, percentsIn(c.Child(key))...)
	}
	return found
}
