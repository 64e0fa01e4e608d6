package spreadsheet

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/format/prose"
	"github.com/towersmith/towersmith/internal/project/form"
	"github.com/towersmith/towersmith/internal/project/sheet"
)

// cellVersions is one cell as the sheet has it, as the record has it, and as it was exported.
type cellVersions struct {
	*source
	// texts is what the cell says, as it would be typed, and then what else it may mean.
	texts []string
	// fault is why texts[0] can't be used, which matters only if the cell counts.
	fault   error
	present sheet.Cell
	// exported is from the row's stamp, and last from its receipt, if seen.
	exported value
	last     imported
	seen     bool
	// edited says that the cell isn't as it was exported, counts that it is to
	// be written, and kept that it clashed and the project's side was kept.
	edited, counts, kept bool
	// rounded says that the edit may be only the work of a number format.
	rounded bool
}

// says reports whether the sheet's cell has a value.
func (c *cellVersions) says(v sheet.Cell) bool {
	return slices.ContainsFunc(c.texts, func(text string) bool {
		return c.Holds(v, text) || v.IsNumber && isExcelRounding(text, v.Number) ||
			strings.Contains(text, "\ufffd") && text == outsideXML.ReplaceAllString(v.Text, "\ufffd")
	})
}

func (c *cellVersions) saysText(text string) bool { return c.says(c.CellOf(text)) }

// had reports whether the record has a value that it had, or was given, earlier.
func (c *cellVersions) had(text string) bool { return c.Holds(c.present, text) }

func (c *cellVersions) blank() bool { return c.fault == nil && strings.TrimSpace(c.texts[0]) == "" }

// agrees reports whether the record is already as the cell asks.
func (c *cellVersions) agrees() bool {
	return c.says(c.present) || c.blank() && c.present.Origin != form.Own
}

// A verdict is what becomes of a cell.
type verdict uint8

const (
	skip verdict = iota
	write
	clash
)

// A merger decides which cells of the matched rows are written, and works out the project that results.
type merger struct {
	*matcher
	// leftOut holds the ids of the untouched rows whose records are gone.
	leftOut []string
	// behind names the untouched cells that the project has changed.
	behind []string
}

func (m *merger) mergeRows() {
	for _, t := range m.targets {
		if len(m.plan.Problems) < maxProblems {
			m.merge(t)
		}
	}
	if len(m.behind) > 0 {
		m.note("The project keeps its newer values in %s that the sheet hasn't changed: %s.", prose.Count(len(m.behind), "cell"), prose.Few(m.behind, maxNotes))
	}
	if len(m.leftOut) > 0 {
		m.note("These rows have no new edits, and the project no longer has their records, so they are left out: %s.", prose.Few(m.leftOut, maxNotes))
	}
}

// merge decides which of a row's cells count.
func (m *merger) merge(t *target) {
	if t.gone && !m.recreates(t) {
		t.leftOut = true
		return
	}
	if other := m.taken[folded(t.id)]; t.gone && other != nil {
		m.addProblem(t.row, m.sourceOf(sheet.ID).at, fmt.Errorf("the id %s is taken by %s. Give the row another", quote(t.id), other.File()))
		return
	}
	for i := range t.cells {
		c := &t.cells[i]
		switch m.decide(t, c) {
		case skip:
			if t.record != nil && (m.stamped || c.seen) && (c.present.Origin == form.Own || c.exported.Own) && !c.agrees() {
				m.behind = append(m.behind, c.Title()+" of "+t.record.Name())
			}
		case write:
			c.counts = true
		case clash:
			c.counts = m.clash(t, c) == SheetSide
			c.kept = !c.counts
		}
		if c.counts {
			m.change(t, c)
		}
	}
}

func (m *merger) decide(t *target, c *cellVersions) verdict {
	switch {
	case c.at >= 0 && t.record != nil && m.stamped:
		return m.threeWay(t, c)
	case c.agrees(), c.at >= 0 && m.staysInherited(t, c):
		return skip
	case c.at < 0 || t.record == nil || !c.seen || c.had(c.last.Text) || slices.ContainsFunc(c.last.Replaced, c.had):
		return write
	// The project has changed since this file's last import, which stands in for an export.
	case c.saysText(c.last.Text):
		return skip
	case c.present.Origin == form.Own:
		c.exported = c.last.value
		return clash
	default:
		return write
	}
}

