package schematext

import (
	"slices"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/format/jsondoc"
	"github.com/towersmith/towersmith/internal/format/teamschema"
	"github.com/towersmith/towersmith/internal/game/describe"
	"github.com/towersmith/towersmith/schema"
)

// teamSchema returns a team's own schema of a component, in draft 7 and with room for formulas.
func teamSchema(component *schema.Field) *jsondoc.Node {
	root := Parse(component.Source)
	if root == nil { // written out, it may be nested deeper than a file can be
		return Object()
	}
	tuples, numbers := map[*jsondoc.Node]bool{}, map[*jsondoc.Node]bool{}
	teamschema.Walk(root, nil, func(part *jsondoc.Node, at jsondoc.Pointer) {
		tuples[part], numbers[part] = part.Get("prefixItems") != nil, takesFormula(component, at)
	})
	var rewrite func(n *jsondoc.Node) *jsondoc.Node
	rewrite = func(n *jsondoc.Node) *jsondoc.Node {
		out := n.WithChildren(nil)
		for _, child := range n.Children {
			child = rewrite(child)
			if older := map[string]string{"prefixItems": "items", "items": "additionalItems"}[child.Key]; older != "" && tuples[n] {
				child.Key = older
			}
			if n != root || child.Key != content.GivesKey {
				out.Children = append(out.Children, child)
			}
		}
		if numbers[n] {
			either := List(out, matching(formulaPattern))
			return Object(Member("description", n.Get("description")), Member("default", n.Get("default")), Member("anyOf", either)).WithKey(n.Key)
		}
		return out
	}
	return rewrite(root)
}

// takesFormula reports whether a place in a component's schema is where a number that may be a formula is described.
func takesFormula(f *schema.Field, at jsondoc.Pointer) bool {
	switch {
	case f == nil || len(at) == 0:
		return f != nil && f.Formula
	case f.Formula: // a part of that description
		return false
	case at[0] == "additionalProperties" && f.Type == schema.Map:
		return takesFormula(f.Item, at[1:])
	case at[0] == "then" || at[0] == "else":
		return takesFormula(f, at[1:])
	case len(at) < 2:
		return false
	case at[0] == "properties":
		return takesFormula(describe.FieldOfAnyKind(f, at[1]), at[2:])
	default:
		return slices.Contains([]string{"allOf", "anyOf", "oneOf"}, at[0]) && takesFormula(f, at[2:])
	}
}
