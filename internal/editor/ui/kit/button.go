package kit

import (
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/theme"
)

// Named is a widget that can say what it is for, so that it can be found without seeing it.
type Named interface {
	fyne.CanvasObject
	Name() string
}

// Weight says how much a button stands out.
type Weight uint8

// The weights.
const (
	Flat    Weight = iota // nothing until it is hovered
	Plain                 // a grey button
	Primary               // the thing to do next
	Go                    // Play
	Field                 // looks like an entry, for a picker
	Tile                  // a card that can be clicked
)

var fills = [...]fyne.ThemeColorName{
	Flat: ColorClear, Plain: theme.ColorNameButton, Primary: theme.ColorNamePrimary,
	Go: theme.ColorNameSuccess, Field: theme.ColorNameInputBackground, Tile: ColorCard,
}

// A Pressable is any content that can be clicked. The keyboard reaches it as a Button, or as a row of a List.
type Pressable struct {
	Box
	// ID is its Name, and Tip its tooltip.
	ID, Tip          string
	OnPress          func()
	OnSecondaryPress func(at fyne.Position)
	OnHover          func(bool)

	weight                               Weight
	glow                                 *Box
	hovered, focused, disabled, selected bool
	// showItem is set if it is a row of a list.
	showItem func(i int)
}

// NewPressable makes content clickable.
func NewPressable(weight Weight, content fyne.CanvasObject, onPress func()) *Pressable {
	p := &Pressable{}
	p.Init(p, weight, content, onPress)
	return p
}

// Init sets up a Pressable that is embedded in the widget self.
func (p *Pressable) Init(self fyne.Widget, weight Weight, content fyne.CanvasObject, onPress func()) {
	p.weight, p.OnPress, p.glow = weight, onPress, NewBox(ColorClear, content)
	p.init(self, fills[weight], p.glow)
	p.Radius, p.glow.Radius = Radius, Radius
	p.restyle()
}

func (p *Pressable) restyle() {
	fill, border, glow := fills[p.weight], ColorClear, ColorClear
	p.ringed = p.focused
	switch {
	case p.focused && (p.weight == Primary || p.weight == Go):
		border = theme.ColorNameForeground
	case p.focused:
		border = theme.ColorNameHyperlink
	case p.weight == Field || p.weight == Tile:
		border = theme.ColorNameInputBorder
	}
	switch {
	case p.disabled && p.weight != Flat:
		fill = theme.ColorNameDisabledButton
	case p.selected:
		fill = theme.ColorNameSelection
	}
	if p.hovered && !p.disabled {
		glow = theme.ColorNameHover
	}
	if Highlighted(p.ID) {
		border = theme.ColorNameWarning
		if p.weight != Go {
			fill = ColorWarningWash
		}
	}
	p.SetColors(fill, border)
	p.glow.SetColors(glow, ColorClear)
}

// Name implements Named.
func (p *Pressable) Name() string { return p.ID }

// SetSelected marks it as the one that is chosen, or switched on.
func (p *Pressable) SetSelected(selected bool) {
	p.selected = selected
	p.restyle()
}

func (p *Pressable) setFocused(focused bool) {
	if focused != p.focused {
		p.focused = focused
		p.restyle()
	}
}

// Tapped implements fyne.Tappable.
func (p *Pressable) Tapped(e *fyne.PointEvent) {
	hideTip()
	// A click that waited behind slow work can reach a widget that has yet to be painted, and so has no canvas.
	if p.disabled || p.OnPress == nil || e != nil && (IsEcho(e) || CanvasOf(p.self) == nil) {
		return
	}
	layer := topLayer()
	p.OnPress()
	Rearranged()
	if e != nil && topLayer() != layer {
		echoAt, echoUntil = e.AbsolutePosition, time.Now().Add(fyne.CurrentApp().Driver().DoubleTapDelay())
	}
}

var (
	echoAt    fyne.Position
	echoUntil time.Time
)

