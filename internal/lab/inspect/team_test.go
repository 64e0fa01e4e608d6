package inspect_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/towersmith/towersmith/internal/testkit/fixture"
)

func TestALiveEntityShowsItsTeamsComponents(t *testing.T) {
	files := fixture.Team()
	files["stages/s.json"] = `{"extends": "field"}`
	h := begin(t, files)
	playTo(h, 10, nil)
	var lines []string
	for _, line := range pick(h, "grunt").Facts() {
		lines = append(lines, line.Label+" = "+line.Text)
	}
	for _, want := range []string{
		"Loot: Drop chance = 0.5 = 0.25, × 2 Luck", "Loot: Rolls = 2", "Loot: Quality = Junk", "Loot: Drops, Item 1, Item = Gem",
		"Voice lines: Loud = yes", "Voice lines: Extra = a: [1]", "Voice lines: unlisted = 7", "Voice lines: Radius = 3", "Voice lines: On, hex = 2",
	} {
		if !slices.Contains(lines, want) {
			t.Errorf("no %q in\n%s", want, strings.Join(lines, "\n"))
		}
	}
}
