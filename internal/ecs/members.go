package ecs

import (
	"cmp"
	"slices"
)

// members is the set of entities that have one component.
type members struct {
	store *Store
	ids   []ID     // oldest first
	held  []uint32 // by slot, the generation that has the component, or 0
}

// Has reports whether the entity has the component.
func (m *members) Has(id ID) bool {
	return int(id.Slot) < len(m.held) && m.held[id.Slot] == id.Generation && id.Generation != 0
}

// IDs returns the entities that have the component, oldest first. Entities made
// while going through the slice are not in it.
func (m *members) IDs() []ID { return m.ids }

func (m *members) position(id ID) int {
	births := m.store.births
	if n := len(m.ids); n == 0 || births[m.ids[n-1].Slot] < births[id.Slot] {
		return n
	}
	i, _ := slices.BinarySearchFunc(m.ids, births[id.Slot], func(other ID, birth uint64) int {
		return cmp.Compare(births[other.Slot], birth)
	})
	return i
}

// add reports whether the entity is new to the set.
func (m *members) add(id ID) bool {
	if m.Has(id) {
		return false
	}
	m.held = reach(m.held, id)
	m.held[id.Slot] = id.Generation
	m.ids = slices.Insert(m.ids, m.position(id), id)
	return true
}

// Remove takes the component off an entity, if it has it. Unlike destroying the
// entity, this shifts IDs at once.
func (m *members) Remove(id ID) {
	if m.Has(id) {
		i := m.position(id)
		m.ids = slices.Delete(m.ids, i, i+1)
		m.held[id.Slot] = 0
	}
}

func (m *members) sweep(destroyed []ID) {
	found := false
	for _, id := range destroyed {
		if m.Has(id) {
			m.held[id.Slot], found = 0, true
		}
	}
	if !found {
		return
	}
	kept := m.ids[:0]
	for _, id := range m.ids {
		if m.held[id.Slot] != 0 {
			kept = append(kept, id)
		}
	}
	m.ids = kept
}

// reach grows a slice until it has id's slot.
func reach[T any](values []T, id ID) []T {
	if missing := int(id.Slot) + 1 - len(values); missing > 0 {
		return append(values, make([]T, missing)...)
	}
	return values
}
