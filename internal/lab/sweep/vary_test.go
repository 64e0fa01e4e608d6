package sweep_test

import (
	"strings"
	"testing"

	"github.com/towersmith/towersmith/internal/lab/sweep"
	"github.com/towersmith/towersmith/internal/testkit/fixture"
)

func TestANamedValueIsVariedAndAFormulaIsKept(t *testing.T) {
	project := fixture.Files{
		"project.json": `{"format": 1, "values": {"power": 2}}`,
		"stages/s.json": `{"size": [9, 3], "lives": 1, "paths": {"main": {"points": [[0, 1], [9, 1]]}}, "placed": [{"entity": "post", "at": [4, 2]}],
			"waves": [{"wait": 0, "groups": [{"enemy": "bat", "count": 1}]}]}`,
		"enemies/bat.json": `{"components": {"health": {"max": 500}, "walker": {"speed": 2}}}`,
		"towers/post.json": `{"components": {"weapon": {"range": 3, "cooldown": 1, "damage": "=10 * values.power"}}}`,
	}.Load(t)
	options, parameter := sweep.Options{Stage: "s", Runs: 1}, sweep.Parameter{From: 1, To: 100}
	parameter.Record, parameter.Pointer, _ = sweep.OfNamedValue(project, "values.power")
	curve, err := sweep.Vary(t.Context(), project, options, parameter, 2)
	if err != nil {
		t.Fatal(err)
	}
	if curve.Now != 2 || curve.Points[0].Summary.WinRate.Rate != 0 || curve.Points[1].Summary.WinRate.Rate != 1 {
		t.Errorf("the curve is %+v", curve)
	}
	parameter.Record, parameter.Pointer = "towers/post", "/components/weapon/damage"
	if _, err := sweep.Vary(t.Context(), project, options, parameter, 2); err == nil || !strings.Contains(err.Error(), "Vary values.power instead") {
		t.Errorf("varying a formula gives %v", err)
	}
}
