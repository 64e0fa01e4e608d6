// Package jsontext is the JSON tab without its widgets: a file's text with a
// cursor and a selection, and what a row of it looks like.
//
// The text is kept as the file has it, with its own line ends and even with bytes
// that are no characters, so an edit changes nothing but what is typed.
package jsontext

import (
	"slices"
	"sort"
	"strings"
	"unicode/utf8"

	"github.com/towersmith/towersmith/internal/format/textfile"
)

// A Buffer is one file's text. Offsets are bytes of that text, and lines count from 0.
type Buffer struct {
	text string
	bom  textfile.Mark
	// starts holds the offset of each line.
	starts []int
	// The selection runs from anchor to cursor.
	cursor, anchor int
	// goalCell is the cell that a run of moves up and down keeps to, or -1.
	goalCell int
}

// New returns a buffer with the cursor at the start of a file.
func New(file []byte) *Buffer {
	b := &Buffer{text: textOf(file), bom: textfile.MarkOf(file), goalCell: -1}
	b.starts = lineStarts([]int{0}, b.text, 0, len(b.text))
	return b
}

func textOf(file []byte) string {
	text, _ := textfile.Decode(file) // what is not valid is shown, to be mended
	return string(text)
}

func (b *Buffer) encode(text string) []byte { return b.bom.Encode([]byte(text)) }

// lineStarts appends the offsets after from, and up to to, at which lines begin.
func lineStarts(starts []int, text string, from, to int) []int {
	for i := from; i < to; i++ {
		if c := text[i]; c == '\n' || c == '\r' && (i+1 == len(text) || text[i+1] != '\n') {
			starts = append(starts, i+1)
		}
	}
	return starts
}

// File returns the text as it is saved.
func (b *Buffer) File() []byte { return b.encode(b.text) }

// Len returns the length of the text.
func (b *Buffer) Len() int { return len(b.text) }

// Follow takes what the file has become by another hand. The cursor stays with the
// text that it was at. It returns the offset at which the difference ends.
func (b *Buffer) Follow(file []byte) (changeEnd int) {
	text := textOf(file)
	shorter, head, tail := min(len(text), len(b.text)), 0, 0
	for head < shorter && text[head] == b.text[head] {
		head++
	}
	for tail < shorter-head && text[len(text)-1-tail] == b.text[len(b.text)-1-tail] {
		tail++
	}
	oldEnd, newEnd := len(b.text)-tail, len(text)-tail
	b.bom = textfile.MarkOf(file)
	b.swap(text, head, oldEnd)
	for _, offset := range []*int{&b.cursor, &b.anchor} {
		if *offset >= oldEnd && *offset > head {
			*offset += newEnd - oldEnd
		} else {
			*offset = min(*offset, newEnd)
		}
		*offset = b.charBoundary(*offset)
	}
	return b.charBoundary(newEnd)
}

// swap takes a text that differs from the present one only between two of that one's offsets.
func (b *Buffer) swap(text string, from, to int) {
	growth := len(text) - len(b.text)
	from = max(from-1, 0) // a carriage return before the change may have gained or lost its line feed
	first, last := b.LineOf(from)+1, b.LineOf(to)+1
	for i := last; i < len(b.starts); i++ {
		b.starts[i] += growth
	}
	b.text, b.goalCell = text, -1
	b.starts = slices.Replace(b.starts, first, last, lineStarts(nil, text, from, to+growth)...)
}

// charBoundary moves an offset back out of a character, or of a line end of two.
func (b *Buffer) charBoundary(offset int) int {
	offset = max(min(offset, len(b.text)), 0)
	if offset > 0 && strings.HasPrefix(b.text[offset-1:], "\r\n") {
		return offset - 1
	}
	for start := offset - 1; start >= max(offset-utf8.UTFMax+1, 0); start-- {
		if _, size := utf8.DecodeRuneInString(b.text[start:]); start+size > offset {
			return start
		}
	}
	return offset
}

// Lines returns the number of lines, which is at least 1.
func (b *Buffer) Lines() int { return len(b.starts) }

// LineOf returns the line that an offset is on.
func (b *Buffer) LineOf(offset int) int { return sort.SearchInts(b.starts, offset+1) - 1 }

// Span returns where a line begins, and where it ends before its line end.
func (b *Buffer) Span(line int) (from, to int) {
	line = max(min(line, len(b.starts)-1), 0)
	from, to = b.starts[line], len(b.text)
	if line+1 < len(b.starts) {
		to = b.charBoundary(b.starts[line+1] - 1)
	}
	return from, to
}

