package measure

import (
	"cmp"
	"slices"

	"github.com/towersmith/towersmith/internal/game/sim"
)

const (
	// MostHits is where the counting stops.
	MostHits = 999
	// luckyKills is how many kills the middle one is taken of, where luck has a part.
	luckyKills = 15
	// patience is the seconds without harm after which a duel is given up.
	patience = 120
)

// A duel is what it takes to kill a fresh enemy, from the first hit on it.
type duel struct{ hits, seconds Value }

var duels cache[duel]

func (a *arrangement) duel(with bool) duel {
	still := play(&duels, &Fight{arrangement: a, scenario: standStill, with: with}, (*Fight).playDuel)
	if still.hits.Remark == Never && a.walks { // a trap needs them to walk
		return play(&duels, &Fight{arrangement: a, scenario: stream, with: with}, (*Fight).playDuel)
	}
	return still
}

// playDuel gives each kill a game of its own, so that what one enemy leaves behind doesn't shield the next.
func (f *Fight) playDuel() (duel, error) {
	var found []duel
	for seed, work := int64(1), 0; seed <= luckyKills && work < mostWork; seed++ {
		g := f.Begin(seed)
		one, err := g.playDuel()
		if err != nil || !sim.Rolled(g.World, g.seed) {
			return one, err
		}
		found, work = append(found, one), work+g.work
	}
	slices.SortStableFunc(found, func(a, b duel) int {
		return cmp.Or(cmp.Compare(a.hits.Rank(), b.hits.Rank()), cmp.Compare(a.seconds.Rank(), b.seconds.Rank()))
	})
	return found[len(found)/2], nil
}

func (g *Game) playDuel() (duel, error) {
	w := g.World
	var found []duel
	var lastHarm int64
	harmed, gotBy, mostTaken := false, false, 0
	g.watchHits(func(hit sim.Trace) {
		if t := g.targets[hit.Victim]; t != nil {
			lastHarm, harmed, mostTaken = w.Tick, true, max(mostTaken, t.hits)
		}
	})
	g.onEvent = func(e sim.Event) {
		switch t := g.targets[e.Entity]; {
		case t == nil || !t.harmed || !ends(e):
		case e.Kind == sim.Leaked:
			gotBy = true
		default:
			found = append(found, duel{Value{Number: float64(t.hits), Known: t.hits > 0}, known(float64(w.Tick-t.firstHit) / sim.TicksPerSecond)})
		}
	}
	stalled := func() bool { return w.Tick-lastHarm > patience*sim.TicksPerSecond || gotBy && w.Time() > patience }
	for !g.Over() && !stalled() && mostTaken <= MostHits && g.work < mostWork && len(found) == 0 {
		if err := g.advance(); err != nil {
			return duel{}, err
		}
	}
	switch {
	case len(found) > 0:
		return found[0], nil
	case gotBy:
		return duel{Value{Remark: GetsBy}, Value{Remark: GetsBy}}, nil
	case !harmed || stalled() || g.Over():
		return duel{Value{Remark: Never}, Value{Remark: Never}}, nil
	}
	return duel{Value{float64(min(mostTaken, MostHits)), mostTaken > 0, over}, Value{w.Time(), true, over}}, nil
}
