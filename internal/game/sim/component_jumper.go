package sim

import (
	"math"

	"github.com/towersmith/towersmith/internal/game/ecs"
)

// Jumper lifts an entity over traps now and then.
type Jumper struct{ Every, Airtime, Height Slot }

// Jump is where a jumper is in its rhythm.
type Jump struct {
	// Charge is the share of its period that has passed.
	Charge float64
	// Started is false until its first tick, and Jumped until its first jump.
	Started, Jumped bool
}

func init() { declareComponent("jumper", component{bind: bindJumper, onType: alignJump}) }

func bindJumper(t *Type, b binder) {
	t.Jumper = &Jumper{b.slot("every"), b.slot("airtime"), b.slot("height")}
}

func alignJump(w *World, id ecs.ID) {
	w.Jumps.align(w, id, func(t *Type) bool { return t.Jumper != nil }, func() Jump { return Jump{} })
}

func tickJumps(w *World) {
	for _, id := range w.Jumps.IDs() {
		row, j := w.Row(id), w.Jumps.Get(id)
		if j.Started {
			j.Charge += tickTime / row.Get(row.Jumper.Every)
		}
		j.Started = true
		if jumps := math.Floor(j.Charge + epsilon); jumps > 0 {
			j.Charge, j.Jumped = j.Charge-jumps, true
		}
	}
}

// Airborne reports whether an entity is in the air, and what share of its jump is done.
func (w *World) Airborne(id ecs.ID) (share float64, airborne bool) {
	if !w.Jumps.Has(id) || !w.Jumps.Get(id).Jumped {
		return 0, false
	}
	row := w.Row(id)
	every, airtime := row.Get(row.Jumper.Every), row.Get(row.Jumper.Airtime)
	since := max(float64(w.Jumps.Get(id).Charge*every), 0)
	if since >= airtime-epsilon {
		return 0, false
	}
	return since / min(airtime, every), true
}
