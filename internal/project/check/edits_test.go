package check

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/project/compiled"
	"github.com/towersmith/towersmith/internal/testkit/fixture"
	"github.com/towersmith/towersmith/schema"
)

// everything words all that a project says of its records.
func everything(project *content.Project) []string {
	files := func(records []*content.Record) (names []string) {
		for _, r := range records {
			names = append(names, r.File())
		}
		return names
	}
	var lines []string
	for _, r := range append(project.Records(), project.Settings()) {
		lines = append(lines, fmt.Sprint(r.File(), r.Value(), files(project.Uses(r)), files(project.UsedBy(r)), project.Blockers(r),
			project.Candidates(r, schema.RefParent), project.Candidates(r, schema.RefTag), project.CheckID(r.Kind(), strings.ToUpper(r.ID()))))
	}
	return append(lines, fmt.Sprint(project.CheckID(content.Towers, "v1"), project.CheckID(content.Statuses, "x")))
}

// randomEdit returns a file of a random game, and its next text: "" to delete it.
func randomEdit(gen fixture.Generator, first, now fixture.Files) (file, text string) {
	pick := func(from ...string) string { return from[gen.IntN(len(from))] }
	file = pick(slices.Sorted(maps.Keys(first))...)
	switch gen.IntN(10) {
	case 0:
		return file, gen.Corrupt(now[file])
	case 1:
		return pick(fixture.RandomRecords...), ""
	case 2:
		file = pick(fixture.RandomRecords...)
		return file, gen.Record(file)
	case 3:
		return "stages/heir.json", pick("", `{"extends": "s", "gold": 5}`, `{"extends": "s", "placed": [], "goal": null, "rules": null, "waves": [{"groups": [{"enemy": "v0", "count": 1}]}]}`)
	case 4, 5, 6:
		return fmt.Sprintf("%s/%s%d.json", pick("towers", "towers", "towers", "enemies"), pick("v", "v", "v", "v", "v", "V"), gen.IntN(3)), pick("", "", "",
			`{"extends": "t", "components": {"buildable": {"cost": 1}}}`, `{"extends": "v1"}`, `{"extends": "e", "trait": true}`, `{"components": {"health": {"max": 1}}}`,
			`{"components": {"weapon": {"range": 1, "cooldown": 1, "damage": 1, "delivery": {"type": "launch", "entity": "o"}}}}`)
	}
	for _, spoilt := range slices.Sorted(maps.Keys(first)) { // mending all keeps the stages in play
		if now[spoilt] != first[spoilt] {
			file = spoilt
		}
	}
	for _, added := range slices.Sorted(maps.Keys(now)) {
		if first[added] == "" && gen.IntN(3) == 0 {
			return added, ""
		}
	}
	return file, first[file]
}

func TestProblemsAfterAnyEditsEqualAFreshValidation(t *testing.T) {
	for seed := range uint64(fixture.Rounds(8, 2)) {
		gen := fixture.NewGenerator(seed, 0.1)
		first := gen.Game()
		for i := range int(seed) { // more than a stage is first checked with
			first[fmt.Sprintf("towers/dear%d.json", i)] = fmt.Sprintf(`{"components": {"buildable": {"cost": %d}}}`, 900-i/2)
		}
		now := maps.Clone(first)
		project := now.Load(t)
		var checker Checker
		for step := range 100 {
			texts := map[string][]byte{}
			for range 1 + gen.IntN(2) {
				file, text := randomEdit(gen, first, now)
				now[file], texts[file] = text, []byte(text)
				if text == "" {
					delete(now, file)
					texts[file] = nil
				}
			}
			project = project.With(texts)
			fresh := now.Load(t)
			if stage := project.Record("stages/s"); stage != nil && seed%2 == 1 { // the checks then read the canvas's program
				compiled.Stage(project, stage, "e", "o", "v0")
			}
			got := checker.Problems(project)
			compiled.Forget()
			if want := new(Checker).Problems(fresh); !slices.Equal(got, want) {
				t.Fatalf("seed %d, step %d:\n%s", seed, step, cmp.Diff(want, got))
			}
			if got, want := everything(project), everything(fresh); !slices.Equal(got, want) {
				t.Fatalf("seed %d, step %d:\n%s", seed, step, cmp.Diff(want, got))
			}
		}
	}
}

func TestTheWholeShopIsTriedBeforeAStageIsBlamed(t *testing.T) {
	files := game(`"gold": 5, `+road+", "+wave, nil)
	for i := range 2 * sampleSize {
		files[fmt.Sprintf("towers/a%d.json", i)] = `{"components": {"buildable": {"cost": 900}}}`
	}
	var checker Checker
	project := files.Load(t)
	for _, c := range []struct{ cost, want string }{{"6", "the cheapest is z, at 6"}, {"5", ""}, {"4", ""}, {`"broken"`, "the cheapest is Gun"}} {
		project = project.With(map[string][]byte{"towers/z.json": []byte(`{"components": {"buildable": {"cost": ` + c.cost + `}}}`)})
		if got := strings.Join(messages(checker.Warnings(project)), ""); !strings.Contains(got, c.want) || (got == "") != (c.want == "") {
			t.Errorf("at a cost of %s, got %q, want %q", c.cost, got, c.want)
		}
	}
}

func TestAnEditOfAComponentOrAValueIsNoticed(t *testing.T) {
	const own = `{"title": "Own", "type": "object", "x-gives": {"armor": {"flat": 1}%s}}`
	project, checker := game(usual, fixture.Files{
		"project.json":        `{"format": 1, "values": {"price": 60}}`,
		"components/own.json": fmt.Sprintf(own, ""),
		"towers/gun.json":     `{"components": {"own": {}, "buildable": {"cost": "=values.price"}}}`,
	}).Load(t), new(Checker)
	for i, edit := range []map[string][]byte{
		nil, {"project.json": []byte(`{"format": 1, "values": {"price": 50}}`)}, {"components/own.json": fmt.Appendf(nil, own, `, "health": {"max": 1}`)},
	} {
		project = project.With(edit)
		if got := checker.Warnings(project); len(got) != 2-i {
			t.Errorf("after %d edits: %q", i, messages(got))
		}
	}
}
