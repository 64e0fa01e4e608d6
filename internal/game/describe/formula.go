package describe

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/format/formula"
	"github.com/towersmith/towersmith/internal/format/prose"
	"github.com/towersmith/towersmith/internal/format/xslices"
	"github.com/towersmith/towersmith/schema"
)

// Formula puts a formula of a record into words, such as "10% of the target's max health".
// It returns "" if the formula can't be parsed.
func Formula(project *content.Project, r *content.Record, text string) string {
	tree := parseFormula(text)
	if tree == nil {
		return ""
	}
	d, _ := newDescriber(project, cmp.Or(r, project.Settings()))
	w := wording{describer: d}
	if isClaim(tree) || isLogic(tree) {
		return w.condition(tree).text
	}
	return w.value(tree).text
}

// parseFormula returns nil for a text that is no formula, is broken, or is far over the limit on length.
func parseFormula(text string) *formula.Node {
	if !formula.Is(text) || len(text) > 4*formula.MaxLength {
		return nil
	}
	tree, _ := formula.Parse(text)
	return tree
}

// A wording puts one formula into words.
type wording struct {
	*describer
	// this is the designer's component whose fields the formula reads, or nil to name them by their labels.
	this *node
	// ref is what the formula's field names, if that is known, and form the one that such a name is wanted in.
	ref  schema.Ref
	form string
	// target is the role that an effect is done to, if it is done to one.
	target string
	// amongOthers says that "its" could be taken for someone else's.
	amongOthers bool
	// of is the value that holds the formula, if its parts may be chips.
	of *node
}

// A grip is how tightly a phrase holds together.
type grip uint8

const (
	loose grip = iota
	anyOf
	allOf
	compared
	added
	multiplied
	whole
)

// A phrase is a part of a formula, in words.
type phrase struct {
	text string
	grip grip
	// open says that its last words would take in whatever came after them.
	open bool
}

func closed(text string) phrase { return phrase{text: text, grip: whole} }

// last returns the phrase for the end of one that needs some grip.
func (p phrase) last(need grip) phrase {
	if p.grip < need {
		return closed("(" + p.text + ")")
	}
	return p
}

// first returns the words for a place where more follows.
func (p phrase) first(need grip) string {
	if p.open || p.grip < need {
		return "(" + p.text + ")"
	}
	return p.text
}

// after puts words before a phrase, which they take in whole.
func after(words string, p phrase) phrase {
	return phrase{words + p.last(multiplied).text, whole, true}
}

func joined(a phrase, sign string, b phrase, g, right grip) phrase {
	b = b.last(right)
	return phrase{a.first(g) + " " + sign + " " + b.text, g, b.open}
}

func isCall(n *formula.Node, name string, args int) bool {
	return n.Kind == formula.Call && n.Text == name && len(n.Args) == args
}

// exact writes a number of a formula, which is never rounded.
func exact(value float64) string {
	if value < 0 {
		return minus + exact(-value)
	}
	text := strconv.FormatFloat(value, 'g', 12, 64)
	if grouped := figure(value); strings.ReplaceAll(grouped, ",", "") == text {
		return grouped
	}
	return text
}

// literal returns a number that is written out, or that a field of the designer's component holds.
func (w wording) literal(n *formula.Node) (value float64, ok bool) {
	switch {
	case isCall(n, "%", 1):
		value, ok = w.literal(n.Args[0])
		return value / 100, ok
	case w.field(n) != nil:
		return w.field(n).number()
	}
	return n.Num, n.Kind == formula.Number
}

// value words a part that stands for a number, or for a record.
func (w wording) value(n *formula.Node) phrase {
	if isClaim(n) || isLogic(n) {
		return phrase{text: "1 if " + w.condition(n).text + ", else 0"}
	}
	switch n.Kind {
	case formula.Number:
		return closed(w.written(exact(n.Num), n))
	case formula.Text:
		return closed(w.recordNamed(n.Text))
	case formula.Name:
		p := w.name(n)
		p.text = w.written(p.text, n)
		return p
	default:
	}
	if p, isOperator := w.operator(n); isOperator {
		return p
	}
	return w.function(n)
}

