package sheetpane

import (
	"image"
	"strconv"

	"fyne.io/fyne/v2"

	"github.com/towersmith/towersmith/internal/editor/grid"
	"github.com/towersmith/towersmith/internal/editor/ui/kit"
	"github.com/towersmith/towersmith/internal/format/formula"
	"github.com/towersmith/towersmith/internal/format/xslices"
	"github.com/towersmith/towersmith/internal/project/form"
)

// An entry lies on the cursor's cell while that is typed in. Unlike the
// inspector's, it changes nothing until it is left: half of "×1.1" means something else.
type entry struct {
	kit.Entry
	grid *gridView
	// untouched is the cell's own text, if it began with that.
	untouched string
	// corner and least are its place and its width on the cursor's cell.
	corner fyne.Position
	least  float32
	// suggestions are those for a formula.
	suggestions *kit.Suggestions
}

func newEntry(g *gridView) *entry {
	e := &entry{grid: g, suggestions: kit.NewSuggestions()}
	e.ID, e.Wrapping, e.Hidden, e.OnKey = "Cell entry", fyne.TextWrap(fyne.TextTruncateClip), true, e.key
	e.OnFocus = func(focused bool) {
		if focused {
			return
		}
		e.suggestions.Leave()
		if len(e.suggestions.Options()) == 0 { // or else one is being clicked
			e.commit()
			e.Hide()
			g.pane.doc.SetPending(nil)
		}
	}
	e.OnChanged = func(string) {
		e.fit()
		e.tellPending()
		e.suggest()
	}
	e.ExtendBaseWidget(e)
	return e
}

func (e *entry) place(x, y, width float32) {
	e.corner, e.least = fyne.NewPos(x, y), width
	e.fit()
}

// fit lets a formula run over the cells beside it, with room for what is typed next.
func (e *entry) fit() {
	const spare, leastForFormula = 60, 280
	room, width := e.grid.Size().Width-barDepth, e.least
	if formula.Is(e.Text) {
		width = max(width, min(max(fyne.MeasureText(e.Text, kit.TextSize, fyne.TextStyle{}).Width+spare, leastForFormula), room-gutterWidth))
	}
	left := e.corner.X
	if width > e.least {
		left = min(left, room-width)
	}
	kit.Place(e, left, e.corner.Y, width, kit.RowHeight)
}

// suggest offers the names that can be typed at the cursor.
func (e *entry) suggest() {
	_, _, cell := e.grid.table.Editing()
	text := e.Text
	if !e.Visible() || cell.Field == nil || !cell.Field.Formula || len(text) > 4*formula.MaxLength {
		e.suggestions.Close()
		return
	}
	completion := cell.Complete(text, e.Caret())
	e.suggestions.Offer(e, xslices.Map(completion.Suggestions, func(s form.Suggestion) kit.Option {
		return kit.Option{Label: s.Label, Help: s.Help, Do: func() { e.Type(completion.Apply(text, s)) }}
	}))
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
	e.fit()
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
	case e.suggestions.Key(key):
		return true
	case key.Name == fyne.KeyEscape:
		e.leave()
		return true
	case kit.IsEnter(key):
		step.Y = 1
	case key.Name == fyne.KeyTab:
		step.X = 1
	case step.Y == 0:
		e.suggestions.Close() // the cursor may move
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
	e.suggestions.Close()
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
