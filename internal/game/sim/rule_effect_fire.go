package sim

import "github.com/towersmith/towersmith/internal/game/ecs"

// A ruleAim is where a rule fires a weapon. The zero ruleAim is where the weapon itself would.
type ruleAim struct{ atOther, atEach, sparesOther bool }

var ruleAims = declareWords(map[string]ruleAim{"own": {}, "other": {atOther: true}, "each": {atOther: true, atEach: true}, "past": {sparesOther: true}}, "do.aim")

// readFire reads the effect that fires one weapon, or with no name all. What has just vanished can still fire.
func readFire(p *Program, f fields) step {
	name, how := f.get("weapon").name(), ruleAims[f.get("aim").text()]
	return onPlaces(p, f, func(w *World, ctx *ruleContext, id ecs.ID) {
		if !w.Identities.Has(id) {
			forNobody(w)
			return
		}
		fired, why := false, "{} has no such weapon"
		for i := 0; w.Identities.Has(id) && i < len(w.Row(id).Weapons); i++ {
			switch weapon := &w.Row(id).Weapons[i]; {
			case name != 0 && name != weapon.id:
			case !canAfford(w, id, weapon):
				why = "{} lacked what the weapon spends"
			case how.fire(w, ctx, id, weapon):
				fired = true
			default:
				why = "the weapon had nobody to fire at"
			}
		}
		inVainIf(w, !fired, why)
	})
}

func (how ruleAim) fire(w *World, ctx *ruleContext, id ecs.ID, weapon *Weapon) (fired bool) {
	var spared ecs.ID
	if how.sparesOther {
		spared = ctx.Other
	}
	at := aim{ctx.Other, ctx.OtherAt}
	if how.atEach {
		at = aim{}
		if w.Identities.Has(ctx.Each) {
			at = aimAt(w, ctx.Each)
		}
	}
	found := at.target != ecs.ID{} && at.target != id
	if w.Identities.Has(at.target) && w.Identities.Get(at.target).Side == w.Identities.Get(id).Side {
		at.target = ecs.ID{} // a weapon hits only the other side
	}
	if !how.atOther {
		at, found = takeAim(w, id, weapon, spared)
	}
	if !found && !how.atOther && !weapon.needsTarget { // it fires the way that it faces
		at, found = aim{at: w.Positions.Get(id).Add(w.Identities.Get(id).Facing.Scale(w.Row(id).Get(weapon.Range)))}, true
	}
	if found {
		fireWeapon(w, id, weapon, at, spared)
	}
	return found
}
