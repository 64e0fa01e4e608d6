package sim

import (
	"math"
	"sort"

	"github.com/towersmith/towersmith/internal/game/ecs"
)

// A walkPlan is what a walker knows of the way ahead: that up to some distance along
// its path there is no corner, trap, other terrain or gate. Most steps then need
// nothing else. The zero gait knows nothing.
type walkPlan struct {
	segment       *segment
	stride, until float64
	side          Side
}

// dropWalkPlan has a walker's next step taken with care. It is for all that changes its speed, place or life.
func dropWalkPlan(w *World, id ecs.ID) { w.walkPlans[id.Slot].until = 0 }

// walkByPlans moves walkers by their gaits. It marks in World.wary those whose gaits have run out, and counts them.
// It calls nothing, which keeps its loop in registers.
func walkByPlans(w *World, longest *longestMoves) (wary int) {
	gaits, routes, places := w.walkPlans, w.Routes.BySlot(), w.Positions.BySlot()
	for slot := range w.Routes.Unordered() {
		g, route := &gaits[slot], &routes[slot]
		if distance := route.Distance + g.stride; distance+epsilon < g.until {
			route.Distance, route.Passed, places[slot] = distance, distance+epsilon, g.segment.at(distance)
			longest.note(g.side, g.stride)
		} else {
			w.needsFullStep[slot] = true
			wary++
		}
	}
	return wary
}

// planWalk works out the gait of a walker that has just taken a step with care.
// Gaits move walkers out of turn, so there is none for one whose place a trap's hit may ask about.
func planWalk(w *World, id ecs.ID) {
	if !w.Routes.Has(id) || w.Routes.Get(id).Free || w.Row(id).Walker == nil || !w.active(id) || w.watchers.Has(id) || w.trapMarks.anyBonuses {
		return
	}
	row, route, identity, stage := w.Row(id), w.Routes.Get(id), w.Identities.Get(id), &w.Program.Stage
	legs := stage.Paths[route.Path].segments
	if len(legs) == 0 {
		return
	}
	l, marks := &legs[route.Segment], w.trapMarks.byPath[route.Path]
	until := l.end - 1e-6
	if next := sort.Search(len(marks), func(i int) bool { return marks[i].distance > route.Passed }); next < len(marks) {
		until = min(until, marks[next].distance)
	}
	if len(stage.Terrains) > 1 {
		// Each coordinate only ever goes one way along a leg, so a stretch whose ends are on one tile is all on it.
		at := l.at(route.Distance)
		if until = min(until, l.leavesTile(at)-1e-6); l.at(until).Tile() != at.Tile() || stage.TerrainAt(at) != identity.Terrain {
			return
		}
	}
	w.walkPlans[id.Slot] = walkPlan{l, float64(row.Get(row.Walker.Speed) * tickTime), until, identity.Side}
}

// leavesTile returns about how far along its path a leg leaves the tile of one of its points.
func (l *segment) leavesTile(at Vec) float64 {
	share := func(at, from, way float64) float64 {
		if way == 0 {
			return 1
		}
		return (math.Floor(at) + 0.5 + math.Copysign(0.5, way) - from) / way
	}
	return l.start + float64(l.length*min(share(at.X, l.from.X, l.way.X), share(at.Y, l.from.Y, l.way.Y)))
}
