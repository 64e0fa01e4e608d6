package schema

import "github.com/towersmith/towersmith/internal/format/jsondoc"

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
