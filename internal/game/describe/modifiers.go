package describe

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/towersmith/towersmith/internal/format/componentkey"
	"github.com/towersmith/towersmith/internal/format/prose"
	"github.com/towersmith/towersmith/schema"
)

// modifiers lists a map of them. The form "player" takes only the player's numbers, and "side" only the others.
func (d *describer) modifiers(n *node, form string) string {
	var phrases []string
	for m := range n.parts() {
		if players := strings.HasPrefix(m.key, d.project.Schemas().Player().Key+"."); form == "" || players == (form == "player") {
			phrases = append(phrases, d.modifier(m)...)
		}
	}
	return inWords(phrases, "and")
}

// modifier gives "+1 range", "+20% damage" and "speed ×0.5", in the order in which they count.
func (d *describer) modifier(n *node) []string {
	name, unit := d.numberNamed(n.key)
	var phrases []string
	if add, _ := n.child("add").number(); n.child("add").varying() != nil {
		phrases = append(phrases, d.signedFormula(n.child("add"))+" "+name)
	} else if add != 0 {
		amount := figure(add)
		if isShare(unit) || unit == "seconds" || unit == "degrees" {
			amount = withUnit(add, unit)
		}
		if math.Abs(add) == 1 && isPlural(name) {
			phrases = append(phrases, signed(amount)+" "+strings.TrimSuffix(name, "s"))
		} else {
			phrases = append(phrases, signed(amount)+" "+name)
		}
	}
	switch more, _ := n.child("percent").number(); {
	case n.child("percent").varying() != nil && isShare(unit):
		phrases = append(phrases, name+" ×(100% "+strings.Replace(d.signedFormula(n.child("percent")), "(", " (", 1)+")")
	case n.child("percent").varying() != nil:
		phrases = append(phrases, d.signedFormula(n.child("percent"))+" "+name)
	case more == 0:
	case isShare(unit): // "+20% crit chance" would read as twenty points
		phrases = append(phrases, name+" ×"+figure(1+more/100))
	default:
		phrases = append(phrases, signed(figure(more))+"% "+name)
	}
	if times := n.child("multiply"); !times.usual() {
		phrases = append(phrases, name+" "+d.number(times, "", ""))
	}
	return phrases
}

func (d *describer) signedFormula(n *node) string {
	if unsigned(n.formula()) != nil {
		return minus + d.number(n, "size", "")
	}
	return "+" + d.number(n, "", "")
}

func signed(amount string) string {
	if strings.HasPrefix(amount, minus) {
		return amount
	}
	return "+" + amount
}

// numberNamed returns the words and the unit of a number that a modifier names.
func (d *describer) numberNamed(name string) (words, unit string) {
	number, known := d.project.Schemas().Number(name)
	if !known {
		return oneLine(name), ""
	}
	steps, key := strings.Split(name, "."), ""
	if i := slices.Index(strings.Split(number.Name, "."), schema.AnyKey); i >= 0 {
		key = d.nameOf(number.Keys, steps[i])
	}
	words = cmp.Or(number.Field.Called, lowerFirst(number.Field.Label))
	if number.Component.Gives {
		words += prose.Parenthesize(number.Component.Label)
	}
	written, remark := Part(d.project, steps[0])
	_, suffix, _ := componentkey.Split(written)
	return strings.Join(strings.Fields(suffix+" "+key+" "+words+remark), " "), number.Field.Unit
}
