package spreadsheet

import (
	"errors"
	"fmt"
	"math"
	"path"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/format/jsondoc"
	"github.com/towersmith/towersmith/internal/format/prose"
	"github.com/towersmith/towersmith/internal/project/edit"
	"github.com/towersmith/towersmith/internal/project/sheet"
	"github.com/towersmith/towersmith/schema"
)

// longestID keeps a file's name inside every file system's limit.
const longestID = 200

// outsideXML matches the characters that a workbook can't hold.
var outsideXML = regexp.MustCompile(`[\x00-\x08\x0b\x0c\x0e-\x1f\x{fffe}\x{ffff}]`)

// paddedWhole matches a name such as a level's "2", once it has been formatted as a number.
var paddedWhole = regexp.MustCompile(`^(\d+)[.,]0+$`)

// A reader turns a table into changes of cells.
type reader struct {
	Options
	project *content.Project
	kind    content.Kind
	table   *Table
	plan    *Plan

	header   row
	body     []row
	sources  []source
	notation notation
	// parts holds the further parts of a long column, under its first.
	parts map[int][]int
	// taken holds the project's records, and rowOf the rows so far, by their folded ids.
	taken map[string]*content.Record
	rowOf map[string]int

	// stampAt is the column of stamps, or -1. stamped says that the import is three-way.
	stampAt int
	stamped bool
	// stamps holds them by their folded ids, and beside by the row that they stand in.
	stamps map[string]*stamp
	beside map[int]*stamp
	last   map[string]receiptRow

	targets  []*target
	targetOf map[*content.Record]*target
	// renamed holds the present ids of records by those of their rows, and leftOut the untouched rows that have none.
	renamed map[string]string
	leftOut []string
	// behind counts the untouched cells that the project has changed.
	behind int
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
	cells   []reading
	changes []sheet.Change
}

// cell returns the row's cell in a column, or nil.
func (t *target) cell(column string) *reading {
	for i := 0; t != nil && i < len(t.cells); i++ {
		if t.cells[i].Name == column {
			return &t.cells[i]
		}
	}
	return nil
}

func folded(id string) string { return cases.Fold().String(norm.NFC.String(id)) }

func (r *reader) readBody() {
	r.taken, r.rowOf, r.targetOf = map[string]*content.Record{}, map[string]int{}, map[*content.Record]*target{}
	for _, record := range r.project.Records() {
		if record.Kind().Schema() == r.kind.Schema() {
			r.taken[folded(record.ID())] = record
		}
	}
	r.notation = notation{told: r.Decimal}
	for _, s := range r.sources {
		for i := 0; s.IsNumber() && i < len(r.body); i++ {
			if c, given := r.cell(r.body[i], s); given && s.at >= 0 {
				r.notation.learn(c)
			}
		}
	}
	r.readStamps()
	for _, row := range r.withoutTotals(slices.DeleteFunc(slices.Clone(r.body), r.isAside)) {
		if len(r.plan.Problems) < mostProblems && r.fits(row) {
			r.readRow(row)
		}
	}
	r.followRenames()
	if r.isFromElsewhere() {
		r.note(fromElsewhere)
		r.stamped, r.beside = false, nil
		for _, t := range r.targets {
			t.gone = false
		}
	}
	for _, t := range r.targets {
		r.readCells(t)
	}
	for i := range r.sources {
		if s := &r.sources[i]; r.stamped && r.table.separator != 0 && s.IsNumber() && s.at >= 0 {
			r.findRounded(s)
		}
	}
	for _, t := range r.targets {
		if len(r.plan.Problems) < mostProblems {
			r.merge(t)
		}
	}
	if r.behind > 0 {
		r.note("The project keeps its newer values in %s that the sheet hasn't changed.", prose.Count(r.behind, "cell"))
	}
	if n := len(r.leftOut); n > 0 {
		ids := strings.Join(r.leftOut[:min(n, mostNotes)], ", ")
		if n > mostNotes {
			ids += fmt.Sprintf(" and %d more", n-mostNotes)
		}
		r.note("These rows have no new edits, and the project no longer has their records, so they are left out: %s.", ids)
	}
}

func (r *reader) isHeader(row row) bool { return slices.Equal(row.cells, r.header.cells) }

