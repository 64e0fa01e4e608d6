package check

import (
	"slices"
	"strings"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/format/formula"
	"github.com/towersmith/towersmith/schema"
)

// parts is what the parts of one record need, and what they give to others.
type parts struct {
	needs        []need
	grants       []grant
	applications []application
	// raised and assumed are as in capabilities. transformsInto holds the entities that its rules turn others
	// into, and reroutes the paths that they send walkers down.
	raised, assumed, transformsInto, reroutes []string
	// changesSides says that a rule has someone join the other side, and relocates that one moves someone to anywhere.
	changesSides, relocates bool
	// warnings are of parts that do nothing, or do harm, whatever the rest of the project holds.
	warnings []content.Problem
	// dormant holds, by the key of their rule, what the parts that are switched off would give. wakes lists the rules that a patch may switch on.
	dormant map[string]*parts
	wakes   []string
}

// A reader goes through a record for its parts.
type reader struct {
	*parts
	project *content.Project
	record  *content.Record
	// this is the designer's component whose parts it is reading, or nil.
	this *instance
	// rule is the key of the rule that it is reading.
	rule string
}

const (
	changesNothing = "This changes nothing"
	doesNothing    = "This does nothing"
)

// read finds no needs in a trait, whose parts are judged in its heirs.
func (r reader) read() {
	v, itself := r.record.Value(), subject{one: r.record}
	switch kind := r.record.Kind(); {
	case r.record.Trait():
	case kind.IsEntity():
		r.components(itself, v.Get("components"))
		for _, level := range v.Get("levels").Members() {
			r.modifiers(itself, level, false)
			r.patch(itself, level.Get("components"))
		}
	case kind == content.Components:
		r.component()
	case kind == content.Statuses:
		r.modifiers(itself, v, false)
		r.grant(itself, v.Get("components"))
	case kind == content.Cards:
		r.change(v)
		r.changesAndRules(v)
		r.steps(&ruleContext{self: subject{stages: true}}, r.project.Schemas().Field(kind.Schema()).Child("if", ""), v.Get("if"))
	case kind == content.Terrains:
		r.modifiers(subject{sides: bothSides}, v, false)
	case kind == content.Stages:
		r.changesAndRules(v)
		r.stage(v)
	}
	r.idleSplash()
	r.weakeningLevels()
	r.harmlessLaunches()
}

func (r reader) changesAndRules(v content.Value) {
	for _, change := range v.Get("changes").Members() {
		r.change(change)
	}
	r.rules(subject{one: r.record}, v.Get("rules"))
}

func (r reader) stage(v content.Value) {
	for _, counter := range v.Get("counters").Members() {
		r.modifiers(subject{one: r.record}, counter, false)
	}
	for _, terrain := range v.Get("terrains").Members() {
		r.modifiers(subject{sides: bothSides}, terrain, false)
	}
	for _, placed := range v.Get("placed").Items() {
		if patch := placed.Get("components"); patch.Exists() {
			if entity := r.project.Lookup(content.Towers, placed.Get("entity").Text()); entity != nil {
				r.grant(subject{one: entity}, patch)
			}
		}
	}
}

// change reads what a card or a stage does to one side.
func (r reader) change(v content.Value) {
	to := subject{sides: playerSide, only: v.Get("only"), changedBy: r.record}
	if v.Get("affects").Text() == string(content.Enemies) {
		to.sides = enemySide
	}
	r.modifiers(to, v, true)
	r.grant(to, v.Get("components"))
}

// need notes what the record can't meet by itself.
func (r reader) need(n need) {
	if slices.ContainsFunc(n.paths[0], formula.Is) { // only the game knows what it names
		return
	}
	if n.of.one != r.record || n.of.isBearer() || !slices.ContainsFunc(n.paths, func(p path) bool { return p[0] != aStatus && owns(r.project, r.record, p, n.nonZero) }) {
		r.needs = append(r.needs, n)
	}
}

func (r reader) warn(at content.Value, format string, args ...any) {
	r.warnings = append(r.warnings, warn(at, format, args...))
}

func (r reader) grant(to subject, patch content.Value) {
	if patch.Len() > 0 {
		r.grants = append(r.grants, grant{to, patch})
		r.patch(to, patch)
	}
}

func (r reader) patch(to subject, patch content.Value) {
	r.patchParts(to, r.project.Schemas().Components(), patch, nil)
	for key, rule := range patch.Get("rules").Members() {
		if switchesOn(rule) {
			r.wakes = append(r.wakes, key)
		}
	}
	r.components(to, patch)
}

// patchParts finds what a patch takes away or only changes, which its subject must have.
func (r reader) patchParts(to subject, field *schema.Field, v content.Value, at path) {
	for key, member := range v.Members() {
		child, p := field.Child(key, v.Get(field.Tag).Text()), append(slices.Clip(at), key)
		switch missing := lacking(child, member); {
		case child == nil, content.IsStepPatch(child, member): // which content has checked against its list
		case member.IsNull():
			r.need(need{at: member, of: to, paths: []path{p}, known: len(at), verdict: "This takes nothing away"})
		case len(missing) > 0:
			r.need(need{at: member, of: to, paths: []path{append(slices.Clip(p), missing[0].Key)}, known: len(at), verdict: changesNothing, advice: fillIn(missing)})
			fallthrough
		case !field.Apart:
			r.patchParts(to, child, member, p)
		}
	}
}

