package sim

import "slices"

// A Filter narrows entities down by their tags, their ids and their level.
// Cards, auras, weapons, immunities and rules all use it. The zero Filter
// matches everything.
type Filter struct {
	tags, except, entities []Name
	level                  int
	// narrows says that anything is filled in.
	narrows bool
}

func readFilter(p *Program, f fields) Filter {
	filter := Filter{level: int(f.get("level").clamped())}
	for _, tag := range f.get("tags").texts() {
		filter.tags = append(filter.tags, nameOf(tag))
	}
	for _, tag := range f.get("except").texts() {
		filter.except = append(filter.except, nameOf(tag))
	}
	for _, id := range f.get("entities").texts() {
		filter.entities = append(filter.entities, nameOf(p.entityID(id)))
	}
	filter.narrows = len(filter.tags)+len(filter.except)+len(filter.entities) > 0 || filter.level > 1
	return filter
}

// Matches reports whether a type passes the filter.
func (f *Filter) Matches(t *Type) bool { return !f.narrows || f.names(t) }

// names is Matches for a list of exceptions, where an empty filter means nobody.
func (f *Filter) names(t *Type) bool {
	return f.narrows && t.Rank >= f.level && !overlap(f.except, t.tags) &&
		(len(f.tags) == 0 || overlap(f.tags, t.tags)) && (len(f.entities) == 0 || overlap(f.entities, t.lineage))
}

func overlap(a, b []Name) bool {
	for _, name := range a {
		if slices.Contains(b, name) {
			return true
		}
	}
	return false
}

func init() { declareComponent("tags", component{bind: bindTags}) }

func bindTags(t *Type, b binder) {
	b.each(func(tag string, has fields) {
		if has.flag() {
			t.tags = append(t.tags, nameOf(tag))
		}
	})
}
