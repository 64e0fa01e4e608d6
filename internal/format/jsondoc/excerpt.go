package jsondoc

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
)

// An Excerpt is a value as it is written, with the comments above it and at the end of its line.
type Excerpt struct {
	above, key, value, beside string
	// indent is that of the line that it starts on.
	indent string
}

// comments returns the splices that take away the comments above a child and beside it. Either may be empty.
func (d *Doc) comments(n *Node) (above, beside splice) {
	from := n.Parent.Start + 1
	if i := slices.Index(n.Parent.Children, n); i > 0 {
		from = d.lastComma(n.Parent.Children[i-1].End, n.KeyStart) + 1
	}
	if end := skipInLine(d.text, from); isLineEnd(d.text[end]) { // that much belongs to the line before
		from = end
	}
	above = splice{start: n.KeyStart - len(bytes.TrimLeft(d.text[from:n.KeyStart], " \t\r\n")), end: n.KeyStart}
	beside = splice{start: d.afterComma(n), end: d.afterComma(n)}
	if end := skipInLine(d.text, beside.start); isLineEnd(d.text[end]) && skipSpaces(d.text, beside.start) < end && d.startsLine(above.start) {
		beside.end = end
	}
	return above, beside
}

// afterComma returns the end of a child, or of the comma that follows it on its line.
func (d *Doc) afterComma(n *Node) int {
	if at := skipSpaces(d.text, n.End); d.text[at] == ',' {
		return at + 1
	}
	return n.End
}

// Lift returns the excerpt of the child at pointer, and the document without the comments around that child.
func (d *Doc) Lift(pointer Pointer) (Excerpt, *Doc, error) {
	n := d.Root.At(pointer)
	if n == nil || n.Parent == nil {
		return Excerpt{}, nil, fmt.Errorf("there is nothing at %s", pointer)
	}
	above, beside := d.comments(n)
	rest, err := d.apply(above, beside)
	return d.excerpt(n), rest, err
}

func (d *Doc) excerpt(n *Node) Excerpt {
	above, beside := d.comments(n)
	return Excerpt{
		above: string(d.text[above.start:above.end]), key: string(d.text[n.KeyStart:n.Start]), value: string(n.Source()),
		beside: string(d.text[beside.start:beside.end]), indent: d.indentAt(n.KeyStart),
	}
}

// Lay writes an excerpt in place of the child at pointer. It must come from the same sort of container.
func (d *Doc) Lay(pointer Pointer, x Excerpt) (*Doc, error) {
	n := d.Root.At(pointer)
	if n == nil || n.Parent == nil {
		return nil, fmt.Errorf("there is nothing at %s", pointer)
	}
	return d.apply(d.laying(n, x, splice{start: n.KeyStart}, splice{start: d.afterComma(n), end: d.afterComma(n)})...)
}

// laying puts an excerpt in the place of a child and of some comments around it.
func (d *Doc) laying(n *Node, x Excerpt, above, beside splice) []splice {
	indent := d.indentAt(n.KeyStart)
	above.end, above.text = n.End, strings.ReplaceAll(x.above+x.key+x.value, "\n"+x.indent, "\n"+indent)
	beside.text = x.beside
	if x.beside != "" && !isLineEnd(d.text[skipSpaces(d.text, beside.end)]) {
		beside.text += d.style().lineEnd + indent
	}
	return []splice{above, beside}
}

// Reorder rearranges the children of the container at pointer, each with its own text and comments.
// order lists their present indexes in their new order.
func (d *Doc) Reorder(pointer Pointer, order []int) (*Doc, error) {
	container := d.Root.At(pointer)
	if !isContainer(container) || len(order) != len(container.Children) {
		return nil, fmt.Errorf("%s does not hold %d values", pointer, len(order))
	}
	var splices []splice
	for i, n := range container.Children {
		if order[i] != i {
			above, beside := d.comments(n)
			splices = append(splices, d.laying(n, d.excerpt(container.Children[order[i]]), above, beside)...)
		}
	}
	return d.apply(splices...)
}