// components reads those that a subject has, or is given.
func (r reader) components(of subject, v content.Value) {
	all := r.project.Schemas().Components()
	for key, component := range v.Members() {
		field := all.Child(key, "")
		mark, needs := len(r.needs), []string(nil)
		switch {
		case field != nil && field.Gives && component.IsObject():
			r.own(of, field, component)
			continue
		case field == nil || !component.IsObject() || field.Team:
			r.acts(mark)
			continue
		case r.this != nil && len(lacking(field, component)) > 0: // it only changes the entity's
			needs = append(needs, key)
		}
		needs = append(needs, field.Needs...)
		if field.Tag != "" {
			needs = slices.Concat(needs, field.Child(field.Tag, "").Option(component.Get(field.Tag).Text()).Needs)
		}
		for _, word := range needs {
			r.need(need{at: component, of: of, paths: needOf(word), verdict: field.Label + " does nothing here", advice: addThat(of)})
		}
		if !field.Apart && field.Key != "counters" {
			r.acts(mark)
		}
		for status := range component.Get("applies").Members() {
			r.applies(of.search("foes", content.Value{}), status)
		}
		for counter, cost := range component.Get("spends").Members() {
			if amount, _ := cost.Number(); amount > 0 {
				r.need(need{at: cost, of: of, paths: []path{{"counters", r.this.text(counter)}}, verdict: "This weapon never fires"})
			}
		}
		switch field.Key {
		case "aura":
			r.aura(of, component, v == r.record.Value().Get("components") && r.record.Kind().IsEntity())
		case "counters":
			for _, counter := range component.Members() {
				r.counter(of, counter)
			}
		case "bonuses":
			for _, bonus := range component.Members() {
				r.acts(len(r.needs))
				r.steps(&ruleContext{self: of, other: subject{sides: bothSides}, brings: []string{"other"}}, field.Item, bonus)
			}
		case "while":
			for _, state := range component.Members() {
				r.steps(&ruleContext{self: of}, field.Item.Child("if", ""), state.Get("if"))
				r.modifiers(of, state, false)
				r.grant(of, state.Get("components"))
			}
		case "rules":
			r.rules(of, component)
		}
	}
}

func (r reader) applies(to subject, status string) {
	for _, id := range r.ids(status) {
		r.applications = append(r.applications, application{to, id})
	}
}

// counter reads one of an entity's. One that a designer's component keeps out of sight does something only through its rules, unless it counts by itself.
func (r reader) counter(of subject, counter content.Value) {
	if counter.Get("color").Exists() {
		r.acts(len(r.needs))
	}
	if r.this != nil && !counter.Get("start").Exists() && !counter.Get("gain").Exists() {
		aside := *r.this
		r.this = &aside
	}
	r.modifiers(of, counter, false)
}

func addThat(of subject) string {
	if of.one == nil || !of.one.Kind().IsEntity() {
		return ""
	}
	return "Add that component."
}

// aura reads an entity's own, or else a patch, which may land on an aura for either side.
func (r reader) aura(of subject, aura content.Value, own bool) {
	who := aura.Get("affects").Text()
	if who == "" && own {
		who = "allies"
	}
	reached := of.search(who, aura.Get("only"))
	if status := aura.Get("status").Text(); status != "" {
		r.applies(reached, status)
	}
	for name, modifier := range aura.Get("modifiers").Members() {
		if strings.HasPrefix(baseName(strings.Split(name, ".")), "aura.") && modifier.IsObject() {
			r.warn(modifier, "%s: an aura never changes an aura. Have it keep a status on them, and give that the modifier.", changesNothing)
		}
	}
	r.modifiers(reached, aura, false)
}

// modifiers reads those of a holder, such as a level or a status. ofChange says that it is a card, or a change of a card or a stage.
func (r reader) modifiers(of subject, holder content.Value, ofChange bool) {
	var stopped []path // a status that stops both walking and firing is for those that do either
	for name, m := range holder.Get("modifiers").Members() {
		if stops(m) && of.isBearer() {
			stopped = append(stopped, strings.Split(name, "."))
		}
	}
	for name, m := range holder.Get("modifiers").Members() {
		name, mark := r.this.text(name), len(r.needs)
		number, known := r.project.Schemas().Number(name)
		if !known || !m.IsObject() {
			continue
		}
		add, _ := m.Get("add").Number()
		if formula.Is(m.Get("add").Text()) { // it may come to anything
			add = 1
		}
		p, field := path(strings.Split(name, ".")), number.Field
		switch {
		case add == 0 && leaves(m.Get("percent"), 0) && leaves(m.Get("multiply"), 1):
			r.warn(m, "%s: fill in Add, Percent or Multiply.", changesNothing)
			continue
		case number.Component == r.project.Schemas().Player():
			if !ofChange {
				r.warn(m, "%s: only a card, or one of a stage's changes, can change the player's numbers.", changesNothing)
			}
			continue
		case add > 0:
			r.raised = append(r.raised, baseName(p))
		}
		moves := add > 0 || add < 0 && field.Min < 0
		assumed := field.HasNeutral && (moves || field.Neutral != 0)
		if assumed && len(p) > 2 {
			r.assumed = append(r.assumed, baseName(p), baseName(p[:2]))
		} else if assumed {
			r.assumed = append(r.assumed, p[0])
		}
		paths := []path{p}
		if stops(m) && len(stopped) > 1 {
			paths = stopped
		}
		r.need(need{at: m, of: of, paths: paths, nonZero: !moves && field.Neutral == 0, verdict: changesNothing})
		for _, word := range number.Component.Needs {
			r.need(need{at: m, of: of, paths: needOf(word), verdict: changesNothing})
		}
		r.acts(mark)
	}
}

func stops(modifier content.Value) bool {
	times, isNumber := modifier.Get("multiply").Number()
	return isNumber && times == 0
}

// leaves reports whether a part of a modifier is surely its neutral value.
func leaves(v content.Value, neutral float64) bool {
	number, isNumber := v.Number()
	return isNumber && number == neutral || !isNumber && !formula.Is(v.Text())
}
