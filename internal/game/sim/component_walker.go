package sim

import (
	"math"
	"slices"

	"github.com/towersmith/towersmith/internal/game/ecs"
)

// Walker moves an entity: along its path, unless it has Steering.
type Walker struct{ Speed Slot }

// Route is a walker's place on a path.
type Route struct {
	Path, Segment int32
	Distance      float64
	// Passed is how far along the path its traps have been sprung.
	Passed float64
	// Free marks one that is bound only for the path's end: it flies, or the path is open.
	// Its Distance is then the way that it has come.
	Free bool
	// Back marks one that has turned round, and is bound for the path's start.
	Back bool
}

// ahead returns some tiles in the direction that it walks.
func (r *Route) ahead(tiles float64) float64 {
	if r.Back {
		return -tiles
	}
	return tiles
}

// goal returns the end of the path that it is bound for.
func (r *Route) goal(stage *Stage) Vec {
	if r.Back {
		return stage.Paths[r.Path].Points[0]
	}
	return stage.Paths[r.Path].End()
}

// left returns how much of its path it has still to walk, unless it is Free.
func (r *Route) left(stage *Stage) float64 {
	if r.Back {
		return r.Distance
	}
	return stage.Paths[r.Path].Length() - r.Distance
}

// noRoute is the route of what has none.
var noRoute = Route{Path: -1}

// Leak sets the lives lost when an entity reaches its path's end.
type Leak struct {
	Lives Slot
	// written is false if it is there only for a modifier, which leaves those that cost no life as they are.
	written bool
}

func init() {
	declareComponent("walker", component{bind: func(t *Type, b binder) { t.Walker = &Walker{b.slot("speed")} }, onType: alignRoute})
	declareComponent("leak", component{bind: func(t *Type, b binder) { t.Leak = &Leak{b.slot("lives"), b.present()} }})
}

// newRoute starts just short of its distance, so a trap on that very point fires.
func newRoute(path int32, distance float64) Route {
	return Route{Path: path, Distance: distance, Passed: distance - 1e-6}
}

func routeOf(w *World, id ecs.ID) Route {
	if w.Routes.Has(id) {
		return *w.Routes.Get(id)
	}
	return noRoute
}

// onPath reports whether a type has a route. One whose Walker a status has taken away keeps its place on it.
func (t *Type) onPath() bool {
	walks := func(t *Type) bool { return t.Walker != nil }
	return !t.steers() && (walks(t) || t.hadBeforeStatuses(walks))
}

// rejoinPath puts a walker that a status had steered away back on its own path, unless it hasn't moved.
func rejoinPath(w *World, id ecs.ID) {
	route := w.Routes.Get(id)
	if at, _ := w.Program.Stage.Paths[route.Path].At(route.Distance, route.Segment); !route.Free && !at.Within(*w.Positions.Get(id), 1e-6) {
		joinPath(w, id, route.Path)
	}
}

func alignRoute(w *World, id ecs.ID) {
	_, resumed := w.Routes.align(w, id, (*Type).onPath, nil)
	if resumed {
		rejoinPath(w, id)
	}
	row, paths := w.Row(id), w.Program.Stage.Paths
	switch {
	case w.Routes.Has(id):
		route := w.Routes.Get(id)
		if free := row.Flies() || paths[route.Path].Open; route.Free && !free {
			joinPath(w, id, route.Path)
		} else {
			route.Free = free
		}
	case row.onPath() && len(paths) > 0:
		nearest, least := 0, math.Inf(1)
		for i := range paths {
			if _, gap := paths[i].Nearest(*w.Positions.Get(id)); gap < least-epsilon {
				nearest, least = i, gap
			}
		}
		joinPath(w, id, int32(nearest))
	}
	routeChanged(w, id)
}

// joinPath puts a walker on the nearest point of a path. One that is free stays where it is.
func joinPath(w *World, id ecs.ID, index int32) {
	path := &w.Program.Stage.Paths[index]
	distance, _ := path.Nearest(*w.Positions.Get(id))
	route := newRoute(index, distance)
	route.Free, route.Back = path.Open || w.Row(id).Flies(), routeOf(w, id).Back
	route.Passed = distance - route.ahead(1e-6)
	if !route.Free {
		var at Vec
		at, route.Segment = path.At(distance, 0)
		setPosition(w, id, at)
	}
	w.Routes.Set(id, route)
	routeChanged(w, id)
}

