package schema

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/towersmith/towersmith/internal/format/jsondoc"
)

// Files names every built-in schema of a whole file.
func Files() []Name { return slices.Sorted(maps.Keys(Builtin().fields)) }

// Describer returns a function that describes a place in the built-in schemas, as in "rule.json#/definitions/when".
func Describer(t *testing.T) func(ref string) *Field {
	schemas, err := readDocs(files)
	if err != nil {
		t.Fatal(err)
	}
	return func(ref string) *Field {
		file, fragment, _ := strings.Cut(ref, "#")
		pointer, _ := jsondoc.ParsePointer(fragment)
		return schemas.describe("", schemas.docs[file].Root.At(pointer))
	}
}

// Precheck gives the verdict of a built-in schema's precheck alone.
func Precheck(name Name, n *jsondoc.Node) (isValid, decided bool) {
	v := Builtin().validators[name].precheck().check(n)
	return v == valid, v != undecided
}

// PrecheckBy is Precheck for the text of another schema.
func PrecheckBy(schema string, n *jsondoc.Node) (isValid, decided bool) {
	v := newValidators(map[string]*jsondoc.Doc{"s.json": jsondoc.Parse("s.json", []byte(schema))})["s"].precheck().check(n)
	return v == valid, v != undecided
}
