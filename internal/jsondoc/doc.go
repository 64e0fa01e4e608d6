package jsondoc

import (
	"bytes"
	"fmt"
	"math"
	"strconv"
	"sync"
	"unicode/utf8"

	"github.com/tailscale/hujson"
)

// The limits on one file.
const (
	MaxBytes = 16 << 20
	MaxDepth = 64
)

// A Doc is the text of one file and the value written in it.
type Doc struct {
	Name string
	// Root is nil if the text can't be parsed. Faults then holds the cause.
	Root *Node
	// Faults are what is wrong with the text. Repeated keys and impossible
	// numbers still leave a Root.
	Faults []Fault

	text  []byte // UTF-8, without a byte order mark
	form  form
	marks func() []place
}

// A Fault is a mistake in a document's text.
type Fault struct {
	Offset  int
	Pointer Pointer
	Message string
}

// Parse reads a file: UTF-8, or UTF-16 with a byte order mark, with any line
// ends, comments and trailing commas. It keeps file, which must not change.
func Parse(name string, file []byte) *Doc {
	if d := recall(name, file); d != nil {
		return d
	}
	d := &Doc{Name: name}
	d.marks = sync.OnceValue(d.markPlaces)
	if fault := d.parse(file); fault != nil {
		d.Faults = []Fault{*fault}
	}
	return remember(d)
}

func (d *Doc) parse(file []byte) *Fault {
	if len(file) > MaxBytes {
		return d.fault(0, "This file is larger than the limit of %d MiB.", MaxBytes>>20)
	}
	if fault := d.decode(file); fault != nil {
		return fault
	}
	if skipBlank(d.text, 0) == len(d.text) {
		return d.fault(0, "This file is empty.")
	}
	if at := tooDeep(d.text); at >= 0 {
		return d.fault(at, "This is nested more than %d deep, which is the limit.", MaxDepth)
	}
	input := withPlainLineEnds(d.text)
	value, err := hujson.Parse(input)
	if err != nil {
		return d.explain(input, err)
	}
	d.Root = d.build(&value, &Node{KeyStart: value.StartOffset})
	return nil
}

// withPlainLineEnds copies text for hujson, which ends a comment only at "\n".
// Every offset stays the same.
func withPlainLineEnds(text []byte) []byte {
	input := append(bytes.Clone(text), '\n')
	for i, c := range text {
		if c == '\r' && input[i+1] != '\n' {
			input[i] = '\n'
		}
	}
	return input
}

// build fills in n, whose place in its parent is already set.
func (d *Doc) build(value *hujson.Value, n *Node) *Node {
	n.Doc, n.Start, n.End = d, value.StartOffset, value.EndOffset
	switch v := value.Value.(type) {
	case *hujson.Object:
		n.Kind = Object
		d.buildMembers(v, n)
	case *hujson.Array:
		n.Kind, n.Children = Array, make([]*Node, len(v.Elements))
		for i := range v.Elements {
			item := &v.Elements[i]
			n.Children[i] = d.build(item, &Node{Parent: n, index: i, KeyStart: item.StartOffset})
		}
	case hujson.Literal:
		d.buildLiteral(v, n)
	}
	return n
}

func (d *Doc) buildMembers(object *hujson.Object, n *Node) {
	n.Children = make([]*Node, 0, len(object.Members))
	seen := map[string]*Node{}
	for i := range object.Members {
		member := &object.Members[i]
		name, _ := member.Name.Value.(hujson.Literal)
		child := d.build(&member.Value, &Node{Parent: n, Key: unquote(name), KeyStart: member.Name.StartOffset})
		if first := seen[child.Key]; first != nil {
			was, _ := d.Place(first.KeyStart)
			now, _ := d.Place(child.KeyStart)
			d.Faults = append(d.Faults, Fault{child.KeyStart, child.Pointer(),
				fmt.Sprintf("%q is written twice, on lines %d and %d. Remove one of them.", Clip(child.Key), was, now)})
			continue
		}
		seen[child.Key] = child
		n.Children = append(n.Children, child)
	}
}

func (d *Doc) buildLiteral(literal hujson.Literal, n *Node) {
	if literal.Kind() == '"' {
		n.Kind, n.Text = String, unquote(literal)
		return
	}
	n.Text = string(literal)
	switch literal.Kind() {
	case 'n':
		n.Kind = Null
	case 't', 'f':
		n.Kind = Bool
	default:
		n.Kind = Number
		if n.Num, _ = strconv.ParseFloat(n.Text, 64); math.IsInf(n.Num, 0) {
			n.Num, n.Faulty = 0, true
			d.Faults = append(d.Faults, Fault{n.Start, n.Pointer(),
				fmt.Sprintf("The number %s is too large: a number must be finite.", Clip(n.Text))})
		}
	}
}

func unquote(literal hujson.Literal) string {
	if bytes.IndexByte(literal, '\\') < 0 {
		return string(literal[1 : len(literal)-1])
	}
	return literal.String()
}

func (d *Doc) fault(offset int, format string, args ...any) *Fault {
	return &Fault{Offset: offset, Message: fmt.Sprintf(format, args...)}
}

// Err returns the first fault, with its place, or nil.
func (d *Doc) Err() error {
	if len(d.Faults) == 0 {
		return nil
	}
	line, column := d.Place(d.Faults[0].Offset)
	return fmt.Errorf("%s:%d:%d: %s", d.Name, line, column, d.Faults[0].Message)
}

// Bytes returns the document as it is saved.
func (d *Doc) Bytes() []byte { return d.encode(d.text) }

// Clip shortens text that is too long to quote in a message.
func Clip(text string) string {
	const most = 60
	if len(text) <= most {
		return text
	}
	end := most
	for end > 0 && !utf8.RuneStart(text[end]) {
		end--
	}
	return text[:end] + "…"
}
