package schema

import (
	"slices"

	"github.com/towersmith/towersmith/internal/format/nearest"
)

// These guess what a designer meant, so that one mistake is one problem.

// lacksNames reports whether a map holds the fields of one entry, in place of entries.
func (s site) lacksNames() bool {
	if s.field.Type != Map {
		return false
	}
	members, _ := s.value.(map[string]any)
	required := slices.DeleteFunc(slices.Clone(s.field.Item.Fields), func(f *Field) bool { return !f.Required })
	return len(required) > 0 && !slices.ContainsFunc(required, func(f *Field) bool { return !fits(members[f.Key], f) })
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
	members, _ := s.value.(map[string]any)
	return slices.DeleteFunc(slices.Clone(s.field.Members(s.tag())), func(f *Field) bool {
		_, present := members[f.Key]
		return present
	})
}

// meant returns the absent field that an unknown key was probably meant as, or "". That is one with a
// similar name, one whose Tag is the key, or the only missing field if this is the only unknown key.
func (s site) meant(key string) string {
	absent := s.absent()
	if name, near := nearest.Match(key, keys(absent)); near {
		return name
	}
	members, _ := s.value.(map[string]any)
	missing := slices.DeleteFunc(absent, func(f *Field) bool { return !f.Required })
	if i := slices.IndexFunc(missing, func(f *Field) bool { return f.Tag != "" && f.Tag == key }); i >= 0 {
		return missing[i].Key
	}
	if len(missing) == 1 && len(members) <= 1+len(s.field.Members(s.tag())) && len(unknownKeys(s)) == 1 && fits(members[key], missing[0]) {
		return missing[0].Key
	}
	return ""
}

// missingTag looks for the tag under another key, since without a tag the validator reports no unknown fields.
func missingTag(at site) Problem {
	members, _ := at.value.(map[string]any)
	tag, unknown := find(at.field.Fields, at.field.Tag), unknownKeys(at)
	for _, key := range unknown {
		word, isText := members[key].(string)
		if _, near := nearest.Match(key, []string{tag.Key}); isText && len(optionsWith(tag, key)) == 0 && (near || tag.Option(word).Value != "") {
			return Problem{UnknownField, at.pointer.Child(key).String(), at.owner() + " has no " + quote(key) + "." + didYouMean(tag.Key)}
		}
	}
	return Problem{MissingField, at.pointer.Child(tag.Key).String(), at.owner() + " needs " + quote(tag.Key) + "." + tagHint(tag, unknown)}
}
