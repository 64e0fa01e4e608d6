package jsondoc

import (
	"bytes"
	"fmt"
	"slices"
)

// A splice replaces the text from start to end.
type splice struct {
	start, end int
	text       string
}

// ParseValue reads one JSON value that is about to be written into a document.
func ParseValue(text string) (*Node, error) {
	d := Parse("", []byte(text))
	if len(d.Faults) > 0 {
		return nil, fmt.Errorf("%s is not a JSON value. %s", Clip(text), d.Faults[0].Message)
	}
	return d.Root, nil
}

// Set writes value at pointer, making the objects on the way that are missing
// or null. In an array, the step "-" or its length appends.
func (d *Doc) Set(pointer Pointer, value *Node) (*Doc, error) {
	if d.Root == nil {
		return nil, d.Err()
	}
	n := d.Root
	for i, step := range pointer {
		if next := n.Get(step); next != nil {
			n = next
			continue
		}
		switch index, isIndex := Index(step); {
		case n.Kind == Object:
			return d.apply(d.insertion(n, len(n.Children), Quote(step)+": ", nest(pointer[i+1:], value))...)
		case n.Kind == Array && (step == "-" || isIndex && index == len(n.Children)):
			return d.apply(d.insertion(n, len(n.Children), "", nest(pointer[i+1:], value))...)
		case n.Kind == Array:
			return nil, fmt.Errorf("the list at %s has %d items, counted from 0, so it has no item %q", pointer[:i], len(n.Children), step)
		case n.Kind == Null:
			return d.replace(n, nest(pointer[i:], value))
		default:
			return nil, fmt.Errorf("%s is %s, so it has no %q inside", pointer[:i], Clip(Compact(n)), step)
		}
	}
	return d.replace(n, value)
}

// Insert puts one or more values into the array at pointer, so that the first
// becomes item index.
func (d *Doc) Insert(pointer Pointer, index int, values ...*Node) (*Doc, error) {
	array := d.Root.At(pointer)
	if !array.Is(Array) || index < 0 || index > len(array.Children) {
		return nil, fmt.Errorf("%s is not a list with a place %d", pointer, index)
	}
	return d.apply(d.insertion(array, index, "", values...)...)
}

// Swap exchanges two items of the array at pointer, each with its own text.
func (d *Doc) Swap(pointer Pointer, i, j int) (*Doc, error) {
	items := d.Root.At(pointer).Items()
	if i == j || min(i, j) < 0 || max(i, j) >= len(items) {
		return nil, fmt.Errorf("%s is not a list with items %d and %d", pointer, i, j)
	}
	a, b := items[min(i, j)], items[max(i, j)]
	return d.apply(
		splice{a.Start, a.End, string(d.text[b.Start:b.End])},
		splice{b.Start, b.End, string(d.text[a.Start:a.End])})
}

// Remove takes out the value at pointer, if there is one. Comments beside it stay.
func (d *Doc) Remove(pointer Pointer) (*Doc, error) {
	if d.Root == nil {
		return nil, d.Err()
	}
	n := d.Root.At(pointer)
	if n == nil || n.Parent == nil {
		return d, nil
	}
	i := slices.Index(n.Parent.Children, n)
	return d.apply(d.removal(n.Parent, i, i)...)
}

// RemoveItems takes items out of the array at pointer. indexes are in rising order.
func (d *Doc) RemoveItems(pointer Pointer, indexes []int) (*Doc, error) {
	array := d.Root.At(pointer)
	var splices []splice
	for i := 0; i < len(indexes); i++ {
		first := indexes[i]
		for i+1 < len(indexes) && indexes[i+1] == indexes[i]+1 {
			i++
		}
		if first < 0 || indexes[i] >= len(array.Items()) {
			return nil, fmt.Errorf("%s is not a list with an item %d", pointer, indexes[i])
		}
		splices = append(splices, d.removal(array, first, indexes[i])...)
	}
	return d.apply(splices...)
}

// A Change is a new value for one that is there.
type Change struct {
	Pointer Pointer
	Value   *Node
}

// Replace makes many changes in one pass. None may lie inside another.
func (d *Doc) Replace(changes []Change) (*Doc, error) {
	var splices []splice
	for _, change := range changes {
		n := d.Root.At(change.Pointer)
		if n == nil {
			return nil, fmt.Errorf("there is nothing at %s", change.Pointer)
		}
		splices = append(splices, d.replacement(n, change.Value)...)
	}
	slices.SortFunc(splices, func(a, b splice) int { return a.start - b.start })
	return d.apply(splices...)
}

func nest(steps Pointer, value *Node) *Node {
	for _, step := range slices.Backward(steps) {
		value = &Node{Kind: Object, Children: []*Node{value.WithKey(step)}}
	}
	return value
}

func (d *Doc) replace(n, value *Node) (*Doc, error) { return d.apply(d.replacement(n, value)...) }

func (d *Doc) replacement(n, value *Node) []splice {
	if Compact(n) == Compact(value) {
		return nil
	}
	if !isContainer(value) {
		return []splice{{n.Start, n.End, Compact(value)}}
	}
	s := d.styleIn(n.Parent)
	if len(n.Children) > 0 {
		s = d.styleIn(n)
	}
	return []splice{{n.Start, n.End, s.format(value, d.indentAt(n.KeyStart))}}
}

// commaAfter returns the offset of the comma that follows n, or -1.
func (d *Doc) commaAfter(n *Node) int {
	if at := skipBlank(d.text, n.End); at < len(d.text) && d.text[at] == ',' {
		return at
	}
	return -1
}

