package edit_test

import (
	"fmt"
	"io/fs"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/google/go-cmp/cmp"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/project/edit"
	"github.com/towersmith/towersmith/internal/project/usage"
	"github.com/towersmith/towersmith/internal/project/workspace"
	"github.com/towersmith/towersmith/internal/testkit/fixture"
	"github.com/towersmith/towersmith/internal/testkit/soundtest"
)

func thingAt(t testing.TB, w *workspace.Workspace, ref string) usage.Thing {
	t.Helper()
	thing, found := usage.NewIndex(w.Project()).Find(ref)
	if !found {
		t.Fatalf("there is no %s", ref)
	}
	return thing
}

func renameTo(t testing.TB, w *workspace.Workspace, ref, name string) error {
	t.Helper()
	thing := thingAt(t, w, ref)
	return w.Do(edit.Command{Label: "Rename", Do: func(e *edit.Edit) error { return e.Rename(thing, name) }})
}

// spelled fills in files, in which § stands where a name must change. The word "old" elsewhere must not.
func spelled(files fixture.Files, name string) fixture.Files {
	filled := fixture.Files{"project.json": `{"format": 1}`}
	for path, text := range files {
		text = strings.ReplaceAll(text, "§", name)
		if body, wide := strings.CutPrefix(text, "UTF-16"); wide {
			text = "\xff\xfe"
			for _, unit := range utf16.Encode([]rune(body)) {
				text += string([]byte{byte(unit), byte(unit >> 8)})
			}
		}
		filled[strings.ReplaceAll(path, "§", name)] = text
	}
	return filled
}

const twoPoints = `{"points": [[0, 1], [5, 1]]}`

