package cli

import (
	"encoding/json"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding/unicode"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/project/edit"
	"github.com/towersmith/towersmith/internal/project/folder"
	"github.com/towersmith/towersmith/internal/project/workspace"
	"github.com/towersmith/towersmith/internal/testkit/fixture"
)

func succeed(t *testing.T, args ...string) string {
	t.Helper()
	status, said := call(args...)
	if status != statusDone {
		t.Fatalf("%q gave status %d: %s", args, status, said)
	}
	return said
}

func expectFiles(t *testing.T, dir string, want fixture.Files) {
	t.Helper()
	if diff := cmp.Diff(want, fixture.Read(t, dir)); diff != "" {
		t.Fatal(diff)
	}
}

func writeFile(t *testing.T, path, text string) string {
	t.Helper()
	if err := os.WriteFile(path, []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
	return path
}

// expectOnlyTheEdits changes a tower's cost from 15 by each command that can. No other byte may change.
func expectOnlyTheEdits(t *testing.T, tower string, encode func(string) string) string {
	t.Helper()
	dir := fixture.Files{"towers/a.json": encode(tower), "towers/base.json": "{}"}.Write(t)
	want := fixture.Read(t, dir)
	expect := func(replacements ...string) {
		t.Helper()
		want["towers/a.json"] = encode(strings.NewReplacer(replacements...).Replace(tower))
		expectFiles(t, dir, want)
	}
	succeed(t, "set", dir, "towers/a", "/components/buildable/cost", "16")
	expect(": 15", ": 16")
	succeed(t, "sheet", "import", dir, "towers", writeFile(t, filepath.Join(t.TempDir(), "in.csv"), "id,buildable.cost\na,17\n"))
	expect(": 15", ": 17")
	succeed(t, "rename", dir, "towers/base", "root")
	delete(want, "towers/base.json")
	want["towers/root.json"] = "{}"
	expect(": 15", ": 17", `"base"`, `"root"`)
	return dir
}

func asItIs(text string) string { return text }

func TestAnyTextSurvivesSavingAndLoading(t *testing.T) {
	dir := fixture.Files{"towers/a.json": "{}"}.Write(t)
	for _, text := range []string{
		`C:\new\table\`, `\u0041 \"`, `"quoted" 'too'`, "one\ntwo\r\n\tthree\r", "🏰 👩‍👩‍👧 塔 й и\u0306 برج", "// no /* comment",
		"\x00\x01\x1b\x7f", "\u2028\u2029\ufeff\ufffd", "<b>&amp;%s$1", "\n<<<<<<< HEAD\n=======\n", " ",
	} {
		quoted, _ := json.Marshal(text)
		succeed(t, "set", dir, "towers/a", "/name", string(quoted))
		succeed(t, "set", dir, "towers/a", "/custom", "{"+string(quoted)+": 1}")
		var saved struct {
			Name   string
			Custom map[string]int
		}
		for _, file := range []string{fixture.Read(t, dir)["towers/a.json"], succeed(t, "show", dir, "towers/a")} {
			if err := json.Unmarshal([]byte(file), &saved); err != nil || saved.Name != text || saved.Custom[text] != 1 {
				t.Errorf("%q became %s (%v)", text, file, err)
			}
		}
	}
}

func TestAnUnknownFieldIsReportedAndKept(t *testing.T) {
	dir := expectOnlyTheEdits(t, `{"mystery": [1, {"a": null}], "extends": "base", "components": {"buildable": {"cost": 15, "tax": 2}, "jetpack": {}}}`, asItIs)
	_, said := call("validate", dir)
	for _, key := range []string{`"mystery"`, `"tax"`, `"jetpack"`} {
		if !strings.Contains(said, key) {
			t.Errorf("%s is not in %s", key, said)
		}
	}
}

func TestANumberThatWasNotEditedKeepsItsText(t *testing.T) {
	expectOnlyTheEdits(t, `{"extends": "base", "custom": [12345678901234567890123, -0, 1E+2, 1e-400],
		"components": {"buildable": {"refund": 0.70000000000000000001, "cost": 15}, "health": {"max": 3.0}, "armor": {"flat": 25e-1}}}`, asItIs)
}

func TestAFileKeepsItsByteOrderMarkLineEndsAndIndentation(t *testing.T) {
	const tower = "{\n>\"extends\": \"base\", // why\n>\"components\": {\n>>\"buildable\": {\"cost\": 15}\n>}\n}\n"
	utf16 := func(order unicode.Endianness) func(string) string {
		return func(text string) string {
			text, _ = unicode.UTF16(order, unicode.UseBOM).NewEncoder().String(text)
			return text
		}
	}
	for _, encode := range []func(string) string{asItIs, func(text string) string { return "\ufeff" + text }, utf16(unicode.LittleEndian), utf16(unicode.BigEndian)} {
		for end, indent := range map[string]string{"\n": "    ", "\r\n": "\t", "\r": " "} {
			layout := strings.NewReplacer("\n", end, ">", indent)
			dir := expectOnlyTheEdits(t, layout.Replace(tower), encode)
			succeed(t, "set", dir, "towers/a", "/name", `"É"`)
			want := strings.NewReplacer("base", "root", "15", "17", "\n}\n", ",\n>\"name\": \"É\"\n}\n").Replace(tower)
			if got := fixture.Read(t, dir)["towers/a.json"]; got != encode(layout.Replace(want)) {
				t.Errorf("with a new field it is %q", got)
			}
		}
	}
}

func TestOneBadFileIsListedLetsTheRestPlayAndIsNeverOverwritten(t *testing.T) {
	for _, bad := range []string{"{\n\"extends\": \"e\",\n\"name\" 1}", "{\n\"extends\": \"e\",\n<<<<<<< HEAD\n}", "{\n\n\"name\": \"\xe9\"}"} {
		dir := fixture.Files{"enemies/bad.json": bad, "enemies/e.json": `{"components": {"walker": {"speed": 9}}}`, "stages/s.json": smallStage}.Write(t)
		if status, said := call("validate", dir); status != statusBadContent || !strings.Contains(said, "enemies/bad.json:3:") {
			t.Errorf("validate gave %d: %s", status, said)
		}
		if said := succeed(t, "simulate", dir, "--stage", "s"); !strings.Contains(said, "enemies/bad") {
			t.Errorf("nothing warned of it: %s", said)
		}
		call("set", dir, "enemies/bad", "/name", `"x"`)
		call("sheet", "import", dir, "enemies", writeFile(t, filepath.Join(t.TempDir(), "in.csv"), "id,name\nbad,x\n"))
		call("rename", dir, "enemies/e", "bad")
		if status, said := call("rename", dir, "enemies/e", "f"); status != 2 || !strings.Contains(said, "enemies/bad.json:3:") {
			t.Errorf("rename gave %d: %s", status, said)
		}
		if got := fixture.Read(t, dir)["enemies/bad.json"]; got != bad {
			t.Errorf("it became %q", got)
		}
	}
}

func started(t *testing.T) (dir, stage string) {
	t.Helper()
	dir = filepath.Join(t.TempDir(), "game")
	succeed(t, "new", dir)
	project, err := folder.Load(dir)
	if err != nil {
		t.Fatal(err)
	}
	return dir, project.Records(content.Stages)[0].ID()
}

func TestLookingChangesNoByteAndOneEditIsOneLine(t *testing.T) {
	dir, stage := started(t)
	const odd = "{\"notes\":\"z\" ,\n\n   \"name\" : \"Odd\",  // c\n\"components\":{}}"
	writeFile(t, filepath.Join(dir, "towers/odd.json"), odd)
	want, table := fixture.Read(t, dir), filepath.Join(t.TempDir(), "towers.csv")
	succeed(t, "validate", dir)
	succeed(t, "show", dir, "towers/odd")
	succeed(t, "simulate", dir, "--stage", stage, "--max-seconds", "1")
	succeed(t, "set", dir, "towers/odd", "/name", `"Odd"`)
	succeed(t, "sheet", "export", dir, "towers", "-o", table)
	succeed(t, "sheet", "import", dir, "towers", table)
	expectFiles(t, dir, want)
	succeed(t, "set", dir, "towers/odd", "/name", `"Even"`)
	want["towers/odd.json"] = strings.Replace(odd, "Odd", "Even", 1)
	expectFiles(t, dir, want)
}

func TestTwoPeoplesNewRecordsTouchNoSharedFile(t *testing.T) {
	var base fixture.Files
	merged := fixture.Files{}
	for _, person := range []string{"Ann", "Bo"} {
		dir, _ := started(t)
		base = fixture.Read(t, dir)
		w, err := workspace.Open(dir)
		for _, kind := range []content.Kind{content.Towers, content.Statuses, content.Cards, content.Stages} {
			if err == nil {
				err = w.Do(edit.Create(w.Project(), kind, person+"'s "+kind.Noun()))
			}
		}
		if err != nil || w.Save() != nil {
			t.Fatal("it can't be saved", err)
		}
		succeed(t, "sheet", "import", dir, "enemies", writeFile(t, filepath.Join(t.TempDir(), "in.csv"), "id,health.max\n"+person+",5\n"))
		for path, text := range fixture.Read(t, dir) {
			if text == base[path] {
				continue
			}
			if base[path] != "" || merged[path] != "" {
				t.Errorf("%s changed %s, which is shared", person, path)
			}
			merged[path] = text
		}
	}
	if len(merged) != 10 {
		t.Errorf("they made %d files", len(merged))
	}
	maps.Copy(merged, base)
	succeed(t, "validate", merged.Write(t))
}

// workIn takes a project through every command that reads or writes files, with that name in each path.
func workIn(t *testing.T, name, id string) {
	t.Helper()
	top := filepath.Join(t.TempDir(), name)
	dir := filepath.Join(top, name)
	beside := func(ending string) string { return filepath.Join(top, name+ending) }
	succeed(t, "new", dir)
	writeFile(t, beside(".svg"), `<svg viewBox="0 0 8 8"/>`)
	writeFile(t, beside(".tmx"), strings.NewReplacer("%q", `"tiles"`, "tiles.svg", strings.ReplaceAll(name, "&", "&amp;")+".svg").Replace(tinyMap))
	succeed(t, "import", dir, beside(".tmx"), "--id", "first")
	succeed(t, "rename", dir, "stages/first", id)
	succeed(t, "set", dir, "stages/"+id, "/lives", "3")
	succeed(t, "sheet", "export", dir, "towers", "-o", beside(".csv"))
	succeed(t, "sheet", "import", dir, "towers", beside(".csv"))
	succeed(t, "simulate", dir, "--stage", id, "--max-seconds", "1", "--record", beside(".json"))
	succeed(t, "shot", dir, "--actions", beside(".json"), "--at", "0", "-o", beside(".png"))
	succeed(t, "export", dir, "--target", "json", "-o", beside("-out"))
	files := fixture.Read(t, top)
	if entries, _ := os.ReadDir(top); len(entries) != 7 || files[name+".png"] == "" || !strings.Contains(files[name+"/stages/"+id+".json"], `"layers"`) {
		t.Errorf("the folder holds %v", entries)
	}
}

func TestAnyScriptWorksInAPath(t *testing.T) {
	workIn(t, "Мои игры 塔 برج 🏰", "луг-草地")
}

func TestNoPathGoesThroughAShell(t *testing.T) {
	t.Setenv("PATH", "") // so there is none to be found
	workIn(t, "~ my $HOME; `a` & (b) [c] %TEMP% 'd' #e", "plain")
}
