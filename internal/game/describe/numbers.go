package describe

import (
	"math"
	"strconv"
	"strings"
)

// number words a number in a form. arg names the field beside it that the form needs.
func (d *describer) number(n *node, form, arg string) string {
	value, ok := n.number()
	if !ok {
		return gap
	}
	switch form {
	case "bare":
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
	case "per":
		if by, ok := n.up.child(arg).number(); ok && by > 0 {
			value /= by
		}
	case "of":
		if math.Abs(value) < 1 {
			return percent(value) + " of"
		}
		return figure(value) + " ×"
	case "sum":
		return d.sum(value, n.up.child(arg))
	}
	return withUnit(value, n.field.Unit)
}

// sum words a constant plus a measure, which may be missing.
func (d *describer) sum(constant float64, measure *node) string {
	more := d.describe(measure)
	switch less, negative := strings.CutPrefix(more, minus); {
	case more == "":
		return figure(constant)
	case constant == 0:
		return more
	case constant < 0 && !negative:
		return more + " " + minus + " " + figure(-constant)
	case negative:
		return figure(constant) + " " + minus + " " + strings.TrimPrefix(less, "1 × ")
	}
	return figure(constant) + " + " + more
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

var singulars = map[string]string{"lives": "life", "copies": "copy", "enemies": "enemy", "tiles/s": "tile/s"}

func withUnit(value float64, unit string) string {
	text := figure(value)
	switch {
	case unit == "", unit == "per hit":
		return text
	case isShare(unit):
		return percent(value)
	case strings.HasPrefix(unit, "×"):
		return "×" + text
	case unit == "%":
		return text + "%"
	case unit == "degrees":
		return text + "°"
	case unit == "seconds":
		return text + " s"
	case math.Abs(value) != 1:
	case singulars[unit] != "":
		unit = singulars[unit]
	default:
		unit = strings.TrimSuffix(unit, "s")
	}
	return text + " " + unit
}