// IsEcho reports whether a click is the second of a double click, whose first has opened or closed a dialog or a screen.
func IsEcho(e *fyne.PointEvent) bool {
	gap := e.AbsolutePosition.Subtract(echoAt)
	return !echoAt.IsZero() && max(gap.X, -gap.X, gap.Y, -gap.Y) <= 4 && time.Now().Before(echoUntil)
}

// TappedSecondary implements fyne.SecondaryTappable.
func (p *Pressable) TappedSecondary(e *fyne.PointEvent) {
	if p.OnSecondaryPress != nil {
		p.OnSecondaryPress(e.AbsolutePosition)
	}
}

func (p *Pressable) hover(hovered bool) {
	p.hovered = hovered
	p.restyle()
	if p.OnHover != nil {
		p.OnHover(hovered)
	}
}

// MouseIn implements desktop.Hoverable.
func (p *Pressable) MouseIn(*desktop.MouseEvent) {
	p.hover(true)
	OfferTip(p.self, p.Tip)
}

// MouseMoved implements desktop.Hoverable.
func (*Pressable) MouseMoved(*desktop.MouseEvent) {}

// MouseOut implements desktop.Hoverable.
func (p *Pressable) MouseOut() {
	p.hover(false)
	hideTip()
}

// A Button is a Pressable with an icon, a label or both. Tab stops at it.
type Button struct {
	Pressable
	// OnKey sees each key first, and reports whether it has dealt with it.
	OnKey func(*fyne.KeyEvent) bool
	// OnShortcut does the same for a shortcut.
	OnShortcut func(fyne.Shortcut) bool
	// SkipOnTab makes Tab skip the button when coming from an entry. With StopOnShiftTab too, Shift+Tab still stops at it.
	SkipOnTab, StopOnShiftTab bool

	picture *Picture
	label   *Text
	icon    fyne.Resource
	// armed says that Space went down on this button, and not on a menu that has just closed.
	armed bool
}

// NewButton makes a button. Its label is its Name.
func NewButton(weight Weight, icon fyne.Resource, label string, onPress func()) *Button {
	b := &Button{picture: NewPicture(16), label: NewText(label).Tight()}
	b.label.Style.Bold = weight == Primary || weight == Go
	margin := float32(10)
	if label == "" {
		margin = 4
	}
	b.Init(b, weight, Sized(RowHeight-2, RowHeight, Pad(margin, 0, container.NewCenter(Row(5, -1, b.picture, b.label)))), onPress)
	b.Set(icon, label)
	return b
}

// NewTool makes a flat button that is only an icon. Its tip is its Name.
func NewTool(icon fyne.Resource, tip string, onPress func()) *Button {
	b := NewButton(Flat, icon, "", onPress)
	b.ID, b.Tip = tip, tip
	return b
}

// NewCustomButton makes a button of any content.
func NewCustomButton(weight Weight, content fyne.CanvasObject, onPress func()) *Button {
	b := &Button{picture: NewPicture(0), label: NewText("")}
	b.Init(b, weight, content, onPress)
	return b
}

// Set changes the icon and the label.
func (b *Button) Set(icon fyne.Resource, label string) {
	colour := theme.ColorNameForeground
	switch {
	case b.disabled:
		colour = theme.ColorNameDisabled
	case b.weight == Primary || b.weight == Go:
		colour = theme.ColorNameForegroundOnPrimary
	case label == "":
		colour = ColorDim
	}
	b.icon = icon
	if label != "" {
		b.ID = label
	}
	b.picture.SetIcon(icon, colour)
	b.label.Set(label, colour)
	SetShown(b.picture, icon != nil)
	SetShown(b.label, label != "")
}

// SetEnabled lets the button be pressed, or not.
func (b *Button) SetEnabled(enabled bool) {
	b.disabled = !enabled
	b.restyle()
	b.Set(b.icon, b.label.Text())
}

