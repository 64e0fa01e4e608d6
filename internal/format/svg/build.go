package svg

import (
	"math"
	"net/url"
	"strings"

	"github.com/towersmith/towersmith/internal/format/bitmap"
)

// A builder turns the elements that show into nodes. It looks at a definition only when one of them uses it.
type builder struct {
	*budget
	doc       *document
	depth     int
	styles    map[*element]*style
	templates map[*element]*element
	ramps     map[*element]*ramp
	pictures  map[*element]*picture
}

// A context is what an element takes from where it is drawn.
type context struct {
	*style
	viewport point
	toPixels matrix
	// host is the style of the shape that a marker is on, or of a clone's <use>.
	host *style
	// clipping says that only the geometry counts.
	clipping bool
}

// read returns nil if it leaves an error in the budget.
func read(text []byte, spent *budget, depth int) *Drawing {
	doc := parseXML(text, spent)
	if spent.err != nil {
		return nil
	}
	cascade(doc, spent)
	b := &builder{
		budget: spent, doc: doc, depth: depth, styles: map[*element]*style{nil: initialStyle()},
		templates: map[*element]*element{}, ramps: map[*element]*ramp{}, pictures: map[*element]*picture{},
	}
	e, d := doc.root, &Drawing{toPixels: identity}
	c := context{style: b.styleOf(e)}
	d.size = point{c.length(e, "width", 0, 0), c.length(e, "height", 0, 0)} // a percentage is of nothing
	c.viewport = point{300, 150}                                            // a browser's, for a drawing with no size
	if view, has := parseViewBox(e.attributes["viewBox"]); has {
		switch c.viewport = view.size(); {
		case d.size.x <= 0 && d.size.y <= 0,
			max(d.size.x, d.size.y) > bitmap.MaxSide && max(c.viewport.x, c.viewport.y) <= bitmap.MaxSide: // a poster is still of use
			d.size = c.viewport
		case d.size.x <= 0:
			d.size.x = d.size.y * c.viewport.x / c.viewport.y
		case d.size.y <= 0:
			d.size.y = d.size.x * c.viewport.y / c.viewport.x
		}
		d.viewBox, d.toPixels = view, fit(view, box{max: d.size}, e.attributes["preserveAspectRatio"])
	} else if d.size.x > 0 && d.size.y > 0 {
		c.viewport = d.size
	}
	c.toPixels = d.toPixels
	c.style = b.styles[nil]
	content := group(identity, b.build(e, c))
	if len(content.children) > 0 {
		// The root's own transform applies outside its view box, and its clip inside.
		root := content.children[0]
		root.transform = root.transform.times(d.toPixels)
		content = group(identity, root)
	}
	d.root = content
	if d.size.x <= 0 || d.size.y <= 0 {
		d.frame()
	}
	if spent.err != nil {
		return nil
	}
	return d
}

// frame sizes a drawing that doesn't say how large it is, so that its origin and all of its shapes show.
func (d *Drawing) frame() {
	if shown := d.root.ink.with(point{}); shown.hasArea() {
		if d.size.x <= 0 {
			d.size.x, d.root.transform.e = shown.size().x, -shown.min.x
		}
		if d.size.y <= 0 {
			d.size.y, d.root.transform.f = shown.size().y, -shown.min.y
		}
	}
}

// styleOf returns the style of an element where it stands in the file.
func (b *builder) styleOf(e *element) *style {
	if b.styles[e] == nil {
		b.styles[e] = computeStyle(e, b.styleOf(e.parent), b.budget)
	}
	return b.styles[e]
}

// length reads an attribute, given what 100% is and what it is when left out.
func (c context) length(e *element, name string, whole, missing float64) float64 {
	if q, ok := parseLength(e.attributes[name]); ok {
		return q.pixels(whole, c.fontSize)
	}
	return missing
}

