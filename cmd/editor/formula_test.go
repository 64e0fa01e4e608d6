//go:build cgo

package main

import (
	"image"
	"testing"

	"github.com/towersmith/towersmith/internal/testkit/fixture"
)

func TestAFormulaIsTypedWithCompletion(t *testing.T) {
	const damage, reach = "Field /components/weapon/damage", "Field /components/weapon/range"
	const whole = `=min(3 + count(allies(), is(each, "arrow") and each.level >= 2), 6) + game.wave * 10% + game.level`
	dir := lane().Write(t)
	d := startEditor(t, dir)
	d.click("Record towers/arrow")

	d.write(reach, whole) // at speed, past every list that opens
	d.Key("Return")

	d.write(damage, "=se")
	d.awaitText("The one that has this rule")
	d.Key("Tab")
	d.Type("cool")
	d.Key("Tab")
	d.Type(" * game.liv")
	d.Key("Down", "Up", "Return")
	d.Type(" + gol")
	d.Click(d.find("Suggestions").Min.Add(image.Pt(40, 10)))
	d.enter(damage)
	d.Type(" * values.rage")
	d.click("Add value /components/weapon/damage")
	d.write("Value", "0.5")
	d.Key("Return")
	d.awaitText("on the test range")
	d.save()

	project := fixture.Read(t, dir).Load(t)
	weapon := project.Record("towers/arrow").Value().Get("components", "weapon")
	if got := weapon.Get("range").Text(); got != whole {
		t.Errorf("the range is %s", got)
	}
	if got := weapon.Get("damage").Text(); got != "=self.weapon.cooldown * game.lives + game.gold * values.rage" {
		t.Errorf("the damage is %s", got)
	}
	if got := project.Settings().Value().Get("values", "rage").String(); got != "0.5" {
		t.Errorf("the named value is %s", got)
	}
}
