//go:build cgo

package main

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/towersmith/towersmith/internal/testkit/fixture"
)

func TestAFailedPlaytestOpensAtItsFirstDifferenceAndIsAccepted(t *testing.T) {
	files := ambush()
	files["playtests/holds.json"] = `{"name": "Holds", "stage": "lane", "expect": {"outcome": "won", "lives": {"min": 3}},
		"replay": [{"time": 0, "do": "build", "entity": "arrow", "at": [8.5, 1.5]}]}`
	dir := files.Write(t)
	d := startEditor(t, dir)
	d.click("Record towers/arrow")
	d.write("Field /components/weapon/damage", "1")
	d.awaitText("Playtests: 1 failed")
	d.click("Problem 1")
	d.awaitText("rat has 29 of 30 health. Before, it had 20 of 30 health.")
	d.awaitText("Weapon › Damage: 10 → 1")
	if tick := d.pausedTick(-1); tick < 30 || tick > 70 {
		t.Errorf("it is paused at tick %d, and the first hit comes after a second", tick)
	}
	d.click("Edit 1")
	d.Await("the jump to the field", func() bool { return d.look().Focused == "Field /components/weapon/damage" })

	d.save()
	d.Key("ctrl+w")
	d.click("Recent "+filepath.Base(dir), "Playtests status", "Text Run those not yet run")
	d.awaitText("Playtests: 1 failed")
	d.click("Record playtests/holds")
	d.click("Open the failed playtest")
	d.awaitText("Weapon › Damage: 10 → 1")
	d.click("Accept this result")
	d.awaitText(`Playtest "Holds" passes now.`)
	d.save()
	if text := fixture.Read(t, dir)["playtests/holds.json"]; !strings.Contains(text, `{"outcome": "won", "lives": {"min": 1}}`) {
		t.Errorf("it expects %s", text)
	}
	d.Key("ctrl+z")
	d.awaitText("Playtests: 1 failed")
	d.click("Playtests status", "Text Open Holds")
	d.awaitText("Accepting sets Lives › At least: 3 lives → 1 life.")
	d.awaitText("Weapon › Damage: 10 → 1")
}
