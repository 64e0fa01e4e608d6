// Package sheetpane is each kind of record as a table, in the middle of the window.
package sheetpane

import (
	"fmt"
	"image"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/editor/grid"
	"github.com/towersmith/towersmith/internal/editor/job"
	"github.com/towersmith/towersmith/internal/editor/ui/document"
	"github.com/towersmith/towersmith/internal/editor/ui/kit"
	"github.com/towersmith/towersmith/internal/format/prose"
	"github.com/towersmith/towersmith/internal/project/form"
)

// A Picker offers what a choice or a reference can be. It calls onClose first, either way.
type Picker func(c form.Cell, beside fyne.CanvasObject, onPick func(value string), onClose func())

// A Pane is the tabs of the pages, their tools, the grid, and the words under it.
type Pane struct {
	Object fyne.CanvasObject

	doc   *document.Document
	pick  Picker
	table *grid.Table
	grid  *gridView
	// page and cursor are what the grid was last scrolled for.
	page   grid.Page
	cursor image.Point

	tabs                map[grid.Page]*kit.Button
	filter, change      *kit.Entry
	columns             *kit.Button
	count, status, tips *kit.Text
	empty               *kit.Text
	tools               *fyne.Container
}

// New makes a pane that follows a document while it is on show.
func New(doc *document.Document, pick Picker) *Pane {
	p := &Pane{
		doc: doc, pick: pick, tabs: map[grid.Page]*kit.Button{},
		filter: kit.NewEntry("Filter rows", "Filter: frost, or cost > 80"), change: kit.NewEntry("Change cells", "×1.1, +10%, 12 or =formula"),
		count: kit.NewNote("", 1), status: kit.NewNote("", 2), tips: kit.NewNote("", mostTips), empty: kit.NewNote("", 2),
	}
	p.table = grid.New(doc, p.sync)
	p.grid = newGrid(p)
	p.filter.Replaces, p.change.Replaces, p.count.Align, p.empty.Align = true, true, fyne.TextAlignTrailing, fyne.TextAlignCenter
	p.filter.OnTyped = func(text string) {
		p.table.Filter(text)
		p.sync()
	}
	p.filter.OnSubmitted = func(string) { p.Focus() }
	p.change.OnSubmitted = func(string) { p.applyChange() }
	p.columns = kit.NewButton(kit.Plain, nil, "Columns", p.chooseColumns)
	apply := kit.NewButton(kit.Plain, nil, "Apply", p.applyChange)
	apply.Tip = "Change all the selected cells, as one step"
	p.tools = kit.Row(6, 2, kit.Sized(164, 0, p.filter), p.columns, p.count, kit.Sized(176, 0, p.change), apply)
	top := kit.Column(0, container.NewHScroll(kit.Pad(6, 5, p.newTabs())), kit.Rule(), kit.Pad(8, 5, p.tools), kit.Rule())
	foot := kit.Column(0, kit.Rule(), kit.Sized(0, 58, kit.Pad(10, 4, p.tips)), kit.Rule(), kit.Sized(0, 40, kit.Pad(10, 3, p.status)))
	p.Object = kit.NewBox(kit.ColorPanel, kit.Frame(top, kit.NewBox(theme.ColorNameInputBackground, container.NewStack(p.grid, p.empty, p.grid.entry.suggestions.Layer)), foot))
	doc.AddSearchBox(p.filter)
	doc.Subscribe(document.Redraw, p.show)
	doc.Subscribe(document.Closed, p.table.Stop)
	doc.Subscribe(document.Commit, p.takeTyping)
	return p
}

func (p *Pane) newTabs() fyne.CanvasObject {
	tabs := kit.Row(0, -1)
	add := func(page grid.Page, title string) {
		p.tabs[page] = kit.NewCustomButton(kit.Flat, kit.Sized(0, kit.RowHeight, kit.Pad(8, 0, kit.NewText(title).Tight())), func() {
			p.table.Open(page)
			p.sync()
			p.Focus()
		})
		p.tabs[page].ID = title + " page"
		tabs.Add(p.tabs[page])
	}
	for _, kind := range content.Kinds() {
		add(grid.Page{Kind: kind}, prose.Capitalize(string(kind)))
		if kind == content.Enemies {
			add(grid.HitsPage, "Hits to kill")
		}
	}
	return tabs
}

