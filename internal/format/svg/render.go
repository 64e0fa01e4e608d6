package svg

import "image"

// A node is a shape or a group, with nothing left to look up.
type node struct {
	transform matrix
	// bounds holds its geometry, and ink all that it paints. Both are before the transform.
	bounds, ink     box
	opacity         float64
	masks           []mask
	children        []*node
	shape           *shape
	unsupportedArea *unsupportedArea
	blend           blend // nil for the usual way
	// isolated says that what it holds blends with nothing behind it, and blends that something in it would.
	isolated, blends bool
}

// An unsupportedArea stands for something that can't be drawn. It is no error off the page, where artists keep notes and scraps.
type unsupportedArea struct {
	element *element
	feature string
}

func (n *node) markUnsupported(area box, e *element, feature string) {
	n.add(&node{transform: identity, bounds: nowhere, ink: area, opacity: 1, unsupportedArea: &unsupportedArea{&element{line: e.line}, feature}})
}

// A shape is one fill or one stroke.
type shape struct {
	path           *path
	stroke         *stroke // nil for a fill
	evenOdd, crisp bool
	colour         pixel
	source         source // in place of the colour
	fromSource     matrix
}

// A source is a paint that changes from place to place.
type source interface {
	// shader is given the transform from the source to pixels.
	shader(r *renderer, m matrix) shader
}

// A shader gives the colour at a pixel's centre.
type shader func(at point) pixel

// A mask lets a node show where its content is opaque, or light. A clip is one too.
type mask struct {
	content   *node
	luminance bool
}

func group(transform matrix, children ...*node) *node {
	n := &node{transform: transform, bounds: nowhere, ink: nowhere, opacity: 1}
	for _, child := range children {
		n.add(child)
	}
	return n
}

// add takes nil for nothing.
func (n *node) add(child *node) {
	if child == nil || child.transform.determinant() == 0 {
		return
	}
	n.bounds = n.bounds.union(child.bounds.transformed(child.transform))
	if !child.ink.isNowhere() {
		n.ink = n.ink.union(child.ink.transformed(child.transform))
		n.children = append(n.children, child)
		n.blends = n.blends || child.blend != nil || child.blends && !child.isolated
	}
}

func leaf(s shape, opacity float64) *node {
	n := &node{transform: identity, bounds: s.path.bounds, ink: s.path.bounds, opacity: opacity, shape: &s}
	if s.stroke != nil {
		n.ink = n.ink.grown(s.stroke.reach())
	}
	return n
}

// cropped clips a node to a box, and returns it.
func (n *node) cropped(to box) *node {
	if n.ink.union(to) != to {
		n.masks = append(n.masks, mask{content: leaf(shape{path: rectangle(to, point{}), colour: white.pixel()}, 1)})
	}
	return n
}

// A renderer draws nodes. In a dry run, it does all but touch pixels.
type renderer struct {
	rasteriser
	held int // pixels of the layers in use
}

func (r *renderer) picture(d *Drawing, size image.Point, m matrix) *image.RGBA {
	img := r.layer(image.Rectangle{Max: size})
	r.draw(img, d.root, m, 1)
	return img
}

func (r *renderer) layer(area image.Rectangle) *image.RGBA {
	r.spend(1000 + 8*area.Dx()*area.Dy())
	r.held += area.Dx() * area.Dy()
	if r.dryRun {
		if r.held > maxLayerPixels {
			r.refuse("it has clips, masks or faded groups nested deeper than the limit of memory for them")
		}
		return &image.RGBA{Rect: area}
	}
	return image.NewRGBA(area)
}

// draw is given the transform from the node's parent to pixels.
func (r *renderer) draw(dst *image.RGBA, n *node, m matrix, opacity float64) {
	m, opacity = m.times(n.transform), opacity*n.opacity
	area := n.ink.transformed(m).pixels(dst.Rect)
	for _, mask := range n.masks {
		area = area.Intersect(mask.content.ink.transformed(m.times(mask.content.transform)).pixels(dst.Rect))
	}
	defer func(held int) { r.held = held }(r.held)
	switch {
	case !r.spend(300) || area.Empty() || opacity == 0:
	case n.shape != nil:
		r.fill(dst, area, n.shape, m, opacity)
	case n.unsupportedArea != nil:
		if r.strict {
			r.unsupported(n.unsupportedArea.element, n.unsupportedArea.feature)
		}
	case len(n.masks) == 0 && n.blend == nil && (!n.isolated || !n.blends) && (opacity == 1 || len(n.children) == 1):
		for _, child := range n.children {
			r.draw(dst, child, m, opacity)
		}
	default:
		layer := r.layer(area)
		for _, child := range n.children {
			r.draw(layer, child, m, 1)
		}
		for _, mask := range n.masks {
			cover := r.layer(area)
			r.draw(cover, mask.content, m, 1)
			multiply(layer.Pix, cover.Pix, mask.luminance)
		}
		if n.blend != nil {
			r.spend(60 * area.Dx() * area.Dy())
		}
		if !r.dryRun {
			composite(dst, layer, uint32(opacity*255+0.5), n.blend)
		}
	}
}

func (r *renderer) fill(dst *image.RGBA, area image.Rectangle, s *shape, m matrix, opacity float64) {
	var shade shader
	if s.source != nil {
		shade = s.source.shader(r, m.times(s.fromSource)) // first, since a pattern needs the rasteriser
	}
	tolerance := 0.04 / m.stretch()
	r.begin(area, m, s.crisp)
	s.path.flatten(tolerance, r.budget, func(line []vertex, closed bool) {
		if s.stroke != nil {
			stroker{s.stroke, &r.rasteriser, tolerance}.trace(line, closed)
			return
		}
		for _, v := range line {
			r.line(v.point)
		}
		r.closeOutline()
	})
	r.paint(dst, s.evenOdd, opacity, s.colour, shade)
}

func multiply(pixels, cover []uint8, luminance bool) {
	for i := 0; i < len(pixels); i += 4 {
		p, c := (*pixel)(pixels[i:]), (*pixel)(cover[i:])
		alpha := uint32(c[3])
		if luminance {
			alpha = (54*uint32(c[0]) + 183*uint32(c[1]) + 19*uint32(c[2])) >> 8
		}
		if was := *p; alpha < 255 && was[3] > 0 {
			*p = pixel{}
			p.under(was, alpha)
		}
	}
}

func composite(dst, layer *image.RGBA, alpha uint32, mode blend) {
	for y := layer.Rect.Min.Y; y < layer.Rect.Max.Y; y++ {
		from, to := layer.Pix[layer.PixOffset(layer.Rect.Min.X, y):], dst.Pix[dst.PixOffset(layer.Rect.Min.X, y):]
		for i := 0; i < layer.Stride; i += 4 {
			c, behind := pixel(from[i:]), (*pixel)(to[i:])
			if c[3] == 0 {
				continue
			}
			if mode != nil && behind[3] > 0 {
				c = mode.mix(*behind, c)
			}
			behind.under(c, alpha)
		}
	}
}
