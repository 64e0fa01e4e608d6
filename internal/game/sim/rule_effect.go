package sim

import (
	"math"
	"slices"

	"github.com/towersmith/towersmith/internal/game/ecs"
)

// A effect does an effect to one entity.
type effect func(w *World, o *ruleContext, id ecs.ID)

// A step is one effect of a rule.
type step struct {
	on target
	// do is nil for a wait of some seconds.
	do      effect
	seconds float64
	// anywhere says that it needs only its target's place, so the target may be gone.
	anywhere bool
}

func readStep(p *Program, f fields) step {
	kind := f.get("effect").text()
	if kind == "wait" {
		return step{seconds: f.get("seconds").number()}
	}
	if do := p.gameDeed(kind, f); do != nil {
		return step{do: do, anywhere: true}
	}
	s := step{on: readTarget(p, f.get("on")), anywhere: true}
	switch kind {
	case "spawn":
		s.do = readSpawning(p, f).do
	case "fire": // what has just vanished can still fire
		s.do = firing(f.get("weapon").name(), aiming(f.get("aim").choice()))
	case "show":
		s.do = cueing(&Cue{
			Visual: f.get("visual").text(), Color: f.get("color").text(), Text: f.get("text").text(),
			Radius: f.get("radius").number(), Seconds: f.get("seconds").number(),
		})
	default:
		s.do, s.anywhere = p.entityDeed(kind, f), false
	}
	return s
}

// gameDeed returns nil for an effect that is done to someone.
func (p *Program) gameDeed(kind string, f fields) effect {
	switch kind {
	case "gold":
		a := readAmount(p, f, "amount")
		return func(w *World, o *ruleContext, _ ecs.ID) {
			before := w.Gold
			addGold(w, whole(a.of(w, o)))
			emitForRule(w, o, o.Self, Event{Kind: Paid, Amount: float64(w.Gold - before)})
		}
	case "lives":
		a := readAmount(p, f, "amount")
		return func(w *World, o *ruleContext, _ ecs.ID) {
			before := w.Lives
			changeLives(w, whole(a.of(w, o)))
			emitForRule(w, o, o.Self, Event{Kind: LivesChanged, Amount: float64(w.Lives - before)})
		}
	case "xp":
		a := readAmount(p, f, "amount")
		return func(w *World, o *ruleContext, _ ecs.ID) { gainXP(w, a.of(w, o)) }
	case "card":
		card := p.cardRef(f.get("card"))
		return func(w *World, _ *ruleContext, _ ecs.ID) {
			w.spending += 100 + w.Entities.Len() // all numbers are worked out again
			giveCard(w, card)
		}
	case "sound":
		return cueing(&Cue{Sound: f.get("sound").text()})
	case "end":
		outcome := Won + Outcome(f.get("outcome").choice())
		return func(w *World, _ *ruleContext, _ ecs.ID) { w.verdict = max(w.verdict, outcome) }
	}
	return nil
}

// whole rounds an amount towards 0, as on paper.
func whole(x float64) int64 { return int64(math.Copysign(roundDown(math.Abs(x)), x)) }

func cueing(cue *Cue) effect {
	return func(w *World, o *ruleContext, id ecs.ID) { emitForRule(w, o, id, Event{Kind: Cued, Cue: cue}) }
}

// positionOf returns where someone that a rule names is, or last was.
func positionOf(w *World, o *ruleContext, id ecs.ID) (at Vec, known bool) {
	switch {
	case w.Identities.Has(id):
		return *w.Positions.Get(id), true
	case id == ecs.ID{}:
		return at, false
	case id == o.Self:
		return o.At, true
	}
	return o.OtherAt, id == o.Other
}

// emitForRule records a rule's event at someone's place.
func emitForRule(w *World, o *ruleContext, id ecs.ID, e Event) {
	if at, known := positionOf(w, o, id); known && w.wants(e.Kind) {
		e.Entity, e.At, e.To, e.Side, e.Type = id, at, o.At, o.Side, w.Program.Types[o.Type]
		if w.Identities.Has(id) {
			e.Type, e.Side = w.Row(id).Type, w.Identities.Get(id).Side
		}
		w.record(e)
	}
}

