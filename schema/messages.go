package schema

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/towersmith/towersmith/internal/format/componentkey"
	"github.com/towersmith/towersmith/internal/format/jsondoc"
	"github.com/towersmith/towersmith/internal/format/nearest"
	"github.com/towersmith/towersmith/internal/format/xslices"
)

var (
	plainNumber = regexp.MustCompile(`^\s*[-+]?(\d+[.,]?\d*|[.,]\d+)([eE][-+]?\d+)?\s*$`)
	// A comma before exactly three digits marks thousands in some countries
	// and decimals in others.
	ambiguousNumber = regexp.MustCompile(`^\s*([-+]?[1-9]\d{0,2}),(\d{3})\s*$`)
)

func quote(text string) string { return strconv.Quote(jsondoc.Clip(text)) }

func countFromOne(index string) string {
	i, _ := strconv.Atoi(index)
	return strconv.Itoa(i + 1)
}

func lowerFirst(text string) string {
	r, size := utf8.DecodeRuneInString(text)
	return string(unicode.ToLower(r)) + text[size:]
}

func join(titles []string) string {
	return strings.Join(slices.Concat(titles[:1], xslices.Map(titles[1:], lowerFirst)), ", ")
}

// owner names a value that holds fields: "Walker", "Wave 2, group 1", "This stage".
func (s site) owner() string {
	if len(s.titles) == 0 {
		return "This " + lowerFirst(s.field.Label)
	}
	return join(s.titles)
}

// subject names a value as the start of a sentence: "Walker: Speed".
func (s site) subject() string {
	switch last := len(s.titles) - 1; last {
	case -1:
		return "This file"
	case 0:
		return s.titles[0]
	default:
		return join(s.titles[:last]) + ": " + s.titles[last]
	}
}

func unknownMessage(at site, key string) string {
	known := keys(slices.DeleteFunc(slices.Clone(at.field.Members(at.tag())), func(f *Field) bool { return f.Former }))
	if at.field.Format == Components {
		name, _, isCopy := componentkey.Split(key)
		switch original := find(at.field.Fields, name); {
		case isCopy && original != nil && original.Copies:
			return fmt.Sprintf("%s needs a plain word after the colon, as in %q.", quote(key), name+":second")
		case isCopy && original != nil:
			return fmt.Sprintf("An entity can have only one %s, so %s must be %q.", original.Label, quote(key), name)
		}
		return fmt.Sprintf("There is no component %s.%s", quote(key), nearest.Hint(name, known))
	}
	if components := find(at.field.Fields, "components"); components.Child(key, "") != nil {
		return fmt.Sprintf(`%s is a component, so it belongs inside "components".`, quote(key))
	}
	if meant := at.meant(key); meant != "" {
		if f := at.field.Child(meant, at.tag()); f.Tag != "" && f.Tag == key {
			return fmt.Sprintf("%s has no %s. That belongs inside %q, as in %s.", at.owner(), quote(key), meant, example(f))
		}
		return fmt.Sprintf("%s has no %s.%s", at.owner(), quote(key), didYouMean(meant))
	}
	if tag := find(at.field.Fields, at.field.Tag); tag != nil {
		if owners := optionsWith(tag, key); len(owners) > 0 {
			return fmt.Sprintf("%s has no %s when it is %q. That belongs to %s.", at.owner(), quote(key), at.tag(), listed(owners, "and"))
		}
	}
	return fmt.Sprintf("%s has no %s.%s", at.owner(), quote(key), nearest.Hint(key, known))
}

func badValueMessage(at site, keyword, fallback string) string {
	f := at.field
	switch keyword {
	case "type":
		return wrongTypeMessage(at)
	case "pattern":
		if f.Format == Formula {
			return must(at, `be a formula, which begins with "="`)
		} else if f.Formula {
			return wrongTypeMessage(at)
		}
	case "enum":
		return fmt.Sprintf("%s can't be %s.%s", at.subject(), show(at.value), choiceHint(f, at.value))
	case "minimum":
		return must(at, "be at least "+show(f.Min))
	case "exclusiveMinimum":
		return must(at, "be above "+show(f.Min))
	case "maximum":
		return fmt.Sprintf("%s is %s, but the limit is %s.%s", at.subject(), show(at.value), show(f.Max), shareHint(f, at.value))
	case "minItems", "maxItems":
		if f.Type == List {
			return fmt.Sprintf("%s needs at least %s of them.", at.subject(), show(f.Min))
		}
		return must(at, "be "+expected(f))
	}
	if f.Format == Color {
		return must(at, "be "+expected(f))
	}
	return at.subject() + " is not allowed: " + fallback + "."
}

func wrongTypeMessage(at site) string {
	text, isText := at.value.(string)
	if isText && (at.field.Type == Number || at.field.Type == Integer) {
		if parts := ambiguousNumber.FindStringSubmatch(text); parts != nil {
			decimal, _ := strconv.ParseFloat(parts[1]+"."+parts[2], 64)
			return fmt.Sprintf("%s must be a number. Does %s mean %s%s or %s? Write one of those.", at.subject(), quote(text), parts[1], parts[2], show(decimal))
		}
		if plainNumber.MatchString(text) {
			return fmt.Sprintf("%s must be a number, but %s is in quotes, which makes it text. Write %s.",
				at.subject(), quote(text), strings.ReplaceAll(strings.TrimSpace(jsondoc.Clip(text)), ",", "."))
		}
	}
	hint := shapeHint(at)
	if isText && at.field.Formula && hint == "" && strings.ContainsAny(text, ".+*/(<>") {
		hint = ` A formula begins with "=".`
	}
	return must(at, "be "+expected(at.field)) + hint
}

func must(at site, rule string) string {
	return fmt.Sprintf("%s must %s, but it is %s.", at.subject(), rule, show(at.value))
}

func expected(f *Field) string {
	switch {
	case f.Format == Color:
		return `a colour such as "#3fa7ff"`
	case f.Type == Tuple:
		labels := xslices.Map(f.Fields, func(part *Field) string { return strings.ToLower(part.Label) })
		return fmt.Sprintf("%d numbers, [%s]", len(labels), strings.Join(labels, ", "))
	}
	return map[Type]string{
		Number: "a number", Integer: "a whole number", Text: "text in quotes", Bool: "true or false",
		Names: "a name or a list of names", List: "a list in [ ]", Object: "fields in { }", Map: "named entries in { }",
	}[f.Type]
}

func show(value any) string {
	switch v := value.(type) {
	case string:
		return quote(v)
	case float64:
		if plain := strconv.FormatFloat(v, 'f', -1, 64); len(plain) <= 20 {
			return plain
		}
		return fmt.Sprint(v)
	case []any:
		return fmt.Sprintf("a list of %d", len(v))
	case map[string]any:
		return "fields in { }"
	case nil:
		return "null"
	default:
		return fmt.Sprint(v)
	}
}
