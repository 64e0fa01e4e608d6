package rulepane

import (
	"unicode"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"

	"github.com/towersmith/towersmith/internal/editor/rulesheet"
	"github.com/towersmith/towersmith/internal/editor/ui/kit"
)

// FocusGained implements fyne.Focusable.
func (g *page) FocusGained() {
	g.focused = true
	g.pane.redraw()
}

// FocusLost implements fyne.Focusable.
func (g *page) FocusLost() {
	g.focused = false
	g.pane.redraw()
}

// far is further than any sheet goes, and pageLines is how far Page Down does.
const far, pageLines = 1 << 24, 10

var lineSteps = map[fyne.KeyName]int{fyne.KeyUp: -1, fyne.KeyDown: 1, fyne.KeyPageUp: -pageLines, fyne.KeyPageDown: pageLines, fyne.KeyHome: -far, fyne.KeyEnd: far}

// TypedKey implements fyne.Focusable.
func (g *page) TypedKey(e *fyne.KeyEvent) {
	p, sheet := g.pane, g.pane.sheet
	switch l := sheet.Current(); {
	case e.Name == fyne.KeyEscape && g.places != nil:
		g.places, g.drop = nil, nil
		p.redraw()
	case lineSteps[e.Name] != 0:
		sheet.Step(lineSteps[e.Name], kit.ShiftHeld())
		p.selected()
	case e.Name == fyne.KeyInsert:
		p.AddRule()
	case l == nil:
		kit.PassKey(g, e)
	case l.Kind == rulesheet.Heading && sheet.Piece < 0 && (e.Name == fyne.KeyLeft || e.Name == fyne.KeyRight && l.Rule.Folded):
		p.fold(sheet.Cursor, e.Name == fyne.KeyLeft)
	case e.Name == fyne.KeyLeft || e.Name == fyne.KeyRight:
		sheet.StepPiece(map[fyne.KeyName]int{fyne.KeyLeft: -1, fyne.KeyRight: 1}[e.Name])
		p.redraw()
	case kit.IsEnter(e):
		p.enter()
	case e.Name == fyne.KeyDelete || e.Name == fyne.KeyBackspace:
		p.Delete()
	case e.Name == fyne.KeyF2 && l.Rule != nil:
		p.Rename()
	case e.Name == desktop.KeyMenu || e.Name == fyne.KeyF10 && kit.ShiftHeld():
		p.showMenu(g.blocks[sheet.Cursor].boxOf(-1))
	case e.Name == fyne.KeyEscape:
		sheet.Select(-1)
		p.selected()
	case kit.IsFunctionKey(e):
		kit.PassKey(g, e)
	}
}

// TypedRune implements fyne.Focusable. A letter begins the search for a step, and a digit or = goes over the line's number.
func (g *page) TypedRune(r rune) {
	p := g.pane
	switch {
	case p.sheet.Record() == nil:
	case unicode.IsLetter(r):
		p.add(p.sheet.AddingAt(p.sheet.Cursor), string(r))
	case r == ' ':
		p.switchOff()
	case r == '#' || r == '/':
		p.comment()
	case r == '+':
		p.add(p.sheet.AddingAt(p.sheet.Cursor), "")
	case unicode.IsDigit(r) || r == '=' || r == '-' || r == '.':
		p.typeOver(string(r))
	}
}

// TypedShortcut implements fyne.Shortcutable.
func (g *page) TypedShortcut(shortcut fyne.Shortcut) {
	p := g.pane
	if p.sheet.Record() == nil {
		kit.PassShortcut(g, shortcut)
		return
	}
	if _, all := shortcut.(*fyne.ShortcutSelectAll); all {
		p.sheet.Select(0)
		p.sheet.Extend(len(p.sheet.Lines) - 1)
		p.redraw()
		return
	}
	for _, c := range p.commands() {
		if c.keys != nil && c.keys.ShortcutName() == shortcut.ShortcutName() {
			if c.enabled {
				c.do()
			}
			return
		}
	}
	kit.PassShortcut(g, shortcut)
}
