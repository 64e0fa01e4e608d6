package describe

import (
	"strings"
	"sync"
)

// A template is a parsed x-says.
type template []part

// A part is one piece of a template.
type part struct {
	op op
	// text is what a literal says.
	text string
	// path names a field, or with an @ a word. args are a placeholder's form and
	// its argument, or what a test compares with.
	path, args []string
	// options are the alternatives in brackets, or the one value of a word.
	options []template
}

type op uint8

const (
	literal     op = iota
	optional       // [a|b]
	placeholder    // {field}, {field:form argument}
	assignment     // {@word:=template}
	// The rest are tests.
	isSet   // {field?}
	isUnset // {field!}
	equals  // {field=a,b}
	below   // {field<0}
	above   // {field>1}
)

var (
	ops       = map[byte]op{'}': placeholder, ':': placeholder, '?': isSet, '!': isUnset, '=': equals, '<': below, '>': above}
	templates sync.Map // by their text
)

// parsed returns a template, which is parsed only once. A bracket that is left open ends with the text.
func parsed(text string) template {
	if known, ok := templates.Load(text); ok {
		return known.(template)
	}
	t, _ := parse(text, "")
	templates.Store(text, t)
	return t
}

// parse reads up to one of the closers, and returns the rest from that closer on.
func parse(text, closers string) (t template, rest string) {
	for text != "" && !strings.Contains(closers, text[:1]) {
		var p part
		switch text[0] {
		case '[':
			p, text = parseOptional(text)
		case '{':
			p, text = parseBraces(text[1:])
		default:
			end := strings.IndexAny(text, "[{"+closers)
			if end < 0 {
				end = len(text)
			}
			p.text, text = text[:end], text[end:]
		}
		t = append(t, p)
	}
	return t, text
}

func parseOptional(text string) (p part, rest string) {
	p.op = optional
	for text != "" && text[0] != ']' {
		var option template
		option, text = parse(text[1:], "|]")
		p.options = append(p.options, option)
	}
	return p, strings.TrimPrefix(text, "]")
}

func parseBraces(text string) (p part, rest string) {
	end := strings.IndexAny(text, "}:?!=<>")
	if end < 0 {
		return part{text: "{" + text}, ""
	}
	p.op, p.path = ops[text[end]], strings.Split(text[:end], ".")
	if value, assigns := strings.CutPrefix(text[end:], ":="); assigns {
		word, rest := parse(value, "}")
		p.op, p.options = assignment, []template{word}
		return p, strings.TrimPrefix(rest, "}")
	}
	args, rest, _ := strings.Cut(text[end:], "}")
	if args != "" {
		p.args = strings.FieldsFunc(args[1:], func(r rune) bool { return r == ' ' || r == ',' })
	}
	return p, rest
}

func (p *part) arg(i int) string {
	if i < len(p.args) {
		return p.args[i]
	}
	return ""
}

// word returns the name after an @, if the part is about one.
func (p *part) word() (string, bool) { return strings.CutPrefix(p.path[0], "@") }
