package sim

import (
	"cmp"
	"slices"
	"sort"

	"github.com/towersmith/towersmith/internal/game/ecs"
)

// Trap hits the walkers that cross it. World.TrapHits counts each one's uses.
type Trap struct {
	Damage, Uses Slot
	spec         hitSpec
}

// A TrapUse counts the hits of one trap.
type TrapUse struct {
	Trap Name
	Hits int64
}

func (u TrapUse) of() Name            { return u.Trap }
func (u TrapUse) after(int64) TrapUse { return u }

func init() {
	declareComponent("trap", component{bind: bindTrap, onType: alignTraps, onNumbers: invalidateTrapMarks})
}

func bindTrap(t *Type, b binder) {
	s := b.hitSpec()
	t.names.traps = append(t.names.traps, nameOf(b.own))
	t.Traps = append(t.Traps, Trap{s.damage, b.slot("uses"), s})
}

func alignTraps(w *World, id ecs.ID) {
	invalidateTrapMarks(w, id)
	w.TrapHits.align(w, id, func(t *Type) []Name { return t.names.traps }, func(i int) TrapUse { return TrapUse{Trap: w.Row(id).names.traps[i]} })
}

// invalidateTrapMarks is for an entity whose traps, place or uses may have changed.
func invalidateTrapMarks(w *World, id ecs.ID) {
	if w.TrapHits.Has(id) {
		w.trapMarks.fresh = false
	}
}

// trapMarks holds, for each path, the traps on it in the order that they are met.
type trapMarks struct {
	fresh  bool
	byPath [][]trapMark
	// anyBonuses says that some trap has bonuses, which may look at others than its victim.
	anyBonuses bool
}

type trapMark struct {
	distance float64
	trap     ecs.ID
}

// marksPast returns those of a path's marks that lie beyond a distance.
func marksPast(marks []trapMark, distance float64) []trapMark {
	return marks[sort.Search(len(marks), func(i int) bool { return marks[i].distance > distance }):]
}

func markTraps(w *World) {
	marks, paths := &w.trapMarks, w.Program.Stage.Paths
	if marks.fresh {
		return
	}
	marks.byPath = sized(marks.byPath, len(paths))
	marks.fresh, marks.anyBonuses = true, false
	clear(w.walkPlans)
	for _, id := range w.TrapHits.IDs() {
		if trapsUsedUp(w, id) { // an edit has lowered its uses
			vanish(w, id)
		}
		marks.anyBonuses = marks.anyBonuses || len(bonuses.of(w.Row(id).Type)) > 0
		marks.fresh = marks.fresh && !w.Routes.Has(id) && !w.Motions.Has(id) // a trap that moves is marked anew each tick
	}
	for i := range paths {
		list := marks.byPath[i][:0]
		for _, id := range w.TrapHits.IDs() {
			if distance, gap := paths[i].Nearest(*w.Positions.Get(id)); gap <= 0.5+epsilon {
				list = append(list, trapMark{distance, id})
			}
		}
		slices.SortStableFunc(list, func(a, b trapMark) int { return cmp.Compare(a.distance, b.distance) })
		marks.byPath[i] = list
	}
}

// springTraps hits a walker with each trap that it has just crossed. Comparing
// distances along the path works at any speed. A walker that is killed stops at
// the trap, and springs no more.
func springTraps(w *World, walker ecs.ID, route *Route) {
	from := route.Passed
	route.Passed = route.Distance + route.ahead(epsilon)
	marks, passed := w.trapMarks.byPath[route.Path], route.Passed // a trap's status may take the route away
	if len(marks) == 0 || !w.hurtable(walker) {
		return
	}
	if _, airborne := w.Airborne(walker); airborne {
		return
	}
	crossed := marksPast(marks, min(from, passed))
	crossed = crossed[:len(crossed)-len(marksPast(crossed, max(from, passed)))]
	for i, mark := range crossed {
		if passed < from {
			mark = crossed[len(crossed)-1-i]
		}
		springTrap(w, mark.trap, walker)
		if w.slain(walker) && w.Routes.Has(walker) {
			*w.Positions.Get(walker) = advanceRoute(w, route, mark.distance)
			route.Passed = mark.distance + route.ahead(epsilon) // what it spawns has the rest to come
			return
		}
	}
}

// springTrapsOnTile springs the traps on the tile that a walker with no fixed path has just come onto.
func springTrapsOnTile(w *World, walker ecs.ID, from Vec) {
	at := *w.Positions.Get(walker)
	if _, airborne := w.Airborne(walker); airborne || at.Tile() == from.Tile() || w.Row(walker).Flies() {
		return
	}
	for id := range w.each(&w.TrapHits.Members) {
		if standsOn(w, id, at) {
			springTrap(w, id, walker)
		}
	}
}

func springTrap(w *World, id, walker ecs.ID) {
	if !w.active(id) || !w.TrapHits.Has(id) || w.Identities.Get(id).Side == w.Identities.Get(walker).Side {
		return
	}
	row, hits := w.Row(id), w.TrapHits.Get(id)
	for i := range row.Traps {
		if trap := &row.Traps[i]; float64(hits[i].Hits) < row.Get(trap.Uses) && canHit(w, &trap.spec, id, walker) {
			if len(bonuses.of(row.Type)) > 0 { // they may search, and the indexes don't know of this turn's moves yet
				w.indexes[Player].discard()
				w.indexes[Enemy].discard()
			}
			hits[i].Hits++
			emit(w, Sprung, id, 0)
			b := prepareHit(w, id, &trap.spec)
			landHit(w, &b, walker)
		}
	}
	if trapsUsedUp(w, id) {
		vanish(w, id)
	}
}

// UsesLeft returns how many more hits an entity's traps have, which may be +Inf.
func (w *World) UsesLeft(id ecs.ID) float64 {
	row, left := w.Row(id), 0.0
	for i, use := range w.TrapHits.Get(id) {
		left += max(row.Get(row.Traps[i].Uses)-float64(use.Hits), 0)
	}
	return left
}

// trapsUsedUp is false while a status has taken one of its traps away.
func trapsUsedUp(w *World, id ecs.ID) bool {
	return w.UsesLeft(id) == 0 && !w.TrapHits.suspended.Has(id)
}
