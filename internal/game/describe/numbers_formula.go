package describe

import (
	"math"
	"strings"

	"github.com/towersmith/towersmith/internal/format/formula"
	"github.com/towersmith/towersmith/internal/game/sim"
	"github.com/towersmith/towersmith/schema"
)

// formula returns the one that a value holds, or nil.
func (n *node) formula() *formula.Node {
	if n.field == nil || !n.field.Formula && n.this == nil {
		return nil
	}
	return parseFormula(n.text())
}

// varying returns a value's formula, unless its result is known.
func (n *node) varying() *formula.Node {
	if _, known := n.number(); known {
		return nil
	}
	return n.formula()
}

// constant works out a formula that reads only named values, and the fields of a designer's component.
func (n *node) constant(tree *formula.Node) (value float64, ok bool) {
	ok = true
	tree.Walk(func(part *formula.Node) {
		if f := (wording{this: n.this}).field(part); f != nil {
			if value, isNumber := f.number(); isNumber || f.is(schema.Bool) {
				*part = formula.Node{Num: value}
			}
			if f.flag() {
				part.Num = 1
			}
		}
		isValue := role(part) == "values" && n.project.Settings().Value().Get(part.Words()...).Exists()
		ok = ok && part.Kind != formula.Text && (part.Kind != formula.Name || isValue)
	})
	if !ok {
		return 0, false
	}
	value, ok = sim.Constant(n.project, tree)
	if n.is(schema.Integer) && value != math.Round(value) { // a component rounds it, and a rule may round it down
		return 0, false
	}
	return min(max(value, n.field.Min), n.field.Max), ok
}

// wordingOf returns the wording for a value's formula.
func (d *describer) wordingOf(n *node) wording {
	w := wording{describer: d, this: n.this, ref: n.field.Ref}
	if n.formula() != nil {
		w.of = n
	}
	if n.up != nil && n.up.field.Tag == "effect" {
		who := n.up.child("on").child("who").text()
		w.amongOthers = who != "" && who != "self" && who != "stage"
		w.target = formula.Find(formula.Roles, who).Name
	}
	return w
}

// unsigned returns a formula without the minus that it begins with, or nil if it has none that counts for all of it.
func unsigned(n *formula.Node) *formula.Node {
	switch {
	case n == nil:
	case isCall(n, formula.Negate, 1):
		return n.Args[0]
	case (isCall(n, "*", 2) || isCall(n, "/", 2)) && unsigned(n.Args[0]) != nil:
		return &formula.Node{Kind: formula.Call, Text: n.Text, Args: []*formula.Node{unsigned(n.Args[0]), n.Args[1]}}
	}
	return nil
}

// formulaPasses is passes for a number that is not known. It is taken to be above its least, so that it is told, and is below 0 only by its minus.
func formulaPasses(p *part, n *node, bound float64) bool {
	return p.op == equals && p.arg(0) == "formula" || p.op == above && bound <= n.field.Min || p.op == below && bound == 0 && unsigned(n.formula()) != nil
}

// varyingNumber is number for one that is not known. Its words stand in brackets, where the figure would.
func (d *describer) varyingNumber(n *node, tree *formula.Node, form, arg string) string {
	if less := unsigned(tree); less != nil && (form == "size" || arg == "size") {
		tree = less
	}
	words := d.wordingOf(n).value(tree)
	text := "(" + words.text + ")"
	if strings.HasPrefix(words.text, "“") && tree.Kind == formula.Name {
		text = words.text
	}
	switch form {
	case "words":
		return words.last(added).text
	case "bare", "%":
		return text
	case "a":
		return "a " + unitAfter(text, n.field.Unit)
	case "off":
		return "(1 " + minus + " " + words.last(multiplied).text + ")"
	}
	return unitAfter(text, n.field.Unit)
}

// condition words a formula that is true or false. With the form "isn't" it is the opposite. One that ranks a search is told by whom it prefers.
func (d *describer) condition(n *node, form string) string {
	tree, w := n.formula(), d.wordingOf(n)
	switch {
	case tree == nil:
		return ""
	case n.key == "prefer":
		return w.preferred(tree)
	case form == "isn't":
		tree = &formula.Node{Kind: formula.Call, Text: "not", Args: []*formula.Node{tree}}
	}
	p := w.condition(tree)
	if p.grip == anyOf { // it may be listed with others
		return "either " + p.text
	}
	return p.text
}

// preferred words those for whom a formula is highest.
func (w wording) preferred(n *formula.Node) string {
	if isClaim(n) || isLogic(n) {
		return "those" + w.relative(operands(n, "and"), true)
	}
	most := "highest "
	if less := unsigned(n); less != nil {
		most, n = "lowest ", less
	}
	if c := w.comparing(n, ""); role(n) == "each" && c.owned != "" {
		return "those with the " + most + c.owned
	}
	w.amongOthers = true
	return "those with the " + most + "(" + w.value(n).text + ")"
}
