package sim

import (
	"hash/fnv"
	"math"
	"sync"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/format/jsondoc"
	"github.com/towersmith/towersmith/internal/format/xslices"
	"github.com/towersmith/towersmith/schema"
)

// fields reads a valid value of content, and fills in the schema's defaults.
type fields struct {
	value content.Value
	field *schema.Field
	// fallback is the default that stands in for a missing value, or nil.
	fallback *jsondoc.Node
	// project and host are for its formulas. host is the type that it is part of, or nil.
	project *content.Project
	host    *Type
}

func (f fields) get(key string) fields {
	tag := ""
	if f.field.Tag != "" && key != f.field.Tag {
		tag = f.get(f.field.Tag).text()
	}
	child := fields{f.value.Get(key), f.field.Child(key, tag), f.fallback.Get(key), f.project, f.host}
	if child.value.Exists() { // what is written takes nothing from a default that it replaces
		child.fallback = nil
	}
	if !child.present() {
		child.fallback = ParseDefault(child.field.Default)
	}
	return child
}

// defaults holds the parsed defaults of the built-in schemas, by their text, for all goroutines.
var defaults sync.Map

// ParseDefault returns a schema's default or example, which is parsed only once, or nil for none.
func ParseDefault(text string) *jsondoc.Node {
	if text == "" {
		return nil
	}
	if node, known := defaults.Load(text); known {
		return node.(*jsondoc.Node)
	}
	node, _ := jsondoc.ParseValue(text) // part of a parsed schema
	defaults.Store(text, node)
	return node
}

func (f fields) present() bool { return f.value.Exists() || f.fallback != nil }

// number returns +Inf for a number that is absent, with no default and no neutral
// value, which is right for each of them: no cap, no limit, never.
func (f fields) number() float64 {
	if n, ok := f.value.Number(); ok {
		return n
	}
	if f.fallback != nil {
		return f.fallback.Num
	}
	if f.field.HasNeutral {
		return f.field.Neutral
	}
	return math.Inf(1)
}

func (f fields) text() string {
	if f.value.Exists() {
		return f.value.Text()
	}
	return f.fallback.Str()
}

func (f fields) name() Name { return nameOf(f.text()) }

// texts reads a field that holds one text, or a list of them.
func (f fields) texts() []string {
	if text := f.value.Text(); text != "" {
		return []string{text}
	}
	return readItems(f, fields.text)
}

func (f fields) names() []Name { return xslices.Map(f.texts(), nameOf) }

func (f fields) flag() bool {
	if f.value.Exists() {
		return f.value.Bool()
	}
	return f.fallback.True()
}

// clamped returns a number within its field's range, even if the content is broken.
func (f fields) clamped() float64 {
	if n := f.number(); !math.IsInf(n, 1) {
		return min(max(n, f.field.Min), f.field.Max)
	}
	return max(f.field.Min, 0)
}

func (f fields) point() Vec { return Vec{f.get("0").clamped(), f.get("1").clamped()} }

func (f fields) items() []fields {
	items := make([]fields, 0, f.value.Len())
	for _, item := range f.value.Items() {
		items = append(items, fields{item, f.field.Item, nil, f.project, f.host})
	}
	return items
}

// each visits the entries of a map, in written order.
func (f fields) each(visit func(key string, entry fields)) {
	for key, value := range f.value.Members() {
		visit(key, fields{value, f.field.Child(key, ""), nil, f.project, f.host})
	}
}

// readItems reads each item of a list, and readEntries each entry of a map. For none, they return nil.
func readItems[T any](f fields, read func(fields) T) []T { return xslices.Map(f.items(), read) }

func readEntries[T any](f fields, read func(key string, entry fields) T) (all []T) {
	f.each(func(key string, entry fields) { all = append(all, read(key, entry)) })
	return all
}

// A Name stands for a word of the content, such as a tag or a counter. It is the
// word's hash, so it is plain data, and means the same in every program. The
// zero Name is no word.
type Name uint64

func nameOf(word string) Name {
	if word == "" {
		return 0
	}
	sum := fnv.New64a()
	sum.Write([]byte(word))
	return Name(sum.Sum64())
}

// Is reports whether the name is a word's.
func (n Name) Is(word string) bool { return n == nameOf(word) }

// A nameFilter is a one-word Bloom filter of names.
type nameFilter uint64

func (s *nameFilter) add(name Name)         { *s |= 1 << (name % 64) }
func (s nameFilter) mayHave(name Name) bool { return s&(1<<(name%64)) != 0 }

func (f fields) upgraded() fields {
	f.value = content.Upgraded(f.field, f.value)
	return f
}
