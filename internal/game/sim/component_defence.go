package sim

import (
	"slices"

	"github.com/towersmith/towersmith/internal/format/xslices"
	"github.com/towersmith/towersmith/internal/game/ecs"
)

func init() {
	declareComponent("armor", component{bind: func(t *Type, b binder) { t.Armor = &Armor{b.slot("flat")} }})
	declareComponent("resistances", component{bind: func(t *Type, b binder) { t.resistances = b.factors() }})
	declareComponent("immunity", component{bind: bindImmunity})
	declareComponent("stealth", component{bind: func(t *Type, b binder) { t.Stealth = &Stealth{b.filter("seenBy")} }})
	declareComponent("shield", component{bind: bindShield, onType: alignCharges, onNumbers: scaleShields})
}

// Armor takes a fixed amount off every hit.
type Armor struct{ Flat Slot }

// A factor multiplies one type of damage.
type factor struct {
	damageType Name
	slot       Slot
}

func (b binder) factors() []factor {
	factors := readEntries(b.fields, func(key string, _ fields) factor { return factor{nameOf(key), b.slot(key)} })
	for _, key := range b.neutralKeys() {
		factors = append(factors, factor{nameOf(key), b.slot(key)})
	}
	return factors
}

func (r *Row) factorFor(factors []factor, damageType Name) float64 {
	for _, f := range factors {
		if f.damageType == damageType {
			return r.Get(f.slot)
		}
	}
	return 1
}

// An immunity keeps off some statuses, and some attackers.
type immunity struct {
	statuses []StatusID
	from     Filter
}

var immunities = declareTypeField[[]immunity]()

func bindImmunity(t *Type, b binder) {
	i := immunity{xslices.Map(b.get("statuses").texts(), b.program.statusRef), b.filter("from")}
	immunities.set(t, append(immunities.of(t), i))
}

func (t *Type) immuneToStatus(status StatusID) bool {
	return slices.ContainsFunc(immunities.of(t), func(i immunity) bool { return slices.Contains(i.statuses, status) })
}

func (t *Type) immuneTo(attacker *Type) bool {
	return slices.ContainsFunc(immunities.of(t), func(i immunity) bool { return i.from.selects(attacker) })
}

// Stealth keeps weapons from aiming at an entity.
type Stealth struct{ seenBy Filter }

// Sees reports whether a type's weapons can aim at another.
func (t *Type) Sees(other *Type) bool { return other.Stealth == nil || other.Stealth.seenBy.selects(t) }

// Shield takes damage before health does.
type Shield struct {
	Max, Regen, Delay Slot
	Color             string
	wear              []factor
}

// A Charge is what is left of one shield, the maximum that it is a share of, and the tick of its last hit.
type Charge struct {
	Shield   Name
	Now, Max float64
	HitAt    int64
	// Lost is the share that it lacked when its maximum last changed, which a maximum of 0 can't tell.
	Lost float64
}

func (c Charge) of() Name { return c.Shield }

func (c Charge) after(ticks int64) Charge {
	c.HitAt += ticks
	return c
}

func bindShield(t *Type, b binder) {
	t.names.shields = append(t.names.shields, nameOf(b.own))
	t.Shields = append(t.Shields, Shield{b.slot("max"), b.slot("regen"), b.slot("delay"), b.get("color").text(), b.inner("wear").factors()})
}

func alignCharges(w *World, id ecs.ID) {
	w.Charges.align(w, id, func(t *Type) []Name { return t.names.shields }, func(i int) Charge { return Charge{Shield: w.Row(id).names.shields[i]} })
}

// scaleShields keeps the share of each shield through a change of its maximum.
func scaleShields(w *World, id ecs.ID) {
	row := w.Row(id)
	for i, shield := range row.Shields {
		if c, full := &w.Charges.Get(id)[i], row.Get(shield.Max); c.Max != full {
			if c.Max > 0 {
				c.Lost = 1 - c.Now/c.Max
			}
			c.Now, c.Max = float64((1-c.Lost)*full), full
		}
	}
}

func tickShields(w *World) {
	for _, id := range w.Charges.IDs() {
		row := w.Row(id)
		for i, shield := range row.Shields {
			if c := &w.Charges.Get(id)[i]; c.Now < c.Max && w.Tick > c.HitAt+TickAt(row.Get(shield.Delay)) {
				c.Now = min(c.Now+float64(row.Get(shield.Regen)*tickTime), c.Max)
			}
		}
	}
}

// ShieldLeft returns what is left of all of an entity's shields, the extra one included.
func (w *World) ShieldLeft(id ecs.ID) float64 {
	left := 0.0
	if w.Vitals.Has(id) {
		left = w.Vitals.Get(id).ExtraShield
	}
	for _, c := range w.Charges.Get(id) {
		left += c.Now
	}
	return left
}

// drainShield takes damage out of a shield that each point of it wears by some amount, and returns what gets through.
func drainShield(shield *float64, damage, wear float64) float64 {
	if *shield <= 0 {
		return damage
	}
	if cost := product(damage, wear); cost < *shield-epsilon || wear == 0 {
		*shield -= cost
		return 0
	}
	through := damage - *shield/wear
	*shield = 0
	if through <= epsilon {
		return 0
	}
	return through
}

// absorbDamage takes damage through an entity's shields, from the outermost in.
func absorbDamage(w *World, id ecs.ID, damage float64, damageType Name) float64 {
	row := w.Row(id)
	damage = drainShield(&w.Vitals.Get(id).ExtraShield, damage, 1)
	for i := range row.Shields {
		c := &w.Charges.Get(id)[i]
		c.HitAt, damage = w.Tick, drainShield(&c.Now, damage, row.factorFor(row.Shields[i].wear, damageType))
	}
	return damage
}
