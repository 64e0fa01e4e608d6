package inspect_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/towersmith/towersmith/internal/lab/inspect"
)

func TestWhatAComponentGivesHasReadableNames(t *testing.T) {
	files := lane()
	files["components/turret.json"] = `{"title": "Turret", "type": "object", "properties": {"power": {"title": "Power", "type": "number", "default": 2}},
		"x-gives": {"counters": {"heat": {"start": 3}}, "weapon": {"range": 1, "cooldown": 1, "damage": "=this.power * self.counters.heat"},
			"rules": {"charm": {"when": {"event": "every", "seconds": 1}, "do": [{"effect": "side", "on": {"who": "foes"}}]}}}}`
	files["towers/arrow.json"] = `{"components": {"turret": {"power": 5}}}`
	h := begin(t, files)
	playTo(h, 150, nil)
	var lines []string
	for _, line := range slices.Concat(pick(h, "arrow").Facts(), pick(h, "grunt").Facts()) {
		lines = append(lines, line.Label+" = "+line.Text+line.Link.Pointer)
	}
	for _, m := range h.Moments() {
		lines = append(lines, inspect.Event(h.World().Program, m).Text)
	}
	all := strings.Join(lines, "\n")
	for _, want := range []string{
		"Turret: Power = 5/components/turret/power", "Heat (Turret) = 3/x-gives/counters/heat", "Weapon (Turret) = ",
		"Weapon: Damage (Turret) = 17 = 15 by formula + 2 Heavy bolts", "formula: its power (Turret) × its heat",
		"Side = it has joined the player's side", "Grunt joined the player's side",
	} {
		if !strings.Contains(all, want) || strings.Contains(all, "@") {
			t.Fatalf("no %q, or a key of the game's own, in\n%s", want, all)
		}
	}
}
