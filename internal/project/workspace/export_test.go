package workspace

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/towersmith/towersmith/internal/project/folder"
	"github.com/towersmith/towersmith/internal/testkit/fixture"
)

func TestExportNeverWritesARecordOrHalfAFile(t *testing.T) {
	w, elsewhere := open(t, towers()), t.TempDir()
	must(t, os.Symlink(w.onDisk(frost), filepath.Join(elsewhere, "link.json")))
	must(t, os.Symlink(w.onDisk("towers"), filepath.Join(elsewhere, "linked")))
	must(t, os.WriteFile(filepath.Join(elsewhere, "locked.gif"), []byte("old"), 0o400))
	for path, want := range map[string]string{
		w.onDisk(frost):                                  "keeps its records",
		w.onDisk("project.json"):                         "keeps its records",
		w.onDisk("towers/new.json"):                      "keeps its records",
		filepath.Join(elsewhere, "link.json"):            "keeps its records",
		filepath.Join(elsewhere, "linked", "new.json"):   "keeps its records",
		filepath.Join(elsewhere, "locked.gif"):           "read-only",
		filepath.Join(elsewhere, "missing", "a.gif"):     "no such folder",
		w.onDisk("towers"):                               "not a plain file",
		w.onDisk(strings.Repeat("long", 100) + "er.gif"): "can't write",
	} {
		if err := folder.Export(path, []byte("[]")); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: %v, want %q", path, err, want)
		}
	}
	must(t, folder.Export(w.onDisk("мой бой.json"), []byte("[]")))
	want := towers()
	want["мой бой.json"] = "[]"
	expectDisk(t, w, want)
}

func TestExportKnowsAProjectsFilesByAnyName(t *testing.T) {
	dir := fixture.Files{
		"towers/a.json": "{}", "art/a.png": "a", "sounds/a.wav": "a", "components/a.json": "{}", "schemas/stage.schema.json": "{}",
		".vscode/settings.json": "{}", ".git/config": "", "shared/b.txt": "{}", "shared/foes/c.json": "{}", "inner/project.json": "{}",
	}.Write(t)
	elsewhere := t.TempDir()
	for link, target := range map[string]string{
		dir + "/towers/b.json": "../shared/b.txt", dir + "/enemies": "shared/foes",
		elsewhere + "/art": dir + "/art", elsewhere + "/dangling": dir + "/towers/new.json", elsewhere + "/twice": "dangling", elsewhere + "/round": "round",
	} {
		must(t, os.Symlink(target, link))
	}
	survey := func() (texts []string) {
		must(t, filepath.WalkDir(dir, func(path string, _ fs.DirEntry, err error) error {
			text, _ := os.ReadFile(path) // a folder has none
			texts = append(texts, path+string(text))
			return err
		}))
		return texts
	}
	before := survey()
	refuse := func(paths ...string) {
		t.Helper()
		for _, path := range paths {
			if err := folder.Export(path, []byte("output")); err == nil || !slices.Equal(before, survey()) {
				t.Fatalf("%s: %v", path, err)
			}
		}
	}
	t.Chdir(dir)
	refuse("art/a.png", "sounds/a.wav", "components/a.json", "components/new.json", "schemas/stage.schema.json", ".vscode/settings.json", ".git/config",
		"shared/b.txt", "shared/foes/c.json", "shared/foes/new.json", "inner/project.json", "./art/../towers//a.json", "PROJECT.JSON")
	t.Chdir(elsewhere)
	refuse("art/a.png", "art/../towers/a.json", "art/../project.json", "dangling", "twice", "round")
	t.Chdir(elsewhere + "/art")
	refuse("a.png", "../towers/a.json")
	for _, path := range []string{"new.png", "../shot.png", "../shot.png", "../shared/new.json"} {
		must(t, folder.Export(path, []byte("output")))
	}
}

func TestExportWritesThroughALink(t *testing.T) {
	dir := t.TempDir()
	must(t, os.Symlink("target", dir+"/link"))
	for _, text := range []string{"new", "again"} {
		must(t, folder.Export(dir+"/link", []byte(text)))
		if got, err := os.ReadFile(dir + "/target"); string(got) != text {
			t.Errorf("it holds %q (%v)", got, err)
		}
	}
}
