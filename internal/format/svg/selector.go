package svg

import (
	"slices"
	"strconv"
	"strings"
)

// A selector is the last compound of a CSS selector, such as "rect.a" in "g > rect.a".
type selector struct {
	tests       []func(*element) bool
	key         string // for sheet.rules
	specificity int    // of the whole selector
	before      *selector
	combinator  byte // between before and this
}

const (
	nameSpecificity = 1 << (10 * iota)
	classSpecificity
	idSpecificity
)

func (s *selector) matches(e *element, b *budget) bool {
	if !b.spend(len(s.tests)*(100+e.weight/40) + 50) {
		return false
	}
	for _, test := range s.tests {
		if !test(e) {
			return false
		}
	}
	for s.before != nil {
		if s.combinator == '+' || s.combinator == '~' {
			e = e.previous
		} else {
			e = e.parent
		}
		if e == nil || b.err != nil {
			return false
		}
		if found := s.before.matches(e, b); found || s.combinator == '>' || s.combinator == '+' {
			return found
		}
	}
	return true
}

func parseSelector(text string) (*selector, bool) {
	const longest = 1000
	s := &selector{}
	for ok := len(text) <= longest; ok; {
		if text == "" {
			return s, len(s.tests) > 0
		}
		rest := strings.TrimLeft(text, " \t\r\n>+~")
		if gap := text[:len(text)-len(rest)]; gap != "" {
			s = &selector{before: s, specificity: s.specificity, combinator: (strings.TrimSpace(gap) + " ")[0]}
			text = rest
		} else {
			text, ok = s.readSimple(text)
		}
	}
	return nil, false
}

// readSimple adds the test that a text starts with.
func (s *selector) readSimple(text string) (rest string, ok bool) {
	name, rest := cutName(text[1:])
	test, specificity := func(*element) bool { return true }, classSpecificity
	switch text[0] {
	case '*':
		rest, specificity = text[1:], 0
	case '#':
		test, specificity, s.key = func(e *element) bool { return e.attributes["id"] == name }, idSpecificity, "#"+name
	case '.':
		test, s.key = attributeTest("class~="+name), "."+name
	case '[':
		name, rest = cutOutside(text[1:], ']')
		test = attributeTest(name)
	case ':':
		var argument string
		if strings.HasPrefix(rest, "(") {
			argument, rest = cutOutside(rest[1:], ')')
		}
		test, specificity = pseudoClass(name, argument)
	default:
		name, rest = cutName(text)
		if name == "" {
			return "", false
		}
		test, specificity, s.key = func(e *element) bool { return e.name == name }, nameSpecificity, name
	}
	s.tests, s.specificity = append(s.tests, test), s.specificity+specificity
	return rest, test != nil
}

func cutName(text string) (name, rest string) {
	rest = strings.TrimLeftFunc(text, func(r rune) bool {
		return r > 0x7f || r == '-' || r == '_' || r >= '0' && r <= '9' || r|0x20 >= 'a' && r|0x20 <= 'z'
	})
	return text[:len(text)-len(rest)], rest
}

func attributeTest(text string) func(*element) bool {
	name, rest := cutName(text)
	operator, wanted, compares := strings.Cut(rest, "=")
	wanted = strings.Trim(wanted, ` "'`)
	compare := map[string]func(value, wanted string) bool{
		"":  func(value, wanted string) bool { return !compares || value == wanted },
		"~": func(value, wanted string) bool { return slices.Contains(strings.Fields(value), wanted) },
		"|": func(value, wanted string) bool { return strings.HasPrefix(value+"-", wanted+"-") },
		"^": strings.HasPrefix, "$": strings.HasSuffix, "*": strings.Contains,
	}[strings.TrimSpace(operator)]
	if compare == nil {
		return nil
	}
	return func(e *element) bool {
		value, has := e.attributes[name]
		return has && compare(value, wanted)
	}
}

// pseudoClass returns no test for one that it doesn't know.
func pseudoClass(name, argument string) (test func(*element) bool, specificity int) {
	switch name {
	case "root":
		test = func(e *element) bool { return e.parent == nil }
	case "first-child":
		test = func(e *element) bool { return e.previous == nil }
	case "last-child":
		test = func(e *element) bool { return e.parent == nil || e.position == e.parent.elements }
	case "nth-child":
		test = nthChild(argument)
	case "hover", "active", "focus", "focus-visible", "focus-within", "target", "visited":
		test = func(*element) bool { return false }
	case "not":
		if inner, ok := parseSelector(argument); ok && inner.before == nil && len(inner.tests) == 1 {
			return func(e *element) bool { return !inner.tests[0](e) }, inner.specificity
		}
	}
	return test, classSpecificity
}

// nthChild reads a formula such as "2n+1".
func nthChild(formula string) func(*element) bool {
	formula = strings.NewReplacer(" ", "", "odd", "2n+1", "even", "2n").Replace(formula)
	times, plus, repeats := strings.Cut(formula, "n")
	if !repeats {
		times, plus = "0", formula
	} else if among(times, "", "+", "-") {
		times += "1"
	}
	step, err := strconv.Atoi(times)
	first, errFirst := strconv.Atoi(plus)
	if err != nil || errFirst != nil && plus != "" {
		return nil
	}
	return func(e *element) bool {
		after := e.position - first
		return after == 0 || step != 0 && after%step == 0 && after/step > 0
	}
}
