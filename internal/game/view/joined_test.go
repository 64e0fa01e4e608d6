package view_test

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/format/wang"
	"github.com/towersmith/towersmith/internal/game/art"
	"github.com/towersmith/towersmith/internal/game/draw"
	"github.com/towersmith/towersmith/internal/game/paint/soft"
	"github.com/towersmith/towersmith/internal/game/sim"
	"github.com/towersmith/towersmith/internal/game/view"
	"github.com/towersmith/towersmith/internal/testkit/fixture"
)

var dirt, sand, grass = color.RGBA{200, 0, 0, 255}, color.RGBA{0, 0, 200, 255}, color.RGBA{0, 200, 0, 255}

// cornerTiles is a project with the terrains dirt and sand on grass, each of only four tiles, in which a marked corner fills its quarter.
func cornerTiles(stage string) fixture.Files {
	sheet, files := image.NewRGBA(image.Rect(0, 0, 64, 32)), fixture.Files{"stages/s.json": stage}
	for row, name := range []string{"dirt", "sand"} {
		var marked []string
		for column, marks := range []wang.Marks{wang.SE, wang.SE | wang.SW, wang.Corners &^ wang.NW, wang.Corners} {
			marked = append(marked, fmt.Sprintf(`"%d": %q`, 4*row+column, marks))
			for i := range 16 * 16 {
				colour := grass
				if marks&wang.Quarters[i%16/8+i/128*2] != 0 {
					colour = []color.RGBA{dirt, sand}[row]
				}
				sheet.SetRGBA(16*column+i%16, 16*row+i/16, colour)
			}
		}
		files["terrains/"+name+".json"] = `{"sheet": "t", "tiles": {` + strings.Join(marked, ", ") + `}}`
	}
	var file strings.Builder
	_ = png.Encode(&file, sheet)
	files["art/t.png"], files["sprites/t.json"] = file.String(), `{"image": "t.png", "cell": [16, 16]}`
	files["themes/lawn.json"] = `{"ground": {"color": "#00c800"}}`
	return files
}

func groundOf(project *content.Project, tile float32) (*image.RGBA, *sim.Stage) {
	stage := &sim.Sketch(project, project.Record("stages/s"), nil).Stage
	picture, v := image.NewRGBA(image.Rect(0, 0, int(float32(stage.Columns)*tile), int(float32(stage.Rows)*tile))), view.New(art.NewCache())
	list := v.Begin(project, view.Camera{Tile: tile}, draw.Rect{W: float32(picture.Rect.Dx()), H: float32(picture.Rect.Dy())})
	v.DrawGround(stage)
	soft.Over(picture, list)
	return picture, stage
}

func TestJoinedTilesShowWhereTheRulesHoldAtAnyZoom(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	var rows []string
	for range 7 {
		row := make([]byte, 9)
		for x := range row {
			row[x] = "..ds"[random.IntN(4)]
		}
		rows = append(rows, `"`+string(row)+`"`)
	}
	project := cornerTiles(`{"size": [9, 7], "theme": "lawn", "terrains": {"d": {"terrain": "dirt"}, "s": {"terrain": "sand"}},
		"terrain": [` + strings.Join(rows, ", ") + `], "paths": {"main": {"terrain": "dirt", "points": [[0, 1.5], [2.5, 1.5], [6.5, 5.5], [9, 5.5]]}}}`).Load(t)
	for _, tile := range []float32{9, 16, 23, 30.6} {
		picture, stage := groundOf(project, tile)
		for i := range picture.Rect.Dx() * picture.Rect.Dy() {
			x, y := i%picture.Rect.Dx(), i/picture.Rect.Dx()
			at := sim.Vec{X: (float64(x) + 0.5) / float64(tile), Y: (float64(y) + 0.5) / float64(tile)}
			// Colours blend at the outline. Tiles meet elsewhere, in the middle of the stage's, where a seam would show.
			if inset := (0.5 - max(math.Abs(at.X-at.Tile().X), math.Abs(at.Y-at.Tile().Y))) * float64(tile); inset < 2.5 {
				continue
			}
			if got, want := picture.RGBAAt(x, y), []color.RGBA{grass, dirt, sand}[stage.TerrainAt(at)]; got != want {
				t.Fatalf("with tiles of %g pixels, %v is %v, want %v", tile, at, got, want)
			}
		}
	}
}

// spillingTiles is cornerTiles with a dirt that spills, and reaches only a quarter of the way into its edge tiles.
func spillingTiles(t *testing.T, stage string) fixture.Files {
	sheet, files := image.NewRGBA(image.Rect(0, 0, 64, 16)), cornerTiles(stage)
	for column, isDirt := range []func(x, y int) bool{
		func(x, y int) bool { return x >= 12 && y >= 12 }, func(_, y int) bool { return y >= 12 },
		func(x, y int) bool { return x >= 12 || y >= 12 }, func(int, int) bool { return true },
	} {
		for i := range 16 * 16 {
			sheet.SetRGBA(16*column+i%16, i/16, map[bool]color.RGBA{true: dirt, false: grass}[isDirt(i%16, i/16)])
		}
	}
	var file strings.Builder
	if err := png.Encode(&file, sheet); err != nil {
		t.Fatal(err)
	}
	delete(files, "terrains/sand.json")
	files["art/t.png"], files["terrains/dirt.json"] = file.String(), strings.Replace(files["terrains/dirt.json"], "{", `{"spills": true, `, 1)
	return files
}

