package canvas

import (
	"image"

	"github.com/towersmith/towersmith/internal/format/tiles"
	"github.com/towersmith/towersmith/internal/game/art"
	"github.com/towersmith/towersmith/internal/game/draw"
)

// What the painting tools show over the stage: the selected area, and the stamp under the pointer.

// leastGhost is the size of cell, in pixels, below which a stamp shows only as its outline.
const leastGhost = 4

// ghostSwatch is the size in pixels of a terrain's picture under the pointer.
const ghostSwatch = 48

// prepareGhost makes the pictures of the terrains in hand, which can't be done while the overlay is being listed.
func (r *renderer) prepareGhost() {
	if r.hovering && r.settings.Tool.stamps() && !r.settings.Tiles {
		for _, ink := range r.InHand().inks[1:] {
			if r.swatches[ink] == nil {
				r.swatches[ink] = r.Swatch(ink, ghostSwatch)
			}
		}
	}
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
		tile, foot := stamp.cells[at.Y*stamp.size.X+at.X], r.camera.Pixel(g.corner(cell.Add(image.Pt(0, 1))))
		if tile.Cell == 0 {
			return
		}
		if stamp.terrain() {
			list.Turned(r.swatches[stamp.inks[tile.Cell]], foot.Plus(side/2, -side/2), side/ghostSwatch, side/ghostSwatch, 0, ghostColor)
			return
		}
		part := r.part(stamp.sheets[tile.Sheet], int(tile.Cell)-1)
		covers := span(&layer, part)
		width, height := float32(covers.X)*side, float32(covers.Y)*side
		if part = part.Cropped(layer.Crop); part.Exists() {
			bitmap := r.art.Tile(part, image.Pt(int(width), int(height)), tile.Flip)
			if tile.Flip&tiles.Diagonal != 0 {
				width, height = height, width
			}
			list.Turned(bitmap, foot.Plus(width/2, -height/2), width/float32(bitmap.Rect.Dx()), height/float32(bitmap.Rect.Dy()), 0, ghostColor)
		}
	})
}
