package sim

import "github.com/towersmith/towersmith/internal/game/ecs"

// An eventType is one word of a rule's "when", as a single bit.
type eventType uint64

// An eventSet is the bits of several.
type eventSet uint64

func (s eventSet) has(e eventType) bool { return s&eventSet(e) != 0 }

// An eventReader reads a part of a "when" into its rule.
type eventReader func(r *rule, when binder)

// A declaredEvent is an event's bit, and the parts of its "when".
type declaredEvent struct {
	eventType
	readers []eventReader
}

var events = declareWords(map[string]declaredEvent{}, "when.event")

func declareEvent(name string, readers ...eventReader) eventType {
	if len(events) == 64 {
		panic("sim: an eventSet has no bit left for " + name)
	}
	events[name] = declaredEvent{1 << len(events), readers}
	return events[name].eventType
}

// The events. A system sets an entity's off with raise, and the whole game's with raiseForAll.
var (
	onAppear      = declareEvent("appear", readWhose)
	onEvery       = declareEvent("every", func(r *rule, b binder) { r.seconds = b.amount("seconds") })
	onFire        = declareEvent("fire", readSubject)
	onHit         = declareEvent("hit", readSubject)
	onHurt        = declareEvent("hurt", readSubject, readDamageType)
	onBeforeHit   = declareEvent("beforeHit", readSubject)
	onBeforeHurt  = declareEvent("beforeHurt", readSubject, readDamageType)
	onSignal      = declareEvent("signal", readWhose, func(r *rule, b binder) { r.signal = b.get("signal").name() })
	onDrop        = declareEvent("drop", readSubject)
	onArrive      = declareEvent("arrive", readSubject)
	onLowHealth   = declareEvent("lowHealth", readSubject, func(r *rule, b binder) { r.share = b.amount("share") })
	onShieldBreak = declareEvent("shieldBreak", readSubject)
	onKill        = declareEvent("kill", readSubject)
	onDeath       = declareEvent("death", readSubject)
	onTouch       = declareEvent("touch", func(r *rule, b binder) { r.of, r.seconds = readSelector(b.program, b.fields), b.amount("every") })
	onClick       = declareEvent("click", readSubject)
	onStatusStart = declareEvent("statusStart", readSubject, readWhichStatus)
	onStatusEnd   = declareEvent("statusEnd", readSubject, readWhichStatus)
	onUpgrade     = declareEvent("upgrade", readSubject)
	onSell        = declareEvent("sell", readSubject)
	onMove        = declareEvent("move", readSubject)
	onCollect     = declareEvent("collect", readSubject)
	onLeak        = declareEvent("leak", readSubject)
	onVanish      = declareEvent("vanish", readSubject)
	onWaveStart   = declareEvent("waveStart")
	onWaveEnd     = declareEvent("waveEnd")
	onWaveCall    = declareEvent("waveCall")
	onLevelUp     = declareEvent("levelUp")
)

// hurtEvents are those that a hit may raise on its victim.
var hurtEvents = eventSet(onHurt | onShieldBreak | onLowHealth)

func readWhose(r *rule, b binder) { r.of = readSelector(b.program, b.get("of")) }

// readSubject is readWhose for an event that can't happen to a stage or a card. Their rules hear of anyone's instead.
func readSubject(r *rule, b binder) {
	readWhose(r, b)
	if b.t.Unseen && r.of.who == itself {
		r.of.who = anyone
	}
}

func readDamageType(r *rule, b binder) { r.damageType = b.get("damageType").name() }

func readWhichStatus(r *rule, b binder) { r.status = b.program.statusRef(b.get("status").text()) }

// A ruleEvent is one occurrence of an event, for the rules that wait for it.
type ruleEvent struct {
	kind           eventType
	subject, other ecs.ID
	amount         float64
	status         StatusID
	signal         Name
	about
	// from and to are shares of health.
	from, to float64
}

// about is what an event says of its hit, and who is who in it. Any part may be zero.
type about struct {
	Attacker, Victim, Applier ecs.ID
	DamageType                Name
	Damage, Overkill          float64
	Critical, ByRule          bool
}

// waitsFor reports whether an entity's rule is for an event of its kind.
func (r *rule) waitsFor(w *World, id ecs.ID, h *ruleEvent) bool {
	if r.status != anyStatus && r.status != h.status || r.damageType != 0 && r.damageType != h.DamageType || r.signal != h.signal {
		return false
	}
	if h.kind != onLowHealth {
		return true
	}
	share := r.share.ofEntity(w, id) - epsilon
	return h.from >= share && h.to < share
}

// raise sets off the rules that wait for an event. Its subject may be gone, or be no entity.
func raise(w *World, h ruleEvent) {
	if w.Identities.Has(h.subject) && (w.Row(h.subject).ownEvents | w.watchedFor).has(h.kind) {
		notifySubject(w, h)
		notifyWatchers(w, h)
	}
}

func notifySubject(w *World, h ruleEvent) {
	if row := w.Row(h.subject); row.ownEvents.has(h.kind) {
		for i := range row.rules {
			switch r := &row.rules[i]; {
			case r.when != h.kind || r.watching():
			case r.waitsFor(w, h.subject, &h):
				enqueue(w, r, h.subject, h.other, &h)
			case w.rules.on:
				countOwnPassed(w, r, &h)
			}
		}
	}
}

func notifyWatchers(w *World, h ruleEvent) {
	if w.watchedFor.has(h.kind) && w.Err == nil {
		countSearched(w, 4*len(w.watchers.IDs()))
		eachWatcher(w, &h, w.rules.on, func(r *rule, watcher ecs.ID) { enqueue(w, r, watcher, h.subject, &h) })
	}
}

// eachWatcher visits the rules of others that wait for an event. With counted, the others of its kind count it as passed over.
func eachWatcher(w *World, h *ruleEvent, counted bool, visit func(r *rule, watcher ecs.ID)) {
	for _, id := range w.watchers.IDs() {
		row := w.Row(id)
		if !row.watchedEvents.has(h.kind) || !w.active(id) || w.Row(h.subject).Unseen {
			continue
		}
		for i := range row.rules {
			if r := &row.rules[i]; r.when == h.kind && r.watching() && r.watches(w, id, h, counted) {
				visit(r, id)
			}
		}
	}
}

// watches reports whether a watcher's rule is for another's event of its kind.
func (r *rule) watches(w *World, watcher ecs.ID, h *ruleEvent, counted bool) bool {
	if !r.waitsFor(w, watcher, h) || !r.of.includes(w, watcher, w.Identities.Get(watcher).Side, h.subject) {
		if counted {
			countWatchedPassed(w, r, watcher, h)
		}
		return false
	}
	at, other, reach, unsuited := *w.Positions.Get(watcher), *w.Positions.Get(h.subject), r.of.reach.ofEntity(w, watcher), "range"
	if at.Within(other, reach) {
		if r.of.only.admitsFor(w, watcher, h.subject) {
			return true
		}
		unsuited = "where"
	}
	if counted {
		countPassed(w, r, Reading{Who: w.Row(h.subject).Type, Field: unsuited, A: at.Sub(other).Len(), B: reach})
	}
	return false
}

// raiseForAll sets off the rules that wait for an event of the whole game.
func raiseForAll(w *World, kind eventType, amount float64) {
	for _, id := range w.ruleStates.IDs() {
		if w.active(id) {
			notifySubject(w, ruleEvent{kind: kind, subject: id, amount: amount})
		}
	}
}
