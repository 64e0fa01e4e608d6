package art

import (
	"image"
	"io/fs"
	"path"
	"strings"
	"sync"

	xdraw "golang.org/x/image/draw"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/data"
	"github.com/towersmith/towersmith/internal/format/aseprite"
	"github.com/towersmith/towersmith/internal/format/bitmap"
	"github.com/towersmith/towersmith/internal/format/svg"
)

// shared rasterises for every Cache of the program, so that a second game
// starts with the first one's sprites ready.
var shared = rasteriser{decoded: map[fileKey]decodedFile{}, bitmaps: map[bitmapKey]*image.RGBA{}}

// A rasteriser decodes image files and draws their parts, and caches both.
type rasteriser struct {
	sync.Mutex
	decoded map[fileKey]decodedFile
	bitmaps map[bitmapKey]*image.RGBA
	// The bytes that each map holds. Past its budget, a map is emptied.
	decodedBytes, bitmapBytes int
}

const decodedBudget = 384 << 20

type fileKey struct {
	file  string
	image *content.Image
}

// A decodedFile is a drawing, or pixels, or if the file is broken neither.
type decodedFile struct {
	drawing *svg.Drawing
	pixels  image.Image
}

func (p *rasteriser) bitmap(key bitmapKey) *image.RGBA {
	p.Lock()
	defer p.Unlock()
	img := p.bitmaps[key]
	if img != nil {
		return img
	}
	img = image.NewRGBA(image.Rectangle{Max: key.size.Add(image.Pt(2*key.border, 2*key.border))})
	for _, part := range []Part{key.under, key.over} {
		switch o := p.decodedFile(part); {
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
	p.bitmapBytes += len(img.Pix)
	if p.bitmapBytes > budget/4 {
		p.bitmaps, p.bitmapBytes = map[bitmapKey]*image.RGBA{}, 0
	}
	p.bitmaps[key] = img
	return img
}

func (p *rasteriser) decodedFile(part Part) decodedFile {
	key := fileKey{part.file, part.image}
	o, known := p.decoded[key]
	if known || !part.Exists() {
		return o
	}
	name, text := part.file, []byte(nil)
	if part.image != nil {
		name, text = part.image.File(), part.image.Bytes()
	} else {
		text, _ = fs.ReadFile(data.Builtins(), name) // a test draws them all
	}
	if part.image == nil || part.image.IsDrawing() {
		o, _ = decode(name, text) // what can't be decoded is drawn as nothing
	} else if pixels, err := part.image.Pixels(); err == nil {
		o.pixels = pixels
	}
	if part.image != nil {
		held := 4 * part.image.Size().X * part.image.Size().Y
		if o.drawing != nil {
			held = o.drawing.Bytes()
		}
		p.decodedBytes += len(text) + held
		if p.decodedBytes > decodedBudget {
			p.decoded, p.decodedBytes = map[fileKey]decodedFile{}, len(text)+held
		}
	}
	p.decoded[key] = o
	return o
}

// Check says why an image file can't be drawn, or returns nil. Unlike
// validation, it reads every pixel.
func Check(name string, text []byte) error {
	if _, err := content.MeasureImage(name, text); err != nil {
		return err
	}
	if aseprite.Is(text) {
		return bitmap.Frames(text, func(int, image.Image) {})
	}
	_, err := decode(name, text)
	return err
}

func decode(name string, text []byte) (o decodedFile, err error) {
	if strings.EqualFold(path.Ext(name), ".svg") {
		o.drawing, err = svg.Read(text)
	} else {
		o.pixels, err = bitmap.Decode(text)
	}
	return o, err
}

func rasterise(dst *image.RGBA, area image.Rectangle, drawing *svg.Drawing, part Part) {
	draw := drawing.Draw
	if part.image == nil {
		part.cell = image.Rectangle{Max: drawing.Size()}
	} else if part.image.InViewBox() {
		draw = drawing.DrawViewBox
	}
	xdraw.Draw(dst, area, draw(part.cell, area.Size()), image.Point{}, xdraw.Over)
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
	if zoom := float64(area.Dx()) / float64(from.Dx()); area.Size() == from.Size() {
		scaler = xdraw.NearestNeighbor
	} else if part.sharp && zoom > 1 {
		scaler = sharpKernel(zoom)
	}
	scaler.Scale(dst, area, pixels, from, xdraw.Over, nil)
}

// sharpKernel enlarges pixels into squares of one size. Where the zoom is not whole, it blends the screen's
// pixels that two squares share.
func sharpKernel(zoom float64) *xdraw.Kernel {
	return &xdraw.Kernel{Support: 0.5 + 0.5/zoom, At: func(t float64) float64 { return min((0.5-t)*zoom+0.5, 1) }}
}
