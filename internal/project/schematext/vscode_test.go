package schematext

import (
	"strings"
	"testing"
	"testing/fstest"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/format/jsondoc"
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
		{`"rules": {"a": {"when": {"event": "death"}, "do": [{"effect": "spawn"}]}}`, false, false}, // a list is whole
		{`"rules": {"a": {"do": {"damage": {"amount": 5}, "apply 2": null, "repeat": {"do": {"heal": {"amount": "=2"}}}}, "if": {"formula": "=1"}}}`, false, true},
		{`"rules": {"a": {"do": {"+": [{"effect": "heal", "amount": 1}], "then": {"heal": null}}}}`, false, true},
		{`"rules": {"a": {"do": {"+": [{"effect": "spawn"}]}}}`, false, false},
		{`"rules": {"a": {"do": {"damag": {"amount": 5}}}}`, false, false},
		{`"rules": {"a": {"do": {"damage": {"amout": 5}}}}`, false, false},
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

func TestTheWrittenSchemasKnowTheLanguage(t *testing.T) {
	files := fixture.Team()
	files["components/thorns.json"] = `{"type": "object", "additionalProperties": false, "properties": {"share": {"type": "number", "minimum": 0}}, "x-gives": {}}`
	checks := checkers(t, files.Load(t).Schemas())
	rule := func(conditions, effects string) string {
		return `"rules": {"a": {"when": {"event": "hurt"}, "if": [` + conditions + `], "do": [` + effects + `]}}`
	}
	for _, c := range []struct {
		components    string
		entity, given bool
	}{
		{`"walker": {"speed": "=game.wave"}`, true, true},
		{`"walker": {"speed": "fast"}`, false, false},
		{`"thorns": {"share": "=game.wave"}, "thorns:more": {"share": 1}, "loot": {"rolls": "=2"}`, true, true},
		{`"thorns": {"share": -1}`, false, false},
		{`"thorns:more": {"shar": 1}`, false, false},
		{`"while": {"a": {"if": ["=1"], "components": {"while": {"b": {"components": {"thorns": {"share": 1}}}}}}}`, true, true},
		{`"while": {"a": {"components": {"thorns": {"share": "a"}}}}`, false, false},
		{rule(`"=event.critical", {"check": "any", "of": [{"check": "all", "of": ["=1"]}]}`, ""), true, true},
		{rule(`"critical"`, ""), false, false},
		{rule("", `{"effect": "repeat", "times": 2, "do": [{"effect": "branch", "if": ["=1"], "do": [{"effect": "heal", "amount": "=2"}]}]}`), true, true},
		{rule("", `{"effect": "repeat", "times": 2, "do": [{"effect": "branch", "if": ["=1"], "do": [{"effect": "heal", "amout": 2}]}]}`), false, false},
		{rule(`{"check": "compare", "value": {"of": "wave"}, "amount": 2}`, `{"effect": "heal", "amount": 1, "plus": {"of": "gold"}}`), true, true},
		{rule(`{"check": "compare", "amount": 2}`, ""), false, false},
		{rule(`{"check": "chance", "chance": 1, "not": "=this.flag"}`, ""), false, true},
		{`"weapon": {"range": 1, "cooldown": 1, "damage": 1, "target": "=this.aim"}`, false, true},
	} {
		if err := checks[schema.Entity]([]byte(`{"components": {` + c.components + `}}`)); (err == nil) != c.entity {
			t.Errorf("an entity with %s: %v", c.components, err)
		}
		if err := checks[schema.Component]([]byte(`{"x-gives": {` + c.components + `}}`)); (err == nil) != c.given {
			t.Errorf("a component that gives %s: %v", c.components, err)
		}
	}
	for path, text := range files {
		if err := checks[schema.Component]([]byte(text)); err != nil && strings.HasPrefix(path, "components/") {
			t.Errorf("%s: %v", path, err)
		}
	}
	if err := checks[schema.Project]([]byte(`{"format": 1, "name": "A", "values": {"power": 2}}`)); err != nil {
		t.Error(err)
	}
}

func TestWhatAnEarlierReleaseWroteIsNotSuggested(t *testing.T) {
	root := Parse(string(recordSchemaFile(schema.Builtin().Field(schema.Entity))))
	former := 0
	var visit func(n *jsondoc.Node)
	visit = func(n *jsondoc.Node) {
		if n.Key == "plus" {
			former++
		}
		if n.Text == "compare" || n.Key == "plus" && !n.Get("doNotSuggest").True() {
			t.Errorf("%s is suggested", n.Pointer())
		}
		for _, child := range n.Children {
			visit(child)
		}
	}
	visit(root)
	if former == 0 {
		t.Error("plus is not accepted")
	}
}
