package art

import (
	"image"
	"image/color"
	imagedraw "image/draw"
	"strings"
	"unicode"

	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"

	"github.com/towersmith/towersmith/internal/format/svg"
	"github.com/towersmith/towersmith/internal/game/draw"
)

// Align says which part of a text is at its anchor.
type Align float32

// The alignments.
const (
	Left   Align = 0
	Centre Align = 0.5
	Right  Align = 1
)

// A Style is how text is drawn.
type Style struct {
	// Size is the font's size in pixels.
	Size  float32
	Color color.NRGBA
	Align Align
	// Halo gives it a dark edge, to be read over anything.
	Halo bool
}

type glyphKey struct {
	r    rune
	size int
}

// A glyph is one white character, and the same grown by its halo.
type glyph struct {
	ink, halo *image.RGBA
	// centre is where the images' centre lies from the pen.
	centre  draw.Point
	advance float32
}

func (c *Cache) glyph(r rune, size float32) *glyph {
	if unicode.IsControl(r) {
		r = ' '
	}
	key := glyphKey{r, int(min(max(draw.Round(size), 6), 200))}
	if g := c.glyphs[key]; g != nil {
		return g
	}
	face := c.faces[key.size]
	if face == nil {
		face, _ = opentype.NewFace(svg.Typeface(), &opentype.FaceOptions{Size: float64(key.size), DPI: 72}) // it never fails
		c.faces[key.size] = face
	}
	bounds, mask, at, advance, _ := face.Glyph(fixed.Point26_6{}, r)
	g := &glyph{advance: float32(advance) / 64}
	if !bounds.Empty() {
		spread := 1 + key.size/24
		g.ink = image.NewRGBA(image.Rectangle{Max: bounds.Inset(-spread).Size()})
		g.halo = image.NewRGBA(g.ink.Rect)
		g.centre = draw.Point{X: float32(bounds.Min.X+bounds.Max.X) / 2, Y: float32(bounds.Min.Y+bounds.Max.Y) / 2}
		inside := g.ink.Rect.Inset(spread)
		imagedraw.DrawMask(g.ink, inside, image.White, image.Point{}, mask, at, imagedraw.Over)
		for dy := -spread; dy <= spread; dy++ {
			for dx := -spread; dx <= spread; dx++ {
				imagedraw.Draw(g.halo, inside.Add(image.Pt(dx, dy)), g.ink, inside.Min, imagedraw.Over)
			}
		}
		c.track(g.ink)
	}
	c.glyphs[key] = g
	return g
}

// Width measures one line of text.
func (c *Cache) Width(text string, size float32) float32 {
	var width float32
	for _, r := range text {
		width += c.glyph(r, size).advance
	}
	return width
}

// Text draws one line, with its middle at the anchor's height.
func (c *Cache) Text(list *draw.List, text string, anchor draw.Point, style Style) {
	start := draw.Point{X: draw.Round(anchor.X - c.Width(text, style.Size)*float32(style.Align)), Y: draw.Round(anchor.Y + style.Size*0.36)}
	if style.Halo {
		c.stampGlyphs(list, text, start, style.Size, draw.Fade(draw.Ink, float32(style.Color.A)/255), true)
	}
	c.stampGlyphs(list, text, start, style.Size, style.Color, false)
}

func (c *Cache) stampGlyphs(list *draw.List, text string, pen draw.Point, size float32, colour color.NRGBA, halo bool) {
	for _, r := range text {
		g := c.glyph(r, size)
		img := g.ink
		if halo {
			img = g.halo
		}
		if img != nil {
			list.Stamp(img, pen.Plus(g.centre.X, g.centre.Y), colour)
		}
		pen.X += g.advance
	}
}

// Fit shortens text, with an ellipsis, until it is no wider than width.
func (c *Cache) Fit(text string, size, width float32) string {
	var used float32
	cut := 0
	for i, r := range text {
		if used+c.glyph('…', size).advance <= width {
			cut = i
		}
		used += c.glyph(r, size).advance
		if used > width {
			return strings.TrimSpace(text[:cut]) + "…"
		}
	}
	return text
}

// Wrap breaks text into lines no wider than width, and cuts it short at the last one allowed.
func (c *Cache) Wrap(text string, size, width float32, most int) []string {
	var lines []string
	for word := range strings.FieldsSeq(text) {
		last := len(lines) - 1
		switch {
		case last >= 0 && c.Width(lines[last]+" "+word, size) <= width:
			lines[last] += " " + word
		case len(lines) == most:
			lines[last] = c.Fit(lines[last]+" "+word, size, width)
			return lines
		default:
			lines = append(lines, c.Fit(word, size, width))
		}
	}
	return lines
}
