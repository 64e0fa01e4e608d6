package soft

import (
	"bytes"
	"image"
	"math/rand/v2"
	"testing"

	"github.com/towersmith/towersmith/internal/game/draw"
)

func TestAnOutlineChangesNoPixel(t *testing.T) {
	gen := rand.New(rand.NewPCG(1, 2))
	var list draw.List
	for range 300 {
		whole, alpha := image.NewRGBA(image.Rect(0, 0, 2+gen.IntN(20), 2+gen.IntN(20))), uint8(0)
		for i := 0; i < len(whole.Pix); i += 4 {
			if gen.IntN(5) == 0 {
				alpha = []uint8{0, 255, 255, uint8(gen.Uint32())}[gen.IntN(4)]
			}
			copy(whole.Pix[i:], []uint8{alpha / 2, alpha / 3, alpha, alpha})
		}
		part := whole.SubImage(image.Rect(gen.IntN(2), gen.IntN(2), 19, 19)).(*image.RGBA)
		list.Stamp(part, draw.Point{X: float32(gen.IntN(90) - 15), Y: float32(gen.IntN(90) - 15)}, draw.White)
	}
	quick, slow := image.NewRGBA(image.Rect(0, 0, 60, 60)), image.NewRGBA(image.Rect(0, 0, 60, 60))
	over(quick, &list, &outlines{})
	Over(slow, &list)
	if !bytes.Equal(quick.Pix, slow.Pix) {
		t.Error("the pictures differ")
	}
}
