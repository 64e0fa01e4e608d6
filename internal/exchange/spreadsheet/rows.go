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
	"github.com/towersmith/towersmith/internal/form"
	"github.com/towersmith/towersmith/internal/jsondoc"
	"github.com/towersmith/towersmith/internal/sheet"
	"github.com/towersmith/towersmith/internal/workspace"
	"github.com/towersmith/towersmith/schema"
)

// longestID keeps a file's name inside every file system's limit.
const longestID = 200

// outsideXML matches the characters that a workbook can't hold.
var outsideXML = regexp.MustCompile(`[\x00-\x08\x0b\x0c\x0e-\x1f\x{fffe}\x{ffff}]`)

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
	// taken holds the project's records, and rowOf the rows so far, by their folded ids.
	taken map[string]*content.Record
	rowOf map[string]int

	targets []target
}

// A target is one row's record, and its cells that differ.
type target struct {
	row      int
	id, file string
	// record is nil if it is new.
	record  *content.Record
	changes []sheet.Change
}

func folded(id string) string { return cases.Fold().String(norm.NFC.String(id)) }

func (r *reader) readBody() {
	r.taken, r.rowOf = map[string]*content.Record{}, map[string]int{}
	for _, record := range r.project.Records() {
		if record.Kind().Schema() == r.kind.Schema() {
			r.taken[folded(record.ID())] = record
		}
	}
	r.notation = notation{told: r.Decimal, separator: r.table.separator}
	for _, s := range r.sources {
		for i := 0; s.IsNumber() && i < len(r.body); i++ {
			if c, given := r.cell(r.body[i], s); given && s.at >= 0 {
				r.notation.learn(c)
			}
		}
	}
	for _, row := range r.body {
		if len(r.plan.Problems) < mostProblems && !slices.Equal(row.cells, r.header.cells) && r.fits(row) {
			r.readRow(row)
		}
	}
}

