package art

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"io/fs"
	"math"
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/fyne-io/oksvg"
	"github.com/srwiley/rasterx"
	xdraw "golang.org/x/image/draw"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/data"
)

// shared rasterises for every Cache of the program, so that a second game
// starts with the first one's sprites ready.
var shared = press{originals: map[originalKey]original{}, bitmaps: map[bitmapKey]*image.RGBA{}}

type press struct {
	sync.Mutex
	originals map[originalKey]original
	bitmaps   map[bitmapKey]*image.RGBA
	// The bytes that each map holds. Past its budget, a map is emptied.
	originalBytes, bitmapBytes int
}

const originalsBudget = 384 << 20

type originalKey struct {
	file  string
	image *content.Image
}

// An original is a decoded file: a drawing, or pixels, or if it is broken neither.
type original struct {
	drawing *oksvg.SvgIcon
	pixels  image.Image
}

func (p *press) bitmap(key bitmapKey) *image.RGBA {
	p.Lock()
	defer p.Unlock()
	img := p.bitmaps[key]
	if img != nil {
		return img
	}
	img = image.NewRGBA(image.Rectangle{Max: key.size.Add(image.Pt(2*key.border, 2*key.border))})
	for _, part := range []Part{key.under, key.over} {
		switch o := p.original(part); {
		case o.drawing != nil:
			rasterise(img, img.Rect.Inset(key.border), o.drawing, part)
		case o.pixels != nil:
			resample(img, img.Rect.Inset(key.border), o.pixels, part)
		}
	}
	if key.tint.A > 0 {
		recolour(img, key.tint)
	}
	if key.flip != 0 {
		img = flipped(img, key.flip)
	}
	if p.bitmapBytes += len(img.Pix); p.bitmapBytes > budget/4 {
		p.bitmaps, p.bitmapBytes = map[bitmapKey]*image.RGBA{}, 0
	}
	p.bitmaps[key] = img
	return img
}

func (p *press) original(part Part) original {
	key := originalKey{part.file, part.image}
	o, known := p.originals[key]
	if known || !part.Exists() {
		return o
	}
	name, text := part.file, []byte(nil)
	if part.image != nil {
		name, text = part.image.File(), part.image.Bytes()
		if p.originalBytes += len(text) + 4*part.image.Size().X*part.image.Size().Y; p.originalBytes > originalsBudget {
			p.originals, p.originalBytes = map[originalKey]original{}, 0
		}
	} else {
		text, _ = fs.ReadFile(data.FS(), name) // a test draws them all
	}
	o, _ = decode(name, text) // what can't be decoded is drawn as nothing
	p.originals[key] = o
	return o
}

// Check says why an image file can't be drawn, or returns nil. Unlike
// validation, it reads every pixel.
func Check(name string, text []byte) error {
	if _, err := content.MeasureImage(name, text); err != nil {
		return err
	}
	_, err := decode(name, text)
	return err
}

var (
	evenScale = regexp.MustCompile(`scale\(\s*([-+.\deE]+)\s*\)`)
	rectTag   = regexp.MustCompile(`<rect\s[^>]*>`)
	radiusX   = regexp.MustCompile(`\srx=("[^"]*"|'[^']*')`)
)

// spelledOut writes out the second numbers that SVG lets a drawing leave out,
// which oksvg would take for 0: a scale's, and a corner's.
func spelledOut(drawing []byte) []byte {
	return rectTag.ReplaceAllFunc(evenScale.ReplaceAll(drawing, []byte("scale($1 $1)")), func(tag []byte) []byte {
		if bytes.Contains(tag, []byte("ry=")) {
			return tag
		}
		return radiusX.ReplaceAll(tag, []byte("$0 ry=$1"))
	})
}

func decode(name string, text []byte) (o original, err error) {
	defer func() {
		if trouble := recover(); trouble != nil { // oksvg indexes past the end of some malformed paths
			o, err = original{}, fmt.Errorf("its drawing can't be read (%v)", trouble)
		}
	}()
	if strings.EqualFold(path.Ext(name), ".svg") {
		if o.drawing, err = oksvg.ReadIconStream(bytes.NewReader(spelledOut(text)), oksvg.IgnoreErrorMode); err != nil {
			return original{}, fmt.Errorf("its drawing can't be read (%w)", err)
		}
		return o, nil
	}
	if o.pixels, _, err = image.Decode(bytes.NewReader(text)); err != nil {
		return original{}, errors.New("its pixels are damaged")
	}
	return o, nil
}

func rasterise(dst *image.RGBA, area image.Rectangle, drawing *oksvg.SvgIcon, part Part) {
	defer func() { _ = recover() }() // a malformed drawing keeps what was drawn of it
	icon := *drawing
	x, y, w, h := icon.ViewBox.X, icon.ViewBox.Y, icon.ViewBox.W, icon.ViewBox.H
	if part.image != nil {
		x, y, w, h = x+float64(part.cell.Min.X), y+float64(part.cell.Min.Y), float64(part.cell.Dx()), float64(part.cell.Dy())
	}
	across, down := float64(area.Dx())/w, float64(area.Dy())/h
	icon.Transform = rasterx.Identity.Scale(across, down).Translate(-x, -y)
	// oksvg scales the geometry but not the width of strokes.
	icon.SVGPaths = slices.Clone(icon.SVGPaths)
	for i := range icon.SVGPaths {
		icon.SVGPaths[i].LineWidth *= math.Sqrt(across * down)
	}
	cell := image.NewRGBA(image.Rectangle{Max: area.Size()})
	defer func() { xdraw.Draw(dst, area, cell, image.Point{}, xdraw.Over) }()
	scanner := &rationed{Scanner: rasterx.NewScannerGV(area.Dx(), area.Dy(), cell, cell.Rect), left: mostTraced}
	icon.Draw(rasterx.NewDasher(area.Dx(), area.Dy(), scanner), 1)
}

func resample(dst *image.RGBA, area image.Rectangle, pixels image.Image, part Part) {
	from := part.cell.Add(pixels.Bounds().Min)
	if part.key.A > 0 {
		keyed := image.NewRGBA(from)
		xdraw.Draw(keyed, from, pixels, from.Min, xdraw.Src)
		for p := keyed.Pix; len(p) >= 4; p = p[4:] {
			if [4]uint8(p) == [4]uint8{part.key.R, part.key.G, part.key.B, 255} {
				clear(p[:4])
			}
		}
		pixels = keyed
	}
	scaler := xdraw.Scaler(xdraw.BiLinear)
	if area.Size() == from.Size() || part.sharp && area.Dx() > from.Dx() {
		scaler = xdraw.NearestNeighbor
	}
	scaler.Scale(dst, area, pixels, from, xdraw.Over, nil)
}
