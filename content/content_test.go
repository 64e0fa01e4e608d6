package content_test

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/testkit/fixture"
)

type files = fixture.Files

func lines(problems []content.Problem) []string {
	var all []string
	for _, p := range problems {
		all = append(all, p.String())
	}
	return all
}

const road = `"size": [9, 9], "paths": {"main": {"points": [[0, 0], [5, 0]]}}`

func chain(links int) files {
	f := files{"enemies/e0.json": `{}`}
	for i := 1; i <= links; i++ {
		f[fmt.Sprintf("enemies/e%d.json", i)] = fmt.Sprintf(`{"extends": "e%d"}`, i-1)
	}
	return f
}

func TestEachFaultIsOneProblemWhereItIsWritten(t *testing.T) {
	for name, c := range map[string]struct {
		files files
		want  []string
	}{
		"a parent lacks a field": {files{"towers/a.json": `{"components": {"walker": {}}}`, "towers/b.json": `{"extends": "a"}`},
			[]string{`towers/a.json:1:17: error: Walker needs a value for Speed.`}},
		"a trait may lack one, its child not": {files{"towers/a.json": `{"trait": true, "components": {"walker": {}}}`, "towers/b.json": `{"extends": "a"}`, "towers/c.json": `{"extends": "b"}`},
			[]string{`towers/b.json:1:1: error: Walker needs a value for Speed.`}},
		"a null takes a required field": {files{"towers/a.json": `{"components": {"walker": {"speed": 1}}}`, "towers/b.json": `{"extends": "a", "components": {"walker": {"speed": null}}}`},
			[]string{`towers/b.json:1:44: error: Walker needs a value for Speed.`}},
		"a misspelt null": {files{"towers/a.json": `{"components": {"armour": null, "armor": null}}`},
			[]string{`towers/a.json:1:17: error: There is no component "armour". Did you mean "armor"?`}},
		"a missing parent": {files{"towers/arrow.json": `{}`, "towers/b.json": `{"extends": "arow", "components": {"weapon": {"damage": 1}}}`},
			[]string{`towers/b.json:1:13: error: This is based on "arow", but there is no such tower, enemy or object. Did you mean "arrow"?`}},
		"an unparsable parent": {files{"towers/a.json": `{`, "towers/b.json": `{"extends": "a", "components": {"weapon": {"damage": 1}}}`},
			[]string{`towers/a.json:1:2: error: The file ends too early: a closing } or ] is missing.`}},
		"extends is no name": {files{"towers/a.json": `{"extends": [1], "components": {"weapon": {}}}`},
			[]string{`towers/a.json:1:13: error: "extends" must be the id of another record in quotes, or a list of them.`}},
		"its own parent": {files{"towers/a.json": `{"extends": "a"}`},
			[]string{`towers/a.json:1:13: error: A record can't be based on itself, but here a extends a.`}},
		"the longest chain": {chain(32), nil},
		"too long a chain": {chain(500),
			[]string{`enemies/e33.json:1:13: error: "e33" is based on a chain of more than 32 records, which is the limit for extends.`}},
		"bad ids": {files{"cards/my card.json": `{}`, "cards/NUL.json": `{}`, "towers/Orc.json": `{}`, "enemies/orc.json": `{}`, "cards/orc.json": `{}`, "cards/हिंदी.json": `{}`}, []string{
			`cards/NUL.json:1:1: error: The file's name is its id, and the id "NUL" is a name that Windows reserves.`,
			`cards/my card.json:1:1: error: The file's name is its id, and the id "my card" can't hold ' ': use letters, digits, - and _.`,
			`enemies/orc.json:1:1: error: The id "orc" differs only in letter case from towers/Orc.json, and Windows and macOS can't tell them apart. Rename one of them.`}},
		"an id as macOS stores it": {files{"enemies/и\u0306.json": `{}`, "enemies/b.json": `{"extends": "й"}`}, nil},
		"other files":              {files{"towers/.a.json": `x`, "towers/.old/a.json": `x`, "towers/a.txt": `x`, "docs/a.json": `x`}, nil},
		"a repeated key hides nothing": {files{"cards/a.json": `{"name": "a", "name": "b", "affects": "all"}`}, []string{
			`cards/a.json:1:15: error: "name" is written twice, on lines 1 and 1. Remove one of them.`,
			`cards/a.json:1:39: error: Affects can't be "all". There are "towers" and "enemies".`}},
		"pictures": {files{"towers/a.json": `{"icon": "heat", "components": {"look": {"sprite": "canon"}}}`}, []string{
			`towers/a.json:1:10: warning: There is no sprite "heat". Did you mean "heart"?`,
			`towers/a.json:1:52: error: There is no sprite "canon". Did you mean "cannon"?`}},
		"what a wave can't send": {files{"towers/t.json": `{}`, "enemies/x.json": `{"trait": true}`,
			"stages/s.json": "{" + road + ",\n" + `"waves": [{"groups": [{"enemy": "t", "count": 1}, {"enemy": "x", "count": 1, "path": "mian"}]}]}`}, []string{
			`stages/s.json:2:33: error: Wave 1 sends "t", but that is a tower, not an enemy.`,
			`stages/s.json:2:61: error: Wave 1 sends "x", but that is a trait, which is only for others to be based on.`,
			`stages/s.json:2:86: error: Wave 1 walks "mian", but there is no such path. Did you mean "main"?`}},
		"a child takes a path away": {files{"enemies/e.json": `{}`, "stages/t.json": `{"extends": "s", "paths": {"main": null}}`,
			"stages/s.json": "{" + road + `, "waves": [{"groups": [{"enemy": "e", "count": 1}, {"enemy": "e", "count": 1}]}]}`},
			[]string{`stages/t.json:1:18: error: Wave 1 has no path to walk. Add a path to the stage. That wave is inherited from stages/s.json.`}},
		"a path of no length, and no end": {files{"stages/s.json": `{"size": [9, 9], "paths": {"a": {"points": [[1, 1], [1, 1.0]]}}}`}, []string{
			`stages/s.json:1:1: warning: This stage has no waves, and places no enemies. Add a wave.`,
			`stages/s.json:1:34: error: Path "a" has no length: all its points are the same.`}},
		"a placed entity's patch": {files{"enemies/e.json": `{"components": {"health": {"max": 0}}}`,
			"stages/s.json": `{"size": [9, 9], "placed": [{"entity": "e", "at": [1, 1], "components": {"walker": {}, "health": {"hitCap": 2}}}]}`}, []string{
			`enemies/e.json:1:35: error: Health: Max health must be above 0, but it is 0.`,
			`stages/s.json:1:74: error: Walker needs a value for Speed.`,
			`stages/s.json:1:109: error: Health: Hit cap is 2, but the limit is 1.`}},
	} {
		t.Run(name, func(t *testing.T) {
			if diff := cmp.Diff(c.want, lines(c.files.Load(t).Problems())); diff != "" {
				t.Error(diff)
			}
		})
	}
}

