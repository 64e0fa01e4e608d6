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

var bars = declareWords(map[string]Bar{"small": SmallBar, "boss": BossBar, "none": NoBar}, "health.bar")

// Vitals is an entity's health now, and the maximum that it is a share of.
type Vitals struct {
	Now, Max float64
	// ExtraShield is the extra shield that rules have given it.
	ExtraShield float64
	// Killer is whoever took its health to 0. The rest is of that hit.
	Killer                   credit
	LastHit, Overkill        float64
	LastType                 Name
	LastCritical, LastByRule bool
}

// Bounty is paid at an entity's death.
type Bounty struct{ Gold, XP Slot }

func init() {
	declareComponent("health", component{bind: bindHealth, onType: alignVitals, onNumbers: scaleHealth})
	declareComponent("bounty", component{bind: func(t *Type, b binder) { t.Bounty = &Bounty{b.slot("gold"), b.slot("xp")} }})
}

func bindHealth(t *Type, b binder) {
	t.Health = &Health{b.slot("max"), b.slot("damageTaken"), b.slot("hitCap"), bars[b.get("bar").text()]}
}

func alignVitals(w *World, id ecs.ID) { w.Vitals.align(w, id, (*Type).hasHealth, nil) }

func (t *Type) hasHealth() bool { return t.Health != nil }

// scaleHealth keeps the share of health through a change of its maximum.
func scaleHealth(w *World, id ecs.ID) {
	row := w.Row(id)
	if row.Health == nil {
		w.dying.Remove(id)
		return
	}
	w.indexes[w.Identities.Get(id).Side].anyHealth = true
	full := row.Get(row.Health.Max)
	if !w.Vitals.Has(id) {
		w.Vitals.Set(id, Vitals{Now: full, Max: full})
	} else if v := w.Vitals.Get(id); v.Max != full {
		had := v.Now
		v.Now, v.Max = float64(v.Now/v.Max*full), full
		noteHealth(w, id, MaxHealthChanged, v.Now-had)
	}
	w.dying.Put(id, w.slain(id))
}

// hurtable reports whether an entity is still there to be hit.
func (w *World) hurtable(id ecs.ID) bool {
	return w.Vitals.Has(id) && w.Vitals.Get(id).Now > 0 && w.Entities.Alive(id)
}

// slain reports whether an entity only waits for takeDeaths.
func (w *World) slain(id ecs.ID) bool { return w.Vitals.Has(id) && w.Vitals.Get(id).Now <= 0 }

// heal does nothing to an entity that is not hurtable, unless it is slain and revive is set.
func heal(w *World, id ecs.ID, health float64, revive bool) {
	if !w.hurtable(id) && (!revive || !w.slain(id)) {
		return
	}
	v := w.Vitals.Get(id)
	if gained := min(health, v.Max-v.Now); gained > 0 {
		revived := v.Now <= 0
		v.Now = min(v.Now+gained, v.Max)
		noteHealth(w, id, HealthGiven, gained)
		emit(w, Healed, id, gained)
		if revived {
			refresh(w, id)
		}
	}
}

// takeDeaths takes the slain. Their own rules run first, and may save them, or slay more.
func takeDeaths(w *World) {
	for before := -1; len(w.dying.IDs()) > 0 && before != w.spent && w.Err == nil; {
		before = w.spent
		mark := len(w.stack)
		w.stack = append(w.stack, w.dying.IDs()...)
		for _, id := range w.stack[mark:] {
			kill(w, id)
		}
		w.stack = w.stack[:mark]
	}
}

func kill(w *World, id ecs.ID) {
	doomed := func() bool { return w.Entities.Alive(id) && w.slain(id) }
	if !doomed() || w.Err != nil {
		return
	}
	resumeCause(w, w.rules.causes.lasting[lastingKey{id: id, what: itsDeath}])
	defer endCause(w)
	notifySubject(w, deathOf(w, id))
	runRules(w)
	if !doomed() {
		return
	}
	gold := 0.0
	if row := w.Row(id); row.Bounty != nil {
		gold = payReward(w, row.Get(row.Bounty.Gold))
		dropXP(w, row.Type, *w.Positions.Get(id), row.Get(row.Bounty.XP))
	}
	emit(w, Died, id, gold)
	announceKill(w, id)
	removeAsKilled(w, id)
	runRules(w)
}

func deathOf(w *World, id ecs.ID) ruleEvent {
	v := w.Vitals.Get(id)
	return ruleEvent{
		kind: onDeath, subject: id, other: v.Killer.Source, amount: v.LastHit,
		about: about{Attacker: v.Killer.Source, Victim: id, Damage: v.LastHit, DamageType: v.LastType, Overkill: v.Overkill, Critical: v.LastCritical, ByRule: v.LastByRule},
	}
}

// announceKill tells the killer and those who watch.
func announceKill(w *World, id ecs.ID) {
	killer, death := w.Vitals.Get(id).Killer, deathOf(w, id)
	notifyWatchers(w, death)
	kill := ruleEvent{kind: onKill, subject: killer.Source, other: id, amount: death.amount, about: death.about}
	if w.Identities.Has(killer.Source) {
		raise(w, kill)
	} else if killer.Source != (ecs.ID{}) { // it has been sold or used up since its hit
		enqueueOwn(w, w.Rows.Built(killer.By, 0).Type, kill, killer)
	}
}
