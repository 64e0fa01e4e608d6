package sheetpane

import (
	"image"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"

	"github.com/towersmith/towersmith/internal/editor/grid"
	"github.com/towersmith/towersmith/internal/editor/ui/kit"
)

// far is further than any table goes.
const far = 1 << 24

var steps = map[fyne.KeyName]image.Point{
	fyne.KeyLeft: {X: -1}, fyne.KeyRight: {X: 1}, fyne.KeyUp: {Y: -1}, fyne.KeyDown: {Y: 1}, fyne.KeyHome: {X: -far}, fyne.KeyEnd: {X: far},
}

// FocusGained implements fyne.Focusable.
func (g *gridView) FocusGained() {
	g.focused = true
	g.draw()
}

// FocusLost implements fyne.Focusable.
func (g *gridView) FocusLost() {
	g.focused, g.shift = false, false
	g.draw()
}

// AcceptsTab implements fyne.Tabbable. Esc lets go of the keyboard.
func (*gridView) AcceptsTab() bool { return true }

func isShift(e *fyne.KeyEvent) bool {
	return e.Name == desktop.KeyShiftLeft || e.Name == desktop.KeyShiftRight
}

// KeyDown implements desktop.Keyable.
func (g *gridView) KeyDown(e *fyne.KeyEvent) { g.shift = g.shift || isShift(e) }

// KeyUp implements desktop.Keyable.
func (g *gridView) KeyUp(e *fyne.KeyEvent) { g.shift = g.shift && !isShift(e) }

func (g *gridView) move(by image.Point, extend bool) {
	reach := grid.Alone
	if extend {
		reach = grid.Extend
	}
	g.table.Move(by, reach)
	g.reveal(g.table.End)
	g.pane.sync()
}

// TypedKey implements fyne.Focusable.
func (g *gridView) TypedKey(e *fyne.KeyEvent) {
	switch step, moves := steps[e.Name]; {
	case moves:
		g.move(step, g.shift)
	case e.Name == fyne.KeyPageUp:
		g.move(image.Pt(0, -g.rowsInView()), g.shift)
	case e.Name == fyne.KeyPageDown:
		g.move(image.Pt(0, g.rowsInView()), g.shift)
	case e.Name == fyne.KeyTab && g.shift:
		g.move(image.Pt(-1, 0), false)
	case e.Name == fyne.KeyTab:
		g.move(image.Pt(1, 0), false)
	case kit.IsEnter(e) || e.Name == fyne.KeyF2:
		g.edit()
	case e.Name == fyne.KeyDelete || e.Name == fyne.KeyBackspace:
		g.pane.reset()
	case e.Name == fyne.KeyEscape || kit.IsFunctionKey(e):
		kit.PassKey(g, e)
	}
}

// TypedRune implements fyne.Focusable.
func (g *gridView) TypedRune(r rune) {
	switch way, _, _ := g.table.Editing(); {
	case r == ' ' && g.shift:
		g.pane.click(image.Pt(grid.Whole, g.table.Cursor.Y))
	case r == ' ' || way == grid.Picked && g.table.Bounds().Dx() == 1:
		g.edit()
	case len(g.table.Rows) > 0:
		g.entry.begin(string(r), false)
	}
}

// TypedShortcut implements fyne.Shortcutable.
func (g *gridView) TypedShortcut(shortcut fyne.Shortcut) {
	switch s := shortcut.(type) {
	case *fyne.ShortcutCopy, *fyne.ShortcutCut:
		g.pane.copyCells()
	case *fyne.ShortcutPaste:
		g.pane.pasteCells()
	case *fyne.ShortcutSelectAll:
		g.pane.click(image.Pt(grid.Whole, grid.Whole))
	case *desktop.CustomShortcut:
		step, moves := steps[s.KeyName]
		switch {
		case s.KeyName == fyne.KeySpace:
			g.pane.click(image.Pt(g.table.Cursor.X, grid.Whole))
		case s.KeyName == fyne.KeyHome || s.KeyName == fyne.KeyEnd:
			g.move(image.Pt(step.X, step.X), s.Modifier&fyne.KeyModifierShift != 0)
		case moves:
			g.move(step.Mul(far), s.Modifier&fyne.KeyModifierShift != 0)
		default:
			kit.PassShortcut(g, shortcut)
		}
	}
}
