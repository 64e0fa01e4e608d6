package sweep_test

import (
	"strings"
	"testing"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/lab/bot"
	"github.com/towersmith/towersmith/internal/lab/sweep"
)

func part(t *testing.T, name string, project *content.Project, seed int64) sweep.Part {
	return sweep.Part{Name: name, Result: must(sweep.Sweep(t.Context(), project, sweep.Options{Stage: "s", Skill: bot.Average, FirstSeed: seed, Runs: 1}))}
}

func TestOnlyGamesOfOneContentAreJoined(t *testing.T) {
	project := duel(t).With(map[string][]byte{
		"enemies/beast.json":   []byte(`{"trait": true}`),
		"enemies/kin.json":     []byte(`{"trait": true}`),
		"enemies/e.json":       []byte(`{"extends": "kin", "components": {"health": {"max": 100}, "walker": {"speed": 1}}}`),
		"components/loot.json": []byte("{\"type\": \"object\",\n\"properties\": {\"rolls\": {\"type\": \"number\", \"default\": 1}}}"),
	})
	gun, loot := string(project.Text("towers/gun.json")), string(project.Text("components/loot.json"))
	first := part(t, "a.json", project, 1)
	for _, c := range []struct{ file, text, differs string }{
		{"towers/gun.json", "\ufeff" + strings.ReplaceAll(gun, ", ", ",\r\n\t"), ""},
		{"towers/gun.json", strings.Replace(gun, "14", "14.0 /* tuned */", 1), ""},
		{"towers/gun.json", `{"name": "Gun", ` + gun[1:], ""},
		{"components/loot.json", strings.ReplaceAll(loot, "\n", "\r\n"), ""},
		{"enemies/unused.json", `{}`, ""},
		{"project.json", `{"gameId": "0123456789abcdef", ` + string(project.Text("project.json"))[1:], ""},
		{"towers/gun.json", strings.Replace(gun, "14", "15", 1), "towers/gun"},
		{"towers/new.json", gun, "towers/new"},
		{"towers/new.json", `{`, "towers/new"},
		{"cards/new.json", `{}`, "cards/new"},
		{"enemies/kin.json", `{"trait": true, "components": {"armor": {"flat": 1}}}`, "enemies/e"},
		{"enemies/kin.json", `{"trait": true, "extends": "beast"}`, "enemies/e"},
		{"components/loot.json", strings.Replace(loot, "1", "2", 1), "components/loot.json"},
		{"project.json", `{"format": 1, "player": {"goldGain": 2}}`, "project"},
	} {
		_, err := sweep.Join(first, part(t, "b.json", project.With(map[string][]byte{c.file: []byte(c.text)}), 2))
		if (err == nil) != (c.differs == "") || err != nil && !strings.HasSuffix(err.Error(), "They differ in "+c.differs) {
			t.Errorf("with %s as %s: %v", c.file, c.text, err)
		}
	}
}

func TestJoinSaysWhichTermDiffers(t *testing.T) {
	project := duel(t)
	for want, change := range map[string]func(*sweep.Result){
		`the stage is "s" in a.json, but "t" in b.json`:             func(r *sweep.Result) { r.Stage = "t" },
		`the skill is "average" in a.json, but "expert" in b.json`:  func(r *sweep.Result) { r.Skill = bot.Expert },
		`the time limit is "3600 s" in a.json, but "9 s" in b.json`: func(r *sweep.Result) { r.MaxSeconds = 9 },
		`the version of Towersmith`:                                 func(r *sweep.Result) { r.Version = "0.0" },
		`b.json doesn't say what content`:                           func(r *sweep.Result) { r.Content = nil },
		`seed 1 is in more than one sweep: in a.json and in b.json`: func(r *sweep.Result) { r.Runs[0].Seed = 1 },
	} {
		second := part(t, "b.json", project, 2)
		change(second.Result)
		if _, err := sweep.Join(part(t, "a.json", project, 1), second); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}
