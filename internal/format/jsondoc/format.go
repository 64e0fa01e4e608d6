package jsondoc

import (
	"bytes"
	"encoding/json"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/towersmith/towersmith/internal/format/xslices"
)

// A style says how new text is laid out. With no line end, it is one line.
type style struct {
	lineEnd, unit string
	// rowEnd ends the lines of texts that are written one above the
	// other. They stay so even in text that is otherwise on one line.
	rowEnd string
}

// Format writes n one field a line, indented by two spaces. Numbers keep their
// written digits.
func Format(n *Node) string { return style{"\n", "  ", "\n"}.format(n, "") }

// Compact writes n on one line.
func Compact(n *Node) string { return style{}.format(n, "") }

// Quote writes text as a JSON string.
func Quote(text string) string {
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(text) // a string always encodes
	return strings.TrimSuffix(out.String(), "\n")
}

// Decimal writes a number in the fewest digits that read back the same, with no exponent.
func Decimal(n float64) string { return strconv.FormatFloat(n, 'f', -1, 64) }

// ValueOrText writes what was typed where any type will do: as a number, a flag, a list or an object if it reads as one, and else as text.
func ValueOrText(typed string) string {
	if value, err := ParseValue(typed); err == nil && !value.Is(Null) && len(value.Source()) == len(strings.TrimSpace(typed)) {
		return Compact(value)
	}
	return Quote(typed)
}

// Round rounds a number to so many significant digits, which takes the noise off a product: 1.1 × 3 is 3.3.
func Round(n float64, digits int) float64 {
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(n, 'g', digits, 64), 64) // what it has just written
	return rounded + 0                                                            // not -0
}

func (s style) format(n *Node, indent string) string {
	var out strings.Builder
	s.write(&out, n, indent)
	return out.String()
}

func (s style) formatAll(nodes []*Node, indent string) string {
	texts, gap := xslices.Map(nodes, func(n *Node) string { return s.format(n, indent) }), " "
	if s.lineEnd != "" {
		gap = s.lineEnd + indent
	}
	return strings.Join(texts, ","+gap)
}

func (s style) write(out *strings.Builder, n *Node, indent string) {
	switch n.Kind {
	case String:
		out.WriteString(Quote(n.Text))
	case Array:
		s.writeChildren(out, n, "[]", indent)
	case Object:
		s.writeChildren(out, n, "{}", indent)
	default:
		out.WriteString(n.Text)
	}
}

func (s style) writeChildren(out *strings.Builder, n *Node, brackets, indent string) {
	spread := s.lineEnd != "" && len(n.Children) > 0 && (n.Kind == Object || slices.ContainsFunc(n.Children, isContainer))
	if s.rowEnd != "" && isTextRows(n) {
		s.lineEnd, spread = s.rowEnd, true
	}
	out.WriteByte(brackets[0])
	for i, child := range n.Children {
		if i > 0 {
			out.WriteByte(',')
		}
		if spread {
			out.WriteString(s.lineEnd + indent + s.unit)
		} else if i > 0 {
			out.WriteByte(' ')
		}
		if n.Kind == Object {
			out.WriteString(Quote(child.Key) + ": ")
		}
		s.write(out, child, indent+s.unit)
	}
	if spread {
		out.WriteString(s.lineEnd + indent)
	}
	out.WriteByte(brackets[1])
}

// isTextRows reports whether an array is of texts written one above the other, as a stage's terrain is.
func isTextRows(n *Node) bool {
	first := n.Get("0")
	return n.Kind == Array && first.Is(String) && first.Doc != nil && first.Doc.startsLine(first.Start)
}

// Rows writes texts as a JSON array, one above the other.
func Rows(rows []string) string {
	quoted := xslices.Map(rows, func(row string) string { return "\n" + Quote(row) })
	return "[" + strings.Join(quoted, ",") + "]"
}

func isContainer(n *Node) bool { return n.Is(Array) || n.Is(Object) }

// style finds the line end and the indentation that the document already uses.
func (d *Doc) style() style {
	s := style{lineEnd: "\n", unit: "  "}
	if at := bytes.IndexAny(d.text, "\r\n"); at >= 0 {
		s.lineEnd = string(d.text[at])
		if bytes.HasPrefix(d.text[at:], []byte("\r\n")) {
			s.lineEnd = "\r\n"
		}
	}
	for _, child := range d.Root.Children {
		if d.startsLine(child.KeyStart) {
			s.unit = strings.TrimPrefix(d.indentAt(child.KeyStart), d.indentAt(d.Root.Start))
			break
		}
	}
	s.rowEnd = s.lineEnd
	return s
}

// styleIn is the style for new text among a container's children: one line if
// they share a line with its opening bracket, and the document's otherwise.
func (d *Doc) styleIn(container *Node) style {
	for container != nil && len(container.Children) == 0 {
		container = container.Parent
	}
	s := d.style()
	if container != nil && !d.startsLine(container.Children[len(container.Children)-1].KeyStart) {
		s.lineEnd = ""
	}
	return s
}

func (d *Doc) startsLine(offset int) bool {
	at := skipSpacesBack(d.text, offset)
	return at == 0 || isLineEnd(d.text[at-1])
}

// indentAt returns the spaces that begin the line that holds offset.
func (d *Doc) indentAt(offset int) string {
	start := bytes.LastIndexAny(d.text[:offset], "\r\n") + 1
	return string(d.text[start:skipSpaces(d.text, start)])
}

// Same reports whether two texts are JSON with one value, however they are laid out.
func Same(a, b string) bool {
	first, errA := ParseValue(a)
	second, errB := ParseValue(b)
	return errA == nil && errB == nil && reflect.DeepEqual(first.Plain(), second.Plain())
}
