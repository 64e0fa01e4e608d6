package sim

import "github.com/towersmith/towersmith/internal/ecs"

// Health lets an entity be hurt.
type Health struct{ Max, DamageTaken, HitCap Slot }

// Vitals is an entity's health now, and the maximum that it is a share of.
type Vitals struct{ Now, Max float64 }

// Bounty is paid at an entity's death.
type Bounty struct{ Gold Slot }

func bindHealth(t *Type, b binder) {
	t.Health = &Health{b.slot("max"), b.slot("damageTaken"), b.slot("hitCap")}
}

func bindBounty(t *Type, b binder) { t.Bounty = &Bounty{b.slot("gold")} }

func fitHealth(w *World, id ecs.ID) {
	row := w.Row(id)
	if row.Health == nil {
		w.Vitals.Remove(id)
		return
	}
	full := row.Get(row.Health.Max)
	if !w.Vitals.Has(id) {
		w.Vitals.Set(id, Vitals{full, full})
	} else if v := w.Vitals.Get(id); v.Max != full {
		*v = Vitals{v.Now / v.Max * full, full}
	}
}

// hurtable reports whether an entity is still there to be hit.
func (w *World) hurtable(id ecs.ID) bool { return w.Vitals.Has(id) && w.Vitals.Get(id).Now > 0 }

// slain reports whether an entity only waits for die to take it.
func (w *World) slain(id ecs.ID) bool { return w.Vitals.Has(id) && w.Vitals.Get(id).Now <= 0 }

func die(w *World) {
	for _, id := range w.Vitals.IDs() {
		if w.Vitals.Get(id).Now > 0 {
			continue
		}
		gold := 0.0
		if row := w.Row(id); row.Bounty != nil {
			gold = row.Get(row.Bounty.Gold)
		}
		w.earn(int64(gold))
		w.count(id, func(t *Tally) { t.Killed++ })
		w.tell(Died, id, gold)
		w.remove(id)
	}
}
