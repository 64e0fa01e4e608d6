package schema

import (
	"math"
	"regexp"
	"slices"
	"strings"

	"github.com/towersmith/towersmith/internal/format/jsondoc"
	"github.com/towersmith/towersmith/internal/format/xslices"
)

// A precheck is a schema compiled to say quickly whether a parsed value is valid.
// It never says why not: nearly all values are valid, and the jsonschema
// library, which is far slower, explains the rest.
type precheck struct {
	// kinds has a bit for each jsondoc.Kind that is allowed, and whole narrows numbers to integers.
	kinds uint8
	whole bool
	// unsure says that it has a keyword that only the library knows.
	unsure bool

	choices            []string
	pattern            *regexp.Regexp
	least, most, above float64

	properties map[string]*precheck
	patterned  []patternPrecheck
	// others is for the members that have no precheck of their own.
	others   *precheck
	required []string

	item               *precheck
	tuple              []*precheck
	minItems, maxItems int

	all                   []*precheck
	when, then, otherwise *precheck
}

type patternPrecheck struct {
	key      *regexp.Regexp
	precheck *precheck
}

// A verdict is a precheck's answer. That of several prechecks is the least of theirs.
type verdict uint8

const (
	invalid verdict = iota
	undecided
	valid
)

// A precheckCompiler compiles each schema once, so they may refer to each other in circles.
type precheckCompiler struct {
	docs map[string]*jsondoc.Doc
	made map[*jsondoc.Node]*precheck
}

// annotations are the keywords, beside those that begin with "x-", that ask nothing of a value.
var annotations = []string{"$schema", "$comment", "title", "description", "default", "examples", "definitions"}

var kindsByName = map[string]jsondoc.Kind{
	"null": jsondoc.Null, "boolean": jsondoc.Bool, "number": jsondoc.Number, "integer": jsondoc.Number,
	"string": jsondoc.String, "array": jsondoc.Array, "object": jsondoc.Object,
}

func (m precheckCompiler) precheck(schema *jsondoc.Node) *precheck {
	if ref := schema.Get("$ref"); ref != nil { // draft-07 ignores what stands beside it
		return m.precheck(resolve(m.docs, ref))
	}
	if s := m.made[schema]; s != nil {
		return s
	}
	s := &precheck{kinds: math.MaxUint8, least: math.Inf(-1), most: math.Inf(1), above: math.Inf(-1), maxItems: math.MaxInt}
	m.made[schema] = s
	if schema.Is(jsondoc.Bool) && !schema.True() {
		s.kinds = 0
	}
	for _, keyword := range schema.Members() {
		if !strings.HasPrefix(keyword.Key, "x-") && !slices.Contains(annotations, keyword.Key) && !m.read(s, keyword) {
			s.unsure = true
		}
	}
	return s
}

// read adds a keyword to a precheck, and reports whether it could.
func (m precheckCompiler) read(s *precheck, keyword *jsondoc.Node) bool {
	list := keyword.Items()
	switch keyword.Key {
	case "type":
		names := append(texts(keyword), keyword.Str())
		s.kinds, s.whole = 0, slices.Contains(names, "integer") && !slices.Contains(names, "number")
		for _, name := range names {
			s.kinds |= 1 << kindsByName[name]
		}
	case "const":
		list = []*jsondoc.Node{keyword}
		fallthrough
	case "enum":
		if s.choices != nil || len(list) == 0 || slices.ContainsFunc(list, func(n *jsondoc.Node) bool { return !n.Is(jsondoc.String) }) {
			return false
		}
		s.choices = xslices.Map(list, (*jsondoc.Node).Str)
	case "pattern":
		s.pattern, _ = regexp.Compile(keyword.Text)
		return s.pattern != nil
	case "minimum":
		return readBound(&s.least, keyword)
	case "maximum":
		return readBound(&s.most, keyword)
	case "exclusiveMinimum":
		return readBound(&s.above, keyword)
	case "properties":
		s.properties = make(map[string]*precheck, len(keyword.Members()))
		for _, property := range keyword.Members() {
			s.properties[property.Key] = m.precheck(property)
		}
	case "patternProperties":
		for _, property := range keyword.Members() {
			key, err := regexp.Compile(property.Key)
			if err != nil {
				return false
			}
			s.patterned = append(s.patterned, patternPrecheck{key, m.precheck(property)})
		}
	case "additionalProperties":
		s.others = m.precheck(keyword)
	case "required":
		s.required = texts(keyword)
	case "items":
		s.tuple = xslices.Map(list, m.precheck)
		if !keyword.Is(jsondoc.Array) {
			s.item = m.precheck(keyword)
		}
	case "minItems":
		s.minItems = int(keyword.Num)
	case "maxItems":
		s.maxItems = int(keyword.Num)
	case "allOf":
		s.all = xslices.Map(list, m.precheck)
	case "if":
		s.when = m.precheck(keyword)
	case "then":
		s.then = m.precheck(keyword)
	case "else":
		s.otherwise = m.precheck(keyword)
	default:
		return false
	}
	return true
}

