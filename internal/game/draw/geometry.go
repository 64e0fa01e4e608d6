package draw

import "math"

// A Point is a place in pixels.
type Point struct{ X, Y float32 }

// Plus returns p moved by x and y.
func (p Point) Plus(x, y float32) Point { return Point{p.X + x, p.Y + y} }

// Polar returns the point that lies at an angle and a distance from another.
func Polar(from Point, angle, distance float32) Point {
	sin, cos := math.Sincos(float64(angle))
	return from.Plus(float32(cos)*distance, float32(sin)*distance)
}

// A Rect is a box by its top-left corner and its size.
type Rect struct{ X, Y, W, H float32 }

// Centre returns the middle of r.
func (r Rect) Centre() Point { return Point{r.X + r.W/2, r.Y + r.H/2} }

// Holds reports whether p lies in r.
func (r Rect) Holds(p Point) bool { return p.X >= r.X && p.X < r.X+r.W && p.Y >= r.Y && p.Y < r.Y+r.H }

// Inset returns r with a margin taken off each side.
func (r Rect) Inset(margin float32) Rect {
	return Rect{r.X + margin, r.Y + margin, r.W - 2*margin, r.H - 2*margin}
}

// Square returns the box of that size around p.
func Square(p Point, size float32) Rect { return Rect{p.X - size/2, p.Y - size/2, size, size} }

// Round returns the nearest whole number.
func Round(x float32) float32 { return float32(math.Floor(float64(x) + 0.5)) }

// Noise hashes its arguments to a number from 0 to 1, for variety that is the same in every frame.
func Noise(x, y, salt int) float64 {
	h := uint32(x)*0x9e3779b1 ^ uint32(y)*0x85ebca6b ^ uint32(salt)*0xc2b2ae35
	h = (h ^ h>>15) * 0x2c1b3c6d
	h = (h ^ h>>12) * 0x297a2d39
	return float64(h^h>>15) / (1 << 32)
}
