package edit_test

import (
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/towersmith/towersmith/internal/format/jsondoc"
	"github.com/towersmith/towersmith/internal/project/edit"
	"github.com/towersmith/towersmith/internal/project/workspace"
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

func open(t *testing.T, files fixture.Files) *workspace.Workspace {
	t.Helper()
	w, err := workspace.Open(files.Write(t))
	must(t, err)
	return w
}

func at(text string) jsondoc.Pointer {
	pointer, _ := jsondoc.ParsePointer(text)
	return pointer
}

func change(t *testing.T, w *workspace.Workspace, do func(*edit.Edit) error) {
	t.Helper()
	must(t, w.Do(edit.Command{Label: "Change", Do: do}))
}

func setTo(file, pointer, value string) func(*edit.Edit) error {
	return func(e *edit.Edit) error { return e.Set(file, at(pointer), value) }
}

func expectText(t *testing.T, w *workspace.Workspace, file, want string) {
	t.Helper()
	if got := string(w.Project().Text(file)); got != want {
		t.Errorf("%s is\n%s\nwant\n%s", file, got, want)
	}
}

func expectDisk(t *testing.T, w *workspace.Workspace, want fixture.Files) {
	t.Helper()
	if diff := cmp.Diff(want, fixture.Read(t, w.Dir())); diff != "" {
		t.Error(diff)
	}
}

func made(w *workspace.Workspace, command edit.Command) (string, error) {
	return command.File, w.Do(command)
}
