package testrange

import (
	"errors"
	"testing"
	"time"

	"github.com/towersmith/towersmith/internal/game/measure"
	"github.com/towersmith/towersmith/internal/game/sim"
	"github.com/towersmith/towersmith/internal/lab/ruletrace"
	"github.com/towersmith/towersmith/internal/testkit/fixture"
)

// withRules shows a gun, and returns what finds its rules by their pointers.
func withRules(t *testing.T) (*Loop, func(pointer ...string) ruletrace.Rule) {
	project := fixture.Files{
		"towers/gun.json": `{"components": {"weapon": {"range": 3, "cooldown": 1, "damage": 10}, "rules": {
			"loot": {"when": {"event": "kill"}, "do": [{"effect": "gold", "amount": 1}]},
			"never": {"when": {"event": "hit"}, "if": ["=game.wave > 9"], "do": [{"effect": "damage", "amount": "=event.damage / 2", "on": {"who": "victim"}}]}}},
			"levels": {"2": {"cost": 1, "components": {"rules": {"later": {"when": {"event": "fire"}, "do": [{"effect": "gold", "amount": 1}]}}}}}}`,
		"enemies/imp.json": `{"components": {"health": {"max": 40}, "walker": {"speed": 1}}}`,
	}.Load(t)
	gun := project.Record("towers/gun")
	result, err := measure.New(project).Try(t.Context(), gun, measure.Choice{})
	if err != nil {
		t.Fatal(err)
	}
	loop := &Loop{}
	loop.Show(result, false)
	return loop, func(pointer ...string) ruletrace.Rule {
		return ruletrace.Rule{Record: gun, Value: gun.Value().Get(pointer...)}
	}
}

func TestCountsGoOnThroughLoopsAndEachRunCanBeGoneBackTo(t *testing.T) {
	loop, rule := withRules(t)
	loot := rule("components", "rules", "loot")
	var b ruletrace.Breakpoints
	b.Set(loop.World().Program.Project, loot, true)
	loop.Halts = func(w *sim.World) bool { return b.Check(w) != nil }
	if loop.GoToLastRun(loot) {
		t.Error("it went to a run before there was one")
	}
	ran, pauses, hash := 0, 0, ""
	for len(loop.passes) < 4 {
		loop.Advance(time.Second / 10)
		now := ruletrace.Of(loop.World(), loot)
		if now.Ran < ran || loop.Paused && now.LastRan != loop.World().Tick-1 {
			t.Fatalf("after %d runs, at tick %d: %+v", ran, loop.World().Tick, now)
		}
		if ran = now.Ran; loop.Paused {
			pauses, hash, loop.Paused = pauses+1, loop.World().Hash(), false
		}
	}
	if ran != 3 || pauses != 3 {
		t.Fatalf("it ran %d times, and paused %d", ran, pauses)
	}
	for _, want := range []int{3, 2, 1, 1} {
		found := loop.GoToLastRun(loot)
		if loop.Paused = true; !found || loop.World().Hash() != hash || ruletrace.Of(loop.World(), loot).Ran != want {
			t.Errorf("going back to run %d: %v, %+v", want, found, ruletrace.Of(loop.World(), loot))
		}
	}
}

func TestRunNowFindsAVictimAndPassesOverConditions(t *testing.T) {
	loop, rule := withRules(t)
	never := rule("components", "rules", "never")
	dealt := func() (sum float64) {
		for _, damage := range loop.World().DamageBy {
			sum += damage
		}
		return sum
	}
	if err := loop.RunNow(never); err != nil || ruletrace.Of(loop.World(), never).Ran != 1 || dealt() != 5 {
		t.Fatalf("%v, %+v, dealt %v", err, ruletrace.Of(loop.World(), never), dealt())
	}
	hash := loop.World().Hash()
	loop.Advance(mostLag)
	if !loop.GoToLastRun(never) || loop.World().Hash() != hash {
		t.Error("the run is not there when the scene is played again")
	}
	if loop.Show(loop.result, true); ruletrace.Of(loop.World(), never).Ran != 1 || loop.World().Hash() != hash {
		t.Error("the run is not there when the scene is measured again")
	}
	if err := loop.RunNow(rule("levels", "2", "components", "rules", "later")); !errors.Is(err, ErrNobody) || loop.World().Hash() != hash {
		t.Errorf("a rule that nobody has: %v", err)
	}
}
