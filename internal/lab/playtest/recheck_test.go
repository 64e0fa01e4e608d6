package playtest

import (
	"testing"

	"github.com/towersmith/towersmith/internal/testkit/fixture"
)

func TestOnlyWhatAStageCanMeetChangesItsDigest(t *testing.T) {
	files := fixture.Lanes()
	files["statuses/slow.json"], files["cards/c.json"] = `{"duration": 1}`, `{}`
	files["towers/gun.json"] = `{"components": {"buildable": {"cost": 10}, "weapon": {"range": 2, "cooldown": 1, "damage": 10}}, "levels": {"2": {"cost": 5, "components": {"weapon": {"applies": {"slow": {}}}}}}}`
	project := files.Load(t)
	before := DigestOf(project, "a")
	for _, c := range []struct {
		file, old, replacement string
		changes                bool
	}{
		{"stages/a.json", `"lives": 1`, `"lives": 2`, true},
		{"enemies/base.json", "10", "11", true},
		{"towers/gun.json", `"cost": 10`, `"cost": 11`, true},
		{"statuses/slow.json", "1", "2", true},
		{"cards/c.json", "{", `{"maxPicks": 2`, true},
		{"enemies/bat.json", `"health"`, `"buildable": {"cost": 1}, "health"`, true},
		{"stages/b.json", "{", `{"cards": {"c": 1}, `, true},
		{"enemies/rat.json", "{", "", true},
		{"enemies/rat.json", "Rat", "Mouse", false},
		{"enemies/bat.json", "10", "11", false},
		{"stages/b.json", `"lives": 1`, `"lives": 2`, false},
		{"playtests/a.json", "lost", "won", false},
	} {
		after := fixture.Edited(project, c.file, c.old, c.replacement)
		if changed := DigestOf(after, "a") != before; changed != c.changes {
			t.Errorf("%s with %s: changed is %v", c.file, c.replacement, changed)
		}
		if DigestOf(after.With(map[string][]byte{c.file: project.Text(c.file)}), "a") != before {
			t.Errorf("%s with %s: an undo doesn't bring the digest back", c.file, c.replacement)
		}
	}
}
