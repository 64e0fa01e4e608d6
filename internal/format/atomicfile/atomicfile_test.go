package atomicfile

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"testing"
	"testing/synctest"
)

func TestOnlyATransientErrorIsRetriedAndNotForEver(t *testing.T) {
	defer func(was func(error) bool) { isTransient = was }(isTransient)
	isTransient = func(err error) bool { return errors.Is(err, fs.ErrNotExist) }
	dir := t.TempDir()
	synctest.Test(t, func(t *testing.T) {
		if err := Rename(filepath.Join(dir, "a"), filepath.Join(dir, "b")); !errors.Is(err, fs.ErrNotExist) {
			t.Errorf("a rename that is refused for good gave %v", err)
		}
		for _, last := range []error{nil, fs.ErrPermission} {
			results, tries := []error{fs.ErrNotExist, fs.ErrNotExist, last}, 0
			err := Retry(func() error {
				tries++
				return results[tries-1]
			})
			if !errors.Is(err, last) || tries != len(results) {
				t.Errorf("it gave %v after %d tries, want %v", err, tries, last)
			}
		}
	})
}

func TestWriteFileKeepsPermissionsAndLeavesNoLitter(t *testing.T) {
	t.Chdir(t.TempDir())
	err := errors.Join(os.WriteFile("old", nil, 0o600), os.Chmod("old", 0o640), os.Mkdir("folder", 0o700),
		WriteFile("old", []byte("new"), 0o666), WriteFile("made", []byte("new"), 0o600))
	if err != nil {
		t.Fatal(err)
	}
	if WriteFile("folder", []byte("new"), 0o666) == nil {
		t.Error("a folder was replaced")
	}
	for name, mode := range map[string]fs.FileMode{"old": 0o640, "made": 0o600} {
		text, _ := os.ReadFile(name)
		if info, err := os.Stat(name); err != nil || string(text) != "new" || runtime.GOOS != "windows" && info.Mode().Perm() != mode {
			t.Errorf("%s holds %q, and is %v (%v)", name, text, info, err)
		}
	}
	if entries, _ := os.ReadDir("."); len(entries) != 3 {
		t.Errorf("the folder holds %v", entries)
	}
}
