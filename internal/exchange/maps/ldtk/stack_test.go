package ldtk

import (
	"fmt"
	"image"
	"maps"
	"math/rand/v2"
	"strings"
	"testing"
)

func TestOverlappingTilesKeepTheirOrder(t *testing.T) {
	gen, files := rand.New(rand.NewPCG(1, 2)), folder(t)
	paint := func(picture map[image.Point]int, corner image.Point, cell int) {
		for i := range 16 * 16 {
			picture[corner.Add(image.Pt(i%16, i/16))] = cell
		}
	}
	for range 40 {
		var list []string
		want, got := map[image.Point]int{}, map[image.Point]int{}
		for range 30 {
			px, cell := image.Pt(gen.IntN(12)*4-4, gen.IntN(12)*4-4), gen.IntN(4)
			list = append(list, fmt.Sprintf(`{"px": [%d, %d], "src": [%d, %d]}`, px.X, px.Y, cell%2*16, cell/2*16))
			paint(want, px, cell)
		}
		m, err := Read([]byte(`{"defs": {"tilesets": [{"relPath": "a.svg", "tileGridSize": 16}]}, "levels": [{"pxWid": 48, "pxHei": 48,
			"layerInstances": [{"__gridSize": 8, "autoLayerTiles": [`+strings.Join(list, ",")+`]}]}]}`), files, "")
		if err != nil {
			t.Fatal(err)
		}
		for _, l := range m.Layers {
			for y, row := range l.Rows {
				for x, tile := range row {
					if tile.Cell > 0 {
						paint(got, image.Pt(8*x+int(8*l.Offset.X), 8*y+int(8*l.Offset.Y)-8), int(tile.Cell)-1)
					}
				}
			}
		}
		if !maps.Equal(want, got) {
			t.Fatal("another tile is on top in", list)
		}
	}
}
