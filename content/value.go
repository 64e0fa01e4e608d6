package content

import (
	"iter"

	"github.com/towersmith/towersmith/internal/format/jsondoc"
)

// A Value is a JSON value that knows where it is written. The zero Value is
// one that is not there, and every method works on it. Values are equal if
// they are the very same value, which a project shares with its edited copies.
type Value struct{ node *jsondoc.Node }

// Exists reports whether the value is there, as null or anything else.
func (v Value) Exists() bool { return v.node != nil }

// IsNull reports whether the value is a written null.
func (v Value) IsNull() bool { return v.node.Is(jsondoc.Null) }

// IsList reports whether the value is an array.
func (v Value) IsList() bool { return v.node.Is(jsondoc.Array) }

// IsObject reports whether the value is an object.
func (v Value) IsObject() bool { return v.node.Is(jsondoc.Object) }

// Number returns a number, and whether the value is one.
func (v Value) Number() (float64, bool) {
	if !v.node.Is(jsondoc.Number) {
		return 0, false
	}
	return v.node.Num, true
}

// Text returns a string, and "" for anything else.
func (v Value) Text() string { return v.node.Str() }

// Bool reports whether the value is true.
func (v Value) Bool() bool { return v.node.True() }

// Get follows keys, and array indexes as text, down from v.
func (v Value) Get(steps ...string) Value { return Value{v.node.At(steps)} }

// Len returns the number of items or members.
func (v Value) Len() int { return len(v.node.Items()) + len(v.node.Members()) }

// Items yields an array's items.
func (v Value) Items() iter.Seq2[int, Value] {
	return func(yield func(int, Value) bool) {
		for i, item := range v.node.Items() {
			if !yield(i, Value{item}) {
				return
			}
		}
	}
}

// Members yields an object's members: the inherited ones first, and each
// file's in written order.
func (v Value) Members() iter.Seq2[string, Value] {
	return func(yield func(string, Value) bool) {
		for _, member := range v.node.Members() {
			if !yield(member.Key, Value{member}) {
				return
			}
		}
	}
}

// Place returns where the value is written: for an inherited value, that is in
// a parent's file. An object that several files add to is at the last of them.
func (v Value) Place() Place {
	if v.node == nil {
		return Place{}
	}
	return placeAt(v.node.Doc, v.node.Start, v.node.Pointer())
}

// String returns the value as JSON on one line, or "" if it is not there.
// Numbers keep their written digits.
func (v Value) String() string {
	if v.node == nil {
		return ""
	}
	return jsondoc.Compact(v.node)
}

// MarshalJSON writes the value one field a line, or null if it is not there.
func (v Value) MarshalJSON() ([]byte, error) {
	if v.node == nil {
		return []byte("null"), nil
	}
	return []byte(jsondoc.Format(v.node)), nil
}
