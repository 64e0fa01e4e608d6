package sim

import (
	"math"
	"slices"

	"github.com/towersmith/towersmith/internal/game/ecs"
)

// ruleQueue holds the rules that have been set off. No rule runs inside
// another, so one that sets itself off meets a limit, and not the stack's end.
type ruleQueue struct {
	queue []trigger
	// running is the rule that is being run, or nil, and now its occasion.
	running *rule
	now     occasion
	// ends holds those that the rules of this queue have destroyed or slain.
	ends map[ecs.ID]end
	// watchedFor holds at least the causes that some entity watches others for.
	watchedFor causes
	// rulesShift is false if no entity has a status that changes its rules.
	rulesShift bool
	// nextDue is no later than the tick at which the first wait ends, and nextPeriod the first period.
	nextDue, nextPeriod int64
}

type trigger struct {
	rule        *rule
	self, other ecs.ID
	amount      float64
	// by is the type that stands in for a self that has gone since it fired, or -1.
	by TypeID
	// applier is whoever applied the status that the rule comes with, if it does.
	applier credit
}

// An end is how a rule has put an end to an entity.
type end struct {
	rule Name
	// with is the other party to that, and queued how many rules had been set off before.
	with   ecs.ID
	queued int
}

// An occasion is all that a rule knows of why it runs. It keeps what it needs
// of its own entity, which may be gone before a wait is over.
type occasion struct {
	Self, Other ecs.ID
	Amount      float64
	At, OtherAt Vec
	Identity
	Route Route
	// Posthumous says that the entity was already dead or gone when the rule began.
	Posthumous bool
	// Dying says that a heal can still save it.
	Dying bool
	// Applier is as in its trigger.
	Applier credit
}

// credit returns whose damage the rule deals: its entity's, or that of whoever applied its status.
func (o *occasion) credit() credit {
	if o.Applier.Source != (ecs.ID{}) {
		return o.Applier
	}
	return credit{o.Type, o.Self}
}

// refresh reads what may have changed of those that are still there.
func (o *occasion) refresh(w *World) {
	if w.Identities.Has(o.Self) {
		o.Identity, o.At, o.Route = *w.Identities.Get(o.Self), *w.Positions.Get(o.Self), w.routeOf(o.Self)
	}
	if w.Identities.Has(o.Other) {
		o.OtherAt = *w.Positions.Get(o.Other)
	} else if o.Other == (ecs.ID{}) {
		o.OtherAt = o.At
	}
}

func (o *occasion) begin(w *World, self, other ecs.ID, amount float64) *occasion {
	*o = occasion{Self: self, Other: other, Amount: amount, Route: noRoute, At: w.Program.Stage.Size.Scale(0.5)}
	if !w.Identities.Has(other) {
		o.Other = ecs.ID{}
	}
	o.refresh(w)
	return o
}

// ask returns an occasion for conditions outside any rule. It is good until the next call.
func (w *World) ask(self, other ecs.ID) *occasion { return w.asked.begin(w, self, other, 0) }

// named returns a party that is no search.
func (o *occasion) named(w *World, who party) ecs.ID {
	return [...]ecs.ID{itself: o.Self, theOther: o.Other, itsOwner: o.Owner, theStage: w.Director}[who]
}

func (w *World) enqueue(r *rule, self, other ecs.ID, amount float64) {
	w.queueUp(trigger{rule: r, self: self, other: other, amount: amount, by: -1})
}

// enqueueOwn sets off a type's rules about its own hits or kills, for an attacker that may be gone.
func (w *World) enqueueOwn(t *Type, when cause, attacker credit, victim ecs.ID, amount float64) {
	for i := range t.rules {
		if r := &t.rules[i]; r.when == when && !r.watching() {
			w.queueUp(trigger{rule: r, self: attacker.Source, other: victim, amount: amount, by: attacker.By})
		}
	}
}

func (w *World) queueUp(t trigger) {
	if t.rule.givenBy != anyStatus {
		if a := w.affliction(t.self, t.rule.givenBy); a != nil {
			t.applier = credit{a.By, a.Source}
		}
	}
	running := w.running
	if running == nil {
		w.running = t.rule // to take the blame
	}
	if w.spend(nil) {
		w.queue = append(w.queue, t)
	}
	w.running = running
}

