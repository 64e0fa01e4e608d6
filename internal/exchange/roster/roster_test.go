package roster

import (
	"bytes"
	"encoding/json"
	"image"
	"image/png"
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/format/jsondoc"
	"github.com/towersmith/towersmith/internal/testkit/fixture"
)

func export(t *testing.T, p *content.Project) map[string][]byte {
	t.Helper()
	files, err := Files(p)
	if err != nil {
		t.Fatal(err)
	}
	return files
}

// expect holds values to JSON texts, by their file and pointer.
func expect(t *testing.T, files map[string][]byte, wants map[string]string) {
	t.Helper()
	for at, want := range wants {
		pointer, _ := jsondoc.ParsePointer("/" + at)
		got := ""
		if n := jsondoc.Parse("", files[pointer[0]+".json"]).Root.At(pointer); n != nil {
			got = jsondoc.Compact(n)
		}
		if got != want {
			t.Errorf("%s:\n got %s\nwant %s", at, got, want)
		}
	}
}

func TestRostersPassTheirSchema(t *testing.T) {
	checks := map[string]func([]byte) error{}
	for name, p := range fixture.Samples(t) {
		files := export(t, p)
		schema := string(files[SchemaFile])
		if checks[schema] == nil {
			checks[schema] = fixture.Checker(t, files[SchemaFile])
		}
		for path, text := range files {
			if path == SchemaFile || path == TypesFile {
				continue
			}
			if err := checks[schema](text); err != nil || !json.Valid(text) {
				t.Errorf("%s: %s: %v", name, path, err)
			}
		}
		// A reader may count on a default being there.
		if lacking := bytes.Replace(files["enemies.json"], []byte(`"damageTaken": 1,`), nil, 1); len(lacking) < len(files["enemies.json"]) && checks[schema](lacking) == nil {
			t.Errorf("%s: the schema doesn't ask for a default", name)
		}
	}
}

func TestInheritanceLevelsAndDefaultsAreResolved(t *testing.T) {
	files := export(t, fixture.Files{
		"towers/traits/armed.json": `{"trait": true, "components": {"weapon": {"range": 3, "cooldown": 1, "damage": 10, "only": {"tags": "big"}}, "armor": {}}}`,
		"towers/arrow.json": `{"extends": "armed", "notes": "secret", "custom": {"id": 12345678901234567890}, "levels": {
			"2": {"cost": 5, "modifiers": {"weapon.damage": {"percent": 10}, "weapon.fireRate": {"add": 1}}},
			"3": {"cost": 9, "after": "2", "modifiers": {"weapon.damage": {"percent": 100}}, "components": {"weapon": {"damage": 4}, "armor": null}},
			"b": {"cost": 1, "modifiers": {"weapon.critChance": {"add": 7}}}}}`,
		"towers/frost.json":  `{"extends": "arrow", "name": "Frost", "components": {"weapon": {"range": 2.0}, "armor": null}, "levels": null}`,
		"enemies/grunt.json": `{"components": {"health": {"max": 1}, "walker": {"speed": 1}}}`,
		"cards/bare.json":    `{"components": {"armor": null, "weapon": {"splash": 1}}}`,
		"stages/field.json": `{"size": [5, 5], "paths": {"road": {"points": [[0, 0], [5, 0]]}}, "waves": [{"groups": [{"enemy": "grunt", "count": 1}]}],
			"placed": [{"entity": "frost", "at": [1, 1]}, {"entity": "grunt", "at": [1, 0], "components": {"walker": null}}]}`,
	}.Load(t))
	expect(t, files, map[string]string{
		"towers/0/id": `"arrow"`, "towers/0/name": `"arrow"`, "towers/0/notes": "", "towers/0/extends": "", "towers/2": "",
		"towers/0/custom":                                `{"id": 12345678901234567890}`,
		"towers/0/components/armor":                      `{"flat": 0}`,
		"towers/0/components/weapon/delivery/type":       `"instant"`,
		"towers/0/components/weapon/only/tags":           `["big"]`,
		"towers/0/levels/2/components/weapon/damage":     "11",
		"towers/0/levels/2/components/weapon/fireRate":   "2",
		"towers/0/levels/2/modifiers/weapon.damage":      `{"add": 0, "percent": 10, "multiply": 1}`,
		"towers/0/levels/3/components/weapon/damage":     "8.4",
		"towers/0/levels/3/base/weapon/damage":           "4",
		"towers/0/levels/3/components/armor":             "",
		"towers/0/levels/b/components/weapon/damage":     "10",
		"towers/0/levels/b/components/weapon/critChance": "1",
		"towers/1/basedOn":                               `["arrow", "armed"]`,
		"towers/1/components/weapon/range":               "2",
		"towers/1/components/armor":                      "",
		"towers/1/levels":                                "{}",
		"cards/0/components":                             `{"armor": null, "weapon": {"splash": 1}}`,
		"stages/0/lives":                                 "20",
		"stages/0/buildSpots":                            "",
		"stages/0/waves/0/groups/0/path":                 `"road"`,
		"stages/0/placed/0/components":                   "",
		"stages/0/placed/1/components":                   `{"health": {"max": 1, "damageTaken": 1, "bar": "small"}}`,
		"game/player/xpCurve/first":                      "10",
		"objects":                                        "[]",
	})
}

