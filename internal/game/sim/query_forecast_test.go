package sim

import (
	"math"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/testkit/fixture"
)

func marchers(stage string) fixture.Files {
	return fixture.Files{
		"enemies/e.json":      `{"components": {"health": {"max": 10}, "walker": {"speed": 2}, "bounty": {"gold": 3}}}`,
		"enemies/statue.json": `{"components": {"health": {"max": 7}}}`,
		"cards/tough.json":    `{"affects": "enemies", "modifiers": {"health.max": {"add": 5}}}`,
		"stages/s.json":       stage,
	}
}

func TestForecasts(t *testing.T) {
	const three = `{"enemy": "e", "count": 3}`
	never := math.Inf(1)
	for name, c := range map[string]struct {
		stage string
		want  []Forecast
	}{
		"groups side by side": {
			stage(`"waves": [{"groups": [` + three + `, {"enemy": "e", "count": 2, "delay": 4, "interval": 0.5}]}]`),
			[]Forecast{{5, 50, 15, 4.5, 9.5}}},
		"cards, then each wave's strength": {
			stage(`"cards": {"tough": 1}, "waves": [{"groups": [` + three + `]}, {"strength": 2, "groups": [` + three + `]}]`),
			[]Forecast{{3, 45, 9, 2, 7}, {3, 90, 9, 2, 7}}},
		"each path its own walk": {
			`{"size": [9, 9], "paths": {"main": {"points": [[0, 0], [8, 0]]}, "short": {"points": [[0, 1], [2, 1]]}},
				"waves": [{"groups": [` + three + `]}, {"groups": [{"enemy": "e", "count": 3, "path": "short"}]}]}`,
			[]Forecast{{3, 30, 9, 2, 6}, {3, 30, 9, 2, 3}}},
		"nobody":       {stage(`"waves": [{"groups": [{"enemy": "e", "count": 0, "delay": 9}]}]`), []Forecast{{}}},
		"no walker":    {stage(`"waves": [{"groups": [{"enemy": "statue", "count": 1}]}]`), []Forecast{{1, 7, 0, 0, never}}},
		"no such foe":  {stage(`"waves": [{"groups": [{"enemy": "x", "count": 2}]}]`), []Forecast{{2, 0, 0, 1, never}}},
		"no path":      {`{"size": [9, 9], "waves": [{"groups": [` + three + `]}]}`, []Forecast{{3, 30, 9, 2, never}}},
		"broken waves": {stage(`"waves": [7, {"groups": [null, {"enemy": "e", "count": "x"}]}]`), []Forecast{{}, {}}},
	} {
		project := marchers(c.stage).Load(t)
		got := Sketch(project, project.Lookup(content.Stages, "s"), nil).Forecasts()
		if diff := cmp.Diff(c.want, got, cmpopts.EquateApprox(0, 1e-9)); diff != "" {
			t.Errorf("%s:\n%s", name, diff)
		}
	}
}

func TestAForecastIsAsLongAsTheGameThroughMud(t *testing.T) {
	w := begin(t, marchers(stage(`"terrain": ["..mmmm"], "terrains": {"m": {"modifiers": {"walker.speed": {"multiply": 0.5}}}},
		"waves": [{"wait": 0, "groups": [{"enemy": "e", "count": 3}]}]`))).runTo(60)
	forecast, played := w.Program.Forecasts()[0].Duration, float64(w.Tick)/TicksPerSecond
	if math.Abs(forecast-9) > 0.05 || math.Abs(forecast-played) > 0.1 {
		t.Errorf("forecast %g s and played %g s, want 9", forecast, played)
	}
}

func TestSkipToPaysForTheWavesBeforeAndKeepsTheClock(t *testing.T) {
	const groups = `"groups": [{"enemy": "e", "count": 2}]`
	w := begin(t, marchers(stage(`"gold": 1, "waves": [{`+groups+`}, {"at": 40, `+groups+`}, {"at": 50, `+groups+`}]`)))
	skipToWave(w, 1)
	if w.Gold != 7 || w.Waves[1].Start != leadIn || w.Waves[2].Start != leadIn+10 {
		t.Errorf("%d gold, and starts at %g and %g", w.Gold, w.Waves[1].Start, w.Waves[2].Start)
	}
	w.runTo(60)
	if w.Outcome != Won || w.Spawned != 4 {
		t.Errorf("%v after %d enemies", w.Outcome, w.Spawned)
	}
}

func TestAnEndlessGameBeginsAtAnyWave(t *testing.T) {
	program := begin(t, marchers(stage(`"gold": 0, "lives": 1000, "repeatFrom": 2, "growth": 0.1, "waves": [
		{"groups": [{"enemy": "e", "count": 1}]}, {"groups": [{"enemy": "e", "count": 2}]}, {"at": 500, "groups": [{"enemy": "e", "count": 3}]}]`))).Program
	for _, c := range []struct{ wave, count, gold int64 }{{3, 3, 9}, {4, 2, 18}, {7, 3, 39}, {LatestStart, 2, 3 + 15*(LatestStart-2)/2}} {
		setup := Setup{Wave: int(c.wave) - 1}
		w := Begin(program, setup).runTo(leadIn + 3)
		if int64(w.LatestWave()) != c.wave || w.Spawned != c.count || w.Gold != c.gold || setup.Check(program) != nil {
			t.Errorf("from wave %d: wave %d has sent %d, with %d gold", c.wave, w.LatestWave(), w.Spawned, w.Gold)
		}
		health, want := w.Vitals.Get(w.Identities.IDs()[0]).Max, 10*math.Pow(1.1, float64(c.wave-1))
		if c.wave < LatestStart && math.Abs(health-want) > 1e-6 || !(health >= 10) {
			t.Errorf("wave %d has %v health, want %v", c.wave, health, want)
		}
		w.runTo(60)
		if int64(w.LatestWave()) <= c.wave || w.Over() {
			t.Errorf("no wave follows wave %d", c.wave)
		}
	}
	if (Setup{Wave: LatestStart}).Check(program) == nil {
		t.Error("a start past the limit is taken")
	}
}
