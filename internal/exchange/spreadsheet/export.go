package spreadsheet

import (
	"cmp"
	"context"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/format/xslices"
	"github.com/towersmith/towersmith/internal/project/folder"
	"github.com/towersmith/towersmith/internal/project/form"
	"github.com/towersmith/towersmith/internal/project/sheet"
	"github.com/towersmith/towersmith/schema"
)

// A grid is a kind's cells, row by row.
type grid struct {
	columns []sheet.Column
	rows    [][]sheet.Cell
	// stamps holds the last column's cells again, whole.
	stamps []string
}

func (g grid) headers() []string {
	return xslices.Map(g.columns, func(c sheet.Column) string { return c.Name })
}

func isTruth(column sheet.Column, c sheet.Cell) bool {
	return (column.Field.Type == schema.Bool || column.Field.Type == schema.Any) && (c.Text == "true" || c.Text == "false")
}

var stampColumn = sheet.Column{Name: stampHeader, Field: &schema.Field{Type: schema.Text}}

// newGrid returns a kind's cells and stamps, with a note on each record that can't be read.
func newGrid(p *content.Project, kind content.Kind) (g grid, notes []string, err error) {
	records := p.Records(kind)
	fits := func(columns int) error {
		if len(records) >= maxRows || columns > maxColumns || (len(records)+1)*columns > maxCells {
			return fmt.Errorf("%d %s in %d columns are past the limit of a sheet: 100,000 rows, 16,384 columns and 2 million cells", len(records), kind, columns)
		}
		return nil
	}
	g.columns = sheet.Columns(p, kind)
	if err := fits(len(g.columns)); err != nil {
		return g, nil, err
	}
	g.rows = make([][]sheet.Cell, len(records))
	for n, r := range records {
		g.rows[n] = xslices.Map(g.columns, func(column sheet.Column) sheet.Cell { return column.Cell(p, r) })
		if !r.Written().IsObject() {
			notes = append(notes, fmt.Sprintf("%s can't be read, so its row is empty.", r.File()))
		}
	}
	g.stamps = g.packStamps(p, kind)
	for n, text := range g.stamps {
		g.rows[n] = append(g.rows[n], sheet.Cell{Text: text, Origin: form.Own})
	}
	g.columns = append(g.columns, stampColumn)
	g = g.cut()
	return g, notes, fits(len(g.columns))
}

// writers go by the ending of a file's name. Only a workbook has a tab.
var writers = map[string]func(g grid, tab string) ([]byte, error){
	".xlsx": writeWorkbook,
	".csv":  func(g grid, _ string) ([]byte, error) { return writeText(g, ',') },
	".tsv":  func(g grid, _ string) ([]byte, error) { return writeText(g, '\t') },
}

// CheckName says why a sheet can't be exported under a file's name, or returns nil.
func CheckName(path string) error {
	if writers[strings.ToLower(filepath.Ext(path))] == nil {
		return fmt.Errorf("the name %q must end in .xlsx, .csv or .tsv", filepath.Base(path))
	}
	return nil
}

// Export writes a kind's records, with what they inherit, in the format that the file's name
// ends in, unless ctx is done first. It returns notes on what it left out.
func Export(ctx context.Context, p *content.Project, kind content.Kind, path string, receipts Receipts) (notes []string, err error) {
	if err := CheckName(path); err != nil {
		return nil, err
	}
	g, notes, err := newGrid(p, kind)
	if err != nil {
		return nil, err
	}
	file, err := writers[strings.ToLower(filepath.Ext(path))](g, string(kind))
	if err = cmp.Or(err, ctx.Err()); err != nil {
		return nil, fmt.Errorf("can't write %s: %w", path, err)
	}
	if err := folder.Export(path, file); err != nil {
		return nil, err
	}
	_ = receipts.store(receipt{Stamps: g.stamps}) // the file has them too
	return notes, nil
}
