package kit

import (
	"cmp"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"github.com/towersmith/towersmith/internal/format/prose"
)

// An Overlay is a card over the window: a popover beside something, which a
// click elsewhere closes, or a dialog in the middle.
type Overlay struct {
	widget.BaseWidget
	OnClose func()

	// onEnter gives a dialog's main answer.
	onEnter func()
	on      fyne.Canvas
	card    *Box
	width   float32
	// anchor is the box that a popover hangs from. A dialog has none.
	anchor *[2]fyne.Position
	// covers puts the card on its anchor, rather than under it.
	covers bool
	// layer lies over the card and is as large as the window.
	layer *fyne.Container
	shade canvas.Rectangle
	// before is the widget that had the keyboard, and gets it back on Close.
	before fyne.Focusable
}

// Float shows content high in the middle of the window, as a popover that hangs from nothing.
func Float(on fyne.Canvas, width float32, content fyne.CanvasObject) *Overlay {
	at := fyne.NewPos((on.Size().Width-width)/2, 56)
	return showOverlay(on, width, content, &[2]fyne.Position{at, at})
}

// Popover shows content under an object, or over it if there is no room.
func Popover(beside fyne.CanvasObject, width float32, content fyne.CanvasObject) *Overlay {
	at := PositionOf(beside)
	return showOverlay(CanvasOf(beside), width, content, &[2]fyne.Position{at, at.Add(beside.Size())})
}

// Cover shows content on top of an object, with its first row on the object's middle.
func Cover(over fyne.CanvasObject, width float32, content fyne.CanvasObject) *Overlay {
	at := PositionOf(over).AddXY(-4, (over.Size().Height-RowHeight)/2-2)
	o := showOverlay(CanvasOf(over), width, content, &[2]fyne.Position{at, at})
	o.covers = true
	o.Fit()
	return o
}

// SetLayer puts something over the card that may reach beyond it, such as a list of suggestions.
func (o *Overlay) SetLayer(layer fyne.CanvasObject) {
	o.layer.Objects = []fyne.CanvasObject{layer}
	Relayout(o.layer)
}

// Fit lays the card out now, for content that has grown or shrunk.
func (o *Overlay) Fit() { o.place(o.Size()) }

// popoverLeftOf shows content on an object's left, where it can be as tall as the window.
func popoverLeftOf(beside fyne.CanvasObject, width float32, content fyne.CanvasObject) *Overlay {
	on, height := CanvasOf(beside), content.MinSize().Height
	at := PositionOf(beside).SubtractXY(width+8, height/2)
	at.Y = max(min(at.Y, on.Size().Height-height-12), 8)
	return showOverlay(on, width, content, &[2]fyne.Position{at, at})
}

func showOverlay(on fyne.Canvas, width float32, content fyne.CanvasObject, anchor *[2]fyne.Position) *Overlay {
	hideTip()
	o := &Overlay{on: on, card: NewCard(content), width: width, anchor: anchor, before: on.Focused(), layer: container.NewStack()}
	on.Unfocus()
	o.card.border = theme.ColorNameInputBorder
	o.ExtendBaseWidget(o)
	on.Overlays().Add(o)
	o.Resize(on.Size())
	return o
}

// Close takes the overlay away.
func (o *Overlay) Close() {
	o.on.Overlays().Remove(o)
	if before, had := o.before.(TabStop); had && o.on.Focused() == nil && pathTo(topLayer(), before) != nil {
		o.on.Focus(before)
	}
	if o.OnClose != nil {
		o.OnClose()
	}
}

// CloseTop closes the topmost overlay of a canvas, and reports whether there was one.
func CloseTop(on fyne.Canvas) bool {
	switch top := on.Overlays().Top().(type) {
	case nil:
		return false
	case *Overlay:
		top.Close()
	default:
		top.Hide()
	}
	return true
}

// ClosePopovers closes all that is open over a canvas, unless there is a dialog.
func ClosePopovers(on fyne.Canvas) {
	for range on.Overlays().List() {
		if !InDialog(on) {
			CloseTop(on)
		}
	}
}

// InDialog reports whether a dialog is open on a canvas.
func InDialog(on fyne.Canvas) bool {
	return slices.ContainsFunc(on.Overlays().List(), func(o fyne.CanvasObject) bool {
		overlay, ours := o.(*Overlay)
		return ours && overlay.anchor == nil
	})
}

// AnswerTop gives the main answer of the topmost dialog, if there is one.
func AnswerTop(on fyne.Canvas) {
	if top, ours := on.Overlays().Top().(*Overlay); ours && top.onEnter != nil {
		top.onEnter()
	}
}

// Tapped implements fyne.Tappable. A click outside a popover closes it, and then goes to what was clicked, unless that would open it again.
func (o *Overlay) Tapped(e *fyne.PointEvent) {
	if o.anchor == nil || within(e.Position, o.card.Position(), o.card.Size()) {
		return
	}
	o.Close()
	if !within(e.AbsolutePosition, o.anchor[0], fyne.NewSize(o.anchor[1].X-o.anchor[0].X, o.anchor[1].Y-o.anchor[0].Y)) && !IsEcho(e) {
		clickAt(e.AbsolutePosition)
	}
}

// CreateRenderer implements fyne.Widget.
func (o *Overlay) CreateRenderer() fyne.WidgetRenderer {
	o.shade.FillColor = theme.Color(theme.ColorNameShadow)
	return &Renderer{Parts: []fyne.CanvasObject{&o.shade, o.card, o.layer}, OnLayout: o.place}
}