func everyReference() map[string]fixture.Files {
	return map[string]fixture.Files{
		"enemies/§": {
			"enemies/deep/§.json": `{"name": "old", "custom": {"entity": "old"}, "components": {"rules": {"old": {"when": {"event": "death"}, "do": [{"effect": "spawn", "entity": "§"}]}}}}`,
			"enemies/heir.json":   "\xef\xbb\xbf{\r\n\t\"extends\": [\"other\",   \"§\"], // \"old\"\r\n}",
			"enemies/other.json":  `UTF-16{"notes": "old 🏰", "components": {"weapon": {"only": {"entities": "§", "tags": "old"}, "delivery": {"type": "launch", "entity": "§"}}}}`,
			"towers/t.json":       `{"levels": {"old": {"cost": 1, "components": {"weapon:b": {"delivery": {"entity": "§"}}}}}}`,
			"towers/broken.json":  `{"extend": "§", "components": {"wepon": {"range": "x", "only": {"entities": [3, "§"]}}}}`,
			"statuses/old.json":   `{"components": {"weapon": {"delivery": {"entity": "§"}}}}`,
			"stages/s.json":       `{"protect": "§", "shop": {"entities": ["§"]}, "placed": [{"entity": "§"}], "waves": {"groups": [{"enemy": "§"}, {"enemey": "§"}]}}`,
			"playtests/p.json":    `{"stage": "s", "expect": {"builds": ["§"]}, "replay": [{"do": "build", "entity": "§"}, {"do": "spawn", "entity": "§"}]}`,
		},
		"statuses/§": {
			"statuses/§.json": `{"duration": 1}`,
			"cards/old.json": `{"modifiers": {"weapon:a.applies.§.chance": {"add": 1}, "resistances.old": {"add": 1}}, "rules": {"r": {"when": {"event": "kill"},
				"do": [{"effect": "gold", "plus": {"of": "number", "number": "trap.applies.§.strength"}}]}}}`,
			"towers/a.json": `{"components": {"weapon": {"applies": {"§" /* old */ : {}, "x": {}}}, "immunity": {"statuses": "§"}, "aura": {"status": "§"}}}`,
			"towers/b.json": `{"extends": "a", "components": {"weapon": {"applies": {"§": null}}, "trap": {"applies": "§"}}}`,
			"stages/s.json": `{"cards": {"old": 1}, "placed": [{"entity": "a", "components": {"weapon": {"applies": {"§": {"chance": 0.5}}}}}]}`,
		},
		"cards/§": {
			"cards/§.json": `{}`, "stages/s.json": `{"cards": {"§": 2}}`,
			"playtests/p.json": `{"replay": [{"do": "start", "stage": "s", "cards": ["§", "§"]}, {"do": "pick", "card": "§"}]}`,
		},
		"stages/§": {"stages/§.json": `{}`, "stages/b.json": `{"extends": "§"}`, "playtests/old.json": `{"stage": "§", "replay": [{"do": "start", "stage": "§"}]}`},
		"sounds/§": {"sounds/§.json": `{}`, "project.json": `{"format": 1, "name": "old", "music": "§"}`, "towers/a.json": `{"components": {"sounds": {"fire": "§"}}}`},
		"sprites/§": {
			"sprites/§.json": `{}`, "cards/c.json": `{"icon": "§:0"}`, "towers/a.json": `{"icon": "old", "components": {"look": {"sprite": "§:old"}}}`,
			"stages/s.json": `{"layers": [{"sheet": "§", "sheets": ["other", "§"]}], "terrains": {"t": {"tile": "§:3"}}, "scenery": [{"sprite": "§:1"}]}`,
		},
		"sprites/s/animations/§": {
			"sprites/s.json": `{"animations": {"§": {}}}`, "sprites/heir.json": `{"extends": "s", "animations": {"§": {"rate": 2}}}`, "sprites/old.json": `{"animations": {"old": {}}}`,
			"towers/a.json": `{"icon": "heir:§", "components": {"look": {"sprite": "s:§"}}}`, "towers/b.json": `{"icon": "old:old"}`,
		},
		"art/§.png":    {"art/§.png": fixture.Sheet(0), "art/x/old.png": fixture.Sheet(9), "sprites/old.json": `{"image": "§.png"}`, "cards/d.json": `{"icon": "x/old.png"}`, "cards/c.json": `{"icon": "§.png"}`},
		"sounds/§.wav": {"sounds/§.wav": soundtest.Beep(440, 0.01), "stages/s.json": `{"music": "§.wav"}`},
		"tags/§": {
			"enemies/a.json": `{"components": {"tags": {"§": true, "older": true}, "counters": {"old": {}}}}`, "enemies/b.json": `{"extends": "a", "components": {"tags": {"§": false}}}`,
			"cards/c.json": `{"only": {"tags": ["x", "§"], "except": "§"}, "components": {"tags": {"§": null}}}`,
		},
		"counters/§":     {"towers/a.json": `{"components": {"counters": {"§": {}}, "weapon": {"spends": {"§": 1}}}, "levels": {"2": {"modifiers": {"counters.§.max": {}}}}}`},
		"damage-types/§": {"towers/a.json": `{"components": {"weapon": {"damageType": "§"}, "resistances": {"§": 2}}}`, "cards/c.json": `{"modifiers": {"resistances.§": {}}}`},
		"stages/s/paths/§": {
			"stages/waves.json":   `{"trait": true, "waves": [{"groups": [{"path": "§"}]}]}`,
			"stages/s.json":       `{"extends": "waves", "paths": {"§": ` + twoPoints + `}, "placed": [{"entity": "e"}]}`,
			"stages/heir.json":    `{"extends": "s", "paths": {"§": {"road": false}}}`,
			"stages/sibling.json": `{"extends": "waves", "paths": {"§": ` + twoPoints + `}}`,
			"stages/visited.json": `{"paths": {"§": ` + twoPoints + `}, "placed": [{"entity": "e"}]}`,
			"stages/apart.json":   `{"paths": {"old": ` + twoPoints + `}, "waves": [{"groups": [{"enemy": "f", "path": "old"}]}]}`,
			"enemies/e.json":      `{"components": {"rules": {"r": {"do": [{"effect": "reroute", "path": "§"}]}}}}`,
			"enemies/f.json":      `{"components": {"rules": {"r": {"do": [{"effect": "reroute", "path": "old"}]}}}}`,
		},
		"towers/a/levels/§": {
			"towers/a.json": `{"levels": {"§": {}, "3": {"after": "§"}}}`, "towers/b.json": `{"levels": {"old": {}}}`,
			"stages/s.json": `{"placed": [{"entity": "a", "level": "§"}, {"entity": "b", "at": [1, 1], "level": "old"}]}`,
			"playtests/p.json": `{"stage": "s", "replay": [{"do": "build", "entity": "a", "at": [2, 2]}, {"do": "move", "at": [2, 2], "to": [3.5, 3]},
				{"do": "upgrade", "at": [3, 3.5], "level": "§"}, {"do": "upgrade", "at": [1, 1], "level": "old"}]}`,
		},
	}
}

