package grid

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/format/prose"
	"github.com/towersmith/towersmith/internal/format/xslices"
	"github.com/towersmith/towersmith/internal/project/sheet"
	"github.com/towersmith/towersmith/internal/project/usage"
	"github.com/towersmith/towersmith/schema"
)

// Sort orders the rows by a column as it is now, or with no key as the library does.
func (t *Table) Sort(key string, descending bool) {
	t.view().sortKey, t.view().descending = key, descending
	t.arrange()
}

// Sorting returns what was last given to Sort on this page.
func (t *Table) Sorting() (key string, descending bool) { return t.view().sortKey, t.view().descending }

// Filter keeps the rows that have some words, or that pass a test such as
// "damage > 10". "and" joins several.
func (t *Table) Filter(text string) {
	t.view().filter, t.Notice = text, Notice{}
	t.arrange()
	t.selectCursorRow()
}

// Filtering returns what was last given to Filter on this page.
func (t *Table) Filtering() string { return t.view().filter }

// A query filters and sorts the records of a page, by the columns on show.
type query struct {
	project *content.Project
	now     *calculator
	columns []Column
	view    *view
	// notice takes the complaint about a filter that can't be read.
	notice *Notice
	// missing gathers the figures that it needed, and that are still to be measured.
	missing []question
}

// valueOf returns what a cell is sorted and filtered by, and whether that is a number.
func (q *query) valueOf(c Column, r *content.Record) (f figure, isNumber bool) {
	if c.measure != nil {
		var known bool
		if f, known = q.now.figures[c.question(r)]; !known {
			q.missing = append(q.missing, c.question(r))
		}
		return f, f.text != ""
	}
	if c.Key == sheet.Name {
		return figure{text: r.Name()}, false
	}
	cell := c.stored.Cell(q.project, r)
	if cell.IsNumber {
		return figure{number: cell.Number, text: cell.Text}, true
	}
	return figure{text: shownText(Target{r, c.stored}.In(q.project), cell), formula: cell.IsFormula}, false
}

// sorted puts formulas after numbers, and empty cells last, whichever way it goes.
func (q *query) sorted(rows []*content.Record) []*content.Record {
	x := columnIndex(q.columns, q.view.sortKey)
	if x < 0 {
		return usage.ByName(rows)
	}
	values := make(map[*content.Record]figure, len(rows))
	for _, r := range rows {
		f, isNumber := q.valueOf(q.columns[x], r)
		f.text = prose.Fold(f.text)
		if isNumber {
			f.text = "0"
		}
		values[r] = f
	}
	slices.SortStableFunc(rows, func(first, second *content.Record) int {
		a, b := values[first], values[second]
		if a.text == "" || b.text == "" {
			return len(b.text) - len(a.text)
		}
		if a.formula && !b.formula {
			return 1
		} else if b.formula && !a.formula {
			return -1
		}
		if q.view.descending {
			a, b = b, a
		}
		return cmp.Or(cmp.Compare(a.text, b.text), cmp.Compare(a.number, b.number))
	})
	return rows
}

func (q *query) filtered(all []*content.Record) []*content.Record {
	rows := xslices.Map(all, func(r *content.Record) *content.Record { return q.project.Record(r.File()) })
	for part := range strings.SplitSeq(strings.ToLower(q.view.filter), " and ") {
		if strings.TrimSpace(part) != "" {
			keeps := q.readFilter(part)
			rows = slices.DeleteFunc(rows, func(r *content.Record) bool { return !keeps(r) })
		}
	}
	return rows
}

var filterTest = regexp.MustCompile(`^\s*([^<>=]+?)\s*([<>]=?|=)\s*(.*?)\s*$`)

func (q *query) readFilter(text string) func(*content.Record) bool {
	match := filterTest.FindStringSubmatch(text)
	if match == nil {
		return func(r *content.Record) bool { return q.mentions(r, text) }
	}
	c, found := q.columnCalled(match[1])
	limit, err := sheet.ReadNumber(&schema.Field{}, match[3])
	if !found {
		*q.notice = Notice{"No column on show is called “" + match[1] + "”.", true}
	}
	return func(r *content.Record) bool {
		if !found || match[3] == "" { // it is still being typed
			return true
		}
		f, isNumber := q.valueOf(c, r)
		if err != nil {
			return match[2] == "=" && strings.EqualFold(f.text, match[3])
		}
		if f.formula {
			*q.notice = Notice{Text: "Rows whose " + c.Title + " is a formula are left out, since that has no one value. To find them, filter by “=”."}
		}
		return isNumber && strings.Contains(match[2], [...]string{"<", "=", ">"}[cmp.Compare(sheet.Tidy(f.number), limit)+1])
	}
}

// columnCalled prefers a stored value: "damage" is the weapon's, and "damage a second" is measured.
func (q *query) columnCalled(name string) (Column, bool) {
	for _, title := range []func(Column) string{
		Column.FullTitle,
		func(c Column) string { return c.Key },
		func(c Column) string {
			if c.measure != nil && c.Enemy == nil {
				return ""
			}
			return c.Title
		},
	} {
		if x := slices.IndexFunc(q.columns, func(c Column) bool { return strings.EqualFold(title(c), name) }); x >= 0 {
			return q.columns[x], true
		}
	}
	return Column{}, false
}

// mentions looks for words in a record's id, its components, and its texts and formulas that are on show. "=" finds any formula.
func (q *query) mentions(r *content.Record, words string) bool {
	texts := []string{r.ID()}
	for component := range r.Value().Get("components").Members() {
		texts = append(texts, component)
	}
	for i := range q.columns {
		if c := &q.columns[i]; c.measure == nil && (!c.IsNumber() || r.Value().Get(c.stored.Pointer...).Text() != "") {
			f, _ := q.valueOf(*c, r)
			texts = append(texts, f.text)
		}
	}
	return prose.Matches(words, texts...)
}
