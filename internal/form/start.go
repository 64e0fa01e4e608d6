package form

import (
	"slices"
	"strconv"
	"strings"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/jsondoc"
	"github.com/towersmith/towersmith/schema"
)

// A Starter makes up good first values, so that what a designer adds is valid at once.
type Starter struct {
	Project *content.Project
	Record  *content.Record
	// Recent holds the ids of records that the designer has looked at, the latest
	// first. A new reference names the first of them that fits.
	Recent []string
}

// Value returns a first value for a field, as JSON.
func (s Starter) Value(f *schema.Field) string {
	switch {
	case f.Example != "":
		return f.Example
	case f.Default != "":
		return f.Default
	}
	switch f.Type {
	case schema.Object, schema.Map:
		return s.object(f)
	case schema.Tuple:
		return s.list(f.Fields...)
	case schema.List:
		return s.list(slices.Repeat([]*schema.Field{f.Item}, max(int(f.Min), 1))...)
	case schema.Choice:
		return jsondoc.Quote(f.Choices[0].Value)
	case schema.Text:
		return jsondoc.Quote(s.reference(f.Ref))
	default:
		return "0"
	}
}

func (s Starter) object(f *schema.Field) string {
	var members []string
	add := func(fields []*schema.Field) {
		for _, member := range fields {
			if member.Required || member.Ref == schema.RefPath && s.mustNamePath() {
				members = append(members, jsondoc.Quote(member.Key)+": "+s.Value(member))
			}
		}
	}
	if f.Tag == "" {
		add(f.Fields)
	} else {
		add(f.Members(f.Child(f.Tag, "").Choices[0].Value))
	}
	return "{" + strings.Join(members, ", ") + "}"
}

func (s Starter) mustNamePath() bool {
	paths := s.Project.Candidates(s.Record, schema.RefPath)
	return len(paths) > 1 && !slices.Contains(paths, "main")
}

func (s Starter) list(fields ...*schema.Field) string {
	items := make([]string, len(fields))
	for i, f := range fields {
		items[i] = s.Value(f)
	}
	return "[" + strings.Join(items, ", ") + "]"
}

func (s Starter) reference(to schema.Ref) string {
	if to == "" {
		return ""
	}
	if image := UnslicedImage(s.Project); to == schema.RefImage && image != "" {
		return image
	}
	candidates := s.Project.Candidates(s.Record, to)
	usual := map[schema.Ref]content.Kind{schema.RefEnemy: content.Enemies, schema.RefEntity: content.Towers}[to]
	for _, id := range slices.Concat(s.Recent, candidates) {
		if slices.Contains(candidates, id) && (usual == "" || s.Project.Lookup(usual, id).Kind() == usual) {
			return id
		}
	}
	if len(candidates) == 0 {
		return ""
	}
	return candidates[0]
}

// Item returns a new last item for a list. A point goes on from the one before.
func (s Starter) Item(list Cell) string {
	last := list.Value.Get(strconv.Itoa(list.Value.Len() - 1))
	x, hasX := last.Get("0").Number()
	y, hasY := last.Get("1").Number()
	if list.Field.Item.Type != schema.Tuple || !hasX || !hasY {
		return s.Value(list.Field.Item)
	}
	return "[" + jsondoc.Decimal(x) + ", " + jsondoc.Decimal(y+2) + "]"
}

// FreeKey returns base, or with a number after the separator if the cell has that entry.
func FreeKey(c Cell, base, separator string) string {
	key := base
	for n := 2; c.Value.Get(key).Exists(); n++ {
		key = base + separator + strconv.Itoa(n)
	}
	return key
}

// UnslicedImage returns the first image of the art folder that has no sprite sheet, or "".
func UnslicedImage(project *content.Project) string {
	sheets := project.Records(content.Sprites)
	for _, image := range project.Images() {
		if !slices.ContainsFunc(sheets, func(r *content.Record) bool { return r.Value().Get("image").Text() == image }) {
			return image
		}
	}
	return ""
}