func (w wording) operator(n *formula.Node) (p phrase, ok bool) {
	switch {
	case isCall(n, formula.Negate, 1):
		return negative(w.value(n.Args[0])), true
	case isCall(n, "%", 1) && n.Args[0].Kind == formula.Number:
		return closed(w.written(exact(n.Args[0].Num)+"%", n)), true
	case isCall(n, "%", 1):
		return joined(w.value(n.Args[0]), "÷", closed("100"), multiplied, whole), true
	case isCall(n, "+", 2):
		return joined(w.value(n.Args[0]), "+", w.value(n.Args[1]), added, added), true
	case isCall(n, "-", 2):
		return joined(w.value(n.Args[0]), minus, w.value(n.Args[1]), added, multiplied), true
	case isCall(n, "*", 2):
		return w.product(n.Args[0], n.Args[1]), true
	case isCall(n, "/", 2):
		return joined(w.value(n.Args[0]), "÷", w.value(n.Args[1]), multiplied, whole), true
	case isCall(n, "^", 2):
		return phrase{w.value(n.Args[0]).first(whole) + " to the power of " + w.value(n.Args[1]).last(whole).text, multiplied, true}, true
	}
	return p, false
}

func negative(p phrase) phrase {
	p = p.last(multiplied)
	if text := strings.TrimLeftFunc(p.text, func(r rune) bool { return r >= firstOpening }); text != "" && '0' <= text[0] && text[0] <= '9' {
		return phrase{minus + p.text, multiplied, p.open}
	}
	return phrase{"minus " + p.text, multiplied, p.open}
}

// product gives "10% of its health" for a share of something, and else "2 × its level".
func (w wording) product(a, b *formula.Node) phrase {
	for _, pair := range [][2]*formula.Node{{a, b}, {b, a}} {
		factor, isLiteral := w.literal(pair[0])
		_, bothAre := w.literal(pair[1])
		switch {
		case !isLiteral:
		case isCall(pair[1], "random", 0):
			return closed("a random number from 0 to " + w.value(pair[0]).text)
		case isCall(pair[0], "%", 1) && (bothAre || isQuantity(pair[1])), 0 < factor && factor < 1 && !bothAre && isQuantity(pair[1]):
			return joined(closed(w.written(exact(factor*100)+"%", pair[0])), "of", w.value(pair[1]), multiplied, whole)
		}
	}
	return joined(w.value(a), "×", w.value(b), multiplied, multiplied)
}

// oneNumber holds the words before and after the value of a function that takes one.
var oneNumber = map[string][2]string{
	"abs": {"", " without its minus"}, "floor": {"", ", rounded down"}, "ceil": {"", ", rounded up"}, "round": {"", ", rounded"}, "sqrt": {"the square root of ", ""},
}

func (w wording) function(n *formula.Node) phrase {
	listed := func(conjunction string) string {
		return prose.List(xslices.Map(n.Args, func(arg *formula.Node) string { return w.value(arg).first(multiplied) }), conjunction)
	}
	switch around, known := oneNumber[n.Text]; {
	case known && len(n.Args) == 1 && around[0] != "":
		return after(around[0], w.value(n.Args[0]).last(whole))
	case known && len(n.Args) == 1:
		return phrase{text: w.value(n.Args[0]).first(added) + around[1]}
	case (n.Text == "min" || n.Text == "max") && len(n.Args) > 1:
		words := map[string][]string{"min": {"lesser", "least"}, "max": {"greater", "greatest"}}[n.Text]
		return phrase{"the " + words[min(len(n.Args)-2, 1)] + " of " + listed("and"), whole, true}
	case n.Text == "pick" && len(n.Args) > 1:
		return phrase{text: listed("or") + ", at random"}
	case isCall(n, "clamp", 3):
		return phrase{text: w.value(n.Args[0]).first(added) + ", held between " + w.value(n.Args[1]).first(multiplied) + " and " + w.value(n.Args[2]).last(multiplied).text}
	case isCall(n, "mod", 2):
		return after("the remainder of ", joined(w.value(n.Args[0]), "÷", w.value(n.Args[1]), multiplied, whole))
	case isCall(n, "if", 3):
		return phrase{text: w.value(n.Args[1]).first(added) + " if " + w.condition(n.Args[0]).text + ", else " + w.value(n.Args[2]).text}
	case isCall(n, "random", 0):
		return phrase{"a random number from 0 to 1", whole, true}
	case isCall(n, "distance", 2) && role(n.Args[0]) == "self":
		return closed("the distance to " + w.someone(n.Args[1]))
	case isCall(n, "distance", 2):
		return closed("the distance from " + w.someone(n.Args[0]) + " to " + w.someone(n.Args[1]))
	case isCall(n, "stacks", 2):
		return closed(w.whose(n.Args[0]) + " stacks of " + w.statusNamed(n.Args[1], ""))
	}
	if p, searches := w.overSearch(n); searches {
		return p
	}
	return closed(n.Text + "(" + strings.Join(xslices.Map(n.Args, func(arg *formula.Node) string { return w.value(arg).text }), ", ") + ")")
}
