package edit_test

import (
	"bytes"
	"fmt"
	"image"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/game/art"
	"github.com/towersmith/towersmith/internal/game/draw"
	"github.com/towersmith/towersmith/internal/game/paint/soft"
	"github.com/towersmith/towersmith/internal/game/sim"
	"github.com/towersmith/towersmith/internal/game/view"
	"github.com/towersmith/towersmith/internal/project/edit"
	"github.com/towersmith/towersmith/internal/testkit/fixture"
	"github.com/towersmith/towersmith/preview"
)

const farm = `,
  "terrains": {"w": {}},
  "terrain": [
    "w..w", // the shore
    ".w"
  ],
  "layers": [
    {"sheet": "a", "rows": ["0 . . 1h", ". 2"]},
    {"sheet": "a", "step": 2, "rows": ["1 2"]},
    {"sheet": "a", "offset": [1.5, 0], "rows": ["3"]}
  ],
  "paths": {"main": {"points": [[0, 0.1], [4, 1.50]]}},
  "placed": [{"entity": "gun", "at": [0.5, 0.5]}],
  "buildSpots": [[0.5, 1.5], [2.5, 1.5]],
  "scenery": [{"sprite": "tree", "at": [3.5, 1]}],
  "rules": {"r": {"when": {"event": "appear"}, "do": [{"effect": "send", "on": {"who": "allies"}, "to": {"who": "point", "x": 2, "y": 1}}]}}`

func farmFiles() fixture.Files {
	files := fieldWith(farm)
	files["towers/gun.json"] = `{"components": {"buildable": {"cost": 0}}}`
	files["playtests/p.json"] = `{"stage": "field", "expect": {"outcome": "won"}, "replay": [
		{"time": 1, "do": "build", "entity": "gun", "at": [0.5, 1.5]}, {"time": 2, "do": "steer", "direction": [1, 0]}]}`
	return files
}

func resized(t *testing.T, project *content.Project, r edit.Resize) *content.Project {
	t.Helper()
	project, err := edit.Preview(project, r.Command().Do)
	must(t, err)
	return project
}

func TestAResizeTakesAllAlongInOneStep(t *testing.T) {
	files := farmFiles()
	w := open(t, files)
	wantNoErrors(t, w, "loading")
	must(t, w.Do(edit.Resize{File: field, Margins: edit.Margins{Left: 1, Top: 2, Right: 1, Bottom: 1}}.Command()))
	for pointer, want := range map[string]string{
		"/size": `[6, 5]`, "/terrain": `["......", "......", ".w..w.", "..w", "......"]`,
		"/layers/0":          `{"sheet": "a", "rows": ["", "", ". 0 . . 1h", ". . 2", ""]}`,
		"/layers/1":          `{"sheet": "a", "step": 2, "rows": ["", "1 2", ""], "offset": [1, 0]}`,
		"/layers/2":          `{"sheet": "a", "offset": [2.5, 0], "rows": ["", "", "3"]}`,
		"/paths/main/points": `[[1, 2.1], [5, 3.5]]`, "/placed/0/at": `[1.5, 2.5]`, "/buildSpots": `[[1.5, 3.5], [3.5, 3.5]]`, "/scenery/0/at": `[4.5, 3]`,
		"/rules/r/do/0/to": `{"who": "point", "x": 3, "y": 3}`,
	} {
		wantValue(t, w, field, pointer, want)
	}
	wantValue(t, w, "playtests/p.json", "/replay/0/at", `[1.5, 3.5]`)
	wantValue(t, w, "playtests/p.json", "/replay/1/direction", `[1, 0]`)
	if text := string(w.Project().Text(field)); !strings.Contains(text, "\n    \".w..w.\", // the shore\n") {
		t.Errorf("a comment has left its row:\n%s", text)
	}
	w.Undo()
	expectText(t, w, field, files[field])
	expectText(t, w, "playtests/p.json", files["playtests/p.json"])
}

