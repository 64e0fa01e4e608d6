package soft

import (
	"image"
	"testing"

	"github.com/towersmith/towersmith/internal/game/draw"
)

func TestACircleLooksLikeABoxThatIsAlmostOne(t *testing.T) {
	for _, radius := range []float32{0.3, 2, 7.3, 40} {
		for _, stroke := range []float32{0, 1, 3.5, 50} {
			var list draw.List
			list.Ring(draw.Point{X: 9.25, Y: 14}, radius, stroke, draw.Fade(draw.White, 0.8))
			round, boxy := image.NewRGBA(image.Rect(4, 2, 60, 30)), image.NewRGBA(image.Rect(4, 2, 60, 30))
			Over(round, &list)
			list.Ops[0].W += 0.001
			Over(boxy, &list)
			for i, want := range boxy.Pix {
				if off := int(round.Pix[i]) - int(want); off < -2 || off > 2 {
					t.Fatalf("radius %g, stroke %g: byte %d is %d, not %d", radius, stroke, i, round.Pix[i], want)
				}
			}
		}
	}
}
