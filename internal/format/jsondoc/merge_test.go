package jsondoc

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

func mergeTexts(base, mine, theirs string, theirsAt ...bool) (merged, clashes string) {
	file, found := Merge(Parse("", []byte(base)), Parse("", []byte(mine)), Parse("", []byte(theirs)), theirsAt)
	var places []string
	for _, c := range found {
		places = append(places, cmp.Or(c.Mine, c.Theirs).Pointer().String())
	}
	return string(file), strings.Join(places, " ")
}

func TestDifferentChangesMergeAndEveryOtherByteStays(t *testing.T) {
	for name, c := range map[string][4]string{
		"two fields":          {`{"a":1.0 , "b": 2, "c": 1e3}`, `{"a":5 , "b": 2, "c": 1e3}`, `{"a":1.0 , "b": 6, "c": 1e3}`, `{"a":5 , "b": 6, "c": 1e3}`},
		"the same change":     {`{"a": 1, "b": 2}`, `{"a": 3, "b": 2}`, `{"a": 3.0, "b": 4}`, `{"a": 3.0, "b": 4}`},
		"two new fields":      {`{}`, `{"a": 1}`, `{"b": 2}`, `{"a": 1, "b": 2}`},
		"one new component":   {`{"c": {}}`, `{"c": {"armor": {"a": 1}}}`, `{"c": {"armor": {"a": 1, "b": 2}}}`, `{"c": {"armor": {"a": 1, "b": 2}}}`},
		"removed and added":   {`{"a": 1, "b": 2}`, `{"a": 1, "c": 3, "b": 2}`, `{"b": 2}`, `{"c": 3, "b": 2}`},
		"all removed":         {`{"a": 1, "b": 2,}`, `{"a": 1,}`, `{"b": 2,}`, `{}`},
		"put in order":        {`{"b": 1, "a": 2}`, `{"a": 2, "b": 1}`, `{"b": 7, "a": 2}`, `{"a": 2, "b": 7}`},
		"laid out anew":       {`{"a":1,"b":[1,2]}`, `{"a":1,"b":[1,3]}`, "{\n  \"a\": 1,\n  \"b\": [1, 2]\n}\n", "{\n  \"a\": 1,\n  \"b\": [1,3]\n}\n"},
		"comments":            {"{\n\t\"a\": 1 // one\n}", "// top\n{\n\t\"a\": 1, // one\n\t\"b\": 2\n}", "{\n\t// why\n\t\"a\": 1 // uno\n}", "// top\n{\n\t// why\n\t\"a\": 1, // uno\n\t\"b\": 2\n}"},
		"one comment twice":   {"{\"a\": 1 // x\n}", "{\"a\": 1 // y\n}", "{\"a\": 1 // z\n}", "{\"a\": 1 // z // y\n}"},
		"a comment in a line": {`{"a": 1}`, `{"a": 1, "b": 2}`, "{\"a\": 1 // c\n}", "{\"a\": 1, // c\n \"b\": 2\n}"},
		"a mark and line ends": {"{\n \"a\": 1\n}\n", "{\n \"a\": 1,\n \"b\": {\n  \"c\": 2\n }\n}\n", "\ufeff{\r\n \"a\": 1\r\n}\r\n",
			"\ufeff{\r\n \"a\": 1,\r\n \"b\": {\r\n  \"c\": 2\r\n }\r\n}\r\n"},
		"an item that shifted": {`[{"n": 1}, {"n": 2}]`, `[{"n": 1}, {"n": 2, "m": 5}]`, `[{"n": 0}, {"n": 1}, {"n": 2}, {"n": 3}]`, `[{"n": 0}, {"n": 1}, {"n": 2, "m": 5}, {"n": 3}]`},
		"one item's fields":    {`[{"n": 1, "m": 1}]`, `[{"n": 2, "m": 1}]`, `[{"n": 1, "m": 2}]`, `[{"n": 2, "m": 2}]`},
		"new items":            {`["a"]`, `["a", "b", "c"]`, `["a", "d", "b"]`, `["a", "d", "b", "c"]`},
		"removed items":        {`[[1, 1], [2, 2], [3, 3]]`, `[[2, 2], [3, 3]]`, `[[1, 1], [2, 2]]`, `[[2, 2]]`},
		"rows of tiles":        {"[\n\"..\",\n\"ab\",\n\"..\"]", "[\n\"ab\",\n\"..\",\n\"..\"]", "[\n\"..\",\n\"ab\",\n\"cc\"]", "[\n\"ab\",\n\"..\",\n\"cc\"]"},
	} {
		if got, clashes := mergeTexts(c[0], c[1], c[2]); got != c[3] || clashes != "" {
			t.Errorf("%s: got %q with clashes at %q, want %q", name, got, clashes, c[3])
		}
	}
}

