package insight

import (
	"fmt"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"github.com/towersmith/towersmith/internal/editor/ui/kit"
	"github.com/towersmith/towersmith/internal/lab/inspect"
	"github.com/towersmith/towersmith/internal/lab/whatif"
)

// A table is the figures of two games, side by side.
type table struct {
	object fyne.CanvasObject
	list   *list
	rows   []whatif.Row
}

func newTable() *table {
	t := &table{list: &list{}}
	t.list.Length = func() int { return len(t.rows) }
	t.list.CreateItem = func() fyne.CanvasObject { return newFigures() }
	t.list.UpdateItem = func(i widget.ListItemID, o fyne.CanvasObject) {
		if f, ok := o.(*figures); ok {
			f.show(t.rows[i])
		}
	}
	t.list.Init(t.list, "Figures")
	before, after := kit.NewTitle("Before", kit.SmallText), kit.NewTitle("After", kit.SmallText)
	t.object = kit.Frame(kit.Pad(6, 2, container.NewGridWithColumns(3, kit.Spacer(), before, after)), t.list, nil)
	return t
}

func (t *table) show(rows []whatif.Row) {
	t.rows = rows
	t.list.Refresh()
}

// figures are one row of a table.
type figures struct {
	kit.Pressable
	label, before, after *kit.Text
}

func newFigures() *figures {
	f := &figures{label: kit.NewNote("", 1), before: kit.NewText(""), after: kit.NewText("")}
	f.before.Points, f.after.Points = 12, 12
	f.Init(f, kit.Flat, kit.Pad(6, 0, container.NewGridWithColumns(3, f.label, f.before, f.after)), nil)
	return f
}

func (f *figures) show(row whatif.Row) {
	f.ID = fmt.Sprintf("%s: %s, then %s", row.Label, row.Before, row.After)
	f.label.SetText(row.Label)
	f.before.Set(row.Before, theme.ColorNameForeground)
	f.after.Style.Bold = row.Tone != inspect.Plain
	f.after.Set(row.After, toneColors[row.Tone])
}

// notes are sentences that wrap. A click on one opens its record.
type notes struct {
	column *fyne.Container
	texts  []*kit.Text
	lines  []inspect.Line
	open   func(inspect.Link)
}

func newNotes(open func(inspect.Link)) *notes { return &notes{column: kit.Column(0), open: open} }

func (n *notes) show(lines []inspect.Line) {
	if slices.Equal(lines, n.lines) {
		return
	}
	n.lines = lines
	for i := len(n.texts); i < len(lines); i++ {
		text := kit.NewNote("", 4)
		note := kit.NewCustomButton(kit.Flat, kit.Pad(6, 2, text), func() { n.open(n.lines[i].Link) })
		text.Points, note.ID = 12, fmt.Sprint("Note ", i+1)
		n.texts, n.column.Objects = append(n.texts, text), append(n.column.Objects, note)
	}
	for i, text := range n.texts {
		kit.SetShown(n.column.Objects[i], i < len(lines))
		if i < len(lines) {
			text.Set(lines[i].Text, toneColors[lines[i].Tone])
		}
	}
	kit.Relayout(n.column)
}
