// Package textfile turns a file's bytes into text. A file is UTF-8, or what its byte
// order mark says, or in the encoding that the designer names. Nothing is guessed.
//
// The names of encodings are in package encodings.
package textfile

import (
	"bytes"
	"fmt"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// A Mark is the byte order mark that a file begins with, or is empty.
type Mark string

const (
	markUTF8    Mark = "\xef\xbb\xbf"
	markUTF16LE Mark = "\xff\xfe"
	markUTF16BE Mark = "\xfe\xff"
)

// MarkOf returns a file's mark.
func MarkOf(file []byte) Mark {
	for _, m := range []Mark{markUTF8, markUTF16LE, markUTF16BE} {
		if bytes.HasPrefix(file, []byte(m)) {
			return m
		}
	}
	return ""
}

// IsUTF16 reports whether the bytes behind the mark are other than UTF-8.
func (m Mark) IsUTF16() bool { return m == markUTF16LE || m == markUTF16BE }

// Encode returns the file that holds a text behind this mark. It is never nil.
func (m Mark) Encode(text []byte) []byte {
	if m.IsUTF16() {
		order := unicode.LittleEndian
		if m == markUTF16BE {
			order = unicode.BigEndian
		}
		text, _ = unicode.UTF16(order, unicode.IgnoreBOM).NewEncoder().Bytes(text) // UTF-16 holds every character
	}
	return append([]byte(m), text...)
}

// An Error is the first place at which a file is not text.
type Error struct {
	// Offset is in bytes of the decoded text. Line and Column count from 1, the latter in characters.
	Offset, Line, Column int
	// Message gives the cause and the cure, with no full stop after them.
	Message string
	// Unmarked says that the file has no byte order mark, so that naming its encoding is a cure too.
	Unmarked bool
	// File holds the bytes that were to be decoded.
	File []byte
}

func (e *Error) Error() string {
	return fmt.Sprintf("line %d, character %d: %s", e.Line, e.Column, e.Message)
}

// Decode returns a file as UTF-8 with no mark. The text may share the file's memory.
//
// Its error is an [*Error], and comes with as much text as could be made: bytes that are
// not UTF-8 stay as they are, and what is damaged in another encoding becomes U+FFFD.
func Decode(file []byte) ([]byte, error) { return DecodeAs(file, nil) }

// DecodeAs is Decode for a file in a named encoding, or in UTF-8 if that is nil. A mark overrules it.
func DecodeAs(file []byte, named encoding.Encoding) ([]byte, error) {
	mark, text := MarkOf(file), file
	if named == unicode.UTF8 || mark != "" {
		named = nil
	}
	if named != nil || mark != "" { // otherwise there is nothing to convert, and no need of a copy
		decoder := transform.Transformer(transform.Nop)
		if named != nil {
			decoder = named.NewDecoder()
		}
		text, _, _ = transform.Bytes(unicode.BOMOverride(decoder), file) // decoders replace what they can't read
	}
	refuse := func(at int, message string) ([]byte, error) {
		line, column := place(text[:at])
		return text, &Error{at, line, column, message, mark == "", file}
	}
	// A file may hold U+FFFD itself, and then it comes back from its text.
	switch replaced := bytes.Index(text, []byte("\ufffd")); {
	case replaced < 0:
	case mark.IsUTF16() && !bytes.Equal(mark.Encode(text), file):
		return refuse(replaced, "this UTF-16 text is damaged or cut short. Save or copy it again")
	case named != nil:
		if again, _ := named.NewEncoder().Bytes(text); !bytes.Equal(again, file) {
			return refuse(replaced, "this character is not in the encoding that was named. Save the file as UTF-8")
		}
	}
	if at := bytes.IndexByte(text, 0); at >= 0 {
		return refuse(at, "this file holds zero bytes, so it is binary, UTF-32, or UTF-16 without a byte order mark. Save it as UTF-8")
	}
	switch {
	case utf8.Valid(text):
		return text, nil
	case mark != "":
		return refuse(firstInvalid(text), "this character is not UTF-8, though the file says that it is. Type it again, and save the file as UTF-8")
	default:
		return refuse(firstInvalid(text), "this character is not UTF-8, so the file may be in an older encoding. Save it as UTF-8")
	}
}

func firstInvalid(text []byte) int {
	for at := 0; ; {
		r, size := utf8.DecodeRune(text[at:])
		if r == utf8.RuneError && size <= 1 {
			return at
		}
		at += size
	}
}

// place returns the line and the column that follow a text, with any line ends.
func place(before []byte) (line, column int) {
	count := func(end string) int { return bytes.Count(before, []byte(end)) }
	return 1 + count("\n") + count("\r") - count("\r\n"), 1 + utf8.RuneCount(before[bytes.LastIndexAny(before, "\r\n")+1:])
}
