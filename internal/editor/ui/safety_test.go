package ui

import (
	"os"
	"slices"
	"strings"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/test"

	"github.com/towersmith/towersmith/internal/editor/ui/kit"
	"github.com/towersmith/towersmith/internal/project/edit"
	"github.com/towersmith/towersmith/internal/project/recovery"
	"github.com/towersmith/towersmith/internal/project/workspace"
	"github.com/towersmith/towersmith/internal/testkit/fixture"
)

const armed = `{"components": {"weapon": {"range": 3, "cooldown": 1, "damage": 10}}}`

// A sitting is an editor on two towers, which keeps its copies in a store of the test's.
type sitting struct {
	*Editor
	t *testing.T
}

func twoTowers(t *testing.T) string {
	return fixture.Files{"towers/a.json": armed, "towers/b.json": armed, "stages/s.json": `{"size": [4, 4]}`}.Write(t)
}

func sitDown(t *testing.T, dir string, store recovery.Store) sitting {
	project, err := workspace.Open(dir)
	if err != nil {
		t.Fatal(err)
	}
	e := New(testApp(t), nil)
	e.store, e.desk = store, newDesk(e, project)
	e.desk.stopWatching = func() {} // the test driver has no thread for a watcher to post to
	e.window.SetContent(e.notices.above(e.desk.object))
	e.desk.begin()
	e.guard()
	t.Cleanup(e.desk.close)
	return sitting{e, t}
}

func (s sitting) widget(name string) fyne.CanvasObject {
	s.t.Helper()
	top := s.canvas().Overlays().Top()
	if top == nil {
		top = s.canvas().Content()
	}
	for _, o := range test.LaidOutObjects(top) {
		if named, ok := o.(kit.Named); ok && named.Name() == name && o.Visible() {
			return o
		}
	}
	s.t.Fatalf("there is no %s", name)
	return nil
}

func (s sitting) press(names ...string) {
	s.t.Helper()
	for _, name := range names {
		s.widget(name).(fyne.Tappable).Tapped(&fyne.PointEvent{})
	}
}

// typeInto sends keys to whatever has the keyboard, as the real driver does, and presses no Enter.
func (s sitting) typeInto(name, text string) {
	s.t.Helper()
	s.canvas().Focus(s.widget(name).(fyne.Focusable))
	for _, r := range text {
		s.canvas().Focused().TypedRune(r)
	}
}

func (s sitting) hasTyped() bool {
	return strings.Contains(string(s.desk.Project().Text("towers/a.json")), "77")
}

func TestSavePlayClosingAndSelectingTakeWhatIsBeingTyped(t *testing.T) {
	const field = "Field /components/weapon/damage"
	key := func(name fyne.KeyName) func(sitting) {
		return func(s sitting) { s.canvas().Focused().TypedKey(&fyne.KeyEvent{Name: name}) }
	}
	menu := func(label string) func(sitting) {
		return func(s sitting) {
			for _, m := range s.window.MainMenu().Items {
				if i := slices.IndexFunc(m.Items, func(item *fyne.MenuItem) bool { return item.Label == label }); i >= 0 {
					m.Items[i].Action()
					return
				}
			}
			s.t.Fatalf("no menu has %s", label)
		}
	}
	for place, begin := range map[string]func(sitting){
		"a field": func(s sitting) { s.typeInto(field, "77") },
		"several records": func(s sitting) {
			s.desk.SelectSeveral([]string{"towers/b.json", "towers/a.json"})
			s.typeInto(field, "77")
		},
		"a cell": func(s sitting) {
			s.desk.showSheet(true)
			s.typeInto("Sheet view", "77")
		},
	} {
		for act, do := range map[string]func(sitting){
			"Save": menu("Save"), "Close": menu("Close project"), "Quit": menu("Quit"),
			"Play": menu("Play from the start"), "Play in a window": menu("Play in a window"), "F5": key(fyne.KeyF5), "F9": key(fyne.KeyF9),
			"selecting": func(s sitting) { s.desk.Select("stages/s.json") },
		} {
			t.Run(act+" from "+place, func(t *testing.T) {
				dir := twoTowers(t)
				s := sitDown(t, dir, "")
				begin(s)
				d, taken := s.desk, false
				// A dialog takes the keyboard, and so the text, but too late for what opened it.
				d.Subscribe(func() { taken = taken || s.hasTyped() && !d.pane.Playing() })
				taken = s.hasTyped()
				do(s)
				if s.desk != d || !taken || act == "Save" && !strings.Contains(fixture.Read(t, dir)["towers/a.json"], "77") {
					t.Errorf("the tower is %s", d.Project().Text("towers/a.json"))
				}
			})
		}
	}
}

