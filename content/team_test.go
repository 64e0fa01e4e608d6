package content_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/testkit/fixture"
	"github.com/towersmith/towersmith/schema"
)

func told(p *content.Project) string {
	var lines []string
	for _, problem := range p.Problems() {
		lines = append(lines, problem.String())
	}
	return strings.Join(lines, "\n")
}

func TestOrdinarySchemasBecomeFields(t *testing.T) {
	p := fixture.Team().Load(t)
	if problems := told(p); problems != "" {
		t.Fatal(problems)
	}
	var got []string
	var walk func(name string, f *schema.Field)
	walk = func(name string, f *schema.Field) {
		got = append(got, strings.Join(strings.Fields(fmt.Sprint(name, " ", f.Type, " ", f.Ref, " ", f.Default, " ", f.Tag, " / ", f.Label)), " "))
		for _, member := range f.Fields {
			walk(name+"."+member.Key, member)
		}
		for _, option := range f.Choices {
			for _, member := range option.Fields {
				walk(name+"="+option.Value+"."+member.Key, member)
			}
		}
		if f.Item != nil {
			walk(name+".*", f.Item)
		}
	}
	for _, f := range p.Schemas().Components().Fields {
		if f.Team {
			walk(f.Key, f)
		}
	}
	want := []string{
		"loot object / Loot", "loot.rolls integer / Rolls", "loot.dropChance number 0.25 / Drop chance", `loot.quality choice "junk" / Quality`,
		"loot.curse text status / Curse", "loot.drops list / Drops", "loot.drops.* object / Item", "loot.drops.*.item text entity / Item",
		"loot.drops.*.weight number 1 / Weight", "loot.offset object / Offset", "loot.offset.x number 0 / X", "loot.offset.y number 0 / Y",
		"voice object / Voice lines", "voice.bank text / Bank", "voice.actor text / Actor", "voice.loud bool / Loud",
		"voice.pitch tuple / Pitch", "voice.pitch.0 number / Part 1", "voice.pitch.1 number / Part 2", "voice.volume any / Volume",
		"voice.priority integer / Priority", "voice.on map status / On", "voice.on.* number / Entry",
		"voice.area object shape / Area", "voice.area.shape choice / Shape", "voice.area.shape=circle.radius number / Radius",
		"voice.area.shape=box.width number / Width", "voice.area.shape=box.height number 1 / Height", "voice.extra any / Extra",
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
	if schema.Builtin().Components().Child("loot", "") != nil || schema.Builtin().Field(schema.Card).Child("components", "").Child("loot", "") != nil {
		t.Error("one project's components have leaked into the built-in schemas")
	}
	if users := p.UsedBy(p.Record("objects/gem")); len(users) != 2 {
		t.Errorf("the gem is used by %d records, not by the grunt and the boss", len(users))
	}
}

func TestMistakesInATeamsComponentAreToldPlainly(t *testing.T) {
	p := fixture.Team().Load(t)
	for components, want := range map[string]string{
		`"loot": {"rols": 1}`:                     `Loot has no "rols". Did you mean "rolls"?`,
		`"lot": {"rolls": 1}`:                     `There is no component "lot". Did you mean "loot"?`,
		`"loot": 3`:                               `Loot must be fields in { }, but it is 3.`,
		`"loot": {}`:                              `Loot needs a value for Rolls.`,
		`"loot": {"rolls": 11}`:                   `Loot: Rolls must be at most 10, but it is 11.`,
		`"loot": {"rolls": "2"}`:                  `Loot: Rolls must be a number, but "2" is in quotes, which makes it text. Write 2.`,
		`"loot": {"rolls": 1, "quality": "fien"}`: `Loot: Quality can't be "fien". Did you mean "fine"?`,
		`"loot": {"rolls": 1, "curse": "hx"}`:     `This enemy uses "hx", but there is no such status. Did you mean "hex"?`,
		`"loot": {"rolls": 1, "drops": [{"item": "gem", "weight": 0}]}`: `Loot, drops, item 1: Weight must be above 0, but it is 0.`,
		`"voice": {"bank": "A"}`:                                                    `Voice lines: Bank must be text of the form ^[a-z]+$, but it is "A".`,
		`"voice": {"bank": "a", "actor": 1}`:                                        `Voice lines: Actor must be text in quotes, but it is 1. Write "1".`,
		`"voice": {"bank": "a", "volume": 12}`:                                      `Voice lines: Volume must be at most 11, but it is 12.`,
		`"voice": {"bank": "a", "volume": "atuo"}`:                                  `Voice lines: Volume can't be "atuo". Did you mean "auto"?`,
		`"voice": {"bank": "a", "priority": 3}`:                                     `Voice lines: Priority must be one of 1, 2, 4, but it is 3.`,
		`"voice": {"bank": "a", "pitch": [1, 2, 3]}`:                                `Voice lines: Pitch 3 is one too many.`,
		`"voice": {"bank": "a", "area": {"shape": "box"}}`:                          `Voice lines, area needs a value for Width.`,
		`"voice": {"bank": "a", "area": {"shape": "bx"}}`:                           `Voice lines: Shape can't be "bx". Did you mean "box"?`,
		`"voice": {"bank": "a", "area": {"radius": 1}}`:                             `Voice lines, area needs "shape". Add "shape": "circle".`,
		`"voice": {"bank": "a", "area": {"shape": "box", "width": -1}}`:             `Voice lines: Width must be at least 0, but it is -1.`,
		`"voice": {"bank": "a", "area": {"shape": "box", "width": 1, "radius": 1}}`: `Voice lines, area has no "radius" when it is "box". That belongs to "circle".`,
	} {
		problems := p.With(map[string][]byte{"enemies/new.json": []byte(`{"components": {` + components + `}}`)}).Problems()
		if len(problems) != 1 || problems[0].Message != want || problems[0].File != "enemies/new.json" {
			t.Errorf("%s:\n got %v\nwant %s", components, problems, want)
		}
	}
}

// doubling is a short schema whose every definition names the next one twice.
func doubling(around string) string {
	var definitions []string
	for i := range 14 {
		next := fmt.Sprintf(`{"$ref": "#/$defs/d%d"}`, i+1)
		definitions = append(definitions, fmt.Sprintf(`"d%d": `+around, i, next, next))
	}
	return "{\"$ref\": \"#/$defs/d0\",\n\"$defs\": {" + strings.Join(definitions, ", ") + `, "d14": {}}}`
}

func TestABadSchemaIsOneProblemAtItsLine(t *testing.T) {
	field := func(schema string) string { return "{\"properties\": {\n\"a\": " + schema + "}}" }
	for _, c := range []struct{ text, want string }{
		{"{\n\"type\" \"object\"}", ":2:"},
		{"", ":1:1: error: This file is empty"},
		{"[]", ":1:1: error: This must be a schema"},
		{`{"type": "string"}`, ":1:1: error: A component holds fields"},
		{strings.Repeat(`{"not": `, 100_000), ":1:513: error: This is nested more than 64 deep"},
		{strings.Repeat(`{"not": `, 40) + "{}" + strings.Repeat("}", 40), "nested more than 32 deep"},
		{"{\n\"$ref\": \"#\"}", ":2:9: error: This $ref goes round in a circle"},
		{"{\"$ref\": \"#/$defs/a\", \"$defs\": {\"a\": {\"anyOf\": [{\"$ref\": \"#/$defs/b\"}]},\n\"b\": {\"$ref\": \"#/$defs/a\"}}}", ":2:15: error: This $ref goes round in a circle"},
		{field(`{"$ref": "#"}`), ":2:15: warning: This $ref makes a circle"},
		{field(`{"$ref": "#/nowhere"}`), ":2:15: error: This $ref names"},
		{doubling(`{"allOf": [%s, %s]}`), "past the limit of 2000 parts"},
		{doubling(`{"properties": {"l": %s, "r": %s}}`), "past the limit of 2000 parts"},
		{field(`{"type": "int"}`), `:2:15: error: "type" can't be "int".`},
		{field(`{"type": []}`), `:2:15: error: "type" can't be [].`},
		{field(`{"required": true}`), `:2:19: error: "required" must be a list of texts.`},
		{field(`{"maximum": 1e9999999}`), ":2:18: error: The number 1e9999999 is too large"},
		{field(`{"multipleOf": 1e-9999999}`), `:2:21: error: "multipleOf" must be a number above 0.`},
		{field(`{"x-ref": "statsu"}`), `:2:16: error: "x-ref" can't be "statsu". Did you mean "status"?`},
		{field(`{"pattern": "^(?!x)"}`), ":2:18: warning: The pattern"},
		{field(`{"type": "number", "default": "x"}`), ":2:36: warning: This default breaks its own schema"},
	} {
		p := fixture.Files{"components/own.json": c.text, "enemies/user.json": `{"components": {"own": {"a": {}}}}`}.Load(t)
		if strings.Contains(c.text, `"default"`) {
			p = p.With(map[string][]byte{"enemies/user.json": []byte(`{"components": {"own": {"a": 1}}}`)})
		}
		if got := told(p); len(p.Problems()) != 1 || !strings.HasPrefix(got, "components/own.json:") || !strings.Contains(got, c.want) {
			t.Errorf("%.80s:\n got %s\nwant %s", c.text, got, c.want)
		}
		if blockers := p.Blockers(p.Record("enemies/user")); len(blockers) > 0 {
			t.Errorf("%.80s keeps its user out of the game: %v", c.text, blockers)
		}
	}
}

func TestATeamsComponentCantTakeANameInUse(t *testing.T) {
	for _, name := range []string{"weapon", "Weapon", "player", "levels", "id", "a.b", "a b", "more/loot"} {
		files := fixture.Team()
		files["components/"+name+".json"] = `{"type": "object"}`
		if problems := files.Load(t).Problems(); len(problems) != 1 || problems[0].File != "components/"+name+".json" || problems[0].Severity != content.Error {
			t.Errorf("%s: %v", name, problems)
		}
	}
}

func TestARefReachesNothingOutsideTheComponentsFolder(t *testing.T) {
	var asked atomic.Int32
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		asked.Add(1)
		fmt.Fprint(w, "{}")
	}))
	defer server.Close()
	dir := fixture.Files{"beside.json": "{}", "towers/arrow.json": "{}", "components/.hidden.json": "{}"}.Write(t)
	outside := filepath.Join(filepath.Dir(dir), "outside.json")
	load := func(text string) []content.Problem {
		for path, text := range map[string]string{outside: "{}", filepath.Join(dir, "components", "own.json"): text} {
			if err := os.WriteFile(path, []byte(text), 0o666); err != nil {
				t.Fatal(err)
			}
		}
		p, err := content.Load(os.DirFS(dir))
		if err != nil {
			t.Fatal(err)
		}
		return p.Problems()
	}
	for _, target := range []string{
		"../../outside.json", "%2e%2e/%2e%2e/outside.json", "../beside.json", "../towers/arrow.json", ".hidden.json",
		filepath.ToSlash(outside), "file://" + filepath.ToSlash(outside), server.URL + "/a.json", "towersmith:///entity.json",
	} {
		for _, keyword := range []string{"$ref", "$dynamicRef", "$recursiveRef"} {
			problems := load(fmt.Sprintf(`{"properties": {"a": {%q: %q}}}`, keyword, target))
			if len(problems) != 1 || !strings.Contains(problems[0].Message, "can lead nowhere else") {
				t.Errorf("%s %s: %v", keyword, target, problems)
			}
		}
	}
	if problems := load(fmt.Sprintf(`{"$schema": %q, "$id": %q, "properties": {"a": {"$ref": "b.json"}}}`, server.URL+"/meta", server.URL+"/own.json")); len(problems) != 1 {
		t.Errorf("a $ref beside an $id: %v", problems)
	}
	if asked.Load() > 0 {
		t.Error("a schema made us ask a server")
	}
}

