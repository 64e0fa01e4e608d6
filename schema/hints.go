package schema

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/towersmith/towersmith/internal/format/nearest"
	"github.com/towersmith/towersmith/internal/format/prose"
	"github.com/towersmith/towersmith/internal/format/xslices"
)

// A hint is the sentence after a complaint that says what to write. It has a space before it, or is empty.

func didYouMean(word string) string { return fmt.Sprintf(" Did you mean %q?", word) }

func listed(words []string, conjunction string) string {
	return prose.List(xslices.Map(words, quote), conjunction)
}

func values(options []Option) []string {
	return xslices.Map(slices.DeleteFunc(slices.Clone(options), func(o Option) bool { return o.Former }), func(o Option) string { return o.Value })
}

// optionsWith lists the values of a tag that bring all of some fields.
func optionsWith(tag *Field, fields ...string) []string {
	return values(slices.DeleteFunc(slices.Clone(tag.Choices), func(o Option) bool {
		return slices.ContainsFunc(fields, func(key string) bool { return find(o.Fields, key) == nil })
	}))
}

// choiceMeant also knows the labels, since "dies" is what the editor shows for "death".
func choiceMeant(f *Field, word string) (value string, found bool) {
	labelled := slices.DeleteFunc(slices.Clone(f.Choices), func(o Option) bool {
		return len(word) < 3 || !strings.Contains(strings.ToLower(" "+o.Label+" "), strings.ToLower(" "+word+" "))
	})
	if len(labelled) == 1 {
		return labelled[0].Value, true
	}
	return nearest.Match(word, values(f.Choices))
}

func choiceHint(f *Field, value any) string {
	word, isText := value.(string)
	if meant, found := choiceMeant(f, word); found && isText || len(f.Choices) == 1 {
		return didYouMean(meant)
	}
	return " There are " + listed(values(f.Choices), "and") + "."
}

// tagHint suggests the values of a tag that go with the fields that are written.
func tagHint(tag *Field, written []string) string {
	fitting := optionsWith(tag, written...)
	if len(fitting) == 1 {
		return fmt.Sprintf(" Add %q: %q.", tag.Key, fitting[0])
	}
	if len(fitting) == 0 {
		fitting = values(tag.Choices)
	}
	return " It can be " + listed(fitting, "or") + "."
}

// shareHint is for a percent that is written where a share from 0 to 1 belongs.
func shareHint(f *Field, value any) string {
	percent, _ := value.(float64)
	isPercent := percent >= 5 // less is as likely to be meant as a multiplier
	if text, isText := value.(string); isText && strings.HasSuffix(text, "%") {
		var err error
		percent, err = strconv.ParseFloat(strings.TrimSpace(strings.TrimSuffix(text, "%")), 64)
		isPercent = err == nil
	}
	if isPercent && f.Type == Number && f.Max == 1 && percent >= 0 && percent <= 100 {
		return fmt.Sprintf(" For %s%%, write %s.", show(percent), strconv.FormatFloat(percent/100, 'g', 12, 64))
	}
	return ""
}

// shapeHint is for a value of the wrong type.
func shapeHint(at site) string {
	f := at.field
	word, isText := at.value.(string)
	_, isObject := at.value.(map[string]any)
	_, isNumber := at.value.(float64)
	if list, _ := at.value.([]any); len(list) > 0 {
		word, _ = list[0].(string)
	}
	switch {
	case f.Type == Bool && (word == "true" || word == "false") && isText:
		return " Leave out the quotes."
	case f.Type == Text && isNumber && f.Format != Color:
		return " Write " + quote(show(at.value)) + "."
	case (f.Type == Number || f.Type == Integer) && isObject && f.Formula:
		return ` For a number of the game, write a formula, such as "=2 * game.wave".`
	case f.Type == List && fits(at.value, f.Item):
		return " Put [ ] around it, even if there is only one."
	case f.Format == Filter && word != "":
		return ` For a tag, write {"tags": ` + quote(word) + "}."
	case f.Type == Map && f.Ref != "" && word != "":
		return " Write {" + quote(word) + ": " + example(f.Item) + "}."
	case f.Tag != "":
		tag := find(f.Fields, f.Tag)
		if value, found := choiceMeant(tag, word); found && word != "" {
			return fmt.Sprintf(" Write {%q: %q}.", f.Tag, value)
		}
		return asIn(f)
	case f.Type == Map, f.Type == Object && at.pointer != nil:
		return asIn(f)
	}
	return shareHint(f, at.value)
}

