package schema_test

import (
	"maps"
	"path"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/format/jsondoc"
	"github.com/towersmith/towersmith/internal/testkit/fixture"
	"github.com/towersmith/towersmith/schema"
)

func TestThePrecheckAndTheLibraryGiveTheSameVerdicts(t *testing.T) {
	gen := fixture.NewGenerator(1, 0.2)
	projects := []fixture.Files{fixture.Battle(), fixture.Template(t, "survivors"), {
		"actions/a.json": fixture.RandomActions, "stages/s.json": fixture.Field(12, 12, 20),
		"playtests/p.json": `{"stage": "s", "replay": ` + fixture.RandomActions + `}`,
	}}
	for range 10 {
		projects = append(projects, gen.Game())
	}
	counts := map[bool]int{}
	for _, files := range projects {
		for _, file := range slices.Sorted(maps.Keys(files)) {
			folder, _, _ := strings.Cut(strings.TrimSuffix(file, ".json"), "/")
			name := content.Kind(folder).Schema()
			if folder == "actions" {
				name = schema.Actions
			}
			for try := 0; try < 8 && path.Ext(file) == ".json"; try++ {
				text := files[file]
				for range try % 3 {
					text = gen.Corrupt(text)
				}
				n := jsondoc.Parse(file, []byte(text)).Root
				want := schema.Builtin().Validate(name, n.Plain())
				if valid, decided := schema.Precheck(name, n); !decided || valid != (want == nil) {
					t.Fatalf("the precheck says %v (decided: %v), and the library %v, of %s", valid, decided, want, text)
				}
				if diff := cmp.Diff(want, schema.Builtin().Validate(name, n)); diff != "" {
					t.Fatalf("%s\n%s", text, diff)
				}
				counts[want == nil]++
			}
		}
	}
	if counts[true] < 300 || counts[false] < 300 {
		t.Errorf("too few of one sort were tried: %v", counts)
	}
}

func TestThePrecheckLeavesWhatItDoesNotKnowToTheLibrary(t *testing.T) {
	for _, text := range []string{
		`{"properties": {"a": {"multipleOf": 2}}}`, `{"oneOf": [true, true]}`, `{"properties": {"a": {"enum": [1]}}}`,
		`{"if": {"minProperties": 1}, "then": false}`, `{"properties": {"a": {"maximum": 2.99999999999999999999}}}`,
	} {
		if _, decided := schema.PrecheckBy(text, jsondoc.Parse("", []byte(`{"a": 3}`)).Root); decided {
			t.Errorf("it gave a verdict by %s", text)
		}
	}
}

// The library compiles a schema only when a value fails, which would be late to find a broken one.
func TestEveryBuiltinSchemaCompiles(t *testing.T) {
	for _, name := range []schema.Name{schema.Project, schema.Entity, schema.Status, schema.Card, schema.Stage, schema.Sprites, schema.Sound, schema.Actions, schema.Playtest} {
		if problems := schema.Builtin().Validate(name, 1.0); len(problems) != 1 || strings.Contains(problems[0].Message, "can't be checked") {
			t.Errorf("%s: %v", name, problems)
		}
	}
}
