package schematext

import (
	"math"
	"regexp"
	"slices"
	"strings"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/format/jsondoc"
	"github.com/towersmith/towersmith/internal/format/xslices"
	"github.com/towersmith/towersmith/internal/project/form"
	"github.com/towersmith/towersmith/schema"
)

// A JSONSchema gathers the definitions of one schema's file.
type JSONSchema struct {
	names       typeNames
	definitions []*jsondoc.Node
	// given says that the fields are in a designer's component, where any may be "=this.FIELD".
	given bool
}

// NewJSONSchema returns one with no definitions.
func NewJSONSchema() *JSONSchema { return &JSONSchema{names: newTypeNames()} }

// File returns the schema that has these keywords, and the definitions that Of has needed.
func (s *JSONSchema) File(keywords ...*jsondoc.Node) []byte {
	draft := Member("$schema", Text("http://json-schema.org/draft-07/schema#"))
	return File(Object(slices.Concat([]*jsondoc.Node{draft}, keywords, []*jsondoc.Node{Member("definitions", Object(s.definitions...))})...))
}

// Of returns the schema of a field.
func (s *JSONSchema) Of(f *schema.Field, mode Mode) *jsondoc.Node { return s.field(f, mode, "") }

func (s *JSONSchema) field(f *schema.Field, mode Mode, owner string) *jsondoc.Node {
	out := Object(Member("default", Parse(f.Default)))
	if help := helpFor(f); help != "" {
		out.Children = slices.Insert(out.Children, 0, Member("description", Text(help)))
	}
	if f.Former {
		out.Children = append(out.Children, Member("doNotSuggest", Parse("true")))
	}
	keywords := s.keywords(f, mode.of(f), owner)
	if s.given && isPlain(f) {
		keywords = Object(Member("anyOf", List(keywords, matching(thisPattern))))
	}
	out.Children = append(out.Children, keywords.Children...)
	return out
}

// The patterns of a formula, and of one that is no more than a field of a designer's component.
const (
	formulaPattern = "^="
	thisPattern    = `^=\s*[Tt][Hh][Ii][Ss]\.`
)

// isPlain reports whether a designer's field can stand in for a value that is neither a formula nor any text.
func isPlain(f *schema.Field) bool {
	return f.Type == schema.Bool || f.Type == schema.Choice || f.Format == schema.Color
}

func matching(pattern string) *jsondoc.Node {
	return Object(Member("type", Text("string")), Member("pattern", Text(pattern)))
}

// exactly accepts one of a choice's values. A text editor suggests every const that it meets, but no pattern.
func exactly(option schema.Option) *jsondoc.Node {
	if option.Former {
		return matching("^" + regexp.QuoteMeta(option.Value) + "$")
	}
	return Object(Member("const", Text(option.Value)))
}

// formulaKeywords hold a field's text to being a formula, if that is all that it can be.
func formulaKeywords(f *schema.Field, mode Mode) []*jsondoc.Node {
	if !mayBeFormula(f, mode) && f.Format != schema.Formula {
		return nil
	}
	return []*jsondoc.Node{Member("pattern", Text(formulaPattern)), Member("patternErrorMessage", Text(`A text here is a formula, which begins with "=".`))}
}

func helpFor(f *schema.Field) string {
	help := f.Help
	if f.Unit != "" {
		help += " Unit: " + f.Unit + "."
	}
	if f.Unset != "" && f.Default == "" {
		help += " Left out: " + f.Unset + "."
	}
	return strings.TrimSpace(help)
}

// nullable reports whether a field may be null. In a team's list, a null stays as it is written.
func nullable(f *schema.Field, mode Mode) bool {
	return mode == Partial || mode == Whole && f.Team && !f.Required
}

func typed(f *schema.Field, mode Mode, types ...string) *jsondoc.Node {
	if mayBeFormula(f, mode) {
		types = append(types, "string")
	}
	if nullable(f, mode) {
		types = append(types, "null")
	}
	if len(types) == 1 {
		return Member("type", Text(types[0]))
	}
	return Member("type", Texts(types...))
}

