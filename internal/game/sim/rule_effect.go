package sim

import (
	"math"
	"slices"

	"github.com/towersmith/towersmith/internal/game/ecs"
)

// effects holds, for each word of a rule's "do", how it is read.
var effects = declareWords(map[string]func(*Program, fields) step{
	"damage": readDamage,
	"kill": func(p *Program, f fields) step {
		return onTargets(p, f, func(w *World, ctx *ruleContext, id ecs.ID) {
			if _, can := canHurt(w, ctx, id); can {
				slay(w, id, ctx.credit())
			}
		})
	},
	"heal": withAmount(func(w *World, ctx *ruleContext, id ecs.ID, health float64) {
		heal(w, id, health, ctx.Dying && id == ctx.Self)
	}),
	"shield": withAmount(func(w *World, _ *ruleContext, id ecs.ID, shield float64) {
		if w.Vitals.Has(id) {
			w.Vitals.Get(id).ExtraShield = max(w.Vitals.Get(id).ExtraShield, shield)
		}
	}),
	"apply": func(p *Program, f fields) step {
		status, duration, strength := recordAmount(f.get("status"), p.statusRef), f.amount("duration"), f.amount("strength")
		return onEntities(p, f, func(w *World, ctx *ruleContext, id ecs.ID) {
			if d := (dose{StatusID(status.of(w, ctx)), 1, duration.of(w, ctx), strength.of(w, ctx)}); d.Status != anyStatus {
				applyStatus(w, id, d, ctx.credit().By, ctx.credit().Source)
			}
		})
	},
	"clear": func(p *Program, f fields) step {
		status, family, most := p.statusRef(f.get("status").text()), f.get("family").name(), f.amount("count")
		return onTargets(p, f, func(w *World, ctx *ruleContext, id ecs.ID) {
			clearStatuses(w, id, status, family, roundDown(most.of(w, ctx)))
		})
	},
	"spawn": func(p *Program, f fields) step { return onPlaces(p, f, readSpawner(p, f).spawn) },
	"transform": func(p *Program, f fields) step {
		entity := recordAmount(f.get("entity"), p.typeRef)
		return onEntities(p, f, func(w *World, ctx *ruleContext, id ecs.ID) {
			if into := TypeID(entity.of(w, ctx)); into >= 0 {
				transform(w, id, into)
			}
		})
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
		counter, set, a := f.get("counter").name(), f.get("set").flag(), f.amount("amount")
		return onTargets(p, f, func(w *World, ctx *ruleContext, id ecs.ID) {
			value := a.of(w, ctx)
			if !set {
				value += counterValue(w, id, counter)
			}
			setCounter(w, id, counterIndex(w, id, counter), value)
		}).instantly()
	},
	"gold":  changeTotal(Paid, addGold, func(w *World) int64 { return w.Gold }),
	"lives": changeTotal(LivesChanged, changeLives, func(w *World) int64 { return w.Lives }),
	"xp": func(_ *Program, f fields) step {
		a := f.amount("amount")
		return onGame(func(w *World, ctx *ruleContext, _ ecs.ID) { gainXP(w, a.of(w, ctx)) })
	},
	"card": func(p *Program, f fields) step {
		given := recordAmount(f.get("card"), p.cardRef)
		return onGame(func(w *World, ctx *ruleContext, _ ecs.ID) {
			if card := CardID(given.of(w, ctx)); card >= 0 {
				w.spent += 100 + w.Entities.Len() // all numbers are worked out again
				giveCard(w, card)
			}
		})
	},
	"fire": readFire, "changeHit": readChangeHit, "remember": readRemember, "forget": readForget, "signal": readSignal,
	"turn": readTurn, "send": readSend, "carry": readCarry, "drop": readDrop, "side": readSide,
	"destroy": func(p *Program, f fields) step {
		return onEntities(p, f, func(w *World, ctx *ruleContext, id ecs.ID) {
			traceDestruction(w, ctx, id)
			vanish(w, id)
		})
	},
	"wait": func(_ *Program, f fields) step { return step{seconds: f.amount("seconds")} },
	"show": readShow,
	"sound": func(_ *Program, f fields) step {
		cue := &Cue{Sound: f.get("sound").text()}
		return onGame(func(w *World, ctx *ruleContext, id ecs.ID) { emitForRule(w, ctx, id, Event{Kind: Cued, Cue: cue}) })
	},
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
	// do is nil for control, which has a jump and its inner steps, and for a wait of some seconds.
	do      effect
	jump    jump
	inner   []step
	seconds amount
	// instant says that it only keeps a number or a memory, and so can be done in the middle of a hit.
	instant bool
	// evenIfGone says that it is done for a target that has left the game, too.
	evenIfGone bool
}

func (s step) instantly() step {
	s.instant = true
	return s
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
		a := f.amount("amount")
		return onTargets(p, f, func(w *World, ctx *ruleContext, id ecs.ID) { do(w, ctx, id, a.of(w, ctx)) })
	}
}

