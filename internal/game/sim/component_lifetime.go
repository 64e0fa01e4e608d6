package sim

import "github.com/towersmith/towersmith/internal/game/ecs"

// Lifetime makes an entity vanish after a time. World.Births holds the tick that it counts from.
type Lifetime struct{ Seconds Slot }

func init() { declareComponent("lifetime", component{bind: bindLifetime, onType: alignBirth}) }

func bindLifetime(t *Type, b binder) { t.Lifetime = &Lifetime{b.slot("seconds")} }

func alignBirth(w *World, id ecs.ID) {
	ticks, resumed := w.Births.align(w, id, func(t *Type) bool { return t.Lifetime != nil }, func() int64 { return w.Tick })
	if resumed {
		*w.Births.Get(id) += ticks
	}
}

func tickLifetimes(w *World) {
	for id := range w.each(&w.Births.Members) {
		if row := w.Row(id); w.Tick >= *w.Births.Get(id)+max(TickAt(row.Get(row.Lifetime.Seconds)), 1) {
			vanish(w, id)
		}
	}
}
