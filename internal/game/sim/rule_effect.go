package sim

import (
	"math"
	"slices"

	"github.com/towersmith/towersmith/internal/game/ecs"
)

// effects holds, for each word of a rule's "do", how it is read.
var effects = declareWords(map[string]func(*Program, fields) step{
	"damage": readDamage,
	"heal": withAmount(func(w *World, ctx *ruleContext, id ecs.ID, health float64) {
		heal(w, id, health, ctx.Dying && id == ctx.Self)
	}),
	"shield": withAmount(func(w *World, _ *ruleContext, id ecs.ID, shield float64) {
		if w.Vitals.Has(id) {
			w.Vitals.Get(id).ExtraShield = max(w.Vitals.Get(id).ExtraShield, shield)
		}
	}),
	"apply": func(p *Program, f fields) step {
		d := dose{p.statusRef(f.get("status").text()), 1, f.get("duration").number(), f.get("strength").number()}
		return onEntities(p, f, func(w *World, ctx *ruleContext, id ecs.ID) {
			applyStatus(w, id, d, ctx.credit().By, ctx.credit().Source)
		})
	},
	"clear": func(p *Program, f fields) step {
		status := p.statusRef(f.get("status").text())
		return onTargets(p, f, func(w *World, _ *ruleContext, id ecs.ID) {
			endStatuses(w, id, func(a ActiveStatus) bool { return status == anyStatus || a.Status == status })
		})
	},
	"spawn": func(p *Program, f fields) step { return onPlaces(p, f, readSpawner(p, f).spawn) },
	"transform": func(p *Program, f fields) step {
		into := p.typeRef(f.get("entity"))
		return onEntities(p, f, func(w *World, _ *ruleContext, id ecs.ID) { transform(w, id, into) })
	},
	"upgrade": func(p *Program, f fields) step {
		name := f.get("level").name()
		return onTargets(p, f, func(w *World, _ *ruleContext, id ecs.ID) {
			if level := w.Row(id).nextLevel(name); level != nil {
				giveLevel(w, id, level)
			}
		})
	},
	"push": withAmount(func(w *World, ctx *ruleContext, id ecs.ID, tiles float64) { pushBack(w, id, ctx.At, tiles) }),
	"reroute": func(p *Program, f fields) step {
		name := f.get("path").name()
		return onTargets(p, f, func(w *World, _ *ruleContext, id ecs.ID) {
			path := slices.IndexFunc(w.Program.Stage.Paths, func(p Path) bool { return p.id == name })
			if path >= 0 && w.Routes.Has(id) && w.Routes.Get(id).Path != int32(path) {
				joinPath(w, id, int32(path))
				updateTerrain(w, id)
			}
		})
	},
	"counter": func(p *Program, f fields) step {
		counter, set, a := f.get("counter").name(), f.get("set").flag(), readAmount(p, f, "amount")
		return onTargets(p, f, func(w *World, ctx *ruleContext, id ecs.ID) {
			value := a.of(w, ctx)
			if !set {
				value += counterValue(w, id, counter)
			}
			setCounter(w, id, counterIndex(w, id, counter), value)
		})
	},
	"gold":  changeTotal(Paid, addGold, func(w *World) int64 { return w.Gold }),
	"lives": changeTotal(LivesChanged, changeLives, func(w *World) int64 { return w.Lives }),
	"xp": func(p *Program, f fields) step {
		a := readAmount(p, f, "amount")
		return onGame(func(w *World, ctx *ruleContext, _ ecs.ID) { gainXP(w, a.of(w, ctx)) })
	},
	"card": func(p *Program, f fields) step {
		card := p.cardRef(f.get("card"))
		return onGame(func(w *World, _ *ruleContext, _ ecs.ID) {
			w.spent += 100 + w.Entities.Len() // all numbers are worked out again
			giveCard(w, card)
		})
	},
	"fire": readFire,
	"destroy": func(p *Program, f fields) step {
		return onEntities(p, f, func(w *World, ctx *ruleContext, id ecs.ID) {
			traceDestruction(w, ctx, id)
			vanish(w, id)
		})
	},
	"wait": func(_ *Program, f fields) step { return step{seconds: f.get("seconds").number()} },
	"show": func(p *Program, f fields) step {
		return onPlaces(p, f, emitCue(&Cue{
			Visual: f.get("visual").text(), Color: f.get("color").text(), Text: f.get("text").text(),
			Radius: f.get("radius").number(), Seconds: f.get("seconds").number(),
		}))
	},
	"sound": func(_ *Program, f fields) step { return onGame(emitCue(&Cue{Sound: f.get("sound").text()})) },
	"end": func(_ *Program, f fields) step {
		outcome := endings[f.get("outcome").text()]
		return onGame(func(w *World, _ *ruleContext, _ ecs.ID) { w.forcedOutcome = max(w.forcedOutcome, outcome) })
	},
}, "do.effect")

