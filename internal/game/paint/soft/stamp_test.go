package soft

import (
	"image"
	"testing"

	"github.com/towersmith/towersmith/internal/game/draw"
)

func TestMagnifyIsAQuickerResample(t *testing.T) {
	src := image.NewRGBA(image.Rect(0, 0, 7, 6))
	for i := range len(src.Pix) / 8 { // its lower half is clear
		alpha := uint8(i * 53)
		copy(src.Pix[4*i:], []uint8{alpha / 2, alpha / 3, alpha, alpha})
	}
	for _, times := range []int{2, 6, 8} {
		for _, area := range []image.Rectangle{image.Rect(-20, -20, 70, 70), image.Rect(3, 1, 9, 6)} {
			var list draw.List
			list.Magnified(src, image.Pt(-times, -3), times)
			op, quick, slow := &list.Ops[0], image.NewRGBA(area), image.NewRGBA(area)
			Over(quick, &list)
			b := box{float64(op.X), float64(op.Y), float64(op.W / 2), float64(op.H / 2), 0, 1}
			resample(slow, b.bounds(slow), op, b)
			for i, want := range slow.Pix {
				if off := int(quick.Pix[i]) - int(want); off < -3 || off > 3 {
					t.Fatalf("%d times, in %v: byte %d is %d, not %d", times, area, i, quick.Pix[i], want)
				}
			}
		}
	}
}
