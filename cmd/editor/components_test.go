//go:build cgo

package main

import (
	"strings"
	"testing"

	"github.com/towersmith/towersmith/internal/format/jsondoc"
	"github.com/towersmith/towersmith/internal/testkit/fixture"
	"github.com/towersmith/towersmith/internal/testkit/xtest"
)

func TestAComponentIsMadeOpenedSharedAndTakenFromTheShelf(t *testing.T) {
	files := lane()
	files["enemies/troll.json"] = `{"name": "Troll", "components": {"health": {"max": 90}, "walker": {"speed": 1},
		"rules": {"mend": {"when": {"event": "every", "seconds": 2}, "do": [{"effect": "heal", "amount": "=10% * target.health.max"}]}}}}`
	files["enemies/elder.json"] = `{"name": "Elder", "extends": "troll", "components": {"rules": {"mend": {"when": {"seconds": 1}}}}}`
	files["enemies/bat.json"] = `{"name": "Bat", "components": {"health": {"max": 20}, "walker": {"speed": 2}}}`
	dir := files.Write(t)
	d := startEditor(t, dir)

	d.click("Record enemies/troll", "Show the stage", "Menu /components/rules/mend", "Text Make a component…")
	d.write("Name", "Regrows")
	d.awaitText("Elder changes this")
	d.click("Pick Share")
	d.write("Label of Share", "Share healed")
	d.click("Make component")
	d.click("Open /components/regrows")
	d.awaitText("On Troll: ")
	d.click("Show the stage", "Heading /properties/shareHealed")
	d.write("Field /properties/shareHealed/default", "0.2")
	d.click("Show the JSON")
	d.awaitText("additionalProperties")

	d.click("Show the game", "Record enemies/bat", "Show the stage", "Add component")
	d.click("Option Regrows", "Add component")
	d.write("Search options", "splitting in half when killed")
	d.awaitText("The nearest matches:")
	d.find("Option Splits on death")
	d.write("Search options", "slime smaller")
	d.find("Option Splits on death")
	showcase := d.find("Showcase")
	for range 2 { // the first change may be its appearing
		first := d.Screen()
		d.Await("the picture to move", func() bool {
			_, unlike := xtest.Difference(first, d.Screen(), showcase)
			return unlike > 0.002
		})
	}
	d.Key("Return")
	d.write("Field /components/splits-on-death/count", "3")
	d.click("Record enemies/troll", "Add component")
	d.write("Search options", "slime")
	d.find("Option Splits on death") // the project's copy
	d.Key("Escape")
	d.click("Show the stage")
	d.save()
	d.Await("the window to rest once the picker has closed", func() bool { return d.ask("repaints").Figures["walks"] == 0 })

	project := fixture.Read(t, dir).Load(t)
	for ref, want := range map[string]string{
		"enemies/troll": `{"health": {"max": 90}, "walker": {"speed": 1}, "regrows": {}}`,
		"enemies/elder": `{"regrows": {"every": 1}}`,
		"enemies/bat":   `{"health": {"max": 20}, "walker": {"speed": 2}, "regrows": {}, "splits-on-death": {"count": 3}}`,
	} {
		r := project.Record(ref)
		if got := r.Written().Get("components").String(); !jsondoc.Same(got, want) || len(project.Blockers(r)) > 0 {
			t.Errorf("%s has %s, and the errors %v", ref, got, project.Blockers(r))
		}
	}
	if text := string(project.Text("components/regrows.json")); !strings.Contains(text, `"default": 0.2`) {
		t.Error(text)
	}
}
