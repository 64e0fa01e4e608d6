// Package form is a record as a designer sees it: each field with its value,
// where that comes from, and what is wrong with it. It has no widgets, and
// changes nothing.
package form

import (
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/format/jsondoc"
	"github.com/towersmith/towersmith/internal/format/xslices"
	"github.com/towersmith/towersmith/schema"
)

// Origin says where a cell's value comes from.
type Origin uint8

// The origins.
const (
	Unset     Origin = iota // nowhere: it has no value
	Default                 // the schema
	Inherited               // another record
	Own                     // this record's file
)

// A Cell is one field of one record, whether or not it has a value.
type Cell struct {
	Project *content.Project
	Record  *content.Record
	// Field is nil for a field that the schema doesn't know.
	Field   *schema.Field
	Pointer jsondoc.Pointer
	Title   string
	// Value is what the record comes to, Written is what its own file says, and
	// Beneath is what it would come to without that. Steps and bonuses are as content.Upgraded has them.
	Value, Written, Beneath content.Value
	// Holder is the type of the value that this one is part of.
	Holder schema.Type
	// Entry says that the cell is added and removed, as a component or a list's
	// item is, rather than a field that is always on show.
	Entry bool
	// Loose says that the cell is, or is in, a patch that may land on any entity.
	// Partial says that it may be left out there, and then stays as the entity has it.
	Loose, Partial bool
	// InheritsPlus says that Beneath is stored with a "plus": see Summed.
	InheritsPlus bool

	fallback *jsondoc.Node
	// filePointer is set inside a step patch. inAdded says that a FilePointer has led into the steps that one adds.
	filePointer jsondoc.Pointer
	inAdded     bool
}

// Root returns the cell of a whole record.
func Root(project *content.Project, r *content.Record) Cell {
	field := project.Schemas().Field(r.Kind().Schema())
	return Cell{Project: project, Record: r, Field: field, Title: r.Name(), Value: r.Value(), Written: r.Written(), Beneath: r.Inherited()}
}

// Key returns the cell's name in its object, or its index in its list.
func (c Cell) Key() string { return c.Pointer.Last() }

// At follows a pointer down from c. It may be a FilePointer.
func (c Cell) At(pointer jsondoc.Pointer) Cell {
	for _, key := range pointer {
		c = c.Child(key)
	}
	return c
}

// Parent returns the cell that c is part of.
func (c Cell) Parent() Cell { return Root(c.Project, c.Record).At(c.Pointer.Parent()) }

// Child returns the cell under a key.
func (c Cell) Child(key string) Cell {
	if slots, follows := c.slots(); follows {
		return c.step(slots, key)
	}
	if c.Value.IsList() { // any other list is replaced whole, so nothing lies beneath its items
		return c.child(key, c.Written.Get(key), content.Value{})
	}
	return c.child(key, c.Written.Get(key), c.Beneath.Get(key))
}

func (c Cell) child(key string, written, beneath content.Value) Cell {
	child := Cell{
		Project: c.Project, Record: c.Record, Pointer: c.Pointer.Child(key), Title: key,
		Value: c.Value.Get(key), Written: written, Beneath: beneath, fallback: c.fallback.Get(key),
	}
	if c.filePointer != nil {
		child.filePointer = c.filePointer.Child(key)
	}
	if c.Field == nil {
		return child
	}
	child.Holder, child.Field = c.Field.Type, c.Field.Child(key, c.tag())
	child.Entry = c.IsCollection()
	child.Loose, child.Partial = c.Loose && c.Field.Type != schema.List, c.Partial && c.Field.Type == schema.Object
	if child.Field == nil {
		return child
	}
	if c.Field.Tag == "event" && key == c.Field.Tag {
		child.Field = c.events(child.Field)
	}
	child.Title = c.Field.Title(key, child.Field)
	child.upgrade()
	if child.Value.Exists() || child.Partial {
		child.fallback = nil
	} else if child.fallback == nil && child.Field.Default != "" {
		child.fallback, _ = jsondoc.ParseValue(child.Field.Default) // part of a parsed schema
	}
	switch {
	case child.Field.Ref == schema.RefParent && !child.Written.IsNull():
		child.Value = child.Written
	case child.Field.Format == schema.Patch:
		child.seeThroughPatch(c)
	}
	return child
}

// seeThroughPatch makes a placed entity's components stand on those of its
// record, and a level's on those before it. Any other patch stands on nothing.
func (c *Cell) seeThroughPatch(holder Cell) {
	var patched content.Value
	switch {
	case holder.IsLevel():
		c.Beneath, patched = c.Project.Patched(holder.ComponentsBefore(), c.Beneath), c.Record.AtLevel(holder.Key())
	case holder.Holder == schema.List:
		if entity := c.Project.Lookup(content.Towers, holder.Value.Get("entity").Text()); entity != nil {
			c.Beneath = entity.Value().Get("components")
		}
		index, _ := jsondoc.Index(holder.Key())
		patched = c.Record.Placed(index)
	default:
		c.Loose, c.Partial = true, true
		return
	}
	if patched.Exists() {
		c.Value = patched
	} else if !c.Value.Exists() {
		c.Value = c.Beneath
	}
}

func (c Cell) tag() string {
	if tag := c.Value.Get(c.Field.Tag); tag.Exists() {
		return tag.Text()
	}
	return c.fallback.Get(c.Field.Tag).Str()
}

