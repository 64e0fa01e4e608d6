package parcel_test

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/exchange/archive"
	"github.com/towersmith/towersmith/internal/exchange/parcel"
	"github.com/towersmith/towersmith/internal/project/edit"
	"github.com/towersmith/towersmith/internal/project/folder"
	"github.com/towersmith/towersmith/internal/project/workspace"
	"github.com/towersmith/towersmith/internal/testkit/fixture"
	"github.com/towersmith/towersmith/internal/testkit/soundtest"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func hive() fixture.Files {
	return fixture.Files{
		"project.json": `{"format": 1, "name": "Secret", "values": {"swarm": 2, "other": 1}}`,
		"components/hive.json": `{"title": "Hive", "type": "object", // a comment comes along
			"x-gives": {"rules": {"burst": {"when": {"event": "death"}, "do": [
				{"effect": "spawn", "entity": "bee", "count": "=values.swarm"}, {"effect": "sound", "sound": "boom"}]}}}}`,
		"components/loot.json":   `{"type": "object", "properties": {"gems": {"$ref": "shared.json#/definitions/count"}}}`,
		"components/shared.json": `{"definitions": {"count": {"type": "integer"}}}`,
		"components/lore.json":   `{"type": "object"}`,
		"enemies/bug.json":       `{"trait": true, "components": {"health": {"max": 5}}}`,
		"enemies/bee.json":       `{"extends": "bug", "components": {"look": {"sprite": "bee.png"}, "loot": {"gems": 1}}}`,
		"enemies/ogre.json":      `{"components": {"lore": {}}}`,
		"art/bee.png":            fixture.Sheet(0),
		"sounds/boom.wav":        soundtest.Beep(440, 0.1),
	}
}

func saveHive(t *testing.T, files fixture.Files) (path string, err error) {
	t.Helper()
	project, path := files.Load(t), filepath.Join(t.TempDir(), "hive"+parcel.Extension)
	_, err = parcel.Save(project, project.Record("components/hive"), path)
	return path, err
}

func TestAComponentTravelsWithAllThatItNeedsIntoAnExportedGame(t *testing.T) {
	path, err := saveHive(t, hive())
	must(t, err)
	p, err := parcel.Read(path)
	must(t, err)
	w, err := workspace.Open(fixture.Files{}.Write(t))
	must(t, err)
	// The sound is renamed, so that it doesn't take the place of the built-in one all over the other project.
	want := []string{"art/bee.png", "components/hive.json", "components/loot.json", "components/shared.json", "enemies/bee.json", "enemies/bug.json", "project.json", "sounds/boom-2.wav"}
	for range 2 {
		must(t, w.Do(p.Import(w.Project())))
		if diff := cmp.Diff(want, w.Unsaved()); diff != "" {
			t.Fatal(diff)
		}
	}
	must(t, w.Save())
	saved, err := folder.Load(w.Dir())
	must(t, err)
	if text := string(saved.Text("components/hive.json")); !strings.Contains(text, "a comment comes along") || strings.Contains(string(p.Project.Text(content.ProjectFile)), "Secret") {
		t.Errorf("the component is %s, and came with %s", text, p.Project.Text(content.ProjectFile))
	}
	pack, err := archive.WritePack(saved)
	must(t, err)
	game, err := archive.ReadPack(pack)
	must(t, err)
	if diff := cmp.Diff(want, slices.Sorted(slices.Values(folder.Files(game)))); diff != "" || len(game.Problems()) > 0 {
		t.Error(diff, game.Problems())
	}
}

func TestEveryComponentOfTheCookbookCanBeSavedAndImported(t *testing.T) {
	book, _, err := folder.LoadTemplate(edit.Cookbook)
	must(t, err)
	project, _, err := folder.LoadTemplate(folder.DefaultTemplate)
	must(t, err)
	for _, r := range book.Records(content.Components) {
		path := filepath.Join(t.TempDir(), r.ID()+parcel.Extension)
		_, err := parcel.Save(book, r, path)
		must(t, err)
		p, err := parcel.Read(path)
		must(t, err)
		after, err := edit.Preview(project, p.Import(project).Do)
		must(t, err)
		if errors := edit.AddedErrors(nil, after.Problems()); len(errors) > 0 || len(after.Records(content.Components)) <= len(project.Records(content.Components)) {
			t.Errorf("%s brings %v", r.ID(), errors)
		}
	}
}

func TestAComponentThatNeedsSomethingBrokenIsNotSaved(t *testing.T) {
	files := hive()
	files["enemies/bug.json"] = `{"trait": true, "components": {"helth": {}}}`
	path, err := saveHive(t, files)
	if _, missing := os.Stat(path); err == nil || missing == nil || !strings.Contains(err.Error(), "enemies/bug.json") {
		t.Errorf("the error is %v, and the file's is %v", err, missing)
	}
}

func TestABadFileIsRefusedWithItsCause(t *testing.T) {
	path, err := saveHive(t, hive())
	must(t, err)
	good, err := os.ReadFile(path)
	must(t, err)
	flipped := slices.Clone(good)
	flipped[80] ^= 1
	zipOf := func(format int, others fixture.Files) []byte {
		texts := fixture.Files{"project.json": fmt.Sprintf(`{"format": %d, "custom": {"component": "a"}}`, format)}
		maps.Copy(texts, others)
		var files []archive.File
		for name, text := range texts {
			files = append(files, archive.File{Name: name, Data: []byte(text)})
		}
		data, err := archive.Zip(files, "")
		must(t, err)
		return data
	}
	many := fixture.Files{}
	for i := range 2000 {
		many[fmt.Sprint("enemies/", i, ".json")] = ""
	}
	for name, c := range map[string]struct {
		data []byte
		want string
	}{
		"empty":        {nil, "is not a component"},
		"cut short":    {good[:len(good)/2], "cut short"},
		"one bit":      {flipped, "damaged"},
		"no component": {zipOf(1, nil), "is not a component"},
		"newer":        {zipOf(99, nil), "newer Towersmith"},
		"an error":     {zipOf(1, fixture.Files{"components/a.json": `{"type": "object", "x-gives": {"helth": {}}}`}), `components/a.json:1:`},
		"many files":   {zipOf(1, many), "limit"},
	} {
		must(t, os.WriteFile(path, c.data, 0o600))
		if _, err := parcel.Read(path); err == nil || !strings.Contains(err.Error(), c.want) || !strings.Contains(err.Error(), filepath.Base(path)) {
			t.Errorf("%s: %v", name, err)
		}
	}
}