// routeChanged follows each change to an entity's route or its place on it, but for a step by its walkPlan.
func routeChanged(w *World, id ecs.ID) {
	dropWalkPlan(w, id)
	near := false
	if w.Routes.Has(id) {
		route := w.Routes.Get(id)
		if route.Free {
			near = w.Positions.Get(id).Within(route.goal(&w.Program.Stage), 1e-3)
		} else {
			near = route.left(&w.Program.Stage) <= epsilon
		}
	}
	w.atPathEnd.Put(id, near)
}

// distanceLeft is endless for what follows no path.
func distanceLeft(w *World, id ecs.ID) float64 {
	if !w.Routes.Has(id) {
		return math.Inf(1)
	}
	route := w.Routes.Get(id)
	switch {
	case !route.Free:
		return route.left(&w.Program.Stage)
	case w.Row(id).Flies():
		return route.goal(&w.Program.Stage).Sub(*w.Positions.Get(id)).Len()
	default:
		return flowFieldOf(w, route).distanceLeft(*w.Positions.Get(id))
	}
}

// headingOf returns the way that an entity goes along its path, or else the way that it faces.
func headingOf(w *World, id ecs.ID) Vec {
	if route := routeOf(w, id); route != noRoute && !route.Free && len(w.Program.Stage.Paths[route.Path].segments) > 0 {
		l := &w.Program.Stage.Paths[route.Path].segments[route.Segment]
		return l.way.Scale(route.ahead(1) / l.length)
	}
	return w.Identities.Get(id).Facing
}

// trueSpeed returns the tiles a second at which an entity moves by itself: 0 while it is held, carried or has nowhere to go.
func trueSpeed(w *World, id ecs.ID) float64 {
	switch row := w.Row(id); {
	case w.rides.Has(id):
		return w.rides.Get(id).Speed
	case w.Motions.Has(id):
		return w.Positions.Get(id).Sub(w.Motions.Get(id).From).Len() * TicksPerSecond
	case row.Walker == nil || !w.Routes.Has(id) || len(w.Holds.Get(id)) > 0:
		return 0
	}
	countSearched(w, len(w.Holds.IDs()))
	for _, blocker := range w.Holds.IDs() {
		if slices.Contains(w.Holds.Get(blocker), id) {
			return 0
		}
	}
	return w.Row(id).Get(w.Row(id).Walker.Speed)
}

// strideOf returns how far an entity moves in this tick.
func strideOf(w *World, id ecs.ID) float64 {
	if row := w.Row(id); row.Walker != nil && w.heldAt[id.Slot] != w.Tick {
		return float64(row.Get(row.Walker.Speed) * tickTime)
	}
	return 0
}

func tickWalkers(w *World) {
	markTraps(w)
	var longest longestMoves
	left := walkByPlans(w, &longest)
	for _, id := range w.Routes.Pin() {
		if left == 0 {
			break
		}
		if !w.needsFullStep[id.Slot] {
			continue
		}
		w.needsFullStep[id.Slot], left = false, left-1
		if w.Routes.Has(id) && w.takesTurn(id) {
			from := *w.Positions.Get(id)
			fullStep(w, id)
			longest.note(w.Identities.Get(id).Side, w.Positions.Get(id).Sub(from).Len())
		}
	}
	w.Routes.Unpin()
	noteMoves(w, &longest)
}

// fullStep moves a walker, and checks all that it may meet.
func fullStep(w *World, id ecs.ID) {
	if w.rides.Has(id) {
		return
	}
	if watchedWalking(w) {
		noteMove(w, w.Identities.Get(id).Side, strideOf(w, id))
	}
	if route := w.Routes.Get(id); route.Free {
		stepFreely(w, id, route)
	} else {
		*w.Positions.Get(id) = advanceRoute(w, route, route.Distance+route.ahead(strideOf(w, id)))
		springTraps(w, id, route)
	}
	updateTerrain(w, id)
	routeChanged(w, id)
	planWalk(w, id)
}

