package svg

import (
	"slices"
	"strings"
)

// A style holds an element's CSS properties.
type style struct {
	fill, stroke               paint
	colour                     colour
	fillOpacity, strokeOpacity float64
	fillRule, clipRule         string
	width, dashOffset          quantity
	dashes                     []quantity
	cap, join                  string
	miterLimit                 float64
	paintOrder                 []string
	markers                    [3]string // the addresses of the start, the middle and the end
	visibility                 string
	shapeRendering             string
	imageRendering             string

	fontSize                   float64
	fontStyle, anchor          string
	baseline, letterCase       string
	writingMode, direction     string
	whiteSpace                 string
	letterSpacing, wordSpacing quantity

	variables *variable
	// own holds the text of the properties that are not inherited.
	own map[string]string
}

// A paint is a fill or a stroke as it is written.
type paint struct {
	address string // of a gradient or a pattern; the rest is then its fallback
	keyword string // "none", "currentcolor", "context-fill", "context-stroke", or "" for the colour
	colour  colour
}

type variable struct {
	name, value string
	next        *variable
}

type property struct {
	initial string
	// set reports whether the value is a valid one.
	set func(s *style, value string) bool
}

// field makes a property of a style's field, and a function that reads its values.
func field[T any](initial string, of func(*style) *T, parse func(string) (T, bool)) property {
	return property{initial, func(s *style, text string) bool {
		value, ok := parse(text)
		if ok {
			*of(s) = value
		}
		return ok
	}}
}

// keyword makes a property that is one of some words. The first is its initial value.
func keyword(of func(*style) *string, allowed string) property {
	list := strings.Fields(allowed)
	return field(list[0], of, func(text string) (string, bool) {
		text = strings.ToLower(text)
		return text, among(text, list...)
	})
}

var inherited = map[string]property{
	"fill":              field("black", func(s *style) *paint { return &s.fill }, parsePaint),
	"stroke":            field("none", func(s *style) *paint { return &s.stroke }, parsePaint),
	"color":             field("black", func(s *style) *colour { return &s.colour }, parseColour),
	"fill-opacity":      field("1", func(s *style) *float64 { return &s.fillOpacity }, parseShare),
	"stroke-opacity":    field("1", func(s *style) *float64 { return &s.strokeOpacity }, parseShare),
	"stroke-width":      field("1", func(s *style) *quantity { return &s.width }, parseLength),
	"stroke-dashoffset": field("0", func(s *style) *quantity { return &s.dashOffset }, parseLength),
	"stroke-dasharray":  field("none", func(s *style) *[]quantity { return &s.dashes }, parseDashes),
	"stroke-miterlimit": field("4", func(s *style) *float64 { return &s.miterLimit }, parseMiterLimit),
	"paint-order":       field("normal", func(s *style) *[]string { return &s.paintOrder }, parsePaintOrder),
	"marker-start":      field("none", func(s *style) *string { return &s.markers[0] }, parseLink),
	"marker-mid":        field("none", func(s *style) *string { return &s.markers[1] }, parseLink),
	"marker-end":        field("none", func(s *style) *string { return &s.markers[2] }, parseLink),
	"letter-spacing":    field("normal", func(s *style) *quantity { return &s.letterSpacing }, parseSpacing),
	"word-spacing":      field("normal", func(s *style) *quantity { return &s.wordSpacing }, parseSpacing),
	"font-size":         {"medium", setFontSize},
	"fill-rule":         keyword(func(s *style) *string { return &s.fillRule }, "nonzero evenodd"),
	"clip-rule":         keyword(func(s *style) *string { return &s.clipRule }, "nonzero evenodd"),
	"stroke-linecap":    keyword(func(s *style) *string { return &s.cap }, "butt round square"),
	"stroke-linejoin":   keyword(func(s *style) *string { return &s.join }, "miter round bevel"),
	"visibility":        keyword(func(s *style) *string { return &s.visibility }, "visible hidden collapse"),
	"shape-rendering":   keyword(func(s *style) *string { return &s.shapeRendering }, "auto geometricprecision crispedges optimizespeed"),
	"image-rendering":   keyword(func(s *style) *string { return &s.imageRendering }, "auto smooth optimizequality optimizespeed pixelated crisp-edges"),
	"font-style":        keyword(func(s *style) *string { return &s.fontStyle }, "normal italic oblique"),
	"text-anchor":       keyword(func(s *style) *string { return &s.anchor }, "start middle end"),
	"text-transform":    keyword(func(s *style) *string { return &s.letterCase }, "none uppercase lowercase capitalize"),
	"writing-mode":      keyword(func(s *style) *string { return &s.writingMode }, "horizontal-tb lr lr-tb rl rl-tb tb tb-rl vertical-rl vertical-lr"),
	"direction":         keyword(func(s *style) *string { return &s.direction }, "ltr rtl"),
	"white-space":       keyword(func(s *style) *string { return &s.whiteSpace }, "normal nowrap pre pre-wrap pre-line break-spaces"),
	"dominant-baseline": keyword(func(s *style) *string { return &s.baseline }, "auto alphabetic middle central hanging mathematical ideographic text-before-edge text-after-edge text-top text-bottom"),
}

var notInherited = strings.Fields(`display opacity overflow clip-path mask mask-type mask-image filter backdrop-filter mix-blend-mode isolation
	transform transform-origin transform-box translate rotate scale vector-effect stop-color stop-opacity
	alignment-baseline baseline-shift text-decoration text-decoration-line shape-inside inline-size`)

func isProperty(name string) bool {
	return inherited[name].set != nil || among(name, notInherited...) || name == "font" || name == "marker"
}

