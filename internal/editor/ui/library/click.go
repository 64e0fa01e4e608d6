package library

import (
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"
)

// click selects a record. Ctrl adds it to the selection or takes it out, and Shift adds all up to it.
func (l *Library) click(file string) {
	var held fyne.KeyModifier
	if keys, ok := fyne.CurrentApp().Driver().(desktop.Driver); ok {
		held = keys.CurrentKeyModifiers()
	}
	from := l.selectedIndex()
	to := slices.IndexFunc(l.items, func(it item) bool { return it.record != nil && it.record.File() == file })
	if from < 0 || held&(fyne.KeyModifierShift|fyne.KeyModifierShortcutDefault) == 0 {
		l.doc.Select(file)
		return
	}
	var files []string
	stretches := held&fyne.KeyModifierShift != 0
	for i, it := range l.items {
		if it.record != nil && i != to && (it.selected || stretches && min(from, to) <= i && i <= max(from, to)) {
			files = append(files, it.record.File())
		}
	}
	if stretches || !l.items[to].selected || len(files) == 0 {
		files = append(files, file)
	}
	l.doc.SelectSeveral(files)
}
