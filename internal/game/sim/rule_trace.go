package sim

import (
	"maps"
	"slices"
	"unsafe"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/format/formula"
	"github.com/towersmith/towersmith/internal/game/ecs"
)

// Rule tracing counts what rules do. It is no part of the state: it rolls no luck, spends no budget, and is left out of the hash.
// It keeps numbers and constant texts, of which package ruletrace makes sentences.

// A RuleCount is what one version of a rule has done, on all the entities of one record.
type RuleCount struct {
	*RuleSource
	// Heard is Ran plus all of Stopped. LastRan is a tick, or -1.
	Heard, Ran int
	LastRan    int64
	// RanBefore is how much of Ran it has taken over from earlier games.
	RanBefore int
	Stopped   [ByBeingGone + 1]int
	// PassedOver counts the events of its kind that were not for it, and LastPassed says why one wasn't.
	PassedOver int
	LastPassed Reading
	// Parts holds its conditions and effects, in no order that means anything.
	Parts []PartCount

	// touching holds when each touch that it passes over was last seen, so that a meeting counts once.
	touching map[[2]ecs.ID]int64
	tidied   int64
	// epoch is the tracer's when this was last copied. An older one is shared with a snapshot.
	epoch int
}

// A Stop is why a rule that was heard did not run.
type Stop uint8

// The stops.
const (
	ByConditions Stop = iota
	ByOnce
	ByNth
	ByCooldown
	ByBeingGone // its entity or the other party had left the game before its turn
)

// A PartCount is what one condition or effect has done.
type PartCount struct {
	// Written is the step, or does not exist for one that only the game has, such as the end of a loop.
	Written content.Value
	Reached int
	// Failed counts the times that a condition did not hold, that an effect changed nothing, or that a wait outlasted its entity.
	Failed int
	// Nobody counts the times that an effect had no target.
	Nobody int
	// Last says why it last failed, at the tick FailedAt.
	Last     []Reading
	FailedAt int64
}

// A Reading is one thing that a rule found to be so.
type Reading struct {
	// Why is a phrase, in which {} stands for Who. With none, the other fields tell.
	Why string
	// Who is nil for someone who wasn't there.
	Who *Type
	// Holds says how it came out, before any "not".
	Holds bool
	// Field is the key of a filter, or of a "when", that someone or something did not suit.
	Field string
	// Node is a part of a formula. A and B are the two sides, if it compares, and Full is the max health of Who.
	Node       *formula.Node
	A, B, Full float64
	// Word is the signal or the damage type that an event had.
	Word Name
}

type ruleTracer struct {
	on     bool
	counts []*RuleCount
	epoch  int
	// places holds each rule's index in counts, or -1 for one that has been edited since it was set off.
	places map[*rule]int
	// counting is the count of the rule that is running, or nil.
	counting *RuleCount
	// readings are those of the condition that is being asked.
	readings []Reading
	// result is what the effect that is being done has said of itself.
	result result
	causes causeTracker
}

// A result is how an effect went for one target. The zero result is a change.
type result struct {
	nobody bool
	why    string
}

// TraceRules has the game count what its rules do from now on, on top of any counts that an earlier game of the same content has kept.
// It then also keeps track of causes. Snapshots hold all that, but only their TracedWorld goes on with it.
func (w *World) TraceRules(earlier ...*RuleCount) {
	w.rules = ruleTracer{on: true, places: map[*rule]int{}, causes: causeTracker{lasting: map[lastingKey]*Cause{}}}
	for _, c := range earlier {
		c = c.copyFor(0)
		c.RanBefore, c.touching, c.tidied = c.Ran, nil, 0
		w.rules.counts = append(w.rules.counts, c)
	}
}

// KeepRuleCounts is RuleCounts in a form that never changes.
func (w *World) KeepRuleCounts() []*RuleCount { return snapshotTrace(w).counts }

// RuleCounts returns the counts of the rules that have heard or passed over an event, as they stand in the
// present content. They are good until the world next changes.
func (w *World) RuleCounts() []*RuleCount { return w.rules.counts }

// countOf returns a rule's count, to be changed, or nil if none is kept.
func countOf(w *World, r *rule) *RuleCount {
	if !w.rules.on {
		return nil
	}
	t := &w.rules
	i, known := t.places[r]
	if !known {
		i = t.place(w.Program, r)
		putCached(t.places, r, i)
	}
	if i < 0 {
		return nil
	}
	if t.counts[i].epoch != t.epoch {
		t.counts[i] = t.counts[i].copyFor(t.epoch)
	}
	return t.counts[i]
}

// place finds or makes a rule's count. Each patch of a type binds its rules anew, so many share one.
func (t *ruleTracer) place(p *Program, r *rule) int {
	source := sourceOfRule(p, r)
	if !source.standsIn(p.Project) {
		return -1
	}
	if i := slices.IndexFunc(t.counts, func(c *RuleCount) bool { return c.id == source.id }); i >= 0 {
		return i
	}
	c := &RuleCount{RuleSource: source, LastRan: -1, Parts: make([]PartCount, len(r.parts)), epoch: t.epoch}
	for i, written := range r.parts {
		c.Parts[i].Written = written
	}
	t.counts = append(t.counts, c)
	return len(t.counts) - 1
}

