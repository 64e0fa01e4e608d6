// Package schematext writes fields out for other tools: as a JSON Schema in
// draft 7, which every text editor reads, and as TypeScript types.
// [VSCodeFiles] gives the schemas and settings with which VS Code checks a project.
package schematext

import (
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/towersmith/towersmith/schema"
)

// A Mode says how much of a value is written.
type Mode uint8

const (
	// Whole is as in a record that stands alone: it has all that is required.
	Whole Mode = iota
	// Partial is as in a patch, or a record with extends: any field may be missing, or null.
	Partial
	// Filled is as in a roster: it also has each field that AlwaysFilled names.
	Filled
)

// of returns the mode of a field that lies in a value of mode m.
func (m Mode) of(f *schema.Field) Mode {
	if f.Format == schema.Patch {
		return Partial
	}
	return m
}

// inList returns the mode of a list's items. A patch replaces a list whole.
func (m Mode) inList() Mode {
	if m == Partial {
		return Whole
	}
	return m
}

// needs reports whether an object must have one of its fields.
func (m Mode) needs(holder, f *schema.Field) bool {
	return m == Whole && f.Required || m == Filled && (f.Required || AlwaysFilled(holder, f))
}

// AlwaysFilled reports whether an object's field has a value even where none is written: its
// default, or an empty one, where leaving it out means just that.
func AlwaysFilled(holder, f *schema.Field) bool {
	switch {
	case f.Default != "":
		return true
	case f.Team || f.Unset != "" || holder.Format == schema.Components:
		return false
	case f.Type == schema.List: // for these two, none is not the same as an empty one
		return f.Key != "buildSpots" && f.Key != "replay"
	case f.Type == schema.Object:
		return f.Format != schema.Filter && f.Format != schema.Patch && !slices.ContainsFunc(f.Fields, func(m *schema.Field) bool { return m.Required })
	default:
		return f.Type == schema.Map
	}
}

// A fieldUse is a field in a mode.
type fieldUse struct {
	field *schema.Field
	mode  Mode
}

// typeNames gives each object's description a name, and the same name to those that are
// alike. Rules use a few objects in hundreds of places.
type typeNames struct {
	byUse  map[fieldUse]string
	byText map[string]string
	taken  map[string]bool
}

func newTypeNames(reserved ...string) typeNames {
	n := typeNames{map[fieldUse]string{}, map[string]string{}, map[string]bool{}}
	for _, name := range reserved {
		n.taken[name] = true
	}
	return n
}

// assign returns the name of a description, and whether it is new. owner is the label of what holds the field.
func (n typeNames) assign(u fieldUse, owner, text string) (name string, fresh bool) {
	if u.field.Source != "" { // two components may be alike, and each still wants its own name
		text = u.field.Key + "\x00" + text
	}
	name = n.byText[text]
	if name == "" {
		label := labelOf(u.field, owner)
		if u.field.Format == schema.Filter {
			label = "Filter"
		}
		suffix := map[Mode]string{Partial: "Patch"}[u.mode]
		name, fresh = pascal(label)+suffix, true
		if n.taken[name] && !u.field.Team {
			name = pascal(owner+" "+label) + suffix
		}
		for base, i := name, 2; n.taken[name]; i++ {
			name = base + strconv.Itoa(i)
		}
	}
	n.byUse[u], n.byText[text], n.taken[name] = name, name, true
	return name, fresh
}

// pascal makes an identifier of some words.
func pascal(words string) string {
	var name strings.Builder
	for word := range strings.FieldsFuncSeq(words, func(r rune) bool { return r > unicode.MaxASCII || !unicode.IsLetter(r) && !unicode.IsDigit(r) }) {
		name.WriteString(strings.ToUpper(word[:1]) + word[1:])
	}
	if name.Len() == 0 || unicode.IsDigit(rune(name.String()[0])) {
		return "Part" + name.String()
	}
	return name.String()
}

// ownerFor returns what the fields within f are named after: a team's, after their component.
func ownerFor(f *schema.Field, owner string) string {
	if f.Format == schema.Components || f.Format == schema.Patch {
		return ""
	}
	return labelOf(f, owner)
}

func labelOf(f *schema.Field, owner string) string {
	switch {
	case f.Team && owner == "":
		return f.Key
	case f.Team:
		return owner + " " + f.Label
	default:
		return f.Label
	}
}
