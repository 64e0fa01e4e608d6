package sim

import (
	"math"

	"github.com/towersmith/towersmith/internal/game/ecs"
)

// A walkPlan says that up to some distance along a walker's path there is no corner, trap, change of
// terrain or end, so that a step only has to move it. The zero walkPlan allows no such step.
type walkPlan struct {
	segment       *segment
	stride, until float64
	side          Side
}

// dropWalkPlan makes a walker's next step a fullStep. It must follow each change to its speed or place, and its death.
func dropWalkPlan(w *World, id ecs.ID) { w.walkPlans[id.Slot].until = 0 }

// walkByPlans moves the walkers whose plans hold. It marks the others in World.needsFullStep, and counts them.
// It calls nothing, which keeps its loop in registers.
func walkByPlans(w *World, longest *longestMoves) (left int) {
	plans, routes, places := w.walkPlans, w.Routes.BySlot(), w.Positions.BySlot()
	for slot := range w.Routes.Unordered() {
		plan, route := &plans[slot], &routes[slot]
		if distance := route.Distance + plan.stride; distance+epsilon < plan.until {
			route.Distance, route.Passed, places[slot] = distance, distance+epsilon, plan.segment.at(distance)
			longest.note(plan.side, plan.stride)
		} else {
			w.needsFullStep[slot] = true
			left++
		}
	}
	return left
}

// planWalk makes the plan of a walker that has just taken a fullStep. Plans move walkers
// out of turn, so there is none for a walker whose place a trap's hit may ask about.
func planWalk(w *World, id ecs.ID) {
	if !w.Routes.Has(id) || w.Routes.Get(id).Free || w.Routes.Get(id).Back || w.Row(id).Walker == nil || !w.active(id) ||
		w.watchers.Has(id) || w.trapMarks.anyBonuses || watchedWalking(w) {
		return
	}
	row, route, identity, stage := w.Row(id), w.Routes.Get(id), w.Identities.Get(id), &w.Program.Stage
	segments := stage.Paths[route.Path].segments
	if len(segments) == 0 {
		return
	}
	l, ahead := &segments[route.Segment], marksPast(w.trapMarks.byPath[route.Path], route.Passed)
	until := l.end - 1e-6
	if len(ahead) > 0 {
		until = min(until, ahead[0].distance)
	}
	if len(stage.Terrains) > 1 {
		// Each coordinate only ever goes one way along a segment, so a stretch whose ends are on one tile is all on it.
		at := l.at(route.Distance)
		until = min(until, l.leavesTile(at)-1e-6)
		if l.at(until).Tile() != at.Tile() || stage.TerrainAt(at) != identity.Terrain {
			return
		}
	}
	w.walkPlans[id.Slot] = walkPlan{l, float64(row.Get(row.Walker.Speed) * tickTime), until, identity.Side}
}

// leavesTile returns about how far along its path a segment leaves the tile of one of its points.
func (l *segment) leavesTile(at Vec) float64 {
	share := func(at, from, way float64) float64 {
		if way == 0 {
			return 1
		}
		return (math.Floor(at) + 0.5 + math.Copysign(0.5, way) - from) / way
	}
	return l.start + float64(l.length*min(share(at.X, l.from.X, l.way.X), share(at.Y, l.from.Y, l.way.Y)))
}

// watchedWalking reports whether a trap or a terrain may have a formula look at others while they are taking their steps.
func watchedWalking(w *World) bool {
	return w.Program.looksAround && (len(w.TrapHits.IDs()) > 0 || len(w.Program.Stage.Terrains) > 1)
}
