//go:build cgo

package main

import (
	"image"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/towersmith/towersmith/internal/testkit/fixture"
)

// shortLoss is a game that one runner ends after five seconds, unless a tower stops it.
func shortLoss() fixture.Files {
	files := lane()
	files["towers/arrow.json"] = `{"name": "Arrow", "levels": {"keen": {"cost": 5}},
		"components": {"buildable": {"cost": 10}, "weapon": {"range": 30, "cooldown": 0.1, "damage": 100}}}`
	files["enemies/runner.json"] = `{"name": "Runner", "components": {"look": {"tint": "#f0f"}, "health": {"max": 30}, "walker": {"speed": 4}}}`
	files["cards/luck.json"] = `{"name": "Luck"}`
	files["stages/lane.json"] = strings.Replace(files["stages/lane.json"], "{\n",
		`{"lives": 1, "gold": 100, "waves": [{"wait": 1, "groups": [{"enemy": "runner", "count": 1}]}, {"wait": 600, "groups": [{"enemy": "runner", "count": 1}]}],`+"\n", 1)
	return files
}

func loseAGame(t *testing.T) *designer {
	t.Helper()
	d := startEditor(t, shortLoss().Write(t))
	d.click("Record enemies/runner", "Play")
	d.awaitText("The game is lost.")
	return d
}

// onTimeline returns where a second of a game's first thirty is.
func (d *designer) onTimeline(second float64) image.Point {
	box := d.find("Timeline").Inset(7)
	return image.Pt(box.Min.X+int(float64(box.Dx())*second/30), centre(box).Y)
}

func (d *designer) awaitNoText(text string) {
	d.t.Helper()
	d.Await("the end of the text "+text, func() bool { return !d.look().shows(text) })
}

func (d *designer) awaitPausedAt(what string, holds func(tick int) bool) (tick int) {
	d.t.Helper()
	d.Await(what, func() bool {
		tick = d.pausedTick(-1)
		return holds(tick)
	})
	return tick
}

// buildFirst builds the first tower of the build bar above the road, with the keys and a click.
func (d *designer) buildFirst() {
	view := d.find("Stage view")
	d.Click(image.Pt(view.Min.X+4, centre(view).Y))
	d.Key("1")
	d.Click(centre(view).Sub(image.Pt(20, 60)))
}

func TestALostGameIsRewoundAndPlayedOn(t *testing.T) {
	d := loseAGame(t)
	d.Move(d.onTimeline(5).Sub(image.Pt(3, 7)))
	d.awaitText("Runner leaked with 30 health")
	d.Click(d.onTimeline(1).Add(image.Pt(3, 0)))
	d.awaitPausedAt("the click to snap to the wave", func(tick int) bool { return tick == 60 })

	d.Drag(d.onTimeline(4.5), d.onTimeline(3))
	dragged := d.awaitPausedAt("the drag", func(tick int) bool { return tick > 170 && tick < 184 })
	d.awaitText("In the past.")
	view := d.find("Stage view")
	d.Await("the runner to be halfway, under no end screen", func() bool {
		at, seen := d.findColour(magenta)
		return seen > 100 && at.In(image.Rect(centre(view).X-30, 0, centre(view).X+30, view.Max.Y))
	})
	d.Key("Home", "Down", "Left", "Left", "Right")
	d.awaitPausedAt("the keys", func(tick int) bool { return tick == 59 })
	d.click("Step back one tick (F4)")
	d.awaitPausedAt("the button", func(tick int) bool { return tick == 58 })

	d.Key("space")
	d.awaitText("The game is lost.")

	d.Click(d.onTimeline(3))
	d.awaitPausedAt("the same moment", func(tick int) bool { return tick > dragged-10 && tick < dragged+10 })
	d.buildFirst()
	d.awaitNoText("In the past.")
	d.click("Pause (F6)")
	d.Await("the new future to outlast the old", func() bool { s := d.look(); return s.shows("0:07") || s.shows("0:08") || s.shows("0:1") })
}

