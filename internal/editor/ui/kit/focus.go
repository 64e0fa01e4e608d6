package kit

import (
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/theme"
)

// A TabStop is a widget that Tab stops at.
type TabStop interface {
	fyne.CanvasObject
	fyne.Focusable
}

// keyboard follows the focus. Fyne neither scrolls to a focused widget, nor notices that it has gone.
var keyboard struct {
	// root is the window's content.
	root fyne.CanvasObject
	// trail leads from the root down to the widget that last had the keyboard there.
	trail []fyne.CanvasObject
	// typedIn is the entry that last had it, in a dialog too.
	typedIn *Entry
}

// A parent is one of our widgets that has other objects inside.
type parent interface{ held() fyne.CanvasObject }

func (b *Box) held() fyne.CanvasObject     { return b.content }
func (o *Overlay) held() fyne.CanvasObject { return o.card }

// inside lists an object's children. Those of Fyne's own widgets can't be reached.
func inside(o fyne.CanvasObject) []fyne.CanvasObject {
	switch o := o.(type) {
	case *fyne.Container:
		return o.Objects
	case *container.Scroll:
		return []fyne.CanvasObject{o.Content}
	case parent:
		return []fyne.CanvasObject{o.held()}
	default:
		return nil
	}
}

// walk visits what is on show, in the order of Tab, with the path down to it, until visit returns true.
func walk(path []fyne.CanvasObject, o fyne.CanvasObject, visit func(path []fyne.CanvasObject) bool) bool {
	if o == nil || !o.Visible() {
		return false
	}
	path = append(path, o)
	return visit(path) || slices.ContainsFunc(inside(o), func(child fyne.CanvasObject) bool { return walk(path, child, visit) })
}

func last(path []fyne.CanvasObject) fyne.CanvasObject { return path[len(path)-1] }

// pathTo returns the objects from outer down to inner, or nil if that is not on show in it.
func pathTo(outer, inner fyne.CanvasObject) (found []fyne.CanvasObject) {
	walk(nil, outer, func(path []fyne.CanvasObject) bool {
		if last(path) == inner {
			found = path
		}
		return found != nil
	})
	return found
}

func asStop(o fyne.CanvasObject) TabStop {
	if d, ok := o.(fyne.Disableable); ok && d.Disabled() {
		return nil
	}
	stop, _ := o.(TabStop)
	return stop
}

func stopsIn(outer fyne.CanvasObject) (stops []TabStop) {
	walk(nil, outer, func(path []fyne.CanvasObject) bool {
		if stop := asStop(last(path)); stop != nil {
			stops = append(stops, stop)
		}
		return false
	})
	return stops
}

// window returns the canvas of the root, or nil before that has been painted.
func window() fyne.Canvas {
	if keyboard.root == nil {
		return nil
	}
	return CanvasOf(keyboard.root)
}

func topLayer() fyne.CanvasObject {
	if on := window(); on != nil && on.Overlays().Top() != nil {
		return on.Overlays().Top()
	}
	return keyboard.root
}

// NoteFocus is for a widget's FocusGained. It scrolls the widget into view, and
// lets Tab go on from there after the widget has let go of the keyboard.
func NoteFocus(o fyne.CanvasObject) { noteFocus(o, true) }

func noteFocus(o fyne.CanvasObject, scroll bool) {
	top := topLayer()
	path := pathTo(top, o)
	if top == keyboard.root {
		// Coming back from another window must not undo what the wheel has done.
		scroll = scroll && (len(keyboard.trail) == 0 || last(keyboard.trail) != o)
		keyboard.trail = path
	}
	if scroll {
		scrollToEnd(path)
	}
}

// scrollToEnd brings the end of a path into view, with a little of what is around it.
func scrollToEnd(path []fyne.CanvasObject) {
	const margin = RowHeight / 2
	var at fyne.Position
	for i := len(path) - 1; i > 0; i-- {
		if s, scrolls := path[i-1].(*container.Scroll); scrolls && !s.Size().IsZero() {
			size, room, whole := last(path).Size(), s.Size(), s.Content.Size()
			axis := func(offset, at, length, room, whole float32) float32 {
				return max(min(max(offset, at+length+margin-room), at-margin, whole-room), 0)
			}
			to := fyne.NewPos(axis(s.Offset.X, at.X, size.Width, room.Width, whole.Width), axis(s.Offset.Y, at.Y, size.Height, room.Height, whole.Height))
			if to != s.Offset {
				s.ScrollToOffset(to)
			}
		}
		at = at.Add(path[i].Position())
	}
}

