package workspace

import (
	"fmt"
	"runtime"
	"slices"
	"strings"
	"testing"
	"weak"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/project/edit"
	"github.com/towersmith/towersmith/internal/project/usage"
	"github.com/towersmith/towersmith/internal/testkit/fixture"
)

func TestUndoTakesBackWhatItSaysWhicheverRecordThatIsIn(t *testing.T) {
	w := open(t, fixture.Towers())
	look := lookOutside(t, w)
	do := func(label, file, pointer, value string) func() {
		return func() { must(t, w.Do(edit.Command{Label: label, File: file, Do: setTo(file, pointer, value)})) }
	}
	var labels []string
	var before []string
	for _, act := range []func(){
		do("Name Arrow", arrow, "/name", `"Arrow"`),
		do("Name Frost", frost, "/name", `"Frost"`),
		func() { must(t, w.Do(deletion(w.Project().Record(frost)))) },
		do("Name the game", content.ProjectFile, "/name", `"Game"`),
		func() { _, err := made(w, edit.Create(w.Project(), content.Enemies, "Orc")); must(t, err) },
		do("Change Mystery", arrow, "/mystery", "2"),
	} {
		before = append(before, fmt.Sprint(filesOf(w)))
		act()
		labels = append(labels, w.UndoLabel())
		must(t, w.Save())
	}
	writeOutside(t, w, arrow, strings.Replace(filesOf(w)[arrow], "3.0", "4.0", 1))
	look()
	for i, label := range slices.Backward(labels) {
		shown := w.UndoLabel()
		if undone, _ := w.Undo(); shown != label || undone.Label != label || w.RedoLabel() != label {
			t.Fatalf("undo said %q and took back %q, want %q", shown, undone.Label, label)
		}
		if got, want := fmt.Sprint(filesOf(w)), strings.Replace(before[i], "3.0", "4.0", 1); got != want {
			t.Fatalf("undoing %q left\n%s\nwant\n%s", label, got, want)
		}
	}
}

func TestRedoKeepsWhatChangedOutsideSinceTheUndo(t *testing.T) {
	w := open(t, fixture.Towers())
	change(t, w, "", setTo(frost, "/name", `"Mine"`))
	w.Undo()
	writeOutside(t, w, frost, `{"extends": "theirs"}`)
	lookOutside(t, w)()
	w.Redo()
	expectText(t, w, frost, `{"extends": "theirs", "name": "Mine"}`)
	w.Undo()
	expectText(t, w, frost, `{"extends": "theirs"}`)
}

func TestTheUndoHistoryIsBoundedByBytes(t *testing.T) {
	defer func(was int) { undoBytes = was }(undoBytes)
	undoBytes = 1 << 20
	w, padding := open(t, fixture.Towers()), strings.Repeat("x", 10_000)
	name := func(n int) string { return fmt.Sprintf(`"%d%s"`, n, padding) }
	for n := range 300 {
		change(t, w, []string{"", fmt.Sprint(n)}[n%2], setTo(frost, "/name", name(n)))
	}
	steps := 0
	for ; w.UndoLabel() != ""; steps++ {
		w.Undo()
	}
	expectText(t, w, frost, `{"extends": "arrow", "name": `+name(299-steps)+`}`)
	if steps < 30 || steps > 55 {
		t.Errorf("%d steps of 20 kB were kept in 1 MiB", steps)
	}
	huge := []byte(`{"name": "` + strings.Repeat(padding, 200) + `"}`)
	must(t, w.putAll("Huge", frost, map[string][]byte{frost: huge}))
	change(t, w, "", func(*edit.Edit) error { return nil })
	if w.UndoLabel() != "Huge" {
		t.Error("the last step was dropped for its size")
	}
}

func TestTheUndoHistoryKeepsNoOldProjectAlive(t *testing.T) {
	w := open(t, fixture.Towers())
	var old []weak.Pointer[content.Project]
	for n := range 12 {
		project := w.Project()
		old = append(old, weak.Make(project))
		change(t, w, []string{"", "typing", "typing"}[n%3], func(e *edit.Edit) error { return e.Set(frost, at("/name"), fmt.Sprintf(`"%s %d"`, project.Name(), n)) })
		w.Problems()
	}
	w.Undo()
	w.Problems()
	runtime.GC()
	for n, project := range old {
		if project.Value() != nil {
			t.Errorf("the project before edit %d is alive", n)
		}
	}
	runtime.KeepAlive(w)
}

// deletion removes a record, and leaves what names it as it is.
func deletion(r *content.Record) edit.Command {
	return edit.Command{Label: "Delete " + r.Name(), File: r.File(), Do: func(e *edit.Edit) error { return e.Delete(usage.Of(r), "") }}
}
