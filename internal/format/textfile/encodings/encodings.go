// Package encodings knows encodings by name, for textfile.DecodeAs and for XML
// that declares its own.
package encodings

import (
	"fmt"
	"io"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/htmlindex"
)

// Lookup returns the encoding with any of the names that browsers know, or nil for no name.
func Lookup(name string) (encoding.Encoding, error) {
	if name == "" {
		return nil, nil
	}
	found, err := htmlindex.Get(name)
	if err != nil || found == encoding.Replacement { // which stands for those that browsers have dropped
		return nil, fmt.Errorf("there is no encoding %q. The usual ones are windows-1252, windows-1250, windows-1251, shift_jis, gbk, big5, euc-kr and utf-16le", name)
	}
	return found, nil
}

// CharsetReader is for the field of that name in an xml.Decoder. What is not valid
// in the declared encoding becomes U+FFFD.
func CharsetReader(declared string, input io.Reader) (io.Reader, error) {
	found, err := htmlindex.Get(declared)
	if err != nil {
		return nil, fmt.Errorf("unsupported charset: %q", declared)
	}
	return found.NewDecoder().Reader(input), nil
}

// A Choice is an encoding's name, the writing that it is for, and any languages that this doesn't name.
type Choice struct{ Name, Script, Languages string }

// Usual lists those that a designer is offered.
func Usual() []Choice {
	return []Choice{
		{"windows-1252", "Western European", "English, French, German, Spanish, Portuguese, Italian, Dutch, Swedish, Danish, Norwegian, Finnish"},
		{"windows-1250", "Central European", "Polish, Czech, Slovak, Hungarian, Romanian, Croatian, Slovene"},
		{"windows-1251", "Cyrillic", "Russian, Ukrainian, Belarusian, Bulgarian, Serbian"},
		{"shift_jis", "Japanese", ""}, {"gb18030", "Simplified Chinese", ""}, {"big5", "Traditional Chinese", ""}, {"euc-kr", "Korean", ""},
		{"windows-1253", "Greek", ""}, {"windows-1254", "Turkish", ""}, {"windows-1255", "Hebrew", ""}, {"windows-1256", "Arabic", "Persian, Urdu"},
		{"windows-1257", "Baltic", "Estonian, Latvian, Lithuanian"}, {"windows-1258", "Vietnamese", ""}, {"windows-874", "Thai", ""},
		{"macintosh", "Western European, Mac", ""}, {"iso-8859-2", "Central European, Unix", ""}, {"koi8-r", "Cyrillic, Unix", ""},
		{"ibm866", "Cyrillic, DOS", ""}, {"euc-jp", "Japanese, Unix", ""}, {"utf-16le", "Unicode", ""}, {"utf-16be", "Unicode, big-endian", ""},
	}
}
