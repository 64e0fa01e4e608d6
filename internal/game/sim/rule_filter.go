package sim

import (
	"slices"

	"github.com/towersmith/towersmith/internal/format/xslices"
	"github.com/towersmith/towersmith/internal/game/ecs"
)

// A Filter narrows entities down by their tags, their ids and their level.
// Cards, auras, weapons, immunities and rules all use it. The zero Filter
// matches everything.
type Filter struct {
	tags, except, entities []Name
	level                  int
	// active says that anything is filled in.
	active bool
	// where is a search's condition on each entity, or nil. Matches leaves it out, since it holds of no type.
	where *compiled
}

// admits reports whether an entity passes the filter's "where".
func (f *Filter) admits(w *World, ctx *ruleContext, id ecs.ID) bool {
	return f.where == nil || valueFor(w, ctx, f.where, id) != 0
}

// admitsFor is admits for the filter of an entity's component. How often that is asked depends on short cuts,
// so it leaves the generator alone: each of the others has one roll for it.
func (f *Filter) admitsFor(w *World, self, id ecs.ID) bool {
	return f.where == nil || f.asks(w, self, id)
}

func (f *Filter) asks(w *World, self, id ecs.ID) bool {
	generator := w.random
	w.random = f.where.salt ^ random(w.Entities.Birth(id)*0xd6e8feb86659fd93) ^ w.seed
	value := valueFor(w, queryContext(w, self, ecs.ID{}), f.where, id)
	w.random = generator
	return value != 0
}

// valueFor works out a formula about "each".
func valueFor(w *World, ctx *ruleContext, c *compiled, id ecs.ID) float64 {
	outer := ctx.Each
	ctx.Each = id
	countSearched(w, 4)
	value := c.run(w, ctx)
	ctx.Each = outer
	return value
}

func readFilter(p *Program, f fields) Filter {
	filter := Filter{level: int(f.get("level").clamped()), tags: f.get("tags").names(), except: f.get("except").names()}
	filter.entities = xslices.Map(f.get("entities").texts(), func(id string) Name { return nameOf(p.entityID(id)) })
	filter.active = len(filter.tags)+len(filter.except)+len(filter.entities) > 0 || filter.level > 1
	if f.value.Get("where").Exists() {
		filter.where = f.get("where").compile(nil)
	}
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
