package draw

import "image/color"

// White leaves a stamp as it is.
var White = color.NRGBA{255, 255, 255, 255}

// Ink is the dark of outlines and shadows.
var Ink = RGB(0x1a1724)

// RGB makes an opaque colour from 0xRRGGBB.
func RGB(hex uint32) color.NRGBA {
	return color.NRGBA{uint8(hex >> 16), uint8(hex >> 8), uint8(hex), 255}
}

// Fade returns c with its opacity multiplied by a share.
func Fade(c color.NRGBA, share float32) color.NRGBA {
	c.A = uint8(float32(c.A)*min(max(share, 0), 1) + 0.5)
	return c
}

// Shade darkens c for a share from 0 to -1, and lightens it for one from 0 to 1.
func Shade(c color.NRGBA, share float32) color.NRGBA {
	channel := func(v uint8) uint8 {
		if share < 0 {
			return uint8(float32(v) * (1 + share))
		}
		return v + uint8(float32(255-v)*share)
	}
	return color.NRGBA{channel(c.R), channel(c.G), channel(c.B), c.A}
}

// Heated brightens a colour as fire does: orange turns yellow before it turns white.
func Heated(c color.NRGBA, share float32) color.NRGBA {
	channel := func(v uint8) uint8 { return uint8(min(float32(v)*(1+1.5*share)+70*share, 255)) }
	return color.NRGBA{channel(c.R), channel(c.G), channel(c.B), c.A}
}
