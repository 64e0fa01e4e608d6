package disk_test

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/project/disk"
	"github.com/towersmith/towersmith/internal/project/edit"
	"github.com/towersmith/towersmith/internal/project/folder"
	"github.com/towersmith/towersmith/internal/project/workspace"
	"github.com/towersmith/towersmith/internal/testkit/fixture"
)

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

const keptPrefix = disk.WorkFolder + "-kept-"

// A tree describes every file, link and folder of a project, by path, but for what recovery has kept.
type tree map[string]string

func treeOf(t testing.TB, dir string) tree {
	t.Helper()
	found := tree{}
	must(t, fs.WalkDir(os.DirFS(dir), ".", func(path string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		if strings.HasPrefix(path, keptPrefix) && entry.IsDir() {
			return fs.SkipDir
		}
		info, err := entry.Info()
		if err != nil || info.IsDir() {
			found[path] = "folder"
			return err
		}
		if target, err := os.Readlink(filepath.Join(dir, path)); err == nil {
			found[path] = "link to " + target
			return nil
		}
		text, err := os.ReadFile(filepath.Join(dir, path))
		found[path] = fmt.Sprintf("%o %s", info.Mode().Perm(), text)
		return err
	}))
	return found
}

func expectTree(t testing.TB, dir string, want tree, when string) {
	t.Helper()
	if diff := cmp.Diff(want, treeOf(t, dir)); diff != "" {
		t.Fatalf("%s:\n%s", when, diff)
	}
}

func textsOf(project *content.Project) map[string]string {
	texts := map[string]string{}
	for _, path := range folder.Files(project) {
		texts[path] = string(project.Text(path))
	}
	return texts
}

func named(name string) string { return `{"name": "` + name + `"}` }

// oldProject has a file for each thing that a save can do.
func oldProject(t testing.TB) string {
	t.Helper()
	if runtime.GOOS == "windows" {
		t.Skip("it needs links and Unix permissions")
	}
	dir := fixture.Files{
		"towers/edited.json": named("old"), "towers/private.json": named("old"), "towers/deleted.json": named("deleted"),
		"towers/renamed.json": named("renamed"), "towers/case.json": named("case"), "towers/untouched.json": named("untouched"),
		"shared/a.txt": named("old"), "shared/b.txt": named("old"),
	}.Write(t)
	must(t, os.Chmod(filepath.Join(dir, "towers/private.json"), 0o640))
	must(t, os.Chmod(filepath.Join(dir, "towers/renamed.json"), 0o664))
	must(t, os.Symlink("../shared/a.txt", filepath.Join(dir, "towers/link.json")))
	must(t, os.Symlink("../shared/b.txt", filepath.Join(dir, "towers/renamed-link.json")))
	return dir
}

func put(w *workspace.Workspace, texts map[string]string) error {
	return w.Do(edit.Command{Label: "Change", Do: func(e *edit.Edit) error {
		for path, text := range texts {
			if text == "" {
				e.Put(path, nil)
			} else {
				e.Put(path, []byte(text))
			}
		}
		return nil
	}})
}

// edited opens oldProject, and changes it without saving.
func edited(t testing.TB) *workspace.Workspace {
	t.Helper()
	w, err := workspace.Open(oldProject(t))
	must(t, err)
	for _, step := range []map[string]string{
		{"towers/edited.json": named("new"), "towers/private.json": named("new"), "towers/link.json": named("new")},
		{"cards/deep/made.json": named("made")},
		{"towers/deleted.json": ""},
		{"towers/renamed.json": "", "towers/between.json": named("renamed")},
		{"towers/between.json": "", "towers/at-last.json": named("renamed")},
		{"towers/case.json": "", "towers/Case.json": named("case")},
		{"towers/renamed-link.json": "", "towers/below/moved-link.json": named("new")},
	} {
		must(t, put(w, step))
	}
	return w
}

// bothTrees returns the project before and after that save.
func bothTrees(t *testing.T) (before, after tree) {
	t.Helper()
	w := edited(t)
	before = treeOf(t, w.Dir())
	must(t, w.Save())
	return before, treeOf(t, w.Dir())
}

var errInjected = errors.New("the disk says no")

// failing runs do with the operations failing that the filter picks by their number, and reports whether any did.
func failing(picks func(n int, op string) bool, do func()) (failed bool) {
	n := 0
	defer disk.Intercept(func(op, _ string) error {
		n++
		if !picks(n, op) {
			return nil
		}
		failed = true
		return errInjected
	})()
	do()
	return failed
}

// afterRenames picks all that follows so many renames, which leaves what a kill would.
func afterRenames(count int) func(int, string) bool {
	return func(_ int, op string) bool {
		if op == "rename" {
			count--
		}
		return count < 0
	}
}

// halfSaved returns a project whose save died with some files new and some old.
func halfSaved(t *testing.T) string {
	t.Helper()
	w := edited(t)
	failing(afterRenames(10), func() { _ = w.Save() })
	if now := treeOf(t, w.Dir()); !strings.Contains(now["towers/edited.json"], "new") || now["towers/renamed.json"] == "" {
		t.Fatalf("it is not half saved: %q", now)
	}
	return w.Dir()
}
