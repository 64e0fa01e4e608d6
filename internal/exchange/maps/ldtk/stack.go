package ldtk

import (
	"image"

	"github.com/towersmith/towersmith/internal/exchange/maps/tilemap"
)

// maxCompared bounds the time that a level of tiles which all overlap can take.
const maxCompared = 1 << 28

// A stack keeps LDtk's order among tiles that overlap. LDtk draws them as they
// are listed, and a stage draws them layer by layer and row by row.
type stack struct {
	// placed holds the tiles by the square of that side, a whole tile's, in which their corners lie.
	side     int
	placed   map[image.Point][]placedTile
	compared *int
}

type placedTile struct {
	box   image.Rectangle // in pixels
	cell  image.Point
	layer int
}

func (s stack) add(tile placedTile) {
	square := tile.box.Min.Div(s.side)
	s.placed[square] = append(s.placed[square], tile)
}

// lowest returns the first layer in which a tile has a free cell, and covers all that came before it.
func (s stack) lowest(tile placedTile) (int, error) {
	layer, square := 0, tile.box.Min.Div(s.side)
	for i := range 9 {
		near := s.placed[square.Add(image.Pt(i%3-1, i/3-1))]
		*s.compared += len(near)
		if *s.compared > maxCompared {
			return 0, tilemap.ErrTooManyTiles
		}
		for _, under := range near {
			switch {
			case !under.box.Overlaps(tile.box):
			case under.cell.Y < tile.cell.Y || under.cell.Y == tile.cell.Y && under.cell.X < tile.cell.X:
				layer = max(layer, under.layer)
			default:
				layer = max(layer, under.layer+1)
			}
		}
	}
	return layer, nil
}
