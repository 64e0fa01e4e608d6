package spreadsheet

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/natefinch/atomic"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/sheet"
	"github.com/towersmith/towersmith/internal/workspace"
	"github.com/towersmith/towersmith/schema"
)

// A grid is a kind's cells, row by row.
type grid struct {
	columns []sheet.Column
	rows    [][]sheet.Cell
}

func (g grid) headers() []string {
	names := make([]string, len(g.columns))
	for i, c := range g.columns {
		names[i] = c.Name
	}
	return names
}

func isTruth(column sheet.Column, c sheet.Cell) bool {
	return (column.Field.Type == schema.Bool || column.Field.Type == schema.Any) && (c.Text == "true" || c.Text == "false")
}

// mostInCell is the most characters that Excel keeps in a cell, whatever the file's format.
const mostInCell = 32_767

// newGrid leaves out, with a note, each column that a spreadsheet would cut short.
func newGrid(p *content.Project, kind content.Kind) (g grid, notes []string, err error) {
	records, columns := p.Records(kind), sheet.Columns(p, kind)
	if len(records) >= maxRows || len(columns) > maxColumns || (len(records)+1)*len(columns) > maxCells {
		return g, nil, fmt.Errorf("%d %s in %d columns are past the limit of a sheet: 100,000 rows, 16,384 columns and 2 million cells", len(records), kind, len(columns))
	}
	g.rows = make([][]sheet.Cell, len(records))
	cells := make([]sheet.Cell, len(records))
columns:
	for _, column := range columns {
		for i, r := range records {
			if cells[i] = column.Cell(p, r); len(cells[i].Text) >= mostInCell {
				notes = append(notes, fmt.Sprintf("The column %s is left out, since that of %s is too long for a cell.", column.Name, r.ID()))
				continue columns
			}
		}
		g.columns = append(g.columns, column)
		for i, c := range cells {
			g.rows[i] = append(g.rows[i], c)
		}
	}
	for _, r := range records {
		if !r.Written().IsObject() {
			notes = append(notes, fmt.Sprintf("%s can't be read, so its row is empty.", r.File()))
		}
	}
	return g, notes, nil
}

// CheckName says why a sheet can't be exported under a file's name, or returns nil.
func CheckName(path string) error {
	if ending := strings.ToLower(filepath.Ext(path)); ending != ".xlsx" && ending != ".csv" && ending != ".tsv" {
		return fmt.Errorf("the name %q must end in .xlsx, .csv or .tsv", filepath.Base(path))
	}
	return nil
}

// Export writes a kind's records, with what they inherit, in the format that the
// file's name ends in. It returns notes on what it left out.
func Export(p *content.Project, kind content.Kind, path string) (notes []string, err error) {
	return ExportContext(context.Background(), p, kind, path)
}

// ExportContext is Export, but writes nothing once ctx is done.
func ExportContext(ctx context.Context, p *content.Project, kind content.Kind, path string) (notes []string, err error) {
	if err := CheckName(path); err != nil {
		return nil, err
	}
	g, notes, err := newGrid(p, kind)
	if err != nil {
		return nil, err
	}
	var file []byte
	switch strings.ToLower(filepath.Ext(path)) {
	case ".xlsx":
		file, err = writeWorkbook(g, string(kind))
	case ".tsv":
		file, err = writeText(g, '\t')
	default:
		file, err = writeText(g, ',')
	}
	if err = cmp.Or(err, ctx.Err()); err == nil {
		err = writeFile(path, file)
	}
	if err != nil {
		return nil, fmt.Errorf("can't write %s: %w", path, workspace.Cause(err))
	}
	return notes, nil
}

// writeFile replaces a file in one step, so that a failure leaves the old one.
func writeFile(path string, file []byte) error {
	switch info, err := os.Stat(path); {
	case err != nil || !info.Mode().IsRegular():
		return os.WriteFile(path, file, 0o666)
	case info.Mode().Perm()&0o222 == 0:
		return errors.New("it is read-only")
	}
	path, err := filepath.EvalSymlinks(path)
	if err != nil {
		return err
	}
	return atomic.WriteFile(path, bytes.NewReader(file))
}
