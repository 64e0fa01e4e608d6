package jsondoc

import (
	"encoding/json"
	"fmt"
	"math"
	"strconv"
	"strings"
)

// A syntaxError is a way in which text stops being JSON.
type syntaxError uint8

const (
	noError syntaxError = iota
	badValue
	badName
	noColon
	noComma
	textAfterEnd
	endsEarly
	endsInComment
	endsInText
	manyFaults
)

const (
	// maxFaults is where reading stops. Millions of messages would fill the memory.
	maxFaults = 1000
	// batchNodes keeps text that only looks like many values from taking the room of them all.
	batchNodes = 1 << 16
)

// A parser reads a document into nodes that are allocated in large batches, and
// whose texts are parts of one string.
type parser struct {
	doc  *Doc
	text string
	// at is the next byte to read, and after a syntax error its place.
	at          int
	syntaxError syntaxError

	nodes []Node
	// unmade is the most nodes that can be needed after those.
	unmade int
	// lists holds, below open, the children of the containers that are being
	// read, and from closed on those of the finished ones.
	lists        []*Node
	open, closed int
}

// parseValues reads d's text, which holds at most that many values, no deeper than MaxDepth.
func (d *Doc) parseValues(most int) *Fault {
	p := parser{doc: d, text: string(d.text), unmade: most, lists: make([]*Node, most), closed: most}
	root := p.newNode(nil)
	if p.value(root) && p.at < len(p.text) {
		p.fail(textAfterEnd)
	}
	if p.syntaxError == manyFaults {
		return d.fault(p.at, "This file has %d faults before here, so the rest of it was not read.", len(d.Faults))
	} else if p.syntaxError != noError {
		d.Faults = nil
		return d.explain(p.syntaxError, p.at)
	}
	d.Root, root.KeyStart = root, root.Start
	return nil
}

func (p *parser) newNode(parent *Node) *Node {
	if len(p.nodes) == 0 {
		p.nodes = make([]Node, min(p.unmade, batchNodes))
		p.unmade -= len(p.nodes)
	}
	n := &p.nodes[0]
	p.nodes, n.Doc, n.Parent = p.nodes[1:], p.doc, parent
	return n
}

// fail returns false, as each method of a parser does after a syntax error.
func (p *parser) fail(s syntaxError) bool {
	p.syntaxError = s
	if p.at == len(p.text) && s < endsEarly {
		p.syntaxError = endsEarly
	}
	return false
}

// take passes c if that comes next.
func (p *parser) take(c byte) bool {
	if p.at < len(p.text) && p.text[p.at] == c {
		p.at++
		return true
	}
	return false
}

// blank passes spaces, line ends and comments.
func (p *parser) blank() bool {
	for p.at < len(p.text) {
		if c := p.text[p.at]; isSpace(c) || isLineEnd(c) {
			p.at++
			continue
		} else if c != '/' {
			break
		}
		end := skipComment(p.doc.text, p.at)
		switch comment := p.text[p.at:end]; {
		case comment == "":
			return true
		case comment[1] == '*' && !strings.HasSuffix(comment[2:], "*/"):
			return p.fail(endsInComment)
		case comment[1] == '/' && strings.ContainsAny(comment, "\u2028\u2029"): // some editors end the line there
			p.at += strings.IndexAny(comment, "\u2028\u2029")
			return p.fail(badValue)
		}
		p.at = end
	}
	return true
}

// value reads a value into n, with the blanks around it.
func (p *parser) value(n *Node) bool {
	if !p.blank() {
		return false
	}
	var ok bool
	n.Start = p.at
	switch {
	case p.take('{'):
		n.Kind = Object
		ok = p.children(n, '}')
	case p.take('['):
		n.Kind = Array
		ok = p.children(n, ']')
	case p.take('"'):
		n.Kind = String
		n.Text, ok = p.quoted()
	default:
		ok = p.literal(n)
	}
	n.End = p.at
	return ok && p.blank()
}

// children reads on from a container's opening bracket.
func (p *parser) children(n *Node, closing byte) bool {
	first := p.open
	var names map[string]*Node
	for {
		if !p.blank() {
			return false
		}
		if p.take(closing) {
			break
		}
		if len(p.doc.Faults) >= maxFaults {
			return p.fail(manyFaults)
		}
		child := p.newNode(n)
		child.KeyStart, child.index = p.at, int32(p.open-first)
		if n.Kind == Object && !p.name(child) || !p.value(child) {
			return false
		}
		if n.Kind == Array || !p.repeats(child, p.lists[first:p.open], &names) {
			p.lists[p.open] = child
			p.open++
		}
		if p.take(closing) {
			break
		}
		if !p.take(',') {
			return p.fail(noComma)
		}
	}
	end := p.closed
	p.closed -= p.open - first
	n.Children = p.lists[p.closed:end:end]
	copy(n.Children, p.lists[first:p.open])
	p.open = first
	return true
}

