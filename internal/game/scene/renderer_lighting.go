package scene

import (
	"image"
	"image/color"
	"math"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/game/draw"
	"github.com/towersmith/towersmith/internal/game/sim"
	"github.com/towersmith/towersmith/internal/game/view"
)

// A lightMap is the night or the fog over a stage, with the holes that lights make in it, and their glow.
// It is one small picture that a painter enlarges, so a light costs a few hundred cells and not as many
// thousand pixels.
type lightMap struct {
	picture *image.RGBA
	cells   []lightCell
	// cell is the size of one in pixels. One more lies off each edge of the screen.
	cell int
	// work counts the cells that lights have touched in this frame.
	work int
}

type lightCell struct {
	// lit is the share of the darkness that is gone here.
	lit float32
	// glow is how much coloured light falls here, and r, g and b are its colours times that.
	glow, r, g, b float32
}

const (
	// lightMapRows is about how many cells lie down a screen.
	lightMapRows = 68
	// maxLightWork bounds a frame. Lights that have done this much have lit the whole screen many times over.
	maxLightWork = 400_000
	// glowOpacity is that of a light's colour at its middle.
	glowOpacity = 0.33
)

// weatherCovers holds the colours of the weathers that hide a stage.
var weatherCovers = map[string]color.NRGBA{"night": {0x0a, 0x0e, 0x3a, 186}, "fog": {0xd3, 0xdb, 0xe4, 215}}

var lampColor = draw.RGB(0xffd98a)

// drawLighting draws a cover, which may be clear, and the glow of lights.
func (r *renderer) drawLighting(cover color.NRGBA) {
	w, v := r.world, &r.lightMap
	v.fit(r.Screen)
	for _, id := range w.Identities.IDs() {
		if row := w.Row(id); row.Light != nil && !row.Unseen {
			radius := float32(row.Get(row.Light.Radius) * (1.3 + 0.02*r.bob(id))) // its rim is too dim to count
			v.addLight(r.Camera.Pixel(r.groundPoint(id)), radius*r.Camera.Tile, 1, colorOr(row.Light.Color, lampColor))
		}
	}
	if cover.A > 0 {
		r.addGameplayLights()
		r.dimGlowOnSources()
	} else if v.work == 0 {
		return
	}
	v.render(cover, w.Program.Weather == "fog", r.clock)
	r.Frame.Magnified(v.picture, image.Pt(-v.cell, -v.cell), v.cell)
}

// addGameplayLights lights what the player must see to play: the gates, the towers, the orbs and the fighting.
func (r *renderer) addGameplayLights() {
	w, v, tile := r.world, &r.lightMap, r.Camera.Tile
	for i := range w.Program.Stage.Paths {
		if path := &w.Program.Stage.Paths[i]; path.Road {
			v.addLight(r.Camera.Pixel(path.Points[0]), 1.6*tile, 0.55, color.NRGBA{})
			v.addLight(r.Camera.Pixel(path.End()), 2*tile, 0.75, draw.Fade(lampColor, 0.5))
		}
	}
	for _, e := range r.visible {
		if row := w.Row(e.id); w.Identities.Get(e.id).Side == sim.Player && !view.IsMissile(row.Type) {
			radius := e.size
			if row.Kind == content.Towers {
				radius += 1.4 * tile
			}
			v.addLight(e.feet, radius, 0.55, color.NRGBA{})
		}
	}
	for _, id := range w.Orbs.IDs() {
		v.addLight(r.orbPlace(id), 0.55*tile, 0.6, color.NRGBA{})
	}
	for i := range r.effects.flares {
		f, radius := &r.effects.flares[i], tile*1.2
		at := f.to
		switch f.shape {
		case blast:
			radius += f.size * tile
		case cone:
			at, radius = f.at.Add(f.to).Scale(0.5), float32(f.to.Sub(f.at).Len())*tile*0.8
		default:
		}
		v.addLight(r.Camera.Pixel(at), radius, 0.75*(1-f.done(r.clock)), draw.Fade(f.colour, 0.7))
	}
}

