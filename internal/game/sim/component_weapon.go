package sim

import (
	"cmp"
	"math"

	"github.com/towersmith/towersmith/internal/game/ecs"
)

// Weapon fires at the other side.
type Weapon struct {
	Range, Cooldown, Damage, FireRate  Slot
	Splash, CritChance, CritMultiplier Slot
	Shots                              Slot
	// Manual says that the player aims and fires it.
	Manual bool
	// Color is empty for the usual one.
	Color string
	// Shot is nil for the usual one.
	Shot *Picture
	Delivery

	order  *order
	prefer *compiled
	spec   hitSpec
	id     Name
	spends []counterCost
}

// A counterCost is what a firing takes from a counter.
type counterCost struct {
	counter Name
	cost    Slot
}

// WeaponState is the state of one weapon.
type WeaponState struct {
	Weapon Name
	// Charge is the share of the cooldown that has passed. At 1 the weapon is ready.
	Charge float64
	// Target is whom it last fired at, and Streak how often in a row it had done so before that.
	Target ecs.ID
	Streak int64
}

func (g WeaponState) of() Name                { return g.Weapon }
func (g WeaponState) after(int64) WeaponState { return g }

var manualTriggers = declareWords(map[string]bool{"auto": false, "pointer": true}, "weapon.trigger")

func init() { declareComponent("weapon", component{bind: bindWeapon, onType: alignWeaponStates}) }

func bindWeapon(t *Type, b binder) {
	weapon := Weapon{
		Range: b.slot("range"), Cooldown: b.slot("cooldown"), FireRate: b.slot("fireRate"), Shots: b.slot("shots"),
		Splash: b.slot("splash"), CritChance: b.slot("critChance"), CritMultiplier: b.slot("critMultiplier"),
		order: orders[b.get("target").text()], Manual: manualTriggers[b.get("trigger").text()], Color: b.get("color").text(),
		prefer: b.get("prefer").compile(nil), Delivery: bindDelivery(b.inner("delivery")), spec: b.hitSpec(), id: nameOf(b.own),
	}
	weapon.Damage = weapon.spec.damage
	weapon.Shot, weapon.spec.impact = readShot(b.get("shot")), readImpact(b.get("impact"))
	for counter := range b.value.Get("spends").Members() {
		weapon.spends = append(weapon.spends, counterCost{nameOf(counter), b.inner("spends").slot(counter)})
	}
	t.Weapons, t.names.weapons = append(t.Weapons, weapon), append(t.names.weapons, weapon.id)
}

func alignWeaponStates(w *World, id ecs.ID) {
	w.WeaponStates.align(w, id, func(t *Type) []Name { return t.names.weapons }, func(i int) WeaponState { return WeaponState{Weapon: w.Row(id).names.weapons[i], Charge: 1} })
}

// FiringRange returns the distances between which all the weapons of a row can fire, or zeros.
func (r *Row) FiringRange() (least, most float64) {
	most = r.Reach()
	for _, weapon := range r.Weapons {
		most = min(most, r.Get(weapon.Range))
		if weapon.Kind == Mortar {
			least = max(least, r.Get(weapon.MinRange))
		}
	}
	return least, most
}

// Reach is the longest range of a row's weapons.
func (r *Row) Reach() float64 {
	reach := 0.0
	for _, weapon := range r.Weapons {
		reach = max(reach, r.Get(weapon.Range))
	}
	return reach
}

// ShownReach is the range that is drawn around it: its weapons', or else its rules'.
func (r *Row) ShownReach() float64 { return cmp.Or(r.Reach(), r.RuleReach) }

// An aim is a point to fire at, and whoever is meant there, if anyone.
type aim struct {
	target ecs.ID
	at     Vec
}

func aimAt(w *World, id ecs.ID) aim { return aim{id, *w.Positions.Get(id)} }

