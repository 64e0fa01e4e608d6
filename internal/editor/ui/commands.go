package ui

import (
	"cmp"
	"runtime"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"fyne.io/fyne/v2"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/editor/finder"
	"github.com/towersmith/towersmith/internal/editor/ui/palette"
)

const paletteLabel = "Find anything…"

func (e *Editor) openPalette() {
	var commands []finder.Hit
	for _, menu := range e.window.MainMenu().Items {
		commands = appendCommands(commands, menu.Label, "", menu.Items)
	}
	d := e.desk
	if d == nil {
		palette.Open(e.canvas(), finder.New(nil, "", nil, commands), nil, e.thumbs, nil)
		return
	}
	d.TakeTyping()
	d.withSelection(func(r *content.Record) { commands = appendCommands(commands, r.Name(), "", d.RecordMenu(r)) })()
	palette.Open(e.canvas(), finder.New(d.Project(), d.selected, d.trail.latest(), commands), d.Project(), e.thumbs, d.goToHit)
}

// appendCommands lists what a menu can do now, each command once. One in a submenu is named after that too.
func appendCommands(commands []finder.Hit, place, prefix string, items []*fyne.MenuItem) []finder.Hit {
	for _, item := range items {
		title := prefix + item.Label
		if first, size := utf8.DecodeRuneInString(item.Label); prefix == "New: " && !strings.Contains(item.Label, " the ") {
			title = "New " + string(unicode.ToLower(first)) + item.Label[size:]
		}
		switch {
		case item.Disabled || item.Label == paletteLabel:
		case item.ChildMenu != nil:
			commands = appendCommands(commands, place, title+": ", item.ChildMenu.Items)
		case item.Action != nil && !slices.ContainsFunc(commands, func(other finder.Hit) bool { return other.Title == title }):
			hit := finder.Hit{Title: title, Place: place, Note: keysOf(item.Shortcut), Do: item.Action}
			switch item.Shortcut.(type) {
			case *fyne.ShortcutUndo, *fyne.ShortcutRedo:
				hit.Title, hit.Subject, _ = strings.Cut(title, ": ")
			}
			commands = append(commands, hit)
		}
	}
	return commands
}

// goToHit leaves the keyboard in the field that was found, or on the record in the library.
func (d *desk) goToHit(hit finder.Hit) {
	if len(hit.Pointer) > 0 {
		d.editor.canvas().Unfocus()
		d.reveal(hit.File, hit.Pointer, true)
		return
	}
	d.Select(hit.File)
	switch r := d.selection(); {
	case d.inJSON():
		d.focusMiddle()
	case r != nil && r.Kind() == content.Settings:
		d.focusInspector()
	default:
		d.editor.canvas().Focus(d.library.Keys())
	}
}

var keyNames = map[fyne.KeyName]string{fyne.KeyPageUp: "Page Up", fyne.KeyPageDown: "Page Down"}

// keysOf spells a shortcut, which may be nil, as in "Ctrl+Shift+D".
func keysOf(shortcut fyne.Shortcut) string {
	keys, ok := shortcut.(fyne.KeyboardShortcut)
	if !ok {
		return ""
	}
	var names []string
	for _, modifier := range []struct {
		fyne.KeyModifier
		name string
	}{{fyne.KeyModifierShortcutDefault, controlName()}, {fyne.KeyModifierAlt, "Alt"}, {fyne.KeyModifierShift, "Shift"}} {
		if keys.Mod()&modifier.KeyModifier != 0 {
			names = append(names, modifier.name)
		}
	}
	return strings.Join(append(names, cmp.Or(keyNames[keys.Key()], string(keys.Key()))), "+")
}

func controlName() string {
	if runtime.GOOS == "darwin" {
		return "Cmd"
	}
	return "Ctrl"
}