func (s *JSONSchema) keywords(f *schema.Field, mode Mode, owner string) *jsondoc.Node {
	switch f.Type {
	case schema.Number, schema.Integer:
		least := "minimum"
		if f.AboveMin {
			least = "exclusiveMinimum"
		}
		return Object(append([]*jsondoc.Node{typed(f, mode, string(f.Type)), Member(least, finite(f.Min)), Member("maximum", finite(f.Max))}, formulaKeywords(f, mode)...)...)
	case schema.Text:
		if f.Format == schema.Color && !f.Team {
			return Object(typed(f, mode, "string"), Member("pattern", Text("^#([0-9a-fA-F]{3}|[0-9a-fA-F]{6})$")))
		}
		return Object(append([]*jsondoc.Node{typed(f, mode, "string")}, formulaKeywords(f, mode)...)...)
	case schema.Bool:
		return Object(typed(f, mode, "boolean"))
	case schema.Choice:
		return choice(f, mode)
	case schema.Names:
		types := []string{"string", "array"}
		if mode == Filled {
			types = types[1:]
		}
		return Object(typed(f, mode, types...), Member("items", Object(Member("type", Text("string")))))
	case schema.Tuple:
		parts := List(xslices.Map(f.Fields, func(part *schema.Field) *jsondoc.Node { return s.field(part, mode.inList(), owner) })...)
		count := Number(float64(len(f.Fields)))
		if f.Team {
			count = nil
		}
		return Object(typed(f, mode, "array"), Member("items", parts), Member("minItems", count), Member("maxItems", count))
	case schema.List:
		out := Object(typed(f, mode, "array"), Member("items", s.field(f.Item, mode.inList(), ownerFor(f, owner))))
		if f.Min > 0 {
			out.Children = append(out.Children, Member("minItems", Number(f.Min)))
		}
		if mode == Partial && content.HoldsSteps(f) {
			return Object(Member("anyOf", List(out, s.reference(fieldUse{f, mode}, owner))))
		}
		return out
	case schema.Map, schema.Object:
		return s.reference(fieldUse{f, mode}, owner)
	default:
		return Object()
	}
}

func choice(f *schema.Field, mode Mode) *jsondoc.Node {
	values, helps := List(), List()
	var former []*jsondoc.Node
	for _, option := range f.Choices {
		if option.Former {
			former = append(former, exactly(option))
		} else {
			values.Children, helps.Children = append(values.Children, Text(option.Value)), append(helps.Children, Text(option.Help))
		}
	}
	if nullable(f, mode) {
		values.Children = append(values.Children, Parse("null"))
	}
	current := Object(Member("enum", values), Member("enumDescriptions", helps))
	if former == nil {
		return current
	}
	return Object(Member("anyOf", List(append([]*jsondoc.Node{current}, former...)...)))
}

func finite(n float64) *jsondoc.Node {
	if math.IsInf(n, 0) {
		return nil
	}
	return Number(n)
}

func (s *JSONSchema) reference(u fieldUse, owner string) *jsondoc.Node {
	var body *jsondoc.Node
	name, fresh := s.names.of(u, owner, func() string {
		switch f := u.field; {
		case f.Source != "" && u.mode == Whole:
			body = teamSchema(f)
		case f.Type == schema.List:
			body = s.stepPatch(f, owner)
		case f.Type == schema.Map:
			body = Object(typed(f, u.mode, "object"), Member("additionalProperties", s.field(f.Item, u.mode, ownerFor(f, owner))))
		default:
			body = s.object(f, u.mode, ownerFor(f, owner))
		}
		return jsondoc.Compact(body)
	})
	if fresh {
		s.definitions = append(s.definitions, Member(name, body))
	}
	return Object(Member("$ref", Text("#/definitions/"+name)))
}

