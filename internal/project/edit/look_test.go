package edit_test

import (
	"strings"
	"testing"

	"github.com/towersmith/towersmith/internal/format/jsondoc"
	"github.com/towersmith/towersmith/internal/project/edit"
	"github.com/towersmith/towersmith/internal/testkit/fixture"
)

func TestASpriteBringsItsSheetsStatesAndTakesThemAway(t *testing.T) {
	const file = "enemies/e.json"
	project := fixture.Files{
		"art/a.png":         fixture.Sheet(0),
		"sprites/hero.json": `{"image": "a.png", "cell": [20, 20], "animations": {"walk": {}, "walk_n": {"first": 1}, "death": {"first": 2}, "tree": {}}}`,
		file: `{"components": {"look": {"animations": {"cast-up": "hero:3"}},
			"rules": {"r": {"when": {"event": "appear"}, "do": [{"effect": "animate", "animation": "cast"}, {"effect": "animate", "animation": "bow"}]}}}}`,
	}.Load(t)
	for _, step := range [][2]string{
		{"hero:walk", `{"cast-up":"hero:3","move":"hero:walk","move-up":"hero:walk_n","die":"hero:death"}`},
		{"hero:tree", `{"cast-up":"hero:3"}`},
	} {
		var err error
		project, err = edit.Preview(project, func(e *edit.Edit) error {
			return e.SetSprite(file, jsondoc.Pointer{"components", "look", "sprite"}, step[0])
		})
		if err != nil {
			t.Fatal(err)
		}
		if got := strings.ReplaceAll(project.Record(file).Value().Get("components", "look", "animations").String(), " ", ""); got != step[1] {
			t.Errorf("with %s, the animations are %s", step[0], got)
		}
	}
	if problems := project.Problems(); len(problems) != 1 || !strings.Contains(problems[0].Message, `No look has an animation called "bow"`) {
		t.Errorf("the problems are %v", problems)
	}
}
