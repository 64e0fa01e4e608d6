package sim

import (
	"math"
	"slices"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/game/ecs"
)

// A flowField is the way across the stage's tiles to the end of one open path.
type flowField struct {
	stage *Stage
	end   Vec
	// steps holds, for each tile, how many lie between it and the end, or -1 if it is cut off.
	steps []int32
	// next holds, for each tile that has been asked about, 1 + the tile to go to from it.
	next []int32
}

// flowFields holds two for each open path, one for each way. They are worked out again when they are
// asked for after an obstacle has come or gone.
type flowFields struct {
	open, fresh bool
	byPath      []flowField
	trial       flowField
	// blocked is what the next flood goes by, and inUse what byPath do.
	blocked, inUse []bool
	queue          []int32
}

func (s *Stage) hasOpenPath() bool {
	return slices.ContainsFunc(s.Paths, func(p Path) bool { return p.Open })
}

// Obstructs reports whether such an entity, standing still, keeps walkers off its tile.
func (t *Type) Obstructs() bool {
	return t.Side() == Player && t.Walker == nil && t.Steering == nil && len(t.Traps) == 0 && t.Pickup == nil && !t.Unseen &&
		(t.Kind == content.Towers || t.Body != nil && t.Body.Solid)
}

// invalidateFlowFields notes that an entity has come, gone or changed.
func invalidateFlowFields(w *World, id ecs.ID) {
	if w.flow.open && w.Row(id).Obstructs() {
		w.flow.fresh = false
	}
}

// cell returns the index of the stage's tile that is nearest to a point.
func (s *Stage) cell(at Vec) int32 {
	at = at.inside(s.Size, 0.5)
	return int32(int(at.Y)*s.Columns + int(at.X))
}

func (s *Stage) centre(cell int32) Vec {
	return Vec{float64(cell%int32(s.Columns)) + 0.5, float64(cell/int32(s.Columns)) + 0.5}
}

// around returns a tile's four neighbours. Past an edge, it gives the tile itself.
func (s *Stage) around(cell int32) [4]int32 {
	columns := int32(s.Columns)
	around, x := [...]int32{cell + 1, cell + columns, cell - columns, cell - 1}, cell%columns
	for i, past := range [...]bool{x == columns-1, int(around[1]) >= len(s.Tiles), around[2] < 0, x == 0} {
		if past {
			around[i] = cell
		}
	}
	return around
}

// markObstacles fills in which tiles are blocked, by all but one entity.
func markObstacles(w *World, but ecs.ID) {
	stage, m := &w.Program.Stage, &w.flow
	m.blocked = m.blocked[:0]
	for _, terrain := range stage.inForce() {
		m.blocked = append(m.blocked, stage.Terrains[terrain].Blocks != BlocksNothing)
	}
	for _, id := range w.Identities.IDs() {
		if at := *w.Positions.Get(id); id != but && w.Entities.Alive(id) && w.Row(id).Obstructs() && at.inside(stage.Size, 0) == at {
			m.blocked[stage.cell(at)] = true
		}
	}
}

// flood works a flow field out, breadth first from its end.
func (all *flowFields) flood(m *flowField, stage *Stage, end Vec) {
	m.stage, m.end, m.steps, m.next = stage, end, m.steps[:0], sized(m.next, len(all.blocked))
	clear(m.next)
	for range all.blocked {
		m.steps = append(m.steps, -1)
	}
	all.queue = all.queue[:0]
	if last := stage.cell(end); !all.blocked[last] {
		m.steps[last], all.queue = 0, append(all.queue, last)
	}
	for i := 0; i < len(all.queue); i++ {
		for _, next := range stage.around(all.queue[i]) {
			if m.steps[next] < 0 && !all.blocked[next] {
				m.steps[next], all.queue = m.steps[all.queue[i]]+1, append(all.queue, next)
			}
		}
	}
}

// flowFieldOf returns the field that leads a route to its goal.
func flowFieldOf(w *World, route *Route) *flowField {
	stage := &w.Program.Stage
	if !w.flow.fresh {
		markObstacles(w, ecs.ID{})
		w.flow.inUse = append(w.flow.inUse[:0], w.flow.blocked...)
		for i := range w.flow.byPath {
			w.flow.byPath[i].stage = nil
		}
		w.flow.fresh = true
	}
	field := &w.flow.byPath[2*route.Path+int32(truth(route.Back))]
	if field.stage == nil {
		w.flow.blocked = append(w.flow.blocked[:0], w.flow.inUse...)
		w.flow.flood(field, stage, route.goal(stage))
	}
	return field
}

// goal returns the point to make for from another, and its tile, which is -1 for the end itself and if it is cut off.
func (m *flowField) goal(at Vec) (goal Vec, cell int32) {
	cell = m.stage.cell(at)
	if m.steps[cell] == 0 {
		return m.end, -1
	}
	if at.inside(m.stage.Size, 0) == at || m.steps[cell] < 0 {
		cell = m.nextTile(cell)
	}
	if m.steps[cell] < 0 {
		return at, -1
	}
	return m.stage.centre(cell), cell
}

