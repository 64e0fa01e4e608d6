// Package draw is the draw list, which a scene fills and a painter paints, with
// the points, rectangles and colours that go into it. Lengths are pixels of the target, and
// angles are radians, clockwise.
package draw

import (
	"image"
	"image/color"
	"math"
)

// A Frame is one picture.
type Frame struct {
	// Backdrop is painted first, and covers the target. It never changes, so a
	// painter keeps its picture for as long as frames point to the same one.
	Backdrop *List
	// Revised, if not nil, is a backdrop that differs from this one only in the images of the Changed
	// ops. A painter that has its picture need only paint where those are.
	Revised *List
	Changed []int
	List
}

// A List is ops in the order of painting.
type List struct{ Ops []Op }

// An Op is a stamp if it has an Image, and a shape otherwise. There are only
// these two so that the painters can agree pixel for pixel.
type Op struct {
	// Image is stretched over the box. Its pixels must never change, unless it
	// is Live: then they may, between frames.
	Image *image.RGBA
	Live  bool
	// X and Y are the centre of a box of W by H, which is turned by Angle. A
	// stamp with a negative W is mirrored.
	X, Y, W, H, Angle float32
	// Radius rounds a shape's corners. With a Stroke, only a band that wide
	// inside its edge is painted.
	Radius, Stroke float32
	// Color fills a shape, and multiplies a stamp.
	Color color.NRGBA
}

// Reset empties the list and keeps its room.
func (l *List) Reset() { l.Ops = l.Ops[:0] }

// Box fills a rectangle, its edges on whole pixels.
func (l *List) Box(r Rect, radius float32, c color.NRGBA) { l.Outline(r, radius, 0, c) }

// Outline draws a band inside a rectangle's edge.
func (l *List) Outline(r Rect, radius, width float32, c color.NRGBA) {
	left, top := Round(r.X), Round(r.Y)
	w, h := Round(r.X+r.W)-left, Round(r.Y+r.H)-top
	if w > 0 && h > 0 {
		l.Ops = append(l.Ops, Op{X: left + w/2, Y: top + h/2, W: w, H: h, Radius: min(radius, w/2, h/2), Stroke: width, Color: c})
	}
}

// Disc fills a circle.
func (l *List) Disc(centre Point, radius float32, c color.NRGBA) { l.Ring(centre, radius, 0, c) }

// Ring draws a band inside a circle's edge.
func (l *List) Ring(centre Point, radius, width float32, c color.NRGBA) {
	radius = min(radius, 1<<16) // far past any screen, and still exact enough in a float32
	l.Ops = append(l.Ops, Op{X: centre.X, Y: centre.Y, W: 2 * radius, H: 2 * radius, Radius: radius, Stroke: width, Color: c})
}

// DashedRing draws a ring of dashes, turned by an angle.
func (l *List) DashedRing(centre Point, radius, width, turned float32, colour color.NRGBA) {
	if radius < 1 || radius > 1<<14 {
		return
	}
	dashes := min(max(int(radius/2.5), 8), 96)
	step := 2 * math.Pi / float32(dashes)
	for i := range dashes {
		from := turned + float32(i)*step
		l.Line(Polar(centre, from, radius), Polar(centre, from+step*0.45, radius), width, colour)
	}
}

// Line draws a line with round ends.
func (l *List) Line(from, to Point, width float32, c color.NRGBA) {
	dx, dy := float64(to.X-from.X), float64(to.Y-from.Y)
	l.Ops = append(l.Ops, Op{
		X: (from.X + to.X) / 2, Y: (from.Y + to.Y) / 2, W: float32(math.Hypot(dx, dy)) + width, H: width,
		Angle: float32(math.Atan2(dy, dx)), Radius: width / 2, Color: c,
	})
}

// Stamp draws an image at its own size and on whole pixels, which is sharpest and quickest.
func (l *List) Stamp(img *image.RGBA, centre Point, c color.NRGBA) {
	w, h := float32(img.Rect.Dx()), float32(img.Rect.Dy())
	l.Ops = append(l.Ops, Op{Image: img, X: Round(centre.X-w/2) + w/2, Y: Round(centre.Y-h/2) + h/2, W: w, H: h, Color: c})
}

// Turned draws an image scaled and turned about its centre. A negative scaleX mirrors it.
func (l *List) Turned(img *image.RGBA, centre Point, scaleX, scaleY, angle float32, c color.NRGBA) {
	if scaleX == 1 && scaleY == 1 && angle == 0 {
		l.Stamp(img, centre, c)
		return
	}
	w, h := float32(img.Rect.Dx())*scaleX, float32(img.Rect.Dy())*scaleY
	l.Ops = append(l.Ops, Op{Image: img, X: centre.X, Y: centre.Y, W: w, H: h, Angle: angle, Color: c})
}

// Magnified draws an image that may change between frames, smoothly enlarged a
// whole number of times. Its outermost pixels should lie off the target, since
// the painters treat an edge differently.
func (l *List) Magnified(img *image.RGBA, corner image.Point, times int) {
	w, h := float32(img.Rect.Dx()*times), float32(img.Rect.Dy()*times)
	l.Ops = append(l.Ops, Op{Image: img, Live: true, X: float32(corner.X) + w/2, Y: float32(corner.Y) + h/2, W: w, H: h, Color: White})
}
