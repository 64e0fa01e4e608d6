package sheet

import (
	"slices"
	"strings"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/format/jsondoc"
	"github.com/towersmith/towersmith/internal/project/form"
	"github.com/towersmith/towersmith/schema"
)

// A Cell is one record's value in one column.
type Cell struct {
	// Text is the value as a designer would type it. It is empty if Origin is form.Unset.
	Text   string
	Origin form.Origin
	// Number is the value, if IsNumber.
	Number   float64
	IsNumber bool
	// IsFormula says that Text is one.
	IsFormula bool

	json string
}

// Cell returns a record's value. A default counts only where the record has what
// it is part of: a trap has no fire rate.
func (c Column) Cell(p *content.Project, r *content.Record) Cell {
	if c.Pointer == nil {
		return Cell{Text: r.ID(), Origin: form.Own, json: jsondoc.Quote(r.ID())}
	}
	return c.cellOf(c.locate(p, r))
}

// CellOf returns the cell whose Text that is, to compare with by Holds. It has no Origin.
func (c Column) CellOf(text string) Cell {
	cell := Cell{Text: text, IsFormula: c.IsFormula(text)}
	cell.json, _ = c.Parse(text) // what is not valid is compared as text
	if text != "" && (c.IsNumber() || c.Field.Type == schema.Any && !strings.HasPrefix(cell.json, `"`)) {
		n, err := ReadNumber(c.Field, text)
		cell.Number, cell.IsNumber = n, err == nil
	}
	return cell
}

// locate returns the column's place in a record, and the innermost object on the
// way that the record lacks, or nil.
func (c Column) locate(p *content.Project, r *content.Record) (at form.Cell, lacking jsondoc.Pointer) {
	at = form.Root(p, r)
	for i, key := range c.Pointer {
		if i > 0 && (at.Origin() == form.Unset || at.Value.IsNull()) {
			lacking = at.Pointer
		}
		holder := at
		at = at.Child(key)
		// A form adds a stored "plus" into its number. Here each has its own cells, as in the sheets that earlier releases exported.
		if at.Summed() != "" {
			at.Value, at.Written, at.Beneath = holder.Value.Get(key), holder.Written.Get(key), holder.Beneath.Get(key)
		}
	}
	return at, lacking
}

// isAbsentEntry reports whether at is an entry that its map lacks. No default stands in for one:
// a tag's is only what a form writes when it adds the tag.
func isAbsentEntry(at form.Cell) bool { return at.Entry && !at.Value.Exists() }

func (c Column) cellOf(at form.Cell, lacking jsondoc.Pointer) Cell {
	if lacking != nil || at.Origin() == form.Unset || at.Value.IsNull() || isAbsentEntry(at) {
		return Cell{}
	}
	cell := Cell{Text: at.Text(), Origin: at.Origin(), json: at.JSON()}
	switch first := cell.json[0]; {
	case first == '"' && c.IsFormula(cell.Text):
		cell.IsFormula = true
	case first == '-' || first >= '0' && first <= '9':
		cell.Number, cell.IsNumber = at.Number(), true
	case first == '[' && holdsWords(c.Field):
		if words := at.Names(); len(words) > 0 && slices.Equal(words, splitWords(strings.Join(words, ", "))) {
			cell.Text = strings.Join(words, ", ")
		}
	case first == '"' && c.Field.Type == schema.Any && anyJSON(cell.Text) != cell.json:
		cell.Text = cell.json // the text "12", and not the number
	}
	return cell
}

func splitWords(text string) []string {
	var words []string
	for word := range strings.FieldsFuncSeq(text, func(r rune) bool { return r == ',' || r == ';' || r == '\n' }) {
		word = strings.TrimSpace(word)
		if word != "" {
			words = append(words, word)
		}
	}
	return words
}
