// Package ecs is a small struct-of-arrays entity store. It knows no game.
//
// A [Store] hands out ids, and each [Column] or [Lists] holds one component for
// the entities that have it. Members are visited oldest first, so that nothing
// depends on which slots happened to be free. Nothing here is safe for
// concurrent use, and using a component that an entity lacks is a bug that may
// panic.
package ecs

import (
	"cmp"
	"encoding/binary"
	"io"
	"slices"
)

// An ID names one entity. Its slot is reused after the entity is gone, but with
// another generation. The zero ID names none.
type ID struct{ Slot, Generation uint32 }

// Gone acts as the id of an entity that was destroyed long ago. No entity ever has it.
var Gone = ID{Generation: 2}

// A Store is a set of entities. The zero Store is empty and ready.
type Store struct {
	generations []uint32 // odd while the slot's entity lives
	births      []uint64
	born        uint64
	free        []uint32
	destroyed   []ID
	live        int
	// columns hold the state, and sets the members of those and of the sets that follow.
	columns []column
	sets    []*Members
	// gaps is room for sweeping.
	gaps []int
}

type column interface {
	IDs() []ID
	encode(io.Writer) error
	save() saved
	restore(saved)
}

func (s *Store) addColumn(c column, members *Members) {
	members.join(s)
	s.columns = append(s.columns, c)
}

// Create makes an entity with no components.
func (s *Store) Create() ID {
	var slot uint32
	if n := len(s.free); n > 0 {
		slot, s.free = s.free[n-1], s.free[:n-1]
	} else {
		slot = uint32(len(s.generations))
		s.generations, s.births = append(s.generations, 0), append(s.births, 0)
	}
	s.generations[slot]++
	s.born++
	s.births[slot] = s.born
	s.live++
	return ID{slot, s.generations[slot]}
}

// Alive reports whether id names an entity that has not been destroyed.
func (s *Store) Alive(id ID) bool {
	return int(id.Slot) < len(s.generations) && s.generations[id.Slot] == id.Generation && id.Generation%2 == 1
}

// Destroy ends an entity. Its components stay readable, and it stays among
// their members, until Sweep: so it is safe to call while going through them.
func (s *Store) Destroy(id ID) {
	if s.Alive(id) {
		s.generations[id.Slot]++
		s.destroyed = append(s.destroyed, id)
		s.live--
	}
}

// Sweep clears destroyed entities out of every column, and frees their slots.
func (s *Store) Sweep() {
	if len(s.destroyed) > 0 {
		s.sweep()
	}
}

func (s *Store) sweep() {
	for _, id := range s.destroyed {
		s.free = append(s.free, id.Slot)
	}
	slices.SortFunc(s.destroyed, func(a, b ID) int { return cmp.Compare(s.Birth(a), s.Birth(b)) })
	for _, m := range s.sets {
		if len(m.ids) > 0 && (len(s.destroyed) > 1 || m.Has(s.destroyed[0])) {
			m.sweep(s.destroyed)
		}
	}
	s.destroyed = s.destroyed[:0]
}

// Birth tells an entity's age: it is less for an older one.
func (s *Store) Birth(id ID) uint64 { return s.births[id.Slot] }

// Len returns the number of living entities.
func (s *Store) Len() int { return s.live }

// Encode writes every entity's every component. Equal stores write equal bytes.
// It fails if a component is not plain data of a fixed size.
func (s *Store) Encode(w io.Writer) error {
	err := write(w, s.generations)
	for _, c := range s.columns {
		err = cmp.Or(err, c.encode(w))
	}
	return err
}

// write encodes a slice after its length.
func write[T any](w io.Writer, values []T) error {
	return cmp.Or(binary.Write(w, binary.LittleEndian, int64(len(values))), binary.Write(w, binary.LittleEndian, values))
}
