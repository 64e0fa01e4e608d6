package ui

import (
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"

	"github.com/towersmith/towersmith/internal/editor/ui/dialogs"
	"github.com/towersmith/towersmith/internal/editor/ui/document"
	"github.com/towersmith/towersmith/internal/editor/ui/kit"
)

// addKeys sets up the keys that no menu item has.
func (e *Editor) addKeys() {
	on := e.canvas()
	on.SetOnTypedKey(e.typedKey)
	if on, ok := on.(desktop.Canvas); ok {
		on.SetOnKeyDown(kit.ResumeTab)
	}
	// These two are second keys, and a menu item can have only one.
	on.AddShortcut(kit.Control(fyne.KeyK), func(fyne.Shortcut) {
		if !e.inDialog() {
			e.openPalette()
		}
	})
	on.AddShortcut(kit.ControlShift(fyne.KeyZ), func(fyne.Shortcut) {
		if e.bench != nil && !e.inDialog() {
			e.bench.redo()
		}
	})
	// The middle keeps the clipboard's keys after a click on the library or the toolbar.
	for _, shortcut := range []fyne.Shortcut{&fyne.ShortcutCopy{}, &fyne.ShortcutCut{}, &fyne.ShortcutPaste{}, &fyne.ShortcutSelectAll{}} {
		on.AddShortcut(shortcut, func(typed fyne.Shortcut) {
			switch w := e.bench; {
			case w == nil || e.inDialog():
			case on.Focused() != nil:
				if _, onButton := on.Focused().(*kit.Button); onButton && isPaste(typed) && kit.HasFocus(on, w.inspector.Object) {
					w.inspector.Paste()
				}
			case w.View == document.SheetView:
				w.middle.sheet.TypedShortcut(typed)
			case w.View == document.RulesView:
				w.middle.rules.TypedShortcut(typed)
			case isPaste(typed) && w.inspector.Paste():
			default:
				kit.Focus(w.middle.pane.Surface)
				w.middle.pane.Surface.TypedShortcut(typed)
			}
		})
	}
}

func isPaste(shortcut fyne.Shortcut) bool {
	_, pastes := shortcut.(*fyne.ShortcutPaste)
	return pastes
}

// typedKey takes the keys that no widget wants.
func (e *Editor) typedKey(key *fyne.KeyEvent) {
	switch on := e.canvas(); {
	case e.inDialog() && key.Name == fyne.KeyEscape:
		kit.CloseTop(on)
	case e.inDialog() && kit.IsEnter(key):
		kit.AnswerTop(on)
	case e.inDialog():
	case key.Name == fyne.KeyF10 && !kit.ShiftHeld():
		if bar, has := on.(interface{ ToggleMenu() }); has {
			bar.ToggleMenu()
		}
	case key.Name == fyne.KeyEscape && on.Focused() != nil:
		on.Unfocus()
	case key.Name == fyne.KeyF1:
		e.explain()
	case e.bench != nil:
		e.bench.typedKey(key)
	}
}

// A playCommand is an item of the Play menu, and its key.
type playCommand struct {
	label string
	key   fyne.KeyName
	do    func(*workbench)
}

var playCommands = []playCommand{
	{"Play from the start", fyne.KeyF5, func(w *workbench) { w.middle.pane.Play() }},
	{"Pause or go on", fyne.KeyF6, func(w *workbench) { w.middle.pane.TogglePause() }},
	{"Step back", fyne.KeyF4, func(w *workbench) { w.middle.pane.StepBack() }},
	{"Step one tick", fyne.KeyF7, func(w *workbench) { w.middle.pane.Step() }},
	{"Stop", fyne.KeyF8, func(w *workbench) { w.middle.pane.Stop() }},
	{"Play in a window", fyne.KeyF9, func(w *workbench) { w.player.open() }},
}

func (w *workbench) typedKey(key *fyne.KeyEvent) {
	playing := slices.IndexFunc(playCommands, func(c playCommand) bool { return c.key == key.Name })
	switch pane, inLibrary := w.middle.pane, w.library.OnRecord(); {
	case playing >= 0:
		w.middle.showGame()
		playCommands[playing].do(w)
	case key.Name == fyne.KeyF2:
		w.onThing(dialogs.Rename)
	case key.Name == fyne.KeyF10 || key.Name == desktop.KeyMenu:
		w.library.ShowMenu()
	case inLibrary && kit.IsEnter(key) && w.Formless(w.File()):
		w.middle.show(document.JSONView)
		w.middle.focus()
	case inLibrary && kit.IsEnter(key):
		w.focusInspector()
	case inLibrary && key.Name == fyne.KeyDelete:
		w.onRecord(deleteRecord)
	case w.Canvas().Focused() != nil || kit.IsFunctionKey(key):
	// The middle keeps its keys after a click on the toolbar or the library.
	case w.View == document.SheetView:
		w.middle.sheet.TypedKey(key)
	case w.View == document.RulesView && key.Name == fyne.KeyInsert:
		w.middle.rules.AddRule()
	case key.Name == fyne.KeyDelete && w.JustPicked():
		w.onRecord(deleteRecord)
	case key.Name != fyne.KeyBackspace && key.Name != fyne.KeyDelete: // which would sell or delete something unseen
		pane.Surface.TypedKey(key)
	}
}
