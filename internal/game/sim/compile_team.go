package sim

import (
	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/schema"
)

// bindTeams gives a slot to each number that a modifier can name in a team's own
// components. No system reads them, but rules can, and they are seen when the entity is inspected.
func (p *Program) bindTeams(t *Type, components content.Value) {
	all := p.Project.Schemas().Components()
	for key, member := range components.Members() {
		if f := all.Child(key, ""); f != nil && f.Team {
			bindTeam(binder{fields{value: member, field: f}, p, t, key, f.Key})
		}
	}
}

func bindTeam(b binder) {
	var keys []string
	switch b.field.Type {
	case schema.Map:
		b.each(func(key string, _ fields) { keys = append(keys, key) })
	case schema.Object:
		tag := ""
		if b.field.Tag != "" {
			tag = b.get(b.field.Tag).text()
		}
		for _, f := range b.field.Members(tag) {
			keys = append(keys, f.Key)
		}
	default:
	}
	for _, key := range keys {
		switch inner := b.inner(key); {
		case !inner.present():
		case inner.field.Type != schema.Number && inner.field.Type != schema.Integer:
			bindTeam(inner)
		default:
			if _, named := b.program.Project.Schemas().Number(inner.shared); named {
				b.slot(key)
			}
		}
	}
}

// RowAtLevel returns an entity's numbers once it has bought a level and those before
// it, or with "" none, and with no other modifier. The record must have no errors.
func RowAtLevel(project *content.Project, r *content.Record, key string) *Row {
	p, components := &Program{Project: project, errorFree: true}, r.Value().Get("components")
	if key == "" {
		return newRow(p.compileType(r, components), nil)
	}
	p.neutrals = map[Name]neutral{}
	p.noteNeutrals(r.Value())
	t := p.compileType(r, r.AtLevel(key))
	var effects []modifierGroup
	for _, level := range t.levelsUpTo(nameOf(key)) {
		effects = append(effects, modifierGroup{modifiers: level.modifiers, copies: 1})
	}
	return NewRows(p).newRow(t, effects)
}
