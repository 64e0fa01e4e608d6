package schematext

import (
	"strings"
	"testing"
	"testing/fstest"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/testkit/fixture"
	"github.com/towersmith/towersmith/schema"
)

func checkers(t *testing.T, schemas *schema.Set) map[schema.Name]func([]byte) error {
	files, err := VSCodeFiles(schemas, fstest.MapFS{})
	if err != nil {
		t.Fatal(err)
	}
	checks := map[schema.Name]func([]byte) error{}
	for _, name := range recordSchemas() {
		checks[name] = fixture.Checker(t, files[schemaPath(name)])
	}
	return checks
}

func TestEveryTemplatePassesTheWrittenSchemas(t *testing.T) {
	compiled, seen := map[*schema.Set]map[schema.Name]func([]byte) error{}, 0
	for name, p := range fixture.Samples(t) {
		if compiled[p.Schemas()] == nil {
			compiled[p.Schemas()] = checkers(t, p.Schemas())
		}
		for _, r := range append(p.Records(), p.Settings()) {
			if err := compiled[p.Schemas()][r.Kind().Schema()](p.Text(r.File())); err != nil {
				t.Errorf("%s: %s: %v", name, r.File(), err)
			}
			seen++
		}
	}
	if seen < 200 {
		t.Errorf("saw only %d records", seen)
	}
}

func TestTheWrittenSchemasFindMistakesWithAndWithoutExtends(t *testing.T) {
	checks := checkers(t, fixture.Team().Load(t).Schemas())
	for _, c := range []struct {
		components     string
		alone, extends bool
	}{
		{`"walker": {"speed": 1}`, true, true},
		{`"walker": {}`, false, true},
		{`"walker": null`, false, true},
		{`"walker": {"speed": null}`, false, true},
		{`"walker": {"sped": 1}`, false, false},
		{`"walker": {"speed": -1}`, false, false},
		{`"weapon:b": {"delivery": {"speed": 3}}`, false, true},
		{`"weapon:b": {"delivery": {"sped": 3}}`, false, false},
		{`"weapon": {"delivery": {"type": "cone", "speed": 3}}`, false, false},
		{`"rules": {"a": {"when": {"event": "death"}, "do": [{"effect": "spawn"}]}}`, false, false}, // a list is never patched
		{`"loot": {"rolls": 1}`, true, true},
		{`"loot": {"quality": null}`, false, true},
		{`"loot": {"rolls": 1, "qualty": "fine"}`, false, false},
		{`"voice": {"bank": "a", "pitch": [1, "2"]}`, false, false},
		{`"voice": {"bank": "a", "pitch": [1, 2], "other": 1}`, true, true},
	} {
		for head, want := range map[string]bool{"": c.alone, `"extends": "a",`: c.extends, `"trait": true,`: c.extends} {
			text := `{` + head + `"components": {` + c.components + `}}`
			if err := checks[schema.Entity]([]byte(text)); (err == nil) != want {
				t.Errorf("%s: %v", text, err)
			}
		}
		patch := `{"components": {` + c.components + `}}`
		if err := checks[content.Cards.Schema()]([]byte(patch)); (err == nil) != c.extends {
			t.Errorf("the card %s: %v", patch, err)
		}
	}
}

func TestATeamsOwnSettingsAndFilesAreKept(t *testing.T) {
	own := "\ufeff{\r\n\t// ours\r\n\t\"editor.tabSize\": 8,\r\n\t\"json.schemas\": [\r\n\t\t{\"url\": \"./x.json\"},\r\n\t],\r\n}\r\n"
	folder := fstest.MapFS{VSCodeSettings: {Data: []byte(own)}}
	changes, err := VSCodeFiles(schema.Builtin(), folder)
	before, _, _ := strings.Cut(own, "\r\n\t],")
	if got := string(changes[VSCodeSettings]); err != nil || !strings.HasPrefix(got, before) || strings.Count(got, ".schema.json") != len(recordSchemas()) {
		t.Fatal(got, err)
	}
	for path, text := range changes {
		folder[path] = &fstest.MapFile{Data: text}
	}
	if again, err := VSCodeFiles(schema.Builtin(), folder); len(again) > 0 || err != nil {
		t.Errorf("a second run changes %d files: %v", len(again), err)
	}
	for path, text := range map[string]string{VSCodeSettings: `{"a": `, schemaPath(schema.Card): `{"title": "Ours"}`} {
		if _, err := VSCodeFiles(schema.Builtin(), fstest.MapFS{path: {Data: []byte(text)}}); err == nil || !strings.Contains(err.Error(), path) {
			t.Errorf("%s: %v", path, err)
		}
	}
}