func TestATeamsComponentsAreExported(t *testing.T) {
	files := export(t, fixture.Team().Load(t))
	expect(t, files, map[string]string{
		"enemies/0/components/loot":                    `{"rolls": 2, "dropChance": 0.25, "quality": "very_rare", "drops": [{"item": "gem", "weight": 1}], "offset": {"x": 1, "y": 0}}`,
		"enemies/0/components/voice":                   `{"bank": "orc", "volume": "auto", "on": {"hex": 2}, "area": {"shape": "box", "width": 2, "height": 1}, "extra": {"a": [1]}, "unlisted": 7}`,
		"towers/0/levels/2/components/loot":            `{"rolls": 3, "dropChance": 0.25, "quality": "fine"}`,
		"towers/0/levels/2/components/voice:song/bank": `"lute"`,
	})
	for _, want := range []string{"export type Loot = {\n  rolls: number | Formula;\n  dropChance: number | Formula;\n  quality: \"junk\" | \"fine\" | \"very_rare\";\n  /** Left out: None. */\n  curse?: string;", "[copy: `voice:${string}`]: Voice;"} {
		if !strings.Contains(string(files[TypesFile]), want) {
			t.Errorf("the types lack %s", want)
		}
	}
}

func TestATeamsTextStaysTextInTheTypes(t *testing.T) {
	types := export(t, fixture.Files{
		"components/entity.json": `{"description": "*/ boom(); /*\nboom()", "properties": {"a\"; boom()": {"enum": ["\"; boom()"]}}}`,
	}.Load(t))[TypesFile]
	code := regexp.MustCompile(`/\*.*?\*/|"(\\.|[^"\\])*"`).ReplaceAll(types, nil)
	if !bytes.Contains(types, []byte("boom")) || bytes.Contains(code, []byte("boom")) || bytes.Count(code, []byte("export type Entity =")) != 1 {
		t.Error("a schema's text has become code, or has taken a name in use")
	}
}

func TestTheArtThatIsUsedIsListed(t *testing.T) {
	var picture bytes.Buffer
	if err := png.Encode(&picture, image.NewRGBA(image.Rect(0, 0, 2, 2))); err != nil {
		t.Fatal(err)
	}
	files := export(t, fixture.Files{
		"art/a.png": picture.String(), "art/b.png": picture.String(), "art/unused.png": picture.String(),
		"sprites/hero.json":  `{"image": "b.png"}`,
		"towers/arrow.json":  `{"icon": "cannon", "components": {"look": {"sprite": "hero:0"}}}`,
		"towers/frost.json":  `{"extends": "arrow", "icon": "nothing"}`,
		"statuses/toad.json": `{"duration": 1, "components": {"look": {"sprite": "a.png"}}}`,
	}.Load(t))
	expect(t, files, map[string]string{
		"art/0": `{"name": "b.png", "type": "image", "source": "file", "file": "art/b.png", "usedBy": ["sprites/hero"]}`,
		"art/1": `{"name": "a.png", "type": "sprite", "source": "file", "file": "art/a.png", "usedBy": ["statuses/toad"]}`,
		"art/2": `{"name": "cannon", "type": "sprite", "source": "built-in", "usedBy": ["towers/arrow"]}`,
		"art/3": `{"name": "hero:0", "type": "sprite", "source": "record", "record": "hero", "file": "art/b.png", "usedBy": ["towers/arrow", "towers/frost"]}`,
		"art/4": `{"name": "nothing", "type": "sprite", "source": "missing", "usedBy": ["towers/frost"]}`,
		"art/5": "",
	})
}

func TestTheSameContentGivesTheSameBytes(t *testing.T) {
	again := fixture.Samples(t)
	again["team"] = again["team"].With(map[string][]byte{"statuses/hex.json": []byte("\ufeff// laid out anew\r\n" + `{"modifiers": {"loot.rolls": {"add": 1.0}}, "duration": 5e0,}`)})
	for name, p := range fixture.Samples(t) {
		if !cmp.Equal(export(t, p), export(t, again[name]), cmp.Comparer(bytes.Equal)) {
			t.Errorf("%s differs", name)
		}
	}
}

func TestContentWithErrorsIsRefused(t *testing.T) {
	if _, err := Files(fixture.Files{"towers/a.json": "{"}.Load(t)); err == nil || !strings.Contains(err.Error(), "towers/a.json:1:") {
		t.Error(err)
	}
}