func tickWeapons(w *World) {
	for _, id := range w.WeaponStates.Pin() {
		asleep := &w.sleeps[id.Slot]
		if w.moveClock < asleep.weapons || !w.takesTurn(id) {
			continue
		}
		states, clearance := w.WeaponStates.Get(id), math.Inf(1)
		if asleep.charging > 0 && states[0].Charge+asleep.charging < 1-epsilon {
			states[0].Charge += asleep.charging
			continue
		}
		for i := range states {
			row, state := w.Row(id), &states[i]
			weapon, room := &row.Weapons[i], 0.0
			switch rate := row.Get(weapon.FireRate); {
			case rate == 0:
			case state.Charge < 1:
				gain := tickTime * rate / row.Get(weapon.Cooldown)
				if len(states) == 1 {
					asleep.charging = gain
				}
				state.Charge += gain
				if state.Charge >= 1-epsilon {
					fireWhileCharged(w, id, weapon, state)
				}
			default:
				room = weaponClearance(w, id, i)
				if room == 0 {
					fireWhileCharged(w, id, weapon, state)
				}
			}
			clearance = clamp(room, 0, clearance)
		}
		if clearance > 0 {
			w.sleeps[id.Slot].weapons = wakeTime(w, clearance)
		}
	}
	w.WeaponStates.Unpin()
	w.clicked = false
}

// weaponClearance returns the clearance of a weapon that is ready. At 0, it has to try to fire.
func weaponClearance(w *World, id ecs.ID, i int) float64 {
	row := w.Row(id)
	weapon := &row.Weapons[i]
	if weapon.Manual || weapon.order.random { // it needs no target, or draws on the generator with none
		return 0
	}
	return clearanceOf(w, &w.shortlists[id.Slot][weaponShortlists+i], w.Identities.Get(id).Side.other(), *w.Positions.Get(id), row.Get(weapon.Range), weapon.aimsAt)
}

// fireWhileCharged fires a weapon as often as its charge allows. What is left over carries on, so rates are exact over time.
func fireWhileCharged(w *World, id ecs.ID, weapon *Weapon, state *WeaponState) {
	var at aim
	for state.Charge >= 1-epsilon && w.Err == nil {
		ready := canAfford(w, id, weapon) && (!weapon.Manual || w.Firing || w.clicked)
		if ready && (!weapon.order.steady || weapon.prefer != nil || !canTarget(w, id, weapon, at.target)) {
			at, ready = takeAim(w, id, weapon, ecs.ID{})
		}
		if !ready {
			state.Charge = 1 // an idle weapon saves up no shots
			return
		}
		if state.Charge > MaxShotsPerTick && w.searched > hopelessSearches {
			stopAtLimit(w, w.Row(id).Type, eventLimit)
			return
		}
		state.Streak++
		if at.target != state.Target || at.target == (ecs.ID{}) {
			state.Streak = 0
		}
		state.Charge, state.Target = state.Charge-1, at.target
		fireWeapon(w, id, weapon, at, ecs.ID{})
	}
}

func canAfford(w *World, id ecs.ID, weapon *Weapon) bool {
	for _, e := range weapon.spends {
		if !atLeast(counterValue(w, id, e.counter), w.Row(id).Get(e.cost)) {
			return false
		}
	}
	return true
}

// aimsAt reports whether a weapon can aim at entities of a type.
func (weapon *Weapon) aimsAt(t *Type) bool {
	return weapon.spec.harms(t) && weapon.spec.attacker.Sees(t)
}

// canTarget reports whether a weapon can aim at an entity, wherever that is.
func canTarget(w *World, shooter ecs.ID, weapon *Weapon, id ecs.ID) bool {
	return w.hurtable(id) && weapon.aimsAt(w.Row(id).Type) && weapon.spec.only.admitsFor(w, shooter, id)
}

// canAim is canTarget for a shooter, which may have to keep its distance.
func canAim(w *World, shooter ecs.ID, weapon *Weapon, id ecs.ID) bool {
	return canTarget(w, shooter, weapon, id) &&
		(!weapon.hasMinRange || w.Positions.Get(id).Sub(*w.Positions.Get(shooter)).Len() >= w.Row(shooter).Get(weapon.MinRange)-epsilon)
}

