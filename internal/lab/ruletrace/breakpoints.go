package ruletrace

import (
	"errors"
	"slices"
	"strings"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/format/componentkey"
	"github.com/towersmith/towersmith/internal/format/formula"
	"github.com/towersmith/towersmith/internal/format/jsondoc"
	"github.com/towersmith/towersmith/internal/format/prose"
	"github.com/towersmith/towersmith/internal/game/ecs"
	"github.com/towersmith/towersmith/internal/game/sim"
)

// Breakpoints say when a game is to pause. They belong to no game and no version of the content. The zero Breakpoints has none.
type Breakpoints struct {
	rules []address
	// formula is "" for none, and about is the record that it calls self.
	formula string
	about   recordID

	// project is the content that matchers and holds were made for, or nil.
	project  *content.Project
	matchers []func(*sim.RuleSource) bool
	holds    func(*sim.World, ecs.ID) bool
	// held has those for whom the formula was true in world, at tick.
	held  map[ecs.ID]bool
	world *sim.World
	tick  int64
}

type recordID struct {
	kind content.Kind
	id   string
}

func idOf(r *content.Record) recordID { return recordID{r.Kind(), r.ID()} }

func (r recordID) in(project *content.Project) *content.Record { return project.Lookup(r.kind, r.id) }

// An address is where a rule is, whatever edits do to it. Its pointer is into home: its record, or a designer's component.
type address struct {
	record, home recordID
	pointer      string
}

func addressOf(project *content.Project, r Rule) address {
	_, place := sim.PlacesOf(r.Value)
	a := address{idOf(r.Record), idOf(r.Record), place.Pointer.String()}
	if home := project.Record(place.File); home != nil && home.Kind() == content.Components {
		a.home = idOf(home)
	}
	return a
}

func (a address) in(project *content.Project) Rule {
	pointer, _ := jsondoc.ParsePointer(a.pointer) // it is a place's own
	if home := a.home.in(project); home != nil {
		return Rule{a.record.in(project), home.Value().Get(pointer...)}
	}
	return Rule{}
}

// Set puts a breakpoint on a rule of a project, or takes it off.
func (b *Breakpoints) Set(project *content.Project, r Rule, on bool) {
	a := addressOf(project, r)
	b.rules, b.project = slices.DeleteFunc(b.rules, func(other address) bool { return other == a }), nil
	if on {
		b.rules = append(b.rules, a)
	}
}

// Has reports whether a rule of a project has a breakpoint.
func (b *Breakpoints) Has(project *content.Project, r Rule) bool {
	return len(b.rules) > 0 && slices.Contains(b.rules, addressOf(project, r))
}

// Formula returns the one that SetFormula last took, or "".
func (b *Breakpoints) Formula() string { return b.formula }

// About returns the record of a project that the formula calls self, or nil.
func (b *Breakpoints) About(project *content.Project) *content.Record { return b.about.in(project) }

// SetFormula has a game pause whenever a formula becomes true for one of a record's entities, for whoever has a status or a
// component, or for the game of a stage or a card. "" takes that away. On an error, the earlier formula stays.
func (b *Breakpoints) SetFormula(project *content.Project, r *content.Record, text string) error {
	if text = strings.TrimSpace(text); text != "" {
		if !formula.Is(text) {
			text = "=" + text
		}
		if err := checkFormula(project, text); err != nil {
			return err
		}
		b.about = idOf(r)
	}
	b.formula, b.project, b.world = text, nil, nil
	return nil
}

// checkFormula has the project check it as a rule's condition, so that it gets the same messages.
func checkFormula(project *content.Project, text string) error {
	id := prose.Unused("pause", "-", func(id string) bool { return project.Lookup(content.Objects, id) != nil })
	file := string(content.Objects) + "/" + id + ".json"
	rule := `{"when": {"event": "every", "seconds": 1}, "if": [` + jsondoc.Quote(text) + `], "do": [{"effect": "destroy"}]}`
	for _, problem := range project.With(map[string][]byte{file: []byte(`{"components": {"rules": {"r": ` + rule + `}}}`)}).Problems() {
		if problem.File == file && strings.Contains(problem.Pointer, "/if") {
			return errors.New(strings.Replace(problem.Message, "This object", "The formula", 1))
		}
	}
	return nil
}

