package svg

import "math"

// A stroke says how to turn a line into an outline.
type stroke struct {
	radius     float64 // half its width
	cap, join  string
	miterLimit float64
	dashes     []float64 // an even number, with a sum above 0; or none
	dashOffset float64
}

// reach is the farthest that the outline can be from the line.
func (s *stroke) reach() float64 {
	if s.join == "miter" {
		return s.radius * max(s.miterLimit, math.Sqrt2)
	}
	return s.radius * math.Sqrt2
}

// A stroker gives a rasteriser the outlines of strokes, to be filled by the nonzero rule.
type stroker struct {
	*stroke
	*rasteriser
	tolerance float64
}

func (s stroker) trace(line []vertex, closed bool) {
	if len(s.dashes) == 0 || len(line) < 2 {
		s.outline(line, closed, point{1, 0})
		return
	}
	var period float64
	for _, length := range s.dashes {
		period += length
	}
	s.spend(20 * len(s.dashes))
	// left is what remains of the dash, or at an odd index the gap, that is under way.
	index, left := 0, s.dashes[0]-(s.dashOffset-period*math.Floor(s.dashOffset/period))
	for (left < 0 || left == 0 && s.dashes[index] > 0) && index+1 < len(s.dashes) {
		index++
		left += s.dashes[index]
	}
	// On a closed line the first dash waits, since the last may run into it.
	waits := closed && index%2 == 0
	var first []vertex
	var heading point
	dash := []vertex{line[0]}
	extend := func(v vertex) {
		if v.minus(dash[len(dash)-1].point).length() > s.tolerance/1000 {
			dash = append(dash, v)
		}
	}
	for i, to := range line[1:] {
		from := line[i].point
		length, done := to.minus(from).length(), 0.0
		heading = to.minus(from).times(1 / length)
		for left < length-done {
			if !s.spend(600) {
				return
			}
			done += left
			cut := vertex{point: from.plus(heading.times(done))}
			extend(cut)
			if waits {
				first, dash, waits = dash, nil, false
			} else if index%2 == 0 {
				s.outline(dash, false, heading)
			}
			index = (index + 1) % len(s.dashes)
			dash, left = append(dash[:0], cut), s.dashes[index]
		}
		left -= length - done
		extend(to)
	}
	if index%2 == 1 {
		dash = first
	} else {
		for _, v := range first {
			extend(v)
		}
	}
	s.outline(dash, waits, heading)
}

// outline goes down one side of a line and back up the other. A line of one point faces along heading.
func (s stroker) outline(line []vertex, closed bool, heading point) {
	last := len(line) - 1
	if last < 0 {
		return
	} else if last == 0 {
		s.end(line[0].point, heading)
		s.end(line[0].point, heading.times(-1))
		s.closeOutline()
		return
	}
	for side := range 2 {
		at := func(i int) vertex { return line[i+side*(last-2*i)] }
		step := func(i int) point { return at(i + 1).minus(at(i).point) }
		if closed {
			s.closeOutline()
			s.corner(at(0), step(last-1), step(0))
		} else if side == 0 {
			s.line(at(0).plus(s.aside(step(0))))
		}
		for i := 1; i < last && s.err == nil; i++ {
			s.corner(at(i), step(i-1), step(i))
		}
		if !closed {
			s.end(at(last).point, step(last-1))
		}
	}
	s.closeOutline()
}

// aside leads from a line with that heading to the side of its outline.
func (s stroker) aside(heading point) point {
	return point{heading.y, -heading.x}.times(s.radius / heading.length())
}

func (s stroker) end(at, heading point) {
	side := s.aside(heading)
	s.line(at.plus(side))
	switch ahead := (point{-side.y, side.x}); s.cap {
	case "round":
		s.round(at, side, math.Pi)
	case "square":
		s.line(at.plus(side).plus(ahead))
		s.line(at.minus(side).plus(ahead))
	}
	s.line(at.minus(side))
}

func (s stroker) corner(at vertex, in, out point) {
	before, after := s.aside(in), s.aside(out)
	// The two sides meet at tip, which is 1/√squareness radii from the vertex.
	squareness := (1 + before.dot(after)/(s.radius*s.radius)) / 2
	tip := before.plus(after).times(0.5 / squareness)
	inner, rounded := in.cross(out) < 0, at.smooth || s.join == "round"
	switch {
	case inner && 2*tip.minus(before).length() <= min(in.length(), out.length()),
		!inner && rounded && tip.length()-s.radius < s.tolerance,
		!inner && !rounded && s.join == "miter" && squareness*s.miterLimit*s.miterLimit >= 1:
		s.line(at.plus(tip))
		return
	}
	s.line(at.plus(before))
	if inner {
		s.line(at.point)
	} else if rounded {
		s.round(at.point, before, math.Atan2(math.Abs(in.cross(out)), in.dot(out)))
	}
	s.line(at.plus(after))
}

// round adds the points inside an arc.
func (s stroker) round(centre, from point, angle float64) {
	steps := int(clamp(math.Ceil(angle/math.Sqrt(8*s.tolerance/s.radius)), 2, 128))
	turn := rotation(angle / float64(steps))
	for range steps - 1 {
		from = turn.apply(from)
		s.line(centre.plus(from))
	}
}
