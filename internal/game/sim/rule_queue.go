package sim

import (
	"cmp"
	"math"
	"slices"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/game/ecs"
)

// ruleQueue holds the rules that have been set off. No rule runs inside
// another, so one that sets itself off meets a limit, and not the stack's end.
type ruleQueue struct {
	queue []trigger
	// running is the rule that is being run, or nil, and context is what it knows.
	running      *rule
	context      ruleContext
	interception interception
	// removals holds those that the rules of this queue have destroyed or slain.
	removals map[ecs.ID]removal
	// watchedFor holds at least the events that some entity watches others for.
	watchedFor eventSet
	// statusesChangeRules is false if no entity has a status that changes its rules.
	statusesChangeRules bool
	// nextDue is no later than the tick at which the first wait ends, and nextPeriod the first period.
	nextDue, nextPeriod int64
}

type trigger struct {
	rule        *rule
	self, other ecs.ID
	amount      float64
	about
	// by is the type that stands in for a self that has gone since it fired, or -1.
	by TypeID
	// credited is whoever applied the status that the rule comes with, if it does.
	credited credit
	// forced says that a designer has set it off by hand.
	forced bool
	// cause is nil unless the game traces its rules.
	cause *Cause
}

// A removal is a rule's destroying or slaying of an entity.
type removal struct {
	rule Name
	// with is the other party to that, and queued how many rules had been set off before.
	with   ecs.ID
	queued int
}

// A ruleContext is all that a rule knows of why it runs. It copies what it needs
// of its own entity, which may be gone before a wait is over.
type ruleContext struct {
	Self, Other ecs.ID
	Amount      float64
	At, OtherAt Vec
	Identity
	Route Route
	// AfterDeath says that the entity was already dead or gone when the rule began.
	AfterDeath bool
	// Dying says that a heal can still save it.
	Dying bool
	// Credited is as in its trigger.
	Credited credit
	about
	// Target is whom a step is being done to, and Each whom a search or a loop has come to.
	Target, Each ecs.ID
	// Point is the place that thePoint stands for, and Heading the way that it points.
	Point, Heading Vec
	// Rounds holds the Loops that it is inside, outermost first.
	Rounds [content.MaxLoops]round
	Loops  int32
}

// credit returns whose damage the rule deals: its entity's, or that of whoever applied its status.
func (ctx *ruleContext) credit() credit {
	if ctx.Credited.Source != (ecs.ID{}) {
		return ctx.Credited
	}
	return credit{ctx.Type, ctx.Self}
}

// update reads what may have changed of those that are still there.
func (ctx *ruleContext) update(w *World) {
	if w.Identities.Has(ctx.Self) {
		ctx.Identity, ctx.At, ctx.Route = *w.Identities.Get(ctx.Self), *w.Positions.Get(ctx.Self), routeOf(w, ctx.Self)
	}
	if w.Identities.Has(ctx.Other) {
		ctx.OtherAt = *w.Positions.Get(ctx.Other)
	} else if ctx.Other == (ecs.ID{}) {
		ctx.OtherAt = ctx.At
	}
}

func (ctx *ruleContext) begin(w *World, self, other ecs.ID, amount float64) *ruleContext {
	*ctx = ruleContext{Self: self, Other: other, Amount: amount, Route: noRoute, At: w.Program.Stage.Size.Scale(0.5)}
	if !w.Identities.Has(other) {
		ctx.Other = ecs.ID{}
	}
	ctx.update(w)
	return ctx
}

// queryContext returns a context for conditions and formulas outside any rule. It is good until the next call.
func queryContext(w *World, self, other ecs.ID) *ruleContext {
	ctx := w.queried.begin(w, self, other, 0)
	if w.Identities.Has(self) && w.Row(self) != nil {
		ctx.Applier = applierOf(w, self)
	}
	return ctx
}

// named returns the entity in a role that is not a search.
func (ctx *ruleContext) named(w *World, who role) ecs.ID {
	if who == itsCarrier {
		return carrierOf(w, ctx.Self)
	}
	return [...]ecs.ID{
		itself: ctx.Self, theOther: ctx.Other, itsOwner: ctx.Owner, theStage: w.Director, theAttacker: ctx.Attacker,
		theVictim: ctx.Victim, theApplier: ctx.Applier, theTarget: ctx.Target, eachOne: ctx.Each, aPoint: {},
	}[who]
}

