package edit_test

import (
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/project/edit"
	"github.com/towersmith/towersmith/internal/project/workspace"
	"github.com/towersmith/towersmith/internal/testkit/fixture"
)

func square(color string) string {
	return `<svg xmlns="http://www.w3.org/2000/svg" width="8" height="8"><rect width="8" height="8" fill="` + color + `"/></svg>`
}

// nest has a component that needs one thing of every sort.
var nest = fixture.Files{
	"project.json": `{"format": 1, "values": {"sting": 3, "other": 1}}`,
	"components/nest.json": `{"title": "Nest", "type": "object", "custom": {"keywords": "eggs"},
		"properties": {"child": {"type": "string", "x-ref": "entity", "default": "wasp"}},
		"x-gives": {"thorns:nest": {"share": "=values.sting / 10"}, "rules": {"hatch": {"when": {"event": "death"},
			"if": ["=self.stacks.sore + self.thorns:nest.share > values.sting"],
			"do": [{"effect": "spawn", "entity": "=this.child"}, {"effect": "sound", "sound": "buzz"}]}}}}`,
	"components/thorns.json": `{"title": "Thorns", "type": "object", "properties": {"share": {"type": "number", "default": 0.2}},
		"x-gives": {"rules": {"prick": {"when": {"event": "hurt"}, "do": [{"effect": "damage", "amount": "=this.share", "on": {"who": "attacker"}}]}}}}`,
	"enemies/wasp.json":  `{"components": {"look": {"sprite": "bugs:0"}, "health": {"max": 5}}}`,
	"enemies/moth.json":  `{}`,
	"statuses/sore.json": `{"duration": 1, "modifiers": {"thorns.share": {"add": 1}}}`,
	"sprites/bugs.json":  `{"image": "bugs.svg"}`,
	"sounds/buzz.json":   `{"voices": [{}]}`,
	"art/bugs.svg":       square("red"),
}

func bringNest(t *testing.T, w *workspace.Workspace) (id string) {
	t.Helper()
	from := nest.Load(t)
	must(t, w.Do(edit.Command{Do: func(e *edit.Edit) (err error) {
		id, err = e.BringComponent(from, from.Lookup(content.Components, "nest"))
		return err
	}}))
	wantNoErrors(t, w, "the copy")
	return id
}

func TestAComponentComesWithAllThatItNeedsAndNoMore(t *testing.T) {
	w := open(t, fixture.Files{})
	want := []string{"art/bugs.svg", "components/nest.json", "components/thorns.json", "enemies/wasp.json", "project.json", "sounds/buzz.json", "sprites/bugs.json", "statuses/sore.json"}
	for range 2 {
		if id, diff := bringNest(t, w), cmp.Diff(want, w.Unsaved()); id != "nest" || diff != "" {
			t.Fatal(id, diff)
		}
	}
	wantValue(t, w, "project.json", "/values", `{"sting": 3}`)
	if w.Undo(); len(w.Unsaved()) > 0 {
		t.Errorf("undo leaves %v", w.Unsaved())
	}
}

func TestAComponentGoesRoundNamesThatAreTaken(t *testing.T) {
	w := open(t, fixture.Files{
		"project.json":           `{"format": 1, "values": {"sting": 7}}`,
		"components/nest.json":   `{"type": "object"}`,
		"components/thorns.json": `{"type": "object", "x-gives": {}}`,
		"statuses/sore.json":     `{"duration": 9}`,
		"sprites/bugs.json":      nest["sprites/bugs.json"],
		"enemies/wasp.json":      nest["enemies/wasp.json"],
		"sounds/buzz.json":       nest["sounds/buzz.json"],
		"art/bugs.svg":           square("blue"),
	})
	want := []string{"art/bugs-2.svg", "components/nest-2.json", "components/thorns-2.json", "enemies/wasp-2.json", "project.json", "sprites/bugs-2.json", "statuses/sore-2.json"}
	for range 2 {
		if id, diff := bringNest(t, w), cmp.Diff(want, w.Unsaved()); id != "nest-2" || diff != "" {
			t.Fatal(id, diff)
		}
	}
	wantValue(t, w, "project.json", "/values", `{"sting": 7, "sting-2": 3}`)
	wantValue(t, w, "components/nest-2.json", "/title", `"Nest 2"`)
	wantValue(t, w, "components/nest-2.json", "/properties/child/default", `"wasp-2"`)
	wantValue(t, w, "components/nest-2.json", "/x-gives/thorns-2:nest/share", `"=values.\"sting-2\" / 10"`)
	wantValue(t, w, "components/nest-2.json", "/x-gives/rules/hatch/if/0", `"=self.stacks.\"sore-2\" + self.\"thorns-2:nest\".share > values.\"sting-2\""`)
	wantValue(t, w, "statuses/sore-2.json", "/modifiers", `{"thorns-2.share": {"add": 1}}`)
	wantValue(t, w, "sprites/bugs-2.json", "/image", `"bugs-2.svg"`)
}
