package jsondoc

import (
	"bytes"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
)

// A form is one way of saving text, known by its byte order mark.
type form struct {
	mark  string
	utf16 encoding.Encoding // nil for UTF-8
}

var markedForms = []form{
	{mark: "\xef\xbb\xbf"},
	{mark: "\xff\xfe", utf16: unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM)},
	{mark: "\xfe\xff", utf16: unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM)},
}

// decode fills in d's text and form from a file's bytes.
func (d *Doc) decode(file []byte) *Fault {
	for _, f := range markedForms {
		if body, ok := bytes.CutPrefix(file, []byte(f.mark)); ok {
			d.form, file = f, body
			break
		}
	}
	d.text = file
	if d.form.utf16 != nil {
		text, err := d.form.utf16.NewDecoder().Bytes(file)
		d.text = text
		// A broken pair decodes to U+FFFD, and would be saved as other bytes.
		if err != nil || !bytes.Equal(d.encode(text)[len(d.form.mark):], file) {
			return d.fault(max(bytes.IndexRune(text, utf8.RuneError), 0), "This UTF-16 text is damaged or cut short.")
		}
	}
	if at := bytes.IndexByte(d.text, 0); at >= 0 {
		return d.fault(at, "This file holds zero bytes, so it is binary, UTF-32, or UTF-16 without a byte order mark. Save it as UTF-8.")
	}
	if utf8.Valid(d.text) {
		return nil
	}
	at := 0
	for {
		r, size := utf8.DecodeRune(d.text[at:])
		if r == utf8.RuneError && size == 1 {
			return d.fault(at, "This character is not UTF-8: the file may be in an older encoding such as Windows-1252. Save it as UTF-8.")
		}
		at += size
	}
}

// encode turns valid UTF-8 into the form that d was saved in.
func (d *Doc) encode(text []byte) []byte {
	if d.form.utf16 != nil {
		text, _ = d.form.utf16.NewEncoder().Bytes(text) // UTF-16 holds every character
	}
	return append([]byte(d.form.mark), text...)
}
