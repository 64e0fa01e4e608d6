package preview_test

import (
	"image"
	"testing"

	"github.com/towersmith/towersmith/internal/testkit/fixture"
)

func BenchmarkFirstFrame(b *testing.B) {
	project, picture := fixture.Crowd().Load(b), image.NewRGBA(image.Rect(0, 0, 960, 540))
	for b.Loop() {
		start(b, project).Draw(picture)
	}
}

func BenchmarkFrame(b *testing.B) {
	game, picture := start(b, fixture.Crowd().Load(b)), image.NewRGBA(image.Rect(0, 0, 960, 540))
	runTo(b, game, 6)
	for b.Loop() {
		game.Step()
		game.Draw(picture)
	}
}

// BenchmarkThrongFrame is a tick and a frame of 2,000 turned, tinted sprites of 32 pixels.
func BenchmarkThrongFrame(b *testing.B) {
	game, picture := start(b, fixture.DenseStage(2000).Load(b)), image.NewRGBA(image.Rect(0, 0, 960, 540))
	runTo(b, game, 3)
	game.Draw(picture)
	for b.Loop() {
		game.Step()
		game.Draw(picture)
	}
}
