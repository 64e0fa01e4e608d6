package library

import (
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/editor/ui/dialogs"
	"github.com/towersmith/towersmith/internal/editor/ui/kit"
	"github.com/towersmith/towersmith/internal/game/sound"
)

// A list has a cursor that goes over the headings too. The selection follows it over the records.
type list struct {
	kit.List
	library *Library
}

// FocusGained implements fyne.Focusable.
func (l *list) FocusGained() {
	if at := l.Cursor(); l.Length() > 0 && l.library.items[at].record != nil {
		l.SetCursor(max(l.library.selectedIndex(), 0))
	}
	l.List.FocusGained()
}

// TypedRune implements fyne.Focusable. Typing begins a search.
func (l *list) TypedRune(r rune) {
	if r != ' ' {
		kit.Focus(l.library.Search)
		l.library.Search.TypedRune(r)
	} else if l.Length() > 0 {
		l.library.activate(l.library.items[l.Cursor()])
	}
}

// TypedKey implements fyne.Focusable.
func (l *list) TypedKey(e *fyne.KeyEvent) {
	if l.Length() == 0 {
		kit.PassKey(l, e)
		return
	}
	library, it := l.library, l.library.items[l.Cursor()]
	switch to, moves := l.Target(l.Cursor(), e); {
	case moves:
		l.moveTo(to)
	case e.Name == fyne.KeyLeft && !it.isHeading():
		l.moveTo(slices.IndexFunc(library.items, func(heading item) bool { return heading.kind == it.kind }))
	case e.Name == fyne.KeyLeft && !it.folded, e.Name == fyne.KeyRight && it.folded, kit.IsEnter(e) && it.record == nil:
		library.activate(it)
	case e.Name == fyne.KeyInsert:
		dialogs.NewRecord(library.doc, it.kind)
	default:
		kit.PassKey(l, e)
	}
}

// moveTo selects the record that the cursor comes to. Shift adds it to the selection, as with a click.
func (l *list) moveTo(i int) {
	l.SetCursor(i)
	if r := l.library.items[i].record; r != nil {
		l.library.click(r.File())
	}
	l.ScrollTo(i)
}

// activate folds or opens a heading, and plays a recording.
func (l *Library) activate(it item) {
	if it.recording != "" {
		sound.Speakers.Play(l.project, it.recording)
	} else if it.isHeading() {
		l.folded[it.kind] = !it.folded
		l.rebuild()
		kit.Rearranged()
	}
}

// Keys returns the widget that takes the keyboard: the list, unless it is empty.
func (l *Library) Keys() kit.TabStop {
	if len(l.items) == 0 {
		return l.Search
	}
	return l.list
}

// OnRecord reports whether the list has the keyboard, with its cursor on a record.
func (l *Library) OnRecord() bool {
	return l.doc.Canvas().Focused() == fyne.Focusable(l.list) && len(l.items) > 0 && l.items[l.list.Cursor()].record != nil
}

// ShowMenu shows what can be done with the selected record, or with the heading that the keyboard is on.
func (l *Library) ShowMenu() {
	on, r := l.doc.Canvas(), l.doc.Record()
	at, items := l.selectedIndex(), []*fyne.MenuItem(nil)
	if on.Focused() == fyne.Focusable(l.list) && len(l.items) > 0 && !l.OnRecord() {
		at = l.list.Cursor()
		kind := l.items[at].kind
		items = append(items, fyne.NewMenuItem("New "+kind.Noun()+"…", func() { dialogs.NewRecord(l.doc, kind) }))
	} else if r != nil {
		items = dialogs.RecordMenu(l.doc, r)
	}
	if len(items) > 0 {
		l.list.ScrollTo(at)
		below := float32(at+1)*(l.list.MinSize().Height+theme.Padding()) - l.list.GetScrollOffset()
		kit.Menu(on, kit.PositionOf(l.list).AddXY(32, max(below, 0)), items...)
	}
}

// Folded lists the kinds that are folded away.
func (l *Library) Folded() []content.Kind {
	return slices.DeleteFunc(Kinds(), func(kind content.Kind) bool { return !l.folded[kind] })
}

// SetFolded folds those kinds, and opens the others. The library must have been shown a project.
func (l *Library) SetFolded(kinds []content.Kind) {
	if slices.Equal(kinds, l.Folded()) {
		return
	}
	for _, kind := range Kinds() {
		l.folded[kind] = slices.Contains(kinds, kind)
	}
	l.rebuild()
	l.list.SetCursor(l.selectedIndex())
	l.list.ScrollTo(l.selectedIndex())
}
