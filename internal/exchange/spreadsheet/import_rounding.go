package spreadsheet

import (
	"math"
	"regexp"
	"strconv"
	"strings"

	"github.com/towersmith/towersmith/internal/project/sheet"
)

// A spreadsheet saves a CSV file as it shows it, so a number may come back rounded with no edit.

// isExcelRounding reports whether text is a long fraction as Excel shows it with no format, with eight or nine decimals.
func isExcelRounding(text string, n float64) bool {
	text = strings.Replace(text, ",", ".", 1)
	_, decimals, _ := strings.Cut(text, ".")
	return len(text) >= 10 && decimals != "" && strconv.FormatFloat(n, 'f', len(decimals), 64) == text
}

var shownNumber = regexp.MustCompile(`^-?\d+(?:[.,](\d+))?(%?)$`)

// grain returns the least difference that a number's text can show, or 0 if it is no plain number.
func (s *source) grain(text string) float64 {
	match := shownNumber.FindStringSubmatch(text)
	if match == nil {
		return 0
	}
	grain, _ := sheet.ReadNumber(s.Field, "1"+match[2]) // which is a number
	return grain / math.Pow10(len(match[1]))
}

// findRounded marks the cells that a column's format may have rounded. A format shows in that all
// the column's numbers have one grain, and that one was padded to it, or that several fit it.
func (m *matcher) findRounded(s *source) {
	var rounded []*cellVersions
	shared, padded := 0.0, false
	for _, t := range m.targets {
		c := t.cell(s.Name)
		if c == nil || c.blank() {
			continue
		}
		grain, was := s.grain(c.texts[0]), s.CellOf(c.exported.Text)
		if grain == 0 || shared != 0 && grain != shared {
			return
		}
		now, _ := sheet.ReadNumber(s.Field, c.texts[0]) // it has a grain
		shared = grain
		switch {
		case !was.IsNumber:
		case !c.edited:
			padded = padded || grain < s.grain(was.Text)
		case sheet.Tidy(math.Round(sheet.Tidy(was.Number/grain))*grain) == sheet.Tidy(now):
			rounded = append(rounded, c)
		}
	}
	for _, c := range rounded {
		c.rounded = padded || len(rounded) > 1
	}
}
