//go:build cgo

package main

import (
	"image"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/towersmith/towersmith/internal/testkit/fixture"
)

func plot() fixture.Files {
	return fixture.Files{
		"project.json":     "{\"format\": 1}\n",
		"towers/gun.json":  `{"components": {"weapon": {"range": 2, "cooldown": 9, "damage": 1}}}`,
		"enemies/imp.json": `{"components": {"look": {"tint": "#f0f"}, "health": {"max": 9}, "walker": {"speed": 1}}}`,
		"stages/plot.json": "{\r\n\t// to be drawn\r\n\t\"size\": [8, 5],\r\n}\r\n",
	}
}

// tiles returns where points of the stage are on the screen.
func (d *designer) tiles(xy ...float64) []image.Point {
	s := d.look()
	var points []image.Point
	for i := 0; i < len(xy); i += 2 {
		points = append(points, s.Origin.Add(image.Pt(int(xy[i]*s.Tile), int(xy[i+1]*s.Tile))))
	}
	return points
}

func TestDrawAStageUndoItRedoItAndPlay(t *testing.T) {
	dir := plot().Write(t)
	d := startEditor(t, dir)
	d.click("Record stages/plot", "Draw paths")
	for _, point := range d.tiles(0, 1.5, 4.5, 1.5, 4.5, 3.5, 7.9, 3.5) {
		d.Click(point)
	}
	d.Key("Return", "b")
	d.Hold(d.tiles(5.5, 0.5, 7.5, 0.5)...)
	d.Key("Escape")
	d.Do("mouseup", "1")
	d.Drag(d.tiles(0.5, 3.5, 2.5, 3.5)...)
	d.Drag(centre(d.find("Record towers/gun")), d.tiles(3.5, 2.5)[0])
	d.click("Make the first wave")
	bar := d.find("Group bar 0/0")
	d.Drag(centre(bar), centre(bar).Add(image.Pt(bar.Dx()/4, 0)))
	d.save()

	drawn := fixture.Read(t, dir)
	text := strings.NewReplacer("\r\n", "", "\t", "").Replace(drawn["stages/plot.json"])
	for _, want := range []string{
		`"paths": {"main": {"points": [[0, 1.5],[4.5, 1.5],[4.5, 3.5],[8, 3.5]]}}`,
		`"terrain": ["........","........","........","~~~.....","........"]`,
		`"placed": [{"entity": "gun","at": [3.5, 2.5]}]`,
		`"delay": 1`,
	} {
		if !strings.Contains(text, want) {
			t.Fatalf("%s is not in\n%s", want, drawn["stages/plot.json"])
		}
	}
	const steps = 7 // three of the path, the stroke, the tower, the wave, the drag
	for _, travel := range []struct {
		key  string
		want fixture.Files
	}{{"ctrl+z", plot()}, {"ctrl+y", drawn}} {
		for range steps {
			d.Key(travel.key)
		}
		d.save()
		if diff := cmp.Diff(travel.want, fixture.Read(t, dir)); diff != "" {
			t.Fatalf("after %s:\n%s", travel.key, diff)
		}
	}
	d.Key("F5")
	d.find("Stop")
	d.Key("f")
	d.Await("the enemy to walk the path", func() bool { _, seen := d.findColour(magenta); return seen > 100 })
}

func TestCopyFromOneStageAndPasteInAnother(t *testing.T) {
	files := plot()
	files["stages/first.json"] = `{"size": [8, 5], "placed": [{"entity": "gun", "at": [1.5, 1.5]}]}`
	dir := files.Write(t)
	d := startEditor(t, dir)
	d.Click(d.tiles(1.5, 1.5)[0])
	d.Key("ctrl+c")
	d.click("Record stages/plot")
	d.Move(d.tiles(5.5, 3.5)[0])
	d.Key("ctrl+v", "Left")
	d.save()
	if got := fixture.Read(t, dir)["stages/plot.json"]; !strings.Contains(got, `"at": [4.5, 3.5]`) {
		t.Errorf("the stage is\n%s", got)
	}
}

