package aseprite

import (
	"image"
	"image/color"
	"math"
)

// An rgb has channels from 0 to 1.
type rgb [3]float64

// blendModes gives the colour of a source over an opaque backdrop, by the mode's number. The first is Normal.
var blendModes = []func(back, source rgb) rgb{
	nil,
	each(func(b, s float64) float64 { return b * s }),
	each(screen),
	each(func(b, s float64) float64 { return hardLight(s, b) }),
	each(math.Min),
	each(math.Max),
	each(func(b, s float64) float64 { return divide(b, 1-s) }),     // Color Dodge
	each(func(b, s float64) float64 { return 1 - divide(1-b, s) }), // Color Burn
	each(hardLight),
	each(softLight),
	each(func(b, s float64) float64 { return math.Abs(b - s) }),
	each(func(b, s float64) float64 { return b + s - 2*b*s }),
	func(b, s rgb) rgb { return s.withSaturation(b.saturation()).withLight(b.light()) }, // Hue
	func(b, s rgb) rgb { return b.withSaturation(s.saturation()).withLight(b.light()) },
	func(b, s rgb) rgb { return s.withLight(b.light()) }, // Color
	func(b, s rgb) rgb { return b.withLight(s.light()) },
	each(func(b, s float64) float64 { return min(b+s, 1) }),
	each(func(b, s float64) float64 { return max(b-s, 0) }),
	each(divide),
}

func each(mix func(b, s float64) float64) func(back, source rgb) rgb {
	return func(b, s rgb) rgb { return rgb{mix(b[0], s[0]), mix(b[1], s[1]), mix(b[2], s[2])} }
}

func screen(b, s float64) float64 { return b + s - b*s }

func divide(b, s float64) float64 {
	if b == 0 {
		return 0
	}
	return min(b/s, 1)
}

func hardLight(b, s float64) float64 {
	if s < 0.5 {
		return 2 * b * s
	}
	return screen(b, 2*s-1)
}

func softLight(b, s float64) float64 {
	switch {
	case s <= 0.5:
		return b - (1-2*s)*b*(1-b)
	case b <= 0.25:
		return b + (2*s-1)*(((16*b-12)*b+4)*b-b)
	default:
		return b + (2*s-1)*(math.Sqrt(b)-b)
	}
}

func (c rgb) light() float64      { return 0.3*c[0] + 0.59*c[1] + 0.11*c[2] }
func (c rgb) saturation() float64 { return max(c[0], c[1], c[2]) - min(c[0], c[1], c[2]) }

func (c rgb) withSaturation(saturation float64) rgb {
	low, span := min(c[0], c[1], c[2]), c.saturation()
	for i := range c {
		c[i] = divide(c[i]-low, span) * saturation
	}
	return c
}

// withLight pales a colour as far as it takes to keep each channel in range.
func (c rgb) withLight(light float64) rgb {
	was, share := c.light(), 1.0
	if below := was - min(c[0], c[1], c[2]); below > light {
		share = light / below
	}
	if above := max(c[0], c[1], c[2]) - was; above > 1-light {
		share = (1 - light) / above
	}
	for i := range c {
		c[i] = light + (c[i]-was)*share
	}
	return c
}

// blend draws over an area of a canvas. source takes a place from the area's corner.
func blend(canvas *image.NRGBA, area image.Rectangle, source func(x, y int) color.NRGBA, mode, opacity int) {
	shown := area.Intersect(canvas.Rect)
	for y := shown.Min.Y; y < shown.Max.Y; y++ {
		for x := shown.Min.X; x < shown.Max.X; x++ {
			switch s := source(x-area.Min.X, y-area.Min.Y); {
			case s.A == 0 || opacity == 0:
			case s.A == 255 && opacity == 255 && mode == 0:
				canvas.SetNRGBA(x, y, s)
			default:
				canvas.SetNRGBA(x, y, over(canvas.NRGBAAt(x, y), s, mode, opacity))
			}
		}
	}
}

func over(back, source color.NRGBA, mode, opacity int) color.NRGBA {
	shares := func(c color.NRGBA) (rgb, float64) {
		return rgb{float64(c.R) / 255, float64(c.G) / 255, float64(c.B) / 255}, float64(c.A) / 255
	}
	b, under := shares(back)
	s, above := shares(source)
	above *= float64(opacity) / 255
	if mode != 0 {
		// A mode counts for as much as there is a backdrop, by Aseprite's own measure.
		weight := under + (1-under)*under*above
		for i, mixed := range blendModes[mode](b, s) {
			s[i] += (mixed - s[i]) * weight
		}
	}
	alpha := under + above - under*above
	channel := func(i int) uint8 { return uint8(255*(b[i]+(s[i]-b[i])*above/alpha) + 0.5) }
	return color.NRGBA{channel(0), channel(1), channel(2), uint8(255*alpha + 0.5)}
}
