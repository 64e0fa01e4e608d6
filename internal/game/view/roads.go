package view

import (
	"image/color"
	"math"
	"slices"

	"github.com/towersmith/towersmith/internal/game/draw"
	"github.com/towersmith/towersmith/internal/game/sim"
)

// A roadway is a straight piece of a path's road.
type roadway struct {
	from, to sim.Vec
	*sim.Path
}

// ShowsRoad reports whether a road is drawn under a path.
func (v *View) ShowsRoad(stage *sim.Stage, path *sim.Path) bool {
	if path.Terrain != 0 {
		return !Invisible(&stage.Terrains[path.Terrain])
	}
	return path.Road && !path.Open && v.theme(stage.Theme).road.A > 0
}

func (v *View) roadways(stage *sim.Stage) (ways []roadway) {
	for i := range stage.Paths {
		if path := &stage.Paths[i]; path.Road && !path.Open {
			v.EachSegment(path, func(a, b sim.Vec) { ways = append(ways, roadway{a, b, path}) })
		}
	}
	return ways
}

// roads draws those in the theme's colours, and over them those that are laid in a terrain.
func (l landscape) roads() {
	plain := l
	plain.roadways = slices.DeleteFunc(slices.Clone(l.roadways), func(way roadway) bool { return way.Terrain != 0 })
	if l.theme.road.A > 0 {
		plain.colouredRoads()
	}
	laid := map[sim.TerrainID]bool{0: true}
	for i := range l.stage.Paths {
		if id := l.stage.Paths[i].Terrain; !laid[id] {
			laid[id] = true
			l.laidRoads(id)
		}
	}
}

// line draws a roadway in one colour, at least some pixels wide. share is how much it covers of a road one tile wide.
func (l landscape) line(way roadway, share, least float32, colour color.NRGBA) {
	l.Frame.Line(l.Camera.Pixel(way.from), l.Camera.Pixel(way.to), max(l.Camera.Tile*(float32(way.Width-1)+share), least), colour)
}

// colouredRoads draws every verge before any road, so that crossings join up.
func (l landscape) colouredRoads() {
	tile := l.Camera.Tile
	for _, way := range l.roadways {
		l.line(way, 0.94, 2, l.theme.verge)
	}
	for _, way := range l.roadways {
		l.line(way, 0.82, 1, l.theme.road)
	}
	if tile < DetailFrom || len(l.roadways) == 0 {
		return
	}
	l.EachTile(func(x, y int, centre sim.Vec) {
		for grain := range 3 {
			if at := Jitter(x+97*grain, y, centre, 1); l.nearRoad(at, 0.33) {
				l.Frame.Disc(l.Camera.Pixel(at), tile*float32(0.025+0.03*draw.Noise(x, y, grain)), draw.Shade(l.theme.road, -0.1))
			}
		}
	})
}

// laidRoads draws the roads of one terrain, as one piece with what is painted in it.
func (l landscape) laidRoads(id sim.TerrainID) {
	terrain := &l.stage.Terrains[id]
	set := l.tileset(terrain.Record)
	if l.Camera.Tile < joinedFrom || set == nil && l.Camera.Tile < DetailFrom {
		for _, way := range l.roadways {
			if way.Terrain == id && !Invisible(terrain) {
				l.line(way, 1, 1, l.flatColour(terrain))
			}
		}
		return
	}
	region := l.painted(terrain.Record)
	for i := range l.stage.Paths {
		if path := &l.stage.Paths[i]; path.Terrain == id {
			path.EachTile(region.area, region.add)
			// A road that ends on the stage's rim runs on out of it.
			longer := lengthened(path)
			longer.EachTile(region.area, func(x, y int) {
				if !l.onStage(x, y) && region.has(l.clamp(x, y)) {
					region.add(x, y)
				}
			})
		}
	}
	if set != nil {
		l.joined(set, region)
		return
	}
	l.at = func(x, y int) sim.TerrainID {
		if l.onStage(x, y) && region.has(x, y) {
			return id
		}
		return 0
	}
	l.EachTile(func(x, y int, centre sim.Vec) { l.terrain(x, y, centre, draw.White) })
	l.EachTile(l.texture)
}

// lengthened returns a path that goes on straight for two tiles at each end.
func lengthened(path *sim.Path) sim.Path {
	points := slices.Clone(path.Points)
	if last := len(points) - 1; last > 0 {
		points[0] = points[0].Add(path.Points[1].Toward(points[0], sim.Vec{}).Scale(2))
		points[last] = points[last].Add(path.Points[last-1].Toward(points[last], sim.Vec{}).Scale(2))
	}
	return path.Through(points)
}

// isRoad reports whether some path's road is laid in a terrain, which is then drawn with that road.
func (l landscape) isRoad(terrain *sim.Terrain) bool {
	return slices.ContainsFunc(l.stage.Paths, func(p sim.Path) bool { return p.Terrain != 0 && l.stage.Terrains[p.Terrain].Record == terrain.Record })
}

// nearRoad reports whether a point is within reach of the middle of a road one tile wide, or as near to a wider one's edge.
func (l landscape) nearRoad(at sim.Vec, reach float64) bool {
	return slices.ContainsFunc(l.roadways, func(way roadway) bool { return at.Within(at.OnSegment(way.from, way.to), reach+(way.Width-1)/2) })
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
		if a, b, visible := v.Clip(path.Points[i-1], path.Points[i], 3.5+path.Width/2); visible {
			visit(a, b)
		}
	}
}