// lastComma returns the offset of the last comma between two children. Members
// that repeat a key are no children, so they may stand there, each with its own.
func (d *Doc) lastComma(from, to int) (at int) {
	for i := skipBlank(d.text, from); i < to; i = skipBlank(d.text, i+1) {
		switch d.text[i] {
		case '"':
			i = skipString(d.text, i)
		case ',':
			at = i
		}
	}
	return at
}

// insertion makes values, after a label, the children of a container from index on.
func (d *Doc) insertion(container *Node, index int, label string, values ...*Node) []splice {
	s := d.styleIn(container)
	if len(container.Children) == 0 {
		return []splice{d.firstChild(container, s, label, values)}
	}
	beside := container.Children[max(index-1, 0)]
	indent, gap := d.indentAt(beside.KeyStart), " "
	if s.lineEnd != "" {
		gap = s.lineEnd + indent
	}
	text := label + s.formatAll(values, indent)
	if index == 0 {
		return []splice{{beside.KeyStart, beside.KeyStart, text + "," + gap}}
	}
	if s.lineEnd == "" {
		return []splice{{beside.End, beside.End, "," + gap + text}}
	}
	// The new line goes below any comment that ends its neighbour's line.
	if comma := d.commaAfter(beside); comma >= 0 {
		at := skipInLine(d.text, comma+1)
		return []splice{{at, at, gap + text + ","}}
	}
	at := skipInLine(d.text, beside.End)
	return []splice{{beside.End, beside.End, ","}, {at, at, gap + text}}
}

func (d *Doc) firstChild(container *Node, s style, label string, values []*Node) splice {
	start, end := container.Start+1, container.End-1
	outer := d.indentAt(container.Start)
	text := label + s.formatAll(values, outer+s.unit)
	if s.lineEnd != "" {
		text = s.lineEnd + outer + s.unit + text + s.lineEnd + outer
	}
	if len(bytes.TrimSpace(d.text[start:end])) > 0 {
		end = start // there is a comment to keep
	}
	return splice{start, end, text}
}

// removal takes out a container's children from first to last.
func (d *Doc) removal(container *Node, first, last int) []splice {
	start, end := container.Children[first].KeyStart, container.Children[last].End
	comma := d.commaAfter(container.Children[last])
	var before, after []splice
	switch {
	case comma == skipSpaces(d.text, end):
		end = comma + 1
	case comma >= 0:
		after = []splice{{comma, comma + 1, ""}}
	case first > 0:
		at := d.lastComma(container.Children[first-1].End, start)
		before = []splice{{at, at + 1, ""}}
	}
	if len(bytes.TrimSpace(d.text[container.Start+1:start]))+len(bytes.TrimSpace(d.text[end:container.End-1])) == 0 {
		return []splice{{container.Start + 1, container.End - 1, ""}}
	}
	switch next := skipSpaces(d.text, end); {
	case d.startsLine(start) && isLineEnd(d.text[next]):
		start, end = skipSpacesBack(d.text, start), next+1
		if d.text[next] == '\r' && d.text[end] == '\n' {
			end++
		}
	case comma >= 0 && !isLineEnd(d.text[next]) || d.startsLine(start):
		end = next
	default:
		start = skipSpacesBack(d.text, start)
	}
	return slices.Concat(before, []splice{{start, end, ""}}, after)
}

// apply makes splices, which are in order and don't overlap.
func (d *Doc) apply(splices ...splice) (*Doc, error) {
	if len(splices) == 0 {
		return d, nil
	}
	text := make([]byte, 0, len(d.text))
	done := 0
	for _, s := range splices {
		text = append(append(text, d.text[done:s.start]...), s.text...)
		done = s.end
	}
	text = append(text, d.text[done:]...)
	if edited := d.reparse(text, splices[0].start, done); edited != nil {
		return cacheDoc(edited), nil
	}
	edited := Parse(d.Name, d.bom.Encode(text))
	if edited.Root == nil {
		return nil, edited.Err()
	}
	return edited, nil
}

// Rename gives the member at pointer another key, and leaves it where it is.
func (d *Doc) Rename(pointer Pointer, key string) (*Doc, error) {
	n := d.Root.At(pointer)
	switch {
	case n == nil || !n.Parent.Is(Object):
		return nil, fmt.Errorf("there is no member at %s", pointer)
	case n.Key == key:
		return d, nil
	case n.Parent.Get(key) != nil:
		return nil, fmt.Errorf("%s already has %s", pointer.Parent(), Quote(key))
	}
	return d.apply(splice{n.KeyStart, skipString(d.text, n.KeyStart) + 1, Quote(key)})
}

// A StringChange is a new text for a string, or for a member's key.
type StringChange struct {
	Pointer Pointer
	IsKey   bool
	Text    string
}

// ReplaceStrings changes many strings and keys in one pass. Each pointer is as it was
// before any of them, and no object may come to have a key twice.
func (d *Doc) ReplaceStrings(changes []StringChange) (*Doc, error) {
	splices := make([]splice, len(changes))
	for i, change := range changes {
		switch n := d.Root.At(change.Pointer); {
		case change.IsKey && n != nil && n.Parent.Is(Object):
			splices[i] = splice{n.KeyStart, skipString(d.text, n.KeyStart) + 1, Quote(change.Text)}
		case !change.IsKey && n.Is(String):
			splices[i] = splice{n.Start, n.End, Quote(change.Text)}
		default:
			return nil, fmt.Errorf("there is no text at %s", change.Pointer)
		}
	}
	slices.SortFunc(splices, func(a, b splice) int { return a.start - b.start })
	return d.apply(splices...)
}