// enqueue sets a rule off. h is its event, or nil if that has nothing to tell.
func enqueue(w *World, r *rule, self, other ecs.ID, h *ruleEvent) {
	t := trigger{rule: r, self: self, other: other, by: -1}
	if h != nil {
		t.amount, t.about = h.amount, h.about
	}
	pushTrigger(w, t)
}

// enqueueOwn sets off a type's rules about its own hits or kills, for an attacker that may be gone.
func enqueueOwn(w *World, t *Type, h ruleEvent, attacker credit) {
	for i := range t.rules {
		if r := &t.rules[i]; r.when == h.kind && !r.watching() {
			pushTrigger(w, trigger{rule: r, self: attacker.Source, other: h.other, amount: h.amount, about: h.about, by: attacker.By})
		}
	}
}

func pushTrigger(w *World, t trigger) {
	if w.Rig.QuietDeaths && t.rule.gainedForDeath(w, t.self) {
		return
	}
	if t.rule.givenBy != anyStatus {
		if a := statusOf(w, t.self, t.rule.givenBy); a != nil {
			t.credited, t.Applier = credit{a.By, a.Source}, cmp.Or(t.Applier, a.Source)
		}
	}
	running := w.running
	if running == nil {
		w.running = t.rule // to take the blame
	}
	if spendBudget(w, nil) {
		t.cause = w.Cause()
		w.queue = append(w.queue, t)
	}
	w.running = running
}

func runRules(w *World) {
	for i := 0; i < len(w.queue) && w.Err == nil; i++ {
		if len(w.removals) == 0 || !superseded(w, i) {
			startRule(w, w.queue[i])
		} else {
			countOf(w, w.queue[i].rule).stopped(ByBeingGone)
		}
	}
	w.queue = w.queue[:0]
	clear(w.removals)
}

// superseded reports whether a rule in the queue comes too late, since an earlier one has put an
// end to one of its parties. The other rules of the very event that did so still run.
func superseded(w *World, i int) bool {
	t := &w.queue[i]
	ended := func(id, with ecs.ID) bool {
		e, found := w.removals[id]
		return found && i < e.queued && (e.with != with || e.rule == t.rule.id) && (!w.Entities.Alive(id) || t.rule.when == onTouch)
	}
	switch own := !t.rule.watching(); {
	case t.rule.when == onTouch:
		return ended(t.self, t.other) || ended(t.other, t.self)
	case own && t.rule.when == onHit: // a hit needs only its victim
		return ended(t.other, t.self)
	case own && t.rule.when == onKill:
		return false
	default:
		return ended(t.self, t.other)
	}
}

// applyStep has the running rule do a step to one entity.
func applyStep(w *World, s *step, id ecs.ID) {
	ctx, queued, wasActive := &w.context, len(w.queue), w.active(id)
	if wasActive {
		w.sleeps[id.Slot] = sleep{} // so that no effect need know which state a sleep rests on
	}
	ctx.Target = id
	s.do(w, ctx, id)
	if wasActive && !w.active(id) {
		with := ctx.Self
		if id == ctx.Self {
			with = ctx.Other
		}
		w.removals[id] = removal{w.running.id, with, queued}
	}
}

func startRule(w *World, t trigger) {
	r, states := t.rule, w.ruleStates.Get(t.self)
	i := slices.IndexFunc(states, func(s ruleState) bool { return s.Rule == r.id }) // it may have gone with its status
	gone, count := !w.Identities.Has(t.self), countOf(w, r)
	switch {
	case t.forced:
	case gone && (t.by < 0 || r.keepsState() || !w.Identities.Has(t.other)):
		count.stopped(ByBeingGone)
		return
	case i >= 0 && r.once && states[i].Ran:
		count.stopped(ByOnce)
		return
	case i >= 0 && w.Tick < states[i].ReadyAt:
		count.stopped(ByCooldown)
		return
	}
	ctx := w.context.begin(w, t.self, t.other, t.amount)
	if gone { // it acts from where its shot has landed
		ctx.Identity, ctx.At = newIdentity(w, t.by, Player), ctx.OtherAt
		ctx.Side, ctx.Counted = w.Identities.Get(t.other).Side.other(), false
	}
	ctx.AfterDeath, ctx.Dying, ctx.Credited, ctx.about = !w.active(t.self), r.atOwnDeath(), t.credited, t.about
	w.running, w.rules.counting = r, count
	switch {
	case !t.forced && !r.conditions.hold(w, ctx):
		count.stopped(ByConditions)
	case !t.forced && !takesTurn(w, r, states, i):
		count.stopped(ByNth)
	default:
		count.ran(w.Tick)
		beginRule(w, &t, count)
		runSteps(w, r, 0)
		endCause(w)
	}
	w.running, w.rules.counting = nil, nil
}

