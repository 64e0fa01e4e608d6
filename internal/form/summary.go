package form

import (
	"fmt"
	"slices"
	"strings"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/schema"
)

// Target returns the record that a name in this cell refers to, or nil.
func (c Cell) Target(name string) *content.Record {
	return c.Project.Target(c.Record, c.Field.Ref, name)
}

// NameOf returns what a designer calls the thing that a name in this cell refers to.
func (c Cell) NameOf(name string) string {
	if target := c.Target(name); target != nil && c.Field.Ref != schema.RefSprite && c.Field.Ref != schema.RefIcon {
		return target.Name()
	}
	if number, ok := c.Project.Schemas().Number(name); ok && c.Field.Ref == schema.RefNumber {
		key, _, _ := strings.Cut(name, ".")
		return c.Project.Schemas().Components().Title(key, number.Component) + ": " + number.Field.Label
	}
	return name
}

// Summary tells a cell's value in a few words, for a card that is folded.
func (c Cell) Summary() string {
	if c.Field == nil || c.JSON() == "" {
		return ""
	}
	switch c.Field.Type {
	case schema.Number, schema.Integer:
		return strings.TrimSpace(c.Text() + " " + c.Field.Unit)
	case schema.Text:
		return c.NameOf(c.Text())
	case schema.Choice:
		return c.Field.Option(c.Text()).Label
	case schema.Tuple:
		return strings.Trim(c.Text(), "[]")
	case schema.Object:
		return c.summarizeObject()
	case schema.List, schema.Map:
		if c.Field.Item.Type == schema.Object && c.Field.Required {
			return strings.Join(c.summaries(func(Cell) bool { return true }), ", ")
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

// summarizeObject tells the required fields, or if there are none, those that are set.
func (c Cell) summarizeObject() string {
	required := slices.DeleteFunc(slices.Clone(c.Field.Fields), func(f *schema.Field) bool { return !f.Required })
	if len(required) == 2 && required[0].Ref != "" && required[1].Type == schema.Integer {
		return c.Child(required[1].Key).Text() + " × " + c.Child(required[0].Key).Summary()
	}
	return strings.Join(c.summaries(func(child Cell) bool {
		return child.Field != nil && (child.Field.Required || len(required) == 0 && child.Value.Exists() && child.Key() != "name")
	}), " · ")
}

func (c Cell) summaries(wanted func(Cell) bool) []string {
	var all []string
	for _, key := range c.Keys() {
		if child := c.Child(key); wanted(child) && len(all) < 6 {
			if summary := child.Summary(); summary != "" {
				all = append(all, summary)
			}
		}
	}
	return all
}