// Rename follows the records that have been given other ids.
func (b *Breakpoints) Rename(to func(kind content.Kind, id string) string) {
	renamed := func(r recordID) recordID { return recordID{r.kind, to(r.kind, r.id)} }
	for i, a := range b.rules {
		b.rules[i] = address{renamed(a.record), renamed(a.home), a.pointer}
	}
	b.about, b.project = renamed(b.about), nil
}

// A Break is a breakpoint that has been met.
type Break struct {
	// Rule is the one that has run. If it is nil, Why says what has become true.
	Rule *sim.RuleSource
	Why  string
	// Clear takes that breakpoint away.
	Clear func()
}

func (b *Breakpoints) prepare(project *content.Project) {
	if b.project == project {
		return
	}
	b.project, b.matchers, b.holds = project, nil, sim.Predicate(project, b.formula)
	for _, a := range b.rules {
		b.matchers = append(b.matchers, a.in(project).Matcher(project))
	}
}

// Follow takes in a game that may have begun or jumped since the last Check, so that what is true there already is not taken for news.
func (b *Breakpoints) Follow(w *sim.World) {
	if w != nil && b.formula != "" && (w != b.world || w.Tick != b.tick) {
		b.prepare(w.Program.Project)
		b.world = nil
		b.becameTrue(w)
	}
}

// Check is called after each tick, and returns the breakpoint that this has met, or nil.
func (b *Breakpoints) Check(w *sim.World) *Break {
	if len(b.rules) == 0 && b.formula == "" {
		return nil
	}
	b.prepare(w.Program.Project)
	var met *Break
	if who, became := b.becameTrue(w); became {
		met = &Break{Why: strings.TrimPrefix(b.formula, "=") + " became true", Clear: func() { b.formula = "" }}
		if w.Identities.Has(who) && !w.Row(who).Unseen {
			met.Why += " for " + w.Row(who).Name
		}
	}
	for _, c := range w.RuleCounts() {
		if c.LastRan != w.Tick-1 || c.Ran == c.RanBefore {
			continue
		}
		if i := slices.IndexFunc(b.matchers, func(is func(*sim.RuleSource) bool) bool { return is(c.RuleSource) }); i >= 0 {
			a := b.rules[i]
			return &Break{Rule: c.RuleSource, Clear: func() {
				b.rules, b.project = slices.DeleteFunc(b.rules, func(other address) bool { return other == a }), nil
			}}
		}
	}
	return met
}

// becameTrue returns the oldest for whom the formula is true, and wasn't a tick ago.
func (b *Breakpoints) becameTrue(w *sim.World) (who ecs.ID, became bool) {
	if b.formula == "" {
		return who, false
	}
	follows, before := w == b.world && w.Tick == b.tick+1, b.held
	b.world, b.tick, b.held = w, w.Tick, map[ecs.ID]bool{}
	for _, id := range selves(w, b.about.in(w.Program.Project)) {
		if b.holds(w, id) {
			if b.held[id] = true; follows && !before[id] && !became {
				who, became = id, true
			}
		}
	}
	return who, became
}

// selves returns those whom a formula of a record, which may be nil, calls self. For a stage or a card that is one, who may be nobody.
func selves(w *sim.World, r *content.Record) []ecs.ID {
	if r == nil {
		return nil
	}
	project, kin := w.Program.Project, map[*content.Record]bool{}
	descends := func(heir *content.Record) bool {
		if _, known := kin[heir]; !known {
			kin[heir] = descendsFrom(project, heir, r)
		}
		return kin[heir]
	}
	ids := slices.DeleteFunc(slices.Clone(w.Identities.IDs()), func(id ecs.ID) bool {
		switch r.Kind() {
		case content.Statuses:
			return !slices.ContainsFunc(w.ActiveStatuses.Get(id), func(a sim.ActiveStatus) bool { return descends(w.Program.Statuses[a.Status].Record) })
		case content.Components:
			for key := range w.Row(id).Components().Members() {
				if componentkey.Name(key) == r.ID() {
					return false
				}
			}
			return true
		default:
			return !descends(w.Row(id).Record())
		}
	})
	if r.Kind() == content.Stages || r.Kind() == content.Cards {
		return append(ids, ecs.ID{})[:1]
	}
	return ids
}
