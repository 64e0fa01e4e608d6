package form

import (
	"strings"
	"testing"

	"github.com/towersmith/towersmith/internal/format/jsondoc"
	"github.com/towersmith/towersmith/internal/testkit/fixture"
	"github.com/towersmith/towersmith/schema"
)

func TestAPercentageIsTakenWhereverANumberIsAShareAndIsGuessedAtNowhereElse(t *testing.T) {
	project := fixture.Files{
		"stages/s.json": `{"waves": [{}]}`,
		"towers/a.json": `{"components": {"weapon": {}, "aura": {"modifiers": {"weapon.critChance": {}, "weapon.damage": {}}},
			"rules": {"r": {"if": [{"check": "chance"}, {"check": "any", "of": [{"check": "chance"}]}]}}}}`,
	}.Load(t)
	const rule, modifiers, asText = "towers/a/components/rules/r/if/", "towers/a/components/aura/modifiers/", `"50%"`
	for place, want := range map[string]string{
		rule + "0/chance": "0.5", rule + "1/of/0/chance": "0.5",
		modifiers + "weapon.critChance/add": "0.5", modifiers + "weapon.damage/add": asText,
		modifiers + "weapon.critChance/percent": "50", modifiers + "weapon.damage/multiply": "0.5",
		"towers/a/components/weapon/critChance": "0.5", "towers/a/components/weapon/damage": asText,
		"stages/s/growth": "0.5", "stages/s/waves/0/strength": "0.5", "stages/s/gold": asText,
	} {
		steps := strings.Split(place, "/")
		c := Root(project, project.Record(steps[0]+"/"+steps[1])).At(jsondoc.Pointer(steps[2:]))
		if c.Field == nil {
			t.Errorf("there is no %s", place)
		} else if got := c.TypedNumber("50%"); got != want {
			t.Errorf("in %s it is %s, not %s", place, got, want)
		}
	}
	if got := TypedNumber(&schema.Field{Unit: "×"}, "+10%"); got != `"+10%"` {
		t.Errorf("+10%% in a multiplier is guessed to be %s", got)
	}
}
