package content

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/towersmith/towersmith/internal/format/formula"
	"github.com/towersmith/towersmith/internal/format/jsondoc"
	"github.com/towersmith/towersmith/internal/format/xslices"
	"github.com/towersmith/towersmith/schema"
)

// Upgraded returns a value in the words that the game and the forms know: "plus" and the check "compare" become
// formulas that come to the same, and a condition that is only a formula gets its long form. What has none of those
// is returned as it is. A patch may change an amount and keep its "plus", so upgrade only what has had its last patch.
func Upgraded(field *schema.Field, v Value) Value { return Value{upgrade(field, v.node)} }

func upgrade(f *schema.Field, n *jsondoc.Node) *jsondoc.Node {
	if f == nil || f.Team || f.Type == schema.Any {
		return n
	}
	if f.Tag == "check" && formula.Is(n.Str()) {
		return formulaCheck(n, n.Text)
	}
	if n == nil || len(n.Children) == 0 {
		return n
	}
	tag := n.Get(f.Tag).Str()
	var changed []*jsondoc.Node
	for i, child := range n.Children {
		if next := upgrade(f.Child(child.Key, tag), child); next != child {
			if changed == nil {
				changed = slices.Clone(n.Children)
			}
			changed[i] = next
		}
	}
	if changed != nil {
		n = n.WithChildren(changed)
	}
	if f.Tag == "check" && tag == "compare" {
		return upgradeCompare(n)
	}
	if plus := f.Child("plus", tag); plus != nil && plus.Former && n.Get("plus").Is(jsondoc.Object) {
		return upgradePlus(f.Members(tag), n)
	}
	return n
}

func formulaCheck(n *jsondoc.Node, text string) *jsondoc.Node {
	check := n.WithChildren([]*jsondoc.Node{withText(n, "formula").WithKey("check"), withText(n, text).WithKey("formula")})
	check.Kind, check.Text = jsondoc.Object, ""
	for _, key := range []string{"not", "off", "comment"} {
		if kept := n.Get(key); kept != nil {
			check.Children = append(check.Children, kept)
		}
	}
	return check
}

// upgradePlus folds "plus" into the field before it.
func upgradePlus(fields []*schema.Field, n *jsondoc.Node) *jsondoc.Node {
	f := fields[slices.IndexFunc(fields, func(f *schema.Field) bool { return f.Key == "plus" })-1]
	amount, plus := n.Get(f.Key), n.Get("plus")
	sum := withText(cmp.Or(amount, plus), "="+sumOf(cmp.Or(operand(amount), f.Default), plus)).WithKey(f.Key)
	if rest, cancels := strings.CutSuffix(amount.Str(), cancelling(plus)); cancels && strings.HasPrefix(rest, "=(") {
		sum = cmp.Or(amountOf(sum, rest[1:]), sum)
	}
	members := slices.DeleteFunc(slices.Clone(n.Children), func(m *jsondoc.Node) bool { return m == plus && amount != nil })
	members[slices.Index(members, cmp.Or(amount, plus))] = sum
	return n.WithChildren(members)
}

// BesidePlus returns, as JSON, the amount that comes to a sum once a "plus" is added. The sum is a number or a formula.
// If it doesn't end in that measure, the amount cancels the measure, and Upgraded leaves out both.
func BesidePlus(sum string, plus Value) (amount string, cancels bool) {
	if rest, ends := strings.CutSuffix(sum, strings.TrimPrefix(sumOf("1", plus.node), "1")); ends && formula.Is(rest) {
		if n := amountOf(plus.node, rest[1:]); n != nil {
			return jsondoc.Compact(n), false
		}
	}
	return jsondoc.Quote("=(" + strings.TrimPrefix(sum, "=") + ")" + cancelling(plus.node)), true
}

func cancelling(plus *jsondoc.Node) string { return " - (" + sumOf("0", plus) + ")" }

// amountOf reads a number, or a formula in brackets, as an amount in a node's place. It returns nil for anything else.
func amountOf(at *jsondoc.Node, text string) *jsondoc.Node {
	inner, bracketed := strings.CutPrefix(text, "(")
	if bracketed {
		inner, bracketed = strings.CutSuffix(inner, ")")
	}
	if number, _ := jsondoc.ParseValue(inner); number.Is(jsondoc.Number) && number.Num >= 0 { // only a formula is held in its field's range
		n := withText(at, number.Text)
		n.Kind, n.Num = jsondoc.Number, number.Num
		return n
	}
	if _, err := formula.Parse("=" + inner); !bracketed || err != nil {
		return nil
	}
	return withText(at, "="+inner)
}

