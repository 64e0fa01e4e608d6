package bot

import (
	"math"

	"github.com/towersmith/towersmith/internal/game/ecs"
	"github.com/towersmith/towersmith/internal/game/sim"
)

// A unit is one of the player's entities.
type unit struct {
	id         ecs.ID
	setting    sim.Setting
	at         sim.Vec
	near       []neighbour
	capability *capability
	// worth is its share of the army's strength, and boost the share that allies' auras add to it.
	worth, boost float64
}

// An army is the player's entities, and what they do to the foes together.
// Worth is counted in shares of that, foe by foe and lane by lane, so a tower
// counts for most against what the others let through.
type army struct {
	*evaluator
	units []unit
	// harm is what each foe comes to on each lane, and need what one more point of that is worth.
	harm, need [][mostLanes]float64
	// fire is the worth of what is dealt at each point, and debuffed how much foes are slowed or weakened there.
	fire, debuffed []float64
	// rates remembers, for each power, the worth of covering each lane.
	rates map[*power]*[mostLanes]float64
	// boosts remembers what an aura adds to a row.
	boosts map[boostKey]float64
}

type boostKey struct {
	aura *sim.Aura
	row  *sim.Row
}

func (b *Bot) assessArmy(w *sim.World, rows sim.Rows) *army {
	s := &b.forecast
	a := &army{
		evaluator: b.newEvaluator(rows), harm: make([][mostLanes]float64, len(s.foes)), need: make([][mostLanes]float64, len(s.foes)),
		fire: make([]float64, len(s.points)), debuffed: make([]float64, len(s.points)),
		rates: map[*power]*[mostLanes]float64{}, boosts: map[boostKey]float64{},
	}
	for _, id := range playerUnits(w) {
		u := unit{id: id, setting: w.Identities.Get(id).Setting, at: *w.Positions.Get(id)}
		u.near, u.capability = s.seenFrom(u.at.Tile()), a.capabilityOf(rows.In(u.setting))
		a.units = append(a.units, u)
	}
	for i := range a.units {
		a.eachAlly(a.units[i].capability.row, a.units[i].at, func(u *unit, boost float64) { u.boost = max(u.boost, boost) })
	}
	for _, u := range a.units {
		for _, p := range u.capability.powers {
			exposure := a.exposure(u.near, &p)
			for f, harm := range p.harm {
				for _, lane := range s.foes[f].lanes {
					a.harm[f][lane] += times(times(harm, 1+u.boost), exposure[lane])
				}
			}
			s.cover(u.near, p.blind, p.reach, func(point int, _ float64) { a.debuffed[point] += max(p.debuff, 0) })
		}
	}
	a.weighNeeds()
	for i := range a.units {
		a.weigh(&a.units[i])
	}
	return a
}

// exposure returns, for each lane, how long a power gets to work. A stream keeps
// a tower busy however little it sees, so more cover adds less and less.
func (a *army) exposure(near []neighbour, p *power) (lanes [mostLanes]float64) {
	a.forecast.cover(near, p.blind, p.reach, func(point int, length float64) { lanes[a.forecast.points[point].lane] += length })
	for lane := range a.forecast.routes {
		lanes[lane] = math.Sqrt(lanes[lane])
	}
	return lanes
}

// weighNeeds softens each foe's harm by the average, so that one that nothing hits doesn't count without end.
func (a *army) weighNeeds() {
	usual := 1e-9
	a.eachStream(func(f, lane int, weight float64) { usual += times(weight, a.harm[f][lane]) })
	a.eachStream(func(f, lane int, weight float64) {
		a.need[f][lane] = weight / (times(a.harm[f][lane], 0.75) + times(usual, 0.25))
	})
}

func (a *army) eachStream(visit func(foe, lane int, weight float64)) {
	for f, foe := range a.forecast.foes {
		for _, lane := range foe.lanes {
			visit(f, lane, foe.weight/float64(len(foe.lanes)))
		}
	}
}

// weigh notes a unit's worth, and where it is earned.
func (a *army) weigh(u *unit) {
	for i := range u.capability.powers {
		p := &u.capability.powers[i]
		exposure, rates := a.exposure(u.near, p), a.ratesOf(p)
		a.forecast.cover(u.near, p.blind, p.reach, func(point int, length float64) {
			if lane := a.forecast.points[point].lane; length > 0 {
				worth := times(rates[lane], length/exposure[lane])
				u.worth += worth
				a.fire[point] += times(worth, 1+u.boost)
			}
		})
	}
}

func (a *army) ratesOf(p *power) *[mostLanes]float64 {
	return cached(a.rates, p, func() *[mostLanes]float64 {
		rates := &[mostLanes]float64{}
		for f, harm := range p.harm {
			for _, lane := range a.forecast.foes[f].lanes {
				rates[lane] += times(harm, a.need[f][lane])
			}
		}
		return rates
	})
}

// worthAt returns what a capability adds at a place, by its own powers and by hindering foes for others.
func (a *army) worthAt(t *capability, near []neighbour) (own, help float64) {
	for i := range t.powers {
		p := &t.powers[i]
		exposure, rates := a.exposure(near, p), a.ratesOf(p)
		for lane := range a.forecast.routes {
			own += times(rates[lane], exposure[lane])
		}
		if p.debuff != 0 { // two slows in one place are little better than one
			a.forecast.cover(near, p.blind, p.reach, func(point int, _ float64) {
				help += times(p.debuff, a.fire[point]/(1+times(10, a.debuffed[point])))
			})
		}
	}
	return own, help
}

// eachAlly visits the units that a row's auras would reach from a place, with the share that each would gain.
func (a *army) eachAlly(row *sim.Row, at sim.Vec, visit func(u *unit, boost float64)) {
	for i := range row.Auras {
		aura := &row.Auras[i]
		for k := range a.units {
			if u := &a.units[k]; !aura.Hostile && u.at != at && u.at.Within(at, row.Get(aura.Range)) && aura.Reaches(u.capability.row.Type) {
				visit(u, a.boostOf(aura, u.capability))
			}
		}
	}
}

func (a *army) boostOf(aura *sim.Aura, t *capability) float64 {
	return cached(a.boosts, boostKey{aura, t.row}, func() (boost float64) {
		if before := a.strength(t); before > 0 {
			boost = a.strength(a.evaluate(t.row.With(a.program.AuraDose(aura).Modifiers), 0))/before - 1
		}
		return boost
	})
}

// strength is a capability's strength wherever it stands.
func (e *evaluator) strength(t *capability) (total float64) {
	for _, p := range t.powers {
		for f, harm := range p.harm {
			total += times(times(harm, e.forecast.foes[f].weight), math.Sqrt(p.reach))
		}
	}
	return total
}

// support returns what a row's auras would add at a place. They don't stack, so only what beats the present boost counts.
func (a *army) support(row *sim.Row, at sim.Vec) (worth float64) {
	a.eachAlly(row, at, func(u *unit, boost float64) { worth += times(u.worth, max(boost-u.boost, 0)) })
	return worth
}
