package check

import (
	"slices"
	"strings"

	"github.com/towersmith/towersmith/content"
)

// strayPlayerNumbers finds modifiers of the player's numbers on what changes only entities.
func strayPlayerNumbers(r *content.Record) []content.Problem {
	var warnings []content.Problem
	changes := changesOf(r)
	for key, part := range r.Value().Members() {
		if key == "placed" || key == "scenery" { // they may be many, and a brush stroke must not wait
			continue
		}
		look := func(holder content.Value) {
			for name, modifier := range holder.Get("modifiers").Members() {
				if strings.HasPrefix(name, "player.") && !slices.Contains(changes, holder) {
					warnings = append(warnings, warn(modifier, "This changes nothing: only a card, or one of a stage's changes, can change the player's numbers."))
				}
			}
		}
		if objects(part, look); key == "modifiers" {
			look(r.Value())
		}
	}
	return warnings
}

// companions holds the components that do nothing without another.
var companions = [][2]string{{"steering", "walker"}, {"shield", "health"}, {"resistances", "health"}}

func lonelyComponents(project *content.Project, r *content.Record) []content.Problem {
	if !r.Kind().IsEntity() || r.Trait() {
		return nil
	}
	var warnings []content.Problem
	components, all := r.Value().Get("components"), project.Schemas().Components()
	for _, pair := range companions {
		if component := components.Get(pair[0]); component.Exists() && !components.Get(pair[1]).Exists() && component.Get("type").Text() != "orbit" {
			warnings = append(warnings, warn(component, "%s does nothing here without %s. Add that component.", all.Child(pair[0], "").Label, all.Child(pair[1], "").Label))
		}
	}
	return warnings
}

func idleSplash(r *content.Record) []content.Problem {
	var warnings []content.Problem
	for _, component := range r.Value().Get("components").Members() {
		splash, delivery := component.Get("splash"), component.Get("delivery", "type")
		// What a parent's weapon left behind is no mistake.
		if radius, _ := splash.Number(); radius > 0 && slices.Contains([]string{"chain", "cone", "beam"}, delivery.Text()) && splash.Place().File == r.File() {
			warnings = append(warnings, warn(splash, "Splash does nothing for a %s.", delivery.Text()))
		}
	}
	return warnings
}

// alone are the events that have no other party, and hurting those that need health.
var (
	alone   = []string{"every", "waveStart", "waveEnd", "waveCall", "levelUp"}
	hurting = []string{"hurt", "lowHealth", "shieldBreak", "death"}
)

// idleRules finds the rules of a record that wait for what can't happen, or act on nobody.
func idleRules(r *content.Record) []content.Problem {
	var warnings []content.Problem
	components := r.Value().Get("components")
	for _, rules := range []content.Value{r.Value().Get("rules"), components.Get("rules")} {
		for _, rule := range rules.Members() {
			event, whose := rule.Get("when", "event"), rule.Get("when", "of", "who").Text()
			if r.Kind().IsEntity() && !r.Trait() && slices.Contains(hurting, event.Text()) && (whose == "" || whose == "self") && !components.Get("health").Exists() && !r.Value().Get("levels").Exists() {
				warnings = append(warnings, warn(event, "This never happens, since %s has no Health. Add that component.", r.Name()))
			}
			objects(rule, func(part content.Value) {
				for _, key := range []string{"who", "whose", "around", "aim"} {
					if part.Get(key).Text() == "other" && slices.Contains(alone, event.Text()) {
						warnings = append(warnings, warn(part.Get(key), "This event has no other party. Search for foes or allies instead."))
					}
				}
			})
		}
	}
	return warnings
}

// idleLevels finds the modifiers of an entity's own levels for components that it lacks at that level, and after.
func idleLevels(project *content.Project, n *note) []content.Problem {
	r := n.record
	var warnings []content.Problem
	for _, level := range r.Value().Get("levels").Members() {
		for name, modifier := range level.Get("modifiers").Members() {
			key, _, _ := strings.Cut(name, ".")
			number, known := project.Schemas().Number(name)
			if known && number.Component != project.Schemas().Player() && !r.Trait() && modifier.Place().File == r.File() && !n.hasComponent(key) {
				warnings = append(warnings, warn(modifier, "This changes nothing: %s has no %s.", r.Name(), project.Schemas().Components().Title(key, number.Component)))
			}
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
// Which way is better, the parent shows.
func weakeningLevels(project *content.Project, r *content.Record) []content.Problem {
	var warnings []content.Problem
	for key, level := range r.Value().Get("levels").Members() {
		eachNumber(level.Get("components"), nil, func(path []string, set content.Value) {
			parent := project.Record(set.Place().File)
			to, _ := set.Number()
			own, theirs := before(r, key).Get(path...), before(parent, key).Get(path...)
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

// before returns an entity's components just before it buys a level.
func before(r *content.Record, level string) content.Value {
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
