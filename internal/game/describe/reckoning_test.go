package describe_test

import (
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/towersmith/towersmith/internal/game/describe"
	"github.com/towersmith/towersmith/internal/game/ecs"
	"github.com/towersmith/towersmith/internal/game/sim"
	"github.com/towersmith/towersmith/internal/testkit/fixture"
)

func TestNumbersAndHitsExplainThemselves(t *testing.T) {
	program, err := sim.Compile(fixture.Files{
		"towers/t.json": `{"components": {"buildable": {"cost": 45}, "bonuses": {"grudge": {"multiply": 2}},
			"weapon": {"range": 9, "cooldown": 9, "damage": 10, "critChance": 0.5, "damageType": "fire", "applies": {"hex": {}}}}}`,
		"towers/drum.json":  `{"name": "Drummer", "components": {"aura": {"range": 9, "modifiers": {"weapon.damage": {"multiply": 1.2}}}}}`,
		"towers/tin.json":   `{"name": "Tin drum", "components": {"aura": {"range": 9, "modifiers": {"weapon.damage": {"multiply": 1.1}}}}}`,
		"cards/bolts.json":  `{"name": "Heavy bolts", "modifiers": {"weapon.damage": {"add": 2}, "buildable.cost": {"multiply": 0.7}}}`,
		"cards/luck.json":   `{"name": "Luck", "modifiers": {"weapon.critChance": {"percent": 60}}}`,
		"statuses/hex.json": `{"name": "Hex", "duration": 9, "modifiers": {"armor.flat": {"add": -1}}}`,
		"enemies/e.json":    `{"components": {"health": {"max": 100, "hitCap": 0.2}, "armor": {"flat": 2.4}, "shield": {"max": 5}, "resistances": {"fire": 0.5}}}`,
		"stages/s.json": `{"size": [9, 9], "cards": {"bolts": 1, "luck": 2},
			"placed": [{"entity": "t", "at": [1, 1]}, {"entity": "tin", "at": [1, 2]}, {"entity": "drum", "at": [1, 3]}, {"entity": "e", "at": [3, 3]}]}`,
	}.Load(t), "s", nil)
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	w := sim.NewWorld(program, 1)
	w.Trace(ecs.ID{}, func(hit sim.Trace) { got = append(got, describe.Hit(hit)) })
	w.Step()
	for _, id := range w.Identities.IDs() {
		for _, r := range w.Explain(id) {
			if len(r.Terms) > 0 {
				got = append(got, describe.Breakdown(r))
			}
		}
	}
	want := []string{
		"14.4, − 2.4 armor, × 2 critical hit, × 2 grudge, × 0.5 resistance, capped at 20, − 5 shield = 15",
		"32 = 45, × 0.7 Heavy bolts, rounded",
		"1 = 0.5, + 120% Luck (2), held in its range",
		"14.4 = 10 + 2 Heavy bolts, × 1.2 Drummer",
		"1.4 = 2.4 − 1 Hex",
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}
