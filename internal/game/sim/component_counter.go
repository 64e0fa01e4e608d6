package sim

import (
	"slices"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/game/ecs"
)

// A Counter is a number that an entity keeps.
type Counter struct {
	Key string
	// Color is empty for one that is not shown.
	Color                   string
	Start, Max, Gain, Drain Slot

	modifiers []Modifier
	source    Source
}

// A Count is a counter's value. An entity's Counts are in the order of its type's Counters.
type Count struct {
	Counter Name
	Value   float64
}

func (c Count) of() Name          { return c.Counter }
func (c Count) after(int64) Count { return c }

// points is how many times its modifiers count.
func (c Count) points() int { return int(min(roundDown(c.Value), 1e9)) }

func init() { declareComponent("counters", component{bind: bindCounters}) }

func bindCounters(t *Type, b binder) {
	for key := range b.value.Members() {
		c := b.inner(key)
		name, _ := content.Owner(key)
		t.names.counters = append(t.names.counters, nameOf(key))
		t.Counters = append(t.Counters, Counter{
			key, c.get("color").text(), c.slot("start"), c.slot("max"), c.slot("gain"), c.slot("drain"), readModifiers(c.get("modifiers")), Source{name, t.Ref()},
		})
	}
}

func alignCounters(w *World, id ecs.ID) {
	row := w.Row(id)
	w.Counts.align(w, id, func(t *Type) []Name { return t.names.counters }, func(i int) Count {
		return Count{row.names.counters[i], min(startingNumber(w, id, row, row.Counters[i].Start), startingNumber(w, id, row, row.Counters[i].Max))}
	})
}

// counterIndex returns -1 for a counter that an entity lacks.
func counterIndex(w *World, id ecs.ID, counter Name) int {
	return slices.IndexFunc(w.Counts.Get(id), func(c Count) bool { return c.Counter == counter })
}

func counterValue(w *World, id ecs.ID, counter Name) float64 {
	if i := counterIndex(w, id, counter); i >= 0 {
		return w.Counts.Get(id)[i].Value
	}
	return 0
}

// setCounter holds a value within its counter's range. It does nothing for an index of -1.
func setCounter(w *World, id ecs.ID, i int, value float64) {
	if i < 0 {
		return
	}
	row, count := w.Row(id), &w.Counts.Get(id)[i]
	before := *count
	w.sleeps[id.Slot].counters = false
	count.Value = max(min(value, row.Get(row.Counters[i].Max), maxGold), 0)
	if len(row.Counters[i].modifiers) > 0 && count.points() != before.points() {
		refresh(w, id)
	}
}

func tickCounters(w *World) {
	for _, id := range w.Counts.Pin() {
		if w.sleeps[id.Slot].counters || !w.takesTurn(id) {
			continue
		}
		w.sleeps[id.Slot].counters = true
		for i, count := range w.Counts.Get(id) {
			row := w.Row(id)
			c := &row.Counters[i]
			value := count.Value + float64((row.Get(c.Gain)-row.Get(c.Drain))*tickTime)
			if clamp(value, 0, row.Get(c.Max)) != count.Value {
				setCounter(w, id, i, value)
			}
		}
	}
	w.Counts.Unpin()
}
