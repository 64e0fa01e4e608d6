package art

import (
	"image/color"
	"testing"

	"github.com/towersmith/towersmith/internal/game/draw"
)

func TestShadingGoesTheShortWayRoundTheWheel(t *testing.T) {
	for _, c := range []struct {
		from, to uint32
		share    float64
		want     uint32
	}{
		{0x00ff00, 0xff0000, 0.5, 0xffff00},
		{0x0000ff, 0xff0000, 0.5, 0xff00ff},
		{0xffffff, 0x0000ff, 0.5, 0x8080ff},
		{0x123456, 0xc08040, 0, 0x123456},
		{0x123456, 0xc08040, 1, 0xc08040},
	} {
		if got := ShadeInto(draw.RGB(c.from), draw.RGB(c.to), c.share); got != draw.RGB(c.want) {
			t.Errorf("%06x into %06x by %g is %v, not %06x", c.from, c.to, c.share, got, c.want)
		}
	}
}

func TestTheDiscFillsItsTileAndCastsNoShadow(t *testing.T) {
	disc := Named("disc")
	if box := opaqueBounds(NewCache().Part(disc.Body, 32, color.NRGBA{})); box.Dx() != 32 || box.Dy() != 32 || disc.Ground.Exists() || disc.Offset != (draw.Point{}) {
		t.Errorf("it covers %v, as %+v", box, disc)
	}
}
