package measure

import (
	"math"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/testkit/fixture"
)

func TestWavesComeToWhatTheyDoInAGame(t *testing.T) {
	const road, three = `"size": [10, 4], "paths": {"main": {"points": [[0, 0.5], [10, 0.5]]}}, `, `{"enemy": "e", "count": 3}`
	never := math.Inf(1)
	one := func(enemy string) string { return `"waves": [{"groups": [{"enemy": "` + enemy + `", "count": 1}]}]` }
	on := func(when, do string) string {
		return `{"extends": "e", "components": {"rules": {"r": {"when": {` + when + `}, ` + do + `}}}}`
	}
	for name, c := range map[string]struct {
		stage string
		want  []WaveTotal
	}{
		"groups side by side": {`"waves": [{"groups": [` + three + `, {"enemy": "e", "count": 2, "delay": 4, "interval": 0.5}]}]`, []WaveTotal{{Worth{50, 15}, 9.5}}},
		"cards, strength and growth": {
			`"cards": {"tough": 1}, "growth": 1, "waves": [{"groups": [` + three + `]}, {"strength": 2, "groups": [` + three + `]}]`,
			[]WaveTotal{{Worth{45, 9}, 7}, {Worth{180, 9}, 7}},
		},
		"mud":            {`"terrain": ["..mmmm"], "terrains": {"m": {"modifiers": {"walker.speed": {"multiply": 0.5}}}}, ` + one("e"), []WaveTotal{{Worth{10, 3}, 7}}},
		"a great many":   {`"waves": [{"groups": [{"enemy": "e", "count": 5000}]}]`, []WaveTotal{{Worth{50000, 15000}, 5004}}},
		"nobody":         {`"waves": [{"groups": [{"enemy": "e", "count": 0, "delay": 9}]}]`, []WaveTotal{{}}},
		"no walker":      {one("statue"), []WaveTotal{{Worth{7, 0}, never}}},
		"a splitter":     {one("splitter"), []WaveTotal{{Worth{30, 9}, 5}}},
		"a second life":  {one("phoenix"), []WaveTotal{{Worth{20, 3}, 5}}},
		"endless lives":  {one("hydra"), []WaveTotal{{Worth{never, 0}, 5}}},
		"a late shield":  {one("boss"), []WaveTotal{{Worth{35, 3}, 5}}},
		"a sprinter":     {one("sprinter"), []WaveTotal{{Worth{10, 3}, 2.5}}},
		"a dropped coin": {one("miser"), []WaveTotal{{Worth{10, 23}, 5}}},
	} {
		project := fixture.Files{
			"enemies/e.json":        `{"components": {"health": {"max": 10}, "walker": {"speed": 2}, "bounty": {"gold": 3}}}`,
			"enemies/statue.json":   `{"components": {"health": {"max": 7}}}`,
			"enemies/splitter.json": on(`"event": "death"`, `"do": [{"effect": "spawn", "entity": "e", "count": 2}]`),
			"enemies/phoenix.json":  on(`"event": "death"`, `"once": true, "do": [{"effect": "heal", "amount": 10}]`),
			"enemies/hydra.json":    on(`"event": "death"`, `"do": [{"effect": "heal", "amount": 10}]`),
			"enemies/boss.json":     on(`"event": "lowHealth", "share": 0.5`, `"do": [{"effect": "wait", "seconds": 2}, {"effect": "shield", "amount": 25}]`),
			"enemies/sprinter.json": on(`"event": "appear"`, `"do": [{"effect": "apply", "status": "haste"}]`),
			"enemies/miser.json":    on(`"event": "death"`, `"do": [{"effect": "spawn", "entity": "coin"}]`),
			"objects/coin.json":     `{"components": {"pickup": {"gold": 20}}}`,
			"statuses/haste.json":   `{"duration": 100, "modifiers": {"walker.speed": {"multiply": 2}}}`,
			"cards/tough.json":      `{"affects": "enemies", "modifiers": {"health.max": {"add": 5}}}`,
			"stages/s.json":         "{" + road + c.stage + "}",
		}.Load(t)
		got, err := Waves(t.Context(), project, project.Lookup(content.Stages, "s"))
		if diff := cmp.Diff(c.want, got, cmpopts.EquateApprox(0, 0.05)); diff != "" || err != nil {
			t.Errorf("%s: %v\n%s", name, err, diff)
		}
	}
}

func TestAnEnemyThatAlwaysComesBackHasEndlessHealth(t *testing.T) {
	project := newProject(t, fixture.Files{
		"enemies/hydra.json": `{"extends": "imp", "components": {"rules": {"r": {"when": {"event": "death"}, "do": [{"effect": "heal", "amount": 10}]}}}}`,
	})
	if got := try(t, project, "enemies/hydra", Choice{}).Summary(); !strings.Contains(got, "endless health in all") {
		t.Errorf("it is summed up as %q", got)
	}
	if got := try(t, project, "enemies/hydra", Choice{Count: Crowd}).Summary(); !strings.HasPrefix(got, "in a crowd: ") {
		t.Errorf("a crowd is summed up as %q", got)
	}
}
