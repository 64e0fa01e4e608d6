package canvas

import (
	"image"
	"image/color"
	"math"

	"github.com/towersmith/towersmith/internal/format/tiles"
	"github.com/towersmith/towersmith/internal/game/art"
	"github.com/towersmith/towersmith/internal/game/draw"
	"github.com/towersmith/towersmith/internal/game/paint/soft"
	"github.com/towersmith/towersmith/internal/game/sim"
)

// What the painting tools show over the stage: the selected area, and the stamp under the pointer.

// leastGhost is the size of cell, in pixels, below which a stamp shows only as its outline.
const leastGhost = 4

// ghostSwatch is the size in pixels of a terrain's picture under the pointer.
const ghostSwatch = 64

// prepare makes the pictures of a stamp's terrains, which can't be done while a picture is being listed.
func (r *renderer) prepare(stamp *Stamp) {
	for _, ink := range stamp.inks {
		if r.swatches[ink] == nil {
			r.swatches[ink] = r.Swatch(ink, ghostSwatch)
		}
	}
}

// Preview returns a square picture of a stamp. Of a large one, it shows the top left corner.
func (r *renderer) Preview(stamp *Stamp, pixels int) *image.RGBA {
	picture, list, cells := image.NewRGBA(image.Rect(0, 0, pixels, pixels)), &draw.List{}, stamp.size
	if stamp.set { // its cells have no places, so they may as well fill the square
		cells.X = int(math.Ceil(math.Sqrt(float64(len(stamp.cells)))))
		cells.Y = (len(stamp.cells) + cells.X - 1) / cells.X
	}
	side := max(pixels/max(cells.X, cells.Y), leastGhost)
	corner := image.Pt(max(pixels-side*cells.X, 0), max(pixels-side*cells.Y, 0)).Div(2)
	r.prepare(stamp)
	for i, tile := range stamp.cells {
		if foot := corner.Add(image.Pt(i%cells.X, i/cells.X+1).Mul(side)); foot.X < pixels && foot.Y < pixels+side {
			r.drawCell(list, stamp, tile, &sim.Layer{}, draw.Point{X: float32(foot.X), Y: float32(foot.Y)}, float32(side), draw.White)
		}
	}
	soft.Over(picture, list)
	return picture
}

func (r *renderer) boxOf(cells image.Rectangle) draw.Rect {
	g := r.grid()
	return r.areaOf(g.corner(cells.Min), g.corner(cells.Max))
}

func (r *renderer) drawArea(list *draw.List) {
	cells := r.area
	switch d := r.drag.(type) {
	case *boxing:
		cells = d.cells
	case *shifting:
		cells = cells.Add(d.by)
	}
	if !cells.Empty() {
		box := r.boxOf(cells)
		list.Box(box, 0, draw.Fade(selectionColor, 0.12))
		list.Outline(box.Inset(-r.scale), 0, r.scale, draw.Fade(darkColor, 0.6))
		list.Outline(box, 0, 1.5*r.scale, selectionColor)
	}
}

// drawBrush outlines the cells that a click would change, and shows what it would put there.
func (r *renderer) drawBrush(list *draw.List) {
	tool, stamp, cell := r.settings.Tool, r.InHand(), r.grid().cellOf(r.at())
	cells, first, colour := spanning(cell, cell), cell, draw.White
	if p, dragging := r.drag.(*painting); dragging {
		first = p.first
	}
	if tool == Brush || tool == Line || tool == Erase {
		cells = r.brushAt(cell, first)
	}
	if tool != Eyedropper && r.Refusal() != "" {
		colour = art.EnemyColor
	} else if tool.stamps() && stamp != nil && r.drag == nil {
		r.drawGhost(list, stamp, cells)
	}
	box := r.boxOf(cells)
	list.Outline(box.Inset(-r.scale), 4*r.scale, r.scale, draw.Fade(darkColor, 0.5))
	list.Outline(box, 3*r.scale, 1.5*r.scale, colour)
}

func (r *renderer) drawGhost(list *draw.List, stamp *Stamp, cells image.Rectangle) {
	g := r.grid()
	side := float32(g.step) * r.camera.Tile
	if side < leastGhost {
		return
	}
	_, layer := r.layer()
	low, high := r.view.Visible(1)
	eachCell(cells.Intersect(spanning(g.cellOf(low), g.cellOf(high))), func(cell image.Point) {
		at := cell.Sub(cells.Min).Mod(image.Rectangle{Max: stamp.size})
		foot := r.camera.Pixel(g.corner(cell.Add(image.Pt(0, 1))))
		r.drawCell(list, stamp, stamp.cells[at.Y*stamp.size.X+at.X], &layer, foot, side, ghostColor)
	})
}

// drawCell stands a cell of a stamp on its bottom left corner, as a layer would whose cells are side pixels apart.
func (r *renderer) drawCell(list *draw.List, stamp *Stamp, tile tiles.Tile, layer *sim.Layer, foot draw.Point, side float32, colour color.NRGBA) {
	var bitmap *image.RGBA
	width, height := side, side
	switch {
	case tile.Cell == 0:
		return
	case stamp.terrain():
		bitmap = r.swatches[stamp.inks[tile.Cell]]
	default:
		part := r.part(stamp.sheets[tile.Sheet], int(tile.Cell)-1)
		covers := span(layer, part)
		if part = part.Cropped(layer.Crop); !part.Exists() {
			return
		}
		width, height = float32(covers.X)*side, float32(covers.Y)*side
		bitmap = r.art.Tile(part, image.Pt(int(width), int(height)), tile.Flip)
		if tile.Flip&tiles.Diagonal != 0 {
			width, height = height, width
		}
	}
	list.Turned(bitmap, foot.Plus(width/2, -height/2), width/float32(bitmap.Rect.Dx()), height/float32(bitmap.Rect.Dy()), 0, colour)
}
