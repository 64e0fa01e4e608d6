package inspector

import (
	"cmp"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/editor/ui/kit"
	"github.com/towersmith/towersmith/internal/format/jsondoc"
	"github.com/towersmith/towersmith/internal/project/edit"
	"github.com/towersmith/towersmith/internal/project/form"
)

// Components, levels, rules and steps go through the system's clipboard, and so between records and projects.

func clipboard() fyne.Clipboard { return fyne.CurrentApp().Clipboard() }

// holdsClips reports whether a cell's entries can be copied and pasted.
func holdsClips(c form.Cell) bool {
	return c.HoldsComponents() || c.HoldsLevels() || c.HoldsRules() || content.HoldsSteps(c.Field)
}

func canCopy(c form.Cell) bool { return c.Entry && holdsClips(c.Parent()) }

// copy reports whether it has put a cell on the clipboard.
func (in *Inspector) copy(c form.Cell) bool {
	clip := edit.Copy(c.Project, c.Record, []jsondoc.Pointer{c.Pointer})
	if clip == "" {
		kit.Tell(in.doc.Canvas(), "There is nothing to copy", c.Title+" holds nothing that could be pasted.")
		return false
	}
	clipboard().SetContent(clip)
	return true
}

func (in *Inspector) cut(c form.Cell) {
	if in.copy(c) {
		in.change(c, "Cut "+c.Title, "", func(e *edit.Edit, file string) error { return e.Remove(file, c.Pointer) })
		kit.KeepFocus()
	}
}

// paste puts the clipboard into a cell or after it, and shows what has come.
func (in *Inspector) paste(at form.Cell) {
	if pasted := in.doc.Paste(at.Record, at.Pointer, clipboard().Content()); len(pasted) > 0 {
		in.Reveal(pasted[0], false)
	}
}

// clipMenu reads the clipboard, which may wait for another program, so it is only for a menu that is opening.
func (in *Inspector) clipMenu(c form.Cell) []*fyne.MenuItem {
	says := edit.ClipSays(clipboard().Content())
	paste := &fyne.MenuItem{Label: "Paste", Shortcut: &fyne.ShortcutPaste{}, Action: func() { in.paste(c) }, Disabled: says == ""}
	if says != "" {
		paste.Label += " " + says
	}
	return []*fyne.MenuItem{
		{Label: "Cut", Shortcut: &fyne.ShortcutCut{}, Action: func() { in.cut(c) }},
		{Label: "Copy", Shortcut: &fyne.ShortcutCopy{}, Action: func() { in.copy(c) }},
		paste,
	}
}

// clipKey takes the clipboard's keys at a cell's heading, and reports whether a shortcut was one that it has a use for.
func (in *Inspector) clipKey(c form.Cell, shortcut fyne.Shortcut) bool {
	_, cuts := shortcut.(*fyne.ShortcutCut)
	_, copies := shortcut.(*fyne.ShortcutCopy)
	_, pastes := shortcut.(*fyne.ShortcutPaste)
	switch fits := canCopy(c) || holdsClips(c); {
	case cuts && canCopy(c):
		in.cut(c)
	case copies && fits:
		in.copy(c)
	case pastes && fits:
		in.paste(c)
	default:
		return false
	}
	return true
}

// newPaste makes the button that pastes into a collection. It has no label where room is short.
func (c *collection) newPaste(label string) *kit.Button {
	b := kit.NewButton(kit.Flat, theme.ContentPasteIcon(), label, func() { c.in.paste(c.cell) })
	b.OnHover = func(hovered bool) {
		if hovered {
			b.Tip = "Paste " + cmp.Or(edit.ClipSays(clipboard().Content()), "what you have copied from a card's …")
		}
	}
	return b
}

// Paste puts the clipboard into the record on show, and reports whether it holds anything for a record.
func (in *Inspector) Paste() bool {
	fits := in.root.Record != nil && in.root.Written.IsObject() && edit.ClipSays(clipboard().Content()) != ""
	if fits {
		in.paste(in.root)
	}
	return fits
}
