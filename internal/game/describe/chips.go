package describe

import (
	"slices"
	"strings"

	"github.com/towersmith/towersmith/internal/format/formula"
	"github.com/towersmith/towersmith/internal/format/jsondoc"
	"github.com/towersmith/towersmith/schema"
)

// A Piece is a stretch of a sentence. One that stands for a value is a chip.
type Piece struct {
	Text string
	// Path leads from the rule to the chip's value. In a rule that a component gives, Field names
	// the field of that component instead. Plain words have neither.
	Path  jsondoc.Pointer
	Field string
	// Span is the part of the value's formula that the chip stands for: a number or a comparison's sign. It is zero for a whole value.
	Span formula.Span
}

// IsChip reports whether the piece stands for a value.
func (p Piece) IsChip() bool { return p.Path != nil || p.Field != "" }

// A chipper notes where the values are in a sentence, by marks in its text. Those pass
// through the templates and the wording of formulas, which so need no second form.
type chipper struct {
	rule  *node
	chips []Piece
}

// A chip's text stands between an opening mark, which says which one it is, and the closing mark. They are no characters of any script.
const (
	firstOpening rune = 0x100000
	closing      rune = 0xfdd0
)

// roleKey is the type of an object that says whom something is about.
const roleKey = "who"

func (c *chipper) mark(text string, chip Piece) string {
	c.chips = append(c.chips, chip)
	return string(firstOpening+rune(len(c.chips)-1)) + text + string(closing)
}

// markValue marks the words for a value, or for a part of its formula.
func (c *chipper) markValue(text string, n *node, span formula.Span) string {
	switch {
	case c == nil || text == "":
		return text
	case c.rule.this == nil || c.rule.this.byLabel:
		var path jsondoc.Pointer
		for ; n != c.rule; n = n.up {
			if n == nil { // it is another record's, such as a status's own time
				return text
			}
			path = append(path, n.place)
		}
		slices.Reverse(path)
		return c.mark(text, Piece{Path: path, Span: span})
	case span == formula.Span{}:
		return c.markField(text, formula.Field(n.up.value.Get(n.place).Text()))
	}
	return text
}

// markField marks the words for a field of the component that gives the rule, unless another component gives that one.
func (c *chipper) markField(text, key string) string {
	if c == nil || key == "" || c.rule.this == nil || c.rule.this.byLabel || c.rule.this.this != nil {
		return text
	}
	return c.mark(text, Piece{Field: key})
}

// markPlaceholder marks what a placeholder has come to. A search is one chip, but for its numbers.
// sibling is the field beside n that has a part in the words, or "".
func (c *chipper) markPlaceholder(text string, n *node, sibling string) string {
	switch {
	case c == nil, n.is(schema.List), n.field.Tag != "":
		return text
	case n.is(schema.Number, schema.Integer):
	case n.up.field.Tag == roleKey && n.key != roleKey:
		return text
	case n.up.field.Tag == roleKey && len(n.up.field.Members(n.up.tag())) > 1, n.field.Format == schema.Filter && sibling != "":
		n = n.up
	}
	return c.markValue(text, n, formula.Span{})
}

// A stretch is text between two marks. chip is the innermost that it is in, or -1.
type stretch struct {
	text string
	chip int
}

func (c *chipper) stretches(text string) []stretch {
	all, open := []stretch{{chip: -1}}, []int{-1}
	for _, r := range text {
		switch index := int(r - firstOpening); {
		case 0 <= index && index < len(c.chips):
			open = append(open, index)
		case r == closing && len(open) > 1:
			open = open[:len(open)-1]
		default:
			all[len(all)-1].text += string(r)
			continue
		}
		all = append(all, stretch{chip: open[len(open)-1]})
	}
	return all
}

// connectives only lead from a chip to one within it.
var connectives = []string{"", "within", "is", "are", "of", "at", "by", "for", "and", "or", "if", "×", "÷", "+", minus, ","}

// core returns the words of a stretch that can stand for its chip, when there are other chips within that.
func core(text string) string {
	longest := ""
	for _, between := range strings.FieldsFunc(text, func(r rune) bool { return r == '(' || r == ')' }) {
		words := strings.Split(between, " ")
		for len(words) > 0 && slices.Contains(connectives, words[0]) {
			words = words[1:]
		}
		for len(words) > 0 && slices.Contains(connectives, words[len(words)-1]) {
			words = words[:len(words)-1]
		}
		if kept := strings.Join(words, " "); len(kept) > len(longest) {
			longest = kept
		}
	}
	return longest
}

// pieces splits a marked text. A chip with others in it is left with its longest stretch.
func (c *chipper) pieces(text string) (pieces []Piece) {
	all := c.stretches(text)
	count, best := map[int]int{}, map[int]int{}
	for i, s := range all {
		if count[s.chip]++; count[s.chip] == 1 || len(core(s.text)) > len(core(all[best[s.chip]].text)) {
			best[s.chip] = i
		}
	}
	say := func(words string) {
		if last := len(pieces) - 1; last >= 0 && !pieces[last].IsChip() {
			pieces[last].Text += words
		} else if words != "" {
			pieces = append(pieces, Piece{Text: words})
		}
	}
	for i, s := range all {
		words := strings.TrimSpace(s.text)
		if count[s.chip] > 1 {
			words = core(s.text)
		}
		if s.chip < 0 || best[s.chip] != i || words == "" {
			say(s.text)
			continue
		}
		before, after, _ := strings.Cut(s.text, words)
		chip := c.chips[s.chip]
		chip.Text = words
		say(before)
		pieces = append(pieces, chip)
		say(after)
	}
	return pieces
}

// written marks the words for a number of a formula, if it is written out there or is a field's.
func (w wording) written(text string, n *formula.Node) string {
	switch {
	case w.of == nil:
		return text
	case w.field(n) != nil:
		return w.chipper.markField(text, n.Path[1].Word)
	case n.Kind == formula.Number || isCall(n, "%", 1) && n.Args[0].Kind == formula.Number:
		return w.chipper.markValue(text, w.of, n.Span)
	}
	return text
}

// signWords are those of comparisons as chips, which need a word even for "is".
var signWords = map[string]string{"<": "below", "<=": "at most", ">": "above", ">=": "at least", "==": "exactly", "!=": "other than"}

// Signs lists the signs that compare, with their words.
func Signs() (signs, words []string) {
	signs = []string{"<", "<=", ">", ">=", "==", "!="}
	for _, sign := range signs {
		words = append(words, signWords[sign])
	}
	return signs, words
}

// sign returns "is below " and the like, for a comparison.
func (w wording) sign(n *formula.Node) string {
	if w.of == nil || w.chipper == nil {
		return comparisonWords[n.Text]
	}
	// Brackets around either side lie between the two as well.
	from := n.Args[0].End
	between := w.of.text()[from:n.Args[1].Start]
	start := from + len(between) - len(strings.TrimLeft(between, " \t\r()"))
	span := formula.Span{Start: start, End: from + len(strings.TrimRight(between, " \t\r()+"))}
	return "is " + w.chipper.markValue(signWords[n.Text], w.of, span) + " "
}
