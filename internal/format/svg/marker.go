package svg

import (
	"cmp"
	"math"
)

// A corner is a place for a marker, with the path's headings into it and out of it.
type corner struct{ at, in, out point }

func (p *path) corners() []corner {
	var list []corner
	var from point
	start, within := 0, false
	for _, s := range p.segments {
		out, in := s.to.minus(from), s.to.minus(from)
		switch s.verb {
		case moveTo:
			start, in = len(list), point{}
		case curveTo:
			out, in = cmp.Or(s.first.minus(from), s.second.minus(from), out), cmp.Or(s.to.minus(s.second), s.to.minus(s.first), in)
		}
		if s.verb != moveTo && !within {
			list[len(list)-1].out = out
		}
		if s.verb == closePath {
			in = cmp.Or(in, list[len(list)-1].in)
			list[start].in = in
			list = append(list, corner{s.to, in, list[start].out})
		} else if !s.within {
			list = append(list, corner{at: s.to, in: in})
		}
		from, within = s.to, s.within
	}
	return list
}

// angle is halfway between the two headings.
func (c corner) angle() float64 {
	in, out := cmp.Or(c.in, c.out).angle(), cmp.Or(c.out, c.in).angle()
	return in + math.Remainder(out-in, 2*math.Pi)/2
}

func (b *builder) addMarkers(n *node, e *element, p *path, c context) {
	if !b.spend(200 * len(p.segments)) {
		return
	}
	corners := p.corners()
	last := len(corners) - 1
	for place, some := range [3][]corner{corners[:1], corners[1:max(last, 1)], corners[last:]} {
		definition := b.find(e, c.markers[place])
		if definition == nil || definition.name != "marker" {
			continue
		}
		for _, at := range some {
			if !b.enter(definition) {
				return
			}
			n.add(b.marker(definition, at, place == 0, c))
			b.leave(definition)
		}
	}
}

func (b *builder) marker(e *element, at corner, isStart bool, c context) *node {
	orient := scanner{e.attributes["orient"]}
	turn, _ := orient.quantity()
	angle := turn.radians()
	if orient := e.attributes["orient"]; orient == "auto-start-reverse" && isStart {
		angle = at.angle() + math.Pi
	} else if among(orient, "auto", "auto-start-reverse") {
		angle = at.angle()
	}
	m := translation(at.at.x, at.at.y).times(rotation(angle))
	if e.attributes["markerUnits"] != "userSpaceOnUse" {
		m = m.times(scaling(c.strokeWidth(), c.strokeWidth()))
	}
	port := boxAt(0, 0, c.length(e, "markerWidth", c.viewport.x, 3), c.length(e, "markerHeight", c.viewport.y, 3))
	tip := viewTransform(e, port).apply(c.point(e, "refX", "refY"))
	m = m.times(translation(-tip.x, -tip.y))
	c.host, c.style, c.toPixels = c.style, b.styleOf(e), c.toPixels.times(m)
	n := group(m, b.viewport(e, port, c))
	b.addEffects(n, e, c)
	n.bounds = nowhere // a marker is no part of its path's bounds
	return n
}
