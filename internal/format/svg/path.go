package svg

import (
	"math"
	"strings"
)

type verb uint8

const (
	moveTo verb = iota
	lineTo
	curveTo
	closePath
)

type segment struct {
	verb verb
	// within says that it ends inside an arc, where there is no corner.
	within        bool
	first, second point // a curve's controls
	to            point
}

// A path is lines and cubic curves. Every subpath begins with a move.
type path struct {
	segments  []segment
	start, at point
	bounds    box
}

func newPath() *path { return &path{bounds: nowhere} }

func (p *path) add(s segment) {
	if last := len(p.segments) - 1; s.verb != moveTo {
		if last >= 0 && p.segments[last].verb == closePath {
			p.move(p.at)
		}
		p.bounds = p.bounds.with(p.at).with(s.to)
	}
	p.segments, p.at = append(p.segments, s), s.to
}

func (p *path) move(to point) {
	p.start = to
	p.add(segment{verb: moveTo, to: to})
}

func (p *path) line(to point) { p.add(segment{verb: lineTo, to: to}) }
func (p *path) close()        { p.add(segment{verb: closePath, to: p.start}) }

func (p *path) curve(first, second, to point) {
	s, from := segment{verb: curveTo, first: first, second: second, to: to}, p.at
	p.add(s)
	// The curve's bounds are where its derivative, at² + 2bt + c, is 0 along an axis.
	a, b, c := to.minus(from).plus(first.minus(second).times(3)), from.plus(second).minus(first.times(2)), first.minus(from)
	for _, k := range [2]triple{{a.x, b.x, c.x}, {a.y, b.y, c.y}} {
		q := -(k[1] + math.Copysign(math.Sqrt(k[1]*k[1]-k[0]*k[2]), k[1]))
		for _, t := range [2]float64{q / k[0], k[2] / q} {
			if t > 0 && t < 1 {
				p.bounds = p.bounds.with(s.along(from, t))
			}
		}
	}
}

func (p *path) quadratic(control, to point) {
	p.curve(p.at.lerp(control, 2.0/3), to.lerp(control, 2.0/3), to)
}

// along returns a point of a curve.
func (s segment) along(from point, t float64) point {
	u := 1 - t
	return from.times(u * u * u).plus(s.first.times(3 * u * u * t)).plus(s.second.times(3 * u * t * t)).plus(s.to.times(t * t * t))
}

// arc adds part of an ellipse, as SVG's A command gives it.
func (p *path) arc(radii point, tilt float64, large, clockwise bool, to point) {
	if to == p.at {
		return
	} else if radii.x == 0 || radii.y == 0 {
		p.line(to)
		return
	}
	// Work where the ellipse is a circle of radius 1, grown if it doesn't reach.
	m := translation(p.at.x, p.at.y).times(rotation(tilt)).times(scaling(math.Abs(radii.x), math.Abs(radii.y)))
	half := m.inverse().apply(to).times(0.5)
	if reach := half.length(); reach > 1 {
		m, half = m.times(scaling(reach, reach)), half.times(1/reach)
	}
	aside := math.Sqrt(max(1/half.dot(half)-1, 0))
	if large == clockwise {
		aside = -aside
	}
	centre := half.plus(point{-half.y, half.x}.times(aside))
	sweep := 2 * math.Asin(min(half.length(), 1))
	if large {
		sweep = 2*math.Pi - sweep
	}
	pieces := int(clamp(math.Ceil(sweep/(math.Pi/2)-1e-6), 1, 4))
	sweep /= float64(pieces)
	if !clockwise {
		sweep = -sweep
	}
	m = m.times(translation(centre.x, centre.y)).times(rotation(centre.times(-1).angle()))
	handle := 4.0 / 3 * math.Tan(sweep/4)
	for i := 1; i <= pieces; i++ {
		first := m.apply(point{1, handle})
		m = m.times(rotation(sweep))
		end := to
		if i < pieces {
			end = m.apply(point{1, 0})
		}
		p.curve(first, m.apply(point{1, -handle}), end)
		p.segments[len(p.segments)-1].within = i < pieces
	}
}

// segmentWork is the work of reading or making one segment.
const segmentWork = 1500

