package spreadsheet

import (
	"fmt"
	"slices"
	"strings"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/format/jsondoc"
	"github.com/towersmith/towersmith/internal/format/nearest"
	"github.com/towersmith/towersmith/internal/format/prose"
	"github.com/towersmith/towersmith/internal/format/xslices"
	"github.com/towersmith/towersmith/internal/project/sheet"
	"github.com/towersmith/towersmith/schema"
)

// A reader finds a table's header and columns, reads its cells, and notes its problems in the plan.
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
	// stampAt is the column of stamps, or -1.
	stampAt int
}

// maxUnknown bounds the search for what misspelt headers were meant to be.
const maxUnknown = 200

// A source is where the values of one of the kind's columns come from.
type source struct {
	sheet.Column
	// at is the index of the file's column, or -1 for a fill.
	at     int
	factor float64
	fill   string
	mapped bool
}

// A Header is one of the file's columns, and the kind's column that it is read as, if any.
type Header struct {
	Text   string
	Column *sheet.Column
}

// rowWith returns the index of the first row near the top that holds a header, or -1.
func (t *Table) rowWith(header string) int {
	return slices.IndexFunc(t.rows[:min(len(t.rows), headRows)], func(r row) bool {
		return slices.ContainsFunc(r.cells, func(c cell) bool { return sameHeader(c.text, header) })
	})
}

// findHeader returns the index of the first row that names the id column, or else of the first full one.
func (r *reader) findHeader() int {
	id := sheet.ID
	for _, m := range r.Mappings {
		if sameHeader(m.Column, sheet.ID) {
			id = m.Header
		}
	}
	if at := r.table.rowWith(id); at >= 0 {
		return at
	}
	fullest, most := 0, 0
	for i, row := range r.table.rows[:min(len(r.table.rows), headRows)] {
		if n := row.filled(); n > most {
			fullest, most = i, n
		}
	}
	return fullest
}

// readHeader works out the sources. Its error is a fault of the options.
func (r *reader) readHeader() error {
	finder := sheet.NewFinder(r.project, r.kind)
	r.header, r.body = joinHeader(r.table.rows[r.findHeader():], finder)
	texts := xslices.Map(r.header.cells, func(c cell) string { return tidyHeader(c.text) })
	r.findParts(texts)
	r.stampAt = slices.IndexFunc(texts, func(text string) bool { return sameHeader(text, stampHeader) })
	if r.stampAt >= 0 {
		texts[r.stampAt] = ""
	}
	taken, err := r.readOptions(finder, texts)
	if err != nil {
		return err
	}
	var skipped, remarks []string
	skipsRest := len(r.Mappings) > 0 && !r.Unfinished
	for i, text := range texts {
		if fault := formulaError(text); fault != nil && !taken[i] {
			r.addProblem(r.header.number, i, fault)
		}
		if taken[i] || text == "" || text[0] == '#' {
			continue
		}
		column, err := finder.Find(text)
		switch first := r.sourceOf(column.Name); {
		case len(skipped)+len(remarks) == maxUnknown:
			r.addProblem(r.header.number, i, fmt.Errorf("more than %d columns are unknown, which is the limit", maxUnknown))
			return nil
		case err != nil && !skipsRest && !finder.Resembles(text) && !r.holdsValues(i):
			remarks = append(remarks, text)
		case err != nil && !skipsRest:
			skipped = append(skipped, text)
			r.addProblem(r.header.number, i, fmt.Errorf("%w To skip it, begin its header with #", err))
		case err != nil, first != nil && first.mapped:
			skipped = append(skipped, text)
		case first != nil:
			r.addProblem(r.header.number, i, fmt.Errorf("column %s is %s too. Keep one of them", columnName(first.at), column.Name))
		default:
			r.sources = append(r.sources, source{Column: column, at: i})
		}
	}
	if len(remarks) > 0 {
		r.note("These columns name no field, so they are skipped as remarks: %s.", strings.Join(remarks, ", "))
	}
	if len(skipped) > 0 && len(r.Mappings) > 0 && (skipsRest || len(r.plan.Problems) == 0) {
		r.note("These columns are not mapped, so they are skipped: %s.", strings.Join(skipped, ", "))
	}
	if r.sourceOf(sheet.ID) == nil {
		r.plan.Problems = slices.Insert(r.plan.Problems, 0, Problem{Row: r.header.number, Message: `No column is headed "id". Add one, or map a column to id: it says which record a row is.`})
	}
	r.listHeaders(texts)
	if ids := r.sourceOf(sheet.ID); ids != nil && ids.at >= 0 { // ids that are made of names leave the names as they are
		if column, err := finder.Find(texts[ids.at]); err == nil && column.Name == sheet.Name && r.sourceOf(column.Name) == nil {
			r.sources = append(r.sources, source{Column: column, at: ids.at})
		}
	}
	return nil
}

