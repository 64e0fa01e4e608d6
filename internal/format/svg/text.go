package svg

import (
	"cmp"
	"math"
	"slices"
	"strings"
	"sync"
	"unicode"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"
	"golang.org/x/text/unicode/norm"
)

// Typeface returns the game's one font, which also stands in for every font of a drawing.
var Typeface = sync.OnceValue(func() *sfnt.Font {
	f, err := sfnt.Parse(gobold.TTF)
	if err != nil {
		panic("svg: the built-in font is broken: " + err.Error())
	}
	return f
})

// em is the size at which glyphs are read.
const em = fixed.Int26_6(2048)

// A run is a <text> or an element inside one.
type run struct {
	context
	element    *element
	rise       float64 // of its baseline
	opacity    float64 // with that of the runs around it, but for the <text>'s own
	decoration string
}

type letter struct {
	rune
	run *run
	// given holds its x, y, dx, dy and rotate, or NaN.
	given          [5]float64
	at             point
	glyph          sfnt.GlyphIndex
	advance, scale float64 // scale widens it to fit a textLength
}

// A typesetter lays out one <text>.
type typesetter struct {
	*builder
	letters []letter
	buffer  sfnt.Buffer
}

func hasText(e *element, b *budget) bool {
	return slices.ContainsFunc(e.children, func(child *element) bool {
		return b.spend(100+len(child.text)) && (strings.TrimSpace(child.text) != "" || hasText(child, b))
	})
}

// addFlowed marks as unsupported the place where the flowed text of Inkscape before 1.0 would be.
func (b *builder) addFlowed(n *node, e *element, c context) {
	if !hasText(e, b.budget) {
		return
	}
	region := group(identity)
	for _, child := range e.children {
		if child.name == "flowRegion" {
			b.addChildren(region, child, c)
		}
	}
	if !region.bounds.hasArea() {
		b.unsupported(e, "flowed text")
	}
	n.markUnsupported(region.bounds, e, "flowed text")
}

func (b *builder) addText(n *node, e *element, c context) {
	t := typesetter{builder: b}
	t.collect(&run{context: c, element: e, opacity: 1})
	if last := len(t.letters) - 1; last >= 0 && t.letters[last].rune == ' ' && !t.letters[last].run.keepsSpaces() {
		t.letters = t.letters[:last]
	}
	if len(t.letters) == 0 || b.err != nil {
		return
	}
	// Inkscape places each line of its flowed text, for readers that can't flow it.
	if (c.has("shape-inside") || c.has("inline-size")) && (t.letters[0].run.element == e || t.letters[0].run.element.attributes["x"] == "" && t.letters[0].run.element.parent.attributes["x"] == "") {
		b.unsupported(e, "flowed text")
	} else if strings.HasPrefix(c.writingMode, "tb") || strings.HasPrefix(c.writingMode, "vertical") || c.direction == "rtl" {
		b.unsupported(e, "vertical or right-to-left text")
	}
	t.place(c.length(e, "textLength", c.viewport.x, 0), e.attributes["lengthAdjust"] == "spacingAndGlyphs")
	var runs []*run
	var paths []*path
	for i, l := range t.letters {
		if i == 0 || l.run != t.letters[i-1].run {
			runs, paths = append(runs, l.run), append(paths, newPath())
		}
		t.trace(paths[len(paths)-1], l)
		n.bounds = n.bounds.union(paths[len(paths)-1].bounds)
	}
	for i, r := range runs {
		part := group(identity)
		r.fillRule, r.clipRule, part.opacity = "nonzero", "nonzero", r.opacity
		b.addPaints(part, r.element, paths[i], n.bounds, r.context)
		n.add(part)
	}
}

func (r *run) keepsSpaces() bool { return !among(r.whiteSpace, "normal", "nowrap", "pre-line") }

// collect adds the letters of a run, and of those inside it.
func (t *typesetter) collect(r *run) {
	r.decoration = cmp.Or(r.own["text-decoration-line"], r.own["text-decoration"], r.decoration)
	if shift, isLength := parseLength(r.own["baseline-shift"]); isLength {
		r.rise += shift.pixels(r.fontSize, r.fontSize)
	}
	r.rise += r.fontSize * map[string]float64{"super": 0.4, "sub": -0.2}[r.own["baseline-shift"]]
	first := len(t.letters)
	for _, e := range r.element.children {
		switch {
		case e.name == "":
			t.addLetters(e.text, r)
		case e.name == "textPath" && hasText(e, t.budget):
			t.unsupported(e, "text on a path")
		case e.name == "tref":
			t.unsupported(e, "a <tref>")
		case among(e.name, "tspan", "a") && passes(e) && t.enter(e):
			inner := *r
			inner.element, inner.style = e, computeStyle(e, r.style, t.budget)
			if inner.has("filter") || inner.has("mask") || inner.has("clip-path") || inner.has("mix-blend-mode") || e.attributes["textLength"] != "" {
				t.unsupported(e, "a filter, a mask, a clip or a length on part of a text")
			}
			inner.opacity *= inner.share("opacity")
			if inner.own["display"] != "none" {
				t.collect(&inner)
			}
			t.leave(e)
		}
	}
	letters := t.letters[first:]
	t.spend(50 * len(letters))
	for slot, name := range [5]string{"x", "y", "dx", "dy", "rotate"} {
		list, _ := quantities(r.element.attributes[name])
		for i := range letters {
			switch given := &letters[i].given[slot]; {
			case !math.IsNaN(*given) || len(list) == 0:
			case name == "rotate":
				*given = list[min(i, len(list)-1)].radians()
			case i < len(list):
				*given = list[i].pixels([2]float64{r.viewport.x, r.viewport.y}[slot%2], r.fontSize)
			}
		}
	}
}

