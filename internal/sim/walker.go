package sim

import (
	"math"

	"github.com/towersmith/towersmith/internal/ecs"
)

// Walker moves an entity along its path.
type Walker struct{ Speed Slot }

// Route is a walker's place on a path.
type Route struct {
	Path, Segment int32
	Distance      float64
	// Passed is how far along the path its traps have been sprung.
	Passed float64
}

// Leak sets the lives lost when an entity reaches its path's end.
type Leak struct{ Lives Slot }

func bindWalker(t *Type, b binder) { t.Walker = &Walker{b.slot("speed")} }

func bindLeak(t *Type, b binder) { t.Leak = &Leak{b.slot("lives")} }

// newRoute starts just short of its distance, so a trap on that very point fires.
func newRoute(path int32, distance float64) Route {
	return Route{Path: path, Distance: distance, Passed: distance - 1e-6}
}

func fitWalker(w *World, id ecs.ID) {
	if w.Row(id).Walker == nil {
		w.Routes.Remove(id)
		return
	}
	paths := w.Program.Stage.Paths
	if w.Routes.Has(id) || len(paths) == 0 {
		return
	}
	at, least := w.Positions.Get(id), math.Inf(1)
	var route Route
	for i := range paths {
		if distance, gap := paths[i].Nearest(*at); gap < least-slack {
			route, least = newRoute(int32(i), distance), gap
		}
	}
	*at, route.Segment = paths[route.Path].At(route.Distance, 0)
	w.Routes.Set(id, route)
}

// wayLeft is endless for what follows no path.
func (w *World) wayLeft(id ecs.ID) float64 {
	if !w.Routes.Has(id) {
		return math.Inf(1)
	}
	route := w.Routes.Get(id)
	return w.Program.Stage.Paths[route.Path].Length() - route.Distance
}

func walk(w *World) {
	w.markTraps()
	for _, id := range w.Routes.IDs() {
		if !w.Entities.Alive(id) || w.slain(id) {
			continue
		}
		row, route := w.Row(id), w.Routes.Get(id)
		path := &w.Program.Stage.Paths[route.Path]
		route.Distance = min(route.Distance+float64(row.Get(row.Walker.Speed)*tickTime), path.Length())
		*w.Positions.Get(id), route.Segment = path.At(route.Distance, route.Segment)
		w.feelGround(id)
		w.springTraps(id, route)
	}
}

func leak(w *World) {
	for _, id := range w.Routes.IDs() {
		if w.wayLeft(id) > slack {
			continue
		}
		lives := 0.0
		if row := w.Row(id); row.Leak != nil {
			lives = row.Get(row.Leak.Lives)
		} else if w.Identities.Get(id).Side == Enemy {
			lives = 1
		}
		w.Lives = max(w.Lives-int64(lives), 0)
		w.count(id, func(t *Tally) { t.Leaked++ })
		w.tell(Leaked, id, lives)
		w.remove(id)
	}
}
