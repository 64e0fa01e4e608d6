package sim

import (
	"math"
	"slices"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/game/ecs"
)

// effects holds, for each word of a rule's "do", how it is read.
var effects = declareWords(map[string]func(*Program, fields) step{
	"damage": readDamage,
	"kill": func(p *Program, f fields) step {
		return onTargets(p, f, func(w *World, ctx *ruleContext, id ecs.ID) {
			if _, can := canHurt(w, ctx, id); can {
				inVainIf(w, w.Row(id).Get(w.Row(id).Health.DamageTaken) == 0, "{} takes no damage")
				slay(w, id, ctx.credit())
			}
		})
	},
	"heal": withAmount(func(w *World, ctx *ruleContext, id ecs.ID, health float64) {
		revive := ctx.Dying && id == ctx.Self
		switch {
		case !w.Vitals.Has(id):
			inVain(w, hasNoHealth)
		case w.slain(id) && !revive:
			inVain(w, isDead)
		case health <= 0:
			inVain(w, amountIsZero)
		case w.Vitals.Get(id).Now >= w.Vitals.Get(id).Max:
			inVain(w, "{} was at full health")
		}
		heal(w, id, health, revive)
	}),
	"shield": withAmount(func(w *World, _ *ruleContext, id ecs.ID, shield float64) {
		switch {
		case !w.Vitals.Has(id):
			inVain(w, hasNoHealth)
		case shield <= 0:
			inVain(w, amountIsZero)
		case shield <= w.Vitals.Get(id).ExtraShield:
			inVain(w, "{} had as much shield already")
		default:
			w.Vitals.Get(id).ExtraShield = shield
		}
	}),
	"apply": func(p *Program, f fields) step {
		status, duration, strength := recordAmount(f.get("status"), p.statusRef), f.amount("duration"), f.amount("strength")
		return onEntities(p, f, func(w *World, ctx *ruleContext, id ecs.ID) {
			if d := (dose{StatusID(status.of(w, ctx)), 1, duration.of(w, ctx), strength.of(w, ctx)}); d.Status != anyStatus {
				applyByRule(w, ctx, id, d)
			} else {
				inVain(w, "its formula named no status")
			}
		})
	},
	"clear": func(p *Program, f fields) step {
		status, family, most := p.statusRef(f.get("status").text()), f.get("family").name(), f.amount("count")
		return onTargets(p, f, func(w *World, ctx *ruleContext, id ecs.ID) {
			had, count := len(w.ActiveStatuses.Get(id)), roundDown(most.of(w, ctx))
			clearStatuses(w, id, status, family, count)
			inVainIf(w, len(w.ActiveStatuses.Get(id)) == had, "{} had no such status")
			inVainIf(w, count <= 0, "its count was 0")
		})
	},
	"spawn": func(p *Program, f fields) step { return onPlaces(p, f, readSpawner(p, f).spawn) },
	"transform": func(p *Program, f fields) step {
		entity := recordAmount(f.get("entity"), p.typeRef)
		return onEntities(p, f, func(w *World, ctx *ruleContext, id ecs.ID) {
			if into := TypeID(entity.of(w, ctx)); into >= 0 {
				inVainIf(w, into == w.Identities.Get(id).Type, "it was {} already")
				transform(w, id, into)
			} else {
				inVain(w, namesNoEntity)
			}
		})
	},
	"upgrade": func(p *Program, f fields) step {
		name := f.get("level").name()
		return onTargets(p, f, func(w *World, _ *ruleContext, id ecs.ID) {
			if level := w.Row(id).nextLevel(name); level != nil {
				giveLevel(w, id, level)
			} else {
				inVain(w, "{} had no such level to come")
			}
		})
	},
	"push": withAmount(func(w *World, ctx *ruleContext, id ecs.ID, tiles float64) {
		at, route := *w.Positions.Get(id), routeOf(w, id)
		pushBack(w, id, ctx.At, tiles)
		switch {
		case at != *w.Positions.Get(id) || route.Distance != routeOf(w, id).Distance:
		case tiles == 0:
			inVain(w, amountIsZero)
		case w.Row(id).Walker == nil:
			inVain(w, doesNotWalk)
		default:
			inVain(w, "{} could not be pushed from where it was")
		}
	}),
	"reroute": func(p *Program, f fields) step {
		name := f.get("path").name()
		return onTargets(p, f, func(w *World, _ *ruleContext, id ecs.ID) {
			path := slices.IndexFunc(w.Program.Stage.Paths, func(p Path) bool { return p.id == name })
			switch {
			case path < 0:
				inVain(w, "this stage has no such path")
			case !w.Routes.Has(id):
				inVain(w, doesNotWalk)
			case w.Routes.Get(id).Path == int32(path):
				inVain(w, "{} was on that path already")
			default:
				joinPath(w, id, int32(path))
				updateTerrain(w, id)
			}
		})
	},
	"counter": func(p *Program, f fields) step {
		counter, set, a := f.get("counter").name(), f.get("set").flag(), f.amount("amount")
		return onTargets(p, f, func(w *World, ctx *ruleContext, id ecs.ID) {
			value, had, i := a.of(w, ctx), counterValue(w, id, counter), counterIndex(w, id, counter)
			if !set {
				value += had
			}
			setCounter(w, id, i, value)
			switch {
			case i < 0:
				inVain(w, "{} has no such counter")
			case counterValue(w, id, counter) != had:
			case value > had:
				inVain(w, "the counter was at its max")
			case value < had:
				inVain(w, "the counter was at 0")
			case set:
				inVain(w, "the counter had that value already")
			default:
				inVain(w, amountIsZero)
			}
		}).instantly()
	},
	"gold":  changeTotal(Paid, addGold, func(w *World) int64 { return w.Gold }),
	"lives": changeTotal(LivesChanged, changeLives, func(w *World) int64 { return w.Lives }),
	"xp": func(_ *Program, f fields) step {
		a := f.amount("amount")
		return onGame(func(w *World, ctx *ruleContext, _ ecs.ID) {
			had := w.XP
			gainXP(w, a.of(w, ctx))
			inVainIf(w, w.XP == had, "it came to 0 XP")
		})
	},
	"card": func(p *Program, f fields) step {
		given := recordAmount(f.get("card"), p.cardRef)
		return onGame(func(w *World, ctx *ruleContext, _ ecs.ID) {
			if card := CardID(given.of(w, ctx)); card >= 0 {
				w.spent += 100 + w.Entities.Len() // all numbers are worked out again
				giveCard(w, card)
			} else {
				inVain(w, "its formula named no card")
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
	"show": readShow, "animate": readAnimate,
	"sound": func(_ *Program, f fields) step {
		cue := &Cue{Sound: f.get("sound").text()}
		return onGame(func(w *World, ctx *ruleContext, id ecs.ID) { emitForRule(w, ctx, id, Event{Kind: Cued, Cue: cue}) })
	},
	"end": func(_ *Program, f fields) step {
		outcome := endings[f.get("outcome").text()]
		return onGame(func(w *World, _ *ruleContext, _ ecs.ID) {
			inVainIf(w, w.forcedOutcome >= outcome, "the game was ending already")
			w.forcedOutcome = max(w.forcedOutcome, outcome)
		})
	},
}, "do.effect")

var endings = declareWords(map[string]Outcome{"won": Won, "lost": Lost}, "do.outcome")

// The reasons for changing nothing that several effects share.
const (
	amountIsZero  = "the amount came to 0"
	hasNoHealth   = "{} has no health"
	isDead        = "{} was dead already"
	doesNotWalk   = "{} does not walk"
	namesNoEntity = "its formula named no entity"
)

// An effect does its work on one target. If that changes nothing, it says why with inVain.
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
	// conditions are a branch's.
	conditions conditions
	// part is its index in its rule's parts.
	part    int
	written content.Value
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
		} else {
			inVain(w, "{} is a stage or a card, and no entity")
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
			before, by := total(w), truncate(a.of(w, ctx))
			add(w, by)
			switch {
			case total(w) != before:
			case by == 0:
				inVain(w, "the amount came to 0, in whole numbers")
			case before == 0:
				inVain(w, "the player had none")
			case by < 0:
				inVain(w, "lives can't be lost in this playtest")
			default:
				inVain(w, "the player can have no more")
			}
			emitForRule(w, ctx, ctx.Self, Event{Kind: kind, Amount: float64(total(w) - before)})
		})
	}
}

