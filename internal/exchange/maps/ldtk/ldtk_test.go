package ldtk

import (
	"fmt"
	"image"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/towersmith/towersmith/internal/exchange/maps/tilemap"
	"github.com/towersmith/towersmith/internal/format/tiles"
	"github.com/towersmith/towersmith/internal/testkit/fixture"
)

const (
	cave = `{"identifier": "Cave", "pxWid": 48, "pxHei": 32, "layerInstances": [
		{"__identifier": "Things", "__gridSize": 16, "entityInstances": [
			{"__identifier": "Gate", "iid": "g", "px": [8, 16], "__pivot": [0.5, 1], "width": 16, "height": 16,
				"__tile": {"tilesetUid": 1, "x": 16, "y": 0, "w": 16, "h": 16}, "fieldInstances": [
				{"__identifier": "way", "__type": "Array<Point>", "__value": [{"cx": 2, "cy": 0}, null, {"cx": 2, "cy": 1}]},
				{"__identifier": "opens", "__type": "EntityRef", "__value": {"entityIid": "d"}},
				{"__identifier": "life", "__type": "Int", "__value": 3}]}]},
		{"__identifier": "Fine", "__gridSize": 8, "__opacity": 0.5, "__pxTotalOffsetX": 4, "__tilesetDefUid": 2, "gridTiles": [{"px": [8, 8], "src": [10, 1], "f": 3}]},
		{"__identifier": "Floor", "__gridSize": 16, "__tilesetDefUid": 1, "autoLayerTiles": [
			{"px": [0, 0], "src": [0, 0]}, {"px": [0, 0], "src": [16, 16], "f": 1}, {"px": [16, 0], "src": [16, 0]}]}]}`
	world = `{"defaultGridSize": 16, "defs": {"tilesets": [
		{"uid": 1, "identifier": "Big", "relPath": "a.svg", "tileGridSize": 16},
		{"uid": 2, "identifier": "Small", "relPath": "a.svg", "tileGridSize": 8, "padding": 1, "spacing": 1}]},
		"levels": [` + cave + `,
			{"identifier": "Apart", "layerInstances": null, "externalRelPath": "world/apart.ldtkl"},
			{"identifier": "Lost", "layerInstances": null, "externalRelPath": "world/lost.ldtkl"}]}`
)

func folder(t testing.TB) *tilemap.Folder {
	return tilemap.NewFolder(fixture.Files{"a.svg": `<svg viewBox="0 0 32 32"/>`, "world/apart.ldtkl": "\ufeff" + cave}.Write(t))
}

func TestALevelReadsTheSameInItsOwnFile(t *testing.T) {
	for _, level := range []string{"", "apart"} {
		m, err := Read([]byte(world), folder(t), level)
		if err != nil {
			t.Fatal(err)
		}
		var got []string
		for _, l := range m.Layers {
			got = append(got, fmt.Sprint(l.Name, " ", l.Offset, l.Step, l.Opacity, len(l.Rows), " ", tiles.FormatRow(l.Rows[len(l.Rows)-1])))
		}
		for _, o := range m.Objects {
			got = append(got, fmt.Sprint(o.Class, " ", o.Middle, o.Line, o.Links))
		}
		want := []string{
			"Floor {0 0} 1 1 1 0 1", "Floor {0 0} 1 1 1 3h", "Fine {0.25 0} 0.5 0.5 2 . 1hv",
			"Gate {0.5 0.5} [] [{opens d}]", "Gate.way {2.5 1.5} [{0.5 0.5} {2.5 0.5} {2.5 1.5}] []",
		}
		if diff := cmp.Diff(want, got) + cmp.Diff("Fields are skipped: Gate.life.", m.Notes[1]); diff != "" || m.Size != image.Pt(3, 2) || m.Objects[0].Pictures[0].Cell != 1 {
			t.Error(level, m.Size, diff)
		}
	}
}

func TestRefusals(t *testing.T) {
	for _, c := range []struct{ text, level, want string }{
		{world[:300], "", "cut short at line 4"},
		{world, "Cove", `Did you mean "Cave"?`},
		{world, "Lost", "world/lost.ldtkl: it is missing"},
		{cave, "", "import the .ldtk file"},
		{strings.Replace(world, "48", "480000", 1), "", "30000 × 2 tiles"},
		{strings.Replace(world, `"__gridSize": 8`, `"__gridSize": 0`, 1), "", `layer "Fine" has a grid of 0`},
	} {
		if _, err := Read([]byte(c.text), folder(t), c.level); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("got %v, want %q", err, c.want)
		}
	}
}

func FuzzRead(f *testing.F) {
	f.Add(world, "")
	f.Add(world, "Apart")
	files := folder(f)
	f.Fuzz(func(t *testing.T, text, level string) {
		if m, err := Read([]byte(text), files, level); err == nil && (min(m.Size.X, m.Size.Y) < 1 || max(m.Size.X, m.Size.Y) > tilemap.MaxSide) {
			t.Fatal("the size is", m.Size)
		}
	})
}
