package ui

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/test"

	"github.com/towersmith/towersmith/internal/editor/ui/document"
	"github.com/towersmith/towersmith/internal/editor/ui/kit"
	"github.com/towersmith/towersmith/internal/format/jsondoc"
	"github.com/towersmith/towersmith/internal/game/sim"
	"github.com/towersmith/towersmith/internal/project/form"
	"github.com/towersmith/towersmith/internal/project/recovery"
	"github.com/towersmith/towersmith/internal/project/workspace"
	"github.com/towersmith/towersmith/internal/testkit/fixture"
	"github.com/towersmith/towersmith/schema"
)

// leakyLane is a game that is soon lost, with a playtest that says otherwise.
func leakyLane() fixture.Files {
	return fixture.Files{
		"project.json":         `{"format": 1}`,
		"components/loot.json": `{"type": "object", "properties": {"rolls": {"type": "number"}}}`,
		"towers/b.json":        `{"components": {"loot": {"rolls": 1}, "weapon": {"range": 3, "cooldown": 1, "damage": 10}}}`,
		"towers/c.json":        armed,
		"enemies/e.json":       `{"components": {"health": {"max": 5}, "walker": {"speed": 9}}}`,
		"playtests/wins.json":  `{"stage": "s", "expect": {"outcome": "won"}}`,
		"stages/s.json": `{"size": [4, 4], "lives": 1, "paths": {"main": {"points": [[0, 1.5], [4, 1.5]]}},
			"waves": [{"wait": 0, "groups": [{"enemy": "e", "count": 3}]}]}`,
	}
}

// changeOutside writes a file as another program would, and waits until the editor has taken it in.
func (s harness) changeOutside(file, text string) {
	s.t.Helper()
	posted := make(chan func(), 16)
	stop, err := s.bench.Watch(func(adopt func()) { posted <- adopt })
	if err == nil {
		defer stop()
		err = os.WriteFile(filepath.Join(s.bench.Dir(), file), []byte(text), 0o600)
	}
	if err != nil {
		s.t.Fatal(err)
	}
	for string(s.bench.Project().Text(file)) != text {
		(<-posted)()
	}
}

// hearOfPlaytests runs them, and waits for the news that one has failed.
func (s harness) hearOfPlaytests() {
	s.t.Helper()
	p, posted := s.bench.bottom.playtests, make(chan func(), 16)
	p.Close()
	listening.Store(&posted)
	defer listening.Store(nil)
	for p.RunAll(); p.Tally().Failed+p.Tally().Broken+p.Tally().Passed == 0 || p.Tally().Running > 0; {
		(<-posted)()
	}
	p.Close()
	if p.Tally().Failed == 0 {
		s.t.Fatalf("the playtests stand at %s: %v", p.Tally(), s.bench.Problems())
	}
}

func (s harness) valueAt(file, pointer string) string {
	at, _ := jsondoc.ParsePointer(pointer)
	return form.Root(s.bench.Project(), s.bench.Project().Record(file)).At(at).Text()
}

