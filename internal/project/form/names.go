package form

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/format/prose"
	"github.com/towersmith/towersmith/schema"
)

// Target returns the record that a name in this cell refers to, or nil.
func (c Cell) Target(name string) *content.Record {
	return c.Project.Target(c.Record, c.Field.Ref, name)
}

// NameOf returns what a designer calls the thing that a name in this cell refers to.
func (c Cell) NameOf(name string) string {
	components := c.Project.Schemas().Components()
	switch to := c.Field.Ref; {
	case to == schema.RefNumber:
		return c.numberName(name)
	case to == schema.RefWeapon && components.Child(name, "") != nil:
		return components.Title(name, components.Child(name, ""))
	case to == schema.RefLevel && name != "" && c.Record.Kind().IsEntity():
		return Root(c.Project, c.Record).Child("levels").Titled(name).Title
	case to != schema.RefSprite && to != schema.RefIcon && c.Target(name) != nil:
		return c.Target(name).Name()
	default:
		return name
	}
}

// numberName words a modifier's name, as in "Weapon: Damage" or "Counters: mana, max".
func (c Cell) numberName(name string) string {
	number, ok := c.Project.Schemas().Number(name)
	if !ok {
		return name
	}
	steps := strings.Split(name, ".")
	var words []string
	holder := number.Component
	for i, step := range steps[1:] {
		f := holder.Child(step, "")
		if i == len(steps)-2 {
			f = number.Field // it may belong to one type alone
		}
		switch {
		case holder.Type == schema.Map:
			words = append(words, Cell{Project: c.Project, Record: c.Record, Field: holder}.NameOf(step))
		case f.Tag != "":
		case len(words) > 0:
			words = append(words, strings.ToLower(f.Label))
		default:
			words = append(words, f.Label)
		}
		holder = f
	}
	return c.Project.Schemas().Components().Title(steps[0], number.Component) + ": " + strings.Join(words, ", ")
}

var numbered = regexp.MustCompile(`^\d+[a-z]?$`)

// Titled returns an entry of the cell, under the title that a designer knows it by.
func (c Cell) Titled(key string) Cell {
	entry := c.Child(key)
	switch name := entry.Value.Get("name").Text(); {
	case entry.Field == nil:
	case c.Field.Ref != "":
		entry.Title = c.NameOf(key)
	case name != "":
		entry.Title = name
	case c.Field.Type == schema.List && entry.Field.Tag != "":
		entry.Title = cmp.Or(Kinds(entry.Field).Option(entry.tag()).Label, entry.Title)
	case c.HasOwnKeys() && numbered.MatchString(key):
		entry.Title = entry.Field.Label + " " + key
	case c.HasOwnKeys():
		entry.Title = prose.Capitalize(strings.ReplaceAll(key, "-", " "))
	}
	return entry
}

// HasOwnKeys reports whether the cell is a map whose keys are mere names, which
// can be made up and changed. A stage's drawing and waves depend on those of its terrains and paths.
func (c Cell) HasOwnKeys() bool {
	drawn := c.Record.Kind() == content.Stages && len(c.Pointer) == 1 && slices.Contains([]string{"paths", "terrains"}, c.Key())
	return c.Field != nil && c.Field.Type == schema.Map && c.Field.Ref == "" && !drawn
}

// UsualKey returns one of a map's usual keys that is free, or else one made of a noun.
func (c Cell) UsualKey(noun string) string {
	names := c.Field.Names
	if i := slices.IndexFunc(names, func(name string) bool { return !c.Value.Get(name).Exists() }); i >= 0 && (c.Value.Len() == 0 || len(names) > 1) {
		return names[i]
	}
	return FreeKey(c, noun, "-")
}

// Home returns the map nearest to c whose keys define words of a sort, such as
// an entity's counters, and whether there is one.
func (c Cell) Home(to schema.Ref) (Cell, bool) {
	for at := c; ; at = at.Parent() {
		if at.Field != nil {
			for _, f := range at.Field.Fields {
				if f.Type == schema.Map && f.Ref == to && f.Defines {
					return at.Child(f.Key), true
				}
			}
		}
		if len(at.Pointer) == 0 {
			return Cell{}, false
		}
	}
}

// wordsDefined lists the words of a sort that a whole record defines for itself.
func (c Cell) wordsDefined(to schema.Ref) []string {
	home, _ := c.Child("components").Home(to)
	return home.Keys()
}

// Candidates lists the names that the cell can refer to, the likeliest first.
func (c Cell) Candidates() []string {
	to := c.Field.Ref
	names := c.Project.Candidates(c.Record, to)
	likely := func(string) bool { return false }
	switch {
	case to == schema.RefParent:
		likely = func(name string) bool { return c.Target(name).Kind() == c.Record.Kind() }
	case to == schema.RefEntity && c.Record.Kind() == content.Enemies:
		likely = func(name string) bool { return c.Target(name).Kind() == content.Enemies }
	case to == schema.RefLevel && c.Parent().IsLevel():
		level := c.Parent()
		levels := level.Parent()
		return slices.DeleteFunc(names, func(name string) bool { return levels.leadsTo(level.Key(), name) })
	case to.IsWord():
		own := Root(c.Project, c.Record).wordsDefined(to)
		likely = func(name string) bool { return slices.Contains(own, name) }
	}
	return slices.Concat(slices.DeleteFunc(slices.Clone(names), func(name string) bool { return !likely(name) }), slices.DeleteFunc(names, likely))
}
