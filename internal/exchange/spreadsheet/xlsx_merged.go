package spreadsheet

import (
	"slices"
	"sort"
	"strings"

	"github.com/xuri/excelize/v2"

	"github.com/towersmith/towersmith/internal/format/xslices"
	"github.com/towersmith/towersmith/internal/project/sheet"
)

// A span is the columns and the rows of a merged cell, from 1 and with both ends.
type span struct{ left, top, right, bottom int }

// spread gives each part of a merged cell the value that is shown across it, which is its first part's.
func (r bookReader) spread(t *Table) error {
	merges, err := r.GetMergeCells(t.Tab, true)
	if err != nil {
		return errDamaged
	}
	width, added := 0, 0
	for _, row := range t.rows {
		width = max(width, len(row.cells))
	}
	from := func(number int) int {
		return sort.Search(len(t.rows), func(i int) bool { return t.rows[i].number >= number })
	}
	for _, merge := range merges {
		var s span // GetMergeCells has read these names
		s.left, s.top, _ = excelize.CellNameToCoordinates(merge.GetStartAxis())
		s.right, s.bottom, _ = excelize.CellNameToCoordinates(merge.GetEndAxis())
		s.right = min(s.right, width)
		if s.left > s.right {
			continue
		}
		rows := t.rows[from(s.top):from(s.bottom+1)]
		for i := range rows {
			lacking := max(s.right-len(rows[i].cells), 0)
			added += lacking
			if added > maxCells {
				return errManyCells
			}
			rows[i].cells = append(rows[i].cells, make([]cell, lacking)...)
		}
		s.fill(rows)
	}
	t.rows = slices.DeleteFunc(t.rows, func(r row) bool { return r.filled() == 0 })
	return nil
}

// fill overwrites the covered cells, in which a spreadsheet may keep values that it doesn't show.
func (s span) fill(rows []row) {
	var shown cell
	if len(rows) > 0 && rows[0].number == s.top {
		shown = rows[0].cells[s.left-1]
	}
	for _, row := range rows {
		for column := s.left; column <= s.right; column++ {
			shown.fromLeft, shown.fromAbove = column > s.left, row.number > s.top
			row.cells[column-1] = shown
		}
	}
}

// filled counts the values that begin in a row.
func (r row) filled() int {
	return xslices.Count(r.cells, func(c cell) bool { return !c.blank() && !c.fromLeft && !c.fromAbove })
}

// heading returns the text of a row that is one cell merged across the table, and so no record.
func (r row) heading() (text string, ok bool) {
	i := slices.IndexFunc(r.cells, func(c cell) bool { return c.fromLeft && !c.fromAbove && !c.blank() })
	if i < 0 || r.filled() > 1 {
		return "", false
	}
	return r.cells[i].text, true
}

// joinHeader makes one row of a header that is merged down over several, and returns the rows after it.
func joinHeader(rows []row, finder sheet.Finder) (header row, body []row) {
	height := 1
	for height < min(len(rows), headRows) && slices.ContainsFunc(rows[height].cells, func(c cell) bool { return c.fromAbove && !c.blank() }) {
		height++
	}
	header.number = rows[height-1].number
	var stacks [][]string
	for _, row := range rows[:height] {
		for i, c := range row.cells {
			if i == len(stacks) {
				stacks, header.cells = append(stacks, nil), append(header.cells, cell{})
			}
			if !c.blank() && !c.fromAbove {
				stacks[i], header.cells[i] = append(stacks[i], tidyHeader(c.text)), c
			}
		}
	}
	for i, stack := range stacks {
		if header.cells[i].fromLeft {
			header.cells[i] = cell{}
		} else if len(stack) > 1 {
			// "weapon" may stand over "damage", "Combat" over "weapon.damage", or that over its unit.
			names := append([]string{strings.Join(stack, ".")}, stack...)
			if at := slices.IndexFunc(names, func(name string) bool { _, err := finder.Find(name); return err == nil }); at >= 0 {
				header.cells[i].text = names[at]
			}
		}
	}
	return header, rows[height:]
}
