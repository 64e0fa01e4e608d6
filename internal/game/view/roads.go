package view

import (
	"math"

	"github.com/towersmith/towersmith/internal/game/draw"
	"github.com/towersmith/towersmith/internal/game/sim"
)

// roads draws every verge before any road, so that crossings join up.
func (l landscape) roads() {
	tile, road := l.Camera.Tile, draw.RGB(l.theme.road)
	for _, way := range l.roadways {
		l.Frame.Line(l.Camera.Pixel(way[0]), l.Camera.Pixel(way[1]), max(tile*0.94, 2), draw.RGB(l.theme.verge))
	}
	for _, way := range l.roadways {
		l.Frame.Line(l.Camera.Pixel(way[0]), l.Camera.Pixel(way[1]), max(tile*0.82, 1), road)
	}
	if tile < DetailFrom || len(l.roadways) == 0 {
		return
	}
	l.EachTile(func(x, y int, centre sim.Vec) {
		for grain := range 3 {
			if at := Jitter(x+97*grain, y, centre, 1); l.nearRoad(at, 0.33) {
				l.Frame.Disc(l.Camera.Pixel(at), tile*float32(0.025+0.03*Noise(x, y, grain)), Shade(road, -0.1))
			}
		}
	})
}

func (l landscape) nearRoad(at sim.Vec, reach float64) bool {
	for _, way := range l.roadways {
		if at.Within(at.OnSegment(way[0], way[1]), reach) {
			return true
		}
	}
	return false
}

// gateRadius is about how far a gate reaches from a path's end, in tiles.
const gateRadius = 0.6

// DrawWay dots the way across an open field. The dots have marched some tiles along it.
func (v *View) DrawWay(points []sim.Vec, marched float64) {
	tile := v.Camera.Tile
	gap, radius := max(0.5, 8/float64(tile)), max(tile*0.06, 1.2)
	low, high := v.Visible(1)
	for i := 1; i < len(points); i++ {
		if from, to, visible := Clip(points[i-1], points[i], low, high); visible {
			ahead := marched - from.Sub(points[i-1]).Len()
			for along := ahead - gap*math.Floor(ahead/gap); along < to.Sub(from).Len(); along += gap {
				at, _ := from.Approach(to, along)
				if at.Within(points[0], gateRadius) || at.Within(points[len(points)-1], gateRadius) {
					continue
				}
				v.Frame.Disc(v.Camera.Pixel(at), radius+1, draw.Fade(Ink, 0.2))
				v.Frame.Disc(v.Camera.Pixel(at), radius, draw.Fade(draw.White, 0.6))
			}
		}
		marched -= points[i].Sub(points[i-1]).Len()
	}
}

// EachSegment visits the parts of a path that are being drawn.
func (v *View) EachSegment(path *sim.Path, visit func(a, b sim.Vec)) {
	low, high := v.Visible(4)
	for i := 1; i < len(path.Points); i++ {
		if a, b, ok := Clip(path.Points[i-1], path.Points[i], low, high); ok {
			visit(a, b)
		}
	}
}

// Clip cuts a segment down to a box. A point a million tiles off would
// otherwise lose its pixels in a float32.
func Clip(a, b, low, high sim.Vec) (from, to sim.Vec, visible bool) {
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