var comparisonSigns = map[string]string{"": ">=", "atLeast": ">=", "above": ">", "atMost": "<=", "below": "<", "exactly": "=="}

func upgradeCompare(n *jsondoc.Node) *jsondoc.Node {
	value, amount := sumOf("0", n.Get("value")), sumOf(operand(n.Get("amount")), n.Get("plus"))
	if n.Get("is").Str() != "multipleOf" {
		return formulaCheck(n, "="+value+" "+comparisonSigns[n.Get("is").Str()]+" "+amount)
	}
	text := "=mod(" + value + ", " + amount + ") == 0"
	if by, err := strconv.ParseFloat(amount, 64); err != nil || by == 0 { // nothing is a multiple of 0
		text += " and " + amount + " != 0"
	}
	return formulaCheck(n, text)
}

// operand writes a number, or a formula in brackets.
func operand(n *jsondoc.Node) string {
	switch {
	case formula.Is(n.Str()):
		return "(" + n.Text[1:] + ")"
	case n.Is(jsondoc.Number):
		return n.Text
	default:
		return ""
	}
}

// sumOf writes an amount plus a measure, which may be nil.
func sumOf(amount string, measure *jsondoc.Node) string {
	amount = cmp.Or(amount, "0")
	if measure == nil {
		return amount
	}
	times, negative := strings.CutPrefix(cmp.Or(operand(measure.Get("times")), "1"), "-")
	term := measureName(measure)
	if times != "1" {
		term = times + " * " + term
	}
	switch {
	case amount == "0" && negative:
		return "-" + term
	case amount == "0":
		return term
	case negative:
		return amount + " - " + term
	default:
		return amount + " + " + term
	}
}

var measureNames = map[string]string{
	"wave": "game.wave", "playerLevel": "game.level", "gold": "game.gold", "lives": "game.lives", "livesLost": "game.livesLost", "time": "game.time",
	"distance": "distance(self, other)", "event": "event.amount", "random": "random()",
	"level": ".level", "health": ".health.now", "maxHealth": ".health.max", "healthShare": ".health.share", "shield": ".shield.now",
}

func measureName(m *jsondoc.Node) string {
	whose := cmp.Or(m.Get("whose").Str(), "self")
	switch of := m.Get("of").Str(); {
	case of == "counter":
		return formula.Join(strings.Replace(whose, "stage", "game", 1), "counters", m.Get("counter").Str())
	case of == "stacks":
		return formula.Join(whose, "stacks", m.Get("status").Str())
	case of == "number" && whose == "self" && strings.HasPrefix(m.Get("number").Str(), "player."):
		return m.Get("number").Str()
	case of == "number":
		return formula.Join(whose, strings.Split(m.Get("number").Str(), ".")...)
	case of == "count":
		search := cmp.Or(m.Get("who").Str(), "foes") + "(" + operand(m.Get("range")) + ")"
		return "count(" + strings.Join(append([]string{search}, filterFormula(m.Get("only"))...), ", ") + ")"
	case strings.HasPrefix(measureNames[of], "."):
		return whose + measureNames[of]
	default:
		return cmp.Or(measureNames[of], "0")
	}
}

// filterFormula writes a filter as a condition on "each", or returns nil if it is empty.
func filterFormula(filter *jsondoc.Node) []string {
	var all []string
	anyOf := func(key, prefix string, test func(name string) string) {
		names := filter.Get(key).Items()
		if filter.Get(key).Str() != "" {
			names = []*jsondoc.Node{filter.Get(key)}
		}
		tests := strings.Join(xslices.Map(names, func(n *jsondoc.Node) string { return test(n.Str()) }), " or ")
		if len(names) > 1 {
			tests = "(" + tests + ")"
		}
		if len(names) > 0 {
			all = append(all, prefix+tests)
		}
	}
	tagged := func(tag string) string { return formula.Join("each", "tags", tag) }
	anyOf("tags", "", tagged)
	anyOf("except", "not ", tagged)
	anyOf("entities", "", func(id string) string { return "is(each, " + formula.Quote(id) + ")" })
	if level := filter.Get("level"); level.Is(jsondoc.Number) && level.Num > 1 {
		all = append(all, "each.level >= "+level.Text)
	}
	if all == nil {
		return nil
	}
	return []string{strings.Join(all, " and ")}
}
