package bot

import (
	"math"
	"slices"

	"github.com/towersmith/towersmith/internal/game/sim"
)

// A power is what an entity does to foes within some reach, while they are there.
type power struct {
	blind, reach float64
	// harm is the damage a second to each of the forecast's foes.
	harm []float64
	// debuff is the share that it adds to what others do there, by slowing or weakening.
	debuff float64
}

// A capability is all that an entity can do, wherever it stands.
type capability struct {
	row    *sim.Row
	powers []power
	// income is in gold a second.
	income float64
}

// An evaluator works out capabilities, under one set of cards.
type evaluator struct {
	*Bot
	rows         sim.Rows
	victims      []*sim.Row
	capabilities map[*sim.Row]*capability
	// debuffs caches debuffOf for each status, by the first of its modifiers.
	debuffs map[*sim.Modifier]float64
}

func (b *Bot) newEvaluator(rows sim.Rows) *evaluator {
	e := &evaluator{Bot: b, rows: rows, capabilities: map[*sim.Row]*capability{}, debuffs: map[*sim.Modifier]float64{}}
	for _, f := range b.forecast.foes {
		e.victims = append(e.victims, rows.In(f.Setting))
	}
	return e
}

// These are estimates of what could be known only by playing.
const (
	// fightSeconds is how long a wave keeps a tower busy, and so how long a fighter that it spawns may last.
	fightSeconds = 15
	// rareEvents is how often a second a rule runs whose event can't be foreseen.
	rareEvents = 0.15
	// bonusWorth is what a bonus adds, on average.
	bonusWorth = 0.3
	// dotShare is the share of a status's damage that is dealt before something else kills its bearer.
	dotShare = 0.65
	// mostSpawnDepth is how many generations of spawns count.
	mostSpawnDepth = 2
)

func (e *evaluator) capabilityOf(row *sim.Row) *capability {
	return cached(e.capabilities, row, func() *capability { return e.evaluate(row, 0) })
}

func (e *evaluator) evaluate(shared *sim.Row, depth int) *capability {
	t, row := &capability{row: shared}, e.inCombat(shared)
	firing := 0.0
	for i := range row.Weapons {
		rate := row.Get(row.Weapons[i].FireRate) / row.Get(row.Weapons[i].Cooldown)
		e.addWeapon(t, row, i, rate, depth)
		firing += rate
	}
	for i, trap := range row.Traps { // a foe crosses it about once a second
		e.addAttack(t, power{reach: 0.6}, e.program.TrapAttack(row, i), min(row.Get(trap.Uses)/(4*fightSeconds), 1), func(f int) float64 { return onFoot(e.victims[f]) })
	}
	if c := row.Contact; c != nil {
		rate := min(max(1/row.Get(c.Every), 1), row.Get(c.Uses)/fightSeconds)
		e.addAttack(t, power{reach: row.Radius() + 0.5}, e.program.ContactAttack(row), rate, func(int) float64 { return 1 })
	}
	for i := range row.Auras {
		if aura := &row.Auras[i]; aura.Hostile {
			e.addAura(t, aura, row.Get(aura.Range))
		}
	}
	if row.Blocker != nil {
		t.powers = append(t.powers, power{reach: row.Get(row.Blocker.Range) + 1, debuff: times(0.04, min(row.Get(row.Blocker.Count), 5))})
	}
	for _, h := range e.effectsOf(row.Type) {
		e.addEffect(t, row, h, firing, depth)
	}
	if row.Steering != nil && row.Walker != nil { // it goes to them
		for i := range t.powers {
			t.powers[i].reach += 1.5
		}
	}
	return t
}

// inCombat returns a row with what it gives itself in a fight: its counters, and half the stacks of the statuses that it keeps applying.
func (e *evaluator) inCombat(shared *sim.Row) *sim.Row {
	row := shared.WarmedUp()
	for _, h := range e.effectsOf(row.Type) {
		if h.Effect == "apply" && h.Who == "self" && (h.Event == "fire" || h.Event == "hit" || h.Event == "every") {
			dose := h.Attack.Doses[0]
			row = row.With(slices.Repeat(dose.Modifiers, int(min((dose.MaxStacks+1)/2, 10))))
		}
	}
	return row
}

func onFoot(victim *sim.Row) float64 {
	if victim.Flies() {
		return 0
	}
	return 1
}

func (b *Bot) effectsOf(t *sim.Type) []sim.EffectSummary {
	return cached(b.summaries, t, func() []sim.EffectSummary { return b.program.EffectSummaries(t) })
}