func TestEditingASchemaEqualsLoadingItAfresh(t *testing.T) {
	files := fixture.Team()
	p := files.Load(t)
	for _, edit := range []struct{ path, text string }{
		{"components/loot.json", strings.Replace(files["components/loot.json"], `"maximum": 10`, `"maximum": 1`, 1)},
		{"components/shared/types.json", "{"},
		{"enemies/boss.json", `{"extends": "grunt"}`},
		{"components/shared/types.json", ""},
		{"components/voice.schema.json", ""},
		{"components/voice.json", "{}"},
	} {
		var text []byte
		delete(files, edit.path)
		if edit.text != "" {
			files[edit.path], text = edit.text, []byte(edit.text)
		}
		p = p.With(map[string][]byte{edit.path: text})
		if got, want := told(p), told(files.Load(t)); got != want || got == "" {
			t.Fatalf("after %s:\n got %s\nwant %s", edit.path, got, want)
		}
		if string(p.Text(edit.path)) != edit.text || slices.Contains(p.SchemaFiles(), edit.path) != (text != nil && content.IsSchema(edit.path)) {
			t.Errorf("%s is %q, among %v", edit.path, p.Text(edit.path), p.SchemaFiles())
		}
	}
}

func TestAHugeValueUnderAWideSchemaIsRefused(t *testing.T) {
	p := fixture.Files{
		"components/own.json": `{"properties": {"a": {"items": {"anyOf": [` + strings.Repeat(`{"type": "string"}, `, 1000) + `]}}}}`,
		"enemies/user.json":   `{"components": {"own": {"a": [` + strings.Repeat("1, ", 50_000) + `]}}}`,
	}.Load(t)
	if got := told(p); len(p.Problems()) != 1 || !strings.Contains(got, "which is the limit") {
		t.Errorf("%.300s", got)
	}
}

func BenchmarkRefusingSchemasThatExplode(b *testing.B) {
	files := fixture.Files{}
	for i := range 300 {
		files[fmt.Sprintf("components/c%d.json", i)] = strings.Replace(doubling(`{"properties": {"l": %s, "r": %s}}`), "d0", "d6", 1)
	}
	for b.Loop() {
		if !strings.Contains(told(files.Load(b)), "together are past the limit") {
			b.Fatal("they were not refused")
		}
	}
}
