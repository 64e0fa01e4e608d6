package sim

import (
	"math"
	"testing"

	"github.com/towersmith/towersmith/internal/testkit/fixture"
)

func marchers(stage string) fixture.Files {
	return fixture.Files{
		"enemies/e.json": `{"components": {"health": {"max": 10}, "walker": {"speed": 2}, "bounty": {"gold": 3}}}`,
		"stages/s.json":  stage,
	}
}

func TestAWalkIsAsLongAsTheGameThroughMud(t *testing.T) {
	w := begin(t, marchers(stage(`"terrain": ["..mmmm"], "terrains": {"m": {"modifiers": {"walker.speed": {"multiply": 0.5}}}},
		"waves": [{"wait": 0, "groups": [{"enemy": "e", "count": 1}]}]`))).runTo(60)
	stage := &w.Program.Stage
	walk := w.Rows.WalkTime(Setting{Type: stage.Waves[0].Groups[0].Type, Side: Enemy, Wave: -1}, &stage.Paths[0])
	if math.Abs(walk-7) > 0.05 || math.Abs(walk-w.Time()) > 0.1 {
		t.Errorf("worked out as %g s and played in %g s, want 7", walk, w.Time())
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
