package teamschema

import (
	"math"
	"regexp/syntax"
	"slices"
	"strings"

	"github.com/towersmith/towersmith/internal/format/jsondoc"
	"github.com/towersmith/towersmith/internal/format/nearest"
)

// A shape is the sort of value that a keyword takes, in the words of a complaint.
type shape string

const (
	aSchema      shape = "a schema in { }"
	schemaList   shape = "a list of one or more schemas"
	namedSchemas shape = "named schemas in { }"
	aNumber      shape = "a number"
	aboveZero    shape = "a number above 0"
	aCount       shape = "a whole number, 0 or more"
	aFlag        shape = "true or false"
	aText        shape = "text in quotes"
	textList     shape = "a list of texts"
	aList        shape = "a list of one or more values"
	anything     shape = "a value"
)

// keywords are those that are kept. All others mean nothing to us, and are dropped.
var keywords = map[string]shape{
	"type": anything, "enum": aList, "const": anything, "default": anything, "examples": anything,
	"title": aText, "description": aText, "format": aText, "pattern": aText, "minLength": aCount, "maxLength": aCount,
	"minimum": aNumber, "maximum": aNumber, "exclusiveMinimum": aNumber, "exclusiveMaximum": aNumber, "multipleOf": aboveZero,

	"properties": namedSchemas, "patternProperties": namedSchemas, "dependencies": namedSchemas, "required": textList,
	"additionalProperties": aSchema, "unevaluatedProperties": aSchema, "propertyNames": aSchema, "minProperties": aCount, "maxProperties": aCount,

	"items": aSchema, "prefixItems": schemaList, "unevaluatedItems": aSchema, "contains": aSchema, "uniqueItems": aFlag,
	"minItems": aCount, "maxItems": aCount, "minContains": aCount, "maxContains": aCount,

	"allOf": schemaList, "anyOf": schemaList, "oneOf": schemaList, "not": aSchema, "if": aSchema, "then": aSchema, "else": aSchema,

	"x-ref": aText, "x-unit": aText, "x-unset": aText, "x-icon": aText, "x-format": aText, "x-step": aboveZero, "x-order": aNumber,
	"x-labels": textList, "x-help": textList, "x-names": textList, "x-defines": aFlag, "x-extra": aFlag, "x-hidden": aFlag, "x-copies": aFlag,
}

// inPlace are the keywords whose schemas apply to the very value that theirs does.
var inPlace = []string{"allOf", "anyOf", "oneOf", "not", "if", "then", "else", "dependencies"}

// vocabularies holds the words that some keywords choose from.
var vocabularies = map[string][]string{
	"type":     {"object", "array", "string", "number", "integer", "boolean", "null"},
	"x-ref":    {"entity", "enemy", "kin", "status", "card", "stage", "sprite", "icon", "image", "sound", "tag", "damage-type", "counter", "family", "signal", "memory", "link"},
	"x-format": {"color", "multiline"},
}

func (s shape) admits(n *jsondoc.Node) bool {
	switch s {
	case aSchema:
		return n.Is(jsondoc.Object) || n.Is(jsondoc.Bool)
	case schemaList, aList:
		return len(n.Items()) > 0
	case namedSchemas:
		return n.Is(jsondoc.Object)
	case aNumber:
		return n.Is(jsondoc.Number)
	case aboveZero:
		return n.Is(jsondoc.Number) && n.Num > 0
	case aCount:
		return n.Is(jsondoc.Number) && n.Num >= 0 && n.Num == math.Trunc(n.Num)
	case aFlag:
		return n.Is(jsondoc.Bool)
	case aText:
		return n.Is(jsondoc.String)
	case textList:
		return n.Is(jsondoc.Array) && !slices.ContainsFunc(n.Children, func(item *jsondoc.Node) bool { return !item.Is(jsondoc.String) })
	default:
		return true
	}
}

// draft2020Name returns the name that a schema's keyword has in the tree, or "" if another keyword stands for it.
func draft2020Name(schema, keyword *jsondoc.Node) string {
	switch keyword.Key {
	case "items":
		if keyword.Is(jsondoc.Array) {
			return "prefixItems"
		}
	case "additionalItems":
		if schema.Get("items").Is(jsondoc.Array) {
			return "items"
		}
	case "dependentRequired", "dependentSchemas":
		return "dependencies"
	case "minimum", "maximum": // draft 4 has a flag beside the bound
		if exclusive := "exclusiveM" + keyword.Key[1:]; schema.Get(exclusive).True() {
			return exclusive
		}
	case "exclusiveMinimum", "exclusiveMaximum":
		if keyword.Is(jsondoc.Bool) {
			return ""
		}
	case "examples":
		if !keyword.Is(jsondoc.Array) {
			return ""
		}
	}
	return keyword.Key
}

// checkWords holds a keyword to its vocabulary, if it has one.
func (in *inliner) checkWords(keyword *jsondoc.Node) {
	known, words := vocabularies[keyword.Key], []*jsondoc.Node{keyword}
	if len(keyword.Items()) > 0 {
		words = keyword.Items()
	}
	for _, word := range words {
		if known == nil || in.failed || slices.Contains(known, word.Str()) {
			continue
		}
		hint := ` It can be "` + strings.Join(known, `", "`) + `".`
		if name, near := nearest.Match(word.Str(), known); near {
			hint = " Did you mean " + quote(name) + "?"
		}
		in.fail(word, "%q can't be %s.%s", keyword.Key, jsondoc.Clip(jsondoc.Compact(word)), hint)
	}
}

// maxPattern is the longest pattern, in bytes. A short one can still be a large program, which is charged for.
const maxPattern = 1000

// usable reports whether Go can run a pattern: it has no lookahead and no back-references.
func (in *inliner) usable(at *jsondoc.Node, pattern string) bool {
	parsed, err := syntax.Parse(pattern[:min(len(pattern), maxPattern)], syntax.Perl)
	if err != nil || len(pattern) > maxPattern {
		return false
	}
	program, err := syntax.Compile(parsed.Simplify())
	return err == nil && in.spend(at, size{bytes: 8 * len(program.Inst)})
}
