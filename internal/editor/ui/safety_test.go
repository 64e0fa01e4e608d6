package ui

import (
	"os"
	"slices"
	"strings"
	"testing"

	"fyne.io/fyne/v2"

	"github.com/towersmith/towersmith/internal/editor/ui/dialogs"
	"github.com/towersmith/towersmith/internal/editor/ui/document"
	"github.com/towersmith/towersmith/internal/editor/ui/kit"
	"github.com/towersmith/towersmith/internal/project/recovery"
	"github.com/towersmith/towersmith/internal/testkit/fixture"
)

func TestSavePlayClosingAndSelectingTakeWhatIsBeingTyped(t *testing.T) {
	const field = "Field /components/weapon/damage"
	key := func(name fyne.KeyName) func(harness) {
		return func(s harness) { s.canvas().Focused().TypedKey(&fyne.KeyEvent{Name: name}) }
	}
	menu := func(label string) func(harness) {
		return func(s harness) {
			for _, m := range s.window.MainMenu().Items {
				if i := slices.IndexFunc(m.Items, func(item *fyne.MenuItem) bool { return item.Label == label }); i >= 0 {
					m.Items[i].Action()
					return
				}
			}
			s.t.Fatalf("no menu has %s", label)
		}
	}
	for place, begin := range map[string]func(harness){
		"a field": func(s harness) { s.typeInto(field, "77") },
		"several records": func(s harness) {
			s.bench.SelectSeveral([]string{"towers/b.json", "towers/a.json"})
			s.typeInto(field, "77")
		},
		"a cell": func(s harness) {
			s.bench.middle.show(document.SheetView)
			s.typeInto("Sheet view", "77")
		},
	} {
		for act, do := range map[string]func(harness){
			"Save": menu("Save"), "Close": menu("Close project"), "Quit": menu("Quit"),
			"Play": menu("Play from the start"), "Play in a window": menu("Play in a window"), "F5": key(fyne.KeyF5), "F9": key(fyne.KeyF9),
			"selecting": func(s harness) { s.bench.Select("stages/s.json") },
		} {
			t.Run(act+" from "+place, func(t *testing.T) {
				dir := twoTowers(t)
				s := openEditor(t, dir, "")
				begin(s)
				d, taken := s.bench, false
				// A dialog takes the keyboard, and so the text, but too late for what opened it.
				d.Workspace.Subscribe(func() { taken = taken || s.hasTyped() && !d.middle.pane.Playing() })
				taken = s.hasTyped()
				do(s)
				if s.bench != d || !taken || act == "Save" && !strings.Contains(fixture.Read(t, dir)["towers/a.json"], "77") {
					t.Errorf("the tower is %s", d.Project().Text("towers/a.json"))
				}
			})
		}
	}
}

func TestOnlyRestoreOrDiscardEndsTheOfferOfUnsavedEdits(t *testing.T) {
	dir, store := twoTowers(t), recovery.Store(t.TempDir())
	s := openEditor(t, dir, store)
	s.typeInto("Field /components/weapon/damage", "77")
	for _, putOff := range []func(){
		func() { kit.CloseTop(s.canvas()) },
		func() { s.press("Not now", "Review…", "Discard…", "Keep them") },
		func() { s.press("Not now"); s.bench.save(); s.bench.GiveUp() },
		func() {},
	} {
		s.EndSafeguard()
		if s = openEditor(t, dir, store); !s.inDialog() || s.hasTyped() {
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
	if s = openEditor(t, dir, store); s.inDialog() {
		t.Error("edits that were given up are offered")
	}
	if second := openEditor(t, dir, store); len(second.notices.shown) != 1 || !strings.Contains(second.notices.shown[0].text, "already open") {
		t.Errorf("a second editor is told %v", second.notices.shown)
	}
}

func TestHistoryAndUnsavedEditsFollowAMovedProjectButNotACopy(t *testing.T) {
	for _, saved := range []bool{false, true} {
		dir, store := twoTowers(t), recovery.Store(t.TempDir())
		s := openEditor(t, dir, store)
		if saved {
			s.typeInto("Field /components/weapon/range", "4")
			s.bench.save()
		}
		s.typeInto("Field /components/weapon/damage", "77")
		s.EndSafeguard()
		if copied := openEditor(t, fixture.Read(t, dir).Write(t), store); copied.inDialog() {
			t.Fatal("a copy is offered the edits")
		}
		if err := os.Rename(dir, dir+" moved"); err != nil {
			t.Fatal(err)
		}
		if other := openEditor(t, leakyLane().Write(t), store); other.inDialog() {
			t.Fatal("another project is offered the edits")
		}
		s = openEditor(t, dir+" moved", store)
		s.press("Restore")
		if !s.hasTyped() {
			t.Error("the edits are not back")
		}
		if versions := store.History(s.bench.Dir()).Versions()["towers/a.json"]; saved && len(versions) != 2 {
			t.Errorf("its history has %v", versions)
		}
	}
}

func TestADeletedRecordComesBackFromLocalHistory(t *testing.T) {
	s := openEditor(t, twoTowers(t), recovery.Store(t.TempDir()))
	s.typeInto("Field /components/weapon/damage", "77")
	s.bench.save()
	if err := s.bench.Workspace.Do(deletion(s.bench.Record())); err != nil {
		t.Fatal(err)
	}
	s.bench.save()
	s.bench.Select("stages/s.json")
	dialogs.BringBack(s.bench.Document)
	s.press("Restore")
	if !s.hasTyped() || s.bench.File() != "towers/a.json" {
		t.Fatal("its last version is not back")
	}
	dialogs.LocalHistory(s.bench.Document)
	s.press("Version 2", "Restore")
	if string(s.bench.Project().Text("towers/a.json")) != armed || s.bench.UndoLabel() != "Restore a" {
		t.Errorf("after %s it is %s", s.bench.UndoLabel(), s.bench.Project().Text("towers/a.json"))
	}
}