func TestARenameReachesEveryReferenceAndIsOneUndoStep(t *testing.T) {
	for ref, files := range everyReference() {
		for _, name := range []string{"Новый-1", "OLD"} {
			t.Run(ref+" "+name, func(t *testing.T) {
				w := open(t, spelled(files, "old"))
				must(t, renameTo(t, w, strings.Replace(ref, "§", "old", 1), name))
				must(t, w.Save())
				want := spelled(files, name)
				if ref == "cards/§" || ref == "stages/§" {
					want["project.json"] = `{"format": 1, "firstIds": {"` + strings.Replace(ref, "§", name, 1) + `": "old"}}`
				}
				expectDisk(t, w, want)
				w.Undo()
				must(t, w.Save())
				expectDisk(t, w, spelled(files, "old"))
			})
		}
	}
}

func TestGroupsKeepTheirPathWhenMainIsRenamed(t *testing.T) {
	const waves = `"waves": [{"groups": [{"enemy": "e"}, {"enemy": "e", "from": "edges"}, {"enemy": "e", "path": "side"}]}]`
	files := fixture.Files{
		"enemies/e.json":   `{}`,
		"stages/two.json":  `{"size": [9, 9], "paths": {"side": ` + twoPoints + `, "main": ` + twoPoints + `}, ` + waves + `}`,
		"stages/heir.json": `{"extends": "two"}`,
		"stages/one.json":  `{"size": [9, 9], "paths": {"main": ` + twoPoints + `}, "waves": [{"groups": [{"enemy": "e", "count": 1}]}]}`,
		"stages/more.json": `{"extends": "one", "paths": {"side": ` + twoPoints + `}}`,
	}
	w := open(t, files)
	must(t, renameTo(t, w, "stages/heir/paths/main", "north"))
	must(t, renameTo(t, w, "stages/one/paths/main", "west"))
	expectText(t, w, "stages/two.json", strings.NewReplacer(`"main"`, `"north"`, `"e"}`, `"e", "path": "north"}`).Replace(files["stages/two.json"]))
	expectText(t, w, "stages/heir.json", files["stages/heir.json"])
	expectText(t, w, "stages/one.json", strings.Replace(files["stages/one.json"], "main", "west", 1))
	if got := w.Project().Record("stages/more").Value().Get("waves", "0", "groups", "0", "path").Text(); got != "west" {
		t.Errorf("the heir with two paths walks %q", got)
	}
}

