//go:build cgo

package main

import (
	"image"
	"os"
	"path/filepath"
	"testing"
)

// TestScreenshots takes the manual's pictures, into the folder that SCREENSHOTS names.
func TestScreenshots(t *testing.T) {
	folder := os.Getenv("SCREENSHOTS")
	if folder == "" {
		t.Skip(`"make screenshots" runs this`)
	}
	d := startEditor(t)
	d.click("Edit starter", "Record towers/cannon", "Heading /components/look", "Play")
	view := d.find("Stage view")
	at := func(x, y float64) image.Point {
		return view.Min.Add(image.Pt(int(x*float64(view.Dx())), int(y*float64(view.Dy()))))
	}
	d.Click(at(0.53, 0.41))
	d.Key("2")
	d.Click(at(0.37, 0.53))
	d.Key("Escape", "f")
	d.Move(image.Pt(600, 10))
	d.awaitText("0:35")
	d.Save(filepath.Join(folder, "playing.png"))

	d.Key("F8")
	d.Move(centre(d.find("Record towers/cannon")))
	d.Do("click", "--repeat", "12", "--delay", "10", "5") // the library makes only the rows in view
	d.click("Record stages/pinewood", "Heat map of a tower's cover", "Draw paths")
	d.Move(image.Pt(600, 10))
	d.look()
	d.Save(filepath.Join(folder, "drawing.png"))
}
