package playtest

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/format/jsondoc"
	"github.com/towersmith/towersmith/internal/format/xslices"
	"github.com/towersmith/towersmith/internal/project/edit"
	"github.com/towersmith/towersmith/internal/project/usage"
	"github.com/towersmith/towersmith/internal/testkit/fixture"
)

// guarded is a lane on which a bow kills each of three rats with two hits, and a playtest "p" that says so.
func guarded() fixture.Files {
	return fixture.Files{
		"towers/armed.json": `{"name": "Armed", "trait": true, "components": {"weapon": {"range": 30, "cooldown": 1, "damage": 10}}}`,
		"towers/bow.json":   `{"name": "Bow", "extends": "armed", "components": {"look": {}}}`,
		"enemies/rat.json":  `{"name": "Rat", "components": {"health": {"max": 20}, "walker": {"speed": 2}, "bounty": {"gold": 1}}}`,
		"enemies/bat.json":  `{"components": {"health": {"max": 20}}}`,
		"stages/s.json": `{"size": [8, 3], "lives": 5, "gold": 0, "paths": {"main": {"points": [[0, 1.5], [8, 1.5]]}}, "placed": [{"entity": "bow", "at": [4.5, 0.5]}],
			"waves": [{"wait": 1, "groups": [{"enemy": "rat", "count": 1}]}, {"wait": 1, "groups": [{"enemy": "rat", "count": 1}]}, {"wait": 1, "groups": [{"enemy": "rat", "count": 1}]}]}`,
		"playtests/p.json": `{"stage": "s", "expect": {"lives": {"min": 5}, "gold": {"max": 3}}}`,
	}
}

func weakened(project *content.Project) *content.Project {
	return fixture.Edited(project, "towers/armed.json", `"damage": 10`, `"damage": 1`)
}

func resultOf(t *testing.T, project *content.Project, id string, want Status) Result {
	t.Helper()
	results, err := Run(t.Context(), project, []*content.Record{project.Lookup(content.Playtests, id)}, Options{})
	if err != nil || results[0].Status != want {
		t.Fatalf("%s should have %s: %v, %v", project.Text("playtests/"+id+".json"), want, results[0].Problems, err)
	}
	return results[0]
}

func reviewOf(t *testing.T, passes *Passes, project *content.Project, id string) *Review {
	t.Helper()
	passed, err := passes.Last(t.Context(), project, id, Options{})
	if err != nil {
		t.Fatal(err)
	}
	v, err := NewReview(t.Context(), project, resultOf(t, project, id, Failed), passed)
	if err != nil {
		t.Fatal(err)
	}
	return v
}

func editsOf(v *Review) string {
	return strings.Join(xslices.Map(v.Edits, func(e Edit) string { return e.Record + ": " + e.Says }), "; ")
}

const weaker = "Armed: Weapon › Damage: 10 → 1 per hit"

func TestAReviewFindsTheFirstDifferenceThatCanBeSeen(t *testing.T) {
	opened := guarded().Load(t)
	for _, c := range []struct {
		file, old, now string
		basis          Basis
		from, to       int64
		says, edits    string
	}{
		{"towers/armed", `"damage": 10`, `"damage": 1`, FirstDifference, 60, 62, "Rat has 19 of 20 health. Before, it had 10 of 20 health.", weaker},
		{"towers/bow", `"look": {}`, `"look": {}, "weapon": {"cooldown": 9}`, FirstDifference, 120, 122, "Rat is still there, with 10 of 20 health. Before, it was gone by now.", "Bow: Weapon › Cooldown: 1 second → 9 seconds"},
		{"enemies/rat", `"speed": 2`, `"speed": 9`, FirstDifference, 60, 62, "tiles from where it was before.", "Rat: Walker › Speed: 2 → 9 tiles/s"},
		{"enemies/rat", `"gold": 1`, `"gold": 2`, FirstDifference, 120, 122, "The player has 2 gold, and had 1 before.", "Rat: Bounty › Gold: 1 → 2 gold"},
		{"stages/s", `"lives": 5`, `"lives": 1`, FirstDifference, 0, 0, "The player has 1 life, and had 5 before.", "s: Lives: 5 lives → 1 life"},
		{"stages/s", `{"entity": "bow", "at": [4.5, 0.5]}`, ``, FirstDifference, 0, 0, "Bow does not appear, and did before.", "is removed"},
		{"playtests/p", `"max": 3`, `"max": 2`, NoDifference, 300, 600, "The game is won here.", "At most: 3 → 2 gold"},
		{"playtests/p", `"max": 3}}`, `"max": 2}}, "seed": 7`, NewSeed, 300, 600, "The game is won here.", "Seed"},
	} {
		now := fixture.Edited(opened, c.file+".json", c.old, c.now)
		now = fixture.Edited(fixture.Edited(now, "enemies/bat.json", "20", "21"), "enemies/rat.json", "{", `{"notes": "no game reads this",`)
		v := reviewOf(t, NewPasses(opened, ""), now, "p")
		if m := v.Moment; m.Basis != c.basis || m.Tick < c.from || m.Tick > c.to || !strings.Contains(m.Says[0], c.says) {
			t.Errorf("with %s: %+v", c.now, m)
		}
		if edits := editsOf(v); !strings.Contains(edits, c.edits) || strings.Contains(edits, "bat") || strings.Contains(edits, "Notes") {
			t.Errorf("with %s, the edits are %s", c.now, edits)
		}
	}
}

