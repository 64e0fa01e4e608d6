package ruletrace_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/towersmith/towersmith/content"
	player "github.com/towersmith/towersmith/internal/game/play"
	"github.com/towersmith/towersmith/internal/game/sim"
	"github.com/towersmith/towersmith/internal/lab/ruletrace"
	"github.com/towersmith/towersmith/internal/testkit/fixture"
)

// pauses plays five seconds at the top speed, and returns the ticks at which it paused.
func pauses(t *testing.T, project *content.Project, b *ruletrace.Breakpoints) string {
	t.Helper()
	game, err := player.New(project, "s", player.Options{Traced: true, Headless: true, Halts: func(w *sim.World) bool { return b.Check(w) != nil }})
	if err != nil {
		t.Fatal(err)
	}
	var ticks []int64
	for game.SetSpeed(64); game.World().Time() < 5; game.SetPaused(false) {
		b.Follow(game.World())
		if game.Advance(time.Second / 60); game.Paused() && game.World().Time() < 5 {
			ticks = append(ticks, game.World().Tick-1)
		}
	}
	return fmt.Sprint(ticks)
}

func TestABreakpointStopsOnTheVeryTickAndOutlivesEdits(t *testing.T) {
	const file = "towers/far.json"
	project := field(having(file, `"rules": {"r": {"when": {"event": "every", "seconds": 2}, `+pay+`}}`)).Load(t)
	var b ruletrace.Breakpoints
	b.Set(project, ruleOf(project, file), true)
	if got := pauses(t, project, &b); got != "[120 240]" {
		t.Errorf("it paused at %s", got)
	}
	project = fixture.Edited(project, file, `"seconds": 2`, `"seconds": 3`)
	if got := pauses(t, project, &b); got != "[180]" || !b.Has(project, ruleOf(project, file)) {
		t.Errorf("after an edit, it paused at %s", got)
	}
	b.Set(project, ruleOf(project, file), false)
	if got := pauses(t, project, &b); got != "[]" {
		t.Errorf("without it, it paused at %s", got)
	}
}

func TestAFormulaPausesEachTimeThatItBecomesTrue(t *testing.T) {
	project := field(nil).Load(t)
	for _, c := range []struct{ record, formula, want string }{
		{"enemies/rat", "=self.health.share < 50%", "[120]"},
		{"enemies/rat", "self.health.now == 30 or self.health.now == 10", "[0 120]"},
		{"towers/gun", "=self.tower", "[]"},
		{"statuses/burn", "=game.time > 1", "[]"},
		{"stages/s", "=game.time >= 2 and random() < 2", "[119]"},
		{"stages/s", "", "[]"},
	} {
		var b ruletrace.Breakpoints
		if err := b.SetFormula(project, project.Record(c.record), c.formula); err != nil {
			t.Fatal(err)
		}
		if got := pauses(t, project, &b); got != c.want {
			t.Errorf("%s of %s paused at %s, want %s", c.formula, c.record, got, c.want)
		}
	}
	for formula, want := range map[string]string{"=self.helth.now < 1": "health", "=self.stacks.brun > 0": `"burn"`, "=victim.x > 1": "victim", "=1 +": ""} {
		var b ruletrace.Breakpoints
		if err := b.SetFormula(project, project.Record("enemies/rat"), formula); err == nil || !strings.Contains(err.Error(), want) || b.Formula() != "" {
			t.Errorf("%s: %v", formula, err)
		} else {
			t.Log(err)
		}
	}
}
