package sim_test

import (
	"testing"

	"github.com/towersmith/towersmith/internal/game/sim"
	"github.com/towersmith/towersmith/internal/testkit/fixture"
)

func TestAskingAFormulaChangesNoGame(t *testing.T) {
	project := fixture.Files{
		"project.json": `{"format": 1}`,
		"stages/s.json": `{"size": [9, 9], "paths": {"main": {"points": [[0, 1], [9, 1]]}}, "placed": [{"entity": "post", "at": [2, 2]}],
			"waves": [{"wait": 0, "groups": [{"enemy": "bat", "count": 3}]}]}`,
		"enemies/bat.json": `{"components": {"health": {"max": 50}, "walker": {"speed": 1}}}`,
		"towers/post.json": `{"components": {"weapon": {"range": 3, "cooldown": 1, "damage": "=1 + random()"}},
			"levels": {"2": {"cost": 1, "components": {"weapon": {"range": 5}}}}}`,
	}.Load(t)
	program, err := sim.Compile(project, "s", nil)
	if err != nil {
		t.Fatal(err)
	}
	ask := func(ref, text string) sim.Question {
		return sim.Question{Project: project, Self: project.Record(ref), Formula: text}
	}
	asked, twin := sim.NewWorld(program, 1), sim.NewWorld(program, 1)
	var last sim.Answer
	for range 4 * sim.TicksPerSecond {
		asked.Step()
		twin.Step()
		last = ask("towers/post", "=sum(foes(20), each.health.max) + self.weapon.range").In(asked)
	}
	if last != (sim.Answer{Value: 153}) || asked.Hash() != twin.Hash() {
		t.Errorf("the answer is %+v, and the games' hashes are %s and %s", last, asked.Hash(), twin.Hash())
	}

	level, upgraded := "2", ask("towers/post", "=self.weapon.range + self.level")
	upgraded.Level = &level
	for q, want := range map[sim.Question]sim.Answer{
		upgraded:                               {Value: 7},
		ask("towers/post", "=self.x"):          {Value: 2},
		ask("enemies/bat", "=self.health.now"): {Value: 50},
		ask("enemies/bat", "=self.x"):          {DependsOn: "where it stands"},
		ask("towers/post", "=owner.level"):     {DependsOn: "its owner"},
		ask("towers/post", "=each.level"):      {DependsOn: "which one it is"},
		ask("nobody", "=self.level"):           {DependsOn: "who has it"},
	} {
		if got := q.AtStart(program); got != want {
			t.Errorf("at the start, %s is %+v, want %+v", q.Formula, got, want)
		}
	}
}
