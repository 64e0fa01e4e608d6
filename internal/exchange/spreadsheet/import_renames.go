package spreadsheet

import (
	"maps"
	"slices"
	"strings"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/format/xslices"
	"github.com/towersmith/towersmith/internal/project/form"
	"github.com/towersmith/towersmith/internal/project/sheet"
)

// maxPairs bounds the search for renamed records. Past it, their edits are clashes.
const maxPairs = 250_000

// A similarity is how sure it is that a record is the one that a row was exported from.
type similarity uint8

const (
	unlike similarity = iota
	sameValues
	sameName
)

// followRenames finds the records that rows were exported from, where they have other ids
// now. A project keeps the first ids of some kinds. For the rest, this goes by what the records hold.
func (m *matcher) followRenames() {
	m.renamed = map[string]string{}
	byFirst := map[string]*content.Record{}
	for id, first := range m.project.FirstIDs(m.kind) {
		byFirst[first] = m.project.Lookup(m.kind, id)
	}
	for _, t := range m.targets {
		if t.base != nil && byFirst[t.base.First] != nil && byFirst[t.base.First] != t.record {
			m.redirect(t, byFirst[t.base.First])
		}
	}
	// With no newcomer, as after an undo, a hand-made sheet makes its records again. Else its rows are followed, or asked about.
	if !m.stamped && slices.ContainsFunc(m.project.Records(m.kind), func(r *content.Record) bool { return m.targetOf[r] == nil && !m.plan.receipt.Files[r.File()] }) {
		for _, t := range m.targets {
			if t.record == nil && t.last.Cells != nil {
				t.gone, t.last.Made, m.missing = true, true, true
			}
		}
	}
	lost := slices.DeleteFunc(slices.Clone(m.targets), func(t *target) bool { return !t.gone && !m.idWasReused(t) })
	if len(lost) == 0 {
		return
	}
	newRecords := m.newRecords()
	// An heir may be recognised only once its parent has been.
	for found := len(lost)*len(newRecords) <= maxPairs; found; {
		pairs := m.pair(lost, newRecords)
		for _, t := range lost {
			if record := pairs[t]; record != nil {
				m.redirect(t, record)
				delete(newRecords, record)
			}
		}
		lost, found = slices.DeleteFunc(lost, func(t *target) bool { return pairs[t] != nil }), len(pairs) > 0
	}
}

// redirect gives a row a record, and takes that from the row which has its id.
func (m *matcher) redirect(t *target, record *content.Record) {
	if other := m.targetOf[record]; other != nil {
		other.record, other.gone = nil, true
	}
	delete(m.targetOf, t.record)
	t.record, t.id, t.file, t.gone = record, record.ID(), record.File(), false
	m.targetOf[record], m.renamed[t.rowID] = t, t.id
}

// idWasReused reports whether a row's id may have passed to another record, since that has another name.
func (m *matcher) idWasReused(t *target) bool {
	if t == nil || t.record == nil || t.base == nil || !t.base.Cells[sheet.Name].Own || m.renamed[t.rowID] != "" {
		return false
	}
	name := t.record.Written().Get(sheet.Name).Text()
	return name != t.base.Cells[sheet.Name].Text && name != t.last.Cells[sheet.Name].Text
}

// newRecords returns the own cells of the records that were not exported under their present ids.
func (m *matcher) newRecords() map[*content.Record]map[string]string {
	// short is a row of an export that has lost rows.
	short := xslices.Find(m.targets, func(t *target) bool { return t.base != nil && t.base.Rows > len(m.stamps) })
	columns, found := sheet.Columns(m.project, m.kind)[1:], map[*content.Record]map[string]string{}
	for _, record := range m.project.Records(m.kind) {
		id := record.ID()
		known := m.targetOf[record] != nil || m.stamps[folded(id)] != nil || m.last[m.receiptKey(id)].Made || short != nil && short.base.IDs.mayHave(id)
		if (known || m.missing && m.plan.receipt.Files[record.File()]) && !m.idWasReused(m.targetOf[record]) {
			continue
		}
		found[record] = map[string]string{}
		for _, column := range columns {
			if c := column.Cell(m.project, record); c.Origin == form.Own {
				found[record][column.Name] = c.Text
			}
		}
	}
	return found
}

// pair returns the rows and records that are each more like the other than like any third.
func (m *matcher) pair(lost []*target, newRecords map[*content.Record]map[string]string) map[*target]*content.Record {
	type match struct {
		similarity
		row    *target
		record *content.Record
		tied   bool
	}
	better := func(best, next match) match {
		if next.similarity > best.similarity {
			return next
		}
		best.tied = best.tied || next.similarity == best.similarity
		return best
	}
	ofRow, ofRecord := map[*target]match{}, map[*content.Record]match{}
	for _, t := range lost {
		versions := m.ownCells(t)
		for record, has := range newRecords {
			next := match{similarity: max(compareOwn(versions[0], has), compareOwn(versions[1], has)), row: t, record: record}
			// A record that still has its id may only have been copied, so it takes its name to lead elsewhere.
			if next.similarity == sameName || next.similarity == sameValues && t.gone && m.targetOf[record] == nil {
				ofRow[t], ofRecord[record] = better(ofRow[t], next), better(ofRecord[record], next)
			}
		}
	}
	pairs := map[*target]*content.Record{}
	for t, best := range ofRow {
		if back := ofRecord[best.record]; !best.tied && !back.tied && back.row == t {
			pairs[t] = best.record
		}
	}
	return pairs
}

// ownCells returns what a row's record held in its own file at the export, and after the last import.
func (m *matcher) ownCells(t *target) [2]map[string]string {
	put := func(cells map[string]string, column string, v value) {
		switch {
		case !v.Own:
			delete(cells, column)
		case column == sheet.Extends:
			cells[column] = m.parentsNow(v.Text)
		default:
			cells[column] = v.Text
		}
	}
	exported := map[string]string{}
	if t.base != nil {
		for column, v := range t.base.Cells {
			put(exported, column, v)
		}
	}
	later := maps.Clone(exported)
	for column, v := range t.last.Cells {
		put(later, column, v.value)
	}
	return [2]map[string]string{exported, later}
}

func compareOwn(had, has map[string]string) similarity {
	if had[sheet.Name] != "" && had[sheet.Name] == has[sheet.Name] {
		return sameName
	}
	same, all := 0, 0
	for column, text := range had {
		if now, ok := has[column]; column != sheet.Name {
			all++
			if ok && now == text {
				same++
			}
		}
	}
	for column := range has {
		if _, ok := had[column]; !ok && column != sheet.Name {
			all++
		}
	}
	nameless := had[sheet.Name] == "" && has[sheet.Name] == ""
	if 4*same >= 3*all && (same >= 2 || same == 1 && nameless) {
		return sameValues
	}
	return unlike
}

// parentsNow returns a cell of extends with the ids that its records have now.
func (m *matcher) parentsNow(text string) string {
	ids, changed := strings.Split(text, ","), false
	for i, id := range ids {
		ids[i] = strings.TrimSpace(id)
		if now, ok := m.renamed[ids[i]]; ok {
			ids[i], changed = now, true
		}
	}
	if !changed {
		return text
	}
	return strings.Join(ids, ", ")
}
