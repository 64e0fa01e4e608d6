package sim

import "github.com/towersmith/towersmith/internal/game/ecs"

// A rule's steps are one flat list, in which control is jumps. So a rule that waits inside a loop is plain data.

// A jump is what a step of control does. It returns how many steps further on the rule goes on, or stop.
type jump func(w *World, r *rule, at int) int

const stop = 0

// A round is the state of one loop that a rule is inside.
type round struct{ Done, Of int32 }

func readSteps(p *Program, list fields) (steps []step) {
	for _, item := range list.items() {
		if read, declared := effects[item.get("effect").text()]; declared && !switchedOff(item.value) {
			s := read(p, item)
			s.written = item.value
			steps = append(append(steps, s), s.inner...)
		}
	}
	return steps
}

// The effects that hold effects are added here, because they refer back to the table.
func init() {
	effects["branch"], effects["repeat"], effects["forEach"] = readBranch, readRepeat, readForEach
}

func readBranch(p *Program, f fields) step {
	holds, then, otherwise := readConditions(p, f.get("if")), readSteps(p, f.get("do")), readSteps(p, f.get("else"))
	skipOtherwise := step{jump: func(*World, *rule, int) int { return len(otherwise) + 1 }}
	return step{inner: append(append(then, skipOtherwise), otherwise...), conditions: holds, jump: func(w *World, r *rule, at int) int {
		countStep(w, &r.steps[at], outcome{changed: true})
		if holds.hold(w, &w.context) {
			return 1
		}
		return len(then) + 2
	}}
}

func readRepeat(p *Program, f fields) step {
	times, body := f.amount("times"), readSteps(p, f.get("do"))
	if len(body) == 0 {
		return step{jump: func(*World, *rule, int) int { return 1 }}
	}
	again := step{jump: func(w *World, _ *rule, _ int) int {
		loop := &w.context.Rounds[w.context.Loops-1]
		loop.Done++
		if loop.Done < loop.Of && spendBudget(w, nil) {
			return -len(body)
		}
		w.context.Loops--
		return 1
	}}
	return step{inner: append(body, again), jump: func(w *World, r *rule, at int) int {
		ctx := &w.context
		rounds := int32(roundDown(times.of(w, ctx)))
		countStep(w, &r.steps[at], outcome{rounds > 0, Reading{Why: "it was to repeat 0 times"}})
		if rounds <= 0 {
			return len(body) + 2
		}
		ctx.Rounds[ctx.Loops] = round{Of: rounds}
		ctx.Loops++
		return 1
	}}
}

// readForEach runs the body for each one by itself, so that a wait in it holds back only that one's steps.
func readForEach(p *Program, f fields) step {
	on, body := readTarget(p, f.get("on")), readSteps(p, f.get("do"))
	return step{inner: append(body, step{jump: func(*World, *rule, int) int { return stop }}), jump: func(w *World, r *rule, at int) int {
		ctx, mark := &w.context, len(w.stack)
		outer, loops, dying, found := ctx.Each, ctx.Loops, ctx.Dying, false
		for i, id := range pushTargets(w, &on, ctx) {
			if spendBudget(w, nil) && (w.Identities.Has(id) && !on.who.isSearch() || w.active(id)) {
				ctx.Each, ctx.Rounds[loops], ctx.Loops = id, round{Done: int32(i)}, loops+1
				runSteps(w, r, at+1)
				ctx.Dying, found = dying, true
			}
		}
		countStep(w, &r.steps[at], outcome{changed: found})
		ctx.Each, ctx.Loops, w.stack = outer, loops, w.stack[:mark]
		return len(body) + 2
	}}
}

// intercept runs the rules that come before a hit, at once, and returns its damage and whether it still lands. A system is in
// the middle of its work then, so only the steps that are instant are done now. The others follow when rules next go on.
// attacker is the type whose weapon, trap or contact it is, or nil for a rule's damage.
func intercept(w *World, victim ecs.ID, hit *Hit, attacker *Type) (damage float64, lands bool) {
	mark, about := len(w.queue), hit.about(victim)
	if attacker != nil && attacker.ownEvents.has(onBeforeHit) {
		enqueueOwn(w, attacker, ruleEvent{kind: onBeforeHit, other: victim, about: about}, credit{hit.By, hit.Source})
	}
	if attacker != nil && w.Identities.Has(hit.Source) {
		notifyWatchers(w, ruleEvent{kind: onBeforeHit, subject: hit.Source, other: victim, about: about})
	}
	raise(w, ruleEvent{kind: onBeforeHurt, subject: victim, other: hit.Source, about: about})
	running, counting, outer, end := w.running, w.rules.counting, w.context, len(w.queue)
	w.interception = interception{active: true, damage: hit.Damage}
	for i := mark; i < end && !w.interception.missed && w.Err == nil; i++ {
		w.queue[i].amount, w.queue[i].Damage = w.interception.damage, w.interception.damage
		startRule(w, w.queue[i])
	}
	w.queue = append(w.queue[:mark], w.queue[end:]...)
	w.rules.counting, w.rules.result = counting, result{}
	w.running, w.context, w.interception.active = running, outer, false
	if w.interception.missed && w.Rig.OnMiss != nil {
		w.Rig.OnMiss(victim, attacker == nil)
	}
	return w.interception.damage, !w.interception.missed
}

// An interception is a hit that rules may still change.
type interception struct {
	active, missed bool
	damage         float64
}

// intercepted reports whether any rule may come before a hit.
func intercepted(w *World, victim ecs.ID, attacker *Type) bool {
	return (w.Row(victim).ownEvents|w.watchedFor)&eventSet(onBeforeHurt) != 0 || attacker != nil && (attacker.ownEvents|w.watchedFor).has(onBeforeHit)
}

func readChangeHit(_ *Program, f fields) step {
	damage := f.amount("damage")
	return onGame(func(w *World, ctx *ruleContext, _ ecs.ID) {
		if !w.interception.active {
			inVain(w, "the hit had landed by then")
			return
		}
		ctx.Damage = damage.of(w, ctx)
		inVainIf(w, ctx.Damage == w.interception.damage && ctx.Damage != 0, "the hit had that damage already")
		ctx.Amount, w.interception.damage, w.interception.missed = ctx.Damage, ctx.Damage, ctx.Damage == 0
	}).instantly()
}
