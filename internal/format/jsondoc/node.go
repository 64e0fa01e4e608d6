// Package jsondoc reads JSON as people save it, and edits it so that every
// byte outside the edit stays as it was.
//
// Parse gives a tree of nodes that know their place in the text. A Doc and its
// nodes never change: an edit returns a new Doc.
package jsondoc

import (
	"slices"
	"strconv"

	"github.com/towersmith/towersmith/internal/format/xslices"
)

// Kind is the JSON type of a node.
type Kind uint8

// The kinds of node. Missing is the kind of a nil node.
const (
	Missing Kind = iota
	Null
	Bool
	Number
	String
	Array
	Object
)

// A Node is one JSON value. Its methods accept a nil node, which stands for a
// value that is not there.
type Node struct {
	Kind Kind
	// Faulty marks a value that has an error of its own, such as a number that Doc.Faults reports. Its Num is 0.
	Faulty bool
	// index is an item's place in its array.
	index int32
	// Text is a string's value, or the literal of a number, true, false or null.
	Text string
	// Num is a number's value.
	Num float64
	// Children are an array's items or an object's members, in written order.
	Children []*Node
	// Key is the node's name in its object.
	Key string

	Doc    *Doc
	Parent *Node
	// KeyStart, Start and End are byte offsets into the document's text.
	// KeyStart equals Start where there is no key.
	KeyStart, Start, End int
}

// Is reports whether n is of the given kind.
func (n *Node) Is(kind Kind) bool {
	if n == nil {
		return kind == Missing
	}
	return n.Kind == kind
}

// Str returns a string's value, and "" for anything else.
func (n *Node) Str() string {
	if !n.Is(String) {
		return ""
	}
	return n.Text
}

// True reports whether n is the literal true.
func (n *Node) True() bool { return n.Is(Bool) && n.Text == "true" }

// Items returns an array's items, and nil for anything else.
func (n *Node) Items() []*Node {
	if !n.Is(Array) {
		return nil
	}
	return n.Children
}

// Members returns an object's members, and nil for anything else.
func (n *Node) Members() []*Node {
	if !n.Is(Object) {
		return nil
	}
	return n.Children
}

// Keys returns the keys of an object's members, in order.
func (n *Node) Keys() []string {
	return xslices.Map(n.Members(), func(member *Node) string { return member.Key })
}

// Get returns an object's member, or the array item whose index step spells.
func (n *Node) Get(step string) *Node {
	if n.Is(Array) {
		if i, ok := Index(step); ok && i < len(n.Children) {
			return n.Children[i]
		}
		return nil
	}
	for _, member := range n.Members() {
		if member.Key == step {
			return member
		}
	}
	return nil
}

// At follows a pointer down from n.
func (n *Node) At(pointer Pointer) *Node {
	for _, step := range pointer {
		n = n.Get(step)
	}
	return n
}

// Pointer returns where n is written in its document.
func (n *Node) Pointer() Pointer {
	var pointer Pointer
	for ; n != nil && n.Parent != nil; n = n.Parent {
		if n.Parent.Kind == Array {
			pointer = append(pointer, strconv.Itoa(int(n.index)))
		} else {
			pointer = append(pointer, n.Key)
		}
	}
	slices.Reverse(pointer)
	return pointer
}

// Source returns the text that n is written as, which must not be changed.
func (n *Node) Source() []byte {
	if n == nil {
		return nil
	}
	return n.Doc.text[n.Start:n.End]
}

// WithChildren returns a node that stands where n does but holds other
// children, each of which keeps its own place.
func (n *Node) WithChildren(children []*Node) *Node {
	copied := *n
	copied.Children = children
	return &copied
}

// WithKey returns a copy of n under another key.
func (n *Node) WithKey(key string) *Node {
	copied := *n
	copied.Key = key
	return &copied
}

// Plain returns n in the types that encoding/json decodes into.
func (n *Node) Plain() any {
	switch n.Kind {
	case Bool:
		return n.True()
	case Number:
		return n.Num
	case String:
		return n.Text
	case Array:
		items := make([]any, len(n.Children))
		for i, child := range n.Children {
			items[i] = child.Plain()
		}
		return items
	case Object:
		members := make(map[string]any, len(n.Children))
		for _, child := range n.Children {
			members[child.Key] = child.Plain()
		}
		return members
	default:
		return nil
	}
}

// A Finder looks up many children of one tree. Unlike Get, it stays quick on
// objects with a great many members.
type Finder map[*Node]map[string]*Node

// Get is like Node.Get.
func (f Finder) Get(n *Node, step string) *Node {
	if len(n.Members()) <= 16 {
		return n.Get(step)
	}
	if f[n] == nil {
		f[n] = make(map[string]*Node, len(n.Children))
		for _, member := range n.Children {
			f[n][member.Key] = member
		}
	}
	return f[n][step]
}
