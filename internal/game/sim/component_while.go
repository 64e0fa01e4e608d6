package sim

import (
	"slices"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/game/ecs"
)

// A state changes an entity for as long as its conditions hold. It is laid over the entity as a status is.
type state struct {
	conditions conditions
	layer      *Status
}

var (
	states = declareTypeField[[]state]()
	// standingModifiers are those of the states with no condition and no patch, which all entities of a type share.
	standingModifiers = declareTypeField[[]modifierGroup]()
	// stateful holds the entities that have states, and heldStates the names of those that hold.
	stateful   = declareColumn[ecs.Set]()
	heldStates = declareColumn[ecs.Lists[Name]]()
)

func init() { declareComponent("while", component{bind: bindStates, onType: listStateful}) }

func bindStates(t *Type, b binder) {
	b.each(func(key string, f fields) {
		name, _ := content.Giver(key)
		source := Source{name, holderOf(b.project, f.value)}
		if r := b.project.Record(source.Ref); r != nil && r.Kind() == content.Components {
			source.Name = r.Name()
		}
		s := state{readConditions(b.program, f.get("if")), &Status{id: nameOf(key), modifiers: readModifiers(f.get("modifiers")), patch: f.value.Get("components"), source: source}}
		s.layer.giver, s.layer.changesRules = "while/"+key, s.layer.patch.Exists()
		if len(s.conditions) == 0 && !s.layer.patch.Exists() {
			standingModifiers.set(t, append(standingModifiers.of(t), modifierGroup{modifiers: s.layer.modifiers, copies: 1, from: source}))
		} else {
			states.set(t, append(states.of(t), s))
		}
	})
}

func listStateful(w *World, id ecs.ID) {
	has := len(states.of(w.Row(id).Type)) > 0
	stateful.in(w).Put(id, has)
	if !has {
		heldStates.in(w).Remove(id)
	}
}

// maxStateLayers bounds the patches of one entity's states, which may bring states of their own.
const maxStateLayers = 64

// withStates returns a shared row with the patches of the states that hold.
func withStates(w *World, id ecs.ID, row *Row) *Row {
	held := heldStates.in(w).Get(id)
	for layers := 0; len(held) > 0 && layers < maxStateLayers; layers++ {
		i := slices.IndexFunc(states.of(row.Type), func(s state) bool {
			return s.layer.patch.Exists() && slices.Contains(held, s.layer.id) && !row.hasLayer(s.layer)
		})
		if i < 0 {
			break
		}
		next := w.Rows.layered(layerKey{base: row, status: states.of(row.Type)[i].layer})
		if next.Health == nil && w.slain(id) { // it comes too late to save the slain
			break
		}
		row, w.statusesChangeRules = next, true
	}
	return row
}

func (t *Type) hasLayer(state *Status) bool {
	for ; t.status != nil; t = t.beforeStatus {
		if t.status.giver == state.giver {
			return true
		}
	}
	return false
}

// stateModifiers appends those of an entity's states that hold.
func stateModifiers(w *World, groups []modifierGroup, id ecs.ID, t *Type) []modifierGroup {
	for _, s := range states.of(t) {
		if len(s.layer.modifiers) > 0 && slices.Contains(heldStates.in(w).Get(id), s.layer.id) {
			groups = append(groups, modifierGroup{modifiers: s.layer.modifiers, copies: 1, from: s.layer.source})
		}
	}
	return groups
}

func tickWhiles(w *World) {
	if len(stateful.in(w).IDs()) > 0 {
		for id := range w.each(&stateful.in(w).Members) {
			updateStates(w, id)
		}
	}
}

// updateStates finds which of an entity's states hold, all from the game as it stands.
func updateStates(w *World, id ecs.ID) {
	held, ctx := w.names[:0], queryContext(w, id, ecs.ID{})
	for _, s := range states.of(w.Row(id).Type) {
		if s.conditions.hold(w, ctx) {
			held = append(held, s.layer.id)
		}
	}
	w.names = held
	if !slices.Equal(held, heldStates.in(w).Get(id)) {
		heldStates.in(w).Replace(id, held)
		refresh(w, id)
	}
}
