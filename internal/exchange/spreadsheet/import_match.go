package spreadsheet

import (
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/project/edit"
	"github.com/towersmith/towersmith/internal/project/sheet"
)

// longestID keeps a file's name inside every file system's limit.
const longestID = 200

// A matcher finds the record that each row stands for, and what the row held at the export.
type matcher struct {
	*reader
	// taken holds the project's records, and rowOf the rows so far, by their folded ids.
	taken map[string]*content.Record
	rowOf map[string]int
	// stamped says that the import is three-way.
	stamped bool
	// stamps holds them by their folded ids, and beside by the row that they stand in.
	stamps map[string]*stamp
	beside map[int]*stamp
	// last holds the rows as they were last imported.
	last     map[string]receiptRow
	targets  []*target
	targetOf map[*content.Record]*target
	// renamed holds the present ids of records by those of their rows.
	renamed map[string]string
	// missing says that a row of a hand-made sheet has lost its record since the last import, and that it may have been renamed.
	missing bool
}

// A target is one row's record, and its cells that count.
type target struct {
	row int
	// rowID is the id in the sheet, and id that in the project.
	rowID, id, file string
	// record is nil if it is new or gone.
	record *content.Record
	// gone says that it was in the project and no longer is, and leftOut that it stays so.
	gone, leftOut bool
	// base is nil if the row has no stamp.
	base *stamp
	last receiptRow

	source  row
	cells   []cellVersions
	changes []sheet.Change
}

// cell returns the row's cell in a column, or nil.
func (t *target) cell(column string) *cellVersions {
	for i := 0; t != nil && i < len(t.cells); i++ {
		if t.cells[i].Name == column {
			return &t.cells[i]
		}
	}
	return nil
}

func folded(id string) string { return cases.Fold().String(norm.NFC.String(id)) }

// matchRows makes a target of each row that is a record, and reads its cells.
func (m *matcher) matchRows() {
	m.taken, m.rowOf, m.targetOf = map[string]*content.Record{}, map[string]int{}, map[*content.Record]*target{}
	for _, record := range m.project.Records() {
		if record.Kind().Schema() == m.kind.Schema() {
			m.taken[folded(record.ID())] = record
		}
	}
	m.notation = notation{told: m.Decimal}
	for _, s := range m.sources {
		for i := 0; s.IsNumber() && i < len(m.body); i++ {
			if c, given := m.cell(m.body[i], s); given && s.at >= 0 {
				m.notation.learn(c)
			}
		}
	}
	m.readStamps()
	for _, row := range m.withoutTotals(slices.DeleteFunc(slices.Clone(m.body), m.isNotRecord)) {
		if len(m.plan.Problems) < maxProblems && m.fits(row) {
			m.readRow(row)
		}
	}
	m.followRenames()
	if m.isFromElsewhere() {
		m.note(fromElsewhere)
		m.stamped, m.beside = false, nil
		for _, t := range m.targets {
			t.gone = false
		}
	}
	for _, t := range m.targets {
		m.readCells(t)
	}
	for i := range m.sources {
		if s := &m.sources[i]; m.stamped && m.table.separator != 0 && s.IsNumber() && s.at >= 0 {
			m.findRounded(s)
		}
	}
}

// isNotRecord reports whether a row is the header again, a heading or a comment.
func (m *matcher) isNotRecord(row row) bool {
	if text, ok := row.heading(); ok && m.taken[folded(m.recordID(row))] == nil {
		m.note("Row %d is a heading, %s, so it is skipped.", row.number, quote(text))
		return true
	}
	c, _ := m.cell(row, *m.sourceOf(sheet.ID))
	return m.isHeader(row) || strings.HasPrefix(c.text, "#") && c.fault == "" && formulaError(c.text) == nil
}

// recordID returns the id that a row means. A mapped column may hold names.
func (m *matcher) recordID(row row) string {
	ids, id := m.sourceOf(sheet.ID), m.idOf(row)
	if c, _ := m.cell(row, *ids); ids.mapped && m.taken[folded(id)] == nil && m.stamps[folded(id)] == nil && !c.exact {
		return edit.Slug(id, "")
	}
	return id
}

