package rulesheet

import (
	"regexp"
	"strings"

	"github.com/towersmith/towersmith/internal/format/formula"
	"github.com/towersmith/towersmith/internal/format/jsondoc"
	"github.com/towersmith/towersmith/internal/project/form"
	"github.com/towersmith/towersmith/schema"
)

// InFormula reports whether the chip is only a part of its cell's formula: a number or a sign.
func (p Piece) InFormula() bool { return p.Span != formula.Span{} }

// IsSign reports whether the chip is the sign of a comparison.
func (p Piece) IsSign() bool { return p.InFormula() && (p.Text[0] < '0' || p.Text[0] > '9') }

// IsNumber reports whether the chip is a plain number, by itself or in a formula.
func (p Piece) IsNumber() bool {
	if p.InFormula() {
		return !p.IsSign()
	}
	return p.Style == Chip && p.Editable() && (p.Cell.Field.Type == schema.Number || p.Cell.Field.Type == schema.Integer) && !p.Cell.IsFormula()
}

// IsPercentage reports whether the chip is a plain number that is stored as a share, and reads as a percentage.
func (p Piece) IsPercentage() bool {
	return p.IsNumber() && !p.InFormula() && strings.HasSuffix(p.Text, "%") && p.Cell.IsShare()
}

// With returns the cell's formula, as JSON, with another text in the chip's place.
func (p Piece) With(text string) string {
	whole := p.Cell.Text()
	return jsondoc.Quote(whole[:p.Span.Start] + text + whole[p.Span.End:])
}

// Figure returns a number of a formula as it is typed over: as it reads, without the commas between thousands.
func (p Piece) Figure() string { return strings.ReplaceAll(p.Text, ",", "") }

// Typed returns the cell's value, as JSON, with what was typed over a formula's number or a percentage. Over a percentage, 30 is 30%. It returns false for what is no number.
func (p Piece) Typed(typed string) (value string, isNumber bool) {
	typed, percent := strings.CutSuffix(strings.TrimSpace(typed), "%")
	number := form.TypedNumber(&schema.Field{}, typed)
	if strings.HasPrefix(number, `"`) {
		return "", false
	}
	if percent || strings.HasSuffix(p.Text, "%") {
		number += "%"
	}
	if !p.InFormula() {
		return p.Cell.TypedNumber(number), true
	}
	if after := strings.TrimSpace(p.Cell.Text()[p.Span.End:]); strings.HasPrefix(number, "-") && strings.HasPrefix(after, "^") {
		number = "(" + number + ")"
	}
	if whole := p.Cell.Text(); percent && pointsBefore.MatchString(whole[:p.Span.Start]) && standsAlone.MatchString(whole[p.Span.End:]) { // half of a point is never meant
		return jsondoc.Quote(pointsBefore.ReplaceAllString(whole[:p.Span.Start], "health.share$1") + number + whole[p.Span.End:]), true
	}
	return p.With(number), true
}

// pointsBefore finds the points of health that a number after it is compared with, and standsAlone that no sum goes on from that number.
var (
	pointsBefore = regexp.MustCompile(`\bhealth\.now(\s*[<>=!]=?\s*)$`)
	standsAlone  = regexp.MustCompile(`^\s*([^-+*/^\s]|$)`)
)

// Stepped returns the cell's value, as JSON, with the chip's number moved by some steps.
func (p Piece) Stepped(steps int) string {
	if !p.InFormula() {
		return form.Stepped(p.Cell.Field, p.Cell.Number(), steps)
	}
	figure := strings.TrimSuffix(p.Figure(), "%")
	grain := &schema.Field{Step: 1, Max: 1e15}
	if _, fraction, _ := strings.Cut(figure, "."); fraction != "" {
		grain.Step = 0.1
	}
	from, _ := jsondoc.ParseValue(figure) // as it was worded from a number
	value, _ := p.Typed(form.Stepped(grain, from.Num, steps))
	return value
}
