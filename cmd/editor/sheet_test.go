//go:build cgo

package main

import (
	"image"
	"maps"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/towersmith/towersmith/internal/testkit/fixture"
)

// armoury has a tower, its heir, another tower, and an enemy.
func armoury() fixture.Files {
	files := lane()
	files["towers/arrow.json"] = `{"name": "Arrow tower", "components": {"buildable": {"cost": 45}, "weapon": {"range": 3, "cooldown": 0.7, "damage": 9.5}}}`
	files["towers/frost.json"] = `{"name": "Frost", "extends": "arrow"}`
	files["towers/gun.json"] = `{"name": "Gun", "components": {"buildable": {"cost": 100}, "weapon": {"range": 2, "cooldown": 0.1, "damage": 3}}}`
	files["enemies/grunt.json"] = `{"name": "Grunt", "components": {"health": {"max": 30}, "walker": {"speed": 1}}}`
	return files
}

// awaitFiles saves, and compares the folder with the armoury after some replacements: file, old, new.
func (d *designer) awaitFiles(dir string, replacements ...[3]string) {
	d.t.Helper()
	want := maps.Clone(armoury())
	for _, r := range replacements {
		want[r[0]] = strings.Replace(want[r[0]], r[1], r[2], 1)
	}
	d.look()
	d.save()
	if diff := cmp.Diff(want, fixture.Read(d.t, dir)); diff != "" {
		d.t.Fatal(diff)
	}
}

func (d *designer) clickWith(key, name string) {
	d.t.Helper()
	at := centre(d.find(name))
	d.Do("keydown", key)
	d.Click(at)
	d.Do("keyup", key)
}

func TestManyCellsChangeAsOneStep(t *testing.T) {
	dir := armoury().Write(t)
	d := startEditor(t, dir)
	d.click("Show the sheet")
	d.Drag(centre(d.find("Cell towers/arrow buildable.cost")), centre(d.find("Cell towers/gun weapon.range")))
	d.clickWith("ctrl", "Column weapon.damage")
	d.awaitText("9 cells selected")
	d.Type("*1.1")
	d.Key("Return")
	d.awaitText("Grunt now takes 3 hits from Arrow tower, not 4.")
	const arrow, gun = "towers/arrow.json", "towers/gun.json"
	d.awaitFiles(dir,
		[3]string{arrow, "45", "50"}, [3]string{arrow, `"range": 3`, `"range": 3.3`}, [3]string{arrow, "9.5", "10.45"},
		[3]string{gun, "100", "110"}, [3]string{gun, `"range": 2`, `"range": 2.2`}, [3]string{gun, `"damage": 3`, `"damage": 3.3`})
	d.Key("ctrl+z")
	d.awaitText("Grunt now takes 4 hits from Arrow tower, not 3.")
	d.awaitFiles(dir)

	d.click("Cell towers/gun weapon.damage")
	d.Key("ctrl+c", "Up", "ctrl+v")
	d.click("Hits to kill page")
	d.awaitText("was 4")
	d.click("Cell towers/frost weapon.damage")
	d.Key("Delete", "Down")
	d.Type("7") // saving takes it, with no Enter
	d.awaitFiles(dir, [3]string{gun, `"damage": 3`, `"damage": 7`})

	d.click("Columns")
	d.write("Search options", "weapon target")
	d.Key("Return", "Escape")
	d.Await("the cells to have the keyboard", func() bool { return d.look().Focused == "Sheet view" })
	d.Key("Return")
	d.click("Option Strongest")
	d.awaitFiles(dir, [3]string{gun, `"damage": 3`, `"damage": 7, "target": "strongest"`})
	d.click("Column menu weapon.damage", "Text Sort lowest first")
	d.Await("the gun to come first", func() bool { return d.find("Row towers/gun").Min.Y < d.find("Row towers/arrow").Min.Y })
	d.write("Filter rows", "damage > 8")
	d.awaitText("2 of 3 rows")
}

func TestAFormulaIsTypedIntoACellWithCompletion(t *testing.T) {
	dir := armoury().Write(t)
	d := startEditor(t, dir)
	d.click("Record towers/arrow", "Show the sheet", "Cell towers/gun weapon.damage")
	d.Type("=3 + game.wa")
	d.find("Suggestions")
	d.Key("Tab")
	d.Type(" * game.gol")
	at := d.find("Suggestions")
	d.Click(at.Min.Add(image.Pt(20, 8)))
	d.Key("Return")
	d.awaitText("=3 + game.wave * game.gold")
	d.click("Cell towers/gun weapon.damage")
	d.Type("x2")
	d.Key("Return")
	d.awaitFiles(dir, [3]string{"towers/gun.json", `"damage": 3`, `"damage": "=(3 + game.wave * game.gold) * 2"`})
}

func TestAGameWaitsBehindTheSheet(t *testing.T) {
	files := armoury()
	files["stages/other.json"] = files["stages/lane.json"]
	files["stages/lane.json"] = strings.Replace(files["stages/lane.json"], "{\n", `{"waves": [{"wait": 600, "groups": [{"enemy": "grunt", "count": 1}]}],`, 1)
	d := startEditor(t, files.Write(t))
	d.click("Record stages/lane", "Play")
	d.find("Stop")
	d.click("Show the sheet", "Show the game")
	paused := d.pausedTick(-1)
	d.Key("ctrl+t")
	d.click("Cell stages/other lives")
	d.Key("ctrl+t")
	if tick := d.pausedTick(-1); tick != paused {
		t.Errorf("the game went from tick %d to %d", paused, tick)
	}
}

func TestSeveralRecordsAreEditedTogether(t *testing.T) {
	dir := armoury().Write(t)
	d := startEditor(t, dir)
	d.click("Record towers/arrow")
	d.clickWith("shift", "Record towers/gun")
	d.awaitText("3 towers")
	d.clickWith("ctrl", "Record towers/frost")
	d.awaitText("2 towers")
	d.awaitText("Mixed: 45 to 100")
	d.write("Field /components/buildable/cost", "+5")
	d.Key("Return")
	d.awaitText("Mixed: 50 to 105")
	d.awaitFiles(dir, [3]string{"towers/arrow.json", "45", "50"}, [3]string{"towers/gun.json", "100", "105"})
	d.Key("ctrl+z")
	d.awaitText("Mixed: 45 to 100")
	d.awaitFiles(dir)
}
