package tilepane

import (
	"image"
	"math"

	"fyne.io/fyne/v2"
	fynecanvas "fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/editor/canvas"
	"github.com/towersmith/towersmith/internal/editor/ui/kit"
	"github.com/towersmith/towersmith/internal/format/tiles"
	"github.com/towersmith/towersmith/internal/game/art"
	"github.com/towersmith/towersmith/internal/game/draw"
	"github.com/towersmith/towersmith/internal/game/paint/soft"
)

// The width of a cell, in points. A sheet is first fitted to the panel, as far as that leaves its cells between leastFit and mostFit.
const (
	leastCell, mostCell = 6, 160
	leastFit, mostFit   = 12, 48
)

var (
	pickedColor = draw.RGB(0xffd34d)
	// checkColors are of a middle grey, on which both dark and pale tiles show.
	checkColors = [2]uint32{0x8f94a3, 0x999eac}
)

// A palette shows a sheet's cells in the columns and rows that the sheet has them in. The widget is
// as large as the whole sheet, and unseen: it takes the input, and a picture behind it has the part in view.
type palette struct {
	widget.BaseWidget
	pane   *Pane
	object fyne.CanvasObject
	scroll *container.Scroll
	raster *fynecanvas.Raster
	art    *art.Cache
	list   draw.List

	project *content.Project
	sheet   *content.Record
	grid    content.Grid
	// edition counts the changes of the project's pictures.
	edition int
	// widths holds the width of a cell that the designer has zoomed each sheet to.
	widths map[string]float32
	// stamp is the one in hand, or nil, and picked has its cells of this sheet.
	stamp  *canvas.Stamp
	picked map[image.Point]bool
	pointing
}

func newPalette(pane *Pane) *palette {
	p := &palette{pane: pane, art: art.NewCache(), widths: map[string]float32{}}
	p.ExtendBaseWidget(p)
	p.raster, p.scroll = fynecanvas.NewRaster(p.paint), container.NewScroll(p)
	p.raster.ScaleMode = fynecanvas.ImageScaleFastest
	p.scroll.OnScrolled = func(fyne.Position) { p.raster.Refresh() }
	p.object = kit.Arrange(func() fyne.Size { return fyne.NewSize(0, 60) }, func(size fyne.Size) {
		p.raster.Resize(size)
		p.scroll.Resize(size)
	}, p.raster, p.scroll)
	return p
}

// Name implements kit.Named.
func (*palette) Name() string { return "Tile palette" }

// CreateRenderer implements fyne.Widget.
func (p *palette) CreateRenderer() fyne.WidgetRenderer { return widget.NewSimpleRenderer(kit.Spacer()) }

// MinSize is that of the whole sheet.
func (p *palette) MinSize() fyne.Size {
	cell := p.cellSize()
	return fyne.NewSize(cell.Width*float32(p.grid.Columns), cell.Height*float32(p.grid.Rows))
}

// fitted returns the width of a cell at which the sheet is as wide as the panel.
func (p *palette) fitted() float32 {
	if p.grid.Cells() == 1 {
		return max(min(p.raster.Size().Width, p.raster.Size().Height*float32(p.grid.Cell.X)/float32(p.grid.Cell.Y))-1, leastFit)
	}
	return min(max(float32(int(p.raster.Size().Width)/p.grid.Columns), leastFit), mostFit)
}

func (p *palette) cellSize() fyne.Size {
	if p.grid.Cells() == 0 {
		return fyne.NewSize(1, 1)
	}
	width, zoomed := p.widths[p.sheet.ID()]
	if !zoomed {
		width = p.fitted()
	}
	return fyne.NewSize(width, max(draw.Round(width*float32(p.grid.Cell.Y)/float32(max(p.grid.Cell.X, 1))), 1))
}

