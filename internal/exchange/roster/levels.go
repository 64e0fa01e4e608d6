package roster

import (
	"math"
	"slices"
	"strings"

	"github.com/towersmith/towersmith/internal/format/componentkey"
	"github.com/towersmith/towersmith/internal/format/formula"
	"github.com/towersmith/towersmith/internal/format/jsondoc"
	"github.com/towersmith/towersmith/schema"
)

// applyModifiers changes a level's components by its modifiers, and those of the levels before it. Their defaults must be filled in.
// The game's own numbers won't do: those hold a formula's value at one moment, and the modifiers of "while" too.
func applyModifiers(schemas *schema.Set, levels, level *jsondoc.Node) {
	var modifiers []*jsondoc.Node
	for l := level; l != nil; l = levels.Get(l.Get("after").Str()) {
		modifiers = slices.Concat(l.Get("modifiers").Members(), modifiers)
	}
	var visit func(n *jsondoc.Node, component, path string)
	visit = func(n *jsondoc.Node, component, path string) {
		naming := slices.DeleteFunc(slices.Clone(modifiers), func(m *jsondoc.Node) bool {
			return m.Key != component+path && m.Key != componentkey.Name(component)+path
		})
		if number, known := schemas.Number(component + path); known && len(naming) > 0 {
			modify(n, number.Field, naming)
		}
		for _, member := range n.Members() {
			visit(member, component, path+"."+member.Key)
		}
	}
	for _, component := range level.Get("components").Members() {
		visit(component, component.Key, "")
	}
}

// modify works out (n + adds) × (1 + percents) × multipliers. If any of those is a formula, so is the result.
func modify(n *jsondoc.Node, f *schema.Field, modifiers []*jsondoc.Node) {
	sum, percent, product := terms{}, terms{}, terms{number: 1}
	sum.add(n)
	for _, m := range modifiers {
		sum.add(m.Get("add"))
		percent.add(m.Get("percent"))
		product.multiply(m.Get("multiply"))
	}
	if len(sum.formulas)+len(percent.formulas)+len(product.formulas) > 0 {
		text := sum.join(" + ", 0)
		if percent.formulas != nil {
			text += " * (1 + " + percent.join(" + ", 0) + " / 100)"
		} else {
			product.number = bounded(product.number * (1 + percent.number/100))
		}
		if product.formulas != nil || product.number != 1 {
			text += " * " + product.join(" * ", 1)
		}
		n.Kind, n.Text = jsondoc.String, "="+text
		return
	}
	if used := inRange(f, bounded(sum.number*(1+percent.number/100))*product.number); used != n.Num && n.Is(jsondoc.Number) {
		n.Num = jsondoc.Round(used, 15)
		n.Text = jsondoc.Decimal(n.Num)
	}
}

func bounded(x float64) float64 { return min(max(x, -1e300), 1e300) }

// inRange returns a number as the game holds it.
func inRange(f *schema.Field, x float64) float64 {
	if f.Type == schema.Integer {
		x = math.Floor(jsondoc.Round(bounded(x), 15) + 0.5)
	}
	if f.AboveMin && x <= f.Min {
		return f.Min + 1e-6
	}
	return bounded(min(max(x, f.Min), f.Max))
}

// terms are the parts of a sum or a product: each formula in brackets, and all the numbers as one.
type terms struct {
	number   float64
	formulas []string
}

func (t *terms) takeFormula(n *jsondoc.Node) bool {
	if !formula.Is(n.Str()) {
		return false
	}
	t.formulas = append(t.formulas, "("+strings.TrimSpace(n.Text[1:])+")")
	return true
}

func (t *terms) add(n *jsondoc.Node) {
	if !t.takeFormula(n) {
		t.number += n.Num
	}
}

func (t *terms) multiply(n *jsondoc.Node) {
	if !t.takeFormula(n) {
		t.number = bounded(t.number * n.Num)
	}
}

// join writes the terms as one value, without a number that changes nothing.
func (t *terms) join(sign string, neutral float64) string {
	all := t.formulas
	if t.number != neutral || all == nil {
		all = append([]string{jsondoc.Decimal(jsondoc.Round(t.number, 15))}, all...)
	}
	if len(all) == 1 {
		return all[0]
	}
	return "(" + strings.Join(all, sign) + ")"
}
