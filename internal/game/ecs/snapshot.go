package ecs

import (
	"slices"
	"unsafe"
)

// A Snapshot is a store at one moment. It never changes, and can be restored
// into any store whose columns joined it in the same order.
type Snapshot struct {
	generations, free []uint32
	births            []uint64
	born              uint64
	live              int
	columns           []saved
	bytes             int
}

// saved is one column's members, and their values packed with no gaps. It is nil for one with no members.
type saved interface{ bytes() int }

type packed[T any] struct {
	ids    []ID
	values []T
	// lengths holds the length of each member's list, for Lists.
	lengths []int32
}

func (p packed[T]) bytes() int {
	var value T
	return 8*cap(p.ids) + int(unsafe.Sizeof(value))*cap(p.values) + 4*cap(p.lengths) + int(unsafe.Sizeof(p))
}

// Snapshot copies the store, which must have been swept.
func (s *Store) Snapshot() *Snapshot {
	snapshot := &Snapshot{slices.Clone(s.generations), slices.Clone(s.free), slices.Clone(s.births), s.born, s.live, make([]saved, len(s.columns)), 0}
	snapshot.bytes = 4*cap(snapshot.generations) + 4*cap(snapshot.free) + 8*cap(snapshot.births) + 16*len(s.columns)
	for i, c := range s.columns {
		if len(c.IDs()) > 0 {
			snapshot.columns[i] = c.save()
			snapshot.bytes += snapshot.columns[i].bytes()
		}
	}
	return snapshot
}

// Bytes returns the memory that the snapshot holds.
func (s *Snapshot) Bytes() int { return s.bytes }

// Restore makes the store what it was. It then hands out the ids that it did then.
func (s *Store) Restore(from *Snapshot) {
	s.generations, s.free, s.births = append(s.generations[:0], from.generations...), append(s.free[:0], from.free...), append(s.births[:0], from.births...)
	s.born, s.live, s.destroyed = from.born, from.live, s.destroyed[:0]
	for _, m := range s.sets {
		clear(m.held)
		clear(m.slots)
		m.ids = m.ids[:0]
	}
	for i, c := range s.columns {
		if from.columns[i] != nil {
			c.restore(from.columns[i])
		}
	}
}

// Slots returns one more than the highest slot that has been used.
func (s *Store) Slots() int { return len(s.generations) }

func (c *Column[T]) save() saved {
	return packed[T]{ids: slices.Clone(c.ids), values: c.packedValues()}
}

func (c *Column[T]) restore(from saved) {
	p := from.(packed[T])
	for i, id := range p.ids {
		c.Set(id, p.values[i])
	}
}

func (l *Lists[T]) save() saved {
	p, total := packed[T]{ids: slices.Clone(l.ids), lengths: make([]int32, len(l.ids))}, 0
	for _, id := range l.ids {
		total += len(l.values[id.Slot])
	}
	p.values = make([]T, 0, total)
	for i, id := range l.ids {
		p.values, p.lengths[i] = append(p.values, l.values[id.Slot]...), int32(len(l.values[id.Slot]))
	}
	return p
}

func (l *Lists[T]) restore(from saved) {
	p := from.(packed[T])
	for i, id := range p.ids {
		l.Replace(id, p.values[:p.lengths[i]])
		p.values = p.values[p.lengths[i]:]
	}
}

func (s *Set) save() saved { return packed[bool]{ids: slices.Clone(s.ids)} }

func (s *Set) restore(from saved) {
	for _, id := range from.(packed[bool]).ids {
		s.add(id)
	}
}
