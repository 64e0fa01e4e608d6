package sim

import "github.com/towersmith/towersmith/internal/game/ecs"

// Health lets an entity be hurt.
type Health struct {
	Max, DamageTaken, HitCap Slot
	Bar                      Bar
}

// A Bar is how health is shown.
type Bar uint8

// The bars.
const (
	SmallBar Bar = iota
	BossBar
	NoBar
)

// Vitals is an entity's health now, and the maximum that it is a share of.
type Vitals struct {
	Now, Max float64
	// Ward is the extra shield that rules have given it.
	Ward float64
	// Killer is whoever took its health to 0, and LastHit the damage of that hit.
	Killer  credit
	LastHit float64
}

// Bounty is paid at an entity's death.
type Bounty struct{ Gold, XP Slot }

func bindHealth(t *Type, b binder) {
	t.Health = &Health{b.slot("max"), b.slot("damageTaken"), b.slot("hitCap"), Bar(b.get("bar").choice())}
}

func bindBounty(t *Type, b binder) { t.Bounty = &Bounty{b.slot("gold"), b.slot("xp")} }

func fitHealth(w *World, id ecs.ID) {
	row := w.Row(id)
	if row.Health == nil {
		w.Vitals.Remove(id)
		w.fallen.Remove(id)
		return
	}
	w.places[w.Identities.Get(id).Side].mortal = true
	full := row.Get(row.Health.Max)
	if !w.Vitals.Has(id) {
		w.Vitals.Set(id, Vitals{Now: full, Max: full})
	} else if v := w.Vitals.Get(id); v.Max != full {
		v.Now, v.Max = v.Now/v.Max*full, full
	}
	w.fallen.Put(id, w.slain(id))
}

// hurtable reports whether an entity is still there to be hit.
func (w *World) hurtable(id ecs.ID) bool {
	return w.Vitals.Has(id) && w.Vitals.Get(id).Now > 0 && w.Entities.Alive(id)
}

// slain reports whether an entity only waits for die to take it.
func (w *World) slain(id ecs.ID) bool { return w.Vitals.Has(id) && w.Vitals.Get(id).Now <= 0 }

func (w *World) heal(id ecs.ID, health float64) {
	v := w.Vitals.Get(id)
	if gained := min(health, v.Max-v.Now); gained > 0 {
		revived := v.Now <= 0
		v.Now = min(v.Now+gained, v.Max)
		w.tell(Healed, id, gained)
		if revived {
			w.fit(id)
		}
	}
}

// die takes the slain. Their own rules run first, and may save them, or slay more.
func die(w *World) {
	for before := -1; len(w.fallen.IDs()) > 0 && before != w.spending && w.Err == nil; {
		before = w.spending
		mark := len(w.stack)
		w.stack = append(w.stack, w.fallen.IDs()...)
		for _, id := range w.stack[mark:] {
			w.kill(id)
		}
		w.stack = w.stack[:mark]
	}
}

func (w *World) kill(id ecs.ID) {
	doomed := func() bool { return w.Entities.Alive(id) && w.slain(id) }
	if !doomed() || w.Err != nil {
		return
	}
	killer := w.Vitals.Get(id).Killer
	death := happening{kind: onDeath, subject: id, other: killer.Source, amount: w.Vitals.Get(id).LastHit}
	w.tellSubject(death)
	w.runRules()
	if !doomed() {
		return
	}
	gold := 0.0
	if row := w.Row(id); row.Bounty != nil {
		gold = w.reward(row.Get(row.Bounty.Gold))
		w.dropXP(row.Type, *w.Positions.Get(id), row.Get(row.Bounty.XP))
	}
	w.tell(Died, id, gold)
	w.tellWatchers(death)
	if w.Identities.Has(killer.Source) {
		w.raise(happening{kind: onKill, subject: killer.Source, other: id, amount: death.amount})
	} else { // it has been sold or used up since its hit
		w.enqueueOwn(w.Rows.Built(killer.By, 0).Type, onKill, killer, id, death.amount)
	}
	w.perish(id)
	w.runRules()
}