// Disabled implements fyne.Disableable, so that Tab passes the button by.
func (b *Button) Disabled() bool {
	if on := window(); b.SkipOnTab && on != nil {
		if _, typing := on.Focused().(*Entry); typing && (!b.StopOnShiftTab || !ShiftHeld()) {
			return true
		}
	}
	return b.disabled
}

// Enable implements fyne.Disableable.
func (b *Button) Enable() { b.SetEnabled(true) }

// Disable implements fyne.Disableable.
func (b *Button) Disable() { b.SetEnabled(false) }

// FocusGained implements fyne.Focusable. An icon says what it is for, as it does under the pointer.
func (b *Button) FocusGained() {
	b.setFocused(true)
	NoteFocus(b.self)
	if b.icon != nil && b.label.Text() == "" && topLayer() == keyboard.root {
		OfferTip(b.self, b.Tip)
	}
	if b.OnHover != nil {
		b.OnHover(true)
	}
}

// FocusLost implements fyne.Focusable.
func (b *Button) FocusLost() {
	b.armed = false
	b.setFocused(false)
	hideTip()
	if b.OnHover != nil {
		b.OnHover(b.hovered)
	}
}

// Tapped implements fyne.Tappable. Fyne leaves an entry focused when a button
// is clicked; letting go of it ends the typing. Tab then goes on from the button.
func (b *Button) Tapped(e *fyne.PointEvent) {
	if on := CanvasOf(b.self); on != nil && !b.focused {
		on.Unfocus()
		noteFocus(b.self, false)
	}
	b.Pressable.Tapped(e)
}

// TypedRune implements fyne.Focusable. Space presses only once its character has
// come, or that would be typed into the field that the button leads to.
func (b *Button) TypedRune(r rune) {
	if r == ' ' && b.armed {
		b.armed = false
		b.pressByKey()
	}
}

func (b *Button) pressByKey() {
	if !KeepFocus() { // a button that is no longer on show must do nothing
		b.Pressable.Tapped(nil)
		KeepFocus()
	}
}

var arrowSteps = map[fyne.KeyName]int{fyne.KeyLeft: -1, fyne.KeyUp: -1, fyne.KeyRight: 1, fyne.KeyDown: 1}

// TypedKey implements fyne.Focusable.
func (b *Button) TypedKey(e *fyne.KeyEvent) {
	b.armed = e.Name == fyne.KeySpace
	switch {
	case b.OnKey != nil && b.OnKey(e), b.armed:
	case IsEnter(e):
		b.pressByKey()
	case arrowSteps[e.Name] != 0:
		stepAmongButtons(b, arrowSteps[e.Name])
	default:
		PassKey(b.self, e)
	}
}

// TypedShortcut implements fyne.Shortcutable.
func (b *Button) TypedShortcut(shortcut fyne.Shortcut) {
	if b.OnShortcut == nil || !b.OnShortcut(shortcut) {
		PassShortcut(b.self, shortcut)
	}
}

// IsEnter reports whether a key is either of the Enter keys.
func IsEnter(e *fyne.KeyEvent) bool { return e.Name == fyne.KeyReturn || e.Name == fyne.KeyEnter }

// PassKey hands a key that a focused widget has no use for to the window. Fyne
// routes no shortcut without a modifier, so F5 works only if every widget does this.
func PassKey(from fyne.CanvasObject, e *fyne.KeyEvent) {
	if on := CanvasOf(from); on != nil && on.OnTypedKey() != nil {
		on.OnTypedKey()(e)
	}
}

// highlighted is the Name of the widget that stands out as the one to use next.
var highlighted string

// Highlight makes the widget of that name stand out, or with "" none.
func Highlight(on fyne.Canvas, name string) {
	if name != highlighted {
		highlighted = name
		on.Content().Refresh()
	}
}

// Highlighted reports whether the widget of that name should stand out.
func Highlighted(name string) bool { return name != "" && name == highlighted }

// Refresh implements fyne.Widget.
func (p *Pressable) Refresh() {
	p.restyle()
	p.Box.Refresh()
}
