// Package ruletrace says what a game's rules have done: how often each was heard and ran, what
// stopped it, and which of its effects came to nothing. The game must trace: see sim.World.TraceRules.
package ruletrace

import (
	"slices"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/format/xslices"
	"github.com/towersmith/towersmith/internal/game/sim"
)

// A Rule is a rule as a record's sheet shows it. It may be the record's own or inherited, in one of
// its patches, or written in a designer's component that it has.
type Rule struct {
	Record *content.Record
	// Value is the merged rule. For one of a designer's component, it is from that component's record.
	Value content.Value
}

// A Report sums up what a rule has done.
type Report struct {
	Heard, Ran int
	// LastRan is a tick, or -1.
	LastRan int64
	// Notes holds what has gone amiss, by the path within the rule: "/when", "/if/0", "/do/1/do/0", "/once", "/nth" or "/cooldown".
	Notes map[string]Note
}

// A Note is a short remark on one part of a rule.
type Note struct {
	Text string
	// Trouble says that so far it has gone so every time.
	Trouble bool
}

// Of sums a rule up over all who have it from its record, or from an heir of that. The world may be nil.
func Of(w *sim.World, r Rule) Report {
	counts := r.counts(w)
	if len(counts) == 0 {
		return Report{LastRan: -1}
	}
	shown := r.Value
	if !shown.Get("when", "event").Exists() { // it is only a patch
		shown = counts[0].Written
	}
	return sum(w.Program, shown, counts, r.editedSince(w.Program.Project)).Report
}

// LastRan is Of(w, r).LastRan, with no words made.
func LastRan(w *sim.World, r Rule) int64 {
	last := int64(-1)
	for _, c := range r.counts(w) {
		last = max(last, c.LastRan)
	}
	return last
}

func (r Rule) counts(w *sim.World) (counts []*sim.RuleCount) {
	if w == nil || len(w.RuleCounts()) == 0 {
		return nil
	}
	is := r.Matcher(w.Program.Project)
	for _, c := range w.RuleCounts() {
		if is(c.RuleSource) {
			counts = append(counts, c)
		}
	}
	return counts
}

// Matcher returns a function that reports whether a rule of a game with some content is this one.
func (r Rule) Matcher(project *content.Project) func(*sim.RuleSource) bool {
	if r.Record == nil || !r.Value.Exists() {
		return func(*sim.RuleSource) bool { return false }
	}
	origin, place := sim.PlacesOf(r.Value)
	// A patch of a rule from elsewhere, such as a level's, counts only where it applies.
	amends := origin.File == "" || !slices.Equal(origin.Pointer[:len(origin.Pointer)-1], place.Pointer[:len(place.Pointer)-1])
	descends := func(heir *content.Record) bool { return descendsFrom(project, heir, r.Record) }
	return func(s *sim.RuleSource) bool {
		if amends && !slices.Equal(s.Place.Pointer, place.Pointer) || !amends && (s.Origin.File != origin.File || !slices.Equal(s.Origin.Pointer, origin.Pointer)) {
			return false
		}
		return descends(s.Owner) || descends(s.Holder) || descends(s.Component) || descends(project.Record(s.Place.File))
	}
}

// descendsFrom reports whether a record, which may be nil, is some version of another, or is based on it.
func descendsFrom(project *content.Project, heir, base *content.Record) bool {
	isBase := func(r *content.Record) bool { return r.File() == base.File() }
	return heir != nil && (isBase(heir) || slices.ContainsFunc(xslices.Reachable([]*content.Record{heir}, project.Parents), isBase))
}

// editedSince reports whether a game's content has the rule otherwise: while an edit is typed or broken, or before it was made.
func (r Rule) editedSince(project *content.Project) bool {
	origin, place := sim.PlacesOf(r.Value)
	if home := project.Record(place.File); home != nil && home.Kind() == content.Components {
		field := project.Schemas().Components().Child("rules", "").Item
		was := home.Value().Get(place.Pointer...)
		return was != r.Value && content.Upgraded(field, was).String() != content.Upgraded(field, r.Value).String()
	}
	was := project.Record(r.Record.File())
	return was != r.Record && (was == nil || slices.ContainsFunc([]sim.RulePlace{origin, place}, func(p sim.RulePlace) bool {
		return p.File != "" && was.Value().Get(p.Pointer...).String() != r.Record.Value().Get(p.Pointer...).String()
	}))
}
