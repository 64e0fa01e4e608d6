package svg

import (
	"image"
	"math"
)

type point struct{ x, y float64 }

func (p point) plus(q point) point            { return point{p.x + q.x, p.y + q.y} }
func (p point) minus(q point) point           { return point{p.x - q.x, p.y - q.y} }
func (p point) times(k float64) point         { return point{p.x * k, p.y * k} }
func (p point) dot(q point) float64           { return p.x*q.x + p.y*q.y }
func (p point) cross(q point) float64         { return p.x*q.y - p.y*q.x }
func (p point) length() float64               { return math.Sqrt(p.dot(p)) }
func (p point) angle() float64                { return math.Atan2(p.y, p.x) }
func (p point) lerp(q point, t float64) point { return p.plus(q.minus(p).times(t)) }

// A box is an upright rectangle. One with no width or height still has a place.
type box struct{ min, max point }

// nowhere is the box around no points.
var nowhere = box{point{math.Inf(1), math.Inf(1)}, point{math.Inf(-1), math.Inf(-1)}}

func boxAt(x, y, width, height float64) box { return box{point{x, y}, point{x + width, y + height}} }

func (b box) size() point      { return b.max.minus(b.min) }
func (b box) hasArea() bool    { return b.max.x > b.min.x && b.max.y > b.min.y }
func (b box) isNowhere() bool  { return b.max.x < b.min.x || b.max.y < b.min.y }
func (b box) with(p point) box { return b.union(box{p, p}) }

func (b box) union(c box) box {
	return box{point{min(b.min.x, c.min.x), min(b.min.y, c.min.y)}, point{max(b.max.x, c.max.x), max(b.max.y, c.max.y)}}
}

func (b box) grown(by float64) box { return box{b.min.minus(point{by, by}), b.max.plus(point{by, by})} }

// unit returns the transform from a unit square to the box.
func (b box) unit() matrix { return matrix{b.size().x, 0, 0, b.size().y, b.min.x, b.min.y} }

func (b box) transformed(m matrix) box {
	if b.isNowhere() {
		return nowhere
	}
	return nowhere.with(m.apply(b.min)).with(m.apply(b.max)).with(m.apply(point{b.min.x, b.max.y})).with(m.apply(point{b.max.x, b.min.y}))
}

// pixels returns the pixels of an area that the box touches.
func (b box) pixels(area image.Rectangle) image.Rectangle {
	if b.isNowhere() {
		return image.Rectangle{}
	}
	x := func(n float64) int { return int(clamp(n, float64(area.Min.X), float64(area.Max.X))) }
	y := func(n float64) int { return int(clamp(n, float64(area.Min.Y), float64(area.Max.Y))) }
	return image.Rect(x(math.Floor(b.min.x)), y(math.Floor(b.min.y)), x(math.Ceil(b.max.x)), y(math.Ceil(b.max.y)))
}

// clamp takes NaN for low.
func clamp(n, low, high float64) float64 {
	if n > high {
		return high
	} else if n > low {
		return n
	}
	return low
}

// A matrix is an affine transform, in the order of SVG's matrix(a b c d e f).
type matrix struct{ a, b, c, d, e, f float64 }

var identity = scaling(1, 1)

func scaling(x, y float64) matrix     { return matrix{a: x, d: y} }
func translation(x, y float64) matrix { return matrix{1, 0, 0, 1, x, y} }

func rotation(radians float64) matrix {
	sin, cos := math.Sincos(radians)
	return matrix{cos, sin, -sin, cos, 0, 0}
}

func (m matrix) apply(p point) point { return point{m.a*p.x + m.c*p.y + m.e, m.b*p.x + m.d*p.y + m.f} }

// times returns the transform that does n first, and then m.
func (m matrix) times(n matrix) matrix {
	return matrix{m.a*n.a + m.c*n.b, m.b*n.a + m.d*n.b, m.a*n.c + m.c*n.d, m.b*n.c + m.d*n.d, m.a*n.e + m.c*n.f + m.e, m.b*n.e + m.d*n.f + m.f}
}

func (m matrix) determinant() float64 { return m.a*m.d - m.b*m.c }

func (m matrix) inverse() matrix {
	k := 1 / m.determinant()
	return matrix{m.d * k, -m.b * k, -m.c * k, m.a * k, (m.c*m.f - m.d*m.e) * k, (m.b*m.e - m.a*m.f) * k}
}

// scales returns the factors by which it lengthens each axis.
func (m matrix) scales() point { return point{point{m.a, m.b}.length(), point{m.c, m.d}.length()} }

func (m matrix) stretch() float64 { return max(m.scales().x, m.scales().y) }
