package play_test

import (
	"testing"

	"github.com/towersmith/towersmith/internal/game/play"
	"github.com/towersmith/towersmith/internal/game/sim"
	"github.com/towersmith/towersmith/internal/testkit/fixture"
)

func twoWaves(t *testing.T, more string, wave int) *play.Session {
	files := fixture.Files{
		"enemies/e.json": `{"components": {"health": {"max": 1}, "walker": {"speed": 4}}}`,
		"stages/s.json": `{"size": [4, 3], "lives": 1, ` + more + ` "paths": {"main": {"points": [[0, 1], [4, 1]]}},
			"waves": [{"groups": [{"enemy": "e", "count": 1}]}, {"groups": [{"enemy": "e", "count": 1}]}]}`,
	}
	s, err := play.New(files.Load(t), "s", play.Options{Setup: sim.Setup{Wave: wave}, Rewind: true, Headless: true})
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func TestAReplaySaysThatItsGameEndedWhereverTheTimelineStands(t *testing.T) {
	s := twoWaves(t, "", 0)
	expect := func(want bool, when string) {
		t.Helper()
		if replay, err := s.Replay(); err != nil || replay.Ended != want {
			t.Errorf("%s: ended is %v, and %v", when, replay.Ended, err)
		}
	}
	expect(false, "at the start")
	for !s.World().Over() {
		s.Step()
	}
	expect(true, "at the end")
	s.GoTo(20)
	s.GoTo(10)
	expect(true, "rewound")
	if err := s.Do(sim.Action{Do: sim.Immortal, On: true}); err != nil {
		t.Fatal(err)
	}
	s.GoTo(5)
	expect(false, "with a new future")
}

func TestAReplayCanBePlayedThoughAnEditTookItsFirstWaveAway(t *testing.T) {
	s := twoWaves(t, `"repeatFrom": 1,`, 7)
	finite := twoWaves(t, "", 0)
	if err := s.Reload(finite.History().Project()); err != nil {
		t.Fatal(err)
	}
	replay, err := s.Replay()
	if err != nil || replay.Check(s.World().Program) != nil || sim.Begin(s.World().Program, replay.Setup).Hash() != s.World().Hash() {
		t.Errorf("it begins at wave %d, and %v", replay.Wave+1, err)
	}
}
