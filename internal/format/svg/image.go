package svg

import (
	"bytes"
	"encoding/base64"
	"image"
	"image/draw"
	"math"
	"net/url"
	"strings"

	"github.com/towersmith/towersmith/internal/format/bitmap"
)

// A picture is an embedded file.
type picture struct {
	size point
	// levels holds a bitmap, each at half the size of the one before.
	levels []*image.RGBA
	// drawing holds the text of an SVG file.
	drawing []byte
}

func (b *builder) image(e *element, c context) *node {
	if c.visibility != "visible" || c.share("opacity") == 0 || e.attributes["href"] == "" {
		return nil
	}
	if b.pictures[e] == nil {
		b.pictures[e] = b.picture(e)
	}
	p := b.pictures[e]
	if b.err != nil {
		return nil
	}
	content, size := group(identity), p.size
	if p.levels != nil {
		sharp := among(c.imageRendering, "optimizespeed", "pixelated", "crisp-edges")
		content.add(leaf(shape{path: rectangle(box{max: size}, point{}), source: bitmapSource{p.levels, sharp}, fromSource: identity}, 1))
	} else if b.spend(400 * len(p.drawing)) {
		inner := read(p.drawing, b.budget, b.depth)
		if inner == nil {
			return nil
		}
		size = inner.size
		content.add(inner.root)
		content.cropped(box{max: size})
	}
	at := c.point(e, "x", "y")
	height := c.length(e, "height", c.viewport.y, c.length(e, "width", c.viewport.x, size.x)*size.y/size.x)
	port := boxAt(at.x, at.y, c.length(e, "width", c.viewport.x, height*size.x/size.y), height)
	if !port.hasArea() || size.x <= 0 || size.y <= 0 {
		return nil
	}
	content.transform = fit(box{max: size}, port, e.attributes["preserveAspectRatio"])
	n := group(identity, content)
	n.bounds = port
	if strings.Contains(e.attributes["preserveAspectRatio"], "slice") {
		n.cropped(port)
	}
	return n
}

func (b *builder) picture(e *element) *picture {
	address := strings.TrimSpace(e.attributes["href"])
	kind, text, _ := strings.Cut(address, ",")
	if !strings.HasPrefix(kind, "data:") {
		b.fail("it links to another file, %s, on line %d. Embed that image, or save it as PNG", quoted(address), e.line)
		return nil
	}
	if plain, err := url.PathUnescape(text); err == nil {
		text = plain
	}
	data, err := []byte(text), error(nil)
	if strings.HasSuffix(kind, ";base64") {
		data, err = base64.RawStdEncoding.DecodeString(strings.TrimRight(strings.Join(strings.Fields(text), ""), "="))
	}
	if err == nil && (strings.Contains(kind, "svg") || bytes.HasPrefix(data, []byte("<"))) {
		return &picture{drawing: data}
	}
	var info bitmap.Info
	if err == nil {
		info, err = bitmap.Measure(data)
	}
	size := info.Size
	b.pixels += min(size.X, maxImagePixels) * min(size.Y, maxImagePixels)
	if b.pixels > maxImagePixels {
		b.refuse("its embedded images have more pixels than the limit of 4,096 × 4,096")
	}
	if !b.spend(60 * size.X * size.Y) {
		return nil
	}
	var pixels image.Image
	if err == nil {
		pixels, err = bitmap.Decode(data)
	}
	if err != nil {
		b.refuse("it has an embedded image on line %d that can't be read (%v)", e.line, err)
		return nil
	}
	level := image.NewRGBA(image.Rectangle{Max: pixels.Bounds().Size()})
	draw.Draw(level, level.Rect, pixels, pixels.Bounds().Min, draw.Src)
	p := &picture{size: point{float64(level.Rect.Dx()), float64(level.Rect.Dy())}, levels: []*image.RGBA{level}}
	for min(level.Rect.Dx(), level.Rect.Dy()) > 1 {
		level = halved(level)
		p.levels = append(p.levels, level)
	}
	return p
}

func halved(from *image.RGBA) *image.RGBA {
	to := image.NewRGBA(image.Rectangle{Max: from.Rect.Size().Div(2)})
	sample := texture{pixels: from}.sampler(scaling(float64(from.Rect.Dx())/float64(to.Rect.Dx()), float64(from.Rect.Dy())/float64(to.Rect.Dy())))
	for y := range to.Rect.Dy() {
		for x := range to.Rect.Dx() {
			*(*pixel)(to.Pix[to.PixOffset(x, y):]) = sample(point{float64(x) + 0.5, float64(y) + 0.5})
		}
	}
	return to
}

type bitmapSource struct {
	levels []*image.RGBA
	sharp  bool
}

func (s bitmapSource) shader(_ *renderer, m matrix) shader {
	whole, level := s.levels[0].Rect, s.levels[int(clamp(0.25-math.Log2(m.stretch()), 0, float64(len(s.levels)-1)))]
	toLevel := scaling(float64(level.Rect.Dx())/float64(whole.Dx()), float64(level.Rect.Dy())/float64(whole.Dy()))
	return texture{pixels: level, sharp: s.sharp && m.stretch() >= 1}.sampler(toLevel.times(m.inverse()))
}

// A texture is pixels that go on past their edges, as the edge or as more of the same.
type texture struct {
	pixels         *image.RGBA
	sharp, repeats bool
}

// sampler is given the transform from the pixels being drawn to the texture's.
func (t texture) sampler(m matrix) shader {
	return func(at point) (c pixel) {
		at = m.apply(at)
		left, right, across := t.between(at.x, t.pixels.Rect.Dx())
		top, bottom, down := t.between(at.y, t.pixels.Rect.Dy())
		upper, lower := t.pixels.Pix[top*t.pixels.Stride:], t.pixels.Pix[bottom*t.pixels.Stride:]
		for i := range c {
			above := int(upper[4*left+i])*(256-across) + int(upper[4*right+i])*across
			below := int(lower[4*left+i])*(256-across) + int(lower[4*right+i])*across
			c[i] = uint8((above*(256-down) + below*down + 1<<15) >> 16)
		}
		return c
	}
}

// between returns the pixels on either side of a place, and the second one's share out of 256.
func (t texture) between(at float64, count int) (first, second, share int) {
	length := float64(count)
	if !t.sharp {
		at -= 0.5
	}
	if t.repeats {
		at = clamp(at-length*math.Floor(at/length), 0, length-1e-6)
	} else {
		at = clamp(at, 0, length-1)
	}
	first = int(at)
	if t.sharp {
		return first, first, 0
	} else if second = first + 1; second == count {
		second = 0
	}
	return first, second, int((at-float64(first))*256 + 0.5)
}
