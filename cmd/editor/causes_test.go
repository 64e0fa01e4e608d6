//go:build cgo

package main

import (
	"strings"
	"testing"
)

func TestABurnIsFollowedBackToTheRuleThatLitIt(t *testing.T) {
	files := closeCall()
	files["statuses/burn.json"] = `{"name": "Burning", "duration": 1, "damagePerSecond": 1}`
	files["towers/arrow.json"] = strings.Replace(files["towers/arrow.json"], `{"weapon"`,
		`{"rules": {"kindle": {"when": {"event": "hit"}, "do": [{"effect": "apply", "status": "burn", "on": {"who": "victim"}}]}}, "weapon"`, 1)
	files["enemies/grunt.json"] = strings.Replace(files["enemies/grunt.json"], `"health"`,
		`"rules": {"mend": {"when": {"event": "statusStart"}, "do": [{"effect": "heal", "amount": 5}]}}, "health"`, 1)
	d := startEditor(t, files.Write(t))
	d.click("Events tab", "Play")
	d.named("Leak at ")
	d.click("Event 5")
	d.awaitText("because Mend of Grunt ran")
	d.Do("click", "--repeat", "12", "5") // the causes have pushed the leak out of view
	d.click(d.named("Leak at "))
	d.awaitText("It took 27 in 3 hits plus 2 through statuses and was healed by 5")
	d.click("Hit 3")
	d.awaitText("because Arrow used its Weapon")
	d.click("Cause 2")
	d.awaitText("When it hits, apply Burning")
}

func TestTheRangePausesAtAFormulaAndSaysWhy(t *testing.T) {
	files := closeCall()
	files["enemies/grunt.json"] = strings.Replace(files["enemies/grunt.json"], `"health"`,
		`"rules": {"mend": {"when": {"event": "hurt"}, "do": [{"effect": "heal", "amount": 1}]}}, "health"`, 1)
	d := startEditor(t, files.Write(t))
	d.click("Record enemies/grunt", "Show the rules")
	d.click(d.named("Pause when"))
	d.Type("self.health.share < 50%")
	d.Key("Return")
	const paused = "Paused: self.health.share < 50% became true for Grunt"
	d.awaitText(paused)
	d.click("Don't pause for this")
	d.awaitNoText(paused)
	d.awaitText("Pause when a formula is true")
}
