package kit

import (
	"math"
	"unicode/utf8"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"
)

// SetWide has a short entry wrap its text, and grow to show all of it. Enter still submits it.
// It is the same widget either way, so it keeps the keyboard.
func (e *Entry) SetWide(wide bool) {
	if wide == e.wide {
		return
	}
	caret := e.Caret()
	e.wide, e.MultiLine, e.Replaces, e.Wrapping = wide, wide, !wide, fyne.TextWrapOff
	if wide {
		e.Wrapping = fyne.TextWrapWord
	}
	e.Refresh()
	e.SetCaret(caret)
}

// Wide reports what SetWide has set.
func (e *Entry) Wide() bool { return e.wide }

// Caret returns the cursor's place in the text, in bytes.
func (e *Entry) Caret() int {
	if e.atEnd {
		return len(e.Text)
	}
	return e.drawnCaret()
}

func (e *Entry) drawnCaret() int {
	runes := []rune(e.Text)
	return len(string(runes[:max(min(e.CursorTextOffset(), len(runes)), 0)]))
}

// SetCaret moves the cursor to a place in the text, in bytes.
func (e *Entry) SetCaret(at int) {
	e.CursorRow, e.CursorColumn = e.locate(at)
	e.atEnd = e.wide && at == len(e.Text)
	e.Refresh()
}

// hangs is for before an edit. It reports whether the cursor is after a last space that falls off the
// row's edge. Fyne has no place for it there, and would put what is typed next before that space.
func (e *Entry) hangs() bool {
	e.atEnd = e.wide && e.SelectedText() == "" && e.Caret() == len(e.Text)
	return e.atEnd && e.drawnCaret() != len(e.Text)
}

func (e *Entry) typeAtEnd(text string) { e.Type(text, len(text)) }

// TypedRune implements fyne.Focusable.
func (e *Entry) TypedRune(r rune) {
	if e.hangs() {
		e.typeAtEnd(e.Text + string(r))
	} else {
		e.Entry.TypedRune(r)
	}
}

// wideKey deals with the keys that differ in a wide entry, and reports whether it has used one up.
func (e *Entry) wideKey(key *fyne.KeyEvent) bool {
	switch {
	case IsEnter(key):
		e.OnSubmitted(e.Text)
		return true
	case key.Name == fyne.KeyBackspace && e.hangs():
		_, size := utf8.DecodeLastRuneInString(e.Text)
		e.typeAtEnd(e.Text[:len(e.Text)-size])
		return true
	case key.Name == fyne.KeyLeft || key.Name == fyne.KeyUp || key.Name == fyne.KeyHome || key.Name == fyne.KeyPageUp:
		e.atEnd = false
	}
	return false
}

// rowStarts returns the rune at which each row begins. Fyne tells that only of the cursor's row, and gives 0 past the last.
func (e *Entry) rowStarts() []int {
	row, column := e.CursorRow, e.CursorColumn
	starts := []int{0}
	for e.CursorRow, e.CursorColumn = 1, 0; e.CursorTextOffset() > 0; e.CursorRow++ {
		starts = append(starts, e.CursorTextOffset())
	}
	e.CursorRow, e.CursorColumn = row, column
	return starts
}

func (e *Entry) locate(at int) (row, column int) {
	runes, starts := utf8.RuneCountInString(e.Text[:at]), e.rowStarts()
	for row+1 < len(starts) && starts[row+1] <= runes {
		row++
	}
	return row, runes - starts[row]
}

func (*Entry) lineHeight() float32 { return fyne.MeasureText("M", TextSize, fyne.TextStyle{}).Height }

func (e *Entry) wideHeight() float32 {
	return max(float32(math.Ceil(float64(e.lineHeight())*float64(len(e.rowStarts()))))+2*theme.InnerPadding()+1, RowHeight)
}

// Box returns where a stretch of the text is drawn, as far as it is on one row. An empty one has a letter's width.
func (e *Entry) Box(start, end int) (fyne.Position, fyne.Size) {
	start, end = min(start, len(e.Text)), min(end, len(e.Text))
	row, _ := e.locate(start)
	before := string([]rune(e.Text[:start])[e.rowStarts()[row]:])
	width := func(text string) float32 { return fyne.MeasureText(text, TextSize, e.TextStyle).Width }
	pad := theme.InnerPadding()
	at := fyne.NewPos(pad+width(before), pad+float32(row)*e.lineHeight())
	return at, fyne.NewSize(max(min(width(e.Text[start:end]), e.Size().Width-pad-at.X), TextSize/2), e.lineHeight())
}

// A Wheel lies unseen over a wide entry, and gives the mouse wheel to the panel around it. Fyne's entry would swallow that.
type Wheel struct {
	widget.BaseWidget
	fyne.Scrollable
}

// NewWheel makes one that turns a panel.
func NewWheel(panel fyne.Scrollable) *Wheel {
	w := &Wheel{Scrollable: panel}
	w.ExtendBaseWidget(w)
	return w
}

// CreateRenderer implements fyne.Widget.
func (*Wheel) CreateRenderer() fyne.WidgetRenderer { return widget.NewSimpleRenderer(Spacer()) }