// addWeapon adds a weapon that fires some times a second.
func (e *evaluator) addWeapon(t *capability, row *sim.Row, i int, rate float64, depth int) {
	weapon, attack := &row.Weapons[i], e.program.WeaponAttack(row, i)
	p := power{reach: row.Get(weapon.Range)}
	if weapon.Kind == sim.Mortar {
		p.blind = row.Get(weapon.MinRange)
	}
	attack.Damage = times(attack.Damage, 1+times(row.Get(weapon.CritChance), row.Get(weapon.CritMultiplier)-1))
	attack.Damage = times(attack.Damage, 1+times(bonusWorth, float64(row.Bonuses())))
	if weapon.Kind == sim.Launch && depth < mostSpawnDepth {
		e.addSpawn(t, weapon.Object, p.reach, rate, math.Inf(1), depth)
	}
	e.addAttack(t, p, attack, rate, func(f int) float64 {
		hit := victims(row, weapon, e.forecast.foes[f].crowd)
		if e.tactical && !row.Sees(e.victims[f].Type) { // something else may show them
			return times(hit, 0.4)
		}
		return hit
	})
}

// victims guesses how many of a crowd one firing hits.
func victims(row *sim.Row, weapon *sim.Weapon, crowd float64) float64 {
	shots, others := row.Get(weapon.Shots), times(times(crowd, row.Get(weapon.Splash)), 1.3)
	switch weapon.Kind {
	case sim.Mortar: // they walk on while it flies
		shots = times(shots, 0.8)
	case sim.Chain:
		left := min(times(crowd, row.Get(weapon.JumpRange)), 1)
		for range int(min(row.Get(weapon.Jumps), 12)) {
			left = times(left, times(row.Get(weapon.Falloff), 0.95))
			others += left
		}
	case sim.Cone:
		others = times(times(crowd, row.Get(weapon.Range)), min(row.Get(weapon.Angle)/100, 1.6))
	case sim.Beam:
		others = times(crowd, times(row.Get(weapon.Range), 0.2)+times(row.Get(weapon.Width), 0.6))
	case sim.Straight, sim.Launch: // of a fan, many miss
		shots, others = math.Sqrt(shots), others+times(min(row.Get(weapon.Shots), crowd), 0.3)
	default:
	}
	return times(shots, 1+min(others, 12))
}

// addAttack adds an attack that comes some times a second, and hits some of each foe.
func (e *evaluator) addAttack(t *capability, p power, attack sim.Attack, rate float64, hit func(foe int) float64) {
	if rate <= 0 {
		return
	}
	p.harm = make([]float64, len(e.victims))
	for f, victim := range e.victims {
		damage, lands := attack.Against(victim)
		if !e.tactical {
			damage, lands = attack.Damage, true
		}
		if !lands {
			continue
		}
		health, count := victim.HealthWithShields(), hit(f)
		perSecond := times(min(damage, health), rate)
		for _, dose := range attack.Doses {
			burn, holds := dose.Against(victim)
			if !holds {
				continue
			}
			// The target changes now and then, so a little more burns at once than one can bear.
			held := times(times(rate, dose.Chance), dose.Seconds)
			perSecond += times(dotShare, min(times(burn, min(held, times(dose.MaxStacks, 1.5))), times(health, rate)))
			p.debuff += times(times(e.forecast.foes[f].weight, e.debuffOf(dose)), min(times(count, min(held, 2))/10, 1))
		}
		p.harm[f] = times(perSecond, count)
	}
	t.powers = append(t.powers, p)
}

func (e *evaluator) addAura(t *capability, aura *sim.Aura, reach float64) {
	p, dose := power{reach: reach, harm: make([]float64, len(e.victims))}, e.program.AuraDose(aura)
	for f, victim := range e.victims {
		if burn, holds := dose.Against(victim); holds && aura.Reaches(victim.Type) {
			p.harm[f] = times(burn, 1+times(e.forecast.foes[f].crowd, reach))
			p.debuff += times(e.forecast.foes[f].weight, e.debuffOf(dose))
		}
	}
	t.powers = append(t.powers, p)
}

