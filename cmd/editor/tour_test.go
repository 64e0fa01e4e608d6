//go:build cgo

package main

import (
	"image"
	"testing"
)

// inView returns a point of the stage view, by shares of its width and height.
func (d *designer) inView(x, y float64) image.Point {
	view := d.find("Stage view")
	return view.Min.Add(image.Pt(int(x*float64(view.Dx())), int(y*float64(view.Dy()))))
}

func TestTheTourLeadsANewcomerToATowerThatFights(t *testing.T) {
	d := startEditor(t)
	d.click("Take the tour")
	d.awaitText("1 of 6")
	d.click("New tower")
	d.write("Name", "Mine")
	d.Key("Return")
	d.awaitText("2 of 6")
	d.click("Add component", "Option Weapon")
	d.awaitText("3 of 6")
	d.click("Play")
	d.awaitText("4 of 6")
	d.Click(d.inView(0.53, 0.41))
	d.awaitText("5 of 6")
	label := centre(d.find("Label /components/weapon/damage"))
	d.Drag(label, label.Add(image.Pt(40, 0)))
	d.awaitText("6 of 6")
	d.click("End the tour")
	d.Await("the tour to end", func() bool { return !d.look().shows("6 of 6") })
}

func TestF1ExplainsWhatIsSelected(t *testing.T) {
	d := startEditor(t, lane().Write(t))
	explains := func(text string) {
		t.Helper()
		d.Key("F1")
		d.find("Open the manual")
		d.awaitText(text)
		d.Key("Escape")
	}
	d.click("Record towers/arrow")
	explains("Tower: arrow")
	d.click("Field /components/weapon/cooldown")
	explains("Weapon: Cooldown")
	d.click("Record stages/lane", "Stage view")
	explains("The stage canvas")
}
