package bot

import (
	"cmp"
	"slices"

	"github.com/towersmith/towersmith/internal/game/ecs"
	"github.com/towersmith/towersmith/internal/game/sim"
)

// mostUnits is the size of army past which it builds no more. Free towers would else fill the stage, and slow every decision.
const mostUnits = 150

// A purchase is one action, or a sale and what is built in its place. value is its worth for the gold.
type purchase struct {
	actions []sim.Action
	cost    int64
	value   float64
}

// A shopper values the game's options to build, upgrade, move and sell.
type shopper struct {
	*army
	world *sim.World
	// found holds the best purchase for each option that is worth anything.
	found []purchase
	// spent is the gold in the army, which tells what gold is worth.
	spent float64
	plots []plot
}

func (b *Bot) newShopper(w *sim.World) *shopper {
	b.updateForecast(w)
	s := &shopper{army: b.assessArmy(w), world: w}
	for _, u := range s.units {
		s.spent += float64(w.Identities.Get(u.id).Spent)
	}
	for i := range s.units {
		s.units[i].value = s.valueOf(&s.units[i])
	}
	taken := map[sim.Vec]bool{}
	for _, id := range w.Identities.IDs() {
		if w.Occupies(id) {
			taken[w.Positions.Get(id).Tile()] = true
		}
	}
	for i := range b.forecast.sites {
		site := &b.forecast.sites[i]
		s.plots = append(s.plots, plot{site: site, taken: taken[site.at.Tile()], noise: b.jitter(b.noise)})
	}
	return s
}

// purchases lists those that are worth anything, the best first.
func (s *shopper) purchases() []purchase {
	options := sim.Options(s.world)
	for i, o := range options {
		// What it has paid for, it gives a while to prove itself.
		if o.Do == sim.Sell && s.tactical && s.unit(o.Subject) != nil && (o.Cost == 0 || s.world.Tick > s.world.Identities.Get(o.Subject).Born+2*settling) {
			if p := s.plotAt(o.At); p != nil && s.world.Occupies(o.Subject) {
				p.sale = &options[i]
			}
		}
	}
	s.findDetours()
	for _, o := range options {
		switch u := s.unit(o.Subject); {
		case o.Do == sim.Build:
			s.considerBuilding(o)
		case u == nil:
		case o.Do == sim.Upgrade:
			s.considerUpgrade(o, u)
		case o.Do == sim.Move && s.tactical && s.plan.under.wave != s.settledIn:
			s.considerMove(o, u)
		case o.Do == sim.Sell && u.value < -negligible && s.world.Tick >= s.settlesAt[u.id]: // or it might sell and build by turns
			s.keep(s.priced(-u.value, 0, o.Action))
		}
	}
	if !slices.ContainsFunc(s.found, func(p purchase) bool { return p.actions[0].Do == sim.Move }) {
		s.settledIn = s.plan.under.wave
	}
	slices.SortStableFunc(s.found, func(a, b purchase) int { return cmp.Compare(b.value, a.value) })
	return s.found
}

// negligible is a share of the army's strength that is worth no action.
const negligible = 0.002

func (s *shopper) unit(id ecs.ID) *unit {
	if i := slices.IndexFunc(s.units, func(u unit) bool { return u.id == id }); i >= 0 {
		return &s.units[i]
	}
	return nil
}

func (s *shopper) plotAt(at sim.Vec) *plot {
	if i := slices.IndexFunc(s.plots, func(p plot) bool { return p.at.Tile() == at.Tile() }); i >= 0 {
		return &s.plots[i]
	}
	return nil
}

// priced returns a purchase with its value, which is 0 if the game has refused it.
func (s *shopper) priced(worth float64, cost int64, actions ...sim.Action) purchase {
	if worth <= 0 || slices.Contains(s.plan.refused, actions[len(actions)-1]) {
		return purchase{}
	}
	// Every purchase takes a turn, and most take a site, so the nearly free is not endlessly good.
	value := worth / (float64(max(cost, 0)) + times(s.spent, 0.01) + 1)
	// Saving up leaves the field as it is, and with an empty one no gold will come.
	if short := float64(cost - s.world.Gold); short > 0 {
		value /= 1 + short/(times(s.spent, 0.15)+1)
	}
	return purchase{actions, cost, value}
}

func (s *shopper) keep(p purchase) {
	if p.value > 0 {
		s.found = append(s.found, p)
	}
}

// wavesLeft returns how many are still to be fought, or for an endless stage, to be thought of.
func wavesLeft(w *sim.World) float64 {
	if w.Program.Stage.RepeatFrom >= 0 {
		return 10
	}
	return max(float64(len(w.Program.Stage.Waves)-w.LatestWave()), 0) + 0.5
}

// decisive is the worth of what wins a game by itself.
const decisive = 1e30

// valueOf is worthOf with all else that the unit was seen to do in a wave: gold, lives, an end to the game, being used up.
func (s *shopper) valueOf(u *unit) float64 {
	switch {
	case u.loses:
		return -decisive
	case u.wins:
		return decisive
	}
	worth, waves := s.worthOf(u), wavesLeft(s.world)
	if u.spent {
		worth, waves = worth/min(max(waves, 1), 4), 1
	}
	worth += times(times(min(u.lives, 0), waves), 0.3) / float64(max(s.world.Lives, 1))
	// What it costs to do harm is already taken off that.
	if s.spent > 0 && (u.gold > 0 || u.power == 0) { // gold is of use once there is an army to hold out until it comes
		worth += times(times(u.gold, max(waves-1, 0)), 0.5) / s.spent
	}
	return worth
}