func TestAClickOnARoadBringsItsPointsIntoView(t *testing.T) {
	d := startEditor(t)
	d.click("Edit starter")
	d.find("Stage view")
	d.Click(d.tiles(8, 2.5)[0])
	d.Await("the last point to be in view", func() bool {
		at, shown := d.look().Widgets["Field /paths/main/points/5/0"]
		return shown && at.Box.In(at.Clip)
	})
}

func TestImportAMapFromTheMenu(t *testing.T) {
	dir, source := plot().Write(t), filepath.Join(t.TempDir(), "cave.tmx")
	check(t, os.WriteFile(source, []byte(`<map orientation="orthogonal" width="6" height="4" tilewidth="16" tileheight="16"><objectgroup>
		<object id="1" x="0" y="8"><polyline points="0,0 96,0"/></object><object id="2" type="gun" x="16" y="16" width="16" height="16"/>
		</objectgroup></map>`), 0o600))
	d := startEditor(t, dir)
	d.Click(image.Pt(20, 12))
	d.Key("Down", "Down", "Down", "Down", "Down", "Return")
	d.write("Path", source)
	d.Key("Return")
	d.click("Import")
	d.find("Record stages/cave")
	d.save()
	if got := fixture.Read(t, dir)["stages/cave.json"]; !strings.Contains(got, "[6, 0.5]") || !strings.Contains(got, `"at": [1.5, 1.5]`) {
		t.Errorf("the stage is\n%s", got)
	}
}

func TestSliceAnImageAndSeeItReload(t *testing.T) {
	files := plot()
	files["stages/plot.json"] = `{"size": [8, 5], "placed": [{"entity": "gun", "at": [3.5, 2.5]}]}`
	dir := files.Write(t)
	d := startEditor(t, dir)
	paint := func(colour string) {
		check(t, os.MkdirAll(filepath.Join(dir, "art"), 0o700))
		drawing := `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 96 32"><rect x="32" width="64" height="32" fill="` + colour + `"/></svg>`
		check(t, os.WriteFile(filepath.Join(dir, "art", "hero.svg"), []byte(drawing), 0o600))
	}
	paint("#00f")
	d.click("Add component", "Option Look")
	d.Await("the image to be offered", func() bool {
		d.click("Field /components/look/sprite")
		defer d.Key("Escape")
		_, offered := d.look().Widgets["Option hero.svg"]
		return offered
	})

	d.click("New sprite sheet")
	d.write("Name", "Hero")
	d.Key("Return")
	d.write("Field /cell/0", "32")
	d.awaitText("in 3 cells")
	view := d.find("Stage view")
	d.Drag(centre(view), centre(view).Add(image.Pt(view.Dx()/3, 0)))
	d.Await("the dialog to have the keyboard", func() bool { return d.look().Focused == "Name" })
	d.write("Name", "idle")
	d.Key("Return")
	d.click("Record towers/gun", "Field /components/look/sprite", "Option hero:idle")
	d.save()
	if got := fixture.Read(t, dir)["sprites/hero.json"]; !strings.Contains(strings.Join(strings.Fields(got), " "), `"cell": [32, 32], "animations": { "idle": { "first": 1, "frames": 2 } }`) {
		t.Errorf("the sheet is\n%s", got)
	}
	paint("#f0f")
	d.Await("the tower to change colour", func() bool { _, seen := d.findColour(magenta); return seen > 1000 })
}

func TestTheCanvasSaysWhatIsUnderAPointerThatStaysStill(t *testing.T) {
	d := startEditor(t, plot().Write(t))
	d.click("Record stages/plot", "Draw paths")
	d.Key("b")
	d.Click(d.tiles(2.5, 3.5)[0])
	d.awaitText("2.5, 3.5 · Water")
	d.Key("ctrl+z")
	d.Await("the water to go", func() bool { return !d.look().shows("· Water") })
	d.Key("F5")
	d.click("Stop")
	d.find("Draw paths")
	if d.look().shows("2.5, 3.5") {
		t.Error("it still points where the pointer was before the game")
	}
}
