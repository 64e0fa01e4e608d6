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

// A single is the state of a component that an entity has at most once.
type single[S any] struct {
	ecs.Column[S]
	suspended ecs.Column[suspended[S]]
}

// Join makes both columns part of a store.
func (s *single[S]) Join(store *ecs.Store) {
	s.Column.Join(store)
	s.suspended.Join(store)
}

// align gives an entity the state if its type has the component, and else takes it away. What a status takes is suspended,
// and align reports when it has resumed, and after how many ticks. With a nil fresh, the caller makes a new state.
func (s *single[S]) align(w *World, id ecs.ID, has func(*Type) bool, fresh func() S) (ticks int64, resumed bool) {
	switch t := w.Row(id).Type; {
	case !has(t):
		if !t.hadBeneath(has) {
			s.suspended.Remove(id)
		} else if s.Has(id) {
			s.suspended.Set(id, suspended[S]{*s.Get(id), w.Tick})
		}
		s.Remove(id)
	case s.suspended.Has(id):
		kept := *s.suspended.Get(id)
		s.Set(id, kept.State)
		s.suspended.Remove(id)
		return w.Tick - kept.Since, true
	case !s.Has(id) && fresh != nil:
		s.Set(id, fresh())
	}
	return 0, false
}
