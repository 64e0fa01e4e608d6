//go:build cgo

package main

import (
	"image"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/towersmith/towersmith/internal/editor/layout"
	"github.com/towersmith/towersmith/internal/testkit/fixture"
	"github.com/towersmith/towersmith/internal/testkit/xtest"
)

func (d *designer) awaitFocus(name string) {
	d.t.Helper()
	d.Await("the keyboard to be in "+name, func() bool { return d.look().Focused == name })
}

// pick types some words into the palette, and takes the first thing that it finds.
func (d *designer) pick(words string) {
	d.t.Helper()
	d.Key("ctrl+p")
	d.awaitFocus("Find anything")
	d.Type(words)
	d.Key("Return")
}

// tabTo presses Tab until a widget has the keyboard. Each stop on the way must be in view.
func (d *designer) tabTo(name string) {
	d.t.Helper()
	var stops []string
	for !slices.Contains(stops, name) {
		d.Key("Tab")
		s := d.look()
		if at := s.Widgets[s.Focused]; !centre(at.Box).In(at.Clip) || len(stops) > 60 {
			d.t.Fatalf("on the way to %s, Tab came to %q at %v, after %q", name, s.Focused, at, stops)
		}
		stops = append(stops, s.Focused)
	}
}

func TestATowerIsMadePlayedAndSavedWithNoMouse(t *testing.T) {
	files := lane()
	files["stages/lane.json"] = `{"size": [15, 5], "gold": 500, "paths": {"main": {"points": [[0, 0.5], [15, 0.5]]}}, "waves": [{"wait": 900, "groups": [{"enemy": "imp", "count": 1}]}]}`
	files["enemies/imp.json"] = `{"components": {"health": {"max": 5}, "walker": {"speed": 1}}}`
	dir := files.Write(t)
	d := startEditor(t, dir)
	d.look()
	d.Move(image.Pt(600, 10)) // or the arrows would start from under it

	d.pick("new tower")
	d.awaitFocus("Name")
	d.Type("Zapper")
	d.Key("Return")
	d.pick("tint")
	d.awaitFocus("Field /components/look/tint")
	d.Key("space")
	d.awaitFocus("Colour code")
	d.Type("#f0f")
	d.Key("Return")
	d.awaitFocus("Field /components/look/tint")
	d.tabTo("Add component")
	d.Key("space")
	d.awaitFocus("Search options")
	d.Type("weapon")
	d.Key("Return")
	d.awaitFocus("Field /components/weapon/range")
	d.Key("Return") // which lets go of the field, but Tab goes on from it
	d.tabTo("Field /components/weapon/damage")
	d.Type("42")

	d.Key("F5")
	d.awaitFocus("Stage view")
	d.Key("Right")
	d.Key("Return")
	d.Key("Escape")
	d.Await("the tower to be built", func() bool { _, seen := d.findColour(magenta); return seen > 100 })
	d.Key("F8")

	d.Key("ctrl+1")
	d.Key("Down") // the heading of the enemies
	d.Key("Down")
	d.awaitText("Enemy · imp")
	d.pick("lane stage")
	d.Key("ctrl+2")
	d.awaitFocus("Stage view")
	for _, key := range []string{"o", "Left", "Left", "Down", "space"} {
		d.Key(key)
	}
	d.Key("ctrl+4")
	d.awaitFocus("Wave table")
	d.tabTo("Group bar 0/0")
	d.Key("Right")
	for range 2 {
		d.Key("alt+Left")
	}
	d.awaitText("Tower · zapper")
	d.save()

	saved := fixture.Read(t, dir)
	for file, parts := range map[string][]string{"towers/zapper.json": {`"damage": 42`, `"#f0f"`}, "stages/lane.json": {`[6.5, 3.5]`, `"delay": 0.5`}} {
		for _, part := range parts {
			if !strings.Contains(saved[file], part) {
				t.Errorf("%s lacks %s:\n%s", file, part, saved[file])
			}
		}
	}
}

func TestAMergeConflictIsMendedInTheJSONTab(t *testing.T) {
	files := lane()
	files["towers/frost.json"] = "\ufeff{\r\n<<<<<<< HEAD\r\n\t\"name\": \"Ice\"\r\n=======\r\n\t\"name\": \"Rime\"\r\n>>>>>>> theirs\r\n}\r\n"
	dir := files.Write(t)
	d := startEditor(t, dir)

	d.click("Problem 1")
	d.awaitFocus("JSON text")
	d.awaitText("Line 2, column 1")
	for _, key := range []string{"shift+Down", "shift+Down", "shift+Down", "Delete", "Down", "shift+Down", "Delete", "Left"} {
		d.Key(key)
	}
	d.Type(",")
	d.Key("Return")
	d.Type(`"notes": "cold"`)
	d.find("Field /notes")
	d.save()
	files["towers/frost.json"] = "\ufeff{\r\n\t\"name\": \"Rime\",\r\n\t\"notes\": \"cold\"\r\n}\r\n"
	if diff := cmp.Diff(files, fixture.Read(t, dir)); diff != "" {
		t.Error(diff)
	}
}

