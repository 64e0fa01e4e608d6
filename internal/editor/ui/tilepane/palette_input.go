package tilepane

import (
	"fmt"
	"image"
	"math"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"

	"github.com/towersmith/towersmith/internal/editor/canvas"
	"github.com/towersmith/towersmith/internal/editor/ui/kit"
)

// pointing is what the pointer and the keyboard are doing in a palette. Its points are columns and rows.
type pointing struct {
	// A stamp is dragged out from first to cursor, which the arrows move too.
	first, cursor, hovered    image.Point
	boxing, hovering, focused bool
	// panning says that the sheet is held, and panFrom where in the window.
	panning bool
	panFrom fyne.Position
}

func (p *pointing) box() image.Rectangle {
	box := image.Rectangle{Min: p.first, Max: p.cursor}.Canon()
	box.Max = box.Max.Add(image.Pt(1, 1))
	return box
}

// cellAt returns the column and the row of a point of the sheet, which may have no such cell.
func (p *palette) cellAt(at fyne.Position) image.Point {
	cell := p.cellSize()
	return image.Pt(int(math.Floor(float64(at.X/cell.Width))), int(math.Floor(float64(at.Y/cell.Height))))
}

func (p *palette) moveCursor(to image.Point) {
	p.cursor = image.Pt(max(min(to.X, p.grid.Columns-1), 0), max(min(to.Y, p.grid.Rows-1), 0))
	p.raster.Refresh()
}

// take puts the cells from first to cursor in hand.
func (p *palette) take() {
	var cells []int
	box := p.box()
	for y := box.Min.Y; y < box.Max.Y; y++ {
		for x := box.Min.X; x < box.Max.X; x++ {
			cell, exists := p.number(image.Pt(x, y))
			if !exists {
				cell = -1
			}
			cells = append(cells, cell)
		}
	}
	if cells[0] >= 0 {
		p.pane.drawing.TakeStamp(canvas.SheetStamp(p.sheet.ID(), box.Dx(), cells...))
	}
}

// gather adds the cursor's cell to the set in hand, or takes it out.
func (p *palette) gather() {
	if cell, exists := p.number(p.cursor); exists {
		p.pane.drawing.TakeStamp(p.stamp.Gather(p.sheet.ID(), cell))
	}
}

// peek shows a cell in the place of what is in hand.
func (p *palette) peek(at image.Point) {
	if cell, exists := p.number(at); exists {
		caption := fmt.Sprintf("Tile %d. Drag over several, or gather a set with Ctrl+click.", cell)
		if !p.hovering {
			caption = fmt.Sprintf("Tile %d. Enter takes it, Shift+arrows several, and Shift+Space gathers a set.", cell)
		}
		p.pane.hand.peek(canvas.SheetStamp(p.sheet.ID(), 1, cell), caption)
	}
}

// MouseDown implements desktop.Mouseable.
func (p *palette) MouseDown(e *desktop.MouseEvent) {
	at := p.cellAt(e.Position)
	switch _, exists := p.number(at); {
	case e.Button != desktop.MouseButtonPrimary:
		p.panning, p.panFrom = true, e.AbsolutePosition
	case !exists:
	case e.Modifier&fyne.KeyModifierShortcutDefault != 0:
		p.moveCursor(at)
		p.gather()
		p.pane.host.Done()
	default:
		if e.Modifier&fyne.KeyModifierShift == 0 {
			p.first = at
		}
		p.boxing = true
		p.moveCursor(at)
	}
}

// MouseUp implements desktop.Mouseable.
func (p *palette) MouseUp(*desktop.MouseEvent) { p.DragEnd() }

// Dragged implements fyne.Draggable.
func (p *palette) Dragged(e *fyne.DragEvent) {
	if at := p.cellAt(e.AbsolutePosition.Subtract(kit.PositionOf(p))); p.boxing {
		p.moveCursor(at)
		p.reveal(p.cursor)
	} else {
		p.pan(e.AbsolutePosition)
	}
}

