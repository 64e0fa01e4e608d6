package spreadsheet

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/xuri/excelize/v2"

	"github.com/towersmith/towersmith/internal/format/xslices"
	"github.com/towersmith/towersmith/internal/project/form"
	"github.com/towersmith/towersmith/internal/project/sheet"
	"github.com/towersmith/towersmith/schema"
)

// stampTab is a hidden copy of the stamps. Their column is hidden too, and so is easily
// deleted with its neighbours, but only the column survives saving as CSV.
const stampTab = "as exported"

// textFormat is the number format under which a spreadsheet takes all that is typed as text.
const textFormat = 49

// A cellStyle is how a cell is styled.
type cellStyle struct{ header, text, inherited bool }

type workbook struct {
	*excelize.File
	styles map[cellStyle]int
}

func writeWorkbook(g grid, tab string) ([]byte, error) {
	w := workbook{excelize.NewFile(), map[cellStyle]int{}}
	defer w.Close()
	_, err := w.NewSheet(stampTab)
	err = errors.Join(err, w.SetSheetName(w.GetSheetName(0), tab), w.SetSheetVisible(stampTab, false), w.addStyles())
	if err == nil {
		err = errors.Join(w.writeTab(g, tab), w.writeStamps(g))
	}
	if err != nil {
		return nil, err
	}
	file, err := w.WriteToBuffer()
	return file.Bytes(), err
}

func (w workbook) addStyles() (err error) {
	for _, l := range []cellStyle{{header: true}, {}, {text: true}, {inherited: true}, {text: true, inherited: true}} {
		style := &excelize.Style{Font: &excelize.Font{Family: "Calibri", Size: 11, Bold: l.header, Italic: l.inherited}}
		if l.text {
			style.NumFmt = textFormat
		}
		if l.inherited {
			style.Font.Color = "808080"
		}
		if l.header {
			style.Fill = excelize.Fill{Type: "pattern", Pattern: 1, Color: []string{"E4E8EF"}}
		}
		w.styles[l], err = w.NewStyle(style)
		if err != nil {
			break
		}
	}
	return err
}

func isText(c sheet.Column) bool {
	return !c.IsNumber() && c.Field.Type != schema.Bool && c.Field.Type != schema.Any
}

func (w workbook) writeTab(g grid, tab string) error {
	out, err := w.NewStreamWriter(tab)
	if err != nil {
		return err
	}
	err = w.layOut(out, g)
	values := xslices.Map(g.headers(), func(name string) any { return excelize.Cell{StyleID: w.styles[cellStyle{header: true}], Value: name} })
	err = errors.Join(err, out.SetRow("A1", values))
	for n := 0; n < len(g.rows) && err == nil; n++ {
		for i, c := range g.rows[n] {
			inherited := c.Origin == form.Inherited || c.Origin == form.Default
			values[i] = nil
			if c.Origin != form.Unset {
				values[i] = w.cell(g.columns[i], c, inherited)
			}
		}
		err = out.SetRow(fmt.Sprint("A", n+2), values)
	}
	return errors.Join(err, out.Flush())
}

func (w workbook) writeStamps(g grid) error {
	out, err := w.NewStreamWriter(stampTab)
	if err != nil {
		return err
	}
	for n := 0; n < len(g.rows) && err == nil; n++ {
		parts := xslices.Map(cutIntoParts(g.stamps[n]), func(part string) any { return part })
		err = out.SetRow(fmt.Sprint("A", n+1), parts)
	}
	return errors.Join(err, out.Flush())
}

func (w workbook) layOut(out *excelize.StreamWriter, g grid) error {
	err := out.SetPanes(&excelize.Panes{Freeze: true, XSplit: 1, YSplit: 1, TopLeftCell: "B2", ActivePane: "bottomRight"})
	for i, column := range slices.Backward(g.columns) { // each goes before the last, and Excel needs them in order
		width := utf8.RuneCountInString(column.Name)
		for _, cells := range g.rows {
			width = max(width, min(utf8.RuneCountInString(cells[i].Text), 36))
		}
		err = errors.Join(err, out.SetColWidth(i+1, i+1, float64(min(width, 60)+3)), out.SetColStyle(i+1, i+1, w.styles[cellStyle{text: isText(column)}]))
		if strings.HasPrefix(column.Name, stampHeader) {
			err = errors.Join(err, out.SetColVisible(i+1, i+1, false))
		}
	}
	return err
}

func (w workbook) cell(column sheet.Column, c sheet.Cell, inherited bool) excelize.Cell {
	style := w.styles[cellStyle{inherited: inherited}]
	switch {
	case c.IsNumber:
		return excelize.Cell{StyleID: style, Value: c.Number}
	case isTruth(column, c):
		return excelize.Cell{StyleID: style, Value: c.Text == "true"}
	default:
		return excelize.Cell{StyleID: w.styles[cellStyle{text: true, inherited: inherited}], Value: c.Text}
	}
}