// debuffOf returns the share that a dose adds to the harm that a foe comes to.
func (e *evaluator) debuffOf(dose sim.Dose) float64 {
	if len(dose.Modifiers) == 0 {
		return 0
	}
	return cached(e.debuffs, &dose.Modifiers[0], func() (share float64) {
		for f, victim := range e.victims {
			share += times(e.forecast.foes[f].weight, min(max(toughness(victim)/toughness(victim.With(dose.Modifiers))-1, -1), 1.2))
		}
		return share
	})
}

// toughness is how hard a foe is to stop, for comparing one with itself.
func toughness(row *sim.Row) float64 {
	armor := 0.0
	if row.Armor != nil {
		armor = row.Get(row.Armor.Flat)
	}
	return times(times(max(row.HealthWithShields(), 1e-6), max(speedOf(row), 0.05)), 1+armor/20) / max(row.Get(row.Health.DamageTaken), 0.01)
}

// frequency guesses how often a second a rule runs, for an entity that fires at some rate.
func frequency(h sim.EffectSummary, firing float64) float64 {
	rate := rareEvents
	switch {
	case h.Once || h.Own && h.Event == "appear":
		rate = 1.0 / fightSeconds
	case h.Event == "every":
		rate = 1 / h.Period
	case h.Event == "touch":
		rate = 1
	case h.Event == "fire" || h.Event == "hit":
		rate = max(firing, rareEvents)
	case h.Event == "waveStart" || h.Event == "waveEnd":
		rate = 0.5 / fightSeconds
	}
	rate = times(rate, h.Chance)
	if h.Guarded {
		rate = times(rate, 0.8)
	}
	return min(rate, 1/h.Cooldown)
}

func (e *evaluator) addEffect(t *capability, row *sim.Row, h sim.EffectSummary, firing float64, depth int) {
	rate, reach := frequency(h, firing), max(row.Reach(), 1)
	hit := func(int) float64 { return 1 }
	if h.Who == "foes" || h.Who == "anyone" {
		reach, hit = max(row.Reach(), min(h.Reach, 1000)), func(f int) float64 {
			return min(1+times(e.forecast.foes[f].crowd, min(h.Reach, 6)), h.Most)
		}
	}
	atFoes := h.Who == "foes" || h.Who == "anyone" || h.Who == "other"
	switch {
	case atFoes && (h.Effect == "damage" || h.Effect == "apply"):
		if h.Effect == "damage" && h.Attack.Damage == 0 { // it is measured as the game runs
			h.Attack.Damage = 10
		}
		e.addAttack(t, power{reach: reach}, h.Attack, rate, hit)
	case atFoes && (h.Effect == "push" || h.Effect == "transform" || h.Effect == "destroy"):
		t.powers = append(t.powers, power{reach: reach, debuff: min(times(rate, 0.3), 0.6)})
	case h.Effect == "fire":
		for i := range row.Weapons {
			e.addWeapon(t, row, i, rate/float64(len(row.Weapons)), depth)
		}
	case h.Effect == "spawn" && depth < mostSpawnDepth:
		e.addSpawn(t, h.Entity, max(h.Reach, times(row.Reach(), 0.8)), times(rate, max(h.Amount, 1)), h.Most, depth)
	case h.Effect == "gold":
		t.income += times(rate, h.Amount)
	}
}

// addSpawn adds what comes some times a second, anywhere within a spread.
func (e *evaluator) addSpawn(t *capability, entity sim.TypeID, spread, rate, limit float64, depth int) {
	if e.program.Types[entity].Side() != sim.Player {
		return
	}
	row := e.rows.Built(entity, 0)
	lasts, child := float64(fightSeconds), e.evaluate(row, depth+1)
	if row.Lifetime != nil {
		lasts = min(lasts, row.Get(row.Lifetime.Seconds))
	}
	alive := min(times(rate, lasts), limit)
	if row.Health != nil { // it is killed now and then
		alive = times(alive, 0.4)
	} else if len(row.Traps) > 0 { // each is used up and laid again, and a stock waits for the next wave
		alive = times(rate, 4*fightSeconds) + min(limit, 10)
	}
	if row.Walker == nil && slices.ContainsFunc(e.program.Stage.Paths, isOpen) { // foes may well take another way
		alive = times(alive, 0.3)
	}
	if row.Pickup != nil {
		t.income += times(rate, row.Get(row.Pickup.Gold))
	}
	for _, p := range child.powers {
		p.reach, p.debuff = max(spread, p.reach), min(times(p.debuff, alive), 0.8)
		for f := range p.harm {
			p.harm[f] = times(p.harm[f], alive)
		}
		t.powers = append(t.powers, p)
	}
}
