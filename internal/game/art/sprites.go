package art

import (
	"image"
	"image/color"
	"math"

	"github.com/towersmith/towersmith/internal/format/tiles"
)

// MaxSize is the largest that a sprite is rasterised. Larger ones are stretched.
const MaxSize = 512

type bitmapKey struct {
	under, over Part
	size        image.Point
	border      int
	tint        color.NRGBA
	flip        tiles.Flip
}

// fitted returns the size of a part whose longer side is that many pixels.
func (p Part) fitted(side int) image.Point {
	side = min(max(side, 1), MaxSize)
	if p.image == nil || p.cell.Empty() {
		return image.Pt(side, side)
	}
	scale := float64(side) / float64(max(p.cell.Dx(), p.cell.Dy()))
	return image.Pt(max(int(math.Round(float64(p.cell.Dx())*scale)), 1), max(int(math.Round(float64(p.cell.Dy())*scale)), 1))
}

// Pixels returns the size of a piece of a designer's image.
func (p Part) Pixels() image.Point { return p.cell.Size() }

// Cropped returns some of the pixels of a piece of a designer's image, or no Part if it has
// none of them. An empty crop, or a built-in picture, is left whole.
func (p Part) Cropped(crop image.Rectangle) Part {
	if p.image == nil || crop.Empty() {
		return p
	}
	p.cell = crop.Add(p.cell.Min).Intersect(p.cell)
	if p.cell.Empty() {
		return Part{}
	}
	return p
}

// Stretched is like Part, for a picture in other proportions than its own.
func (c *Cache) Stretched(part Part, size image.Point) *image.RGBA {
	return c.bitmap(bitmapKey{under: part, size: clampSize(size, 2*MaxSize), border: 1})
}

// Part returns a picture whose longer side is size pixels, inside a clear border of one pixel.
func (c *Cache) Part(part Part, size int, tint color.NRGBA) *image.RGBA {
	return c.bitmap(bitmapKey{under: part, size: part.fitted(size), border: 1, tint: tint})
}

// Portrait is like Part, for a whole figure at rest.
func (c *Cache) Portrait(f Figure, size int) *image.RGBA {
	return c.bitmap(bitmapKey{under: f.Body, over: f.Turret, size: f.Body.fitted(size), border: 1, tint: f.Tint})
}

// Tile returns a picture stretched to a size, with no border, and then flipped.
func (c *Cache) Tile(part Part, size image.Point, flip tiles.Flip) *image.RGBA {
	return c.bitmap(bitmapKey{under: part, size: clampSize(size, 4*MaxSize), flip: flip})
}

func clampSize(size image.Point, most int) image.Point {
	return image.Pt(min(max(size.X, 1), most), min(max(size.Y, 1), most))
}

func (c *Cache) bitmap(key bitmapKey) *image.RGBA {
	img := c.bitmaps[key]
	if img == nil {
		img = shared.bitmap(key)
		c.track(img)
		c.bitmaps[key] = img
	}
	return img
}

func flipped(img *image.RGBA, flip tiles.Flip) *image.RGBA {
	size := img.Rect.Size()
	if flip&tiles.Diagonal != 0 {
		size.X, size.Y = size.Y, size.X
	}
	out := image.NewRGBA(image.Rectangle{Max: size})
	for y := range size.Y {
		for x := range size.X {
			from := image.Pt(x, y)
			if flip&tiles.Horizontal != 0 {
				from.X = size.X - 1 - x
			}
			if flip&tiles.Vertical != 0 {
				from.Y = size.Y - 1 - y
			}
			if flip&tiles.Diagonal != 0 {
				from.X, from.Y = from.Y, from.X
			}
			out.SetRGBA(x, y, img.RGBAAt(from.X, from.Y))
		}
	}
	return out
}

// recolour maps each pixel's lightness onto black, the tint and white. Plain
// multiplying would turn a green goblin black when it is tinted red.
func recolour(img *image.RGBA, tint color.NRGBA) {
	const middle, strength = 0.62, 0.88
	target := [3]float32{float32(tint.R) / 255, float32(tint.G) / 255, float32(tint.B) / 255}
	for p := img.Pix; len(p) >= 4; p = p[4:] {
		alpha := float32(p[3])
		if alpha == 0 {
			continue
		}
		light := lightness(p)
		for i, channel := range target {
			shade := channel * light / middle
			if light > middle {
				shade = channel + (1-channel)*(light-middle)/(1-middle)
			}
			p[i] = uint8(min(shade*alpha*strength+float32(p[i])*(1-strength), alpha))
		}
	}
}