func TestWithNoPassAReviewShowsWhereItFails(t *testing.T) {
	for expect, want := range map[string]struct {
		leaked int64
		says   string
	}{
		`"lives": {"min": 4}`:                       {2, "From here on, the lives left are below 4."},
		`"lives": {"min": 3}, "leaked": {"max": 0}`: {1, "From here on, the leaks are above 0."},
		`"outcome": "lost"`:                         {3, "The game is won here."},
	} {
		files := guarded()
		files["playtests/p.json"] = `{"stage": "s", "expect": {` + expect + `}}`
		project := weakened(files.Load(t))
		v := reviewOf(t, NewPasses(project, ""), project, "p")
		h, _ := begin(project, v.Replay)
		for h.World().Leaked < want.leaked {
			h.Step()
		}
		if m := v.Moment; v.Passed.Project != nil || m.Basis != NoPass || m.Says[0] != want.says || m.Tick != h.World().Tick {
			t.Errorf("%s: %+v, want tick %d", expect, m, h.World().Tick)
		}
	}
}

func TestTheLastPassOutlivesRenamesAndDays(t *testing.T) {
	opened, note := guarded().Load(t), filepath.Join(t.TempDir(), "notes", "a.passes")
	passes := NewPasses(opened, note)
	project := fixture.Edited(opened, "stages/s.json", `"lives": 5`, `"lives": 6`)
	passes.Add(project, resultOf(t, project, "p", Passed))
	project = weakened(project)
	for ref, to := range map[string]string{"enemies/rat": "mouse", "playtests/p": "q", "stages/s": "lane"} {
		renaming := &edit.Renaming{Thing: usage.Of(project.Record(ref)), To: to}
		project, _ = renaming.Apply(project)
		passes.Rename(renaming)
	}
	if err := passes.Save(note, project); err != nil {
		t.Fatal(err)
	}
	files := fixture.Files{}
	for file, text := range textsOf(project) {
		files[file] = string(text)
	}
	reopened := files.Load(t)
	for _, v := range []*Review{reviewOf(t, passes, project, "q"), reviewOf(t, NewPasses(reopened, note), reopened, "q")} {
		if editsOf(v) != weaker || !strings.HasPrefix(v.Moment.Says[0], "Rat has 19") {
			t.Errorf("%s; %+v", editsOf(v), v.Moment)
		}
	}

	// A note is believed only if what it holds passes when it is played.
	untrue := NewPasses(reopened, "")
	untrue.Add(reopened, Result{ID: "q", Status: Passed})
	for _, write := range []func() error{func() error { return untrue.Save(note, reopened) }, func() error { return os.WriteFile(note, []byte(`{"passes": {"q": {`), 0o600) }} {
		if err := write(); err != nil {
			t.Fatal(err)
		}
		if v := reviewOf(t, NewPasses(reopened, note), reopened, "q"); v.Moment.Basis != NoPass {
			t.Errorf("it compares with %s", editsOf(v))
		}
	}
}

func accepted(t *testing.T, project *content.Project) *content.Project {
	t.Helper()
	before := resultOf(t, project, "p", Failed)
	command, edits, err := Accept(project, before)
	if err != nil || len(edits) == 0 {
		t.Fatal(edits, err)
	}
	project, _ = edit.Preview(project, command.Do)
	for i, run := range resultOf(t, project, "p", Passed).Runs {
		if run.Hash != before.Runs[i].Hash {
			t.Errorf("%s plays other games than those that were accepted", project.Text("playtests/p.json"))
		}
	}
	return project
}

