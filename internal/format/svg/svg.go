// Package svg reads SVG drawings and draws them, whole or not at all.
//
// Read parses the XML (xml.go), gives each element its CSS (css.go, style.go),
// and builds a tree of shapes and groups in which every link is resolved
// (build.go). A dry run of drawing that tree then counts the work. Draw
// (render.go) can't fail: whatever it couldn't show, Read has refused.
package svg

import (
	"fmt"
	"image"
	"math"

	xdraw "golang.org/x/image/draw"
)

// The limits on a drawing. None depends on the machine.
const (
	maxBytes       = 4 << 20 // of the file, and again of what its entities stand for
	maxElements    = 250_000
	maxDepth       = 256 // of elements, counted through clones, masks and patterns
	maxImagePixels = 4096 * 4096
	maxLayerPixels = 128 * dryRunSide * dryRunSide // held at once
	// maxWork bounds reading, and again drawing. Its unit is about a nanosecond.
	maxWork = 2_000_000_000
	// dryRunSide is the size in pixels at which a drawing must be within maxWork.
	dryRunSide = 512
)

// A Drawing is an SVG file that can be drawn. It never changes.
type Drawing struct {
	root     *node // in pixels
	size     point
	viewBox  box    // in its own units; empty if it has none
	toPixels matrix // from the units of viewBox
	work     float64
	bytes    int
}

// Read reads an SVG file. It opens no other file. Its error, a phrase that
// starts with "it", tells a designer what is in the way and what to do.
func Read(text []byte) (*Drawing, error) {
	spent := &budget{}
	d := read(text, spent, 0)
	if spent.err != nil {
		return nil, spent.err
	}
	d.bytes = spent.elements*400 + spent.pixels*6 + len(text)*8
	if size := d.Size(); size.X > 0 && size.Y > 0 {
		scale := dryRunSide / clamp(max(d.size.x, d.size.y), 1e-300, 1e300)
		dryRun := renderer{rasteriser: rasteriser{budget: &budget{}, dryRun: true, strict: true}}
		dryRun.picture(d, box{max: d.size.times(scale)}.pixels(image.Rect(0, 0, dryRunSide, dryRunSide)).Max, scaling(scale, scale))
		if dryRun.err != nil {
			return nil, dryRun.err
		}
		d.work = dryRun.work
	}
	return d, nil
}

// Size returns the size in pixels that the drawing's width and height give,
// or failing those its view box, or failing that its shapes. It is rounded up,
// but for the hair by which millimetres miss a whole number.
func (d *Drawing) Size() image.Point {
	side := func(n float64) int {
		if n > 0 {
			return max(int(math.Ceil(min(n, 1e9)-0.02)), 1)
		}
		return 0
	}
	return image.Pt(side(d.size.x), side(d.size.y))
}

// ViewBox returns the size of the drawing's view box, rounded up, or zero if it has none.
func (d *Drawing) ViewBox() image.Point {
	side := func(n float64) int { return int(math.Ceil(min(n, 1e9) - 1e-9)) }
	return image.Pt(side(d.viewBox.size().x), side(d.viewBox.size().y))
}

// HasOwnUnits reports whether a file is a drawing whose view box is not in pixels.
func HasOwnUnits(text []byte) bool {
	d, err := Read(text)
	return err == nil && d.viewBox.hasArea() && d.ViewBox() != d.Size()
}

// Bytes estimates the memory that the drawing holds.
func (d *Drawing) Bytes() int { return d.bytes }

// Draw returns a part of the drawing, given in the pixels of Size, stretched to a size.
func (d *Drawing) Draw(part image.Rectangle, size image.Point) *image.RGBA {
	whole := d.Size()
	rounding := min(float64(whole.X)/d.size.x, float64(whole.Y)/d.size.y)
	return d.draw(part, size, scaling(rounding, rounding))
}

// DrawViewBox is like Draw, for a part in the units of ViewBox.
func (d *Drawing) DrawViewBox(part image.Rectangle, size image.Point) *image.RGBA {
	return d.draw(part, size, translation(-d.viewBox.min.x, -d.viewBox.min.y).times(d.toPixels.inverse()))
}

// draw is Draw for a part in other units, to which toPart leads from pixels.
func (d *Drawing) draw(part image.Rectangle, size image.Point, toPart matrix) *image.RGBA {
	// Where this is more work than the dry run counted, and too much, it is drawn smaller and enlarged.
	for small := size; small.X > 0 && small.Y > 0 && !part.Empty(); small = small.Div(2) {
		m := scaling(float64(small.X)/float64(part.Dx()), float64(small.Y)/float64(part.Dy())).
			times(translation(-float64(part.Min.X), -float64(part.Min.Y))).times(toPart)
		if zoom := max(m.stretch()*max(d.size.x, d.size.y)/dryRunSide, 1); d.work*zoom*zoom > maxWork/4 {
			dryRun := renderer{rasteriser: rasteriser{budget: &budget{work: -maxWork}, dryRun: true}}
			dryRun.picture(d, small, m)
			if dryRun.err != nil {
				continue
			}
		}
		r := renderer{rasteriser: rasteriser{budget: &budget{work: math.Inf(-1)}}} // it has been paid for
		drawn := r.picture(d, small, m)
		if small == size {
			return drawn
		}
		enlarged := image.NewRGBA(image.Rectangle{Max: size})
		xdraw.BiLinear.Scale(enlarged, enlarged.Rect, drawn, drawn.Rect, xdraw.Src, nil)
		return enlarged
	}
	return image.NewRGBA(image.Rectangle{Max: size})
}

// A budget counts what a job has used, and keeps the first reason to give it up.
type budget struct {
	work             float64
	elements, pixels int
	err              error
}

// spend reports whether the job may go on.
func (b *budget) spend(work int) bool {
	b.work += float64(work)
	if b.work > maxWork {
		b.refuse("it is too intricate, and would pass the limit of a couple of seconds to draw")
	}
	return b.err == nil
}

func (b *budget) fail(format string, args ...any) {
	if b.err == nil {
		b.err = fmt.Errorf(format, args...)
	}
}

// refuse fails for something that the program which made the file can draw.
func (b *budget) refuse(format string, args ...any) {
	if b.err == nil {
		b.fail(format+". Save it as PNG", args...)
	}
}

// unsupported refuses a feature that an element uses.
func (b *budget) unsupported(e *element, feature string) {
	b.refuse("it has %s on line %d, which Towersmith can't draw", feature, e.line)
}

// quoted shortens a piece of the file for a message.
func quoted(text string) string { return fmt.Sprintf("%.60q", text) }
