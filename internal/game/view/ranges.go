package view

import (
	"image/color"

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
	if widest == 0 || !v.InView(centre, float32(widest)*tile) {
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
			v.Frame.Disc(centre, least, draw.Fade(draw.Ink, 0.22))
		}
		v.Frame.DashedRing(centre, least, width, 0, line)
	}
	for i := range row.Auras {
		v.Frame.Ring(centre, float32(row.Get(row.Auras[i].Range))*tile, width*1.5, draw.Fade(AuraColor(&row.Auras[i]), 0.9))
	}
	if row.Blocker != nil {
		v.Frame.DashedRing(centre, float32(row.Get(row.Blocker.Range))*tile, width, 0, line)
	}
}

// AuraColor returns the colour of an aura's ring.
func AuraColor(aura *sim.Aura) color.NRGBA {
	if aura.Hostile {
		return draw.RGB(0xd59bff)
	}
	return draw.RGB(0xffe58a)
}