var endings = declareWords(map[string]Outcome{"won": Won, "lost": Lost}, "do.outcome")

// An effect does its work on one target.
type effect func(w *World, ctx *ruleContext, id ecs.ID)

// A step is one effect of a rule, with its targets.
type step struct {
	on target
	// do is nil for a wait of some seconds.
	do      effect
	seconds float64
	// evenIfGone says that it is done for a target that has left the game, too.
	evenIfGone bool
}

// onGame makes the step of an effect that has no target.
func onGame(do effect) step { return step{do: do, evenIfGone: true} }

// onTargets makes a step that is done to each target in "on" that is still in the game. That may be a stage or a card.
func onTargets(p *Program, f fields, do effect) step {
	return step{on: readTarget(p, f.get("on")), do: do}
}

// onEntities is onTargets, but passes over stages and cards.
func onEntities(p *Program, f fields, do effect) step {
	return onTargets(p, f, func(w *World, ctx *ruleContext, id ecs.ID) {
		if !w.Row(id).Unseen {
			do(w, ctx, id)
		}
	})
}

// onPlaces is onTargets for an effect that needs only its target's place, so that the target may be gone.
func onPlaces(p *Program, f fields, do effect) step {
	return step{on: readTarget(p, f.get("on")), do: do, evenIfGone: true}
}

// withAmount reads an effect that has only "on" and "amount". The amount is worked out for each target.
func withAmount(do func(w *World, ctx *ruleContext, id ecs.ID, amount float64)) func(*Program, fields) step {
	return func(p *Program, f fields) step {
		a := readAmount(p, f, "amount")
		return onTargets(p, f, func(w *World, ctx *ruleContext, id ecs.ID) { do(w, ctx, id, a.of(w, ctx)) })
	}
}

// changeTotal reads an effect that adds to one of the player's totals, and emits what it really came to.
func changeTotal(kind EventKind, add func(*World, int64), total func(*World) int64) func(*Program, fields) step {
	return func(p *Program, f fields) step {
		a := readAmount(p, f, "amount")
		return onGame(func(w *World, ctx *ruleContext, _ ecs.ID) {
			before := total(w)
			add(w, truncate(a.of(w, ctx)))
			emitForRule(w, ctx, ctx.Self, Event{Kind: kind, Amount: float64(total(w) - before)})
		})
	}
}

func readDamage(p *Program, f fields) step {
	a, damageType, pierceArmor := readAmount(p, f, "amount"), f.get("damageType").name(), f.get("pierceArmor").flag()
	return onTargets(p, f, func(w *World, ctx *ruleContext, id ecs.ID) {
		c := ctx.credit()
		attacker := w.Program.Types[c.By]
		if w.Identities.Has(c.Source) {
			attacker = w.Row(c.Source).Type
		}
		if w.hurtable(id) && (id == ctx.Self || !w.Row(id).immuneTo(attacker)) {
			hit := Hit{By: c.By, Source: c.Source, Damage: max(a.of(w, ctx), 0), Multiplier: 1, DamageType: damageType, PierceArmor: pierceArmor}
			dealDamage(w, id, &hit, attacker)
		}
	})
}

func emitCue(cue *Cue) effect {
	return func(w *World, ctx *ruleContext, id ecs.ID) { emitForRule(w, ctx, id, Event{Kind: Cued, Cue: cue}) }
}

// truncate rounds an amount towards 0, as on paper.
func truncate(x float64) int64 { return int64(math.Copysign(roundDown(math.Abs(x)), x)) }

// positionOf returns where someone that a rule names is, or last was.
func positionOf(w *World, ctx *ruleContext, id ecs.ID) (at Vec, known bool) {
	switch {
	case w.Identities.Has(id):
		return *w.Positions.Get(id), true
	case id == ecs.ID{}:
		return at, false
	case id == ctx.Self:
		return ctx.At, true
	}
	return ctx.OtherAt, id == ctx.Other
}

// emitForRule records a rule's event at someone's place.
func emitForRule(w *World, ctx *ruleContext, id ecs.ID, e Event) {
	if at, known := positionOf(w, ctx, id); known && w.wants(e.Kind) {
		e.Entity, e.At, e.To, e.Side, e.Type = id, at, ctx.At, ctx.Side, w.Program.Types[ctx.Type]
		if w.Identities.Has(id) {
			e.Type, e.Side = w.Row(id).Type, w.Identities.Get(id).Side
		}
		w.record(e)
	}
}
