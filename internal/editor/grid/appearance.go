package grid

import (
	"image"
	"strings"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/game/describe"
	"github.com/towersmith/towersmith/internal/project/form"
	"github.com/towersmith/towersmith/internal/project/sheet"
	"github.com/towersmith/towersmith/schema"
)

// An Appearance is all that a cell shows. Two that are equal look the same.
type Appearance struct {
	Text   string
	Origin form.Origin
	// Formula says that the text is one.
	Formula bool
	// Computed says that it is measured. Was is what it said before the last edit, if that differs.
	Computed bool
	Was      string
	// Breakpoint says that the last edit changed its count of hits.
	Breakpoint bool
	Worst      content.Severity
}

// Appearance returns how a cell looks. A name is marked with the problems of its whole record.
func (t *Table) Appearance(at image.Point) Appearance {
	c, r := t.Columns[at.X], t.Rows[at.Y]
	if c.measure != nil {
		return t.measuredAppearance(c, c.question(r))
	}
	cell, in := c.stored.Cell(t.project, r), Target{r, c.stored}.In(t.project)
	if c.Key == sheet.Name {
		return Appearance{Text: r.Name(), Origin: form.Own, Worst: form.Worst(t.problems[r.File()])}
	}
	return Appearance{Text: shownText(in, cell), Origin: cell.Origin, Formula: cell.IsFormula, Worst: form.Worst(t.problemsAt(at))}
}

// pending stands in a cell that has yet to be measured.
const pending = "…"

func (t *Table) measuredAppearance(c Column, q question) Appearance {
	f, known := t.now.figure(q)
	if !known {
		if f, known = t.latest[q]; !known {
			f.text = pending
		}
	}
	look := Appearance{Text: f.text, Computed: true}
	if was := t.earlier(q).text; known && was != f.text && f.text != "" {
		look.Was, look.Breakpoint = was, was != "" && c.Enemy != nil
	}
	return look
}

func (t *Table) problemsAt(at image.Point) []content.Problem {
	switch c, r := t.Columns[at.X], t.Rows[at.Y]; {
	case c.Key == sheet.Name:
		return t.problems[r.File()]
	case !c.editable():
		return nil
	default:
		return t.problems.Within(Target{r, c.stored}.In(t.project))
	}
}

// Explain words a cell: its problem, where it comes from, or what it means.
func (t *Table) Explain(at image.Point) (string, content.Severity) {
	c, r := t.Columns[at.X], t.Rows[at.Y]
	if problems := t.problemsAt(at); len(problems) > 0 {
		return problems[0].Message, form.Worst(problems)
	}
	switch {
	case c.Enemy != nil:
		hits, before := t.now.figures[c.question(r)], t.earlier(c.question(r))
		if before.text == hits.text {
			before = figure{}
		}
		return describeHits(r, c.Enemy, hits, before), ""
	case c.measure != nil:
		if f := t.now.figures[c.question(r)]; f.text != "" && r.Kind() != content.Enemies {
			return c.measure.Label + ", " + f.opponent + ". " + c.Help, ""
		}
		return c.measure.Label + ". " + c.Help, ""
	case c.editable() && c.Key != sheet.Extends:
		in := Target{r, c.stored}.In(t.project)
		if cell := c.stored.Cell(t.project, r); cell.IsFormula { // its cell is seldom wide enough
			c.Help = cell.Text + " is " + describe.Formula(t.project, r, cell.Text) + "."
		}
		if source := in.Source(); source != nil && in.Origin() == form.Inherited {
			return "From " + source.Name() + ". Typing overrides it. " + c.Help, ""
		} else if source != nil && in.Overrides() && source != r {
			return "Delete goes back to what " + source.Name() + " has. " + c.Help, ""
		}
	}
	return c.Help, ""
}

// An EditMode is how a cell is edited.
type EditMode uint8

// The modes.
const (
	Fixed     EditMode = iota // it isn't
	Typed                     // in an entry
	Picked                    // from a list
	Ticked                    // it is yes or no
	Elsewhere                 // in the inspector: it is a list, or several lines
)

// editModeOf returns how a column's value is edited, and the text that an entry begins with.
func editModeOf(c sheet.Column, cell sheet.Cell) (EditMode, string) {
	switch f := c.Field; {
	case cell.IsNumber && cell.Number < 0:
		return Typed, "=" + cell.Text
	case f.Type == schema.Bool:
		return Ticked, cell.Text
	case f.Type == schema.List || strings.Contains(cell.Text, "\n") || f.Type == schema.Names && strings.Contains(cell.Text, ","):
		return Elsewhere, cell.Text
	case f.Type == schema.Choice || f.Ref != "":
		return Picked, cell.Text
	default:
		return Typed, cell.Text
	}
}

// Editing returns how the cursor's cell is edited, its text, and the cell itself with the column's field.
func (t *Table) Editing() (EditMode, string, form.Cell) {
	if len(t.Rows) == 0 || !t.Columns[t.Cursor.X].editable() {
		return Fixed, "", form.Cell{}
	}
	c, r := t.Columns[t.Cursor.X].stored, t.Rows[t.Cursor.Y]
	mode, text := editModeOf(c, c.Cell(t.project, r))
	in := Target{r, c}.In(t.project)
	in.Field = c.Field
	return mode, text, in
}
