package form

import (
	"math"
	"regexp"
	"strconv"
	"strings"

	"github.com/towersmith/towersmith/internal/jsondoc"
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
	text := strings.ReplaceAll(strings.TrimSpace(typed), "−", "-")
	percent := false
	if field.Max == 1 {
		text, percent = strings.CutSuffix(text, "%")
	}
	if text = strings.TrimSpace(text); !ambiguous.MatchString(text) {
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
