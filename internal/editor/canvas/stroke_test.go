package canvas

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/format/jsondoc"
	"github.com/towersmith/towersmith/internal/format/tiles"
	"github.com/towersmith/towersmith/internal/game/draw"
	"github.com/towersmith/towersmith/internal/game/sim"
	"github.com/towersmith/towersmith/internal/project/edit"
	"github.com/towersmith/towersmith/internal/testkit/fixture"
)

// sheetPNG returns a picture of 128 × 128 pixels in which no tile is like another, or like itself when flipped.
func sheetPNG() string {
	img := image.NewRGBA(image.Rect(0, 0, 128, 128))
	eachCell(img.Rect, func(p image.Point) {
		img.SetRGBA(p.X, p.Y, color.RGBA{uint8(2 * p.X), uint8(2 * p.Y), uint8(255 * draw.Noise(p.X, p.Y, 0)), 255})
	})
	var file bytes.Buffer
	_ = png.Encode(&file, img) // a buffer can't fail
	return file.String()
}

// expectRows compares a layer's rows, which are joined by slashes, without the empty ones at the end.
func (b *harness) expectRows(layer, want string) {
	b.t.Helper()
	var rows []string
	for _, row := range b.w.Project().Record(b.stage).Value().Get("layers", layer, "rows").Items() {
		rows = append(rows, row.Text())
	}
	if got := strings.TrimRight(strings.Join(rows, "/"), "/"); got != want {
		b.t.Errorf("layer %s is %q, want %q", layer, got, want)
	}
}

func withLayer(members string) string {
	return `{"size": [6, 4], "layers": [{"sheet": "a", ` + members + `}]}`
}

func TestEachToolPaintsTiles(t *testing.T) {
	one, block := SheetStamp("a", 1, 7), SheetStamp("a", 2, 1, 2, 3, 4)
	for name, c := range map[string]struct {
		tool  Tool
		stamp *Stamp
		drag  []float64
		want  string
	}{
		"a brush":                      {Brush, one, []float64{0.5, 0.5, 2.5, 0.5, 2.5, 1.5}, "7 7 7/9 9 7"},
		"a stamp never overlaps":       {Brush, block, []float64{1.5, 2.5, 4.5, 2.5}, "/9 9 9/. 1 2 1 2/. 3 4 3 4"},
		"a stamp is cut at the edge":   {Brush, block, []float64{5.5, 3.5}, "/9 9 9//. . . . . 1"},
		"a line forgets where it was":  {Line, one, []float64{0.5, 0.5, 0.5, 3.5, 3.5, 0.5}, "7 7 7 7/9 9 9"},
		"a rectangle repeats a stamp":  {Rectangle, block, []float64{3.5, 2.5, 0.5, 0.5, 1.5, 0.5}, ". 1 2 1/9 3 4 3/. 1 2 1"},
		"a fill keeps to like tiles":   {Fill, block, []float64{0.5, 1.5}, "/1 2 1"},
		"a fill with what is there":    {Fill, SheetStamp("a", 1, 9), []float64{0.5, 1.5}, "/9 9 9"},
		"the eraser":                   {Erase, block, []float64{1.5, 1.5}, "/9 . 9"},
		"another sheet joins its list": {Brush, SheetStamp("b", 1, 3), []float64{1.5, 1.5}, "/9 1:3 9"},
	} {
		t.Run(name, func(t *testing.T) {
			b := open(t, withLayer(`"rows": ["", "9 9 9"]`))
			before := b.text()
			b.TakeStamp(c.stamp)
			b.use(c.tool)
			b.hold(Main, c.drag...)
			b.Escape()
			b.Release()
			if b.text() != before || len(b.Stage().Layers[0].Rows[0]) != 0 {
				t.Errorf("Escape leaves\n%s", b.text())
			}
			b.drag(c.drag...)
			b.expectRows("0", c.want)
			for _, p := range b.w.Problems() {
				if p.Severity == content.Error {
					t.Error(p)
				}
			}
			b.w.Undo()
			if b.text() != before {
				t.Errorf("one undo leaves\n%s", b.text())
			}
		})
	}
}

func TestTheFirstTileMakesALayer(t *testing.T) {
	b := open(t, `{"size": [6, 4]}`)
	b.TakeStamp(SheetStamp("b", 1, 5))
	b.use(Erase)
	b.click(1.5, 1.5)
	b.expect("layers", "")
	b.use(Brush)
	b.click(1.5, 1.5)
	b.expect("layers", `[{"name": "Ground", "sheet": "b", "rows": ["", ". 5", "", ""]}]`)
}

