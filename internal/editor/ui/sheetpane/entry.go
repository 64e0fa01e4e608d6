package sheetpane

import (
	"image"
	"strconv"

	"fyne.io/fyne/v2"

	"github.com/towersmith/towersmith/internal/editor/grid"
	"github.com/towersmith/towersmith/internal/editor/ui/kit"
)

// An entry lies on the cursor's cell while that is typed in. Unlike the
// inspector's, it changes nothing until it is left: half of "×1.1" means something else.
type entry struct {
	kit.Entry
	grid *gridView
	// untouched is the cell's own text, if it began with that.
	untouched string
}

func newEntry(g *gridView) *entry {
	e := &entry{grid: g}
	e.ID, e.Wrapping, e.Hidden, e.OnKey = "Cell entry", fyne.TextWrap(fyne.TextTruncateClip), true, e.key
	e.OnFocus = func(focused bool) {
		if !focused {
			e.commit()
			e.Hide()
			g.pane.doc.SetPending(nil)
		}
	}
	e.OnChanged = func(string) { e.tellPending() }
	e.ExtendBaseWidget(e)
	return e
}

// AcceptsTab implements fyne.Tabbable.
func (*entry) AcceptsTab() bool { return true }

// TypedKey implements fyne.Focusable. Only a widget that is on the canvas can pass a key on.
func (e *entry) TypedKey(key *fyne.KeyEvent) {
	if !kit.IsFunctionKey(key) {
		e.Entry.TypedKey(key)
		return
	}
	kit.Focus(e.grid)
	kit.PassKey(e.grid, key)
}

func (e *entry) begin(text string, own bool) {
	g := e.grid
	g.reveal(g.table.Cursor)
	g.draw()
	e.Put(text, "")
	e.Show()
	kit.CanvasOf(g).Focus(e)
	e.untouched, e.CursorColumn = "", len([]rune(text))
	if own {
		e.untouched = text
		e.SelectAll()
	}
	e.tellPending()
	e.Refresh()
}

func (e *entry) tellPending() {
	if doc := e.grid.pane.doc; e.Visible() && e.Text != e.untouched {
		doc.SetPending(grid.Typing(e.grid.table.TargetsOf(e.Text), e.Text))
	} else {
		doc.SetPending(nil)
	}
}

// commit applies the text, and reports whether the entry is done with.
func (e *entry) commit() bool {
	if !e.Visible() || e.Text == e.untouched {
		return true
	}
	e.Hidden = true // the edit may take the keyboard away, which commits
	e.tellPending()
	applied := e.grid.table.Apply(e.Text)
	e.Hidden = false
	e.grid.pane.sync()
	return applied
}

func (e *entry) key(key *fyne.KeyEvent) bool {
	step := image.Pt(0, steps[key.Name].Y)
	switch {
	case key.Name == fyne.KeyEscape:
		e.leave()
		return true
	case kit.IsEnter(key):
		step.Y = 1
	case key.Name == fyne.KeyTab:
		step.X = 1
	case step.Y == 0:
		return false
	}
	if e.commit() {
		// Many cells stay selected, to be tried with another number.
		e.leave()
		if e.grid.table.Count() == 1 {
			e.grid.move(step, false)
		}
	}
	return true
}

// leave closes the entry without applying it.
func (e *entry) leave() {
	e.Hide()
	kit.Focus(e.grid)
}

// edit changes the cursor's cell in the way that suits it.
func (g *gridView) edit() {
	p := g.pane
	switch way, text, cell := g.table.Editing(); way {
	case grid.Typed:
		g.entry.begin(text, true)
	case grid.Ticked:
		p.apply(strconv.FormatBool(text != "true"))
	case grid.Picked:
		g.reveal(g.table.Cursor)
		g.draw()
		p.pick(cell, g.placeOfCursor(), func(value string) { p.apply(value) }, p.refocus)
	case grid.Elsewhere:
		p.doc.Reveal(cell.Record.File(), cell.Pointer)
	}
}

// placeOfCursor returns the cell that a picker hangs from.
func (g *gridView) placeOfCursor() fyne.CanvasObject {
	for _, c := range g.shown {
		if c.Position() == g.cursor.Position().AddXY(1, 1) && kit.CanvasOf(c) != nil {
			return c
		}
	}
	return g
}
