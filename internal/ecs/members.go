package ecs

import "slices"

// Members is the set of entities that have one component.
type Members struct {
	store *Store
	ids   []ID     // oldest first
	held  []uint32 // by slot, the generation that has the component, or 0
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

// Pin is IDs for a loop in which entities may gain and lose the component. The
// slice stays as it is until Unpin, before which there must be no other Pin, and no Sweep.
func (m *Members) Pin() []ID {
	m.pinned = true
	return m.ids
}

// Unpin ends a Pin.
func (m *Members) Unpin() { m.pinned = false }

// own makes ids safe to change.
func (m *Members) own() {
	if m.pinned {
		m.ids, m.spare, m.pinned = append(m.spare[:0], m.ids...), m.ids, false
	}
}

// position returns where an entity is among the members, or would be.
func (m *Members) position(id ID) int {
	births, birth := m.store.births, m.store.births[id.Slot]
	low, high := 0, len(m.ids)
	if high == 0 || births[m.ids[high-1].Slot] < birth {
		return high
	}
	for low < high {
		if middle := int(uint(low+high) / 2); births[m.ids[middle].Slot] < birth {
			low = middle + 1
		} else {
			high = middle
		}
	}
	return low
}

// add reports whether the entity is new to the set.
func (m *Members) add(id ID) bool {
	if m.Has(id) {
		return false
	}
	m.held = reach(m.held, id)
	m.held[id.Slot] = id.Generation
	if i := m.position(id); i == len(m.ids) {
		m.ids = append(m.ids, id)
	} else {
		m.own()
		m.ids = slices.Insert(m.ids, i, id)
	}
	return true
}

// Remove takes the component off an entity, if it has it. Unlike destroying the
// entity, this shifts IDs at once.
func (m *Members) Remove(id ID) {
	if m.Has(id) {
		m.own()
		i := m.position(id)
		m.ids = slices.Delete(m.ids, i, i+1)
		m.held[id.Slot] = 0
	}
}

// sweep takes out the members among some entities, which are given oldest first.
// It moves the stretches between them, and looks at no other member.
func (m *Members) sweep(destroyed []ID) {
	gaps := m.store.gaps[:0]
	for _, id := range destroyed {
		if m.Has(id) {
			m.held[id.Slot], gaps = 0, append(gaps, m.position(id))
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

// reach grows a slice until it has id's slot.
func reach[T any](values []T, id ID) []T {
	if missing := int(id.Slot) + 1 - len(values); missing > 0 {
		return append(values, make([]T, missing)...)
	}
	return values
}
