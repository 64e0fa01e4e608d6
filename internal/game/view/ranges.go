package view

import (
	"image/color"
	"math"

	"github.com/towersmith/towersmith/internal/game/draw"
	"github.com/towersmith/towersmith/internal/game/sim"
)

// Range draws how far a row's weapons, auras and blocker reach. Inside a dashed
// circle, a mortar can't fire.
func (v *View) Range(row *sim.Row, at sim.Vec, colour color.NRGBA, filled bool) {
	widest := row.Reach()
	for i := range row.Auras {
		widest = max(widest, row.Get(row.Auras[i].Range))
	}
	if row.Blocker != nil {
		widest = max(widest, row.Get(row.Blocker.Range))
	}
	centre, tile := v.Camera.Pixel(at), v.Camera.Tile
	if widest == 0 || !v.Shows(centre, float32(widest)*tile) {
		return
	}
	if filled {
		v.Frame.Disc(centre, float32(widest)*tile, draw.Fade(colour, 0.16))
	}
	width, line := max(1.5, tile/24), draw.Fade(colour, 0.8)
	for i := range row.Weapons {
		weapon := &row.Weapons[i]
		v.Frame.Ring(centre, float32(row.Get(weapon.Range))*tile, width, line)
		if weapon.Kind != sim.Mortar {
			continue
		}
		least := float32(min(row.Get(weapon.MinRange), row.Get(weapon.Range))) * tile
		if filled && least > 0 {
			v.Frame.Disc(centre, least, draw.Fade(Ink, 0.22))
		}
		v.DrawDashedRing(centre, least, width, 0, line)
	}
	for i := range row.Auras {
		v.Frame.Ring(centre, float32(row.Get(row.Auras[i].Range))*tile, width*1.5, draw.Fade(AuraColor(&row.Auras[i]), 0.9))
	}
	if row.Blocker != nil {
		v.DrawDashedRing(centre, float32(row.Get(row.Blocker.Range))*tile, width, 0, line)
	}
}

func AuraColor(aura *sim.Aura) color.NRGBA {
	if aura.Hostile {
		return draw.RGB(0xd59bff)
	}
	return draw.RGB(0xffe58a)
}

// DrawDashedRing draws a ring of dashes, turned by an angle.
func (v *View) DrawDashedRing(centre draw.Point, radius, width, turned float32, colour color.NRGBA) {
	if radius < 1 || radius > 1<<14 {
		return
	}
	dashes := min(max(int(radius/2.5), 8), 96)
	step := 2 * math.Pi / float32(dashes)
	for i := range dashes {
		from := turned + float32(i)*step
		v.Frame.Line(Polar(centre, from, radius), Polar(centre, from+step*0.45, radius), width, colour)
	}
}

// Polar returns the point that lies at an angle and a distance from another.
func Polar(from draw.Point, angle, distance float32) draw.Point {
	sin, cos := math.Sincos(float64(angle))
	return from.Plus(float32(cos)*distance, float32(sin)*distance)
}