func TestOneTileIsAOneLineDiff(t *testing.T) {
	for _, rows := range []string{"[\n  \"1 2\",\n  \"3\" // last\n]", "[\n  \"1\",\n  \"\",\n  \"\",\n  \"\"\n]", `["1"]`, "[]"} {
		b := open(t, "{\n\"size\": [6, 4],\n\"layers\": [{\"sheet\": \"a\", \"rows\": "+rows+"}]\n}\n")
		b.TakeStamp(SheetStamp("a", 1, 7))
		for _, y := range []float64{0.5, 2.5, 1.5, 3.5} {
			before := strings.Split(b.text(), "\n")
			b.click(4.5, y)
			after, differing := strings.Split(b.text(), "\n"), 0
			for i := range min(len(before), len(after)) {
				if before[i] != after[i] {
					differing++
				}
			}
			if len(after) != len(before) || differing != 1 || tileAt(b.Stage().Layers[0].Rows, image.Pt(4, int(y))).Cell != 8 {
				t.Errorf("a tile at y %g turned\n%s\ninto\n%s", y, strings.Join(before, "\n"), b.text())
			}
		}
		b.drag(5.5, 0.5, 5.5, 1.5)
		if strings.HasPrefix(rows, "[\n") && strings.Contains(b.text(), `7", "`) || strings.Contains(rows, "//") != strings.Contains(b.text(), "// last") {
			t.Errorf("a longer stroke should give each row its line, and keep comments:\n%s", b.text())
		}
	}
}

func TestAHiddenOrLockedLayerSaysWhyItIsNotPainted(t *testing.T) {
	b := open(t, `{"size": [6, 4], "layers": [{"name": "Sky", "sheet": "a", "hidden": true}, {"sheet": "a", "rows": ["1"]}]}`)
	before := b.text()
	b.SetLocked(1, true)
	b.TakeStamp(SheetStamp("a", 1, 7))
	for layer, want := range []string{"Sky is hidden.", "Layer 2 is locked."} {
		b.Configure(func(s *Settings) { s.Layer, s.Tool = layer, Brush })
		b.click(0.5, 0.5)
		if !strings.HasPrefix(b.Hint(), want) {
			t.Errorf("the hint is %q", b.Hint())
		}
		b.SelectAll()
		b.Delete()
		b.Transform(FlipAcross)
		b.drag(0.5, 0.5, 2.5, 0.5)
	}
	if b.text() != before {
		t.Errorf("the file became\n%s", b.text())
	}
}

func TestImportedLayersArePaintedWhereThePointerIs(t *testing.T) {
	for name, c := range map[string]struct{ layer, rows, rest string }{
		"a step":                  {`"step": 0.5, "rows": []`, "//. . 7", `"step": 0.5`},
		"an offset":               {`"offset": [-1, 0.5], "rows": ["1"]`, "1 . 7", `"offset": [-1, 0.5]`},
		"before the first cell":   {`"offset": [3, 2], "rows": ["1"]`, "7/. . 1", `"offset": [1, 1]`},
		"a repeat is written out": {`"repeat": "across", "offset": [2, 1], "rows": ["1"]`, "/1 7 1 1 1 1", `"offset": [0, 0], "rows"`},
		"a repeat of large tiles": {`"repeat": "both", "pixels": [4, 4], "offset": [0, 1], "rows": ["1"]`, "/1 7 1 . 1//1 . 1 . 1", `"offset": [0, 0], "rows"`},
	} {
		t.Run(name, func(t *testing.T) {
			b := open(t, withLayer(c.layer))
			b.TakeStamp(SheetStamp("a", 1, 7))
			b.click(1.2, 1.2)
			b.expectRows("0", c.rows)
			if !strings.Contains(b.text(), c.rest) || strings.Contains(b.text(), "repeat") {
				t.Errorf("the file is %s", b.text())
			}
		})
	}
}

