package sim

import (
	"slices"

	"github.com/towersmith/towersmith/internal/game/ecs"
)

// Blocker stops walkers of the other side. World.Holds lists those that each one holds.
type Blocker struct {
	Count, Range Slot
	only         Filter
}

var blockers = declareColumn[ecs.Set]()

func init() { declareComponent("blocker", component{bind: bindBlocker, onType: listBlocker}) }

func bindBlocker(t *Type, b binder) {
	t.Blocker = &Blocker{b.slot("count"), b.slot("range"), b.filter("only")}
}

func listBlocker(w *World, id ecs.ID) {
	blocks := w.Row(id).Blocker != nil
	blockers.in(w).Put(id, blocks)
	if !blocks {
		w.Holds.Remove(id)
	}
}

// canHold reports whether a blocker can stop a walker that nobody has stopped in this tick.
func canHold(w *World, id, walker ecs.ID) bool {
	if !w.active(walker) || w.heldAt[walker.Slot] == w.Tick && len(w.Holds.Get(walker)) == 0 {
		return false
	}
	row, other := w.Row(id), w.Row(walker)
	_, airborne := w.Airborne(walker)
	return other.Walker != nil && w.Identities.Get(id).Side != w.Identities.Get(walker).Side && !w.rides.Has(walker) && (other.Steering == nil || other.Steering.grounded) && !airborne &&
		row.Blocker.only.Matches(other.Type) && w.Positions.Get(id).Within(*w.Positions.Get(walker), row.Get(row.Blocker.Range)) &&
		row.Blocker.only.admitsFor(w, id, walker)
}

// holdWalker keeps a blocker and a walker still for this tick.
func holdWalker(w *World, id, walker ecs.ID) {
	w.heldAt[id.Slot], w.heldAt[walker.Slot] = w.Tick, w.Tick
	dropWalkPlan(w, id)
	dropWalkPlan(w, walker)
}

// tickBlockers keeps the holds that there are before it makes new ones, so a fight goes on to its end.
// A blocker that holds someone stands still too.
func tickBlockers(w *World) {
	if len(blockers.in(w).IDs()) == 0 {
		return
	}
	for id := range w.each(&blockers.in(w).Members) {
		row := w.Row(id)
		held := slices.DeleteFunc(w.Holds.Get(id), func(walker ecs.ID) bool { return !canHold(w, id, walker) })
		w.Holds.Replace(id, held[:min(len(held), int(row.Get(row.Blocker.Count)))])
		for _, walker := range w.Holds.Get(id) {
			holdWalker(w, id, walker)
		}
	}
	for id := range w.each(&blockers.in(w).Members) {
		row, at := w.Row(id), *w.Positions.Get(id)
		for len(w.Holds.Get(id)) < int(row.Get(row.Blocker.Count)) && w.Err == nil {
			reach := row.Get(row.Blocker.Range)
			near := candidates(w, &w.shortlists[id.Slot][blockerShortlist], w.Identities.Get(id).Side.other(), at, reach, func(t *Type) bool { return t.Walker != nil })
			walker := nearestOf(w, near, at, reach, func(other ecs.ID) bool {
				return canHold(w, id, other) && !slices.Contains(w.Holds.Get(id), other)
			})
			if walker == (ecs.ID{}) {
				break
			}
			w.Holds.Append(id, walker)
			holdWalker(w, id, walker)
		}
	}
}
