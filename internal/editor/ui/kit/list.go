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
	rows  map[int]ListRow
	items map[ListRow]int
}

// A ListRow is a Pressable, or a widget that embeds one.
type ListRow interface {
	fyne.CanvasObject
	fyne.Tappable
	pressable() *Pressable
}

func (p *Pressable) pressable() *Pressable { return p }

// A RowMaker makes a row for a list, which reuses it as it scrolls. show puts the item of an index into that row.
type RowMaker func() (row ListRow, show func(i int))

// SetRows gives one of Fyne's lists its rows.
func SetRows(l *widget.List, length func() int, newRow RowMaker) {
	l.Length, l.HideSeparators = length, true
	l.CreateItem = func() fyne.CanvasObject {
		row, show := newRow()
		row.pressable().showItem = show // a map would keep the row that Fyne makes at each refresh, only to measure it
		return row
	}
	l.UpdateItem = func(i int, o fyne.CanvasObject) {
		row, _ := o.(ListRow)
		row.pressable().showItem(i)
	}
}

// Init sets up a List that is the widget self, or is embedded in it.
func (l *List) Init(self fyne.Widget, id string, length func() int, newRow RowMaker) {
	l.self, l.ID, l.rows, l.items = self, id, map[int]ListRow{}, map[ListRow]int{}
	SetRows(&l.List, length, func() (ListRow, func(int)) {
		row, show := newRow()
		return row, func(i int) {
			show(i)
			was, known := l.items[row]
			if known && l.rows[was] == row {
				delete(l.rows, was)
			}
			if was != i && row.pressable().hovered { // it has scrolled from under the pointer
				hideTip()
			}
			l.rows[i], l.items[row] = row, i
			row.pressable().setFocused(l.focused && i == l.Cursor())
		}
	})
	l.ExtendBaseWidget(self)
}

// rowsOnShow leaves out the rows that Fyne has put aside, which are nowhere in the window.
func (l *List) rowsOnShow() (rows []fyne.CanvasObject) {
	for row := range l.items {
		if !PositionOf(row).IsZero() {
			rows = append(rows, row)
		}
	}
	return rows
}

// Name implements Named.
func (l *List) Name() string { return l.ID }

// Cursor returns the index of the item that the keyboard is on.
func (l *List) Cursor() int { return max(min(l.cursor, l.Length()-1), 0) }

// SetCursor moves the cursor, and scrolls nowhere.
func (l *List) SetCursor(i int) {
	l.cursor = max(i, 0)
	for row, item := range l.items {
		row.pressable().setFocused(l.focused && item == l.Cursor())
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
