package sim

import (
	"math"

	"github.com/towersmith/towersmith/internal/game/ecs"
)

// A SteeringKind is how an entity moves off the paths.
type SteeringKind uint8

// The kinds of steering.
const (
	Chase SteeringKind = iota
	ByPlayer
	Ahead
	Orbit
	Boomerang
	Fly
)

// Steering takes an entity off the path.
type Steering struct {
	Kind SteeringKind
	// Distance is a chaser's sight, an orbit's radius, or a boomerang's throw. Gap is a chaser's.
	Distance, Gap Slot
	chases        selector
	steeringType
}

// A steeringType is one word of a steering's "type".
type steeringType struct {
	kind SteeringKind
	// bind reads its own fields, and is nil if it has none.
	bind func(*Steering, binder)
	// next returns an entity's next place. It is nil for a flyer, which moves with the walkers.
	next func(w *World, id ecs.ID, at Vec, stride float64) Vec
	// grounded says that it goes on foot, and so meets walls, traps and blockers.
	grounded bool
}

var steerings = declareWords(map[string]steeringType{
	"chase": {kind: Chase, next: chase, grounded: true, bind: func(s *Steering, b binder) {
		s.Distance, s.Gap, s.chases = b.slot("range"), b.slot("gap"), readSelector(b.program, b.fields)
	}},
	"player":    {kind: ByPlayer, next: obeyPlayer, grounded: true},
	"straight":  {kind: Ahead, next: goStraight},
	"orbit":     {kind: Orbit, next: orbit, bind: func(s *Steering, b binder) { s.Distance = b.slot("radius") }},
	"boomerang": {kind: Boomerang, next: boomerang, bind: func(s *Steering, b binder) { s.Distance = b.slot("distance") }},
	"fly":       {kind: Fly},
}, "steering.type")

// Flies reports whether a type goes straight to its path's end.
func (t *Type) Flies() bool { return t.Steering != nil && t.Steering.Kind == Fly }

func (t *Type) steers() bool { return t.Steering != nil && !t.Flies() }

// Motion is the state of an entity that steers, but does not fly.
type Motion struct {
	// From is where it was a tick ago, and Anchor where it began, or its owner last was.
	From, Anchor Vec
	// Travelled is the way that it has come.
	Travelled float64
	// Detour counts the ticks that a chaser has left to edge along a wall.
	Detour int32
	// Spent makes it vanish, once what it touched on its last stretch has counted.
	Spent bool
}

func init() { declareComponent("steering", component{bind: bindSteering, onType: alignMotion}) }

func bindSteering(t *Type, b binder) {
	how := steerings[b.get("type").text()]
	t.Steering = &Steering{Kind: how.kind, steeringType: how}
	if how.bind != nil {
		how.bind(t.Steering, b)
	}
}

func alignMotion(w *World, id ecs.ID) {
	_, resumed := w.Motions.align(w, id, (*Type).steers, func() Motion {
		row, anchor := w.Row(id), *w.Positions.Get(id)
		if row.Steering.Kind == Orbit {
			setPosition(w, id, anchor.Add(w.Identities.Get(id).Facing.Scale(row.Get(row.Steering.Distance))))
		}
		return Motion{From: *w.Positions.Get(id), Anchor: anchor}
	})
	if resumed {
		w.Motions.Get(id).From = *w.Positions.Get(id)
	}
}

// tickSteering decides every move before it makes any, so that all see the same field.
func tickSteering(w *World) {
	if len(w.Motions.IDs()) == 0 {
		return
	}
	for id := range w.each(&w.Motions.Members) {
		if w.Motions.Get(id).Spent {
			vanish(w, id)
		} else {
			w.moves = append(w.moves, aim{id, nextPlace(w, id)})
		}
	}
	var longest longestMoves
	for _, move := range w.moves {
		m, at := w.Motions.Get(move.target), w.Positions.Get(move.target)
		length := move.at.Sub(*at).Len()
		m.From, m.Travelled, *at = *at, m.Travelled+length, move.at
		longest.note(w.Identities.Get(move.target).Side, length)
	}
	noteMoves(w, &longest)
	for _, move := range w.moves {
		if id := move.target; w.Motions.Has(id) && w.Row(id).Steering.grounded {
			springTrapsOnTile(w, id, w.Motions.Get(id).From)
		}
		updateTerrain(w, move.target)
	}
	w.moves = w.moves[:0]
}

func nextPlace(w *World, id ecs.ID) Vec {
	if w.rides.Has(id) {
		return *w.Positions.Get(id)
	}
	if hasOwner(w, id) {
		w.Motions.Get(id).Anchor = *w.Positions.Get(w.Identities.Get(id).Owner)
	}
	return w.Row(id).Steering.next(w, id, *w.Positions.Get(id), strideOf(w, id))
}

// hasOwner reports whether an entity's owner is on the stage.
func hasOwner(w *World, id ecs.ID) bool {
	owner := w.Identities.Get(id).Owner
	return w.Entities.Alive(owner) && !w.Row(owner).Unseen
}

// offStage is how far outside the stage what goes straight vanishes.
const offStage = 2

