package view

import (
	"math"
	"slices"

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
				l.Frame.Disc(l.Camera.Pixel(at), tile*float32(0.025+0.03*draw.Noise(x, y, grain)), draw.Shade(road, -0.1))
			}
		}
	})
}

func (l landscape) nearRoad(at sim.Vec, reach float64) bool {
	return slices.ContainsFunc(l.roadways, func(way [2]sim.Vec) bool { return at.Within(at.OnSegment(way[0], way[1]), reach) })
}

// gateRadius is about how far a gate reaches from a path's end, in tiles.
const gateRadius = 0.6

// DrawRoute dots the route across an open field. The dots have marched some tiles along it.
func (v *View) DrawRoute(points []sim.Vec, marched float64) {
	tile := v.Camera.Tile
	gap, radius := max(0.5, 8/float64(tile)), max(tile*0.06, 1.2)
	for i := 1; i < len(points); i++ {
		if from, to, visible := v.Clip(points[i-1], points[i], 1); visible {
			ahead := marched - from.Sub(points[i-1]).Len()
			for along := ahead - gap*math.Floor(ahead/gap); along < to.Sub(from).Len(); along += gap {
				at, _ := from.Approach(to, along)
				if at.Within(points[0], gateRadius) || at.Within(points[len(points)-1], gateRadius) {
					continue
				}
				v.Frame.Disc(v.Camera.Pixel(at), radius+1, draw.Fade(draw.Ink, 0.2))
				v.Frame.Disc(v.Camera.Pixel(at), radius, draw.Fade(draw.White, 0.6))
			}
		}
		marched -= points[i].Sub(points[i-1]).Len()
	}
}

// EachSegment visits the parts of a path that are in view.
func (v *View) EachSegment(path *sim.Path, visit func(a, b sim.Vec)) {
	for i := 1; i < len(path.Points); i++ {
		if a, b, visible := v.Clip(path.Points[i-1], path.Points[i], 4); visible {
			visit(a, b)
		}
	}
}
