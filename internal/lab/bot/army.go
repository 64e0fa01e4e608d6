package bot

import (
	"github.com/towersmith/towersmith/internal/game/ecs"
	"github.com/towersmith/towersmith/internal/game/sim"
)

// A unit is one of the player's entities, or one that might be.
type unit struct {
	id ecs.ID
	*capability
	at sim.Vec
	*view
	span
	// rates holds the worth of a unit of exposure on each lane.
	rates []float64
	// synergy is what it does for the army's chief type.
	synergy
	// worth is its share of the army's strength, and boost the share that allies add to that.
	worth, boost float64
	// value is all that it is good for, as a shopper reckons it.
	value float64
	// fire is its part of the army's, by point.
	fire []float64
}

// An army is the player's entities, and what they do to the foes together.
// Worth is counted in shares of that, foe by foe and lane by lane, so a tower
// counts for most against what the others let through.
type army struct {
	*Bot
	units []unit
	// harm is what each foe comes to on each lane, and need what one more point of that is worth.
	harm, need [][mostLanes]float64
	// fire is the worth of what is dealt at each point, and hindered how much foes are slowed or weakened there.
	fire, hindered []float64
	// rates remembers, for each capability, the worth of covering each lane.
	rates map[*capability][]float64
}

func (b *Bot) assessArmy(w *sim.World) *army {
	s := &b.forecast
	a := &army{
		Bot: b, harm: make([][mostLanes]float64, len(s.foes)), need: make([][mostLanes]float64, len(s.foes)),
		fire: make([]float64, len(s.points)), hindered: make([]float64, len(s.points)), rates: map[*capability][]float64{},
	}
	b.chooseChief(w)
	for _, id := range playerUnits(w) {
		u := a.unitOf(w, w.Identities.Get(id).Setting)
		u.id, u.at = id, *w.Positions.Get(id)
		u.view = s.seenFrom(u.at.Tile())
		a.units = append(a.units, u)
	}
	for i := range a.units {
		u := &a.units[i]
		u.boost = a.boostOf(u)
		exposure := a.forecast.exposure(u)
		for f, foe := range s.foes {
			for _, lane := range foe.lanes {
				a.harm[f][lane] += times(times(max(u.harm[f], 0), 1+u.boost), exposure[lane])
			}
		}
		if u.lifts == 0 {
			s.cover(u, func(point int, _ float64) { a.hindered[point] += max(u.gain, 0) })
		}
	}
	a.weighNeeds()
	for i := range a.units {
		a.weigh(&a.units[i])
	}
	return a
}

// unitOf returns what an entity would be on its terrain, but nowhere yet.
func (a *army) unitOf(w *sim.World, setting sim.Setting) unit {
	u, row := unit{capability: a.capabilityOf(kindOf(setting))}, w.Rows.In(setting)
	if u.span = spanOf(row, u.seen); row.Steering != nil && row.Walker != nil { // it goes to them
		u.reach += 1.5
	}
	if a.chief >= 0 && !u.fleeting {
		u.synergy = a.synergyOf(u.kind, a.chief)
	}
	return u
}

// By how far ahead a wave is: how much it counts, and the share of its load that is left once the army has grown.
var urgency, growthAllowed = [sight]float64{1, 0.8, 0.64}, [sight]float64{1, 0.85, 0.7225}

// weighNeeds has each foe count by its share of its wave's load on the army, and each wave the less the further off it is.
// A foe's harm is softened by the average, so that one that nothing hits doesn't count without end.
func (a *army) weighNeeds() {
	usual, foes := 1e-9, a.forecast.foes
	a.eachStream(func(f, lane int, share float64) { usual += times(times(share, foes[f].weight), a.harm[f][lane]) })
	softened := func(f, lane int) float64 { return times(a.harm[f][lane], 0.75) + times(usual, 0.25) }
	var loads [sight]float64
	all, heaviest := 0.0, 0.0
	for ahead := range loads {
		a.eachStream(func(f, lane int, share float64) {
			loads[ahead] += times(share, foes[f].flows[ahead]) / softened(f, lane)
		})
		if loads[ahead] > 0 {
			all += urgency[ahead]
		}
		if load := times(loads[ahead], growthAllowed[ahead]); load > heaviest {
			heaviest, a.forecast.heaviest = load, ahead
		}
	}
	a.eachStream(func(f, lane int, share float64) {
		for ahead, load := range loads {
			if load > 0 {
				a.need[f][lane] += times(urgency[ahead]/all, times(share, foes[f].flows[ahead])/softened(f, lane)/load) / softened(f, lane)
			}
		}
	})
}

