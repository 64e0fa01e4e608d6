package ecs

import "io"

// A Set is a column for a component that has no state.
type Set struct{ members }

// Join makes the set part of a store. Call it once, before any other method.
func (s *Set) Join(store *Store) {
	s.store, store.columns = store, append(store.columns, s)
}

// Put adds an entity to the set, or takes it out.
func (s *Set) Put(id ID, member bool) {
	if member {
		s.add(id)
	} else {
		s.Remove(id)
	}
}

func (s *Set) encode(w io.Writer) error { return write(w, s.ids) }
