package testrange

import (
	"math"
	"slices"

	"github.com/towersmith/towersmith/internal/game/ecs"
	"github.com/towersmith/towersmith/internal/game/sim"
)

// A trial is a stage of the range, compiled.
type trial struct {
	*arrangement
	scenario scenario
	with     bool
	program  *sim.Program
}

const (
	// A walkBy is cut short after passSeconds, and the other scenarios last steadySeconds.
	passSeconds, steadySeconds = 45, 60
	// afterTicks is how long a walkBy goes on once its last enemy is gone.
	afterTicks = 75
	// startingGold is there for whatever pays interest.
	startingGold = 100
)

// A run is one game of a trial. The range does what a player would have to.
type run struct {
	*trial
	world *sim.World
	// placed holds those that the range has placed on the player's side.
	placed []ecs.ID
	// cost is the gold that the first of them stands for.
	cost float64
	// end is the tick at which it is over.
	end int64
}

func (t *trial) begin(seed int64) *run {
	setup := sim.Setup{Seed: seed}
	if t.role == Card && t.with {
		setup.Cards = []string{t.subject.ID()}
	}
	w := sim.Begin(t.program, setup)
	r := &run{trial: t, world: w, end: steadySeconds * sim.TicksPerSecond}
	if t.scenario == walkBy {
		r.end = passSeconds * sim.TicksPerSecond
	}
	for _, id := range w.Identities.IDs() {
		if w.Identities.Get(id).Side == sim.Player && !w.Row(id).Unseen {
			r.placed = append(r.placed, id)
		}
	}
	if len(r.placed) > 0 {
		r.cost = price(w, w.Row(r.placed[0]))
	}
	return r
}

// price is the gold that it takes to build a row, and to buy its levels.
func price(w *sim.World, row *sim.Row) float64 {
	gold := row.Cost()
	for level := row.Level; level != nil; {
		gold += w.LevelCost(level)
		after := row.Record().Value().Get("levels", level.Key, "after").Text()
		if i := slices.IndexFunc(row.Levels, func(l sim.Level) bool { return l.Key == after }); i >= 0 && after != "" {
			level = &row.Levels[i]
		} else {
			level = nil
		}
	}
	return float64(gold)
}

// do tries an action. One that a rule has got in the way of is a part of the result.
func (r *run) do(action sim.Action) { _ = r.world.Do(action) }

func (r *run) over() bool { return r.world.Over() || r.world.Tick >= r.end }

func (r *run) step() {
	w := r.world
	if w.Tick == 0 {
		r.do(sim.Action{Do: sim.Immortal, On: true})
	}
	r.play()
	w.Step()
	if r.scenario == walkBy && w.Spawned > 0 && w.Spawned == w.Killed+w.Leaked && (len(w.Waves) == 0 || w.Waves[0].Ended) {
		r.end = min(r.end, w.Tick+afterTicks)
	}
}

// play aims, steers, clicks and gathers, as a player would.
func (r *run) play() {
	w := r.world
	aiming := false
	for _, id := range r.placed {
		if !w.Entities.Alive(id) {
			continue
		}
		row, at := w.Row(id), *w.Positions.Get(id)
		manual := slices.ContainsFunc(row.Weapons, func(weapon sim.Weapon) bool { return weapon.Manual })
		if steered := row.Steering != nil && row.Steering.Kind == sim.ByPlayer; manual || steered {
			foe, gap := r.nearestFoe(at)
			if manual && !aiming {
				aiming = !math.IsInf(gap, 1)
				r.do(sim.Action{Do: sim.Aim, At: foe, Fire: gap <= row.Reach()})
			}
			if way := foe.Sub(at); steered && !math.IsInf(gap, 1) && gap > row.Reach()*0.8 {
				r.do(sim.Action{Do: sim.Steer, To: way})
			} else if steered {
				r.do(sim.Action{Do: sim.Steer})
			}
		}
		if w.Tick%sim.TicksPerSecond == sim.TicksPerSecond-1 && w.Entities.Alive(id) && w.AnswersClick(id) {
			r.do(sim.Action{Do: sim.Click, At: at})
		}
	}
	if r.scenario == walkBy && !aiming && w.Tick%30 == 29 {
		r.gather()
	}
}

// nearestFoe returns an infinite gap if there is none.
func (r *run) nearestFoe(from sim.Vec) (at sim.Vec, gap float64) {
	w := r.world
	if id, gap := sim.Nearest(w, from, w.Vitals.IDs(), func(id ecs.ID) bool { return w.Identities.Get(id).Side == sim.Enemy }); id != (ecs.ID{}) {
		return *w.Positions.Get(id), gap
	}
	return from, math.Inf(1)
}

// gather moves the pointer to an orb, or to a pickup that has lain long enough to be seen.
func (r *run) gather() {
	w := r.world
	for _, id := range w.Identities.IDs() {
		if w.Row(id).Pickup != nil && w.Tick-w.Identities.Get(id).Born > sim.TicksPerSecond {
			r.do(sim.Action{Do: sim.Point, At: *w.Positions.Get(id)})
			return
		}
	}
	if orbs := w.Orbs.IDs(); len(orbs) > 0 {
		r.do(sim.Action{Do: sim.Point, At: *w.Positions.Get(orbs[0])})
	}
}
