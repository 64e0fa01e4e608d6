package disk_test

import (
	"errors"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/project/disk"
	"github.com/towersmith/towersmith/internal/project/folder"
	"github.com/towersmith/towersmith/internal/project/workspace"
	"github.com/towersmith/towersmith/internal/testkit/fixture"
)

func TestASaveKeepsPermissionsAndLinksAndLeavesNoLitter(t *testing.T) {
	w := edited(t)
	before := treeOf(t, w.Dir())
	usual, _, _ := strings.Cut(before["towers/edited.json"], " ")
	must(t, w.Save())
	want := maps.Clone(before)
	maps.Copy(want, tree{
		"towers/edited.json": usual + " " + named("new"), "towers/private.json": "640 " + named("new"),
		"shared/a.txt": usual + " " + named("new"), "shared/b.txt": usual + " " + named("new"),
		"cards": "folder", "cards/deep": "folder", "cards/deep/made.json": usual + " " + named("made"),
		"towers/at-last.json": "664 " + named("renamed"), "towers/Case.json": before["towers/case.json"],
		"towers/below": "folder", "towers/below/moved-link.json": "link to ../../shared/b.txt",
	})
	for _, gone := range []string{"deleted", "renamed", "case", "renamed-link"} {
		delete(want, "towers/"+gone+".json")
	}
	expectTree(t, w.Dir(), want, "after the save")

	for w.UndoLabel() != "" {
		w.Undo()
	}
	must(t, w.Save())
	maps.Copy(before, tree{"cards": "folder", "cards/deep": "folder", "towers/below": "folder"})
	expectTree(t, w.Dir(), before, "after undoing it all")
}

func onBothDisks(t *testing.T, test func(t *testing.T, before, after tree)) {
	disk.SkipSyncs(t)
	before, after := bothTrees(t)
	t.Run("telling case", func(t *testing.T) { test(t, before, after) })
	t.Run("ignoring case", func(t *testing.T) {
		disk.IgnoreCase(t)
		test(t, before, after)
	})
}

func TestEveryFileOperationOfASaveCanFailAndNothingIsLost(t *testing.T) {
	onBothDisks(t, func(t *testing.T, before, after tree) {
		refusals := 0
		w := edited(t)
		for at := 1; ; at += fixture.Rounds(1, 37) {
			unsaved := w.Unsaved()
			var err error
			failed := failing(func(n int, _ string) bool { return n == at }, func() { err = w.Save() })
			if err != nil { // so the next turn is also the retry
				named, is := errors.AsType[*disk.Error](err)
				if !is || !errors.Is(err, errInjected) || !slices.Contains(unsaved, named.Path) || !slices.Equal(w.Unsaved(), unsaved) {
					t.Fatalf("operation %d: %v, with %v unsaved", at, err, w.Unsaved())
				}
				expectTree(t, w.Dir(), before, err.Error())
				refusals++
				continue
			}
			// The save could do without that operation, or was only tidying up.
			reopen(t, w.Dir())
			expectTree(t, w.Dir(), after, "after a save that succeeded")
			if !failed {
				break
			}
			w = edited(t)
		}
		if refusals < fixture.Rounds(100, 3) {
			t.Errorf("only %d operations could fail the save", refusals)
		}
	})
}

// isChange reports whether an operation alters the disk. To die between two others leaves nothing new.
func isChange(op string) bool {
	return slices.Contains([]string{"create", "write", "chmod", "mkdir", "link", "symlink", "rename", "remove"}, op)
}

func fromChange(at int) func(int, string) bool {
	return func(_ int, op string) bool {
		if isChange(op) {
			at--
		}
		return at < 0
	}
}

func TestASaveCutOffAtAnyOperationIsWhollyOldOrWhollyNew(t *testing.T) {
	onBothDisks(t, func(t *testing.T, before, after tree) {
		oldTexts := textsOf(reopen(t, oldProject(t)).Project())
		for at, failed := 0, true; failed; at += fixture.Rounds(1, 17) {
			w := edited(t)
			var err error
			failed = failing(fromChange(at), func() { err = w.Save() })
			want, wantTexts := before, oldTexts
			if err == nil {
				want, wantTexts = after, textsOf(w.Project())
			}
			left := treeOf(t, w.Dir())
			if diff := cmp.Diff(wantTexts, textsOf(load(t, w.Dir()))); diff != "" {
				t.Fatalf("cut off at change %d, and only read:\n%s", at, diff)
			}
			expectTree(t, w.Dir(), left, "after reading")
			failing(func(_ int, op string) bool { return isChange(op) }, func() {
				if diff := cmp.Diff(wantTexts, textsOf(reopen(t, w.Dir()).Project())); diff != "" {
					t.Fatalf("cut off at change %d, and opened on a read-only disk:\n%s", at, diff)
				}
			})
			reopen(t, w.Dir())
			expectTree(t, w.Dir(), want, "after opening")
			must(t, w.Save())
			expectTree(t, w.Dir(), after, "after trying again")
		}
	})
}