func TestATakenOrIllegalNameIsRefusedAndNothingChanges(t *testing.T) {
	w := open(t, fixture.Files{
		"towers/a.json":    `{"components": {"tags": {"boss": true, "big": true}, "counters": {"n": {}}, "weapon": {"applies": {"slow": {}, "chill": {}}}}}`,
		"enemies/Rat.json": `{}`, "statuses/slow.json": `{}`, "sprites/s.json": `{"animations": {"run": {}}}`,
		"art/a.png": fixture.Sheet(0), "art/Units/b.png": fixture.Sheet(0),
		"stages/s.json": `{"paths": {"main": {}, "side": {}}}`,
	})
	for _, c := range [][3]string{
		{"towers/a", "Rat", "taken by enemies/Rat.json"}, {"towers/a", "rat", "only in letter case"}, {"towers/a", "NUL", "Windows reserves"},
		{"towers/a", "../b", "can't hold '.'"}, {"towers/a", "a b", "can't hold ' '"}, {"towers/a", " ", "needs a name"}, {"towers/a", "a\x00", "can't be shown"},
		{"towers/a", strings.Repeat("é", 120), "too long"}, {"statuses/slow", "chill", `already has "chill" in Weapon › Applies`},
		{"tags/big", "Boss", `already a tag called "boss"`}, {"counters/n", "a.b", "dot"}, {"sprites/s/animations/run", "3", "name of a cell"},
		{"stages/s/paths/side", "main", `already has a path called "main"`},
		{"art/a.png", "Units/b", "taken by art/Units/b.png"}, {"art/a.png", "units/c.png", "only in letter case from art/Units"}, {"art/a.png", "a.svg", "must end in .png"},
		{"art/a.png", "../a", "inside the art folder"}, {"art/a.png", `..\a`, "inside the art folder"}, {"art/a.png", "/etc/a", "inside the art folder"},
		{"art/a.png", "C:a", "can't hold ':'"}, {"art/a.png", ".a", "begin with a dot"}, {"art/a.png", "con.x", "Windows reserves"}, {"art/a.png", "x./a", "end in a dot"},
	} {
		if err := renameTo(t, w, c[0], c[1]); err == nil || !strings.Contains(err.Error(), c[2]) || w.UndoLabel() != "" {
			t.Errorf("%s to %q: got %v, want %q", c[0], c[1], err, c[2])
		}
	}
}

func TestARenameIsRefusedWhileAFileThatMayHoldTheNameCannotBeRead(t *testing.T) {
	for _, broken := range [][2]string{
		{"towers/b.json", `{"extends": "a"`}, {"towers/b.json", `{"extends": "\u0061"`}, {"towers/b.json", ``}, {"towers/b.json", `[{"extends": "a"}]`},
		{"towers/b.json", `{"extends": "a", "extends": "c"}`}, {"towers/b.json", "{\"name\": \"\xe9\"}"}, {"towers/a.json", `{`},
		{"stages/s.json", "<<<<<<< HEAD\n{}"}, {"project.json", `{"format": 1`}, {"components/ally.json", `{"properties": {"of": {"x-ref": "entity"`},
	} {
		files := fixture.Files{"towers/a.json": `{}`, "towers/c.json": `{"extends": "a", "components": {"tags": {"t": true}}}`}
		files[broken[0]] = broken[1]
		w := open(t, files)
		for _, ref := range []string{"towers/a", "tags/t"} {
			if err := renameTo(t, w, ref, "z"); err == nil || !strings.Contains(err.Error(), broken[0]+":") || len(w.Unsaved()) > 0 {
				t.Errorf("renaming %s beside %q: got %v, and changed %v", ref, broken, err, w.Unsaved())
			}
		}
	}
}

// A denying file system lists a file or a folder, but won't open it.
type denying struct {
	files  fs.FS
	denied string
}

func (d denying) Open(name string) (fs.File, error) {
	if name == d.denied {
		return nil, fs.ErrPermission
	}
	return d.files.Open(name)
}

func TestWhatCannotBeOpenedStopsARenameAndMayUseAnything(t *testing.T) {
	files := fixture.Files{"enemies/a.json": `{}`, "stages/deep/s.json": `{"protect": "a"}`}
	for _, denied := range []string{"stages/deep/s.json", "stages/deep", "stages"} {
		project, err := content.Load(denying{files.FS(), denied})
		must(t, err)
		_, err = edit.Preview(project, func(e *edit.Edit) error { return e.Rename(usage.Of(project.Record("enemies/a")), "z") })
		if err == nil || !strings.Contains(err.Error(), denied+":") || !strings.Contains(err.Error(), "permission denied") {
			t.Errorf("without %s: %v", denied, err)
		}
		if idle := usage.NewIndex(project).Unused(); len(idle) > 0 {
			t.Errorf("without %s, these are called unused: %v", denied, idle)
		}
	}
}