func asIn(f *Field) string { return " For example: " + example(f) + "." }

// example writes a short value of a field, with "…" for what the designer must fill in.
func example(f *Field) string {
	if own := cmp.Or(f.Example, f.Default); own != "" {
		return own
	}
	switch f.Type {
	case Map:
		return "{" + quote(cmp.Or(append(slices.Clone(f.Names), "…")...)) + ": " + example(f.Item) + "}"
	case Object:
		var members []string
		for _, member := range f.Fields {
			if member.Required {
				members = append(members, quote(member.Key)+": "+example(member))
			}
		}
		return "{" + strings.Join(members, ", ") + "}"
	default:
		return "…"
	}
}

// The functions from here on guess what a designer meant, so that one mistake is one problem.

// lacksNames reports whether a map holds the fields of one entry, in place of entries.
func (s site) lacksNames() bool {
	if s.field.Type != Map {
		return false
	}
	required := slices.DeleteFunc(slices.Clone(s.field.Item.Fields), func(f *Field) bool { return !f.Required })
	return len(required) > 0 && !slices.ContainsFunc(required, func(f *Field) bool { return !fits(s.members()[f.Key], f) })
}

// fits reports whether a value is of the JSON type that a field takes.
func fits(value any, f *Field) bool {
	switch value.(type) {
	case float64:
		return f.Type == Number || f.Type == Integer
	case string:
		return f.Type == Text || f.Type == Choice || f.Type == Names
	case []any:
		return f.Type == List || f.Type == Tuple || f.Type == Names
	case map[string]any:
		return f.Type == Object || f.Type == Map
	}
	return false
}

// absent lists the fields that an object could have, but doesn't.
func (s site) absent() []*Field {
	return slices.DeleteFunc(slices.Clone(s.field.Members(s.tag())), func(f *Field) bool { return s.has(f.Key) })
}

// meant returns the absent field that an unknown key was probably meant as, or "". That is one with a
// similar name, one whose Tag is the key, or the only missing field if this is the only unknown key.
func (s site) meant(key string) string {
	absent := s.absent()
	if name, near := nearest.Match(key, keys(absent)); near {
		return name
	}
	missing := slices.DeleteFunc(absent, func(f *Field) bool { return !f.Required })
	if i := slices.IndexFunc(missing, func(f *Field) bool { return f.Tag != "" && f.Tag == key }); i >= 0 {
		return missing[i].Key
	}
	if len(missing) == 1 && len(s.members()) <= 1+len(s.field.Members(s.tag())) && len(unknownKeys(s)) == 1 && fits(s.members()[key], missing[0]) {
		return missing[0].Key
	}
	return ""
}

// missingTag looks for the tag under another key, since without a tag the validator reports no unknown fields.
func missingTag(at site) Problem {
	tag, unknown := find(at.field.Fields, at.field.Tag), unknownKeys(at)
	for _, key := range unknown {
		word, isText := at.members()[key].(string)
		if _, near := nearest.Match(key, []string{tag.Key}); isText && len(optionsWith(tag, key)) == 0 && (near || tag.Option(word).Value != "") {
			return Problem{UnknownField, at.pointer.Child(key).String(), at.owner() + " has no " + quote(key) + "." + didYouMean(tag.Key)}
		}
	}
	return Problem{MissingField, at.pointer.Child(tag.Key).String(), at.owner() + " needs " + quote(tag.Key) + "." + tagHint(tag, unknown)}
}
