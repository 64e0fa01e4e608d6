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

// Typed returns the cell's value, as JSON, with what was typed over a formula's number or a percentage. Over a percentage, 30 is 30%, but a share of health becomes points with "30 points". It returns false for what is no number.
func (p Piece) Typed(typed string) (value string, isNumber bool) {
	typed, percent := strings.CutSuffix(strings.TrimSpace(typed), "%")
	points := inPoints.MatchString(typed) && p.comparesWith("share")
	if points {
		typed = inPoints.ReplaceAllString(typed, "")
	}
	number := form.TypedNumber(&schema.Field{}, typed)
	if strings.HasPrefix(number, `"`) {
		return "", false
	}
	if percent || strings.HasSuffix(p.Text, "%") && !points {
		number += "%"
	}
	if !p.InFormula() {
		return p.Cell.TypedNumber(number), true
	}
	before, after := p.Cell.Text()[:p.Span.Start], p.Cell.Text()[p.Span.End:]
	switch {
	case strings.HasPrefix(number, "-") && strings.HasPrefix(strings.TrimSpace(after), "^"):
		number = "(" + number + ")"
	case percent && p.comparesWith("now"): // half of a point is never meant
		before = healthBefore.ReplaceAllString(before, "health.share$2")
	case points:
		before = healthBefore.ReplaceAllString(before, "health.now$2")
	}
	return jsondoc.Quote(before + number + after), true
}

// healthBefore finds the health that a number after it is compared with, and standsAlone that no sum goes on from that number.
var (
	healthBefore = regexp.MustCompile(`\bhealth\.(now|share)(\s*[<>=!]=?\s*)$`)
	standsAlone  = regexp.MustCompile(`^\s*([^-+*/^\s]|$)`)
	inPoints     = regexp.MustCompile(`(?i)\s*(points?|hp|health)$`)
)

// comparesWith reports whether the chip is all that someone's health is compared with: its "now", or its "share".
func (p Piece) comparesWith(property string) bool {
	if !p.InFormula() {
		return false
	}
	found := healthBefore.FindStringSubmatch(p.Cell.Text()[:p.Span.Start])
	return found != nil && found[1] == property && standsAlone.MatchString(p.Cell.Text()[p.Span.End:])
}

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
