package form

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/format/formula"
	"github.com/towersmith/towersmith/internal/format/prose"
	"github.com/towersmith/towersmith/internal/format/xslices"
	"github.com/towersmith/towersmith/schema"
)

// Target returns the record that a name in this cell refers to, or nil.
func (c Cell) Target(name string) *content.Record {
	return c.Project.Target(c.Record, c.Field.Ref, name)
}

// Builtin returns the built-in theme that a name in this cell refers to, or nil. It is not among the project's records.
func (c Cell) Builtin(name string) *content.Record {
	if to := c.Field.Ref; c.Target(name) == nil && (to == schema.RefTheme || to == schema.RefParent && c.Record.Kind() == content.Themes) {
		return c.Project.Theme(name)
	}
	return nil
}

// NameOf returns what a designer calls the thing that a name in this cell refers to.
func (c Cell) NameOf(name string) string {
	components := c.Project.Schemas().Components()
	switch to := c.Field.Ref; {
	case formula.Is(name):
		return cmp.Or(c.Binding(name), name)
	case to == schema.RefNumber:
		return NumberName(c.Project, c.Record, name)
	case to == schema.RefWeapon && components.Child(name, "") != nil:
		return components.Title(name, components.Child(name, ""))
	case to == schema.RefLevel && name != "" && c.Record.Kind().IsEntity():
		return Root(c.Project, c.Record).Child("levels").Titled(name).Title
	case c.Builtin(name) != nil:
		return c.Builtin(name).Name()
	case c.Target(name) == nil:
		return name
	case to != schema.RefSprite && to != schema.RefIcon:
		return c.Target(name).Name()
	case strings.HasSuffix(name, ":0") && c.Project.Grid(c.Target(name)).Cells() == 1:
		return c.Target(name).Value().Get("image").Text()
	default:
		return name
	}
}

// NumberName gives, in a designer's words, a modifier's name, as in "Weapon: Damage" or "Counters: mana, max".
func NumberName(project *content.Project, r *content.Record, name string) string {
	number, ok := project.Schemas().Number(name)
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
			words = append(words, Cell{Project: project, Record: r, Field: holder}.NameOf(step))
		case f.Tag != "":
		case len(words) > 0:
			words = append(words, strings.ToLower(f.Label))
		default:
			words = append(words, f.Label)
		}
		holder = f
	}
	return project.Schemas().Components().Title(steps[0], number.Component) + ": " + strings.Join(words, ", ")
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
	case entry.terrain() != nil:
		entry.Title = entry.terrain().Name()
	case c.Record.Kind() == content.Components && len(c.Pointer) == 1 && entry.Value.Get("title").Text() != "":
		entry.Title = entry.Value.Get("title").Text()
	case c.Field.Type == schema.List && entry.Field.Tag != "":
		entry.Title = cmp.Or(Kinds(entry.Field).Option(entry.tag()).Label, entry.Title)
	case c.HasOwnKeys() && numbered.MatchString(key):
		entry.Title = entry.Field.Label + " " + key
	case entry.IsUnnamed():
		entry.Title = entry.contentTitle()
	case c.HasOwnKeys():
		entry.Title = prose.Capitalize(strings.ReplaceAll(key, "-", " "))
	}
	return entry
}

// terrain returns the project's terrain that the cell stands for, if it is one of a stage's terrains.
func (c Cell) terrain() *content.Record {
	if len(c.Pointer) != 2 || c.Pointer[0] != "terrains" || c.Record.Kind() != content.Stages {
		return nil
	}
	return c.Project.Lookup(content.Terrains, c.Value.Get("terrain").Text())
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

// wordsDefined lists the words of a sort that a record defines for itself.
func wordsDefined(project *content.Project, r *content.Record, to schema.Ref) []string {
	home, _ := Root(project, r).Child("components").Home(to)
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
		tree := LevelTree{level.Parent().Value}
		return slices.DeleteFunc(names, func(name string) bool { return slices.Contains(tree.lineage(name), level.Key()) })
	case to.IsWord():
		own := wordsDefined(c.Project, c.Record, to)
		likely = func(name string) bool { return slices.Contains(own, name) }
	}
	return slices.Concat(slices.DeleteFunc(slices.Clone(names), func(name string) bool { return !likely(name) }), slices.DeleteFunc(names, likely))
}

// Ancestry returns a record and all that it is based on however far up, the nearest first.
func Ancestry(project *content.Project, r *content.Record) []*content.Record {
	return xslices.Reachable([]*content.Record{r}, project.Parents)
}

// Descends reports whether r is another record, or is based on it however far up.
func Descends(project *content.Project, r, from *content.Record) bool {
	return slices.Contains(Ancestry(project, r), from)
}
