package jsondoc

import (
	"maps"
	"slices"
	"strings"
)

// A RowChanges is new texts for some rows of a list that is written one text above the other.
type RowChanges struct {
	// Texts holds the new rows by their indexes.
	Texts map[int]string
	// Height is how many rows a full list has, and Blank what fills those that it lacks.
	Height int
	Blank  string
}

// from returns the rows from one index up to another.
func (c RowChanges) from(first, end int) (rows []string) {
	for y := first; y < end; y++ {
		text, changed := c.Texts[y]
		if !changed {
			text = c.Blank
		}
		rows = append(rows, text)
	}
	return rows
}

// SetRows changes rows of the list at pointer, which may be short or missing. If there is a list, one
// row changes one line: past the list's end, it joins the last line, which would otherwise gain
// a comma. A change of several rows gives each row its own line again, and fills the list.
func (d *Doc) SetRows(pointer Pointer, c RowChanges) (*Doc, error) {
	if len(c.Texts) == 0 {
		return d, nil
	}
	list, end := d.Root.At(pointer), slices.Max(slices.Collect(maps.Keys(c.Texts)))+1
	items, single := list.Items(), len(c.Texts) == 1
	if !list.Is(Array) || len(items) == 0 && !single {
		return d.Set(pointer, Parse("", []byte(Rows(c.from(0, max(end, c.Height))))).Root)
	}
	var splices []splice
	for y, item := range items {
		if y > 0 && !single && isTextRows(list) && string(d.text[items[y-1].End:item.Start]) == ", " {
			splices = append(splices, splice{items[y-1].End, item.Start, "," + d.style().rowEnd + d.indentAt(item.Start)})
		}
		if text, changed := c.Texts[y]; changed && (!item.Is(String) || item.Text != text) {
			splices = append(splices, splice{item.Start, item.End, Quote(text)})
		}
	}
	if end <= len(items) {
		return d.apply(splices...)
	}
	if single {
		at, text := list.Start+1, ""
		if len(items) > 0 {
			at, text = items[len(items)-1].End, ", "
		}
		quoted := c.from(len(items), end)
		for i, row := range quoted {
			quoted[i] = Quote(row)
		}
		return d.apply(splice{at, at, text + strings.Join(quoted, ", ")})
	}
	edited, err := d.apply(splices...)
	if err != nil {
		return nil, err
	}
	return edited.Insert(pointer, len(items), Parse("", []byte(Rows(c.from(len(items), max(end, c.Height))))).Root.Children...)
}
