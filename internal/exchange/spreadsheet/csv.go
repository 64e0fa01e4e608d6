package spreadsheet

import (
	"bytes"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"

	"github.com/towersmith/towersmith/internal/format/textfile"
	"github.com/towersmith/towersmith/internal/project/sheet"
)

const (
	byteOrderMark = "\ufeff"
	// headRows is how far down the header may be.
	headRows = 50
)

var (
	separatorLine = regexp.MustCompile(`(?i)^"?sep=(.)"?[,;\t]*\n`)
	// risky matches text that a spreadsheet would take for a formula, a number, a date or a truth.
	risky = regexp.MustCompile(`(?i)^'*(\s*[-=+@]|[\t\r]|[\s(]*[$€£]?[.,]?\d[-\d\s.,:/%e+)]*$|(true|false)$|` +
		`(\d+[-/ ])?(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)(uary|ruary|ch|il|e|y|ust|t|tember|ober|ember)?[-/ ]?\d+$|` +
		`\d+[-/ ](jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)$)`)
	wholeNumber = regexp.MustCompile(`^(0|[1-9]\d{0,9})$`)
)

func isRisky(text string) bool {
	return risky.MatchString(text) || formulaError(strings.TrimLeft(text, "'")) != nil
}

// escaped puts an apostrophe before text that a spreadsheet would not give back as it is.
func escaped(text string) string {
	if isRisky(text) && !wholeNumber.MatchString(text) {
		return "'" + text
	}
	return text
}

func unescaped(text string) string {
	if rest, ok := strings.CutPrefix(text, "'"); ok && isRisky(rest) {
		return rest
	}
	return text
}

func writeText(g grid, separator rune) ([]byte, error) {
	var text bytes.Buffer
	w := csv.NewWriter(&text)
	w.Comma = separator
	lines := [][]string{g.headers()}
	for _, cells := range g.rows {
		line := make([]string, len(cells))
		for i, c := range cells {
			line[i] = c.Text
			if !c.IsNumber && !isTruth(g.columns[i], c) {
				line[i] = escaped(c.Text)
			}
		}
		lines = append(lines, line)
	}
	err := w.WriteAll(lines)
	// Excel reads UTF-8 only behind a mark, which trips many scripts, so ASCII goes without.
	if utf8.RuneCount(text.Bytes()) != text.Len() {
		return append([]byte(byteOrderMark), text.Bytes()...), err
	}
	return text.Bytes(), err
}

// decode turns a file into UTF-8 with plain line ends.
func decode(file []byte, named encoding.Encoding) (string, error) {
	plain, err := textfile.DecodeAs(file, named)
	if err != nil {
		return "", err
	}
	text := strings.NewReplacer("\r\r\n", "\n", "\r\n", "\n", "\r", "\n").Replace(strings.TrimLeft(string(plain), byteOrderMark))
	return strings.TrimRight(text, "\x1a"), textfile.CheckMerged(plain)
}

func (t *Table) readText(file []byte, named encoding.Encoding) error {
	text, err := decode(file, named)
	if err != nil {
		return err
	}
	if match := separatorLine.FindStringSubmatch(text); match != nil {
		t.separator, _ = utf8.DecodeRuneInString(match[1])
		text = text[len(match[0]):] // Excel doesn't count it as a row either
	} else {
		t.separator = separatorOf(text)
	}
	if strings.Count(text, string(t.separator)) > 2*maxCells {
		return errManyCells
	}
	// A quote inside a plain cell is harmless, but to be lenient from the start
	// would let one that is never closed swallow the rows after it.
	err = t.readRows(text, false)
	if errors.Is(err, csv.ErrBareQuote) {
		err = t.readRows(text, true)
	}
	if fault, ok := errors.AsType[*csv.ParseError](err); ok {
		return fmt.Errorf("a cell in quotes on line %d is never closed, or holds a quote that isn't doubled", fault.StartLine)
	}
	return err
}

var spaceBeforeQuote = regexp.MustCompile(`[,;] +"`)

func newReader(text string, separator rune, lenient bool) *csv.Reader {
	r := csv.NewReader(strings.NewReader(text))
	r.Comma, r.FieldsPerRecord, r.LazyQuotes = separator, -1, lenient
	r.TrimLeadingSpace = lenient && separator != '\t' && spaceBeforeQuote.MatchString(text)
	return r
}

func (t *Table) readRows(text string, lenient bool) error {
	t.rows = nil
	r := newReader(text, t.separator, lenient)
	// breaks counts the line breaks inside cells, which start no row.
	for breaks, total := 0, 0; ; {
		fields, err := r.Read()
		switch total += len(fields); {
		case errors.Is(err, io.EOF):
			return nil
		case err != nil:
			return err
		case len(fields) > maxColumns:
			return errManyColumn
		case total > maxCells:
			return errManyCells
		}
		line, _ := r.FieldPos(0)
		next := row{line - breaks, make([]cell, len(fields))}
		for i, field := range fields {
			next.cells[i].text = field
			breaks += strings.Count(field, "\n")
		}
		if err := t.add(next); err != nil {
			return err
		}
	}
}

// separatorOf picks the separator that finds an id column, or else gives the most rows of one width.
func separatorOf(text string) rune {
	best, most := ',', 0
	for _, separator := range ",;\t|" {
		r := newReader(text[:min(len(text), 1<<20)], separator, true)
		score, widths := 0, map[int]int{}
		for range headRows {
			fields, err := r.Read()
			if err != nil {
				break
			}
			if slices.ContainsFunc(fields, func(field string) bool { return sameHeader(field, sheet.ID) }) {
				score = headRows + len(fields)
				break
			}
			widths[len(fields)]++
			if len(fields) > 1 {
				score = max(score, widths[len(fields)])
			}
		}
		if score > most {
			best, most = separator, score
		}
	}
	return best
}
