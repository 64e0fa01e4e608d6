package sheetpane

import (
	"image"
	"strings"

	"fyne.io/fyne/v2"

	"github.com/towersmith/towersmith/internal/editor/grid"
	"github.com/towersmith/towersmith/internal/editor/ui/kit"
)

func (p *Pane) click(at image.Point) {
	p.table.Click(at, grid.Alone)
	p.sync()
}

func (p *Pane) apply(typed string) bool {
	defer p.sync()
	return p.table.Apply(typed)
}

// applyChange keeps the text, so that it can be applied again.
func (p *Pane) applyChange() {
	if strings.TrimSpace(p.change.Text) != "" && p.apply(p.change.Text) {
		p.Focus()
	} else {
		kit.Focus(p.change)
	}
}

func (p *Pane) reset() {
	p.table.Reset()
	p.sync()
}

func (p *Pane) copyCells() {
	if text, copied := p.table.Copy(); copied {
		fyne.CurrentApp().Clipboard().SetContent(text)
	}
	p.sync()
}

func (p *Pane) pasteCells() {
	p.table.Paste(fyne.CurrentApp().Clipboard().Content())
	p.sync()
}

// item makes a menu item, after which the cells have the keyboard again.
func (p *Pane) item(label string, do func()) *fyne.MenuItem {
	return fyne.NewMenuItem(label, func() {
		p.Focus()
		do()
		p.sync()
	})
}

func (p *Pane) cellMenu() []*fyne.MenuItem {
	edit := p.item("Edit", p.grid.edit)
	way, _, _ := p.table.Editing()
	edit.Disabled = way == grid.Fixed
	return []*fyne.MenuItem{
		edit, p.item("Reset to what is inherited", p.reset), fyne.NewMenuItemSeparator(), p.item("Copy", p.copyCells), p.item("Paste", p.pasteCells),
	}
}

func (p *Pane) columnMenu(column int) []*fyne.MenuItem {
	c := p.table.Columns[column]
	sort := func(label, key string, descending bool) *fyne.MenuItem {
		return p.item(label, func() {
			p.table.Sort(key, descending)
			p.cursor, p.grid.first.Y = p.table.Cursor, 0 // the top is what was asked for
		})
	}
	up, down := "Sort from A to Z", "Sort from Z to A"
	if c.IsNumber() {
		up, down = "Sort lowest first", "Sort highest first"
	}
	unsort, hide := sort("Don't sort", "", false), p.item("Hide this column", func() { p.table.Choose(c.Key, false) })
	key, _ := p.table.Sorting()
	unsort.Disabled, hide.Disabled = key == "", column == 0
	return []*fyne.MenuItem{sort(up, c.Key, false), sort(down, c.Key, true), unsort, fyne.NewMenuItemSeparator(), hide}
}
