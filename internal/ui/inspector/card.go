package inspector

import (
	"image"
	"strconv"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/form"
	"github.com/towersmith/towersmith/internal/jsondoc"
	"github.com/towersmith/towersmith/internal/ui/kit"
	"github.com/towersmith/towersmith/internal/workspace"
	"github.com/towersmith/towersmith/schema"
)

// A heading opens and folds what is below it.
type heading struct {
	cell           form.Cell
	button         *kit.Button
	arrow, icon    *kit.Picture
	mark           *kit.Picture
	title, summary *kit.Text
	line           *fyne.Container
	open           bool
}

func newHeading(in *Inspector) *heading {
	h := &heading{arrow: kit.NewPicture(16), icon: kit.NewPicture(20), mark: kit.NewPicture(14), title: kit.NewTitle("", kit.TextSize).Tight(), summary: kit.NewNote("", 1)}
	h.line = kit.Row(5, 3, h.arrow, h.icon, h.title, h.summary, h.mark)
	h.button = kit.NewCustomButton(kit.Flat, kit.Sized(0, kit.RowHeight, kit.Pad(2, 0, h.line)), func() {
		if in.open[placeOf(h.cell)] = !h.open; h.open {
			in.redraw()
		} else {
			in.Reveal(h.cell.Pointer, false)
		}
	})
	in.explainOnHover(h.button, &h.cell)
	return h
}

func (h *heading) show(in *Inspector, c form.Cell, icon *image.RGBA, openAtFirst bool) {
	open, chosen := in.open[placeOf(c)]
	h.cell, h.open, h.button.ID = c, open || !chosen && openAtFirst, "Heading "+c.Pointer.String()
	h.arrow.SetIcon(chevron(h.open), kit.ColorDim)
	kit.SetShown(h.icon.SetBitmap(icon), icon != nil)
	h.title.SetText(clipTitle(c.Title))
	if h.open {
		h.summary.Set(sourceBeside(c), kit.ColorInherited)
	} else {
		h.summary.Set(c.Summary(), kit.ColorDim)
	}
	worst := form.Worst(in.problems.Within(c))
	kit.SetShown(h.mark.SetIcon(kit.SeverityIcon(worst == content.Error)), worst != "")
	kit.Relayout(h.line)
}

// clipTitle keeps a long name from widening the panel.
func clipTitle(title string) string {
	if runes := []rune(title); len(runes) > 26 {
		return string(runes[:25]) + "…"
	}
	return title
}

// A card is one component, or one item of a list or map that has fields.
type card struct {
	in      *Inspector
	heading *heading
	menu    *kit.Button
	note    note
	fields  *fields
	body    *fyne.Container
	column  *fyne.Container
	box     *kit.Box
}

func newCard(in *Inspector) *card {
	c := &card{in: in, heading: newHeading(in), note: newNote(), fields: newFields(in)}
	c.menu = kit.NewTool(theme.MoreHorizontalIcon(), "More", func() { kit.MenuUnder(c.menu, c.actions()...) })
	remove := kit.NewTool(theme.CancelIcon(), "Remove", func() { in.remove(c.heading.cell) })
	c.body = kit.Indent(5, kit.Column(3, c.note.Text, c.fields.object()))
	c.column = kit.Column(2, kit.Row(0, 0, c.heading.button, c.menu, remove), c.body)
	c.box = kit.NewCard(kit.Pad(3, 3, c.column))
	return c
}

func (c *card) object() fyne.CanvasObject { return c.box }

func (c *card) inner() ([]part, jsondoc.Pointer) {
	if !c.heading.open {
		return nil, c.heading.cell.Pointer
	}
	return c.fields.inner()
}

func (c *card) show(cell form.Cell) {
	icon := c.in.thumbs.Sprite(cell.Field.Icon, 40)
	if holder := cell.Parent(); holder.Field.Ref != "" {
		icon = pictureOf(c.in.refOption(holder, cell.Key()), 40)
	}
	c.heading.show(c.in, cell, icon, openAtFirst(cell))
	kit.SetShown(c.menu, len(c.actions()) > 0)
	kit.SetShown(c.body, c.heading.open)
	if c.heading.open {
		c.note.tell(c.in.problems.At(cell), "")
		c.fields.show(cell)
	}
	kit.Relayout(c.column)
}

// openAtFirst folds a record's long lists, and what a placed entity leaves as it is.
func openAtFirst(c form.Cell) bool {
	if c.Holder == schema.Object && len(c.Pointer) > 2 {
		return c.Written.Exists()
	}
	return len(c.Pointer) > 2 || c.Holder == schema.Object || c.Field.Example != ""
}

func (c *card) actions() []*fyne.MenuItem {
	cell, in := c.heading.cell, c.in
	if cell.Overrides() {
		return []*fyne.MenuItem{fyne.NewMenuItem("Go back to all of "+cell.Source().Name()+"'s values", func() { in.reset(cell, "") })}
	}
	if cell.Holder != schema.List {
		return nil
	}
	index, _ := strconv.Atoi(cell.Key())
	list := cell.Parent()
	move := func(label string, to int) *fyne.MenuItem {
		item := fyne.NewMenuItem(label, func() {
			other := list.Child(strconv.Itoa(to))
			in.open[placeOf(cell)], in.open[placeOf(other)] = in.open[placeOf(other)], in.open[placeOf(cell)]
			in.change(other, "Move "+strings.ToLower(cell.Title), "", func(e *workspace.Edit, file string) error { return e.Swap(file, list.Pointer, index, to) })
		})
		item.Disabled = to < 0 || to >= list.Value.Len()
		return item
	}
	return []*fyne.MenuItem{
		fyne.NewMenuItem("Duplicate", func() {
			in.change(cell, "Duplicate "+strings.ToLower(cell.Title), "", func(e *workspace.Edit, file string) error { return e.Duplicate(file, cell.Pointer) })
		}),
		move("Move up", index-1), move("Move down", index+1),
	}
}
