package playtest_test

import (
	"context"
	"encoding/xml"
	"errors"
	"strings"
	"testing"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/game/sim"
	"github.com/towersmith/towersmith/internal/lab/bot"
	"github.com/towersmith/towersmith/internal/lab/playtest"
	"github.com/towersmith/towersmith/internal/lab/sweep"
	"github.com/towersmith/towersmith/internal/testkit/fixture"
)

// with returns a stage that is lost with no gun and won with one, and a playtest "p".
func with(t *testing.T, text string) *content.Project {
	return fixture.Files{
		"enemies/base.json":   `{"trait": true, "components": {"health": {"max": 10}}}`,
		"enemies/e.json":      `{"extends": "base", "components": {"walker": {"speed": 1}}}`,
		"enemies/other.json":  `{"extends": "base"}`,
		"towers/gun.json":     `{"components": {"buildable": {"cost": 10}, "weapon": {"range": 20, "cooldown": 1, "damage": 10}}}`,
		"towers/dear.json":    `{"extends": "gun", "components": {"buildable": {"cost": 999}}}`,
		"cards/c.json":        `{}`,
		"stages/s.json":       `{"size": [5, 3], "gold": 10, "lives": 2, "paths": {"main": {"points": [[0, 1.5], [5, 1.5]]}}, "waves": [{"wait": 1, "groups": [{"enemy": "e", "count": 2}]}]}`,
		"stages/other.json":   `{"size": [5, 3]}`,
		"playtests/base.json": `{"trait": true, "stage": "s", "expect": {"outcome": "won"}}`,
		"playtests/p.json":    text,
	}.Load(t)
}

func run(t *testing.T, project *content.Project) playtest.Result {
	t.Helper()
	results, err := playtest.Run(t.Context(), project, playtest.All(project), playtest.Options{})
	if err != nil || len(results) != 1 {
		t.Fatalf("%d results, and %v", len(results), err)
	}
	return results[0]
}

func TestEachFailureIsAtItsField(t *testing.T) {
	const build = `{"time": 0, "do": "build", "entity": "dear", "at": [0.5, 0.5]}`
	for fields, want := range map[string]string{
		`"expect": {"outcome": "lost", "leaked": {"min": 2, "max": 2}}`:                      "passed",
		`"bot": "novice", "runs": 3, "expect": {"winRate": {"min": 1}, "builds": "gun"}`:     "passed",
		`"maxSeconds": 2, "expect": {"outcome": "timeout", "seconds": {"min": 2, "max": 2}}`: "passed",
		`"runs": 2, "seed": 7`:                                                        `failed base.json /expect/outcome Playtest "p" fails: the game should be won, but it is lost after 7 s with seed 7 (2 of 2`,
		`"bot": "expert", "expect": {"lives": {"min": 5}}`:                            `failed p.json /expect/lives/min Playtest "p" fails: the lives left should be at least 5, but they are 2.`,
		`"bot": "expert", "runs": 4, "expect": {"winRate": {"min": 0.4, "max": 0.7}}`: `failed p.json /expect/winRate/max Playtest "p" fails: the win rate should be at most 70%, but it is 4 of 4 games`,
		`"bot": "expert", "expect": {"builds": ["gun", "dear"]}`:                      `failed p.json /expect/builds/1`,
		`"replay": [` + build + `]`:                                                   `first the build at 0 s: not enough gold`,
		`"replay": [{"time": 0, "do": "start", "stage": "s", "wave": 2}]`:             `broken p.json /replay/0/wave A game of the stage "s" can begin at wave 1 at the latest`,
		`"stage": "ss"`: `broken p.json /stage This playtest uses "ss", but there is no such stage.`,
		`"expect": {"lives": {"min": 3, "max": 1}}`:                                             `broken p.json /expect/lives/max`,
		`"replay": [{"time": 0, "do": "start", "stage": "other"}]`:                              `The replay was recorded on the stage "other", not on "s".`,
		`"replay": [` + build + `, {"time": 0, "do": "start", "stage": "s"}]`:                   `broken p.json /replay/1`,
		`"replay": [{"time": 0, "do": "build", "entity": "gone", "at": [0.5, 0.5]}], "runs": 1`: `broken p.json /replay/0/entity`,
	} {
		project := with(t, `{"extends": "base", `+fields+`}`)
		result := run(t, project)
		got := string(result.Status)
		for _, p := range result.Problems {
			got += " " + strings.TrimPrefix(p.File, "playtests/") + " " + p.Pointer + " " + p.Message
		}
		if !strings.Contains(got, want) || len(result.Problems) > 1 {
			t.Errorf("%s\n got %s\nwant %s", fields, got, want)
		}
		if program, err := sim.Compile(project, "s", nil); err != nil || len(program.LeftOut) > 0 {
			t.Errorf("%s: the game hears of it: %v", fields, err)
		}
	}
}

func TestAKeptGamePassesUntilItsTowerIsWeakened(t *testing.T) {
	for _, seconds := range []float64{0, 0.5, 60} {
		game, h, err := sweep.Play(t.Context(), with(t, "{}"), sweep.Game{Setup: sim.Setup{Stage: "s", Seed: -3}, Skill: bot.Expert, MaxSeconds: seconds})
		if err != nil {
			t.Fatal(err)
		}
		replay, _ := h.Replay()
		text, err := playtest.Text(`A "kept" one`, replay, game.Outcome, game.Lives)
		if err != nil {
			t.Fatal(err)
		}
		project := with(t, string(text))
		if r := run(t, project); r.Status != playtest.Passed || r.Runs[0].Hash != game.Hash || r.Name != `A "kept" one` {
			t.Errorf("after %g s: %+v", seconds, r)
		}
		weak := project.With(map[string][]byte{"towers/gun.json": []byte(`{"components": {"buildable": {"cost": 10}}}`)})
		if r := run(t, weak); (r.Status == playtest.Failed) != (game.Outcome == sweep.Won) {
			t.Errorf("after %g s, with no weapon: %+v", seconds, r)
		}
	}
}