// isAside reports whether a row is the header again, a heading or a comment.
func (r *reader) isAside(row row) bool {
	if text, ok := row.heading(); ok && r.taken[folded(r.recordID(row))] == nil {
		r.note("Row %d is a heading, %s, so it is skipped.", row.number, quote(text))
		return true
	}
	c, _ := r.cell(row, *r.sourceOf(sheet.ID))
	return r.isHeader(row) || strings.HasPrefix(c.text, "#") && c.fault == "" && formulaError(c.text) == nil
}

// recordID returns the id that a row means. A mapped column may hold names.
func (r *reader) recordID(row row) string {
	ids, id := r.sourceOf(sheet.ID), r.idOf(row)
	if c, _ := r.cell(row, *ids); ids.mapped && r.taken[folded(id)] == nil && r.stamps[folded(id)] == nil && !c.exact {
		return edit.Slug(id, "")
	}
	return id
}

func (r *reader) idOf(row row) string {
	c, _ := r.cell(row, *r.sourceOf(sheet.ID))
	return norm.NFC.String(strings.TrimPrefix(plainSpaces(c.text), "'"))
}

// cell returns what a row has for a source. A line of text that ends early says nothing of the rest.
func (r *reader) cell(row row, s source) (c cell, given bool) {
	switch {
	case s.at < 0:
		return cell{text: s.fill, exact: true}, true
	case s.at < len(row.cells) && r.table.separator != 0 && isPadded(r.header.cells[s.at].text):
		return cell{text: strings.TrimSpace(r.joined(row, s.at).text)}, true
	case s.at < len(row.cells):
		return r.joined(row, s.at), true
	default:
		return cell{}, r.table.separator == 0
	}
}

// isPadded reports whether a header shows that its column is laid out with spaces.
func isPadded(header string) bool { return strings.TrimSpace(header) != header }

// fits reports whether a row's cells can be trusted to stand under their headers.
func (r *reader) fits(row row) bool {
	inText, width := r.table.separator != 0, len(r.header.cells)
	for i, c := range row.cells {
		switch {
		case c.blank() || c.fromLeft || i < width && !r.header.cells[i].blank():
		case i >= width && inText:
			r.complain(row.number, i, fmt.Errorf("this row has more cells than the header. Put a cell that holds %q in quotes", r.table.separator))
			return false
		default:
			r.note("Column %s has no header, so it is skipped.", letters(i))
		}
	}
	if inText && slices.ContainsFunc(r.sources, func(s source) bool { return s.at >= len(row.cells) }) {
		r.note("Row %d has fewer cells than the header. Those that are missing change nothing.", row.number)
	}
	return true
}

func (r *reader) readRow(row row) {
	ids := r.sourceOf(sheet.ID)
	c, _ := r.cell(row, *ids)
	if c.blank() && !slices.ContainsFunc(r.sources, func(s source) bool { c, _ := r.cell(row, s); return s.at >= 0 && !c.blank() }) {
		return
	}
	t, err := r.target(row, c, ids.mapped)
	if err != nil {
		r.complain(row.number, ids.at, err)
		return
	}
	r.targets = append(r.targets, t)
	if t.record != nil {
		r.targetOf[t.record] = t
	}
}

// target finds the record that an id means, or names a new one.
func (r *reader) target(row row, c cell, mapped bool) (*target, error) {
	id := r.recordID(row)
	var none content.Project // in which no id is taken
	first, repeated := r.rowOf[folded(id)]
	record := r.taken[folded(id)]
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
	r.rowOf[folded(id)] = row.number
	t := &target{row: row.number, source: row, rowID: id, id: id, file: path.Join(string(r.kind), id+".json")}
	existed := r.findBase(t, record != nil)
	switch {
	case record != nil && record.Kind() != r.kind && !existed:
		return nil, fmt.Errorf("the id %s is taken by %s, which is not among the %s", quote(id), record.File(), r.kind)
	case record != nil && norm.NFC.String(record.ID()) != id && !mapped && (t.base == nil || norm.NFC.String(t.base.ID) != id):
		return nil, fmt.Errorf("the id %s differs only in letter case from %s. Write that, or another id", quote(id), quote(record.ID()))
	case record != nil && record.Kind() == r.kind:
		t.id, t.file, t.record = record.ID(), record.File(), record
		return t, nil
	case len(id) > longestID:
		return nil, fmt.Errorf("the id %s is too long for a file's name", quote(id))
	}
	for padded := "0" + id; !existed && wholeNumber.MatchString(id) && len(padded) < 12; padded = "0" + padded {
		if r.taken[padded] != nil || r.stamps[padded] != nil {
			return nil, fmt.Errorf("the id %s may be %s, whose zeros a spreadsheet has dropped. Format the cell as text, and type it again", quote(id), quote(padded))
		}
	}
	t.gone = existed
	return t, none.CheckID(r.kind, id)
}

