package formula

import (
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"
)

// A lexer is a place in a formula.
type lexer struct {
	text string
	at   int
}

func (l *lexer) rest() string { return l.text[l.at:] }

func (l *lexer) peek() rune {
	r, _ := utf8.DecodeRuneInString(l.rest())
	return r
}

// here is the span of the next character, which is empty at the end.
func (l *lexer) here() Span {
	_, size := utf8.DecodeRuneInString(l.rest())
	return Span{l.at, l.at + size}
}

func (l *lexer) skipSpace() {
	l.at = len(l.text) - len(strings.TrimLeftFunc(l.rest(), unicode.IsSpace))
}

func inWord(r rune) bool {
	return r == '_' || unicode.IsLetter(r) || unicode.IsDigit(r) || unicode.IsMark(r)
}

func leadingWord(text string) string { return text[:len(text)-len(strings.TrimLeftFunc(text, inWord))] }

func (l *lexer) word() string {
	word := leadingWord(l.rest())
	l.at += len(word)
	return word
}

// take passes over a sign or a whole word, in any letter case, if it comes next.
func (l *lexer) take(token string) bool {
	l.skipSpace()
	found := strings.HasPrefix(l.rest(), token)
	if leadingWord(token) != "" {
		found = strings.EqualFold(leadingWord(l.rest()), token)
	}
	if found {
		l.at += len(token)
	}
	return found
}

// step reads a word after a dot. That may be an id such as "armor-break" or a key such as "weapon:flame". A
// hyphen is a minus if it comes before a number, a function or the start of a name, as in "self.level-target.level".
func (l *lexer) step() string {
	start := l.at
	for l.word() != "" && (l.peek() == ':' || l.peek() == '-') {
		next := leadingWord(l.text[l.at+1:])
		after := l.text[l.at+1+len(next):]
		first, _ := utf8.DecodeRuneInString(next)
		if next == "" || l.peek() == '-' && (unicode.IsDigit(first) || strings.HasPrefix(after, "(") || strings.HasPrefix(after, ".") && isRoot(next)) {
			break
		}
		l.at++
	}
	return l.text[start:l.at]
}

// closers holds the quotes that end a text, by the one that begins it. A word processor curls them.
var closers = map[rune]string{'"': `"`, '\'': `'`, '“': "”", '‘': "’", '„': "“"}

// quoted reads a text. It must be at a quote.
func (l *lexer) quoted() (string, *Error) {
	opening, closer := l.here(), closers[l.peek()]
	var text strings.Builder
	for l.at = opening.End; ; l.at += len(closer) {
		part, _, closed := strings.Cut(l.rest(), closer)
		if !closed {
			return "", errorAt(opening, "This text has no closing %s.", closer)
		}
		text.WriteString(part)
		l.at += len(part) + len(closer)
		if !strings.HasPrefix(l.rest(), closer) {
			return text.String(), nil
		}
		text.WriteString(closer)
	}
}

var numberPattern = regexp.MustCompile(`^(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?`)
