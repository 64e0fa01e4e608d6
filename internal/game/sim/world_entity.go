package sim

import (
	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/game/ecs"
)

// Identity is what every entity but a shot or an orb has.
type Identity struct {
	Setting
	// Spent is the gold that the player has paid for it.
	Spent int64
	// Born is the tick at which it appeared.
	Born int64
	// Owner is the entity that spawned or fired it, if any.
	Owner ecs.ID
	// Generation is 1 more than its owner's, or 0 with none. OwnerType outlasts the owner.
	Generation int32
	OwnerType  TypeID
	// Facing is the way that it last fired or steered, one tile long.
	Facing Vec
	// Counted marks an enemy, which must be gone for a win. What an enemy fires is none.
	Counted bool
	// Protected marks one whose end loses the stage.
	Protected bool
	// Turned marks one that is not on the side that it appeared on.
	Turned bool
}

// newIdentity returns the identity of an entity that belongs to no wave. An object takes the given side.
func newIdentity(w *World, id TypeID, side Side) Identity {
	t := w.Program.Types[id]
	if t.Kind != content.Objects {
		side = t.Side()
	}
	return Identity{Setting: Setting{Type: id, Side: side, Wave: -1}, Facing: Vec{X: 1}, Counted: t.Kind == content.Enemies}
}

// createEntity makes an entity. If it walks, it takes the route, or with noRoute joins the nearest path.
func createEntity(w *World, identity Identity, at Vec, route Route) (ecs.ID, bool) {
	t := w.Program.Types[identity.Type]
	id, ok := allocateEntity(w, t, at)
	if !ok {
		return id, false
	}
	identity.Terrain, identity.Protected = w.Program.Stage.TerrainAt(at), w.Program.protects(t)
	identity.Born = w.Tick
	w.Identities.Set(id, identity)
	keepCause(w, lastingKey{id: id, what: itsBirth})
	if route != noRoute {
		w.Routes.Set(id, route)
	}
	if !t.Unseen { // first, since its own formulas may search
		w.indexes[identity.Side].insert(id)
	}
	refresh(w, id)
	updateTerrain(w, id) // a walker has moved to its path
	updateTallies(w, id, func(t *Tally) { t.Spawned++ })
	if !t.Unseen {
		wakeAll(w)
		if stateful.in(w).Has(id) {
			updateStates(w, id)
		}
		if w.liveNumbers.Has(id) { // it has its health and its place by now
			followGame(w, id)
		}
		emit(w, Appeared, id, 0)
		notifyWatchers(w, ruleEvent{kind: onAppear, subject: id})
	}
	return id, true
}

// allocateEntity makes a bare entity, or stops the game and blames a type.
func allocateEntity(w *World, blame *Type, at Vec) (ecs.ID, bool) {
	if w.Entities.Len() >= MaxEntities {
		stopAtLimit(w, blame, entityLimit)
		return ecs.ID{}, false
	}
	id := w.Entities.Create()
	w.Positions.Set(id, at)
	growSlots(w)
	w.rowOf[id.Slot], w.heldAt[id.Slot] = nil, -1
	return id, true
}

// growSlots grows what the world keeps by slot.
func growSlots(w *World) {
	for len(w.rowOf) < w.Entities.Slots() {
		w.rowOf, w.ownRows, w.hitSpecOf, w.heldAt = append(w.rowOf, nil), append(w.ownRows, nil), append(w.hitSpecOf, nil), append(w.heldAt, 0)
		w.walkPlans, w.shortlists, w.sleeps = append(w.walkPlans, walkPlan{}), append(w.shortlists, nil), append(w.sleeps, sleep{})
		w.needsFullStep, w.statusPlans = append(w.needsFullStep, false), append(w.statusPlans, statusPlan{})
	}
}

// active reports whether an entity is in the game, and not slain.
func (w *World) active(id ecs.ID) bool { return w.Entities.Alive(id) && !w.dying.Has(id) }

// removeEntity takes an entity, but not a shot, out of the game.
func removeEntity(w *World, id ecs.ID) {
	countDoomedWaits(w, id)
	invalidateTrapMarks(w, id)
	invalidateFlowFields(w, id)
	dropWalkPlan(w, id)
	w.Entities.Destroy(id)
}

// removeAsKilled removes an entity that has died or vanished.
func removeAsKilled(w *World, id ecs.ID) {
	if w.Identities.Get(id).Protected && !w.Immortal {
		w.forcedOutcome = Lost
	}
	updateTallies(w, id, func(t *Tally) { t.Killed++ })
	removeEntity(w, id)
}

// vanish removes an entity that is spent. An enemy that ends so counts as
// killed, or its wave would never end, but it pays no bounty.
func vanish(w *World, id ecs.ID) {
	if w.Entities.Alive(id) {
		emit(w, Vanished, id, 0)
		raise(w, ruleEvent{kind: onVanish, subject: id})
		removeAsKilled(w, id)
	}
}

// updateTallies changes the tallies that an entity belongs to, if it is an enemy.
func updateTallies(w *World, id ecs.ID, change func(*Tally)) {
	identity := w.Identities.Get(id)
	if !identity.Counted {
		return
	}
	change(&w.Tally)
	if identity.Wave >= 0 {
		change(&w.Waves[identity.Wave].Tally)
	}
}

// transform turns an entity into another. It keeps its level, if that one has it too.
func transform(w *World, id ecs.ID, into TypeID) {
	w.Identities.Get(id).Type = into
	refresh(w, id)
	updateTerrain(w, id)
	emit(w, Transformed, id, 0)
}

// childIdentity returns the identity of what an entity spawns or fires. On the enemy's side, it joins its parent's wave.
func childIdentity(w *World, t TypeID, parent ecs.ID, of *Identity) Identity {
	identity := newIdentity(w, t, of.Side)
	identity.Owner, identity.OwnerType = parent, of.Type
	if w.Program.Types[of.Type].Kind.IsEntity() { // a stage or a card is nobody's parent
		identity.Generation = of.Generation + 1
	}
	if identity.Side == Enemy && of.Side == Enemy {
		identity.Wave = of.Wave
	}
	return identity
}
