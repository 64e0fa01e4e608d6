package svg

import (
	"cmp"
	"math"
)

// A ramp is a gradient's colours, from its start to its end.
type ramp [1024]pixel

// A gradient runs from one circle to another, or if it is linear between their centres.
type gradient struct {
	ramp       *ramp
	spread     string
	linear     bool
	from, to   point
	fromR, toR float64
}

// setGradient reports whether the gradient paints anything, and whether it applies rather than a fallback.
func (b *builder) setGradient(s *shape, e *element, bounds box, c context) (paints, applies bool) {
	g := &gradient{ramp: b.ramp(e.parent), spread: e.attributes["spreadMethod"], linear: e.name == "linearGradient"}
	if g.ramp == nil || !b.spend(e.weight) {
		return false, true
	}
	s.fromSource = b.matrix(e, e.attributes["gradientTransform"], c.viewport)
	if e.attributes["gradientUnits"] != "userSpaceOnUse" {
		c.viewport, s.fromSource = point{1, 1}, bounds.unit().times(s.fromSource)
	}
	if s.fromSource.determinant() == 0 {
		return false, false
	}
	x := func(name string, missing float64) float64 { return c.length(e, name, c.viewport.x, missing) }
	y := func(name string, missing float64) float64 { return c.length(e, name, c.viewport.y, missing) }
	if g.linear {
		g.from, g.to = c.point(e, "x1", "y1"), point{x("x2", c.viewport.x), y("y2", 0)}
	} else {
		g.to = point{x("cx", c.viewport.x/2), y("cy", c.viewport.y/2)}
		g.from = point{x("fx", g.to.x), y("fy", g.to.y)}
		g.fromR, g.toR = c.length(e, "fr", c.diagonal(), 0), c.length(e, "r", c.diagonal(), c.diagonal()/2)
	}
	s.colour = g.ramp[len(g.ramp)-1]
	if g.linear && g.from != g.to || g.toR > 0 {
		s.source = g
	}
	return true, true
}

// ramp returns nil for a gradient with no stops.
func (b *builder) ramp(e *element) *ramp {
	if r, known := b.ramps[e]; known {
		return r
	}
	var offsets []float64
	var colours []colour
	reached := 0.0
	for _, stop := range e.children {
		if stop.name != "stop" {
			continue
		}
		s := b.styleOf(stop)
		p, ok := parsePaint(cmp.Or(s.own["stop-color"], "black"))
		if p.keyword == "currentcolor" {
			p.colour = s.colour
		} else if !ok || p.keyword != "" {
			p.colour = black
			b.checkMistake(stop, "stop-color", s.own["stop-color"])
		}
		p.colour.a *= s.share("stop-opacity")
		b.checkMistake(stop, "stop-opacity", s.own["stop-opacity"])
		offset, _ := parseShare(stop.attributes["offset"])
		reached = max(reached, offset)
		offsets, colours = append(offsets, reached), append(colours, p.colour)
	}
	b.ramps[e] = nil
	if len(colours) == 0 || !b.spend(60_000) {
		return nil
	}
	r, next := &ramp{}, 0
	for i := range r {
		at := float64(i) / float64(len(r)-1)
		for next < len(offsets) && (offsets[next] < at || at == 1) {
			next++
		}
		from, to, t := colours[max(next-1, 0)], colours[min(next, len(colours)-1)], 0.0
		if next > 0 && next < len(offsets) {
			t = (at - offsets[next-1]) / (offsets[next] - offsets[next-1])
		}
		r[i] = colour{from.r + (to.r-from.r)*t, from.g + (to.g-from.g)*t, from.b + (to.b-from.b)*t, from.a + (to.a-from.a)*t}.pixel()
	}
	b.ramps[e] = r
	b.pixels += len(r)
	return r
}

func (g *gradient) shader(_ *renderer, m matrix) shader {
	back := translation(-g.from.x, -g.from.y).times(m.inverse())
	axis, growth := g.to.minus(g.from), g.toR-g.fromR
	a := axis.dot(axis) - growth*growth
	return func(at point) pixel {
		at = back.apply(at)
		if g.linear {
			return g.at(at.dot(axis) / a)
		}
		// The last of the circles that passes through the point: at² - 2bt + c = 0.
		b, c := at.dot(axis)+g.fromR*growth, at.dot(at)-g.fromR*g.fromR
		t := c / (2 * b)
		if math.Abs(a) > 1e-9*growth*growth {
			root := math.Sqrt(b*b-a*c) / math.Abs(a)
			t = b/a + root
			if g.fromR+t*growth < 0 {
				t = b/a - root
			}
		}
		if g.fromR+t*growth >= 0 {
			return g.at(t)
		}
		return pixel{}
	}
}

func (g *gradient) at(t float64) pixel {
	switch g.spread {
	case "repeat":
		t -= math.Floor(t)
	case "reflect":
		t = math.Abs(t - 2*math.Round(t/2))
	}
	return g.ramp[int(clamp(t, 0, 1)*float64(len(g.ramp)-1)+0.5)]
}
