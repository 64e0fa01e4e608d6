package workspace

import (
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/format/jsondoc"
	"github.com/towersmith/towersmith/internal/project/edit"
	"github.com/towersmith/towersmith/internal/project/folder"
	"github.com/towersmith/towersmith/internal/testkit/fixture"
)

const (
	arrow = "towers/arrow.json"
	frost = "towers/frost.json"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func open(t *testing.T, files fixture.Files) *Workspace {
	t.Helper()
	w, err := Open(files.Write(t))
	must(t, err)
	return w
}

func at(text string) jsondoc.Pointer {
	pointer, _ := jsondoc.ParsePointer(text)
	return pointer
}

func change(t *testing.T, w *Workspace, gesture string, do func(*edit.Edit) error) {
	t.Helper()
	must(t, w.Do(edit.Command{Label: "Change", Gesture: gesture, Do: do}))
}

func setTo(file, pointer, value string) func(*edit.Edit) error {
	return func(e *edit.Edit) error { return e.Set(file, at(pointer), value) }
}

func expectText(t *testing.T, w *Workspace, file, want string) {
	t.Helper()
	if got := string(w.Project().Text(file)); got != want {
		t.Errorf("%s is\n%s\nwant\n%s", file, got, want)
	}
}

func expectDisk(t *testing.T, w *Workspace, want fixture.Files) {
	t.Helper()
	if diff := cmp.Diff(want, fixture.Read(t, w.Dir())); diff != "" {
		t.Error(diff)
	}
}

func TestUndoRestoresEveryByteEvenPastASave(t *testing.T) {
	w := open(t, fixture.Towers())
	change(t, w, "", setTo(arrow, "/name", jsondoc.Quote("a \\ \"b\"\n🏰")))
	copied, err := made(w, edit.Duplicate(w.Project(), w.Project().Record(arrow), "Ærrow / 2"))
	must(t, err)
	must(t, w.Do(deletion(w.Project().Record(frost))))
	must(t, w.Save())
	edited := fixture.Read(t, w.Dir())
	if _, kept := edited[frost]; kept || copied != "towers/ærrow-2.json" || !strings.Contains(edited[copied], `"mystery": 1`) {
		t.Fatalf("saved %q", edited)
	}
	for w.UndoLabel() != "" {
		w.Undo()
	}
	must(t, w.Save())
	expectDisk(t, w, fixture.Towers())
	for w.RedoLabel() != "" {
		w.Redo()
	}
	must(t, w.Save())
	expectDisk(t, w, edited)
}

func TestAGestureIsOneStepAndLeavesNoTrace(t *testing.T) {
	w := open(t, fixture.Towers())
	const damage = "/components/weapon/damage"
	change(t, w, "typing", func(e *edit.Edit) error { return e.Reset(arrow, at("/components/weapon/range")) })
	change(t, w, "typing", setTo(arrow, damage, `"-"`))
	change(t, w, "typing", setTo(arrow, damage, "12"))
	expectText(t, w, arrow, strings.Replace(fixture.Towers()[arrow], "10", "12", 1))
	w.EndGesture()
	change(t, w, "typing", setTo(arrow, damage, "13"))
	change(t, w, "typing", setTo(arrow, damage, "12")) // back to where it began: no step at all
	w.Undo()
	if w.UndoLabel() != "" || len(w.Unsaved()) > 0 {
		t.Errorf("left to undo: %q; unsaved: %v", w.UndoLabel(), w.Unsaved())
	}
}

func TestTemplatesHaveNoProblems(t *testing.T) {
	for _, name := range folder.Templates() {
		w, err := OpenTemplate(name)
		must(t, err)
		if !errors.Is(w.Save(), ErrNoFolder) || len(w.Problems()) > 0 {
			t.Errorf("%s: %v", name, w.Problems())
		}
	}
}

func TestAFailedSaveKeepsTheEditsAndCanBeTriedAgain(t *testing.T) {
	w := open(t, fixture.Towers())
	change(t, w, "", setTo(arrow, "/name", `"A"`))
	must(t, w.Do(deletion(w.Project().Record(frost))))
	must(t, os.Chmod(w.onDisk(arrow), 0o444))
	if err := w.Save(); err == nil || !strings.Contains(err.Error(), arrow) || !slices.Equal(w.Unsaved(), []string{arrow, frost}) {
		t.Fatalf("got %v, with %v unsaved", err, w.Unsaved())
	}
	expectDisk(t, w, fixture.Towers())
	must(t, os.Chmod(w.onDisk(arrow), 0o640))
	must(t, w.Save())
	if info, _ := os.Stat(w.onDisk(arrow)); len(w.Unsaved()) > 0 || runtime.GOOS != "windows" && info.Mode().Perm() != 0o640 {
		t.Errorf("unsaved %v, mode %v", w.Unsaved(), info.Mode())
	}
}

func TestSavingDoesNotOverwriteAnotherProgramsChange(t *testing.T) {
	w := open(t, fixture.Towers())
	change(t, w, "", setTo(frost, "/name", `"Mine"`))
	must(t, os.WriteFile(w.onDisk(frost), []byte(`{"name": "Theirs"}`), 0o600))
	if clash, ok := errors.AsType[*ClashError](w.Save()); !ok || clash.Files[0] != frost || fixture.Read(t, w.Dir())[frost] != `{"name": "Theirs"}` {
		t.Fatal("it was overwritten")
	}
	must(t, w.Settle(w.Clashes()))
	must(t, w.Save())
	if got := fixture.Read(t, w.Dir())[frost]; !strings.Contains(got, "Mine") {
		t.Errorf("saved %s", got)
	}
}

func TestLinksStayLinksAndNeverLeadOutside(t *testing.T) {
	files := fixture.Towers()
	files["linked/real.txt"] = `{}`
	dir, outside := files.Write(t), filepath.Join(t.TempDir(), "secret.json")
	must(t, os.WriteFile(outside, []byte(`{"name": "Secret"}`), 0o600))
	if os.Symlink("../linked/real.txt", filepath.Join(dir, "towers/in.json")) != nil || os.Symlink(outside, filepath.Join(dir, "towers/out.json")) != nil {
		t.Skip("no links here")
	}
	must(t, os.Symlink(filepath.Dir(outside), filepath.Join(dir, "cards")))
	w, err := Open(dir)
	must(t, err)
	card, err := made(w, edit.Create(w.Project(), content.Cards, "Spy"))
	must(t, err)
	if err := w.Save(); err == nil || len(fixture.Read(t, filepath.Dir(outside))) != 1 || w.Problems()[0].File != "cards" {
		t.Errorf("saving %s gave %v, with the problems %v", card, err, w.Problems())
	}
	w.Undo()
	if r := w.Project().Record("towers/out"); r.Name() != "out" || w.Do(edit.Command{Do: setTo(r.File(), "/name", `"x"`)}) == nil || w.Do(deletion(r)) == nil {
		t.Error("a file outside the project was read or changed")
	}
	change(t, w, "", setTo("towers/in.json", "/name", `"In"`))
	must(t, w.Save())
	if text, _ := os.ReadFile(filepath.Join(dir, "linked/real.txt")); !strings.Contains(string(text), "In") {
		t.Errorf("the link's target is %s", text)
	}
}

// made runs a command that makes a record, and returns its file.
func made(w *Workspace, command edit.Command) (string, error) { return command.File, w.Do(command) }
