package testrange

import (
	"testing"
	"time"

	"github.com/towersmith/towersmith/internal/testkit/fixture"
)

func TestTheSceneLoopsAndPauses(t *testing.T) {
	var loop Loop
	loop.Show(try(t, newProject(t, fixture.Files{"cards/edge.json": `{}`}), "towers/plain", Choice{}), false)
	first := loop.runs[0].world
	for i := 0; loop.runs[0].world == first; i++ {
		loop.Advance(time.Second / 30)
		if i > 60*passSeconds {
			t.Fatal("the scene never began again")
		}
	}
	if first.Killed != 1 || first.Level == 1 || len(first.Offer) > 0 || first.Picked[0] > 0 {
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
	result := try(t, newProject(t, nil), "towers/plain", Choice{})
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
