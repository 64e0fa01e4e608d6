package sim

import (
	"slices"

	"github.com/towersmith/towersmith/internal/game/ecs"
)

// A namedState is the state of one of several things that an entity has: a weapon, a trap, a shield, a counter or a rule.
type namedState[S any] interface {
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

// A multi holds the namedStates of one kind, in the order of the type's own list.
type multi[S namedState[S]] struct {
	ecs.Lists[S]
	suspended ecs.Lists[suspended[S]]
	had       []suspended[S]
	now       []S
}

// Join makes both lists part of a store.
func (m *multi[S]) Join(store *ecs.Store) {
	m.Lists.Join(store)
	m.suspended.Join(store)
}

// align gives an entity a state for each name that its type has: the one that it had, or
// a fresh one. Of the rest, it suspends those that it would have without its statuses.
func (m *multi[S]) align(w *World, id ecs.ID, namesOf func(*Type) []Name, fresh func(i int) S) {
	t := w.Row(id).Type
	m.had, m.now = m.had[:0], m.now[:0]
	for _, state := range m.Get(id) {
		m.had = append(m.had, suspended[S]{state, w.Tick})
	}
	m.had = append(m.had, m.suspended.Get(id)...)
	for i, name := range namesOf(t) {
		if j := slices.IndexFunc(m.had, func(s suspended[S]) bool { return s.State.of() == name }); j >= 0 {
			m.now = append(m.now, m.had[j].State.after(w.Tick-m.had[j].Since))
		} else {
			m.now = append(m.now, fresh(i))
		}
	}
	m.Replace(id, m.now)
	m.suspended.Replace(id, slices.DeleteFunc(m.had, func(s suspended[S]) bool {
		has := func(t *Type) bool { return slices.Contains(namesOf(t), s.State.of()) }
		return has(t) || !t.hadBeforeStatuses(has)
	}))
}

// stateNames are the names of a type's namedStates.
type stateNames struct{ weapons, traps, shields, counters, rules []Name }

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
		if !t.hadBeforeStatuses(has) {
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
