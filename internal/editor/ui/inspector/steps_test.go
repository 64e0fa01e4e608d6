package inspector

import (
	"testing"

	"github.com/towersmith/towersmith/internal/project/workspace"
	"github.com/towersmith/towersmith/internal/testkit/fixture"
)

func TestOneStepOfAnInheritedRuleIsOverriddenAndTakenBack(t *testing.T) {
	const heir, plain, steps = "towers/b.json", `{"extends": "a"}`, "/components/rules/r/do"
	work, err := workspace.Open(fixture.Files{heir: plain, "towers/a.json": `{"name": "Parent", "components": {"rules": {"r": {"when": {"event": "click"},
		"do": [{"effect": "gold", "amount": 1}, {"effect": "gold", "amount": 2, "plus": {"of": "wave"}}, {"effect": "wait", "seconds": 1}, {"effect": "gold", "amount": 3}]}}}}`}.Write(t))
	b := newBench(t, work, err)
	b.Select(heir)
	b.replace(steps+"/1/amount", "7")
	b.tap(t, "Remove "+steps+"/2")
	if got := string(b.Project().Text(heir)); got != `{"extends": "a", "components": {"rules": {"r": {"do": {"gold 2": {"amount": 7}, "wait": null}}}}}` {
		t.Errorf("the file is %s", got)
	}
	b.tap(t, "Reset "+steps+"/wait")
	b.rowAt(steps + "/gold 2/amount") // as a problem or a use names it
	b.tap(t, "Reset "+steps+"/1/amount")
	if got := string(b.Project().Text(heir)); got != plain {
		t.Errorf("the file is %s", got)
	}
}
