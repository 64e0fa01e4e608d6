package canvas

import (
	"image"
	"math"
	"strings"
	"testing"

	"github.com/towersmith/towersmith/internal/format/jsondoc"
	"github.com/towersmith/towersmith/internal/game/draw"
	"github.com/towersmith/towersmith/internal/game/sim"
	"github.com/towersmith/towersmith/internal/project/edit"
	"github.com/towersmith/towersmith/internal/project/workspace"
	"github.com/towersmith/towersmith/internal/testkit/fixture"
)

// A harness is an editor on a workspace, worked in tiles rather than pixels.
type harness struct {
	*Editor
	t        testing.TB
	w        *workspace.Workspace
	stage    string
	picture  *image.RGBA
	revealed string
}

func (b *harness) Do(command edit.Command) {
	if err := b.w.Do(command); err != nil {
		b.t.Fatal(err)
	}
}

func (b *harness) SelectPart(_ string, pointer jsondoc.Pointer) { b.revealed = pointer.String() }

func (b *harness) show(stage string) {
	b.stage = stage
	b.w.Problems() // as the window does after every edit
	b.Show(b.w.Project(), b.w.Project().Record(stage))
}

func (b *harness) paint() { b.Draw(b.picture, 1) }

func open(t testing.TB, stage string) *harness {
	t.Helper()
	w, err := workspace.Open(fixture.Files{
		"towers/t.json":  `{"name": "Tower", "components": {"weapon": {"range": 2, "cooldown": 1, "damage": 1}}}`,
		"enemies/e.json": `{"name": "Imp", "components": {"health": {"max": 1}, "walker": {"speed": 2}}}`,
		"art/a.png":      sheetPNG(),
		"sprites/a.json": `{"image": "a.png", "cell": [8, 8]}`,
		"sprites/b.json": `{"image": "a.png", "cell": [16, 16]}`,
		"stages/s.json":  stage,
		"stages/u.json":  `{"size": [8, 4]}`,
	}.Write(t))
	if err != nil {
		t.Fatal(err)
	}
	b := &harness{t: t, w: w, picture: image.NewRGBA(image.Rect(0, 0, 800, 500))}
	b.Editor = New(b)
	w.Subscribe(func() { b.show(b.stage) })
	b.show("stages/s")
	b.Configure(func(s *Settings) { s.Entity, s.Tower, s.Enemy = "t", "t", "e" })
	b.paint()
	return b
}

func (b *harness) use(tool Tool) { b.Configure(func(s *Settings) { s.Tool = tool }) }

func (b *harness) ink(name string) {
	for _, ink := range b.Inks() {
		if ink.Name == name {
			b.Configure(func(s *Settings) { s.Ink = ink })
		}
	}
}

// hold presses at the first x and y, and goes through the others.
func (b *harness) hold(button Button, xy ...float64) {
	for i := 0; i < len(xy); i += 2 {
		b.Move(b.PixelOf(sim.Vec{X: xy[i], Y: xy[i+1]}))
		if i == 0 {
			b.Press(button)
		}
		b.paint()
	}
}

func (b *harness) drag(xy ...float64) {
	b.hold(Main, xy...)
	b.Release()
}

func (b *harness) click(xy ...float64) {
	for i := 0; i < len(xy); i += 2 {
		b.drag(xy[i], xy[i+1])
	}
}

func (b *harness) expect(key, want string) {
	b.t.Helper()
	if got := b.w.Project().Record(b.stage).Value().Get(key).String(); got != want {
		b.t.Errorf("%s is\n%s\nwant\n%s", key, got, want)
	}
}

func (b *harness) text() string { return string(b.w.Project().Text(b.stage + ".json")) }

