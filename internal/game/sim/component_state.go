package sim

import (
	"slices"

	"github.com/towersmith/towersmith/internal/game/ecs"
)

// A part is the state of one of several things that an entity has: a weapon, a trap, a shield, a counter or a rule.
type part[S any] interface {
	of() Name
	// after returns the state once its clock has stood still for some ticks.
	after(ticks int64) S
}

func (g Gun) of() Name       { return g.Weapon }
func (u TrapUse) of() Name   { return u.Trap }
func (c Charge) of() Name    { return c.Shield }
func (c Count) of() Name     { return c.Counter }
func (s ruleState) of() Name { return s.Rule }

func (g Gun) after(int64) Gun         { return g }
func (u TrapUse) after(int64) TrapUse { return u }
func (c Count) after(int64) Count     { return c }

func (c Charge) after(ticks int64) Charge {
	c.HitAt += ticks
	return c
}

func (s ruleState) after(ticks int64) ruleState {
	s.Due, s.Rests = s.Due+float64(ticks)/TicksPerSecond, s.Rests+ticks
	return s
}

// suspended is the state of something that a status has taken away, and the tick at which it did. Without
// it, a stun would end with a full shield, a ready weapon, the nearest path and "once" forgotten.
type suspended[S any] struct {
	State S
	Since int64
}

// parts holds such states, in the order of the type's own list.
type parts[S part[S]] struct {
	ecs.Lists[S]
	suspended ecs.Lists[suspended[S]]
	had       []suspended[S]
	now       []S
}

// Join makes both lists part of a store.
func (p *parts[S]) Join(store *ecs.Store) {
	p.Lists.Join(store)
	p.suspended.Join(store)
}

// align gives an entity a state for each name that its type has: the one that it had, or
// a fresh one. Of the rest, it shelves those that it would have without its statuses.
func (p *parts[S]) align(w *World, id ecs.ID, namesOf func(*Type) []Name, fresh func(i int) S) {
	t := w.Row(id).Type
	p.had, p.now = p.had[:0], p.now[:0]
	for _, state := range p.Get(id) {
		p.had = append(p.had, suspended[S]{state, w.Tick})
	}
	p.had = append(p.had, p.suspended.Get(id)...)
	for i, name := range namesOf(t) {
		if j := slices.IndexFunc(p.had, func(s suspended[S]) bool { return s.State.of() == name }); j >= 0 {
			p.now = append(p.now, p.had[j].State.after(w.Tick-p.had[j].Since))
		} else {
			p.now = append(p.now, fresh(i))
		}
	}
	p.Replace(id, p.now)
	p.suspended.Replace(id, slices.DeleteFunc(p.had, func(s suspended[S]) bool {
		has := func(t *Type) bool { return slices.Contains(namesOf(t), s.State.of()) }
		return has(t) || !t.hadBeneath(has)
	}))
}

// partNames are the names of a type's parts.
type partNames struct{ weapons, traps, shields, counters, rules []Name }

// reform brings the parts of an entity whose type has changed in line with it. What a
// status takes away is shelved, and its clocks stand still until it comes back.
func reform(w *World, id ecs.ID) {
	row := w.Row(id)
	own := &row.names
	if w.TrapHits.Has(id) {
		w.trapMarks.fresh = false
	}
	w.Guns.align(w, id, func(t *Type) []Name { return t.names.weapons }, func(i int) Gun { return Gun{Weapon: own.weapons[i], Charge: 1} })
	w.TrapHits.align(w, id, func(t *Type) []Name { return t.names.traps }, func(i int) TrapUse { return TrapUse{Trap: own.traps[i]} })
	w.Charges.align(w, id, func(t *Type) []Name { return t.names.shields }, func(i int) Charge { return Charge{Shield: own.shields[i]} })
	w.Counts.align(w, id, func(t *Type) []Name { return t.names.counters }, func(i int) Count {
		return Count{own.counters[i], min(row.Get(row.Counters[i].Start), row.Get(row.Counters[i].Max))}
	})
	alignRules(w, id)
	shelve(w, id, &w.Vitals, &w.shelvedVitals, func(t *Type) bool { return t.Health != nil })
	shelve(w, id, &w.contacts, &w.shelvedContacts, (*Type).touches)
	shelve(w, id, &w.Jumps, &w.shelvedJumps, func(t *Type) bool { return t.Jumper != nil })
	if ticks, back := shelve(w, id, &w.Births, &w.shelvedBirths, func(t *Type) bool { return t.Lifetime != nil }); back {
		*w.Births.Get(id) += ticks
	}
	if _, back := shelve(w, id, &w.Motions, &w.shelvedMotions, (*Type).steers); back {
		w.Motions.Get(id).From = *w.Positions.Get(id)
	}
	if _, back := shelve(w, id, &w.Routes, &w.shelvedRoutes, (*Type).onPath); back {
		rejoinPath(w, id)
	}
}

// shelve keeps the one state of a component that a status takes away, and gives it
// back with the component. It reports whether it has, and after how many ticks.
func shelve[S any](w *World, id ecs.ID, live *ecs.Column[S], shelf *ecs.Column[suspended[S]], has func(*Type) bool) (ticks int64, back bool) {
	switch t := w.Row(id).Type; {
	case has(t) && shelf.Has(id):
		kept := *shelf.Get(id)
		live.Set(id, kept.State)
		shelf.Remove(id)
		return w.Tick - kept.Since, true
	case has(t):
	case !t.hadBeneath(has):
		shelf.Remove(id)
	case live.Has(id):
		shelf.Set(id, suspended[S]{*live.Get(id), w.Tick})
	}
	return 0, false
}
