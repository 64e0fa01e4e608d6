package sim

import (
	"slices"

	"github.com/towersmith/towersmith/internal/ecs"
)

// A part is the state of one of several things that an entity has: a weapon, a shield, a counter or a rule.
type part interface{ of() Name }

func (g Gun) of() Name       { return g.Weapon }
func (c Charge) of() Name    { return c.Shield }
func (c Count) of() Name     { return c.Counter }
func (s ruleState) of() Name { return s.Rule }

// parts holds such states, in the order of the type's own list.
type parts[S part] struct {
	ecs.Lists[S]
	// shelf holds the states of those that a status has taken away for now. Without
	// it, a stun would end with a full shield, a ready weapon and "once" forgotten.
	shelf    ecs.Lists[S]
	had, now []S
}

// Join makes both lists part of a store.
func (p *parts[S]) Join(store *ecs.Store) {
	p.Lists.Join(store)
	p.shelf.Join(store)
}

// align gives an entity a state for each of some names: the one that it had, or
// a fresh one. Of the rest, it shelves those that it would have without its statuses.
func (p *parts[S]) align(id ecs.ID, names, beneath []Name, fresh func(i int) S) {
	p.had, p.now = append(append(p.had[:0], p.Get(id)...), p.shelf.Get(id)...), p.now[:0]
	for i, name := range names {
		if j := slices.IndexFunc(p.had, func(s S) bool { return s.of() == name }); j >= 0 {
			p.now = append(p.now, p.had[j])
		} else {
			p.now = append(p.now, fresh(i))
		}
	}
	p.Replace(id, p.now)
	p.shelf.Replace(id, slices.DeleteFunc(p.had, func(s S) bool { return slices.Contains(names, s.of()) || !slices.Contains(beneath, s.of()) }))
}

// partNames are the names of a type's parts.
type partNames struct{ weapons, shields, counters, rules []Name }

// reform brings the parts of an entity whose type has changed in line with it.
func (w *World) reform(id ecs.ID, beneath *Type) {
	row := w.Row(id)
	own, under := &row.names, &beneath.names
	w.Guns.align(id, own.weapons, under.weapons, func(i int) Gun { return Gun{Weapon: own.weapons[i], Charge: 1} })
	w.Charges.align(id, own.shields, under.shields, func(i int) Charge { return Charge{Shield: own.shields[i]} })
	w.Counts.align(id, own.counters, under.counters, func(i int) Count {
		return Count{own.counters[i], min(row.Get(row.Counters[i].Start), row.Get(row.Counters[i].Max))}
	})
	w.alignRules(id, under.rules)
	shelve(&w.Vitals, &w.shelvedVitals, id, row.Health != nil, beneath.Health != nil)
	shelve(&w.Births, &w.shelvedBirths, id, row.Lifetime != nil, beneath.Lifetime != nil)
	shelve(&w.contacts, &w.shelvedContacts, id, row.touches(), beneath.touches())
	if hits := w.TrapHits.Get(id); len(row.Traps) == 0 && len(beneath.Traps) > 0 && len(hits) > 0 {
		w.shelvedTraps.Replace(id, hits)
	} else if len(row.Traps) > 0 && w.shelvedTraps.Has(id) {
		w.TrapHits.Replace(id, w.shelvedTraps.Get(id))
		w.shelvedTraps.Remove(id)
	}
}

// shelve keeps the one state of a component that a status takes away, and gives it back with the component.
func shelve[S any](live, shelf *ecs.Column[S], id ecs.ID, has, hasBeneath bool) {
	switch {
	case has && shelf.Has(id):
		live.Set(id, *shelf.Get(id))
		shelf.Remove(id)
	case !has && hasBeneath && live.Has(id):
		shelf.Set(id, *live.Get(id))
	case !hasBeneath:
		shelf.Remove(id)
	}
}
