package sheetpane

import (
	"image/color"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/editor/grid"
	"github.com/towersmith/towersmith/internal/editor/ui/kit"
	"github.com/towersmith/towersmith/internal/project/form"
)

const cellMargin = 7

// A cell presents whichever of the table's cells has been scrolled to its place. The grid takes its input.
type cell struct {
	widget.BaseWidget
	id         string
	look       cellStyle
	wash, glow canvas.Rectangle
	text, was  *kit.Text
}

type cellStyle struct {
	grid.Appearance
	number, selected bool
}

func newCell() *cell {
	c := &cell{text: kit.NewText(""), was: kit.NewNote("", 1)}
	c.was.Points = 10
	c.ExtendBaseWidget(c)
	return c
}

// Name implements kit.Named.
func (c *cell) Name() string { return c.id }

// MinSize saves looking the renderer up.
func (*cell) MinSize() fyne.Size { return fyne.Size{} }

func (c *cell) show(id string, l cellStyle) {
	c.id = id
	if l != c.look {
		c.look = l
		c.Refresh()
	}
}

var inks = [...]fyne.ThemeColorName{
	form.Unset: kit.ColorDim, form.Default: theme.ColorNameDisabled, form.Inherited: kit.ColorInherited, form.Own: theme.ColorNameForeground,
}

func faint(name fyne.ThemeColorName) color.Color {
	c := kit.NRGBA(name)
	c.A = 0x38
	return c
}

func (c *cell) paint() {
	l, ink := c.look, inks[c.look.Origin]
	if l.Computed {
		ink = theme.ColorNameHyperlink
	}
	c.wash.Hidden, c.glow.Hidden, c.glow.FillColor = l.Worst == "" && !l.Breakpoint, !l.selected, theme.Color(theme.ColorNameSelection)
	if !c.wash.Hidden {
		ink = kit.SeverityColor(l.Worst == content.Error)
		c.wash.FillColor = faint(ink)
	}
	c.text.Align, c.text.Style = fyne.TextAlignLeading, fyne.TextStyle{Italic: l.Origin == form.Inherited, Bold: l.Breakpoint}
	if l.number && !l.Formula {
		c.text.Align = fyne.TextAlignTrailing
	}
	c.text.Set(l.Text, ink)
	c.text.Hidden, c.was.Hidden = l.Text == "", l.Was == ""
	if l.Was != "" {
		c.was.SetText("was " + l.Was)
	}
	c.place(c.Size())
}

func (c *cell) place(size fyne.Size) {
	c.wash.Resize(size)
	c.glow.Resize(size)
	room := max(size.Width-2*cellMargin, 1)
	kit.Place(c.text, cellMargin, 0, room, size.Height)
	if !c.was.Hidden {
		kit.Place(c.was, 4, 0, max(room-fyne.MeasureText(c.look.Text, kit.TextSize, c.text.Style).Width, 1), size.Height)
	}
}

// CreateRenderer implements fyne.Widget.
func (c *cell) CreateRenderer() fyne.WidgetRenderer {
	c.paint()
	return &kit.Renderer{Parts: []fyne.CanvasObject{&c.wash, &c.glow, c.was, c.text}, OnLayout: c.place, OnRefresh: c.paint}
}

// A heading names a column. Its arrow opens the column's menu.
type heading struct {
	object             *fyne.Container
	group, title, unit *kit.Text
	menu               *kit.Button
	picture            *kit.Picture
	// back shows that the whole column is selected.
	back *cell
}

func newHeading() *heading {
	h := &heading{
		group: kit.NewNote("", 1), title: kit.NewTitle("", 12), unit: kit.NewNote("", 1), picture: kit.NewPicture(16), back: newCell(),
	}
	h.unit.Points = 10.5
	h.menu = kit.NewCustomButton(kit.Flat, h.picture, nil)
	h.menu.Tip = "Sort or hide"
	h.object = &fyne.Container{Objects: []fyne.CanvasObject{h.back, h.group, h.title, h.unit, h.menu}}
	return h
}

// place lays the heading out. Its group's name may run on over span.
func (h *heading) place(x, width, span float32) {
	kit.Place(h.object, x, 0, width, headingHeight)
	kit.Place(h.group, cellMargin, 0, max(span-2*cellMargin, 1), groupHeight)
	kit.Place(h.back, 0, groupHeight, width, headingHeight-groupHeight)
	kit.Place(h.title, cellMargin, groupHeight+1, max(width-cellMargin-19, 1), 17)
	kit.Place(h.unit, cellMargin, groupHeight+16, max(width-cellMargin-2, 1), 15)
	kit.Place(h.menu, width-20, groupHeight+2, 16, 16)
}