func TestNothingThatHappensByItselfDisturbsTyping(t *testing.T) {
	const damage = "/components/weapon/damage"
	selecting := func(files ...string) func(harness) {
		return func(s harness) {
			s.bench.Select(files[0])
			if len(files) > 1 {
				s.bench.SelectSeveral(files)
			}
		}
	}
	towers := []string{"towers/c.json", "towers/b.json"}
	// Each first half is stored as another text, so it would show if it were put back from the file.
	for place, c := range map[string]struct {
		begin                       func(harness)
		widget, first, second, want string
		files                       []string
		pointer                     string
	}{
		"a tower's field":     {selecting("towers/b.json"), "Field " + damage, "7.", "5", "7.5", towers[1:], damage},
		"a team's field":      {selecting("towers/b.json"), "Field /components/loot/rolls", "7,", "5", "7.5", towers[1:], "/components/loot/rolls"},
		"a stage's field":     {selecting("stages/s.json"), "Field /gold", "+3", "45", "345", []string{"stages/s.json"}, "/gold"},
		"a wave's count":      {selecting("stages/s.json"), "Group count 0/0", "+1", "2", "12", []string{"stages/s.json"}, "/waves/0/groups/0/count"},
		"several records":     {selecting(towers...), "Field " + damage, "7.", "5", "7.5", towers, damage},
		"a column of a sheet": {harness.selectNames, "Sheet view", "Bo", "w", "Bow", towers, "/name"},
		"a cell of a sheet":   {func(s harness) { s.bench.Select("towers/b.json"); s.bench.middle.show(document.SheetView) }, "Sheet view", "Bo", "w", "Bow", towers[1:], "/name"},
	} {
		for event, happen := range map[string]func(harness){
			"a playtest fails":     harness.hearOfPlaytests,
			"another file changes": func(s harness) { s.changeOutside("enemies/e.json", `{"components": {"walker": {"speed": 8}}}`) },
			"another file breaks":  func(s harness) { s.changeOutside("enemies/e.json", `{"components"`) },
			"a record arrives":     func(s harness) { s.changeOutside("towers/a.json", armed) },
			"a team's schema changes": func(s harness) {
				s.changeOutside("components/loot.json", strings.Replace(leakyLane()["components/loot.json"], `"number"`, `"number", "minimum": 0`, 1))
			},
		} {
			t.Run(event+" in "+place, func(t *testing.T) {
				if testing.Short() && event != "a playtest fails" {
					t.Skip("the others wait for the watcher")
				}
				s := openEditor(t, leakyLane().Write(t), "")
				c.begin(s)
				s.typeInto(c.widget, c.first)
				entry := s.canvas().Focused()
				happen(s)
				if s.canvas().Focused() != entry || !slices.Contains(test.LaidOutObjects(s.bench.tour.whole), entry.(fyne.CanvasObject)) {
					t.Fatal("the field has lost the keyboard, or has left the window")
				}
				for _, r := range c.second {
					s.canvas().Focused().TypedRune(r)
				}
				s.canvas().Focused().TypedKey(&fyne.KeyEvent{Name: fyne.KeyReturn})
				for _, file := range c.files {
					if got := s.valueAt(file, c.pointer); got != c.want {
						t.Errorf("%s has %s, not %s", file, got, c.want)
					}
				}
			})
		}
	}
}

// selectNames selects the first column of the sheet of towers.
func (s harness) selectNames() {
	s.bench.Select("towers/b.json")
	s.bench.middle.show(document.SheetView)
	s.bench.middle.sheet.TypedShortcut(&desktop.CustomShortcut{KeyName: fyne.KeySpace, Modifier: fyne.KeyModifierControl})
}

func TestTextForARowThatIsDeletedGoesToNoOther(t *testing.T) {
	s := openEditor(t, leakyLane().Write(t), "")
	s.bench.Select("towers/b.json")
	s.bench.middle.show(document.SheetView)
	s.typeInto("Sheet view", "Bow")
	if err := s.bench.Workspace.Do(deletion(s.bench.Record())); err != nil {
		t.Fatal(err)
	}
	s.bench.TakeTyping()
	if s.bench.IsUnsaved("towers/c.json") {
		t.Errorf("the next row became %s", s.bench.Project().Text("towers/c.json"))
	}
}

func TestTextThatWaitsForEnterSurvivesACrashUnlessItWasGivenUp(t *testing.T) {
	const damage = "/components/weapon/damage"
	for place, c := range map[string]struct {
		begin         func(harness)
		pointer, want string
	}{
		"several records": {func(s harness) {
			s.bench.SelectSeveral([]string{"towers/c.json", "towers/b.json"})
			s.typeInto("Field "+damage, "×2")
		}, damage, "20"},
		"cells": {func(s harness) { s.selectNames(); s.typeInto("Sheet view", "Bow") }, "/name", "Bow"},
	} {
		for ending, end := range map[string]func(harness){
			"a crash":           func(harness) {},
			"news, and a crash": func(s harness) { s.changeOutside("towers/a.json", armed) },
			"Enter":             func(s harness) { s.canvas().Focused().TypedKey(&fyne.KeyEvent{Name: fyne.KeyReturn}) },
			"Esc":               func(s harness) { s.canvas().Focused().TypedKey(&fyne.KeyEvent{Name: fyne.KeyEscape}) },
		} {
			t.Run(ending+" in "+place, func(t *testing.T) {
				dir, store := leakyLane().Write(t), recovery.Store(t.TempDir())
				s := openEditor(t, dir, store)
				c.begin(s)
				end(s)
				s.EndSafeguard()
				if s = openEditor(t, dir, store); s.inDialog() != (ending != "Esc") {
					t.Fatalf("edits are offered: %v", s.inDialog())
				} else if !s.inDialog() {
					return
				}
				s.press("Restore")
				for _, file := range []string{"towers/b.json", "towers/c.json"} {
					if got := s.valueAt(file, c.pointer); got != c.want {
						t.Errorf("%s has %s, not %s", file, got, c.want)
					}
				}
			})
		}
	}
}

