package edit_test

import (
	"fmt"
	"image"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/game/art"
	"github.com/towersmith/towersmith/internal/project/edit"
	"github.com/towersmith/towersmith/internal/project/usage"
	"github.com/towersmith/towersmith/internal/testkit/fixture"
)

// lay writes files into a new folder, and returns what gives their paths.
func lay(t *testing.T, files fixture.Files) func(names ...string) []string {
	t.Helper()
	dir := t.TempDir()
	for name, text := range files {
		must(t, os.MkdirAll(filepath.Dir(filepath.Join(dir, name)), 0o700))
		must(t, os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600))
	}
	return func(names ...string) (paths []string) {
		for _, name := range names {
			paths = append(paths, filepath.Join(dir, name))
		}
		return paths
	}
}

const ships = `<TextureAtlas imagePath="sheet.png">
	<SubTexture name="ship.png" x="0" y="0" width="32" height="16"/>
	<SubTexture name="shot.png" x="16" y="16" width="4" height="8"/>
</TextureAtlas>`

func TestAnAtlasAndItsImageBringEachOther(t *testing.T) {
	at := lay(t, fixture.Files{"ships.xml": ships, "ships.png": fixture.Sheet(0), "sheet.png": fixture.Sheet(50)})
	for _, dropped := range [][]string{at("ships.xml"), at("ships.png"), at("ships.png", "ships.xml")} {
		w := open(t, fixture.Files{})
		_, err := addMedia(w, dropped...)
		must(t, err)
		if got := fmt.Sprint(w.Unsaved()); got != "[art/ships.png art/ships.xml sprites/ships.json]" {
			t.Errorf("%v brings %s", dropped, got)
		}
		if ship, shot := art.Find(w.Project(), "ships:ship").Body, art.Find(w.Project(), "ships:shot").Body; ship.Scale() != 1 || shot.Scale() != 0.25 {
			t.Errorf("the ship is %v tiles long, and its shot %v", ship.Scale(), shot.Scale())
		}
	}
	for want, files := range map[string]fixture.Files{
		"there is no sheet.png or a.png beside it":                      {"a.xml": ships},
		`on line 2, "ship.png" reaches to 99, 16, but a.png is 40 × 40`: {"a.xml": strings.Replace(ships, "32", "99", 1), "a.png": fixture.Sheet(0)},
	} {
		if _, err := addMedia(open(t, fixture.Files{}), lay(t, files)("a.xml")...); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestAnAtlasIsFollowedLikeAnyArt(t *testing.T) {
	files := fixture.Files{
		"art/ships.xml": ships, "art/a.png": fixture.Sheet(0), "art/spare.xml": ships, "art/notes.json": "[", "art/draft.ase": "ASEF",
		"sprites/ships.json":   `{"image": "a.png", "atlas": "ships.xml"}`,
		"components/gun.json":  `{"type": "object", "x-gives": {"look": {"sprite": "ships:shot"}}}`,
		"stages/one/main.json": `{"size": [3, 3], "waves": [{"groups": []}], "layers": [{"sheet": "ships", "rows": ["0"]}]}`,
	}
	w := open(t, files)
	wantNoErrors(t, w, "other programs' files")
	var unused []string
	for _, u := range usage.NewIndex(w.Project()).Unused() {
		unused = append(unused, u.File)
	}
	if fmt.Sprint(unused) != "[components/gun.json art/draft.ase art/spare.xml]" {
		t.Errorf("%v are unused", unused)
	}
	other := open(t, fixture.Files{"art/ships.xml": "<other/>"})
	must(t, other.Do(edit.CopyComponent(other.Project(), w.Project(), w.Project().Lookup(content.Components, "gun"))))
	if got := art.Find(other.Project(), "ships:shot").Body.Pixels(); got != image.Pt(4, 8) {
		t.Errorf("the copy is %v", got)
	}
	saved := w.Project().With(map[string][]byte{"art/ships.xml": []byte(strings.Replace(ships, `"4"`, `"40"`, 1))})
	if problems := saved.Problems(); len(problems) != 1 || !strings.HasPrefix(problems[0].String(), "art/ships.xml:3:2: error: This atlas can't be used") {
		t.Errorf("a bad save gives %v", problems)
	}
	change(t, w, func(e *edit.Edit) error {
		return e.Rename(usage.Thing{Kind: usage.Atlas, File: "art/ships.xml", Name: "ships.xml"}, "fleet")
	})
	wantValue(t, w, "sprites/ships.json", "/atlas", `"fleet.xml"`)
}

func TestNumberedFramesShareASheetAndNeverReplaceAnothersFrames(t *testing.T) {
	w := open(t, fixture.Files{})
	add := func(wantSheet, wantImages string, paths []string) {
		t.Helper()
		sheet, err := addMedia(w, paths...)
		must(t, err)
		if got := fmt.Sprint(content.SheetImages(w.Project().Record(sheet))); sheet != wantSheet || got != wantImages {
			t.Errorf("%s has %s", sheet, got)
		}
		wantNoErrors(t, w, sheet)
	}
	at := lay(t, fixture.Files{
		"orc/walk_2.png": fixture.Sheet(1), "orc/walk_10.png": fixture.Sheet(2), "orc/walk_3.png": fixture.Sheet(3),
		"imp/walk_2.png": fixture.Sheet(4), "imp/walk_10.png": fixture.Sheet(5), "imp/die/1.png": fixture.Sheet(6), "imp/die/2.png": fixture.Sheet(7), "imp/notes.txt": "",
	})
	add("sprites/walk.json", "[walk/walk_2.png walk/walk_10.png]", at("orc/walk_10.png", "orc/walk_2.png"))
	add("sprites/walk.json", "[walk/walk_2.png walk/walk_10.png walk/walk_3.png]", at("orc/walk_3.png"))
	add("sprites/walk-2.json", "[walk-2/walk_2.png walk-2/walk_10.png]", at("imp/walk_2.png", "imp/walk_10.png"))
	if walk, _ := w.Project().Animation(w.Project().Record("sprites/walk"), "walk"); !slices.Equal(walk.Cells, []int{0, 2, 1}) {
		t.Errorf("it walks through %v", walk.Cells)
	}
	if problems := w.Project().With(map[string][]byte{"art/walk/walk_11.png": []byte(fixture.Sheet(8))}).Problems(); len(problems) != 1 || !strings.Contains(problems[0].Message, "walk_11.png is numbered like") {
		t.Errorf("a frame that was left out gives %v", problems)
	}
	w = open(t, fixture.Files{})
	add("sprites/imp.json", "[imp/die/1.png imp/die/2.png imp/walk_2.png imp/walk_10.png]", at("imp"))
	if !art.Find(w.Project(), "imp:die").Animated() || !art.Find(w.Project(), "imp:walk").Animated() {
		t.Errorf("the folder has %v", w.Project().Animations(w.Project().Record("sprites/imp")))
	}
}

func TestAnAsepriteFilesTagsReloadAndCanBeOverridden(t *testing.T) {
	knight := func(direction int) string {
		red := fixture.AseCel(0, 0, 0, 0, fixture.Words(1, 1), []byte{255, 0, 0, 255})
		return fixture.Aseprite{Width: 1, Height: 1, Bits: 32, Frames: [][][]byte{{fixture.AseLayer(1, 0, 0, 0, 255), fixture.AseTag("run", 0, 2, direction)}, {red}, nil}}.String()
	}
	w := open(t, fixture.Files{})
	sheet, err := addMedia(w, lay(t, fixture.Files{"knight.aseprite": knight(2)})("knight.aseprite")...)
	must(t, err)
	run := art.Find(w.Project(), "knight:run")
	if pixel := art.NewCache().Tile(run.At(0.15).Body, image.Pt(1, 1), 0).Pix; pixel[0] != 255 {
		t.Errorf("its second frame is %v", pixel)
	}
	for want, texts := range map[string]map[string][]byte{
		"[0 1 2 1] [0.1 0.2 0.3 0.2]": {},
		"[2 1 0] [0.3 0.2 0.1]":       {"art/knight.aseprite": []byte(knight(1))},
		"[0 1 2 1] [9 0.2 0.3 0.2]":   {sheet: []byte(`{"image": "knight.aseprite", "animations": {"run": {"lengths": [9]}}}`)},
		"[0 1 2 1] []":                {sheet: []byte(`{"image": "knight.aseprite", "animations": {"run": {"rate": 2}}}`)},
	} {
		project := w.Project().With(texts)
		if a, _ := project.Animation(project.Record(sheet), "run"); fmt.Sprint(a.Cells, a.Lengths) != want || len(project.Problems()) > 0 {
			t.Errorf("with %v: %+v, %v", slices.Collect(maps.Keys(texts)), a, project.Problems())
		}
	}
}

func TestOneFrameFindsAllOfItsFigure(t *testing.T) {
	dir := fixture.Files{"walk_1.png": "", "walk_2.png": "", "hurt_up_1.png": "", "Orc_walk_1.png": "", "Orc_cast_1.png": "", "grass1.png": ""}.Write(t)
	for frame, want := range map[string]string{"walk_1.png": "hurt_up_1.png walk_1.png walk_2.png", "Orc_walk_1.png": "Orc_cast_1.png Orc_walk_1.png", "grass1.png": "grass1.png"} {
		if got := strings.ReplaceAll(strings.Join(edit.FramesBeside(filepath.Join(dir, frame)), " "), dir+string(filepath.Separator), ""); got != want {
			t.Errorf("with %s come %s", frame, got)
		}
	}
}
