package bot

import (
	"cmp"
	"slices"

	"github.com/towersmith/towersmith/internal/format/xslices"
	"github.com/towersmith/towersmith/internal/game/ecs"
	"github.com/towersmith/towersmith/internal/game/sim"
)

// The ticks between two reviews: as a rule, and while the game is about to be lost, or the last review found something to do.
const reviewEvery, reviewSoon = 20 * sim.TicksPerSecond, 150

// review tries, by playing ahead, the options that no gauntlet can judge: calling a wave, sending towers after an enemy
// that is about to end the game, and any action that the bot knows nothing of.
func (b *Bot) review(w *sim.World) {
	trials := b.others(w)
	if w.Tick < b.nextReview && len(trials) <= b.reviewed || b.allowance <= 0 || w.Over() || len(trials) == 0 && !b.playsAhead {
		b.reviewed = min(b.reviewed, len(trials))
		return
	}
	f := b.future(w)
	least := f.after(purchase{})
	b.nextReview, b.reviewed, b.troubled = w.Tick+reviewEvery, len(trials), least.lost && b.playsAhead
	if b.troubled {
		b.nextReview, trials = w.Tick+reviewSoon, append(b.rescues(w, least.trail), trials...)
	}
	var chosen purchase
	for i := 0; i < len(trials) && (i == 0 || b.allowance > 0); i++ {
		if o := f.after(trials[i]); o.improves(&least, trials[i].cost) {
			chosen, least = trials[i], o
		}
	}
	if chosen.actions != nil && b.buy(w, chosen) {
		b.nextReview = w.Tick + reviewSoon
	}
}

// improves reports whether an outlook is better than another by enough to be worth some gold.
func (o *outlook) improves(other *outlook, cost int64) bool {
	switch {
	case o.refused || o.loss > other.loss:
		return false
	case o.loss < other.loss-max(0.5, other.loss/10):
		return true
	case cost > 0:
		return false
	}
	// Gold is worth no risk: the enemies must be seen to end, before they are halfway.
	return o.strain < 0.95*other.strain && o.gain >= 0 || o.gain > other.gain && o.loss <= 0 && o.finished && o.peak < 0.5
}

// others lists the options that are neither the shopper's nor the hands'. Those that need a place get one among the enemies.
func (b *Bot) others(w *sim.World) (trials []purchase) {
	for _, o := range sim.Options(w) {
		switch {
		case o.Cost > w.Gold || slices.Contains([]sim.Verb{sim.Upgrade, sim.Move, sim.Sell, sim.Click, sim.Pick}, o.Do):
		case o.Do == sim.Build && (o.Cost == 0 || !b.capabilityOf(kindOf(o.Result)).fleeting):
		case o.Place == nil:
			trials = append(trials, purchase{actions: []sim.Action{o.Action}, cost: o.Cost})
		default:
			for _, at := range b.hotSpots(w, o) {
				trials = append(trials, purchase{actions: []sim.Action{o.Place(at)}, cost: o.Cost})
			}
		}
	}
	return trials
}

// strike builds what is free and doesn't last, such as an air strike, where the enemies are.
func (b *Bot) strike(w *sim.World) {
	for _, t := range w.Shop {
		if w.ShopRow(t).Cost() > 0 || w.Over() || !b.capabilityOf(kind{TypeID: t}).fleeting || b.capabilityOf(kind{TypeID: t}).summons {
			continue
		}
		o := xslices.Find(sim.Options(w), func(o sim.Option) bool { return o.Do == sim.Build && o.Result.Type == t })
		if spots := b.hotSpots(w, o); len(spots) > 0 {
			b.do(o.Place(spots[len(spots)-1]))
			return
		}
	}
}

// hotSpots returns where the enemies are thickest, and where the foremost is: for building, the nearest free sites to those.
func (b *Bot) hotSpots(w *sim.World, o sim.Option) (spots []sim.Vec) {
	foes := slices.DeleteFunc(slices.Clone(w.Vitals.IDs()), func(id ecs.ID) bool { return !w.Identities.Get(id).Counted })
	if len(foes) == 0 {
		return nil
	}
	foremost := slices.MaxFunc(foes, func(a, b ecs.ID) int { return cmp.Compare(sim.Progress(w, a), sim.Progress(w, b)) })
	for _, at := range []sim.Vec{thickest(w, foes, 1.5), *w.Positions.Get(foremost)} {
		found := true
		if o.Do == sim.Build {
			at, found = b.forecast.nearestSite(at, func(site sim.Vec) bool {
				_, err := w.Site(o.Result.Type, site)
				return err == nil
			})
		}
		if at = rounded(at); found && !slices.Contains(spots, at) {
			spots = append(spots, at)
		}
	}
	return spots
}

// mostMoves is how many towers one rescue moves, and mostTrail bounds the points of a trail that sites are judged by.
const mostMoves, mostTrail = 3, 60

// rescues lists ways to bring more fire onto the trail of those who are about to do harm: by moving one tower there, two, and so on.
func (b *Bot) rescues(w *sim.World, trail []sim.Vec) (trials []purchase) {
	s := b.newShopper(w)
	seen := func(u *unit, from sim.Vec) (count float64) {
		for i := 0; i < len(trail); i += 1 + len(trail)/mostTrail {
			if trail[i].Within(from, u.reach) && !trail[i].Within(from, u.blind) {
				count++
			}
		}
		return count
	}
	moves := slices.DeleteFunc(sim.Options(w), func(o sim.Option) bool { return o.Do != sim.Move || s.unit(o.Subject) == nil })
	var all purchase
	for len(trials) < mostMoves {
		best, to, most := -1, &plot{}, 0.0
		for i, o := range moves {
			u := s.unit(o.Subject)
			now := times(seen(u, u.at), 1+u.boost)
			for k := range s.plots {
				if p := &s.plots[k]; !p.taken && p.suits(w.Row(u.id).Type) {
					if gain := times(u.power, seen(u, p.at)-now); gain > most {
						best, to, most = i, p, gain
					}
				}
			}
		}
		if best < 0 || all.cost+moves[best].Cost > w.Gold {
			break
		}
		all = purchase{actions: append(slices.Clip(all.actions), moves[best].Place(to.at)), cost: all.cost + moves[best].Cost}
		trials, to.taken, moves = append(trials, all), true, slices.Delete(moves, best, best+1)
	}
	return trials
}
