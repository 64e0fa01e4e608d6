package sim_test

import (
	"testing"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/game/sim"
	"github.com/towersmith/towersmith/internal/testkit/fixture"
)

func TestHitsToKillGoThroughEveryStepOfDamage(t *testing.T) {
	const weapon, health = `"weapon": {"range": 3, "cooldown": 1, "damage": 10, "damageType": "fire"}`, `"health": {"max": 30}`
	for name, c := range map[string]struct {
		tower, enemy string
		want         int
	}{
		"plain":       {weapon, health, 3},
		"armour":      {weapon, health + `, "armor": {"flat": 3}`, 5},
		"resistance":  {weapon, health + `, "resistances": {"fire": 0.5}`, 6},
		"proof":       {weapon, health + `, "resistances": {"fire": 0}`, sim.Never},
		"cap":         {weapon, `"health": {"max": 30, "hitCap": 0.1}`, 10},
		"shield":      {weapon, health + `, "shield": {"max": 15}`, 5},
		"unseen":      {weapon, health + `, "stealth": {}`, sim.Never},
		"too many":    {weapon, `"health": {"max": 100000}`, sim.MostHits + 1},
		"bonus":       {weapon + `, "bonuses": {"b": {"multiply": 1.5}}`, health, 2},
		"two weapons": {weapon + `, "weapon:fast": {"range": 3, "cooldown": 0.25, "damage": 1}`, health, 11},
		"no weapon":   {health, health, 0},
		"broken":      {weapon, `"health": {"max": "much"}`, 0},
	} {
		project := fixture.Files{"towers/t.json": `{"components": {` + c.tower + `}}`, "enemies/e.json": `{"components": {` + c.enemy + `}}`}.Load(t)
		duels := sim.NewDuels(project, nil)
		for range 2 {
			if got := duels.Hits(project.Record("towers/t"), project.Record("enemies/e")); got != c.want {
				t.Errorf("%s: %d hits, not %d. %v", name, got, c.want, project.Problems())
			}
		}
	}
}

func TestADuelDoesNotDependOnThoseBeforeIt(t *testing.T) {
	for seed := range uint64(40) {
		gen := fixture.NewGenerator(seed, 0.1)
		project := gen.Game().Load(t)
		var duels *sim.Duels
		for _, file := range fixture.RandomRecords {
			project = project.With(map[string][]byte{file: []byte(gen.Record(file))})
			duels = sim.NewDuels(project, duels)
			for _, tower := range project.Records(content.Towers) {
				for _, enemy := range project.Records(content.Enemies) {
					if got, want := duels.Hits(tower, enemy), sim.NewDuels(project, nil).Hits(tower, enemy); got != want {
						t.Fatalf("seed %d, after %s: %s needs %d hits for %s, but %d when asked first", seed, file, tower.ID(), got, enemy.ID(), want)
					}
				}
			}
		}
	}
}
