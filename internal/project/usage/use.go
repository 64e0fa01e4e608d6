package usage

import (
	"slices"
	"strings"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/format/formula"
	"github.com/towersmith/towersmith/internal/format/jsondoc"
	"github.com/towersmith/towersmith/internal/project/form"
	"github.com/towersmith/towersmith/schema"
)

// A Use is a text, a map's key or a part of either, in a record's own file, that names a thing.
type Use struct {
	Thing   Thing
	Record  *content.Record
	Pointer jsondoc.Pointer
	// To is what the field refers to. It is empty for the key that a path, an animation, a level or a field stands under.
	To    schema.Ref
	IsKey bool
	// InSet says that the field holds any number of names, each worth having once.
	InSet bool
	// Defines says that this makes the thing, or gives the tag, the component or its field, rather than asks for it.
	Defines bool
	// Implied says that nothing is written: it is a group that takes its stage's default path.
	Implied bool

	// text is the whole text or key, and span the part of it that changes with the name.
	text string
	span formula.Span
	// inFormula is set if that part is written as a formula has it. It may go on after the name, with suffix.
	inFormula *formula.Ref
	suffix    string
}

// whole returns the use of a name that is all of its text.
func (u Use) whole(text string) Use {
	u.text, u.span = text, formula.Span{End: len(text)}
	return u
}

// part narrows a use to a name that begins so many bytes into it.
func (u Use) part(offset int, name string) Use {
	u.span = formula.Span{Start: u.span.Start + offset, End: u.span.Start + offset + len(name)}
	return u
}

// Respell returns what a text would be with other names. uses are all in that one text.
func Respell(uses []Use, name func(Use) string) string {
	text := uses[0].text
	for _, u := range slices.SortedFunc(slices.Values(uses), func(a, b Use) int { return b.span.Start - a.span.Start }) {
		spelling := name(u) + u.suffix
		if u.inFormula != nil {
			spelling = u.inFormula.Spell(spelling)
		}
		text = text[:u.span.Start] + spelling + text[u.span.End:]
	}
	return text
}

// ByText groups the uses of one record by the text that they are in.
func ByText(uses []Use) [][]Use {
	type place struct {
		pointer string
		isKey   bool
	}
	var groups [][]Use
	seen := map[place]int{}
	for _, u := range uses {
		at := place{u.Pointer.String(), u.IsKey}
		if _, known := seen[at]; !known {
			seen[at], groups = len(groups), append(groups, nil)
		}
		groups[seen[at]] = append(groups[seen[at]], u)
	}
	return groups
}

// In lists the uses in a record's own file, in written order.
func In(project *content.Project, r *content.Record) []Use {
	var uses []Use
	if r.Written().IsObject() {
		reader{project: project, record: r, found: func(u Use) { uses = append(uses, u) }}.read()
	}
	return uses
}

// Where names the use's field, as in "Wave 2 › Group 1 › Enemy".
func (u Use) Where(project *content.Project) string {
	c := form.Root(project, u.Record)
	var titles []string
	for i, key := range u.Pointer {
		if c.Field != nil && c.Field.Type == schema.Names {
			break
		}
		// "Wave 2" needs no "Waves" before it, nor "Weapon" a "Components".
		if i > 0 && c.Field != nil && (c.Field.Type == schema.List || c.HoldsComponents()) {
			titles = titles[:len(titles)-1]
		}
		c = c.Titled(key)
		titles = append(titles, c.Title)
	}
	return strings.Join(titles, " › ")
}
