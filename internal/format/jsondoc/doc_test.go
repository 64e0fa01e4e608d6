package jsondoc

import (
	"bytes"
	"strings"
	"testing"
)

func TestFaultsNameTheCauseAndThePlace(t *testing.T) {
	for _, c := range []struct{ name, text, want string }{
		{"empty", "", "f:1:1: This file is empty"},
		{"only a comment", "// later\n", "f:1:1: This file is empty"},
		{"missing comma", "{\n  \"a\": 1\n  \"b\": 2\n}", "f:3:3: A comma is missing"},
		{"missing colon", `{"a" 1}`, "f:1:6: A colon is missing"},
		{"columns count characters", `{"гоблин": 1 "b": 2}`, "f:1:14: A comma is missing"},
		{"old Mac line ends", "{\r  // note\r  \"a\": 1\r  \"b\": 2\r}", "f:4:3: A comma is missing"},
		{"cut short", "{\"a\": [1, 2\n\n", "f:1:12: The file ends too early"},
		{"open comment", `{"a": 1 /* b`, "f:1:9: This comment is never closed"},
		{"open text", "{\"a\": \"b,\n\"c\": 1}", "f:1:7: This text lacks its closing quote"},
		{"curly quotes", `{“a”: 1}`, "f:1:2: Text needs straight double quotes"},
		{"no-break space", "{\"a\":\u00a01}", "f:1:6: There is an invisible character (U+00A0)"},
		{"decimal comma", `{"a": 1,5}`, "f:1:9: 1,5 has a comma in it"},
		{"bare word", `{"a": True}`, "f:1:7: True is not a value"},
		{"bare point", `{"a": .5}`, "f:1:7: .5 is not a number"},
		{"wrong bracket", `{"a": [1}`, "f:1:9: This } does not match"},
		{"extra bracket", `{"a": 1}}`, "f:1:9: There is more text"},
		{"conflict", "{\n<<<<<<< HEAD\n", "f:2:1: This file has an unresolved git merge conflict"},
		{"repeated key", "{\n\"a\": 1,\n\"\\u0061\": 2}", `f:3:1: "a" is written twice, on lines 2 and 3`},
		{"endless number", `{"a": 1e999999999}`, "f:1:7: The number 1e999999999 is too large"},
		{"Windows-1252", "{\"a\": \"caf\xe9\"}", "f:1:11: This character is not UTF-8"},
		{"UTF-16 with no mark", "{\x00}\x00", "f:1:2: This file holds zero bytes"},
		{"UTF-16 cut short", "\xff\xfe{\x00}", "f:1:2: This UTF-16 text is damaged"},
		{"too deep", strings.Repeat("[", 8<<20), "f:1:65: This is nested more than 64 deep"},
		{"too large", strings.Repeat(" ", MaxBytes+1), "f:1:1: This file is larger than the limit of 16 MiB"},
		{"far into a file", strings.Repeat("\r\n", 3000) + strings.Repeat(" ", 2000) + "?", "f:3001:2001: A value belongs here"},
	} {
		t.Run(c.name, func(t *testing.T) {
			d := Parse("f", []byte(c.text))
			if len(d.Faults) != 1 || !strings.HasPrefix(d.Err().Error(), c.want) {
				t.Errorf("got %d faults, first %v; want one, %s", len(d.Faults), d.Err(), c.want)
			}
		})
	}
}

func TestReadsFilesAsPeopleSaveThem(t *testing.T) {
	deep := strings.Repeat("[", MaxDepth-1) + strings.Repeat("]", MaxDepth-1)
	for name, text := range map[string]string{
		"BOM":                    "\xef\xbb\xbf{\"a\": 1}",
		"UTF-16 LE":              "\xff\xfe{\x00\"\x00a\x00\"\x00:\x001\x00}\x00",
		"UTF-16 BE":              "\xfe\xff\x00{\x00\"\x00a\x00\"\x00:\x001\x00}",
		"last comment unended":   `{"a": 1,} // done`,
		"brackets in text":       `{"a": 1, "b": "\"` + strings.Repeat("[", 99) + `" /* ` + strings.Repeat("{", 99) + ` */}`,
		"as deep as is allowed":  `{"a": 1, "b": ` + deep + `}`,
		"markers inside comment": "{\"a\": 1 /*\n=======\n*/}",
	} {
		d := Parse(name, []byte(text))
		if d.Err() != nil || d.Root.Get("a").Num != 1 || string(d.Bytes()) != text {
			t.Errorf("%s: error %v, saved as %q", name, d.Err(), d.Bytes())
		}
	}
}

func FuzzParseAndEdit(f *testing.F) {
	f.Add([]byte("// c\n{\"a\": [1, 2,], /* b */ \"b\": {}\r\n}"))
	f.Add([]byte("\xff\xfe{\x00}\x00"))
	f.Add([]byte(`{"a": 1, "b": 2, "a": 3}`))
	f.Fuzz(func(t *testing.T, file []byte) {
		d := Parse("f", file)
		if d.Root == nil {
			if d.Err() == nil {
				t.Fatal("no value and no fault")
			}
			return
		}
		if !bytes.Equal(d.Bytes(), file) {
			t.Fatalf("saved as %q", d.Bytes())
		}
		if !d.Root.Is(Object) {
			return
		}
		added, err := d.Set(Pointer{"new"}, &Node{Kind: Number, Text: "7"})
		if err != nil || added.Root.Get("new").Num != 7 {
			t.Fatalf("adding: %v", err)
		}
		for _, member := range d.Root.Children {
			if _, err := d.Remove(Pointer{member.Key}); err != nil {
				t.Fatalf("removing %q: %v", member.Key, err)
			}
		}
	})
}
