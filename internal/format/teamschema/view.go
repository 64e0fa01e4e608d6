package teamschema

import (
	"slices"

	"github.com/towersmith/towersmith/internal/format/jsondoc"
	"github.com/towersmith/towersmith/internal/format/xslices"
)

// A Whole is all that holds for one value: some schemas, and the members of their allOf.
type Whole struct {
	// Parts are those schemas, the outer ones first.
	Parts []*jsondoc.Node
	// Forms are the schemas of which it must fit one, if there are several besides null.
	Forms []*jsondoc.Node
	// Nullable says that null is expressly allowed.
	Nullable bool
}

// View gathers what some schemas say. A choice between one schema and null counts as that schema.
func View(schemas ...*jsondoc.Node) Whole {
	var w Whole
	for queue := slices.Clone(schemas); len(queue) > 0; queue = queue[1:] {
		part := queue[0]
		if !part.Is(jsondoc.Object) {
			continue
		}
		w.Parts, queue = append(w.Parts, part), append(queue, part.Get("allOf").Items()...)
		all := slices.Concat(part.Get("oneOf").Items(), part.Get("anyOf").Items())
		forms := slices.DeleteFunc(slices.Clone(all), func(form *jsondoc.Node) bool { return form.Get("type").Str() == "null" })
		if len(forms) == 1 {
			queue = append(queue, forms[0])
		} else if w.Forms == nil && len(forms) > 1 {
			w.Forms = forms
		}
		w.Nullable = w.Nullable || len(forms) < len(all) || slices.Contains(typesOf(part), "null") ||
			slices.ContainsFunc(part.Get("enum").Items(), func(n *jsondoc.Node) bool { return n.Is(jsondoc.Null) })
	}
	return w
}

// Get returns a keyword from the outermost part that has it, or nil.
func (w Whole) Get(keyword string) *jsondoc.Node {
	return xslices.Find(w.Parts, func(part *jsondoc.Node) bool { return part.Get(keyword) != nil }).Get(keyword)
}

// All returns a keyword from each part that has it.
func (w Whole) All(keyword string) []*jsondoc.Node {
	var values []*jsondoc.Node
	for _, part := range w.Parts {
		if value := part.Get(keyword); value != nil {
			values = append(values, value)
		}
	}
	return values
}

// Types returns the types that the value is said to have, but for null.
func (w Whole) Types() []string {
	for _, part := range w.Parts {
		if types := typesOf(part); types != nil {
			return slices.DeleteFunc(types, func(t string) bool { return t == "null" })
		}
	}
	return nil
}

// Values returns the only values that are allowed, but for null, or nil if they aren't listed.
func (w Whole) Values() []*jsondoc.Node {
	values := slices.Clone(w.Get("enum").Items())
	if only := w.Get("const"); only != nil {
		values = []*jsondoc.Node{only}
	}
	return slices.DeleteFunc(values, func(n *jsondoc.Node) bool { return n.Is(jsondoc.Null) })
}

// MayBe reports whether nothing plainly rules out a value of some type, which must be no plain value's.
func (w Whole) MayBe(kind string) bool {
	return (w.Types() == nil || slices.Contains(w.Types(), kind)) && len(w.Values()) == 0 &&
		(w.Forms == nil || slices.ContainsFunc(w.Forms, func(form *jsondoc.Node) bool { return View(form).MayBe(kind) }))
}

func typesOf(schema *jsondoc.Node) []string {
	var types []string
	for _, n := range append([]*jsondoc.Node{schema.Get("type")}, schema.Get("type").Items()...) {
		if n.Is(jsondoc.String) {
			types = append(types, n.Text)
		}
	}
	return types
}
