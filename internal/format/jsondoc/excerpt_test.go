package jsondoc_test

import (
	"strings"
	"testing"

	"github.com/towersmith/towersmith/internal/format/jsondoc"
)

func TestReorderedValuesKeepTheirComments(t *testing.T) {
	for before, after := range map[string]string{
		`[1, /* two */ 2]`:                        `[/* two */ 2, 1]`,
		"[ // all\n  1, // one\n  // two\n  2\n]": "[ // all\n  // two\n  2,\n  1 // one\n]",
		"[\n  1, // one\n  2]":                    "[\n  2,\n  1 // one\n  ]",
		"[\n  1 // one\n  , 2,\n]":                "[\n  2\n  , 1, // one\n]",
		"{\n\t\"a\": 1, // \"x\",\n\t\"b\": 2\n}": "{\n\t\"b\": 2,\n\t\"a\": 1 // \"x\",\n}",
	} {
		for _, lineEnd := range []string{"\n", "\r\n"} {
			doc, err := jsondoc.Parse("", []byte(strings.ReplaceAll(before, "\n", lineEnd))).Reorder(nil, []int{1, 0})
			if err != nil {
				t.Errorf("%q: %v", before, err)
			} else if got := string(doc.Bytes()); got != strings.ReplaceAll(after, "\n", lineEnd) {
				t.Errorf("%q gives %q", before, got)
			}
		}
	}
}
