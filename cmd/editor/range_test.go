//go:build cgo

package main

import (
	"image"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/towersmith/towersmith/internal/testkit/fixture"
)

func shootingRange() fixture.Files {
	files := lane()
	files["enemies/imp.json"] = `{"name": "Imp", "components": {"look": {"tint": "#f0f"}, "health": {"max": 40}, "walker": {"speed": 1}}}`
	files["enemies/knight.json"] = `{"name": "Knight", "components": {"health": {"max": 40}, "armor": {"flat": 5}, "walker": {"speed": 1}}}`
	files["towers/bow.json"] = `{"components": {"buildable": {"cost": 50}, "weapon": {"range": 3, "cooldown": 1, "damage": 10}}}`
	files["towers/sharp.json"] = `{"trait": true, "components": {"weapon": {"damage": 1}}}`
	return files
}

// figure returns the texts of one of the range's figures: its value, and perhaps its change.
func (s snapshot) figure(label string) []string {
	i := slices.Index(s.Texts, label)
	if i < 0 {
		return nil
	}
	// The probe lists each text once as a widget, and once as its line.
	return slices.Compact(slices.Clone(s.Texts[i:]))[1:3]
}

func (d *designer) awaitFigure(label string, want ...string) {
	d.t.Helper()
	d.Await(label+" to be "+strings.Join(want, " "), func() bool {
		got := d.look().figure(label)
		return len(got) >= len(want) && slices.Equal(got[:len(want)], want)
	})
}

func TestTheRangeFollowsADraggedNumber(t *testing.T) {
	dir := shootingRange().Write(t)
	d := startEditor(t, dir)
	d.click("Record towers/bow")
	d.awaitFigure("Damage a second", "10", "")
	d.awaitFigure("Hits to kill", "4")
	d.awaitFigure("Seconds to kill", "3")
	d.awaitFigure("Damage for 100 gold", "20")
	d.Await("the enemy to walk by", func() bool { _, seen := findColour(d.Screen(), d.find("Stage view"), magenta); return seen > 100 })

	label := centre(d.find("Label /components/weapon/damage"))
	d.Hold(label, label.Add(image.Pt(30, 0)))
	d.awaitFigure("Damage a second", "15", "+5")
	d.Move(label.Add(image.Pt(60, 0)))
	d.awaitFigure("Damage a second", "20", "+10")
	d.awaitFigure("Hits to kill", "2", "−2")
	d.Do("mouseup", "1")

	d.click("Range enemy", "Option Knight")
	d.awaitFigure("Damage a second", "15", "")
	d.click("Record towers/sharp")
	d.awaitText("not complete by itself")
	d.click("Record enemies/imp")
	d.awaitText("Imp was killed.")
	d.click("Record towers/bow")
	d.awaitText("Knight was killed.")

	d.write("Field /components/weapon/damage", "x")
	d.awaitText("The range goes on with the last good version.")
	d.awaitFigure("Damage a second", "15")
	d.write("Field /components/weapon/damage", "10")
	d.awaitFigure("Damage a second", "5")
	d.save()
	if diff := cmp.Diff(shootingRange(), fixture.Read(t, dir)); diff != "" {
		t.Errorf("the range has left a trace:\n%s", diff)
	}
}

func TestTheRangeGivesWayToPlacingAndToPlaying(t *testing.T) {
	dir := shootingRange().Write(t)
	d := startEditor(t, dir)
	d.click("Record towers/bow", "Show the stage")
	d.find("Place entities")
	spot := d.tiles(3.5, 0.5)[0]
	d.click("Show the range")
	d.find("Range enemy")
	d.Drag(centre(d.find("Record towers/bow")), spot)

	d.click("Place entities", "Record towers/arrow")
	d.Click(d.tiles(5.5, 3.5)[0])
	d.save()
	text := strings.Join(strings.Fields(fixture.Read(t, dir)["stages/lane.json"]), " ")
	for _, want := range []string{`"entity": "bow", "at": [3.5, 0.5]`, `"entity": "arrow", "at": [5.5, 3.5]`} {
		if !strings.Contains(text, want) {
			t.Errorf("%s is not in %s", want, text)
		}
	}

	d.click("Play", "Record enemies/imp")
	d.find("Field /components/walker/speed")
	if _, shown := d.look().Widgets["Range tower"]; shown {
		t.Error("selecting a record has ended the game")
	}
	d.click("Stop")
	d.awaitText("Imp was killed.")
}

func TestAllOfTheRangesPickersFitTheWindow(t *testing.T) {
	files := shootingRange()
	files["components/keen.json"] = `{"type": "object", "x-gives": {"weapon": {"critChance": 0.5}}}`
	files["towers/bow.json"] = `{"components": {"weapon": {"range": 3, "cooldown": 1, "damage": 10}, "keen": {}}, "levels": {"2": {"cost": 1}}}`
	d := startEditor(t, files.Write(t))
	d.click("Record towers/bow")
	before := d.find("Pause the range")
	d.goTo("keen component")
	d.find("Range bearer")
	d.find("Range level")
	if after := d.find("Pause the range"); after != before {
		t.Errorf("the bar's end has moved from %v to %v", before, after)
	}
}
