package sim

import (
	"math"
	"testing"

	"github.com/towersmith/towersmith/internal/testkit/fixture"
)

func TestTerrainChangesWhatStandsOnIt(t *testing.T) {
	w := begin(t, fixture.Files{
		"enemies/e.json": `{"components": {"health": {"max": 100}, "walker": {"speed": 2}}}`,
		"towers/t.json":  `{"components": {"buildable": {"cost": 10}, "weapon": {"range": 1, "cooldown": 99, "damage": 1}}}`,
		"stages/s.json": stage(`"gold": 35, "terrain": ["..mmmm", "", "", "hw"], "terrains": {
			"m": {"modifiers": {"walker.speed": {"multiply": 0.5}}}, "w": {"name": "Water", "buildable": false},
			"h": {"modifiers": {"weapon.range": {"add": 2.1}, "buildable.cost": {"multiply": 3}}}},
			"waves": [{"wait": 0, "strength": 1.5, "groups": [{"enemy": "e", "count": 1}]}]`),
	})
	if err := w.Do(Action{Do: Build, Entity: "t", At: Vec{1, 3}}); err == nil || err.Error() != "nothing can be built on Water" {
		t.Errorf("on water: %v", err)
	}
	if err := w.Do(Action{Do: Build, Entity: "t", At: Vec{0, 3}}); err != nil || w.Gold != 5 {
		t.Errorf("on the hill: %v, with %d gold left", err, w.Gold)
	}
	w.Step()
	if v := w.Vitals.Get(w.Vitals.IDs()[0]); v.Now != 149 || v.Max != 150 {
		t.Errorf("the enemy has %v", *v)
	}
	// Six tiles at two a second, and four at one.
	if seconds := w.runTo(99).Time(); math.Abs(seconds-7) > 0.04 {
		t.Errorf("it took %v s", seconds)
	}
}

func TestAPlayerIsNotToldTheNameOfUnseenTerrain(t *testing.T) {
	w := begin(t, fixture.Files{
		"towers/t.json": `{"components": {"buildable": {"cost": 0}}}`,
		"stages/s.json": stage(`"terrain": ["", "", "a"], "terrains": {"a": {"name": "can_build:false", "style": "none", "buildable": false}}`),
	})
	if err := w.Do(Action{Do: Build, Entity: "t", At: Vec{0.5, 2.5}}); err == nil || err.Error() != "nothing can be built here" {
		t.Errorf("got %v", err)
	}
}
