package textedit

import (
	"bytes"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"
)

// A Remedy mends at a stroke what would be tedious, or impossible, to type.
type Remedy struct {
	Label, Help string
	// File returns the mended file.
	File func() []byte
}

// Remedies lists those for a text that can't be parsed.
func (b *Buffer) Remedies() []Remedy {
	if strings.TrimSpace(b.text) == "" {
		return []Remedy{{"Start afresh", "Writes a pair of brackets, so that the form can be filled in", func() []byte { return b.encode("{}" + b.lineEnd()) }}}
	}
	if name, decode := b.foreign(); decode != nil {
		return []Remedy{{"Read it as " + name, "Converts the file to UTF-8", decode}}
	}
	return b.sides()
}

// wideForms are the encodings that the reader refuses, by where the zeros are in their first character.
var wideForms = []struct {
	name, zeros string
	encoding.Encoding
}{
	{"UTF-32", "x000", utf32.UTF32(utf32.LittleEndian, utf32.UseBOM)}, {"UTF-32", "xx00", utf32.UTF32(utf32.LittleEndian, utf32.UseBOM)},
	{"UTF-32", "000x", utf32.UTF32(utf32.BigEndian, utf32.UseBOM)}, {"UTF-32", "00xx", utf32.UTF32(utf32.BigEndian, utf32.UseBOM)},
	{"UTF-16", "x0x0", unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM)}, {"UTF-16", "0x0x", unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM)},
}

// foreign guesses the encoding of a text that is not what the file says it is.
func (b *Buffer) foreign() (name string, decode func() []byte) {
	zeros := []byte(nil)
	for _, c := range b.encode(b.text[:min(len(b.text), 4)]) {
		zeros = append(zeros, "0x"[min(c, 1)])
	}
	for _, form := range wideForms {
		if bytes.HasPrefix(zeros, []byte(form.zeros)) {
			return form.name, func() []byte {
				text, _ := form.NewDecoder().Bytes(b.File()) // it replaces what it can't read
				return append([]byte{}, text...)
			}
		}
	}
	if utf8.ValidString(b.text) || strings.Contains(b.text, "\x00") {
		return "", nil
	}
	return "Windows-1252", func() []byte {
		var text strings.Builder
		for rest := b.text; rest != ""; {
			r, size := utf8.DecodeRuneInString(rest)
			if r == utf8.RuneError && size == 1 { // what is UTF-8 already stays
				r = charmap.Windows1252.DecodeByte(rest[0])
			}
			text.WriteRune(r)
			rest = rest[size:]
		}
		return b.encode(text.String())
	}
}

// sides offers each side of the first merge conflict.
func (b *Buffer) sides() []Remedy {
	next := func(line int, marks ...string) int {
		for ; line < len(b.starts); line++ {
			for _, mark := range marks {
				if strings.HasPrefix(b.text[b.starts[line]:], mark) {
					return line
				}
			}
		}
		return line
	}
	top := next(0, "<<<<<<<")
	base := next(top, "|||||||", "=======")
	middle := next(base, "=======")
	bottom := next(middle, ">>>>>>>")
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
	return []Remedy{
		{"Keep the upper side", "Settles the first conflict with the lines above =======", keep(top+1, base)},
		{"Keep the lower side", "Settles the first conflict with the lines below =======", keep(middle+1, bottom)},
	}
}