func TestEachPauseInALargeFileIsAnEditAndUndoTakesThemBackAsOne(t *testing.T) {
	files := lane()
	rest := "}\n" + strings.Repeat("// a long comment\n", 10_000)
	files["towers/frost.json"] = `{"name": "Ice"` + rest
	dir := files.Write(t)
	d := startEditor(t, dir)

	d.click("Record towers/frost")
	d.Key("ctrl+j")
	d.awaitFocus("JSON text")
	d.Key("End", "Left", "Left")
	for _, typed := range [][2]string{{"berg", "Iceberg"}, {" lettuce", "Iceberg lettuce"}} {
		d.Type(typed[0])
		d.awaitText(typed[1])
		d.awaitNoText("checking")
	}
	d.save()
	if got := fixture.Read(t, dir)["towers/frost.json"]; got != `{"name": "Iceberg lettuce"`+rest {
		t.Errorf("saved %.40q", got)
	}
	d.Key("ctrl+z")
	d.awaitNoText("Iceberg")
}

func TestTheLayoutAndTheRecentProjectsOutliveAKill(t *testing.T) {
	display := xtest.Start(t, 1280, 720)
	d := startEditorOn(t, display, lane().Write(t))
	d.click("Record stages/lane", "Kind towers")
	var file string
	d.Await("the layout to be written", func() bool {
		found, _ := filepath.Glob(filepath.Join(d.Home(), ".config", "fyne", "*", "layout.json"))
		file = strings.Join(found, "")
		places := layout.Load(file).Places
		return len(places) > 0 && len(places[0].Folded) > 0
	})
	pid, err := strconv.Atoi(strings.TrimSpace(d.Do("getwindowfocus", "getwindowpid")))
	check(t, err)
	editor, err := os.FindProcess(pid)
	check(t, err)
	check(t, editor.Kill())
	<-d.ended
	// As if it had been on a larger screen.
	check(t, layout.Update(file, func(m *layout.Memory) { m.Window.Width, m.Window.Height, m.Window.Inspector = 3800, 2100, 3000 }))

	d = startEditorOn(t, display)
	recent := "Recent " + filepath.Base(layout.Load(file).Places[0].Dir)
	d.tabTo(recent)
	d.Key("Return")
	d.awaitText("Stage · lane")
	s := d.look()
	if _, shown := s.Widgets["Record towers/arrow"]; shown {
		t.Error("the towers are no longer folded")
	}
	for _, name := range []string{"Search", "Stage view", "Field /name", "Problems tab"} {
		if box := s.Widgets[name].Box; box.Empty() || !box.In(image.Rect(0, 0, 1280, 720)) {
			t.Errorf("%s is at %v", name, box)
		}
	}
}

func TestWhatIsTypedAfterTabOrANewEffectGoesIntoTheNextField(t *testing.T) {
	dir := lane().Write(t)
	d := startEditor(t, dir)
	d.click("Record stages/lane")
	d.write("Field /lives", "115")
	d.Key("Tab")
	d.awaitFocus("Field /gold")
	d.Type("2480")
	d.Key("shift+Tab")
	d.awaitFocus("Field /lives")
	d.click("Field /theme", "Option Snow")
	d.Key("shift+Tab")
	d.awaitFocus("Field /protect")

	d.click("Record towers/arrow", "Add component", "Option Rules", "Add to /components/rules", "Option It fires")
	rule, _, _ := strings.Cut(strings.TrimPrefix(d.named("Field /components/rules/"), "Field "), "/when")
	d.click("Add to " + rule + "/if")
	d.write("Search options", "its health")
	d.Key("Return")
	d.awaitFocus("Field " + rule + "/if/0/formula")
	d.Type("game.gold < 50")
	d.Key("Return")
	d.click("Add to "+rule+"/do", "Option Heal")
	d.awaitFocus("Field " + rule + "/do/0/amount")
	d.Type("12")
	d.save()
	saved := fixture.Read(t, dir)
	if stage := saved["stages/lane.json"]; !strings.Contains(stage, `"lives": 115`) || !strings.Contains(stage, `"gold": 2480`) ||
		!strings.Contains(saved["towers/arrow.json"], `"amount": 12`) || !strings.Contains(saved["towers/arrow.json"], `"formula": "=game.gold < 50"`) {
		t.Errorf("the files hold %v", saved)
	}
}
