package spreadsheet

import (
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/towersmith/towersmith/internal/format/jsondoc"
	"github.com/towersmith/towersmith/internal/project/sheet"
	"github.com/towersmith/towersmith/schema"
)

// Options say how to read a table.
type Options struct {
	// Mappings name the file's own columns. With any, a column that is neither
	// mapped nor known is skipped. With none, only a column of remarks is.
	Mappings []Mapping
	// Unfinished says that more mappings may follow, so that an unknown column is judged as it is with none.
	Unfinished bool
	// Fills give every row a value.
	Fills   []Fill
	Decimal Decimal
	// AllCells counts each cell that differs from the project, whatever was exported or imported before.
	AllCells bool
	// Choices settle clashes, by their keys, and Prefer settles the rest.
	Choices map[Clash]Side
	Prefer  Side
	// Receipts are from ReceiptsOf. Without them, no earlier import is known of.
	Receipts Receipts
}

// A Mapping reads the cells under Header as those of Column, or skips them if that is empty.
type Mapping struct {
	Header, Column string
	// Factor scales numbers, unless it is 0.
	Factor float64
}

// A Fill is a column that the file doesn't have, with the same text in each row.
type Fill struct{ Column, Text string }

var scaled = regexp.MustCompile(`^(.*?)\s*([*×/÷][^*×/÷]*)$`)

// ParseMapping reads HEADER=COLUMN, which may end in a factor, as in "range=weapon.range/100".
func ParseMapping(text string) (m Mapping, err error) {
	at := strings.LastIndex(text, "=")
	if at < 0 || strings.TrimSpace(text[:at]) == "" {
		return m, fmt.Errorf(`%q must be HEADER=COLUMN, such as "attack cd=weapon.cooldown"`, text)
	}
	m.Header, m.Column = text[:at], strings.TrimSpace(text[at+1:])
	if match := scaled.FindStringSubmatch(m.Column); match != nil {
		m.Column = match[1]
		m.Factor, err = ParseFactor(match[2])
	}
	return m, err
}

// ParseFactor reads "0.01", "*0.01" or "/100". Nothing at all gives 0.
func ParseFactor(text string) (float64, error) {
	text = strings.TrimSpace(text)
	if text == "" {
		return 0, nil
	}
	factor, err := sheet.ReadNumber(&schema.Field{}, strings.TrimLeft(text, "*×x/÷"))
	if strings.HasPrefix(text, "/") || strings.HasPrefix(text, "÷") {
		factor = 1 / factor
	}
	if err != nil || factor == 0 || math.IsInf(factor, 0) {
		return 0, fmt.Errorf("%s is no factor. Write a number other than 0, as in *0.5 or /100", quote(text))
	}
	return factor, nil
}

func quote(text string) string { return strconv.Quote(jsondoc.Clip(text)) }

// tidyHeader takes away the spaces and line breaks that only lay a header out.
func tidyHeader(text string) string {
	return norm.NFC.String(strings.Join(strings.Fields(spaces.Replace(strings.Trim(text, byteOrderMark))), " "))
}

func sameHeader(a, b string) bool { return strings.EqualFold(tidyHeader(a), tidyHeader(b)) }
