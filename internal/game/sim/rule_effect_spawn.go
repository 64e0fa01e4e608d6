package sim

import (
	"math"

	"github.com/towersmith/towersmith/internal/game/ecs"
)

// A site is where a new entity appears, the route that it takes, and the way that it faces.
type site struct {
	at, facing Vec
	route      Route
}

// A placement finds the site of a new entity from that of the effect's target.
type placement func(w *World, host site, spread float64) (s site, found bool)

var placements = declareWords(map[string]placement{
	"here": func(_ *World, host site, _ float64) (site, bool) { return host, true },
	"around": func(w *World, host site, spread float64) (site, bool) {
		return site{host.at.Add(heading(w.random.next() * 360).Scale(math.Sqrt(w.random.next()) * spread)), host.facing, noRoute}, true
	},
	"path": siteOnPath,
	"start": func(w *World, host site, _ float64) (site, bool) {
		if len(w.Program.Stage.Paths) == 0 {
			return site{}, false
		}
		return entrance(w, max(host.route.Path, 0), host.facing), true
	},
	"edge": func(w *World, host site, _ float64) (site, bool) { return entrance(w, -1, host.facing), true },
}, "do.place")

// A spawner is the effect that brings new entities.
type spawner struct {
	entity TypeID
	count  amount
	place  placement
	// limit may be +Inf.
	spread, limit float64
}

func readSpawner(p *Program, f fields) spawner {
	return spawner{p.typeRef(f.get("entity")), readAmount(p, f, "count"), placements[f.get("place").text()], f.get("spread").number(), f.get("limit").number()}
}

func (s spawner) spawn(w *World, ctx *ruleContext, host ecs.ID) {
	centre, known := positionOf(w, ctx, host)
	if !known {
		return
	}
	hostRoute := routeOf(w, host)
	if host == ctx.Self {
		hostRoute = ctx.Route
	}
	count := int(min(max(roundDown(s.count.of(w, ctx)), 0), s.limit-s.alive(w, ctx.Self), MaxEntities+1))
	facing := ctx.At.Toward(ctx.OtherAt, ctx.Facing)
	for i := range count {
		where, found := s.place(w, site{centre, facing.Turned(360 * float64(i) / float64(count)), hostRoute}, s.spread)
		if !found {
			return
		}
		identity := childIdentity(w, s.entity, ctx.Self, &ctx.Identity)
		identity.Facing = where.facing
		if _, ok := createEntity(w, identity, where.at, where.route); !ok {
			return
		}
	}
}

// alive counts what an owner has spawned of the entity, where a limit makes that matter.
func (s spawner) alive(w *World, owner ecs.ID) float64 {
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

// siteOnPath picks a random point of the paths within reach, by reservoir sampling over their stretches.
func siteOnPath(w *World, host site, reach float64) (s site, found bool) {
	s.facing = host.facing
	total := 0.0
	for p := range w.Program.Stage.Paths {
		path := &w.Program.Stage.Paths[p]
		countSearched(w, len(path.Points))
		for i := range path.segments {
			from, to, within := path.segments[i].chord(host.at, reach)
			if !within {
				continue
			}
			total += to - from
			if !found || float64(w.random.next()*total) < to-from {
				s.route, found = newRoute(int32(p), from+float64(w.random.next()*(to-from))), true
				s.at, s.route.Segment = path.At(s.route.Distance, int32(i))
			}
		}
	}
	return s, found
}
