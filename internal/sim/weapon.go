package sim

import "github.com/towersmith/towersmith/internal/ecs"

// Delivery is how a shot gets to its target.
type Delivery uint8

// The deliveries.
const (
	Instant Delivery = iota
	Projectile
)

var deliveries = map[string]Delivery{"instant": Instant, "projectile": Projectile}

// Weapon fires at the other side.
type Weapon struct {
	Range, Cooldown, Damage, FireRate  Slot
	Splash, CritChance, CritMultiplier Slot
	Target                             Order
	PierceArmor                        bool
	Delivery                           Delivery
	// Speed is a Projectile's.
	Speed Slot
}

// Gun is the state of one weapon.
type Gun struct {
	// Charge is the share of the cooldown that has passed. At 1 the gun is ready.
	Charge float64
	// Target is whom it last fired at.
	Target ecs.ID
}

func bindWeapon(t *Type, b binder) {
	delivery := b.inner("delivery")
	weapon := Weapon{
		Range: b.slot("range"), Cooldown: b.slot("cooldown"), Damage: b.slot("damage"), FireRate: b.slot("fireRate"),
		Splash: b.slot("splash"), CritChance: b.slot("critChance"), CritMultiplier: b.slot("critMultiplier"),
		Target: orders[b.get("target").text()], PierceArmor: b.get("pierceArmor").flag(),
		Delivery: deliveries[delivery.get("type").text()],
	}
	if weapon.Delivery == Projectile {
		weapon.Speed = delivery.slot("speed")
	}
	t.Weapons = append(t.Weapons, weapon)
}

func fitWeapons(w *World, id ecs.ID) { w.Guns.Resize(id, len(w.Row(id).Weapons), Gun{Charge: 1}) }

// DamagePerSecond is what a row's weapons deal to one unarmoured target, on average.
func (r *Row) DamagePerSecond() float64 {
	total := 0.0
	for _, weapon := range r.Weapons {
		hit := r.Get(weapon.Damage) * (1 + float64(r.Get(weapon.CritChance)*(r.Get(weapon.CritMultiplier)-1)))
		total += hit * r.Get(weapon.FireRate) / r.Get(weapon.Cooldown)
	}
	return total
}

// Reach is the longest range of a row's weapons.
func (r *Row) Reach() float64 {
	reach := 0.0
	for _, weapon := range r.Weapons {
		reach = max(reach, r.Get(weapon.Range))
	}
	return reach
}

func shoot(w *World) {
	w.indexTargets()
	w.shotCount, w.searched = 0, 0
	for _, id := range w.Guns.IDs() {
		row, guns := w.Row(id), w.Guns.Get(id)
		for i := range guns {
			if !w.slain(id) {
				w.operate(id, row, &row.Weapons[i], &guns[i])
			}
		}
	}
}

// patience is how many targets are looked at in one tick, before a gun that is
// due more shots than the limit is taken not to run out of them. Firing them all
// into a crowd would take hours.
const patience = 30_000_000

// operate charges a gun for one tick, and fires it as often as the charge
// allows. What is left over carries on, so rates are exact over time.
func (w *World) operate(id ecs.ID, row *Row, weapon *Weapon, gun *Gun) {
	rate := row.Get(weapon.FireRate)
	if rate == 0 {
		return
	}
	if gun.Charge < 1 {
		gun.Charge += tickTime * rate / row.Get(weapon.Cooldown)
	}
	var target ecs.ID
	for gun.Charge >= 1-slack && w.Err == nil {
		if !w.hurtable(target) || weapon.Target.dependsOnHealth() {
			if target = w.pick(id, row.Get(weapon.Range), weapon.Target); target == (ecs.ID{}) {
				gun.Charge = 1 // an idle weapon saves up no shots
				return
			}
		}
		if w.shotCount++; w.shotCount > MaxShotsPerTick || gun.Charge > MaxShotsPerTick && w.searched > patience {
			w.stop(row.Type, "1,000,000 shots in one tick")
			return
		}
		gun.Charge, gun.Target = gun.Charge-1, target
		w.fire(id, row, weapon, target)
	}
}

func (w *World) fire(id ecs.ID, row *Row, weapon *Weapon, target ecs.ID) {
	identity := w.Identities.Get(id)
	shot := Shot{
		Hit:    Hit{By: identity.Type, Damage: row.Get(weapon.Damage), Multiplier: 1, PierceArmor: weapon.PierceArmor},
		Side:   identity.Side,
		Splash: row.Get(weapon.Splash),
		Target: target,
		Aim:    *w.Positions.Get(target),
	}
	if w.random.chance(row.Get(weapon.CritChance)) {
		shot.Critical, shot.Multiplier = true, row.Get(weapon.CritMultiplier)
	}
	switch weapon.Delivery {
	case Instant:
		w.tellShot(Zapped, id, shot.Aim)
		w.land(&shot)
	case Projectile:
		w.tellShot(Fired, id, shot.Aim)
		shot.Speed, shot.Expires = row.Get(weapon.Speed), w.Tick+shotLife
		if flying, ok := w.newEntity(row.Type, *w.Positions.Get(id)); ok {
			w.Shots.Set(flying, shot)
		}
	}
}
