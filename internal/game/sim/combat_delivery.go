package sim

import (
	"math"
	"slices"

	"github.com/towersmith/towersmith/internal/game/ecs"
)

// A DeliveryKind is how a shot gets to its target.
type DeliveryKind uint8

// The deliveries.
const (
	Instant DeliveryKind = iota
	Projectile
	Mortar
	Chain
	Cone
	Beam
	Straight
	Launch
)

// A Delivery is a kind with its numbers. Only those of its own kind are slots.
type Delivery struct {
	Kind                      DeliveryKind
	Speed                     Slot // Projectile, Straight
	FlightTime, MinRange      Slot // Mortar
	Jumps, JumpRange, Falloff Slot // Chain
	Angle                     Slot // Cone
	Width                     Slot // Beam
	Hits, Radius              Slot // Straight
	Spread                    Slot // Straight, Launch
	Object                    TypeID
}

func bindDelivery(b binder) Delivery {
	d := Delivery{Kind: DeliveryKind(b.get("type").choice())}
	switch d.Kind {
	case Instant:
	case Projectile:
		d.Speed = b.slot("speed")
	case Mortar:
		d.FlightTime, d.MinRange = b.slot("flightTime"), b.slot("minRange")
	case Chain:
		d.Jumps, d.JumpRange, d.Falloff = b.slot("jumps"), b.slot("jumpRange"), b.slot("falloff")
	case Cone:
		d.Angle = b.slot("angle")
	case Beam:
		d.Width = b.slot("width")
	case Straight:
		d.Speed, d.Hits, d.Radius, d.Spread = b.slot("speed"), b.slot("hits"), b.slot("radius"), b.slot("spread")
	case Launch:
		d.Object, d.Spread = b.program.typeRef(b.get("entity")), b.slot("spread")
	}
	return d
}

// homes reports whether it needs someone to fire at, and not only a point.
func (d *Delivery) homes() bool { return d.Kind == Instant || d.Kind == Projectile || d.Kind == Chain }

func (d *Delivery) fansOut() bool { return d.Kind == Straight || d.Kind == Launch }

// deliver sends one shot on its way, which is one tile long.
func deliver(w *World, id ecs.ID, weapon *Weapon, b *preparedHit, at aim, way Vec) {
	row, from, side := w.Row(id), *w.Positions.Get(id), w.Identities.Get(id).Side
	reach, splash := row.Get(weapon.Range), row.Get(weapon.Splash)
	end := from.Add(way.Scale(reach))
	switch weapon.Kind {
	case Instant:
		emitShot(w, Zapped, id, at.at, weapon.Color, 0)
		hitOrSplash(w, b, side, at, splash)
	case Chain:
		chain(w, id, weapon, b, at.target)
	case Cone:
		angle := row.Get(weapon.Angle)
		least := heading(angle / 2).X
		emitShot(w, Sprayed, id, end, weapon.Color, angle)
		hitArea(w, b, side, from, reach, func(offset Vec) bool { return offset.Dot(way) >= float64(least*offset.Len())-epsilon })
	case Beam:
		half := float64(row.Get(weapon.Width) / 2)
		emitShot(w, Beamed, id, end, weapon.Color, 2*half)
		hitArea(w, b, side, from, reach+half, func(offset Vec) bool {
			along := offset.Dot(way)
			return along >= -epsilon && along <= reach+epsilon && math.Abs(offset.Dot(Vec{-way.Y, way.X})) <= half+epsilon
		})
	case Launch:
		emitShot(w, Fired, id, end, weapon.Color, 0)
		identity := childIdentity(w, weapon.Object, id, w.Identities.Get(id))
		identity.Facing = way
		if object, ok := createEntity(w, identity, from, routeOf(w, id)); ok {
			w.carriedHits.Set(object, carriedHit{b.Hit, splash})
			storeHit(w, object, b)
		}
	default:
		if weapon.Kind == Straight {
			at = aim{at: end}
		}
		emitShot(w, Fired, id, at.at, weapon.Color, 0)
		loose(w, id, weapon, b, at)
	}
}

// hitArea hits each foe in reach whose offset from a centre is covered, oldest first.
func hitArea(w *World, b *preparedHit, side Side, centre Vec, reach float64, covers func(offset Vec) bool) {
	mark := len(w.stack)
	pushNear(w, side.other(), centre, reach)
	for _, victim := range filterStack(w, mark, func(id ecs.ID) bool { return covers(w.Positions.Get(id).Sub(centre)) }) {
		landHit(w, b, victim)
	}
	w.stack = w.stack[:mark]
}

// hitOrSplash hits a target, or with splash all that are near the point.
func hitOrSplash(w *World, b *preparedHit, side Side, at aim, splash float64) {
	if splash == 0 {
		landHit(w, b, at.target)
		return
	}
	w.record(Event{Kind: Blasted, Type: b.spec.attacker, Side: side, At: at.at, Amount: splash})
	hitArea(w, b, side, at.at, splash, func(Vec) bool { return true })
}

func chain(w *World, id ecs.ID, weapon *Weapon, b *preparedHit, next ecs.ID) {
	row, from, side, mark := w.Row(id), *w.Positions.Get(id), w.Identities.Get(id).Side, len(w.stack)
	for jump := 0.0; w.Identities.Has(next) && spendBudget(w, row.Type); jump++ {
		to := *w.Positions.Get(next)
		w.record(Event{Kind: Arced, Entity: id, Type: row.Type, Side: side, At: from, To: to, Amount: jump, Color: weapon.Color})
		landHit(w, b, next)
		w.stack = append(w.stack, next)
		if jump >= row.Get(weapon.Jumps) {
			break
		}
		before, hit := w.searched, w.stack[mark:]
		from, b.Damage = to, product(b.Damage, row.Get(weapon.Falloff))
		next = bestTarget(w, side.other(), from, row.Get(weapon.JumpRange), Nearest, from, func(other ecs.ID) bool {
			return other != b.Spared && canTarget(w, weapon, other) && !slices.Contains(hit, other)
		})
		countSearched(w, len(hit)*(w.searched-before)/8)
	}
	w.stack = w.stack[:mark]
}
