package jsontext

import (
	"errors"
	"slices"
	"strings"

	"github.com/towersmith/towersmith/internal/format/textfile"
)

// A QuickFix mends at a stroke what would be tedious, or impossible, to type.
type QuickFix struct {
	Label, Help string
	// File returns the mended file.
	File func() []byte
}

// QuickFixes lists those for a text that can't be parsed.
func (b *Buffer) QuickFixes() []QuickFix {
	if strings.TrimSpace(b.text) == "" {
		return []QuickFix{{"Start afresh", "Writes a pair of brackets, so that the form can be filled in", func() []byte { return b.encode("{}" + b.lineEnd()) }}}
	}
	return b.conflictSides()
}

// NeedsEncoding reports whether the file is not UTF-8, and doesn't say what it is.
func (b *Buffer) NeedsEncoding() bool {
	_, err := textfile.Decode(b.File())
	bad, ok := errors.AsType[*textfile.Error](err)
	return ok && bad.Unmarked
}

// conflictSides offers each side of the first merge conflict.
func (b *Buffer) conflictSides() []QuickFix {
	markers := map[int]textfile.Marker{}
	for at, marker := range textfile.Markers([]byte(b.text)) {
		markers[at] = marker
	}
	next := func(line int, wanted ...textfile.Marker) int {
		for line < len(b.starts) && !slices.Contains(wanted, markers[b.starts[line]]) {
			line++
		}
		return line
	}
	top := next(0, textfile.Top)
	base := next(top, textfile.Base, textfile.Middle)
	middle := next(base, textfile.Middle)
	bottom := next(middle, textfile.Bottom)
	if bottom == len(b.starts) {
		return nil
	}
	keep := func(from, to int) func() []byte {
		return func() []byte {
			after := ""
			if bottom+1 < len(b.starts) {
				after = b.text[b.starts[bottom+1]:]
			}
			return b.encode(b.text[:b.starts[top]] + b.text[b.starts[from]:b.starts[to]] + after)
		}
	}
	return []QuickFix{
		{"Keep the upper side", "Settles the first conflict with the lines above =======", keep(top+1, base)},
		{"Keep the lower side", "Settles the first conflict with the lines below =======", keep(middle+1, bottom)},
	}
}