// holdsValues reports whether most of a column's cells are numbers or truths, which
// may be meant for the game under another name, as remarks are not.
func (r *reader) holdsValues(at int) bool {
	lead := 0
	for _, row := range r.body {
		c := r.joined(row, at)
		if c.blank() || c.fault != "" || r.isHeader(row) {
			continue
		}
		_, err := sheet.ReadNumber(&schema.Field{}, r.notation.readings(c)[0])
		if err == nil || strings.EqualFold(c.text, "true") || strings.EqualFold(c.text, "false") {
			lead++
		} else {
			lead--
		}
	}
	return lead > 0
}

// readOptions makes the sources that the options ask for, and returns the file's columns that they speak of.
func (r *reader) readOptions(finder sheet.Finder, texts []string) (map[int]bool, error) {
	taken := map[int]bool{}
	add := func(name string, s source) (err error) {
		switch s.Column, err = finder.Find(name); {
		case err != nil:
			return err
		case r.sourceOf(s.Name) != nil:
			return fmt.Errorf("%s is given twice", s.Name)
		case s.factor != 0 && !s.IsNumber():
			return fmt.Errorf("%s holds no numbers, so it can't be scaled", s.Name)
		case s.at < 0:
			_, err = s.Parse(s.fill)
		}
		s.mapped = true
		r.sources = append(r.sources, s)
		return err
	}
	for _, m := range r.Mappings {
		first := -1
		for i, text := range texts {
			if !sameHeader(text, m.Header) {
				continue
			}
			taken[i] = true
			if first < 0 {
				first = i
			} else if m.Column != "" {
				r.addProblem(r.header.number, i, fmt.Errorf("column %s has this header too. Rename one of them", columnName(first)))
			}
		}
		if first < 0 {
			return nil, fmt.Errorf("%s has no column %s.%s", r.table.File, quote(m.Header), nearest.Hint(m.Header, texts))
		}
		if m.Column != "" {
			if err := add(m.Column, source{at: first, factor: m.Factor}); err != nil {
				return nil, err
			}
		}
	}
	for _, fill := range r.Fills {
		if err := add(fill.Column, source{at: -1, fill: fill.Text}); err != nil {
			return nil, err
		}
	}
	return taken, nil
}

func (r *reader) sourceOf(name string) *source {
	if i := slices.IndexFunc(r.sources, func(s source) bool { return s.Name == name }); i >= 0 {
		return &r.sources[i]
	}
	return nil
}

func (r *reader) listHeaders(texts []string) {
	columns := map[int]*sheet.Column{}
	for i := range r.sources {
		if s := &r.sources[i]; columns[s.at] == nil {
			columns[s.at] = &s.Column
		}
	}
	for i, text := range texts {
		if text != "" {
			r.plan.Headers = append(r.plan.Headers, Header{text, columns[i]})
		}
	}
}

// addProblem notes a problem in a row, and in the file's column with that index, if there is one.
func (r *reader) addProblem(row, at int, err error) {
	p := Problem{Row: row, Column: columnName(at), Message: prose.Capitalize(err.Error())}
	if !strings.HasSuffix(p.Message, ".") && !strings.HasSuffix(p.Message, "?") {
		p.Message += "."
	}
	if at >= 0 && at < len(r.header.cells) {
		p.Header = jsondoc.Clip(tidyHeader(r.header.cells[at].text))
	}
	r.plan.Problems = append(r.plan.Problems, p)
}

func (r *reader) note(format string, args ...any) {
	if note := fmt.Sprintf(format, args...); len(r.plan.Notes) < maxNotes && !slices.Contains(r.plan.Notes, note) {
		r.plan.Notes = append(r.plan.Notes, note)
	}
}

func (r *reader) isHeader(row row) bool { return slices.Equal(row.cells, r.header.cells) }
