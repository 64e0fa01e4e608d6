package inspector

import (
	"strings"
	"testing"

	"github.com/towersmith/towersmith/internal/testkit/fixture"
)

func TestHintsAreOnlyForWhatPlaysNoPart(t *testing.T) {
	project := fixture.Files{
		"towers/idle.json":    `{"components": {"look": {}}}`,
		"towers/drum.json":    `{"components": {"aura": {"range": 2, "status": "used"}}}`,
		"towers/farm.json":    `{"components": {"rules": {"pay": {"when": {"event": "waveEnd"}, "do": [{"effect": "gold", "amount": 5}]}}}}`,
		"objects/book.json":   `{"components": {"contact": {"damage": 1}}}`,
		"enemies/bat.json":    `{"components": {"walker": {"speed": 1}, "bounty": {"xp": 1}}}`,
		"cards/drafted.json":  `{}`,
		"cards/shelved.json":  `{"maxPicks": 0}`,
		"statuses/used.json":  `{"duration": 1}`,
		"statuses/spare.json": `{"duration": 1}`,
	}.Load(t)
	for ref, want := range map[string]string{
		"towers/idle": "hurts nothing", "towers/drum": "", "towers/farm": "", "objects/book": "",
		"cards/drafted": "can be offered", "cards/shelved": "never offered", "statuses/used": "", "statuses/spare": "Nothing applies",
	} {
		if got := facts(project, project.Record(ref)); !strings.Contains(got, want) || want == "" && strings.Contains(got, "Add ") {
			t.Errorf("%s: %q, want %q", ref, got, want)
		}
	}
}