// advanceRoute sets a route to a distance along its path, and returns the point there.
func advanceRoute(w *World, route *Route, distance float64) (at Vec) {
	path := &w.Program.Stage.Paths[route.Path]
	route.Distance = clamp(distance, 0, path.Length())
	at, route.Segment = path.At(route.Distance, route.Segment)
	return at
}

// stepFreely moves a free walker towards its path's end.
func stepFreely(w *World, id ecs.ID, route *Route) {
	from, stride := *w.Positions.Get(id), strideOf(w, id)
	var at Vec
	if w.Row(id).Flies() {
		at, _ = from.Approach(route.goal(&w.Program.Stage), stride)
	} else {
		at = flowFieldOf(w, route).follow(from, stride)
	}
	route.Distance += at.Sub(from).Len()
	identity := w.Identities.Get(id)
	identity.Facing = from.Toward(at, identity.Facing)
	*w.Positions.Get(id) = at
	springTrapsOnTile(w, id, from)
}

// pushBack moves a walker back along its path, and any other walker away from a
// point. It passes over traps, which can then hit it again.
func pushBack(w *World, id ecs.ID, from Vec, tiles float64) {
	if w.Row(id).Walker == nil && !w.Routes.Has(id) || w.rides.Has(id) {
		return
	}
	at := *w.Positions.Get(id)
	way := from.Toward(at, w.Identities.Get(id).Facing.Scale(-1))
	switch route := routeOf(w, id); {
	case route == noRoute:
		setPosition(w, id, w.Program.Stage.slide(at, way.Scale(tiles), w.Row(id).Radius()))
	case !route.Free:
		setPosition(w, id, advanceRoute(w, w.Routes.Get(id), route.Distance-route.ahead(tiles)))
		w.Routes.Get(id).Passed = w.Routes.Get(id).Distance + route.ahead(epsilon)
	case w.Row(id).Flies():
		route.Back = route.Back != (tiles >= 0)
		at, _ = at.Approach(route.goal(&w.Program.Stage), math.Abs(tiles))
		setPosition(w, id, at)
	default:
		setPosition(w, id, flowFieldOf(w, &route).pushBack(at, tiles))
	}
	routeChanged(w, id)
	updateTerrain(w, id)
}

// LeakCost returns the lives that an entity takes if it reaches its path's end.
func LeakCost(w *World, id ecs.ID) float64 {
	switch row, counted := w.Row(id), w.Identities.Get(id).Counted; {
	case w.Identities.Get(id).Turned && w.Identities.Get(id).Side == Player:
		return 0
	case row.Leak != nil && (row.Leak.written || counted):
		return row.Get(row.Leak.Lives)
	case counted:
		return 1
	}
	return 0
}

// takeLeaks takes those that have come to the end of their way. Their rules run first, and may turn them round.
func takeLeaks(w *World) {
	mark := len(w.stack)
	w.stack = append(w.stack, w.atPathEnd.IDs()...)
	there := func(id ecs.ID) bool { return w.active(id) && distanceLeft(w, id) <= epsilon && !w.rides.Has(id) }
	for _, id := range w.stack[mark:] {
		if there(id) && (w.Row(id).ownEvents | w.watchedFor).has(onArrive) {
			raise(w, ruleEvent{kind: onArrive, subject: id})
			runRules(w)
		}
		if !there(id) {
			continue
		}
		load := len(w.stack)
		pushCarried(w, id)
		for _, carried := range w.stack[load:] { // it takes them along
			leak(w, carried)
		}
		if w.Routes.Get(id).Back {
			vanish(w, id)
		} else {
			leak(w, id)
		}
	}
	w.stack = w.stack[:mark]
}

func leak(w *World, id ecs.ID) {
	lives := LeakCost(w, id)
	changeLives(w, -int64(lives))
	updateTallies(w, id, func(t *Tally) { t.Leaked++ })
	emit(w, Leaked, id, lives)
	raise(w, ruleEvent{kind: onLeak, subject: id, amount: lives})
	removeEntity(w, id)
}