func (p *Program) entityDeed(kind string, f fields) effect {
	switch kind {
	case "damage":
		return damaging(readAmount(p, f, "amount"), Hit{Multiplier: 1, DamageType: f.get("damageType").name(), PierceArmor: f.get("pierceArmor").flag()})
	case "heal":
		return p.withAmount(f, func(w *World, o *ruleContext, id ecs.ID, health float64) {
			if w.hurtable(id) || w.slain(id) && o.Dying && id == o.Self {
				heal(w, id, health)
			}
		})
	case "shield":
		return p.withAmount(f, func(w *World, _ *ruleContext, id ecs.ID, shield float64) {
			if w.Vitals.Has(id) {
				w.Vitals.Get(id).Ward = max(w.Vitals.Get(id).Ward, shield)
			}
		})
	case "push":
		return p.withAmount(f, func(w *World, o *ruleContext, id ecs.ID, tiles float64) { pushBack(w, id, o.At, tiles) })
	case "counter":
		counter, set := f.get("counter").name(), f.get("set").flag()
		return p.withAmount(f, func(w *World, _ *ruleContext, id ecs.ID, value float64) {
			if !set {
				value += counterValue(w, id, counter)
			}
			setCounter(w, id, counterIndex(w, id, counter), value)
		})
	case "apply":
		d := dose{p.statusRef(f.get("status").text()), 1, f.get("duration").number(), f.get("strength").number()}
		return seen(func(w *World, o *ruleContext, id ecs.ID) { applyStatus(w, id, d, o.credit().By, o.credit().Source) })
	case "clear":
		status := p.statusRef(f.get("status").text())
		return func(w *World, _ *ruleContext, id ecs.ID) {
			endStatuses(w, id, func(a Affliction) bool { return status == anyStatus || a.Status == status })
		}
	case "transform":
		into := p.typeRef(f.get("entity"))
		return seen(func(w *World, _ *ruleContext, id ecs.ID) { transform(w, id, into) })
	case "upgrade":
		name := f.get("level").name()
		return func(w *World, _ *ruleContext, id ecs.ID) {
			if level := w.Row(id).nextLevel(name); level != nil {
				giveLevel(w, id, level)
			}
		}
	case "reroute":
		name := f.get("path").name()
		return func(w *World, _ *ruleContext, id ecs.ID) {
			path := slices.IndexFunc(w.Program.Stage.Paths, func(p Path) bool { return p.id == name })
			if path >= 0 && w.Routes.Has(id) && w.Routes.Get(id).Path != int32(path) {
				joinPath(w, id, int32(path))
				updateTerrain(w, id)
			}
		}
	default:
		return seen(func(w *World, _ *ruleContext, id ecs.ID) { vanish(w, id) })
	}
}

// withAmount works an effect's amount out for each target.
func (p *Program) withAmount(f fields, do func(w *World, o *ruleContext, id ecs.ID, amount float64)) effect {
	a := readAmount(p, f, "amount")
	return func(w *World, o *ruleContext, id ecs.ID) { do(w, o, id, a.of(w, o)) }
}

// seen keeps a deed off stages and cards.
func seen(do effect) effect {
	return func(w *World, o *ruleContext, id ecs.ID) {
		if !w.Row(id).Unseen {
			do(w, o, id)
		}
	}
}

func damaging(a amount, like Hit) effect {
	return func(w *World, o *ruleContext, id ecs.ID) {
		c := o.credit()
		attacker := w.Program.Types[c.By]
		if w.Identities.Has(c.Source) {
			attacker = w.Row(c.Source).Type
		}
		if hit := like; w.hurtable(id) && (id == o.Self || !w.Row(id).immuneTo(attacker)) {
			hit.By, hit.Source, hit.Damage = c.By, c.Source, max(a.of(w, o), 0)
			dealDamage(w, id, &hit, attacker)
		}
	}
}
