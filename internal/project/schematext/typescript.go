package schematext

import (
	"regexp"
	"slices"
	"strings"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/format/jsondoc"
	"github.com/towersmith/towersmith/internal/format/xslices"
	"github.com/towersmith/towersmith/internal/project/form"
	"github.com/towersmith/towersmith/schema"
)

// Uses says which values some content has that would make a reader's types wider.
type Uses struct{ Formulas, StepPatches bool }

// TypeScript returns a module that declares a type for each of some objects, named after its
// Label, and for all that lies in them. The type of what the content doesn't use is never, so that a number stays just a number.
func TypeScript(objects []*schema.Field, mode Mode, uses Uses) string {
	// A team's component can't take a name that a reader of the module counts on.
	reserved := []string{"Array", "Object", "Record", "String", "Number", "Boolean", "Symbol", "Function", "Formula", "StepPatch"}
	for _, f := range objects {
		reserved = append(reserved, pascal(f.Label))
	}
	t := &typeScript{names: newTypeNames(reserved...)}
	t.declareIf(uses.Formulas, "Formula", "`=${string}`", "A text that the game works out.")
	t.declareIf(uses.StepPatches, "StepPatch", "{ [step: string]: unknown }", "Changes single steps of the list that an entity has.")
	for _, f := range objects {
		t.names.byShape[fieldUse{f, mode}.shape()] = pascal(f.Label)
		t.declare(f, pascal(f.Label), t.object(f, mode, f.Label))
	}
	return t.text.String()
}

type typeScript struct {
	names typeNames
	text  strings.Builder
}

func (t *typeScript) declare(f *schema.Field, name, body string) {
	t.text.WriteString("\n" + comment("", f.Help) + "export type " + name + " = " + body + ";\n")
}

func (t *typeScript) declareIf(used bool, name, body, help string) {
	if !used {
		body, help = "never", help+" This content has none."
	}
	t.declare(&schema.Field{Help: help}, name, body)
}

// comment keeps a team's text inside it, whatever that holds.
func comment(indent, text string) string {
	text = strings.Join(strings.Fields(text), " ")
	if text == "" {
		return ""
	}
	return indent + "/** " + strings.ReplaceAll(text, "*/", "* /") + " */\n"
}

func (t *typeScript) of(f *schema.Field, mode Mode, owner string) string {
	mode = mode.of(f)
	if mayBeFormula(f, mode) {
		return t.plain(f, mode, owner) + " | Formula"
	}
	return t.plain(f, mode, owner)
}

func (t *typeScript) plain(f *schema.Field, mode Mode, owner string) string {
	switch f.Type {
	case schema.Number, schema.Integer:
		return "number"
	case schema.Text:
		return "string"
	case schema.Bool:
		return "boolean"
	case schema.Choice:
		values := xslices.Map(f.Choices, func(option schema.Option) string { return jsondoc.Quote(option.Value) })
		return strings.Join(values, " | ")
	case schema.Names:
		if mode == Filled {
			return "string[]"
		}
		return "string | string[]"
	case schema.Tuple:
		if f.Team {
			return "number[]"
		}
		return "[" + strings.Join(slices.Repeat([]string{"number"}, len(f.Fields)), ", ") + "]"
	case schema.List:
		item := t.of(f.Item, mode.inList(), ownerFor(f, owner))
		if strings.Contains(item, " ") {
			item = "(" + item + ")"
		}
		if mode == Partial && content.HoldsSteps(f) {
			return item + "[] | StepPatch"
		}
		return item + "[]"
	case schema.Map:
		return "{ [key: string]: " + t.member(f.Item, mode, ownerFor(f, owner)) + " }"
	case schema.Object:
		var body string
		name, fresh := t.names.of(fieldUse{f, mode}, owner, func() string {
			body = t.object(f, mode, ownerFor(f, owner))
			return body
		})
		if fresh {
			t.declare(f, name, body)
		}
		return name
	default:
		return "unknown"
	}
}

func (t *typeScript) member(f *schema.Field, mode Mode, owner string) string {
	if nullable(f, mode) && f.Type != schema.Any {
		return t.of(f, mode, owner) + " | null"
	}
	return t.of(f, mode, owner)
}

var identifier = regexp.MustCompile(`^[A-Za-z_$][\w$]*$`)

func property(key string, needed bool) string {
	if !identifier.MatchString(key) {
		key = jsondoc.Quote(key)
	}
	if !needed {
		key += "?"
	}
	return "  " + key + ": "
}

// object writes a union, told apart by its tag, if the object has one.
func (t *typeScript) object(f *schema.Field, mode Mode, owner string) string {
	lines := func(fields []*schema.Field, tag string) string {
		var text strings.Builder
		for _, m := range fields {
			help := helpFor(m)
			if m.Former || m.Key == f.Tag && m.Option(tag).Former {
				help += " @deprecated Only a record of an earlier release has it."
			}
			text.WriteString(comment("  ", help))
			if m.Key == f.Tag && tag != "" {
				text.WriteString(property(m.Key, true) + jsondoc.Quote(tag) + ";\n")
				continue
			}
			text.WriteString(property(m.Key, mode.needs(f, m)) + t.member(m, mode, owner) + ";\n")
			if m.Copies {
				text.WriteString("  [copy: `" + m.Key + ":${string}`]: " + t.member(m, mode, owner) + ";\n")
			}
		}
		return text.String()
	}
	end := "}"
	if f.Open {
		end = "  [key: string]: unknown;\n}"
	}
	if f.Tag == "" {
		return "{\n" + lines(f.Fields, "") + end
	}
	var forms []string
	tag := f.Child(f.Tag, "")
	if mode != Partial {
		for _, option := range tag.Choices {
			forms = append(forms, "{\n"+lines(f.Members(option.Value), option.Value)+end)
		}
	}
	if !mode.needs(f, tag) {
		text := "{\n" + lines(f.Fields, "")
		for _, same := range form.Variants(f) {
			var types []string
			for _, m := range same {
				if one := t.member(m, mode, owner); !slices.Contains(types, one) {
					types = append(types, one)
				}
			}
			text += property(same[0].Key, false) + strings.Join(types, " | ") + ";\n"
		}
		forms = append(forms, text+end)
	}
	return strings.Join(forms, " | ")
}