func (p *Pane) show() {
	if p.doc.View != document.SheetView {
		return
	}
	typedInto := p.table.CursorCell()
	p.table.Show(p.doc.Project(), p.doc.ProblemIndex(), p.doc.File())
	if p.grid.entry.Visible() && p.table.CursorCell() != typedInto { // its row is gone, and the text is not for another
		p.grid.entry.leave()
	}
	p.sync()
}

// Focus gives the cells the keyboard.
func (p *Pane) Focus() {
	if on := kit.CanvasOf(p.Object); on != nil {
		on.Focus(p.grid)
	}
}

// refocus is Focus for the end of a popover, since Esc takes the keyboard away after closing one.
func (p *Pane) refocus() { job.Post(p.Focus) }

// TypedKey takes a key that no widget has.
func (p *Pane) TypedKey(e *fyne.KeyEvent) {
	if _, moves := steps[e.Name]; moves || kit.IsEnter(e) {
		p.Focus()
		p.grid.TypedKey(e)
	}
}

// TypedShortcut takes a key of the clipboard that no widget has.
func (p *Pane) TypedShortcut(shortcut fyne.Shortcut) {
	p.Focus()
	p.grid.TypedShortcut(shortcut)
}

// takeTyping applies what is being typed into a cell.
func (p *Pane) takeTyping() {
	if p.grid.entry.Visible() {
		p.Focus()
	}
}

// sync brings the widgets in line with the table.
func (p *Pane) sync() {
	t := p.table
	if t.Page() != p.page {
		p.grid.first = image.Point{}
	}
	if t.Page() != p.page || t.Cursor != p.cursor && t.Count() == 1 && !p.grid.pressed {
		p.grid.reveal(t.Cursor)
	}
	p.page, p.cursor = t.Page(), t.Cursor
	p.grid.draw()
	for page, tab := range p.tabs {
		tab.SetSelected(page == p.page)
	}
	p.filter.Put(t.Filtering(), p.filter.PlaceHolder)
	p.count.SetText(p.selectionCount())
	p.empty.SetText(p.whyEmpty())
	p.showTips()
	p.showStatus()
}

func (p *Pane) selectionCount() string {
	done, all := p.table.Awaiting()
	switch t := p.table; {
	case all > 0:
		return fmt.Sprint("Measuring: ", done, " of ", all)
	case t.Count() > 1:
		return fmt.Sprint(t.Count(), " cells selected")
	case len(t.Rows) < t.Total:
		return fmt.Sprint(len(t.Rows), " of ", t.Total, " rows")
	default:
		return ""
	}
}

func (p *Pane) whyEmpty() string {
	_, awaited := p.table.Awaiting()
	switch t := p.table; {
	case len(t.Rows) > 0 || awaited > 0:
		return ""
	case t.Total > 0:
		return "Nothing matches the filter."
	default:
		return "There are no " + string(t.Page().Kind) + " yet. Press + in the library to make one."
	}
}

const mostTips = 3

func (p *Pane) showTips() {
	t := p.table
	lines := append([]string(nil), t.Breakpoints[:min(len(t.Breakpoints), mostTips)]...)
	switch more := len(t.Breakpoints) - len(lines); {
	case len(lines) == 0 && t.Unfinished:
		p.tips.Set("That edit reaches too many towers and enemies to list. Hits to kill marks what it tipped over.", kit.ColorDim)
		return
	case len(lines) == 0:
		p.tips.Set("When an edit changes how many hits an enemy takes, it is told here.", theme.ColorNameDisabled)
		return
	case t.Unfinished:
		lines[len(lines)-1] += " Hits to kill marks any others."
	case more > 0:
		lines[len(lines)-1] += fmt.Sprintf(" Hits to kill marks %d more.", more)
	}
	p.tips.Set(strings.Join(lines, "\n"), theme.ColorNameWarning)
}

func (p *Pane) showStatus() {
	switch t := p.table; {
	case t.Notice.Refused:
		p.status.Set(t.Notice.Text, theme.ColorNameError)
	case t.Notice.Text != "" || len(t.Rows) == 0:
		p.status.Set(t.Notice.Text, theme.ColorNameForeground)
	default:
		text, worst := t.Explain(t.Cursor)
		colour := kit.ColorDim
		if worst != "" {
			colour = kit.SeverityColor(worst == content.Error)
		}
		p.status.Set(text, colour)
	}
}
