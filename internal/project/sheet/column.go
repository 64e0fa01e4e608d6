// Package sheet is a kind of record as a table: a row for each record, and a
// column for each value. It has no widgets, and knows no file format.
//
// [Columns], [Further] and a [Finder] give columns, [Column.Cell] reads a cell, and
// [Apply] writes what was typed into any number of them.
package sheet

import (
	"slices"
	"strings"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/format/formula"
	"github.com/towersmith/towersmith/internal/format/jsondoc"
	"github.com/towersmith/towersmith/internal/format/prose"
	"github.com/towersmith/towersmith/internal/format/xslices"
	"github.com/towersmith/towersmith/internal/game/describe"
	"github.com/towersmith/towersmith/internal/project/form"
	"github.com/towersmith/towersmith/schema"
)

// The columns that every kind begins with.
const (
	ID      = "id"
	Name    = "name"
	Extends = "extends"
)

// A Column is one value that the records of a kind may have.
type Column struct {
	// Name is the header in a file, such as "weapon.delivery.type".
	Name string
	// Pointer is where the value is in a record. It is nil for the id, which can't be changed.
	Pointer jsondoc.Pointer
	// Field describes the value, and has its Label and Unit.
	Field *schema.Field
	// Group names what the value is part of, such as "Weapon (flame)", or is empty.
	Group string
}

var idColumn = Column{Name: ID, Field: &schema.Field{Key: ID, Label: "Id", Help: "The name of its file.", Type: schema.Text}}

// Title is what designers call the column, as in "Weapon: Damage".
func (c Column) Title() string {
	if c.Group == "" {
		return c.Field.Label
	}
	return c.Group + ": " + c.Field.Label
}

// IsNumber reports whether the column holds numbers.
func (c Column) IsNumber() bool {
	return c.Field.Type == schema.Number || c.Field.Type == schema.Integer
}

// IsFormula reports whether a text in the column is a formula.
func (c Column) IsFormula(text string) bool {
	return c.Field.Formula && formula.Is(strings.TrimSpace(text))
}

// IsJSON reports whether the column's cells are JSON, as a stage's waves are.
func (c Column) IsJSON() bool {
	return c.Field.Type == schema.Tuple || c.Field.Type == schema.List && !holdsWords(c.Field)
}

// holdsWords reports whether a field is a list of ids or the like, written with commas between.
func holdsWords(f *schema.Field) bool {
	return f.Type == schema.Names || f.Type == schema.List && (f.Item.Type == schema.Choice || f.Item.Type == schema.Text && f.Item.Ref != "")
}

func isHolder(f *schema.Field) bool { return f.Type == schema.Object || f.Type == schema.Map }

// members lists an object's fields, those of each of its types included.
func members(f *schema.Field) []*schema.Field {
	all := slices.Clone(f.Fields)
	if f.Tag != "" {
		all = append(all, xslices.Map(form.Variants(f), func(same []*schema.Field) *schema.Field { return same[0] })...)
	}
	return all
}

// member describes the value under a key, whatever the type of its object.
func member(f *schema.Field, key string) *schema.Field {
	if f.Type == schema.Any {
		return &schema.Field{Key: key, Label: key, Type: schema.Any}
	}
	return describe.FieldOfAnyKind(f, key)
}

// child returns the column, or the holder of columns, under a key.
func (c Column) child(key string, field *schema.Field) Column {
	child := Column{Name: strings.TrimPrefix(c.Name+"."+key, "."), Pointer: c.Pointer.Child(key), Field: field, Group: c.Group}
	title := ""
	switch {
	case field.Format == schema.Components:
		child.Name = c.Name
	case field.Format == schema.Patch || field.Type == schema.Map:
	case c.Field.Type == schema.Map && c.Field.Ref != "":
		title = key
	case c.Field.Type == schema.Map:
		title = field.Label + " " + key
	case isHolder(field):
		title = c.Field.Title(key, field)
	case c.Field.Type == schema.Any:
		child.Group = c.Title()
	}
	if field.Type == schema.Map && field.Ref != "" && field.Ref != schema.RefNumber {
		title = field.Label
	}
	if title != "" {
		child.Group = prose.Capitalize(strings.TrimPrefix(c.Group+", "+title, ", "))
	}
	return child
}

// A shape holds every key that some record has, in the order that they were met.
type shape struct {
	keys  []string
	below map[string]*shape
	// bare says that some record has an empty object here, and plain that one has no object.
	bare, plain bool
}

func (s *shape) add(v content.Value) {
	s.bare = s.bare || v.IsObject() && v.Len() == 0
	s.plain = s.plain || !v.IsObject()
	for key, value := range v.Members() {
		if value.IsNull() {
			continue
		}
		if s.below[key] == nil {
			if s.below == nil {
				s.below = map[string]*shape{}
			}
			s.keys, s.below[key] = append(s.keys, key), &shape{}
		}
		s.below[key].add(value)
	}
}

// A columnLists sorts a kind's columns into those that its records use, and the rest.
type columnLists struct{ used, further []Column }

func columnsOf(p *content.Project, kind content.Kind) columnLists {
	all := &shape{below: map[string]*shape{Name: {}, Extends: {}}}
	for _, r := range p.Records(kind) {
		all.add(r.Value())
	}
	s := columnLists{used: []Column{idColumn}}
	s.visit(Column{Field: p.Schemas().Field(kind.Schema())}, all)
	rank := func(c Column) int { return -slices.Index([]string{Extends, Name, ID}, c.Name) }
	slices.SortStableFunc(s.used, func(a, b Column) int { return rank(a) - rank(b) })
	return s
}

// visit goes through the columns at and below c. used is nil where no record has anything.
func (s *columnLists) visit(c Column, used *shape) {
	switch f := c.Field; {
	case f.Key == "$schema":
	case f.Type == schema.Map || f.Type == schema.Any && used != nil && !used.plain && len(used.keys) > 0:
		for i := 0; used != nil && i < len(used.keys); i++ {
			key := used.keys[i]
			s.visit(c.child(key, member(f, key)), used.below[key])
		}
	case f.Type == schema.Object:
		s.visitObject(c, used)
	case used != nil:
		s.used = append(s.used, c)
	case !f.Hidden:
		s.further = append(s.further, c)
	}
}

func (s *columnLists) visitObject(c Column, used *shape) {
	// A designer's component has few fields, and each is there to be turned.
	showsAll := used != nil && c.Field.Gives
	if used == nil {
		used = &shape{}
	}
	// An empty object, such as a status that is applied as it is, shows by its first default.
	needsColumn := used.bare && c.Field.Format != schema.Patch
	for _, f := range members(c.Field) {
		below := used.below[f.Key]
		if (showsAll || needsColumn && f.Default != "") && !isHolder(f) {
			needsColumn = false
			if below == nil {
				below = &shape{}
			}
		}
		// A patch may hold any component, which would bury the other columns.
		if below != nil || c.Field.Format != schema.Patch && !f.Former {
			s.visit(c.child(f.Key, f), below)
		}
		for i := 0; f.Copies && i < len(used.keys); i++ {
			if key := used.keys[i]; key != f.Key && c.Field.Child(key, "") == f {
				s.visit(c.child(key, f), used.below[key])
			}
		}
	}
}

// Columns returns id, name, extends, and each value that some record of the kind
// has, in the order of the schema.
func Columns(p *content.Project, kind content.Kind) []Column { return columnsOf(p, kind).used }

// Further returns columns that no record of the kind uses yet. A Finder knows still more.
func Further(p *content.Project, kind content.Kind) []Column { return columnsOf(p, kind).further }