// longhands writes out a declaration that stands for several.
func longhands(d declaration) []declaration {
	as := func(name, value string) declaration { return declaration{name, value, d.important} }
	switch d.name {
	case "marker":
		return []declaration{as("marker-start", d.value), as("marker-mid", d.value), as("marker-end", d.value)}
	case "font": // such as "italic 700 12px/1.2 Arial"
		slant := "normal"
		for word := range strings.FieldsSeq(d.value) {
			word, _, _ = strings.Cut(word, "/")
			if size, isLength := parseLength(word); isLength && size.unit != "" || fontSizes[word] > 0 {
				return []declaration{as("font-style", slant), as("font-size", word)}
			} else if word == "italic" || word == "oblique" {
				slant = word
			}
		}
		return nil
	}
	return []declaration{d}
}

func initialStyle() *style {
	s := &style{}
	for _, p := range inherited {
		p.set(s, p.initial)
	}
	return s
}

// computeStyle applies an element's declarations to what it inherits.
func computeStyle(e *element, parent *style, b *budget) *style {
	s := *parent
	s.own = nil
	if space, says := e.attributes["space"]; says {
		s.whiteSpace = map[bool]string{true: "pre", false: "normal"}[space == "preserve"]
	}
	declarations := e.declarations
	for len(declarations) > 0 && strings.HasPrefix(declarations[0].name, "--") {
		s.variables = &variable{declarations[0].name, declarations[0].value, s.variables}
		declarations = declarations[1:]
	}
	settled := make([]string, 0, 64)
	for _, d := range slices.Backward(declarations) {
		if isGeometry(d.name) || among(d.name, settled...) {
			continue
		}
		value, p := s.substitute(d.value, b), inherited[d.name]
		switch {
		case p.set == nil:
			switch {
			case value == "inherit":
				value = parent.own[d.name]
				b.spend(20 * len(value))
			case among(value, "initial", "unset"):
				value = ""
			case !strings.Contains(value, "("):
				value = strings.ToLower(value)
			}
			if s.own == nil {
				s.own = map[string]string{}
			}
			s.own[d.name] = value
		case value == "initial":
			p.set(&s, p.initial)
		case among(value, "inherit", "unset"), p.set(&s, value):
		default:
			b.checkMistake(e, d.name, value)
			continue
		}
		settled = append(settled, d.name)
	}
	return &s
}

// checkMistake is for a value that can't be read. A browser passes over a
// mistake too, but it would know a function such as calc(), or a share of its window.
func (b *budget) checkMistake(e *element, name, value string) {
	s := scanner{value}
	if q, isNumber := s.quantity(); strings.Contains(value, "(") || isNumber && strings.HasPrefix(q.unit, "v") {
		b.unsupported(e, "the "+name+" "+quoted(value))
	}
}

// substitute writes out each var() in a value.
func (s *style) substitute(value string, b *budget) string {
	for {
		before, call, found := strings.Cut(value, "var(")
		if !found || !b.spend(1000+100*len(value)) {
			return value
		}
		inside, after := cutOutside(call, ')')
		name, meaning := cutOutside(inside, ',')
		for v := s.variables; v != nil && b.spend(20); v = v.next {
			if v.name == name {
				meaning = v.value
				break
			}
		}
		value = before + strings.TrimSpace(meaning) + after
	}
}

// has reports whether a property that is not inherited is set to something.
func (s *style) has(name string) bool { return !among(s.own[name], "", "none", "normal", "auto", "0") }

// share reads an opacity that is not inherited.
func (s *style) share(name string) float64 {
	if n, ok := parseShare(s.own[name]); ok {
		return n
	}
	return 1
}

func parsePaint(text string) (p paint, ok bool) {
	if address, fallback, linked := parseURL(text); linked {
		p.address, text = address, fallback
		if fallback == "" {
			text = "none"
		}
	}
	if word := strings.ToLower(text); among(word, "none", "currentcolor", "context-fill", "context-stroke") {
		p.keyword = word
		return p, true
	}
	p.colour, ok = parseColour(text)
	return p, ok
}

func parseLink(text string) (string, bool) {
	address, _, ok := parseURL(text)
	return address, ok || text == "none"
}

func parseDashes(text string) ([]quantity, bool) {
	list, ok := quantities(text)
	return list, text == "none" || ok && !slices.ContainsFunc(list, func(q quantity) bool { return q.n < 0 })
}

func parseMiterLimit(text string) (float64, bool) {
	q, ok := parseLength(text)
	return q.n, ok && q.n >= 0
}

func parsePaintOrder(text string) ([]string, bool) {
	var order []string
	for _, word := range append(words(text), "fill", "stroke", "markers") {
		if !among(word, "fill", "stroke", "markers", "normal") {
			return nil, false
		} else if !among(word, order...) {
			order = append(order, word)
		}
	}
	return order, true
}

func parseSpacing(text string) (quantity, bool) {
	q, ok := parseLength(text)
	return q, ok || text == "normal"
}

var fontSizes = map[string]float64{"xx-small": 9, "x-small": 10, "small": 13, "medium": 16, "large": 18, "x-large": 24, "xx-large": 32}

func setFontSize(s *style, text string) bool {
	switch q, isLength := parseLength(text); {
	case isLength && q.n >= 0:
		s.fontSize = q.pixels(s.fontSize, s.fontSize)
	case fontSizes[text] > 0:
		s.fontSize = fontSizes[text]
	case text == "larger":
		s.fontSize *= 1.2
	case text == "smaller":
		s.fontSize /= 1.2
	default:
		return false
	}
	return true
}
