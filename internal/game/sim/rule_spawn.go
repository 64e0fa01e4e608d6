package sim

import (
	"math"

	"github.com/towersmith/towersmith/internal/game/ecs"
)

// A placing is where a rule's newcomers appear.
type placing uint8

const (
	rightThere placing = iota
	scattered
	onNearbyPath
	atPathStart
	atEdge
)

// A spawning is the effect that brings new entities.
type spawning struct {
	entity TypeID
	count  amount
	place  placing
	// limit may be +Inf.
	spread, limit float64
}

func readSpawning(p *Program, f fields) spawning {
	return spawning{p.typeRef(f.get("entity")), readAmount(p, f, "count"), placing(f.get("place").choice()), f.get("spread").number(), f.get("limit").number()}
}

func (s spawning) do(w *World, o *ruleContext, host ecs.ID) {
	centre, known := positionOf(w, o, host)
	if !known {
		return
	}
	hostRoute := routeOf(w, host)
	if host == o.Self {
		hostRoute = o.Route
	}
	count := int(min(max(roundDown(s.count.of(w, o)), 0), s.limit-s.alive(w, o.Self), MaxEntities+1))
	facing := o.At.Toward(o.OtherAt, o.Facing)
	for i := range count {
		identity := childIdentity(w, s.entity, o.Self, &o.Identity)
		identity.Facing = facing.Turned(360 * float64(i) / float64(count))
		at, route, found := s.site(w, centre, hostRoute, &identity)
		if !found {
			return
		}
		if _, ok := createEntity(w, identity, at, route); !ok {
			return
		}
	}
}

// childIdentity returns the identity of what an entity spawns or fires. On the enemy's side, it joins its parent's wave.
func childIdentity(w *World, t TypeID, parent ecs.ID, of *Identity) Identity {
	identity := newIdentity(w, t, of.Side)
	identity.Owner = parent
	if identity.Side == Enemy && of.Side == Enemy {
		identity.Wave = of.Wave
	}
	return identity
}

// alive counts what an owner has spawned of the entity, where a limit makes that matter.
func (s spawning) alive(w *World, owner ecs.ID) float64 {
	count := 0.0
	if !math.IsInf(s.limit, 1) {
		countSearched(w, len(w.Identities.IDs()))
		for _, id := range w.Identities.IDs() {
			if identity := w.Identities.Get(id); identity.Owner == owner && identity.Type == s.entity && w.active(id) {
				count++
			}
		}
	}
	return count
}

func (s spawning) site(w *World, centre Vec, hostRoute Route, identity *Identity) (at Vec, route Route, found bool) {
	switch s.place {
	case scattered:
		return centre.Add(heading(w.random.next() * 360).Scale(math.Sqrt(w.random.next()) * s.spread)), noRoute, true
	case onNearbyPath:
		return pointOfPath(w, centre, s.spread)
	case atPathStart:
		if len(w.Program.Stage.Paths) == 0 {
			return at, route, false
		}
		at, route = entrance(w, max(hostRoute.Path, 0), identity)
	case atEdge:
		at, route = entrance(w, -1, identity)
	default:
		at, route = centre, hostRoute
	}
	return at, route, true
}

// pointOfPath returns a random point of the paths within reach. Each stretch
// takes the place of those before it by its share of their length.
func pointOfPath(w *World, centre Vec, reach float64) (at Vec, route Route, found bool) {
	total := 0.0
	for p := range w.Program.Stage.Paths {
		path := &w.Program.Stage.Paths[p]
		countSearched(w, len(path.Points))
		for i := 1; i < len(path.Points); i++ {
			from, to, within := path.chord(i, centre, reach)
			if !within {
				continue
			}
			if total += to - from; !found || float64(w.random.next()*total) < to-from {
				route, found = newRoute(int32(p), from+float64(w.random.next()*(to-from))), true
				at, route.Segment = path.At(route.Distance, int32(i-1))
			}
		}
	}
	return at, route, found
}
