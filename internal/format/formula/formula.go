// Package formula reads and checks the texts that begin with "=".
//
// [Parse] gives a formula's tree. [Check] holds it against the words of words.go, in the [Scope]
// of the place where it is written, and lists what it refers to. Nothing here works one out:
// the game compiles the tree.
package formula

import (
	"fmt"
	"strings"

	"github.com/towersmith/towersmith/internal/format/xslices"
)

// The limits on one formula: its characters, and how deep its brackets and signs are nested.
const (
	MaxLength = 1000
	MaxDepth  = 32
)

// Is reports whether a text is a formula.
func Is(text string) bool { return strings.HasPrefix(text, "=") }

// Kind says what a Node is.
type Kind uint8

// The kinds of node.
const (
	Number Kind = iota
	Text
	Name // words with dots between them
	Call // of a function or an operator
)

// Negate is the Text of the Call that a leading minus makes.
const Negate = "negate"

// A Node is one part of a formula.
type Node struct {
	Kind Kind
	Num  float64
	// Text is a text without its quotes, or a Call's function or operator, in its usual spelling.
	Text string
	Path []Step
	Args []*Node
	Span
}

// A Span is a stretch of a formula, in bytes from its "=".
type Span struct{ Start, End int }

// A Step is one word of a name.
type Step struct {
	Word string
	Span
}

// Words returns the steps of a name.
func (n *Node) Words() []string { return xslices.Map(n.Path, func(s Step) string { return s.Word }) }

// Walk visits a node, and then all that are in it.
func (n *Node) Walk(visit func(*Node)) {
	visit(n)
	for _, arg := range n.Args {
		arg.Walk(visit)
	}
}

// An Error is a mistake in a formula, in a designer's words.
type Error struct {
	Span
	Message string
}

func (e *Error) Error() string { return e.Message }

func errorAt(at Span, format string, args ...any) *Error {
	return &Error{at, fmt.Sprintf(format, args...)}
}

// Quote writes a text as a formula holds it. As in a spreadsheet, a quote inside is doubled.
func Quote(text string) string { return `"` + strings.ReplaceAll(text, `"`, `""`) + `"` }

// Key writes a word that comes after a dot: in quotes, if it wouldn't be read whole without.
func Key(word string) string {
	if l := (lexer{text: word + "."}); word == "" || l.step() != word {
		return Quote(word)
	}
	return word
}

// Join writes a name.
func Join(root string, words ...string) string {
	return strings.Join(append([]string{root}, xslices.Map(words, Key)...), ".")
}

// Field returns the field that a formula such as "=this.status" is no more than, or "".
func Field(text string) string {
	if !Is(text) || len(text) > MaxLength {
		return ""
	}
	if n, err := Parse(text); err == nil && len(n.Path) == 2 && n.Path[0].Word == "this" {
		return n.Path[1].Word
	}
	return ""
}
