package spreadsheet

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/towersmith/towersmith/internal/project/sheet"
)

// Excel keeps 32,767 characters of a cell, whatever the file's format, so a column
// with a longer one is cut into parts, headed "waves (1 of 2)" and so on.
const (
	maxInPart = 32_000
	// continued begins each part but the first, which keeps it from looking like a number or a formula.
	continued = "..."
)

var partHeader = regexp.MustCompile(`^(.+) \(([1-9]\d{0,3}) of ([1-9]\d{0,3})\)$`)

func cutIntoParts(text string) []string {
	var parts []string
	for len(text) > maxInPart {
		end := maxInPart
		for end > maxInPart-utf8.UTFMax && (!utf8.RuneStart(text[end]) || text[end-1] == '\r') {
			end--
		}
		parts, text = append(parts, text[:end]), continued+text[end:]
	}
	return append(parts, text)
}

// cut returns the grid with each column that has a long cell in parts.
func (g grid) cut() grid {
	out := grid{rows: make([][]sheet.Cell, len(g.rows)), stamps: g.stamps}
	parts := make([][]string, len(g.rows))
	for i, column := range g.columns {
		count := 1
		for n, cells := range g.rows {
			parts[n] = cutIntoParts(cells[i].Text)
			count = max(count, len(parts[n]))
		}
		for k := range count {
			part := column
			if count > 1 {
				part.Name = fmt.Sprintf("%s (%d of %d)", column.Name, k+1, count)
			}
			out.columns = append(out.columns, part)
			for n, cells := range g.rows {
				var c sheet.Cell
				if k < len(parts[n]) {
					c = cells[i]
					c.Text = parts[n][k]
				}
				out.rows[n] = append(out.rows[n], c)
			}
		}
	}
	return out
}

// findParts gives the first part of each column the whole column's header, and takes the others' away.
func (r *reader) findParts(headers []string) {
	r.parts = map[int][]int{}
	place := map[string]int{}
	for i, header := range slices.Backward(headers) {
		place[strings.ToLower(header)] = i
	}
	for i, header := range headers {
		match := partHeader.FindStringSubmatch(header)
		if match == nil {
			continue
		}
		count, _ := strconv.Atoi(match[3])
		var found []int
		for k := 1; k <= count && len(found) == k-1; k++ {
			if at, ok := place[strings.ToLower(fmt.Sprintf("%s (%d of %d)", match[1], k, count))]; ok {
				found = append(found, at)
			}
		}
		switch {
		case len(found) == count:
			for _, at := range found {
				headers[at] = ""
			}
			headers[found[0]], r.parts[found[0]] = match[1], found[1:]
		case strings.HasPrefix(header, stampHeader) && match[2] == "1": // most stamps have only one part
			headers[i] = match[1]
		case header[0] != '#':
			headers[i] = ""
			r.note("Not every part of the column %s is there, so it is skipped.", match[1])
		}
	}
}

// joined returns a row's cell in a column, with its further parts.
func (r *reader) joined(row row, at int) (c cell) {
	if at < len(row.cells) {
		c = row.cells[at]
	}
	for _, next := range r.parts[at] {
		if next < len(row.cells) && !row.cells[next].blank() {
			c = cell{text: c.text + strings.TrimPrefix(row.cells[next].text, continued), fault: c.fault + row.cells[next].fault}
		}
	}
	return c
}
