package kit

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"
)

// A List is Fyne's, for rows that are Pressables, with a cursor for the keyboard:
// the arrows move it, and Enter or Space presses its row.
type List struct {
	widget.List
	// ID is its Name.
	ID string

	self    fyne.CanvasObject
	cursor  int
	focused bool
	// rows holds the widget that last showed each item, and items the reverse.
	rows  map[int]listRow
	items map[listRow]int
}

type listRow interface {
	fyne.Tappable
	setFocused(bool)
}

// Init sets up a List that is embedded in the widget self, once it has its UpdateItem.
func (l *List) Init(self fyne.Widget, id string) {
	l.self, l.ID, l.HideSeparators, l.rows, l.items = self, id, true, map[int]listRow{}, map[listRow]int{}
	update := l.UpdateItem
	l.UpdateItem = func(i widget.ListItemID, o fyne.CanvasObject) {
		update(i, o)
		if row, ok := o.(listRow); ok {
			if was, known := l.items[row]; known && l.rows[was] == row {
				delete(l.rows, was)
			}
			l.rows[i], l.items[row] = row, i
			row.setFocused(l.focused && i == l.Cursor())
		}
	}
	l.ExtendBaseWidget(self)
}

// Name implements Named.
func (l *List) Name() string { return l.ID }

// Cursor returns the index of the item that the keyboard is on.
func (l *List) Cursor() int { return max(min(l.cursor, l.Length()-1), 0) }

// SetCursor moves the cursor, and scrolls nowhere.
func (l *List) SetCursor(i int) {
	l.cursor = max(i, 0)
	for row, item := range l.items {
		row.setFocused(l.focused && item == l.Cursor())
	}
}

// Disabled keeps Tab from stopping at an empty list.
func (l *List) Disabled() bool { return l.Length() == 0 }

// Enable implements fyne.Disableable. Only its items enable a list.
func (*List) Enable() {}

// Disable implements fyne.Disableable.
func (*List) Disable() {}

// FocusGained implements fyne.Focusable.
func (l *List) FocusGained() {
	l.focused = true
	l.SetCursor(l.cursor)
	NoteFocus(l.self)
}

// FocusLost implements fyne.Focusable.
func (l *List) FocusLost() {
	l.focused = false
	l.SetCursor(l.cursor)
}

// Target returns the item that a key leads to from another, and whether it is a key that moves.
func (l *List) Target(from int, e *fyne.KeyEvent) (to int, moves bool) {
	page := max(int(l.Size().Height/(l.MinSize().Height+theme.Padding()))-1, 1)
	to, moves = map[fyne.KeyName]int{
		fyne.KeyUp: from - 1, fyne.KeyDown: from + 1, fyne.KeyPageUp: from - page, fyne.KeyPageDown: from + page, fyne.KeyHome: 0, fyne.KeyEnd: l.Length(),
	}[e.Name]
	return max(min(to, l.Length()-1), 0), moves
}

// TypedKey implements fyne.Focusable.
func (l *List) TypedKey(e *fyne.KeyEvent) {
	switch to, moves := l.Target(l.Cursor(), e); {
	case moves:
		l.SetCursor(to)
		l.ScrollTo(to)
	case IsEnter(e):
		l.press()
	default:
		PassKey(l.self, e)
	}
}

// TypedRune implements fyne.Focusable. Space is taken as a character, or that would be typed into the field that it leads to.
func (l *List) TypedRune(r rune) {
	if r == ' ' {
		l.press()
	}
}

func (l *List) press() {
	l.ScrollTo(l.Cursor())
	if row := l.rows[l.Cursor()]; row != nil && l.Length() > 0 {
		row.Tapped(nil)
	}
}
