package sim

import "github.com/towersmith/towersmith/schema"

// bindTeam gives a slot to each number that a modifier can name in a team's own component.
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
