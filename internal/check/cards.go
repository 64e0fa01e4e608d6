package check

import (
	"cmp"
	"slices"
	"strings"

	"github.com/towersmith/towersmith/content"
)

// changesOf returns what a card or a stage does to each side.
func changesOf(r *content.Record) []content.Value {
	var changes []content.Value
	if r.Kind() == content.Cards {
		changes = append(changes, r.Value())
	}
	for _, change := range r.Value().Get("changes").Members() {
		changes = append(changes, change)
	}
	return changes
}

// idleModifiers finds the modifiers of cards and stages that reach nothing,
// since no entity of their side has the component, and nothing gives it.
func (c *Checker) idleModifiers() {
	project := c.project
	for _, r := range project.Records(content.Cards, content.Stages) {
		changes := changesOf(r)
		if len(changes) == 0 || r.Trait() || c.blocked(r) {
			continue
		}
		for _, change := range changes {
			side := content.Towers
			if change.Get("affects").Text() == string(content.Enemies) {
				side = content.Enemies
			}
			for name, modifier := range change.Get("modifiers").Members() {
				key, _, _ := strings.Cut(name, ".")
				if number, _ := project.Schemas().Number(name); number.Component != project.Schemas().Player() && !c.canHave(side, key) {
					label := project.Schemas().Components().Title(key, number.Component)
					c.found = append(c.found, warn(modifier, "This changes nothing: the %s affects %s, and none of them has a %s.", r.Kind().Noun(), side, label))
				}
			}
		}
	}
}

// canHave reports whether an entity of a side has a component, or may be given it.
func (c *Checker) canHave(side content.Kind, key string) bool {
	kinds := []content.Kind{side, content.Objects, content.Statuses, content.Cards, content.Stages}
	return slices.ContainsFunc(c.notes, func(n *note) bool { return slices.Contains(kinds, n.record.Kind()) && n.hasComponent(key) })
}

// clashingRules finds cards that give entities rules of one name, of which only the later would run.
func clashingRules(project *content.Project) []content.Problem {
	type gift struct {
		card *content.Record
		rule content.Value
	}
	var warnings []content.Problem
	first := map[[2]string]gift{}
	for _, card := range project.Records(content.Cards) {
		for _, change := range changesOf(card) {
			for name, rule := range change.Get("components", "rules").Members() {
				key := [2]string{cmp.Or(change.Get("affects").Text(), string(content.Towers)), name}
				switch earlier, taken := first[key]; {
				case card.Trait() || !rule.Get("when").Exists() || !rule.Get("do").Exists(): // it only changes a rule
				case !taken:
					first[key] = gift{card, rule}
				case earlier.card != card && earlier.rule != rule:
					warnings = append(warnings, warn(rule, "%s gives a rule called %q too, and this one would replace it. Rename one of them.", earlier.card.Name(), name))
				}
			}
		}
	}
	return warnings
}
