package testrange

import (
	"testing"
	"time"

	"github.com/towersmith/towersmith/internal/game/measure"
	"github.com/towersmith/towersmith/internal/testkit/fixture"
)

func gunAtWork(t *testing.T) *measure.Result {
	project := fixture.Files{
		"towers/gun.json":  `{"components": {"weapon": {"range": 3, "cooldown": 1, "damage": 10}}}`,
		"enemies/imp.json": `{"components": {"health": {"max": 40}, "walker": {"speed": 1}, "bounty": {"gold": 4, "xp": 500}}}`,
		"cards/edge.json":  `{}`,
	}.Load(t)
	result, err := measure.New(project).Try(t.Context(), project.Record("towers/gun"), measure.Choice{})
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func TestTheSceneLoopsAndPauses(t *testing.T) {
	var loop Loop
	loop.Show(gunAtWork(t), false)
	first := loop.runs[0].World
	for i := 0; loop.runs[0].World == first; i++ {
		loop.Advance(time.Second / 30)
		if i > 3000 {
			t.Fatal("the scene never began again")
		}
	}
	if first.Killed != 1 || first.Level == 1 || len(first.Offer) > 0 || len(measure.PickedCards(first)) > 0 {
		t.Errorf("the scene ended with %+v, and the cards %v", first.Totals, first.Picked)
	}
	tick := loop.tick
	loop.Paused = true
	loop.Advance(time.Second)
	if loop.tick != tick {
		t.Error("it moved while paused")
	}
}

func TestANewResultIsShownFromTheSameMoment(t *testing.T) {
	var loop Loop
	result := gunAtWork(t)
	loop.Show(result, false)
	for range 8 {
		loop.Advance(mostLag)
	}
	moment := loop.tick
	loop.Show(result, true)
	if loop.tick == 0 || loop.tick > moment {
		t.Errorf("the scene went from tick %d to %d", moment, loop.tick)
	}
}
