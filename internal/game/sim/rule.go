package sim

import (
	"math"
	"strings"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/game/ecs"
)

// A eventType is what sets a rule off.
type eventType uint8

const (
	onAppear eventType = iota
	onEvery
	onFire
	onHit
	onHurt
	onLowHealth
	onShieldBreak
	onKill
	onDeath
	onTouch
	onClick
	onStatusStart
	onStatusEnd
	onUpgrade
	onSell
	onMove
	onCollect
	onLeak
	onVanish
	// The rest are about the whole game.
	onWaveStart
	onWaveEnd
	onWaveCall
	onLevelUp
)

// eventSet is a set of them.
type eventSet uint32

// hurtEvents are those that a hit may raise on its victim.
const hurtEvents eventSet = 1<<onHurt | 1<<onShieldBreak | 1<<onLowHealth

func (s eventSet) has(c eventType) bool { return s&(1<<c) != 0 }

// A rule says: when this happens, if that holds, do these things.
type rule struct {
	key string
	// id tells it from rules of the same name that come from elsewhere.
	id      Name
	written content.Value
	// givenBy is the status that it comes with, or anyStatus.
	givenBy StatusID

	when eventType
	// of is whose event it waits for, or for a touch whom it must touch.
	of selector
	// These narrow some events down. seconds is a period.
	seconds, share float64
	status         StatusID
	damageType     Name

	conditions conditions
	steps      []step
	once       bool
	cooldown   float64
}

// holder returns the ref of the record that the rule is written in.
func (r *rule) holder(project *content.Project) string {
	file := r.written.Place().File
	if record := project.Record(file); record != nil {
		return record.Ref()
	}
	return file
}

// watching reports whether the rule is about others' events.
func (r *rule) watching() bool { return r.of.who != itself && r.when != onTouch }

// A ruleSet is a type's rules, and the causes that they wait for: its own, and others'.
type ruleSet struct {
	rules                    []rule
	ownEvents, watchedEvents eventSet
}

func bindRules(t *Type, b binder) {
	b.each(func(key string, f fields) {
		name, giver := content.Giver(key)
		r := rule{
			key: name, id: nameOf(key + " " + f.value.Get("when", "event").Place().File), written: f.value, status: anyStatus, givenBy: anyStatus,
			conditions: readConditions(b.program, f.get("if")), once: f.get("once").flag(), cooldown: f.get("cooldown").number(),
		}
		if status, given := strings.CutPrefix(giver, string(content.Statuses)+"/"); given {
			r.givenBy = b.program.statusRef(status)
		}
		r.readWhen(b.program, f.get("when"), t.Unseen)
		for _, effect := range f.get("do").items() {
			r.steps = append(r.steps, readStep(b.program, effect))
		}
		t.rules, t.names.rules = append(t.rules, r), append(t.names.rules, r.id)
		if r.watching() {
			t.watchedEvents |= 1 << r.when
		} else {
			t.ownEvents |= 1 << r.when
		}
	})
}

func (r *rule) readWhen(p *Program, f fields, unseen bool) {
	switch r.when = eventType(f.get("event").choice()); r.when {
	case onEvery:
		r.seconds = f.get("seconds").number()
		return
	case onTouch:
		r.of, r.seconds = readSelector(p, f), f.get("every").number()
		return
	case onWaveStart, onWaveEnd, onWaveCall, onLevelUp:
		return
	case onHurt:
		r.damageType = f.get("damageType").name()
	case onLowHealth:
		r.share = f.get("share").number()
	case onStatusStart, onStatusEnd:
		r.status = p.statusRef(f.get("status").text())
	default:
	}
	// Nothing befalls a stage or a card but that it appears.
	if r.of = readSelector(p, f.get("of")); unseen && r.of.who == itself && r.when != onAppear {
		r.of.who = anyone
	}
}

// ruleState is what an entity remembers of one rule. They are in the order of its type's rules.
type ruleState struct {
	Rule Name
	// Due is when a period next ends, and Rests the tick before which it can't run again.
	Due   float64
	Rests int64
	Ran   bool
}

