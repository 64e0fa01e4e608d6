package marker

import (
	"fmt"
	"image"
	"image/color"
	"slices"

	"github.com/towersmith/towersmith/internal/format/wang"
	"github.com/towersmith/towersmith/internal/game/art"
	"github.com/towersmith/towersmith/internal/game/draw"
	"github.com/towersmith/towersmith/internal/game/paint/soft"
)

var (
	backColor  = draw.RGB(0x2b2e3a)
	sideColor  = draw.RGB(0x22252f)
	tileColor  = draw.RGB(0x565b6c)
	dimColor   = draw.RGB(0xaab0c2)
	markColor  = draw.RGB(0xff4fc3) // which hardly any ground has
	hoverColor = draw.RGB(0xffd34d)
)

// Draw fills dst, whose pixels are 1/scale of a point.
func (m *Marker) Draw(dst *image.RGBA, scale float32) {
	width, height := float32(dst.Rect.Dx()), float32(dst.Rect.Dy())
	side := draw.Round(min(max(width*0.3, 130*scale), 380*scale))
	if m.grid.Image == nil { // then the sample is all that there is to see
		side = width
	}
	m.area = draw.Rect{W: width - side, H: height}
	if m.grid.Image != nil {
		room := m.area.Inset(8 * scale)
		room.H -= 20 * scale // for the status
		m.view.Frame(m.grid.Image.Size(), room, scale)
	}
	if m.frame.Backdrop == nil || m.drawn.view != m.view || m.drawn.size != dst.Rect.Size() {
		m.frame.Backdrop, m.drawn.view, m.drawn.size = m.backdrop(), m.view, dst.Rect.Size()
	}
	m.frame.Reset()
	m.drawMarks(&m.frame.List, scale)
	panel := draw.Rect{X: m.area.W, W: side, H: height}
	m.frame.Box(panel, 0, sideColor)
	panel.H -= 20 * scale
	m.drawSide(&m.frame.List, panel.Inset(8*scale), scale)
	m.painter.Paint(dst, &m.frame)
}

func (m *Marker) backdrop() *draw.List {
	list := &draw.List{}
	list.Box(m.area, 0, backColor)
	if m.grid.Image == nil {
		return list
	}
	m.view.Draw(list, m.art, art.SheetImage(m.project, m.sheet), m.area)
	if box, visible := m.view.BoxOf(m.grid.Bounds(0)), m.view.Visible(m.area); min(box.W, box.H) >= 5 {
		for cell := range m.grid.Cells() {
			if pixels := m.grid.Bounds(cell); pixels.Overlaps(visible) {
				box = m.view.BoxOf(pixels)
				list.Box(draw.Rect{X: box.X, Y: box.Y, W: box.W, H: 1}, 0, draw.Fade(backColor, 0.45))
				list.Box(draw.Rect{X: box.X, Y: box.Y, W: 1, H: box.H}, 0, draw.Fade(backColor, 0.45))
			}
		}
	}
	return list
}

func (m *Marker) drawMarks(list *draw.List, scale float32) {
	ghost, covered := m.ghost()
	for cell, marks := range m.tiles {
		if _, replaced := ghost[cell]; cell < m.grid.Cells() && !replaced && (ghost == nil || m.layout.Joins == m.joins) {
			drawTile(list, m.view.BoxOf(m.grid.Bounds(cell)), m.joins, marks, markColor)
		}
	}
	for cell, marks := range ghost {
		drawTile(list, m.view.BoxOf(m.grid.Bounds(cell)), m.layout.Joins, marks, hoverColor)
	}
	if ghost != nil {
		list.Outline(m.view.BoxOf(covered).Inset(-2*scale), 0, 2*scale, hoverColor)
	} else if m.cell >= 0 {
		box := m.view.BoxOf(m.grid.Bounds(m.cell))
		list.Outline(box.Inset(-scale), 0, 2*scale, hoverColor)
		if !m.keyboard && m.layout == nil {
			list.Box(zoneBox(box, m.zone), 0, draw.Fade(hoverColor, 0.6))
		}
	}
}

// zoneBox returns one of the ninths of a tile.
func zoneBox(tile draw.Rect, zone wang.Marks) draw.Rect {
	i := max(slices.Index(Zones[:], zone), 0)
	cut := func(length float32, n int) float32 { return draw.Round(length * float32(n) / 3) }
	left, top := cut(tile.W, i%3), cut(tile.H, i/3)
	return draw.Rect{X: tile.X + left, Y: tile.Y + top, W: cut(tile.W, i%3+1) - left, H: cut(tile.H, i/3+1) - top}
}