func TestACrashOfTheGamesWindowLeavesTheKeyboardInItsField(t *testing.T) {
	s := openEditor(t, twoTowers(t), "")
	s.typeInto("Field /components/weapon/damage", "7")
	s.bench.player.noteCrash(nil, errors.New("out of memory"))
	s.canvas().Focused().TypedRune('7')
	if !s.hasTyped() {
		t.Error("a key was lost")
	}
	s.press("Details…", "OK")
	if len(s.notices.shown) > 0 {
		t.Error("the notice stays after it has been read")
	}
}

func TestSearchingForWhatWasJustEditedUndoesNothing(t *testing.T) {
	s := openEditor(t, twoTowers(t), "")
	s.typeInto("Field /components/weapon/damage", "77")
	search := func(words string) {
		s.openPalette()
		s.typeInto("Find anything", words)
		s.canvas().Focused().TypedKey(&fyne.KeyEvent{Name: fyne.KeyReturn})
		kit.CloseTop(s.canvas())
	}
	for _, words := range []string{"a damage", "damage", "damage of a", "change damage"} {
		search(words)
		if !s.hasTyped() {
			t.Fatalf("%q undid the edit", words)
		}
	}
	search("undo")
	if s.hasTyped() {
		t.Error("Undo can't be found")
	}
}

func TestBalanceTakesItsDepthBackFromAGameThatIsStopped(t *testing.T) {
	s := openEditor(t, leakyLane().Write(t), "")
	b := s.bench.bottom
	s.press("Balance tab")
	b.divider.SetDepth(300)
	for how, stop := range map[string]func(){
		"Stop":                    b.middle.pane.Stop,
		"Stop, under another tab": func() { s.press("Waves tab", "Stop", "Balance tab") },
	} {
		for range 2 {
			b.PlayReplay(sim.Replay{Started: true, Setup: sim.Setup{Stage: "s"}})
		}
		if depth := b.divider.Depth(); depth != listDepth || b.depths()["Balance"] != 300 {
			t.Fatalf("beside a game it is %v deep, and is remembered as %v", depth, b.depths())
		}
		stop()
		if b.divider.Depth() != 300 {
			t.Errorf("after %s it is %v deep", how, b.divider.Depth())
		}
	}
}

// ownLeaves lists the numbers and texts that a record writes, but for those of the fields in seen.
func ownLeaves(c form.Cell, seen map[*schema.Field]bool) (leaves []form.Cell) {
	f := c.Field
	switch {
	case f == nil || !c.Written.Exists() || c.Written.IsNull():
	case c.Key() == "default" && (c.Parent().Has("x-ref") || c.Parent().Has("x-format")): // it is picked, as the component's field is
	case f.Type == schema.Number || f.Type == schema.Integer || f.Type == schema.Text && f.Ref == "" && f.Format != schema.Color:
		if !seen[f] && c.Holder != schema.Tuple {
			seen[f], leaves = true, []form.Cell{c}
		}
	default:
		for _, key := range c.Keys() {
			leaves = append(leaves, ownLeaves(c.Child(key), seen)...)
		}
	}
	return leaves
}

func TestAFieldThatIsEmptiedStaysToBeTypedInto(t *testing.T) {
	seen := map[*schema.Field]bool{}
	for _, template := range fixture.Cases([]string{"starter", "cookbook"}) {
		work, err := workspace.OpenTemplate(template)
		if err != nil {
			t.Fatal(err)
		}
		s := harness{New(testApp(t), work), t}
		for _, r := range work.Project().Records() {
			for _, c := range ownLeaves(form.Root(work.Project(), r), seen) {
				s.bench.Show(document.Target{File: r.File(), Pointer: c.Pointer, Focus: true})
				entry, focused := s.canvas().Focused().(*kit.Entry)
				if !focused {
					t.Fatalf("%s%s can't be reached", r.File(), c.Pointer)
				}
				entry.SelectAll()
				entry.TypedKey(&fyne.KeyEvent{Name: fyne.KeyBackspace})
				stays := kit.HasFocus(s.canvas(), s.bench.inspector.Object)
				test.Type(entry, "12")
				want := "12"
				if c.Field.Format == schema.Formula {
					want = "=12"
				}
				if got := s.valueAt(r.File(), c.Pointer.String()); !stays || got != want {
					t.Errorf("%s%s stays on show: %v, and holds %s", r.File(), c.Pointer, stays, got)
				}
				entry.TypedKey(&fyne.KeyEvent{Name: fyne.KeyEscape})
			}
		}
		s.bench.close()
	}
}
