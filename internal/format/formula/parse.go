package formula

import (
	"strconv"
	"strings"
	"unicode"
)

// An operator is one way to write one.
type operator struct{ written, name string }

// levels holds the operators between two values, the loosest first.
var levels = [][]operator{
	{{"or", "or"}},
	{{"and", "and"}},
	{{"<=", "<="}, {">=", ">="}, {"==", "=="}, {"!=", "!="}, {"<>", "!="}, {"<", "<"}, {">", ">"}, {"=", "=="}, {"≤", "<="}, {"≥", ">="}, {"≠", "!="}},
	{{"+", "+"}, {"-", "-"}, {"−", "-"}},
	{{"*", "*"}, {"/", "/"}, {"×", "*"}, {"÷", "/"}},
}

const comparisons = 2

type parser struct {
	lexer
	depth int
	// err is the first mistake. From then on the parser is at the end, and its nodes mean nothing.
	err *Error
}

// Parse reads a formula, with its "=". It knows no names, and has no limit on length: Check has.
func Parse(text string) (*Node, *Error) {
	if !Is(text) {
		return nil, errorAt(Span{}, `A formula begins with "=".`)
	}
	p := &parser{lexer: lexer{text, 1}}
	n := p.binary(0)
	if p.skipSpace(); p.rest() != "" {
		p.unexpected()
	}
	if p.err != nil {
		return nil, p.err
	}
	return n, nil
}

func (p *parser) fail(err *Error) {
	if p.err == nil {
		p.err = err
	}
	p.at = len(p.text)
}

// unexpected complains of what comes after a whole value.
func (p *parser) unexpected() {
	at := p.here()
	switch next := p.peek(); {
	case next == ')':
		p.fail(errorAt(at, `This ")" closes nothing.`))
	case next == ',':
		p.fail(errorAt(at, "A comma only stands between a function's values. Write a number with a point and no commas, as in 1.5 or 1500."))
	case next == ';':
		p.fail(errorAt(at, "Put commas between a function's values."))
	case inWord(next) || next == '(' || closers[next] != "":
		at.End = max(at.End, p.at+len(leadingWord(p.rest())))
		p.fail(errorAt(at, "A sign such as + or * is missing before %q.", p.text[at.Start:at.End]))
	default:
		p.fail(errorAt(at, "%q means nothing here. The signs are + - * / ^ %% < <= > >= == != and the words and, or, not.", string(next)))
	}
}

func (p *parser) call(name string, start int, args ...*Node) *Node {
	return &Node{Kind: Call, Text: name, Args: args, Span: Span{start, max(start, len(strings.TrimRightFunc(p.text[:p.at], unicode.IsSpace)))}}
}

// nested reads something one level deeper.
func (p *parser) nested(read func() *Node) *Node {
	p.depth++
	if p.depth > MaxDepth {
		p.fail(errorAt(p.here(), "This formula is nested more than %d deep, which is the limit.", MaxDepth))
	}
	n := read()
	p.depth--
	return n
}

func (p *parser) takeOperator(level int) string {
	for _, o := range levels[level] {
		if p.take(o.written) {
			return o.name
		}
	}
	return ""
}

func (p *parser) binary(level int) *Node {
	p.skipSpace()
	start := p.at
	switch {
	case level == len(levels):
		return p.signed()
	case level == comparisons && p.take("not"):
		return p.call("not", start, p.nested(func() *Node { return p.binary(level) }))
	}
	n := p.binary(level + 1)
	for count := 0; ; count++ {
		p.skipSpace()
		at, name := p.here(), p.takeOperator(level)
		if name == "" {
			return n
		}
		if level == comparisons && count > 0 {
			p.fail(errorAt(at, "Compare two things at a time, as in: 1 < x and x < 5."))
		}
		n = p.call(name, start, n, p.binary(level+1))
	}
}

// signed reads a value with its signs and powers. As on paper, -2 ^ 2 is -4.
func (p *parser) signed() *Node {
	p.skipSpace()
	start := p.at
	if p.take("-") || p.take("−") {
		return p.call(Negate, start, p.nested(p.signed))
	} else if p.take("+") {
		return p.nested(p.signed)
	}
	n := p.value()
	if p.take("%") {
		n = p.call("%", start, n)
	}
	if p.take("^") {
		n = p.call("^", start, n, p.nested(p.signed))
	}
	return n
}

func (p *parser) expression() *Node { return p.nested(func() *Node { return p.binary(0) }) }

func (p *parser) value() *Node {
	start := p.at
	switch digits := numberPattern.FindString(p.rest()); {
	case p.rest() == "":
		p.fail(errorAt(p.here(), "The formula stops short: a number or a name must come next."))
	case digits != "":
		p.at += len(digits)
		num, err := strconv.ParseFloat(digits, 64)
		if err != nil || num > 1e300 {
			p.fail(errorAt(Span{start, p.at}, "This number is too large."))
		}
		return &Node{Kind: Number, Num: num, Span: Span{start, p.at}}
	case closers[p.peek()] != "":
		return &Node{Kind: Text, Text: p.quotedText(), Span: Span{start, p.at}}
	case p.take("("):
		n := p.expression()
		p.closeBracket(start)
		return n
	case inWord(p.peek()):
		return p.named()
	default:
		p.fail(errorAt(p.here(), "A number or a name must come here, not %q.", string(p.peek())))
	}
	return &Node{}
}

func (p *parser) quotedText() string {
	text, err := p.quoted()
	if err != nil {
		p.fail(err)
	}
	return text
}

func (p *parser) closeBracket(start int) {
	switch {
	case p.take(")"):
	case p.rest() == "":
		p.fail(errorAt(p.here(), `A ")" is missing, to close %q.`, p.text[start:start+strings.IndexByte(p.text[start:], '(')+1]))
	default:
		p.unexpected()
	}
}

// named reads a name, or a function with its values. The first word may be in any letter case.
func (p *parser) named() *Node {
	start := p.at
	first := Step{strings.ToLower(p.word()), Span{start, p.at}}
	if p.take("(") {
		var args []*Node
		if !p.take(")") {
			for args = append(args, p.expression()); p.take(","); {
				args = append(args, p.expression())
			}
			p.closeBracket(start)
		}
		return p.call(first.Word, start, args...)
	}
	n := &Node{Kind: Name, Path: []Step{first}, Span: first.Span}
	switch first.Word {
	case "true":
		return &Node{Kind: Number, Num: 1, Span: first.Span}
	case "false":
		return &Node{Kind: Number, Span: first.Span}
	}
	for p.at = n.End; p.peek() == '.'; n.End = p.at {
		p.at++
		step := Step{Span: p.here()}
		if closers[p.peek()] != "" {
			step.Word = p.quotedText()
		} else if step.Word = p.step(); step.Word == "" {
			p.fail(errorAt(step.Span, "A name must come after the dot."))
		}
		step.End = p.at
		n.Path = append(n.Path, step)
	}
	return n
}