// A plot is a site as it stands now.
type plot struct {
	*site
	taken bool
	// sale is that of what stands there, or nil.
	sale *sim.Option
	// noise is how it is misjudged, and detour what an obstacle is worth there.
	noise, detour float64
}

// candidate returns a unit that the army might have.
func (s *shopper) candidate(setting sim.Setting) unit {
	u := s.unitOf(s.world, setting)
	u.rates = s.ratesOf(u.capability)
	return u
}

// eachPlot visits an entity as it would be on each plot where it may stand, if that is free or could be made so.
func (s *shopper) eachPlot(setting sim.Setting, id ecs.ID, visit func(u *unit, p *plot)) {
	byTerrain := make([]*unit, len(s.program.Stage.Terrains))
	for i := range s.plots {
		p := &s.plots[i]
		if !p.suits(s.program.Types[setting.Type]) || p.taken && p.sale == nil {
			continue
		}
		if setting.Terrain = p.terrain; byTerrain[p.terrain] == nil {
			byTerrain[p.terrain] = new(s.candidate(setting))
		}
		u := byTerrain[p.terrain]
		u.id, u.at, u.view = id, p.at, p.view
		visit(u, p)
	}
}

func (s *shopper) considerBuilding(o sim.Option) {
	t, preference := s.program.Types[o.Result.Type], times(s.biases[o.Result.Type], s.jitter(s.noise))
	if s.capabilityOf(kindOf(o.Result)).fleeting || slices.Contains(s.plan.refused, wherever(o.Action)) {
		return // what is fleeting is tried where the enemies are
	}
	if o.Cost == 0 && s.capabilityOf(kindOf(o.Result)).summons {
		return // one does little harm, but what is free is built again and again
	}
	var best purchase
	mostWorth := make([]float64, len(s.program.Stage.Terrains)) // the price is the same all over a terrain
	s.eachPlot(o.Result, ecs.ID{}, func(u *unit, p *plot) {
		var found purchase
		if p.taken {
			found = s.replacement(o, u, p.sale, min(preference, 1))
		} else if worth := s.valueOf(u); len(s.units) < mostUnits {
			if t.Obstructs() {
				worth += p.detour
			}
			if worth = times(worth, times(preference, p.noise)); worth > mostWorth[p.terrain] && !slices.Contains(s.plan.refused, o.Place(p.at)) {
				found, mostWorth[p.terrain] = s.priced(worth, s.world.RowAt(u.TypeID, p.at).Cost(), o.Place(p.at)), worth
			}
		}
		if found.value > best.value {
			best = found
		}
	})
	s.keep(best)
}

// replacement values selling one unit to build another in its place. Only a clear gain counts, or its misjudgements would have it sell and build by turns.
func (s *shopper) replacement(build sim.Option, u *unit, sale *sim.Option, preference float64) purchase {
	old, cost := s.unit(sale.Subject), s.world.RowAt(u.TypeID, u.at).Cost()
	if u.id = old.id; u.TypeID == old.TypeID || s.program.Types[u.TypeID].Obstructs() != s.world.Row(old.id).Obstructs() {
		return purchase{}
	}
	worth := s.valueOf(u)
	if worth <= 2*old.value || sale.Cost < 0 && times(worth, float64(-sale.Cost)) <= 2*times(old.value, float64(cost)) {
		return purchase{}
	}
	return s.priced(times(worth-old.value, preference), cost+sale.Cost, sale.Action, build.Place(u.at))
}

func (s *shopper) considerUpgrade(o sim.Option, u *unit) {
	gainOf := func(setting sim.Setting) float64 {
		after := s.candidate(setting)
		after.id, after.at, after.view = u.id, u.at, u.view
		return s.valueOf(&after) - u.value
	}
	worth := gainOf(o.Result)
	// A level that does little may be the way to one that does much.
	if row := s.world.Rows.In(o.Result); worth < times(0.1, u.worth)+negligible && worth > -decisive/2 {
		for i := range row.Levels {
			if next := &row.Levels[i]; row.Opens(next) {
				further := o.Result
				further.Level = sim.LevelName(next.Key)
				worth = max(worth, times(gainOf(further), float64(o.Cost+1)/float64(o.Cost+1+s.world.LevelCost(u.id, next))))
			}
		}
	}
	p := s.priced(times(worth, times(s.biases[u.TypeID], s.jitter(s.noise))), o.Cost, o.Action)
	s.keep(p)
}

func (s *shopper) considerMove(o sim.Option, u *unit) {
	w, was := s.world, u.value
	if w.Row(u.id).Obstructs() && slices.ContainsFunc(s.program.Stage.Paths, isOpen) || w.Tick < s.settlesAt[u.id] {
		return // it is a part of the maze, or has only just come
	}
	best, most := u.at, times(was, 1.25)+negligible
	s.eachPlot(w.Identities.Get(u.id).Setting, u.id, func(moved *unit, p *plot) {
		if p.taken {
			return
		}
		if worth := s.valueOf(moved); worth > most {
			best, most = p.at, worth
		}
	})
	if best != u.at {
		s.keep(s.priced(most-was, o.Cost, o.Place(best)))
	}
}

func isOpen(p sim.Path) bool { return p.Open }
