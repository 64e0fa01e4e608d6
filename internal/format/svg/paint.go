package svg

import (
	"image"
	"math"
	"strings"
)

// setPaint gives a shape its colour or its source, and reports whether that paints anything.
func (b *builder) setPaint(s *shape, e *element, p paint, bounds box, c context) bool {
	if strings.HasPrefix(p.keyword, "context-") && c.host != nil {
		c.style = c.host
		if p.keyword == "context-fill" {
			p = c.fill
		} else {
			p = c.stroke
		}
		if p.address != "" {
			b.unsupported(e, "a gradient or a pattern as a context paint")
		}
	}
	if server := b.find(e, p.address); server != nil && b.spend(server.weight) {
		switch server.name {
		case "linearGradient", "radialGradient":
			if drawn, applies := b.setGradient(s, b.template(server), bounds, c); applies {
				return drawn
			}
		case "pattern":
			return b.setPattern(s, b.template(server), bounds, c)
		case "meshgradient", "meshGradient", "mesh", "hatch", "solidcolor", "solidColor":
			b.unsupported(server, "a <"+server.name+">")
		}
	}
	if p.keyword == "currentcolor" {
		p.colour = c.colour
	}
	s.colour = p.colour.pixel()
	return s.colour[3] > 0
}

var templateAttributes = strings.Fields(`x1 y1 x2 y2 cx cy r fx fy fr spreadMethod gradientUnits gradientTransform
	x y width height viewBox preserveAspectRatio patternUnits patternContentUnits patternTransform`)

// template returns a gradient or a pattern with what it takes from those that
// it links to. The result's parent is the one among them that has the content.
func (b *builder) template(e *element) *element {
	if b.templates[e] != nil {
		return b.templates[e]
	}
	whole := &element{name: e.name, line: e.line, attributes: map[string]string{}, parent: e}
	base := whole
	if linked := b.find(e, e.attributes["href"]); linked != nil && (linked.name == e.name || strings.HasSuffix(e.name, "Gradient") && strings.HasSuffix(linked.name, "Gradient")) && b.enter(e) {
		base = b.template(linked)
		b.leave(e)
	}
	for _, name := range templateAttributes {
		value, has := e.attributes[name]
		if !has {
			value, has = base.attributes[name]
		}
		if has {
			whole.attributes[name] = value
			whole.weight += 40 * len(value)
		}
	}
	whole.parent = base.parent
	for _, child := range e.children {
		if child.name == "stop" || shows(child) {
			whole.parent = e
		}
	}
	b.templates[e] = whole
	return whole
}

// A pattern repeats a tile, whose corner is at the origin.
type pattern struct {
	content *node
	toTile  matrix
	size    point
}

func (b *builder) setPattern(s *shape, e *element, bounds box, c context) bool {
	tile := c.region(e, e.attributes["patternUnits"] != "userSpaceOnUse", bounds, box{})
	if !tile.hasArea() || !b.spend(e.weight) {
		return false
	}
	p := pattern{toTile: viewTransform(e, box{max: tile.size()}), size: tile.size()}
	if _, has := parseViewBox(e.attributes["viewBox"]); !has && e.attributes["patternContentUnits"] == "objectBoundingBox" {
		p.toTile = scaling(bounds.size().x, bounds.size().y)
	}
	s.fromSource = b.matrix(e, e.attributes["patternTransform"], c.viewport).times(translation(tile.min.x, tile.min.y))
	// The content is built for each use, so that its depth and its elements count each time.
	if !b.enter(e.parent) {
		return false
	}
	defer b.leave(e.parent)
	p.content = group(identity)
	c.style, c.toPixels = b.styleOf(e.parent), c.toPixels.times(s.fromSource).times(p.toTile)
	b.addChildren(p.content, e.parent, c)
	s.source = p
	return s.fromSource.determinant() != 0
}

func (p pattern) shader(r *renderer, m matrix) shader {
	side := func(pixels float64) int { return int(clamp(math.Ceil(pixels-0.01), 1, 2048)) }
	tile := r.layer(image.Rect(0, 0, side(p.size.x*m.scales().x), side(p.size.y*m.scales().y)))
	toPixels := scaling(float64(tile.Rect.Dx())/p.size.x, float64(tile.Rect.Dy())/p.size.y)
	r.draw(tile, p.content, toPixels.times(p.toTile), 1)
	return texture{pixels: tile, repeats: true}.sampler(toPixels.times(m.inverse()))
}