func (o *Overlay) place(room fyne.Size) {
	o.layer.Resize(room)
	width := max(o.width, o.card.MinSize().Width)
	o.card.Resize(fyne.NewSize(width, o.card.MinSize().Height)) // wraps its text, which sets its height
	height := o.card.MinSize().Height
	x, y := (room.Width-width)/2, (room.Height-height)/2.4
	if o.covers {
		x, y = o.anchor[0].X, o.anchor[0].Y
	} else if o.anchor != nil {
		x, y = o.anchor[0].X, o.anchor[1].Y+4
		if y+height > room.Height-6 && o.anchor[0].Y-height-4 > 0 {
			y = o.anchor[0].Y - height - 4
		}
	}
	x, y = float32(int(max(min(x, room.Width-width-8), 0))), float32(int(max(min(y, room.Height-height-6), 0)))
	Place(o.card, x, y, width, height)
	if o.anchor == nil {
		o.shade.Resize(room)
	} else {
		o.shade.CornerRadius = Radius + 4
		Place(&o.shade, x-3, y-2, width+6, height+7)
	}
}

// An Answer is one button of a dialog. Do may be nil, and reports whether the
// dialog should close.
type Answer struct {
	Label string
	Do    func() bool
}

// Then makes an answer's Do out of something that always closes the dialog.
func Then(do func()) func() bool {
	return func() bool {
		do()
		return true
	}
}

// Ask shows a dialog. Its last answer is the main one, which Enter gives, and
// Escape closes it. If it has an entry, that gets the keyboard. It returns the main answer's button.
func Ask(on fyne.Canvas, title string, body fyne.CanvasObject, entry *Entry, answers ...Answer) *Button {
	var overlay *Overlay
	var main *Button
	buttons := Row(8, 0, Spacer())
	for i, answer := range answers {
		weight := Plain
		if i == len(answers)-1 {
			weight = Primary
		}
		main = NewButton(weight, nil, answer.Label, func() {
			// Closing first leaves the way clear for a dialog that the answer opens.
			overlay.Close()
			if answer.Do != nil && !answer.Do() {
				on.Unfocus()
				on.Overlays().Add(overlay)
				if back := keyboard.typedIn; back != nil && pathTo(body, back) != nil {
					on.Focus(back)
				} else if entry != nil {
					on.Focus(entry)
				}
			}
			KeepFocus()
		})
		buttons.Add(Sized(76, 0, main))
	}
	overlay = showOverlay(on, max(440, body.MinSize().Width+40), Pad(20, 16, Column(12, NewTitle(title, 16), body, buttons)), nil)
	overlay.onEnter = func() { main.Tapped(nil) }
	if entry == nil {
		on.Focus(main)
	} else {
		entry.OnSubmitted = func(string) { overlay.onEnter() }
		on.Focus(entry)
	}
	return main
}

// AskName shows a dialog that asks for a name, with more below the entry. An empty
// answer means the suggestion. Any other answers go on the left.
func AskName(on fyne.Canvas, title, suggestion, verb string, below fyne.CanvasObject, use func(name string), others ...Answer) {
	entry := NewEntry("Name", suggestion)
	entry.Replaces = true
	entry.Put(suggestion, suggestion)
	Ask(on, title, Column(6, Row(10, 1, NewText("Name").Tight(), entry), below), entry, append(others,
		Answer{Label: "Cancel"}, Answer{Label: verb, Do: Then(func() { use(cmp.Or(strings.TrimSpace(entry.Text), suggestion)) })})...)
}

// AskKey asks what to call a new entry of a map, until it is given a name that is not taken.
func AskKey(on fyne.Canvas, title, explanation, noun, suggestion string, taken func(string) bool, use func(key string)) {
	entry, note := NewEntry("Name", ""), NewNote(explanation, 1)
	entry.Replaces, entry.OnTyped = true, func(string) { note.Set(explanation, ColorDim) }
	entry.Put(suggestion, "")
	Ask(on, title, Column(6, entry, note), entry, Answer{Label: "Cancel"}, Answer{Label: "Add", Do: func() bool {
		key := strings.TrimSpace(entry.Text)
		if key == "" || taken(key) {
			note.Set("It needs a name that no other "+noun+" here has.", theme.ColorNameError)
			return false
		}
		use(key)
		return true
	}})
}

// Paragraph makes the text of a dialog.
func Paragraph(text string) *Text {
	t := NewText(text)
	t.Lines = 14
	return t
}

// Tell shows a message.
func Tell(on fyne.Canvas, title, message string) {
	Ask(on, title, Paragraph(message), nil, Answer{Label: "OK"})
}

// TellIfFailed shows an error, and reports whether there was one.
func TellIfFailed(on fyne.Canvas, title string, err error) bool {
	if err != nil {
		Tell(on, title, prose.Sentence(err))
	}
	return err != nil
}

// Menu shows a menu at a point of a canvas.
func Menu(on fyne.Canvas, at fyne.Position, items ...*fyne.MenuItem) {
	hideTip()
	menu := widget.NewPopUpMenu(fyne.NewMenu("", items...), on)
	byKey := on.Focused() != nil
	menu.ShowAtPosition(at)
	if byKey {
		menu.ActivateNext()
	}
}

// MenuUnder shows a menu below an object.
func MenuUnder(o fyne.CanvasObject, items ...*fyne.MenuItem) {
	Menu(CanvasOf(o), PositionOf(o).AddXY(0, o.Size().Height), items...)
}
