package scene

import (
	"fmt"
	"strings"
	"testing"

	"github.com/towersmith/towersmith/internal/game/sim"
	"github.com/towersmith/towersmith/internal/testkit/fixture"
)

func TestALevelsFactsCompareItsDamageWithThePresent(t *testing.T) {
	v := watch(t, fixture.Files{
		"towers/t.json": `{"components": {"weapon": {"range": 3, "cooldown": 1, "damage": 10}},
			"levels": {"2": {"cost": 5, "modifiers": {"weapon.damage": {"add": 4}}}, "3": {"cost": 5, "after": "2", "modifiers": {"weapon.damage": {"add": 6}}}}}`,
		"stages/s.json": `{"size": [9, 9], "placed": [{"entity": "t", "at": [2.5, 2.5], "level": "2"}]}`,
	}.Load(t), "s")
	id := v.first("t")
	if got, want := new(levelFacts).of(v.world, id, &v.world.Row(id).Levels[1]), "20 damage a second (now 14) · range 3"; got != want {
		t.Errorf("%q, not %q", got, want)
	}
}

func TestAPanelHasALiveDamageAsItIsNow(t *testing.T) {
	v := watch(t, fixture.Files{
		"towers/t.json": `{"components": {"weapon": {"range": 3, "cooldown": 1, "damage": "=10 + game.gold"}}}`,
		"stages/s.json": `{"size": [9, 9], "gold": 0, "placed": [{"entity": "t", "at": [2.5, 2.5]}]}`,
	}.Load(t), "s").run(2)
	sim.SetGold(v.world, 15)
	if got := fmt.Sprint(describeEntity(v.world, v.first("t"))); !strings.Contains(got, "for 25") {
		t.Error(got)
	}
}
