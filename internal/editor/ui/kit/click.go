package kit

import (
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"
)

// An Easel is a widget that a click paints on, so the click that closes a popover doesn't reach it.
type Easel interface{ IsEasel() }

func within(at, corner fyne.Position, size fyne.Size) bool {
	return at.X >= corner.X && at.Y >= corner.Y && at.X < corner.X+size.Width && at.Y < corner.Y+size.Height
}

// clickableAt returns the innermost widget at a point of the window that takes clicks, or nil.
func clickableAt(at fyne.Position, o fyne.CanvasObject) fyne.CanvasObject {
	if o == nil || !o.Visible() || !within(at, PositionOf(o), o.Size()) {
		return nil
	}
	children := inside(o)
	if list, has := o.(interface{ rowsOnShow() []fyne.CanvasObject }); has {
		children = list.rowsOnShow()
	}
	for _, child := range slices.Backward(children) {
		if found := clickableAt(at, child); found != nil {
			return found
		}
	}
	switch o.(type) {
	case fyne.Tappable, desktop.Mouseable:
		return o
	default:
		return nil
	}
}

// clickAt clicks at a point of the window, as Fyne does only where no overlay is open.
func clickAt(at fyne.Position) {
	target := clickableAt(at, topLayer())
	if _, paints := target.(Easel); target == nil || paints {
		return
	}
	e := fyne.PointEvent{AbsolutePosition: at, Position: at.Subtract(PositionOf(target))}
	if _, focusable := target.(fyne.Focusable); !focusable {
		window().Unfocus()
	}
	if mouseable, is := target.(desktop.Mouseable); is {
		press := desktop.MouseEvent{PointEvent: e, Button: desktop.MouseButtonPrimary}
		if keys, has := fyne.CurrentApp().Driver().(desktop.Driver); has {
			press.Modifier = keys.CurrentKeyModifiers()
		}
		mouseable.MouseDown(&press)
		mouseable.MouseUp(&press)
	}
	if tappable, is := target.(fyne.Tappable); is {
		tappable.Tapped(&e)
	}
}
