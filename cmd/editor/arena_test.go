//go:build cgo

package main

import (
	"image"
	"strings"
	"testing"

	"github.com/towersmith/towersmith/internal/project/workspace"
	"github.com/towersmith/towersmith/internal/testkit/fixture"
)

func playerBlue(r, g, b int) bool { return b > 190 && r < 90 && g < 160 }

func chaserGreen(r, g, b int) bool { return g > 170 && r < 90 && b < 90 }

// untimedArena is the template with no clock to race: in place of the waves, one
// chaser stands still to the right of the player, and its death wins the stage.
func untimedArena(t *testing.T) string {
	t.Helper()
	sample, err := workspace.OpenTemplate("arena")
	check(t, err)
	project := sample.Project()
	files := fixture.Files{"project.json": string(project.Text("project.json"))}
	for _, r := range project.Records() {
		files[r.File()] = string(project.Text(r.File()))
	}
	files["stages/range.json"] = `{"extends": "arena", "order": 1, "goal": {"type": "clear"}, "waves": null, "placed": [
		{"entity": "player", "at": [12, 7]},
		{"entity": "chaser", "at": [22, 7], "components": {"walker": {"speed": 0}}}]}`
	return files.Write(t)
}

// awaitPlayer waits until the player is seen somewhere that suits.
func (d *designer) awaitPlayer(what string, suits func(image.Point) bool) (at image.Point) {
	d.t.Helper()
	view := d.find("Stage view")
	view.Min.Y += 40 // under the top bar, which has a portrait
	d.Await(what, func() bool {
		var seen int
		at, seen = findColour(d.Screen(), view, playerBlue)
		return seen > 100 && suits(at)
	})
	return at
}

// awaitSeconds waits for the game's own clock to go on by more than a second.
func (d *designer) awaitSeconds() {
	d.t.Helper()
	seen := map[string]bool{}
	d.Await("the clock to go on", func() bool {
		for _, text := range d.look().Texts {
			if before, after, _ := strings.Cut(text, ":"); len(before) == 1 && len(after) == 2 {
				seen[text] = true
			}
		}
		return len(seen) > 2
	})
}

func anywhere(image.Point) bool { return true }

func TestArenaIsPlayedWithKeysAndMouse(t *testing.T) {
	d := startEditor(t, untimedArena(t))
	d.click("Record stages/range", "Play")
	d.Await("the game to have the keyboard", func() bool { return d.look().Focused == "Stage view" })
	start := d.awaitPlayer("the player", anywhere)
	var target image.Point
	d.Await("the chaser", func() bool {
		var seen int
		target, seen = d.findColour(chaserGreen)
		return seen > 50
	})
	tile := float64(target.X-start.X) / 10
	near := func(x, y float64) func(image.Point) bool {
		goal := start.Add(image.Pt(int(x*tile), int(y*tile)))
		return func(at image.Point) bool { return at.In(image.Rect(-5, -5, 5, 5).Add(goal)) }
	}

	// Each walk ends at a wall or an edge, so it doesn't matter how late the key comes up.
	for _, walk := range []struct {
		key  string
		x, y float64
	}{{"w", 0, -3.5}, {"s", 0, 3.5}, {"a", -4.5, 3.5}, {"Right", 4.5, 3.5}} {
		d.Do("keydown", walk.key)
		d.awaitPlayer("a walk with "+walk.key, near(walk.x, walk.y))
		d.Do("keyup", walk.key)
	}

	// A key that comes up elsewhere is let go. Were it still held, the restarted player would walk off.
	d.Do("keydown", "a")
	d.awaitPlayer("a walk back", near(-4.5, 3.5))
	d.click("Search")
	d.Await("the game to lose the keyboard", func() bool { return d.look().Focused == "Search" })
	d.Do("keyup", "a")
	d.click("Restart")
	d.awaitSeconds()
	d.awaitPlayer("the player to stand at the start", near(0, 0))

	// One press, held and dragged onto the chaser, fires the three shots that it takes.
	gold := func(r, g, b int) bool { return r > 220 && g > 170 && b < 110 }
	_, before := d.findColour(gold)
	d.Hold(image.Pt(start.X-int(3*tile), start.Y), target)
	d.Await("the gold of a victory", func() bool {
		_, seen := d.findColour(gold)
		return seen > before+150
	})
	d.Do("mouseup", "1")
}

func TestTheArenaTemplatePlaysAsItIs(t *testing.T) {
	d := startEditor(t)
	d.click("Play arena")
	d.Await("the game to have the keyboard", func() bool { return d.look().Focused == "Stage view" })
	// On a slow machine the player may have fallen by now. R then starts again, and else does nothing.
	d.Do("keydown", "d")
	d.Await("the player to walk right, with a chaser on the field", func() bool {
		d.Key("r")
		at, player := d.findColour(playerBlue)
		_, chasers := d.findColour(chaserGreen)
		return player > 100 && chasers > 50 && at.X > centre(d.find("Stage view")).X+100
	})
	d.Do("keyup", "d")
}

func TestTheStepButtonLeavesACardToThePlayer(t *testing.T) {
	d := startEditor(t, fixture.Files{
		"cards/a.json":  `{"modifiers": {"weapon.damage": {"add": 1}}}`,
		"stages/s.json": `{"size": [8, 5], "rules": {"gift": {"when": {"event": "appear"}, "do": [{"effect": "xp", "amount": 10}]}}}`,
	}.Write(t))
	d.click("Play")
	d.awaitText("pick a card")
	d.Key("F7", "F7", "F7")
	if tick := d.pausedTick(-1); tick != 1 || !d.look().shows("pick a card") {
		t.Errorf("steps went past the offer, to tick %d", tick)
	}
	d.Key("1", "F7")
	if tick := d.pausedTick(1); tick != 2 {
		t.Errorf("a pick and a step went to tick %d", tick)
	}
}
