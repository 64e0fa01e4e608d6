package soft

import (
	"bytes"
	"image"
	"image/color"
	"math/rand/v2"
	"testing"

	"github.com/towersmith/towersmith/internal/game/draw"
)

func TestBandsChangeNoPixel(t *testing.T) {
	gen, sprite := rand.New(rand.NewPCG(3, 4)), image.NewRGBA(image.Rect(0, 0, 8, 8))
	for i := 0; i < len(sprite.Pix); i += 4 {
		alpha := uint8(gen.Uint32())
		copy(sprite.Pix[i:], []uint8{alpha / 2, alpha / 3, alpha, alpha})
	}
	var list draw.List
	for range 200 {
		side := float32(8 * (1 + gen.IntN(2)))
		list.Ops = append(list.Ops, draw.Op{
			X: float32(gen.IntN(60)), Y: float32(gen.IntN(60)), W: side, H: side, Angle: float32(gen.IntN(2)), Radius: float32(gen.IntN(5)), Stroke: float32(gen.IntN(2)),
			Image: []*image.RGBA{sprite, nil}[gen.IntN(2)], Color: []color.NRGBA{draw.White, {R: 200, G: 90, A: 120}}[gen.IntN(2)],
		})
	}
	painted := func(bands int) []byte {
		dst := image.NewRGBA(image.Rect(0, 0, 61, 61))
		(&Painter{kept: image.NewRGBA(dst.Rect)}).paintBands(dst, &list, bands)
		return dst.Pix
	}
	for bands := 2; bands <= maxBands; bands++ {
		if !bytes.Equal(painted(1), painted(bands)) {
			t.Errorf("%d bands give another picture", bands)
		}
	}
}
