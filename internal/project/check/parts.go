package check

import (
	"slices"
	"strings"

	"github.com/towersmith/towersmith/content"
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
	// warnings are of parts that do nothing, or do harm, whatever the rest of the project holds.
	warnings []content.Problem
}

// A reader goes through a record for its parts.
type reader struct {
	*parts
	project *content.Project
	record  *content.Record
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
	case kind == content.Statuses:
		r.modifiers(itself, v, false)
		r.grant(itself, v.Get("components"))
	case kind == content.Cards:
		r.change(v)
		r.changesAndRules(v)
		r.step(&ruleContext{self: subject{stages: true}}, r.project.Schemas().Field(kind.Schema()).Child("if", ""), v.Get("if"))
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
	r.components(to, patch)
}

// patchParts finds what a patch takes away or only changes, which its subject must have.
func (r reader) patchParts(to subject, field *schema.Field, v content.Value, at path) {
	for key, member := range v.Members() {
		child, p := field.Child(key, v.Get(field.Tag).Text()), append(slices.Clip(at), key)
		switch missing := lacking(child, member); {
		case child == nil:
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
		if field == nil || !component.IsObject() || field.Team {
			continue
		}
		needs := field.Needs
		if field.Tag != "" {
			needs = slices.Concat(needs, field.Child(field.Tag, "").Option(component.Get(field.Tag).Text()).Needs)
		}
		for _, word := range needs {
			r.need(need{at: component, of: of, paths: needOf(word), verdict: field.Label + " does nothing here", advice: addThat(of)})
		}
		for status := range component.Get("applies").Members() {
			r.applications = append(r.applications, application{of.search("foes", content.Value{}), status})
		}
		for counter, cost := range component.Get("spends").Members() {
			if amount, _ := cost.Number(); amount > 0 {
				r.need(need{at: cost, of: of, paths: []path{{"counters", counter}}, verdict: "This weapon never fires"})
			}
		}
		switch field.Key {
		case "aura":
			r.aura(of, component, v == r.record.Value().Get("components") && r.record.Kind().IsEntity())
		case "counters":
			for _, counter := range component.Members() {
				r.modifiers(of, counter, false)
			}
		case "bonuses":
			for _, bonus := range component.Members() {
				r.step(&ruleContext{self: of, other: subject{sides: bothSides}, brings: []string{"other"}}, field.Item, bonus)
			}
		case "rules":
			r.rules(of, component)
		}
	}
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
		r.applications = append(r.applications, application{reached, status})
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
	for name, m := range holder.Get("modifiers").Members() {
		number, known := r.project.Schemas().Number(name)
		if !known || !m.IsObject() {
			continue
		}
		add, _ := m.Get("add").Number()
		percent, _ := m.Get("percent").Number()
		multiply, multiplies := m.Get("multiply").Number()
		p, field := path(strings.Split(name, ".")), number.Field
		switch {
		case add == 0 && percent == 0 && (!multiplies || multiply == 1):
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
		r.need(need{at: m, of: of, paths: []path{p}, nonZero: !moves && field.Neutral == 0, verdict: changesNothing})
		for _, word := range number.Component.Needs {
			r.need(need{at: m, of: of, paths: needOf(word), verdict: changesNothing})
		}
	}
}