func (b *Buffer) line(line int) string {
	from, to := b.Span(line)
	return b.text[from:to]
}

// OffsetOf returns the offset of a problem's line and column, which count from 1, or the nearest that there is.
func (b *Buffer) OffsetOf(line, column int) int {
	at, end := b.Span(line - 1)
	for ; column > 1 && at < end; column-- {
		_, size := utf8.DecodeRuneInString(b.text[at:end])
		at += size
	}
	return at
}

// Place returns the cursor's line and column, as a problem counts them.
func (b *Buffer) Place() (line, column int) {
	line = b.LineOf(b.cursor)
	return line + 1, utf8.RuneCountInString(b.text[b.starts[line]:b.cursor]) + 1
}

// Cursor returns the cursor's offset.
func (b *Buffer) Cursor() int { return b.cursor }

// Selection returns its offsets in order. They are equal if there is none.
func (b *Buffer) Selection() (from, to int) { return min(b.cursor, b.anchor), max(b.cursor, b.anchor) }

// Selected returns the selection's text.
func (b *Buffer) Selected() string {
	from, to := b.Selection()
	return b.text[from:to]
}

// MoveTo puts the cursor at an offset. With extend, the selection's other end stays.
func (b *Buffer) MoveTo(offset int, extend bool) {
	b.cursor, b.goalCell = b.charBoundary(offset), -1
	if !extend {
		b.anchor = b.cursor
	}
}

// Select selects from one offset to another.
func (b *Buffer) Select(from, to int) {
	b.MoveTo(from, false)
	b.MoveTo(to, true)
}

func (b *Buffer) replace(from, to int, text string) {
	b.swap(b.text[:from]+text+b.text[to:], from, to)
	b.MoveTo(from+len(text), false)
}

// Type puts text in the selection's place, with the file's own line ends.
func (b *Buffer) Type(text string) {
	from, to := b.Selection()
	end := b.lineEnd()
	b.replace(from, to, strings.NewReplacer("\r\n", end, "\r", end, "\n", end).Replace(text))
}

// lineEnd returns that of the cursor's line, or of the one before.
func (b *Buffer) lineEnd() string {
	line := min(b.LineOf(b.cursor), len(b.starts)-2)
	if line < 0 {
		return "\n"
	}
	_, to := b.Span(line)
	return b.text[to:b.starts[line+1]]
}

// Delete removes the selection, or else the text that a motion passes over.
func (b *Buffer) Delete(by Motion) {
	if b.cursor == b.anchor {
		b.Move(by, true)
	}
	b.Type("")
}

func indentOf(line string) string { return line[:len(line)-len(strings.TrimLeft(line, " \t"))] }

// indentUnit returns one level of the file's indentation.
func (b *Buffer) indentUnit() string {
	for line := range min(len(b.starts), 100) {
		if indent := indentOf(b.line(line)); indent != "" && len(indent) <= 8 {
			return indent
		}
	}
	return "  "
}

// Enter begins a line that is indented like this one, or further after an opening bracket.
func (b *Buffer) Enter() {
	from, _ := b.Selection()
	before := b.text[b.starts[b.LineOf(from)]:from]
	indent := indentOf(before)
	if words := strings.TrimRight(before, " \t"); strings.HasSuffix(words, "{") || strings.HasSuffix(words, "[") {
		indent += b.indentUnit()
	}
	b.Type("\n" + indent)
}

// Indent is Tab: it types one level, or sets in all of the selected lines. With back, it sets them out.
func (b *Buffer) Indent(back bool) {
	from, to := b.Selection()
	first, last, step := b.LineOf(from), b.LineOf(max(to-1, from)), b.indentUnit()
	if first == last && !back {
		b.Type(step)
		return
	}
	var lines strings.Builder
	start, end := b.starts[first], 0
	for line := first; line <= last; line++ {
		text := b.line(line)
		if back {
			text = text[min(len(indentOf(text)), len(step)):]
		} else if text != "" {
			text = step + text
		}
		lines.WriteString(text)
		_, end = b.Span(line)
		if line < last {
			lines.WriteString(b.text[end:b.starts[line+1]])
		}
	}
	b.replace(start, end, lines.String())
	if first < last {
		b.Select(start, b.cursor)
	} else {
		b.MoveTo(max(from+b.cursor-end, start), false)
	}
}
