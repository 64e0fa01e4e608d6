package sim

import (
	"math"
	"slices"

	"github.com/towersmith/towersmith/internal/game/ecs"
)

// A DeliveryKind is how a shot gets to its target.
type DeliveryKind uint8

// The deliveries. Their values are part of the hash, so a new one goes last.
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
	Speed                     Slot   // Projectile, Straight
	FlightTime, MinRange      Slot   // Mortar
	Jumps, JumpRange, Falloff Slot   // Chain
	Angle                     Slot   // Cone
	Width                     Slot   // Beam
	Hits, Radius              Slot   // Straight
	Spread                    Slot   // Straight, Launch
	Object                    TypeID // Launch
	deliveryType
}

// A deliveryType is one word of a weapon's "delivery".
type deliveryType struct {
	kind DeliveryKind
	// bind reads its own fields, and is nil if it has none.
	bind func(*Delivery, binder)
	// deliver sends one shot on its way.
	deliver func(*World, firing)
	// fly moves a Shot for one tick, and reports whether it is over. It is nil for a delivery that makes no Shot.
	fly func(*World, ecs.ID, *Shot) bool
	// needsTarget says that a point is not enough to fire at, and fansOut that several shots spread over an angle.
	needsTarget, fansOut, hasMinRange bool
}

var deliveries = declareWords(map[string]deliveryType{
	"instant": {kind: Instant, deliver: deliverInstant, needsTarget: true},
	"projectile": {
		kind: Projectile, deliver: deliverProjectile, fly: flyProjectile, needsTarget: true,
		bind: func(d *Delivery, b binder) { d.Speed = b.slot("speed") },
	},
	"mortar": {
		kind: Mortar, deliver: deliverMortar, fly: flyMortar, hasMinRange: true,
		bind: func(d *Delivery, b binder) { d.FlightTime, d.MinRange = b.slot("flightTime"), b.slot("minRange") },
	},
	"chain": {kind: Chain, deliver: deliverChain, needsTarget: true, bind: func(d *Delivery, b binder) {
		d.Jumps, d.JumpRange, d.Falloff = b.slot("jumps"), b.slot("jumpRange"), b.slot("falloff")
	}},
	"cone": {kind: Cone, deliver: deliverCone, bind: func(d *Delivery, b binder) { d.Angle = b.slot("angle") }},
	"beam": {kind: Beam, deliver: deliverBeam, bind: func(d *Delivery, b binder) { d.Width = b.slot("width") }},
	"straight": {kind: Straight, deliver: deliverStraight, fly: flyStraight, fansOut: true, bind: func(d *Delivery, b binder) {
		d.Speed, d.Hits, d.Radius, d.Spread = b.slot("speed"), b.slot("hits"), b.slot("radius"), b.slot("spread")
	}},
	"launch": {kind: Launch, deliver: deliverLaunch, fansOut: true, bind: func(d *Delivery, b binder) {
		d.Object, d.Spread = b.program.typeRef(b.get("entity").text()), b.slot("spread")
	}},
}, "delivery.type")

func bindDelivery(b binder) Delivery {
	how := deliveries[b.get("type").text()]
	d := Delivery{Kind: how.kind, deliveryType: how}
	if how.bind != nil {
		how.bind(&d, b)
	}
	return d
}

// A firing is one shot as it leaves its weapon. It is passed by value, which keeps it off the heap.
type firing struct {
	hit     preparedHit
	shooter ecs.ID
	side    Side
	row     *Row
	weapon  *Weapon
	// way is one tile long.
	from, way Vec
	aim
}

// end returns the farthest point that the shot can reach.
func (f *firing) end() Vec { return f.from.Add(f.way.Scale(f.row.Get(f.weapon.Range))) }

func deliverInstant(w *World, f firing) {
	emitShot(w, Zapped, f.shooter, f.at, f.weapon, 0)
	hitOrSplash(w, &f.hit, f.side, f.aim, f.row.Get(f.weapon.Splash))
}

func deliverCone(w *World, f firing) {
	angle := f.row.Get(f.weapon.Angle)
	least := heading(angle / 2).X
	emitShot(w, Sprayed, f.shooter, f.end(), f.weapon, angle)
	hitArea(w, &f.hit, f.side, f.from, f.row.Get(f.weapon.Range), func(offset Vec) bool { return offset.Dot(f.way) >= float64(least*offset.Len())-epsilon })
}

func deliverBeam(w *World, f firing) {
	reach, half := f.row.Get(f.weapon.Range), float64(f.row.Get(f.weapon.Width)/2)
	emitShot(w, Beamed, f.shooter, f.end(), f.weapon, 2*half)
	hitArea(w, &f.hit, f.side, f.from, reach+half, func(offset Vec) bool {
		along := offset.Dot(f.way)
		return along >= -epsilon && along <= reach+epsilon && math.Abs(offset.Dot(Vec{-f.way.Y, f.way.X})) <= half+epsilon
	})
}

func deliverLaunch(w *World, f firing) {
	emitShot(w, Fired, f.shooter, f.end(), f.weapon, 0)
	identity, splash := childIdentity(w, f.weapon.Object, f.shooter, w.Identities.Get(f.shooter)), f.row.Get(f.weapon.Splash)
	identity.Facing = f.way
	if object, ok := createEntity(w, identity, f.from, routeOf(w, f.shooter)); ok {
		w.carriedHits.Set(object, carriedHit{f.hit.Hit, splash})
		storeHit(w, object, &f.hit)
	}
}

func deliverChain(w *World, f firing) {
	row, weapon, b, from, next, mark := f.row, f.weapon, &f.hit, f.from, f.target, len(w.stack)
	for jump := 0.0; w.Identities.Has(next) && spendBudget(w, row.Type); jump++ {
		to := *w.Positions.Get(next)
		w.record(Event{Kind: Arced, Entity: f.shooter, Type: row.Type, Side: f.side, At: from, To: to, Amount: jump, Color: weapon.Color, Picture: weapon.Shot})
		landHit(w, b, next)
		w.stack = append(w.stack, next)
		if jump >= row.Get(weapon.Jumps) {
			break
		}
		before, hit := w.searched, w.stack[mark:]
		from, b.Damage = to, product(b.Damage, row.Get(weapon.Falloff))
		next = bestTarget(w, f.side.other(), from, row.Get(weapon.JumpRange), nearestFirst, from, func(other ecs.ID) bool {
			return other != b.Spared && canTarget(w, b.Source, weapon, other) && !slices.Contains(hit, other)
		})
		countSearched(w, len(hit)*(w.searched-before)/8)
	}
	w.stack = w.stack[:mark]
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
	w.record(Event{Kind: Blasted, Type: b.spec.attacker, Side: side, At: at.at, Amount: splash, Picture: b.spec.impact})
	b.splashes = true
	hitArea(w, b, side, at.at, splash, func(Vec) bool { return true })
}