// canHurt reports whether a rule can hurt someone, and returns the type that it would do so as. If it can't, the effect is in vain.
func canHurt(w *World, ctx *ruleContext, id ecs.ID) (attacker *Type, can bool) {
	c := ctx.credit()
	attacker = w.Program.Types[c.By]
	if w.Identities.Has(c.Source) {
		attacker = w.Row(c.Source).Type
	}
	switch {
	case !w.Vitals.Has(id):
		inVain(w, hasNoHealth)
	case !w.hurtable(id):
		inVain(w, isDead)
	case id != ctx.Self && w.Row(id).immuneTo(attacker):
		inVain(w, "{} is immune to it")
	default:
		can = true
	}
	return attacker, can
}

func applyByRule(w *World, ctx *ruleContext, id ecs.ID, d dose) {
	var before ActiveStatus
	if had := statusOf(w, id, d.Status); had != nil && !hasShares(w, id, d.Status) {
		before = *had
	}
	if !applyStatus(w, id, d, ctx.credit().By, ctx.credit().Source) {
		inVain(w, "{} is immune to that status")
	} else if w.rules.counting != nil {
		inVainIf(w, *statusOf(w, id, d.Status) == before && !hasShares(w, id, d.Status), "{} had that status already, for as long")
	}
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
			switch {
			case !lands:
				inVain(w, "a rule made it miss {}")
			case dealDamage(w, id, &hit, attacker) > 0:
			case hit.Damage == 0:
				inVain(w, amountIsZero)
			default:
				inVain(w, "{} took none of the damage")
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
		if _, known := positionOf(w, ctx, id); !known {
			forNobody(w)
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
		e.By = w.Program.Types[ctx.credit().By]
		if w.Identities.Has(id) {
			e.Type, e.Side = w.Row(id).Type, w.Identities.Get(id).Side
		}
		w.record(e)
	}
}