func TestUndoingAnAcceptBringsBackThePassBeforeIt(t *testing.T) {
	opened := guarded().Load(t)
	passes, failing := NewPasses(opened, ""), weakened(opened)
	reviewOf(t, passes, failing, "p")
	passing := accepted(t, failing)
	passes.Add(passing, resultOf(t, passing, "p", Passed))
	if edits := editsOf(reviewOf(t, passes, failing, "p")); edits != weaker {
		t.Errorf("the edits are %s", edits)
	}
}

func TestAcceptRewritesOnlyWhatFails(t *testing.T) {
	for _, c := range [][3]string{
		{``, `{"outcome": "won", "lives": {"min": 5}, "gold": {"max": 9}}`, `{"outcome": "won", "lives": {"min": 2}, "gold": {"max": 9}}`},
		{``, `{"lives": {"min": 5, "max": 5}, "leaked": {"min": 0, "max": 1}}`, `{"lives": {"min": 2, "max": 2}, "leaked": {"min": 2, "max": 3}}`},
		{``, `{"outcome": "lost", "winRate": {"min": 0.1, "max": 0.4}}`, `{"outcome": "won", "winRate": {"min": 0.7, "max": 1}}`},
		{``, `{"builds": ["bow"], "outcome": "won"}`, `{"outcome": "won"}`},
		{`"maxSeconds": 2.5,`, `{"outcome": "won", "seconds": {"min": 9}}`, `{"outcome": "timeout", "seconds": {"min": 2.5}}`},
		{`"replay": [{"time": 0, "do": "start", "stage": "s", "seed": 1, "until": 2}],`, `{"outcome": "lost", "seconds": {"max": 1}}`, ``},
		{`"extends": "base",`, `{}`, `{"lives": {"min": 2}}`},
	} {
		files := guarded()
		files["playtests/base.json"] = `{"trait": true, "expect": {"lives": {"min": 5}}}`
		files["playtests/p.json"] = fmt.Sprintf(`{"stage": "s", %s "expect": %s}`, c[0], c[1])
		project := accepted(t, weakened(files.Load(t)))
		if got := project.Record("playtests/p").Written().Get("expect").String(); c[2] != "" && !jsondoc.Same(got, c[2]) {
			t.Errorf("%s became %s, want %s", c[1], got, c[2])
		}
	}
}

func TestOfManyGamesOneThatHasTurnedIsReviewed(t *testing.T) {
	files := guarded()
	files["stages/s.json"] = strings.Replace(files["stages/s.json"], `"lives": 5`, `"lives": 2`, 1)
	files["playtests/p.json"] = `{"stage": "s", "runs": 12, "expect": {"outcome": "won"}}`
	opened := files.Load(t)
	lucky := fixture.Edited(opened, "towers/armed.json", `"damage": 10`, `"damage": 1, "critChance": 0.25, "critMultiplier": 30`)
	v := reviewOf(t, NewPasses(opened, ""), lucky, "p")
	if run := v.Result.Runs[v.Replay.Seed-1]; run.Outcome != "lost" || v.Result.WinRate.Rate == 0 {
		t.Errorf("the game on show is %s, of %s", run.Outcome, v.Result.WinRate)
	}
	if expect := accepted(t, lucky).Record("playtests/p").Value().Get("expect"); expect.Get("outcome").Text() != "any" || !expect.Get("winRate", "min").Exists() {
		t.Errorf("games that end in different ways are expected as %s", expect)
	}
}

func TestABotsGameIsReviewedAsItWasPlayed(t *testing.T) {
	files := fixture.Template(t, "survivors")
	files["playtests/p.json"] = `{"stage": "01-windmill-lane", "bot": "average", "maxSeconds": 90, "expect": {"outcome": "timeout"}}`
	opened := files.Load(t)
	v := reviewOf(t, NewPasses(opened, ""), fixture.Edited(opened, "playtests/p.json", "timeout", "won"), "p")
	h, _ := begin(v.Project, v.Replay)
	for h.World().Tick < v.Moment.Tick {
		h.Step()
	}
	if v.Moment.Basis != NoDifference || h.World().Hash() != v.Result.Runs[0].Hash {
		t.Errorf("its replay is another game: %+v", v.Moment)
	}
}
