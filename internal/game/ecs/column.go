package ecs

import (
	"cmp"
	"io"
)

// A Column holds one value for each entity that has the component. T must be
// plain data of a fixed size: no pointers, slices, strings or int.
type Column[T any] struct {
	Members
	values []T
}

// Join makes the column part of a store. Call it once, before any other method.
func (c *Column[T]) Join(s *Store) { s.addColumn(c, &c.Members) }

// Set gives an entity the component, or replaces its value.
func (c *Column[T]) Set(id ID, value T) {
	c.add(id)
	c.values = growTo(c.values, id.Slot)
	c.values[id.Slot] = value
}

// Get returns the value of an entity that has the component. The pointer is
// good until the column's next Set.
func (c *Column[T]) Get(id ID) *T { return &c.values[id.Slot] }

// BySlot returns the values by their entities' slots, for a tight loop. Those of other
// slots mean nothing. The slice is good until the column's next Set.
func (c *Column[T]) BySlot() []T { return c.values }

func (c *Column[T]) packedValues() []T {
	values := make([]T, len(c.ids))
	for i, id := range c.ids {
		values[i] = c.values[id.Slot]
	}
	return values
}

func (c *Column[T]) encode(w io.Writer) error {
	return cmp.Or(write(w, c.ids), write(w, c.packedValues()))
}

// Lists is a column for a component that an entity can have several of.
type Lists[T any] struct {
	Members
	values [][]T
	room   Slab[T]
	// expected is the room that each slot starts with.
	expected int
}

// Join makes the column part of a store. Call it once, before any other method.
func (l *Lists[T]) Join(s *Store) { s.addColumn(l, &l.Members) }

// Expect gives each slot room for n values. That room lies in the order of the slots, which speeds up Unordered.
func (l *Lists[T]) Expect(n int) { l.expected = n }

// BySlot is as for a Column.
func (l *Lists[T]) BySlot() [][]T { return l.values }

// Resize makes an entity's list n long, filling new places with fresh. At 0,
// the entity no longer has the component.
func (l *Lists[T]) Resize(id ID, n int, fresh T) {
	if n == 0 {
		l.Remove(id)
		return
	}
	for len(l.values) <= int(id.Slot) {
		l.values = append(l.values, l.room.Grow(nil, l.expected))
	}
	list := l.values[id.Slot]
	if l.add(id) {
		list = list[:0] // keeps the room, but nothing, of the slot's last entity
	}
	for list = l.room.Grow(list, n); len(list) < n; {
		list = append(list, fresh)
	}
	l.values[id.Slot] = list[:n]
}

// Append adds to the end of an entity's list.
func (l *Lists[T]) Append(id ID, value T) { l.Resize(id, len(l.Get(id))+1, value) }

// Replace makes an entity's list a copy of values, which may be a part of it.
func (l *Lists[T]) Replace(id ID, values []T) {
	var zero T
	l.Resize(id, len(values), zero)
	copy(l.Get(id), values)
}

// Get returns an entity's list, which is empty if it lacks the component.
func (l *Lists[T]) Get(id ID) []T {
	if !l.Has(id) {
		return nil
	}
	return l.values[id.Slot]
}

func (l *Lists[T]) encode(w io.Writer) error {
	err := write(w, l.ids)
	for _, id := range l.ids {
		err = cmp.Or(err, write(w, l.values[id.Slot]))
	}
	return err
}

// A Set is a column for a component that has no state.
type Set struct{ Members }

// Join makes the set part of a store. Call it once, before any other method.
func (s *Set) Join(store *Store) { store.addColumn(s, &s.Members) }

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