func TestAResizeSaysWhatItCutsOff(t *testing.T) {
	w := open(t, farmFiles())
	r := edit.Resize{File: field, Margins: edit.Margins{Left: -1}}
	o, err := r.Outlook(w.Project())
	must(t, err)
	if o.Size != image.Pt(3, 2) || o.Cut != "1 tile of terrain and 1 painted tile" || o.Outside != "1 placed entity and 1 build spot" || len(o.Cautions) != 2 {
		t.Errorf("%+v", o)
	}
	must(t, w.Do(r.Command()))
	wantValue(t, w, field, "/terrain", `["..w", "w"]`)
	wantValue(t, w, field, "/layers/0/rows", `[". . 1h", "2"]`)
	wantValue(t, w, field, "/layers/1", `{"sheet": "a", "step": 2, "rows": ["1 2"], "offset": [-1, 0]}`)
	wantValue(t, w, field, "/buildSpots", `[[-0.5, 1.5], [1.5, 1.5]]`)
	w.Undo()
	r.Clear = true
	must(t, w.Do(r.Command()))
	wantValue(t, w, field, "/buildSpots", `[[1.5, 1.5]]`)
	if w.Project().Record(field).Value().Get("placed").Exists() {
		t.Error("the entity outside is still there")
	}
	for _, bad := range []edit.Margins{{Left: -2, Right: -1}, {Bottom: 1023}} {
		if err := w.Do(edit.Resize{File: field, Margins: bad}.Command()); err == nil || !strings.Contains(err.Error(), "each side must be from 1 to 1024") {
			t.Errorf("%+v: %v", bad, err)
		}
	}
}

func TestAResizeKeepsALargePictureThatStillShows(t *testing.T) {
	w := open(t, fieldWith(`, "layers": [{"sheet": "a", "pixels": [4, 4], "rows": ["", "0"]}]`))
	must(t, w.Do(edit.Resize{File: field, Margins: edit.Margins{Left: -1, Bottom: -1}}.Command()))
	wantValue(t, w, field, "/layers/0", `{"sheet": "a", "pixels": [4, 4], "rows": ["", "0"], "offset": [-1, 0]}`)
}

func TestAResizeWarnsOfPlacesThatItCannotMove(t *testing.T) {
	files := farmFiles()
	files[field] = strings.Replace(files[field], `"x": 2`, `"x": "=wave"`, 1)
	files["cards/rally.json"] = `{"rules": {"r": {"when": {"event": "appear"}, "do": [{"effect": "send", "on": {"who": "allies"}, "to": {"who": "point", "x": 2}}]}}}`
	project := files.Load(t)
	for margins, want := range map[edit.Margins]int{{Left: 1}: 2, {Top: 1}: 0, {Right: 1}: 0} {
		if o, _ := (edit.Resize{File: field, Margins: margins}).Outlook(project); len(o.Cautions) != want {
			t.Errorf("%+v: %q", margins, o.Cautions)
		}
	}
}

func TestAResizeKeepsHeirsInLine(t *testing.T) {
	const night, wide, other = "stages/night.json", "stages/wide.json", "stages/other.json"
	files := farmFiles()
	files[night] = `{"extends": "field", "buildSpots": [[1.5, 0.5]]}`
	files[wide] = `{"extends": "night", "size": [9, 2]}`
	files[other] = `{"extends": "field", "size": [2, 2], "terrain": null, "layers": null, "paths": null, "placed": null, "buildSpots": [[1, 1]], "scenery": null, "rules": null}`
	files["playtests/q.json"] = `{"extends": "p", "stage": "other"}`
	w := open(t, files)
	must(t, w.Do(edit.Resize{File: field, Margins: edit.Margins{Left: 2, Right: 1, Bottom: 1}}.Command()))
	expectText(t, w, night, `{"extends": "field", "buildSpots": [[3.5, 0.5]]}`)
	expectText(t, w, other, files[other])
	wantValue(t, w, wide, "/size", `[12, 3]`)
	wantValue(t, w, wide, "/placed/0/at", `[2.5, 0.5]`)
	wantValue(t, w, "playtests/q.json", "/replay/0/at", `[0.5, 1.5]`)
	if written := w.Project().Record(wide).Written(); written.Len() != 2 {
		t.Errorf("an heir has taken copies of what it could inherit: %s", written)
	}

	w.Undo()
	must(t, w.Do(edit.Resize{File: night, Margins: edit.Margins{Top: 1}}.Command()))
	expectText(t, w, field, files[field])
	for pointer, want := range map[string]string{
		"/size": `[4, 3]`, "/terrain": `["....", "w..w", ".w"]`, "/layers/0/rows": `["", "0 . . 1h", ". 2"]`, "/paths/main/points/0": `[0, 1.1]`, "/rules/r/do/0/to/y": `2`,
	} {
		wantValue(t, w, night, pointer, want)
	}
	wantNoErrors(t, w, "resizing an heir")
}

