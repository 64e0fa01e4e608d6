package canvas

import (
	"math/rand/v2"
	"regexp"
	"testing"

	"github.com/towersmith/towersmith/internal/game/sim"
)

func TestNoDragOnTheCanvasWritesANoisyNumber(t *testing.T) {
	gen, noisy := rand.New(rand.NewPCG(1, 1)), regexp.MustCompile(`\.\d{3}|\de`)
	b := open(t, `{"size": [8, 4], "placed": [{"entity": "t", "at": [1.1, 0.7]}], "buildSpots": [[3.3, 3.3]], "paths": {"main": {"points": [[0.1, 2.2], [7.7, 2.2]]}}}`)
	for i := range 30 {
		b.Configure(func(s *Settings) { s.Snap, s.Tool = i%3 == 0, Select })
		from, before := []sim.Vec{b.draft.Placed[0].At, b.draft.BuildSpots[0], b.draft.Paths[0].Drawn[0]}[gen.IntN(3)], b.text()
		b.selection = (selection{})
		if i%2 == 0 {
			b.SelectAll()
		}
		b.drag(from.X, from.Y, 1+6*gen.Float64(), 1+2*gen.Float64())
		b.Nudge(sim.Vec{X: 1}, true)
		if noisy.MatchString(b.text()) || b.text() == before {
			t.Fatalf("drag %d leaves %s", i, b.text())
		}
	}
}
