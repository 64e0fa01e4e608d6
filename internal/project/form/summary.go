package form

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/towersmith/towersmith/internal/format/jsondoc"
	"github.com/towersmith/towersmith/internal/format/xslices"
	"github.com/towersmith/towersmith/internal/game/describe"
	"github.com/towersmith/towersmith/schema"
)

// Sentence describes the cell's value in words, or returns "" if there is nothing to say.
func (c Cell) Sentence() string {
	if text := describe.Value(c.Project, c.Record, c.Pointer); text != "" || c.Origin() != Inherited {
		return text
	}
	// What shows through a patch is not in the record at this pointer.
	pointer, _ := jsondoc.ParsePointer(c.Value.Place().Pointer)
	if source := c.Source(); source != nil {
		return describe.Value(c.Project, source, pointer)
	}
	return ""
}

// Summary describes a cell's value in a few words, for a card that is folded.
func (c Cell) Summary() string {
	if c.Field == nil || c.Origin() == Unset {
		return ""
	}
	if c.IsFormula() {
		return cmp.Or(c.Binding(c.Text()), c.Text())
	}
	switch c.Field.Type {
	case schema.Number, schema.Integer:
		return strings.TrimSpace(c.Text() + " " + describe.UnitOf(c.Number(), c.Field.Unit))
	case schema.Text:
		return c.NameOf(c.Text())
	case schema.Choice:
		return c.Field.Option(c.Text()).Label
	case schema.Tuple:
		return strings.Trim(c.Text(), "[]")
	case schema.Names:
		return strings.Join(xslices.Map(c.Names(), c.NameOf), ", ")
	case schema.Object:
		if c.HoldsComponents() {
			return entryTitles(c, func(entry Cell) bool { return entry.Written.Exists() || entry.Loose })
		}
		return summarizeObject(c)
	case schema.List, schema.Map:
		if c.Field.Item.Type == schema.Object && c.Field.Required {
			return strings.Join(childSummaries(c, func(Cell) bool { return true }), ", ")
		}
		if c.Field.Type == schema.Map && len(c.Pointer) > 1 {
			return entryTitles(c, func(entry Cell) bool { return entry.Value.Exists() })
		}
		noun := c.Field.Label
		if c.Value.Len() == 1 {
			noun = c.Field.Item.Label
		}
		return fmt.Sprint(c.Value.Len(), " ", strings.ToLower(noun))
	default:
		return ""
	}
}

func entryTitles(c Cell, wanted func(Cell) bool) string {
	var titles []string
	for _, key := range c.Keys() {
		if entry := c.Titled(key); wanted(entry) && len(titles) < 6 {
			titles = append(titles, entry.Title)
		}
	}
	return strings.Join(titles, ", ")
}

// summarizeObject describes the required fields, or if there are none, those that are set.
func summarizeObject(c Cell) string {
	required := slices.DeleteFunc(slices.Clone(c.Field.Fields), func(f *schema.Field) bool { return !f.Required })
	if len(required) == 2 && required[0].Ref != "" && required[1].Type == schema.Integer && !c.Child(required[1].Key).IsFormula() {
		return c.Child(required[1].Key).Text() + " × " + c.Child(required[0].Key).Summary()
	}
	return strings.Join(childSummaries(c, func(child Cell) bool {
		return child.Field != nil && (child.Field.Required || len(required) == 0 && child.Value.Exists() && child.Key() != "name")
	}), " · ")
}

func childSummaries(c Cell, wanted func(Cell) bool) []string {
	var all []string
	for _, key := range c.Keys() {
		if child := c.Child(key); wanted(child) && len(all) < 6 {
			if summary := child.Summary(); summary != "" {
				// A bare number, or a name in a filter, says nothing without its label.
				if f := child.Field; c.Field.Format == schema.Filter || f.Type == schema.Number && f.Unit == "" {
					summary = f.Label + " " + summary
				}
				all = append(all, summary)
			}
		}
	}
	return all
}
