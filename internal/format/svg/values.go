package svg

import (
	"math"
	"slices"
	"strconv"
	"strings"
)

func among(word string, words ...string) bool { return slices.Contains(words, word) }

// words splits a list at its spaces and commas.
func words(text string) []string {
	return strings.FieldsFunc(text, func(r rune) bool { return r == ',' || r <= ' ' })
}

// A scanner reads numbers as tightly as SVG may pack them: "1-2.5.5" is three.
type scanner struct{ rest string }

func (s *scanner) skip() {
	for s.rest != "" && (s.rest[0] <= ' ' || s.rest[0] == ',') {
		s.rest = s.rest[1:]
	}
}

func (s *scanner) number() (float64, bool) {
	s.skip()
	at := func(i int, low, high byte) bool { return i < len(s.rest) && s.rest[i] >= low && s.rest[i] <= high }
	digits := func(i int) int {
		for at(i, '0', '9') {
			i++
		}
		return i
	}
	sign := func(i int) int {
		if at(i, '+', '+') || at(i, '-', '-') {
			return i + 1
		}
		return i
	}
	end := digits(sign(0))
	if at(end, '.', '.') {
		end = digits(end + 1)
	}
	if exponent := sign(end + 1); (at(end, 'e', 'e') || at(end, 'E', 'E')) && at(exponent, '0', '9') {
		end = digits(exponent)
	}
	if end == 0 {
		return 0, false
	}
	n, err := strconv.ParseFloat(s.rest[:end], 64)
	if err != nil {
		return 0, false
	}
	s.rest = s.rest[end:]
	return n, true
}

// A quantity is a number and its unit, which may be "" or "%".
type quantity struct {
	n    float64
	unit string
}

func (s *scanner) quantity() (quantity, bool) {
	n, ok := s.number()
	rest := strings.TrimLeftFunc(s.rest, func(r rune) bool { return r == '%' || r|0x20 >= 'a' && r|0x20 <= 'z' })
	unit := strings.ToLower(s.rest[:len(s.rest)-len(rest)])
	s.rest = rest
	return quantity{n, unit}, ok
}

func quantities(text string) (list []quantity, ok bool) {
	s := scanner{text}
	for s.skip(); s.rest != ""; s.skip() {
		q, ok := s.quantity()
		if !ok {
			return nil, false
		}
		list = append(list, q)
	}
	return list, true
}

var pixelsPer = map[string]float64{"": 1, "px": 1, "in": 96, "cm": 96 / 2.54, "mm": 96 / 25.4, "q": 96 / 101.6, "pt": 96.0 / 72, "pc": 16, "rem": 16}

func parseLength(text string) (quantity, bool) {
	s := scanner{text}
	q, ok := s.quantity()
	return q, ok && strings.TrimSpace(s.rest) == "" && (pixelsPer[q.unit] > 0 || among(q.unit, "%", "em", "ex", "ch"))
}

// pixels resolves a length, given what 100% and 1em are.
func (q quantity) pixels(whole, em float64) float64 {
	switch q.unit {
	case "%":
		return q.n * whole / 100
	case "em":
		return q.n * em
	case "ex", "ch":
		return q.n * em / 2
	}
	return q.n * pixelsPer[q.unit]
}

func (q quantity) radians() float64 {
	switch q.unit {
	case "rad":
		return q.n
	case "grad":
		return q.n * math.Pi / 200
	case "turn":
		return q.n * 2 * math.Pi
	}
	return q.n * math.Pi / 180
}

// parseShare reads a number or a percentage, and brings it between 0 and 1.
func parseShare(text string) (float64, bool) {
	q, ok := parseLength(text)
	return clamp(q.pixels(1, 0), 0, 1), ok
}

