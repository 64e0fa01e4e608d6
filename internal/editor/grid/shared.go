package grid

import (
	"math"
	"slices"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/format/jsondoc"
	"github.com/towersmith/towersmith/internal/project/form"
	"github.com/towersmith/towersmith/internal/project/sheet"
	"github.com/towersmith/towersmith/schema"
)

// A Shared is a field that each of several records has.
type Shared struct {
	sheet.Column
	// Part and Label are its card and its row.
	Part, Label string
	Targets     []Target
	EditMode    EditMode
	// Text is what an entry begins with, and Shown is the value in words. If
	// Mixed, Text is empty, and Shown says so.
	Text, Shown string
	Mixed       bool
	// Own says that some record writes the value itself, and Resets that some could do without.
	Own, Resets bool
}

// SharedBy lists the fields that some records have in common, in the order of the schema.
func SharedBy(project *content.Project, records []*content.Record) []Shared {
	kind := records[0].Kind()
	if kind == content.Components || slices.ContainsFunc(records, func(r *content.Record) bool { return r.Kind().Schema() != kind.Schema() || !r.Written().IsObject() }) {
		return nil
	}
	var all []Shared
	for _, c := range slices.Concat(sheet.Columns(project, kind), sheet.Further(project, kind)) {
		if s, ok := share(project, records, c); ok {
			all = append(all, s)
		}
	}
	// Both lists are in the order of the schema, so they must be merged.
	root := form.Root(project, records[0])
	slices.SortStableFunc(all, func(a, b Shared) int { return slices.Compare(placeIn(root, a.Pointer), placeIn(root, b.Pointer)) })
	return all
}

// placeIn numbers each step of a pointer, with an object's plain values before the objects in it.
func placeIn(c form.Cell, pointer jsondoc.Pointer) []int {
	var place []int
	for i, key := range pointer {
		place, c = append(place, min(len(pointer)-1-i, 1), slices.Index(c.Keys(), key)), c.Child(key)
	}
	return place
}

func share(project *content.Project, records []*content.Record, c sheet.Column) (Shared, bool) {
	if c.Pointer == nil || c.Name == sheet.Name || c.Field.Hidden {
		return Shared{}, false
	}
	s, least, most, set := Shared{Column: c}, math.Inf(1), math.Inf(-1), false
	hasFormula := false
	s.Part, s.Label = titlesOf(c)
	var first sheet.Cell
	for i, r := range records {
		target := Target{r, c}
		in, cell := target.In(project), c.Cell(project, r)
		mode, text := editModeOf(c, cell)
		if in.Field == nil || in.Parent().Origin() == form.Unset || mode == Elsewhere || (in.Entry || c.Field.Type == schema.Any) && !in.Value.Exists() {
			return Shared{}, false
		}
		if i == 0 {
			first, s.EditMode, s.Text, s.Shown = cell, mode, text, shownText(in, cell)
		}
		s.Targets, s.Mixed = append(s.Targets, target), s.Mixed || !c.Holds(first, cell.Text)
		s.Own, set = s.Own || cell.Origin == form.Own, set || in.Value.Exists()
		s.Resets = s.Resets || in.Overrides() || cell.Origin == form.Own && !c.Field.Required && c.Field.Ref != schema.RefParent
		hasFormula = hasFormula || cell.IsFormula
		if cell.IsNumber {
			least, most = min(least, cell.Number), max(most, cell.Number)
		}
	}
	if s.Mixed {
		s.Text, s.Shown = "", "Mixed"
		if hasFormula {
			s.Shown += ", with formulas"
		} else if least < most {
			s.Shown += ": " + jsondoc.Decimal(least) + " to " + jsondoc.Decimal(most)
		}
	}
	// The rare fields, and those deep inside a component, show once one record has them.
	return s, set || !c.Field.Extra && len(c.Pointer) <= 3
}