// findBase gives a row its stamp and its receipt, and reports whether they show that the project has had its record.
func (r *reader) findBase(t *target, exists bool) (existed bool) {
	t.base = r.stamps[folded(t.id)]
	beside, last := r.beside[t.row], r.last[r.receiptKey(t.id)]
	// The designer may have typed a renamed record's new id over its old one.
	if t.base == nil && exists && beside != nil && r.taken[folded(beside.ID)] == nil && !last.Made {
		t.base = beside
	}
	if t.base == nil && last.Stamp == "" || t.base != nil && last.Stamp == t.base.sum {
		t.last = last
	}
	damaged := r.stamped && r.stampAt >= 0 && beside == nil && !r.joined(t.source, r.stampAt).blank()
	return t.base != nil || r.stamped && t.last.Cells != nil || damaged
}

func (r *reader) readCells(t *target) {
	for i := range r.sources {
		s := &r.sources[i]
		given, ok := r.cell(t.source, *s)
		if !ok || s.Name == sheet.ID {
			continue
		}
		c := reading{source: s}
		if t.record != nil {
			c.present = s.Cell(r.project, t.record)
		}
		if t.base != nil {
			c.exported = t.base.Cells[s.Name]
		}
		c.last, c.seen = t.last.Cells[s.Name]
		exported := s.CellOf(c.exported.Text)
		// What is just as it was written means what it meant, however the file's other numbers are written.
		given.exact = given.exact || given.text == c.exported.Text
		c.texts, c.fault = r.meanings(*s, given, c.present.IsNumber || exported.IsNumber)
		c.edited = !c.says(exported) || t.base == nil
		t.cells = append(t.cells, c)
	}
}

// meanings returns a cell as it would be typed, and then the other texts that it may stand for.
func (r *reader) meanings(s source, c cell, wasNumber bool) (texts []string, fault error) {
	switch {
	case c.fault != "":
		return []string{"#" + c.text}, errors.New(c.fault)
	case c.blank():
		return []string{""}, nil
	case !c.exact && formulaError(c.text) != nil:
		return []string{c.text}, formulaError(c.text)
	case s.IsNumber() && isOverflow(c.text):
		return []string{c.text}, errors.New("its column was too narrow to show it. Widen the column, and save the file again")
	case s.IsNumber() || s.Field.Type == schema.Any && wasNumber:
		readings := r.notation.readings(c)
		if len(readings) > 1 {
			fault = ambiguity(c.text, readings)
		}
		// Where any value may stand, 50% or 1,5 would be taken for text.
		if n, err := sheet.ReadNumber(s.Field, readings[0]); err == nil && !s.IsNumber() {
			readings[0] = jsondoc.Decimal(n)
		}
		return s.scale(readings), fault
	case s.Field.Ref != "" && paddedWhole.MatchString(c.text):
		return []string{c.text, paddedWhole.ReplaceAllString(c.text, "$1")}, nil
	case r.table.separator != 0:
		return []string{unguarded(c.text), c.text, strings.TrimSpace(c.text)}, nil
	default:
		return []string{c.text, unguarded(c.text), strings.TrimSpace(c.text)}, nil
	}
}

// change takes a cell that counts, or says what is wrong with it.
func (r *reader) change(t *target, c *reading) {
	text, err := c.texts[0], c.fault
	if c.Name == sheet.Extends && c.at >= 0 {
		text = r.parentsNow(text)
	}
	if err == nil {
		_, err = c.Parse(text)
	}
	if err != nil {
		r.complain(t.row, c.at, err)
		return
	}
	// A sheet that names no parents itself can't mean a cell to follow one.
	parents := r.sourceOf(sheet.Extends)
	own := c.at >= 0 && t.record == nil && parents != nil && parents.at < 0
	t.changes = append(t.changes, sheet.Change{File: t.file, Column: c.Column, Text: text, Own: own})
}

// scale multiplies numbers by the source's factor, and rounds those that must be whole.
func (s source) scale(texts []string) []string {
	for i, text := range texts {
		if n, err := sheet.ReadNumber(s.Field, text); err == nil && s.factor != 0 {
			n = sheet.Tidy(n * s.factor)
			if s.Field.Type == schema.Integer {
				n = math.Round(n)
			}
			texts[i] = jsondoc.Decimal(n)
		}
	}
	return texts
}