// drawTile lays a tile's marks over its picture, which must still show. A corner that doesn't count is only outlined.
func drawTile(list *draw.List, box draw.Rect, joins wang.Joins, marks wang.Marks, colour color.NRGBA) {
	list.Outline(box, 0, 1, draw.Fade(colour, 0.7))
	for _, zone := range Zones {
		if zone&joins.Reduce(marks) != 0 || zone == 0 && joins != wang.ByCorners {
			list.Box(zoneBox(box, zone), 0, draw.Fade(colour, 0.7))
		} else if zone&joins.Mask()&marks != 0 {
			list.Outline(zoneBox(box, zone).Inset(1), 0, 1, colour)
		}
	}
}

// drawDiagram draws the ground that a tile with some marks should show.
func drawDiagram(list *draw.List, box draw.Rect, joins wang.Joins, marks wang.Marks) {
	list.Box(box, 0, tileColor)
	for i, zone := range Zones {
		switch left, top := draw.Round(box.W/2), draw.Round(box.H/2); {
		case joins != wang.ByCorners && (zone == 0 || zone&marks != 0):
			list.Box(zoneBox(box, zone), 0, markColor)
		case zone&marks != 0:
			list.Box(draw.Rect{X: box.X + float32(i%3/2)*(box.W-left), Y: box.Y + float32(i/6)*(box.H-top), W: left, H: top}, 0, markColor)
		}
	}
}

// Picture returns a small square picture of a layout.
func Picture(layout wang.Layout, pixels int) *image.RGBA {
	picture, list, size := image.NewRGBA(image.Rect(0, 0, pixels, pixels)), &draw.List{}, layout.Size()
	side := pixels / max(size.X, size.Y)
	corner := image.Pt(pixels, pixels).Sub(size.Mul(side)).Div(2)
	for at, marks := range layout.Tiles() {
		at = corner.Add(at.Mul(side))
		drawDiagram(list, draw.Rect{X: float32(at.X), Y: float32(at.Y), W: float32(side - side/12), H: float32(side - side/12)}, layout.Joins, marks)
	}
	soft.Over(picture, list)
	return picture
}

// Missing says how many combinations of marks have no tile.
func (m *Marker) Missing() string {
	switch missing, all := len(m.joins.Missing(m.tiles)), len(m.joins.Missing(nil)); missing {
	case 0:
		return fmt.Sprintf("All %d combinations have a tile.", all)
	case all:
		return "No tile is marked yet."
	default:
		return fmt.Sprintf("No tile for %d of %d combinations. The game makes these from the others:", missing, all)
	}
}

// drawSide draws the sample, and under it what is missing.
func (m *Marker) drawSide(list *draw.List, room draw.Rect, scale float32) {
	var lines []string
	var missing []wang.Marks
	style, step := art.Style{Size: 11 * scale, Color: dimColor}, draw.Round(19*scale)
	if m.grid.Image != nil {
		lines = m.art.Wrap(m.Missing(), style.Size, room.W, 4)
	}
	if m.grid.Image != nil && m.Marked() {
		missing = m.joins.Missing(m.tiles)
	}
	across := max(int(room.W/step), 1)
	below := float32(len(lines))*15*scale + float32((len(missing)+across-1)/across)*step + 8*scale
	picture := m.sample.picture(m, image.Pt(int(room.W), int(max(room.H-below, room.H/2))))
	size := picture.Rect.Size()
	list.Stamp(picture, draw.Point{X: draw.Round(room.Centre().X-float32(size.X)/2) + float32(size.X)/2, Y: draw.Round(room.Y) + float32(size.Y)/2}, draw.White)
	top := room.Y + float32(size.Y) + 6*scale
	for _, line := range lines {
		m.art.Text(list, line, draw.Point{X: room.X, Y: top + 7*scale}, style)
		top += 15 * scale
	}
	for i, marks := range missing {
		side := step - draw.Round(4*scale)
		drawDiagram(list, draw.Rect{X: draw.Round(room.X) + float32(i%across)*step, Y: draw.Round(top+3*scale) + float32(i/across)*step, W: side, H: side}, m.joins, marks)
	}
}
