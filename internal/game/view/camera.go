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

// Visible returns the corners of what is being drawn, in tiles, with a margin around.
func (v *View) Visible(margin float64) (low, high sim.Vec) {
	around := sim.Vec{X: margin, Y: margin}
	return v.Camera.Point(draw.Point{X: v.Screen.X, Y: v.Screen.Y}).Sub(around), v.Camera.Point(draw.Point{X: v.Screen.X + v.Screen.W, Y: v.Screen.Y + v.Screen.H}).Add(around)
}

// InView reports whether anything within size pixels of centre is in view.
func (v *View) InView(centre draw.Point, size float32) bool {
	return v.Screen.Inset(-size - 2).Holds(centre)
}

// EachTile visits the tiles that are being drawn, and one more all round, from the top.
func (v *View) EachTile(visit func(x, y int, centre sim.Vec)) {
	low, high := v.Visible(1)
	for y := int(math.Floor(low.Y)); y <= int(high.Y); y++ {
		for x := int(math.Floor(low.X)); x <= int(high.X); x++ {
			visit(x, y, sim.Vec{X: float64(x) + 0.5, Y: float64(y) + 0.5})
		}
	}
}

// Clip cuts a segment down to what is in view, with a margin in tiles. A point a
// million tiles off would otherwise lose its pixels in a float32.
func (v *View) Clip(a, b sim.Vec, margin float64) (from, to sim.Vec, visible bool) {
	low, high := v.Visible(margin)
	way := b.Sub(a)
	enter, leave := 0.0, 1.0
	for _, axis := range [][4]float64{{a.X, way.X, low.X, high.X}, {a.Y, way.Y, low.Y, high.Y}} {
		start, step, least, most := axis[0], axis[1], axis[2], axis[3]
		if step == 0 {
			if start < least || start > most {
				return a, b, false
			}
			continue
		}
		t0, t1 := (least-start)/step, (most-start)/step
		enter, leave = max(enter, min(t0, t1)), min(leave, max(t0, t1))
	}
	return a.Add(way.Scale(enter)), a.Add(way.Scale(leave)), enter <= leave
}

// OnStage reports whether a point lies on a stage of that size.
func OnStage(v, size sim.Vec) bool { return v.X >= 0 && v.Y >= 0 && v.X < size.X && v.Y < size.Y }
