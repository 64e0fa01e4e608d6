//go:build cgo

package main

import (
	"testing"

	"github.com/towersmith/towersmith/internal/testkit/fixture"
)

func TestTheCanvasHasTwoFifthsOfTheWindowAndOneKeyGivesItAll(t *testing.T) {
	d := startEditor(t, fixture.Template(t, "starter").Write(t))
	share := func() float64 {
		box := d.look().Widgets["Stage view"].Box
		return float64(box.Dx()*box.Dy()) / (1280 * 720)
	}
	d.goTo("Pinewood")
	d.find("New wave")
	usual := share()
	if usual < 0.4 {
		t.Errorf("with Waves open, the canvas has %.3f of the window", usual)
	}
	d.click("Fit the stage")
	d.Key("w")
	d.Await("the canvas to have all but the menu and the toolbar", func() bool { return share() > 0.9 })
	d.Key("w")
	d.Await("the panels to be back", func() bool { return share() == usual })
	d.Key("w")
	d.goTo("Cannon")
	d.find("Field /components/weapon/damage")
}
