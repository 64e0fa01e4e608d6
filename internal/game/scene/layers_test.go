package scene

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"strings"
	"testing"

	"github.com/towersmith/towersmith/internal/game/draw"
	"github.com/towersmith/towersmith/internal/game/paint/soft"
	"github.com/towersmith/towersmith/internal/game/sim"
	"github.com/towersmith/towersmith/internal/testkit/fixture"
)

var (
	pureRed, pureGreen = color.RGBA{R: 255, A: 255}, color.RGBA{G: 255, A: 255}
	pureBlue, pureCyan = color.RGBA{B: 255, A: 255}, color.RGBA{G: 255, B: 255, A: 255}
)

// plainCells is an image with a cell of 8 pixels for each colour.
func plainCells(colours ...color.RGBA) string {
	img := image.NewRGBA(image.Rect(0, 0, 8*len(colours), 8))
	for i := range 64 * len(colours) {
		img.SetRGBA(i/8, i%8, colours[i/64])
	}
	var file bytes.Buffer
	_ = png.Encode(&file, img) // a buffer takes all
	return file.String()
}

// layered is a stage with a road along its second row, and a cyan entity at the start of its fourth.
// Cell 0 of the sheet "a" is red, 1 green, and 2 blinks between blue and green. The sheet "b" is blue.
func layered(t testing.TB, size, layers string) *fieldViewer {
	return watch(t, fixture.Files{
		"art/a.png": plainCells(pureRed, pureGreen, pureBlue, pureCyan), "art/b.png": plainCells(pureBlue), "sprites/b.json": `{"image": "b.png"}`,
		"sprites/a.json":   `{"image": "a.png", "cell": [8, 8], "animations": {"blink": {"cells": [2, 1], "rate": 2, "tile": true}}}`,
		"objects/box.json": `{"components": {"look": {"sprite": "a:3"}}}`,
		"stages/s.json": `{"size": ` + size + `, "goal": {"type": "survive", "seconds": 99}, "paths": {"main": {"points": [[-3, 1.5], [9, 1.5]]}},
			"placed": [{"entity": "box", "at": [0.5, 3.5]}], "layers": [` + layers + `]}`,
	}.Load(t), "s")
}

// column tells the colours on the plain ground, on the road and on the entity.
func (v *fieldViewer) column() string {
	v.picture()
	names := map[color.RGBA]string{pureRed: "red", pureGreen: "green", pureBlue: "blue", pureCyan: "entity"}
	var seen []string
	for _, y := range []float64{0.2, 1.5, 3.5} {
		p := v.Camera.Pixel(sim.Vec{X: 0.5, Y: y})
		name, known := names[v.canvas.RGBAAt(int(p.X), int(p.Y))]
		if !known {
			name = "-"
		}
		seen = append(seen, name)
	}
	return strings.Join(seen, " ")
}

func layerOf(tile, members string) string {
	return fmt.Sprintf(`{"sheet": "a", "rows": [%[1]q, %[1]q, %[1]q, %[1]q]%s}`, tile, members)
}

func TestLayersAreDrawnAtTheirDepth(t *testing.T) {
	const surface, above = `, "depth": "surface"`, `, "depth": "above"`
	for layers, want := range map[string]string{
		layerOf("0", ""):      "red - entity",
		layerOf("0", surface): "red red entity",
		layerOf("0", above):   "red red red",
		layerOf("0", surface) + ", " + layerOf("1", ""):                   "red red entity",
		layerOf("0", surface) + ", " + layerOf("1", surface):              "green green entity",
		layerOf("0", "") + ", " + layerOf("1", above+`, "hidden": true`):  "red - entity",
		layerOf("1:0", surface+`, "sheets": ["b"]`):                       "blue blue entity",
		layerOf("1:0", surface+`, "sheets": ["b"], "repeat": "both"`):     "blue blue entity",
		layerOf("0", above) + ", " + layerOf("1", `, "interleave": true`): "red red red",
	} {
		if got := layered(t, "[6, 4]", layers).run(60).column(); got != want {
			t.Errorf("%s shows %s, want %s", layers, got, want)
		}
	}
}

func TestAnimatedTilesPlayAtTheirDepth(t *testing.T) {
	for members, want := range map[string]string{
		"": "§ - entity", `, "repeat": "both"`: "§ - entity", `, "depth": "surface"`: "§ § entity", `, "depth": "above"`: "§ § §",
	} {
		v := layered(t, "[6, 4]", layerOf("2 0 2h 2d", members)).run(sim.TicksPerSecond + 1)
		for _, colour := range []string{"blue", "green", "blue"} {
			if got, want := v.column(), strings.ReplaceAll(want, "§", colour); got != want {
				t.Errorf("with %s: got %s, want %s", members, got, want)
			}
			fresh := image.NewRGBA(v.canvas.Rect)
			new(soft.Painter).Paint(fresh, v.compose())
			if !bytes.Equal(fresh.Pix, v.canvas.Pix) {
				t.Errorf("with %s, the backdrop that was patched differs from one painted whole", members)
			}
			v.run(sim.TicksPerSecond / 2)
		}
	}
}

func TestABackdropChangesOnlyWithATilesFrame(t *testing.T) {
	for tile, want := range map[string]int{"0": 1, "2": 4} {
		v, seen := layered(t, "[6, 4]", layerOf(tile, "")), map[*draw.List]bool{}
		for range 2*sim.TicksPerSecond - 1 {
			seen[v.run(1).compose().Backdrop] = true
		}
		if len(seen) != want {
			t.Errorf("cell %s had %d backdrops in two seconds, want %d", tile, len(seen), want)
		}
	}
}

// BenchmarkAnimatedTiles paints a frame in which a pond of 6 × 4 tiles moves on, on a stage of 40 × 22.
func BenchmarkAnimatedTiles(b *testing.B) {
	for _, how := range []string{"still", "patched", "whole"} {
		b.Run(how, func(b *testing.B) {
			ground := `{"sheet": "a", "rows": [` + strings.Repeat(`"`+strings.Repeat("0 ", 40)+`", `, 22) + `""]}`
			v := layered(b, "[40, 22]", ground+", "+layerOf("2 2 2 2 2 2", ""))
			v.canvas = image.NewRGBA(image.Rect(0, 0, 1280, 720))
			for b.Loop() {
				if how != "still" {
					v.clock += sim.TicksPerSecond / 2
				}
				frame := v.compose()
				if how == "whole" {
					frame.Revised = nil
				}
				v.painter.Paint(v.canvas, frame)
			}
		})
	}
}
