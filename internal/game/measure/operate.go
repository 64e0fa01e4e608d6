package measure

import (
	"math"
	"slices"

	"github.com/towersmith/towersmith/internal/game/ecs"
	"github.com/towersmith/towersmith/internal/game/sim"
)

// operate does for some entities what a player would have to: it aims, steers and clicks, and if asked, gathers.
func operate(w *sim.World, placed []ecs.ID, gathers bool) {
	do := func(action sim.Action) { _ = w.Do(action) } // one that a rule has got in the way of is a part of the result
	aiming := false
	for _, id := range placed {
		if !w.Entities.Alive(id) {
			continue
		}
		row, at := w.Row(id), *w.Positions.Get(id)
		manual := slices.ContainsFunc(row.Weapons, func(weapon sim.Weapon) bool { return weapon.Manual })
		if steered := row.Steering != nil && row.Steering.Kind == sim.ByPlayer; manual || steered {
			foe, gap := nearestFoe(w, at)
			if manual && !aiming {
				aiming = !math.IsInf(gap, 1)
				do(sim.Action{Do: sim.Aim, At: foe, Fire: gap <= row.Reach()})
			}
			if steered && !math.IsInf(gap, 1) && gap > row.Reach()*0.8 {
				do(sim.Action{Do: sim.Steer, To: foe.Sub(at)})
			} else if steered {
				do(sim.Action{Do: sim.Steer})
			}
		}
		if w.Tick%sim.TicksPerSecond == sim.TicksPerSecond-1 && w.Entities.Alive(id) && w.AnswersClick(id) {
			do(sim.Action{Do: sim.Click, At: at})
		}
	}
	if gathers && !aiming && w.Tick%30 == 29 {
		if at, found := loot(w); found {
			do(sim.Action{Do: sim.Point, At: at})
		}
	}
}

// nearestFoe returns an infinite gap if there is none.
func nearestFoe(w *sim.World, from sim.Vec) (at sim.Vec, gap float64) {
	if id, gap := sim.Nearest(w, from, w.Vitals.IDs(), func(id ecs.ID) bool { return w.Identities.Get(id).Side == sim.Enemy }); id != (ecs.ID{}) {
		return *w.Positions.Get(id), gap
	}
	return from, math.Inf(1)
}

// loot returns the place of a pickup that has lain long enough to be seen, or else of an orb.
func loot(w *sim.World) (at sim.Vec, found bool) {
	for _, id := range w.Identities.IDs() {
		if w.Row(id).Pickup != nil && w.Tick-w.Identities.Get(id).Born > sim.TicksPerSecond {
			return *w.Positions.Get(id), true
		}
	}
	if orbs := w.Orbs.IDs(); len(orbs) > 0 {
		return *w.Positions.Get(orbs[0]), true
	}
	return at, false
}