func TestATransformTurnsThePictureOfAStamp(t *testing.T) {
	b := open(t, `{"size": [6, 4]}`)
	// picture returns the pixels of a stamp of tiles of 8 × 8.
	picture := func(s *Stamp) map[image.Point]color.RGBA {
		pixels := map[image.Point]color.RGBA{}
		s.EachTile(func(at image.Point, sheet string, cell int, flip tiles.Flip) {
			tile := b.art.Tile(b.part(sheet, cell), image.Pt(8, 8), flip)
			eachCell(tile.Rect, func(p image.Point) { pixels[at.Mul(8).Add(p)] = tile.RGBAAt(p.X, p.Y) })
		})
		return pixels
	}
	stamp, random := SheetStamp("a", 3, 0, 1, 2, 16, 17, 18), rand.New(rand.NewPCG(1, 2))
	for range 60 {
		how, last := Transform(random.IntN(4)), stamp.size.Mul(8).Sub(image.Pt(1, 1))
		next := stamp.transformed(how)
		after := picture(next)
		for p, colour := range picture(stamp) {
			to := [...]image.Point{FlipAcross: {last.X - p.X, p.Y}, FlipDown: {p.X, last.Y - p.Y}, TurnRight: {last.Y - p.Y, p.X}, TurnLeft: {p.Y, last.X - p.X}}[how]
			if after[to] != colour {
				t.Fatalf("transform %d of %v gives %v", how, stamp.cells, next.cells)
			}
		}
		stamp = next
	}
}

func TestScatterDrawsFromASetAtItsDensity(t *testing.T) {
	b := open(t, `{"size": [40, 25]}`)
	b.TakeStamp(SheetStamp("a", 1, 1).Gather("a", 5).Gather("a", 9).Gather("b", 2).Gather("a", 5))
	b.Configure(func(s *Settings) { s.Tool, s.Density = Fill, 30 })
	b.click(3.5, 3.5)
	counts := map[string]int{}
	for _, row := range b.Stage().Layers[0].Rows {
		for _, tile := range row {
			counts[tiles.FormatRow([]tiles.Tile{tile})]++
		}
	}
	delete(counts, "")
	if len(counts) != 3 || slices.ContainsFunc([]string{"1", "9", "1:2"}, func(tile string) bool { return counts[tile] < 70 || counts[tile] > 130 }) {
		t.Errorf("1,000 cells got %v", counts)
	}
}

func TestAMovedAreaLeavesWhatItHasCrossed(t *testing.T) {
	b := open(t, withLayer(`"rows": ["1 . 7 8", ". 2"]`))
	b.Configure(func(s *Settings) { s.Tool, s.Tiles = Area, true })
	b.drag(0.5, 0.5, 1.5, 1.5)
	b.Nudge(sim.Vec{X: 1}, false)
	b.Nudge(sim.Vec{X: 1}, false)
	b.expectRows("0", ". . 1 8/. . . 2")
	b.drag(2.5, 0.5, 3.5, 0.5)
	b.Nudge(sim.Vec{X: 1}, false)
	b.expectRows("0", ". . 7 8 1/. . . . . 2")
	b.w.Undo()
	if b.show(b.stage); b.HasSelection() {
		t.Error("after an undo, the box frames what has gone")
	}
}

func TestATurnLosesNoTiles(t *testing.T) {
	b := open(t, `{"size": [4, 3], "layers": [{"sheet": "a", "rows": ["", "", "1 2 3 4"]}]}`)
	b.Configure(func(s *Settings) { s.Tool, s.Tiles = Area, true })
	before := b.text()
	b.drag(0.5, 2.5, 3.5, 2.5)
	if b.Transform(TurnRight); b.text() != before || b.Refusal() == "" {
		t.Errorf("an area that can't fit has made %s", b.text())
	}
	b.Escape()
	b.drag(0.5, 2.5, 1.5, 2.5)
	b.Transform(TurnRight)
	b.expectRows("0", "/1hd/2hd . 3 4")
}

func TestScatterPaintsAClickAndFillsNoRoad(t *testing.T) {
	b := open(t, `{"size": [3, 3], "layers": [{"sheet": "a"}], "paths": {"main": {"points": [[0, 1.5], [3, 1.5]]}}}`)
	b.TakeStamp(SheetStamp("a", 1, 1))
	b.Configure(func(s *Settings) { s.Tool, s.Scatter, s.Density = Brush, true, 1 })
	b.click(0.5, 0.5)
	b.expectRows("0", "1")
	b.Configure(func(s *Settings) { s.Tool, s.Density = Fill, 100 })
	b.click(1.5, 0.5)
	b.expectRows("0", "1 1 1//1 1 1")
}