func (c *RuleCount) copyFor(epoch int) *RuleCount {
	own := *c
	own.epoch, own.Parts, own.touching = epoch, slices.Clone(c.Parts), maps.Clone(c.touching)
	for i := range own.Parts {
		own.Parts[i].Last = slices.Clone(own.Parts[i].Last)
	}
	return &own
}

// A traceSnapshot shares with the world, and with other snapshots, the counts that have not changed between them.
type traceSnapshot struct {
	counts  []*RuleCount
	lasting map[lastingKey]*Cause
	bytes   int
}

func snapshotTrace(w *World) (s traceSnapshot) {
	t := &w.rules
	if !t.on {
		return s
	}
	t.causes.tidy(w)
	s.counts, s.lasting = slices.Clone(t.counts), maps.Clone(t.causes.lasting)
	s.bytes = sizeOf(s.counts) + len(s.lasting)*CauseBytes
	for _, c := range t.counts {
		if c.epoch == t.epoch {
			s.bytes += int(unsafe.Sizeof(*c)) + 2*sizeOf(c.Parts) + 32*len(c.touching)
		}
	}
	t.epoch++
	return s
}

func (t *ruleTracer) restore(s traceSnapshot) {
	if t.on {
		t.counts = append(t.counts[:0], s.counts...)
		t.epoch++
		clear(t.places)
		clear(t.causes.lasting)
		maps.Copy(t.causes.lasting, s.lasting)
	}
}

// forgetEdited has the rules that an edit has changed start afresh.
func (t *ruleTracer) forgetEdited(project *content.Project) {
	t.counts = slices.DeleteFunc(t.counts, func(c *RuleCount) bool { return !c.standsIn(project) })
	clear(t.places)
}

// numberParts lists a rule's steps and then its conditions, and tells each where its count is.
func numberParts(r *rule) {
	for i := range r.steps {
		r.steps[i].part, r.parts = i, append(r.parts, r.steps[i].written)
	}
	var number func(all conditions)
	number = func(all conditions) {
		for i := range all {
			all[i].counted, all[i].part, r.parts = true, len(r.parts), append(r.parts, all[i].written)
			number(all[i].members)
		}
	}
	number(r.conditions)
	for i := range r.steps {
		number(r.steps[i].conditions)
	}
}

// stopped and ran do nothing on a nil count.
func (c *RuleCount) stopped(by Stop) {
	if c != nil {
		c.Heard++
		c.Stopped[by]++
	}
}

func (c *RuleCount) ran(tick int64) {
	if c != nil {
		c.Heard, c.Ran, c.LastRan = c.Heard+1, c.Ran+1, tick
	}
}

func (p *PartCount) fail(tick int64, why ...Reading) {
	p.Failed, p.FailedAt, p.Last = p.Failed+1, tick, append(p.Last[:0], why...)
}

// typeIfThere returns nil for someone who isn't.
func typeIfThere(w *World, id ecs.ID) *Type {
	if w.Identities.Has(id) && w.Row(id) != nil {
		return w.Row(id).Type
	}
	return nil
}

// note keeps what a condition has found, in case that it fails.
func note(w *World, who ecs.ID, r Reading) bool {
	if w.rules.counting != nil {
		r.Who = typeIfThere(w, who)
		w.rules.readings = append(w.rules.readings, r)
	}
	return r.Holds
}

// inVain is how an effect says that it has changed nothing for its target, whom {} stands for. One that says nothing is taken to have had its way.
func inVain(w *World, why string) { w.rules.result = result{why: why} }

// inVainIf is inVain for when something holds.
func inVainIf(w *World, holds bool, why string) {
	if holds {
		inVain(w, why)
	}
}

// forNobody is how an effect says that its target, or the place of that, turned out not to be there.
func forNobody(w *World) { w.rules.result = result{nobody: true} }

// An outcome sums up the results of a step for its targets.
type outcome struct {
	changed bool
	last    Reading
}

func (o *outcome) add(r result, target *Type) {
	if r.why != "" {
		o.last = Reading{Why: r.why, Who: target}
	} else if !r.nobody {
		o.changed = true
	}
}

// countStep counts a step of the running rule.
func countStep(w *World, s *step, o outcome) {
	if w.rules.counting == nil {
		return
	}
	part := &w.rules.counting.Parts[s.part]
	part.Reached++
	switch {
	case o.changed:
	case o.last.Why != "":
		part.fail(w.Tick, o.last)
	default:
		part.Nobody++
	}
}

// countDoomedWaits counts the waits of an entity that is leaving now, since the game may end before they do.
func countDoomedWaits(w *World, id ecs.ID) {
	if !w.rules.on || len(w.ruleStates.Get(id)) == 0 {
		return
	}
	for i := range w.waits {
		if this := &w.waits[i]; this.Self == id && !this.AfterDeath && this.Until > w.Tick {
			countDropped(w, this)
		}
	}
}

// countDropped counts a wait whose entity has left the game, once, if there was more to do after it.
func countDropped(w *World, dropped *wait) {
	if !w.rules.on || dropped.counted || dropped.Loops == 0 && !slices.ContainsFunc(dropped.rule.steps[dropped.Next:], func(s step) bool { return s.do != nil }) {
		return
	}
	dropped.counted = true
	if c := countOf(w, dropped.rule); c != nil {
		c.Parts[dropped.Next-1].fail(w.Tick, Reading{Why: "{} was gone before the wait was over", Who: w.Program.Types[dropped.Type]})
	}
}
