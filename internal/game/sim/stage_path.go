package sim

import "math"

// A Path is a road of straight segments.
type Path struct {
	Name string
	// Drawn holds the points as they are written, and Points the same without repeats.
	Drawn, Points []Vec
	// Road says whether the scene draws one under it.
	Road bool
	// Open says that walkers find their own way from its first point to its last.
	Open bool
	// marks holds how far along the path each point is.
	marks    []float64
	segments []segment
	id       Name
}

// A segment is one segment of a path. start and end are distances along the path.
type segment struct {
	from, way          Vec
	start, length, end float64
}

// at returns the point that lies a distance along the path.
func (l *segment) at(distance float64) Vec {
	return l.from.Add(l.way.Scale((distance - l.start) / l.length))
}

// NewPath makes a path through points, skipping repeats.
func NewPath(name string, points []Vec) Path {
	p := Path{Name: name, Drawn: points, Road: true, Points: []Vec{{}}, marks: []float64{0}, id: nameOf(name)}
	for i, point := range points {
		n := len(p.Points)
		if i == 0 {
			p.Points[0] = point
		} else if mark := p.marks[n-1] + point.Sub(p.Points[n-1]).Len(); mark > p.marks[n-1] {
			p.segments = append(p.segments, segment{p.Points[n-1], point.Sub(p.Points[n-1]), p.marks[n-1], mark - p.marks[n-1], mark})
			p.Points, p.marks = append(p.Points, point), append(p.marks, mark)
		}
	}
	return p
}

// End returns the path's last point.
func (p *Path) End() Vec { return p.Points[len(p.Points)-1] }

// Length returns the path's length in tiles.
func (p *Path) Length() float64 { return p.marks[len(p.marks)-1] }

// At returns the point that lies a distance along the path, and its segment.
// The search for the segment starts at from.
func (p *Path) At(distance float64, from int32) (Vec, int32) {
	last := int32(len(p.Points) - 1)
	if distance >= p.Length() {
		return p.Points[last], max(last-1, 0)
	}
	for from > 0 && distance < p.marks[from] {
		from--
	}
	for distance > p.marks[from+1] {
		from++
	}
	return p.segments[from].at(distance), from
}

// Nearest returns how far along the path its nearest point to v is, and the gap
// between the two. Of equally near points, it takes the earliest.
func (p *Path) Nearest(v Vec) (distance, gap float64) {
	gap = v.Sub(p.Points[0]).Len()
	for i := 1; i < len(p.Points); i++ {
		a, length := p.Points[i-1], p.marks[i]-p.marks[i-1]
		direction := p.Points[i].Sub(a).Scale(1 / length)
		along := min(max(v.Sub(a).Dot(direction), 0), length)
		if g := v.Sub(a.Add(direction.Scale(along))).Len(); g < gap-epsilon {
			distance, gap = min(p.marks[i-1]+along, p.marks[i]), g
		}
	}
	return distance, gap
}

// Touches reports whether the path passes within half a tile of v.
func (p *Path) Touches(v Vec) bool {
	_, gap := p.Nearest(v)
	return gap <= 0.5+epsilon
}

// chord returns the part of the segment up to point i that is within reach of a centre, as distances along the path.
func (p *Path) chord(i int, centre Vec, reach float64) (from, to float64, within bool) {
	start, length := p.marks[i-1], p.marks[i]-p.marks[i-1]
	offset := centre.Sub(p.Points[i-1])
	along := offset.Dot(p.Points[i].Sub(p.Points[i-1])) / length
	squared := float64(reach*reach) + float64(along*along) - offset.Dot(offset)
	half := math.Sqrt(max(squared, 0))
	from, to = max(along-half, 0), min(along+half, length)
	return start + from, start + to, squared >= -epsilon && from <= to
}
