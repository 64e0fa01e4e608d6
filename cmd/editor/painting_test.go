//go:build cgo

package main

import (
	"bytes"
	"image"
	"image/color"
	"image/png"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/towersmith/towersmith/internal/testkit/fixture"
)

func TestPaintTwoLayersAndUndoItAll(t *testing.T) {
	picture, file := image.NewRGBA(image.Rect(0, 0, 23*16, 4*16)), bytes.Buffer{}
	for i := range len(picture.Pix) / 4 {
		x, y := i%picture.Rect.Dx(), i/picture.Rect.Dx()
		picture.SetRGBA(x, y, color.RGBA{uint8(x / 16 * 11), uint8(y * 4), uint8(x % 16 * 16), 255})
	}
	if err := png.Encode(&file, picture); err != nil {
		t.Fatal(err)
	}
	files := plot()
	files["art/tiles.png"], files["sprites/tiles.json"] = file.String(), `{"image": "tiles.png"}`
	dir := files.Write(t)
	d := startEditor(t, dir)
	d.click("Record stages/plot", "Fill", "Tiles of 16 × 16 pixels")
	d.awaitNoText("no cell size")
	palette := d.find("Tile palette")
	cell := func(x, y int) image.Point { // the sheet is fitted to the panel's width
		side := palette.Dx() / 23
		return palette.Min.Add(image.Pt(x*side+side/2, y*side+side/2))
	}
	d.Click(cell(22, 0))
	d.awaitText("Paints a tile on a new layer")
	d.Click(d.tiles(0.5, 0.5)[0])
	d.click("Add a layer")
	d.Drag(cell(1, 1), cell(2, 2))
	d.awaitText("Paints 2 × 2 tiles on Layer 2")
	d.Key("b", "x")
	d.Drag(d.tiles(1.5, 1.5, 3.5, 1.5)...)

	d.tabTo("Tile palette")
	d.Key("Left", "Return", "l")
	d.Drag(d.tiles(0.5, 0.5, 2.5, 0.5)...)
	d.Key("m")
	d.Drag(d.tiles(0.5, 0.5, 1.5, 0.5)...)
	d.Key("ctrl+x", "ctrl+v")
	d.Click(d.tiles(6.5, 0.5)[0])
	d.save()

	text := strings.NewReplacer("\r\n", "", "\t", "").Replace(fixture.Read(t, dir)["stages/plot.json"])
	for _, want := range []string{
		`"rows": [` + strings.Repeat(`"22 22 22 22 22 22 22 22",`, 4),
		`"rows": [". . 47 . . . 47 47",". 25h 24h 25h 24h",". 48h 47h 48h 47h","",""]`,
	} {
		if !strings.Contains(text, want) {
			t.Fatalf("%s is not in\n%s", want, text)
		}
	}
	for range 7 { // the cell size, the fill, the layer, the stamps, the line, the cut, the paste
		d.Key("ctrl+z")
	}
	d.save()
	if diff := cmp.Diff(files, fixture.Read(t, dir)); diff != "" {
		t.Error(diff)
	}
}
