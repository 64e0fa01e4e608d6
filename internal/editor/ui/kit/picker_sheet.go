package kit

import (
	"image"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"
)

// A Sheet is cells that a picker shows as they are laid out.
type Sheet struct {
	Name           string
	Columns, Cells int
	// Value returns what picking a cell means, and Picture draws all the cells with a side of that many pixels.
	Value   func(cell int) string
	Picture func(side int) *image.RGBA
}

const (
	// MostSheetColumns can be told apart in a picker.
	MostSheetColumns = 56
	sheetsWidth      = 680
	sheetsHeight     = 440
	largestCell      = 48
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
			p.sheets = append(p.sheets, newSheetView(p, p.Sheets[i]))
		}
		p.list.Objects = append(p.list.Objects, p.sheets[i].caption, Row(0, -1, p.sheets[i]))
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

// A sheetView is one widget, however many cells its sheet has.
type sheetView struct {
	widget.BaseWidget
	Sheet
	picker           *Picker
	caption          *Text
	side             float32
	current, hovered int
	mark, hover      canvas.Rectangle
}

func newSheetView(p *Picker, sheet Sheet) *sheetView {
	s := &sheetView{Sheet: sheet, picker: p, caption: NewNote(sheet.Name, 1), current: -1, hovered: -1}
	s.side = min(float32(int(p.width()-sheetMargin)/sheet.Columns), largestCell)
	for cell := range sheet.Cells {
		if sheet.Value(cell) == p.Current {
			s.current = cell
		}
	}
	s.ExtendBaseWidget(s)
	return s
}

func (s *sheetView) Name() string { return "Sheet " + s.Sheet.Name }

func (s *sheetView) MinSize() fyne.Size {
	return fyne.NewSize(s.side*float32(s.Columns), s.side*float32((s.Cells+s.Columns-1)/s.Columns))
}

func (s *sheetView) CreateRenderer() fyne.WidgetRenderer {
	picture := &canvas.Raster{ScaleMode: canvas.ImageScaleFastest, Generator: func(width, _ int) image.Image { return s.Picture(max(width/s.Columns, 1)) }}
	s.mark.StrokeWidth, s.mark.StrokeColor = 2, theme.Color(theme.ColorNamePrimary)
	s.hover.StrokeWidth, s.hover.StrokeColor = 2, theme.Color(theme.ColorNameForeground)
	s.outline(&s.mark, s.current)
	s.outline(&s.hover, s.hovered)
	return &Renderer{Parts: []fyne.CanvasObject{picture, &s.mark, &s.hover}, OnLayout: func(fyne.Size) { picture.Resize(s.MinSize()) }}
}

func (s *sheetView) outline(box *canvas.Rectangle, cell int) {
	SetShown(box, cell >= 0)
	Place(box, float32(cell%s.Columns)*s.side, float32(cell/s.Columns)*s.side, s.side, s.side)
}

// cellAt returns -1 where there is none.
func (s *sheetView) cellAt(at fyne.Position) int {
	column := int(at.X / s.side)
	if cell := int(at.Y/s.side)*s.Columns + column; at.X >= 0 && at.Y >= 0 && column < s.Columns && cell < s.Cells {
		return cell
	}
	return -1
}

func (s *sheetView) point(cell int) {
	if cell == s.hovered {
		return
	}
	s.hovered = cell
	s.outline(&s.hover, cell)
	s.hover.Refresh()
	if cell < 0 {
		s.caption.SetText(s.Sheet.Name)
	} else {
		s.caption.SetText(s.Value(cell))
	}
}

func (s *sheetView) MouseIn(e *desktop.MouseEvent)    { s.MouseMoved(e) }
func (s *sheetView) MouseMoved(e *desktop.MouseEvent) { s.point(s.cellAt(e.Position)) }
func (s *sheetView) MouseOut()                        { s.point(-1) }

func (s *sheetView) Tapped(e *fyne.PointEvent) {
	if cell := s.cellAt(e.Position); cell >= 0 && !IsEcho(e) {
		s.picker.pick(Option{Value: s.Value(cell)})
	}
}
