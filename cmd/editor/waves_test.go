//go:build cgo

package main

import (
	"image"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/towersmith/towersmith/internal/testkit/fixture"
)

// raid is lane with two waves. Only the second is magenta, and the first takes minutes.
func raid() fixture.Files {
	files := lane()
	files["enemies/snail.json"] = `{"components": {"health": {"max": 10}, "walker": {"speed": 0.05}}}`
	files["enemies/wasp.json"] = `{"components": {"look": {"tint": "#f0f"}, "health": {"max": 100}, "walker": {"speed": 1}}}`
	files["stages/lane.json"] = strings.Replace(files["stages/lane.json"], "{\n", `{
  "waves": [
    {"groups": [{"enemy": "snail", "count": 5}]}, // slow
    {"groups": [{"enemy": "wasp", "count": 2}]}
  ],
`, 1)
	return files
}

func TestDragWavesAddStrongerOnesUndoAndPlay(t *testing.T) {
	dir := raid().Write(t)
	d := startEditor(t, dir)
	saved := func(want string) {
		t.Helper()
		d.Await("the edit", func() bool { return strings.HasPrefix(d.look().Title, "•") })
		d.save()
		if got := fixture.Read(t, dir)["stages/lane.json"]; !strings.Contains(got, want) {
			t.Fatalf("no %s in %s", want, got)
		}
	}
	d.click("Record stages/lane")
	bar := d.find("Group bar 0/0")
	second := image.Pt(bar.Dx()/4, 0)
	d.Drag(centre(bar), centre(bar).Add(second.Mul(2)))
	saved(`"count": 5, "delay": 2}`)

	bar = d.find("Group bar 0/0")
	end := image.Pt(bar.Max.X-4, centre(bar).Y)
	d.Drag(end, end.Add(second.Mul(2)))
	saved(`"delay": 2, "interval": 1.5}`)

	bar = d.find("Group bar 0/0")
	d.Hold(centre(bar), centre(bar).Sub(second))
	d.awaitText("starts at 1 s")
	d.Key("Escape")
	d.Move(centre(bar).Add(second))
	d.Do("mouseup", "1")
	if s := d.look(); s.Widgets["Group bar 0/0"].Box != bar || strings.HasPrefix(s.Title, "•") {
		t.Fatalf("after Esc the bar is at %v, not %v, and the title is %q", s.Widgets["Group bar 0/0"].Box, bar, s.Title)
	}

	d.click("Add stronger…", "Add waves")
	d.awaitText("810") // 200 health × 4.05
	saved(`"strength": 4.05`)

	d.Key("ctrl+z", "ctrl+z", "ctrl+z")
	d.awaitText("snail · every 1 s")
	saved(`"count": 5}`)
	if diff := cmp.Diff(raid(), fixture.Read(t, dir)); diff != "" {
		t.Fatalf("after three undos:\n%s", diff)
	}

	d.click("Play from wave 2")
	d.Await("the second wave", func() bool { _, seen := d.findColour(magenta); return seen > 100 })
}

func TestMakeWavesFromNothingWithTheMouse(t *testing.T) {
	files := raid()
	files["stages/open.json"] = lane()["stages/lane.json"]
	dir := files.Write(t)
	d := startEditor(t, dir)
	d.click("Waves tab")
	d.find("Group bar 0/0")
	d.click("Stage", "Option open")
	d.awaitText("1 warning")
	d.click("Make the first wave", "Group more 0/0", "Duplicate this wave", "New group", "Group enemy 1/1", "Option wasp", "Delete group 1/0")
	d.click("New wave", "Delete this wave")
	d.Drag(centre(d.find("Wave row 1")), centre(d.find("Wave row 0")))
	d.find("Group bar 0/0")
	d.save()
	got := strings.Join(strings.Fields(fixture.Read(t, dir)["stages/open.json"]), "")
	if want := `"waves":[{"groups":[{"enemy":"wasp","count":5}]},{"groups":[{"enemy":"snail","count":6}]}]`; !strings.Contains(got, want) {
		t.Errorf("saved %s", got)
	}
}
