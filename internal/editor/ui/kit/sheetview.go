package kit

import (
	"image"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"
)

// A Sheet is cells that are shown as they are laid out.
type Sheet struct {
	Name           string
	Columns, Cells int
	// Value returns what picking a cell means, and Picture draws all the cells with a side of that many pixels.
	Value   func(cell int) string
	Picture func(side int) *image.RGBA
}

const largestCell = 48

// A SheetView is one widget, however many cells its sheet has.
type SheetView struct {
	widget.BaseWidget
	Sheet
	// Caption names the cell under the pointer. It is for the owner to place.
	Caption *Text
	onPick  func(cells []int)
	side    float32
	current int
	// pointed is the cell under the pointer, or all those of a drag.
	pointed     image.Rectangle
	pressed     image.Point
	mark, hover canvas.Rectangle
}

// NewSheetView fits a sheet to a width, and marks the cell of one value. onPick gets the cell of a click, or all in the box of a drag.
func NewSheetView(sheet Sheet, width float32, current string, onPick func(cells []int)) *SheetView {
	s := &SheetView{Sheet: sheet, Caption: NewNote(sheet.Name, 1), onPick: onPick, current: -1}
	s.side = min(float32(int(width)/sheet.Columns), largestCell)
	for cell := range sheet.Cells {
		if sheet.Value(cell) == current {
			s.current = cell
		}
	}
	s.ExtendBaseWidget(s)
	return s
}

// Name implements Named.
func (s *SheetView) Name() string { return "Sheet " + s.Sheet.Name }

func (s *SheetView) bounds() image.Rectangle {
	return image.Rect(0, 0, s.Columns, (s.Cells+s.Columns-1)/s.Columns)
}

// MinSize is that of all its cells.
func (s *SheetView) MinSize() fyne.Size {
	return fyne.NewSize(s.side*float32(s.Columns), s.side*float32(s.bounds().Dy()))
}

// CreateRenderer implements fyne.Widget.
func (s *SheetView) CreateRenderer() fyne.WidgetRenderer {
	picture := &canvas.Raster{ScaleMode: canvas.ImageScaleFastest, Generator: func(width, _ int) image.Image { return s.Picture(max(width/s.Columns, 1)) }}
	s.mark.StrokeWidth, s.mark.StrokeColor = 2, theme.Color(theme.ColorNamePrimary)
	s.hover.StrokeWidth, s.hover.StrokeColor = 2, theme.Color(theme.ColorNameForeground)
	s.outline(&s.mark, cellBox(image.Pt(s.current%s.Columns, s.current/s.Columns)).Intersect(s.bounds()))
	s.outline(&s.hover, s.pointed)
	return &Renderer{Parts: []fyne.CanvasObject{picture, &s.mark, &s.hover}, OnLayout: func(fyne.Size) { picture.Resize(s.MinSize()) }}
}

func (s *SheetView) outline(box *canvas.Rectangle, cells image.Rectangle) {
	SetShown(box, !cells.Empty())
	Place(box, float32(cells.Min.X)*s.side, float32(cells.Min.Y)*s.side, float32(cells.Dx())*s.side, float32(cells.Dy())*s.side)
}

func cellBox(at image.Point) image.Rectangle {
	return image.Rectangle{Min: at, Max: at.Add(image.Pt(1, 1))}
}

func (s *SheetView) cellAt(at fyne.Position) image.Point {
	return image.Pt(int(at.X/s.side), int(at.Y/s.side))
}

func (s *SheetView) pointedCells() (cells []int) {
	for y := s.pointed.Min.Y; y < s.pointed.Max.Y; y++ {
		for cell := y*s.Columns + s.pointed.Min.X; cell < min(y*s.Columns+s.pointed.Max.X, s.Cells); cell++ {
			cells = append(cells, cell)
		}
	}
	return cells
}

func (s *SheetView) point(box image.Rectangle) {
	if box = box.Intersect(s.bounds()); box == s.pointed {
		return
	}
	s.pointed = box
	s.outline(&s.hover, box)
	s.hover.Refresh()
	if cells := s.pointedCells(); len(cells) == 1 {
		s.Caption.SetText(s.Value(cells[0]))
	} else {
		s.Caption.SetText(s.Sheet.Name)
	}
}

// MouseIn implements desktop.Hoverable.
func (s *SheetView) MouseIn(e *desktop.MouseEvent) { s.MouseMoved(e) }

// MouseMoved implements desktop.Hoverable.
func (s *SheetView) MouseMoved(e *desktop.MouseEvent) { s.point(cellBox(s.cellAt(e.Position))) }

// MouseOut implements desktop.Hoverable.
func (s *SheetView) MouseOut() { s.point(image.Rectangle{}) }

// MouseDown implements desktop.Mouseable.
func (s *SheetView) MouseDown(e *desktop.MouseEvent) { s.pressed = s.cellAt(e.Position) }

// MouseUp implements desktop.Mouseable.
func (*SheetView) MouseUp(*desktop.MouseEvent) {}

// Tapped implements fyne.Tappable.
func (s *SheetView) Tapped(e *fyne.PointEvent) {
	if s.point(cellBox(s.cellAt(e.Position))); !IsEcho(e) {
		s.DragEnd()
	}
}

// Dragged implements fyne.Draggable.
func (s *SheetView) Dragged(e *fyne.DragEvent) {
	s.point(cellBox(s.pressed).Union(cellBox(s.cellAt(e.Position))))
}

// DragEnd implements fyne.Draggable.
func (s *SheetView) DragEnd() {
	if cells := s.pointedCells(); len(cells) > 0 {
		s.onPick(cells)
	}
}
