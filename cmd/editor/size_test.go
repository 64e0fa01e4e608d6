//go:build cgo

package main

import (
	"slices"
	"strings"
	"testing"

	"github.com/towersmith/towersmith/internal/testkit/fixture"
)

// A window freezes when it has a widget for each thing. BenchmarkAtSize and BenchmarkBrushStroke have the times.
func TestThousandsOfRecordsAndPlacedThingsAreWorkedOnWithAWindowfulOfWidgets(t *testing.T) {
	files := fixture.Large(t, 5000)
	files["towers/t.json"], files["enemies/e.json"] = `{"extends": "arrow", "name": "Post"}`, `{"extends": "grunt"}`
	files["stages/vast.json"] = fixture.Field(256, 256, 5000)
	dir := files.Write(t)
	d := startEditor(t, dir)
	isLight := func(where string) {
		t.Helper()
		if s := d.look(); len(s.Widgets) > 600 || len(s.Texts) > 600 {
			t.Errorf("%s, the window has %d named widgets and %d texts", where, len(s.Widgets), len(s.Texts))
		}
	}

	d.goTo("variant 4996")
	d.write("Field /components/weapon/damage", "777")
	d.click("Problems tab")
	isLight("on a record")
	d.Key("ctrl+t")
	isLight("in the sheet")
	d.Key("ctrl+t")

	d.goTo("vast stage")
	isLight("on the stage")
	d.click("Stage view")
	d.Key("ctrl+a")
	isLight("with every placed thing selected")
	d.Key("shift+Down")
	d.save()
	saved := fixture.Read(t, dir)
	if text := saved["towers/gatling-4996.json"]; !strings.Contains(text, `"damage": 777`) {
		t.Errorf("the record was saved as %s", text)
	}
	if text := saved["stages/vast.json"]; strings.Count(text, `"at"`) != 5000 || strings.Contains(text, "[0.5, 1.5]") || strings.Contains(text, "[135.5, 229.5]") {
		t.Errorf("the first and the last placed thing have not both moved: %s", text[len(text)-200:])
	}

	d.Key("F5")
	d.Await("the clock to run", func() bool { // a busy machine may look past any one second
		return slices.ContainsFunc(d.look().Texts, func(text string) bool { return strings.HasPrefix(text, "0:") && text > "0:00" })
	})
	isLight("in the game")
}
