package marker

import (
	"image"
	"math"

	"github.com/towersmith/towersmith/internal/editor/canvas"
	"github.com/towersmith/towersmith/internal/format/wang"
	"github.com/towersmith/towersmith/internal/game/draw"
	"github.com/towersmith/towersmith/internal/project/edit"
)

// Zones are the parts of a tile, row by row. The middle has no mark: it makes a tile that stands alone.
var Zones = [9]wang.Marks{wang.NW, wang.N, wang.NE, wang.W, 0, wang.E, wang.SW, wang.S, wang.SE}

// A drag is a press that has not been let go.
type drag struct {
	active bool
	button canvas.Button
	// The first zone that it meets decides whether it marks or unmarks.
	decided, marks bool
	// travel is how far the pointer has gone, in pixels.
	travel float32
}

func (d drag) pans() bool { return d.button == canvas.Pan || d.button == canvas.Secondary }

// clickTravel is how far a click may slip, in pixels.
const clickTravel = 4

// zoneAt returns the zone at some shares of a tile's width and height.
func zoneAt(joins wang.Joins, x, y float64) wang.Marks {
	third := func(share float64) int { return min(max(int(share*3), 0), 2) }
	column, row := third(x), third(y)
	switch {
	case joins == wang.ByCorners:
		column, row = third(math.Round(x)), third(math.Round(y))
	case joins == wang.ByEdges && column != 1 && row != 1 && math.Abs(x-0.5) > math.Abs(y-0.5):
		row = 1
	case joins == wang.ByEdges && column != 1 && row != 1:
		column = 1
	}
	return Zones[3*row+column]
}

func (m *Marker) pointAt(p draw.Point) {
	m.pointer, m.cell = p, -1
	if m.area.Holds(p) {
		m.cell = m.grid.CellAt(m.view.PixelAt(p))
	}
	if box := m.view.BoxOf(m.grid.Bounds(m.cell)); m.cell >= 0 {
		m.zone = zoneAt(m.joins, float64((p.X+0.5-box.X)/max(box.W, 1)), float64((p.Y+0.5-box.Y)/max(box.H, 1)))
	}
}

// Move puts the pointer on a pixel of the last picture.
func (m *Marker) Move(p image.Point) {
	from, to := m.pointer, draw.Point{X: float32(p.X), Y: float32(p.Y)}
	across, down := to.X-from.X, to.Y-from.Y
	distance := float32(math.Hypot(float64(across), float64(down)))
	m.keyboard = false
	m.drag.travel += distance
	switch {
	case m.drag.active && m.drag.pans():
		if m.drag.travel > clickTravel {
			m.view.Pan(across, down)
		}
	case m.drag.active: // a quick drag skips nothing
		for along := float32(1); along <= min(distance, 8192); along++ {
			m.pointAt(from.Plus(across*along/distance, down*along/distance))
			m.stroke()
		}
	}
	m.pointAt(to)
}

// Leave takes the pointer off the picture.
func (m *Marker) Leave() {
	if !m.keyboard {
		m.cell = -1
	}
}

// Press begins a drag, or places the layout in hand. With Shift, it marks whole tiles, or keeps the layout.
func (m *Marker) Press(button canvas.Button) {
	m.drag = drag{active: true, button: button}
	switch {
	case m.drag.pans():
	case m.layout != nil:
		m.drag = drag{}
		m.place(button == canvas.Extend)
	default:
		m.stroke()
	}
}

func (m *Marker) stroke() {
	if m.cell < 0 {
		return
	}
	zone := m.zone
	if m.drag.button == canvas.Extend {
		zone = m.joins.Mask()
	}
	if !m.drag.decided {
		m.drag.decided, m.drag.marks = true, !m.has(zone)
	}
	m.set(zone, m.drag.marks)
}

// has reports whether the present cell has all of some marks, or given none whether it is a tile of the terrain.
func (m *Marker) has(zone wang.Marks) bool {
	marks, found := m.tiles[m.cell]
	return found && marks&zone == zone
}

// set marks or unmarks the present cell. With its last mark, it leaves the terrain.
func (m *Marker) set(zone wang.Marks, marked bool) {
	switch marks := m.tiles[m.cell]; {
	case marked:
		m.tiles[m.cell] = marks | zone
	case marks&^zone&m.joins.Mask() == 0:
		delete(m.tiles, m.cell)
	default:
		m.tiles[m.cell] = marks &^ zone
	}
}

// Release ends a drag, which is one step of undo.
func (m *Marker) Release() {
	ended := m.drag
	m.drag = drag{}
	switch clicked := ended.button == canvas.Secondary && ended.travel <= clickTravel; {
	case clicked && m.layout != nil:
		m.layout = nil
	case clicked:
		m.Clear()
	case ended.decided:
		m.commit(labels[ended.marks], m.joins)
	}
}

var labels = map[bool]string{true: "Mark tiles", false: "Unmark tiles"}

// Escape drops a drag, or else puts the layout away.
func (m *Marker) Escape() {
	if !m.drag.active {
		m.layout = nil
	}
	m.drag = drag{}
	m.joins, m.tiles = edit.MarksOf(m.terrain)
}

// Dragging reports whether a button is down.
func (m *Marker) Dragging() bool { return m.drag.active }

// Zoom goes in by some notches of a wheel, or out by a negative number, about the present cell.
func (m *Marker) Zoom(notches float64) {
	switch {
	case m.cell < 0:
		m.view.Zoom(notches, m.area.Centre())
	case m.keyboard:
		m.view.Zoom(notches, m.view.BoxOf(m.grid.Bounds(m.cell)).Centre())
	default:
		m.view.Zoom(notches, m.pointer)
	}
}

// Fit brings the whole sheet into view.
func (m *Marker) Fit() { m.view.Fit() }

// Arrow moves the keyboard's cursor by some cells. It appears on the first marked tile.
func (m *Marker) Arrow(by image.Point) {
	cells, columns := m.grid.Cells(), m.grid.Columns
	if cells == 0 {
		return
	}
	if m.keyboard = true; m.cell >= 0 {
		m.cell = min(max(m.cell/columns+by.Y, 0), m.grid.Rows-1)*columns + min(max(m.cell%columns+by.X, 0), columns-1)
		m.cell = min(m.cell, cells-1)
	} else {
		m.cell = cells
		for cell := range m.tiles {
			m.cell = min(m.cell, cell)
		}
		m.cell %= cells
	}
	m.view.Reveal(m.grid.Bounds(m.cell))
}

// Toggle marks or unmarks one of Zones on the present cell, if the terrain joins by it.
func (m *Marker) Toggle(zone wang.Marks) {
	if counts := zone&m.joins.Mask() != 0 || zone == 0 && m.joins != wang.ByCorners; counts && m.cell >= 0 && m.layout == nil {
		marked := !m.has(zone)
		m.set(zone, marked)
		m.commit(labels[marked], m.joins)
	}
}

// Enter places the layout in hand, or else marks or unmarks all of the present cell.
func (m *Marker) Enter() {
	if m.layout != nil {
		m.place(false)
	} else {
		m.Toggle(m.joins.Mask())
	}
}

// Clear takes the present cell out of the terrain.
func (m *Marker) Clear() {
	delete(m.tiles, m.cell)
	m.commit(labels[false], m.joins)
}