// changeTotal reads an effect that adds to one of the player's totals, and emits what it really came to.
func changeTotal(kind EventKind, add func(*World, int64), total func(*World) int64) func(*Program, fields) step {
	return func(_ *Program, f fields) step {
		a := f.amount("amount")
		return onGame(func(w *World, ctx *ruleContext, _ ecs.ID) {
			before := total(w)
			add(w, truncate(a.of(w, ctx)))
			emitForRule(w, ctx, ctx.Self, Event{Kind: kind, Amount: float64(total(w) - before)})
		})
	}
}

// canHurt reports whether a rule can hurt someone, and returns the type that it would do so as.
func canHurt(w *World, ctx *ruleContext, id ecs.ID) (attacker *Type, can bool) {
	c := ctx.credit()
	attacker = w.Program.Types[c.By]
	if w.Identities.Has(c.Source) {
		attacker = w.Row(c.Source).Type
	}
	return attacker, w.hurtable(id) && (id == ctx.Self || !w.Row(id).immuneTo(attacker))
}

func readDamage(p *Program, f fields) step {
	a, damageType, pierceArmor := f.amount("amount"), f.get("damageType").name(), f.get("pierceArmor").flag()
	return onTargets(p, f, func(w *World, ctx *ruleContext, id ecs.ID) {
		if attacker, can := canHurt(w, ctx, id); can {
			c := ctx.credit()
			hit := Hit{By: c.By, Source: c.Source, Damage: max(a.of(w, ctx), 0), Multiplier: 1, DamageType: damageType, PierceArmor: pierceArmor, ByRule: true}
			lands := true
			if intercepted(w, id, nil) {
				hit.Damage, lands = intercept(w, id, &hit, nil)
			}
			if lands {
				dealDamage(w, id, &hit, attacker)
			}
		}
	})
}

func readShow(p *Program, f fields) step {
	radius, seconds := f.amount("radius"), f.amount("seconds")
	fixed := &Cue{Radius: radius.constant, Seconds: seconds.constant, Visual: f.get("visual").text(), Color: f.get("color").text(), Text: f.get("text").text()}
	return onPlaces(p, f, func(w *World, ctx *ruleContext, id ecs.ID) {
		cue, tiles, lasts := fixed, radius.of(w, ctx), seconds.of(w, ctx) // watched or not, so that luck stays the same
		if (tiles != cue.Radius || lasts != cue.Seconds) && w.wants(Cued) {
			cue = new(*fixed)
			cue.Radius, cue.Seconds = tiles, lasts
		}
		emitForRule(w, ctx, id, Event{Kind: Cued, Cue: cue})
	})
}

// truncate rounds an amount towards 0, as on paper.
func truncate(x float64) int64 { return int64(math.Copysign(roundDown(math.Abs(x)), x)) }

// positionOf returns where someone that a rule names is, or last was.
func positionOf(w *World, ctx *ruleContext, id ecs.ID) (at Vec, known bool) {
	switch {
	case w.Identities.Has(id):
		return *w.Positions.Get(id), true
	case id == thePoint:
		return ctx.Point, true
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
