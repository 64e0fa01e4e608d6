//go:build cgo

package main

import (
	"strings"
	"testing"

	"github.com/towersmith/towersmith/internal/testkit/fixture"
)

// closeCall is a stage on which one grunt takes three hits of 10, less 1 armor, and leaks with 3 of its 30 health.
func closeCall() fixture.Files {
	return fixture.Files{
		"towers/arrow.json":  `{"name": "Arrow", "components": {"weapon": {"range": 3, "cooldown": 0.5, "damage": 10, "delivery": {"type": "instant"}}}}`,
		"enemies/grunt.json": `{"name": "Grunt", "components": {"health": {"max": 30}, "armor": {"flat": 1}, "walker": {"speed": 4}}}`,
		"stages/lane.json": `{"size": [12, 5], "paths": {"main": {"points": [[0, 2.5], [12, 2.5]]}}, "placed": [{"entity": "arrow", "at": [5.5, 1.5]}],
			"waves": [{"wait": 0, "groups": [{"enemy": "grunt", "count": 1}]}]}`,
	}
}

// named waits for a widget whose name begins so, and returns the whole name.
func (d *designer) named(prefix string) (name string) {
	d.t.Helper()
	d.Await(prefix, func() bool {
		for name = range d.look().Widgets {
			if strings.HasPrefix(name, prefix) {
				return true
			}
		}
		return false
	})
	return name
}

func TestALeakIsExplainedAndTwoMoreDamageStopsIt(t *testing.T) {
	d := startEditor(t, closeCall().Write(t))
	d.click("Record enemies/grunt", "Events tab", "Play")
	d.click(d.named("Leak at "))
	d.awaitText("with 3 of 30 health left.")
	d.awaitText("It took 27 in 3 hits")
	d.awaitText("10, − 1 armor = 9")

	const damage = "Field /components/weapon/damage"
	d.click("What would stop it?")
	d.find("Leaks in wave 1: 1, then 1")
	d.Await("the tower's damage to have the keyboard", func() bool { return d.look().Focused == damage })
	d.write(damage, "12")
	d.find("Leaks in wave 1: 1, then 0")
	d.awaitText("No leaks now")
	d.awaitText("Arrow: Damage from 10 to 12.")
	d.awaitText("That Grunt: before, it leaks with 3 health. After, it dies at")

	d.write(damage, "-")
	d.awaitText("This is with the last content that had no error.")
	d.write(damage, "12")
	d.Await("the error to go", func() bool { return !d.look().shows("had no error") })

	d.click("From the start", "Inspect tab")
	d.awaitText("Died at")
	d.awaitText("12, − 1 armor = 11")
	d.click("What if tab")
	d.find("Leaks in wave 1: 1, then 0")
	d.click("Keep as before")
	d.find("Leaks in wave 1: 0, then 0")
}

func TestAClickInTheGameLeadsToAModifierAndFiltersTheEvents(t *testing.T) {
	files := closeCall()
	files["towers/arrow.json"] = strings.Replace(files["towers/arrow.json"], `{"weapon"`, `{"look": {"tint": "#f0f"}, "weapon"`, 1)
	files["cards/heavy.json"] = `{"name": "Heavy bolts", "modifiers": {"weapon.damage": {"add": 2}}}`
	files["stages/lane.json"] = strings.Replace(files["stages/lane.json"], `{"size"`, `{"goal": {"type": "none"}, "cards": {"heavy": 1}, "size"`, 1)
	d := startEditor(t, files.Write(t))
	d.click("Events tab", "Play")
	d.awaitText("Grunt died")
	tower, _ := d.findColour(magenta)
	d.Click(tower)
	d.awaitText("12 = 10 + 2 Heavy bolts")
	d.awaitText("It dealt 30 in 3 hits")
	d.click("Fact 3")
	d.find("Field /modifiers/weapon.damage/add")
	d.awaitText("It dealt 30 in 3 hits")

	d.click("Events tab", "Entity of event", "Option Grunt")
	d.awaitText("1 of 2 events")
	d.click("Event 1", "Inspect tab")
	d.awaitText("Dies at")
}
