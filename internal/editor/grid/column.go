package grid

import (
	"cmp"
	"slices"
	"strings"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/format/xslices"
	"github.com/towersmith/towersmith/internal/game/measure"
	"github.com/towersmith/towersmith/internal/project/form"
	"github.com/towersmith/towersmith/internal/project/sheet"
	"github.com/towersmith/towersmith/schema"
)

// A Column is a value that records store, or one that is measured.
type Column struct {
	// Key is unique in its table.
	Key                      string
	Group, Title, Unit, Help string
	// Enemy is set for a column of hits to kill.
	Enemy *content.Record

	stored sheet.Column
	// measure is nil for a stored value.
	measure *measure.Measure
}

func storedColumn(c sheet.Column) Column {
	// A modifier is headed by its number, which is what tells it from the next.
	if depth := len(c.Pointer); depth > 2 && c.Pointer[depth-3] == "modifiers" {
		number := c.Pointer[depth-2]
		group := c.Group[:max(len(c.Group)-len(", "+number), 0)]
		return Column{Key: c.Name, Group: cmp.Or(group, "Modifiers"), Title: number, Unit: strings.ToLower(c.Field.Label), Help: c.Field.Help, stored: c}
	}
	group, title := titlesOf(c)
	return Column{Key: c.Name, Group: group, Title: title, Unit: c.Field.Unit, Help: c.Field.Help, stored: c}
}

// titlesOf calls a map's entry by its key, so that the resistances stand together as "fire" and "cold".
func titlesOf(c sheet.Column) (group, title string) {
	if group, isEntry := strings.CutSuffix(c.Group, ", "+c.Pointer.Last()); isEntry {
		return group, c.Pointer.Last()
	}
	return c.Group, c.Field.Label
}

// IsNumber reports whether the column holds numbers.
func (c Column) IsNumber() bool { return c.measure != nil || c.stored.IsNumber() }

// IsComputed reports whether the column is measured.
func (c Column) IsComputed() bool { return c.measure != nil }

func (c Column) editable() bool { return c.measure == nil && c.stored.Pointer != nil }

// FullTitle names the column where its group is not on show.
func (c Column) FullTitle() string {
	switch {
	case c.measure == nil:
		return strings.TrimPrefix(c.Group+": "+c.Title, ": ")
	case c.Enemy != nil:
		return c.Group + " " + c.Title
	default:
		return c.measure.Label
	}
}

// cosmetic holds the components that a table leaves out until it is asked for them.
var cosmetic = []string{"look", "light", "particles", "sounds"}

// isUsual reports whether a column is worth showing at first: a number or a
// choice of the record itself, or a number that a quarter of the records have.
func isUsual(c sheet.Column, records []*content.Record) bool {
	switch depth := len(c.Pointer); {
	case depth == 1:
		return c.IsNumber() || c.Field.Type == schema.Choice
	case !c.IsNumber() || c.Pointer[0] == "components" && slices.Contains(cosmetic, c.Pointer[1]):
		return false
	}
	count := xslices.Count(records, func(r *content.Record) bool { return r.Value().Get(c.Pointer...).Exists() })
	return 4*count >= len(records)
}

// shownText is a cell's value in a designer's words.
func shownText(c form.Cell, cell sheet.Cell) string {
	switch {
	case cell.IsNumber || cell.IsFormula || cell.Text == "" || c.Field == nil:
		return cell.Text
	case c.Field.Type == schema.Bool && cell.Text == "true":
		return "yes"
	case c.Field.Type == schema.Bool && cell.Text == "false":
		return "no"
	}
	return cmp.Or(c.Summary(), cell.Text)
}

func columnIndex(columns []Column, key string) int {
	return slices.IndexFunc(columns, func(c Column) bool { return c.Key == key })
}
