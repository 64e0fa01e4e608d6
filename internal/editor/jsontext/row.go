package jsontext

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/width"
)

// A Role is what a piece of JSON is, for its colour.
type Role uint8

// The roles.
const (
	Plain Role = iota
	Name
	String
	Literal
	Comment
	// Unreadable stands in for a byte that is no character, or a character that can't be seen.
	Unreadable
)

// A Run is text of one role, which begins in a cell of the grid.
type Run struct {
	Cell int
	Text string
	Role Role
}

const tabCells = 4

// cells returns how many cells a character takes, when it begins in one.
func cells(r rune, cell int) int {
	switch {
	case r == '\t':
		return tabCells - cell%tabCells
	case r < utf8.RuneSelf:
		return 1
	case unicode.Is(unicode.Mn, r):
		return 0
	}
	if kind := width.LookupRune(r).Kind(); kind == width.EastAsianWide || kind == width.EastAsianFullwidth {
		return 2
	}
	return 1
}

// prefixWithin returns the length of the start of a line that fills no more than so many cells, and the cells that it fills.
func prefixWithin(line string, most int) (length, cell int) {
	for i, r := range line {
		next := cell + cells(r, cell)
		if next > most {
			return i, cell
		}
		cell = next
	}
	return len(line), cell
}

// CellOf returns the cell, counted from the margin, that an offset is in.
func (b *Buffer) CellOf(offset int) int {
	_, cell := prefixWithin(b.text[b.starts[b.LineOf(offset)]:offset], 1<<30)
	return cell
}

// OffsetAt returns the offset of a cell of a line. Above the text that is its start, and below it its end.
func (b *Buffer) OffsetAt(line, cell int) int {
	if line < 0 {
		return 0
	} else if line >= len(b.starts) {
		return len(b.text)
	}
	length, _ := prefixWithin(b.line(line), cell)
	return b.starts[line] + length
}

// token returns the length and the role of what a line, which is not empty, goes on with.
func token(rest string) (length int, role Role) {
	first, size := utf8.DecodeRuneInString(rest)
	switch {
	case strings.HasPrefix(rest, "//"):
		return len(rest), Comment
	case strings.HasPrefix(rest, "/*"):
		if end := strings.Index(rest[2:], "*/"); end >= 0 {
			return end + 4, Comment
		}
		return len(rest), Comment
	case first == '"':
		for length = 1; length < len(rest) && rest[length] != '"'; length++ {
			if rest[length] == '\\' {
				length++
			}
		}
		length = min(length+1, len(rest))
		if strings.HasPrefix(strings.TrimLeft(rest[length:], " \t"), ":") {
			return length, Name
		}
		return length, String
	case inWord(first):
		return len(rest) - len(strings.TrimLeftFunc(rest, inWord)), Literal
	default:
		return size, Plain
	}
}

// mostColoured is how much of a line is read for its colours. The rest of a longer one is plain.
const mostColoured = 1 << 16

// Row returns what can be seen of a line, from one cell for so many. Each character
// that may not be one cell wide is a run of its own, so that all stay on the grid.
func (b *Buffer) Row(line, left, count int) []Run {
	text := b.line(line)
	at, cell := prefixWithin(text, left)
	var runs []Run
	tokenEnd, role, joins := 0, Plain, false
	if at > mostColoured {
		tokenEnd = len(text)
	}
	for at < len(text) && cell < left+count {
		for tokenEnd <= at {
			length, next := token(text[tokenEnd:])
			tokenEnd, role = tokenEnd+length, next
		}
		r, size := utf8.DecodeRuneInString(text[at:])
		run, span := Run{cell, text[at : at+size], role}, cells(r, cell)
		if r != '\t' && (r == utf8.RuneError || !unicode.IsPrint(r)) {
			run.Text, run.Role = "\ufffd", Unreadable
		}
		simple := r < utf8.RuneSelf && r != '\t' && run.Role != Unreadable
		switch last := len(runs) - 1; {
		case r == '\t' || cell < left || r == ' ' && !joins:
			simple = false
		case span == 0 && last >= 0:
			if len(runs[last].Text) < 8*count { // accents take no room, so there may be any number
				runs[last].Text += run.Text
			}
		case joins && simple && (runs[last].Role == role || r == ' '):
			runs[last].Text += run.Text
		default:
			runs = append(runs, run)
		}
		at, cell, joins = at+size, cell+span, simple
	}
	return runs
}
