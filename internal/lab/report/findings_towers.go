package report

import (
	"fmt"
	"slices"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/format/componentkey"
	"github.com/towersmith/towersmith/internal/format/prose"
	"github.com/towersmith/towersmith/internal/game/scene"
	"github.com/towersmith/towersmith/internal/game/sim"
	"github.com/towersmith/towersmith/internal/lab/sweep"
)

func (a *analysis) towers() {
	var damage, spent float64
	for _, t := range a.Summary.Towers {
		damage, spent = damage+t.Damage, spent+float64(t.Spent)
	}
	for _, t := range a.Summary.Towers {
		if t.Spent == 0 || t.WinRate.Games < FewestGames {
			continue
		}
		name := Name(a.program.Project, t.Ref)
		if share := t.Damage / damage; share >= 0.6 && len(a.program.Shop) >= 3 {
			a.add(Towers, t.Ref, fmt.Sprintf("%s deals %s of all damage, for %s of the gold.", name, sweep.Percent(share), sweep.Percent(float64(t.Spent)/spent)))
		}
		a.worth(t, name)
		if waste := t.Overkill / (t.Damage + t.Overkill); waste >= 0.35 {
			a.add(Towers, t.Ref, fmt.Sprintf("%s wastes %s of its damage on overkill.", name, sweep.Percent(waste)))
		}
	}
	if spent > 0 {
		a.unbought()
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
	if !a.onlyDealsDamage(t.Ref) {
		return
	}
	var own, rest yield
	games, poor := 0, 0
	for _, run := range a.Runs {
		if mine, others := yields(run.Towers, t.Ref); mine.gold > 0 && others.gold > 0 {
			own, rest, games = own.plus(mine), rest.plus(others), games+1
			if mine.rate() < others.rate()/2 {
				poor++
			}
		}
	}
	if games < FewestGames || 5*poor < 4*games || own.rate() > rest.rate()/3 {
		return
	}
	often := "seldom"
	if poor == games {
		often = "never"
	}
	a.add(Towers, t.Ref, fmt.Sprintf("%s is %s worth its cost: it deals %s damage for each gold, and the others %s.", name, often, scene.ShortNumber(own.rate()), scene.ShortNumber(rest.rate())))
}

// A yield is the damage that some gold bought.
type yield struct{ damage, gold float64 }

func (y yield) plus(more yield) yield { return yield{y.damage + more.damage, y.gold + more.gold} }
func (y yield) rate() float64         { return y.damage / y.gold }

func yields(towers []sweep.TowerRun, ref string) (own, others yield) {
	for _, t := range towers {
		if y := (yield{t.Damage, float64(t.Spent)}); t.Ref == ref {
			own = y
		} else if t.Spent > 0 {
			others = others.plus(y)
		}
	}
	return own, others
}

var (
	damageComponents = []string{"weapon", "trap", "contact"}
	// nonSupportComponents do nothing for other towers. Any that is not listed, a team's own too, may.
	nonSupportComponents = []string{"look", "light", "particles", "sounds", "tags", "buildable", "bonuses", "lifetime", "health", "armor", "shield", "resistances", "immunity"}
)

// onlyDealsDamage reports whether damage to any enemy is all that an entity is for, at every level.
func (a *analysis) onlyDealsDamage(ref string) bool {
	r := a.program.Project.Record(ref)
	if r == nil {
		return false
	}
	id, known := a.program.TypeOf(r.ID())
	if maze := slices.ContainsFunc(a.program.Stage.Paths, func(p sim.Path) bool { return p.Open }); !known || maze && a.program.Types[id].Obstructs() {
		return false
	}
	forms, armed := []content.Value{r.Value().Get("components")}, false
	for level := range r.Value().Get("levels").Members() {
		forms = append(forms, r.AtLevel(level))
	}
	for _, components := range forms {
		for key, component := range components.Members() {
			kind := componentkey.Name(key)
			if slices.Contains(damageComponents, kind) && a.plainHit(component) {
				armed = true
			} else if !slices.Contains(nonSupportComponents, kind) {
				return false
			}
		}
	}
	return armed
}

// plainHit reports whether a hit is no specialist's, and applies nothing but more damage.
func (a *analysis) plainHit(hit content.Value) bool {
	for id := range hit.Get("applies").Members() {
		status := a.program.Project.Lookup(content.Statuses, id)
		if status == nil {
			return false
		}
		v := status.Value()
		if burn, _ := v.Get("damagePerSecond").Number(); burn <= 0 || v.Get("modifiers").Len()+v.Get("components").Len() > 0 {
			return false
		}
	}
	return !hit.Get("only").Exists()
}

// unbought names what is on sale but never built. That is only the bot's judgement, so it draws no conclusion.
func (a *analysis) unbought() {
	var names []string
	ref := ""
	for _, id := range a.program.Shop {
		t := a.program.Types[id]
		if !slices.ContainsFunc(a.Summary.Towers, func(sum sweep.Tower) bool { return sum.Ref == t.Ref() && sum.Built > 0 }) {
			ref, names = t.Ref(), append(names, t.Record().Name())
		}
	}
	const most = 6
	if len(names) > most {
		names = append(names[:most-1], fmt.Sprint(len(names)-most+1, " others"))
	}
	if len(names) > 1 {
		ref = ""
	}
	if len(names) > 0 {
		a.add(Towers, ref, fmt.Sprintf("%s never builds %s.", Player(a.Result), prose.List(names, "or")))
	}
}
