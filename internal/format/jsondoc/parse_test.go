package jsondoc

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/tailscale/hujson"
)

// agreeWithHujson holds the parser to another's: the same verdict, values and places.
func agreeWithHujson(t *testing.T, text []byte) {
	t.Helper()
	d := Parse("f", text)
	if _, deep := prescan(text); deep >= 0 || d.decode(text) != nil || d.bom != "" {
		return
	}
	input := append(bytes.ReplaceAll(text, []byte("\r"), []byte("\n")), '\n') // hujson ends a comment only at "\n"
	want, err := hujson.Parse(input)
	if (err == nil) != (d.Root != nil) {
		t.Fatalf("%q: got %v, and hujson %v", text, d.Err(), err)
	}
	var compare func(n *Node, v *hujson.Value)
	compare = func(n *Node, v *hujson.Value) {
		var children []*hujson.Value
		var keys []string
		switch value := v.Value.(type) {
		case hujson.Literal:
			if n.Text != value.String() {
				t.Fatalf("%q: read %q, not %q", text, n.Text, value.String())
			}
		case *hujson.Array:
			for i := range value.Elements {
				children, keys = append(children, &value.Elements[i]), append(keys, "")
			}
		case *hujson.Object:
			for i, member := range value.Members {
				if name, _ := member.Name.Value.(hujson.Literal); !slices.Contains(keys, name.String()) {
					children, keys = append(children, &value.Members[i].Value), append(keys, name.String())
				}
			}
		}
		if n.Start != v.StartOffset || n.End != v.EndOffset || len(n.Children) != len(children) || d.Root.At(n.Pointer()) != n {
			t.Fatalf("%q: %s is at %d to %d with %d children, not at %d to %d with %d", text, n.Pointer(), n.Start, n.End, len(n.Children), v.StartOffset, v.EndOffset, len(children))
		}
		for i, child := range n.Children {
			compare(child, children[i])
			if child.Key != keys[i] {
				t.Fatalf("%q: read the key %q, not %q", text, child.Key, keys[i])
			}
		}
	}
	if err == nil {
		compare(d.Root, &want)
	}
}

const everyForm = `{"a": [1, -0.5e+3, 10, true, null, [], {},], // b
	"é\n\u0061": {"c": "\"", "c": [[0], [false]], /* d */ "": 1E9,}}`

func TestTheParserAgreesWithHujson(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	bits := strings.Split("{ } [ ] , : \" \\ / * // /* */ \n \r \t 0 1 . - + e x null \u2028 \"c\": 1e999", " ")
	var many strings.Builder
	for i := range 40 {
		fmt.Fprintf(&many, `"%d":%d,`, i%30, i)
	}
	agreeWithHujson(t, []byte("{"+many.String()+"}"))
	for range 30000 {
		text := []byte(everyForm)
		for range random.IntN(3) {
			at := random.IntN(len(text) + 1)
			text = slices.Replace(text, at, min(at+random.IntN(3), len(text)), []byte(bits[random.IntN(len(bits))])...)
		}
		if random.IntN(8) == 0 {
			text = text[:random.IntN(len(text))]
		}
		agreeWithHujson(t, text)
	}
}

func FuzzParserAgainstHujson(f *testing.F) {
	f.Add([]byte(everyForm))
	f.Fuzz(agreeWithHujson)
}

func TestParsingAllocatesOnceForAllValues(t *testing.T) {
	text := []byte("[" + strings.Repeat(`{"a": [1, "b"]},`, 1000) + "]")
	if n := testing.AllocsPerRun(3, func() { Parse("", text) }); n > 8 {
		t.Errorf("it made %v allocations", n)
	}
}

func TestReadingStopsAfterAThousandFaults(t *testing.T) {
	if d := Parse("", []byte("["+strings.Repeat("1e999,", maxFaults)+"]")); d.Root == nil || len(d.Faults) != maxFaults {
		t.Errorf("at the limit there are %d faults", len(d.Faults))
	}
	d := Parse("", []byte("["+strings.Repeat("1e999,", 2*maxFaults)+"]"))
	if d.Root != nil || len(d.Faults) != maxFaults+1 || !strings.Contains(d.Faults[maxFaults].Message, "was not read") {
		t.Errorf("past the limit there are %d faults", len(d.Faults))
	}
}
