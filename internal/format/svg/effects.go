package svg

// addEffects gives a built element its opacity, clip and mask, and refuses the effects that can't be drawn.
func (b *builder) addEffects(n *node, e *element, c context) {
	if !c.clipping {
		n.opacity = c.share("opacity")
		b.checkMistake(e, "opacity", c.own["opacity"])
	}
	if n.opacity > 0 && !c.clipping && c.has("filter") {
		b.addFilter(n, e, c)
	}
	if n.opacity == 0 || n.ink.isNowhere() {
		return
	}
	for _, name := range []string{"translate", "rotate", "scale", "mask-image", "backdrop-filter"} {
		if c.has(name) {
			b.unsupported(e, "the CSS property "+name)
		}
	}
	b.addClip(n, e, c)
	if c.clipping {
		return
	}
	if mode := c.own["mix-blend-mode"]; c.has("mix-blend-mode") {
		n.blend = blends[mode]
		if n.blend == nil {
			n.markUnsupported(n.ink, e, "the blend mode "+quoted(mode))
		}
	}
	if definition := b.linked(e, c, "mask", "mask"); definition != nil && b.enter(definition) {
		n.masks = append(n.masks, b.mask(definition, n.bounds, c))
		b.leave(definition)
	}
	n.isolated = c.has("isolation") || n.opacity < 1 || len(n.masks) > 0
}

// addFilter marks as unsupported wherever a filter might paint.
func (b *builder) addFilter(n *node, e *element, c context) {
	const feature = "a filter, such as a blur or a shadow,"
	address, more, linked := parseURL(c.own["filter"])
	if !linked || more != "" {
		b.unsupported(e, feature)
	} else if filter := b.find(e, address); filter != nil && b.spend(filter.weight) {
		if relative := filter.attributes["filterUnits"] != "userSpaceOnUse"; !relative || !n.bounds.isNowhere() {
			n.markUnsupported(c.region(filter, relative, n.bounds, defaultRegion).union(n.ink), e, feature)
		}
	}
}

// defaultRegion is the region of a mask or a filter that gives none.
var defaultRegion = boxAt(-0.1, -0.1, 1.2, 1.2)

// linked returns the element of a kind that a property names, if there is one.
func (b *builder) linked(e *element, c context, property, kind string) *element {
	if !c.has(property) {
		return nil
	}
	address, _, ok := parseURL(c.own[property])
	if !ok {
		b.unsupported(e, "the "+property+" "+quoted(c.own[property]))
	}
	if found := b.find(e, address); found != nil && found.name == kind {
		return found
	}
	return nil
}

func (b *builder) addClip(n *node, e *element, c context) {
	clip := b.linked(e, c, "clip-path", "clipPath")
	if clip == nil || !b.enter(clip) {
		return
	}
	defer b.leave(clip)
	c.style, c.clipping = b.styleOf(clip), true
	content := group(b.transform(clip, c, n.bounds))
	if clip.attributes["clipPathUnits"] == "objectBoundingBox" {
		content.transform = content.transform.times(n.bounds.unit())
	}
	for _, child := range clip.children {
		if child.name != "g" && child.name != "image" {
			content.add(b.build(child, c))
		}
	}
	n.masks = append(n.masks, mask{content: group(identity, content)})
	b.addClip(n, clip, c)
}

func (b *builder) mask(e *element, bounds box, c context) mask {
	c.style = b.styleOf(e)
	content := group(identity)
	if e.attributes["maskContentUnits"] == "objectBoundingBox" {
		content.transform = bounds.unit()
	}
	b.addChildren(content, e, c)
	region := c.region(e, e.attributes["maskUnits"] != "userSpaceOnUse", bounds, defaultRegion)
	cover := group(identity)
	if region.hasArea() {
		cover = group(identity, content).cropped(region)
	}
	if inner := b.linked(e, c, "mask", "mask"); inner != nil && b.enter(inner) {
		cover.masks = append(cover.masks, b.mask(inner, bounds, c))
		b.leave(inner)
	}
	return mask{cover, c.own["mask-type"] != "alpha"}
}

// region reads the x, y, width and height of a mask or a pattern, which may be
// shares of some bounds. What is left out is a share as in missing.
func (c context) region(e *element, relative bool, bounds, missing box) box {
	whole, m := c.viewport, identity
	if relative {
		whole, m = point{1, 1}, bounds.unit()
	}
	read := func(name string, whole, share float64) float64 { return c.length(e, name, whole, whole*share) }
	return boxAt(read("x", whole.x, missing.min.x), read("y", whole.y, missing.min.y),
		read("width", whole.x, missing.size().x), read("height", whole.y, missing.size().y)).transformed(m)
}
