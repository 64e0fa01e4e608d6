package kit

import (
	"regexp"
	"runtime"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/widget"
)

// An Entry is Fyne's, with function keys passed on to the window, and with
// OnTyped called only for what a person types.
type Entry struct {
	widget.Entry
	// ID is its Name.
	ID      string
	OnTyped func(string)
	OnFocus func(bool)
	// OnKey sees each key first, and reports whether it has dealt with it.
	OnKey func(*fyne.KeyEvent) bool
	// Replaces selects all the text when the entry is entered.
	Replaces bool
	// IsSample says that the text is only a first value, so that it is selected when the keyboard comes by itself.
	IsSample bool
	// TakesTab, if set, reports whether Tab is to come to OnKey, rather than leave the entry.
	TakesTab func() bool

	setting, focused, entering, keystroke, wide bool
	// atEnd says that a wide entry's cursor is at the end of its text, wherever Fyne draws it.
	atEnd bool
	// stored is the text that Follow was last given.
	stored string
	// clicks is by row of the text.
	clicks Clicks[int]
}

// NewEntry makes an entry of one line.
func NewEntry(id, placeholder string) *Entry {
	e := &Entry{ID: id}
	e.PlaceHolder, e.Wrapping = placeholder, fyne.TextWrap(fyne.TextTruncateClip)
	e.OnChanged = func(text string) {
		if !e.setting && e.OnTyped != nil {
			e.keystroke = true
			e.OnTyped(text)
			e.keystroke = false
		}
	}
	e.ExtendBaseWidget(e)
	return e
}

// NewShortEntry makes an entry for a few characters. It doesn't scroll, so it
// leaves the mouse wheel to the panel that it is in.
func NewShortEntry(id string) *Entry {
	e := NewEntry(id, "")
	e.Wrapping, e.Scroll, e.Replaces = fyne.TextWrapOff, container.ScrollNone, true
	return e
}

// MinSize keeps a short entry from growing with its text.
func (e *Entry) MinSize() fyne.Size {
	if e.wide {
		return fyne.NewSize(40, e.wideHeight())
	}
	if e.MultiLine {
		return e.Entry.MinSize()
	}
	return fyne.NewSize(40, RowHeight)
}

// Name implements Named.
func (e *Entry) Name() string { return e.ID }

// InKeystroke reports whether OnTyped is being called.
func (e *Entry) InKeystroke() bool { return e.keystroke }

// Focused reports whether the entry has the keyboard.
func (e *Entry) Focused() bool { return e.focused }

// Type replaces the text as if a person had, and leaves the cursor at a place in it, in bytes.
func (e *Entry) Type(text string, caret int) {
	e.Put(text, e.PlaceHolder)
	e.SetCaret(caret)
	e.OnChanged(text)
}

// Put shows a text and a placeholder, without calling OnTyped.
func (e *Entry) Put(text, placeholder string) {
	e.setting = true
	if text != e.Text {
		e.atEnd = false
		e.SetText(text)
	}
	if placeholder != e.PlaceHolder {
		e.SetPlaceHolder(placeholder)
	}
	e.setting = false
}

// Follow is Put for an entry whose every keystroke is stored. What is being typed stays for as long
// as the stored text is what it came to: "1." is stored as 1, and must not lose its point.
func (e *Entry) Follow(stored, placeholder string) {
	text := stored
	if e.keystroke || e.focused && stored == e.stored {
		text = e.Text
	}
	e.stored = stored
	e.Put(text, placeholder)
}

// SelectAll selects the whole text.
func (e *Entry) SelectAll() { e.TypedShortcut(&fyne.ShortcutSelectAll{}) }

// FocusGained implements fyne.Focusable.
func (e *Entry) FocusGained() {
	keyboard.typedIn = e
	e.focused = true
	e.Entry.FocusGained()
	noteFocus(e, !e.entering)
	if (e.Replaces || e.IsSample) && !e.entering {
		e.SelectAll()
	}
	if e.OnFocus != nil {
		e.OnFocus(true)
	}
}