func TestAGameThatWouldLeaveARecordOutIsBlocked(t *testing.T) {
	whole := with(t, `{"stage": "s", "expect": {"outcome": "lost"}}`)
	for file, text := range map[string]string{
		"towers/dear.json":   `{`,
		"towers/new.json":    `{"extends": "gone"}`,
		"enemies/other.json": ``,
		"cards/c.json":       `{"maxPicks": "x"}`,
	} {
		r := run(t, whole.With(map[string][]byte{file: []byte(text)}))
		var junit strings.Builder
		if err := playtest.WriteJUnit(&junit, "", []playtest.Result{r}); err != nil {
			t.Fatal(err)
		}
		ref := strings.TrimSuffix(file, ".json")
		if r.Status != playtest.Broken || strings.Join(r.LeftOut, " ") != ref || r.Problems[0].File != file || !strings.Contains(junit.String(), ref+" would be left out") {
			t.Errorf("with %s broken: %+v\n%s", file, r, junit.String())
		}
	}
	other := whole.With(map[string][]byte{"playtests/other.json": []byte(`{`)})
	if results, _ := playtest.Run(t.Context(), other, []*content.Record{other.Record("playtests/p")}, playtest.Options{}); results[0].Status != playtest.Passed {
		t.Errorf("another playtest's error blocks it: %+v", results[0])
	}
}

// The gun wins this game a little after 2 s.
func TestAReplayThatEndsLaterThanItDidIsPlayedToItsEnd(t *testing.T) {
	for _, c := range []struct {
		start, fields string
		outcome       sweep.Outcome
		status        playtest.Status
	}{
		{`, "ended": true`, `"expect": {"outcome": "won"}`, sweep.Won, playtest.Passed},
		{`, "ended": true`, `"expect": {"seconds": {"max": 1.5}}`, sweep.Won, playtest.Failed},
		{`, "ended": true`, `"expect": {"outcome": "timeout"}`, sweep.Timeout, playtest.Passed},
		{`, "ended": true`, `"expect": {"outcome": "won"}, "maxSeconds": 1.5`, sweep.Timeout, playtest.Failed},
		{``, `"expect": {"outcome": "won"}`, sweep.Won, playtest.Passed},
		{``, `"expect": {"outcome": "lost"}`, sweep.Won, playtest.Failed},
		{``, `"expect": {"winRate": {"min": 1}}`, sweep.Won, playtest.Passed},
		{``, `"expect": {"lives": {"min": 2}}`, sweep.Timeout, playtest.Passed},
	} {
		r := run(t, with(t, `{"stage": "s", `+c.fields+`, "replay": [{"time": 0, "do": "start", "stage": "s", "until": 1.5`+c.start+`},
			{"time": 0, "do": "build", "entity": "gun", "at": [0.5, 0.5]}]}`))
		if r.Status != c.status || r.Runs[0].Outcome != c.outcome {
			t.Errorf("%+v: it has %s, as the game is %s", c, r.Status, r.Runs[0].Outcome)
		}
	}
}

func TestAffected(t *testing.T) {
	before := with(t, `{"extends": "base"}`)
	for _, c := range []struct {
		file, text string
		want       bool
	}{
		{"playtests/base.json", `{"trait": true, "stage": "s", "expect": {}}`, true},
		{"enemies/base.json", `{"trait": true, "components": {"health": {"max": 11}}}`, true},
		{"towers/new.json", `{"extends": "gun"}`, true},
		{"cards/new.json", `{}`, true},
		{"project.json", `{"format": 1, "player": {"goldGain": 2}}`, true},
		{"stages/other.json", `{"size": [5, 3], "cards": {"c": 1}}`, true},
		{"stages/other.json", `{"size": [9, 9]}`, false},
		{"enemies/other.json", `{}`, false},
		{"enemies/other.json", `{`, true},
		{"playtests/new.json", `{"extends": "base"}`, false},
	} {
		if got := playtest.Affected(before, before.With(map[string][]byte{c.file: []byte(c.text)}), "p"); got != c.want {
			t.Errorf("%s as %s: got %v", c.file, c.text, got)
		}
	}
}

func TestRunCanBeCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	project := with(t, `{"extends": "base"}`)
	if _, err := playtest.Run(ctx, project, playtest.All(project), playtest.Options{}); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestADesignersTextStaysTextInJUnit(t *testing.T) {
	const name = `</testcase><a b='&'>]]>`
	var file strings.Builder
	if err := playtest.WriteJUnit(&file, name+"\x01", []playtest.Result{run(t, with(t, `{"extends": "base", "name": "`+name+`"}`))}); err != nil {
		t.Fatal(err)
	}
	var read struct {
		Cases []struct {
			Name    string `xml:"name,attr"`
			Failure string `xml:"failure"`
		} `xml:"testsuite>testcase"`
	}
	if err := xml.Unmarshal([]byte(file.String()), &read); err != nil || len(read.Cases) != 1 || read.Cases[0].Name != name || !strings.Contains(read.Cases[0].Failure, name) {
		t.Errorf("%v\n%s", err, file.String())
	}
}
