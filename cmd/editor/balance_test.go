//go:build cgo

package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/towersmith/towersmith/internal/testkit/fixture"
)

// ambush is lane with a tower to buy, and three waves, of which only the last gets through.
func ambush() fixture.Files {
	files := lane()
	files["towers/arrow.json"] = `{"components": {"buildable": {"cost": 10}, "weapon": {"range": 30, "cooldown": 0.5, "damage": 10}}}`
	files["enemies/rat.json"] = `{"components": {"look": {"tint": "#f0f"}, "health": {"max": 30}, "walker": {"speed": 3}}}`
	files["enemies/ogre.json"] = `{"components": {"health": {"max": 9000}, "walker": {"speed": 1}}}`
	files["stages/lane.json"] = strings.Replace(files["stages/lane.json"], "{\n", `{"gold": 10, "lives": 5, "waves": [
		{"wait": 1, "groups": [{"enemy": "rat", "count": 1}]},
		{"wait": 1, "groups": [{"enemy": "rat", "count": 1}]},
		{"wait": 1, "groups": [{"enemy": "ogre", "count": 2}]}],`, 1)
	return files
}

func TestSweepAStageSaveItsReportAndWatchAGame(t *testing.T) {
	d := startEditor(t, ambush().Write(t))
	d.click("Balance tab")
	d.write("Games", "12")
	d.click("Run")
	d.awaitText("The average bot wins 12 of 12 games")
	d.awaitText("Wave 3 takes 100% of all lives lost.")
	d.click("Towers page")
	d.awaitText("for 10 gold")

	d.click("Report…")
	d.write("Path", "~/lane")
	d.Key("Return")
	d.Await("the report", func() bool {
		page, err := os.ReadFile(filepath.Join(d.Home(), "lane.html"))
		return err == nil && strings.Contains(string(page), "Wave 3 takes 100%")
	})

	d.click("Games page", "Game 2")
	d.find("Stop")
	d.write("Field /components/weapon/damage", "11")
	d.awaitText("Outdated")
}

func TestBalanceAndTuneWorkByMouse(t *testing.T) {
	d := startEditor(t, ambush().Write(t))
	d.click("Balance tab", "Skill", "Option Expert bot")
	d.write("Games", "2")
	d.click("Run")
	d.awaitText("The expert bot wins 2 of 2 games")
	d.click("Tune page", "Tuned record", "Option arrow", "Tuned number", "Option Weapon: Range")
	d.awaitText("Weapon: Range (now 30 tiles)")
	d.click("Tuned number", "Option Buildable: Cost")
	d.awaitText("Buildable: Cost (now 10 gold)")
}

func TestKeepAGameAsAPlaytestAndBreakIt(t *testing.T) {
	files := ambush()
	files["stages/lane.json"] = strings.Replace(files["stages/lane.json"], `"lives": 5`, `"lives": 1`, 1)
	files["enemies/rat.json"] = strings.Replace(files["enemies/rat.json"], `"speed": 3`, `"speed": 30`, 1)
	d := startEditor(t, files.Write(t))
	d.click("Record stages/lane", "Play")
	d.awaitText("1 leak")
	d.click("Playtests status", "Text Keep as a playtest…")
	d.awaitText("check that the game is lost")
	d.write("Name", "Idle")
	d.Key("Return")
	d.find("Record playtests/idle")
	d.awaitText("Playtests: 1 passed")

	d.click("Record stages/lane")
	d.write("Field /lives", "50")
	d.awaitText("Playtests: 1 failed")
	d.click("Playtests status", "Text Show what has failed")
	d.awaitText(`Playtest "Idle" fails: the game should be lost, but it is won`)
	d.click("Problem 1")
	d.find("Field /expect/outcome")
	d.Key("ctrl+z")
	d.awaitText("Playtests: 1 passed")
	d.Key("ctrl+z")
	d.Await("one undo to take the playtest back", func() bool { s := d.look(); return s.shows("No playtests") && !strings.HasPrefix(s.Title, "•") })
}