func (w *World) runRules() {
	for i := 0; i < len(w.queue) && w.Err == nil; i++ {
		if len(w.ends) == 0 || !w.overtaken(i) {
			w.start(w.queue[i])
		}
	}
	w.queue = w.queue[:0]
	clear(w.ends)
}

// overtaken reports whether a rule in the queue comes too late, since an earlier one has put an
// end to one of its parties. The other rules of the very event that did so still run.
func (w *World) overtaken(i int) bool {
	t := &w.queue[i]
	ended := func(id, with ecs.ID) bool {
		e, found := w.ends[id]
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

// do has the running rule do a step to one entity.
func (w *World) do(s *step, id ecs.ID) {
	o, queued, wasActive := &w.now, len(w.queue), w.active(id)
	s.do(w, o, id)
	if wasActive && !w.active(id) {
		with := o.Self
		if id == o.Self {
			with = o.Other
		}
		w.ends[id] = end{w.running.id, with, queued}
	}
}

func (w *World) start(t trigger) {
	r, states := t.rule, w.ruleStates.Get(t.self)
	i := slices.IndexFunc(states, func(s ruleState) bool { return s.Rule == r.id }) // it may have gone with its status
	gone := !w.Identities.Has(t.self)
	if gone && (t.by < 0 || r.once || r.cooldown > 0 || !w.Identities.Has(t.other)) || i >= 0 && (r.once && states[i].Ran || w.Tick < states[i].Rests) {
		return
	}
	o := w.now.begin(w, t.self, t.other, t.amount)
	if gone { // it acts from where its shot has landed
		o.Identity, o.At = w.newcomer(t.by, Player), o.OtherAt
		o.Side, o.Counted = w.Identities.Get(t.other).Side.other(), false
	}
	o.Posthumous, o.Dying, o.Applier = !w.active(t.self), r.when == onDeath && !r.watching(), t.applier
	w.running = r
	if r.holdsIf.hold(w, o) {
		if i >= 0 {
			states[i].Ran, states[i].Rests = true, w.Tick+TickAt(r.cooldown)
		}
		w.perform(r, 0)
	}
	w.running = nil
}

// A wait is a rule that is part of the way through.
type wait struct {
	rule *rule
	pause
}

type pause struct {
	occasion
	// Next is the step to go on with, at the tick Until.
	Next  int32
	Until int64
}

// perform does a running rule's steps, from one of them on, until the last or a wait.
func (w *World) perform(r *rule, from int) {
	o := &w.now
	for i := from; i < len(r.steps) && w.Err == nil; i++ {
		s, mark := &r.steps[i], len(w.stack)
		if s.do == nil {
			o.Dying = false
			if len(w.waits) >= MaxEntities {
				w.stop(nil, waitLimit)
			}
			o.Posthumous = !w.active(o.Self)
			w.waits = append(w.waits, wait{r, pause{*o, int32(i + 1), w.Tick + TickAt(s.seconds)}})
			w.nextDue = min(w.nextDue, w.Tick+TickAt(s.seconds))
			return
		}
		for _, id := range w.pushTargets(&s.on, o) {
			if w.spend(nil) && (s.anywhere || w.Entities.Alive(id)) {
				w.do(s, id)
			}
		}
		w.stack = w.stack[:mark]
		o.refresh(w)
	}
}

// resumeRules drops a dead entity's waits when they are due, and sooner only if they crowd the limit.
func (w *World) resumeRules() {
	tidy := len(w.waits) > MaxEntities/2 && w.Tick%(10*TicksPerSecond) == 0
	if w.Tick < w.nextDue && !tidy {
		return
	}
	kept, pending := 0, len(w.waits)
	w.nextDue = math.MaxInt64
	for i := range pending {
		switch this := &w.waits[i]; {
		case (tidy || w.Tick >= this.Until) && !this.Posthumous && !w.active(this.Self):
		case w.Tick < this.Until:
			w.nextDue = min(w.nextDue, this.Until)
			if kept != i {
				w.waits[kept] = *this
			}
			kept++
		default:
			w.running, w.now = this.rule, this.occasion
			w.now.refresh(w)
			w.perform(this.rule, int(this.Next))
			w.running = nil
		}
	}
	w.waits = append(w.waits[:kept], w.waits[pending:]...)
	clear(w.ends) // no rule that was set off before is still to run
}