// number returns the number of the cell in a column and a row, and whether there is one.
func (p *palette) number(at image.Point) (int, bool) {
	cell := at.Y*p.grid.Columns + at.X
	return cell, at.In(image.Rect(0, 0, p.grid.Columns, p.grid.Rows)) && cell < p.grid.Cells()
}

// show presents a sheet, which may be nil, and marks the stamp in hand.
func (p *palette) show(project *content.Project, sheet *content.Record) {
	stamp := p.pane.drawing.InHand()
	if !p.pane.drawing.Settings().Tiles {
		stamp = nil
	}
	redrawn := p.project == nil || !art.Same(p.project, project)
	if p.project = project; !redrawn && sheet == p.sheet && stamp == p.stamp {
		return
	}
	if redrawn {
		p.edition++
	}
	if sheet == nil || p.sheet == nil || sheet.ID() != p.sheet.ID() {
		p.scroll.Offset, p.cursor, p.first = fyne.Position{}, image.Point{}, image.Point{}
	}
	p.sheet, p.stamp, p.grid, p.picked = sheet, stamp, content.Grid{}, map[image.Point]bool{}
	if sheet != nil {
		p.grid = project.Grid(sheet)
	}
	stamp.EachTile(func(_ image.Point, from string, cell int, _ tiles.Flip) {
		if cell < p.grid.Cells() && from == sheet.ID() {
			p.picked[image.Pt(cell%p.grid.Columns, cell/p.grid.Columns)] = true
		}
	})
	p.scroll.Refresh()
	if len(p.picked) == 1 { // the eyedropper may have picked it
		for at := range p.picked {
			p.cursor, p.first = at, at
			p.reveal(at)
		}
	}
	p.raster.Refresh()
}

// reveal scrolls to a cell, if it is wholly out of view or the keyboard is on it.
func (p *palette) reveal(at image.Point) {
	cell, view, offset := p.cellSize(), p.scroll.Size(), p.scroll.Offset
	x, y := float32(at.X)*cell.Width, float32(at.Y)*cell.Height
	if p.focused || x+cell.Width <= offset.X || y+cell.Height <= offset.Y || x >= offset.X+view.Width || y >= offset.Y+view.Height {
		p.scrollTo(fyne.NewPos(min(max(offset.X, x+cell.Width-view.Width), x), min(max(offset.Y, y+cell.Height-view.Height), y)))
	}
}

func (p *palette) scrollTo(offset fyne.Position) {
	room := p.MinSize().Subtract(p.scroll.Size())
	p.scroll.Offset = fyne.NewPos(max(min(offset.X, room.Width), 0), max(min(offset.Y, room.Height), 0))
	p.scroll.Refresh()
	p.raster.Refresh()
}

// anchorPoint returns the middle of the cell that was last picked, which zooming keeps in place.
func (p *palette) anchorPoint() fyne.Position {
	cell := p.cellSize()
	return fyne.NewPos((float32(p.cursor.X)+0.5)*cell.Width, (float32(p.cursor.Y)+0.5)*cell.Height)
}

// zoomBy goes in by some steps, or out, and keeps a point of the sheet where it is. On the way it stops where the sheet fits.
func (p *palette) zoomBy(steps float64, anchor fyne.Position) {
	if p.grid.Cells() == 0 {
		return
	}
	was, fit := p.cellSize(), p.fitted()
	width := min(max(draw.Round(was.Width*float32(math.Pow(1.4, steps))), leastCell), max(mostCell, fit))
	if p.widths[p.sheet.ID()] = width; was.Width != fit && (was.Width-fit)*(width-fit) <= 0 {
		delete(p.widths, p.sheet.ID())
	}
	now := p.cellSize()
	p.scroll.Refresh()
	p.scrollTo(p.scroll.Offset.AddXY(anchor.X*(now.Width/was.Width-1), anchor.Y*(now.Height/was.Height-1)))
}

