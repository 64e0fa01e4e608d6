package check

import (
	"slices"
	"strings"

	"github.com/towersmith/towersmith/content"
)

// idleModifiers finds the modifiers of cards that reach nothing, since no
// entity of the card's side has their component.
func idleModifiers(project *content.Project) []content.Problem {
	var warnings []content.Problem
	for _, card := range project.Records(content.Cards) {
		if card.Trait() || len(project.Blockers(card)) > 0 {
			continue
		}
		side := content.Towers
		if card.Value().Get("affects").Text() == string(content.Enemies) {
			side = content.Enemies
		}
		for name, modifier := range card.Value().Get("modifiers").Members() {
			key, _, _ := strings.Cut(name, ".")
			if !slices.ContainsFunc(project.Records(side, content.Objects), func(r *content.Record) bool { return hasComponent(r, key) }) {
				number, _ := project.Schemas().Number(name)
				label := project.Schemas().Components().Title(key, number.Component)
				warnings = append(warnings, warn(modifier, "This changes nothing: the card affects %s, and none of them has a %s.", side, label))
			}
		}
	}
	return warnings
}

// hasComponent reports whether a modifier that names key would reach a record. A broken one might.
func hasComponent(r *content.Record, key string) bool {
	for own := range r.Value().Get("components").Members() {
		if own == key || strings.HasPrefix(own, key+":") {
			return true
		}
	}
	return !r.Value().IsObject()
}
