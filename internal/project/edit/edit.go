package edit

import (
	"fmt"
	"maps"
	"strconv"
	"strings"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/format/jsondoc"
	"github.com/towersmith/towersmith/internal/project/form"
	"github.com/towersmith/towersmith/internal/project/schematext"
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

// patch changes a file's text within a value. A record can override a list only as
// a whole, so an inherited list on the way there is first copied into the file.
func (e *Edit) patch(file string, within jsondoc.Pointer, change func(*jsondoc.Doc) (*jsondoc.Doc, error)) error {
	c, err := e.cell(file, nil)
	if err != nil {
		return err
	}
	doc := jsondoc.Parse(file, e.project.Text(file))
	if !c.Written.Exists() { // a file that couldn't be read has no text to say why
		return fmt.Errorf("%s must be mended as text first: %s", file, form.IndexProblems(e.project.Problems())[file][0].Message)
	}
	for i := 0; i <= len(within) && err == nil; i++ {
		if c.Value.IsList() && doc.Root.At(c.Pointer) == nil {
			text, _ := c.Value.MarshalJSON() // it never fails
			doc, err = set(doc, c.Pointer, string(text))
		}
		if i < len(within) {
			c = c.Child(within[i])
		}
	}
	if err == nil {
		doc, err = change(doc)
	}
	if err != nil {
		return err
	}
	e.Put(file, doc.Bytes())
	return nil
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
	within := pointer
	if len(pointer) > 0 {
		within = pointer.Parent()
	}
	return e.patch(file, within, func(doc *jsondoc.Doc) (*jsondoc.Doc, error) { return set(doc, pointer, value) })
}

// Reset takes a value out of the file, so that it is inherited again, or takes
// its default. Objects that were there only to hold the override go with it.
func (e *Edit) Reset(file string, pointer jsondoc.Pointer) error {
	root, err := e.cell(file, nil)
	if err != nil {
		return err
	}
	for len(pointer) > 1 {
		holder := root.At(pointer.Parent())
		if holder.Written.Len() != 1 || !holder.Written.Get(pointer.Last()).Exists() || !holder.Written.IsObject() || !needlessIfEmpty(holder) {
			break
		}
		pointer = pointer.Parent()
	}
	return e.patch(file, pointer.Parent(), func(doc *jsondoc.Doc) (*jsondoc.Doc, error) { return doc.Remove(pointer) })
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
	return e.patch(file, list, func(doc *jsondoc.Doc) (*jsondoc.Doc, error) {
		if !doc.Root.At(list).Is(jsondoc.Array) {
			return doc.Set(list, nodes)
		}
		return doc.Insert(list, index, nodes.Children...)
	})
}

// RemoveItems takes items out of a list, by their indexes in rising order.
func (e *Edit) RemoveItems(file string, list jsondoc.Pointer, indexes []int) error {
	c, err := e.cell(file, list)
	if err != nil || len(indexes) == 0 {
		return err
	}
	// An emptied list goes too: no build spots at all would forbid building.
	if len(indexes) == c.Value.Len() && c.Field != nil && !c.Field.Required {
		return e.Remove(file, list)
	}
	return e.patch(file, list, func(doc *jsondoc.Doc) (*jsondoc.Doc, error) { return doc.RemoveItems(list, indexes) })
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

// Swap exchanges two items of a list.
func (e *Edit) Swap(file string, list jsondoc.Pointer, i, j int) error {
	return e.patch(file, list, func(doc *jsondoc.Doc) (*jsondoc.Doc, error) { return doc.Swap(list, i, j) })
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
	if c.Field != nil && c.Field.Type == schema.Number && strings.HasSuffix(c.Written.Text(), "%") {
		return []form.Cell{c}
	}
	for i := range c.Written.Items() {
		found = append(found, percentsIn(c.Child(strconv.Itoa(i)))...)
	}
	for key := range c.Written.Members() {
		found = append(found, percentsIn(c.Child(key))...)
	}
	return found
}
