package workspace

import (
	"crypto/sha256"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/towersmith/towersmith/internal/project/disk"
	"github.com/towersmith/towersmith/internal/testkit/fixture"
)

// halfSave leaves a save that has changed one of its two files, with its work files in a folder.
func halfSave(t *testing.T, w *Workspace, work string) {
	t.Helper()
	o, plan := outsider{t: t, w: w}, ""
	for _, path := range []string{arrow, frost} {
		plan += fmt.Sprintf(`{"name": %q, "path": %[1]q, "before": "%x", "after": "%x"}`+"\n", path, sha256.Sum256(w.Project().Text(path)), sha256.Sum256([]byte(named(1))))
	}
	o.write(work+"/0.old", string(w.Project().Text(arrow)))
	o.write(work+"/1.new", named(1))
	o.write(work+"/plan", plan)
	o.write(arrow, named(1))
}

func warns(w *Workspace, text string) bool { return strings.Contains(w.SaveNote(), text) }

func TestTheEditorRecoversFromAKilledSaveAndSaysSo(t *testing.T) {
	w := open(t, fixture.Towers())
	halfSave(t, w, disk.WorkFolder)
	w, err := Open(w.Dir())
	must(t, err)
	o := &outsider{t: t, w: w, await: watching(t, w)}
	o.settle()
	want := fixture.Towers()
	want["cards/mark.json"] = named(1)
	expectDisk(t, w, want)
	if !warns(w, "has been taken back") {
		t.Errorf("the note is %q", w.SaveNote())
	}
}

func TestTheEditorShowsAnotherComputersSaveOnlyWhenItIsWhole(t *testing.T) {
	const work = disk.WorkFolder + "/0123456789abcdef-1-AAAA"
	w := open(t, fixture.Towers())
	halfSave(t, w, work)
	o := &outsider{t: t, w: w, await: watching(t, w)}
	o.settle()
	expectText(t, w, arrow, fixture.Towers()[arrow])
	if !warns(w, "another computer") {
		t.Errorf("the note is %q", w.SaveNote())
	}
	must(t, os.Rename(w.onDisk(work+"/1.new"), w.onDisk(frost)))
	must(t, os.RemoveAll(w.onDisk(disk.WorkFolder)))
	o.await(arrow, named(1))
	o.await(frost, named(1))
	if warns(w, "another computer") {
		t.Error("the word outlasts that save")
	}
}
