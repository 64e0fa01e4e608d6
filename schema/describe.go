package schema

import (
	"cmp"
	"math"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/towersmith/towersmith/internal/format/jsondoc"
	"github.com/towersmith/towersmith/internal/format/xslices"
)

// A library is the parsed schemas.
type library struct {
	// docs holds them by file name.
	docs map[string]*jsondoc.Doc
	// objects holds the fields that have been described for each "properties". Rules use the
	// same few objects in hundreds of places, and inside themselves. All share the first one's parts.
	objects map[*jsondoc.Node][]*Field
}

// resolve returns what a schema's $ref leads to. A test has the library check that each leads somewhere.
func resolve(docs map[string]*jsondoc.Doc, ref *jsondoc.Node) *jsondoc.Node {
	file, fragment, _ := strings.Cut(ref.Text, "#")
	pointer, _ := jsondoc.ParsePointer(fragment)
	return docs[path.Join(path.Dir(ref.Doc.Name), file)].Root.At(pointer)
}

// keywords looks a keyword up in a schema, and then in those that it refers to.
func (l library) keywords(schema *jsondoc.Node) func(string) *jsondoc.Node {
	ref := schema.Get("$ref")
	if ref == nil {
		return schema.Get
	}
	beyond := l.keywords(resolve(l.docs, ref))
	return func(keyword string) *jsondoc.Node { return cmp.Or(schema.Get(keyword), beyond(keyword)) }
}

// annotated returns a field with the annotations that our schemas and a team's have in common.
func annotated(key string, get func(string) *jsondoc.Node) *Field {
	return &Field{
		Key: key, Help: get("description").Str(), Unit: get("x-unit").Str(), Unset: get("x-unset").Str(), Icon: get("x-icon").Str(),
		Default: text(get("default")), Example: text(get("examples").Get("0")), Extra: get("x-extra").True(), Hidden: get("x-hidden").True(),
	}
}

func (l library) describe(key string, schema *jsondoc.Node) *Field {
	get := l.keywords(schema)
	f := annotated(key, get)
	f.Label, f.Called = get("title").Str(), get("x-called").Str()
	f.Type, f.Format, f.Ref = typeOf(get), Format(get("x-format").Str()), Ref(get("x-ref").Str())
	f.Defines, f.Copies, f.Apart = get("x-defines").True(), get("x-copies").True(), get("x-apart").True()
	f.Names, f.Needs, f.Brings = texts(get("x-names")), texts(get("x-needs")), texts(get("x-brings"))
	f.Formula, f.Former = get("pattern").Str() == formulaPattern || get("x-formula").True(), get("x-former").True()
	f.Hidden = f.Hidden || f.Former
	if f.Type != Choice { // an object's template may be a list, of one sentence each
		f.Says = get("x-says").Str() + strings.Join(texts(get("x-says")), "\n")
	}
	switch f.Type {
	case Number, Integer:
		f.AboveMin = get("exclusiveMinimum") != nil
		f.Min = number(get("exclusiveMinimum"), number(get("minimum"), math.Inf(-1)))
		f.Max = number(get("maximum"), math.Inf(1))
		f.Step = number(get("x-step"), 1)
		f.Neutral, f.HasNeutral = number(get("x-neutral"), 0), get("x-neutral") != nil
	case Choice:
		for i, value := range texts(get("enum")) {
			at := strconv.Itoa(i)
			f.Choices = append(f.Choices, Option{
				Value: value, Label: get("x-labels").Get(at).Str(), Help: get("x-help").Get(at).Str(), Says: get("x-says").Get(at).Str(),
				Keywords: get("x-keywords").Get(value).Str(), GameLabel: get("x-game-labels").Get(value).Str(),
			})
		}
	case Tuple:
		for i, item := range get("items").Items() {
			f.Fields = append(f.Fields, l.describe(strconv.Itoa(i), item))
			f.Fields[i].Required = true
		}
	case List:
		f.Item, f.Min = l.describe("", get("items")), number(get("minItems"), 0)
	case Map:
		f.Item = l.describe("", get("additionalProperties"))
	case Object:
		l.describeObject(f, get)
	}
	return f
}

// formulaPattern is the pattern of a number or a condition that may also be a text.
const formulaPattern = "^="

var typesByName = map[string]Type{"number": Number, "integer": Integer, "string": Text, "boolean": Bool, "array": List, "object": Object}

func typeOf(get func(string) *jsondoc.Node) Type {
	switch {
	case get("enum") != nil:
		return Choice
	case get("type").Is(jsondoc.Array) && get("pattern").Str() == formulaPattern:
		return typesByName[get("type").Get("0").Str()]
	case get("type").Is(jsondoc.Array):
		return Names
	case get("items").Is(jsondoc.Array):
		return Tuple
	case get("additionalProperties").Is(jsondoc.Object):
		return Map
	}
	return cmp.Or(typesByName[get("type").Str()], Any)
}

// describeObject reads an object's properties, and the "if tag is one of these, then these
// fields" entries of its allOf.
func (l library) describeObject(f *Field, get func(string) *jsondoc.Node) {
	if f.Format == Patch {
		get = l.keywords(l.docs[componentsFile].Root)
	}
	properties := get("properties")
	l.objects[properties] = append(l.objects[properties], f)
	if first := l.objects[properties][0]; first != f {
		f.Fields, f.Tag = first.Fields, first.Tag
		return
	}
	f.Fields = l.properties(get)
	for _, variant := range get("allOf").Items() {
		condition, then := variant.Get("if").Get("properties").Members()[0], l.keywords(variant.Get("then"))
		f.Tag = condition.Key
		choices, fields := find(f.Fields, f.Tag).Choices, l.properties(then)
		for i, o := range choices {
			if o.Value == condition.Get("const").Str() || slices.Contains(texts(condition.Get("enum")), o.Value) {
				choices[i].Fields, choices[i].Former, choices[i].Harms = fields, then("x-former").True(), then("x-harms").True()
				choices[i].Needs, choices[i].Brings = texts(then("x-needs")), texts(then("x-brings"))
			}
		}
	}
	for _, inside := range l.objects[properties] { // those that were met on the way had nothing to share yet
		inside.Fields, inside.Tag = f.Fields, f.Tag
	}
}

func (l library) properties(get func(string) *jsondoc.Node) []*Field {
	var fields []*Field
	for _, property := range get("properties").Members() {
		if property.Is(jsondoc.Object) { // a variant lists the shared fields as plain true
			f := l.describe(property.Key, property)
			f.Required = slices.Contains(texts(get("required")), f.Key)
			fields = append(fields, f)
		}
	}
	return fields
}

func number(n *jsondoc.Node, otherwise float64) float64 {
	if n == nil {
		return otherwise
	}
	return n.Num
}

func text(n *jsondoc.Node) string {
	if n == nil {
		return ""
	}
	return jsondoc.Compact(n)
}

func texts(n *jsondoc.Node) []string {
	return xslices.Map(n.Items(), func(item *jsondoc.Node) string { return item.Text })
}
