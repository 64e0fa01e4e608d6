package bot

import (
	"slices"

	"github.com/towersmith/towersmith/internal/format/xslices"
	"github.com/towersmith/towersmith/internal/game/sim"
)

// A plan is what the bot saves up for, until something changes that it was made under.
type plan struct {
	// paid holds the purchases that take gold, the best first, and free the best that takes none, so that neither keeps it from the other.
	paid []purchase
	free purchase
	// checked says that the first of paid has been chosen by playing ahead.
	made, checked bool
	under         planInputs
	// refused holds what the game has refused in this wave, and what a rehearsal has shown to do harm.
	refused []sim.Action
}

type planInputs struct {
	wave, units int
	level       int64
	// besieged changes when the first enemy appears, which matters on a stage that has no waves.
	besieged bool
}

// shop buys one thing, or before the first wave, when nothing hurries a player, all that it can. It also takes one that is free.
func (b *Bot) shop(w *sim.World) {
	for tries := 0; tries < 12 && !w.Over(); tries++ {
		b.updatePlan(w)
		affordable := func() bool { return len(b.plan.paid) > 0 && w.Gold >= b.plan.paid[0].cost }
		if affordable() && !b.plan.checked && b.canCheck() {
			b.plan.paid, b.plan.checked = b.check(w, b.plan.paid), true
		}
		if !affordable() || b.buy(w, b.plan.paid[0]) && w.Spawned > 0 {
			break
		}
	}
	if !w.Over() && b.plan.free.value > 0 {
		b.updatePlan(w)
		if free := b.plan.free; free.value > 0 && (!b.playsAhead || b.canCheck() && len(b.check(w, []purchase{free})) > 0) {
			b.buy(w, free)
		}
	}
}

func (b *Bot) updatePlan(w *sim.World) {
	now := planInputs{w.LatestWave(), len(playerUnits(w)), w.Level, w.Spawned > 0}
	if now.wave != b.plan.under.wave {
		b.plan.refused = nil
	}
	if b.plan.made && now == b.plan.under {
		return
	}
	b.plan.made, b.plan.checked, b.plan.under = true, false, now
	all, isFree := b.newShopper(w).purchases(), func(p purchase) bool { return p.cost <= 0 }
	b.plan.free = xslices.Find(all, isFree)
	b.plan.paid = slices.DeleteFunc(all, isFree)
}

// mostChecked is how many purchases it looks through for one that decides the game.
const mostChecked = 16

// check chooses among the best purchases by playing ahead. At its first, and when the game is about to be lost,
// it also looks for one that turns the game, however little the gauntlets think of it.
// It returns that one, or none if the best does harm, which it then thinks of no more in this wave.
func (b *Bot) check(w *sim.World, best []purchase) []purchase {
	chosen, good := b.rehearse(w, best)
	if !good {
		b.plan.refused, b.plan.made = append(b.plan.refused, wherever(best[0].actions[len(best[0].actions)-1])), false
		return nil
	}
	if b.bought && !b.troubled || len(best) == 1 {
		return []purchase{chosen}
	}
	f := b.future(w)
	// Its first purchase need not hold out alone, if others follow at once.
	o, alone := f.after(chosen), b.bought || !slices.ContainsFunc(best, func(p purchase) bool { return chosen.cost+p.cost <= w.Gold })
	for i := 0; i < min(len(best), mostChecked) && !o.won && (o.lost || !b.bought) && b.canCheck(); i++ {
		if other := f.after(best[i]); !other.refused && (other.won || alone && o.lost && !other.lost) {
			chosen, o = best[i], other
		}
	}
	return []purchase{chosen}
}

// wherever returns an action with no place, which stands for all that build the same.
func wherever(a sim.Action) sim.Action {
	if a.Do == sim.Build {
		a.At = sim.Vec{}
	}
	return a
}

// settling is how long a tower stays where it was built or moved to, before the shopper thinks of another site for it.
const settling = 30 * sim.TicksPerSecond

// buy reports whether the game let it.
func (b *Bot) buy(w *sim.World, p purchase) bool {
	b.plan.made = false
	for _, action := range p.actions {
		if !b.do(action) {
			b.plan.refused = append(b.plan.refused, p.actions[len(p.actions)-1])
			return false
		}
		if at, places := map[sim.Verb]sim.Vec{sim.Build: action.At, sim.Move: action.To}[action.Do]; places {
			id, _ := sim.Nearest(w, at, playerUnits(w), w.Movable)
			b.settlesAt[id] = w.Tick + settling
		}
	}
	b.bought = b.bought || p.cost > 0
	if slices.ContainsFunc(w.Program.Stage.Paths, isOpen) && p.actions[0].Do != sim.Upgrade {
		b.forecast.drawn = false
	}
	return true
}
