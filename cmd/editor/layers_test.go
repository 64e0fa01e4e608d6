//go:build cgo

package main

import (
	"image"
	"strings"
	"testing"

	"github.com/towersmith/towersmith/internal/testkit/fixture"
)

func TestArrangeLayersAndResizeTheStage(t *testing.T) {
	const stage = "stages/lane.json"
	files := lane()
	files["art/a.png"], files["sprites/a.json"] = fixture.Sheet(0), `{"image": "a.png", "cell": [8, 8]}`
	files[stage] = `{"size": [16, 5], "paths": {"main": {"points": [[0, 2.5], [16, 2.5]]}}, "buildSpots": [[0.5, 0.5]],
		"layers": [{"name": "Floor", "sheet": "a", "rows": ["0 1 2", "3 0 1", "2 3 0"]}]}`
	dir := files.Write(t)
	d := startEditor(t, dir)
	d.click("Record stages/lane", "Brush", "Add a layer", "Lock Floor", "Layer Layer 2")
	d.Key("F2")
	d.find("Name")
	d.Type("Roof")
	d.Key("Return")
	d.Drag(centre(d.find("Layer Floor")), centre(d.find("Layer Roof")), centre(d.find("Layer Entities")))
	d.Await("the floor to be on top", func() bool { return d.find("Layer Floor").Min.Y < d.find("Layer Entities").Min.Y })
	d.find("Unlock Floor")
	d.Key("ctrl+z")
	d.Await("the floor to be back", func() bool { return d.find("Layer Floor").Min.Y > d.find("Layer Roof").Min.Y })
	d.find("Unlock Floor")
	d.click("Hide Roof", "Layer Roof")
	d.Key("shift+Down")
	slider := d.find("Layer opacity")
	d.Drag(centre(slider).Add(image.Pt(slider.Dx()/4, 0)), centre(slider))
	d.awaitText("50%")
	d.click("More for the layer")
	d.click("Text Offset, tint and more…")
	d.find("Field /layers/1/opacity")

	d.click("Whole record", "Resize from any side…")
	d.write("Width", "15")
	d.click("Keep at the top right")
	d.awaitText("This cuts off 3 painted tiles.")
	d.click("Delete what is left outside", "Resize")
	d.Await("the narrower stage", func() bool { return d.look().Widgets["Width"].Box.Empty() })
	d.save()
	text := strings.Join(strings.Fields(fixture.Read(t, dir)[stage]), "")
	want := `{"size":[15,5],"paths":{"main":{"points":[[-1,2.5],[15,2.5]]}},"layers":[{"name":"Floor","sheet":"a","rows":["12","01","30"]},` +
		`{"name":"Roof","sheet":"a","rows":["","","","",""],"hidden":true,"opacity":0.5}]}`
	if text != want {
		t.Errorf("got  %s\nwant %s", text, want)
	}
}