// reopen recovers from a save that was cut off.
func reopen(t *testing.T, dir string) *workspace.Workspace {
	t.Helper()
	w, err := workspace.OpenLocked(dir)
	must(t, err)
	w.Unlock()
	return w
}

func load(t *testing.T, dir string) *content.Project {
	t.Helper()
	project, err := folder.Load(dir)
	must(t, err)
	return project
}

func TestTakingBackCanItselfBeCutOff(t *testing.T) {
	onBothDisks(t, func(t *testing.T, before, _ tree) {
		for at, failed := 0, true; failed; at += fixture.Rounds(1, 17) {
			dir := halfSaved(t)
			failed = failing(fromChange(at), func() { reopen(t, dir) })
			reopen(t, dir)
			expectTree(t, dir, before, "after the second opening")
		}
	})
}

func TestASaveFirstTakesBackOneThatDied(t *testing.T) {
	_, after := bothTrees(t)
	w := edited(t)
	failing(afterRenames(10), func() { _ = w.Save() })
	must(t, w.Save())
	expectTree(t, w.Dir(), after, "after the second save")
}

func TestAChangeDuringASaveIsNotOverwritten(t *testing.T) {
	w := edited(t)
	want := treeOf(t, w.Dir())
	restore := disk.Intercept(func(op, name string) error {
		if op == "rename" && strings.HasSuffix(name, "/plan") {
			return os.WriteFile(filepath.Join(w.Dir(), "towers/private.json"), []byte(named("theirs")), 0o666)
		}
		return nil
	})
	defer restore()
	if err := w.Save(); err == nil || !strings.Contains(err.Error(), "towers/private.json: another program") {
		t.Errorf("the save gave %v", err)
	}
	want["towers/private.json"] = "640 " + named("theirs")
	expectTree(t, w.Dir(), want, "after the save")
}

func TestTwoNamesOfOneFileCantBeSavedDifferently(t *testing.T) {
	dir := oldProject(t)
	must(t, os.Symlink("edited.json", filepath.Join(dir, "towers/alias.json")))
	w, before := reopen(t, dir), treeOf(t, dir)
	for _, other := range []string{named("b"), ""} {
		must(t, put(w, map[string]string{"towers/alias.json": named("a"), "towers/edited.json": other}))
		if err := w.Save(); err == nil || !strings.Contains(err.Error(), "the same file as towers/") {
			t.Errorf("the save gave %v", err)
		}
		expectTree(t, dir, before, "after the save")
	}
	must(t, put(w, map[string]string{"towers/edited.json": named("a")}))
	must(t, w.Save())
}

func TestANewProjectCutOffAtAnyOperationCanBeStartedAgain(t *testing.T) {
	disk.SkipSyncs(t)
	start := func(dir string) error {
		w, err := workspace.OpenTemplate(folder.DefaultTemplate)
		must(t, err)
		must(t, w.Restore("project.json", []byte(`{"format": 1, "gameId": "the same each time"}`)))
		return w.SaveIn(dir)
	}
	mine := fixture.Files{".gitignore": "mine", ".git/HEAD": "ref"}
	folder := func() string {
		dir := mine.Write(t)
		must(t, os.Remove(filepath.Join(dir, "project.json")))
		return dir
	}
	whole := folder()
	must(t, start(whole))
	for at, failed := 0, true; failed; at += fixture.Rounds(5, 90) {
		dir := folder()
		var err error
		failed = failing(fromChange(at), func() { err = start(dir) })
		if err != nil {
			if _, err := os.Stat(filepath.Join(dir, "project.json")); err == nil {
				t.Fatalf("cut off at change %d, it looks like a project", at)
			}
			must(t, start(dir))
		}
		reopen(t, dir)
		expectTree(t, dir, treeOf(t, whole), "in the end")
	}
}
