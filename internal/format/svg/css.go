package svg

import (
	"cmp"
	"slices"
	"strings"
)

type declaration struct {
	name, value string
	important   bool
}

type rule struct {
	selector     *selector
	order        int
	declarations []declaration
}

// A sheet holds the rules of a document, by what the element must have: "#id", ".class", a name or "".
type sheet struct {
	*budget
	rules map[string][]*rule
	count int
}

// cascade gives each element its declarations, after those of its attributes.
func cascade(doc *document, b *budget) {
	s := sheet{budget: b, rules: map[string][]*rule{}}
	for _, e := range doc.sheets {
		var text strings.Builder
		for _, child := range e.children {
			text.WriteString(child.text)
		}
		if s.applies(e, e.attributes["media"]) {
			s.read(e, uncommented(text.String()))
		}
	}
	for _, e := range doc.all {
		for _, r := range s.matching(e) {
			if !b.spend(1000 * len(r.declarations)) {
				return
			}
			e.declarations = append(e.declarations, r.declarations...)
		}
		e.declarations = append(e.declarations, parseDeclarations(uncommented(e.attributes["style"]))...)
		slices.SortStableFunc(e.declarations, func(a, b declaration) int { return cmp.Compare(a.rank(), b.rank()) })
		for _, d := range e.declarations {
			e.weight += 100 + 20*len(d.value)
			if isGeometry(d.name) && e != doc.root && !among(e.name, "text", "tspan") {
				e.attributes[d.name] = strings.Trim(strings.TrimPrefix(d.value, "path("), `"')`)
			}
		}
	}
}

// rank puts variables first, since the other declarations read them.
func (d declaration) rank() int {
	rank := 2
	if strings.HasPrefix(d.name, "--") {
		rank = 0
	}
	if d.important {
		rank++
	}
	return rank
}

// isGeometry reports whether a CSS property stands for the attribute of the same name.
func isGeometry(name string) bool {
	return among(name, "x", "y", "width", "height", "cx", "cy", "r", "rx", "ry", "d")
}

func (s *sheet) matching(e *element) []*rule {
	if s.count == 0 {
		return nil
	}
	keys := []string{"", e.name, "#" + e.attributes["id"]}
	for class := range strings.FieldsSeq(e.attributes["class"]) {
		keys = append(keys, "."+class)
	}
	var found []*rule
	for _, key := range keys {
		for _, r := range s.rules[key] {
			if r.selector.matches(e, s.budget) {
				found = append(found, r)
			} else if s.err != nil {
				return nil
			}
		}
	}
	slices.SortFunc(found, func(a, b *rule) int {
		return cmp.Or(cmp.Compare(a.selector.specificity, b.selector.specificity), cmp.Compare(a.order, b.order))
	})
	return found
}

func (s *sheet) read(e *element, text string) {
	for text = strings.TrimSpace(text); text != "" && s.err == nil; text = strings.TrimSpace(text) {
		if strings.HasPrefix(text, "@import") || strings.HasPrefix(text, "@charset") || strings.HasPrefix(text, "@namespace") {
			var statement string
			if statement, text = cutOutside(text, ';'); strings.HasPrefix(statement, "@import") && !strings.Contains(statement, "font") {
				s.unsupported(e, "a style sheet in another file")
			}
			continue
		}
		head, rest := cutOutside(text, '{')
		body, rest := cutOutside(rest, '}')
		text = rest
		s.spend(1000 + 100*(len(head)+len(body)))
		switch query, isMedia := strings.CutPrefix(head, "@media"); {
		case isMedia:
			if s.applies(e, query) {
				s.read(e, body)
			}
		case strings.HasPrefix(head, "@font-face"), strings.HasPrefix(head, "@page"), strings.HasPrefix(head, "@") && strings.Contains(head, "keyframes"):
		case strings.HasPrefix(head, "@"), indexOutside(body, '{') < len(body):
			s.unsupported(e, "the CSS rule "+quoted(head))
		default:
			s.add(e, head, parseDeclarations(body))
		}
	}
}

// applies answers a media query as a light screen would.
func (s *sheet) applies(e *element, query string) bool {
	for one := range strings.SplitSeq(strings.ToLower(strings.Join(strings.Fields(query), "")), ",") {
		switch one = strings.TrimPrefix(one, "screenand"); {
		case among(one, "", "all", "screen", "(prefers-color-scheme:light)"):
			return true
		case one != "print" && !strings.HasPrefix(one, "(prefers-") && !strings.HasPrefix(one, "(forced-colors"):
			s.unsupported(e, "the CSS media query "+quoted(strings.TrimSpace(query)))
		}
	}
	return false
}

func (s *sheet) add(e *element, selectors string, declarations []declaration) {
	for selectors != "" && len(declarations) > 0 && s.spend(4000) {
		var text string
		text, selectors = cutOutside(selectors, ',')
		parsed, ok := parseSelector(text)
		if !ok {
			s.unsupported(e, "the CSS selector "+quoted(text))
			return
		}
		s.count++
		s.rules[parsed.key] = append(s.rules[parsed.key], &rule{parsed, s.count, declarations})
	}
}

// parseDeclarations keeps those that bear on the picture.
func parseDeclarations(text string) (list []declaration) {
	for text != "" {
		var one string
		one, text = cutOutside(text, ';')
		name, value, _ := strings.Cut(one, ":")
		value, flag := cutOutside(value, '!')
		name = strings.TrimSpace(name)
		if !strings.HasPrefix(name, "--") {
			name = strings.ToLower(name)
			if !isProperty(name) && !isGeometry(name) {
				continue
			}
		}
		list = append(list, longhands(declaration{name, value, strings.EqualFold(strings.TrimSpace(flag), "important")})...)
	}
	return list
}

func uncommented(text string) string {
	var kept strings.Builder
	for text != "" {
		before, comment, _ := strings.Cut(text, "/*")
		kept.WriteString(before)
		_, text, _ = strings.Cut(comment, "*/")
	}
	return kept.String()
}