// takeAim returns where a weapon would fire, and whether it has anything to fire at.
func takeAim(w *World, id ecs.ID, weapon *Weapon, spared ecs.ID) (aim, bool) {
	from, reach := *w.Positions.Get(id), w.Row(id).Get(weapon.Range)
	order, nearTo := weapon.order, from
	if weapon.Manual && w.Pointing {
		if !weapon.needsTarget {
			at, _ := from.Approach(w.Pointer, reach)
			return aim{at: at}, true
		}
		order, nearTo = nearestFirst, w.Pointer
	}
	var target ecs.ID
	if weapon.prefer == nil && weapon.spec.only.where == nil {
		target = bestTarget(w, w.Identities.Get(id).Side.other(), from, reach, order, nearTo, func(other ecs.ID) bool { return other != spared && canAim(w, id, weapon, other) })
	} else { // formulas are asked in an order that no short cut can change
		mark := len(w.stack)
		if found := pushAims(w, id, weapon, order, nearTo, ecs.ID{}, spared); len(found) > 0 {
			target = found[0]
		}
		w.stack = w.stack[:mark]
	}
	if target == (ecs.ID{}) {
		return aim{}, false
	}
	return aimAt(w, target), true
}

// pushAims adds to the stack all that a weapon can aim at, but for two, and returns them with the best first.
func pushAims(w *World, id ecs.ID, weapon *Weapon, order *order, nearTo Vec, taken, spared ecs.ID) []ecs.ID {
	mark := len(w.stack)
	pushNear(w, w.Identities.Get(id).Side.other(), *w.Positions.Get(id), w.Row(id).Get(weapon.Range))
	found := filterStack(w, mark, func(other ecs.ID) bool { return other != taken && other != spared && canAim(w, id, weapon, other) })
	sortByOrder(w, found, order, nearTo)
	if weapon.prefer != nil {
		sortByPreference(w, found, weapon.prefer, queryContext(w, id, ecs.ID{}))
	}
	return found
}

// fireWeapon fires all of a weapon's shots. They fan out, or each takes the next target.
func fireWeapon(w *World, id ecs.ID, weapon *Weapon, first aim, spared ecs.ID) {
	beforeFiring(w, id)
	row, identity, from := w.Row(id), w.Identities.Get(id), *w.Positions.Get(id)
	side := identity.Side
	shots, mark, facing := int(row.Get(weapon.Shots)), len(w.stack), from.Toward(first.at, identity.Facing)
	if row.Steering == nil { // else it faces the way that it goes
		identity.Facing = facing
	}
	var others []ecs.ID
	if shots > 1 && !weapon.fansOut {
		others = pushAims(w, id, weapon, weapon.order, from, first.target, spared)
	}
	for i := 0; i < shots && spendBudget(w, row.Type); i++ {
		at, way := first, facing
		if turn := i % (len(others) + 1); turn > 0 {
			at = aimAt(w, others[turn-1])
			way = from.Toward(at.at, facing)
		} else if weapon.fansOut {
			way = facing.Turned(fanAngle(i, shots, row.Get(weapon.Spread)))
		}
		b := prepareHit(w, id, &weapon.spec)
		b.Spared = spared
		if w.random.chance(row.Get(weapon.CritChance)) {
			b.Critical, b.Multiplier = true, row.Get(weapon.CritMultiplier)
		}
		weapon.deliver(w, firing{b, id, side, w.Row(id), weapon, *w.Positions.Get(id), way, at})
	}
	w.stack = w.stack[:mark]
	for _, e := range weapon.spends {
		setCounter(w, id, counterIndex(w, id, e.counter), counterValue(w, id, e.counter)-w.Row(id).Get(e.cost))
	}
	raise(w, ruleEvent{kind: onFire, subject: id, other: first.target, about: about{Attacker: id, Victim: first.target}})
}

// fanAngle spreads shots evenly over an angle. In a full ring, the first goes straight ahead.
func fanAngle(i, shots int, spread float64) float64 {
	switch {
	case shots == 1:
		return 0
	case spread >= 360:
		return 360 * float64(i) / float64(shots)
	default:
		return float64(spread * (float64(i)/float64(shots-1) - 0.5))
	}
}