// cell returns what a row has for a source. A line of text that ends early says nothing of the rest.
func (r *reader) cell(row row, s source) (c cell, given bool) {
	switch {
	case s.at < 0:
		return cell{text: s.fill, exact: true}, true
	case s.at < len(row.cells) && r.table.separator != 0 && isPadded(r.header.cells[s.at].text):
		return cell{text: strings.TrimSpace(row.cells[s.at].text)}, true
	case s.at < len(row.cells):
		return row.cells[s.at], true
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
		case c.blank() || i < width && !r.header.cells[i].blank():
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
	if strings.HasPrefix(c.text, "#") && c.fault == "" {
		return
	}
	if c.blank() && !slices.ContainsFunc(r.sources, func(s source) bool { c, _ := r.cell(row, s); return s.at >= 0 && !c.blank() }) {
		return
	}
	t, err := r.target(c, ids.mapped, row.number)
	if err != nil {
		r.complain(row.number, ids.at, err)
		return
	}
	for _, s := range r.sources {
		c, given := r.cell(row, s)
		if !given || s.Name == sheet.ID {
			continue
		}
		if text, differs, err := r.compare(t, s, c); err != nil {
			r.complain(row.number, s.at, err)
		} else if differs {
			t.changes = append(t.changes, sheet.Change{File: t.file, Column: s.Column, Text: text})
		}
	}
	r.targets = append(r.targets, t)
}

// target finds the record that an id means, or names a new one. A mapped column may hold names.
func (r *reader) target(c cell, mapped bool, number int) (target, error) {
	id := norm.NFC.String(strings.TrimPrefix(plainSpaces(c.text), "'"))
	var none content.Project // in which no id is taken
	if mapped && r.taken[folded(id)] == nil && !c.exact {
		id = workspace.Slug(id, "")
	}
	first, repeated := r.rowOf[folded(id)]
	record := r.taken[folded(id)]
	switch {
	case c.fault != "":
		return target{}, errors.New(c.fault)
	case id == "":
		return target{}, errors.New("this row has no id")
	case repeated:
		return target{}, fmt.Errorf("row %d has the id %s too. Keep one of them", first, quote(id))
	}
	r.rowOf[folded(id)] = number
	switch {
	case record != nil && record.Kind() != r.kind:
		return target{}, fmt.Errorf("the id %s is taken by %s, which is not among the %s", quote(id), record.File(), r.kind)
	case record != nil && norm.NFC.String(record.ID()) != id && !mapped:
		return target{}, fmt.Errorf("the id %s differs only in letter case from %s. Write that, or another id", quote(id), quote(record.ID()))
	case record != nil:
		return target{row: number, id: record.ID(), file: record.File(), record: record}, nil
	case len(id) > longestID:
		return target{}, fmt.Errorf("the id %s is too long for a file's name", quote(id))
	}
	for padded := "0" + id; wholeNumber.MatchString(id) && len(padded) < 12; padded = "0" + padded {
		if r.taken[padded] != nil {
			return target{}, fmt.Errorf("the id %s may be %s, whose zeros a spreadsheet has dropped. Format the cell as text, and type it again", quote(id), quote(padded))
		}
	}
	return target{row: number, id: id, file: path.Join(string(r.kind), id+".json")}, none.CheckID(r.kind, id)
}

// compare returns a cell as it would be typed, and whether that differs from what the record has.
func (r *reader) compare(t target, s source, c cell) (text string, differs bool, err error) {
	if c.fault != "" {
		return "", false, errors.New(c.fault)
	}
	var present sheet.Cell
	if t.record != nil {
		present = s.Cell(r.project, t.record)
	}
	if c.blank() {
		return "", present.Origin == form.Own && !s.Holds(present, ""), nil
	}
	// The first of the texts is what the cell says. The others are only tried against the record.
	texts := []string{c.text, unguarded(c.text), strings.TrimSpace(c.text)}
	if r.table.separator != 0 {
		texts[0], texts[1] = texts[1], texts[0]
	}
	if strings.Contains(c.text, "\ufffd") && c.text == outsideXML.ReplaceAllString(present.Text, "\ufffd") {
		return "", false, nil
	}
	if s.IsNumber() || s.Field.Type == schema.Any && present.IsNumber {
		readings := r.notation.readings(c)
		if len(readings) > 1 {
			err = ambiguity(c.text, readings)
		}
		texts = s.scale(readings)
	}
	if slices.ContainsFunc(texts, func(text string) bool { return s.Holds(present, text) || r.untouched(t, s, present, text) }) {
		return "", false, nil
	}
	if err == nil && isFormulaError(texts[0]) {
		err = fmt.Errorf("its formula gives the error %s", texts[0])
	}
	if err == nil {
		_, err = s.Parse(texts[0])
	}
	return texts[0], true, err
}

func isFormulaError(text string) bool {
	return slices.Contains([]string{"#NAME?", "#REF!", "#VALUE!", "#DIV/0!", "#N/A", "#NUM!", "#ERROR!"}, text)
}

// untouched reports whether an inherited cell says what it did when it was exported.
func (r *reader) untouched(t target, s source, present sheet.Cell, text string) bool {
	exported, known := r.table.inherited[[2]string{t.id, s.Name}]
	if !known || present.Origin == form.Own || t.record == nil {
		return false
	}
	was, _ := s.Parse(exported)
	now, err := s.Parse(text)
	return err == nil && was == now
}

// scale multiplies numbers by the source's factor, and rounds those that must be whole.
func (s source) scale(texts []string) []string {
	for i, text := range texts {
		if n, err := sheet.ReadNumber(s.Field, text); err == nil && s.factor != 0 {
			if n = sheet.Tidy(n * s.factor); s.Field.Type == schema.Integer {
				n = math.Round(n)
			}
			texts[i] = jsondoc.Decimal(n)
		}
	}
	return texts
}
