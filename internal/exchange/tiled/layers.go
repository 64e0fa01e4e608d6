package tiled

import (
	"image"
	"slices"

	"github.com/towersmith/towersmith/internal/exchange/tilemap"
	"github.com/towersmith/towersmith/internal/tiles"
)

// fit sizes an infinite map to the tiles that it shows, or if there are none as it says.
func (r *reader) fit(leaves []leaf, said image.Point) error {
	var bounds image.Rectangle
	for _, l := range leaves {
		for _, b := range l.blocks {
			for at := range b.tiles {
				if !l.hidden {
					bounds = bounds.Union(image.Rectangle{Min: at, Max: at.Add(image.Pt(1, 1))})
				}
			}
		}
	}
	if bounds.Empty() {
		bounds.Max = said
	}
	if r.origin = bounds.Min; r.origin != (image.Point{}) {
		r.Notes.Add("The map is infinite, so the stage is cut to its tiles: the map's %d, %d is the stage's 0, 0.", r.origin.X, r.origin.Y)
	}
	return r.SetSize(bounds.Dx(), bounds.Dy())
}

// addTiles makes one layer for each sheet that a tile layer uses.
func (r *reader) addTiles(l leaf) error {
	parts, outside := map[*tilemap.Sheet]*tilemap.Layer{}, false
	for _, b := range l.blocks {
		for at, gid := range b.tiles {
			if at = at.Sub(r.origin); !at.In(image.Rectangle{Max: r.Size}) {
				outside = true
				continue
			}
			s, id := r.find(gid)
			sheet, cell := r.cell(s, id)
			if sheet == nil {
				continue
			}
			part := parts[sheet]
			if part == nil {
				part = &tilemap.Layer{Name: l.Name, Sheet: sheet, Offset: r.inTiles(l.offset.Add(tilemap.Point(s.TileOffset))), Step: 1, Pixels: r.grid, Opacity: l.opacity}
				if s.RenderSize == "grid" {
					part.Pixels = sheet.Cell
				}
				parts[sheet] = part
				if err := r.AddLayer(part); err != nil {
					return err
				}
			}
			if err := r.Put(part, at.X, at.Y, tiles.Tile{Cell: int32(cell) + 1, Flip: flipOf(gid)}); err != nil {
				return err
			}
		}
	}
	if outside {
		r.Notes.Add("The tiles of layer %q that lie outside the map are skipped.", l.Name)
	}
	if len(parts) > 0 {
		r.noteCovering(l)
	}
	return nil
}

func flipOf(gid uint32) tiles.Flip {
	var flip tiles.Flip
	if gid&flippedAcross != 0 {
		flip |= tiles.Horizontal
	}
	if gid&flippedDown != 0 {
		flip |= tiles.Vertical
	}
	if gid&flippedDiagonal != 0 {
		flip |= tiles.Diagonal
	}
	return flip
}

// addImage makes an image layer into a layer of one large tile.
func (r *reader) addImage(l leaf) error {
	if l.source() == "" {
		r.Notes.Add("Layer %q is skipped: it names no image file.", l.Name)
		return nil
	}
	sheet := r.load("", l.picture, &tilemap.Sheet{})
	if sheet == nil {
		return nil
	}
	r.noteCovering(l)
	// The image hangs from its top, but a tile stands on its cell's bottom.
	corner := r.onStage(l.offset.Add(tilemap.Point{Y: float64(sheet.Cell.Y - r.grid.Y)}))
	return r.AddLayer(&tilemap.Layer{Name: l.Name, Sheet: sheet, Offset: corner, Step: 1, Pixels: r.grid, Opacity: l.opacity, Rows: [][]tiles.Tile{{{Cell: 1}}}})
}

func (r *reader) noteCovering(l leaf) {
	if slices.ContainsFunc(r.Objects, func(o tilemap.Object) bool { return o.Picture != nil && !o.Hidden }) {
		r.Notes.Add("Layer %q lies over tile objects in the map, but scenery is drawn over every layer.", l.Name)
	}
}
