package sim

import (
	"cmp"
	"slices"

	"github.com/towersmith/towersmith/internal/ecs"
)

// Trap hits the walkers that cross it. World.TrapHits counts each one's uses.
type Trap struct {
	Damage, Uses Slot
	PierceArmor  bool
}

func bindTrap(t *Type, b binder) {
	t.Traps = append(t.Traps, Trap{b.slot("damage"), b.slot("uses"), b.get("pierceArmor").flag()})
}

func fitTraps(w *World, id ecs.ID) {
	traps := w.Row(id).Traps
	if len(traps) > 0 || w.TrapHits.Has(id) { // its place or its uses may have changed too
		w.TrapHits.Resize(id, len(traps), 0)
		w.trapMarks.fresh = false
	}
}

// trapMarks holds, for each path, the traps on it in the order that they are met.
type trapMarks struct {
	fresh  bool
	byPath [][]trapMark
}

type trapMark struct {
	distance float64
	trap     ecs.ID
}

func (w *World) markTraps() {
	marks, paths := &w.trapMarks, w.Program.Stage.Paths
	if marks.fresh {
		return
	}
	if marks.byPath == nil {
		marks.byPath = make([][]trapMark, len(paths))
	}
	marks.fresh = true
	for _, id := range w.TrapHits.IDs() {
		if w.spent(id) { // an edit has lowered its uses
			w.expend(id)
		}
		marks.fresh = marks.fresh && !w.Routes.Has(id) // a trap that walks is marked anew each tick
	}
	for i := range paths {
		list := marks.byPath[i][:0]
		for _, id := range w.TrapHits.IDs() {
			if distance, gap := paths[i].Nearest(*w.Positions.Get(id)); gap <= 0.5+slack {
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
func (w *World) springTraps(walker ecs.ID, route *Route) {
	from := route.Passed
	route.Passed = route.Distance + slack
	marks := w.trapMarks.byPath[route.Path]
	if len(marks) == 0 || !w.hurtable(walker) {
		return
	}
	if _, airborne := w.Airborne(walker); airborne {
		return
	}
	first, _ := slices.BinarySearchFunc(marks, from, func(m trapMark, passed float64) int {
		if m.distance <= passed {
			return -1
		}
		return 1
	})
	for _, mark := range marks[first:] {
		if mark.distance > route.Passed {
			return
		}
		if w.Entities.Alive(mark.trap) && !w.slain(mark.trap) && w.Identities.Get(mark.trap).Side != w.Identities.Get(walker).Side {
			w.spring(mark.trap, walker)
		}
		if w.slain(walker) {
			route.Distance = mark.distance
			*w.Positions.Get(walker), route.Segment = w.Program.Stage.Paths[route.Path].At(mark.distance, route.Segment)
			return
		}
	}
}

func (w *World) spring(id, walker ecs.ID) {
	row, hits := w.Row(id), w.TrapHits.Get(id)
	for i, trap := range row.Traps {
		if float64(hits[i]) < row.Get(trap.Uses) && w.hurtable(walker) {
			hits[i]++
			w.tell(Sprung, id, 0)
			w.hurt(walker, Hit{By: w.Identities.Get(id).Type, Damage: row.Get(trap.Damage), Multiplier: 1, PierceArmor: trap.PierceArmor})
		}
	}
	if w.spent(id) {
		w.expend(id)
	}
}

// UsesLeft returns how many more hits an entity's traps have, which may be +Inf.
func (w *World) UsesLeft(id ecs.ID) float64 {
	row, left := w.Row(id), 0.0
	for i, hits := range w.TrapHits.Get(id) {
		left += max(row.Get(row.Traps[i].Uses)-float64(hits), 0)
	}
	return left
}

func (w *World) spent(id ecs.ID) bool { return w.UsesLeft(id) == 0 }

// expend removes a spent trap. An enemy that ends so counts as killed, or its
// wave would never end, but it pays no bounty.
func (w *World) expend(id ecs.ID) {
	w.count(id, func(t *Tally) { t.Killed++ })
	w.tell(Died, id, 0)
	w.remove(id)
}
