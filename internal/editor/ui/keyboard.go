package ui

import (
	"runtime"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"

	"github.com/towersmith/towersmith/internal/editor/ui/kit"
)

// trailKey returns the key for Back, with -1, or for Forward. On macOS, Option and an arrow move by a word.
func trailKey(by int) fyne.Shortcut {
	arrow, bracket := fyne.KeyRight, fyne.KeyRightBracket
	if by < 0 {
		arrow, bracket = fyne.KeyLeft, fyne.KeyLeftBracket
	}
	if runtime.GOOS == "darwin" {
		return control(bracket)
	}
	return &desktop.CustomShortcut{KeyName: arrow, Modifier: fyne.KeyModifierAlt}
}

func (e *Editor) goMenu() *fyne.Menu {
	var tabs []*fyne.MenuItem
	if e.desk != nil {
		for _, t := range e.desk.bottom.tabs {
			tabs = append(tabs, e.deskItem(t.title.Text(), nil, func(d *desk) { d.bottom.enter(t) }))
		}
	}
	turn := func(by int) func(*desk) {
		return func(d *desk) { d.bottom.enter(d.bottom.beside(d.bottom.current, by)) }
	}
	return fyne.NewMenu("Go",
		e.item(paletteLabel, control(fyne.KeyP), true, e.openPalette),
		e.deskItem("Back", trailKey(-1), func(d *desk) { d.travel(-1) }),
		e.deskItem("Forward", trailKey(1), func(d *desk) { d.travel(1) }),
		fyne.NewMenuItemSeparator(),
		e.deskItem("Library", control(fyne.Key1), func(d *desk) { e.canvas().Focus(d.library.Keys()) }),
		e.deskItem("Stage, sheet or text", control(fyne.Key2), (*desk).focusMiddle),
		e.deskItem("Inspector", control(fyne.Key3), (*desk).focusInspector),
		e.deskItem("Open tab", control(fyne.Key4), turn(0)),
		fyne.NewMenuItemSeparator(),
		submenu("Tab", tabs),
		e.deskItem("Next tab", control(fyne.KeyPageDown), turn(1)),
		e.deskItem("Previous tab", control(fyne.KeyPageUp), turn(-1)))
}

func (e *Editor) viewItem(label string, key fyne.KeyName, v view) *fyne.MenuItem {
	item := e.deskItem(label, control(key), func(d *desk) { d.toggleView(v) })
	item.Checked = e.menuState.view == v
	return item
}

func (d *desk) focusMiddle() {
	switch d.view {
	case sheetView:
		d.sheet.Focus()
	case jsonView:
		d.editor.canvas().Focus(d.json.Text())
	default:
		d.editor.canvas().Focus(d.pane.Surface)
	}
}

func (d *desk) focusInspector() { kit.FocusIn(d.editor.canvas(), d.inspector.Object) }

func (e *Editor) addNavigationKeys() {
	e.canvas().AddShortcut(control(fyne.KeyK), func(fyne.Shortcut) { // a menu item can have only one key
		if !e.inDialog() {
			e.openPalette()
		}
	})
	if on, ok := e.canvas().(desktop.Canvas); ok {
		on.SetOnKeyDown(kit.ResumeTab)
	}
}

// navigationKey takes the keys that close a dialog, open a menu or lead on from the library, and reports whether it has.
func (e *Editor) navigationKey(key *fyne.KeyEvent) bool {
	on, d := e.canvas(), e.desk
	switch {
	case e.inDialog():
		return key.Name == fyne.KeyEscape && kit.CloseTop(on)
	case key.Name == fyne.KeyF10 && !kit.ShiftHeld():
		if bar, has := on.(interface{ ToggleMenu() }); has {
			bar.ToggleMenu()
		}
	case d == nil:
		return false
	case key.Name == fyne.KeyF10 || key.Name == desktop.KeyMenu:
		d.library.ShowMenu(on, d.selection())
	case !d.library.OnRecord(on):
		return false
	case kit.IsEnter(key) && d.formless(d.selected):
		d.showView(jsonView)
		d.focusMiddle()
	case kit.IsEnter(key):
		d.focusInspector()
	case key.Name == fyne.KeyDelete:
		d.withSelection(d.delete)()
	default:
		return false
	}
	return true
}
