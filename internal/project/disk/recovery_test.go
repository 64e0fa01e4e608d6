package disk_test

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/towersmith/towersmith/internal/project/disk"
	"github.com/towersmith/towersmith/internal/project/workspace"
)

// ownFiles is treeOf without the work folder.
func ownFiles(t *testing.T, dir string) tree {
	t.Helper()
	files := treeOf(t, dir)
	maps.DeleteFunc(files, func(path, _ string) bool { return strings.HasPrefix(path, disk.WorkFolder) })
	return files
}

// copies counts the files and links that hold each text, wherever in a folder they are.
func copies(t *testing.T, dir string) map[string]int {
	t.Helper()
	counts := map[string]int{}
	kept, _ := filepath.Glob(filepath.Join(dir, keptPrefix+"*"))
	for _, folder := range append(kept, dir) {
		for _, text := range treeOf(t, folder) {
			if text != "folder" {
				counts[text]++
			}
		}
	}
	return counts
}

// asReleased moves a save's work files to where release 09ec6a0 had them.
func asReleased(t *testing.T, dir string) {
	t.Helper()
	work := filepath.Join(dir, disk.WorkFolder)
	claims, _ := filepath.Glob(work + "/*")
	files, _ := filepath.Glob(work + "/*/*")
	for _, file := range files {
		must(t, os.Rename(file, filepath.Join(work, filepath.Base(file))))
	}
	for _, claim := range claims {
		must(t, os.Remove(claim))
	}
}

func recovered(t *testing.T, dir string) (note string) {
	t.Helper()
	w, err := workspace.OpenLocked(dir)
	must(t, err)
	defer w.Unlock()
	return w.Recovered()
}

func TestRecoveryTouchesNothingOnceAnyFileOfTheSaveHasChanged(t *testing.T) {
	if testing.Short() {
		t.Skip("it interrupts many saves")
	}
	disk.SkipSyncs(t)
	before, after := bothTrees(t)
	var planned []string
	for path := range maps.Keys(mergedTrees(before, after)) {
		if before[path] != after[path] && after[path] != "folder" {
			planned = append(planned, path)
		}
	}
	slices.Sort(planned)
	gen := rand.New(rand.NewPCG(1, 2))
	for renames, failed := 1, true; failed; renames++ { // the first is that of the plan
		for round := range 4 {
			w := edited(t)
			dir := w.Dir()
			if failed = failing(afterRenames(renames), func() { _ = w.Save() }); !failed {
				break
			}
			if round%2 == 1 {
				asReleased(t, dir)
			}
			left := ownFiles(t, dir)
			for maps.Equal(left, ownFiles(t, dir)) || gen.IntN(3) == 0 {
				path := planned[gen.IntN(len(planned))]
				file := filepath.Join(dir, path)
				_ = os.Remove(file) // it may not be there
				if _, text, _ := strings.Cut([]string{"", "0 " + named("theirs"), before[path], after[path]}[gen.IntN(4)], " {"); text != "" {
					if _, was, _ := strings.Cut(left[path], " {"); text == was {
						text += "\n"
					}
					must(t, os.MkdirAll(filepath.Dir(file), 0o777))
					must(t, os.WriteFile(file, []byte("{"+text), 0o666))
				}
			}
			when := fmt.Sprint("after ", renames, " renames, in round ", round)
			whole, disturbed, had := treeOf(t, dir), ownFiles(t, dir), copies(t, dir)
			read := textsOf(load(t, dir))
			if note := disk.Interruption(dir); !strings.Contains(note, "left as it is") {
				t.Fatalf("%s, a reader says %q", when, note)
			}
			expectTree(t, dir, whole, when+", and reading")
			if note := recovered(t, dir); !strings.Contains(note, "left as it is") || !strings.Contains(note, keptPrefix) {
				t.Fatalf("%s, recovery says %q", when, note)
			}
			expectTree(t, dir, disturbed, when)
			has := copies(t, dir)
			for text, count := range had {
				if has[text] < count {
					t.Fatalf("%s, a copy of %s is gone", when, text)
				}
			}
			if diff := cmp.Diff(read, textsOf(load(t, dir))); diff != "" || recovered(t, dir) != "" {
				t.Fatalf("%s, the project is not as it was read, or recovery has not ended:\n%s", when, diff)
			}
		}
	}
}

func mergedTrees(a, b tree) tree {
	all := maps.Clone(a)
	maps.Copy(all, b)
	return all
}

func TestASaveThatTheLastReleaseLeftIsTakenBack(t *testing.T) {
	onBothDisks(t, func(t *testing.T, before, _ tree) {
		oldTexts := textsOf(load(t, oldProject(t)))
		for renames := 1; ; renames++ {
			w := edited(t)
			if !failing(afterRenames(renames), func() { _ = w.Save() }) {
				break
			}
			asReleased(t, w.Dir())
			if diff := cmp.Diff(oldTexts, textsOf(load(t, w.Dir()))); diff != "" {
				t.Fatalf("after %d renames:\n%s", renames, diff)
			}
			if note := recovered(t, w.Dir()); !strings.Contains(note, "taken back") {
				t.Errorf("after %d renames, recovery says %q", renames, note)
			}
			expectTree(t, w.Dir(), before, "after recovery")
		}
	})
}

func TestTakingBackKeepsTheOnlyCopyOfANewFile(t *testing.T) {
	dir := halfSaved(t)
	made, note := treeOf(t, dir)["cards/deep/made.json"], recovered(t, dir)
	kept, _ := filepath.Glob(filepath.Join(dir, keptPrefix+"*"))
	if len(kept) != 1 || copies(t, dir)[made] != 1 || !strings.Contains(note, filepath.Base(kept[0])) {
		t.Fatalf("recovery says %q, and has kept %q", note, kept)
	}
	if guide := treeOf(t, kept[0])["README.txt"]; !strings.Contains(guide, ".new is cards/deep/made.json after the save") {
		t.Errorf("the guide to it is %s", guide)
	}
}

func TestASaveNeverSucceedsWithoutItsFiles(t *testing.T) {
	for _, lost := range []string{"towers/bow.json", "towers/arrow.json"} {
		dir := arrowProject(t)
		w := reopen(t, dir)
		must(t, put(w, map[string]string{"towers/arrow.json": "", "towers/bow.json": named("arrow")}))
		restore := disk.Intercept(func(op, name string) error {
			if op == "rename" && strings.HasSuffix(name, ".old") { // the last step
				return os.Remove(filepath.Join(dir, lost))
			}
			return nil
		})
		err := w.Save()
		restore()
		if err == nil || !strings.Contains(err.Error(), lost) || !slices.ContainsFunc(slices.Collect(maps.Keys(copies(t, dir))), func(text string) bool { return strings.HasSuffix(text, named("arrow")) }) {
			t.Errorf("without %s the save gave %v, and left %v", lost, err, copies(t, dir))
		}
	}
}