func (c context) point(e *element, x, y string) point {
	return point{c.length(e, x, c.viewport.x, 0), c.length(e, y, c.viewport.y, 0)}
}

// diagonal is 100% for a length that has no direction.
func (c context) diagonal() float64 { return c.viewport.length() / math.Sqrt2 }

// find follows a link of an element. As in a browser, one to nothing is no error.
func (b *builder) find(from *element, address string) *element {
	b.spend(10 * len(address))
	id, within := strings.CutPrefix(strings.TrimSpace(address), "#")
	if !within {
		if id != "" {
			b.refuse("it links to another file, %s, on line %d", quoted(address), from.line)
		}
		return nil
	}
	if plain, err := url.PathUnescape(id); err == nil && b.doc.ids[id] == nil {
		id = plain
	}
	return b.doc.ids[id]
}

// enter reports whether an element may be built. If so, leave must follow.
func (b *builder) enter(e *element) bool {
	if e.open {
		b.refuse("it has a <%s> on line %d that uses itself", e.name, e.line)
	}
	b.elements++
	if b.elements > maxElements {
		b.refuse("it has, with its clones, more elements than the limit of 250,000")
	}
	b.checkDepth(b.depth + 1)
	if !b.spend(e.weight + 20*len(e.children)) {
		return false
	}
	e.open = true
	b.depth++
	return true
}

func (b *builder) leave(e *element) {
	e.open = false
	b.depth--
}

// shows reports whether an element is one that is drawn where it stands.
func shows(e *element) bool {
	return among(e.name, "g", "path", "rect", "circle", "ellipse", "line", "polyline", "polygon",
		"use", "svg", "a", "switch", "text", "image", "flowRoot", "foreignObject") && passes(e)
}

// passes answers the conditions that a <switch> chooses by, for a reader in English with no extensions.
func passes(e *element) bool {
	if languages, asks := e.attributes["systemLanguage"]; asks && !strings.Contains(","+strings.ReplaceAll(languages, " ", ""), ",en") {
		return false
	}
	return e.attributes["requiredExtensions"] == ""
}

// build returns nil for an element that has no place in the picture.
func (b *builder) build(e *element, c context) *node {
	if !shows(e) || !b.enter(e) {
		return nil
	}
	defer b.leave(e)
	c.style = computeStyle(e, c.style, b.budget)
	if c.own["display"] == "none" {
		return nil
	}
	for _, name := range [...]string{"x", "y", "width", "height", "cx", "cy", "r", "rx", "ry", "x1", "y1", "x2", "y2"} {
		if value := e.attributes[name]; value != "" && e.parent != nil {
			b.checkMistake(e, name, value)
		}
	}
	n := group(b.transform(e, c, nowhere))
	c.toPixels = c.toPixels.times(n.transform)
	switch e.name {
	case "g", "a":
		b.addChildren(n, e, c)
	case "svg":
		if e.parent == nil {
			b.addChildren(n, e, c)
		} else {
			n.add(b.nested(e, e, c))
		}
	case "switch":
		n.add(b.chosen(e, c))
	case "use":
		at := c.point(e, "x", "y")
		c.toPixels = c.toPixels.times(translation(at.x, at.y))
		n.add(b.clone(e, c))
		n.transform = b.transform(e, c, n.bounds.transformed(translation(at.x, at.y))).times(translation(at.x, at.y))
	case "text":
		b.addText(n, e, c)
	case "image":
		n.add(b.image(e, c))
	case "flowRoot":
		b.addFlowed(n, e, c)
	case "foreignObject":
		if e.elements > 0 {
			b.unsupported(e, "HTML in a <foreignObject>")
		}
	default:
		b.addShape(n, e, b.geometry(e, c), c)
	}
	if c.has("transform-box") && e.name != "use" {
		n.transform = b.transform(e, c, n.bounds)
	}
	b.addEffects(n, e, c)
	return n
}

func (b *builder) addChildren(n *node, e *element, c context) {
	for _, child := range e.children {
		n.add(b.build(child, c))
	}
}

