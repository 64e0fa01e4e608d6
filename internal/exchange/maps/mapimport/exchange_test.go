package mapimport

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding/unicode"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/exchange/maps/tilemap"
	"github.com/towersmith/towersmith/internal/project/workspace"
	"github.com/towersmith/towersmith/internal/testkit/fixture"
)

const (
	svg    = `<svg viewBox="0 0 32 32"/>`
	newSVG = `<svg viewBox="0 0 32 32"><g/></svg>`
	pad    = `<object type="towerBase" gid="2" x="16" y="32" width="16" height="16"/>`
)

func tmx(objects string) string {
	return `<?xml version="1.0" encoding="UTF-8"?>
<map orientation="orthogonal" width="2" height="2" tilewidth="16" tileheight="16">
<tileset firstgid="1" name="land" tilewidth="16" tileheight="16"><image source="land.svg"/></tileset>
<layer name="Forêt" width="2" height="2"><data encoding="csv">1,2,
3,0</data></layer><objectgroup name="things">` + objects + `</objectgroup></map>`
}

func line(name string, y int) string {
	return fmt.Sprintf(`<object name=%q y="%d"><polyline points="0,0 32,0"/></object>`, name, 16*y)
}

func node(id int, links ...int) string {
	text := fmt.Sprintf(`<object id="%d" x="%d"><properties>`, id, 16*id)
	for i, to := range links {
		text += fmt.Sprintf(`<property name="next%d" type="object" value="%d"/>`, i, to)
	}
	return text + `</properties><point/></object>`
}

func open(t *testing.T, files fixture.Files) *workspace.Workspace {
	t.Helper()
	files["enemies/orc.json"] = `{"name": "Big Orc", "components": {"health": {"max": 1}, "walker": {"speed": 1}}}`
	w, err := workspace.Open(files.Write(t))
	if err != nil {
		t.Fatal(err)
	}
	return w
}