// takesTurn counts a time that the running rule's conditions hold, and reports whether it runs now. i is its state, or -1.
func takesTurn(w *World, r *rule, states []ruleState, i int) bool {
	nth := roundDown(r.nth.of(w, &w.context))
	if i < 0 {
		return nth == 1
	}
	s := &states[i]
	if s.Held++; float64(s.Held) < nth {
		return false
	}
	s.Held, s.Ran, s.ReadyAt = 0, true, w.Tick+TickAt(r.cooldown.of(w, &w.context))
	return true
}

// A wait is a rule that is part of the way through.
type wait struct {
	rule *rule
	pause
	// counted says that tracing has told of its being dropped. It is no state.
	counted bool
	cause   *Cause
}

type pause struct {
	ruleContext
	// Next is the step to go on with, at the tick Until.
	Next  int32
	Until int64
	// Alone says that only that step is left to do.
	Alone bool
}

// runSteps does a running rule's steps, from one of them on, until the last or a wait.
func runSteps(w *World, r *rule, from int) {
	ctx := &w.context
	for i := from; i < len(r.steps) && w.Err == nil; i++ {
		switch s := &r.steps[i]; {
		case s.jump != nil:
			by := s.jump(w, r, i)
			if by == stop {
				return
			}
			i += by - 1
		case s.do == nil:
			countStep(w, s, outcome{changed: true})
			ctx.Dying, ctx.AfterDeath = false, !w.active(ctx.Self)
			addWait(w, wait{rule: r, pause: pause{*ctx, int32(i + 1), w.Tick + TickAt(s.seconds.of(w, ctx)), false}, cause: w.Cause()})
			return
		case w.interception.active && !s.instant:
			later := wait{rule: r, pause: pause{*ctx, int32(i), w.Tick, true}, cause: w.Cause()}
			later.AfterDeath = true // the hit may be its last
			addWait(w, later)
		default:
			runStep(w, s)
		}
	}
}

func runStep(w *World, s *step) {
	mark, all := len(w.stack), outcome{}
	for _, id := range pushTargets(w, &s.on, &w.context) {
		if spendBudget(w, nil) && (s.evenIfGone || w.Entities.Alive(id) && !standsInForTheDead(w, &w.context, id)) {
			w.rules.result = result{}
			applyStep(w, s, id)
			if w.rules.counting != nil {
				all.add(w.rules.result, typeIfThere(w, id))
			}
		}
	}
	countStep(w, s, all)
	w.stack = w.stack[:mark]
	w.context.update(w)
}

func addWait(w *World, next wait) {
	if len(w.waits) >= MaxEntities {
		stopAtLimit(w, nil, waitLimit)
	}
	w.waits, w.nextDue = append(w.waits, next), min(w.nextDue, next.Until)
}

// resumeRules drops a dead entity's waits when they are due, and sooner only if they crowd the limit.
func resumeRules(w *World) {
	tidy := len(w.waits) > MaxEntities/2 && w.Tick%(10*TicksPerSecond) == 0
	if w.Tick < w.nextDue && !tidy {
		return
	}
	kept, pending := 0, len(w.waits)
	w.nextDue = math.MaxInt64
	for i := range pending {
		switch this := &w.waits[i]; {
		case (tidy || w.Tick >= this.Until) && !this.AfterDeath && !w.active(this.Self):
			countDropped(w, this)
		case w.Tick < this.Until:
			w.nextDue = min(w.nextDue, this.Until)
			if kept != i {
				w.waits[kept] = *this
			}
			kept++
		default:
			w.running, w.rules.counting, w.context = this.rule, countOf(w, this.rule), this.ruleContext
			w.context.update(w)
			resumeCause(w, this.cause)
			if this.Alone {
				runStep(w, &this.rule.steps[this.Next])
			} else {
				runSteps(w, this.rule, int(this.Next))
			}
			endCause(w)
			w.running, w.rules.counting = nil, nil
		}
	}
	w.waits = append(w.waits[:kept], w.waits[pending:]...)
	clear(w.removals) // no rule that was set off before is still to run
}
