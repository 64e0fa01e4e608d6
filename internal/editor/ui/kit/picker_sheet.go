package kit

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
)

const (
	// MostSheetColumns can be told apart in a picker.
	MostSheetColumns = 56
	sheetsWidth      = 680
	sheetsHeight     = 440
)

var gridCell = fyne.NewSize(61, 64)

// width is that of the popover.
func (p *Picker) width() float32 {
	width := float32(pickerWidth)
	for _, sheet := range p.Sheets {
		width = max(width, min(float32(sheet.Columns)*32+sheetMargin, sheetsWidth))
	}
	return width
}

// sheetMargin is what the popover's padding and its scroll bar take.
const sheetMargin = 24

func (p *Picker) columns() int { return int((p.width() - sheetMargin) / gridCell.Width) }

func (p *Picker) showsSheets() bool { return len(p.Sheets) > 0 && p.search == "" }

// layOutSheets puts the sheets among the rows of a grid.
func (p *Picker) layOutSheets() {
	grid := func(rows []*Pressable) fyne.CanvasObject {
		cells := container.NewGridWithColumns(p.columns(), AppendObjects(nil, rows)...)
		SetShown(cells, len(rows) > 0)
		return cells
	}
	first := min(p.SheetsAfter, len(p.rows))
	p.list.Layout, p.list.Objects = Column(4).Layout, []fyne.CanvasObject{grid(p.rows[:first])}
	for i := range p.Sheets {
		if i == len(p.sheets) {
			p.sheets = append(p.sheets, NewSheetView(p.Sheets[i], p.width()-sheetMargin, p.Current, func(cells []int) { p.pick(Option{Value: p.Sheets[i].Value(cells[0])}) }))
		}
		p.list.Objects = append(p.list.Objects, p.sheets[i].Caption, Row(0, -1, p.sheets[i]))
	}
	p.list.Objects = append(p.list.Objects, grid(p.rows[first:]))
}

// scrollToCell shows the current cell, and reports whether there is one.
func (p *Picker) scrollToCell() bool {
	for _, s := range p.sheets {
		if top, found := OffsetIn(p.list, s); found && s.current >= 0 {
			room, middle := p.scroll.Size().Height, top+float32(s.current/s.Columns)*s.side
			last := top + s.MinSize().Height - room // shows the sheet's last row, and all of it if it fits
			p.scroll.ScrollToOffset(fyne.NewPos(0, max(min(last, max(middle-room/2, top)), 0)))
			return true
		}
	}
	return false
}