// dimGlowOnSources takes most of the glow off whatever gives it, which would otherwise look faded.
func (r *renderer) dimGlowOnSources() {
	for _, e := range r.visible {
		if r.world.Row(e.id).Light != nil {
			r.lightMap.within(e.middle(), e.size*0.7, func(c *lightCell, near float32) {
				kept := (1 - 0.8*near) * min(c.glow, 1) / max(c.glow, 1e-6)
				c.glow, c.r, c.g, c.b = c.glow*kept, c.r*kept, c.g*kept, c.b*kept
			})
		}
	}
}

// fit gets the lightMap ready for a frame.
func (v *lightMap) fit(screen draw.Rect) {
	cell := 2 * max(int(max(screen.H, screen.W/2)/lightMapRows/2+0.5), 2) // the software painter is quickest at an even one
	if area := image.Rect(0, 0, int(screen.W)/cell+3, int(screen.H)/cell+3); v.picture == nil || v.picture.Rect != area {
		v.picture, v.cells = image.NewRGBA(area), make([]lightCell, area.Dx()*area.Dy())
	} else if v.work > 0 {
		clear(v.cells)
	}
	v.cell, v.work = cell, 0
}

// addLight adds a pool of light, which glows in its colour as far as that is opaque.
// However many overlap, they lift no more of the darkness than their strength.
func (v *lightMap) addLight(centre draw.Point, radius, strength float32, colour color.NRGBA) {
	v.within(centre, radius, func(c *lightCell, near float32) {
		light := min(1.2*near*near, 1)
		c.lit += max(strength-c.lit, 0) * light
		light *= strength * near * float32(colour.A) / 255
		c.glow, c.r, c.g, c.b = c.glow+light, c.r+light*float32(colour.R), c.g+light*float32(colour.G), c.b+light*float32(colour.B)
	})
}

// within visits the cells of a circle. near is 1 at its centre, and 0 at its rim.
func (v *lightMap) within(centre draw.Point, radius float32, visit func(c *lightCell, near float32)) {
	if radius < 1 || v.work > maxLightWork {
		return
	}
	size, cell := v.picture.Rect.Size(), float32(v.cell)
	x0, y0, reach := centre.X/cell+0.5, centre.Y/cell+0.5, radius/cell
	held := func(at float32, most int) int { return int(min(max(at, 0), float32(most))) }
	left, right := held(x0-reach, size.X), held(x0+reach+1, size.X)
	for y, bottom := held(y0-reach, size.Y), held(y0+reach+1, size.Y); y < bottom; y++ {
		v.work += right - left
		for x := left; x < right; x++ {
			dx, dy := (float32(x)-x0)/reach, (float32(y)-y0)/reach
			if near := 1 - dx*dx - dy*dy; near > 0 {
				visit(&v.cells[y*size.X+x], near)
			}
		}
	}
}

// render turns the cells into the picture. A misty cover has banks that drift.
func (v *lightMap) render(cover color.NRGBA, misty bool, clock int64) {
	width, drift := v.picture.Rect.Dx(), float64(clock)
	for i, c := range v.cells {
		thick := float32(cover.A) / 255 * (1 - c.lit)
		if x, y := float64(i%width), float64(i/width); misty {
			thick *= float32(0.42 + 0.4*smoothNoise(x/22+drift*0.003, y/11, 1) + 0.18*smoothNoise(x/9-drift*0.004, y/5, 2))
		}
		glow := glowOpacity * min(c.glow, 1)
		thick, each := thick*(1-glow), glow/max(c.glow, 1e-6)
		alpha := uint8(255*(thick+glow) + 0.5)
		channel := func(covering uint8, glowing float32) uint8 {
			return min(uint8(float32(covering)*thick+glowing*each), alpha)
		}
		*(*[4]uint8)(v.picture.Pix[4*i:]) = [4]uint8{channel(cover.R, c.r), channel(cover.G, c.g), channel(cover.B, c.b), alpha}
	}
}

// smoothNoise is noise that flows from one whole point to the next.
func smoothNoise(x, y float64, salt int) float64 {
	left, top := math.Floor(x), math.Floor(y)
	between := func(a, b, share float64) float64 { return a + (b-a)*share*share*(3-2*share) }
	along := func(y int) float64 {
		return between(draw.Noise(int(left), y, salt), draw.Noise(int(left)+1, y, salt), x-left)
	}
	return between(along(int(top)), along(int(top)+1), y-top)
}