func TestAKeyIsNotRenamedWhileAPossibleHeirCannotBeRead(t *testing.T) {
	for file, refused := range map[string]bool{"enemies/b.json": true, "stages/s.json": false} {
		w := open(t, fixture.Files{arrow: `{"components": {"rules": {"r": {}}}}`, file: `{"extends": "arrow"`})
		err := w.Do(edit.Command{Do: func(e *edit.Edit) error { return e.RenameKey(arrow, at("/components/rules/r"), "grow") }})
		if (err != nil) != refused {
			t.Errorf("with %s broken: %v", file, err)
		}
	}
}

func TestALevelThatARuleMayGiveToOthersIsRenamedOnAllThatHaveIt(t *testing.T) {
	const rules = `"rules": {"r": {"do": [{"effect": "upgrade", "level": "§", "on": {"who": "allies"}}]}}`
	for file, text := range map[string]string{
		"cards/c.json": `{` + rules + `}`, "stages/s.json": `{` + rules + `}`,
		"statuses/s.json":  `{"components": {"rules": {"r": {"do": [{"effect": "upgrade", "level": "§"}]}}}}`,
		"towers/flag.json": `{"components": {` + rules + `}, "levels": {"§": {}}}`,
		"stages/p.json":    `{"placed": [{"entity": "b", "components": {` + rules + `}}]}`,
	} {
		files := fixture.Files{"towers/a.json": `{"levels": {"§": {}, "x": {}}}`, "towers/b.json": `{"levels": {"§": {}}}`, "towers/c.json": `{"levels": {"y": {}}}`, file: text}
		w := open(t, spelled(files, "old"))
		cautions := usage.NewIndex(w.Project()).Cautions(thingAt(t, w, "towers/a/levels/old"), "new")
		if len(cautions) != 1 || !strings.Contains(cautions[0], "is renamed too") {
			t.Errorf("%s: warned of %q", file, cautions)
		}
		must(t, renameTo(t, w, "towers/a/levels/old", "new"))
		for file, want := range spelled(files, "new") {
			expectText(t, w, file, want)
		}
		if err := renameTo(t, w, "towers/c/levels/y", "new"); err == nil || !strings.Contains(err.Error(), "would begin to use") {
			t.Errorf("%s: another level took the name that the rule asks for: %v", file, err)
		}
	}
}

func TestAReplaysUpgradeOfWhatMayHaveComeThereIsRenamed(t *testing.T) {
	const evolves = `"components": {"rules": {"r": {"do": [{"effect": "transform", "entity": "b"}]}}}, `
	for name, c := range map[string]struct{ rules, at string }{"by a rule": {evolves, "2.5"}, "off the grid": {"", "2.9"}} {
		for _, renamed := range []string{"a", "b"} {
			files := fixture.Files{
				"towers/a.json": `{` + c.rules + `"levels": {"§": {}}}`, "towers/b.json": `{"levels": {"§": {}}}`, "stages/s.json": `{}`,
				"playtests/p.json": `{"stage": "s", "replay": [{"do": "build", "entity": "a", "at": [2.5, 2.5]}, {"do": "upgrade", "at": [` + c.at + `, 2.5], "level": "§"}]}`,
			}
			t.Run(name+" "+renamed, func(t *testing.T) {
				w := open(t, spelled(files, "old"))
				must(t, renameTo(t, w, "towers/"+renamed+"/levels/old", "new"))
				for file, want := range spelled(files, "new") {
					expectText(t, w, file, want)
				}
			})
		}
	}
}

