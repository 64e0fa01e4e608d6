package schema

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/santhosh-tekuri/jsonschema/v5"

	"github.com/towersmith/towersmith/internal/format/jsondoc"
	"github.com/towersmith/towersmith/internal/format/nearest"
	"github.com/towersmith/towersmith/internal/format/teamschema"
	"github.com/towersmith/towersmith/internal/format/xslices"
)

// maxChecks bounds the work on one of a team's components: its values, times the checks that each may get.
const maxChecks = 500_000

// A teamExplainer words the failures of one of a team's components. It reads the
// bounds from the schema itself, since its fields don't hold them all.
type teamExplainer struct {
	schema *jsondoc.Node
	root   site
}

func checkComponent(c teamschema.Component, at site) []Problem {
	if _, isObject := at.value.(map[string]any); !isObject {
		return []Problem{badValue(at, must(at, "be "+expected(at.field)))}
	}
	if c.Validator == nil {
		return nil
	}
	if most := maxChecks / c.Breadth; countValues(at.value) > most {
		return []Problem{badValue(at, fmt.Sprintf("%s holds more than %d values, which is the limit for a schema like its own.", at.subject(), most))}
	}
	err := c.Validator.Validate(at.value)
	if failure, ok := errors.AsType[*jsonschema.ValidationError](err); ok {
		return teamExplainer{c.Root, at}.explain(failure)
	} else if err != nil {
		return []Problem{badValue(at, "This can't be checked: "+err.Error())}
	}
	return nil
}

func countValues(value any) int {
	count := 1
	switch v := value.(type) {
	case map[string]any:
		for _, member := range v {
			count += countValues(member)
		}
	case []any:
		for _, item := range v {
			count += countValues(item)
		}
	}
	return count
}

func badValue(at site, message string) Problem {
	return Problem{BadValue, at.pointer.String(), message}
}

// within is child, also for a value that no field describes.
func (s site) within(key string) site {
	if s.field.Child(key, s.tag()) == nil {
		stand := Field{Type: Object, Fields: []*Field{{Key: key, Label: labelFor(key), Type: Any}}}
		if _, isList := s.value.([]any); isList {
			stand = Field{Type: List, Item: &Field{Label: s.field.Label, Type: Any}}
		}
		s.field = &stand
	}
	child := s.child(key)
	if s.field.Team && s.field.Item != nil { // "Item 2" alone would not say of what
		child.titles = slices.Concat(s.titles, child.titles[len(child.titles)-1:])
	} else if s.field.Tag != "" && len(s.pointer) == 2 {
		child.titles = slices.Concat(s.titles, child.titles)
	}
	return child
}

func (c teamExplainer) siteOf(pointer jsondoc.Pointer) site {
	at := c.root
	for _, step := range pointer {
		at = at.within(step)
	}
	return at
}

func (c teamExplainer) explain(failure *jsonschema.ValidationError) []Problem {
	instance := pointerIn(failure.InstanceLocation)
	_, fragment, _ := strings.Cut(failure.AbsoluteKeywordLocation, "#")
	location := pointerIn(fragment)
	rule := c.schema.At(location)
	switch {
	case failure.Message == "anyOf failed" || failure.Message == "oneOf failed":
		return c.explainForms(c.siteOf(instance), failure)
	case len(failure.Causes) > 0 && location.Last() != "minContains":
		return slices.Concat(xslices.Map(failure.Causes, c.explain)...)
	}
	at := c.siteOf(instance)
	text, _ := at.value.(string)
	switch keyword := location.Last(); {
	case at.field.Formula && strings.HasPrefix(text, "="): // its own schema knows only numbers
		return nil
	case failure.Message == "not allowed" && len(instance) > 0: // its schema is plain false
		holder := c.siteOf(instance.Parent())
		if _, named := holder.value.(map[string]any); !named {
			return []Problem{badValue(at, at.subject()+" is one too many.")}
		}
		if keyword == "unevaluatedProperties" && holder.field.Child(instance.Last(), holder.tag()) != nil {
			return nil // another problem has kept it from being evaluated
		}
		return []Problem{unknownField(holder, instance.Last())}
	case slices.Contains(location, "propertyNames") && len(instance) > 0:
		return []Problem{{UnknownField, at.pointer.String(), fmt.Sprintf("%s can't have an entry called %s.%s",
			c.siteOf(instance.Parent()).owner(), quote(instance.Last()), nearest.Hint(instance.Last(), texts(rule)))}}
	case keyword == "additionalProperties":
		return xslices.Map(unlisted(at, c.schema.At(location.Parent())), func(key string) Problem { return unknownField(at, key) })
	case keyword == "required":
		return missingKeys(at, texts(rule), unlisted(at, c.schema.At(location.Parent())))
	case rule.Is(jsondoc.String) && len(location) > 2 && location[len(location)-3] == "dependencies":
		return missingKeys(at, []string{rule.Text}, nil)
	default:
		return []Problem{badValue(at, teamMessage(at, keyword, rule))}
	}
}

// unlisted returns the keys that a schema refuses as additional.
func unlisted(at site, schema *jsondoc.Node) []string {
	if others := schema.Get("additionalProperties"); !others.Is(jsondoc.Bool) || others.True() {
		return nil
	}
	left := slices.DeleteFunc(slices.Sorted(maps.Keys(at.members())), func(key string) bool { return schema.Get("properties").Get(key) != nil })
	for _, pattern := range schema.Get("patternProperties").Members() {
		left = slices.DeleteFunc(left, regexp.MustCompile(pattern.Key).MatchString) // the validator has compiled it
	}
	return left
}

