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
	// Width is that of its road, in tiles, and Terrain what the road is laid in, or 0.
	Width   float64
	Terrain TerrainID
	// length is where the last of the segments ends.
	length   float64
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
	p := Path{Name: name, Drawn: points, Road: true, Width: 1, Points: []Vec{{}}, id: nameOf(name)}
	copy(p.Points, points)
	for _, point := range points {
		way := point.Sub(p.End())
		if end := p.length + way.Len(); end > p.length {
			p.segments = append(p.segments, segment{p.End(), way, p.length, end - p.length, end})
			p.Points, p.length = append(p.Points, point), end
		}
	}
	return p
}

// Through returns a path like p, through other points.
func (p *Path) Through(points []Vec) Path {
	moved := NewPath(p.Name, points)
	moved.Road, moved.Open, moved.Width, moved.Terrain = p.Road, p.Open, p.Width, p.Terrain
	return moved
}

// End returns the path's last point.
func (p *Path) End() Vec { return p.Points[len(p.Points)-1] }

// Length returns the path's length in tiles.
func (p *Path) Length() float64 { return p.length }

// At returns the point that lies a distance along the path, and its segment.
// The search for the segment starts at from.
func (p *Path) At(distance float64, from int32) (Vec, int32) {
	last := int32(len(p.Points) - 1)
	if distance >= p.Length() {
		return p.Points[last], max(last-1, 0)
	}
	for from > 0 && distance < p.segments[from].start {
		from--
	}
	for distance > p.segments[from].end {
		from++
	}
	return p.segments[from].at(distance), from
}

// Nearest returns how far along the path its nearest point to v is, and the gap
// between the two. Of equally near points, it takes the earliest.
func (p *Path) Nearest(v Vec) (distance, gap float64) {
	gap = v.Sub(p.Points[0]).Len()
	for _, l := range p.segments {
		direction := l.way.Scale(1 / l.length)
		along := min(max(v.Sub(l.from).Dot(direction), 0), l.length)
		if g := v.Sub(l.from.Add(direction.Scale(along))).Len(); g < gap-epsilon {
			distance, gap = min(l.start+along, l.end), g
		}
	}
	return distance, gap
}

// Touches reports whether the path passes within half a tile of v.
func (p *Path) Touches(v Vec) bool {
	_, gap := p.Nearest(v)
	return gap <= 0.5+epsilon
}

// chord returns the part of a segment that is within reach of a centre, as distances along the path.
func (l *segment) chord(centre Vec, reach float64) (from, to float64, within bool) {
	offset := centre.Sub(l.from)
	along := offset.Dot(l.way) / l.length
	squared := float64(reach*reach) + float64(along*along) - offset.Dot(offset)
	half := math.Sqrt(max(squared, 0))
	from, to = max(along-half, 0), min(along+half, l.length)
	return l.start + from, l.start + to, squared >= -epsilon && from <= to
}
