//go:build cgo

package main

import (
	"image"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/towersmith/towersmith/internal/testkit/fixture"
)

func TestMarkATerrainLayARoadWithItAndUndoItAll(t *testing.T) {
	files := plot()
	files["stages/plot.json"] = "{\r\n\t// to be drawn\r\n\t\"size\": [12, 8],\r\n}\r\n"
	files["sprites/land.json"] = `{"image": "land.svg"}`
	// The inner corners of an island are cyan, and the rest of its tiles blue.
	files["art/land.svg"] = `<svg viewBox="0 0 80 48"><path d="M0 0h80v48H0z" fill="#00f"/><path d="M48 0h32v32H48z" fill="#0ff"/></svg>`
	dir := files.Write(t)
	d := startEditor(t, dir)
	answer := func(field, text string) {
		t.Helper()
		d.awaitFocus(field)
		d.Type(text)
		d.Key("Return")
	}
	d.click("Record sprites/land", "Make a terrain…")
	answer("Name", "Dirt")
	d.click("Layout…")
	answer("Search options", "Kenney")
	d.awaitText("Click, or press the arrows")
	surface := d.find("Stage view")
	d.Click(centre(surface).Sub(image.Pt(surface.Dx()/8, 0)))
	d.Key("Left", "Left", "Down", "Down", "Right", "Right", "Right", "Right", "Return") // a second inside tile, in the last cell
	d.save()
	for _, want := range []string{`"0": "se"`, `"3": "ne sw nw"`, `"12": "nw"`, `"14": "ne se sw nw"`, `"spills": true`} {
		if got := fixture.Read(t, dir)["terrains/dirt.json"]; !strings.Contains(got, want) {
			t.Fatalf("%s is not in\n%s", want, got)
		}
	}

	d.click("Record stages/plot", "Draw paths")
	for _, point := range d.tiles(0, 1.5, 3.5, 1.5, 3.5, 7.9) {
		d.Click(point)
	}
	d.Key("Return", "v")
	d.Click(d.tiles(3.5, 4)[0])
	d.click("Field /paths/main/terrain")
	answer("Search options", "Dirt")
	awaitInnerCornerNear := func(x, y float64) {
		t.Helper()
		d.Await("the road's inner corner", func() bool {
			middle, count := d.findColour(func(r, g, b int) bool { return r < 20 && g > 235 && b > 235 })
			around := d.tiles(x-1.5, y-1.5, x+1.5, y+1.5)
			return count > 100 && middle.In(image.Rectangle{Min: around[0], Max: around[1]})
		})
	}
	awaitInnerCornerNear(3, 2)
	d.Click(d.tiles(10.5, 6.5)[0])
	d.Drag(d.tiles(3.5, 1.5, 3.5, 5.5)...)
	d.Drag(d.tiles(0, 1.5, 0, 5.5)...)
	awaitInnerCornerNear(3, 6)

	const steps = 8 // the terrain, its layout and its tile; two of the path, its road and two drags
	for range steps {
		d.Key("ctrl+z")
	}
	d.save()
	if diff := cmp.Diff(files, fixture.Read(t, dir)); diff != "" {
		t.Error(diff)
	}
}

func TestAStageInOwnTilesIsMadeInOneDialogAndOneUndo(t *testing.T) {
	files := plot()
	files["sprites/land.json"] = `{"image": "land.svg", "cell": [16, 16]}`
	files["art/land.svg"] = `<svg width="80" height="48"><path d="M0 0h80v48H0z" fill="#00f"/><path d="M48 32h16v16H48z" fill="#0f0"/></svg>`
	files["terrains/dirt.json"] = `{"sheet": "land", "tiles": {"6": "ne se sw nw"}}`
	dir := files.Write(t)
	d := startEditor(t, dir)
	d.click("New stage")
	d.awaitFocus("Name")
	d.Type("Delta")
	d.Key("Tab")
	d.Type("25x1400")
	d.Key("Return")
	d.awaitText("up to 1024 × 1024")
	d.awaitFocus("Size")
	d.Type("25x14")
	d.click("From your tiles…")
	sheet := d.find("Sheet land")
	cell := func(x, y int) image.Point { return sheet.Min.Add(image.Pt(2*x+1, 2*y+1).Mul(24)) }
	d.Click(cell(3, 2))
	d.Click(cell(1, 1))
	d.Click(cell(4, 2))
	d.Drag(cell(0, 0), cell(1, 0), cell(2, 0))
	d.Click(cell(1, 0))
	d.click("Create")
	d.find("Record stages/delta")
	d.save()
	project := fixture.Read(t, dir).Load(t)
	stage := project.Record("stages/delta.json")
	const theme = `{"name": "Delta theme", "ground": {"color": "#00ff00", "tile": "land:13", "specks": [{"sprite": "land:0"}, {"sprite": "land:2"}], "density": 0.08}, ` +
		`"road": {"terrain": "dirt"}, "buildSpot": "land:14", "props": ["land:0", "land:2"]}`
	if got := stage.Value().Get("size").String() + project.StageTheme(stage).Value().String(); got != "[25, 14]"+theme {
		t.Errorf("its size and its theme are %s", got)
	}
	d.Key("ctrl+z")
	d.save()
	if diff := cmp.Diff(files, fixture.Read(t, dir)); diff != "" {
		t.Error(diff)
	}
}
