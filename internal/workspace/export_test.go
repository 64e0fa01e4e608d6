package workspace

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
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
		if err := Export(path, []byte("[]")); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: %v, want %q", path, err, want)
		}
	}
	must(t, Export(w.onDisk("мой бой.json"), []byte("[]")))
	want := towers()
	want["мой бой.json"] = "[]"
	expectDisk(t, w, want)
}
