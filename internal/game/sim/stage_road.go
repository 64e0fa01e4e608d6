package sim

import (
	"cmp"
	"image"
	"math"
	"slices"

	"github.com/towersmith/towersmith/content"
)

// RoadTerrain returns the id of the terrain that one of a stage's paths is laid in: its own, or else the theme's. It is "" for none.
func RoadTerrain(project *content.Project, stage *content.Record, path content.Value) string {
	return cmp.Or(path.Get("terrain").Text(), project.StageTheme(stage).Value().Get("road", "terrain").Text())
}

// readPath needs the stage's ground, to which it adds the road's terrain if that is not among those to paint with.
func (c *compiler) readPath(stage *content.Record, name string, f fields) Path {
	path, g := NewPath(name, readPoints(f.get("points"))), &c.Stage.Ground
	path.Road, path.Open, path.Width = f.get("road").flag(), f.get("open").flag(), f.get("width").clamped()
	r := c.Project.Lookup(content.Terrains, RoadTerrain(c.Project, stage, f.value))
	if r == nil || !path.Road || path.Open {
		return path
	}
	id := slices.IndexFunc(g.Terrains, func(t Terrain) bool { return t.Record == r.ID() })
	if id < 0 && len(g.Terrains) <= math.MaxUint8 {
		terrain := TerrainOf(c.Project, r)
		if !c.usable(r) {
			terrain.Modifiers = nil
		}
		id = int(g.add(terrain))
	}
	path.Terrain = TerrainID(max(id, 0))
	return path
}

// pave lays the roads' terrains over the painted ones, a later road over an earlier.
func (s *Stage) pave() {
	for i := range s.Paths {
		path := &s.Paths[i]
		if path.Terrain == 0 {
			continue
		}
		if s.paved == nil {
			s.paved = slices.Clone(s.Tiles)
		}
		path.EachTile(image.Rect(0, 0, s.Columns, s.Rows), func(x, y int) {
			if !s.Terrains[s.Tile(x, y)].OverRoads() {
				s.paved[y*s.Columns+x] = path.Terrain
			}
		})
	}
}

// OnRoad reports whether the tile with that centre is on the road of a path that is not open, however wide.
func (s *Stage) OnRoad(centre Vec) bool {
	for i := range s.Paths {
		p := &s.Paths[i]
		if p.Open {
			continue
		}
		if p.Terrain != 0 && slices.ContainsFunc(p.segments, func(l segment) bool { return l.covers(centre, p.Width) }) {
			return true
		}
		if _, gap := p.Nearest(centre); p.Terrain == 0 && gap <= float64(p.Width/2)+epsilon {
			return true
		}
	}
	return false
}

// EachTile visits the tiles of an area that a road of tiles covers, some more than once.
func (p *Path) EachTile(area image.Rectangle, visit func(x, y int)) {
	reach := float64(p.Width/2) + epsilon
	for _, l := range p.segments {
		to := l.from.Add(l.way)
		for y := max(int(math.Floor(min(l.from.Y, to.Y)-reach)), area.Min.Y); y < min(int(math.Ceil(max(l.from.Y, to.Y)+reach)), area.Max.Y); y++ {
			enter, leave := within(l.from.Y, l.way.Y, float64(y)-reach, float64(y+1)+reach)
			a, b := l.from.Add(l.way.Scale(enter)).X, l.from.Add(l.way.Scale(leave)).X
			for x := max(int(math.Floor(min(a, b)-reach)), area.Min.X); x < min(int(math.Ceil(max(a, b)+reach)), area.Max.X); x++ {
				if l.covers(Vec{float64(x) + 0.5, float64(y) + 0.5}, p.Width) {
					visit(x, y)
				}
			}
		}
	}
}

// covers reports whether a road of tiles along a segment takes the tile with that centre. It takes all that it
// comes within half a tile of, and all that a square brush of its width sweeps, so a slanting road is joined side to side.
func (l *segment) covers(centre Vec, width float64) bool {
	if centre.Within(centre.OnSegment(l.from, l.from.Add(l.way)), 0.5) {
		return true
	}
	// Moved by a hair, the brush takes only one of two tiles that it just touches, and always that on the same side.
	centre, half := centre.Sub(Vec{1e-6, 3.14159e-6}), float64(width/2)
	enterX, leaveX := within(l.from.X, l.way.X, centre.X-half, centre.X+half)
	enterY, leaveY := within(l.from.Y, l.way.Y, centre.Y-half, centre.Y+half)
	return max(enterX, enterY) < min(leaveX, leaveY)
}

// within returns the shares of a way, along one axis, between which it is from low to high. If it never is, leave is not after enter.
func within(from, way, low, high float64) (enter, leave float64) {
	if way == 0 && (from < low || from > high) {
		return 0, 0
	} else if way == 0 {
		return 0, 1
	}
	a, b := (low-from)/way, (high-from)/way
	return max(min(a, b), 0), min(max(a, b), 1)
}