func TestAnActionInThePastEndsTheRecordedOnes(t *testing.T) {
	d := loseAGame(t)
	d.Click(d.onTimeline(3))
	d.awaitText("In the past.")
	d.buildFirst()
	d.awaitNoText("In the past.")
	d.Click(d.onTimeline(2))
	d.awaitText("In the past.")
	d.click("Playtest", "Spawn")
	d.Key("Escape", "F6")
	d.awaitText("The game is lost.")
}

func TestEditsReachAPausedAndARewoundGame(t *testing.T) {
	d := loseAGame(t)
	d.Click(d.onTimeline(3))
	d.awaitText("In the past.")
	var usual int
	d.Await("the runner", func() bool { _, usual = d.findColour(magenta); return usual > 100 })
	size := func(what string, holds func(seen int) bool) {
		t.Helper()
		d.Await(what, func() bool { _, seen := d.findColour(magenta); return holds(seen) })
	}
	larger, asItWas := func(seen int) bool { return seen > usual*3/2 }, func(seen int) bool { return seen > usual*3/4 && seen < usual*5/4 }

	label := centre(d.find("Label /components/look/scale"))
	d.Hold(label, label.Add(image.Pt(90, 0)))
	size("the drag to show before it ends", larger)
	d.Do("mouseup", "1")
	d.Key("ctrl+z")
	size("the undo", asItWas)

	d.write("Field /components/look/scale", "2")
	d.Key("Return")
	size("the typed number", larger)
	d.write("Field /components/look/scale", "-")
	d.awaitText("The game goes on as it was.")
	size("the last good version", larger)
	d.Click(d.onTimeline(2))
	size("the past to be as it was", asItWas)
	d.awaitText("The game goes on as it was.")
	d.Key("ctrl+z")
	d.awaitNoText("The game goes on as it was.")
	size("the mended content", larger)
}

func TestAPlaytestStartsLateAndKeepsItsTowers(t *testing.T) {
	files := shortLoss()
	dir := files.Write(t)
	d := startEditor(t, dir)
	d.click("Record enemies/runner", "Playtest")
	d.write("Playtest wave", "3")
	d.awaitText("The wave must be a whole number from 1 to 2.")
	d.write("Playtest wave", "2")
	d.write("Playtest gold", "15")
	d.click("Add a card", "Option Luck", "Endless lives", "Play from here")
	d.awaitText("Wave 2 · 15 gold · 1 card · endless lives")
	d.awaitText("This game began with wave 2 · 15 gold · 1 card")
	d.awaitText("The game is won.")

	// The game's own key restarts it, and a leak then costs no life: so the runner's end wins the stage.
	d.Key("r")
	d.awaitNoText("The game is won.")
	d.awaitText("The game is won.")

	d.Click(d.onTimeline(1))
	d.awaitText("In the past.")
	d.click("Playtest", "Keep these towers")
	d.awaitText("Nothing has been built")
	d.Key("Escape")
	d.buildFirst()
	d.Key("Escape")
	d.Click(centre(d.find("Stage view")).Sub(image.Pt(20, 60)))
	d.Key("u")
	d.click("Playtest", "Keep these towers")
	d.awaitText("Kept the level of 1 upgraded tower.")
	d.Key("Return")
	d.find("Play")
	d.save()
	if text := fixture.Read(t, dir)["stages/lane.json"]; strings.Count(text, `"entity": "arrow"`) != 1 || !strings.Contains(text, `"level": "keen"`) {
		t.Errorf("the stage is now:\n%s", text)
	}
	d.Key("ctrl+z")
	d.Await("the undo", func() bool { return strings.HasPrefix(d.look().Title, "•") })
	d.save()
	if diff := cmp.Diff(files, fixture.Read(t, dir)); diff != "" {
		t.Error(diff)
	}
	d.click("Clear the playtest settings")
	d.awaitText("as a player starts")
}
