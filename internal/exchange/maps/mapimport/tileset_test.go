package mapimport

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/format/jsondoc"
	"github.com/towersmith/towersmith/internal/project/edit"
	"github.com/towersmith/towersmith/internal/project/workspace"
	"github.com/towersmith/towersmith/internal/testkit/fixture"
)

func tsx(body string) string {
	return `<tileset name="land" tilewidth="8" tileheight="8"><image source="land.svg"/>` + body + `</tileset>`
}

func tsj(members string) string {
	return `{"type": "tileset", "name": "land", "tilewidth": 8, "tileheight": 8, "image": "land.svg", ` + members + `}`
}

func wangset(sort, colors string, ids ...string) string {
	text := fmt.Sprintf(`<wangsets><wangset name="Set" type=%q>`, sort)
	for name := range strings.SplitSeq(colors, ",") {
		text += fmt.Sprintf(`<wangcolor name=%q/>`, name)
	}
	for i, id := range ids {
		text += fmt.Sprintf(`<wangtile tileid="%d" wangid=%q/>`, i, id)
	}
	return text + `</wangset></wangsets>`
}

// bringFile imports one of some files, beside an image.
func bringFile(t *testing.T, w *workspace.Workspace, name string, files fixture.Files) *Plan {
	t.Helper()
	if files["land.svg"] == "" {
		files["land.svg"] = svg
	}
	m, err := Read(filepath.Join(files.Write(t), name), "", "")
	if err != nil {
		t.Fatal(err)
	}
	p, err := NewPlan(w.Project(), m, Options{})
	if err == nil {
		err = p.Apply(w)
	}
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func terrainsOf(w *workspace.Workspace) (all []string) {
	for _, r := range w.Project().Records(content.Terrains) {
		all = append(all, fmt.Sprint(r.Name(), " ", r.Value().Get("joins").Text(), " ", r.Value().Get("tiles").String()))
	}
	return all
}

func TestTerrainSetsOfEveryAge(t *testing.T) {
	two := []string{`Dirt corners {"0": "se", "1": "ne se sw nw"}`, `Grass corners {"0": "ne sw nw"}`}
	for name, c := range map[string]struct {
		text string
		want []string
	}{
		"corner": {tsx(wangset("corner", "Dirt,Grass", "0,2,0,1,0,2,0,2", "0,1,0,1,0,1,0,1")), two},
		"json": {tsj(`"wangsets": [{"name": "Set", "type": "corner", "colors": [{"name": "Dirt"}, {"name": "Grass"}],
			"wangtiles": [{"tileid": 0, "wangid": [0,2,0,1,0,2,0,2]}, {"tileid": 1, "wangid": [0,1,0,1,0,1,0,1]}]}]`), two},
		"terraintypes":  {tsx(`<terraintypes><terrain name="Dirt"/><terrain name="Grass"/></terraintypes><tile id="0" terrain="1,1,1,0"/><tile id="1" terrain="0,0,0,0"/>`), two},
		"blank corners": {tsx(`<terraintypes><terrain name="Dirt"/></terraintypes><tile id="0" terrain=",0,,"/><tile id="1" terrain=",,0,"/>`), []string{`Dirt corners {"0": "ne", "1": "sw"}`}},
		"json terrains": {tsj(`"terrains": [{"name": "Dirt"}, {"name": "Grass"}], "tiles": {"0": {"terrain": [1,1,1,0]}, "1": {"terrain": [0,0,0,0]}}`), two},
		"packed": {tsx(`<wangsets><wangset name="Set"><wangcornercolor name="Dirt"/><wangcornercolor name="Grass"/>
			<wangtile tileid="0" wangid="0x20201020"/><wangtile tileid="0" wangid="0x20102020" hflip="true"/><wangtile tileid="1" wangid="0x10101010"/></wangset></wangsets>`), two},
		"packed edges":  {tsx(`<wangsets><wangset name="Set"><wangedgecolor name="Road"/><wangtile tileid="0" wangid="0x101"/></wangset></wangsets>`), []string{`Road edges {"0": "n e"}`}},
		"edge":          {tsx(wangset("edge", "", "1,0,0,0,1,0,0,0")), []string{`Set edges {"0": "n s"}`}},
		"mixed":         {tsx(wangset("mixed", "Wall", "1,1,1,0,0,0,0,0", "1,1,1,1,1,1,1,1")), []string{`Wall both {"0": "n ne e", "1": "n ne e se s sw w nw"}`}},
		"mixed corners": {tsx(wangset("mixed", "Dirt,Grass", "0,2,0,1,0,2,0,2", "0,1,0,1,0,1,0,1")), two},
		"rare variants": {tsx(`<tile id="1" probability="0.01"/>` + wangset("edge", "Road", "1,0,0,0,1,0,0,0", "1,0,0,0,1,0,0,0", "1,0,0,0,1,0,0,0")), []string{`Road edges {"0": "n s", "2": "n s"}`}},
		"one terrain for each neighbour": {tsx(wangset("corner", "Dirt,Grass,Sand", "0,2,0,1,0,2,0,2", "0,3,0,1,0,3,0,3", "0,1,0,1,0,1,0,1", "0,1,0,2,0,3,0,3")), []string{
			`Dirt on Grass corners {"0": "se", "2": "ne se sw nw"}`, `Dirt on Sand corners {"1": "se", "2": "ne se sw nw"}`, `Grass corners {"0": "ne sw nw"}`, `Sand corners {"1": "ne sw nw"}`,
		}},
	} {
		w := open(t, fixture.Files{})
		bringFile(t, w, "land.tsx", fixture.Files{"land.tsx": c.text})
		if diff := cmp.Diff(c.want, terrainsOf(w)); diff != "" {
			t.Error(name, diff)
		}
	}
}

func mapOf(layers string) string {
	return `<map orientation="orthogonal" width="2" height="1" tilewidth="8" tileheight="8"><tileset firstgid="1" source="land.tsx"/>` + layers + `</map>`
}

func row(attributes, gids string) string {
	return `<layer width="2" height="1" ` + attributes + `><data encoding="csv">` + gids + `</data></layer>`
}

func TestASecondImportUpdatesMarksAndKeepsRules(t *testing.T) {
	for _, name := range []string{"land.tsx", "s.tmx"} {
		w := open(t, fixture.Files{})
		bringFile(t, w, name, fixture.Files{"s.tmx": mapOf(row("", "1,2")), "land.tsx": tsx(wangset("corner", "Dirt", "0,1,0,0,0,0,0,0", "0,0,0,1,0,0,0,0"))})
		err := w.Do(edit.Command{Do: func(e *edit.Edit) error {
			_ = e.Set("terrains/dirt.json", jsondoc.Pointer{"name"}, `"Mud"`)
			return e.Set("terrains/dirt.json", jsondoc.Pointer{"buildable"}, "false")
		}})
		if err != nil {
			t.Fatal(err)
		}
		files := fixture.Files{"s.tmx": mapOf(row("", "1,2")), "land.svg": newSVG, "land.tsx": tsx(wangset("corner", "Dirt", "0,0,0,0,0,0,0,1"))}
		p := bringFile(t, w, name, files)
		if diff := cmp.Diff([]string{`Mud corners {"0": "nw"}`}, terrainsOf(w)) + cmp.Diff([]Arrival{{"terrains/dirt.json", "Mud", true, 1, "corners"}}, p.Arrivals); diff != "" {
			t.Error(name, diff)
		}
		expect(t, w.Project().Lookup(content.Terrains, "dirt").Value().Get("buildable"), "false")
		if images := w.Project().Images(); len(images) != 1 || string(w.Project().Image(images[0]).Bytes()) != newSVG {
			t.Errorf("%s: the new image has not replaced the old: %v", name, images)
		}
		before := w.Project()
		for file := range bringFile(t, w, name, files).texts {
			if string(before.Text(file)) != string(w.Project().Text(file)) {
				t.Errorf("%s: the same import again changes %s", name, file)
			}
		}
	}
}

func TestAnotherTilesetsTerrainOfTheSameNameIsLeftAlone(t *testing.T) {
	w := open(t, fixture.Files{})
	bringFile(t, w, "a.tsx", fixture.Files{"a.tsx": tsx(wangset("corner", "Dirt", "0,1,0,0,0,0,0,0"))})
	bringFile(t, w, "b.tsx", fixture.Files{"b.tsx": tsx(wangset("corner", "Dirt", "0,0,0,1,0,0,0,0")), "land.svg": newSVG})
	if got := terrainsOf(w); len(got) != 2 || !slices.Contains(got, `Dirt corners {"0": "ne"}`) {
		t.Error(got)
	}
}

func animated(id int, frames ...int) string {
	text := fmt.Sprintf(`<tile id="%d"><animation>`, id)
	for i, frame := range frames {
		text += fmt.Sprintf(`<frame tileid="%d" duration="%d"/>`, frame, 100*(i+1))
	}
	return text + `</animation></tile>`
}

func TestAnimatedTiles(t *testing.T) {
	w := open(t, fixture.Files{})
	// Tile 0 is painted and stands still, so the animation that starts on it can't come.
	p := bringFile(t, w, "s.tmx", fixture.Files{"s.tmx": mapOf(row("", "1,8")), "land.tsx": tsx(animated(2, 2, 1) + animated(7, 5, 6) + animated(8, 0, 9))})
	animations := func() content.Value { return w.Project().Lookup(content.Sprites, "land").Value().Get("animations") }
	expect(t, animations(), `{"tile-2": {"cells": [2, 1], "lengths": [0.1, 0.2], "tile": true}, "tile-5": {"cells": [5, 6], "lengths": [0.1, 0.2], "tile": true}}`)
	expect(t, w.Project().Record(p.File).Value().Get("layers", "0", "rows"), `["0 5"]`)
	if !strings.Contains(strings.Join(p.Notes, " "), "tile 8") {
		t.Error(p.Notes)
	}
	bringFile(t, w, "s.tmx", fixture.Files{"s.tmx": mapOf(row("", "1,8")), "land.tsx": tsx(animated(2, 2, 3))})
	expect(t, animations(), `{"tile-2": {"cells": [2, 3], "lengths": [0.1, 0.2], "tile": true}, "tile-5": {"cells": [5, 6], "lengths": [0.1, 0.2]}}`)
}

func TestHiddenLayersArriveAndChangeNoPicture(t *testing.T) {
	const prop = `<objectgroup><object gid="1" x="0" y="8"/></objectgroup>`
	w, hidden := open(t, fixture.Files{}), row(`name="Plan" visible="0"`, "2,2")
	p := bringFile(t, w, "s.tmx", fixture.Files{"s.tmx": mapOf(prop + hidden + row("", "1,1") + prop + hidden), "land.tsx": tsx("")})
	stage := w.Project().Record(p.File).Value()
	expect(t, stage.Get("layers", "0"), `{"name": "Plan", "sheet": "land", "hidden": true, "rows": ["1 1"]}`)
	expect(t, stage.Get("scenery", "0", "under"), "2")
	expect(t, stage.Get("scenery", "1", "under"), "")
	if p = bringFile(t, w, "t.tmx", fixture.Files{"t.tmx": mapOf(hidden), "land.tsx": tsx("")}); p.Layers != 0 {
		t.Errorf("a map that shows no layer gets %d", p.Layers)
	}
}