func goStraight(w *World, id ecs.ID, at Vec, stride float64) Vec {
	facing, stage := w.Identities.Get(id).Facing, &w.Program.Stage
	at, walled := stage.untilWall(at, at.Add(facing.Scale(stride)))
	inside := at.inside(stage.Size, -offStage)
	w.Motions.Get(id).Spent = walled || inside != at && at.Sub(inside).Dot(facing) > 0
	return at
}

func orbit(w *World, id ecs.ID, _ Vec, stride float64) Vec {
	row, m, identity := w.Row(id), w.Motions.Get(id), w.Identities.Get(id)
	radius := row.Get(row.Steering.Distance)
	identity.Facing = Vec{}.Toward(identity.Facing.Turned(stride/radius*(180/math.Pi)), identity.Facing)
	m.Spent = identity.Owner != ecs.ID{} && !w.Entities.Alive(identity.Owner)
	return m.Anchor.Add(identity.Facing.Scale(radius))
}

func boomerang(w *World, id ecs.ID, at Vec, stride float64) Vec {
	row, m, identity := w.Row(id), w.Motions.Get(id), w.Identities.Get(id)
	if left := row.Get(row.Steering.Distance) - m.Travelled; left > 1e-6 {
		return at.Add(identity.Facing.Scale(min(stride, left)))
	}
	identity.Facing = at.Toward(m.Anchor, identity.Facing)
	at, m.Spent = at.Approach(m.Anchor, stride)
	return at
}

func obeyPlayer(w *World, id ecs.ID, at Vec, stride float64) Vec {
	identity, stage, radius := w.Identities.Get(id), &w.Program.Stage, w.Row(id).Radius()
	identity.Facing = Vec{}.Toward(w.Steer, identity.Facing)
	return stage.slide(at, w.Steer.Scale(stride).Add(separation(w, id)), radius).inside(stage.Size, min(radius, 0.5))
}

// detourTicks is how long a chaser that a wall has stopped edges along it.
const detourTicks = 30

func chase(w *World, id ecs.ID, at Vec, stride float64) Vec {
	row, m, identity := w.Row(id), w.Motions.Get(id), w.Identities.Get(id)
	var step Vec
	if goal, found := chaseTarget(w, id, at); found {
		identity.Facing = at.Toward(goal, identity.Facing)
		step = identity.Facing.Scale(min(stride, max(goal.Sub(at).Len()-row.Get(row.Steering.Gap), 0)))
	}
	stage := &w.Program.Stage
	if free := stage.slide(at, step, row.Radius()).Sub(at).Len(); free > 0.9*step.Len() {
		m.Detour = 0
	} else if m.Detour == 0 && free < 0.5*step.Len() {
		m.Detour = detourTicks
	}
	if m.Detour > 0 {
		m.Detour--
		step = step.Turned([...]float64{70, -70}[w.Entities.Birth(id)%2])
	}
	return stage.slide(at, step.Add(separation(w, id)), row.Radius())
}

// chaseTarget returns the place of the nearest one that a chaser goes for.
func chaseTarget(w *World, id ecs.ID, at Vec) (goal Vec, found bool) {
	row, side := w.Row(id), w.Identities.Get(id).Side
	c, sight := &row.Steering.chases, row.Get(row.Steering.Distance)
	if c.who == itsOwner {
		goal = w.Motions.Get(id).Anchor
		return goal, hasOwner(w, id) && goal.Within(at, sight)
	}
	for _, among := range [...]Side{side.other(), side} {
		if c.who == foes && among == side || c.who == allies && among != side {
			continue
		}
		// Unless it is told whom to chase, it goes for those that can be hurt.
		wanted := candidates(w, &w.shortlists[id.Slot][chaseShortlists+among], among, at, sight, func(t *Type) bool {
			return c.only.Matches(t) && (c.only.active || t.Health != nil) && (among == side || row.Sees(t))
		})
		other := nearestOf(w, wanted, at, sight, func(other ecs.ID) bool { return w.active(other) && c.includes(w, id, side, other) })
		if other != (ecs.ID{}) {
			goal, found = *w.Positions.Get(other), true
			sight = goal.Sub(at).Len()
		}
	}
	return goal, found
}

// maxPushers is how many neighbours push one entity in a tick.
const maxPushers = 8

// separation returns the push that takes an entity out of the solid bodies that it
// overlaps. Two that both give way each take half.
func separation(w *World, id ecs.ID) (push Vec) {
	if !w.anySolid {
		return push
	}
	at, radius, mark := *w.Positions.Get(id), w.Row(id).Radius(), len(w.stack)
	pushTouched(w, &selector{who: anyone}, id, w.Identities.Get(id).Side, at, at, radius)
	solid := filterStack(w, mark, func(other ecs.ID) bool { return w.Row(other).Body != nil && w.Row(other).Body.Solid })
	for _, other := range solid[:min(len(solid), maxPushers)] {
		row, there := w.Row(other), *w.Positions.Get(other)
		// A foe stops just touching, so that its contact still counts.
		overlap := max(radius+row.Radius()-at.Sub(there).Len()-0.01, 0)
		if own := w.Row(id).Body; row.Steering != nil && row.Steering.grounded && own != nil && own.Solid {
			overlap /= 2
		}
		push = push.Add(there.Toward(at, heading(float64(w.Entities.Birth(id)%360*137))).Scale(overlap))
	}
	w.stack = w.stack[:mark]
	return push
}
