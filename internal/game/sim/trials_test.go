package sim_test

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/towersmith/towersmith/internal/testkit/fixture"
	"github.com/towersmith/towersmith/preview"
)

// A trial is three seconds of a very small game, and what they come to. The
// tower "t" stands at 2.5, 2.5, a tile below the road. On the road are the
// enemy "e" at 3.5 and, if the trial has one, "f" at 5.5.
type trial struct {
	// t, e and f are components, without their braces. Left out, e only has 100 health.
	t, e, f string
	// stage and project are further fields.
	stage, project string
	more           fixture.Files
	actions        string
	// want lists what is not as it began.
	want string
}

const (
	sturdy = `"health": {"max": 100}`
	frail  = `"health": {"max": 10}`
)

func (c trial) files() fixture.Files {
	entity := func(components string) string { return `{"components": {` + components + `}}` }
	placed := `{"entity": "t", "at": [2.5, 2.5]}, {"entity": "e", "at": [3.5, 1.5]}`
	files := fixture.Files{"towers/t.json": entity(c.t), "enemies/e.json": entity(cmp.Or(c.e, sturdy)), "project.json": `{"format": 1, ` + c.project + `}`}
	if c.f != "" {
		files["enemies/f.json"], placed = entity(c.f), placed+`, {"entity": "f", "at": [5.5, 1.5]}`
	}
	files["stages/base.json"] = `{"trait": true, "size": [12, 6], "gold": 100, "goal": {"type": "none"},
		"paths": {"main": {"points": [[0, 1.5], [10, 1.5]]}}, "placed": [` + placed + `]}`
	files["stages/s.json"] = `{"extends": "base", ` + c.stage + `}`
	maps.Copy(files, c.more)
	return files
}

func (c trial) options() preview.Options {
	return preview.Options{Seed: 1, Actions: []byte("[" + c.actions + "]")}
}

func changes(r preview.Result) string {
	var all []string
	for name, n := range map[string]int64{"gold": r.Gold - 100, "lives": r.Lives - 20, "killed": r.Killed, "leaked": r.Leaked, "skipped": int64(len(r.Skipped))} {
		if n != 0 {
			all = append(all, fmt.Sprint(name, " ", n))
		}
	}
	for id, damage := range r.DamageBy {
		all = append(all, fmt.Sprintf("%s dealt %.4g", id, damage))
	}
	if r.Outcome != preview.Timeout {
		all = append(all, fmt.Sprint(r.Outcome, " at ", r.Ticks))
	}
	slices.Sort(all)
	return strings.Join(all, ", ")
}

// trials are played by TestTheVocabulary, and TestEveryFieldIsBoundToTheGame changes each field that they write.
var trials = map[string]trial{}

// addTrials is for a test file's init.
func addTrials(groups ...map[string]trial) {
	for _, group := range groups {
		for name, c := range group {
			if _, taken := trials[name]; taken {
				panic("two trials are called " + name)
			}
			trials[name] = c
		}
	}
}

func TestTheVocabulary(t *testing.T) { try(t, trials) }

func try(t *testing.T, trials map[string]trial) {
	t.Helper()
	for name, c := range trials {
		t.Run(name, func(t *testing.T) {
			project := c.files().Load(t)
			game, err := preview.New(project, "s", c.options())
			if err != nil || len(game.LeftOut()) > 0 {
				t.Fatal(err, project.Problems())
			}
			if err := game.RunTo(3); err != nil {
				t.Fatal(err)
			}
			if got := changes(game.Result()); got != c.want {
				t.Errorf("got %q, want %q", got, c.want)
			}
		})
	}
}

// gun fires once, at the start, for 10.
func gun(more string) string {
	return `"weapon": {"range": 5, "cooldown": 9, "damage": 10, "target": "nearest", ` + more + `}`
}

func rules(when string, do ...string) string {
	return `"rules": {"r": {"when": {` + when + `}, "do": [` + strings.Join(do, ", ") + `]}}`
}

// pays gives 1 gold each time.
func pays(when string) string { return rules(when, `{"effect": "gold", "amount": 1}`) }

// atStart does effects once, on the first tick.
func atStart(do ...string) string { return rules(`"event": "appear"`, do...) }

func both(parts ...string) string { return strings.Join(parts, ", ") }

func status(fields string) fixture.Files {
	return fixture.Files{"statuses/x.json": `{"duration": 1, ` + fields + `}`, "statuses/y.json": `{"duration": 1}`}
}

func thing(components string) fixture.Files {
	return fixture.Files{"objects/o.json": `{"components": {` + components + `}}`}
}

func with(files ...fixture.Files) fixture.Files {
	all := fixture.Files{}
	for _, f := range files {
		maps.Copy(all, f)
	}
	return all
}