// parsePath reads path data. Where that has a mistake, it also returns the text from there on.
func parsePath(data string, b *budget) (p *path, unread string) {
	const commands, counts = "mlhvcsqtaz", "2211644270"
	p = newPath()
	s := scanner{data}
	var command, previous byte
	var control point // the last one, which s and t mirror
	for s.skip(); s.rest != ""; s.skip() {
		unread = s.rest
		if c := s.rest[0]; c >= 'A' {
			command, s.rest = c, s.rest[1:]
		} else if previous == 'm' {
			command-- // more points after a move are lines
		} else if previous == 'z' {
			return p, unread
		}
		kind := command | 0x20
		index := strings.IndexByte(commands, kind)
		if index < 0 || previous == 0 && kind != 'm' {
			return p, unread
		}
		n, ok := s.arguments(int(counts[index] - '0'))
		if !ok {
			return p, unread
		}
		var origin point
		if command == kind {
			origin = p.at
		}
		at := func(i int) point { return origin.plus(point{n[i], n[i+1]}) }
		mirrored := p.at
		if kind == 's' && (previous == 'c' || previous == 's') || kind == 't' && (previous == 'q' || previous == 't') {
			mirrored = p.at.times(2).minus(control)
		}
		before := len(p.segments)
		previous = kind
		switch kind {
		case 'm':
			p.move(at(0))
		case 'l':
			p.line(at(0))
		case 'h':
			p.line(point{origin.x + n[0], p.at.y})
		case 'v':
			p.line(point{p.at.x, origin.y + n[0]})
		case 'c':
			control = at(2)
			p.curve(at(0), control, at(4))
		case 's':
			control = at(0)
			p.curve(mirrored, control, at(2))
		case 'q':
			control = at(0)
			p.quadratic(control, at(2))
		case 't':
			control = mirrored
			p.quadratic(control, at(0))
		case 'a':
			p.arc(point{n[0], n[1]}, n[2]*math.Pi/180, n[3] != 0, n[4] != 0, at(5))
		case 'z':
			p.close()
		}
		if !b.spend(segmentWork * (len(p.segments) - before)) {
			break
		}
	}
	return p, ""
}

// arguments reads a command's numbers. Of an arc's seven, two are flags, which need no space after them.
func (s *scanner) arguments(count int) (n [7]float64, ok bool) {
	for i := range count {
		s.skip()
		if count == 7 && (i == 3 || i == 4) && s.rest != "" && (s.rest[0] == '0' || s.rest[0] == '1') {
			n[i], s.rest = float64(s.rest[0]-'0'), s.rest[1:]
		} else if n[i], ok = s.number(); !ok {
			return n, false
		}
	}
	return n, true
}

func (p *path) transformed(m matrix) *path {
	out := newPath()
	for _, s := range p.segments {
		switch s.verb {
		case moveTo:
			out.move(m.apply(s.to))
		case lineTo:
			out.line(m.apply(s.to))
		case curveTo:
			out.curve(m.apply(s.first), m.apply(s.second), m.apply(s.to))
		case closePath:
			out.close()
		}
	}
	return out
}

// A vertex is a point of a flattened path. It is smooth inside a curve.
type vertex struct {
	point
	smooth bool
}

// flatten gives each subpath as lines that stray from it by no more than
// tolerance. No vertex equals the next, and a closed one ends on its first.
func (p *path) flatten(tolerance float64, b *budget, each func(line []vertex, closed bool)) {
	line := make([]vertex, 0, 32)
	add := func(at point, smooth bool) {
		if len(line) == 0 || at.minus(line[len(line)-1].point).length() > tolerance/1000 {
			line = append(line, vertex{at, smooth})
		} else if !smooth {
			line[len(line)-1].smooth = false
		}
	}
	var from point
	for i, s := range p.segments {
		steps := 1
		if s.verb == curveTo {
			bend := max(from.plus(s.second).minus(s.first.times(2)).length(), s.first.plus(s.to).minus(s.second.times(2)).length())
			steps = int(clamp(math.Ceil(math.Sqrt(0.75*bend/tolerance)), 1, 256))
		}
		if !b.spend(400 * steps) {
			return
		}
		if s.verb == moveTo {
			line = line[:0]
		}
		for step := 1; step < steps; step++ {
			add(s.along(from, float64(step)/float64(steps)), true)
		}
		add(s.to, s.within)
		from = s.to
		if s.verb != moveTo && (i+1 == len(p.segments) || p.segments[i+1].verb == moveTo) {
			each(line, s.verb == closePath)
		}
	}
}
