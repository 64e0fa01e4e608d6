package inspector

import (
	"fmt"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"github.com/towersmith/towersmith/internal/editor/ui/kit"
	"github.com/towersmith/towersmith/internal/format/jsondoc"
	"github.com/towersmith/towersmith/internal/project/form"
	"github.com/towersmith/towersmith/schema"
)

// pageSize is the most entries of one list that have widgets at a time.
const pageSize = 30

// foldedFrom is the length above which a record's list begins folded, so that what is below it can be found.
const foldedFrom = 8

// A collection presents what can be added to: components, a list or a map.
type collection struct {
	in   *Inspector
	cell form.Cell
	// A record's own lists and maps have a heading, and so has a patch that shows
	// what it stands on. Others have a label, unless their card names them.
	heading *heading
	label   *label
	// first adds to an empty collection, from the line of its heading or label.
	first, add, revert *kit.Button
	// sheet leads from a stage's or a card's rules to the rule sheet.
	sheet *kit.Button
	// pasteFirst stands beside first, and paste beside add.
	pasteFirst, paste *kit.Button
	// tweak and takeAway are for a patch that may land on any entity.
	tweak, takeAway    *kit.Button
	note               note
	entries            *stack
	page               *kit.Text
	pager, head, adder *fyne.Container
	body, column       *fyne.Container
}

func newCollection(in *Inspector, cell form.Cell) *collection {
	c := &collection{in: in, note: newNote(), entries: newStack(4), page: kit.NewNote("", 1)}
	c.revert = kit.NewTool(theme.ContentUndoIcon(), "Go back to what is inherited", func() { in.reset(c.cell, "") })
	c.sheet = kit.NewButton(kit.Flat, nil, "Open", func() { in.doc.ShowRule(c.cell.Record.File(), c.cell.Pointer) })
	c.sheet.Tip = rulesTip
	turn := func(by int) func() {
		return func() {
			in.pages[placeOf(c.cell)] += by
			in.redraw()
		}
	}
	c.page.Align = fyne.TextAlignCenter
	c.pager = kit.Row(0, 1, kit.NewTool(theme.NavigateBackIcon(), "Earlier", turn(-1)), c.page, kit.NewTool(theme.NavigateNextIcon(), "Later", turn(1)))
	c.makeAdders(cell)
	c.body = kit.Column(4, c.pager, c.entries.column, c.adder)
	c.column = kit.Column(2)
	switch {
	case cell.Entry:
	case cell.Field.Format == schema.Components:
		c.column.Objects = []fyne.CanvasObject{kit.Spacer()}
	case len(cell.Pointer) == 1 || cell.HoldsComponents() && !cell.Loose:
		c.heading = newHeading(in)
		c.head = kit.Row(0, 0, c.heading.button, c.first, c.pasteFirst, c.sheet, c.revert)
		c.column.Objects = []fyne.CanvasObject{c.head}
		if len(cell.Pointer) == 1 && !in.isPart(cell) {
			c.column.Objects = []fyne.CanvasObject{kit.Spacer(), kit.Rule(), c.head}
		}
	default:
		c.label = newLabel(in, false)
		c.label.text.Style.Bold = isSection(cell)
		c.head = kit.Row(0, 2, kit.Sized(labelWidth, kit.RowHeight-6, c.label), c.first, kit.Spacer(), c.revert)
		c.column.Objects = []fyne.CanvasObject{c.head}
		if isSection(cell) {
			c.column.Objects = []fyne.CanvasObject{kit.Rule(), c.head}
		}
	}
	c.column.Objects = append(c.column.Objects, c.note.Text, c.body)
	return c
}

func (c *collection) object() fyne.CanvasObject { return c.column }

func (c *collection) inner() ([]part, jsondoc.Pointer) { return c.entries.shown, c.cell.Pointer }

func (c *collection) show(cell form.Cell) {
	c.cell = cell
	keys, open := c.in.keysOf(cell), true
	if c.heading != nil {
		atFirst := cell.Value.Len() <= foldedFrom || cell.HasOwnKeys()
		if len(cell.Pointer) > 1 {
			atFirst = cell.Written.Exists() || !cell.Parent().IsLevel()
		}
		c.heading.show(c.in, cell, c.in.doc.Thumbs.Sprite(cell.Field.Icon, 40), atFirst, len(keys) > 0)
		open = c.heading.open
	} else if c.label != nil {
		c.label.show(cell)
	}
	bare := len(keys) == 0 && c.head != nil && !cell.HoldsComponents()
	kit.SetShown(c.first, bare)
	kit.SetShown(c.pasteFirst, bare && holdsClips(cell))
	c.sheet.ID = "Open " + cell.Pointer.String()
	kit.SetShown(c.sheet, cell.HoldsRules() && c.in.offersRuleSheet(cell))
	kit.SetShown(c.revert, cell.Overrides())
	kit.SetShown(c.body, open && !bare)
	c.note.show(c.in.problems.At(cell), "")
	c.showAdders()
	var cells []form.Cell
	if open {
		for _, key := range c.onPage(keys) {
			cells = append(cells, cell.Titled(key))
		}
	}
	c.entries.show(c.in, cells)
	if c.head != nil {
		kit.Relayout(c.head)
	}
	c.in.relayout(c.body)
	c.in.relayout(c.column)
}

func (c *collection) onPage(keys []string) []string {
	place := placeOf(c.cell)
	kit.SetShown(c.pager, len(keys) > pageSize)
	if len(keys) <= pageSize {
		return keys
	}
	c.in.pages[place] = max(min(c.in.pages[place], (len(keys)-1)/pageSize), 0)
	from := c.in.pages[place] * pageSize
	to := min(from+pageSize, len(keys))
	c.page.SetText(fmt.Sprintf("%d to %d of %d", from+1, to, len(keys)))
	return keys[from:to]
}