// transform reads an element's transform. Its bounds matter only to a transform-box.
func (b *builder) transform(e *element, c context, bounds box) matrix {
	frame := box{max: c.viewport}
	if c.has("transform-box") && c.own["transform-box"] != "view-box" && !bounds.isNowhere() {
		frame = bounds
	}
	m := b.matrix(e, c.own["transform"], frame.size())
	if !c.has("transform-origin") && !c.has("transform-box") {
		return m
	}
	origin := append(words(c.own["transform-origin"]), "center", "center")
	if !c.has("transform-origin") {
		origin = []string{"left", "top"}
	} else if among(origin[0], "top", "bottom") || among(origin[1], "left", "right") {
		origin[0], origin[1] = origin[1], origin[0]
	}
	along := func(word string, whole float64) float64 {
		if q, isLength := parseLength(word); isLength {
			return q.pixels(whole, c.fontSize)
		}
		return whole * map[string]float64{"center": 0.5, "right": 1, "bottom": 1}[word]
	}
	return around(frame.min.plus(point{along(origin[0], frame.size().x), along(origin[1], frame.size().y)}), m)
}

func (b *builder) matrix(e *element, text string, viewport point) matrix {
	m, ok := parseTransform(text, viewport)
	if !ok {
		b.unsupported(e, "the transform "+quoted(text))
	}
	return m
}

// chosen builds the first child of a <switch> that can be drawn.
func (b *builder) chosen(e *element, c context) *node {
	var choice *element
	for _, child := range e.children {
		if b.spend(child.weight/20) && shows(child) {
			choice = child
			if child.name != "foreignObject" {
				break
			}
		}
	}
	if choice == nil {
		return nil
	}
	return b.build(choice, c)
}

func (b *builder) clone(use *element, c context) *node {
	e := b.find(use, use.attributes["href"])
	c.host = c.style
	switch {
	case e == nil:
		return nil
	case e.name != "symbol" && e.name != "svg":
		return b.build(e, c)
	case !b.enter(e):
		return nil
	}
	defer b.leave(e)
	c.style = computeStyle(e, c.style, b.budget)
	if e.name == "svg" && c.own["display"] == "none" {
		return nil
	}
	n := group(identity, b.nested(e, use, c))
	if e.name == "svg" {
		n.transform = b.transform(e, c, n.bounds)
	}
	b.addEffects(n, e, c)
	return n
}

// nested builds an inner <svg> or a <symbol>, which a <use> may give another size.
func (b *builder) nested(e, use *element, c context) *node {
	side := func(name string, whole float64) float64 {
		return c.length(use, name, whole, c.length(e, name, whole, whole))
	}
	at := c.point(e, "x", "y")
	return b.viewport(e, boxAt(at.x, at.y, side("width", c.viewport.x), side("height", c.viewport.y)), c)
}

// viewport builds an element's children, with its view box fitted to a box.
func (b *builder) viewport(e *element, port box, c context) *node {
	if !port.hasArea() {
		return nil
	}
	inner := group(viewTransform(e, port))
	c.viewport, c.toPixels = port.size(), c.toPixels.times(inner.transform)
	if view, has := parseViewBox(e.attributes["viewBox"]); has {
		c.viewport = view.size()
	}
	b.addChildren(inner, e, c)
	if among(c.own["overflow"], "visible", "auto") {
		return inner
	}
	n := group(identity, inner).cropped(port)
	if n.blends && len(n.masks) > 0 { // the clip would keep it from what lies behind
		n.markUnsupported(port, e, "a blend mode inside a <"+e.name+"> that clips it")
	}
	return n
}

func viewTransform(e *element, port box) matrix {
	if view, has := parseViewBox(e.attributes["viewBox"]); has {
		return fit(view, port, e.attributes["preserveAspectRatio"])
	}
	return translation(port.min.x, port.min.y)
}