// DragEnd implements fyne.Draggable.
func (p *palette) DragEnd() {
	if p.panning = false; p.boxing {
		p.boxing = false
		p.take()
		p.pane.host.Done()
	}
}

func (p *palette) pan(to fyne.Position) {
	if p.panning {
		p.scrollTo(p.scroll.Offset.Add(p.panFrom.Subtract(to)))
		p.panFrom = to
	}
}

// MouseIn implements desktop.Hoverable.
func (p *palette) MouseIn(e *desktop.MouseEvent) { p.MouseMoved(e) }

// MouseMoved implements desktop.Hoverable.
func (p *palette) MouseMoved(e *desktop.MouseEvent) {
	p.pan(e.AbsolutePosition)
	at := p.cellAt(e.Position)
	if _, exists := p.number(at); !exists {
		p.stopHovering()
	} else if !p.boxing && (!p.hovering || at != p.hovered) {
		p.hovering, p.hovered = true, at
		p.peek(at)
		p.raster.Refresh()
	}
}

// MouseOut implements desktop.Hoverable. Fyne loses the end of a drag with the second button that goes outside.
func (p *palette) MouseOut() {
	p.panning = false
	p.stopHovering()
}

func (p *palette) stopHovering() {
	if p.hovering {
		p.hovering = false
		p.pane.hand.sync()
		p.raster.Refresh()
	}
}

// Scrolled implements fyne.Scrollable. With Ctrl, the wheel zooms.
func (p *palette) Scrolled(e *fyne.ScrollEvent) {
	if kit.Modifiers()&fyne.KeyModifierShortcutDefault == 0 {
		p.scroll.Scrolled(e)
	} else if e.Scrolled.DY != 0 {
		p.zoomBy(math.Copysign(1, float64(e.Scrolled.DY)), e.Position)
	}
	p.stopHovering()
}

// FocusGained implements fyne.Focusable.
func (p *palette) FocusGained() {
	p.focused = true
	kit.NoteFocus(p)
	p.reveal(p.cursor)
	p.peek(p.cursor)
}

// FocusLost implements fyne.Focusable.
func (p *palette) FocusLost() {
	p.focused = false
	p.pane.hand.sync()
	p.raster.Refresh()
}

// TypedRune implements fyne.Focusable.
func (*palette) TypedRune(rune) {}

var arrows = map[fyne.KeyName]image.Point{fyne.KeyLeft: {X: -1}, fyne.KeyRight: {X: 1}, fyne.KeyUp: {Y: -1}, fyne.KeyDown: {Y: 1}}

// TypedKey implements fyne.Focusable.
func (p *palette) TypedKey(e *fyne.KeyEvent) {
	switch way, isArrow := arrows[e.Name]; {
	case kit.IsFunctionKey(e):
		kit.PassKey(p, e)
	case e.Name == fyne.KeyEscape:
		p.pane.host.Done()
	case isArrow:
		p.step(way)
	case kit.IsEnter(e):
		p.take()
		p.pane.host.Done()
	case e.Name == fyne.KeySpace && kit.ShiftHeld():
		p.gather()
		p.pane.host.Changed()
	case e.Name == fyne.KeySpace:
		p.take()
		p.pane.host.Changed()
	case e.Name == fyne.KeyEqual || e.Name == fyne.KeyPlus:
		p.zoomBy(1, p.anchorPoint())
	case e.Name == fyne.KeyMinus:
		p.zoomBy(-1, p.anchorPoint())
	case len(e.Name) == 1:
		p.pane.host.Key(e)
	}
}

// step moves the cursor. With Shift, it drags out a stamp.
func (p *palette) step(way image.Point) {
	p.moveCursor(p.cursor.Add(way))
	p.reveal(p.cursor)
	if kit.ShiftHeld() {
		p.take()
		p.pane.host.Changed()
	} else {
		p.first = p.cursor
		p.peek(p.cursor)
	}
}
