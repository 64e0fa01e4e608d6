package sim

import "github.com/towersmith/towersmith/internal/game/ecs"

// A component ties one file of schema/files/components to the game.
type component struct {
	// bind reads the component into a type: once for each copy that the type has.
	bind func(*Type, binder)
	// onType brings an entity's state in line when it appears, and whenever a level, a status, a card or an edit
	// changes its type. onNumbers runs after that, and also when only its numbers have changed. Both run for
	// every entity, whether or not it has the component, and in no useful order among components. Either may be nil.
	onType, onNumbers func(*World, ecs.ID)
}

var (
	components = declareWords(map[string]component{}, "entity.components")

	typeHooks, numberHooks []func(*World, ecs.ID)
)

// declareComponent adds a component to the table. Each component's own file calls it, from init.
func declareComponent(name string, c component) {
	components[name] = c
	if c.onType != nil {
		typeHooks = append(typeHooks, c.onType)
	}
	if c.onNumbers != nil {
		numberHooks = append(numberHooks, c.onNumbers)
	}
}

// A typeField is a value that every Type has, though the struct doesn't list it.
type typeField[T any] int

var typeFieldCount int

// declareTypeField returns a place for what a component's bind reads. It is for a package-level variable.
func declareTypeField[T any]() typeField[T] {
	typeFieldCount++
	return typeField[T](typeFieldCount - 1)
}

// of returns the zero T if it has not been set.
func (f typeField[T]) of(t *Type) (value T) {
	if t.declared != nil {
		value, _ = t.declared[f].(T)
	}
	return value
}

func (f typeField[T]) set(t *Type, value T) {
	if t.declared == nil {
		t.declared = make([]any, typeFieldCount)
	}
	t.declared[f] = value
}

// A column is state that a world's store hashes, saves, restores, and clears of removed entities.
type column interface{ Join(*ecs.Store) }

// A worldColumn is a column that every World has, though the struct doesn't list it.
type worldColumn[C column] int

var columnMakers []func() column

// declareColumn returns a place for a component's state: an ecs.Set, an ecs.Column, an ecs.Lists,
// a single or a multi. It is for a package-level variable.
func declareColumn[T any, C interface {
	*T
	column
}]() worldColumn[C] {
	columnMakers = append(columnMakers, func() column { return C(new(T)) })
	return worldColumn[C](len(columnMakers) - 1)
}

func (c worldColumn[C]) in(w *World) C { return w.declared[c].(C) }

// refresh gives an entity its numbers, and brings its state in line.
func refresh(w *World, id ecs.ID) {
	row := w.Rows.In(w.Identities.Get(id).Setting)
	for _, a := range w.ActiveStatuses.Get(id) {
		status := w.Program.Statuses[a.Status]
		if !status.patch.Exists() {
			continue
		}
		w.statusesChangeRules = w.statusesChangeRules || status.changesRules
		if next := w.Rows.layered(layerKey{base: row, status: status}); next.Health != nil || !w.slain(id) { // it comes too late to save the slain
			row = next
		}
	}
	row = withStates(w, id, row)
	if len(w.Program.neutrals) > 0 {
		row = withOwnNeutrals(w, id, row)
	}
	was := w.rowOf[id.Slot]
	retyped := was == nil || was.Type != row.Type
	if retyped && was != nil {
		invalidateFlowFields(w, id)
		w.indexes[w.Identities.Get(id).Side].dropShortlists() // it may suit other searches now
		wakeAll(w)
	}
	w.rowOf[id.Slot] = row
	if retyped {
		alignCounters(w, id) // its own numbers depend on them
	}
	w.rowOf[id.Slot] = ownRow(w, id, row)
	dropShortCuts(w, id)
	if retyped {
		for _, hook := range typeHooks {
			hook(w, id)
		}
		resetShortlists(w, id)
		invalidateFlowFields(w, id)
	}
	for _, hook := range numberHooks {
		hook(w, id)
	}
}

// numbersChanged is the end of refresh, for an entity whose type is as it was.
func numbersChanged(w *World, id ecs.ID) {
	dropShortCuts(w, id)
	for _, hook := range numberHooks {
		hook(w, id)
	}
}

func dropShortCuts(w *World, id ecs.ID) {
	w.sleeps[id.Slot] = sleep{}
	dropStatusPlan(w, id)
	dropWalkPlan(w, id)
}
