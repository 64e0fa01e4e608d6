package grid

import (
	"fmt"
	"math"
	"math/big"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/towersmith/towersmith/internal/format/jsondoc"
	"github.com/towersmith/towersmith/internal/project/form"
	"github.com/towersmith/towersmith/schema"
)

// A sum multiplies a number, or adds to it. It works in fractions, since 0.1 + 0.2 isn't 0.3 in binary.
type sum struct{ times, plus *big.Rat }

func exact(n float64) *big.Rat {
	r, _ := new(big.Rat).SetString(strconv.FormatFloat(n, 'g', -1, 64)) // n is finite
	return r
}

// isSum reports whether a text begins as ×1.1, /2, +5 and -10% do.
func isSum(typed string) bool {
	sign, _ := utf8.DecodeRuneInString(strings.TrimSpace(typed))
	return strings.ContainsRune("×*xX÷/+-−", sign)
}

func parseSum(typed string) (sum, error) {
	typed = strings.TrimSpace(typed)
	sign, size := utf8.DecodeRuneInString(typed)
	text, percent := strings.CutSuffix(typed[size:], "%")
	n, err := strconv.ParseFloat(form.TypedNumber(&schema.Field{}, text), 64)
	if err != nil {
		return sum{}, fmt.Errorf("%q is not clear. Type ×1.1, /2, +5, -10%% or a number", typed)
	}
	by, one := exact(n), big.NewRat(1, 1)
	if percent {
		by.Quo(by, big.NewRat(100, 1))
	}
	switch sign {
	case '÷', '/':
		if n == 0 {
			return sum{}, fmt.Errorf("%q divides by zero", typed)
		}
		return sum{times: by.Inv(by)}, nil
	case '-', '−':
		by.Neg(by)
	case '+':
	default:
		return sum{times: by}, nil
	}
	if percent {
		return sum{times: by.Add(by, one)}, nil
	}
	return sum{plus: by}, nil
}

// A product keeps this many digits, so that a third, or ×1.1 ten times over, stays readable.
const (
	productDigits   = 5
	productDecimals = 2
)

// of returns the result as JSON, and whether it had to be held within the field's range.
func (s sum) of(field *schema.Field, from float64) (value string, held bool) {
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