// HoldsComponents reports whether the cell's children are components.
func (c Cell) HoldsComponents() bool {
	return c.Field != nil && (c.Field.Format == schema.Components || c.Field.Format == schema.Patch)
}

// IsCollection reports whether the cell can be added to.
func (c Cell) IsCollection() bool {
	return c.Field != nil && (c.Field.Type == schema.List || c.Field.Type == schema.Map) || c.HoldsComponents()
}

// Keys lists the children to show: an object's fields, set or not; the entries
// of anything else; and whatever is written but unknown, or inherited but removed.
func (c Cell) Keys() []string {
	var keys []string
	if c.Field == nil {
		return nil
	}
	tag := c.tag()
	switch slots, follows := c.slots(); {
	case follows:
		return xslices.Map(slots, func(s slot) string { return s.key })
	case c.Field.Type == schema.List:
		for i := range c.Value.Items() {
			keys = append(keys, strconv.Itoa(i))
		}
		return keys
	case c.Field.Type != schema.Map && !c.HoldsComponents():
		shared := c.terrain() != nil // its fields are in its own record, and their defaults here would tell a lie
		for _, f := range c.Field.Members(tag) {
			if !f.Hidden && (!shared || c.Value.Get(f.Key).Exists()) {
				keys = append(keys, f.Key)
			}
		}
	}
	listsEntries := c.Field.Type == schema.Map || c.HoldsComponents()
	for key := range c.Value.Members() {
		// While its type is unknown, so are an object's fields.
		unknown := c.Field.Child(key, tag) == nil && (c.Field.Tag == "" || c.Field.Child(c.Field.Tag, "").Option(tag).Value != "")
		if listsEntries || unknown {
			keys = append(keys, key)
		}
	}
	for key, written := range c.Written.Members() {
		if listsEntries && written.IsNull() && c.Beneath.Get(key).Exists() {
			keys = append(keys, key)
		}
	}
	if c.HoldsComponents() {
		order := func(key string) int { return slices.Index(c.Field.Fields, c.Field.Child(key, "")) }
		slices.SortStableFunc(keys, func(a, b string) int { return order(a) - order(b) })
	}
	if c.HoldsLevels() {
		return LevelTree{c.Value}.inTreeOrder(keys)
	}
	return keys
}

// Origin says where the cell's value comes from.
func (c Cell) Origin() Origin {
	switch {
	case c.Value.Exists() && c.Written.Exists():
		return Own
	case c.Value.Exists():
		return Inherited
	case c.fallback != nil:
		return Default
	default:
		return Unset
	}
}

// Removed reports whether the record's file takes away what it would inherit.
func (c Cell) Removed() bool { return c.Written.IsNull() && c.Beneath.Exists() }

// TakesAway reports whether the cell takes something from each entity that its patch lands on.
func (c Cell) TakesAway() bool { return c.Loose && c.Value.IsNull() }

// Overrides reports whether the record's file changes what it would inherit.
func (c Cell) Overrides() bool { return c.Written.Exists() && c.Beneath.Exists() }

// Source returns the record that the cell inherits from, or would. It is nil if there is none.
func (c Cell) Source() *content.Record {
	if c.Origin() == Inherited {
		return c.recordOf(c.Value)
	}
	if c.Beneath.Exists() {
		return c.recordOf(c.Beneath)
	}
	return nil
}

// recordOf returns the record that a value is written in, which may be a built-in theme.
func (c Cell) recordOf(v content.Value) *content.Record {
	file := v.Place().File
	if r := c.Project.Record(file); r != nil || c.Record.Kind() != content.Themes {
		return r
	}
	return c.Project.Theme(strings.TrimSuffix(path.Base(file), ".json"))
}

// JSON returns the value in use, which may be the default, or "" for none.
func (c Cell) JSON() string {
	if !c.Value.Exists() && c.fallback != nil {
		return jsondoc.Compact(c.fallback)
	}
	return c.Value.String()
}

// Number returns the value in use, or 0 if that is no number.
func (c Cell) Number() float64 {
	n, _ := strconv.ParseFloat(c.JSON(), 64)
	return n
}

// Text returns the value in use as a designer would type it: text has no quotes.
func (c Cell) Text() string {
	if text := c.JSON(); text == "" || text[0] != '"' {
		return text
	}
	if c.Value.Exists() {
		return c.Value.Text()
	}
	return c.fallback.Str()
}

// Names returns the texts of a field that holds one or a list of them.
func (c Cell) Names() []string { return Names(c.Value) }

// Has reports whether the cell's value has an entry.
func (c Cell) Has(key string) bool { return c.Value.Get(key).Exists() }

// Names reads one text, or a list of them.
func Names(v content.Value) []string {
	if text := v.Text(); text != "" {
		return []string{text}
	}
	var names []string
	for _, item := range v.Items() {
		names = append(names, item.Text())
	}
	return names
}

// Variants lists the fields of all an object's forms by key, for when its tag is not written.
func Variants(f *schema.Field) [][]*schema.Field {
	var all [][]*schema.Field
	for _, option := range f.Child(f.Tag, "").Choices {
		for _, member := range option.Fields {
			if at := slices.IndexFunc(all, func(same []*schema.Field) bool { return same[0].Key == member.Key }); at >= 0 {
				all[at] = append(all[at], member)
			} else {
				all = append(all, []*schema.Field{member})
			}
		}
	}
	return all
}
