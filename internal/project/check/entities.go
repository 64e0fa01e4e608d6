package check

import (
	"slices"
	"strings"

	"github.com/towersmith/towersmith/content"
)

func idleSplash(r *content.Record) []content.Problem {
	var warnings []content.Problem
	for _, component := range r.Value().Get("components").Members() {
		splash, delivery := component.Get("splash"), component.Get("delivery", "type")
		// An inherited splash is no mistake.
		if radius, _ := splash.Number(); radius > 0 && slices.Contains([]string{"chain", "cone", "beam"}, delivery.Text()) && splash.Place().File == r.File() {
			warnings = append(warnings, warn(splash, "Splash does nothing for a %s.", delivery.Text()))
		}
	}
	return warnings
}

func harmlessLaunches(project *content.Project, r *content.Record) []content.Problem {
	var warnings []content.Problem
	for _, component := range r.Value().Get("components").Members() {
		name := component.Get("delivery", "entity")
		if !name.Exists() {
			continue
		}
		object := project.Lookup(content.Objects, name.Text())
		if damage, _ := component.Get("damage").Number(); damage > 0 && object != nil && !object.Value().Get("components", "contact").Exists() {
			warnings = append(warnings, warn(name, "This weapon's damage reaches nobody, since %s has no Contact to carry it. Add one, or set the damage to 0.", object.Name()))
		}
	}
	return warnings
}

// weakeningLevels finds an inherited level that sets a number back. A level of
// 20 damage is a gain for a parent with 10, and a loss for its child with 30.
// The change that it makes in the parent shows which direction is better.
func weakeningLevels(project *content.Project, r *content.Record) []content.Problem {
	var warnings []content.Problem
	for key, level := range r.Value().Get("levels").Members() {
		eachNumber(level.Get("components"), nil, func(path []string, set content.Value) {
			parent := project.Record(set.Place().File)
			to, _ := set.Number()
			own, theirs := beforeLevel(r, key).Get(path...), beforeLevel(parent, key).Get(path...)
			from, has := own.Number()
			parentFrom, parentHas := theirs.Number()
			if number, known := project.Schemas().Number(strings.Join(path, ".")); parent != r && has && parentHas && known && (to-from)*(to-parentFrom) < 0 {
				warnings = append(warnings, warn(own, "Level %q, from %s, makes %s weaker: it sets %s to %g, and this has %g. Give the level a modifier in place of that number.",
					key, parent.Name(), r.Name(), number.Field.Label, to, from))
			}
		})
	}
	return warnings
}

// beforeLevel returns an entity's components just before it buys a level.
func beforeLevel(r *content.Record, level string) content.Value {
	if after := r.Value().Get("levels", level, "after"); after.Exists() {
		return r.AtLevel(after.Text())
	}
	return r.Value().Get("components")
}

func eachNumber(v content.Value, path []string, visit func(path []string, number content.Value)) {
	if _, isNumber := v.Number(); isNumber {
		visit(path, v)
	}
	for key, member := range v.Members() {
		eachNumber(member, append(slices.Clip(path), key), visit)
	}
}
