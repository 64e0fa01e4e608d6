package ui

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"fyne.io/fyne/v2"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/editor/finder"
	"github.com/towersmith/towersmith/internal/editor/ui/dialogs"
	"github.com/towersmith/towersmith/internal/editor/ui/document"
	"github.com/towersmith/towersmith/internal/editor/ui/palette"
)

const paletteLabel = "Find anything…"

func (e *Editor) openPalette() {
	var commands []finder.Hit
	for _, menu := range e.window.MainMenu().Items {
		commands = appendCommands(commands, menu.Label, "", menu.Items)
	}
	w := e.bench
	if w == nil {
		palette.Open(e.canvas(), finder.New(nil, "", nil, commands), nil, e.thumbs, nil)
		return
	}
	w.TakeTyping()
	w.onRecord(func(d *document.Document, r *content.Record) {
		commands = appendCommands(commands, r.Name(), "", dialogs.RecordMenu(d, r))
	})
	palette.Open(e.canvas(), finder.New(w.Project(), w.File(), w.middle.navigation.latest(), commands), w.Project(), e.thumbs, w.goToHit)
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
			hit := finder.Hit{Title: title, Place: place, Note: dialogs.KeysOf(item.Shortcut), Do: item.Action}
			switch item.Shortcut.(type) {
			case *fyne.ShortcutUndo, *fyne.ShortcutRedo:
				hit.Title, hit.Subject, _ = strings.Cut(title, ": ")
			}
			commands = append(commands, hit)
		}
	}
	return commands
}
