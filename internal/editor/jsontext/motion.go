package jsontext

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// A Motion is a way that a key moves the cursor.
type Motion uint8

// The motions.
const (
	Left Motion = iota
	Right
	WordLeft
	WordRight
	LineStart // to the first word, and from there to the margin
	LineEnd
	Top
	Bottom
)

// Move moves the cursor. With extend, the selection's other end stays.
func (b *Buffer) Move(by Motion, extend bool) {
	from, to := b.Selection()
	start, end := b.Span(b.LineOf(b.cursor))
	at := b.cursor
	switch by {
	case Left:
		at = from
		if extend || from == to {
			at = b.cursor - 1
		}
	case Right:
		at = to
		if extend || from == to {
			at = b.after(b.cursor)
		}
	case WordLeft:
		at = start + len(strings.TrimRightFunc(strings.TrimRightFunc(b.text[start:at], outsideWord), inWord))
		if at == b.cursor {
			at--
		}
	case WordRight:
		at = end - len(strings.TrimLeftFunc(strings.TrimLeftFunc(b.text[at:end], outsideWord), inWord))
		if at == b.cursor {
			at = b.after(at)
		}
	case LineStart:
		at = start + len(indentOf(b.text[start:end]))
		if at == b.cursor {
			at = start
		}
	case LineEnd:
		at = end
	case Top:
		at = 0
	case Bottom:
		at = len(b.text)
	}
	b.MoveTo(at, extend)
}

func (b *Buffer) after(offset int) int {
	if strings.HasPrefix(b.text[offset:], "\r\n") {
		return offset + 2
	}
	_, size := utf8.DecodeRuneInString(b.text[offset:])
	return offset + size
}

// inWord takes a number or an id as one word.
func inWord(r rune) bool {
	return unicode.In(r, unicode.Letter, unicode.Digit, unicode.Mark) || r == '_' || r == '-' || r == '.'
}

func outsideWord(r rune) bool { return !inWord(r) }

// MoveDown moves the cursor by some lines, up if they are negative, and keeps it in its column.
func (b *Buffer) MoveDown(lines int, extend bool) {
	goal, line := b.goalCell, b.LineOf(b.cursor)+lines
	if goal < 0 {
		goal = b.CellOf(b.cursor)
	}
	b.MoveTo(b.OffsetAt(line, goal), extend)
	b.goalCell = goal
}

// Word returns the word around an offset, which may be empty.
func (b *Buffer) Word(offset int) (from, to int) {
	start, end := b.Span(b.LineOf(offset))
	return start + len(strings.TrimRightFunc(b.text[start:offset], inWord)), end - len(strings.TrimLeftFunc(b.text[offset:end], inWord))
}

// TokenEnd returns the end of the quoted text, the word or the one character that begins at an offset.
func (b *Buffer) TokenEnd(offset int) int {
	_, end := b.Span(b.LineOf(offset))
	if offset >= end {
		return offset
	}
	length, _ := token(b.text[offset:end])
	return offset + length
}