func TestAClashIsNeverGuessedAt(t *testing.T) {
	for name, c := range map[string]struct{ base, mine, theirs, at string }{
		"one field":           {`{"a": 1}`, `{"a": 2}`, `{"a": 3}`, "/a"},
		"one new field":       {`{}`, `{"a": 2}`, `{"a": 3}`, "/a"},
		"changed and removed": {`{"a": {"b": 1}}`, `{"a": {"b": 2}}`, `{}`, "/a"},
		"removed and changed": {`{"a": 1}`, `{}`, `{"a": null}`, "/a"},
		"a point":             {`{"at": [1, 1]}`, `{"at": [2, 1]}`, `{"at": [1, 2]}`, "/at"},
		"inside an item":      {`[{"n": 1}]`, `[{"n": 2}]`, `[{"n": 3}]`, "/0/n"},
		"an item removed":     {`{"w": [{"n": 1}, {"n": 2}]}`, `{"w": [{"n": 5}, {"n": 2}]}`, `{"w": [{"n": 2}]}`, "/w"},
		"both moved":          {`{"w": ["a", "b", "c"]}`, `{"w": ["b", "a", "c"]}`, `{"w": ["b", "c", "a"]}`, "/w"},
		"resized twice":       {"{\"t\": [\n\"..\"]}", "{\"t\": [\n\"..\",\n\"aa\"]}", "{\"t\": [\n\"..\",\n\"bb\"]}", "/t"},
	} {
		mine, at := mergeTexts(c.base, c.mine, c.theirs)
		theirs, _ := mergeTexts(c.base, c.mine, c.theirs, true)
		if at != c.at || mine != c.mine || theirs != c.theirs {
			t.Errorf("%s: clashes at %q, and the choice is of %s and %s", name, at, mine, theirs)
		}
	}
	if got, _ := mergeTexts(`{"a": 1, "b": 1, "c": 1}`, `{"a": 2, "b": 2, "c": 1}`, `{"a": 3, "b": 3, "c": 3}`, false, true); got != `{"a": 2, "b": 3, "c": 3}` {
		t.Errorf("one of each gave %s", got)
	}
	for _, broken := range []string{``, `{"a": `, `{"a": 1, "a": 2}`} {
		if got, _ := mergeTexts(`{}`, `{"b": 1}`, broken); got != "" {
			t.Errorf("%q merged into %s", broken, got)
		}
	}
}

// One side shuffles, adds and removes items, and the other edits one.
func TestAnEditNeverLandsOnAnotherItem(t *testing.T) {
	gen, merges := rand.New(rand.NewPCG(1, 2)), 0
	for range 2000 {
		var base []string
		for id := range 1 + gen.IntN(6) {
			base = append(base, fmt.Sprintf(`{"id": %d}`, id))
		}
		edited, mine, theirs := gen.IntN(len(base)), slices.Clone(base), slices.Clone(base)
		mine[edited] = fmt.Sprintf(`{"id": %d, "mine": %[1]d}`, edited)
		for range gen.IntN(3) {
			i, j := gen.IntN(len(theirs)), gen.IntN(len(theirs))
			theirs[i], theirs[j] = theirs[j], theirs[i]
		}
		if i := gen.IntN(len(theirs)); gen.IntN(2) == 0 {
			theirs = slices.Insert(theirs, i, `{"id": 9}`)
		} else {
			theirs = slices.Delete(theirs, i, i+1)
		}
		list := func(items []string) string { return "[" + strings.Join(items, ", ") + "]" }
		got, clashes := mergeTexts(list(base), list(mine), list(theirs))
		if got == list(mine) && strings.Replace(list(theirs), base[edited], mine[edited], 1) != got && clashes == "" {
			continue // the whole list clashed, and its pointer is empty
		}
		merges++
		if !slices.Contains(theirs, base[edited]) || got != strings.Replace(list(theirs), base[edited], mine[edited], 1) {
			t.Fatalf("%s and %s merged into %s", list(mine), list(theirs), got)
		}
	}
	if merges < 800 {
		t.Errorf("only %d merged", merges)
	}
}

func TestCompareFindsTheSmallestDifferences(t *testing.T) {
	from := Parse("", []byte(`{"a": 1.0, "b": {"c": 1, "d": 2}, "w": [{"n": 1}, {"n": 2}, {"n": 3}], "at": [1, 2], "tags": ["x"]}`))
	to := Parse("", []byte(`{"b": {"d": 3, "e": 1}, "a": 1, "w": [{"n": 0}, {"n": 1}, {"n": 2}, {"n": 4}], "at": [1, 3], "tags": ["x", "y"]}`))
	var got []string
	for _, d := range Compare(from.Root, to.Root) {
		got = append(got, d.From.Pointer().String()+">"+d.To.Pointer().String())
	}
	if want := "/b/d>/b/d >/b/e /b/c> >/w/0 /w/2/n>/w/3/n /at>/at /tags>/tags"; strings.Join(got, " ") != want {
		t.Errorf("got %v", got)
	}
}

func FuzzMergeKeepsTheValuesOfASideThatChangedAlone(f *testing.F) {
	f.Add(`{"a": [1], /* c */ "b": [{"x": 1}, "y"],}`, "{ // c\n\"a\": {} , \"b\": [\"y\", {\"x\": 2}]}")
	f.Fuzz(func(t *testing.T, base, mine string) {
		b, m := Parse("", []byte(base)), Parse("", []byte(mine))
		if len(b.Faults)+len(m.Faults) > 0 {
			return
		}
		file, clashes := Merge(b, m, Parse("", []byte(Format(b.Root))), nil)
		if merged := Parse("", file); file == nil || len(clashes) > 0 || !sameValue(merged.Root, m.Root) {
			t.Errorf("got %q, with %d clashes", file, len(clashes))
		}
	})
}
