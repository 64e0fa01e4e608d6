package jsondoc

import (
	"fmt"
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

// outline lists all that each node knows of itself.
func outline(n *Node) []string {
	line, column := n.Doc.Place(n.Start)
	lines := []string{fmt.Sprint(n.Pointer(), n.Kind, n.Key, n.Text, n.KeyStart, n.Start, n.End, line, column)}
	for _, child := range n.Children {
		if child.Parent != n || child.Doc != n.Doc {
			lines = append(lines, "a stray child")
		}
		lines = append(lines, outline(child)...)
	}
	return lines
}

// An edit parses only what it touches, and must end with the tree that a whole parse gives.
func TestAnEditedDocEqualsAFreshParse(t *testing.T) {
	random := rand.New(rand.NewPCG(9, 10))
	d := Parse("f", []byte("\xef\xbb\xbf{\"a\": [1, 2], // é\r\n\"b\": [{\"c\": []}],\r\n\"d\": [\"x\"]}"))
	for step := range 300 {
		list, err := Pointer{[]string{"a", "b", "d"}[random.IntN(3)]}, error(nil)
		switch n := len(d.Root.At(list).Children); {
		case n > 3:
			d, err = d.RemoveItems(list, []int{0, 2, 3})
		case n > 1 && step%2 == 0:
			d, err = d.Replace([]Change{{list.Child("1"), mustValue(t, `"ü"`)}, {list.Child("0"), mustValue(t, `{"k": [1]}`)}})
		default:
			d, err = d.Insert(list, random.IntN(n+1), mustValue(t, strconv.Itoa(step)), mustValue(t, "[true]"))
		}
		if err != nil {
			t.Fatal(err)
		}
		if diff := cmp.Diff(outline(Parse("f", d.Bytes()).Root), outline(d.Root)); diff != "" {
			t.Fatalf("%q\n%s", d.Bytes(), diff)
		}
	}
	deep := mustValue(t, strings.Repeat("[", MaxDepth-1)+strings.Repeat("]", MaxDepth-1))
	if _, err := d.Insert(Pointer{"a"}, 0, deep); err == nil {
		t.Error("an edit passed the limit on depth")
	}
}

func TestAMemberAfterARepeatedKeyCanBeRemoved(t *testing.T) {
	d, err := Parse("", []byte(`{"a": 1, "a": [2, ","], /* , */ "b": 3}`)).Remove(Pointer{"b"})
	if err != nil || string(d.Bytes()) != `{"a": 1, "a": [2, ","] /* , */}` {
		t.Errorf("got %v, %v", d, err)
	}
}
