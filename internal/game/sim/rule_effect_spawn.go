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
	// entity is worked out for each one that appears.
	entity, count amount
	place         placement
	// limit may be +Inf.
	spread, limit amount
}

func readSpawner(p *Program, f fields) spawner {
	return spawner{recordAmount(f.get("entity"), p.typeRef), f.amount("count"), placements[f.get("place").text()], f.amount("spread"), f.amount("limit")}
}

func (s spawner) spawn(w *World, ctx *ruleContext, host ecs.ID) {
	centre, known := positionOf(w, ctx, host)
	if !known {
		forNobody(w)
		return
	}
	hostRoute := routeOf(w, host)
	if host == ctx.Self {
		hostRoute = ctx.Route
	}
	wanted := max(roundDown(s.count.of(w, ctx)), 0)
	count := int(min(wanted, s.room(w, ctx), MaxEntities+1))
	inVainIf(w, count <= 0, "its limit had been reached")
	inVainIf(w, wanted == 0, "its count was 0")
	facing, spread := ctx.At.Toward(ctx.OtherAt, ctx.Facing), s.spread.of(w, ctx)
	if host == thePoint {
		facing = ctx.Heading
	}
	for i := range count {
		where, found := s.place(w, site{centre, facing.Turned(360 * float64(i) / float64(count)), hostRoute}, spread)
		entity := TypeID(s.entity.of(w, ctx))
		if !found || entity < 0 {
			inVainIf(w, i == 0, namesNoEntity)
			inVainIf(w, i == 0 && !found, "there was no path within its spread")
			return
		}
		identity := childIdentity(w, entity, ctx.Self, &ctx.Identity)
		identity.Facing = where.facing
		if _, ok := createEntity(w, identity, where.at, where.route); !ok {
			return
		}
	}
}

// room is how many more the limit allows. If a formula names the entity, all that the rule's own has spawned count.
func (s spawner) room(w *World, ctx *ruleContext) float64 {
	room := roundDown(s.limit.of(w, ctx))
	if !math.IsInf(room, 1) {
		countSearched(w, len(w.Identities.IDs()))
		for _, id := range w.Identities.IDs() {
			if identity := w.Identities.Get(id); identity.Owner == ctx.Self && (s.entity.formula != nil || identity.Type == TypeID(s.entity.constant)) && w.active(id) {
				room--
			}
		}
	}
	return room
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