func TestMerging(t *testing.T) {
	project := files{
		"enemies/base.json": `{"name": "Base", "notes": "n", "icon": "star", "components": {"armor": {"flat": 2}, "health": {"max": 5, "hitCap": 0.5}}}`,
		"enemies/bare.json": `{"trait": true, "components": {"armor": null}}`,
		"enemies/e.json":    `{"extends": ["base", "bare"], "components": {"health": {"hitCap": null, "damageTaken": 2.0}}}`,
	}.Load(t)
	r := project.Record("enemies/e")
	if got, want := r.Value().String(), `{"icon": "star", "components": {"health": {"max": 5, "damageTaken": 2.0}}}`; got != want || r.Name() != "e" || r.Trait() {
		t.Errorf("got %s", got)
	}
	want := content.Place{File: "enemies/base.json", Line: 1, Column: 103, Pointer: "/components/health/max"}
	if got := r.Value().Get("components", "health", "max").Place(); got != want {
		t.Errorf("max is at %+v", got)
	}
	if users := project.UsedBy(project.Record("enemies/bare")); len(users) != 1 || users[0] != r {
		t.Errorf("used by %v", users)
	}
}

func TestOnlyWhatAStageNeedsBlocksIt(t *testing.T) {
	send := func(enemy string) string { return `"waves": [{"groups": [{"enemy": "` + enemy + `", "count": 1}]}]` }
	project := files{
		"enemies/good.json":    `{}`,
		"enemies/bad.json":     `{"components": {"walker": {"speed": -1}}}`,
		"enemies/mended.json":  `{"extends": "bad", "components": {"walker": {"speed": 1}}}`,
		"stages/direct.json":   "{" + road + "," + send("bad") + "}",
		"stages/indirect.json": "{" + road + "," + send("mended") + "}",
		"stages/heir.json":     `{"extends": "direct"}`,
		"stages/free.json":     `{"extends": "direct", ` + send("good") + "}",
	}.Load(t)
	for stage, want := range map[string]int{"direct": 1, "indirect": 1, "heir": 1, "free": 0} {
		if got := project.Blockers(project.Lookup(content.Stages, stage)); len(got) != want {
			t.Errorf("%s is blocked by %v", stage, got)
		}
	}
	project = project.With(map[string][]byte{content.ProjectFile: []byte(`{}`)})
	if got := project.Blockers(project.Record("stages/free")); len(got) != 1 || got[0].File != content.ProjectFile {
		t.Errorf("with a broken project.json: %v", got)
	}
}

// With shares what an edit can't affect, and must never share too much.
func TestAnEditedProjectEqualsAFreshOne(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	pick := func(from ...string) string { return from[random.IntN(len(from))] }
	state := files{}
	project := state.Load(t)
	for range 400 {
		id, other := pick("a", "b", "c", "d", "A"), pick("a", "b", "c", "d")
		path, text := pick("towers/", "enemies/")+id+".json", pick("", "{", `{"extends": "?"}`, `{"extends": ["?", "a"], "trait": true}`,
			`{"components": {"walker": {"speed": 1}}}`, `{"components": {"walker": {}}}`, `{"extends": "?", "components": {"walker": null}}`)
		if random.IntN(3) == 0 {
			path, text = "stages/"+id+".json", pick("", `{"extends": "?"}`, "{"+road+`, "waves": [{"groups": [{"enemy": "?", "count": 1}]}]}`,
				`{"size": [1, 1], "placed": [{"entity": "?", "at": [0, 0], "components": {"walker": {}}}]}`, `{"extends": "?", "paths": null}`)
		}
		change := map[string][]byte{path: nil}
		delete(state, path)
		if text != "" {
			state[path] = strings.ReplaceAll(text, "?", other)
			change[path] = []byte(state[path])
		}
		project = project.With(change)
		fresh := state.Load(t)
		if diff := cmp.Diff(lines(fresh.Problems()), lines(project.Problems())); diff != "" {
			t.Fatalf("%v\n%s", state, diff)
		}
		for _, path := range slices.Sorted(maps.Keys(state)) {
			if got, want := project.Record(path).Value().String(), fresh.Record(path).Value().String(); got != want {
				t.Fatalf("%s is %s, want %s", path, got, want)
			}
		}
	}
}
