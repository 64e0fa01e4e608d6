package bot

import (
	"cmp"
	"math"
	"slices"

	"github.com/towersmith/towersmith/internal/game/ecs"
	"github.com/towersmith/towersmith/internal/game/sim"
)

// These keep a forecast quick on a stage of any size.
const (
	mostLanes  = 24
	mostFoes   = 24
	mostPoints = 160 // of one lane
	mostSites  = 500
)

// A way is how enemies cross the stage.
type way uint8

const (
	walking way = iota
	flying
	// besieging ones make for what the player must protect.
	besieging
)

// A route names a lane. A negative path is one of the sides from which enemies come off the edges.
type route struct {
	path int32
	way  way
}

// sides is how many lanes stand for the edges.
const sides = 8

// A point stands for some length of a lane.
type point struct {
	at     sim.Vec
	lane   int
	length float64
}

// A site is a tile to build on, with every point by its distance.
type site struct {
	at sim.Vec
	// forTraps and forTowers say what may stand there.
	forTraps, forTowers bool
	near                []neighbour
}

type neighbour struct {
	gap   float64
	point int
}

// A foe is one sort of enemy that is to come.
type foe struct {
	sim.Setting
	// weight is its share of the threat, and crowd how many others walk within a tile's length of one.
	weight, crowd float64
	lanes         []int
}

// A forecast is what is to come, and where.
type forecast struct {
	foes   []foe
	routes []route
	points []point
	sites  []site
	// wave is the first that it looks at.
	wave int
	// drawn is false when the points no longer lie on the lanes, and sight caches seenFrom for each tile.
	drawn bool
	sight map[sim.Vec][]neighbour
}

// updateForecast brings the forecast up to date, for this wave and the next. Looking further leaves too little for what comes first.
func (b *Bot) updateForecast(w *sim.World) {
	s, stage := &b.forecast, &w.Program.Stage
	s.foes, s.wave = s.foes[:0], max(w.LatestWave()-1, 0)
	for i := s.wave; i <= s.wave+1 && (i < len(stage.Waves) || stage.RepeatFrom >= 0 && len(stage.Waves) > 0); i++ {
		groups := stage.Wave(i).Groups
		for _, g := range groups {
			setting := sim.Setting{Type: g.Type, Side: sim.Enemy, Wave: int32(i)}
			gap := max(times(g.Interval, speedOf(w.Rows.In(setting))), 0.25)
			s.expect(w, setting, g.Path, float64(g.Count), min(1/gap, float64(g.Count-1))+times(0.3, float64(min(len(groups)-1, 3))))
		}
	}
	if len(s.foes) == 0 { // rules or the stage itself bring them
		for _, id := range w.Identities.IDs() {
			if identity := w.Identities.Get(id); identity.Counted && w.Routes.Has(id) {
				s.expect(w, identity.Setting, w.Routes.Get(id).Path, 1, 1)
			} else if identity.Counted {
				s.expect(w, identity.Setting, -1, 1, 1)
			}
		}
	}
	total := 0.0
	for _, f := range s.foes {
		total += f.weight
	}
	for i := range s.foes {
		s.foes[i].weight /= total
	}
	if !s.drawn {
		s.draw(w)
	}
}

func speedOf(row *sim.Row) float64 {
	if row.Walker == nil {
		return 0
	}
	return row.Get(row.Walker.Speed)
}

// expect adds some enemies to the foes.
func (s *forecast) expect(w *sim.World, setting sim.Setting, path int32, count, crowd float64) {
	row := w.Rows.In(setting)
	if row.Health == nil || count == 0 {
		return
	}
	setting.Terrain = 0
	lanes, weight := s.lanesOf(w, row, path), times(times(count, row.HealthWithShields()), max(speedOf(row), 0.3))
	if path < 0 { // they come from all sides, and so are spread thin
		crowd = times(crowd, 0.6)
	}
	if i := slices.IndexFunc(s.foes, func(f foe) bool { return f.Type == setting.Type && slices.Equal(f.lanes, lanes) }); i >= 0 {
		s.foes[i].weight += weight
	} else if len(lanes) > 0 && len(s.foes) < mostFoes {
		s.foes = append(s.foes, foe{setting, weight, crowd, lanes})
	}
}

// lanesOf returns the lanes that an enemy may take from the start of a path.
func (s *forecast) lanesOf(w *sim.World, row *sim.Row, path int32) (lanes []int) {
	paths, how := w.Program.Stage.Paths, walking
	if row.Flies() && len(paths) > 0 {
		how = flying
	} else if row.Steering != nil || len(paths) == 0 {
		how = besieging
	}
	add := func(path int) {
		r := route{int32(path), how}
		if !slices.Contains(s.routes, r) && len(s.routes) < mostLanes {
			s.routes, s.drawn = append(s.routes, r), false
		}
		if lane := slices.Index(s.routes, r); lane >= 0 {
			lanes = append(lanes, lane)
		}
	}
	if path < 0 && how == besieging {
		for side := range sides {
			add(-1 - side)
		}
		return lanes
	}
	for i := range paths { // a rule may send it down any path that sets out from the same place
		if path < 0 || paths[i].Points[0] == paths[path].Points[0] {
			add(i)
		}
	}
	return lanes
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
	s.points, s.sites, s.sight, s.drawn = s.points[:0], s.sites[:0], map[sim.Vec][]neighbour{}, true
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
			s.sites = append(s.sites, site{spot, noTrap == nil, noTower == nil, s.seenFrom(spot)})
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

// seenFrom returns the points, nearest first.
func (s *forecast) seenFrom(at sim.Vec) []neighbour {
	return cached(s.sight, at, func() []neighbour {
		near := make([]neighbour, len(s.points))
		for i, p := range s.points {
			near[i] = neighbour{p.at.Sub(at).Len(), i}
		}
		slices.SortFunc(near, func(a, b neighbour) int { return cmp.Or(cmp.Compare(a.gap, b.gap), a.point-b.point) })
		return near
	})
}

// cover returns the length of each lane that lies within reach. A point at the rim counts in part, so a little more range is always worth a little.
func (s *forecast) cover(near []neighbour, blind, reach float64, visit func(point int, length float64)) {
	for _, n := range near {
		if n.gap >= reach+0.35 {
			return
		}
		if n.gap >= blind {
			visit(n.point, times(s.points[n.point].length, min((reach+0.35-n.gap)/0.7, 1)))
		}
	}
}

// playerUnits returns the player's entities that are there to stay: not what others have spawned.
func playerUnits(w *sim.World) []ecs.ID {
	var ids []ecs.ID
	for _, id := range w.Identities.IDs() {
		if identity := w.Identities.Get(id); identity.Side == sim.Player && !w.Row(id).Unseen && w.Row(id).Pickup == nil &&
			(identity.Owner == ecs.ID{} || len(w.Row(id).Levels) > 0) {
			ids = append(ids, id)
		}
	}
	return ids
}
