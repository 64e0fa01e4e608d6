package sim

import (
	"math"

	"github.com/towersmith/towersmith/internal/format/jsondoc"
)

// TicksPerSecond is the game's fixed rate.
const TicksPerSecond = 60

const (
	tickTime = 1.0 / TicksPerSecond
	// epsilon absorbs the error of binary fractions, so that what is equal on
	// paper is equal here.
	epsilon = 1e-9
	// maxGold keeps sums of gold exact, and far from overflow.
	maxGold = 1 << 53
)

// TickAt returns the first tick at or after a time in seconds.
func TickAt(seconds float64) int64 {
	return int64(min(math.Ceil(float64(seconds*TicksPerSecond)-1e-6), 1<<62))
}

// roundDown and roundNearest round as on paper: 0.7 of 90 is 63, not 62.
func roundDown(x float64) float64    { return math.Floor(x + min(max(epsilon, float64(x*1e-15)), 1e-3)) }
func roundNearest(x float64) float64 { return roundDown(x + 0.5) }

// power is x to a whole power, by multiplications that every machine agrees on.
func power(x float64, n int) float64 {
	result := 1.0
	for ; n > 0; n /= 2 {
		if n%2 == 1 {
			result = product(result, x)
		}
		x = product(x, x)
	}
	return result
}

// product multiplies, but stays finite, so that no later step can give NaN.
func product(a, b float64) float64 { return clamp(float64(a*b), -1e300, 1e300) }

// clamp is min and max without their handling of NaN, which would cost more than all else in a hit.
func clamp(x, least, most float64) float64 {
	if x < least {
		return least
	}
	if x > most {
		return most
	}
	return x
}

// A Vec is a point or an offset, in tiles.
type Vec struct{ X, Y float64 }

// Add returns v + u.
func (v Vec) Add(u Vec) Vec { return Vec{v.X + u.X, v.Y + u.Y} }

// Sub returns v - u.
func (v Vec) Sub(u Vec) Vec { return Vec{v.X - u.X, v.Y - u.Y} }

// Scale returns v times k.
func (v Vec) Scale(k float64) Vec { return Vec{float64(v.X * k), float64(v.Y * k)} }

// Dot returns the dot product.
func (v Vec) Dot(u Vec) float64 { return float64(v.X*u.X) + float64(v.Y*u.Y) }

// Len returns v's length.
func (v Vec) Len() float64 { return math.Sqrt(v.Dot(v)) }

// Within reports whether u is no further than reach from v, the edge included.
func (v Vec) Within(u Vec, reach float64) bool {
	gap := v.Sub(u)
	return gap.Dot(gap) <= float64(reach*reach)+epsilon
}

// manhattanTo is the distance to u by the two axes: never less than the true one, and quicker to find.
func (v Vec) manhattanTo(u Vec) float64 { return math.Abs(v.X-u.X) + math.Abs(v.Y-u.Y) }

// OnSegment returns the point between a and b that is nearest to v.
func (v Vec) OnSegment(a, b Vec) Vec {
	way := b.Sub(a)
	if squared := way.Dot(way); squared > 0 {
		return a.Add(way.Scale(min(max(v.Sub(a).Dot(way)/squared, 0), 1)))
	}
	return a
}

// Toward returns the unit vector from v to u, or otherwise if they are the same point.
func (v Vec) Toward(u, otherwise Vec) Vec {
	way := u.Sub(v)
	if length := way.Len(); length > epsilon {
		return Vec{way.X / length, way.Y / length}
	}
	return otherwise
}

// Approach returns the point that lies a step from v towards u, and whether that is u itself.
func (v Vec) Approach(u Vec, step float64) (Vec, bool) {
	way := u.Sub(v)
	if gap := way.Len(); gap > step+epsilon {
		return v.Add(way.Scale(step / gap)), false
	}
	return u, true
}

// Turned returns v turned clockwise on the screen.
func (v Vec) Turned(degrees float64) Vec {
	u := heading(degrees)
	return Vec{float64(v.X*u.X) - float64(v.Y*u.Y), float64(v.X*u.Y) + float64(v.Y*u.X)}
}

// heading returns the cosine and sine of an angle, from series that every machine sums alike.
func heading(degrees float64) Vec {
	degrees = math.Mod(degrees, 360)
	quarters := math.Round(degrees / 90)
	x := float64((degrees - float64(quarters*90)) * (math.Pi / 180))
	sin, cos := 1.0, 1.0
	for n := 18.0; n > 0; n -= 2 {
		sin, cos = 1-float64(sin*x)*x/(n*(n+1)), 1-float64(cos*x)*x/(n*(n-1))
	}
	sin = float64(sin * x)
	return [...]Vec{{cos, sin}, {-sin, cos}, {-cos, -sin}, {sin, -cos}}[int(quarters+4)%4]
}

// inside returns the point nearest to v that is a margin within a stage of that size.
func (v Vec) inside(size Vec, margin float64) Vec {
	if v.X > margin && v.Y > margin && v.X < size.X-margin && v.Y < size.Y-margin {
		return v
	}
	return Vec{max(min(v.X, size.X-margin), margin), max(min(v.Y, size.Y-margin), margin)}
}

// Tile returns the centre of the tile that holds v.
func (v Vec) Tile() Vec { return Vec{math.Floor(v.X) + 0.5, math.Floor(v.Y) + 0.5} }

// random is a SplitMix64 generator. Only the rules draw on it.
type random uint64

func (r *random) next() float64 {
	*r += 0x9e3779b97f4a7c15
	z := uint64(*r)
	z = (z ^ z>>30) * 0xbf58476d1ce4e5b9
	z = (z ^ z>>27) * 0x94d049bb133111eb
	return float64((z^z>>31)>>11) / (1 << 53)
}

// chance draws only when the outcome is in doubt, so that adding a tower that
// never rolls doesn't change the others' luck.
func (r *random) chance(share float64) bool {
	return share >= 1 || share > 0 && r.next() < share
}

// JSON writes the point as content does.
func (v Vec) JSON() string { return "[" + jsondoc.Decimal(v.X) + ", " + jsondoc.Decimal(v.Y) + "]" }