// layersAt draws the tile layers of the stage "s", with the point that is so many tiles from its corner always at the same pixel.
func layersAt(project *content.Project, left, top int) []byte {
	const tile = 8
	stage := sim.Sketch(project, project.Lookup(content.Stages, "s"), nil).Stage
	stage.Layers = slices.Clone(stage.Layers)
	for i := range stage.Layers {
		stage.Layers[i].Depth = sim.AboveDepth
	}
	v, picture := view.New(art.NewCache()), image.NewRGBA(image.Rect(0, 0, 14*tile, 9*tile))
	list := v.Begin(project, view.Camera{Origin: draw.Point{X: float32(1-left) * tile, Y: float32(1-top) * tile}, Tile: tile}, draw.Rect{W: 14 * tile, H: 9 * tile})
	v.DrawOverhead(&stage)
	soft.Over(picture, list)
	return picture.Pix
}

// randomLayers lie on a stage of 12 × 7 tiles.
func randomLayers(random *rand.Rand) string {
	var layers []string
	for range 3 {
		step, x, y := []float64{0.5, 1, 1, 1.5, 2}[random.IntN(5)], float64(random.IntN(4))/2-0.25, float64(random.IntN(3))/2
		rows := make([]string, random.IntN(int(6/step)+1))
		for i := range rows {
			for range random.IntN(int(10 / step)) {
				rows[i] += []string{". ", "0 ", "1h ", "1:2d "}[random.IntN(4)]
			}
		}
		layers = append(layers, fmt.Sprintf(`{"sheet": "own", "sheets": ["other"], "step": %g, "offset": [%g, %g], "rows": ["%s"]}`, step, x, y, strings.Join(rows, `", "`)))
	}
	return `"layers": [` + strings.Join(layers, ", ") + ", "
}

func TestGrowingAndShrinkingBackGivesTheSameGame(t *testing.T) {
	const stage = "stages/s.json"
	summary := func(project *content.Project) string {
		game, err := preview.New(project, "s", preview.Options{Seed: 1})
		must(t, err)
		must(t, game.RunTo(3))
		picture := image.NewRGBA(image.Rect(0, 0, 320, 200))
		game.Draw(picture)
		return game.Result().Hash + string(picture.Pix)
	}
	for seed := range uint64(25) {
		random, files := rand.New(rand.NewPCG(seed, 0)), fixture.Battle()
		files[stage] = strings.Replace(files[stage], `"layers": [`, randomLayers(random), 1)
		m := edit.Margins{Left: random.IntN(5), Top: random.IntN(5), Right: random.IntN(5), Bottom: random.IntN(5)}
		before := files.Load(t)
		grown := resized(t, before, edit.Resize{File: stage, Margins: m})
		if !bytes.Equal(layersAt(before, 0, 0), layersAt(grown, m.Left, m.Top)) {
			t.Fatalf("seed %d: %+v has moved tiles:\n%s", seed, m, grown.Text(stage))
		}
		back := resized(t, grown, edit.Resize{File: stage, Margins: edit.Margins{Left: -m.Left, Top: -m.Top, Right: -m.Right, Bottom: -m.Bottom}, Clear: true})
		if summary(back) != summary(before) {
			t.Fatalf("seed %d: %+v and back gives another game:\n%s", seed, m, back.Text(stage))
		}
	}
}
