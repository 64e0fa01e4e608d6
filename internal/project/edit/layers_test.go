package edit_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/project/edit"
	"github.com/towersmith/towersmith/internal/project/usage"
	"github.com/towersmith/towersmith/internal/testkit/fixture"
)

const field = "stages/field.json"

func fieldWith(members string) fixture.Files {
	return fixture.Files{
		"art/a.png": fixture.Sheet(0), "sprites/a.json": `{"image": "a.png", "cell": [8, 8]}`, "sprites/b.json": `{"extends": "a"}`,
		field: "{\n  \"size\": [4, 2],\n  \"goal\": {\"type\": \"survive\", \"seconds\": 9}" + members + "\n}",
	}
}

// stackOf tells a stage's layers from the bottom up, and what each prop is under: "A:ground B:above / B -".
func stackOf(stage *content.Record) string {
	var words []string
	for _, i := range edit.LayerOrder(stage) {
		words = append(words, edit.LayerName(stage, i)+":"+edit.Depths[edit.DepthOf(stage.Value().Get(edit.LayerAt(i)...))])
	}
	words = append(words, "/")
	for _, prop := range stage.Value().Get("scenery").Items() {
		name := "-"
		if under, ok := prop.Get("under").Number(); ok {
			name = edit.LayerName(stage, int(under)-1)
		}
		words = append(words, name)
	}
	return strings.Join(words, " ")
}

func TestASecondLayerLiesOverTheRoads(t *testing.T) {
	w := open(t, fieldWith(""))
	for want := range 3 {
		change(t, w, func(e *edit.Edit) error {
			index, err := e.AddLayer(field, "a", 0)
			if index != want {
				t.Errorf("layer %d is at %d", want, index)
			}
			return err
		})
	}
	if got := stackOf(w.Project().Record(field)); got != "Ground:ground Layer 2:surface Layer 3:surface /" {
		t.Error(got)
	}
	if text := string(w.Project().Text(field)); strings.Count(text, "\n        \"\"") != 6 {
		t.Errorf("each row should have a line of its own:\n%s", text)
	}
	wantNoErrors(t, w, "adding layers")
}

func TestSceneryStaysUnderItsLayer(t *testing.T) {
	prop := func(under int) string { return fmt.Sprintf(`{"sprite": "a:0", "at": [1, 1], "under": %d}`, under) }
	const layers = `"layers": [{"name": "A", "sheet": "a"}, {"name": "B", "sheet": "a"}, {"name": "C", "sheet": "a", "depth": "above"}]`
	scenery := `"scenery": [` + prop(1) + ", " + prop(2) + ", " + prop(3) + `]`
	files := fieldWith(", " + layers + ", " + scenery)
	files["stages/props.json"] = `{"extends": "field", ` + scenery + `}`
	files["stages/art.json"] = `{"extends": "field", ` + layers + `}`
	move := func(layer, place, depth int) func(*edit.Edit) error {
		return func(e *edit.Edit) error { return e.MoveLayer(field, layer, place, depth) }
	}
	for want, do := range map[string]func(*edit.Edit) error{
		"B:ground A:ground C:above / A B C":                 move(0, 1, 0),
		"B:ground C:above A:above / A B C":                  move(0, 2, 2),
		"C:ground A:ground B:ground / A B C":                move(2, 0, 0),
		"A:ground B:surface C:above / A B C":                move(1, 1, 1),
		"A:ground C:above / A C C":                          func(e *edit.Edit) error { return e.Remove(field, edit.LayerAt(1)) },
		"A:ground B:ground / A B -":                         func(e *edit.Edit) error { return e.Remove(field, edit.LayerAt(2)) },
		"/ - - -":                                           func(e *edit.Edit) error { return e.RemoveItems(field, at("/layers"), []int{0, 1, 2}) },
		"A:ground A copy:ground B:ground C:above / A B C":   func(e *edit.Edit) error { return e.DuplicateLayer(field, 0) },
		"A:ground B:ground Layer 4:surface C:above / A B C": func(e *edit.Edit) error { _, err := e.AddLayer(field, "b", 0); return err },
	} {
		w := open(t, files)
		before := stackOf(w.Project().Record(field))
		change(t, w, do)
		for file, want := range map[string]string{field: want, "stages/props.json": want, "stages/art.json": before} {
			if got := stackOf(w.Project().Record(file)); got != want {
				t.Errorf("%s has %s, want %s", file, got, want)
			}
		}
	}
}

func TestReplacingASheetKeepsTheNumbersOfTheOthers(t *testing.T) {
	files := fieldWith(`, "layers": [{"sheet": "a", "sheets": ["c", "b"], "rows": ["1:0 2:0"]}]`)
	files["sprites/c.json"] = `{"extends": "a"}`
	w := open(t, files)
	must(t, deleteFor(w, usage.Of(w.Project().Record("sprites/c.json")), "b"))
	wantValue(t, w, field, "/layers/0/sheets", `["b", "b"]`)
}
