package folder_test

import (
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/towersmith/towersmith/internal/project/folder"
	"github.com/towersmith/towersmith/internal/testkit/fixture"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestExportNeverWritesARecordOrHalfAFile(t *testing.T) {
	const frost = "towers/frost.json"
	files := fixture.Files{"project.json": `{"format": 1}`, frost: "{}"}
	dir, elsewhere := files.Write(t), t.TempDir()
	must(t, os.Symlink(filepath.Join(dir, frost), filepath.Join(elsewhere, "link.json")))
	must(t, os.Symlink(filepath.Join(dir, "towers"), filepath.Join(elsewhere, "linked")))
	must(t, os.WriteFile(filepath.Join(elsewhere, "locked.gif"), []byte("old"), 0o400))
	for path, want := range map[string]string{
		filepath.Join(dir, frost):                                "keeps its records",
		filepath.Join(dir, "project.json"):                       "keeps its records",
		filepath.Join(dir, "towers/new.json"):                    "keeps its records",
		filepath.Join(elsewhere, "link.json"):                    "keeps its records",
		filepath.Join(elsewhere, "linked", "new.json"):           "keeps its records",
		filepath.Join(elsewhere, "locked.gif"):                   "read-only",
		filepath.Join(elsewhere, "missing", "a.gif"):             "no such folder",
		filepath.Join(dir, "towers"):                             "not a plain file",
		filepath.Join(dir, strings.Repeat("long", 100)+"er.gif"): "can't write",
	} {
		if err := folder.Export(path, []byte("[]")); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: %v, want %q", path, err, want)
		}
	}
	must(t, folder.Export(filepath.Join(dir, "мой бой.json"), []byte("[]")))
	files["мой бой.json"] = "[]"
	if got := fixture.Read(t, dir); !maps.Equal(got, files) {
		t.Errorf("the folder holds %q", got)
	}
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