func TestDrawingAndReshapingAPath(t *testing.T) {
	b := open(t, `{"size": [8, 4]}`)
	b.use(Path)
	b.click(-0.1, 1.4, 3.7, 1.6, 3.5, 3.5, 3.5, 3.5)
	b.expect("paths", `{"main": {"points": [[0, 1.5], [3.5, 1.5], [3.5, 3.5]]}}`)
	if got := b.pathLabel(0); got != "main · 5.5 tiles · Imp 2.8 s" {
		t.Errorf("facts: %s", got)
	}
	b.drag(2, 1.5, 1.5, 0.5) // bends the first segment
	b.drag(3.5, 3.5, 5.5, 2.5)
	b.click(5.5, 2.5, 7.9, 2.5) // goes on from the end
	b.Escape()
	b.expect("paths", `{"main": {"points": [[0, 1.5], [1.5, 0.5], [3.5, 1.5], [5.5, 2.5], [8, 2.5]]}}`)
	b.hold(Secondary, 3.5, 1.5)
	b.Release()
	b.Reverse()
	b.expect("paths", `{"main": {"points": [[8, 2.5], [5.5, 2.5], [1.5, 0.5], [0, 1.5]]}}`)
	b.use(Select)
	b.Escape()
	b.click(6.8, 2.5)
	b.Delete()
	b.expect("paths", `{}`)
}

func TestASecondPathLeavesTheWavesOnTheFirst(t *testing.T) {
	b := open(t, `{"size": [8, 4], "paths": {"road": {"points": [[0, 0], [8, 0]]}},
		"waves": [{"groups": [{"enemy": "e", "count": 1}, {"enemy": "e", "count": 1, "from": "edges"}]}]}`)
	b.use(Path)
	b.click(1.5, 3.5, 6.5, 3.5)
	b.expect("waves", `[{"groups": [{"enemy": "e", "count": 1, "path": "road"}, {"enemy": "e", "count": 1, "from": "edges"}]}]`)
	if blockers := b.w.Project().Blockers(b.w.Project().Record(b.stage)); len(blockers) > 0 {
		t.Error(blockers)
	}
}

func TestTerrainIsAPictureInTheFile(t *testing.T) {
	const before = "{\n  \"size\": [6, 4],\n  \"paths\": {\"main\": {\"points\": [[4.5, 0], [4.5, 4]]}}\n}\n"
	b := open(t, before)
	b.use(Brush)
	b.drag(0.5, 0.5, 2.5, 1.5)
	b.use(Rectangle)
	b.ink("Mud")
	b.drag(0.5, 3.5, 3.5, 0.5, 1.5, 2.5) // grows, and shrinks again
	b.use(Fill)
	b.ink("Forest")
	b.click(5.5, 0.5)
	b.use(Eyedropper)
	b.click(0.5, 0.5) // and goes back to the brush
	b.click(3.5, 3.5)
	const picture = `
  "terrain": [
    "~~...T",
    ".~~..T",
    "%%...T",
    "%%.~.T"
  ]`
	if !strings.Contains(b.text(), picture) || b.Stage().Terrains[1].Buildable {
		t.Errorf("the file is\n%s", b.text())
	}
	painted := b.text()
	b.ink("Ground")
	b.click(3.5, 3.5)
	if want := strings.Replace(painted, "%%.~.T", "%%...T", 1); b.text() != want {
		t.Errorf("erasing gave\n%s", b.text())
	}
	for range 5 {
		b.w.Undo()
	}
	if b.text() != before || b.w.UndoLabel() != "" {
		t.Errorf("five undos leave\n%s", b.text())
	}
}

// Repainting only the touched tiles must give the picture that a fresh start does.
func TestAStrokeRepaintsEnough(t *testing.T) {
	for _, name := range []string{"Forest", "High ground", "Mud"} {
		b := open(t, `{"size": [20, 12], "paths": {"main": {"points": [[0, 5.5], [20, 5.5]]}}, "placed": [{"entity": "t", "at": [5.5, 3.5]}]}`)
		b.use(Brush)
		b.ink(name)
		b.hold(Main, 2.5, 2.5, 6.5, 3.5, 6.5, 7.5, 7.5, 7.5)
		b.Leave() // the brush shows its terrain only between strokes
		b.paint()
		during := string(b.picture.Pix)
		b.Release()
		b.paint()
		if during != string(b.picture.Pix) {
			t.Errorf("%s: the picture changed when the stroke ended", name)
		}
	}
}

const furnished = `{"size": [8, 4], "buildSpots": [[6.5, 0.5]], "scenery": [{"sprite": "rock", "at": [4, 3]}],
	"placed": [{"entity": "t", "at": [1.50, 1.5], "components": {"weapon": {"range": 3}}}, {"entity": "t", "at": [2.5, 1.5]}]}`

