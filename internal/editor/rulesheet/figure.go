package rulesheet

import (
	"regexp"
	"slices"
	"strings"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/format/jsondoc"
)

// A Figure is a number that was typed among the words of a search, as in "every 2 s". It may be zero, for none.
type Figure struct{ number, unit string }

var figureInSearch = regexp.MustCompile(`(?i)(?:\s+(?:for|by))?(?:^|\s)(-?\d+(?:[.,]\d+)?) ?(%|(?:s|secs?|seconds?|tiles?)\b)?(\s|$)`)

// CutFigure takes the first number out of a search.
func CutFigure(search string) (words string, f Figure) {
	found := figureInSearch.FindStringSubmatch(search)
	if found == nil {
		return search, f
	}
	f.number, f.unit = found[1], strings.ToLower(found[2])
	return strings.TrimSpace(strings.Replace(search, found[0], " ", 1)), f
}

// suits reports whether a chip is a number of the figure's unit. With none, any suits that isn't part of a search.
func (f Figure) suits(p Piece) bool {
	switch {
	case !p.IsNumber():
		return false
	case f.unit == "":
		return p.Cell.Parent().Field.Tag != "who"
	case f.unit == "%":
		return strings.HasSuffix(p.Text, "%")
	}
	return !p.InFormula() && strings.HasPrefix(p.Cell.Field.Unit, f.unit)
}

// In returns what to write, and where, for a new rule or step to have the figure as its first number of that unit.
func (f Figure) In(project *content.Project, file string, added jsondoc.Pointer) (at jsondoc.Pointer, value string, fits bool) {
	if f.number == "" {
		return nil, "", false
	}
	s := New()
	s.Show(project, project.Record(file))
	i := s.Find(added)
	if i < 0 {
		return nil, "", false
	}
	if s.Lines[i].Kind == Heading {
		i++
	}
	chip := slices.IndexFunc(s.Lines[i].Pieces, f.suits)
	if chip < 0 {
		return nil, "", false
	}
	p, typed := s.Lines[i].Pieces[chip], f.number
	if p.InFormula() {
		value, fits = p.Typed(typed)
		return p.Cell.Pointer, value, fits
	}
	if strings.HasSuffix(p.Text, "%") && (f.unit == "%" || !strings.HasPrefix(typed, "0")) {
		typed += "%"
	}
	return p.Cell.Pointer, p.Cell.TypedNumber(typed), true
}
