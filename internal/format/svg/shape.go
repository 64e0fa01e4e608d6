package svg

import "strings"

// geometry returns the path of a <path> or a basic shape.
func (b *builder) geometry(e *element, c context) *path {
	radii := func() point {
		x, y := c.length(e, "rx", c.viewport.x, -1), c.length(e, "ry", c.viewport.y, -1)
		if x < 0 {
			x = y
		} else if y < 0 {
			y = x
		}
		return point{x, y}
	}
	switch e.name {
	case "rect":
		at := c.point(e, "x", "y")
		return rectangle(box{at, at.plus(c.point(e, "width", "height"))}, radii())
	case "circle":
		r := c.length(e, "r", c.diagonal(), 0)
		return ellipse(c.point(e, "cx", "cy"), point{r, r})
	case "ellipse":
		return ellipse(c.point(e, "cx", "cy"), radii())
	case "line":
		p := newPath()
		p.move(c.point(e, "x1", "y1"))
		p.line(c.point(e, "x2", "y2"))
		return p
	}
	if e.path == nil {
		data, unread := e.attributes["d"], ""
		if points := strings.TrimSpace(e.attributes["points"]); e.name != "path" && points != "" {
			data = "M" + points + map[string]string{"polygon": "Z"}[e.name]
		} else if e.name != "path" || data == "none" {
			data = ""
		}
		e.path, unread = parsePath(data, b.budget)
		if unread != "" {
			b.refuse("it has a mistake in the <%s> on line %d, at %s", e.name, e.line, quoted(unread))
		}
	}
	return e.path
}

// quarter adds a quarter of an ellipse, inside the corner of its box.
func (p *path) quarter(corner, to point) {
	const handle = 0.5522847498
	p.curve(p.at.lerp(corner, handle), to.lerp(corner, handle), to)
}

func rectangle(b box, radii point) *path {
	p := newPath()
	if !b.hasArea() {
		return p
	}
	x, y := point{x: min(radii.x, b.size().x/2)}, point{y: min(radii.y, b.size().y/2)}
	rounded := x.x > 0 && y.y > 0
	if !rounded {
		x, y = point{}, point{}
	}
	p.move(b.min.plus(x))
	// Each corner, with the steps that lead into it and out of it.
	for _, c := range [4][3]point{{{b.max.x, b.min.y}, x, y}, {b.max, y, x.times(-1)}, {{b.min.x, b.max.y}, x.times(-1), y.times(-1)}, {b.min, y.times(-1), x}} {
		p.line(c[0].minus(c[1]))
		if rounded {
			p.quarter(c[0], c[0].plus(c[2]))
		}
	}
	p.close()
	return p
}

func ellipse(centre, radii point) *path {
	p := newPath()
	if radii.x > 0 && radii.y > 0 {
		p.segments = make([]segment, 0, 6)
		p.move(centre.plus(point{x: radii.x}))
		for _, to := range [4]point{{y: radii.y}, {x: -radii.x}, {y: -radii.y}, {x: radii.x}} {
			p.quarter(p.at.plus(to), centre.plus(to))
		}
		p.close()
	}
	return p
}

func (b *builder) addShape(n *node, e *element, p *path, c context) {
	n.bounds = n.bounds.union(p.bounds)
	b.addPaints(n, e, p, p.bounds, c)
}

// addPaints adds the fill, stroke and markers of a path. Gradients are fitted to bounds.
func (b *builder) addPaints(n *node, e *element, p *path, bounds box, c context) {
	if c.visibility != "visible" || p.bounds.isNowhere() {
		return
	}
	if c.clipping {
		n.add(leaf(shape{path: p, evenOdd: c.clipRule == "evenodd", colour: white.pixel()}, 1))
		return
	}
	for _, part := range c.paintOrder {
		s := shape{path: p, crisp: among(c.shapeRendering, "crispedges", "optimizespeed")}
		switch {
		case part == "fill" && c.fillOpacity > 0 && p.bounds.hasArea() && b.setPaint(&s, e, c.fill, bounds, c):
			s.evenOdd = c.fillRule == "evenodd"
			n.add(leaf(s, c.fillOpacity))
		case part == "stroke" && c.strokeOpacity > 0 && c.width.n > 0 && b.setPaint(&s, e, c.stroke, bounds, c):
			n.add(b.stroked(s, e, c))
		case part == "markers" && c.markers != [3]string{} && among(e.name, "path", "line", "polyline", "polygon"):
			b.addMarkers(n, e, p, c)
		}
	}
}

func (c context) strokeWidth() float64 { return c.width.pixels(c.diagonal(), c.fontSize) }

func (b *builder) stroked(s shape, e *element, c context) *node {
	s.stroke = &stroke{radius: c.strokeWidth() / 2, cap: c.cap, join: c.join, miterLimit: c.miterLimit}
	b.addDashes(s, e, c)
	if c.own["vector-effect"] != "non-scaling-stroke" {
		return leaf(s, c.strokeOpacity)
	}
	if c.toPixels.determinant() == 0 || !b.spend(segmentWork*len(s.path.segments)) {
		return nil
	}
	s.path, s.fromSource = s.path.transformed(c.toPixels), c.toPixels.times(s.fromSource)
	n := leaf(s, c.strokeOpacity)
	n.transform, n.bounds = c.toPixels.inverse(), nowhere
	return n
}

func (b *builder) addDashes(s shape, e *element, c context) {
	if len(c.dashes) == 0 || !b.spend(400*len(c.dashes)) {
		return
	}
	scale := 1.0
	if said := c.length(e, "pathLength", 0, 0); said > 0 {
		scale = 0
		s.path.flatten(s.path.bounds.size().length()/1e4, b.budget, func(line []vertex, _ bool) {
			for i, v := range line[1:] {
				scale += v.minus(line[i].point).length() / said
			}
		})
	}
	var dashes []float64
	var period float64
	for i := range len(c.dashes) * (1 + len(c.dashes)%2) {
		dashes = append(dashes, scale*c.dashes[i%len(c.dashes)].pixels(c.diagonal(), c.fontSize))
		period += dashes[i]
	}
	if period > 0 {
		s.stroke.dashes, s.stroke.dashOffset = dashes, scale*c.dashOffset.pixels(c.diagonal(), c.fontSize)
	}
}
