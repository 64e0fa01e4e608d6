package whatif_test

import (
	"context"
	"errors"
	"maps"
	"strings"
	"testing"

	"github.com/towersmith/towersmith/internal/game/play"
	"github.com/towersmith/towersmith/internal/game/rewind"
	"github.com/towersmith/towersmith/internal/game/sim"
	"github.com/towersmith/towersmith/internal/lab/whatif"
	"github.com/towersmith/towersmith/internal/testkit/fixture"
)

// In lane, each of two waves is a grunt that gets past the built tower with 3 health.
func lane() fixture.Files {
	return fixture.Files{
		"towers/arrow.json":  `{"name": "Arrow", "components": {"buildable": {"cost": 50}, "weapon": {"range": 3, "cooldown": 0.5, "damage": 9, "delivery": {"type": "instant"}}}}`,
		"enemies/grunt.json": `{"name": "Grunt", "components": {"health": {"max": 30}, "walker": {"speed": 4}}}`,
		"stages/s.json": `{"size": [12, 5], "lives": 5, "gold": 60, "paths": {"main": {"points": [[0, 2.5], [12, 2.5]]}},
			"waves": [{"wait": 0, "groups": [{"enemy": "grunt", "count": 1}]}, {"wait": 2, "groups": [{"enemy": "grunt", "count": 1}]}]}`,
	}
}

var build = sim.Action{Do: sim.Build, Entity: "arrow", At: sim.Vec{X: 5.5, Y: 1.5}}

func edited(files fixture.Files, from, to string) fixture.Files {
	files = maps.Clone(files)
	for name, text := range files {
		files[name] = strings.Replace(text, from, to, 1)
	}
	return files
}

func recording(until float64, more ...sim.Action) sim.Replay {
	return sim.Replay{Setup: sim.Setup{Stage: "s", Seed: 1}, Until: until, Actions: append([]sim.Action{build}, more...)}
}

func told(c *whatif.Comparison) string {
	text, _ := c.Verdict()
	for _, row := range c.Table() {
		text += "\n" + row.Label + ": " + row.Before + " | " + row.After
	}
	for _, line := range append(c.Fate(c.Before.Program.Types[0], 0), c.Notes()...) {
		text += "\n" + line.Text
	}
	return text + "\n"
}

func TestCompare(t *testing.T) {
	stronger := [2]string{`"damage": 9`, `"damage": 11`}
	lastLife := edited(lane(), `"lives": 5`, `"lives": 1`)
	for name, test := range map[string]struct {
		files  fixture.Files
		edit   [2]string
		replay sim.Replay
		want   []string
	}{
		"no edit": {lane(), [2]string{}, recording(60), []string{"No difference", "Nothing has been changed", "played to their ends"}},
		"a whole game": {lane(), stronger, recording(60), []string{
			"No leaks now, down from 2", "Lives: 3 | 5 (+2)", "wave 2: 1 | 0", "Arrow: Damage from 9 to 11.", "before, it leaks with 3 health. After, it dies at 0:01.6",
		}},
		"cut short of the leak":  {lane(), stronger, recording(1), []string{"wave 1: 1 | 0\n", "Outcome: Playing, 0:03.0 | Playing, 0:03.0", "until the waves under way are over"}},
		"a leak that comes late": {edited(lane(), `"range": 3`, `"range": 0.1`), [2]string{`"speed": 4`, `"speed": 3`}, recording(3.1), []string{"wave 1: 1 | 1\n"}},
		"steered by hand":        {lane(), stronger, recording(1, sim.Action{Do: sim.Steer}), []string{"Both games stop at 0:01.0", "wave 1: 0 so far | 0 so far"}},
		"lost, and now won":      {lastLife, stronger, recording(3), []string{"Outcome: Lost, 0:03.0 | Won", "wave 2: not reached | 0", "goes on to its own end"}},
		"lost, and now endless":  {edited(lastLife, `"lives"`, `"repeatFrom": 1, "growth": 0, "lives"`), stronger, recording(3), []string{"| Playing, 5:03.0", "stopped 5 minutes later"}},
		"too dear to build":      {lane(), [2]string{`"cost": 50`, `"cost": 70`}, recording(60), []string{"After, at 0:00.0: can't build Arrow at (5.5, 1.5): not enough gold.", "Gold: 10 | 60 (+50)"}},
		"over before an action": {lane(), [2]string{`"lives": 5`, `"lives": 1`}, recording(60, sim.Action{Time: 4, Do: sim.Sell, At: build.At}), []string{
			"Now the game is lost", "After, the game ends with 1 action still to do.",
		}},
		"a broken tower": {lane(), [2]string{`"damage": 9`, `"damage": "x"`}, recording(60), []string{"Arrow has an error, so the changed game does without it."}},
	} {
		t.Run(name, func(t *testing.T) {
			c, err := whatif.Compare(t.Context(), test.files.Load(t), edited(test.files, test.edit[0], test.edit[1]).Load(t), test.replay)
			if err != nil {
				t.Fatal(err)
			}
			for _, want := range test.want {
				if got := told(c); !strings.Contains(got, want) {
					t.Errorf("no %q in\n%s", want, got)
				}
			}
		})
	}
}

func TestCompareStopsForAnErrorOrACancel(t *testing.T) {
	good := lane().Load(t)
	_, err := whatif.Compare(t.Context(), good, edited(lane(), `"max": 30`, `"max": "x"`).Load(t), recording(60))
	if _, blocked := errors.AsType[*sim.BlockedError](err); !blocked {
		t.Errorf("a broken enemy gave %v", err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := whatif.Compare(ctx, good, good, recording(60)); !errors.Is(err, context.Canceled) {
		t.Errorf("a cancel gave %v", err)
	}
}

func TestTheExtentOutlastsAnEditButNotANewAction(t *testing.T) {
	h, err := rewind.New(lane().Load(t), recording(0).Setup, nil, rewind.Options{Budget: rewind.Budget})
	if err != nil {
		t.Fatal(err)
	}
	var extent whatif.Extent
	after := func(err error, want float64) {
		t.Helper()
		extent.Follow(h)
		if replay, _ := extent.Replay(); err != nil || replay.Until != want {
			t.Fatalf("the recording lasts %v s, not %v: %v", replay.Until, want, err)
		}
	}
	for range 300 {
		h.Step()
	}
	after(nil, 5)
	h.GoTo(120)
	after(h.Reload(edited(lane(), `"damage": 9`, `"damage": 11`).Load(t)), 5)
	for range 60 {
		h.Step()
	}
	after(nil, 5)
	h.GoTo(150)
	after(h.Do(build), 2.5)
}

func TestTheGameThatIsWatchedIsTheOneThatWasCompared(t *testing.T) {
	before, after := lane().Load(t), edited(lane(), `"damage": 9`, `"damage": 11`).Load(t)
	replay := recording(60)
	game, err := play.New(before, "s", play.Options{Setup: replay.Setup, Script: replay.Actions, Recorded: true, Rewind: true, Headless: true})
	if err != nil {
		t.Fatal(err)
	}
	for range 200 {
		game.Step()
	}
	c, err := whatif.Compare(t.Context(), before, after, replay)
	if err := errors.Join(err, game.Reload(after), game.Rewatch(3600)); err != nil {
		t.Fatal(err)
	}
	if game.World().Hash() != c.After.Hash() || game.History().First() != before {
		t.Errorf("watched %+v, compared %+v", game.World().Totals, c.After.Totals)
	}
}
