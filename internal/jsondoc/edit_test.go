package jsondoc

import (
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func mustValue(t *testing.T, text string) *Node {
	t.Helper()
	value, err := ParseValue(text)
	if err != nil {
		t.Fatal(err)
	}
	return value
}

func TestEditsChangeOnlyTheirOwnText(t *testing.T) {
	const remove = ""
	for _, c := range []struct{ name, before, pointer, value, after string }{
		{"replace", `{ "a" : 1.0 , /* c */ "b":2.50 }`, "/a", "3", `{ "a" : 3 , /* c */ "b":2.50 }`},
		{"same value", `{"a": [1,2], "b": "\u0061"}`, "/a", "[1, 2]", `{"a": [1,2], "b": "\u0061"}`},
		{"add in line", `{"a": 1}`, "/b/c", "2", `{"a": 1, "b": {"c": 2}}`},
		{"add below a comment", "{\n\t\"a\": 1 // one\n}", "/b/c", "2", "{\n\t\"a\": 1, // one\n\t\"b\": {\n\t\t\"c\": 2\n\t}\n}"},
		{"trailing commas", "{\r\n    \"a\": 1,\r\n}\r\n", "/b", "[1,2]", "{\r\n    \"a\": 1,\r\n    \"b\": [1, 2],\r\n}\r\n"},
		{"first field", "{}\n", "/a", "1", "{\n  \"a\": 1\n}\n"},
		{"through null", "{\n  \"a\": null\n}", "/a/b", "1", "{\n  \"a\": {\n    \"b\": 1\n  }\n}"},
		{"append", "{\n  \"a\": []\n}", "/a/-", "[0,1]", "{\n  \"a\": [\n    [0, 1]\n  ]\n}"},
		{"any text", `{"a/b": ""}`, "/a~1b", Quote("<\"\\\n🏰"), `{"a/b": "<\"\\\n🏰"}`},
		{"keeps the BOM", "\xef\xbb\xbf{\"a\": 1}", "/a", "2", "\xef\xbb\xbf{\"a\": 2}"},
		{"keeps UTF-16", "\xff\xfe[\x001\x00]\x00", "/0", `"é"`, "\xff\xfe[\x00\"\x00\xe9\x00\"\x00]\x00"},
		{"remove a line", "{\r\n  \"a\": 1,\r\n  \"b\": 2\r\n}", "/a", remove, "{\r\n  \"b\": 2\r\n}"},
		{"remove the last line", "{\n  \"a\": 1, // one\n  \"b\": 2\n}", "/b", remove, "{\n  \"a\": 1 // one\n}"},
		{"remove keeps comments", "{\n  \"a\": 1, // one\n  \"b\": 2\n}", "/a", remove, "{\n  // one\n  \"b\": 2\n}"},
		{"remove in line", `[1, 2, 3]`, "/1", remove, `[1, 3]`},
		{"remove last in line", `[1, 2, 3]`, "/2", remove, `[1, 2]`},
		{"remove the only one", "{\n  \"a\": 1\n}", "/a", remove, "{}"},
	} {
		t.Run(c.name, func(t *testing.T) {
			pointer, _ := ParsePointer(c.pointer)
			d, err := Parse("f", []byte(c.before)), error(nil)
			if c.value == remove {
				d, err = d.Remove(pointer)
			} else {
				d, err = d.Set(pointer, mustValue(t, c.value))
			}
			if err != nil {
				t.Fatal(err)
			}
			if got := string(d.Bytes()); got != c.after {
				t.Errorf("got  %q\nwant %q", got, c.after)
			}
		})
	}
}

func TestImpossibleEditsAreRefused(t *testing.T) {
	d := Parse("f", []byte(`{"a": [1], "b": 2}`))
	for text, want := range map[string]string{
		"/a/5":                           "has no item",
		"/b/c":                           `has no "c" inside`,
		strings.Repeat("/x", MaxDepth+1): "nested more than 64",
	} {
		pointer, _ := ParsePointer(text)
		if _, err := d.Set(pointer, mustValue(t, "1")); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", text, err, want)
		}
	}
}

// Random edits of a list in odd layouts must match the same edits of a slice,
// and lose no comment.
func TestRandomEditsMatchAModel(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	blanks := []string{"", " ", "\n  ", "\r\n\t", " /* note, ] */ ", " // note, ]\n"}
	blank := func() string { return blanks[random.IntN(len(blanks))] }
	for range 1000 {
		model, text := []any{}, "["
		for i, n := 0, random.IntN(4); i < n; i++ {
			model, text = append(model, float64(i)), text+blank()+strconv.Itoa(i)+blank()
			if i < n-1 || random.IntN(2) == 0 {
				text += ","
			}
		}
		text += blank() + "]"
		d, err := Parse("f", []byte(text)), error(nil)
		for step := 10; step < 16; step++ {
			i, j := random.IntN(len(model)+1), random.IntN(len(model)+1)
			switch {
			case i < j && j < len(model):
				d, err = d.Swap(nil, i, j)
				model[i], model[j] = model[j], model[i]
			case i < len(model) && random.IntN(2) == 0:
				d, err = d.Remove(Pointer{strconv.Itoa(i)})
				model = slices.Delete(model, i, i+1)
			default:
				d, err = d.Insert(nil, i, mustValue(t, strconv.Itoa(step)))
				model = slices.Insert(model, i, any(float64(step)))
			}
			if err != nil {
				t.Fatalf("%q: %v", text, err)
			}
			if diff := cmp.Diff(any(model), d.Root.Plain()); diff != "" || strings.Count(string(d.Bytes()), "note") != strings.Count(text, "note") {
				t.Fatalf("%q became %q\n%s", text, d.Bytes(), diff)
			}
		}
	}
}
