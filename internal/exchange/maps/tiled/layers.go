package tiled

import (
	"image"
	"math"
	"math/bits"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/exchange/maps/tilemap"
	"github.com/towersmith/towersmith/internal/format/tiles"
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
	r.origin = bounds.Min
	if r.origin != (image.Point{}) {
		r.Notes.Add("The map is infinite, so the stage is cut to its tiles: the map's %d, %d is the stage's 0, 0.", r.origin.X, r.origin.Y)
	}
	return r.SetSize(bounds.Dx(), bounds.Dy())
}

// addTiles makes one layer for each picture that a tile layer takes tiles from.
func (r *reader) addTiles(l leaf) error {
	type source struct {
		set   *set
		sheet *tilemap.Sheet
		crop  image.Rectangle
	}
	first, parts := len(r.Layers), map[source]*tilemap.Layer{}
	var outside, overlap bool
	for _, b := range l.blocks {
		for at, gid := range b.tiles {
			at = at.Sub(r.origin)
			if !at.In(image.Rectangle{Max: r.Size}) {
				outside = true
				continue
			}
			s, id := r.find(gid)
			cut := r.cut(s, id)
			if cut.Sheet == nil {
				continue
			}
			part := parts[source{s, cut.Sheet, cut.Crop}]
			if part == nil {
				part = r.newLayer(l, s, cut)
				parts[source{s, cut.Sheet, cut.Crop}] = part
				if err := r.AddLayer(part); err != nil {
					return err
				}
				overlap = overlap || cut.Size().X > part.Pixels.X || cut.Size().Y > part.Pixels.Y || part.Offset != r.Layers[first].Offset
			}
			if gid&flippedDiagonal != 0 && part.Pixels.X != part.Pixels.Y {
				r.Notes.Add("The turned tiles of layer %q are turned after they are stretched to the stage's squares.", l.Name)
			}
			if err := r.Put(part, at.X, at.Y, tiles.Tile{Cell: int32(cut.Cell) + 1, Flip: flipOf(gid)}); err != nil {
				return err
			}
		}
	}
	if outside {
		r.Notes.Add("The tiles of layer %q that lie outside the map are skipped.", l.Name)
	}
	if overlap {
		for i, part := range r.Layers[first:] {
			part.Order, part.Interleaved = r.order, i > 0
		}
	}
	return nil
}

func (r *reader) newLayer(l leaf, s *set, cut tilemap.Cut) *tilemap.Layer {
	shift, pixels := tilemap.Point(s.TileOffset), r.Grid
	if s.RenderSize == "grid" {
		grid, size := tilemap.Point{X: float64(r.Grid.X), Y: float64(r.Grid.Y)}, cut.Size()
		zoom := s.zoomIn(grid, size)
		fitting := func(side float64) int { return int(min(max(math.Round(side), 1), content.MaxImageSide)) }
		pixels = image.Pt(fitting(grid.X/zoom.X), fitting(grid.Y/zoom.Y))
		// A tile that keeps its proportions lies in the middle of its cell.
		shift = tilemap.Point{X: (shift.X + float64(pixels.X-size.X)/2) * zoom.X, Y: (shift.Y - float64(pixels.Y-size.Y)/2) * zoom.Y}
	}
	return &tilemap.Layer{Name: l.Name, Sheet: cut.Sheet, Crop: cut.Crop, Offset: r.inTiles(l.offset.Add(shift)), Step: 1, Pixels: pixels, Opacity: l.opacity, Tint: l.tinted(), Hidden: l.hidden}
}

// flipOf reads a gid's top three bits, which a Flip has in the opposite order.
func flipOf(gid uint32) tiles.Flip {
	return tiles.Flip(bits.Reverse32(gid & (flippedAcross | flippedDown | flippedDiagonal)))
}

// addImage makes an image layer into a layer of one large tile.
func (r *reader) addImage(l leaf) error {
	if l.source() == "" {
		r.Notes.Add("Layer %q is skipped: it names no image file.", l.Name)
		return nil
	}
	sheet := r.wholeImage("", l.picture)
	if sheet == nil {
		return nil
	}
	if l.OffsetX == 0 && l.OffsetY == 0 {
		l.offset = l.offset.Add(tilemap.Point{X: l.X, Y: l.Y})
	}
	// The image hangs from its top, but a tile stands on its cell's bottom.
	corner := r.onStage(l.offset.Add(tilemap.Point{Y: float64(sheet.Cell.Y - r.Grid.Y)}))
	return r.AddLayer(&tilemap.Layer{
		Name: l.Name, Sheet: sheet, Offset: corner, Step: 1, Pixels: r.Grid, Opacity: l.opacity, Tint: l.tinted(), Hidden: l.hidden,
		RepeatX: l.RepeatX, RepeatY: l.RepeatY, Rows: [][]tiles.Tile{{{Cell: 1}}},
	})
}