func TestEscapeDropsEveryKindOfDrag(t *testing.T) {
	b := open(t, strings.Replace(furnished, "{", `{"paths": {"main": {"points": [[0, 3.5], [3, 3.5]]}}, `, 1))
	before := b.text()
	for tool := Select; tool <= Place; tool++ {
		b.use(tool)
		from := map[Tool]sim.Vec{Select: {X: 1.5, Y: 1.5}, Path: {X: 1.5, Y: 3.5}}[tool]
		b.hold(Main, from.X+0.1, from.Y+0.1, 5.5, 2.5)
		b.Escape()
		b.Release()
		if b.text() != before || b.Stage().Placed[0].At.X != 1.5 {
			t.Errorf("tool %d changed\n%s", tool, b.text())
		}
	}
}

func TestSelectMoveNudgeDuplicateDelete(t *testing.T) {
	b := open(t, furnished)
	b.click(2.5, 1.5)
	if b.revealed != "/placed/1" {
		t.Errorf("revealed %q", b.revealed)
	}
	b.drag(0.2, 0.2, 4.8, 3.8) // a box around both towers and the rock
	b.drag(1.5, 1.5, 1.6, 2.7, 1.4, 0.4)
	b.Nudge(sim.Vec{Y: 1}, true)
	if want := strings.NewReplacer("[4, 3]", "[4, 2.1]", ", 1.5]", ", 0.6]").Replace(furnished); b.text() != want {
		t.Errorf("moved to\n%s", b.text())
	}
	b.hold(Extend, 2.5, 0.6)
	b.Release()
	b.Duplicate()
	b.expect("scenery", `[{"sprite": "rock", "at": [4, 2.1]}, {"sprite": "rock", "at": [5, 3.1]}]`)
	b.expect("placed", `[{"entity": "t", "at": [1.50, 0.6], "components": {"weapon": {"range": 3}}}, {"entity": "t", "at": [2.5, 0.6]}, `+
		`{"entity": "t", "at": [2.5, 1.6], "components": {"weapon": {"range": 3}}}]`)
	b.SelectAll()
	b.Delete()
	if b.text() != "{\"size\": [8, 4]\n\t}" {
		t.Errorf("left\n%s", b.text())
	}
}

func TestPastingIntoAnotherStage(t *testing.T) {
	b := open(t, strings.Replace(furnished, "{", `{"paths": {"main": {"points": [[0, 3.5], [3, 3.5]], "road": false}}, `, 1))
	b.SelectAll()
	clip := b.Copy()
	b.show("stages/u")
	b.Leave()
	b.Paste("not ours")
	b.Paste(`{"placed": [7]}`)
	b.Paste(clip)
	b.Paste(clip)
	b.expect("paths", `{"main": {"points": [[0, 3.5], [3, 3.5]], "road": false}, "main-2": {"points": [[0, 3.5], [3, 3.5]], "road": false}}`)
	b.w.Undo()
	b.expect("buildSpots", `[[6.5, 0.5]]`)
}

func TestPlacing(t *testing.T) {
	b := open(t, `{"size": [8, 4], "buildSpots": [[5.25, 2.25]]}`)
	b.use(Spot)
	b.drag(0.5, 0.5, 0.9, 0.9, 1.5, 0.5, -1, 0.5, 5.5, 2.5)
	b.expect("buildSpots", `[[5.25, 2.25], [0.5, 0.5], [1.5, 0.5]]`)
	b.Carry("t", b.PixelOf(sim.Vec{X: 5.9, Y: 2.9}))
	b.Drop()
	b.Carry("t", image.Pt(-50, 50))
	b.Drop()
	b.Configure(func(s *Settings) { s.Tool, s.Snap = Place, false })
	b.click(3.33, 1.11)
	if placed := b.Stage().Placed; len(placed) != 2 || placed[0].At != (sim.Vec{X: 5.25, Y: 2.25}) || !placed[1].At.Within(sim.Vec{X: 3.33, Y: 1.11}, 0.05) {
		t.Errorf("placed %v", placed)
	}
}