// stepPatch describes the object that changes single steps of an inherited list.
func (s *JSONSchema) stepPatch(list *schema.Field, owner string) *jsondoc.Node {
	step, added := s.keywords(list.Item, Partial, owner), s.keywords(list, Whole, owner)
	properties := Object(
		Member(content.AddedSteps, Object(append(added.Children, Member("description", Text("Steps that come after the inherited ones.")))...)),
		Member(content.NextPatch, Object(Member("allOf", List(s.reference(fieldUse{list, Partial}, owner))), Member("doNotSuggest", Parse("true")))),
	)
	var kinds []string
	for _, option := range list.Item.Child(list.Item.Tag, "").Choices {
		if !option.Former {
			properties.Children, kinds = append(properties.Children, Member(option.Value, step)), append(kinds, regexp.QuoteMeta(option.Value))
		}
	}
	return Object(
		Member("type", Text("object")), Member("properties", properties),
		Member("patternProperties", Object(Member("^("+strings.Join(kinds, "|")+") [0-9]+$", step))), Member("additionalProperties", Parse("false")),
	)
}

// members returns the keywords for some of an object's fields.
func (s *JSONSchema) members(holder *schema.Field, fields []*schema.Field, mode Mode, owner string) (properties, required *jsondoc.Node) {
	properties = Object()
	var needed []string
	for _, f := range fields {
		properties.Children = append(properties.Children, Member(f.Key, s.field(f, mode, owner)))
		if mode.needs(holder, f) {
			needed = append(needed, f.Key)
		}
	}
	if needed != nil {
		required = Member("required", Texts(needed...))
	}
	return properties, required
}

func (s *JSONSchema) object(f *schema.Field, mode Mode, owner string) *jsondoc.Node {
	properties, required := s.members(f, f.Fields, mode, owner)
	var closed, patterns *jsondoc.Node
	if !f.Open {
		closed = Member("additionalProperties", Parse("false"))
	}
	for _, member := range f.Fields {
		if member.Copies {
			if patterns == nil {
				patterns = Object()
			}
			patterns.Children = append(patterns.Children, Member("^"+regexp.QuoteMeta(member.Key)+":[^.:/~ ]+$", s.field(member, mode, owner)))
		}
	}
	if f.Tag == "" {
		return Object(typed(f, mode, "object"), required, Member("properties", properties), Member("patternProperties", patterns), closed)
	}
	// A form lists the shared fields again, so that it can refuse all others.
	variant := func(when, own, needed *jsondoc.Node) *jsondoc.Node {
		for _, shared := range f.Fields {
			own.Children = append(own.Children, Member(shared.Key, Parse("true")))
		}
		return Object(Member("if", when), Member("then", Object(needed, Member("properties", own), closed)))
	}
	forms, tag := List(), f.Child(f.Tag, "")
	for _, option := range tag.Choices {
		when := Object(Member("required", Texts(f.Tag)), Member("properties", Object(Member(f.Tag, exactly(option)))))
		own, needed := s.members(f, option.Fields, mode, owner)
		forms.Children = append(forms.Children, variant(when, own, needed))
	}
	if mode == Partial { // the tag may be inherited
		own := Object()
		for _, same := range form.Variants(f) {
			choices, seen := List(), map[string]bool{}
			for _, member := range same {
				if text := jsondoc.Compact(s.keywords(member, mode.of(member), owner)); !seen[text] {
					choices.Children, seen[text] = append(choices.Children, s.field(member, mode, owner)), true
				}
			}
			either := Object(Member("anyOf", choices))
			if !slices.ContainsFunc(same, func(m *schema.Field) bool { return !m.Former }) {
				either.Children = append(either.Children, Member("doNotSuggest", Parse("true")))
			}
			own.Children = append(own.Children, Member(same[0].Key, either))
		}
		forms.Children = append(forms.Children, variant(Object(Member("not", Object(Member("required", Texts(f.Tag))))), own, nil))
	}
	return Object(append([]*jsondoc.Node{typed(f, mode, "object"), required, Member("properties", properties), Member("allOf", forms)}, formulaKeywords(f, mode)...)...)
}
