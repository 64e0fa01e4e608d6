package report

import (
	"context"
	"fmt"
	"slices"

	"github.com/towersmith/towersmith/internal/format/prose"
	"github.com/towersmith/towersmith/internal/game/measure"
	"github.com/towersmith/towersmith/internal/game/sim"
	"github.com/towersmith/towersmith/internal/lab/sweep"
)

// towers judges what the player bought. What the stage placed is left out, or its damage would make a bargain of the few that were paid for.
func (a *analysis) towers() {
	var all sweep.Yield
	for _, t := range a.Summary.Towers {
		if bought := t.Bought(); bought.Spent > 0 {
			all = all.Plus(bought)
		}
	}
	for _, t := range a.Summary.Towers {
		bought := t.Bought()
		if bought.Spent == 0 || t.WinRate.Games < FewestGames {
			continue
		}
		name, gold := Name(a.program.Project, t.Ref), float64(bought.Spent)/float64(all.Spent)
		if share := bought.Damage / all.Damage; share >= 0.6 && len(a.program.Shop) >= 3 {
			a.add(Towers, t.Ref, fmt.Sprintf("Of the towers that are bought, %s deals %s of the damage, for %s of the gold.", name, sweep.Percent(share), sweep.Percent(gold)))
		}
		a.worth(t, name)
		if waste := t.Overkill / (t.Damage + t.Overkill); waste >= 0.35 {
			a.add(Towers, t.Ref, fmt.Sprintf("%s wastes %s of its damage on overkill.", name, sweep.Percent(waste)))
		}
		if bought.Damage == 0 && a.onlyDealsDamage(t.Ref) {
			a.add(Towers, t.Ref, fmt.Sprintf("%s wastes %s of its gold on %s: those that it buys never hit anything here.", Player(a.Result), sweep.Percent(gold), name))
		}
		if t.Built >= FewestGames && 2*t.Sold >= t.Built && t.Refunded < t.Spent {
			a.add(Towers, t.Ref, fmt.Sprintf("%s builds %s, and %s of the time sells it again, which wastes gold.", Player(a.Result), name, sweep.Percent(min(float64(t.Sold)/float64(t.Built), 1))))
		}
	}
}

// worth judges a tower by its damage if that is all it is for, and else only by how its games end.
func (a *analysis) worth(t sweep.Tower, name string) {
	all := a.Summary.WinRate
	without := sweep.RateOf(all.Wins-t.WinRate.Wins, all.Games-t.WinRate.Games)
	// A long game buys more kinds of tower, so only a bad showing means anything.
	if zScore(t.WinRate, without) <= -minZScore {
		a.add(Towers, t.Ref, fmt.Sprintf("Games with %s are won less often: %s of %d, against %s without it.", name, sweep.Percent(t.WinRate.Rate), t.WinRate.Games, sweep.Percent(without.Rate)))
	}
	var own, rest sweep.Yield
	games, poor := 0, 0
	for _, run := range a.Runs {
		if mine, others := yields(run.Towers, t.Ref); mine.Spent > 0 && others.Spent > 0 {
			own, rest, games = own.Plus(mine), rest.Plus(others), games+1
			if rate(mine) < rate(others)/2 {
				poor++
			}
		}
	}
	if games < FewestGames || 5*poor < 4*games || rate(own) > rate(rest)/3 || t.Bought().Damage == 0 || !a.onlyDealsDamage(t.Ref) {
		return
	}
	often := "seldom"
	if poor == games {
		often = "never"
	}
	a.add(Towers, t.Ref, fmt.Sprintf("%s is %s worth its cost: it deals %s damage for each gold, and the others %s.", name, often, prose.ShortNumber(rate(own)), prose.ShortNumber(rate(rest))))
}

func rate(y sweep.Yield) float64 { return y.Damage / float64(y.Spent) }

func yields(towers []sweep.TowerRun, ref string) (own, others sweep.Yield) {
	for _, t := range towers {
		if y := t.Bought(); t.Ref == ref {
			own = y
		} else if y.Spent > 0 {
			others = others.Plus(y)
		}
	}
	return own, others
}

// onlyDealsDamage measures whether damage to any enemy is all that an entity is for, at every level, beside the tower that dealt the most.
func (a *analysis) onlyDealsDamage(ref string) bool {
	r := a.program.Project.Record(ref)
	if r == nil {
		return false
	}
	id, known := a.program.TypeOf(r.ID())
	if maze := slices.ContainsFunc(a.program.Stage.Paths, func(p sim.Path) bool { return p.Open }); !known || maze && a.program.Types[id].Obstructs() {
		return false
	}
	choice, most := measure.Choice{Enemy: measure.Dummy, Tower: measure.PlainTower, Count: 1}, 0.0
	for _, t := range a.Summary.Towers {
		if ally := a.program.Project.Record(t.Ref); ally != r && measure.RoleOf(ally) == measure.Defender && t.Damage > most {
			choice.Tower, most = ally.ID(), t.Damage
		}
	}
	meter, levels := measure.New(a.program.Project), append([]sim.Level{{}}, a.program.Types[id].Levels...)
	return !slices.ContainsFunc(levels, func(level sim.Level) bool {
		choice.Level = level.Key
		result, err := meter.Try(context.Background(), r, choice)
		if err != nil || result.Figure(measure.DamagePerSecond).Number+result.Figure(measure.DamageInAll).Number == 0 { // it may be a specialist
			return true
		}
		return slices.ContainsFunc([]*measure.Measure{measure.DamageAdded, measure.Slowing, measure.Healing, measure.HealingInAll, measure.ExtraGold, measure.LivesGained}, func(m *measure.Measure) bool {
			return result.Figure(m).Number > result.Figure(m).Without.Number
		})
	})
}
