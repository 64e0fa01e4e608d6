package jsonpane

import (
	"math"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"

	"github.com/towersmith/towersmith/internal/editor/ui/kit"
)

// pointer is what the mouse is doing in a view.
type pointer struct {
	// pressed says that a button is down on the text, and onBar that the pointer is at the scroll bar.
	pressed, onBar bool
	// clicks is by offset in the text.
	clicks kit.Clicks[int]
	// wheel is what has been turned, and has yet to make a whole line or cell.
	wheel fyne.Delta
}

func (v *view) offsetAt(at fyne.Position) int {
	line := v.top + int(math.Floor(float64((at.Y-topMargin)/lineHeight)))
	return v.pane.text.OffsetAt(line, v.left+int(math.Round(float64((at.X-v.gutter())/v.cell))))
}

// MouseDown implements desktop.Mouseable. A second click selects the word, and a third the line.
func (v *view) MouseDown(e *desktop.MouseEvent) {
	kit.Focus(v)
	v.MouseMoved(e)
	if v.onBar {
		v.dragBar(e.Position.Y)
		return
	}
	text, at := v.pane.text, v.offsetAt(e.Position)
	clicks := v.clicks.Count(at)
	v.pressed = true
	switch line := text.LineOf(at); {
	case clicks > 2 || e.Position.X < v.gutter()-8:
		text.Select(text.OffsetAt(line, 0), text.OffsetAt(line+1, 0))
	case clicks == 2:
		text.Select(text.Word(at))
	default:
		text.MoveTo(at, e.Modifier&fyne.KeyModifierShift != 0)
	}
	v.pane.moved()
}

// MouseUp implements desktop.Mouseable.
func (v *view) MouseUp(*desktop.MouseEvent) { v.DragEnd() }

// Dragged implements fyne.Draggable.
func (v *view) Dragged(e *fyne.DragEvent) {
	if v.pressed {
		v.pane.text.MoveTo(v.offsetAt(e.Position), true)
		v.pane.moved()
	} else if v.onBar {
		v.dragBar(e.Position.Y)
	}
}

// DragEnd implements fyne.Draggable.
func (v *view) DragEnd() { v.pressed = false }

func (v *view) dragBar(y float32) {
	length, travel := v.thumb()
	v.top = int(math.Round(float64((y-length/2)/max(travel, 1)) * float64(v.lastTop())))
	v.Refresh()
}

// Scrolled implements fyne.Scrollable.
func (v *view) Scrolled(e *fyne.ScrollEvent) {
	const perLine, perCell = 8, 4
	v.wheel.DX, v.wheel.DY = v.wheel.DX+e.Scrolled.DX, v.wheel.DY+e.Scrolled.DY
	cells, lines := int(v.wheel.DX/perCell), int(v.wheel.DY/perLine)
	v.wheel.DX, v.wheel.DY = v.wheel.DX-float32(cells*perCell), v.wheel.DY-float32(lines*perLine)
	v.top -= lines
	if cells != 0 {
		v.left = min(v.left-cells, max(v.left, v.overflow()))
	}
	v.Refresh()
}

// overflow returns how many cells the longest line in sight is wider than the view.
func (v *view) overflow() int {
	lines, cells := v.room()
	widest := 0
	for line := v.top; line <= v.top+lines; line++ {
		_, end := v.pane.text.Span(line)
		widest = max(widest, v.pane.text.CellOf(end))
	}
	return widest + 1 - cells
}

// MouseIn implements desktop.Hoverable.
func (v *view) MouseIn(e *desktop.MouseEvent) { v.MouseMoved(e) }

// MouseMoved implements desktop.Hoverable.
func (v *view) MouseMoved(e *desktop.MouseEvent) {
	v.onBar = e.Position.X >= v.Size().Width-barWidth && v.lastTop() > 0
}

// MouseOut implements desktop.Hoverable.
func (*view) MouseOut() {}

// Cursor implements desktop.Cursorable.
func (v *view) Cursor() desktop.Cursor {
	if v.onBar {
		return desktop.DefaultCursor
	}
	return desktop.TextCursor
}