func TestAnAreaIsMovedCopiedTurnedAndDeleted(t *testing.T) {
	b := open(t, withLayer(`"sheets": ["b"], "rows": ["1 1:2", ". 4 5"]`))
	b.Configure(func(s *Settings) { s.Tool, s.Tiles = Area, true })
	b.drag(0.5, 0.5, 1.5, 1.5)
	b.drag(0.5, 0.5, 4.5, 2.5, 2.5, 0.5) // its hole leaves the 5
	b.expectRows("0", ". . 1 1:2/. . 5 4")
	b.hold(Extend, 2.5, 0.5, 2.5, 2.5)
	b.Release()
	b.Nudge(sim.Vec{X: -1}, false)
	b.Nudge(sim.Vec{Y: 1}, false) // would lose a row
	b.Transform(FlipAcross)
	b.expectRows("0", ". . 1 1:2/. . 5 4/. 1:2h 1h/. 4h")
	clip := b.Copy()
	b.Delete()
	b.expectRows("0", ". . 1 1:2/. . 5 4")

	b.show("stages/u")
	b.paint()
	b.Paste(clip)
	b.click(0.5, 0.5)
	b.expectRows("0", "2h 1:1h/1:4h")
	if sheets := b.Stage().Layers[0].Sheets; !slices.Equal(sheets, []string{"b", "a"}) {
		t.Errorf("the sheets are %v", sheets)
	}
	b.Paste(strings.Replace(clip, `"b"`, `"gone"`, 1))
	b.click(4.5, 0.5)
	if !strings.Contains(b.Hint(), `"gone"`) {
		t.Errorf("the hint is %q", b.Hint())
	}
	for _, bad := range []string{`{"stampWidth": 1, "rows": ["1 2"], "sheets": ["a"]}`, `{"stampWidth": 1, "rows": ["3:1"], "sheets": ["a"]}`, `{"stampWidth": 99999999, "rows": [""]}`, `{"stampWidth": 1, "rows": ["0"], "inks": [{}]}`} {
		if parseStamp(bad) != nil {
			t.Errorf("%s was read", bad)
		}
	}
}

func TestTerrainIsCopiedToAnotherStageWithItsRules(t *testing.T) {
	b := open(t, `{"size": [3, 2], "terrains": {"a": {"name": "Ice", "buildable": false}, "b": {"name": "Tar"}, "c": {"name": "Unused"}}, "terrain": ["ab.", ".b."]}`)
	b.use(Area)
	b.drag(0.5, 0.5, 1.5, 1.5)
	b.drag(0.5, 0.5, 1.5, 0.5)
	b.expect("terrain", `[".ab", "..b"]`)
	clip := b.Copy()
	b.show("stages/u")
	b.paint()
	b.Paste(clip)
	b.Transform(TurnRight)
	b.click(0.5, 0.5)
	b.expect("terrain", `[".a......", "bb......", "........", "........"]`)
	b.expect("terrains", `{"a": {"name": "Ice", "buildable": false}, "b": {"name": "Tar"}}`)
}

func TestTheEyedropperPicksUpWhatIsSeen(t *testing.T) {
	b := open(t, `{"size": [6, 4], "layers": [{"sheet": "a", "rows": ["1 2h"]}, {"sheet": "b", "rows": ["", "3"]}]}`)
	b.use(Eyedropper)
	b.drag(0.5, 0.5, 1.5, 0.5) // there is no terrain, and nothing on the upper layer
	b.click(2.5, 2.5)
	b.expectRows("0", "1 2h//. . 1 2h")
	b.use(Eyedropper)
	b.click(0.5, 1.5, 1.5, 1.5)
	b.expectRows("1", "/3 3")
}

// What a stroke leaves on the screen is kept, so it must be what a fresh start draws.
func TestAStrokeOfTilesRepaintsEnough(t *testing.T) {
	for _, stage := range []string{
		`{"size": [20, 12]}`, layered(20, 12), strings.Replace(layered(20, 12), "[20, 12]", "[500, 300]", 1),
		withLayer(`"pixels": [4, 4], "step": 0.25, "rows": []`), withLayer(`"offset": [4.3, 3.1], "rows": ["1"]`),
	} {
		for _, tool := range []Tool{Brush, Line, Rectangle, Erase} {
			b := open(t, stage)
			b.TakeStamp(SheetStamp("b", 2, 1, 2).transformed(TurnRight))
			b.use(tool)
			b.paint()
			b.drag(1.5, 1.5, 5.5, 3.5, 4.5, 1.5)
			b.paint()
			kept := string(b.picture.Pix)
			b.redrawAll()
			b.paint()
			if kept != string(b.picture.Pix) {
				t.Errorf("tool %d on %.70s leaves a stale picture", tool, stage)
			}
		}
	}
}