func TestZoomKeepsThePointUnderThePointer(t *testing.T) {
	b := open(t, furnished)
	at := sim.Vec{X: 6, Y: 1}
	pixel := b.PixelOf(at)
	b.Move(pixel)
	b.Zoom(3)
	b.paint()
	if b.PixelOf(at).Sub(pixel).X/2 != 0 || b.PixelOf(sim.Vec{}).X >= 0 {
		t.Errorf("%v moved from %v to %v", at, pixel, b.PixelOf(at))
	}
	b.Fit()
	b.paint()
	if b.PixelOf(at) != pixel {
		t.Errorf("fitted to %v", b.PixelOf(at))
	}
}

func TestTheHeatMapKnowsTheTerrain(t *testing.T) {
	b := open(t, `{"size": [20, 4], "paths": {"main": {"points": [[0, 0.5], [20, 0.5]]}}, "terrain": ["", "........hw"],
		"terrains": {"h": {"modifiers": {"weapon.range": {"add": 1}}}, "w": {"buildable": false}}}`)
	b.Configure(func(s *Settings) { s.Heat = true })
	for at, want := range map[sim.Vec]float64{
		{X: 5, Y: 1}: 2 * math.Sqrt(3), {X: 8, Y: 1}: 2 * math.Sqrt(8), {X: 0, Y: 1}: 0.5 + math.Sqrt(3), {X: 9, Y: 1}: 0, {X: 5, Y: 0}: 0, {X: 5, Y: 3}: 0,
	} {
		if got := b.coverAt(at); math.Abs(got-want) > 1e-9 {
			t.Errorf("from %v it covers %v, want %v", at, got, want)
		}
	}
}

func TestABrokenStageCanStillBeDrawnOn(t *testing.T) {
	b := open(t, `{"size": ["x", 3], "theme": "moon", "paths": {"a": {"points": [[1]]}, "b": 3}, "terrain": [7, "??"], "terrains": {"": {"style": 1}},
		"placed": [{"entity": "gone"}, 5], "scenery": [{"scale": -1}], "layers": [{"sheet": "no", "step": 0, "rows": ["z"]}], "cards": {"no": 1},
		"waves": [{"groups": [{"enemy": "gone"}]}]}`)
	b.use(Brush)
	b.click(0.5, 1.5)
	if rows := b.w.Project().Record(b.stage).Value().Get("terrain"); rows.Get("1").Text() != "~?" {
		t.Errorf("row 2 is %s", rows.Get("1"))
	}
}

func TestAWallBlocksAndAnOpenPathStaysOpen(t *testing.T) {
	b := open(t, `{"size": [8, 4], "paths": {"main": {"points": [[0, 0.5], [8, 0.5]], "open": true}},
		"waves": [{"groups": [{"enemy": "e", "count": 1, "from": "edges"}]}]}`)
	b.use(Brush)
	b.ink("Wall")
	b.click(3.5, 2.5)
	b.expect("terrains", `{"W": {"name": "Wall", "style": "wall", "buildable": false, "blocks": "all"}}`)
	b.use(Select)
	b.click(4, 0.5)
	if clip := b.Copy(); !strings.Contains(clip, `"open": true`) || b.pathLabel(0) != "main · open field" {
		t.Errorf("the path is labelled %q, and copied as %s", b.pathLabel(0), clip)
	}
}

func TestAPathThatIsDrawnOverAMapsTilesPaintsNoRoad(t *testing.T) {
	b := open(t, `{"size": [9, 5], "layers": [{"sheet": "tiles", "rows": ["0"]}], "custom": {"import": {}}}`)
	b.use(Path)
	b.click(1.5, 1.5, 4.5, 1.5)
	b.expect("paths", `{"main": {"points": [[1.5, 1.5], [4.5, 1.5]], "road": false}}`)
}

func TestAPathsLabelKeepsOffItsPoints(t *testing.T) {
	b := open(t, `{"size": [45, 31], "paths": {"main": {"points": [[5, 15], [10, 14], [30, 4]]}}}`)
	b.paint()
	if pill := b.drawPathLabel(&draw.List{}, 0, nil); pill.W == 0 || pill.Y < b.camera.Pixel(sim.Vec{X: 5, Y: 15}).Y {
		t.Errorf("the label is at %v, and the second point at %v", pill, b.camera.Pixel(sim.Vec{X: 10, Y: 14}))
	}
}
