package rulesheet

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/format/jsondoc"
	"github.com/towersmith/towersmith/internal/format/prose"
	"github.com/towersmith/towersmith/internal/game/describe"
	"github.com/towersmith/towersmith/internal/project/form"
	"github.com/towersmith/towersmith/schema"
)

// A Figure is a number that was typed among the words of a search, as in "every 2 s".
type Figure struct{ number, unit string }

var figureInSearch = regexp.MustCompile(`(?i)(?:\s+(?:for|by|within))?(?:^|\s)(-?\d+(?:[.,]\d+)?) ?(%|(?:s|secs?|seconds?|tiles?)\b)?(\s|$)|\bevery (\d+)(?:st|nd|rd|th)\b`)

// nth is the unit of a figure such as that of "every 3rd hit", and the key of the rule that it goes to.
const nth = "nth"

// String returns it much as it was typed.
func (f Figure) String() string {
	switch f.unit {
	case nth:
		return "every " + f.number
	case "", "%":
		return f.number + f.unit
	default:
		return f.number + " " + f.unit
	}
}

func (f Figure) value() float64 {
	number, _ := strconv.ParseFloat(form.TypedNumber(&schema.Field{}, f.number), 64) // it was found as one
	return number
}

// A Search is what was typed to find a step, taken apart.
type Search struct {
	Words   string
	Figures []Figure
	// Entity is the one that its last words name, as in "spawn 3 slimes", or nil.
	Entity *content.Record
}

// pronouns, after a verb, stand for whom the event suggests.
var pronouns = []string{"it", "them", "him", "her"}

// ReadSearch takes the numbers out of a search, and an entity's name off its end.
func ReadSearch(project *content.Project, typed string) (s Search) {
	s.Words, s.Figures = cutFigures(typed)
	words := strings.Fields(prose.Fold(s.Words))
	if len(words) > 1 && slices.Contains(pronouns, words[1]) && words[0] != "if" && words[0] != "when" { // "freeze it" is not "freeze itself"
		words = slices.Delete(words, 1, 2)
		s.Words = strings.Join(words, " ")
	}
	for i := 1; i < len(words); i++ {
		name := strings.Join(words[i:], " ")
		for _, r := range project.Records(content.Enemies, content.Objects, content.Towers) {
			if !r.Trait() && (name == prose.Fold(r.Name()) || name == prose.Fold(describe.Plural(r.Name()))) {
				s.Words, s.Entity = strings.Join(words[:i], " "), r
				return s
			}
		}
	}
	return s
}

func cutFigures(search string) (words string, figures []Figure) {
	for found := figureInSearch.FindStringSubmatch(search); found != nil; found = figureInSearch.FindStringSubmatch(search) {
		f := Figure{found[1], strings.ToLower(found[2])}
		if found[4] != "" {
			f = Figure{found[4], nth}
		}
		search, figures = strings.TrimSpace(strings.Replace(search, found[0], " ", 1)), append(figures, f)
	}
	return search, figures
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
	s := New()
	s.Show(project, project.Record(file))
	i := s.Find(added)
	if i < 0 {
		return nil, "", false
	}
	if f.unit == nth {
		return s.Lines[i].Rule.Cell.Pointer.Child(nth), f.number, s.Lines[i].Kind == Heading
	}
	if s.Lines[i].Kind == Heading {
		i++
	}
	chip := slices.IndexFunc(s.Lines[i].Pieces, f.suits)
	if count := s.Lines[i].Cell.Child("count"); f.unit == "" && count.Field != nil && count.Field.Type == schema.Integer { // one is not worded
		return count.Pointer, count.TypedNumber(f.number), true
	}
	if chip < 0 {
		return nil, "", false
	}
	p, typed := s.Lines[i].Pieces[chip], f.number
	if p.InFormula() && f.unit == "" && s.Lines[i].Kind == Effect && strings.HasSuffix(p.Text, "%") { // "by 25" is points, whatever the step began as
		return p.Cell.Pointer, p.Cell.TypedNumber(typed), true
	}
	if f.unit == "" && f.value() >= 1 && p.comparesWith("share") { // as in "more than 50 health"
		typed += " points"
	} else if f.unit == "%" {
		typed += "%"
	}
	if p.InFormula() {
		value, fits = p.Typed(typed)
		return p.Cell.Pointer, value, fits
	}
	if strings.HasSuffix(p.Text, "%") && f.unit == "" && !strings.HasPrefix(typed, "0") {
		typed += "%"
	}
	return p.Cell.Pointer, p.Cell.TypedNumber(typed), true
}
