package svg

import (
	"math"
	"strconv"
	"strings"

	"golang.org/x/image/colornames"
)

// A colour is sRGB from 0 to 1, not multiplied by its alpha.
type colour struct{ r, g, b, a float64 }

var black, white = colour{a: 1}, colour{1, 1, 1, 1}

// A pixel is red, green, blue and alpha, multiplied as in image.RGBA.
type pixel [4]uint8

func (c colour) pixel() pixel {
	a := clamp(c.a, 0, 1) * 255
	return pixel{uint8(clamp(c.r, 0, 1)*a + 0.5), uint8(clamp(c.g, 0, 1)*a + 0.5), uint8(clamp(c.b, 0, 1)*a + 0.5), uint8(a + 0.5)}
}

func parseColour(text string) (colour, bool) {
	text, _, _ = strings.Cut(strings.ToLower(text), " icc-color(") // the sRGB before it is the same colour
	if inside, is := strings.CutPrefix(text, "light-dark("); is {
		text, _ = cutOutside(inside, ',')
	}
	switch text = strings.TrimSpace(text); text {
	case "transparent":
		return colour{}, true
	case "rebeccapurple":
		text = "#639"
	}
	if c, named := colornames.Map[text]; named {
		return colour{float64(c.R) / 255, float64(c.G) / 255, float64(c.B) / 255, 1}, true
	}
	if digits, isHex := strings.CutPrefix(text, "#"); isHex {
		return hexColour(digits)
	}
	name, inside, _ := strings.Cut(strings.TrimSuffix(text, ")"), "(")
	if name == "color" {
		name, inside, _ = strings.Cut(strings.TrimSpace(inside), " ")
	}
	args, _ := quantities(strings.ReplaceAll(strings.ReplaceAll(inside, "/", " "), "none", "0"))
	if len(args) != 3 && len(args) != 4 {
		return colour{}, false
	}
	rgb, ok := colourFunction(name, args)
	return colour{rgb[0], rgb[1], rgb[2], clamp(append(args, quantity{n: 1})[3].pixels(1, 0), 0, 1)}, ok
}

func hexColour(digits string) (colour, bool) {
	n, err := strconv.ParseUint(digits, 16, 32)
	switch len(digits) {
	case 3:
		n = n<<4 | 0xf
	case 6:
		n = n<<8 | 0xff
	case 4, 8:
	default:
		return colour{}, false
	}
	bits := 8
	if len(digits) <= 4 {
		bits = 4
	}
	channel := func(i int) float64 { return float64(n>>(bits*i)&(1<<bits-1)) / float64(int(1)<<bits-1) }
	return colour{channel(3), channel(2), channel(1), channel(0)}, err == nil
}

type triple [3]float64

func (t triple) each(f func(float64) float64) triple { return triple{f(t[0]), f(t[1]), f(t[2])} }

func (t triple) through(rows [3]triple) (out triple) {
	for i, row := range rows {
		out[i] = row[0]*t[0] + row[1]*t[1] + row[2]*t[2]
	}
	return out
}

// colourFunction works out the colour spaces of CSS Color 4.
func colourFunction(name string, args []quantity) (triple, bool) {
	// of reads the arguments, given what 100% is for the first and for the others.
	of := func(first, others float64) triple {
		t := triple{args[0].pixels(first, 0), args[1].pixels(others, 0), args[2].pixels(others, 0)}
		if strings.HasSuffix(name, "lch") {
			t[1], t[2] = t[1]*math.Cos(args[2].radians()), t[1]*math.Sin(args[2].radians())
		}
		return t
	}
	second, third := clamp(args[1].n/100, 0, 1), clamp(args[2].n/100, 0, 1)
	switch name {
	case "rgb", "rgba":
		return of(255, 255).each(func(n float64) float64 { return n / 255 }), true
	case "hsl", "hsla":
		return hue(args[0]).each(func(n float64) float64 { return third + (2*n-1)*second*min(third, 1-third) }), true
	case "hwb":
		sum := max(second+third, 1)
		return hue(args[0]).each(func(n float64) float64 { return n*(1-(second+third)/sum) + second/sum }), true
	case "srgb":
		return of(1, 1), true
	case "srgb-linear":
		return of(1, 1).each(encodeGamma), true
	case "display-p3":
		return of(1, 1).each(decodeGamma).through([3]triple{{1.22494, -0.22494, 0}, {-0.04206, 1.04206, 0}, {-0.01964, -0.07864, 1.09827}}).each(encodeGamma), true
	case "oklab", "oklch":
		cones := of(1, 0.4).through([3]triple{{1, 0.396338, 0.215804}, {1, -0.105561, -0.063854}, {1, -0.089484, -1.291486}}).each(func(n float64) float64 { return n * n * n })
		return cones.through([3]triple{{4.076742, -3.307712, 0.230970}, {-1.268438, 2.609757, -0.341319}, {-0.004196, -0.703419, 1.707615}}).each(encodeGamma), true
	case "lab", "lch":
		lab := of(100, map[string]float64{"lab": 125, "lch": 150}[name])
		y := (lab[0] + 16) / 116
		xyz := triple{y + lab[1]/500, y, y - lab[2]/200}.each(func(n float64) float64 {
			if n > 6.0/29 {
				return n * n * n
			}
			return (116*n - 16) * 27 / 24389
		})
		xyz[0], xyz[2] = xyz[0]*0.96430, xyz[2]*0.82510
		return xyz.through([3]triple{{3.134136, -1.617386, -0.490662}, {-0.978795, 1.916254, 0.033443}, {0.071955, -0.228977, 1.405386}}).each(encodeGamma), true
	}
	return triple{}, false
}

// hue returns the purest colour at an angle of the colour wheel.
func hue(angle quantity) triple {
	sixths := angle.radians() * 3 / math.Pi
	return triple{0, 2, 4}.each(func(peak float64) float64 { return clamp(2-math.Abs(math.Remainder(sixths-peak, 6)), 0, 1) })
}

func encodeGamma(n float64) float64 {
	if n <= 0.0031308 {
		return n * 12.92
	}
	return 1.055*math.Pow(n, 1/2.4) - 0.055
}

func decodeGamma(n float64) float64 {
	if n <= 0.04045 {
		return n / 12.92
	}
	return math.Pow((n+0.055)/1.055, 2.4)
}
