package form

import (
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/towersmith/towersmith/internal/format/formula"
	"github.com/towersmith/towersmith/internal/format/jsondoc"
	"github.com/towersmith/towersmith/internal/game/describe"
	"github.com/towersmith/towersmith/schema"
)

var (
	typedNumber = regexp.MustCompile(`^[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?$`)
	jsonNumber  = regexp.MustCompile(`^-?(0|[1-9]\d*)(\.\d+)?([eE][-+]?\d+)?$`)
	// A comma before exactly three digits marks thousands in some countries and
	// decimals in others.
	ambiguous = regexp.MustCompile(`^[-+]?[1-9]\d{0,2},\d{3}$`)
)

// TypedNumber turns what was typed into a number's field into JSON. It takes a
// decimal comma, and a percentage for a share. What it can't be sure of stays
// text, so that nothing typed is lost or guessed at: validation then says what
// is wrong with it.
func TypedNumber(field *schema.Field, typed string) string {
	return readNumber(field, typed, isShare(field))
}

// TypedNumber is the function of that name, for a cell: some numbers are shares only in some places.
func (c Cell) TypedNumber(typed string) string {
	return readNumber(c.Field, typed, strings.Contains(typed, "%") && c.IsShare())
}

// IsShare reports whether 50% in this cell would mean 0.5.
func (c Cell) IsShare() bool {
	holder := c.Parent()
	switch {
	case c.Field == nil || c.Field.Unit == "%":
		return false
	case isShare(c.Field):
		return true
	case holder.Holder == schema.Map && holder.Parent().Field.Ref == schema.RefNumber: // what is added to a share is one
		number, known := c.Project.Schemas().Number(holder.Key())
		return known && isShare(number.Field)
	default:
		return describe.AsPercent(c.Project, c.Record, holder.Field, holder.Value, c.Key())
	}
}

// isShare reports whether a field is a part of a whole, or a multiplier, wherever it stands.
func isShare(f *schema.Field) bool {
	return f.Max == 1 || strings.HasPrefix(f.Unit, "of ") || isMultiplier(f)
}

func isMultiplier(f *schema.Field) bool { return strings.HasPrefix(f.Unit, "×") }

func readNumber(field *schema.Field, typed string, share bool) string {
	text := strings.ReplaceAll(strings.TrimSpace(typed), "−", "-")
	if formula.Is(text) {
		return jsondoc.Quote(typed[strings.IndexByte(typed, '='):])
	}
	percent := false
	switch {
	case field.Unit == "%":
		text = strings.TrimSuffix(text, "%")
	case isMultiplier(field) && strings.HasPrefix(text, "+"): // +10% may mean 0.1 or 1.1
	case share:
		text, percent = strings.CutSuffix(text, "%")
	}
	text = strings.TrimSpace(text)
	if !ambiguous.MatchString(text) {
		text = strings.Replace(text, ",", ".", 1)
	}
	if !typedNumber.MatchString(text) {
		return jsondoc.Quote(typed)
	}
	if percent {
		text += "e-2"
	}
	value, err := strconv.ParseFloat(text, 64)
	switch {
	case err != nil:
		return jsondoc.Quote(typed)
	case jsonNumber.MatchString(text) && !percent:
		return text
	default:
		return jsondoc.Decimal(value)
	}
}

// Stepped moves a number by whole steps of its field, onto a multiple of the
// step and within the field's range, and returns it as JSON.
func Stepped(field *schema.Field, from float64, steps int) string {
	at := from / field.Step
	if steps > 0 {
		at = math.Floor(at + 1e-6)
	} else {
		at = math.Ceil(at - 1e-6)
	}
	_, fraction, _ := strings.Cut(jsondoc.Decimal(field.Step), ".")
	multiple := func(n float64) float64 {
		value, _ := strconv.ParseFloat(strconv.FormatFloat(n*field.Step, 'f', len(fraction), 64), 64)
		return value
	}
	value := multiple(at + float64(steps))
	if field.AboveMin && value <= field.Min {
		value = multiple(math.Floor(field.Min/field.Step+1e-6) + 1)
	}
	return jsondoc.Decimal(min(max(value, field.Min), field.Max) + 0)
}

// Nearest returns, as JSON, the short number closest to a value that a field can hold.
func Nearest(field *schema.Field, value float64) string {
	value = min(max(jsondoc.Round(value, 6), field.Min), field.Max)
	if field.Type == schema.Integer {
		value = math.Round(value)
	}
	if field.AboveMin && value <= field.Min {
		return Stepped(field, value, 1)
	}
	return jsondoc.Decimal(value + 0)
}

// Tunable lists the numbers that a cell holds however deep, set or left to their
// defaults, except for the parts of points and sizes. Each has a Title that tells it
// from the others, as in "Wave 2, Group 1: Count".
func (c Cell) Tunable() []Cell { return slices.DeleteFunc(numbersIn(c, nil), Cell.IsFormula) }

// Computed lists the numbers that Tunable leaves out because they are formulas.
func (c Cell) Computed() []Cell {
	return slices.DeleteFunc(numbersIn(c, nil), func(number Cell) bool { return !number.IsFormula() })
}

func numbersIn(c Cell, within []string) []Cell {
	var numbers []Cell
	for _, key := range c.Keys() {
		child := c.Child(key)
		if child.Entry {
			child = c.Titled(key)
		}
		switch f := child.Field; {
		case f == nil || f.Type == schema.Tuple || child.Value.IsNull():
		case f.Type == schema.Number || f.Type == schema.Integer:
			if _, set := child.Value.Number(); set || child.IsFormula() || !child.Value.Exists() && child.Origin() == Default && !child.Partial {
				child.Title = strings.TrimPrefix(strings.Join(within, ", ")+": "+child.Title, ": ")
				numbers = append(numbers, child)
			}
		case !child.Value.Exists():
		case child.HoldsComponents() || child.IsCollection() && f.Item != nil && f.Item.Type == schema.Object && f.Ref == "":
			numbers = append(numbers, numbersIn(child, within)...) // "Wave 2" needs no "Waves" before it
		default:
			numbers = append(numbers, numbersIn(child, append(slices.Clip(within), child.Title))...)
		}
	}
	return numbers
}

// Around returns a range to try a number over: from half of it to twice, as far as its field allows.
func (c Cell) Around() (from, to float64) {
	now, f := c.Number(), c.Field
	from, to = min(now/2, now*2), max(now/2, now*2)
	if now == 0 {
		to = 10
		if f.Step > 0 {
			to = 10 * f.Step
		}
	}
	if f.Type == schema.Integer {
		from, to = math.Floor(from), math.Ceil(to)
	}
	if from <= f.Min && f.AboveMin {
		from = now
	}
	return max(from, f.Min), min(to, f.Max)
}
