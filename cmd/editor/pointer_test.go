//go:build cgo

package main

import (
	"image"
	"slices"
	"strconv"
	"testing"
)

// The second press begins within the time of a double click, and ends after it.
func TestAClickSoonAfterOneInAFieldCounts(t *testing.T) {
	d := startEditor(t, ambush().Write(t))
	d.click("Balance tab")
	d.write("Games", "2")
	field, run := centre(d.find("Games")), centre(d.find("Run"))
	d.Move(field)
	d.Do("sleep", "1", "click", "1", "mousemove", strconv.Itoa(run.X), strconv.Itoa(run.Y), "mousedown", "1", "sleep", "1", "mouseup", "1")
	d.awaitText("The average bot wins 2 of 2 games")
}

func TestTwoClicksInAFieldSelectAWordAndThreeSelectAll(t *testing.T) {
	d := startEditor(t, lane().Write(t))
	d.click("Record towers/arrow")
	box := d.find("Field /name")
	for clicks, want := range map[string]string{"2": "Short bow", "3": "Short"} {
		// On a busy machine one slow frame can part the clicks, so they are tried again.
		d.Await(clicks+" clicks to give "+want, func() bool {
			d.write("Field /name", "Long bow")
			d.Move(image.Pt(box.Min.X+16, centre(box).Y))
			d.Do("sleep", "0.5", "click", "--repeat", clicks, "--delay", "20", "1")
			d.Type("Short")
			return slices.Contains(d.look().Texts, want)
		})
	}
}

func TestADoubleClickOnRunDoesNotCancel(t *testing.T) {
	d := startEditor(t, ambush().Write(t))
	d.click("Balance tab")
	d.write("Games", "10000")
	d.click("Run", "Run")
	d.awaitText("Playing lane")
	d.click("Cancel")
	d.Await("the games to end", func() bool { return !d.look().shows("Playing lane") })
}