// name reads a member's name and its colon.
func (p *parser) name(member *Node) (ok bool) {
	if !p.take('"') {
		if p.value(member) { // what is not even a value has a more helpful error
			p.at = member.KeyStart
			p.fail(badName)
		}
		return false
	}
	member.Key, ok = p.quoted()
	return ok && p.blank() && (p.take(':') || p.fail(noColon))
}

// repeats reports a member that has the name of an earlier one. It keeps names once there are many.
func (p *parser) repeats(member *Node, earlier []*Node, names *map[string]*Node) bool {
	var first *Node
	if len(earlier) < 16 {
		first = (&Node{Kind: Object, Children: earlier}).Get(member.Key)
	} else {
		if *names == nil {
			*names = map[string]*Node{}
		}
		for _, other := range earlier[len(*names):] {
			(*names)[other.Key] = other
		}
		first = (*names)[member.Key]
	}
	if first == nil {
		return false
	}
	was, _ := p.doc.Place(first.KeyStart)
	now, _ := p.doc.Place(member.KeyStart)
	p.doc.Faults = append(p.doc.Faults, Fault{member.KeyStart, member.Pointer(),
		fmt.Sprintf("%q is written twice, on lines %d and %d. Remove one of them.", Clip(member.Key), was, now)})
	return true
}

// quoted reads on from a text's opening quote.
func (p *parser) quoted() (string, bool) {
	start, plain := p.at-1, true
	for ; p.at < len(p.text) && p.text[p.at] != '"'; p.at++ {
		if c := p.text[p.at]; c == '\\' {
			p.at, plain = p.at+1, false
		} else if c < ' ' {
			plain = false
		}
	}
	p.at = min(p.at, len(p.text))
	if !p.take('"') {
		return "", p.fail(endsInText)
	}
	if plain {
		return p.text[start+1 : p.at-1], true
	}
	var text string
	if json.Unmarshal(p.doc.text[start:p.at], &text) != nil {
		p.at = start
		return "", p.fail(badValue)
	}
	return text, true
}

// literal reads a number, true, false or null.
func (p *parser) literal(n *Node) bool {
	end := p.at
	for end < len(p.text) && inLiteral(p.text[end]) {
		end++
	}
	switch n.Text = p.text[p.at:end]; {
	case n.Text == "null":
		n.Kind = Null
	case n.Text == "true" || n.Text == "false":
		n.Kind = Bool
	case isNumber(n.Text):
		n.Kind = Number
		n.Num, _ = strconv.ParseFloat(n.Text, 64)
		if math.IsInf(n.Num, 0) {
			n.Num, n.Faulty = 0, true
			p.doc.Faults = append(p.doc.Faults, Fault{n.Start, n.Pointer(),
				fmt.Sprintf("The number %s is too large: a number must be finite.", Clip(n.Text))})
		}
	default:
		return p.fail(badValue)
	}
	p.at = end
	return true
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

func inLiteral(c byte) bool {
	return isDigit(c) || c == '.' || c == '-' || c == '+' || 'a' <= c && c <= 'z' || 'A' <= c && c <= 'Z'
}

// isNumber reports whether text is a number as JSON writes them.
func isNumber(text string) bool {
	text = strings.TrimPrefix(text, "-")
	rest, ok := cutDigits(text)
	if !ok || text[0] == '0' && len(text)-len(rest) > 1 {
		return false
	}
	if fraction, has := strings.CutPrefix(rest, "."); has {
		rest, ok = cutDigits(fraction)
	}
	if ok && len(rest) > 1 && (rest[0] == 'e' || rest[0] == 'E') {
		rest = rest[1:]
		if rest[0] == '+' || rest[0] == '-' {
			rest = rest[1:]
		}
		rest, ok = cutDigits(rest)
	}
	return ok && rest == ""
}

func cutDigits(text string) (rest string, found bool) {
	i := 0
	for i < len(text) && isDigit(text[i]) {
		i++
	}
	return text[i:], i > 0
}
