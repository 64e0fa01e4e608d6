// Package chart lays charts out as plain marks, for the editor to paint and a report to write as SVG.
//
// Marks name inks in place of colours, and keep text as text. So one layout
// serves both themes, and a designer's names are drawn in the reader's own fonts.
package chart

import (
	"image"
	"image/color"
	"slices"
	"sort"

	"github.com/towersmith/towersmith/internal/game/draw"
)

// An Ink is a part that a colour plays.
type Ink string

// The inks.
const (
	Words  Ink = "words"
	Dim    Ink = "dim"
	Grid   Ink = "grid"
	First  Ink = "first"
	Second Ink = "second"
)

// TextSize is the size of all text, and lineHeight what one line of it takes.
const (
	TextSize   = 12
	lineHeight = 18
)

// A Chart is a plot with its words.
type Chart struct {
	Title, Note string
	Legend      []Key
	// Plot is nil if there is nothing to show, and Note then says why.
	Plot Plot
}

// A Key says what an ink stands for.
type Key struct {
	Label string
	Ink   Ink
}

// A Plot is Bars, Columns, a Curve or a Heat.
type Plot interface {
	// lay draws in an area, and returns where it ends: lower than the area, if it needs more.
	lay(d *Drawing, area draw.Rect) (bottom float32)
}

// A Drawing is a chart at one size. Its marks are painted in the order of its fields.
type Drawing struct {
	Width, Height float32
	// Picture, if set, is stretched over PictureAt.
	Picture   *image.RGBA
	PictureAt draw.Rect
	Boxes     []Box
	Lines     []Line
	Labels    []Label
	// Spots give the figures of what is under the pointer.
	Spots []Spot

	measure Measure
}

// A Box is a filled rectangle. One with no Ink has its own Color.
type Box struct {
	draw.Rect
	Radius, Opacity float32
	Ink             Ink
	Color           color.NRGBA
}

// A Line has round ends.
type Line struct {
	From, To draw.Point
	Width    float32
	Ink      Ink
}

// A Label is one line of text, with its middle at the height of At.
type Label struct {
	Text string
	At   draw.Point
	// Align is the share of its width that lies left of At.
	Align float32
	Ink   Ink
	Bold  bool
}

// A Spot is an area with something to say.
type Spot struct {
	draw.Rect
	Text string
}

// A Measure gives the width of some text at TextSize.
type Measure func(text string) float32

// Lay lays a chart out. The drawing is taller or shorter than height if its rows are.
func (c Chart) Lay(width, height float32, measure Measure) *Drawing {
	d := &Drawing{Width: max(width, 240), measure: measure}
	right := d.Width
	for _, key := range slices.Backward(c.Legend) {
		right -= measure(key.Label) + 14
		d.box(draw.Rect{X: right, Y: 4, W: 10, H: 10}, 2, key.Ink, 1)
		d.label(key.Label, right+14, lineHeight/2, 0, Dim)
		right -= 12
	}
	d.Labels = append(d.Labels, Label{Text: d.fit(c.Title, right/1.1), At: draw.Point{Y: lineHeight / 2}, Ink: Words, Bold: true}) // bold is wider
	d.Height = lineHeight
	if c.Note != "" {
		d.label(d.fit(c.Note, d.Width), 0, lineHeight*1.5, 0, Dim)
		d.Height += lineHeight
	}
	if c.Plot != nil {
		top := d.Height + 8
		d.Height = c.Plot.lay(d, draw.Rect{Y: top, W: d.Width, H: max(height-top, 90)})
	}
	return d
}

// SpotAt returns the index of the spot at a point, or -1. Spots are in the order of their plot's values.
func (d *Drawing) SpotAt(p draw.Point) int {
	return slices.IndexFunc(d.Spots, func(spot Spot) bool { return spot.Holds(p) })
}

func (d *Drawing) box(r draw.Rect, radius float32, ink Ink, opacity float32) {
	if r.W > 0 && r.H > 0 {
		d.Boxes = append(d.Boxes, Box{Rect: r, Radius: min(radius, r.W/2, r.H/2), Opacity: opacity, Ink: ink})
	}
}

func (d *Drawing) line(x1, y1, x2, y2, width float32, ink Ink) {
	d.Lines = append(d.Lines, Line{draw.Point{X: x1, Y: y1}, draw.Point{X: x2, Y: y2}, width, ink})
}

func (d *Drawing) label(text string, x, y, align float32, ink Ink) {
	if text != "" {
		d.Labels = append(d.Labels, Label{Text: text, At: draw.Point{X: x, Y: y}, Align: align, Ink: ink})
	}
}

// mostRunes is more than any line can show, and keeps a huge name from being measured.
const mostRunes = 200

// fit shortens text, with an ellipsis, until it is no wider than width.
func (d *Drawing) fit(text string, width float32) string {
	runes := []rune(text)
	if len(runes) <= mostRunes && d.measure(text) <= width {
		return text
	}
	n := sort.Search(min(len(runes), mostRunes), func(n int) bool { return d.measure(string(runes[:n+1])+"…") > width })
	return string(runes[:n]) + "…"
}