func TestATerrainThatSpillsHasAnEvenRimAndLeavesItsGapsOpen(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	var rows []string
	for range 12 {
		row := make([]byte, 16)
		for x := range row {
			row[x] = "..d"[random.IntN(3)]
		}
		rows = append(rows, `"`+string(row)+`"`)
	}
	picture, stage := groundOf(spillingTiles(t, `{"size": [16, 12], "theme": "lawn", "terrains": {"d": {"terrain": "dirt"}}, "terrain": [`+strings.Join(rows, ", ")+`]}`).Load(t), 16)
	for i := range 16 * 12 * 16 { // the middle of each sixteenth of a tile
		x, y, want := i%64, i/64, grass
		for near := range 9 {
			if stage.Tile(min(max(x+near%3-1, 0), 63)/4, min(max(y+near/3-1, 0), 47)/4) != 0 {
				want = dirt
			}
		}
		if got := picture.RGBAAt(4*x+2, 4*y+2); got != want {
			t.Fatalf("%g, %g is %v, want %v", float64(x)/4, float64(y)/4, got, want)
		}
	}
}

func TestNoSpeckIsCutInHalfByARoadsBackground(t *testing.T) {
	look := func(ground string) string {
		files := cornerTiles(`{"size": [8, 3], "theme": "lawn", "paths": {"main": {"terrain": "dirt", "points": [[0, 1.5], [8, 1.5]]}}}`)
		files["themes/lawn.json"] = `{"ground": {"color": "#00c800"` + ground + "}}"
		picture, _ := groundOf(files.Load(t), 32)
		return string(picture.Pix)
	}
	if look(`, "specks": [{"sprite": "rock", "scale": 0.6}], "density": 1`) != look("") {
		t.Error("there are specks beside the road")
	}
}

func TestATerrainsAnimatedTilesPlay(t *testing.T) {
	files := cornerTiles(`{"size": [2, 2], "theme": "none", "terrains": {"d": {"terrain": "dirt"}}, "terrain": ["dd", "dd"]}`)
	files["sprites/t.json"] = `{"image": "t.png", "cell": [16, 16], "animations": {"flow": {"cells": [3, 7], "rate": 1, "tile": true}}}`
	project, v := files.Load(t), view.New(art.NewCache())
	v.Begin(project, view.Camera{Tile: 16}, draw.Rect{W: 32, H: 32})
	ground := v.Record(func() { v.DrawStaticGround(&sim.Sketch(project, project.Record("stages/s"), nil).Stage) })
	v.Play(&ground, 1.5)
	picture := image.NewRGBA(image.Rect(0, 0, 32, 32))
	soft.Over(picture, ground.List)
	if rim, middle := picture.RGBAAt(1, 1), picture.RGBAAt(16, 16); rim != sand || middle != sand {
		t.Errorf("the second frame is %v at the rim and %v in the middle", rim, middle)
	}
}

func TestTheThemeNoneDrawsNothingOfOurs(t *testing.T) {
	picture, _ := groundOf(fixture.Files{"stages/s.json": `{"size": [8, 6], "theme": "none", "paths": {"main": {"points": [[0, 1.5], [8, 1.5]]}}}`}.Load(t), 20)
	if plain := bytes.Repeat(picture.Pix[:4], len(picture.Pix)/4); !bytes.Equal(picture.Pix, plain) {
		t.Error("the ground is not of one colour")
	}
}

func TestAProjectsThemeExtendsOrReplacesABuiltInOne(t *testing.T) {
	look := func(theme string, files fixture.Files) string {
		files["stages/s.json"] = `{"size": [8, 6], ` + theme + `"buildSpots": [[2.5, 3.5]], "paths": {"main": {"points": [[0, 1.5], [8, 1.5]]}}}`
		picture, _ := groundOf(files.Load(t), 20)
		return string(picture.Pix)
	}
	snow := look(`"theme": "snow", `, fixture.Files{})
	if snow != look(`"theme": "own", `, fixture.Files{"themes/own.json": `{"extends": "snow"}`}) || snow != look("", fixture.Files{"themes/meadow.json": `{"extends": "snow"}`}) {
		t.Error("a theme that is only based on snow doesn't look like it")
	}
	for _, change := range []string{
		`"ground": {"color": "#123"}`, `"ground": {"checker": null}`, `"ground": {"tile": "rock"}`, `"ground": {"terrain": "dirt"}`, `"ground": {"density": 1}`,
		`"road": {"color": "#123"}`, `"road": {"verge": null}`, `"road": {"terrain": "dirt"}`, `"gates": {"start": null}`, `"gates": {"end": "tree"}`, `"buildSpot": null`,
	} {
		files := cornerTiles("")
		files["themes/own.json"] = `{"extends": "snow", ` + change + `}`
		if look(`"theme": "own", `, files) == snow {
			t.Errorf("%s changes nothing", change)
		}
	}
}
