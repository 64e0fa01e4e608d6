package scene_test

import (
	"testing"

	"github.com/towersmith/towersmith/internal/game/ecs"
	"github.com/towersmith/towersmith/internal/game/scene"
	"github.com/towersmith/towersmith/internal/testkit/fixture"
)

func duel() fixture.Files {
	return fixture.Files{
		"towers/t.json":  `{"components": {"weapon": {"range": 9, "cooldown": 9, "damage": 10, "delivery": {"type": "projectile", "speed": 3}}}}`,
		"enemies/e.json": `{"components": {"health": {"max": 5}}}`,
		"stages/s.json":  `{"size": [12, 5], "placed": [{"entity": "t", "at": [1.5, 2.5]}, {"entity": "e", "at": [8.5, 2.5]}]}`,
	}
}

func TestAClickTellsTheLensOfAnEntityOrAShotsShooter(t *testing.T) {
	s, clicked := newPlayer(t, duel()), ""
	s.scene.Lens.OnClick = func(id ecs.ID, _ bool) { clicked += s.World().Row(id).ID }
	s.wait(60)
	shot := *s.World().Positions.Get(s.World().Shots.IDs()[0])
	s.clickAt(shot.X, shot.Y)
	s.clickAt(6.5, 4.5)
	s.clickAt(8.5, 2.5)
	if clicked != "te" {
		t.Errorf("the clicks found %q", clicked)
	}
}

func TestEachOverlayDrawsAndNoneChangesTheGame(t *testing.T) {
	s := newPlayer(t, duel())
	s.wait(60)
	plain, hash := len(s.scene.Draw(680, 470).Ops), s.World().Hash()
	for _, lens := range []scene.Lens{
		{Overlays: scene.Overlays{Ranges: true}}, {Overlays: scene.Overlays{Targets: true}}, {Overlays: scene.Overlays{Bodies: true}},
		{Marked: s.World().Identities.IDs()[0]},
	} {
		s.scene.Lens = lens
		if len(s.scene.Draw(680, 470).Ops) <= plain || s.World().Hash() != hash {
			t.Errorf("%+v draws nothing, or changes the game", lens)
		}
	}
}

func TestUnderReviewTheEndScreenLeavesTheFieldInReach(t *testing.T) {
	s, clicks := newPlayer(t, duel()), 0
	s.scene.Lens.OnClick = func(ecs.ID, bool) { clicks++ }
	s.wait(300)
	s.clickAt(1.5, 2.5)
	if !s.World().Over() || clicks != 0 {
		t.Fatalf("over %v, with %d clicks through the end screen", s.World().Over(), clicks)
	}
	s.scene.Lens.Reviewing = true
	s.clickAt(1.5, 2.5)
	if clicks != 1 || s.offers("End") {
		t.Errorf("%d clicks, among the buttons %v", clicks, s.scene.Buttons())
	}
}
