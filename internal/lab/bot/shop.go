package bot

import (
	"slices"

	"github.com/towersmith/towersmith/internal/game/sim"
)

// mostUnits is the size of army past which it only upgrades. Free towers would else fill the stage, and slow every decision.
const mostUnits = 150

// largestMaze is the most tiles of a stage on which it tries out detours.
const largestMaze = 2500

// A purchase is something to buy. value is its worth for the gold.
type purchase struct {
	sim.Action
	cost  int64
	value float64
}

// A plan is what the bot saves up for, until something changes that it was made under.
type plan struct {
	purchase
	made  bool
	under planInputs
	// refused holds what the game has refused in this wave.
	refused []sim.Action
}

type planInputs struct {
	wave, units int
	level       int64
	// besieged changes when the first enemy appears, which matters on a stage that has no waves.
	besieged bool
}

// shop buys one thing, or before the first wave, when nothing hurries a player, all that it can.
func (b *Bot) shop(w *sim.World) {
	for tries := 0; tries < 12 && !w.Over(); tries++ {
		now := planInputs{w.LatestWave(), len(playerUnits(w)), w.Level, w.Spawned > 0}
		if now.wave != b.plan.under.wave {
			b.plan.refused = nil
		}
		if !b.plan.made || now != b.plan.under {
			b.plan.purchase, b.plan.made, b.plan.under = b.choose(w), true, now
		}
		if b.plan.value == 0 || w.Gold < b.plan.cost {
			return
		}
		b.plan.made = false
		if !b.do(b.plan.Action) {
			b.plan.refused = append(b.plan.refused, b.plan.Action)
			continue
		}
		if b.plan.Do == sim.Build && slices.ContainsFunc(w.Program.Stage.Paths, isOpen) {
			b.forecast.drawn = false
		}
		if w.Spawned > 0 {
			return
		}
	}
}

func isOpen(p sim.Path) bool { return p.Open }

// A shopper compares purchases.
type shopper struct {
	*army
	world *sim.World
	best  purchase
	// spent is the gold in the army, which tells what gold is worth.
	spent float64
}

// choose returns the best purchase, or one with no value.
func (b *Bot) choose(w *sim.World) purchase {
	b.updateForecast(w)
	s := shopper{army: b.assessArmy(w, w.Rows), world: w}
	for _, u := range s.units {
		s.spent += float64(w.Identities.Get(u.id).Spent)
	}
	if len(s.units) < mostUnits {
		s.considerBuilding()
	}
	s.considerUpgrades()
	return s.best
}

func (s *shopper) consider(action sim.Action, cost int64, worth float64) {
	value := worth / float64(max(cost, 1))
	// Saving up leaves the field as it is, and with an empty one no gold will come.
	if short := float64(cost - s.world.Gold); short > 0 {
		value /= 1 + short/(times(s.spent, 0.25)+1)
	}
	if value > s.best.value && !slices.Contains(s.plan.refused, action) {
		s.best = purchase{action, cost, value}
	}
}

// earnings returns the worth of an income over the waves that are left, once there is an army to hold them.
func (s *shopper) earnings(income float64) float64 {
	stage := &s.program.Stage
	left := float64(len(stage.Waves) - s.world.LatestWave())
	if stage.RepeatFrom >= 0 {
		left = 10
	}
	if s.spent == 0 {
		return 0
	}
	return times(income, times(max(left, 0), fightSeconds)) / s.spent
}

func (s *shopper) considerBuilding() {
	w, taken := s.world, map[sim.Vec]bool{}
	for _, id := range w.Identities.IDs() {
		if w.Occupies(id) {
			taken[w.Positions.Get(id).Tile()] = true
		}
	}
	var free []*site
	var noise []float64
	for i := range s.forecast.sites {
		if site := &s.forecast.sites[i]; !taken[site.at.Tile()] {
			free, noise = append(free, site), append(noise, s.jitter(s.noise))
		}
	}
	detours := s.detours(taken)
	for _, t := range w.Shop {
		kind, preference := s.program.Types[t], times(s.biases[t], s.jitter(s.noise))
		var byTerrain [256]*capability
		for i, site := range free {
			if trap := len(kind.Traps) > 0; trap && !site.forTraps || !trap && !site.forTowers {
				continue
			}
			terrain := s.program.Stage.TerrainAt(site.at)
			if byTerrain[terrain] == nil {
				byTerrain[terrain] = s.capabilityOf(w.Rows.Built(t, terrain))
			}
			capability := byTerrain[terrain]
			own, help := s.worthAt(capability, site.near)
			worth := own + help + s.support(capability.row, site.at) + s.earnings(capability.income)
			if len(detours) > 0 && kind.Obstructs() {
				worth += detours[site.at]
			}
			s.consider(sim.Action{Do: sim.Build, Entity: kind.ID, At: site.at}, capability.row.Cost(), times(worth, times(preference, noise[i])))
		}
	}
}

// detours returns what an obstacle is worth on each tile of the ways across an open field.
func (s *shopper) detours(taken map[sim.Vec]bool) map[sim.Vec]float64 {
	worth, stage := map[sim.Vec]float64{}, &s.program.Stage
	if !s.tactical || len(stage.Tiles) > largestMaze {
		return worth
	}
	for lane, r := range s.forecast.routes {
		if r.way != walking || !stage.Paths[r.path].Open {
			continue
		}
		tried := map[sim.Vec]bool{}
		for i, p := range s.forecast.points {
			// Only a detour under fire is worth anything.
			if at := p.at.Tile(); p.lane == lane && s.fire[i] > 0 && !taken[at] && !tried[at] {
				tried[at] = true
				if tiles := s.world.Detour(r.path, at); tiles < 0 {
					worth[at] = -1e9
				} else {
					worth[at] += times(float64(tiles), times(s.fire[i], 0.5))
				}
			}
		}
	}
	return worth
}

func (s *shopper) considerUpgrades() {
	for _, u := range s.units {
		row := u.capability.row
		own, help := s.worthAt(u.capability, u.near)
		for i := range row.Levels {
			level := &row.Levels[i]
			if !row.Opens(level) {
				continue
			}
			next := s.capabilityOf(s.rows.In(u.setting.After(level)))
			ownAfter, helpAfter := s.worthAt(next, u.near)
			worth := times(ownAfter-own, 1+u.boost) + helpAfter - help + s.support(next.row, u.at) + s.earnings(next.income-u.capability.income)
			// A level does some good even if its numbers don't show it, and may lead to a better one.
			worth = max(worth, times(own+help, 0.1), 1e-9)
			preference := times(s.biases[u.setting.Type], s.jitter(s.noise))
			s.consider(sim.Action{Do: sim.Upgrade, At: u.at, Level: level.Key}, s.world.LevelCost(level), times(worth, preference))
		}
	}
}
