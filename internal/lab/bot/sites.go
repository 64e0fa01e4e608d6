package bot

import (
	"cmp"
	"math"
	"slices"

	"github.com/towersmith/towersmith/internal/game/measure"
	"github.com/towersmith/towersmith/internal/game/sim"
)

// A point stands for some length of a lane.
type point struct {
	at     sim.Vec
	lane   int
	length float64
}

// A site is a tile to build on.
type site struct {
	at sim.Vec
	// forTraps and forTowers say what may stand there.
	forTraps, forTowers bool
	terrain             sim.TerrainID
	*view
}

func (s *site) suits(t *sim.Type) bool {
	if len(t.Traps) > 0 {
		return s.forTraps
	}
	return s.forTowers
}

// A view is what can be seen from a tile.
type view struct {
	// near holds the points, nearest first, and exposures those that have been asked for.
	near      []neighbour
	exposures []exposure
}

// An exposure holds, for each lane, how long a unit with some reach gets to work.
type exposure struct {
	span
	lanes []float64
}

// A span is the distances between which a unit acts.
type span struct {
	blind, reach float64
	// fixed says that it is no weapon's, so that to see more of the road is not known to be of use.
	fixed bool
	// walks says that it joins the nearest lane, and stops at that one's end.
	walks bool
}

type neighbour struct {
	gap   float64
	point int
}

// objective returns where those who follow no path are bound.
func objective(w *sim.World) sim.Vec {
	for _, id := range w.Identities.IDs() {
		if w.Identities.Get(id).Protected && w.Row(id).Walker == nil {
			return *w.Positions.Get(id)
		}
	}
	return w.Program.Stage.Size.Scale(0.5)
}

// waypoints returns the corners of a lane.
func waypoints(w *sim.World, r route) []sim.Vec {
	stage := &w.Program.Stage
	if r.path < 0 {
		out := sim.Vec{X: stage.Size.Len()}.Turned(float64(r.path) * 360 / sides)
		return []sim.Vec{objective(w).Add(out), objective(w)}
	}
	switch path := &stage.Paths[r.path]; {
	case r.way == besieging:
		return []sim.Vec{path.Points[0], objective(w)}
	case r.way == flying:
		return []sim.Vec{path.Points[0], path.End()}
	case path.Open:
		return w.Way(r.path)
	default:
		return path.Points
	}
}

// draw lays points along the lanes, and finds the sites around them.
func (s *forecast) draw(w *sim.World) {
	s.points, s.sites, s.sight, s.drawn = s.points[:0], s.sites[:0], map[sim.Vec]*view{}, true
	size := w.Program.Stage.Size
	for lane, r := range s.routes {
		path := sim.NewPath("", waypoints(w, r))
		if len(path.Points) < 2 {
			continue
		}
		count := int(min(math.Ceil(path.Length()/0.7), mostPoints))
		step := path.Length() / float64(count)
		for i := range count {
			if at, _ := path.At(times(float64(i)+0.5, step), 0); at.X >= -1 && at.Y >= -1 && at.X <= size.X+1 && at.Y <= size.Y+1 {
				s.points = append(s.points, point{at, lane, step})
			}
		}
		if r.way == besieging { // they stay there until they are killed
			s.points = append(s.points, point{path.End(), lane, 3})
		}
	}
	s.findSites(&w.Program.Stage)
}

// findSites lists the build spots, and then the tiles in ever wider rings around the points.
func (s *forecast) findSites(stage *sim.Stage) {
	tower, trap, seen := &sim.Type{}, &sim.Type{Traps: make([]sim.Trap, 1)}, map[sim.Vec]bool{}
	try := func(at sim.Vec) {
		at = at.Tile()
		if seen[at] || len(s.sites) >= mostSites {
			return
		}
		seen[at] = true
		spot, noTower := stage.Site(tower, at)
		if _, noTrap := stage.Site(trap, at); noTower == nil || noTrap == nil {
			s.sites = append(s.sites, site{spot, noTrap == nil, noTower == nil, stage.TerrainAt(spot), s.seenFrom(spot)})
		}
	}
	for _, spot := range stage.BuildSpots {
		try(spot)
	}
	for ring := 0; ring <= 4 || len(s.sites) < 12 && ring < 16; ring++ {
		for _, p := range s.points {
			for i := -ring; i <= ring; i++ {
				along, out := float64(i), float64(ring)
				for _, offset := range [...]sim.Vec{{X: along, Y: out}, {X: along, Y: -out}, {X: out, Y: along}, {X: -out, Y: along}} {
					try(p.at.Add(offset))
				}
			}
		}
	}
}

func (s *forecast) seenFrom(at sim.Vec) *view {
	return cached(s.sight, at, func() *view {
		near := make([]neighbour, len(s.points))
		for i, p := range s.points {
			near[i] = neighbour{p.at.Sub(at).Len(), i}
		}
		slices.SortFunc(near, func(a, b neighbour) int { return cmp.Or(cmp.Compare(a.gap, b.gap), a.point-b.point) })
		return &view{near: near}
	})
}

// exposure returns a unit's, by lane. A stream keeps a tower busy however little it sees, so more cover adds less and less.
func (s *forecast) exposure(u *unit) []float64 {
	for i := range u.exposures {
		if u.exposures[i].span == u.span {
			return u.exposures[i].lanes
		}
	}
	lanes := make([]float64, len(s.routes))
	s.cover(u, func(point int, length float64) { lanes[s.points[point].lane] += length })
	for lane, length := range lanes {
		if u.fixed {
			length = min(length, measure.Cover(u.reach)/2)
		}
		lanes[lane] = math.Sqrt(length)
		if u.walks {
			lanes[lane] *= s.shareAhead(u.view)
		}
	}
	u.exposures = append(u.exposures, exposure{u.span, lanes})
	return lanes
}

// shareAhead returns how much of the nearest lane is still to be walked from a tile.
func (s *forecast) shareAhead(from *view) float64 {
	if len(from.near) == 0 {
		return 1
	}
	joined, ahead, all := from.near[0].point, 0, 0
	for i, p := range s.points {
		if p.lane == s.points[joined].lane {
			if all++; i >= joined {
				ahead++
			}
		}
	}
	return float64(ahead) / float64(all)
}

// rim is how far to either side of a unit's reach a point counts in part, so that a little more range is always worth a little.
const rim = 0.35

// cover visits the points within a unit's reach, with the length that each stands for.
func (s *forecast) cover(u *unit, visit func(point int, length float64)) {
	for _, n := range u.near {
		if n.gap >= u.reach+rim {
			return
		}
		if n.gap >= u.blind {
			visit(n.point, times(s.points[n.point].length, min((u.reach+rim-n.gap)/(2*rim), 1)))
		}
	}
}

// nearestSite returns the nearest to a point of the sites that suit, if any is within two tiles.
func (s *forecast) nearestSite(to sim.Vec, suits func(sim.Vec) bool) (nearest sim.Vec, found bool) {
	least := 2.0
	for _, site := range s.sites {
		if gap := site.at.Sub(to).Len(); gap < least && suits(site.at) {
			nearest, least, found = site.at, gap, true
		}
	}
	return nearest, found
}
