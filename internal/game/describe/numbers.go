package describe

import (
	"math"
	"strconv"
	"strings"
)

// number words a number in a form. arg is "size", or names the field beside it that the form needs.
func (d *describer) number(n *node, form, arg string) string {
	value, ok := n.number()
	switch {
	case form == "per":
		return d.per(n, n.up.child(arg))
	case !ok && n.formula() != nil:
		return d.varyingNumber(n, n.formula(), form, arg)
	case !ok:
		return gap
	}
	switch form {
	case "bare", "words":
		if arg == "size" {
			value = math.Abs(value)
		}
		return figure(value)
	case "size": // the sign is described in words
		return withUnit(math.Abs(value), n.field.Unit)
	case "a":
		text := withUnit(value, n.field.Unit)
		if whole := math.Floor(value * 100); text[0] == '8' || whole == 11 || whole == 18 {
			return "an " + text
		}
		return "a " + text
	case "%":
		return percent(value)
	case "off":
		return percent(math.Abs(1 - value))
	}
	return withUnit(value, n.field.Unit)
}

// per words a number divided by another.
func (d *describer) per(n, by *node) string {
	value, known := n.number()
	divisor, divisorKnown := by.number()
	switch {
	case by.varying() == nil && (divisor == 1 || divisor <= 0):
		return d.number(n, "", "")
	case known && divisorKnown:
		return withUnit(value/divisor, n.field.Unit)
	}
	return unitAfter("("+d.number(n, "bare", "")+" ÷ "+d.number(by, "bare", "")+")", n.field.Unit)
}

const minus = "−"

// figure writes a number with no more digits than a reader needs.
func figure(value float64) string {
	if value < 0 {
		return minus + figure(-value)
	}
	decimals := 2
	if 0 < value && value < 0.1 {
		decimals = min(1-int(math.Floor(math.Log10(value))), 9)
	}
	whole, fraction, _ := strings.Cut(strconv.FormatFloat(math.Abs(value), 'f', decimals, 64), ".")
	for i := len(whole) - 3; i > 0; i -= 3 {
		whole = whole[:i] + "," + whole[i:]
	}
	return strings.TrimSuffix(whole+"."+strings.TrimRight(fraction, "0"), ".")
}

func percent(share float64) string { return figure(share*100) + "%" }

// isShare reports whether a unit, such as "of max", is that of a number from 0 to 1.
func isShare(unit string) bool { return strings.HasPrefix(unit, "of ") }

var singulars = map[string]string{"lives": "life", "copies": "copy", "enemies": "enemy", "allies": "ally", "tiles/s": "tile/s"}

// UnitOf returns a unit as it stands after a number: "1 life", but "2 lives".
func UnitOf(value float64, unit string) string {
	switch {
	case math.Abs(value) != 1:
		return unit
	case singulars[unit] != "":
		return singulars[unit]
	case isPlural(unit) && !strings.ContainsAny(unit, " /") && unit != "s":
		return strings.TrimSuffix(unit, "s")
	}
	return unit
}

func withUnit(value float64, unit string) string {
	switch {
	case isShare(unit):
		return percent(value)
	case unit != "degrees" && unit != "seconds": // which have signs
		unit = UnitOf(value, unit)
	}
	return unitAfter(figure(value), unit)
}

// unitAfter gives a unit to a figure, or to the words that stand for one.
func unitAfter(text, unit string) string {
	switch {
	case unit == "", unit == "per hit", isShare(unit):
		return text
	case strings.HasPrefix(unit, "×"):
		return "×" + text
	case unit == "%":
		return text + "%"
	case unit == "degrees":
		return text + "°"
	case unit == "seconds":
		return text + " s"
	}
	return text + " " + unit
}