// scrolledIntoView reports whether the end of a path is in something that scrolls, and can be seen there.
func scrolledIntoView(path []fyne.CanvasObject) bool {
	var y float32
	for i := len(path) - 1; i > 0; i-- {
		y += path[i].Position().Y
		if s, scrolls := path[i-1].(*container.Scroll); scrolls {
			return y >= 0 && y < s.Size().Height
		}
	}
	return false
}

// FocusIn gives the keyboard to a pane's first list, or widget in view of its scrolled part,
// or else to its first of all. It reports whether there was one.
func FocusIn(on fyne.Canvas, pane fyne.CanvasObject) bool {
	var best TabStop
	walk(nil, pane, func(path []fyne.CanvasObject) bool {
		stop := asStop(last(path))
		_, isList := stop.(interface{ Cursor() int })
		seen := stop != nil && (isList || scrolledIntoView(path))
		if seen || best == nil {
			best = stop
		}
		return seen
	})
	if best != nil {
		on.Focus(best)
	}
	return best != nil
}

// HasFocus reports whether the keyboard is somewhere in a pane.
func HasFocus(on fyne.Canvas, pane fyne.CanvasObject) bool {
	focused, some := on.Focused().(fyne.CanvasObject)
	return some && pathTo(pane, focused) != nil
}

// KeepFocus moves the keyboard off a widget that has gone, to the nearest that
// is left, and reports whether it had to.
func KeepFocus() bool {
	on, trail := window(), keyboard.trail
	if on == nil || len(trail) == 0 {
		return false
	}
	if focused, _ := on.Focused().(fyne.CanvasObject); focused != last(trail) || asStop(focused) != nil && pathTo(keyboard.root, focused) != nil {
		return false
	}
	on.Unfocus()
	for _, outer := range slices.Backward(trail[1:]) {
		if stops := stopsIn(outer); len(stops) > 0 && pathTo(keyboard.root, outer) != nil {
			on.Focus(stops[0])
			break
		}
	}
	return true
}

// ResumeTab is for a canvas's OnKeyDown, which hears of Tab before Fyne moves the focus.
// It puts the keyboard back where it last was, so that Tab doesn't begin again at the top.
func ResumeTab(e *fyne.KeyEvent) {
	if on := window(); e.Name == fyne.KeyTab && on != nil && on.Overlays().Top() == nil && len(keyboard.trail) > 0 {
		if stop := asStop(last(keyboard.trail)); stop != nil && pathTo(keyboard.root, stop) != nil {
			on.Focus(stop)
		}
	}
}

// stepAmongButtons moves the keyboard to the next button, or the one before. It
// never enters a field, in which the same arrow would change a number.
func stepAmongButtons(from TabStop, by int) {
	stops, on := stopsIn(topLayer()), CanvasOf(from)
	if i := slices.Index(stops, from); i >= 0 && i+by >= 0 && i+by < len(stops) && on != nil {
		if next, isButton := stops[i+by].(*Button); isButton {
			on.Focus(next)
		}
	}
}

// Modifiers returns the modifier keys that are down. Fyne's key events don't say.
func Modifiers() fyne.KeyModifier {
	if driver, ok := fyne.CurrentApp().Driver().(desktop.Driver); ok {
		return driver.CurrentKeyModifiers()
	}
	return 0
}

// ShiftHeld reports whether a Shift key is down.
func ShiftHeld() bool { return Modifiers()&fyne.KeyModifierShift != 0 }

// Focus gives an object the keyboard, if it is on show.
func Focus(o TabStop) {
	if on := CanvasOf(o); on != nil {
		on.Focus(o)
	}
}

const ringWidth = 2

// A Ring is the line around a pane that has the keyboard. It goes last among the widget's parts.
// It is four strips, since OpenGL shades all the pixels inside a rectangle that has only a stroke.
type Ring struct{ *fyne.Container }

// NewRing makes a ring that is not on show.
func NewRing() Ring {
	var top, bottom, left, right canvas.Rectangle
	r := Ring{Arrange(nil, func(size fyne.Size) {
		Place(&top, 0, 0, size.Width, ringWidth)
		Place(&bottom, 0, size.Height-ringWidth, size.Width, ringWidth)
		Place(&left, 0, 0, ringWidth, size.Height)
		Place(&right, size.Width-ringWidth, 0, ringWidth, size.Height)
	}, &top, &bottom, &left, &right)}
	r.Hidden = true
	return r
}

// Set shows the ring, or takes it away.
func (r Ring) Set(focused bool) {
	for _, o := range r.Objects {
		if strip, ok := o.(*canvas.Rectangle); ok {
			strip.FillColor = theme.Color(theme.ColorNameHyperlink)
		}
	}
	r.Hidden = !focused
	r.Refresh()
}
