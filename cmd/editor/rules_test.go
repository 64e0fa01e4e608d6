//go:build cgo

package main

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/towersmith/towersmith/internal/testkit/fixture"
	"github.com/towersmith/towersmith/preview"
)

// clickSave saves with the pointer alone.
func (d *designer) clickSave() {
	d.t.Helper()
	d.click("Save")
	d.Await("the save", func() bool { return !strings.HasPrefix(d.look().Title, "•") })
}

func TestWhenItDiesSpawnThreeByClicksAlone(t *testing.T) {
	files := lane()
	files["enemies/slime.json"] = "{\n  \"name\": \"Slime\",\n  \"components\": {\n    \"health\": {\"max\": 10},\n    \"walker\": {\"speed\": 1}\n  }\n}\n"
	files["enemies/bat.json"] = `{"name": "Bat", "components": {"walker": {"speed": 9}}}`
	files["enemies/slimelet.json"] = `{"name": "Slimelet", "components": {"health": {"max": 5}, "walker": {"speed": 0.1}}}`
	files["stages/lane.json"] = strings.Replace(files["stages/lane.json"], "{\n",
		`{"placed": [{"entity": "arrow", "at": [1.5, 1.5]}], "waves": [{"wait": 0, "groups": [{"enemy": "slime", "count": 1}]}],`, 1)
	dir := files.Write(t)
	d := startEditor(t, dir)

	const rule = "/components/rules/slime-it-dies"
	d.click("Record enemies/slime", "Add component", "Option Rules", "Add to /components/rules", "Option It dies")
	d.click("Add to "+rule+"/do", "Option Spawn", "Field "+rule+"/do/0/entity", "Option Slimelet")
	for _, sentence := range []string{"2 Slimelet", "3 Slimelet"} { // which may wrap, and move the arrow
		d.click("Raise " + rule + "/do/0/count")
		d.awaitText(sentence)
	}
	d.clickSave()

	saved := fixture.Read(t, dir)
	files["enemies/slime.json"] = `{
  "name": "Slime",
  "components": {
    "health": {"max": 10},
    "walker": {"speed": 1},
    "rules": {
      "slime-it-dies": {
        "when": {
          "event": "death"
        },
        "do": [
          {
            "effect": "spawn",
            "entity": "slimelet",
            "count": 3
          }
        ]
      }
    }
  }
}
`
	if diff := cmp.Diff(files, saved); diff != "" {
		t.Fatal(diff)
	}
	game, err := preview.New(saved.Load(t), "lane", preview.Options{Seed: 1})
	check(t, err)
	check(t, game.RunTo(30))
	if result := game.Result(); result.Outcome != "won" || result.Spawned != 4 || result.Killed != 4 {
		t.Errorf("the game ends as %+v", result)
	}
}

func TestATraitAndARecipeComeInByClicks(t *testing.T) {
	files := lane()
	files["towers/post.json"] = `{"name": "Post"}`
	dir := files.Write(t)
	d := startEditor(t, dir)

	d.click("Record towers/arrow", "Menu /components/weapon", "Text Save as a trait…", "Save trait")
	d.click("Record towers/post", "Add component", "Option New trait")
	d.awaitText("from New trait")
	d.click("New tower", "Copy from the cookbook…", "Option Ring of shots")
	d.find("Record towers/tack-shooter")
	d.clickSave()

	project := fixture.Read(t, dir).Load(t)
	if errors := project.Blockers(project.Record("towers/tack-shooter")); len(errors) > 0 {
		t.Error(errors)
	}
	for _, ref := range []string{"towers/arrow", "towers/post"} {
		if damage := project.Record(ref).Value().Get("components", "weapon", "damage"); damage.String() != "10" || damage.Place().File != "towers/new-trait.json" {
			t.Errorf("%s has a damage of %s, from %v", ref, damage, damage.Place())
		}
	}
}
