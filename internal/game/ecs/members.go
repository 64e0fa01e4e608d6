package ecs

import (
	"iter"
	"math/bits"
	"slices"
	"sort"
)

// Members is the set of entities that have one component.
type Members struct {
	store *Store
	ids   []ID     // oldest first
	held  []uint32 // by slot, the generation that has the component, or 0
	slots []uint64 // a bit for each of held that is not 0
	// pinned says that someone is going through ids, so a change to them is made on a copy, in the room of spare.
	pinned bool
	spare  []ID
}

// Has reports whether the entity has the component.
func (m *Members) Has(id ID) bool {
	return int(id.Slot) < len(m.held) && m.held[id.Slot] == id.Generation && id.Generation != 0
}

// IDs returns the entities that have the component, oldest first. Entities made
// while going through the slice are not in it.
func (m *Members) IDs() []ID { return m.ids }

// Unordered yields the members by slot, which is how their values lie in memory. For a crowd that is
// several times quicker than going by age, but only for work whose order can't matter. The members must not change meanwhile.
func (m *Members) Unordered() iter.Seq[uint32] {
	return func(yield func(slot uint32) bool) {
		for i, word := range m.slots {
			for ; word != 0; word &= word - 1 {
				if !yield(uint32(i<<6 + bits.TrailingZeros64(word))) {
					return
				}
			}
		}
	}
}

// Holds is Has for whichever entity is in a slot.
func (m *Members) Holds(slot uint32) bool { return int(slot) < len(m.held) && m.held[slot] != 0 }

// Pin is IDs for a loop in which entities may gain and lose the component. The
// slice stays as it is until Unpin, before which there must be no other Pin, and no Sweep.
func (m *Members) Pin() []ID {
	m.pinned = true
	return m.ids
}

// Unpin ends a Pin.
func (m *Members) Unpin() { m.pinned = false }

// unshare makes ids safe to change.
func (m *Members) unshare() {
	if m.pinned {
		m.ids, m.spare, m.pinned = append(m.spare[:0], m.ids...), m.ids, false
	}
}

// position returns where an entity is among the members, or would be.
func (m *Members) position(id ID) int {
	births, birth, count := m.store.births, m.store.births[id.Slot], len(m.ids)
	if count == 0 || births[m.ids[count-1].Slot] < birth {
		return count
	}
	return sort.Search(count, func(i int) bool { return births[m.ids[i].Slot] >= birth })
}

// add reports whether the entity is new to the set.
func (m *Members) add(id ID) bool {
	if m.Has(id) {
		return false
	}
	m.held, m.slots = growTo(m.held, id.Slot), growTo(m.slots, id.Slot/64)
	m.held[id.Slot] = id.Generation
	m.slots[id.Slot/64] |= 1 << (id.Slot % 64)
	if i := m.position(id); i == len(m.ids) {
		m.ids = append(m.ids, id)
	} else {
		m.unshare()
		m.ids = slices.Insert(m.ids, i, id)
	}
	return true
}

// Remove takes the component off an entity, if it has it. Unlike destroying the
// entity, this shifts IDs at once.
func (m *Members) Remove(id ID) {
	if m.Has(id) {
		m.unshare()
		i := m.position(id)
		m.ids = slices.Delete(m.ids, i, i+1)
		m.vacate(id.Slot)
	}
}

func (m *Members) vacate(slot uint32) {
	m.held[slot] = 0
	m.slots[slot/64] &^= 1 << (slot % 64)
}

// sweep takes out the members among some entities, which are given oldest first.
// It moves the stretches between them, and looks at no other member.
func (m *Members) sweep(destroyed []ID) {
	gaps := m.store.gaps[:0]
	for _, id := range destroyed {
		if m.Has(id) {
			gaps = append(gaps, m.position(id))
			m.vacate(id.Slot)
		}
	}
	if len(gaps) == 0 {
		return
	}
	gaps = append(gaps, len(m.ids))
	kept := gaps[0]
	for i, gap := range gaps[:len(gaps)-1] {
		kept += copy(m.ids[kept:], m.ids[gap+1:gaps[i+1]])
	}
	m.ids, m.store.gaps = m.ids[:kept], gaps
}

func (m *Members) join(s *Store) { m.store, s.sets = s, append(s.sets, m) }

// growTo grows a slice until it has an index.
func growTo[T any](values []T, index uint32) []T {
	if missing := int(index) + 1 - len(values); missing > 0 {
		return append(values, make([]T, missing)...)
	}
	return values
}
