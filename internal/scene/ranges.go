package scene

import (
	"image/color"
	"math"

	"github.com/towersmith/towersmith/internal/draw"
	"github.com/towersmith/towersmith/internal/sim"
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
	centre, tile := v.camera.Pixel(at), v.camera.Tile
	if widest == 0 || !v.shows(centre, float32(widest)*tile) {
		return
	}
	if filled {
		v.frame.Disc(centre, float32(widest)*tile, draw.Fade(colour, 0.16))
	}
	width, line := max(1.5, tile/24), draw.Fade(colour, 0.8)
	for i := range row.Weapons {
		weapon := &row.Weapons[i]
		v.frame.Ring(centre, float32(row.Get(weapon.Range))*tile, width, line)
		if weapon.Kind != sim.Mortar {
			continue
		}
		least := float32(min(row.Get(weapon.MinRange), row.Get(weapon.Range))) * tile
		if filled && least > 0 {
			v.frame.Disc(centre, least, draw.Fade(ink, 0.22))
		}
		v.drawDashedRing(centre, least, width, 0, line)
	}
	for i := range row.Auras {
		v.frame.Ring(centre, float32(row.Get(row.Auras[i].Range))*tile, width*1.5, draw.Fade(auraColor(&row.Auras[i]), 0.9))
	}
	if row.Blocker != nil {
		v.drawDashedRing(centre, float32(row.Get(row.Blocker.Range))*tile, width, 0, line)
	}
}

func auraColor(aura *sim.Aura) color.NRGBA {
	if aura.Hostile {
		return draw.RGB(0xd59bff)
	}
	return draw.RGB(0xffe58a)
}

// drawDashedRing draws a ring of dashes, turned by an angle.
func (v *View) drawDashedRing(centre draw.Point, radius, width, turned float32, colour color.NRGBA) {
	if radius < 1 || radius > 1<<14 {
		return
	}
	dashes := min(max(int(radius/2.5), 8), 96)
	step := 2 * math.Pi / float32(dashes)
	for i := range dashes {
		from := turned + float32(i)*step
		v.frame.Line(polar(centre, from, radius), polar(centre, from+step*0.45, radius), width, colour)
	}
}

// polar returns the point that lies at an angle and a distance from another.
func polar(from draw.Point, angle, distance float32) draw.Point {
	sin, cos := math.Sincos(float64(angle))
	return from.Plus(float32(cos)*distance, float32(sin)*distance)
}

// mostAuraRings is how many are drawn. More would hide the ground, and say nothing.
const mostAuraRings = 40

// drawAuras rings each aura faintly, with a wave that runs out to its edge now and then.
func (f *Field) drawAuras() {
	rings, tile := 0, f.camera.Tile
	for _, id := range f.world.Identities.IDs() {
		row := f.world.Row(id)
		for i := range row.Auras {
			centre, radius := f.camera.Pixel(*f.world.Positions.Get(id)), float32(row.Get(row.Auras[i].Range))*tile
			if row.Unseen || radius < 1 || rings >= mostAuraRings || !f.shows(centre, radius) {
				continue
			}
			rings++
			colour := auraColor(&row.Auras[i])
			f.frame.Ring(centre, radius+1, 1, draw.Fade(ink, 0.14)) // for pale ground
			f.frame.Ring(centre, radius, max(tile*0.045, 1), draw.Fade(colour, 0.38))
			if done := float32((f.clock+37*int64(id.Slot))%150) / 70; done < 1 {
				f.frame.Ring(centre, radius*easeOut(done), max(tile*0.07, 1), draw.Fade(colour, 0.3*(1-done)))
			}
		}
	}
}
