package scene

import (
	"image/color"
	"math"

	"github.com/towersmith/towersmith/internal/game/draw"
)

// overcasts tinge the ground under some weathers. As part of the backdrop, they cost nothing.
var overcasts = map[string]color.NRGBA{
	"rain":   {0x1c, 0x2c, 0x4e, 72},
	"snow":   {0xb4, 0xc8, 0xe8, 48},
	"embers": {0x70, 0x1c, 0x08, 52},
}

func (f *field) drawOvercast() {
	if colour, tinged := overcasts[f.world.Program.Weather]; tinged {
		f.Frame.Box(f.Screen, 0, colour)
	}
}

// drawFalling draws rain, snow or embers. They hang before the screen, whatever the
// zoom, and each one's place follows from the clock alone.
func (f *field) drawFalling() {
	unit := max(f.Screen.H/540, 0.6)
	switch f.world.Program.Weather {
	case "rain":
		for i := range 150 {
			at, near := f.drifting(i, -0.004, 0.022)
			f.Frame.Line(at, at.Plus(-3.5*unit*near, 16*unit*near), 1.2*unit, draw.Fade(draw.RGB(0xcfe4ff), 0.5*near))
		}
		const splashTicks = 18
		for i := range 24 {
			age := int(f.clock) + 7*i
			at := draw.Point{X: f.Screen.W * float32(draw.Noise(i, age/splashTicks, 1)), Y: f.Screen.H * float32(draw.Noise(i, age/splashTicks, 2))}
			done := float32(age%splashTicks) / splashTicks
			f.Frame.Ring(at, unit*(1+6*done), unit, draw.Fade(draw.RGB(0xcfe4ff), 0.5*(1-done)))
		}
	case "snow":
		for i := range 170 {
			at, near := f.drifting(i, -0.0003, 0.0018)
			at.X += 9 * unit * float32(math.Sin(float64(f.clock)*0.03+float64(i)))
			f.Frame.Disc(at.Plus(0, 0.8*unit), 3*unit*near*near, draw.Fade(draw.RGB(0x5b7096), 0.3)) // or it would be lost over snow
			f.Frame.Disc(at, 2.6*unit*near*near, draw.Fade(draw.White, 0.95))
		}
	case "embers":
		for i := range 80 {
			at, near := f.drifting(i, 0.0005, -0.0017)
			flicker := float32(math.Sin(float64(f.clock)*0.07 + float64(i)))
			at.X += 6 * unit * flicker
			f.Frame.Disc(at, 4.5*unit*near, draw.Fade(draw.RGB(0xff5a1f), 0.24+0.12*flicker))
			f.Frame.Disc(at, 1.8*unit*near, draw.Fade(draw.RGB(0xffc766), 0.8+0.2*flicker))
		}
	}
}

// drifting returns where one of many specks is, that cross a share of the screen in
// each tick and come round again. It also says how near it is, from 0.5 to 1.
func (f *field) drifting(speck int, across, down float64) (draw.Point, float32) {
	near := 0.5 + 0.5*draw.Noise(speck, 0, 1)
	wrapped := func(salt int, speed float64) float32 {
		share := draw.Noise(speck, 0, salt) + speed*near*float64(f.clock)
		return float32(share-math.Floor(share))*1.06 - 0.03
	}
	return draw.Point{X: f.Screen.W * wrapped(2, across), Y: f.Screen.H * wrapped(3, down)}, float32(near)
}
