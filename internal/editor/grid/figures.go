package grid

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/game/scene"
	"github.com/towersmith/towersmith/internal/game/sim"
	"github.com/towersmith/towersmith/internal/project/form"
)

// A calculator works out the figures of one version of a project, as they are asked for.
type calculator struct {
	project *content.Project
	duels   *sim.Duels
	hits    map[[2]*content.Record]int
}

// newCalculator starts from what earlier duels, which may be nil, have compiled.
func newCalculator(project *content.Project, earlier *sim.Duels) *calculator {
	return &calculator{project, sim.NewDuels(project, earlier), map[[2]*content.Record]int{}}
}

// hitsToKill is sim.Duels.Hits. Either record may be nil.
func (k *calculator) hitsToKill(tower, enemy *content.Record) int {
	if tower == nil || enemy == nil {
		return 0
	}
	hits, known := k.hits[[2]*content.Record{tower, enemy}]
	if !known {
		hits = k.duels.Hits(tower, enemy)
		k.hits[[2]*content.Record{tower, enemy}] = hits
	}
	return hits
}

// A figure is a worked-out number, and how it is written. With no text, there is none.
type figure struct {
	number float64
	text   string
}

// ofRow makes a column out of what an entity's numbers come to. compute gives 0 where it makes no sense.
func ofRow(key, title, unit, help string, compute func(*sim.Row) float64) Column {
	return Column{Key: key, Group: "Worked out", Title: title, Unit: unit, Help: help, compute: func(k *calculator, r *content.Record) figure {
		if row := k.duels.Row(r); row != nil && compute(row) > 0 {
			return figure{compute(row), scene.ShortNumber(compute(row))}
		}
		return figure{}
	}}
}

var (
	damageRate = ofRow("=dps", "Damage", "a second", "Damage a second: what its weapons deal to one unarmoured enemy, with critical hits.", (*sim.Row).DamagePerSecond)
	damageCost = ofRow("=value", "Damage", "for 100 gold", "Damage a second for each 100 gold of its cost.", func(row *sim.Row) float64 {
		if row.Buildable == nil || row.Get(row.Buildable.Cost) == 0 {
			return 0
		}
		return 100 * row.DamagePerSecond() / row.Get(row.Buildable.Cost)
	})
	healthBounty = ofRow("=bounty", "Health", "for 1 gold", "The health and shields that must be taken off for each gold of its bounty.", func(row *sim.Row) float64 {
		if row.Bounty == nil || row.Get(row.Bounty.Gold) == 0 {
			return 0
		}
		return row.HealthWithShields() / row.Get(row.Bounty.Gold)
	})
)

var computedColumns = map[content.Kind][]Column{
	content.Towers:  {damageRate, damageCost},
	content.Objects: {damageRate, damageCost},
	content.Enemies: {healthBounty},
}

func hitsText(hits int) string {
	switch hits {
	case 0:
		return ""
	case sim.Never:
		return "never"
	case sim.MostHits + 1:
		return fmt.Sprint("over ", sim.MostHits)
	default:
		return strconv.Itoa(hits)
	}
}

// having lists the records of a kind, traits aside, that have a component under any suffix.
func having(project *content.Project, kind content.Kind, component string) []*content.Record {
	return slices.DeleteFunc(project.Records(kind), func(r *content.Record) bool { return r.Trait() || !form.HasComponent(r, component) })
}

func attackers(project *content.Project) []*content.Record {
	return having(project, content.Towers, "weapon")
}

func victims(project *content.Project) []*content.Record {
	return having(project, content.Enemies, "health")
}

func hitsColumn(enemy *content.Record) Column {
	return Column{
		Key: enemy.File(), Group: "Hits to kill", Title: enemy.Name(), Enemy: enemy,
		compute: func(k *calculator, tower *content.Record) figure {
			hits := k.hitsToKill(tower, k.project.Record(enemy.File()))
			return figure{float64(hits), hitsText(hits)}
		},
	}
}