func (p *palette) paint(width, height int) image.Image {
	dst := image.NewRGBA(image.Rect(0, 0, max(width, 1), max(height, 1)))
	if p.grid.Cells() == 0 {
		return dst
	}
	scale, cell, offset := float32(width)/max(p.raster.Size().Width, 1), p.cellSize(), p.scroll.Offset
	boxOf := func(cells image.Rectangle) draw.Rect {
		x, y := draw.Round((float32(cells.Min.X)*cell.Width-offset.X)*scale), draw.Round((float32(cells.Min.Y)*cell.Height-offset.Y)*scale)
		return draw.Rect{X: x, Y: y, W: draw.Round((float32(cells.Max.X)*cell.Width-offset.X)*scale) - x, H: draw.Round((float32(cells.Max.Y)*cell.Height-offset.Y)*scale) - y}
	}
	p.list.Reset()
	cellOf, low, high := art.CellOf(p.project, p.sheet), p.cellAt(offset), p.cellAt(offset.Add(p.raster.Size()))
	for y := low.Y; y <= high.Y; y++ {
		for x := low.X; x <= high.X; x++ {
			if number, exists := p.number(image.Pt(x, y)); exists {
				p.drawCell(cellOf(number), boxOf(image.Rect(x, y, x+1, y+1)), checkColors[(x+y)%2], cell.Width >= 2*leastFit)
			}
		}
	}
	picked := func(at image.Point) bool { return p.picked[at] }
	if p.boxing {
		picked = func(at image.Point) bool { return at.In(p.box()) }
	}
	for y := low.Y; y <= high.Y; y++ {
		for x := low.X; x <= high.X; x++ {
			if at := image.Pt(x, y); picked(at) {
				p.drawMark(boxOf(image.Rect(x, y, x+1, y+1)), draw.Round(2*scale), func(dx, dy int) bool { return !picked(at.Add(image.Pt(dx, dy))) })
			}
		}
	}
	outline := func(at image.Point, width float32) {
		box := boxOf(image.Rectangle{Min: at, Max: at.Add(image.Pt(1, 1))})
		p.list.Outline(box.Inset(-scale), 0, width+2*scale, draw.RGB(0x1a1724))
		p.list.Outline(box, 0, width, draw.White)
	}
	if p.hovering && !p.boxing {
		outline(p.hovered, scale)
	}
	if p.focused && !p.boxing {
		outline(p.cursor, 2*scale)
	}
	soft.Over(dst, &p.list)
	return dst
}

// drawCell keeps a picture's proportions, since those of an atlas differ. Large cells stand a pixel apart.
func (p *palette) drawCell(part art.Part, box draw.Rect, behind uint32, apart bool) {
	if apart {
		box.W, box.H = box.W-1, box.H-1
	}
	p.list.Box(box, 0, draw.RGB(behind))
	if pixels := part.Pixels(); part.Exists() {
		size := image.Pt(int(box.W), int(box.H))
		if pixels != p.grid.Cell {
			fit := min(box.W/float32(pixels.X), box.H/float32(pixels.Y))
			size = image.Pt(int(float32(pixels.X)*fit), int(float32(pixels.Y)*fit))
		}
		p.list.Stamp(p.art.Tile(part, size, 0), box.Centre(), draw.White)
	}
}

// drawMark washes a picked cell, and draws a line on each side that is the edge of what is picked.
func (p *palette) drawMark(box draw.Rect, width float32, edge func(dx, dy int) bool) {
	p.list.Box(box, 0, draw.Fade(pickedColor, 0.2))
	for way, side := range map[image.Point]draw.Rect{
		{-1, 0}: {X: box.X, Y: box.Y, W: width, H: box.H}, {1, 0}: {X: box.X + box.W - width, Y: box.Y, W: width, H: box.H},
		{0, -1}: {X: box.X, Y: box.Y, W: box.W, H: width}, {0, 1}: {X: box.X, Y: box.Y + box.H - width, W: box.W, H: width},
	} {
		if edge(way.X, way.Y) {
			p.list.Box(side, 0, pickedColor)
		}
	}
}
