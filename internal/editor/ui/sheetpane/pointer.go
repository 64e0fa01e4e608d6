package sheetpane

import (
	"image"
	"math"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"

	"github.com/towersmith/towersmith/internal/editor/grid"
	"github.com/towersmith/towersmith/internal/editor/ui/kit"
	"github.com/towersmith/towersmith/internal/format/xslices"
)

// inputState is what the grid remembers of the pointer and the keyboard.
type inputState struct {
	focused, shift bool
	// pressed is set during a press, when the cells must not scroll from under the pointer.
	pressed bool
	// drag goes on with what a press began, and is nil if that is nothing.
	drag func(fyne.Position)
	// onEdge says that the pointer is between two headings.
	onEdge bool
	// wheel is the turning that has not come to a whole row or column yet.
	wheel fyne.Delta
	// clicks is by cell, and twice says that this press is the second of a double click.
	clicks kit.Clicks[image.Point]
	twice  bool
}

// cellAt returns the cell nearest a point. Over the headings and the pictures, that is Whole.
func (g *gridView) cellAt(at fyne.Position) image.Point {
	cell := image.Pt(grid.Whole, grid.Whole)
	for _, s := range g.spans {
		if at.X >= s.x {
			cell.X = s.column
		}
	}
	if at.Y >= headingHeight {
		cell.Y = g.first.Y + int((at.Y-headingHeight)/rowHeight)
	}
	return cell
}

// edgeAt returns the column whose heading ends at a point, if there is one.
func (g *gridView) edgeAt(at fyne.Position) (span, bool) {
	s := xslices.Find(g.spans, func(s span) bool { return at.Y < headingHeight && math.Abs(float64(at.X-s.x-s.width)) <= 3 })
	return s, s != span{}
}

// MouseDown implements desktop.Mouseable.
func (g *gridView) MouseDown(e *desktop.MouseEvent) {
	kit.Focus(g)
	g.drag, g.twice, g.pressed = nil, false, true
	defer func() { g.pressed = false }()
	size, last := g.Size(), g.maxScroll()
	switch edge, onEdge := g.edgeAt(e.Position); {
	case e.Button != desktop.MouseButtonPrimary:
	case onEdge:
		g.drag = func(at fyne.Position) {
			g.widths[g.table.Columns[edge.column].Key] = float32(int(max(at.X-edge.x, 44)))
		}
	case last.Y > 0 && e.Position.X > size.Width-barDepth && e.Position.Y > headingHeight:
		g.grabBar(true, e.Position)
	case last.X > 1 && e.Position.Y > size.Height-barDepth:
		g.grabBar(false, e.Position)
	default:
		g.press(e)
	}
	g.pane.sync()
}

func (g *gridView) grabBar(down bool, at fyne.Position) {
	last := g.maxScroll()
	from, way, length := g.track(down, last)
	along := func(at fyne.Position) float32 { return at.X }
	thumb := g.bars[0].Position()
	if down {
		along, thumb = func(at fyne.Position) float32 { return at.Y }, g.bars[1].Position()
	}
	grip := along(at) - along(thumb)
	if grip < 0 || grip > length {
		grip = length / 2
	}
	g.drag = func(at fyne.Position) {
		if share := (along(at) - grip - from) / way; down {
			g.first.Y = int(share*float32(last.Y) + 0.5)
		} else {
			g.first.X = 1 + int(share*float32(last.X-1)+0.5)
		}
	}
	g.drag(at)
}

func (g *gridView) press(e *desktop.MouseEvent) {
	from, reach := g.cellAt(e.Position), grid.Alone
	if e.Modifier&fyne.KeyModifierShift != 0 {
		reach = grid.Extend
	} else if e.Modifier&fyne.KeyModifierShortcutDefault != 0 {
		reach = grid.Toggle
	}
	g.twice = g.clicks.Count(from) > 1 && reach == grid.Alone && from == g.table.Cursor
	g.table.Click(from, reach)
	g.drag = func(at fyne.Position) {
		size := g.Size()
		switch {
		case from.X == grid.Whole:
		case at.X > size.Width-barDepth:
			g.first.X++
		case at.X < gutterWidth+g.widthOf(0) && from.X > 0 && g.first.X > 1:
			g.first.X, at.X = g.first.X-1, gutterWidth+g.widthOf(0)
		}
		switch {
		case from.Y == grid.Whole:
		case at.Y > size.Height-barDepth: // the further, the faster
			g.first.Y, at.Y = g.first.Y+1+int(at.Y-size.Height+barDepth)/rowHeight, size.Height-barDepth
		case at.Y < headingHeight:
			g.first.Y, at.Y = g.first.Y-1-int(headingHeight-at.Y)/rowHeight, headingHeight
		}
		g.draw()
		g.table.Click(g.cellAt(at), grid.Extend)
	}
}

// MouseUp implements desktop.Mouseable.
func (g *gridView) MouseUp(e *desktop.MouseEvent) {
	at := g.cellAt(e.Position)
	switch {
	case e.Button == desktop.MouseButtonSecondary && at.Y == grid.Whole && at.X != grid.Whole:
		kit.Menu(kit.CanvasOf(g), e.AbsolutePosition, g.pane.columnMenu(at.X)...)
	case e.Button == desktop.MouseButtonSecondary && len(g.table.Rows) > 0:
		if !g.table.Has(image.Pt(max(at.X, 0), at.Y)) {
			g.pane.click(at)
		}
		kit.Menu(kit.CanvasOf(g), e.AbsolutePosition, g.pane.cellMenu()...)
	case g.twice && g.table.Count() == 1:
		g.edit()
	}
	g.drag, g.twice = nil, false
}

// Dragged implements fyne.Draggable.
func (g *gridView) Dragged(e *fyne.DragEvent) {
	if g.drag != nil {
		g.drag(e.Position)
		g.pane.sync()
	}
}

// DragEnd implements fyne.Draggable.
func (g *gridView) DragEnd() { g.drag = nil }

// Scrolled implements fyne.Scrollable. With Shift, the wheel goes sideways.
func (g *gridView) Scrolled(e *fyne.ScrollEvent) {
	const perRow, perColumn = 25.0 / 3, 25
	if g.entry.Visible() {
		return
	}
	turn := e.Scrolled
	if kit.ShiftHeld() && turn.DX == 0 {
		turn = fyne.Delta{DX: turn.DY}
	}
	g.wheel = fyne.Delta{DX: g.wheel.DX - turn.DX/perColumn, DY: g.wheel.DY - turn.DY/perRow}
	by := image.Pt(int(g.wheel.DX), int(g.wheel.DY))
	g.wheel = fyne.Delta{DX: g.wheel.DX - float32(by.X), DY: g.wheel.DY - float32(by.Y)}
	g.first = g.first.Add(by)
	g.draw()
}

// MouseIn implements desktop.Hoverable.
func (*gridView) MouseIn(*desktop.MouseEvent) {}

// MouseMoved implements desktop.Hoverable.
func (g *gridView) MouseMoved(e *desktop.MouseEvent) { _, g.onEdge = g.edgeAt(e.Position) }

// MouseOut implements desktop.Hoverable.
func (g *gridView) MouseOut() { g.onEdge = false }

// Cursor implements desktop.Cursorable.
func (g *gridView) Cursor() desktop.Cursor {
	if g.onEdge {
		return desktop.HResizeCursor
	}
	return desktop.DefaultCursor
}