func plan(t *testing.T, w *workspace.Workspace, text, image string, options Options) *Plan {
	t.Helper()
	m, err := Read(filepath.Join(fixture.Files{"s.tmx": text, "land.svg": image}.Write(t), "s.tmx"), "", "")
	if err != nil {
		t.Fatal(err)
	}
	p, err := NewPlan(w.Project(), m, options)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func bring(t *testing.T, w *workspace.Workspace, text, image string, options Options) content.Value {
	t.Helper()
	p := plan(t, w, text, image, options)
	if err := p.Apply(w); err != nil {
		t.Fatal(err)
	}
	for _, problem := range w.Problems() {
		if problem.Severity == content.Error {
			t.Error(problem)
		}
	}
	return w.Project().Record(p.File).Value()
}

func expect(t *testing.T, got content.Value, want string) {
	t.Helper()
	if diff := cmp.Diff(want, got.String()); diff != "" {
		t.Error(diff)
	}
}

func TestAnImportIsOneStepAndTheSameTwice(t *testing.T) {
	w, text := open(t, fixture.Files{}), tmx(pad+line("", 1)+`<object type="big_orc" x="8" y="8"/>`)
	stage := bring(t, w, text, svg, Options{})
	expect(t, stage.Get("layers"), `[{"name": "Forêt", "sheet": "land", "rows": ["0 1", "2"]}]`)
	expect(t, stage.Get("paths"), `{"main": {"points": [[0, 1], [2, 1]], "road": false}}`)
	expect(t, stage.Get("buildSpots"), `[[1.5, 1.5]]`)
	expect(t, stage.Get("scenery"), `[{"sprite": "land:1", "at": [1.5, 1.5]}]`)
	expect(t, stage.Get("placed"), `[{"entity": "orc", "at": [0.5, 0.5]}]`)
	expect(t, w.Project().Record("sprites/land").Value(), `{"name": "land", "image": "land.svg", "cell": [16, 16], "smooth": false}`)
	utf16, _ := unicode.UTF16(unicode.BigEndian, unicode.UseBOM).NewEncoder().String(text)
	latin := strings.NewReplacer("UTF-8", "ISO-8859-1", "ê", "\xea").Replace(text)
	for _, saved := range []string{text, "\ufeff" + strings.ReplaceAll(text, "\n", "\r\n"), utf16, latin} {
		bring(t, w, saved, svg, Options{})
	}
	w.Undo()
	if len(w.Unsaved()) > 0 {
		t.Error("after one undo there is still", w.Unsaved())
	}
}

func TestPointsBecomePaths(t *testing.T) {
	for _, c := range []struct{ objects, want string }{
		{node(2, 3, 4) + node(1, 2) + node(3) + node(4), "main 1 2 3, path-2 1 2 4"},
		{node(1, 2) + node(2, 1), "main 1 2 1"},
		{node(1, 2) + node(2, 9), "main 1 2"},
		{`<object type="waypoint" name="p10" x="16"/><object type="waypoint" name="p9" x="32"/>`, "main 2 1"},
		{line("a", 0) + line("a", 1) + `<object><polyline points="0,0 0,0"/></object>`, "a 0 2, a-2 0 2"},
	} {
		var got []string
		for name, path := range bring(t, open(t, fixture.Files{}), tmx(c.objects), svg, Options{}).Get("paths").Members() {
			for _, at := range path.Get("points").Items() {
				name += " " + at.Get("0").String()
			}
			got = append(got, name)
		}
		if diff := cmp.Diff(c.want, strings.Join(got, ", ")); diff != "" {
			t.Error(diff)
		}
	}
}

func TestWavesKeepAPath(t *testing.T) {
	for _, c := range []struct{ name, said, objects, paths, walks string }{
		{"moved", `, "path": "old"`, line("old", 2), "old", "old"},
		{"renamed", `, "path": "old"`, line("other", 2) + line("new", 1), "other new", "new"},
		{"renamed and moved", `, "path": "old"`, line("new", 2), "new", "new"},
		{"gone", `, "path": "old"`, line("a", 0) + line("b", 2), "a b old", "old"},
		{"all gone", "", "", "old", ""},
		{"the only one, renamed", "", line("new", 2), "new", ""},
		{"no longer the only one", "", line("a", 0) + line("old", 1), "a old", "old"},
	} {
		t.Run(c.name, func(t *testing.T) {
			const kept = "\"gold\":   7, // by hand\r\n"
			w := open(t, fixture.Files{
				"stages/s.json":    `{` + kept + `"size": [9, 9], "paths": {"old": {"points": [[0, 1], [2, 1]]}}, "waves": [{"groups": [{"enemy": "orc", "count": 3` + c.said + `}]}]}`,
				"stages/hard.json": `{"extends": "s", "lives": 1}`,
			})
			stage := bring(t, w, tmx(c.objects), svg, Options{ID: "s"})
			var names []string
			for name := range stage.Get("paths").Members() {
				names = append(names, name)
			}
			if walks := stage.Get("waves", "0", "groups", "0", "path").Text(); walks != c.walks || strings.Join(names, " ") != c.paths {
				t.Errorf("it walks %q of %v", walks, names)
			}
			if text := string(w.Project().Text("stages/s.json")); !strings.Contains(text, kept) {
				t.Error("other bytes changed:", text)
			}
		})
	}
}

func TestAVariantsWavesKeepTheirPath(t *testing.T) {
	w := open(t, fixture.Files{
		"stages/s.json":    `{"size": [9, 9], "paths": {"old": {"points": [[0, 1], [2, 1]]}}}`,
		"stages/hard.json": `{"extends": "s", "waves": [{"groups": [{"enemy": "orc", "count": 3, "path": "old"}, {"enemy": "orc", "count": 1}]}]}`,
	})
	expect(t, bring(t, w, tmx(line("new", 0)), svg, Options{ID: "s"}).Get("paths", "old", "points"), `[[0, 1], [2, 1]]`)
}

func TestChoicesAreRemembered(t *testing.T) {
	w := open(t, fixture.Files{})
	bring(t, w, tmx(pad), svg, Options{})
	bring(t, w, tmx(pad), svg, Options{Classes: map[string]Role{"towerBase": "orc"}})
	stage := bring(t, w, tmx(pad), svg, Options{})
	expect(t, stage.Get("placed"), `[{"entity": "orc", "at": [1.5, 1.5]}]`)
	expect(t, stage.Get("buildSpots"), "")
	expect(t, stage.Get("scenery"), "")
}

func TestImagesAreReusedUpdatedOrKept(t *testing.T) {
	w := open(t, fixture.Files{"art/Land.svg": `<svg viewBox="0 0 1 1"/>`})
	images := func(want string) {
		t.Helper()
		if got := strings.Join(w.Project().Images(), " "); got != want {
			t.Errorf("the images are %s, want %s", got, want)
		}
	}
	bring(t, w, tmx(""), svg, Options{})
	bring(t, w, tmx(""), newSVG, Options{})
	bring(t, w, tmx(""), newSVG, Options{ID: "twin"})
	images("Land.svg land-2.svg")
	expect(t, bring(t, w, tmx(""), svg, Options{ID: "s"}).Get("layers", "0", "sheet"), `"land-2"`)
	images("Land.svg land-2.svg land-3.svg")
	if got := string(w.Project().Text("art/land-2.svg")); got != newSVG {
		t.Error("the twin's image is now", got)
	}
}

func TestALinkLeadsNothingOutOfTheProject(t *testing.T) {
	w := open(t, fixture.Files{})
	if err := os.Symlink(t.TempDir(), filepath.Join(w.Dir(), "art")); err != nil {
		t.Skip(err)
	}
	if err := plan(t, w, tmx(""), svg, Options{}).Apply(w); err == nil || len(w.Unsaved()) > 0 {
		t.Error(err, w.Unsaved())
	}
}

func TestGuessesByName(t *testing.T) {
	for name, want := range map[string]Role{
		"towerBase": Spot, "Build_Spot": Spot, "placement": Spot, "placement_point": Spot, "slots2": Spot, "tower": Spot,
		"building": Skip, "SpotLight": Skip, "WayPoint": Path, "enemy_route": Path, "broadcast": Skip,
	} {
		if got := guess(Class{Name: name}, "", nil); got != want {
			t.Errorf("%s is guessed to be %s, want %s", name, got, want)
		}
	}
}

func TestANewStageKeepsTheNameThatItIsGiven(t *testing.T) {
	if got := bring(t, open(t, fixture.Files{}), tmx(""), newSVG, Options{ID: "old-crypt", Name: "Old Crypt"}).Get("name").Text(); got != "Old Crypt" {
		t.Errorf("it is called %q", got)
	}
}

func TestObjectsWithNoPictureToShowAreNotGuessedToBeScenery(t *testing.T) {
	pictured := tilemap.Object{Tile: true, Pictures: []tilemap.Picture{{Size: tilemap.Point{X: 1, Y: 1}}}}
	for want, o := range map[Role]tilemap.Object{Scenery: pictured, Skip: {Tile: true}} {
		if got := guess(Class{Name: "Door", objects: []tilemap.Object{o}}, "", nil); got != want {
			t.Errorf("with %d pictures it is guessed to be %s, want %s", len(o.Pictures), got, want)
		}
	}
}