// readBound takes only a number that floats compare just as the library's fractions do.
func readBound(bound *float64, n *jsondoc.Node) bool {
	*bound = n.Num
	return !strings.ContainsAny(n.Text, "eE") && len(n.Text) < 100 && len(strings.Trim(n.Text, "-0.")) <= 15
}

// check says whether n is valid. A nil precheck allows anything.
func (s *precheck) check(n *jsondoc.Node) verdict {
	switch {
	case s == nil:
		return valid
	case s.unsure:
		return undecided
	case s.kinds&(1<<n.Kind) == 0, s.choices != nil && (n.Kind != jsondoc.String || !slices.Contains(s.choices, n.Text)):
		return invalid
	}
	v := valid
	switch n.Kind {
	case jsondoc.Number:
		if n.Num < s.least || n.Num > s.most || n.Num <= s.above || s.whole && n.Num != math.Trunc(n.Num) {
			return invalid
		}
	case jsondoc.String:
		if s.pattern != nil && !s.pattern.MatchString(n.Text) {
			return invalid
		}
	case jsondoc.Array:
		v = s.checkItems(n.Items())
	case jsondoc.Object:
		v = s.checkMembers(n)
	}
	for _, part := range s.all {
		v = min(v, part.check(n))
	}
	return min(v, s.branch(n).check(n))
}

// undecidable leaves every value to the library.
var undecidable = &precheck{unsure: true}

// branch returns the precheck that an "if" picks for n, or nil if there is none.
func (s *precheck) branch(n *jsondoc.Node) *precheck {
	if s.when == nil {
		return nil
	}
	return [...]*precheck{valid: s.then, invalid: s.otherwise, undecided: undecidable}[s.when.check(n)]
}

func (s *precheck) checkItems(items []*jsondoc.Node) verdict {
	if len(items) < s.minItems || len(items) > s.maxItems {
		return invalid
	}
	v := valid
	for i := 0; i < len(items) && v != invalid; i++ {
		if i < len(s.tuple) {
			v = min(v, s.tuple[i].check(items[i]))
		} else {
			v = min(v, s.item.check(items[i]))
		}
	}
	return v
}

func (s *precheck) checkMembers(object *jsondoc.Node) verdict {
	for _, key := range s.required {
		if object.Get(key) == nil {
			return invalid
		}
	}
	v := valid
	for _, member := range object.Members() {
		own, known := s.properties[member.Key]
		v = min(v, own.check(member))
		for _, p := range s.patterned {
			if p.matches(member.Key) {
				v, known = min(v, p.precheck.check(member)), true
			}
		}
		if !known {
			v = min(v, s.others.check(member))
		}
		if v == invalid {
			break
		}
	}
	return v
}

// matches first looks for the text that every match begins with, which costs far less.
func (p patternPrecheck) matches(key string) bool {
	prefix, _ := p.key.LiteralPrefix()
	return strings.Contains(key, prefix) && p.key.MatchString(key)
}

// shorten cuts an object's long lists short where they are valid, so that the
// library needn't read thousands of placed entities to explain a fault beside them.
func (s *precheck) shorten(object *jsondoc.Node) *jsondoc.Node {
	const kept = 8
	if s.unsure || s.when != nil || len(s.all)+len(s.patterned) > 0 || !object.Is(jsondoc.Object) {
		return object
	}
	members := slices.Clone(object.Members())
	for i, member := range members {
		if list := s.properties[member.Key]; list != nil && len(member.Items()) > kept {
			if short := member.WithChildren(member.Items()[:kept]); list.check(short) == valid && list.check(member) == valid {
				members[i] = short
			}
		}
	}
	return object.WithChildren(members)
}