func TestStagesKeepTheirFirstIDsThroughAnyRenames(t *testing.T) {
	w := open(t, fixture.Files{})
	gen, first := rand.New(rand.NewPCG(1, 0)), map[string]string{}
	for range 300 {
		from, to := string(rune('a'+gen.IntN(4))), string(rune('a'+gen.IntN(4)))
		switch r := w.Project().Lookup(content.Stages, from); {
		case r == nil:
			_, err := made(w, edit.Create(w.Project(), content.Stages, from))
			must(t, err)
			id := w.Project().FirstIDs(content.Stages)[from]
			if slices.Contains(slices.Collect(maps.Values(first)), id) {
				t.Fatalf("the new stage %s shares the first id %q: %v", from, id, first)
			}
			first[from] = id
		case first[to] == "":
			must(t, renameTo(t, w, r.Ref(), to))
			first[to] = first[from]
			delete(first, from)
		default:
			must(t, w.Do(deletion(r)))
			delete(first, from)
		}
		if diff := cmp.Diff(first, w.Project().FirstIDs(content.Stages)); diff != "" {
			t.Fatal(diff, string(w.Project().Text(content.ProjectFile)))
		}
	}
}

func TestRenamingBackLeavesNoTrace(t *testing.T) {
	w := open(t, fixture.Files{"cards/a.json": `{}`})
	must(t, renameTo(t, w, "cards/a", "b"))
	must(t, renameTo(t, w, "cards/b", "a"))
	if len(w.Unsaved()) > 0 {
		t.Errorf("%v are changed", w.Unsaved())
	}
}

func TestRenamingOneOfTwoWithTheSameIDTakesOnlyItsOwnUsers(t *testing.T) {
	w := open(t, fixture.Files{"towers/a.json": `{}`, "towers/x/a.json": `{}`, "towers/b.json": `{"extends": "a"}`})
	change(t, w, func(e *edit.Edit) error { return e.Rename(usage.Of(w.Project().Record("towers/x/a.json")), "c") })
	expectText(t, w, "towers/b.json", `{"extends": "a"}`)
	if len(w.Problems()) > 0 {
		t.Error(w.Problems())
	}
}

// BenchmarkRename renames a status that every one of 5,000 towers applies.
func BenchmarkRename(b *testing.B) {
	files := fixture.Files{"statuses/slow.json": `{"duration": 1}`, "statuses/rare.json": `{"duration": 1}`}
	for i := range 5000 {
		files[fmt.Sprint("towers/t", i, ".json")] = `{"components": {"look": {"sprite": "cannon"}, "buildable": {"cost": 5},
			"weapon": {"range": 1, "cooldown": 1, "damage": 1, "applies": {"slow": {}}}}}`
	}
	project := files.Load(b)
	for name, status := range map[string]string{"used by all": "statuses/slow", "used by none": "statuses/rare"} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				if _, err := edit.Preview(project, func(e *edit.Edit) error { return e.Rename(usage.Of(project.Record(status)), "chill") }); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
	b.Run("the unused list", func(b *testing.B) {
		for b.Loop() {
			usage.NewIndex(project).Unused()
		}
	})
}

func TestRenamingAPathReachesThePlaytestsOfItsStageAlone(t *testing.T) {
	const stage = `{"size": [9, 9], "paths": {"side": {"points": [[0, 1], [9, 1]]}}}`
	playtest := func(stage, path string) string {
		return `{"stage": "` + stage + `", "expect": {}, "replay": [{"time": 0, "do": "spawn", "entity": "e", "at": [0, 1], "path": "` + path + `"}]}`
	}
	w := open(t, fixture.Files{"enemies/e.json": `{}`, "stages/a.json": stage, "stages/b.json": stage, "playtests/a.json": playtest("a", "side"), "playtests/b.json": playtest("b", "side")})
	must(t, renameTo(t, w, "stages/a/paths/side", "lane"))
	must(t, w.Save())
	expectText(t, w, "playtests/a.json", playtest("a", "lane"))
	expectText(t, w, "playtests/b.json", playtest("b", "side"))
}

// deletion removes a record, and leaves what names it as it is.
func deletion(r *content.Record) edit.Command {
	return edit.Command{Label: "Delete " + r.Name(), File: r.File(), Do: func(e *edit.Edit) error { return e.Delete(usage.Of(r), "") }}
}
