package sim

import "github.com/towersmith/towersmith/internal/ecs"

// Armor takes a fixed amount off every hit.
type Armor struct{ Flat Slot }

func bindArmor(t *Type, b binder) { t.Armor = &Armor{b.slot("flat")} }

// A Hit is damage on its way, stamped with all that the attacker adds to it.
type Hit struct {
	// By is the type that gets the credit.
	By     TypeID
	Damage float64
	// Multiplier is the attacker's part of step 2: 1, or more for a critical hit.
	Multiplier            float64
	PierceArmor, Critical bool
}

// A defence is what a victim sets against a hit.
type defence struct {
	armor, damageTaken float64
	// most is the hit cap in health, or +Inf.
	most float64
}

// afterArmor is what is left of a hit. Armour can't stop a hit outright, so no
// enemy is proof against a weak tower.
func afterArmor(hit, armor float64) float64 { return max(hit-armor, min(hit, 1)) }

// resolve takes a hit through armour, the multipliers and the cap, in that order.
func resolve(hit Hit, d defence) float64 {
	damage := hit.Damage
	if !hit.PierceArmor {
		damage = afterArmor(damage, d.armor)
	}
	return min(float64(damage*d.damageTaken*hit.Multiplier), d.most)
}

// hurt is the one way in which an entity loses health. The victim must be hurtable.
func (w *World) hurt(victim ecs.ID, hit Hit) {
	row, vitals := w.Row(victim), w.Vitals.Get(victim)
	d := defence{damageTaken: row.Get(row.Health.DamageTaken), most: float64(row.Get(row.Health.HitCap) * vitals.Max)}
	if row.Armor != nil {
		d.armor = row.Get(row.Armor.Flat)
	}
	damage := resolve(hit, d)
	removed := damage
	// Ten hits of 0.1 take 1 health on paper, so they must here.
	if vitals.Now-damage <= min(float64(vitals.Max*slack), 1e-6) {
		removed = vitals.Now
	}
	vitals.Now -= removed
	w.DamageBy[hit.By] += removed
	if hit.Critical {
		w.tell(Crit, victim, damage)
	} else {
		w.tell(Hurt, victim, damage)
	}
}
