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
