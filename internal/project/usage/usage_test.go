package usage

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/towersmith/towersmith/internal/format/jsondoc"
	"github.com/towersmith/towersmith/internal/project/form"
	"github.com/towersmith/towersmith/internal/testkit/fixture"
	"github.com/towersmith/towersmith/internal/testkit/soundtest"
)

func village(t *testing.T) *Index {
	t.Helper()
	const spawns = `{"components": {"rules": {"r": {"when": {"event": "death"}, "do": [{"effect": "spawn", "entity": "§"}]}}}}`
	tone := soundtest.Beep(440, 0.01)
	return NewIndex(fixture.Files{
		"project.json": `{"music": "theme.wav"}`,
		"towers/bow.json": `{"extends": ["base"], "components": {"buildable": {}, "look": {"sprite": "sheet:walk"}, "tags": {"idle": true},
			"weapon": {"only": {"tags": ["boss"]}, "applies": {"slow": {}}}}}`,
		"towers/base.json": `{"trait": true}`, "towers/spare.json": `{"trait": true}`,
		"enemies/rat.json": `{"components": {"tags": {"boss": true}}}`, "enemies/mending.json": `{"extends": "kept"`, "enemies/kept.json": `{}`,
		"enemies/hen.json": strings.Replace(spawns, "§", "egg", 1), "enemies/egg.json": strings.Replace(spawns, "§", "hen", 1),
		"statuses/slow.json": `{}`, "statuses/burn.json": `{}`,
		"cards/dealt.json": `{}`, "cards/held.json": `{"maxPicks": 0}`, "cards/never.json": `{"maxPicks": 0}`,
		"sprites/sheet.json": `{"image": "a.png", "animations": {"walk": {}, "dance": {}}}`, "sprites/loose.json": `{"image": "b.png"}`,
		"art/a.png": fixture.Sheet(0), "art/b.png": fixture.Sheet(0), "art/c.png": fixture.Sheet(0),
		"sounds/theme.wav": tone, "sounds/boom.wav": tone, "sounds/pop.wav": tone, "sounds/pop.json": `{}`, "sounds/pew.json": `{}`,
		"stages/s.json":      `{"cards": {"held": 1}, "paths": {"main": {}, "side": {}, "lane": {}}, "waves": [{"groups": [{"enemy": "rat"}, {"enemy": "rat", "path": "side"}]}]}`,
		"stages/strays.json": `{"paths": {"a": {}, "b": {}}, "placed": [{"entity": "rat", "components": {"walker": {}}}]}`,
	}.Load(t))
}

func TestUnusedListsWhatNoGameComesTo(t *testing.T) {
	x := village(t)
	var got []string
	for _, idle := range x.Unused() {
		got = append(got, idle.Ref(x.project))
	}
	want := strings.Fields(`towers/spare enemies/egg enemies/hen statuses/burn cards/never sprites/loose sounds/pew
		art/b.png art/c.png sounds/pop.wav stages/s/paths/lane sprites/sheet/animations/dance tags/idle`)
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestUsersAreToldByTheirFieldsAndLeadBackToTheThing(t *testing.T) {
	x := village(t)
	for ref, want := range map[string][]string{
		"enemies/rat":         {"s: Wave 1 › Group 1 › Enemy", "s: Wave 1 › Group 2 › Enemy", "strays: Placed entity 1 › Entity"},
		"towers/base":         {"bow: Based on"},
		"statuses/slow":       {"bow: Weapon › Applies › slow"},
		"tags/boss":           {"bow: Weapon › Only › With tag", "rat: Tags › boss"},
		"stages/s/paths/main": {"s: Wave 1 › Group 1 › Path"},
		"art/a.png":           {"sheet: Image"},
		"sounds/theme.wav":    {"project: Music"},
	} {
		thing, _ := x.Find(ref)
		var got []string
		for _, u := range x.Users(thing) {
			got = append(got, u.Record.ID()+": "+u.Where(x.project))
			if named, _ := At(form.Root(x.project, u.Record).At(u.Pointer)); named != thing && !u.Implied && !u.InSet {
				t.Errorf("%s leads to %v", u.Pointer, named)
			}
		}
		if diff := cmp.Diff(want, got); diff != "" {
			t.Error(ref, diff)
		}
	}
	if thing, found := At(form.Root(x.project, x.project.Record("stages/s")).At(jsondoc.Pointer{"lives"})); found {
		t.Errorf("a number is %v", thing)
	}
}

func TestARenameTellsOfItsSideEffects(t *testing.T) {
	x := village(t)
	for _, c := range [][3]string{
		{"sounds/boom.wav", "bang.wav", "stops taking the place"}, {"sounds/pew", "zap", `built-in sound "zap"`},
		{"stages/s", "t", "game's menu"}, {"stages/s", "a", ""}, {"cards/held", "z", ""}, {"enemies/rat", "z", ""},
	} {
		thing, _ := x.Find(c[0])
		if got := strings.Join(x.Cautions(thing, c[1]), " "); !strings.Contains(got, c[2]) || (got == "") != (c[2] == "") {
			t.Errorf("%s to %s: %q", c[0], c[1], got)
		}
	}
}
