package grid

import (
	"errors"
	"fmt"
	"image"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/towersmith/towersmith/internal/format/prose"
)

// mostCopied keeps a grid of thousands by thousands from being read whole.
const mostCopied = 250_000

// runnable matches a text that a spreadsheet would run, and one that looks as if it had been guarded against that.
var runnable = regexp.MustCompile(`^'*[=+\-@]`)

// Copy returns the selected cells as a spreadsheet reads them, and whether there are any.
// Rows and columns with nothing selected are left out.
func (t *Table) Copy() (string, bool) {
	if count := t.Count(); count == 0 || count > mostCopied {
		return "", count > 0 && t.run(Plan{}, fmt.Errorf("that is %d cells, and at most %d can be copied at once", count, mostCopied))
	}
	rows, columns := t.lines()
	if missing := t.unmeasured(rows, columns); len(missing) > 0 {
		t.awaited, t.needed = append(t.awaited, missing...), len(t.awaited)+len(missing)
		return "", t.run(Plan{}, errors.New("nothing was copied, since some of those cells are still being measured. Copy again once the count above has finished"))
	}
	var out strings.Builder
	for _, y := range rows {
		fields := make([]string, len(columns))
		for i, x := range columns {
			if t.Has(image.Pt(x, y)) {
				fields[i] = t.copied(image.Pt(x, y))
			}
		}
		out.WriteString(strings.Join(fields, "\t") + "\n")
	}
	t.Notice = Notice{Text: "Copied " + prose.Count(t.Count(), "cell") + "."}
	return out.String(), true
}

func (t *Table) copied(at image.Point) string {
	c, r := t.Columns[at.X], t.Rows[at.Y]
	if c.measure != nil {
		f := t.now.figures[c.question(r)]
		if !f.exact {
			return f.text
		}
		return strconv.FormatFloat(f.number, 'g', 6, 64)
	}
	cell := c.stored.Cell(t.project, r)
	text := cell.Text
	if !cell.IsNumber && runnable.MatchString(text) {
		text = "'" + text
	}
	if strings.ContainsAny(text, "\t\r\n\"") {
		text = `"` + strings.ReplaceAll(text, `"`, `""`) + `"`
	}
	return text
}

// field matches one cell of tab-separated text, and what ends it. encoding/csv
// would drop empty lines, which are the empty cells of a single column.
var field = regexp.MustCompile(`\A(?:"((?:[^"]|"")*)"|([^\t\r\n]*))(\t|\r\n|\r|\n|\z)`)

func splitCells(text string) [][]string {
	var rows [][]string
	for ended := true; text != "" || !ended; {
		match := field.FindStringSubmatch(text)
		if ended {
			rows = append(rows, nil)
		}
		cell := strings.ReplaceAll(match[1], `""`, `"`) + match[2]
		if runnable.MatchString(cell) {
			cell = strings.TrimPrefix(cell, "'")
		}
		rows[len(rows)-1] = append(rows[len(rows)-1], cell)
		text, ended = text[len(match[0]):], match[3] != "\t"
	}
	return rows
}

// Paste writes a spreadsheet's cells, all or none. They repeat over a selection
// that they go into evenly, and else begin at its first cell.
func (t *Table) Paste(text string) {
	cells := splitCells(text)
	if len(cells) == 0 || t.Count() == 0 {
		return
	}
	size := image.Pt(len(slices.MaxFunc(cells, func(a, b []string) int { return len(a) - len(b) })), len(cells))
	rows, columns := t.lines()
	if len(rows)%size.Y != 0 || len(columns)%size.X != 0 {
		first := image.Pt(columns[0], rows[0])
		if room := t.size.Sub(first); size.X > room.X || size.Y > room.Y {
			t.run(Plan{}, fmt.Errorf("the clipboard has %s and %s, but from here there is room for %d and %d", prose.Count(size.Y, "row"), prose.Count(size.X, "column"), room.Y, room.X))
			return
		}
		t.Click(first, Alone)
		t.selectAt(first.Add(size).Sub(image.Pt(1, 1)), Extend)
		rows, columns = t.lines()
	}
	t.run(t.planPaste(cells, size.X, rows, columns))
}

func (t *Table) planPaste(cells [][]string, width int, rows, columns []int) (Plan, error) {
	plan := Plan{verb: "Paste"}
	for i, y := range rows {
		for j, x := range columns {
			line, c := cells[i%len(cells)], t.Columns[x]
			target := Target{t.Rows[y], c.stored}
			switch repeats := len(rows) > len(cells); {
			case j%width >= len(line) || !t.Has(image.Pt(x, y)):
			case !c.editable() || repeats && !fits(t.project, target):
				plan.skipped++
			default:
				if err := plan.put(t.project, target, line[j%width]); err != nil {
					return Plan{}, fmt.Errorf("nothing was pasted, because of row %d, column %d of the clipboard. %w", i%len(cells)+1, j%width+1, err)
				}
			}
		}
	}
	return plan, nil
}
