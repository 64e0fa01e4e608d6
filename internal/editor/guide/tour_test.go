package guide

import (
	"testing"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/game/play"
	"github.com/towersmith/towersmith/internal/game/sim"
	"github.com/towersmith/towersmith/internal/testkit/fixture"
)

func TestTheTourFollowsTheNewcomerForwardsAndBack(t *testing.T) {
	start := fixture.Files{"towers/old.json": `{}`, "stages/s.json": `{"size": [4, 4]}`}.Load(t)
	with := func(components string) *content.Project {
		return start.With(map[string][]byte{
			"towers/mine.json": []byte(`{"components": {` + components + `}}`),
			"stages/up.json":   []byte(`{"size": [4, 4], "placed": [{"entity": "mine", "at": [1, 1]}]}`),
		})
	}
	bare, armed := with(""), with(`"weapon": {"range": 1, "cooldown": 1, "damage": 5}`)
	tuned := with(`"weapon": {"range": 1, "cooldown": 1, "damage": 6}`)
	tour := NewTour(start)
	for i, c := range []struct {
		project                 *content.Project
		selected, stage, widget string
		number                  int
	}{
		{start, "towers/old", "s", "New tower", 1},
		{bare, "towers/mine", "", "Add component", 2},
		{bare, "towers/old", "", "Record towers/mine", 2},
		{start, "towers/old", "", "New tower", 1}, // undone
		{bare, "towers/mine", "up", "Add component", 2},
		{armed, "towers/mine", "", "Play", 3},
		{tuned, "towers/mine", "s", "", 4}, // a change before it is built doesn't count
		{armed, "towers/mine", "up", "Label /components/weapon/damage", 5},
		{tuned, "towers/mine", "up", "", Steps},
		{start, "towers/old", "", "", Steps},
	} {
		var world *sim.World
		if c.stage != "" {
			game, err := play.New(c.project, c.stage, play.Options{})
			if err != nil {
				t.Fatal(err)
			}
			world = game.World()
		}
		if got := tour.Step(c.project, c.project.Record(c.selected), world); got.Number != c.number || got.Widget != c.widget {
			t.Errorf("case %d: got step %d at %q, want %d at %q", i, got.Number, got.Widget, c.number, c.widget)
		}
	}
}
