package form

import (
	"slices"
	"strings"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/format/jsondoc"
	"github.com/towersmith/towersmith/internal/format/prose"
	"github.com/towersmith/towersmith/schema"
)

// UnsetText says what it means that a cell has no value. Where a patch gives a whole component,
// an entity that lacked it gets the default.
func (c Cell) UnsetText() string {
	if !c.Partial {
		return c.Field.Unset
	}
	component := c.Parent()
	lacks := func(f *schema.Field) bool { return f.Required && f.Default == "" && !component.Has(f.Key) }
	if usual := DefaultText(c.Project, c.Record, c.Field); usual != "" && component.Parent().HoldsComponents() && !slices.ContainsFunc(component.Field.Fields, lacks) {
		return prose.Capitalize(usual) + " by default"
	}
	return "As it is"
}

// DefaultText words the default of a field of a record, to follow its label. It is "" if there is none.
func DefaultText(project *content.Project, r *content.Record, f *schema.Field) string {
	usual, err := jsondoc.ParseValue(f.Default)
	switch {
	case err != nil || f.Type == schema.Object || f.Type == schema.Map || f.Type == schema.List:
		return ""
	case f.Type == schema.Bool && usual.True():
		return "on"
	case f.Type == schema.Bool:
		return "off"
	}
	c := Cell{Project: project, Record: r, Field: f, fallback: usual}
	if strings.EqualFold(f.Unit, f.Label) {
		return c.Text()
	}
	return c.Summary()
}
