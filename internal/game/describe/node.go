package describe

import (
	"cmp"
	"iter"
	"slices"
	"strconv"
	"strings"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/format/jsondoc"
	"github.com/towersmith/towersmith/internal/game/sim"
	"github.com/towersmith/towersmith/schema"
)

// A node is a value, which may be missing or broken, with its field and its place.
type node struct {
	value content.Value
	// field is nil where the schema allows no value.
	field *schema.Field
	// fallback is the default that stands in for a missing value, or nil.
	fallback *jsondoc.Node
	// place is its key as it is written, where key may have had a field's value put in.
	key, place string
	up         *node
	// row, if set, has the numbers that are in use.
	row *sim.Row
	// liveKey is the key that row has it under, if that is another.
	liveKey string
	project *content.Project
	// this is the copy of a designer's component that gives the value, or nil. told counts those that one has given.
	this *node
	told int
	// byLabel has a copy's numbers told by their labels.
	byLabel bool
}

func (n *node) child(key string) *node { return n.holding(key, n.value.Get(key)) }

func (n *node) holding(key string, value content.Value) *node {
	c := &node{value: value, field: n.fieldOf(key), key: key, place: key, up: n, row: n.row, project: n.project, this: n.this}
	if c.field == nil {
		return c
	}
	if c.field.Tag == "check" || value.Get("plus").Exists() { // part by part, since a stage is large
		c.value = content.Upgraded(c.field, value)
	}
	if c.field.Format == schema.Patch {
		c.row = nil
	}
	if c.this != nil {
		c.putIn()
	}
	if !c.written() && c.fallback == nil {
		c.fallback = n.fallback.Get(key)
		if c.fallback == nil {
			c.fallback = sim.ParseDefault(c.field.Default)
		}
	}
	return c
}

func (n *node) fieldOf(key string) *schema.Field {
	if n.field == nil || n.field.Tag == "" || key == n.field.Tag {
		return n.field.Child(key, "")
	}
	if tag := n.tag(); tag != "" {
		return n.field.Child(key, tag)
	}
	return FieldOfAnyKind(n.field, key) // a patch may leave the tag to what it lands on
}

func (n *node) tag() string {
	if n.written() {
		return n.value.Get(n.field.Tag).Text()
	}
	return n.fallback.Get(n.field.Tag).Str()
}

// find follows a template's path, from the nearest object around that has its first step.
func (n *node) find(path []string) *node {
	for n.up != nil && (n.field == nil || n.field.Type != schema.Object || n.fieldOf(path[0]) == nil) {
		n = n.up
	}
	for _, step := range path {
		n = n.child(step)
	}
	return n
}

// parts yields what is written in a list, a map or an object, but for what has no place there.
func (n *node) parts() iter.Seq[*node] {
	return func(yield func(*node) bool) {
		for key, value := range n.value.Members() {
			if c := n.holding(key, value); c.field != nil && n.field.Type != schema.List && !yield(c) {
				return
			}
		}
		for i, value := range n.value.Items() {
			if c := n.holding(strconv.Itoa(i), value); c.field != nil && n.field.Type != schema.Map && !yield(c) {
				return
			}
		}
	}
}

func (n *node) written() bool { return n.value.Exists() && !n.value.IsNull() }

func (n *node) present() bool { return n.field != nil && (n.written() || n.fallback != nil) }

func (n *node) is(types ...schema.Type) bool {
	return n.field != nil && slices.Contains(types, n.field.Type)
}

// complete reports whether an object has all the fields that it needs.
func (n *node) complete() bool {
	return !slices.ContainsFunc(n.field.Members(n.tag()), func(f *schema.Field) bool { return f.Required && !n.child(f.Key).present() })
}

func (n *node) text() string {
	if n.written() {
		return oneLine(n.value.Text())
	}
	return n.fallback.Str()
}

// texts reads a field that holds one text, or a list of them.
func (n *node) texts() []string {
	texts := []string{n.text()}
	for _, item := range n.value.Items() {
		texts = append(texts, oneLine(item.Text()))
	}
	return slices.DeleteFunc(texts, func(text string) bool { return text == "" })
}

func (n *node) flag() bool { return n.value.Bool() || n.fallback.True() }

func (n *node) number() (float64, bool) {
	if n.row != nil {
		if value, ok := n.row.Number(n.name()); ok {
			return value, true
		}
	}
	if n.fallback.Is(jsondoc.Number) {
		return n.fallback.Num, true
	}
	if tree := n.formula(); tree != nil && n.is(schema.Number, schema.Integer) {
		return n.constant(tree)
	}
	return n.value.Number()
}

// name is how a modifier names the value, if it lies in a component or a patch.
func (n *node) name() string {
	var steps []string
	for ; n.up != nil && (n.field == nil || n.field.Format != schema.Components && n.field.Format != schema.Patch); n = n.up {
		steps = append(steps, cmp.Or(n.liveKey, n.key))
	}
	slices.Reverse(steps)
	return strings.Join(steps, ".")
}

// usual reports whether a plain value is missing, or is its default, and so goes without saying.
func (n *node) usual() bool {
	switch {
	case n.is(schema.Number, schema.Integer):
		value, ok := n.number()
		usual := sim.ParseDefault(n.field.Default)
		return !ok && n.formula() == nil || ok && usual != nil && usual.Num == value
	case n.is(schema.Bool):
		return n.flag() == sim.ParseDefault(n.field.Default).True()
	case n.is(schema.Text, schema.Choice):
		return n.text() == "" || n.text() == sim.ParseDefault(n.field.Default).Str()
	}
	return false
}

// FieldOfAnyKind returns the field under a key of an object, whichever of its types has it, or nil.
func FieldOfAnyKind(f *schema.Field, key string) *schema.Field {
	if child := f.Child(key, ""); child != nil || f.Tag == "" {
		return child
	}
	for _, option := range f.Child(f.Tag, "").Choices {
		if child := f.Child(key, option.Value); child != nil {
			return child
		}
	}
	return nil
}