// distanceLeft returns how far the end is from a point. That is +Inf if it is cut off.
func (m *flowField) distanceLeft(at Vec) float64 {
	if m.steps[m.stage.cell(at)] == 0 {
		return m.end.Sub(at).Len()
	}
	goal, cell := m.goal(at)
	if cell < 0 {
		return math.Inf(1)
	}
	return goal.Sub(at).Len() + float64(m.steps[cell]) + m.end.Sub(m.stage.centre(m.stage.cell(m.end))).Len()
}

// nextTile returns the neighbour of a tile that is fewest steps from the end, and of those the nearest to it.
func (m *flowField) nextTile(here int32) int32 {
	if m.next[here] == 0 {
		best := here
		for _, cell := range m.stage.around(here) {
			closer := m.steps[cell] == m.steps[best] && m.stage.centre(cell).Sub(m.end).Len() < m.stage.centre(best).Sub(m.end).Len()
			if m.steps[cell] >= 0 && (m.steps[best] < 0 || m.steps[cell] < m.steps[best] || closer) {
				best = cell
			}
		}
		m.next[here] = best + 1
	}
	return m.next[here] - 1
}

// follow returns the point that lies some way on from another.
func (m *flowField) follow(at Vec, way float64) Vec {
	for way > epsilon {
		goal, _ := m.goal(at)
		gap := goal.Sub(at).Len()
		if gap <= epsilon {
			break
		}
		step := min(way, gap)
		if goal != m.end && at.inside(m.stage.Size, -1) == at { // on the tiles, it turns as it comes onto each
			step = min(step, 0.25)
		}
		at, _ = at.Approach(goal, step)
		way -= step
	}
	return at
}

// pushBack returns the point that lies some way back from another, or with a negative way, on.
func (m *flowField) pushBack(at Vec, way float64) Vec {
	for way > epsilon {
		here, around := m.stage.cell(at), m.stage.around(m.stage.cell(at))
		i := slices.IndexFunc(around[:], func(cell int32) bool { return m.steps[here] >= 0 && m.steps[cell] > m.steps[here] })
		if i < 0 {
			return at
		}
		at, _ = at.Approach(m.stage.centre(around[i]), min(way, 0.25))
		way -= min(way, 0.25)
	}
	return m.follow(at, -way)
}

// Way returns the points that a walker would pass on an open path.
func (w *World) Way(path int32) []Vec {
	return flowFieldOf(w, &Route{Path: path}).wayFrom(w.Program.Stage.Paths[path].Points[0])
}

// WayWith is Way with one more obstacle. It is nil if that would seal the path.
func (w *World) WayWith(path int32, obstacle Vec) []Vec {
	route := &w.Program.Stage.Paths[path]
	trial := flowFieldWith(w, route, obstacle, ecs.ID{})
	if trial.steps[w.Program.Stage.cell(route.Points[0])] < 0 {
		return nil
	}
	return trial.wayFrom(route.Points[0])
}

func (m *flowField) wayFrom(start Vec) []Vec {
	for points := []Vec{start}; ; {
		last := points[len(points)-1]
		goal, _ := m.goal(last)
		if goal == last {
			return points
		}
		points = append(points, goal)
	}
}

// flowFieldWith returns what an open path's field would be with one more obstacle, and without mover. It is good until the next call.
func flowFieldWith(w *World, path *Path, obstacle Vec, mover ecs.ID) *flowField {
	markObstacles(w, mover)
	w.flow.blocked[w.Program.Stage.cell(obstacle)] = true
	w.flow.flood(&w.flow.trial, &w.Program.Stage, path.End())
	return &w.flow.trial
}

// wouldSeal reports whether an obstacle on a tile would cut an open path's start, or a walker, off from its end.
func wouldSeal(w *World, at Vec, mover ecs.ID) bool {
	if !w.flow.open {
		return false
	}
	stage := &w.Program.Stage
	for i := range stage.Paths {
		path := &stage.Paths[i]
		if !path.Open {
			continue
		}
		now, start := flowFieldOf(w, &Route{Path: int32(i)}), stage.cell(path.Points[0])
		trial := flowFieldWith(w, path, at, mover)
		if trial.steps[start] < 0 && now.steps[start] >= 0 || slices.ContainsFunc(w.Routes.IDs(), func(id ecs.ID) bool {
			before := now.distanceLeft(*w.Positions.Get(id))
			after := trial.distanceLeft(*w.Positions.Get(id))
			return w.Routes.Get(id).Path == int32(i) && !w.Row(id).Flies() && math.IsInf(after, 1) && !math.IsInf(before, 1)
		}) {
			return true
		}
	}
	return false
}