// alignRules keeps the state of the rules that an entity already had. One that it gains sees it appear.
func alignRules(w *World, id ecs.ID) {
	row := w.Row(id)
	w.watchers.Put(id, row.watchedEvents != 0)
	w.watchedFor |= row.watchedEvents
	if row.ownEvents.has(onEvery) {
		w.nextPeriod = 0
	}
	w.ruleStates.align(w, id, func(t *Type) []Name { return t.names.rules }, func(i int) ruleState {
		if r := &row.rules[i]; r.when == onAppear && !r.watching() {
			enqueue(w, r, id, w.Identities.Get(id).Owner, 0)
		}
		return ruleState{Rule: row.rules[i].id}
	})
	// A period begins afresh if it is new, or has been edited to end sooner.
	for i := range row.rules {
		r, state := &row.rules[i], &w.ruleStates.Get(id)[i]
		if due := w.Time() + r.seconds; r.when != onEvery {
			state.Due = 0
		} else if state.Due == 0 || state.Due > due+1e-6 {
			state.Due = due
		}
	}
}

// A ruleEvent is an event that rules may be waiting for.
type ruleEvent struct {
	kind           eventType
	subject, other ecs.ID
	amount         float64
	status         StatusID
	damageType     Name
	// from and to are shares of health.
	from, to float64
}

func (r *rule) waitsFor(h *ruleEvent) bool {
	if r.when != h.kind || r.status != anyStatus && r.status != h.status || r.damageType != 0 && r.damageType != h.damageType {
		return false
	}
	return h.kind != onLowHealth || h.from >= r.share-epsilon && h.to < r.share-epsilon
}

// raise sets off the rules that wait for a happening. Its subject may be gone, or be no entity.
func raise(w *World, h ruleEvent) {
	if w.Identities.Has(h.subject) && (w.Row(h.subject).ownEvents | w.watchedFor).has(h.kind) {
		notifySubject(w, h)
		notifyWatchers(w, h)
	}
}

func notifySubject(w *World, h ruleEvent) {
	if row := w.Row(h.subject); row.ownEvents.has(h.kind) {
		for i := range row.rules {
			if r := &row.rules[i]; !r.watching() && r.waitsFor(&h) {
				enqueue(w, r, h.subject, h.other, h.amount)
			}
		}
	}
}

func notifyWatchers(w *World, h ruleEvent) {
	if w.watchedFor.has(h.kind) && w.Err == nil {
		countSearched(w, 4*len(w.watchers.IDs()))
		eachWatcher(w, &h, func(r *rule, watcher ecs.ID) { enqueue(w, r, watcher, h.subject, h.amount) })
	}
}

// eachWatcher visits the rules of others that wait for a happening.
func eachWatcher(w *World, h *ruleEvent, visit func(r *rule, watcher ecs.ID)) {
	for _, id := range w.watchers.IDs() {
		row := w.Row(id)
		if !row.watchedEvents.has(h.kind) || !w.active(id) || w.Row(h.subject).Unseen {
			continue
		}
		for i := range row.rules {
			if r := &row.rules[i]; r.watching() && r.waitsFor(h) && r.of.includes(w, id, w.Identities.Get(id).Side, h.subject) &&
				w.Positions.Get(id).Within(*w.Positions.Get(h.subject), r.of.reach) {
				visit(r, id)
			}
		}
	}
}

// raiseForAll sets off the rules that wait for an event of the whole game.
func raiseForAll(w *World, kind eventType, amount float64) {
	for _, id := range w.ruleStates.IDs() {
		if w.active(id) {
			notifySubject(w, ruleEvent{kind: kind, subject: id, amount: amount})
		}
	}
}

// tickRules goes on with the rules that have waited long enough, and sets off those whose period has ended.
func tickRules(w *World) {
	resumeRules(w)
	if w.Tick < w.nextPeriod {
		return
	}
	w.nextPeriod = math.MaxInt64
	for _, id := range w.ruleStates.IDs() {
		row := w.Row(id)
		if !row.ownEvents.has(onEvery) {
			continue
		}
		for i := range row.rules {
			r, state := &row.rules[i], &w.ruleStates.Get(id)[i]
			for ; r.when == onEvery && w.Tick >= TickAt(state.Due) && w.Err == nil; state.Due += r.seconds {
				enqueue(w, r, id, ecs.ID{}, 0)
			}
			if r.when == onEvery {
				w.nextPeriod = min(w.nextPeriod, TickAt(state.Due))
			}
		}
	}
}
