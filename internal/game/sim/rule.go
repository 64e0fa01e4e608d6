package sim

import (
	"math"
	"strings"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/game/ecs"
)

// A cause is what sets a rule off.
type cause uint8

const (
	onAppear cause = iota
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

// causes is a set of them.
type causes uint32

// ofHurt are those that a hit may raise on its victim.
const ofHurt causes = 1<<onHurt | 1<<onShieldBreak | 1<<onLowHealth

func (s causes) has(c cause) bool { return s&(1<<c) != 0 }

// A rule says: when this happens, if that holds, do these things.
type rule struct {
	key string
	// id tells it from rules of the same name that come from elsewhere.
	id      Name
	written content.Value
	// givenBy is the status that it comes with, or anyStatus.
	givenBy StatusID

	when cause
	// of is whose event it waits for, or for a touch whom it must touch.
	of circle
	// These narrow some events down. seconds is a period.
	seconds, share float64
	status         StatusID
	damageType     Name

	holdsIf  conditions
	steps    []step
	once     bool
	cooldown float64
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

// A rulebook is a type's rules, and the causes that they wait for: its own, and others'.
type rulebook struct {
	rules          []rule
	heeds, watches causes
}

func bindRules(t *Type, b binder) {
	b.each(func(key string, f fields) {
		name, giver := content.Giver(key)
		r := rule{
			key: name, id: nameOf(key + " " + f.value.Get("when", "event").Place().File), written: f.value, status: anyStatus, givenBy: anyStatus,
			holdsIf: b.program.readConditions(f.get("if")), once: f.get("once").flag(), cooldown: f.get("cooldown").number(),
		}
		if status, given := strings.CutPrefix(giver, string(content.Statuses)+"/"); given {
			r.givenBy = b.program.statusRef(status)
		}
		r.readWhen(b.program, f.get("when"), t.Unseen)
		for _, effect := range f.get("do").items() {
			r.steps = append(r.steps, b.program.readStep(effect))
		}
		t.rules, t.names.rules = append(t.rules, r), append(t.names.rules, r.id)
		if r.watching() {
			t.watches |= 1 << r.when
		} else {
			t.heeds |= 1 << r.when
		}
	})
}

func (r *rule) readWhen(p *Program, f fields, unseen bool) {
	switch r.when = cause(f.get("event").choice()); r.when {
	case onEvery:
		r.seconds = f.get("seconds").number()
		return
	case onTouch:
		r.of, r.seconds = p.readCircle(f), f.get("every").number()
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
	if r.of = p.readCircle(f.get("of")); unseen && r.of.who == itself && r.when != onAppear {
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
func (w *World) alignRules(id ecs.ID) {
	row := w.Row(id)
	w.watchers.Put(id, row.watches != 0)
	w.watchedFor |= row.watches
	if row.heeds.has(onEvery) {
		w.nextPeriod = 0
	}
	w.ruleStates.align(w, id, func(t *Type) []Name { return t.names.rules }, func(i int) ruleState {
		if r := &row.rules[i]; r.when == onAppear && !r.watching() {
			w.enqueue(r, id, w.Identities.Get(id).Owner, 0)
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

// A happening is an event that rules may be waiting for.
type happening struct {
	kind           cause
	subject, other ecs.ID
	amount         float64
	status         StatusID
	damageType     Name
	// from and to are shares of health.
	from, to float64
}

func (r *rule) waitsFor(h *happening) bool {
	if r.when != h.kind || r.status != anyStatus && r.status != h.status || r.damageType != 0 && r.damageType != h.damageType {
		return false
	}
	return h.kind != onLowHealth || h.from >= r.share-slack && h.to < r.share-slack
}

// raise sets off the rules that wait for a happening. Its subject may be gone, or be no entity.
func (w *World) raise(h happening) {
	if w.Identities.Has(h.subject) && (w.Row(h.subject).heeds | w.watchedFor).has(h.kind) {
		w.tellSubject(h)
		w.tellWatchers(h)
	}
}

func (w *World) tellSubject(h happening) {
	if row := w.Row(h.subject); row.heeds.has(h.kind) {
		for i := range row.rules {
			if r := &row.rules[i]; !r.watching() && r.waitsFor(&h) {
				w.enqueue(r, h.subject, h.other, h.amount)
			}
		}
	}
}

func (w *World) tellWatchers(h happening) {
	if w.watchedFor.has(h.kind) && w.Err == nil {
		w.looked(4 * len(w.watchers.IDs()))
		w.eachWatching(&h, func(r *rule, watcher ecs.ID) { w.enqueue(r, watcher, h.subject, h.amount) })
	}
}

// eachWatching visits the rules of others that wait for a happening.
func (w *World) eachWatching(h *happening, visit func(r *rule, watcher ecs.ID)) {
	for _, id := range w.watchers.IDs() {
		row := w.Row(id)
		if !row.watches.has(h.kind) || !w.active(id) || w.Row(h.subject).Unseen {
			continue
		}
		for i := range row.rules {
			if r := &row.rules[i]; r.watching() && r.waitsFor(h) && r.of.takesIn(w, id, w.Identities.Get(id).Side, h.subject) &&
				w.Positions.Get(id).Within(*w.Positions.Get(h.subject), r.of.reach) {
				visit(r, id)
			}
		}
	}
}

// announce sets off the rules that wait for an event of the whole game.
func (w *World) announce(kind cause, amount float64) {
	for _, id := range w.ruleStates.IDs() {
		if w.active(id) {
			w.tellSubject(happening{kind: kind, subject: id, amount: amount})
		}
	}
}

// tickRules goes on with the rules that have waited long enough, and sets off those whose period has ended.
func tickRules(w *World) {
	w.resumeRules()
	if w.Tick < w.nextPeriod {
		return
	}
	w.nextPeriod = math.MaxInt64
	for _, id := range w.ruleStates.IDs() {
		row := w.Row(id)
		if !row.heeds.has(onEvery) {
			continue
		}
		for i := range row.rules {
			r, state := &row.rules[i], &w.ruleStates.Get(id)[i]
			for ; r.when == onEvery && w.Tick >= TickAt(state.Due) && w.Err == nil; state.Due += r.seconds {
				w.enqueue(r, id, ecs.ID{}, 0)
			}
			if r.when == onEvery {
				w.nextPeriod = min(w.nextPeriod, TickAt(state.Due))
			}
		}
	}
}
