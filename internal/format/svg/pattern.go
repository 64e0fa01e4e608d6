package svg

import (
	"image"
	"math"
)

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