func (a *army) eachStream(visit func(foe, lane int, share float64)) {
	for f, foe := range a.forecast.foes {
		for _, lane := range foe.lanes {
			visit(f, lane, 1/float64(len(foe.lanes)))
		}
	}
}

// weigh notes a unit's worth, and where it is earned.
func (a *army) weigh(u *unit) {
	u.rates = a.ratesOf(u.capability)
	exposure, rates := a.forecast.exposure(u), u.rates
	var covered [mostLanes]float64
	a.forecast.cover(u, func(point int, length float64) { covered[a.forecast.points[point].lane] += length })
	if u.gain > 0 && u.lifts == 0 {
		u.fire = make([]float64, len(a.fire))
	}
	a.forecast.cover(u, func(point int, length float64) {
		if lane := a.forecast.points[point].lane; length > 0 {
			worth := times(rates[lane], length*exposure[lane]/covered[lane])
			u.worth += worth
			fire := times(max(worth, 0), 1+u.boost)
			a.fire[point] += fire
			if u.fire != nil {
				u.fire[point] = max(fire, 1e-300)
			}
		}
	})
}

func (a *army) ratesOf(c *capability) []float64 {
	return cached(a.rates, c, func() []float64 {
		rates := make([]float64, len(a.forecast.routes))
		for f, foe := range a.forecast.foes {
			for _, lane := range foe.lanes {
				rates[lane] += times(c.harm[f], a.need[f][lane])
			}
		}
		return rates
	})
}

// liftBy returns the share that one unit adds to another by changing its numbers.
func (a *army) liftBy(helper, u *unit) float64 {
	if helper.lifts == 0 || helper.at == u.at || helper.id == u.id && u.id != (ecs.ID{}) || !u.at.Within(helper.at, helper.lifts) {
		return 0
	}
	return a.synergyOf(helper.kind, u.TypeID).gain
}

// boostOf returns the share that the army adds to a unit, or takes from it by crowding it with its like.
func (a *army) boostOf(u *unit) float64 {
	share := 1 + a.liftOf(u, ecs.ID{})
	for i := range a.units {
		if like := &a.units[i]; like.TypeID == u.TypeID && like.id != u.id && u.power > 0 {
			share = times(share, 1-times(a.crowdingOf(u.TypeID), max(1-like.at.Sub(u.at).Len()/(2*u.reach), 0.3)))
		}
	}
	return share - 1
}

// liftOf returns the share that the army, but for one, adds to a unit's numbers. Helpers are taken not to stack.
func (a *army) liftOf(u *unit, but ecs.ID) float64 {
	var most, least float64
	for i := range a.units {
		if helper := &a.units[i]; helper.lifts > 0 && helper.id != but {
			lift := a.liftBy(helper, u)
			most, least = max(most, lift), min(least, lift)
		}
	}
	return most + least
}

// worthOf returns what a unit adds to the army: by its own harm, by hindering foes for others, and by lifting
// allies. If it has the id of one of the army, it is in that one's place.
func (a *army) worthOf(u *unit) (worth float64) {
	for lane, exposure := range a.forecast.exposure(u) {
		worth += times(u.rates[lane], exposure)
	}
	worth = times(worth, 1+a.boostOf(u))
	switch {
	case u.gain == 0:
	case u.lifts == 0:
		worth += a.hindrance(u)
	default:
		for i := range a.units {
			if ally := &a.units[i]; ally.worth > 0 {
				if lift := a.liftBy(u, ally); lift > 0 {
					worth += times(ally.worth, max(lift-a.liftOf(ally, u.id), 0))
				} else {
					worth += times(ally.worth, lift)
				}
			}
		}
	}
	return worth
}

// hindrance returns what a unit adds to the others' fire. Two slows in one place are little better than one.
func (a *army) hindrance(u *unit) (worth float64) {
	was := &unit{}
	for i := range a.units {
		if a.units[i].id == u.id {
			was = &a.units[i]
		}
	}
	a.forecast.cover(u, func(point int, _ float64) {
		others := a.hindered[point]
		own := 0.0
		if was.fire != nil && was.fire[point] > 0 {
			own, others = was.fire[point], max(others-was.gain, 0)
		}
		worth += times(u.gain, (a.fire[point]-own)/(1+times(10, others)))
	})
	return worth
}
