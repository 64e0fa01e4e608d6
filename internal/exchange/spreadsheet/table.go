// Package spreadsheet writes a kind of record as a CSV or xlsx file, and reads
// one back, as people and their spreadsheets save it.
//
// [Export] writes a file. [Read] gives a file's [Table], [NewPlan] works out what
// it would change, and [Plan.Apply] does that as one command.
//
// An import is three-way. Each exported row carries a stamp of what it held, so
// only a cell that differs from its stamp counts, and it is a [Clash] if the
// project has changed it too. It has three steps, in the files named import_: a
// reader finds the columns, a matcher the rows' records, and a merger the changes.
package spreadsheet

import (
	"bytes"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/format/atomicfile"
	"github.com/towersmith/towersmith/internal/format/textfile/encodings"
	"github.com/towersmith/towersmith/internal/format/xslices"
)

// The limits on a file.
const (
	maxBytes   = 64 << 20 // packed or not
	maxRows    = 100_000
	maxColumns = 16_384
	maxCells   = 2_000_000
)

var (
	errTooLarge   = errors.New("it is larger than the limit of 64 MiB")
	errManyRows   = errors.New("it has more than the limit of 100,000 rows")
	errManyCells  = errors.New("it has more than the limit of 2 million cells, empty ones included. Copy the table to a new sheet")
	errManyColumn = errors.New("it has more than the limit of 16,384 columns, empty ones included")
)

// Extensions lists the endings of the files that Read is for.
func Extensions() []string { return []string{".xlsx", ".csv", ".tsv", ".txt"} }

// A Table is the cells of a file, or of one tab of a workbook.
type Table struct {
	// File is the file's name without its folder.
	File string
	// Tab is the one of a workbook's Tabs that was read.
	Tab  string
	Tabs []string

	// rows leaves out those that are empty.
	rows []row
	// separator is what stands between the cells of a text file, and 0 in a workbook.
	separator rune
	// spareStamps are those of a workbook's hidden tab.
	spareStamps []string
	// inherited holds the inherited cells of a workbook from before stamps, by id and header.
	inherited map[string]map[string]value
}

type row struct {
	// number counts from 1, as a spreadsheet does.
	number int
	cells  []cell
}

type cell struct {
	text string
	// exact says that the file stores a number, or that we wrote the text, so that its point is a decimal point.
	exact bool
	// fault says why the cell has no value that could be used.
	fault string
	// fromLeft and fromAbove say that it is part of a merged cell which begins there.
	fromLeft, fromAbove bool
}

func (c cell) blank() bool { return c.fault == "" && strings.TrimSpace(c.text) == "" }

func (t *Table) add(r row) error {
	if slices.ContainsFunc(r.cells, func(c cell) bool { return !c.blank() }) {
		t.rows = append(t.rows, r)
	}
	if len(t.rows) > maxRows {
		return errManyRows
	}
	return nil
}

// Read reads a file, whatever its name ends in. Of a workbook it reads the tab
// with that name, or if there is none, the first with an id column, or else with anything.
// encoding names that of a text file which is not UTF-8, or is empty.
func Read(path, tab, encoding string) (*Table, error) {
	named, err := encodings.Lookup(encoding)
	if err != nil {
		return nil, err
	}
	t := &Table{File: filepath.Base(path)}
	file, err := atomicfile.ReadUpTo(path, maxBytes)
	if len(file) > maxBytes {
		err = errTooLarge
	}
	switch {
	case err != nil:
	case bytes.HasPrefix(file, []byte("PK\x03\x04")):
		err = t.readWorkbook(file, tab)
	case bytes.HasPrefix(file, []byte("\xd0\xcf\x11\xe0")):
		err = errors.New("it is an old .xls workbook, or has a password. Save it as .xlsx or CSV, with no password")
	default:
		err = t.readText(file, named)
	}
	if err == nil && len(t.rows) == 0 {
		err = errors.New("it is empty")
	}
	if err != nil {
		return nil, fmt.Errorf("can't read %s: %w", path, atomicfile.Cause(err))
	}
	return t, nil
}

// GuessKind returns the kind that the tab or the file is named after, or else that of the first id which is known.
func (t *Table) GuessKind(p *content.Project) content.Kind {
	for _, name := range []string{t.Tab, t.File} {
		if kind := xslices.Find(content.Kinds(), func(kind content.Kind) bool { return strings.Contains(strings.ToLower(name), string(kind)) }); kind != "" {
			return kind
		}
	}
	for _, row := range t.rows {
		for _, kind := range content.Kinds() {
			if r := p.Lookup(kind, row.cells[0].text); r != nil {
				return r.Kind()
			}
		}
	}
	return content.Towers
}