func unknownField(at site, key string) Problem {
	message := fmt.Sprintf("%s can't have %s here.", at.owner(), quote(key))
	if at.field.Type == Object && at.field.Child(key, at.tag()) == nil && len(at.members()) < 1000 {
		message = unknownMessage(at, key)
	}
	return Problem{UnknownField, at.pointer.Child(key).String(), message}
}

// missingKeys reports the required keys that are missing, but not those that a refused key was meant as.
func missingKeys(at site, required, refused []string) []Problem {
	meant := map[string]bool{}
	for _, key := range refused[:min(len(refused), 100)] {
		meant[at.meant(key)] = true
	}
	var problems []Problem
	for _, key := range required {
		if !at.has(key) && !meant[key] {
			label := at.within(key).field.Label
			if at.field.Type == Map {
				label = quote(key)
			} else if !strings.Contains(strings.ToLower(label), strings.ToLower(key)) {
				label += " (" + quote(key) + ")"
			}
			problems = append(problems, Problem{MissingField, at.pointer.Child(key).String(), at.owner() + " needs a value for " + label + "."})
		}
	}
	return problems
}

// explainForms gives the problems of the form that a value comes nearest to, of those that it may take.
func (c teamExplainer) explainForms(at site, failure *jsonschema.ValidationError) []Problem {
	_, isObject := at.value.(map[string]any)
	if tag := at.field.Tag; tag != "" && isObject {
		choice := at.within(tag)
		if !at.has(tag) && choice.field.Required {
			return []Problem{missingTag(at)}
		} else if at.has(tag) && choice.field.Option(at.tag()).Label == "" {
			return []Problem{badValue(choice, badValueMessage(choice, "enum", ""))}
		}
	}
	if at.field.Type == Choice {
		return []Problem{badValue(at, badValueMessage(at, "enum", ""))}
	}
	var best []Problem
	var kinds []string
	least := 0
	for _, form := range failure.Causes {
		if form.InstanceLocation == failure.InstanceLocation && strings.HasPrefix(form.Message, "expected ") { // a value of another type
			_, fragment, _ := strings.Cut(form.AbsoluteKeywordLocation, "#")
			kinds = append(kinds, typeWords(c.schema.At(pointerIn(fragment)))...)
			continue
		}
		// A patch or a trait may lack fields, so a form that only lacks some is the nearest.
		problems, distance := c.explain(form), 0
		for _, problem := range problems {
			switch {
			case problem.Cause == MissingField:
				distance++
			case problem.Pointer == at.pointer.String() || at.field.Tag != "" && problem.Pointer == at.pointer.Child(at.field.Tag).String():
				distance += 1 << 20
			default:
				distance += 1 << 10
			}
		}
		if best == nil || distance < least {
			best, least = problems, distance
		}
	}
	switch {
	case best == nil && at.field.Type != Any:
		return []Problem{badValue(at, wrongTypeMessage(at))}
	case best == nil:
		return []Problem{badValue(at, must(at, "be "+strings.Join(slices.Compact(kinds), " or ")))}
	}
	return best
}

func typeWords(types *jsondoc.Node) []string {
	var words []string
	for _, name := range append(texts(types), types.Str()) {
		if kind := typesByName[name]; kind != "" {
			words = append(words, expected(&Field{Type: kind}))
		}
	}
	return words
}

// boundWords word the keywords that hold a value to one number.
var boundWords = map[string]string{
	"minimum": "be at least %s", "maximum": "be at most %s", "exclusiveMinimum": "be above %s", "exclusiveMaximum": "be below %s",
	"multipleOf": "be a multiple of %s", "minLength": "have a length of at least %s", "maxLength": "have a length of at most %s",
	"minItems": "be a list of at least %s", "maxItems": "be a list of at most %s",
	"minProperties": "have at least %s of its entries", "maxProperties": "have at most %s of its entries",
}

func teamMessage(at site, keyword string, rule *jsondoc.Node) string {
	switch keyword {
	case "type":
		if words := typeWords(rule); len(words) != 1 || words[0] != expected(&Field{Type: at.field.Type}) {
			return must(at, "be "+cmp.Or(strings.Join(words, " or "), "left out"))
		}
		return wrongTypeMessage(at)
	case "enum":
		if at.field.Type == Choice && len(at.field.Choices) <= min(len(rule.Items()), 30) {
			return badValueMessage(at, keyword, "")
		}
		if word, isText := at.value.(string); isText && rule.Get("0").Is(jsondoc.String) {
			return fmt.Sprintf("%s can't be %s.%s", at.subject(), quote(word), nearest.Hint(word, texts(rule)))
		}
		return must(at, "be one of "+jsondoc.Clip(strings.Trim(text(rule), "[]")))
	case "const":
		return must(at, "be "+jsondoc.Clip(text(rule)))
	case "pattern":
		if at.field.Format == Color {
			return must(at, "be "+expected(at.field))
		}
		return must(at, "be text of the form "+jsondoc.Clip(rule.Str()))
	case "uniqueItems":
		return at.subject() + " holds the same thing twice."
	case "minContains":
		return at.subject() + " lacks an item that it must hold."
	case "oneOf":
		return at.subject() + " fits more than one of the forms that it may take, and must fit just one."
	}
	if bound := boundWords[keyword]; bound != "" && rule != nil {
		return must(at, fmt.Sprintf(bound, show(rule.Num)))
	}
	return at.subject() + " can't be as it is: its schema in the components folder rules that out."
}