// FocusLost implements fyne.Focusable.
func (e *Entry) FocusLost() {
	e.focused = false
	e.Entry.FocusLost()
	if e.OnFocus != nil {
		e.OnFocus(false)
	}
}

// MouseDown implements desktop.Mouseable.
func (e *Entry) MouseDown(m *desktop.MouseEvent) {
	e.entering, e.atEnd = !e.focused, false
	e.Entry.MouseDown(m)
	e.clicks.Count(e.CursorRow)
}

// MouseUp implements desktop.Mouseable.
func (e *Entry) MouseUp(m *desktop.MouseEvent) {
	e.Entry.MouseUp(m)
	if e.entering && e.Replaces && e.SelectedText() == "" {
		e.SelectAll()
	}
	e.entering = false
}

// Tapped implements fyne.Tappable. A second click selects the word.
func (e *Entry) Tapped(at *fyne.PointEvent) {
	if e.clicks.count == 2 {
		e.Entry.DoubleTapped(at)
	}
}

// DoubleTapped hides that of Fyne's entry, so that this one is no fyne.DoubleTappable. See Clicks.
func (*Entry) DoubleTapped() {}

// TypedShortcut passes on the shortcuts that Fyne's entry would swallow.
func (e *Entry) TypedShortcut(shortcut fyne.Shortcut) {
	if paste, pasting := shortcut.(*fyne.ShortcutPaste); pasting && e.hangs() {
		e.typeAtEnd(e.Text + paste.Clipboard.Content())
		return
	}
	e.atEnd = false
	if keys, ok := shortcut.(fyne.KeyboardShortcut); ok && e.wide && keys.Mod() == fyne.KeyModifierShortcutDefault {
		if at, jumps := map[fyne.KeyName]int{fyne.KeyHome: 0, fyne.KeyEnd: len(e.Text)}[keys.Key()]; jumps {
			e.SetCaret(at)
			return
		}
	}
	e.Entry.TypedShortcut(shortcut)
	PassShortcut(e, shortcut)
}

// PassShortcut hands a shortcut that a focused widget was given to the window too.
func PassShortcut(from fyne.CanvasObject, shortcut fyne.Shortcut) {
	if on, ok := CanvasOf(from).(fyne.Shortcutable); ok {
		on.TypedShortcut(shortcut)
	}
}

// AcceptsTab lets Tab leave an entry of several lines.
func (e *Entry) AcceptsTab() bool { return e.TakesTab != nil && e.TakesTab() }

var functionKey = regexp.MustCompile(`^F\d+$`)

// IsFunctionKey reports whether a key is one of F1 to F12.
func IsFunctionKey(e *fyne.KeyEvent) bool { return functionKey.MatchString(string(e.Name)) }

// TypedKey implements fyne.Focusable.
func (e *Entry) TypedKey(key *fyne.KeyEvent) {
	switch {
	case e.OnKey != nil && e.OnKey(key):
	case key.Name == fyne.KeyEscape || key.Name == desktop.KeyMenu || IsFunctionKey(key):
		PassKey(e, key)
	case e.wide && e.wideKey(key):
	default:
		e.Entry.TypedKey(key)
	}
}

// SteadyCursors keeps the cursors of entries from blinking, which repaints the whole window
// a dozen times a second. On macOS they still do: Fyne needs its own settings there.
func SteadyCursors(app fyne.App) {
	if runtime.GOOS != "darwin" {
		fyne.SetCurrentApp(stillCursorApp{app})
	}
}

type stillCursorApp struct{ fyne.App }

func (a stillCursorApp) Settings() fyne.Settings { return stillCursorSettings{a.App.Settings()} }

type stillCursorSettings struct{ fyne.Settings }

func (stillCursorSettings) ShowAnimations() bool { return false }
