package sim

import (
	"slices"

	"github.com/towersmith/towersmith/internal/format/xslices"
)

// A Filter narrows entities down by their tags, their ids and their level.
// Cards, auras, weapons, immunities and rules all use it. The zero Filter
// matches everything.
type Filter struct {
	tags, except, entities []Name
	level                  int
	// active says that anything is filled in.
	active bool
}

func readFilter(p *Program, f fields) Filter {
	filter := Filter{level: int(f.get("level").clamped()), tags: f.get("tags").names(), except: f.get("except").names()}
	filter.entities = xslices.Map(f.get("entities").texts(), func(id string) Name { return nameOf(p.entityID(id)) })
	filter.active = len(filter.tags)+len(filter.except)+len(filter.entities) > 0 || filter.level > 1
	return filter
}

// Matches reports whether a type passes the filter.
func (f *Filter) Matches(t *Type) bool { return !f.active || f.selects(t) }

// selects is Matches for a list of exceptions, where an empty filter means nobody.
func (f *Filter) selects(t *Type) bool {
	return f.active && t.Rank >= f.level && !overlap(f.except, t.tags) &&
		(len(f.tags) == 0 || overlap(f.tags, t.tags)) && (len(f.entities) == 0 || overlap(f.entities, t.ancestry))
}

func overlap(a, b []Name) bool {
	return slices.ContainsFunc(a, func(name Name) bool { return slices.Contains(b, name) })
}

func init() { declareComponent("tags", component{bind: bindTags}) }

func bindTags(t *Type, b binder) {
	b.each(func(tag string, has fields) {
		if has.flag() {
			t.tags = append(t.tags, nameOf(tag))
		}
	})
}
