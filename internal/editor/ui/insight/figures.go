package insight

import (
	"fmt"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"github.com/towersmith/towersmith/internal/editor/ui/kit"
	"github.com/towersmith/towersmith/internal/lab/inspect"
	"github.com/towersmith/towersmith/internal/lab/whatif"
)

// A table is the figures of two games, side by side.
type table struct {
	object fyne.CanvasObject
	list   kit.List
	rows   []whatif.Row
}

func newTable() *table {
	t := &table{}
	t.list.Init(&t.list, "Figures", func() int { return len(t.rows) }, t.newRow)
	before, after := kit.NewTitle("Before", kit.SmallText), kit.NewTitle("After", kit.SmallText)
	t.object = kit.Frame(kit.Pad(6, 2, container.NewGridWithColumns(3, kit.Spacer(), before, after)), &t.list, nil)
	return t
}

func (t *table) show(rows []whatif.Row) {
	t.rows = rows
	t.list.Refresh()
}

func (t *table) newRow() (kit.ListRow, func(int)) {
	label, before, after := kit.NewNote("", 1), kit.NewText(""), kit.NewText("")
	before.Points, after.Points = 12, 12
	line := kit.NewPressable(kit.Flat, kit.Pad(6, 0, container.NewGridWithColumns(3, label, before, after)), nil)
	return line, func(i int) {
		row := t.rows[i]
		line.ID = fmt.Sprintf("%s: %s, then %s", row.Label, row.Before, row.After)
		label.SetText(row.Label)
		before.SetText(row.Before)
		after.Style.Bold = row.Tone != inspect.Plain
		after.Set(row.After, toneColors[row.Tone])
	}
}

// notes are sentences that wrap. A click on one opens its record.
type notes struct {
	column *fyne.Container
	texts  []*kit.Text
	lines  []inspect.Line
	open   func(inspect.Link)
}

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
