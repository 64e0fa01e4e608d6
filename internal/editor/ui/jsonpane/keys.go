package jsonpane

import (
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"

	"github.com/towersmith/towersmith/internal/editor/jsontext"
	"github.com/towersmith/towersmith/internal/editor/ui/kit"
)

// motions holds where each key leads: alone, and with Ctrl.
var motions = map[fyne.KeyName][2]jsontext.Motion{
	fyne.KeyLeft: {jsontext.Left, jsontext.WordLeft}, fyne.KeyRight: {jsontext.Right, jsontext.WordRight},
	fyne.KeyHome: {jsontext.LineStart, jsontext.Top}, fyne.KeyEnd: {jsontext.LineEnd, jsontext.Bottom},
	fyne.KeyBackspace: {jsontext.Left, jsontext.WordLeft}, fyne.KeyDelete: {jsontext.Right, jsontext.WordRight},
}

// FocusGained implements fyne.Focusable.
func (v *view) FocusGained() {
	v.focused = true
	v.Refresh()
}

// FocusLost implements fyne.Focusable.
func (v *view) FocusLost() {
	v.focused = false
	v.pane.endTyping()
	v.Refresh()
}

// AcceptsTab implements fyne.Tabbable. Esc goes on to the next widget instead.
func (*view) AcceptsTab() bool { return true }

// KeyDown implements desktop.Keyable. The menu takes its shortcuts first, but their modifiers come here.
func (v *view) KeyDown(e *fyne.KeyEvent) {
	if kit.IsFunctionKey(e) || slices.Contains([]fyne.KeyName{
		desktop.KeyControlLeft, desktop.KeyControlRight, desktop.KeySuperLeft, desktop.KeySuperRight, desktop.KeyAltLeft,
	}, e.Name) {
		v.pane.takeTyping()
	}
}

// KeyUp implements desktop.Keyable.
func (*view) KeyUp(*fyne.KeyEvent) {}

// TypedRune implements fyne.Focusable.
func (v *view) TypedRune(r rune) { v.pane.edit(func() { v.pane.text.Type(string(r)) }) }

// motion moves or deletes by a key, and reports whether it is one for that.
func (v *view) motion(key fyne.KeyName, far int, shift bool) bool {
	by, known := motions[key]
	if key == fyne.KeyBackspace || key == fyne.KeyDelete {
		v.pane.edit(func() { v.pane.text.Delete(by[far]) })
	} else if known {
		v.pane.text.Move(by[far], shift)
		v.pane.moved()
	}
	return known
}

// TypedKey implements fyne.Focusable.
func (v *view) TypedKey(e *fyne.KeyEvent) {
	p, shift := v.pane, kit.ShiftHeld()
	page, _ := v.room()
	switch lines := map[fyne.KeyName]int{fyne.KeyUp: -1, fyne.KeyDown: 1, fyne.KeyPageUp: -page, fyne.KeyPageDown: page}[e.Name]; {
	case v.motion(e.Name, 0, shift):
	case lines != 0:
		p.text.MoveDown(lines, shift)
		if lines < -1 || lines > 1 {
			v.top += lines
		}
		p.moved()
	case kit.IsEnter(e):
		p.edit(p.text.Enter)
		p.nextStep()
	case e.Name == fyne.KeyTab:
		p.edit(func() { p.text.Indent(shift) })
	case e.Name == fyne.KeyEscape:
		if on := kit.CanvasOf(v); on != nil {
			on.FocusNext()
		}
	case kit.IsFunctionKey(e):
		kit.PassKey(v, e)
	}
}

// TypedShortcut implements fyne.Shortcutable.
func (v *view) TypedShortcut(shortcut fyne.Shortcut) {
	p, clipboard := v.pane, fyne.CurrentApp().Clipboard()
	replace := func(text string) {
		p.nextStep()
		p.edit(func() { p.text.Type(text) })
		p.nextStep()
	}
	switch s := shortcut.(type) {
	case *fyne.ShortcutCopy, *fyne.ShortcutCut:
		if text := p.text.Selected(); text != "" {
			clipboard.SetContent(text)
			if _, cut := s.(*fyne.ShortcutCut); cut {
				replace("")
			}
		}
	case *fyne.ShortcutPaste:
		if text := clipboard.Content(); text != "" {
			replace(text)
		}
	case *fyne.ShortcutSelectAll:
		p.text.Select(p.text.Len(), 0)
		p.moved()
	case *desktop.CustomShortcut:
		if !v.motion(s.KeyName, 1, s.Modifier&fyne.KeyModifierShift != 0) {
			kit.PassShortcut(v, shortcut)
		}
	}
}
