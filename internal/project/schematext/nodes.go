package schematext

import (
	"slices"

	"github.com/towersmith/towersmith/internal/format/jsondoc"
	"github.com/towersmith/towersmith/internal/format/xslices"
)

// These make JSON that has no document, and keeps its keys in order.

// Object returns an object of those members that are not nil.
func Object(members ...*jsondoc.Node) *jsondoc.Node {
	return &jsondoc.Node{Kind: jsondoc.Object, Children: slices.DeleteFunc(slices.Clone(members), func(n *jsondoc.Node) bool { return n == nil })}
}

// Member returns a value under a key, or nil if the value is nil.
func Member(key string, value *jsondoc.Node) *jsondoc.Node {
	if value == nil {
		return nil
	}
	return value.WithKey(key)
}

// List returns an array.
func List(items ...*jsondoc.Node) *jsondoc.Node {
	return &jsondoc.Node{Kind: jsondoc.Array, Children: items}
}

// Text returns a string.
func Text(text string) *jsondoc.Node { return &jsondoc.Node{Kind: jsondoc.String, Text: text} }

// Texts returns an array of strings.
func Texts(texts ...string) *jsondoc.Node { return List(xslices.Map(texts, Text)...) }

// Number returns a number, which must be finite.
func Number(n float64) *jsondoc.Node {
	return &jsondoc.Node{Kind: jsondoc.Number, Num: n, Text: jsondoc.Decimal(n)}
}

// Parse returns the value of a text that is known to be JSON, or nil for "".
func Parse(text string) *jsondoc.Node {
	if text == "" {
		return nil
	}
	value, _ := jsondoc.ParseValue(text)
	return value
}

// File returns a value as the text of a file.
func File(value *jsondoc.Node) []byte { return []byte(jsondoc.Format(value) + "\n") }