// plainSigns gives the font's own forms of signs that it lacks in their heavy or typographic ones.
var plainSigns = strings.NewReplacer("➕", "+", "➖", "−", "✖", "×", "✕", "×", "➗", "÷", "‐", "-", "‑", "-")

func (t *typesetter) addLetters(text string, r *run) {
	if !t.spend(10_000 * len(text)) {
		return
	}
	for _, char := range plainSigns.Replace(norm.NFC.String(text)) {
		afterSpace := len(t.letters) == 0 || t.letters[len(t.letters)-1].rune == ' '
		switch {
		case char == '\n' || char == '\t' || char == '\r':
			char = ' '
		case r.letterCase == "uppercase", r.letterCase == "capitalize" && afterSpace:
			char = unicode.ToUpper(char)
		case r.letterCase == "lowercase":
			char = unicode.ToLower(char)
		}
		if char == ' ' && afterSpace && !r.keepsSpaces() || unicode.In(char, unicode.Cf, unicode.Variation_Selector) {
			continue
		}
		glyph, _ := Typeface().GlyphIndex(&t.buffer, char)
		if glyph == 0 && unicode.IsSpace(char) {
			glyph, _ = Typeface().GlyphIndex(&t.buffer, ' ')
		} else if glyph == 0 && r.visibility == "visible" {
			t.fail("it has text on line %d with the character %q, which the game's font lacks. Turn the text into paths, or save it as PNG", r.element.line, char)
		}
		width, _ := Typeface().GlyphAdvance(&t.buffer, glyph, em, font.HintingNone)
		advance := float64(width)/float64(em)*r.fontSize + r.letterSpacing.pixels(r.fontSize, r.fontSize)
		if char == ' ' {
			advance += r.wordSpacing.pixels(r.fontSize, r.fontSize)
		}
		nan := math.NaN()
		t.letters = append(t.letters, letter{rune: char, run: r, given: [5]float64{nan, nan, nan, nan, nan}, glyph: glyph, advance: advance, scale: 1})
	}
}

// or returns what was given for a slot, or else another number.
func (l letter) or(slot int, other float64) float64 {
	if math.IsNaN(l.given[slot]) {
		return other
	}
	return l.given[slot]
}

// place sets each letter's position. A length above 0 is one that the text must fill.
func (t *typesetter) place(length float64, stretch bool) {
	var natural float64
	for _, l := range t.letters {
		natural += l.advance
	}
	var at point
	start := 0 // of the letters that are anchored together
	for i := range t.letters {
		l := &t.letters[i]
		if length > 0 && stretch && natural > 0 {
			l.scale = length / natural
			l.advance *= l.scale
		} else if length > 0 && i+1 < len(t.letters) {
			l.advance += (length - natural) / float64(len(t.letters)-1)
		}
		l.at = point{l.or(0, at.x) + l.or(2, 0), l.or(1, at.y) + l.or(3, 0)}
		at = l.at.plus(point{x: l.advance})
		if next := i + 1; next == len(t.letters) || !math.IsNaN(t.letters[next].given[0]) || !math.IsNaN(t.letters[next].given[1]) {
			back := (at.x - t.letters[start].at.x) * map[string]float64{"middle": 0.5, "end": 1}[t.letters[start].run.anchor]
			for ; start < next; start++ {
				t.letters[start].at.x -= back
			}
		}
	}
}

// baselines says how far each lies above the alphabetic one, in ems.
var baselines = map[string]float64{
	"middle": 0.27, "central": 0.35, "mathematical": 0.4, "hanging": 0.73, "text-before-edge": 0.92, "text-top": 0.92, "before-edge": 0.92,
	"ideographic": -0.21, "text-after-edge": -0.21, "text-bottom": -0.21, "after-edge": -0.21,
}

// trace adds a letter's outline to a path.
func (t *typesetter) trace(p *path, l letter) {
	r := l.run
	drop := r.fontSize*cmp.Or(baselines[r.own["alignment-baseline"]], baselines[r.baseline]) - r.rise
	placed := translation(l.at.x, l.at.y+drop).times(rotation(l.or(4, 0)))
	m := placed.times(scaling(l.scale*r.fontSize/float64(em), r.fontSize/float64(em)))
	if r.fontStyle != "normal" {
		m = m.times(matrix{a: 1, c: -0.2, d: 1})
	}
	segments, _ := Typeface().LoadGlyph(&t.buffer, l.glyph, em, nil) // every glyph of this font loads
	if !t.spend(segmentWork*len(segments) + len(r.decoration) + len(r.own["alignment-baseline"])) {
		return
	}
	for i, s := range segments {
		at := func(i int) point { return m.apply(point{float64(s.Args[i].X), float64(s.Args[i].Y)}) }
		switch s.Op {
		case sfnt.SegmentOpMoveTo:
			p.move(at(0))
		case sfnt.SegmentOpLineTo:
			p.line(at(0))
		case sfnt.SegmentOpQuadTo:
			p.quadratic(at(0), at(1))
		case sfnt.SegmentOpCubeTo:
			p.curve(at(0), at(1), at(2))
		}
		if i+1 == len(segments) || segments[i+1].Op == sfnt.SegmentOpMoveTo {
			p.close()
		}
	}
	for i, name := range [3]string{"underline", "line-through", "overline"} {
		if strings.Contains(r.decoration, name) {
			top := [3]float64{0.1, -0.3, -0.9}[i] * r.fontSize
			p.move(placed.apply(point{0, top}))
			for _, to := range [3]point{{l.advance, top}, {l.advance, top + r.fontSize/14}, {0, top + r.fontSize/14}} {
				p.line(placed.apply(to))
			}
			p.close()
		}
	}
}
