package ecs

import "io"

// A Set is a column for a component that has no state.
type Set struct{ Members }

// Join makes the set part of a store. Call it once, before any other method.
func (s *Set) Join(store *Store) {
	s.join(store)
	store.columns = append(store.columns, s)
}

// Follow is Join for a set that can be worked out from the other columns. It is
// swept, but neither encoded nor saved, and Restore leaves it empty.
func (s *Set) Follow(store *Store) { s.join(store) }

// Put adds an entity to the set, or takes it out.
func (s *Set) Put(id ID, member bool) {
	if member {
		s.add(id)
	} else {
		s.Remove(id)
	}
}

func (s *Set) encode(w io.Writer) error { return write(w, s.ids) }