func TestOnlyRestoreOrDiscardEndsTheOfferOfUnsavedEdits(t *testing.T) {
	dir, store := twoTowers(t), recovery.Store(t.TempDir())
	s := sitDown(t, dir, store)
	s.typeInto("Field /components/weapon/damage", "77")
	for _, putOff := range []func(){
		func() { kit.CloseTop(s.canvas()) },
		func() { s.press("Not now", "Review…", "Discard…", "Keep them") },
		func() { s.press("Not now"); s.save(nil); s.desk.GiveUp() },
		func() {},
	} {
		s.EndSafeguard()
		if s = sitDown(t, dir, store); !s.inDialog() || s.hasTyped() {
			t.Fatal("nothing is offered")
		}
		putOff()
	}
	s.press("Restore")
	if !s.hasTyped() || len(s.notices.shown) > 0 {
		t.Fatalf("restored: %v, with the notices %v", s.hasTyped(), s.notices.shown)
	}
	s.leave(s.EndSafeguard)
	s.press("Don't save")
	if s = sitDown(t, dir, store); s.inDialog() {
		t.Error("edits that were given up are offered")
	}
	if second := sitDown(t, dir, store); len(second.notices.shown) != 1 || !strings.Contains(second.notices.shown[0].text, "already open") {
		t.Errorf("a second editor is told %v", second.notices.shown)
	}
}

func TestHistoryAndUnsavedEditsFollowAMovedProjectButNotACopy(t *testing.T) {
	for _, saved := range []bool{false, true} {
		dir, store := twoTowers(t), recovery.Store(t.TempDir())
		s := sitDown(t, dir, store)
		if saved {
			s.typeInto("Field /components/weapon/range", "4")
			s.save(nil)
		}
		s.typeInto("Field /components/weapon/damage", "77")
		s.EndSafeguard()
		if copied := sitDown(t, fixture.Read(t, dir).Write(t), store); copied.inDialog() {
			t.Fatal("a copy is offered the edits")
		}
		if err := os.Rename(dir, dir+" moved"); err != nil {
			t.Fatal(err)
		}
		if other := sitDown(t, leakyLane().Write(t), store); other.inDialog() {
			t.Fatal("another project is offered the edits")
		}
		s = sitDown(t, dir+" moved", store)
		s.press("Restore")
		if !s.hasTyped() {
			t.Error("the edits are not back")
		}
		if versions := store.History(s.desk.Dir()).Versions()["towers/a.json"]; saved && len(versions) != 2 {
			t.Errorf("its history has %v", versions)
		}
	}
}

func TestADeletedRecordComesBackFromLocalHistory(t *testing.T) {
	s := sitDown(t, twoTowers(t), recovery.Store(t.TempDir()))
	s.typeInto("Field /components/weapon/damage", "77")
	s.save(nil)
	if err := s.desk.Workspace.Do(edit.Delete(s.desk.selection())); err != nil {
		t.Fatal(err)
	}
	s.save(nil)
	s.desk.Select("stages/s.json")
	s.desk.browseDeleted()
	s.press("Restore")
	if !s.hasTyped() || s.desk.selected != "towers/a.json" {
		t.Fatal("its last version is not back")
	}
	s.desk.browseHistory()
	s.press("Version 2", "Restore")
	if string(s.desk.Project().Text("towers/a.json")) != armed || s.desk.UndoLabel() != "Restore a" {
		t.Errorf("after %s it is %s", s.desk.UndoLabel(), s.desk.Project().Text("towers/a.json"))
	}
}
