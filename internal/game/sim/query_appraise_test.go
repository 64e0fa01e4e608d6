package sim

import (
	"math"
	"testing"

	"github.com/towersmith/towersmith/internal/testkit/fixture"
)

func TestAHabitHoldsAsOftenAsItsRuleDoesInAGame(t *testing.T) {
	const (
		tenth    = `{"check": "chance", "chance": 0.1}`
		notTenth = `{"check": "chance", "chance": 0.1, "not": true}`
		half     = `{"check": "chance", "chance": 0.5}`
		// In this game, the first always holds, and the second never.
		untagged = `{"check": "is", "who": "self", "only": {"tags": ["x"]}, "not": true}`
		tagged   = `{"check": "is", "who": "self", "only": {"tags": ["x"]}}`
	)
	for checks, want := range map[string]struct {
		chance  float64
		guarded bool
	}{
		tenth:                     {0.1, false},
		notTenth:                  {0.9, false},
		notTenth + "," + half:     {0.45, false},
		untagged + "," + notTenth: {0.9, true},
		`{"check": "chance", "chance": 1, "not": true}`:                      {0, false},
		`{"check": "any", "of": [` + tenth + "," + half + `]}`:               {0.55, false},
		`{"check": "any", "not": true, "of": [` + tenth + "," + half + `]}`:  {0.45, false},
		`{"check": "all", "of": [` + notTenth + "," + half + `]}`:            {0.45, false},
		`{"check": "all", "not": true, "of": [` + tenth + "," + half + `]}`:  {0.95, false},
		`{"check": "any", "not": true, "of": [` + tagged + "," + half + `]}`: {0.5, true},
	} {
		w := begin(t, fixture.Files{
			"towers/mint.json": `{"components": {"rules": {"r": {"when": {"event": "every", "seconds": 0.01}, "if": [` + checks + `], "do": [{"effect": "gold", "amount": 1}]}}}}`,
			"stages/s.json":    stage(`"gold": 0, "placed": [{"entity": "mint", "at": [1.5, 2.5]}]`),
		}).runTo(40)
		h := w.Program.EffectSummaries(w.Program.Types[w.Program.Stage.Placed[0].Type])[0]
		if played := float64(w.Gold) / 4000; math.Abs(h.Chance-want.chance) > 1e-9 || h.Guarded != want.guarded || math.Abs(played-h.Chance) > 0.03 {
			t.Errorf("%s: read as %v, guarded %v, and played as %v; want %+v", checks, h.Chance, h.Guarded, played, want)
		}
	}
}
