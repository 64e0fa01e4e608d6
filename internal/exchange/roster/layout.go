package roster

import (
	"slices"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/schema"
)

// A layout describes the rosters in the fields of the project's schemas. The
// data, its schema and its types are all written from it, and so agree.
type layout struct {
	records map[schema.Name]*schema.Field
	// files each end with the field that holds their content.
	files []*schema.Field
}

// leftOut are the fields of a record that only the editor needs.
var leftOut = []string{"$schema", "extends", "trait", "notes", "format", "name"}

func text(key, help string) *schema.Field {
	return &schema.Field{Key: key, Help: help, Type: schema.Text, Required: true}
}

func texts(key, help string) *schema.Field {
	return &schema.Field{Key: key, Help: help, Type: schema.Names, Required: true}
}

// changed returns a copy of a list or map of objects, or of an object, with some fields in place of those of their keys, or after them.
func changed(f *schema.Field, fields ...*schema.Field) *schema.Field {
	copied := *f
	if f.Item != nil {
		copied.Item = changed(f.Item, fields...)
		return &copied
	}
	copied.Fields = slices.Clone(f.Fields)
	for _, field := range fields {
		if at := slices.IndexFunc(copied.Fields, func(m *schema.Field) bool { return m.Key == field.Key }); at >= 0 {
			copied.Fields[at] = field
		} else {
			copied.Fields = append(copied.Fields, field)
		}
	}
	return &copied
}

func layoutOf(schemas *schema.Set) layout {
	components := func(key, help string) *schema.Field {
		f := *schemas.Components()
		f.Key, f.Help = key, help
		return &f
	}
	l := layout{records: map[schema.Name]*schema.Field{}}
	for _, kind := range append(content.Kinds(), content.Settings) {
		if l.records[kind.Schema()] != nil {
			continue
		}
		f := changed(schemas.Field(kind.Schema()))
		first := []*schema.Field{text("id", "What other records call it."), text("name", "What players call it.")}
		switch {
		case kind.IsEntity():
			first = append(first, texts("basedOn", "The ids of all that it inherits from, traits too, the nearest first. A filter's entities can name them."))
			f = changed(f, changed(f.Child("levels", ""),
				components("components", "All its components at this level, with the modifiers of this level and of those before it applied."),
				components("base", "The same components before any modifier, for adding the percents of cards and statuses to those of levels."),
			))
		case kind == content.Stages:
			// A field with a meaning for being left out is never filled in.
			patched := components("components", "All the components of this one copy.")
			patched.Unset = "Those of its entity"
			f = changed(f, changed(f.Child("placed", ""), patched))
		case kind == content.Settings:
			f.Label, first = "Game", first[1:]
		}
		f.Fields = slices.Concat(first, slices.DeleteFunc(f.Fields, func(m *schema.Field) bool { return slices.Contains(leftOut, m.Key) }))
		l.records[kind.Schema()] = f
	}
	l.addFile(gameFile, l.records[schema.Project])
	for _, kind := range content.Kinds() {
		l.addFile(string(kind), &schema.Field{Type: schema.List, Item: l.records[kind.Schema()], Help: "In the order of their ids."})
	}
	l.addFile(string(content.Components), &schema.Field{Type: schema.List, Item: ownComponentField, Help: "In the order of their ids."})
	l.addFile(artFile, &schema.Field{Type: schema.List, Item: artField})
	return l
}

func (l *layout) addFile(name string, held *schema.Field) {
	held.Key, held.Required = name, true
	l.files = append(l.files, &schema.Field{Label: name + " file", Help: "The whole of " + name + ".json.", Type: schema.Object, Fields: []*schema.Field{
		text("$schema", ""),
		{Key: "format", Help: "The version of this layout.", Type: schema.Integer, Min: Format, Max: Format, Required: true},
		held,
	}})
}
