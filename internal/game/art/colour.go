package art

import (
	"image"
	"image/color"
	"math"
	"slices"
)

type washKey struct {
	img  *image.RGBA
	wash color.NRGBA
}

// Washed returns one of the cache's bitmaps with a colour laid over it, as
// strongly as that is opaque. Dark lines take less of it, so they still show.
// A painter can only multiply, which would never make a sprite brighter.
func (c *Cache) Washed(img *image.RGBA, wash color.NRGBA) *image.RGBA {
	if wash.A == 0 {
		return img
	}
	out := c.washed[washKey{img, wash}]
	if out != nil {
		return out
	}
	out = &image.RGBA{Pix: slices.Clone(img.Pix), Stride: img.Stride, Rect: img.Rect}
	strength := float32(wash.A) / 255
	for p := out.Pix; len(p) >= 4; p = p[4:] {
		if alpha := float32(p[3]); alpha > 0 {
			taken := min(2.6*lightness(p), 1) * alpha / 255
			for i, channel := range [...]uint8{wash.R, wash.G, wash.B} {
				p[i] = uint8(float32(channel)*taken*strength + float32(p[i])*(1-strength))
			}
		}
	}
	c.track(out)
	c.washed[washKey{img, wash}] = out
	return out
}

// lightness is from 0 to 1, for a premultiplied pixel that is not clear.
func lightness(p []uint8) float32 {
	return min((0.3*float32(p[0])+0.55*float32(p[1])+0.15*float32(p[2]))/float32(p[3]), 1)
}

// MainColor returns the colour that a figure has most of, leaving its outlines aside.
func (c *Cache) MainColor(f Figure) color.NRGBA {
	var r, g, b, total float32
	for p := c.Part(f.Body, 16, f.Tint).Pix; len(p) >= 4; p = p[4:] {
		weight := float32(max(p[0], p[1], p[2])-min(p[0], p[1], p[2])) + 20*float32(p[0])/255
		r, g, b, total = r+weight*float32(p[0]), g+weight*float32(p[1]), b+weight*float32(p[2]), total+weight*float32(p[3])/255
	}
	total = max(total, 1)
	return color.NRGBA{uint8(min(r/total, 255)), uint8(min(g/total, 255)), uint8(min(b/total, 255)), 255}
}

// ShadeInto goes a share of the way from one colour to another, the short way
// round the colour wheel: green passes yellow on its way to red, and not brown.
func ShadeInto(from, to color.NRGBA, share float64) color.NRGBA {
	h0, c0, low0 := hueAndChroma(from)
	h1, c1, low1 := hueAndChroma(to)
	if c0 == 0 { // grey has no hue of its own
		h0 = h1
	} else if c1 == 0 {
		h1 = h0
	}
	hue, chroma, low := h0+math.Remainder(h1-h0, 6)*share, c0+(c1-c0)*share, low0+(low1-low0)*share
	channel := func(own float64) uint8 {
		return uint8(low + chroma*min(max(2-math.Abs(math.Remainder(hue-own, 6)), 0), 1) + 0.5)
	}
	return color.NRGBA{channel(0), channel(2), channel(4), 255}
}

// hueAndChroma returns a colour's hue in sixths of a turn, the spread of its channels, and the lowest of
// them.
func hueAndChroma(c color.NRGBA) (hue, chroma, low float64) {
	r, g, b := float64(c.R), float64(c.G), float64(c.B)
	high, low := max(r, g, b), min(r, g, b)
	switch chroma = high - low; {
	case chroma == 0:
	case high == r:
		hue = (g - b) / chroma
	case high == g:
		hue = 2 + (b-r)/chroma
	default:
		hue = 4 + (r-g)/chroma
	}
	return hue, chroma, low
}
