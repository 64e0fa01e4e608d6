package sim

import (
	"slices"
	"strings"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/game/ecs"
	"github.com/towersmith/towersmith/schema"
)

// A neutral is a number that every entity counts as having, such as its armor,
// which is 0 without that component. A type gets a slot for it once a modifier moves it.
type neutral struct {
	// number is its name for modifiers.
	number string
	field  *schema.Field
}

func (n neutral) movedBy(parts [3]float64) bool {
	add, percent, multiply := parts[0], parts[1], parts[2]
	return add > 0 || add < 0 && n.field.Neutral > n.field.Min || n.field.Neutral != 0 && (percent != 0 || multiply != 1)
}

// noteNeutrals finds those that the modifiers inside a value name.
func (p *Program) noteNeutrals(v content.Value) {
	for key, member := range v.Members() {
		p.noteNeutrals(member)
		if key != "modifiers" {
			continue
		}
		for name := range member.Members() {
			if number, known := p.Project.Schemas().Number(name); known && number.Field.HasNeutral {
				p.neutrals[nameOf(name)] = neutral{name, number.Field}
			}
		}
	}
	for _, item := range v.Items() {
		p.noteNeutrals(item)
	}
}

// withMovedNeutrals returns a type with the neutral numbers that some modifiers, or its own counters and states, move.
func (r Rows) withMovedNeutrals(t *Type, groups []modifierGroup) *Type {
	if len(r.program.neutrals) == 0 {
		return t
	}
	assume := func(modifiers []Modifier) {
		for _, m := range modifiers {
			if n, known := r.program.neutrals[m.name]; known && n.movedBy(m.parts()) {
				t = r.patched(patchKey{base: t, neutral: m.name})
			}
		}
	}
	for _, e := range groups {
		assume(e.modifiers)
	}
	for _, counter := range t.Counters {
		assume(counter.modifiers)
	}
	for _, s := range states.of(t) {
		assume(s.layer.modifiers)
	}
	return t
}

// withOwnNeutrals returns a shared row with the neutral numbers that an entity's statuses and the auras around it move.
func withOwnNeutrals(w *World, id ecs.ID, row *Row) *Row {
	assume := func(name Name, parts [3]float64) {
		if n, known := w.Program.neutrals[name]; known && n.movedBy(parts) {
			row = w.Rows.layered(layerKey{base: row, neutral: name})
		}
	}
	for _, a := range w.ActiveStatuses.Get(id) {
		for _, m := range w.Program.Statuses[a.Status].modifiers {
			assume(m.name, m.parts())
		}
	}
	for _, b := range w.Boosts.Get(id) {
		assume(b.Number, b.Raise)
		assume(b.Number, b.Cut)
	}
	return row
}

// withNeutral returns a type that has one more neutral number, or the same type if it has that already, or can't have it.
func (p *Program) withNeutral(base *Type, name Name) *Type {
	t := base.blank()
	t.status, t.beforeStatus, t.neutralNumbers = base.status, base.beforeStatus, append(slices.Clip(base.neutralNumbers), p.neutrals[name].number)
	p.bind(t)
	if len(t.numbers) == len(base.numbers) {
		return base
	}
	return t
}

// hasNeutralOf reports whether a type lacks a component, but counts as having it for a neutral
// number. It doesn't if it lacks what the component needs, or if a status has taken the component away.
func (t *Type) hasNeutralOf(field *schema.Field) bool {
	named := func(number string) bool {
		key, own := strings.CutPrefix(number, field.Key+".")
		return own && (field.Type == schema.Map || !strings.Contains(key, "."))
	}
	if !slices.ContainsFunc(t.neutralNumbers, named) || t.components.Get(field.Key).Exists() ||
		slices.ContainsFunc(field.Needs, func(need string) bool { return !t.components.Get(need).Exists() }) {
		return false
	}
	for layer := t; layer.status != nil; layer = layer.beforeStatus {
		if layer.status.patch.Get(field.Key).IsNull() {
			return false
		}
	}
	return true
}

// neutralKeys returns the keys that a map lacks, but has neutral numbers for.
func (b binder) neutralKeys() []string {
	var keys []string
	for _, number := range b.t.neutralNumbers {
		for _, prefix := range []string{b.own, b.shared} {
			if key, ours := strings.CutPrefix(number, prefix+"."); ours && !b.value.Get(key).Exists() && !slices.Contains(keys, key) {
				keys = append(keys, key)
			}
		}
	}
	return keys
}
