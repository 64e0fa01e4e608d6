package view

import (
	"image"
	"image/color"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/format/tiles"
	"github.com/towersmith/towersmith/internal/game/art"
	"github.com/towersmith/towersmith/internal/game/draw"
)

// A tileSheet is a sprite sheet, ready to give tiles.
type tileSheet struct {
	cellOf   func(int) art.Part
	animated map[int]art.Figure
	// largest is the greatest width and height of its cells.
	largest image.Point
}

var noSheet = &tileSheet{cellOf: func(int) art.Part { return art.Part{} }}

// tileSheet returns a sheet of the project, or for an unknown id one that has no cells.
func (v *View) tileSheet(id string) *tileSheet {
	if known := v.sheets[id]; known != nil {
		return known
	}
	r := v.Project.Lookup(content.Sprites, id)
	if r == nil {
		return noSheet
	}
	sheet, grid := &tileSheet{cellOf: art.CellOf(v.Project, r), animated: art.AnimatedTiles(v.Project, r)}, v.Project.Grid(r)
	// Only an atlas has cells of several sizes, and none has more than this.
	const mostCells = 1 << 14
	for cell := range min(grid.Cells(), mostCells) {
		size := grid.Bounds(cell).Size()
		sheet.largest = image.Pt(max(sheet.largest.X, size.X), max(sheet.largest.Y, size.Y))
	}
	v.sheets[id] = sheet
	return sheet
}

// A tileStamp is all that decides a tile's bitmap.
type tileStamp struct {
	sheet *tileSheet
	cell  int
	crop  image.Rectangle
	// size is in pixels of the screen, before the flip.
	size image.Point
	flip tiles.Flip
}

func (t tileStamp) part() art.Part { return t.sheet.cellOf(t.cell).Cropped(t.crop) }

// stampTile is drawTile for a cell of a sheet. In a Recording, it plays the animation that begins with that cell.
func (v *View) stampTile(t tileStamp, foot draw.Point, colour color.NRGBA) {
	op := len(v.Frame.Ops)
	v.drawTile(t.part(), foot, t.size, t.flip, colour)
	if v.playing != nil && len(v.Frame.Ops) > op && t.sheet.animated[t.cell].Animated() {
		v.playing[t] = append(v.playing[t], op)
	}
}

// drawTile stands a tile on its bottom-left corner, as Tiled does.
func (v *View) drawTile(part art.Part, foot draw.Point, size image.Point, flip tiles.Flip, colour color.NRGBA) {
	if !part.Exists() {
		return
	}
	bitmap := v.Art.Tile(part, size, flip) // which is smaller, if the tile is huge
	width, height := float32(max(size.X, 1)), float32(max(size.Y, 1))
	if flip&tiles.Diagonal != 0 {
		width, height = height, width
	}
	v.Frame.Turned(bitmap, foot.Plus(width/2, -height/2), width/float32(bitmap.Rect.Dx()), height/float32(bitmap.Rect.Dy()), 0, colour)
}
