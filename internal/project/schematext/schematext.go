// Package schematext writes fields out for other tools: as a JSON Schema in
// draft 7, which every text editor reads, and as TypeScript types.
// [VSCodeFiles] gives the schemas and settings with which VS Code checks a project.
package schematext

import (
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/towersmith/towersmith/content"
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
	case f.Type == schema.List && f.Min > 0: // an empty one is not valid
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

// A shape is what all uses of one object have in common. An effect's steps are other fields than a rule's, with the same parts.
type shape struct {
	parts  **schema.Field
	field  *schema.Field
	mode   Mode
	orText bool
	// steps says that it is a step patch for a list of that object.
	steps bool
}

func (u fieldUse) shape() shape {
	switch f := u.field; {
	case content.HoldsSteps(f):
		return shape{parts: &f.Item.Fields[0], mode: u.mode, steps: true}
	case !f.Team && len(f.Fields) > 0:
		return shape{parts: &f.Fields[0], mode: u.mode, orText: f.Formula}
	default:
		return shape{field: f, mode: u.mode}
	}
}

// mayBeFormula reports whether a text that begins with "=" may stand for a field's value. In a roster, a condition has its long form.
func mayBeFormula(f *schema.Field, mode Mode) bool {
	return f.Formula && f.Type != schema.Text && (f.Type != schema.Object || mode != Filled)
}

// typeNames gives each object's description a name, and the same name to those that are
// alike. Rules use a few objects in hundreds of places.
type typeNames struct {
	byShape map[shape]string
	byText  map[string]string
	taken   map[string]bool
	// open holds the objects that are being described, each with its owner.
	open map[shape]string
}

func newTypeNames(reserved ...string) typeNames {
	n := typeNames{map[shape]string{}, map[string]string{}, map[string]bool{}, map[shape]string{}}
	for _, name := range reserved {
		n.taken[name] = true
	}
	return n
}

// of returns the name of an object's type, and whether that has yet to be declared. The first time, it calls describe
// for the type's text. An object that holds itself is named as soon as it is met again. owner is the label of what holds the field.
func (n typeNames) of(u fieldUse, owner string, describe func() string) (name string, fresh bool) {
	key := u.shape()
	if outer, isOpen := n.open[key]; isOpen && n.byShape[key] == "" {
		n.byShape[key] = n.coin(u, outer)
	}
	if known := n.byShape[key]; known != "" {
		return known, false
	}
	n.open[key] = owner
	text := describe()
	delete(n.open, key)
	if u.field.Source != "" { // two components may be alike, and each still wants its own name
		text = u.field.Key + "\x00" + text
	}
	switch {
	case n.byShape[key] != "":
		name, fresh = n.byShape[key], true
	case n.byText[text] != "":
		name = n.byText[text]
	default:
		name, fresh = n.coin(u, owner), true
	}
	n.byShape[key], n.byText[text] = name, name
	return name, fresh
}

// coin takes a name that no other type has.
func (n typeNames) coin(u fieldUse, owner string) string {
	label := labelOf(u.field, owner)
	if u.field.Format == schema.Filter {
		label = "Filter"
	}
	suffix := map[Mode]string{Partial: "Patch"}[u.mode]
	name := pascal(label) + suffix
	if n.taken[name] && !u.field.Team {
		name = pascal(owner+" "+label) + suffix
	}
	for base, i := name, 2; n.taken[name]; i++ {
		name = base + strconv.Itoa(i)
	}
	n.taken[name] = true
	return name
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
