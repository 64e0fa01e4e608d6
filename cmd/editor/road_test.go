//go:build cgo

package main

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/towersmith/towersmith/internal/testkit/fixture"
)

func TestARoadInATerrainFollowsItsPointAndIsUndoneToTheSameBytes(t *testing.T) {
	files := plot()
	files["art/t.svg"] = `<svg xmlns="http://www.w3.org/2000/svg" width="16" height="16"><rect width="16" height="16" fill="#f0f"/></svg>`
	files["sprites/t.json"] = `{"image": "t.svg", "cell": [16, 16]}`
	files["terrains/track.json"] = `{"name": "Track", "sheet": "t", "tiles": {"0": "nw ne se sw"}}`
	dir := files.Write(t)
	d := startEditor(t, dir)
	d.click("Record stages/plot", "Draw paths", "Road terrain", "Option Track")
	for _, point := range d.tiles(0.5, 1.5, 2.5, 1.5) {
		d.Click(point)
	}
	d.Key("Return")
	awaitRoad := func(tiles float64) {
		tile := d.look().Tile
		d.Await("the road", func() bool {
			_, count := d.findColour(func(r, g, b int) bool { return r > 240 && g < 20 && b > 240 })
			return float64(count) > tiles*tile*tile
		})
	}
	awaitRoad(0.8)
	d.Hold(d.tiles(2.5, 1.5, 7.5, 1.5)...)
	awaitRoad(4)
	d.Do("mouseup", "1")
	d.save()
	if text := fixture.Read(t, dir)["stages/plot.json"]; !strings.Contains(text, `"terrain": "track"`) || !strings.Contains(text, "[7.5, 1.5]") {
		t.Fatalf("the stage is\n%s", text)
	}
	d.Key("ctrl+z", "ctrl+z")
	d.save()
	if diff := cmp.Diff(files, fixture.Read(t, dir)); diff != "" {
		t.Error(diff)
	}
}
