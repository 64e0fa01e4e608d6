package spreadsheet

import (
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"

	"golang.org/x/text/width"

	"github.com/towersmith/towersmith/internal/project/sheet"
)

// A Decimal says which mark stands before a number's fraction.
type Decimal string

// The marks. With Unknown, the file's other numbers must tell.
const (
	Unknown Decimal = ""
	Point   Decimal = "point"
	Comma   Decimal = "comma"
)

var (
	// ambiguous matches a number whose one mark may group thousands.
	ambiguous = regexp.MustCompile(`^[-+]?[1-9]\d{0,2}([.,])\d{3}%?$`)
	fraction  = regexp.MustCompile(`^[-+]?\d*([.,])\d+%?$`)
	// thousands matches groups of digits, with the marks between them and before the fraction.
	thousands = regexp.MustCompile(`^([-+]?[1-9]\d{0,2}(?:(?:,\d\d)+,\d{3}|(?:,\d{3})+|(?:\.\d{3})+|(?:[ '’]\d{3})+))(?:([.,])(\d+))?(%?)$`)
	spaces    = strings.NewReplacer("\u00a0", " ", "\u202f", " ", "\u2009", " ", "−", "-", "\u200b", "")
	ungrouped = strings.NewReplacer(",", "", ".", "", " ", "", "'", "", "’", "")
)

func plainSpaces(text string) string {
	return strings.Replace(strings.TrimSpace(spaces.Replace(text)), " %", "%", 1)
}

// plainDigits also narrows the full-width digits that East Asian keyboards type.
func plainDigits(text string) string { return plainSpaces(width.Fold.String(text)) }

// A notation is how one file writes numbers.
type notation struct {
	told Decimal
	// points and commas say that some number can only be read with that decimal mark.
	points, commas bool
}

func (n *notation) learn(c cell) {
	text, mark := plainDigits(c.text), ""
	if c.exact || ambiguous.MatchString(text) {
		return
	}
	if match := fraction.FindStringSubmatch(text); match != nil {
		mark = match[1]
	} else if match := thousands.FindStringSubmatch(text); match != nil {
		switch mark = match[2]; {
		case mark != "":
		case strings.Contains(match[1], ","):
			mark = "."
		case strings.Contains(match[1], "."):
			mark = ","
		}
	}
	n.points, n.commas = n.points || mark == ".", n.commas || mark == ","
}

// decimal returns the file's decimal mark, if it has been told or if its numbers agree on one.
func (n *notation) decimal() Decimal {
	switch {
	case n.told != Unknown || n.points == n.commas:
		return n.told
	case n.points:
		return Point
	default:
		return Comma
	}
}

// readings returns what a cell's number may mean, with a decimal point and no
// other mark: one text, or two if it is ambiguous. What is no number stays as it is.
func (n *notation) readings(c cell) []string {
	if c.exact {
		return []string{c.text}
	}
	text := strings.TrimPrefix(plainDigits(c.text), "'")
	if match := ambiguous.FindStringSubmatch(text); match != nil {
		whole, part := ungrouped.Replace(text), strings.Replace(text, ",", ".", 1)
		switch mark := n.decimal(); {
		case mark == Unknown:
			return []string{whole, part}
		case (match[1] == ",") == (mark == Comma):
			return []string{part}
		default:
			return []string{whole}
		}
	}
	if match := thousands.FindStringSubmatch(text); match != nil && (match[2] == "" || !strings.Contains(match[1], match[2])) {
		return []string{strings.TrimSuffix(ungrouped.Replace(match[1])+"."+match[3], ".") + match[4]}
	}
	return []string{text}
}

func ambiguity(text string, readings []string) error {
	part := readings[1]
	if !strings.HasSuffix(part, "%") {
		part = strings.TrimSuffix(strings.TrimRight(part, "0"), ".")
		if ambiguous.MatchString(part) {
			part += "0"
		}
	}
	return fmt.Errorf("%q may mean %s or %s. Write one of those, or say which mark is the decimal one", strings.TrimSpace(text), readings[0], part)
}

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
		if c == nil || c.blank() || s.IsFormula(c.texts[0]) {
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
