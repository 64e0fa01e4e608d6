package teamschema

import (
	"slices"
	"strconv"

	"github.com/towersmith/towersmith/internal/format/jsondoc"
)

type size struct{ parts, bytes int }

// An inliner writes out one component. It stops at the first error.
type inliner struct {
	*reader
	doc    *jsondoc.Doc
	size   size
	failed bool
}

func (in *inliner) fail(n *jsondoc.Node, format string, args ...any) {
	if !in.failed {
		in.note(n, false, format, args...)
	}
	in.failed = true
}

// spend counts something against the limits, and reports whether the work can go on.
func (in *inliner) spend(at *jsondoc.Node, more size) bool {
	if in.failed {
		return false
	}
	in.size = size{in.size.parts + more.parts, in.size.bytes + more.bytes}
	in.spent = size{in.spent.parts + more.parts, in.spent.bytes + more.bytes}
	if at.Doc != in.doc { // a shared definition is not to blame for how often it is used
		at = in.doc.Root
	}
	switch {
	case in.size.parts > maxParts || in.size.bytes > maxBytes:
		in.fail(at, "With each $ref written out, this schema is past the limit of %d parts or %d MiB.", maxParts, maxBytes>>20)
	case in.spent.parts > projectShare*maxParts || in.spent.bytes > projectShare*maxBytes:
		in.fail(at, "With each $ref written out, the project's schemas together are past the limit of %d parts or %d MiB.", projectShare*maxParts, projectShare*maxBytes>>20)
	}
	return !in.failed
}

// schema returns a copy of n, whose nodes keep their places. around holds the schemas that n
// lies in, outermost first. Those from index here on describe the same value as n does.
func (in *inliner) schema(n *jsondoc.Node, around []*jsondoc.Node, here int) *jsondoc.Node {
	switch {
	case !aSchema.admits(n):
		in.fail(n, "This must be %s.", aSchema)
	case len(around) > maxDepth:
		in.fail(n, "With each $ref written out, this schema is nested more than %d deep, which is the limit.", maxDepth)
	}
	out := n.WithChildren(nil)
	if !in.spend(n, size{parts: 1, bytes: len(n.Key) + len(n.Children)}) {
		return out
	}
	around = append(slices.Clip(around), n)
	for _, member := range n.Children {
		var kept *jsondoc.Node
		switch key := draft2020Name(n, member); {
		case in.failed:
			return out
		case key == "$ref" || key == "$dynamicRef" || key == "$recursiveRef":
			kept = in.follow(member, around, here)
		case keywords[key] == "":
		case !keywords[key].admits(member):
			in.fail(member, "%q must be %s.", member.Key, keywords[key])
		case slices.Contains(inPlace, key):
			kept = in.keyword(member.WithKey(key), around, here)
		default:
			kept = in.keyword(member.WithKey(key), around, len(around))
		}
		if kept == nil {
			continue
		}
		if earlier := out.Get(kept.Key); earlier == nil {
			out.Children = append(out.Children, kept)
		} else if kept.Key == "allOf" || kept.Key == "dependencies" {
			earlier.Children = append(earlier.Children, kept.Children...)
		}
	}
	if !in.failed {
		makeNullableOptional(out)
	}
	return out
}

// follow returns what a $ref names as an "allOf", or nil.
func (in *inliner) follow(ref *jsondoc.Node, around []*jsondoc.Node, here int) *jsondoc.Node {
	if !ref.Is(jsondoc.String) {
		in.fail(ref, "%q must be %s.", ref.Key, aText)
		return nil
	}
	if !in.spend(ref, size{bytes: len(ref.Text)}) {
		return nil
	}
	target, message := in.resolve(ref)
	switch at := slices.Index(around, target); {
	case message != "":
		in.fail(ref, "%s", message)
	case target == nil:
		in.failed = true
	case at >= here:
		in.fail(ref, "This $ref goes round in a circle: %s leads back to it, and never says what the value is.", quote(ref.Text))
	case at >= 0:
		in.note(ref, true, "This $ref makes a circle: %s holds itself. What is written here is kept as data, but has no form and is not checked.", quote(ref.Text))
	default:
		all := ref.WithKey("allOf")
		all.Kind, all.Children = jsondoc.Array, []*jsondoc.Node{in.schema(target, around, here)}
		return all
	}
	return nil
}

// keyword copies a keyword's value, which is of the right shape. It returns nil for one that is dropped.
func (in *inliner) keyword(n *jsondoc.Node, around []*jsondoc.Node, here int) *jsondoc.Node {
	switch keywords[n.Key] {
	case aSchema:
		return in.schema(n, around, here)
	case schemaList, namedSchemas:
		out := n.WithChildren(nil)
		for _, child := range n.Children {
			switch {
			case in.failed:
				return out
			case n.Key == "patternProperties" && !in.usable(child, child.Key):
				in.fail(child, "The pattern %s can't be used: it must be in RE2's syntax, which has no lookahead, and at most %d bytes.", quote(child.Key), maxPattern)
			case n.Key == "dependencies" && textList.admits(child):
				out.Children = append(out.Children, distinct(in.value(child)))
			default:
				out.Children = append(out.Children, in.schema(child, around, here))
			}
		}
		return out
	default:
	}
	in.checkWords(n)
	switch {
	case n.Key == "pattern" && !in.usable(n, n.Text):
		in.note(n, true, "The pattern %s is not checked: it must be in RE2's syntax, which has no lookahead, and at most %d bytes.", quote(n.Text), maxPattern)
		return nil
	case n.Key == "default" && n.Is(jsondoc.Null):
		return nil
	case n.Key == "type" || n.Key == "required" || n.Key == "enum":
		return distinct(in.value(n))
	}
	return in.value(n)
}

// value copies plain data. A number with an exponent is written afresh, since one such as 1e-9999999 stalls the validator.
func (in *inliner) value(n *jsondoc.Node) *jsondoc.Node {
	out := n.WithChildren(nil)
	in.spend(n, size{bytes: 8 + len(n.Key) + len(n.Text)})
	if n.Is(jsondoc.Number) {
		out.Text = jsondoc.Decimal(n.Num)
		if len(out.Text) > 21 {
			out.Text = strconv.FormatFloat(n.Num, 'g', -1, 64)
		}
	}
	for i := 0; i < len(n.Children) && !in.failed; i++ {
		out.Children = append(out.Children, in.value(n.Children[i]))
	}
	return out
}

// firsts removes, in place, each item whose key an earlier one has.
func firsts[T any](items []T, key func(T) string) []T {
	seen := map[string]bool{}
	return slices.DeleteFunc(items, func(item T) bool {
		k := key(item)
		repeated := seen[k]
		seen[k] = true
		return repeated
	})
}

func distinct(list *jsondoc.Node) *jsondoc.Node {
	return list.WithChildren(firsts(list.Children, jsondoc.Compact))
}

// makeNullableOptional lets a field that may be null be missing, since in a record a null takes its field away.
func makeNullableOptional(schema *jsondoc.Node) {
	required, properties, finder := schema.Get("required"), schema.Get("properties"), jsondoc.Finder{}
	if required != nil {
		required.Children = slices.DeleteFunc(required.Children, func(name *jsondoc.Node) bool { return View(finder.Get(properties, name.Text)).Nullable })
	}
}