// staysInherited reports, of a row with no base, whether a cell only shows what it once inherited.
func (m *merger) staysInherited(t *target, c *cellVersions) bool {
	if t.record != nil {
		return c.present.Origin != form.Own && (c.seen && c.saysText(c.last.Text) || t.base != nil && !c.edited)
	}
	// A new row may be a copy of another, and have its stamp.
	copied, parents := m.beside[t.row], t.cell(sheet.Extends)
	return copied != nil && parents != nil && parents.saysText(copied.Cells[sheet.Extends].Text) &&
		copied.Cells[c.Name].Inherited && c.saysText(copied.Cells[c.Name].Text)
}

func (m *merger) threeWay(t *target, c *cellVersions) verdict {
	undone := c.seen && slices.ContainsFunc(c.last.Replaced, c.had)
	switch {
	case c.seen && c.saysText(c.last.Text):
		// It has been imported, and what the project has done to it since is newer.
		return writeIf(undone && c.edited && !c.agrees())
	case !c.edited && c.seen && c.had(c.last.Text) && !c.agrees():
		// An imported edit was taken back, or else the file was replaced by another copy of the export.
		return clash
	case !c.edited:
		return skip
	case c.agrees():
		// What it inherits may be about to change.
		return writeIf(t.base != nil && !c.blank() && c.present.Origin == form.Inherited && c.fault == nil && c.Holds(c.present, c.texts[0]))
	case c.rounded:
		m.note("A number format may have rounded the column %s. If so, keep the project's side there.", c.Name)
		return clash
	case undone || c.seen && c.had(c.last.Text):
		return write
	case t.base == nil && !t.last.Made:
		return clash
	case !c.seen && c.had(c.exported.Text):
		return write
	}
	was := c.exported
	if c.seen {
		was = c.last.value
	}
	if c.present.Origin == form.Own || was.Own || c.present.Origin == form.Unset && was.Text != "" {
		return clash
	}
	// Only what it inherits has changed, and an override takes nothing from that.
	return writeIf(!m.followsParents(t, c))
}

func writeIf(counts bool) verdict {
	if counts {
		return write
	}
	return skip
}

// followsParents reports whether a cell says the same as the rows of the parents that have such a value, as when a column is filled down.
func (m *merger) followsParents(t *target, c *cellVersions) bool {
	if parents := t.cell(sheet.Extends); c.present.Origin != form.Inherited || parents != nil && !parents.agrees() && parents.edited {
		return false
	}
	return !slices.ContainsFunc(m.project.Parents(t.record), func(parent *content.Record) bool {
		if c.Cell(m.project, parent).Origin == form.Unset {
			return false
		}
		above := m.targetOf[parent].cell(c.Name)
		return above == nil || !c.saysText(above.texts[0])
	})
}

// recreates reports whether a record that is gone is made again. That takes an edit in its row, and the designer's choice.
func (m *merger) recreates(t *target) bool {
	side, asked := Neither, false
	for i := range t.cells {
		c := &t.cells[i]
		// Without a whole stamp, any cell may be an edit, and the row is asked about as one.
		if c.at >= 0 && t.base != nil && !t.base.partial && c.edited && (!c.seen || !c.saysText(c.last.Text)) {
			side, asked = m.clash(t, c), true
		}
	}
	switch {
	case asked:
	case t.last.Made || t.base == nil && t.last.Cells == nil || t.base != nil && t.base.partial:
		side = m.clash(t, &cellVersions{source: m.sourceOf(sheet.ID), texts: []string{t.id}})
	default:
		m.leftOut = append(m.leftOut, t.id)
	}
	return side == SheetSide
}

// clash lists a clash, and returns the side that the designer has chosen.
func (m *merger) clash(t *target, c *cellVersions) Side {
	found := Clash{
		Row: t.row, ID: t.id, Column: c.Name, Exported: c.exported.Text, Sheet: c.texts[0], Project: c.present.Text,
		Gone: t.gone, Unknown: t.base == nil && (m.stamped || !c.seen) || c.Name == sheet.ID, at: c.at,
	}
	found.Kept = cmp.Or(m.Choices[found.Key()], m.Prefer)
	m.plan.Clashes = append(m.plan.Clashes, found)
	return found.Kept
}

// change takes a cell that counts, or says what is wrong with it.
func (m *merger) change(t *target, c *cellVersions) {
	text, err := c.texts[0], c.fault
	if c.Name == sheet.Extends && c.at >= 0 {
		text = m.parentsNow(text)
	}
	if err == nil {
		_, err = c.Parse(text)
	}
	if err != nil {
		m.addProblem(t.row, c.at, err)
		return
	}
	// A sheet that names no parents itself can't mean a cell to follow one.
	parents := m.sourceOf(sheet.Extends)
	own := c.at >= 0 && t.record == nil && parents != nil && parents.at < 0
	t.changes = append(t.changes, sheet.Change{File: t.file, Column: c.Column, Text: text, Own: own})
}
