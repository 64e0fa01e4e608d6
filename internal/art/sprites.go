package art

import (
	"bytes"
	"image"
	"image/color"
	"io/fs"
	"slices"
	"sync"

	"github.com/fyne-io/oksvg"
	"github.com/srwiley/rasterx"

	"github.com/towersmith/towersmith/data"
)

// MaxSize is the largest that a sprite is rasterised. Larger ones are stretched.
const MaxSize = 512

type bitmapKey struct {
	under, over string
	size        int
	tint        color.NRGBA
}

// Part returns one of a figure's files, size pixels square inside a clear
// border of one pixel.
func (c *Cache) Part(file string, size int, tint color.NRGBA) *image.RGBA {
	return c.bitmap(bitmapKey{under: file, size: size, tint: tint})
}

// Portrait is like Part, for a whole figure at rest.
func (c *Cache) Portrait(f Figure, size int) *image.RGBA {
	return c.bitmap(bitmapKey{f.Body, f.Turret, size, f.Tint})
}

func (c *Cache) bitmap(key bitmapKey) *image.RGBA {
	key.size = min(max(key.size, 1), MaxSize)
	img := c.bitmaps[key]
	if img == nil {
		img = builtIn.bitmap(key)
		c.account(img)
		c.bitmaps[key] = img
	}
	return img
}

// builtIn rasterises for every Cache of the program, so that a second game
// starts with the first one's sprites ready.
var builtIn = press{drawings: map[string]*oksvg.SvgIcon{}, bitmaps: map[bitmapKey]*image.RGBA{}}

type press struct {
	sync.Mutex
	drawings map[string]*oksvg.SvgIcon
	bitmaps  map[bitmapKey]*image.RGBA
	bytes    int
}

func (p *press) bitmap(key bitmapKey) *image.RGBA {
	p.Lock()
	defer p.Unlock()
	img := p.bitmaps[key]
	if img == nil {
		img = image.NewRGBA(image.Rect(0, 0, key.size+2, key.size+2))
		p.rasterise(img, key.under)
		p.rasterise(img, key.over)
		if key.tint.A > 0 {
			recolour(img, key.tint)
		}
		if p.bytes += len(img.Pix); p.bytes > budget/4 {
			p.bitmaps, p.bytes = map[bitmapKey]*image.RGBA{}, 0
		}
		p.bitmaps[key] = img
	}
	return img
}

// drawing parses a built-in SVG file, or returns nil.
func (p *press) drawing(file string) *oksvg.SvgIcon {
	icon, known := p.drawings[file]
	if !known {
		if text, err := fs.ReadFile(data.FS(), file); err == nil {
			icon, _ = oksvg.ReadIconStream(bytes.NewReader(text)) // a test parses them all
		}
		p.drawings[file] = icon
	}
	return icon
}

func (p *press) rasterise(img *image.RGBA, file string) {
	original := p.drawing(file)
	if original == nil {
		return
	}
	side := img.Rect.Dx()
	icon := *original
	icon.SetTarget(1, 1, float64(side-2), float64(side-2))
	// oksvg scales the geometry but not the width of strokes.
	icon.SVGPaths = slices.Clone(icon.SVGPaths)
	for i := range icon.SVGPaths {
		icon.SVGPaths[i].LineWidth *= float64(side-2) / icon.ViewBox.W
	}
	icon.Draw(rasterx.NewDasher(side, side, rasterx.NewScannerGV(side, side, img, img.Rect)), 1)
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
		light := min((0.3*float32(p[0])+0.55*float32(p[1])+0.15*float32(p[2]))/alpha, 1)
		for i, channel := range target {
			shade := channel * light / middle
			if light > middle {
				shade = channel + (1-channel)*(light-middle)/(1-middle)
			}
			p[i] = uint8(min(shade*alpha*strength+float32(p[i])*(1-strength), alpha))
		}
	}
}
