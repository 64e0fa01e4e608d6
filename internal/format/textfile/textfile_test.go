package textfile_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/towersmith/towersmith/internal/format/textfile"
	"github.com/towersmith/towersmith/internal/format/textfile/encodings"
)

func decode(t *testing.T, file, name string) (string, error) {
	t.Helper()
	named, err := encodings.Lookup(name)
	if err != nil {
		t.Fatal(err)
	}
	text, err := textfile.DecodeAs([]byte(file), named)
	return string(text), err
}

func TestAFileIsWhatItsMarkOrItsNamedEncodingSays(t *testing.T) {
	for _, c := range []struct{ file, name, want string }{
		{"", "", ""}, {"é\ufffd", "", "é\ufffd"}, {"\ufeffé", "", "é"}, {"\xff\xfe", "", ""},
		{"\xff\xfe\xe9\x00\xfd\xff", "", "é\ufffd"}, {"\xfe\xff\x00\xe9", "", "é"},
		{"\xcb\xf3\xf7\xed\xe8\xea", "windows-1251", "Лучник"}, {"\xa3ucznik", "CP1250", "Łucznik"}, {"\x8b\x7c", "shift_jis", "弓"},
		{"\xe9\x00", "utf-16le", "é"}, {"é", "utf-8", "é"}, {"\ufeffé", "windows-1251", "é"},
	} {
		if got, err := decode(t, c.file, c.name); got != c.want || err != nil {
			t.Errorf("%q as %q: got %q, %v; want %q", c.file, c.name, got, err, c.want)
		}
		if got := textfile.MarkOf([]byte(c.file)).Encode([]byte(c.want)); c.name == "" && (string(got) != c.file || got == nil) {
			t.Errorf("%q is saved as %q", c.file, got)
		}
	}
}

func TestWhatIsNotTextIsRefusedWithItsPlace(t *testing.T) {
	for _, c := range []struct {
		file, name, want string
		unmarked         bool
	}{
		{"a\r\nb\rc\né\xe9", "", "line 4, character 2: this character is not UTF-8, so", true},
		{"\xe9", "utf-8", "line 1, character 1: this character is not UTF-8, so", true},
		{"\ufeffa\xe9", "windows-1252", "line 1, character 2: this character is not UTF-8, though", false},
		{"a\x00b\x00", "", "line 1, character 2: this file holds zero bytes", true},
		{"\xff\xfea\x00b", "", "line 1, character 2: this UTF-16 text is damaged", false},
		{"a\x8b", "shift_jis", "line 1, character 2: this character is not in the encoding", true},
	} {
		_, err := decode(t, c.file, c.name)
		if fault, ok := errors.AsType[*textfile.Error](err); !ok || !strings.HasPrefix(err.Error(), c.want) || fault.Unmarked != c.unmarked {
			t.Errorf("%q as %q: got %#v, want %q", c.file, c.name, err, c.want)
		}
	}
}

func TestEachEncodingOnOfferIsKnown(t *testing.T) {
	for _, choice := range encodings.Usual() {
		if found, err := encodings.Lookup(choice.Name); found == nil {
			t.Errorf("%s: %v", choice.Name, err)
		}
	}
	for _, name := range []string{"russian", "iso-2022-kr"} {
		if _, err := encodings.Lookup(name); err == nil {
			t.Errorf("%s is taken for an encoding", name)
		}
	}
}
