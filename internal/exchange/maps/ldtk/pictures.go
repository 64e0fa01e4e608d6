package ldtk

import (
	"image"
	"math"

	"github.com/towersmith/towersmith/internal/exchange/maps/tilemap"
)

// A piece is some pixels of an entity's tile, and the box that they fill, in pixels from the entity's corner.
type piece struct {
	pixels       image.Rectangle
	corner, size tilemap.Point
}

// pictures draws an entity's tile as its render mode says.
func (r *reader) pictures(e entity, l *layer, index int) ([]tilemap.Picture, error) {
	if e.Tile == nil {
		return nil, nil
	}
	tile := image.Rect(0, 0, e.Tile.W, e.Tile.H).Add(image.Pt(e.Tile.X, e.Tile.Y))
	if _, found := r.cut(e.Tile.TilesetUID, tile); !found {
		return nil, nil
	}
	def := r.entities[e.DefUID]
	var all []tilemap.Picture
	for _, p := range r.layOut(e, def, tile) {
		r.drawn++
		if r.drawn > tilemap.MaxObjects {
			return nil, tilemap.ErrTooManyObjects
		}
		if cut, found := r.cut(e.Tile.TilesetUID, p.pixels); found {
			all = append(all, tilemap.Picture{
				Cut: cut, Size: r.inTiles(p.size.X, p.size.Y), Opacity: tilemap.Or(l.Opacity, 1) * tilemap.Or(def.TileOpacity, 1), Layer: index, Above: len(r.Layers),
				Shift: r.inTiles(p.corner.X+(p.size.X-e.Width)/2, p.corner.Y+(p.size.Y-e.Height)/2),
			})
		}
	}
	return all, nil
}

func (r *reader) layOut(e entity, def entityDef, tile image.Rectangle) []piece {
	width, height := float64(tile.Dx()), float64(tile.Dy())
	// zoomed puts the tile's pivot on the entity's, and may cut off what sticks out.
	zoomed := func(across, down float64, cropped bool) []piece {
		size, shown := tilemap.Point{X: width * across, Y: height * down}, tile
		if cropped {
			size = tilemap.Point{X: min(size.X, e.Width), Y: min(size.Y, e.Height)}
			kept := image.Pt(pixels(size.X/across), pixels(size.Y/down))
			from := image.Pt(int(float64(tile.Dx()-kept.X)*e.Pivot[0]), int(float64(tile.Dy()-kept.Y)*e.Pivot[1]))
			shown = image.Rectangle{Max: kept}.Add(tile.Min).Add(from)
		}
		return []piece{{shown, tilemap.Point{X: (e.Width - size.X) * e.Pivot[0], Y: (e.Height - size.Y) * e.Pivot[1]}, size}}
	}
	across, down := e.Width/width, e.Height/height
	switch def.TileRenderMode {
	case "Stretch":
		return zoomed(across, down, false)
	case "Cover":
		return zoomed(max(across, down), max(across, down), true)
	case "FullSizeCropped", "Crop":
		return zoomed(1, 1, true)
	case "FullSizeUncropped":
		return zoomed(1, 1, false)
	case "Repeat":
		return repeated(e, tile, [4]int{})
	case "NineSlice":
		return repeated(e, tile, def.NineSliceBorders)
	case "FitInside", "":
	default:
		r.Notes.Add("The tile of each %s is fitted inside it: its render mode, %.40q, is unknown.", e.Class, def.TileRenderMode)
	}
	return zoomed(min(across, down), min(across, down), false)
}

// pixels rounds a length to at least one pixel.
func pixels(length float64) int { return int(min(max(math.Round(length), 1), 1<<30)) }

// repeated fills an entity with copies of its tile's middle, inside borders at the top, right, bottom and left.
// It stops once it has more than a map may.
func repeated(e entity, tile image.Rectangle, borders [4]int) []piece {
	var all []piece
	columns := strips(tile.Dx(), pixels(e.Width), borders[3], borders[1])
	for _, row := range strips(tile.Dy(), pixels(e.Height), borders[0], borders[2]) {
		for _, column := range columns {
			shown := image.Rect(0, 0, column.length, row.length).Add(image.Pt(column.from, row.from)).Add(tile.Min)
			all = append(all, piece{shown, tilemap.Point{X: float64(column.to), Y: float64(row.to)}, tilemap.Point{X: float64(column.length), Y: float64(row.length)}})
			if len(all) > tilemap.MaxObjects {
				return all
			}
		}
	}
	return all
}

// A strip is a length of pixels, from a place in the tile to one in the entity.
type strip struct{ from, to, length int }

func strips(tile, entity, before, after int) []strip {
	before = min(max(before, 0), tile)
	after = min(max(after, 0), tile-before)
	var all []strip
	if before > 0 {
		all = append(all, strip{0, 0, before})
	}
	for at, middle := before, tile-before-after; middle > 0 && at < entity-after && len(all) <= tilemap.MaxObjects; at += middle {
		all = append(all, strip{before, at, min(middle, entity-after-at)})
	}
	if after > 0 {
		all = append(all, strip{tile - after, entity - after, after})
	}
	return all
}