func TestAStrokeOfJoiningTerrainRepaintsEnough(t *testing.T) {
	b := openWithTerrains(t, `{"size": [12, 8], "terrains": {"t": {"terrain": "track"}}, "paths": {"main": {"terrain": "track", "points": [[0, 3.5], [12, 3.5]]}}}`)
	for i, ink := range []string{"Track", "Mud", "Mud", "Track", "Ground"} {
		b.use(Brush)
		b.ink(ink)
		b.paint()
		b.drag(1.5+float64(i), 1.5, 3.5+float64(i), 5.5)
		b.paint()
		kept := string(b.picture.Pix)
		b.redrawAll()
		b.paint()
		if kept != string(b.picture.Pix) {
			t.Errorf("stroke %d, of %s, leaves a stale picture", i, ink)
		}
	}
}

func TestWhatIsPaintedFromAnAtlasOutlastsItsRepacking(t *testing.T) {
	b := open(t, `{"size": [3, 1]}`)
	pack := func(names ...string) {
		text := "<TextureAtlas>"
		for i, name := range names {
			text += fmt.Sprintf(`<SubTexture name="%s.png" x="%d" y="0" width="4" height="4"/>`, name, 4*i)
		}
		b.Do(edit.Command{Label: "Pack", Do: func(e *edit.Edit) error {
			e.Put("art/packed.xml", []byte(text+"</TextureAtlas>"))
			if e.Project().Record("sprites/packed.json") == nil {
				e.Put("art/packed.png", []byte(fixture.Sheet(0)))
				e.Put("sprites/packed.json", []byte(`{"image": "packed.png", "atlas": "packed.xml"}`))
			}
			return nil
		}})
	}
	pack("grass", "lamp", "rock", "sand")
	b.TakeStamp(SheetStamp("packed", 1, 2))
	b.click(0.5, 0.5)
	b.Do(edit.Command{Label: "Animate", Do: func(e *edit.Edit) error {
		return e.Set("sprites/packed.json", jsondoc.Pointer{"animations", "glow"}, `{"cells": [1]}`)
	}})
	for _, c := range []struct{ names, want, problem string }{
		{"bush grass ice lamp rock", "bush lamp rock grass ice", ""},
		{"rock", "  rock", `no sprite called "lamp", so cell 1 is empty`},
	} {
		pack(strings.Fields(c.names)...)
		project := b.w.Project()
		grid, got := project.Grid(project.Record("sprites/packed.json")), []string{}
		for cell := range grid.Cells() {
			got = append(got, strings.TrimSuffix(grid.Name(cell), ".png"))
		}
		problems := fmt.Sprint(project.Problems())
		if strings.Join(got, " ") != c.want || !strings.Contains(problems, c.problem) || c.problem == "" && strings.Contains(problems, "packed") {
			t.Errorf("%s are the cells %q, with %s", c.names, got, problems)
		}
	}
	b.Do(edit.Command{Label: "Rename", Do: func(e *edit.Edit) error {
		return e.Set("sprites/packed.json", jsondoc.Pointer{"cellNames", "1"}, `"rock"`)
	}})
	project := b.w.Project()
	if grid := project.Grid(project.Record("sprites/packed.json")); grid.Sprite(1) != "rock" || grid.Sprite(2) != "2" || strings.Contains(fmt.Sprint(project.Problems()), "packed") {
		t.Errorf("with another's name, cell 1 is %s, and there are %v", grid.Sprite(1), project.Problems())
	}
}

func TestAScatteredFillKeepsToItsTerrain(t *testing.T) {
	b := open(t, `{"size": [4, 1], "terrains": {"~": {"style": "water"}}, "terrain": [".~~."]}`)
	b.TakeStamp(SheetStamp("a", 1, 3))
	b.Configure(func(s *Settings) { s.Tool, s.Scatter = Fill, true })
	b.click(0.5, 0.5)
	if got := b.record.Value().Get("layers", "0", "rows", "0").Text(); got != "3 . . 3" {
		t.Errorf("the row is %q", got)
	}
}