// parseTransform reads SVG's syntax and CSS's. Percentages are of the viewport.
func parseTransform(text string, viewport point) (matrix, bool) {
	m := identity
	for text != "none" && strings.Trim(text, " ,\t\r\n") != "" {
		call, rest, closed := strings.Cut(text, ")")
		name, inside, _ := strings.Cut(call, "(")
		args, ok := quantities(inside)
		count := len(args)
		if !ok || !closed || count == 0 {
			return identity, false
		}
		args = append(args, quantity{}, quantity{})
		var step matrix
		switch name = strings.ToLower(strings.Trim(name, " ,\t\r\n")); {
		case name == "matrix" && count == 6:
			step = matrix{args[0].n, args[1].n, args[2].n, args[3].n, args[4].n, args[5].n}
		case name == "translate" && count <= 2, name == "translatex" && count == 1:
			step = translation(args[0].pixels(viewport.x, 16), args[1].pixels(viewport.y, 16))
		case name == "translatey" && count == 1:
			step = translation(0, args[0].pixels(viewport.y, 16))
		case name == "scale" && count <= 2:
			step = scaling(args[0].pixels(1, 0), args[count-1].pixels(1, 0))
		case name == "scalex" && count == 1:
			step = scaling(args[0].pixels(1, 0), 1)
		case name == "scaley" && count == 1:
			step = scaling(1, args[0].pixels(1, 0))
		case name == "rotate" && (count == 1 || count == 3):
			step = around(point{args[1].n, args[2].n}, rotation(args[0].radians()))
		case name == "skewx" && count == 1, name == "skew" && count <= 2:
			step = matrix{1, math.Tan(args[1].radians()), math.Tan(args[0].radians()), 1, 0, 0}
		case name == "skewy" && count == 1:
			step = matrix{1, math.Tan(args[0].radians()), 0, 1, 0, 0}
		default:
			return identity, false
		}
		m, text = m.times(step), rest
	}
	return m, true
}

func around(centre point, m matrix) matrix {
	return translation(centre.x, centre.y).times(m).times(translation(-centre.x, -centre.y))
}

func parseViewBox(text string) (box, bool) {
	if n, _ := quantities(text); len(n) == 4 && n[2].n > 0 && n[3].n > 0 {
		return boxAt(n[0].n, n[1].n, n[2].n, n[3].n), true
	}
	return box{}, false
}

// fit returns the transform that puts a view box in a viewport, by a preserveAspectRatio.
func fit(view, port box, aspect string) matrix {
	x, y := port.size().x/view.size().x, port.size().y/view.size().y
	if strings.Contains(aspect, "none") {
		return port.unit().times(view.unit().inverse())
	}
	scale := min(x, y)
	if strings.Contains(aspect, "slice") {
		scale = max(x, y)
	}
	share := func(axis string) float64 {
		if strings.Contains(aspect, axis+"Min") {
			return 0
		} else if strings.Contains(aspect, axis+"Max") {
			return 1
		}
		return 0.5
	}
	spare := port.size().minus(view.size().times(scale))
	corner := port.min.plus(point{spare.x * share("x"), spare.y * share("Y")}).minus(view.min.times(scale))
	return matrix{scale, 0, 0, scale, corner.x, corner.y}
}

// parseURL splits "url(#a) red" into "#a" and "red".
func parseURL(text string) (address, rest string, ok bool) {
	if len(text) < 4 || !strings.EqualFold(text[:4], "url(") {
		return "", "", false
	}
	end := indexOutside(text[4:], ')')
	address, rest = text[4:4+end], text[min(5+end, len(text)):]
	return strings.Trim(address, " \t\r\n\"'"), strings.TrimSpace(rest), true
}

// indexOutside finds a character that is in no brackets or quotes, or else returns the text's length.
func indexOutside(text string, wanted byte) int {
	depth, quote := 0, byte(0)
	for i := 0; i < len(text); i++ {
		switch c := text[i]; {
		case c == '\\':
			i++
		case quote != 0:
			if c == quote {
				quote = 0
			}
		case c == wanted && depth == 0:
			return i
		case c == '"' || c == '\'':
			quote = c
		case c == '(' || c == '[' || c == '{':
			depth++
		case c == ')' || c == ']' || c == '}':
			depth = max(depth-1, 0)
		}
	}
	return len(text)
}

// cutOutside is strings.Cut, by the rule of indexOutside. It trims what comes before.
func cutOutside(text string, at byte) (before, after string) {
	i := indexOutside(text, at)
	return strings.TrimSpace(text[:i]), text[min(i+1, len(text)):]
}
