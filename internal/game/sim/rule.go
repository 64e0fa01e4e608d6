package sim

import (
	"cmp"
	"math"
	"strings"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/game/ecs"
)

// A rule says: when this happens, if that holds, do these things.
type rule struct {
	key string
	// id tells it from rules of the same name that come from elsewhere.
	id      Name
	written content.Value
	// holder is the type that it was bound for, in project, and giver is as content.Giver has it.
	holder  *Type
	project *content.Project
	giver   string
	// parts are its steps and its conditions, as they are written.
	parts []content.Value
	// givenBy is the status that it comes with, or anyStatus.
	givenBy StatusID

	when eventType
	// victimFell says that its event is a kill or a death.
	victimFell bool
	// of is whose event it waits for, or for a touch whom it must touch.
	of selector
	// These narrow some events down. seconds is a period.
	seconds, share     amount
	status             StatusID
	damageType, signal Name

	conditions conditions
	steps      []step
	once       bool
	// nth is how many times its conditions must hold for each run.
	nth, cooldown amount
}

func (r *rule) atOwnDeath() bool { return r.when == onDeath && !r.watching() }

// keepsState reports whether a run of the rule depends on its earlier ones.
func (r *rule) keepsState() bool {
	return r.once || r.cooldown != amount{} || r.nth != amount{constant: 1}
}

// holderOf returns the ref of the record that a value is written in.
func holderOf(project *content.Project, v content.Value) string {
	file := v.Place().File
	if record := project.Record(file); record != nil {
		return record.Ref()
	}
	return file
}

// watching reports whether the rule is about others' events.
func (r *rule) watching() bool { return r.of.who != itself && r.when != onTouch }

// A ruleSet is a type's rules, and the events that they wait for: its own, and others'.
type ruleSet struct {
	rules                    []rule
	ownEvents, watchedEvents eventSet
}

func init() { declareComponent("rules", component{bind: bindRules, onType: alignRules}) }

func bindRules(t *Type, b binder) {
	b.each(func(key string, f fields) {
		if switchedOff(f.value) {
			return
		}
		name, giver := content.Giver(key)
		r := rule{
			key: name, id: nameOf(key + " " + f.value.Get("when", "event").Place().File), written: f.value, status: anyStatus, givenBy: anyStatus,
			conditions: readConditions(b.program, f.get("if")), steps: readSteps(b.program, f.get("do")),
			once: f.get("once").flag(), nth: f.amount("nth"), cooldown: f.amount("cooldown"), holder: t, project: b.project, giver: giver,
		}
		numberParts(&r)
		if status, given := strings.CutPrefix(giver, string(content.Statuses)+"/"); given {
			r.givenBy = b.program.statusRef(status)
		} else if key, given := strings.CutPrefix(giver, content.ComponentsFolder+"/"); given {
			_, outermost := content.Owner(key)
			r.givenBy = b.program.statusGiving(t, cmp.Or(outermost, key))
		} else if strings.HasPrefix(giver, "while/") {
			r.givenBy = b.program.statusGiving(t, "while")
		}
		when := b.inner(key).inner("when")
		event := events[when.get("event").text()]
		r.when, r.victimFell = event.eventType, event.eventType == onKill || event.eventType == onDeath
		for _, read := range event.readers {
			read(&r, when)
		}
		t.rules, t.names.rules = append(t.rules, r), append(t.names.rules, r.id)
		if r.watching() {
			t.watchedEvents |= eventSet(r.when)
		} else {
			t.ownEvents |= eventSet(r.when)
		}
	})
}

// ruleState is what an entity remembers of one rule. They are in the order of its type's rules.
type ruleState struct {
	Rule Name
	// Due is when a period next ends, and ReadyAt the tick before which it can't run again.
	Due     float64
	ReadyAt int64
	// Held counts the times that its conditions have held since it last ran.
	Held int32
	Ran  bool
}

func (s ruleState) of() Name { return s.Rule }

func (s ruleState) after(ticks int64) ruleState {
	s.Due, s.ReadyAt = s.Due+float64(ticks)/TicksPerSecond, s.ReadyAt+ticks
	return s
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
			enqueue(w, r, id, w.Identities.Get(id).Owner, nil)
		}
		return ruleState{Rule: row.rules[i].id}
	})
	// A period begins afresh if it is new, or has been edited to end sooner.
	for i := range row.rules {
		r, state := &row.rules[i], &w.ruleStates.Get(id)[i]
		if r.when != onEvery {
			state.Due = 0
		} else if w.restoring {
			continue
		} else if due := w.Time() + r.seconds.ofEntity(w, id); state.Due == 0 || state.Due > due+1e-6 {
			state.Due = due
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
			for ; r.when == onEvery && w.Tick >= TickAt(state.Due) && w.Err == nil; state.Due += r.seconds.ofEntity(w, id) {
				enqueue(w, r, id, ecs.ID{}, nil)
			}
			if r.when == onEvery {
				w.nextPeriod = min(w.nextPeriod, TickAt(state.Due))
			}
		}
	}
}
