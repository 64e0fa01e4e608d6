package grid

import (
	"fmt"
	"math"
	"math/big"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/towersmith/towersmith/internal/format/formula"
	"github.com/towersmith/towersmith/internal/format/jsondoc"
	"github.com/towersmith/towersmith/internal/project/form"
	"github.com/towersmith/towersmith/schema"
)

// An operation multiplies a number, or adds to it. It works in fractions, since 0.1 + 0.2 isn't 0.3 in binary.
type operation struct{ times, plus *big.Rat }

func exact(n float64) *big.Rat {
	r, _ := new(big.Rat).SetString(strconv.FormatFloat(n, 'g', -1, 64)) // n is finite
	return r
}

// isOperation reports whether a text begins as ×1.1, /2, +5 and -10% do.
func isOperation(typed string) bool {
	sign, _ := utf8.DecodeRuneInString(strings.TrimSpace(typed))
	return strings.ContainsRune("×*xX÷/+-−", sign)
}

func parseOperation(typed string) (operation, error) {
	typed = strings.TrimSpace(typed)
	sign, size := utf8.DecodeRuneInString(typed)
	text, percent := strings.CutSuffix(typed[size:], "%")
	n, err := strconv.ParseFloat(form.TypedNumber(&schema.Field{}, text), 64)
	if err != nil {
		return operation{}, fmt.Errorf("%q is not clear. Type ×1.1, /2, +5, -10%% or a number", typed)
	}
	by, one := exact(n), big.NewRat(1, 1)
	if percent {
		by.Quo(by, big.NewRat(100, 1))
	}
	switch sign {
	case '÷', '/':
		if n == 0 {
			return operation{}, fmt.Errorf("%q divides by zero", typed)
		}
		return operation{times: by.Inv(by)}, nil
	case '-', '−':
		by.Neg(by)
	case '+':
	default:
		return operation{times: by}, nil
	}
	if percent {
		return operation{times: by.Add(by, one)}, nil
	}
	return operation{plus: by}, nil
}

// A product keeps this many digits, so that a third, or ×1.1 ten times over, stays readable.
const (
	productDigits   = 5
	productDecimals = 2
)

// apply returns the result as JSON, and whether it had to be clamped to the field's range.
func (s operation) apply(field *schema.Field, from float64) (value string, clamped bool) {
	result, decimals := exact(from), 0
	if s.times != nil {
		rough, _ := result.Mul(result, s.times).Float64()
		decimals = max(productDigits-1-int(math.Floor(math.Log10(min(max(math.Abs(rough), 1e-12), 1e12)))), productDecimals)
		if s.times.Cmp(big.NewRat(1, 1)) == 0 {
			decimals, _ = result.FloatPrec()
		}
	} else {
		decimals, _ = result.Add(result, s.plus).FloatPrec()
	}
	if field.Type == schema.Integer {
		decimals = 0
	}
	n, _ := strconv.ParseFloat(result.FloatString(decimals), 64) // beyond the range, it is infinite
	within := min(max(n, field.Min, -math.MaxFloat64), field.Max, math.MaxFloat64)
	if field.AboveMin && within <= field.Min {
		within = min(field.Min+field.Step, from)
	}
	if within == 0 { // and not -0
		return "0", n != 0
	}
	return jsondoc.Decimal(within), within != n
}

// anyNumber has no range, since a formula's result is held in its field's range as the game runs.
var anyNumber = &schema.Field{Min: math.Inf(-1), Max: math.Inf(1)}

// applyToFormula returns a formula that comes to the operation's result, or "" if it can't be read.
// One that ends in such a step has that step's number changed, so that it doesn't grow each time.
func (s operation) applyToFormula(text string) string {
	root, err := formula.Parse(text)
	if err != nil {
		return ""
	}
	is := func(operators ...string) bool {
		return root.Kind == formula.Call && slices.Contains(operators, root.Text)
	}
	if (s.times != nil && is("*") || s.plus != nil && is("+", "-")) && root.Args[1].Kind == formula.Number {
		last, step := root.Args[1], s
		if is("-") {
			step.plus = new(big.Rat).Neg(s.plus)
		}
		if value, _ := step.apply(anyNumber, last.Num); value[0] != '-' {
			return text[:last.Start] + value + text[last.End:]
		}
	}
	text = strings.TrimSpace(text[1:])
	if is("or", "and", "not", "<", "<=", ">", ">=", "==", "!=") || s.times != nil && is("+", "-") {
		text = "(" + text + ")"
	}
	return "=" + text + s.asStep()
}

// asStep writes the operation as the end of a formula.
func (s operation) asStep() string {
	sign, by := " * ", s.times
	switch {
	case by == nil && s.plus.Sign() < 0:
		sign, by = " - ", new(big.Rat).Neg(s.plus)
	case by == nil:
		sign, by = " + ", s.plus
	}
	if _, ends := by.FloatPrec(); !ends { // a third
		sign, by = " / ", new(big.Rat).Inv(by)
	}
	decimals, _ := by.FloatPrec()
	return sign + by.FloatString(decimals)
}
