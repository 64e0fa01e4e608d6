package library

import (
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"

	"github.com/towersmith/towersmith/content"
)

// SetSeveral marks the records that are selected together, from the next Show on.
func (l *Library) SetSeveral(records []*content.Record) {
	l.several = make(map[string]bool, len(records))
	for _, r := range records {
		l.several[r.File()] = true
	}
}

// click selects a record. Ctrl adds it to the selection or takes it out, and Shift adds all up to it.
func (l *Library) click(file string) {
	var held fyne.KeyModifier
	if keys, ok := fyne.CurrentApp().Driver().(desktop.Driver); ok {
		held = keys.CurrentKeyModifiers()
	}
	from := l.selectedIndex()
	to := slices.IndexFunc(l.items, func(it item) bool { return it.record != nil && it.record.File() == file })
	if from < 0 || held&(fyne.KeyModifierShift|fyne.KeyModifierShortcutDefault) == 0 {
		l.host.Select(file)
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
	l.host.SelectSeveral(files)
}
