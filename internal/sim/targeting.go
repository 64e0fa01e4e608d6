package sim

import "github.com/towersmith/towersmith/internal/ecs"

// An Order says which of several entities comes first.
type Order uint8

// The orders.
const (
	First Order = iota
	Last
	Nearest
	Strongest
	Weakest
)

var orders = map[string]Order{"first": First, "last": Last, "nearest": Nearest, "strongest": Strongest, "weakest": Weakest}

func (o Order) dependsOnHealth() bool { return o == Strongest || o == Weakest }

// rank is least for the entity that an order prefers.
func (w *World) rank(order Order, from Vec, e *gridEntry) float64 {
	switch order {
	case First:
		return w.wayLeft(e.id)
	case Last:
		return -w.wayLeft(e.id)
	case Strongest:
		return -w.Vitals.Get(e.id).Now
	case Weakest:
		return w.Vitals.Get(e.id).Now
	default:
		gap := e.at.Sub(from)
		return gap.Dot(gap)
	}
}

// indexTargets files all that can be hit under its place. Nothing with health
// moves or appears between shoot and die, so the index serves the whole stretch.
func (w *World) indexTargets() {
	for side := range w.targets {
		w.targets[side].reset()
	}
	for _, id := range w.Vitals.IDs() {
		w.targets[w.Identities.Get(id).Side].add(id, *w.Positions.Get(id))
	}
}

// pick returns the foe in reach that comes first in an order, or the zero ID.
// A tie goes to the older one.
func (w *World) pick(shooter ecs.ID, reach float64, order Order) ecs.ID {
	from, foes := *w.Positions.Get(shooter), &w.targets[w.Identities.Get(shooter).Side.other()]
	w.found = foes.near(w.found[:0], from, reach)
	w.searched += len(w.found)
	best, least := int32(-1), 0.0
	for _, i := range w.found {
		if e := &foes.entries[i]; w.hurtable(e.id) {
			if rank := w.rank(order, from, e); best < 0 || rank < least-slack || rank <= least+slack && i < best {
				best, least = i, rank
			}
		}
	}
	if best < 0 {
		return ecs.ID{}
	}
	return foes.entries[best].id
}
