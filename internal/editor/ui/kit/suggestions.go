package kit

import (
	"fmt"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/theme"
)

const suggestionRows = 6

// Suggestions is a list that hangs from the entry that is being typed in. It is no overlay, since
// one would take the keyboard: the entry keeps that, and passes on the keys that the list has a use for.
type Suggestions struct {
	Box
	// Layer holds the list. It goes on top of the panel that the entries are in.
	Layer *fyne.Container

	under   TabStop
	options []Option
	// first is the option in the top row. moved says that the designer has chosen the marked one, and pressed that a click has begun.
	first, marked  int
	moved, pressed bool

	rows       [suggestionRows]*Box
	labels     [suggestionRows]*Text
	help, keys *Text
	column     *fyne.Container
}

// NewSuggestions makes a list that is not on show.
func NewSuggestions() *Suggestions {
	s := &Suggestions{help: NewNote("", 3), keys: NewNote("", 1), column: Column(0)}
	for i := range s.rows {
		s.labels[i] = NewText("")
		s.rows[i] = NewBox(ColorClear, Pad(8, 2, s.labels[i]))
		s.column.Add(s.rows[i])
	}
	s.help.Color = theme.ColorNameForeground
	s.column.Add(Rule())
	s.column.Add(Pad(8, 3, Column(1, s.help, s.keys)))
	s.init(s, theme.ColorNameMenuBackground, Pad(1, 1, s.column))
	s.Radius, s.border, s.Hidden = 2, theme.ColorNamePrimary, true
	s.Layer = Arrange(nil, s.hang, s)
	return s
}

// hang puts the list under its entry, or over it if there is no room.
func (s *Suggestions) hang(room fyne.Size) {
	if s.under == nil {
		return
	}
	at, size := PositionOf(s.under).Subtract(PositionOf(s.Layer)), s.under.Size()
	s.Resize(fyne.NewSize(size.Width, s.MinSize().Height)) // wraps its help, which sets its height
	height := s.MinSize().Height
	y := at.Y + size.Height + 2
	if y+height > room.Height {
		y = at.Y - height - 2
	}
	Place(s, float32(int(at.X)), float32(int(y)), size.Width, height)
}

// Offer shows options, each with its Do, under an entry. With none, it closes the list.
func (s *Suggestions) Offer(under TabStop, options []Option) {
	if len(options) == 0 {
		s.Close()
		return
	}
	s.under, s.options, s.first, s.moved = under, options, 0, false
	SetShown(s, true)
	s.mark(0)
}

// Close takes the list away.
func (s *Suggestions) Close() {
	s.under, s.options, s.pressed = nil, nil, false
	SetShown(s, false)
}

// Leave is for an entry that loses the keyboard. The list stays if that is because it is being clicked.
func (s *Suggestions) Leave() {
	if !s.pressed {
		s.Close()
	}
}

// Options returns those on offer, which are none while the list is closed.
func (s *Suggestions) Options() []Option { return s.options }

func (s *Suggestions) mark(index int) {
	s.marked = max(min(index, len(s.options)-1), 0)
	s.first = max(min(s.first, s.marked), s.marked-suggestionRows+1)
	for i, row := range s.rows {
		fill := ColorClear
		if s.first+i == s.marked {
			fill = theme.ColorNameSelection
		}
		row.SetColors(fill, ColorClear)
		SetShown(row, s.first+i < len(s.options))
		if row.Visible() {
			s.labels[i].SetText(s.options[s.first+i].Label)
		}
	}
	s.help.SetText(strings.TrimSpace(s.options[s.marked].Help))
	s.keys.SetText(fmt.Sprintf("%d of %d · Tab takes it, Esc closes", s.marked+1, len(s.options)))
	Relayout(s.Layer)
	Relayout(s.column)
}

// Key deals with a key of the entry, and reports whether it has used it up. Enter takes a
// suggestion only after an arrow, so that what is typed without a look at the list stays as it is.
func (s *Suggestions) Key(e *fyne.KeyEvent) bool {
	step := map[fyne.KeyName]int{fyne.KeyUp: -1, fyne.KeyDown: 1, fyne.KeyPageUp: -suggestionRows, fyne.KeyPageDown: suggestionRows}[e.Name]
	switch {
	case s.under == nil:
		return false
	case step != 0:
		s.moved = true
		s.mark(s.marked + step)
	case e.Name == fyne.KeyTab, IsEnter(e) && s.moved:
		s.take()
	case e.Name == fyne.KeyEscape:
		s.Close()
	default:
		return false
	}
	return true
}

func (s *Suggestions) take() {
	entry, option := s.under, s.options[s.marked]
	s.Close()
	Focus(entry)
	option.Do()
}

// rowAt returns the option at a point of the list, or -1.
func (s *Suggestions) rowAt(at fyne.Position) int {
	if row := int(at.Y / s.rows[0].Size().Height); row < suggestionRows && s.first+row < len(s.options) {
		return s.first + row
	}
	return -1
}

// Name implements Named.
func (*Suggestions) Name() string { return "Suggestions" }

// Tapped implements fyne.Tappable.
func (s *Suggestions) Tapped(e *fyne.PointEvent) {
	s.pressed = false
	if row := s.rowAt(e.Position); row >= 0 {
		s.marked = row
		s.take()
	} else if s.under != nil {
		Focus(s.under)
	}
}

// Scrolled implements fyne.Scrollable.
func (s *Suggestions) Scrolled(e *fyne.ScrollEvent) {
	if s.under != nil && e.Scrolled.DY != 0 {
		s.mark(s.marked - int(max(min(e.Scrolled.DY*100, 1), -1)))
	}
}

// MouseDown implements desktop.Mouseable.
func (s *Suggestions) MouseDown(e *desktop.MouseEvent) {
	s.pressed = e.Button == desktop.MouseButtonPrimary
}

// MouseUp implements desktop.Mouseable.
func (*Suggestions) MouseUp(*desktop.MouseEvent) {}

// MouseIn implements desktop.Hoverable.
func (*Suggestions) MouseIn(*desktop.MouseEvent) {}

// MouseMoved implements desktop.Hoverable. A pointer that happens to rest on the list marks nothing.
func (*Suggestions) MouseMoved(*desktop.MouseEvent) {}

// MouseOut implements desktop.Hoverable. It ends a click that has strayed.
func (s *Suggestions) MouseOut() {
	if s.pressed {
		s.Close()
	}
}
