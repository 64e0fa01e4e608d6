package disk_test

import (
	"errors"
	"io/fs"
	"path/filepath"
	"testing"

	"github.com/towersmith/towersmith/internal/format/atomicfile"
	"github.com/towersmith/towersmith/internal/project/disk"
)

func TestARenameThatIsRefusedForAMomentIsTriedAgain(t *testing.T) {
	_, after := bothTrees(t)
	w, tries := edited(t), 0
	disk.AsOnWindows(t, errInjected)
	failing(func(_ int, op string) bool {
		if op == "rename" {
			tries++
		}
		return op == "rename" && tries%3 != 0
	}, func() { must(t, w.Save()) })
	expectTree(t, w.Dir(), after, "after the save")
}

func TestARenameThatIsRefusedForGoodIsAnError(t *testing.T) {
	dir := t.TempDir()
	disk.AsOnWindows(t, fs.ErrNotExist)
	if err := atomicfile.Rename(filepath.Join(dir, "a"), filepath.Join(dir, "b")); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("it gave %v", err)
	}
}

func TestWriteFileKeepsPermissionsAndLeavesNoLitter(t *testing.T) {
	dir := oldProject(t)
	want := treeOf(t, dir)
	must(t, atomicfile.WriteFile(filepath.Join(dir, "towers/private.json"), []byte("new"), 0o666))
	must(t, atomicfile.WriteFile(filepath.Join(dir, "made"), []byte("new"), 0o600))
	if atomicfile.WriteFile(filepath.Join(dir, "towers"), []byte("new"), 0o666) == nil {
		t.Error("a folder was replaced")
	}
	want["towers/private.json"], want["made"] = "640 new", "600 new"
	expectTree(t, dir, want, "after writing")
}
