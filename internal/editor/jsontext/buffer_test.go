package jsontext

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/google/go-cmp/cmp"

	"github.com/towersmith/towersmith/internal/format/jsondoc"
)

func wide(text string) string {
	var file []byte
	for _, unit := range utf16.Encode([]rune(text)) {
		file = append(file, byte(unit), byte(unit>>8))
	}
	return string(file)
}

func TestTypingKeepsTheEncodingTheLineEndsAndTheIndentation(t *testing.T) {
	for name, saved := range map[string]func(string) string{
		"plain":     func(text string) string { return text },
		"BOM":       func(text string) string { return "\ufeff" + text },
		"CRLF":      strings.NewReplacer("\n", "\r\n").Replace,
		"CR":        strings.NewReplacer("\n", "\r").Replace,
		"tabs":      strings.NewReplacer("  ", "\t").Replace,
		"UTF-16":    func(text string) string { return wide("\ufeff" + text) },
		"bad bytes": strings.NewReplacer("é", "\xe9").Replace,
	} {
		b := New([]byte(saved("{\n  \"é\": {\n  }\n}\n")))
		b.MoveDown(1, false)
		b.Move(LineEnd, false)
		b.Enter()
		b.Type("\"a\": \"🙂\",\r\n//")
		if got, want := string(b.File()), saved("{\n  \"é\": {\n    \"a\": \"🙂\",\n//\n  }\n}\n"); got != want {
			t.Errorf("%s: got %q, want %q", name, got, want)
		}
	}
}

func TestAnEmptiedFileIsStillAFile(t *testing.T) {
	b := New([]byte("x"))
	b.Delete(Right)
	if b.File() == nil || len(b.File()) > 0 {
		t.Errorf("got %#v", b.File())
	}
}

func TestRandomEditsKeepTheLinesAndTheCursorTrue(t *testing.T) {
	pieces := []string{"\n", "\r", "\r\n", "\t", " ", "a", "\"", "\\", "//", "/*", "é", "e\u0301", "塔", "🙂", "\xff", "\xe2\x82", "\x00", "{"}
	for seed := range uint64(200) {
		gen := rand.New(rand.NewPCG(seed, 0))
		text := func(most int) (text string) {
			for range gen.IntN(most) {
				text += pieces[gen.IntN(len(pieces))]
			}
			return text
		}
		b := New([]byte("{" + text(30)))
		for range 60 {
			switch extend := gen.IntN(2) == 0; gen.IntN(8) {
			case 0:
				b.Type(text(4))
			case 1:
				b.Delete(Motion(gen.IntN(4)))
			case 2:
				b.Move(Motion(gen.IntN(8)), extend)
			case 3:
				b.MoveDown(gen.IntN(5)-2, extend)
			case 4:
				b.Enter()
			case 5:
				b.Indent(extend)
			case 6:
				b.Select(b.Word(b.OffsetAt(gen.IntN(5), gen.IntN(9))))
			default:
				from := gen.IntN(b.Len() + 1)
				file := b.text[:from] + text(3) + b.text[min(from+gen.IntN(4), b.Len()):]
				b.Follow([]byte(file))
				if string(b.File()) != file {
					t.Fatalf("seed %d: followed %q to %q", seed, file, b.File())
				}
			}
			if want := New(b.File()).starts; !slices.Equal(b.starts, want) {
				t.Fatalf("seed %d: %q has lines at %v, not %v", seed, b.text, want, b.starts)
			}
			if at := b.OffsetOf(b.Place()); at != b.Cursor() {
				t.Fatalf("seed %d: the cursor is at %d of %q, and its place at %d", seed, b.Cursor(), b.text, at)
			}
			b.Row(gen.IntN(b.Lines()), gen.IntN(4), 20)
			b.TokenEnd(b.Cursor())
		}
	}
}

func TestTheCursorStaysWithItsTextThroughAnOutsideEdit(t *testing.T) {
	b := New([]byte("{\n  \"a\": 1,\n  \"b\": 2\n}"))
	b.Select(b.Word(b.OffsetOf(3, 8)))
	end := b.Follow([]byte("{\n  \"a\": 1000,\n  \"b\": 2\n}"))
	if b.Selected() != "2" || end != b.OffsetOf(2, 12) {
		t.Errorf("%q is selected, and the change ends at %d", b.Selected(), end)
	}
}

func TestARowStaysOnTheGrid(t *testing.T) {
	got := New([]byte("\t\"a\": \"塔\xffx\", 1.5 // no")).Row(0, 0, 80)
	want := []Run{
		{4, `"a"`, Name}, {7, ": ", Plain}, {9, `"`, String}, {10, "塔", String}, {12, "\ufffd", Unreadable}, {13, `x"`, String},
		{15, ", ", Plain}, {17, "1.5 ", Literal}, {21, "// no", Comment},
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestRemediesMendWhatCannotBeTyped(t *testing.T) {
	const conflict = "{\r\n<<<<<<< HEAD\r\n\"a\": 1\r\n||||||| base\r\n\"a\": 0\r\n=======\r\n\"a\": 2\r\n>>>>>>> theirs\r\n}"
	for file, want := range map[string][]string{
		"":                            {"{}\n"},
		"\ufeff \r\n":                 {"\ufeff{}\r\n"},
		conflict:                      {"{\r\n\"a\": 1\r\n}", "{\r\n\"a\": 2\r\n}"},
		"{\n<<<<<<< HEAD\n\"a\": 1\n": nil,
		`{"a": }`:                     nil,
	} {
		var got []string
		for _, fix := range New([]byte(file)).QuickFixes() {
			got = append(got, string(fix.File()))
			if err := jsondoc.Parse("f", fix.File()).Err(); err != nil {
				t.Errorf("%q: %s leaves %v", file, fix.Label, err)
			}
		}
		if !slices.Equal(got, want) {
			t.Errorf("%q: got %q, want %q", file, got, want)
		}
	}
}

func TestOnlyAFileThatDoesNotSayItsEncodingNeedsOne(t *testing.T) {
	for file, want := range map[string]bool{"caf\xe9": true, wide("{}"): true, "café": false, wide("\ufeff{}"): false, "\ufeffcaf\xe9": false} {
		if b := New([]byte(file)); b.NeedsEncoding() != want || string(b.File()) != file {
			t.Errorf("%q: got %v, and it is saved as %q", file, !want, b.File())
		}
	}
}

// BenchmarkKeyInALargeFile is a key and the rows in sight, at the end of 15 MB.
func BenchmarkKeyInALargeFile(b *testing.B) {
	for name, end := range map[string]string{"lines": "\n", "one line": ""} {
		b.Run(name, func(b *testing.B) {
			text := New([]byte(strings.Repeat(fmt.Sprintf(`  {"entity": "arrow", "at": [4.5, 4.5]},%s`, end), 375_000)))
			text.Move(Bottom, false)
			for b.Loop() {
				text.Type("1")
				left := max(text.CellOf(text.Cursor())-40, 0)
				for line := max(text.Lines()-30, 0); line < text.Lines(); line++ {
					text.Row(line, left, 80)
				}
			}
		})
	}
}
