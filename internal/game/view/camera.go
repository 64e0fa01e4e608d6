package view

import (
	"math"

	"github.com/towersmith/towersmith/internal/game/draw"
	"github.com/towersmith/towersmith/internal/game/sim"
)

// A Camera maps tiles to pixels.
type Camera struct {
	// Origin is the pixel of the stage's top-left corner, and Tile a tile's size.
	Origin draw.Point
	Tile   float32
}

// Fit returns the camera that shows a whole stage in an area, with a margin.
func Fit(size sim.Vec, area draw.Rect) Camera {
	w, h := float32(size.X), float32(size.Y)
	tile := max(min(area.W/(w+1.3), area.H/(h+0.5), 160), 0.01)
	if tile > 2 {
		tile = float32(math.Floor(float64(tile))) // whole pixels keep the grid even
	}
	centre := area.Centre()
	return Camera{draw.Point{X: draw.Round(centre.X - w*tile/2), Y: draw.Round(centre.Y - h*tile/2)}, tile}
}

// Pixel returns where a point of the stage is drawn.
func (c Camera) Pixel(v sim.Vec) draw.Point {
	return c.Origin.Plus(float32(v.X)*c.Tile, float32(v.Y)*c.Tile)
}

// Point returns the point of the stage that is drawn at a pixel.
func (c Camera) Point(p draw.Point) sim.Vec {
	return sim.Vec{X: float64((p.X - c.Origin.X) / c.Tile), Y: float64((p.Y - c.Origin.Y) / c.Tile)}
}
