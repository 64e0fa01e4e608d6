package cli

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/towersmith/towersmith/internal/exchange/spreadsheet"
	"github.com/towersmith/towersmith/internal/testkit/fixture"
)

func TestASheetsClashIsAProblemUntilASideIsPreferred(t *testing.T) {
	for _, variable := range []string{"XDG_CACHE_HOME", "HOME", "LocalAppData"} {
		t.Setenv(variable, t.TempDir())
	}
	dir := fixture.Files{"towers/a.json": `{"name": "A", "components": {"buildable": {"cost": 15}}}`}.Write(t)
	path := filepath.Join(t.TempDir(), "towers.csv")
	succeed(t, "sheet", "export", dir, "towers", "-o", path)
	exported, _ := os.ReadFile(path)
	writeFile(t, path, strings.Replace(string(exported), ",15,", ",16,", 1))
	succeed(t, "set", dir, "towers/a", "/components/buildable/cost", "20")
	succeed(t, "rename", dir, "towers/a", "b")
	before := fixture.Read(t, dir)
	run := func(want int, flags ...string) (stdout, stderr string) {
		t.Helper()
		var out, complaints bytes.Buffer
		if status := Run(append([]string{"sheet", "import", dir, "towers", path}, flags...), &out, &complaints, nil); status != want {
			t.Fatalf("%v exits %d: %s", flags, status, &complaints)
		}
		return out.String(), complaints.String()
	}

	const clash = "b, buildable.cost: exported 15, sheet 16, project 20"
	if _, said := run(1); !strings.Contains(said, "row 2, column D (buildable.cost): error: A clash in "+clash) || !strings.Contains(said, "--prefer") {
		t.Error(said)
	}
	var plan spreadsheet.Plan
	printed, _ := run(1, "--json")
	if err := json.Unmarshal([]byte(printed), &plan); err != nil || len(plan.Problems) != 1 || len(plan.Records) > 0 || len(plan.Clashes) != 1 || plan.Clashes[0].String() != clash {
		t.Error(err, printed)
	}
	run(2, "--prefer", "mine")
	run(0, "--prefer", "project", "--dry-run")
	run(1)
	if diff := cmp.Diff(before, fixture.Read(t, dir)); diff != "" {
		t.Error(diff)
	}
	if said, _ := run(0, "--prefer", "sheet"); !strings.Contains(said, clash) || !strings.Contains(said, "towers/b.json (a in the sheet)\n  buildable.cost: 20 → 16") {
		t.Error(said)
	}
	writeFile(t, path, strings.Replace(string(exported), ",15,", ",17,", 1))
	if said, _ := run(0); !strings.Contains(said, "16 → 17") {
		t.Error(said)
	}
}

func TestASheetInAnOlderEncodingIsRefusedUntilThatIsNamed(t *testing.T) {
	for _, c := range []struct{ encoding, saved, name string }{
		{"windows-1251", "\xcb\xf3\xf7\xed\xe8\xea", "Лучник"}, {"windows-1250", "\xa3ucznik", "Łucznik"}, {"shift_jis", "\x8b\x7c", "弓"},
	} {
		dir := fixture.Files{"towers/a.json": `{}`}.Write(t)
		call := []string{"sheet", "import", dir, "towers", writeFile(t, filepath.Join(t.TempDir(), "in.csv"), "id;name\r\na;"+c.saved)}
		var said bytes.Buffer
		if status := Run(call, &said, &said, nil); status != 2 || !strings.Contains(said.String(), "line 2, character 3") || !strings.Contains(said.String(), "--encoding") {
			t.Errorf("%s exits %d: %s", c.encoding, status, &said)
		}
		succeed(t, append(call, "--encoding", c.encoding)...)
		if text := fixture.Read(t, dir)["towers/a.json"]; !strings.Contains(text, `"`+c.name+`"`) {
			t.Errorf("%s gives %s", c.encoding, text)
		}
	}
}

func TestSheetsImportedAtOnceAreAllKept(t *testing.T) {
	dir := fixture.Files{"towers/a.json": `{}`}.Write(t)
	var imports sync.WaitGroup
	for n := range 6 {
		path := writeFile(t, filepath.Join(t.TempDir(), "in.csv"), fmt.Sprintf("id,extends,custom.k%d\na,,1\n", n))
		imports.Go(func() {
			var said bytes.Buffer
			if Run([]string{"sheet", "import", dir, "towers", path}, &said, &said, nil) != 0 {
				t.Error(&said)
			}
		})
	}
	imports.Wait()
	if text := fixture.Read(t, dir)["towers/a.json"]; strings.Count(text, `"k`) != 6 {
		t.Error(text)
	}
}

func TestASheetsLastImportIsKnownWhereverTheProjectGoes(t *testing.T) {
	const cost = "/components/buildable/cost"
	files := fixture.Files{"project.json": `{"format": 1, "name": "G", "gameId": "abcdefghijklmnopqrstuvwxyz"}`, "towers/a.json": `{"components": {"buildable": {"cost": 15}}}`}
	take := func(dir, path string) (status int, tower string) {
		var said bytes.Buffer
		return Run([]string{"sheet", "import", dir, "towers", path}, &said, &said, nil), fixture.Read(t, dir)["towers/a.json"]
	}
	dir, path := files.Write(t), writeFile(t, filepath.Join(t.TempDir(), "own.csv"), "id,buildable.cost\na,16\n")
	take(dir, path)
	succeed(t, "set", dir, "towers/a", cost, "20")
	if _, tower := take(fixture.Read(t, dir).Write(t), path); !strings.Contains(tower, "20") {
		t.Errorf("in another folder, the project's edit is lost: %s", tower)
	}
	if _, tower := take(files.Write(t), path); !strings.Contains(tower, "16") {
		t.Errorf("a copy from before the import doesn't get it: %s", tower)
	}

	dir, other := files.Write(t), files.Write(t)
	succeed(t, "sheet", "export", dir, "towers", "-o", path)
	exported, _ := os.ReadFile(path)
	take(dir, writeFile(t, path, strings.Replace(string(exported), ",15,", ",16,", 1)))
	succeed(t, "set", other, "towers/a", cost, "20")
	if status, tower := take(other, path); status != 1 {
		t.Errorf("an exported sheet's edit doesn't clash with a copy's: %s", tower)
	}
}