func (m *matcher) readRow(row row) {
	ids := m.sourceOf(sheet.ID)
	c, _ := m.cell(row, *ids)
	if c.blank() && !slices.ContainsFunc(m.sources, func(s source) bool { c, _ := m.cell(row, s); return s.at >= 0 && !c.blank() }) {
		return
	}
	t, err := m.target(row, c, ids.mapped)
	if err != nil {
		m.addProblem(row.number, ids.at, err)
		return
	}
	m.targets = append(m.targets, t)
	if t.record != nil {
		m.targetOf[t.record] = t
	}
}

// target finds the record that an id means, or names a new one.
func (m *matcher) target(row row, c cell, mapped bool) (*target, error) {
	id := m.recordID(row)
	var none content.Project // in which no id is taken
	first, repeated := m.rowOf[folded(id)]
	record := m.taken[folded(id)]
	switch {
	case c.fault != "":
		return nil, errors.New(c.fault)
	case record == nil && formulaError(c.text) != nil:
		return nil, formulaError(c.text)
	case id == "":
		return nil, errors.New("this row has no id")
	case repeated:
		return nil, fmt.Errorf("row %d has the id %s too. Keep one of them", first, quote(id))
	}
	m.rowOf[folded(id)] = row.number
	t := &target{row: row.number, source: row, rowID: id, id: id, file: path.Join(string(m.kind), id+".json")}
	existed := m.findBase(t, record != nil)
	switch {
	case record != nil && record.Kind() != m.kind && !existed:
		return nil, fmt.Errorf("the id %s is taken by %s, which is not among the %s", quote(id), record.File(), m.kind)
	case record != nil && norm.NFC.String(record.ID()) != id && !mapped && (t.base == nil || norm.NFC.String(t.base.ID) != id):
		return nil, fmt.Errorf("the id %s differs only in letter case from %s. Write that, or another id", quote(id), quote(record.ID()))
	case record != nil && record.Kind() == m.kind:
		t.id, t.file, t.record = record.ID(), record.File(), record
		return t, nil
	case len(id) > longestID:
		return nil, fmt.Errorf("the id %s is too long for a file's name", quote(id))
	}
	for padded := "0" + id; !existed && wholeNumber.MatchString(id) && len(padded) < 12; padded = "0" + padded {
		if m.taken[padded] != nil || m.stamps[padded] != nil {
			return nil, fmt.Errorf("the id %s may be %s, whose zeros a spreadsheet has dropped. Format the cell as text, and type it again", quote(id), quote(padded))
		}
	}
	t.gone = existed
	return t, none.CheckID(m.kind, id)
}

// findBase gives a row its stamp and its receipt, and reports whether they show that the project has had its record.
func (m *matcher) findBase(t *target, exists bool) (existed bool) {
	t.base = m.stamps[folded(t.id)]
	beside, last := m.beside[t.row], m.last[m.receiptKey(t.id)]
	// The designer may have typed a renamed record's new id over its old one.
	if t.base == nil && exists && beside != nil && m.taken[folded(beside.ID)] == nil && !last.Made {
		t.base = beside
	}
	if t.base == nil && last.Stamp == "" || t.base != nil && last.Stamp == t.base.sum {
		t.last = last
	}
	damaged := m.stamped && m.stampAt >= 0 && beside == nil && !m.joined(t.source, m.stampAt).blank()
	return t.base != nil || m.stamped && t.last.Cells != nil || damaged
}

func (m *matcher) readCells(t *target) {
	for i := range m.sources {
		s := &m.sources[i]
		given, ok := m.cell(t.source, *s)
		if !ok || s.Name == sheet.ID {
			continue
		}
		c := cellVersions{source: s}
		if t.record != nil {
			c.present = s.Cell(m.project, t.record)
		}
		if t.base != nil {
			c.exported = t.base.Cells[s.Name]
		}
		c.last, c.seen = t.last.Cells[s.Name]
		exported := s.CellOf(c.exported.Text)
		// What is just as it was written means what it meant, however the file's other numbers are written.
		given.exact = given.exact || given.text == c.exported.Text
		c.texts, c.fault = m.meanings(*s, given, c.present.IsNumber || exported.IsNumber)
		c.edited = !c.says(exported) || t.base == nil
		t.cells = append(t.cells, c)
	}
}
