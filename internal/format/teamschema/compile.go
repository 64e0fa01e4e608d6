package teamschema

import (
	"errors"
	"io"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/santhosh-tekuri/jsonschema/v5"

	"github.com/towersmith/towersmith/internal/format/jsondoc"
	"github.com/towersmith/towersmith/internal/format/xslices"
)

const address = "towersmith:///team.json"

// compile returns the validator of a tree, or nil. It takes out the defaults and examples that their own schemas refuse.
func (in *inliner) compile(root *jsondoc.Node) *jsonschema.Schema {
	compiler := jsonschema.NewCompiler()
	compiler.Draft = jsonschema.Draft2020
	compiler.LoadURL = func(string) (io.ReadCloser, error) { return nil, errors.New("it is not one of the project's schemas") }
	var validator *jsonschema.Schema
	err := compiler.AddResource(address, strings.NewReader(jsondoc.Compact(root)))
	if err == nil {
		validator, err = compiler.Compile(address)
	}
	if err != nil {
		in.fail(root, "This is not a usable JSON Schema: %v.", errors.Unwrap(err))
		return nil
	}
	Walk(root, nil, func(schema *jsondoc.Node, pointer jsondoc.Pointer) {
		refuses := func(value *jsondoc.Node) bool {
			if value == nil || !in.spend(value, size{bytes: breadth(schema) * (value.End - value.Start) / 8}) {
				return false
			}
			part, err := compiler.Compile(address + "#" + escaped(pointer))
			return err == nil && part.Validate(value.Plain()) != nil
		}
		var dropped []string
		if value := schema.Get("default"); refuses(value) {
			in.note(value, true, "This default breaks its own schema, so it is not used.")
			dropped = append(dropped, "default")
		}
		if refuses(schema.Get("examples").Get("0")) {
			dropped = append(dropped, "examples")
		}
		schema.Children = slices.DeleteFunc(schema.Children, func(n *jsondoc.Node) bool { return slices.Contains(dropped, n.Key) })
	})
	if in.failed {
		return nil
	}
	return validator
}

func escaped(pointer jsondoc.Pointer) string {
	return strings.Join(xslices.Map(strings.Split(pointer.String(), "/"), url.PathEscape), "/")
}

// Walk visits a tree's schema, and then each one within it.
func Walk(schema *jsondoc.Node, at jsondoc.Pointer, visit func(*jsondoc.Node, jsondoc.Pointer)) {
	if !schema.Is(jsondoc.Object) {
		return
	}
	visit(schema, at)
	for _, keyword := range schema.Children {
		switch keywords[keyword.Key] {
		case aSchema:
			Walk(keyword, at.Child(keyword.Key), visit)
		case schemaList:
			for i, child := range keyword.Children {
				Walk(child, at.Child(keyword.Key, strconv.Itoa(i)), visit)
			}
		case namedSchemas:
			for _, child := range keyword.Children {
				Walk(child, at.Child(keyword.Key, child.Key), visit)
			}
		default:
		}
	}
}

// breadth bounds the checks that a schema makes of any one value, its own or one within it.
func breadth(schema *jsondoc.Node) int {
	sum, widest := 1+len(schema.Get("enum").Items())/8, 0
	for _, keyword := range schema.Members() {
		switch shape := keywords[keyword.Key]; {
		case shape == aSchema:
			sum += breadth(keyword)
		case keyword.Key == "properties" || keyword.Key == "prefixItems": // each has a value to itself
			for _, child := range keyword.Children {
				widest = max(widest, breadth(child))
			}
		case shape == schemaList || shape == namedSchemas:
			for _, child := range keyword.Children {
				sum += breadth(child)
			}
		}
	}
	return sum + widest
}
