package stagepane

import (
	"image"
	"reflect"

	"fyne.io/fyne/v2"
	fynecanvas "fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/widget"

	"github.com/towersmith/towersmith/internal/editor/canvas"
	"github.com/towersmith/towersmith/internal/editor/ui/kit"
)

// A Surface is a picture that is painted in software, pixel for pixel, at the
// moment that the window is. So no frame is made that isn't shown.
type Surface struct {
	widget.BaseWidget
	mode    mode
	raster  *fynecanvas.Raster
	picture *image.RGBA
	// onInput is called after the mode has been given a click or a key, and onMove after a move.
	onInput, onMove func()
	// space is set while that key is held.
	space bool
	// covered says that the picture is hidden, so it ignores the keys that the window passes on.
	covered bool
	ring    kit.Ring
}

func newSurface(onInput, onMove func()) *Surface {
	s := &Surface{mode: baseMode{}, onInput: onInput, onMove: onMove, ring: kit.NewRing(), picture: image.NewRGBA(image.Rect(0, 0, 1, 1))}
	s.raster = fynecanvas.NewRaster(s.paint)
	s.raster.ScaleMode = fynecanvas.ImageScaleFastest
	s.raster.SetMinSize(leastSurface(false))
	s.ExtendBaseWidget(s)
	return s
}

func (s *Surface) paint(width, height int) image.Image {
	if size := image.Pt(max(width, 1), max(height, 1)); s.picture.Rect.Size() != size {
		s.picture = image.NewRGBA(image.Rectangle{Max: size})
	}
	s.mode.draw(s.picture, s.scale())
	return s.picture
}

// scale returns the pixels to a point.
func (s *Surface) scale() float32 { return float32(s.picture.Rect.Dx()) / max(s.Size().Width, 1) }

func (s *Surface) show(subject mode) {
	if reflect.TypeOf(subject) != reflect.TypeOf(s.mode) { // the old one would not hear of the pointer again
		s.mode.leave()
	}
	s.mode = subject
	s.raster.Refresh()
}

// CreateRenderer implements fyne.Widget.
func (s *Surface) CreateRenderer() fyne.WidgetRenderer {
	return widget.NewSimpleRenderer(container.NewStack(s.raster, s.ring.Container))
}

// IsEasel implements kit.Easel.
func (*Surface) IsEasel() {}

// Name implements kit.Named.
func (*Surface) Name() string { return "Stage view" }

func (s *Surface) pixelAt(at fyne.Position) image.Point {
	return image.Pt(int(at.X*s.scale()), int(at.Y*s.scale()))
}

func (s *Surface) moveTo(at fyne.Position) {
	s.mode.move(s.pixelAt(at))
	s.raster.Refresh()
	s.onMove()
}

// MouseIn implements desktop.Hoverable.
func (s *Surface) MouseIn(e *desktop.MouseEvent) { s.moveTo(e.Position) }

// MouseMoved implements desktop.Hoverable.
func (s *Surface) MouseMoved(e *desktop.MouseEvent) { s.moveTo(e.Position) }

// MouseOut implements desktop.Hoverable.
func (s *Surface) MouseOut() {
	s.mode.leave()
	s.raster.Refresh()
}

// MouseDown implements desktop.Mouseable.
func (s *Surface) MouseDown(e *desktop.MouseEvent) {
	kit.Focus(s)
	s.mode.release() // Fyne loses the end of a drag with the second button that goes outside
	s.moveTo(e.Position)
	switch {
	case kit.IsEcho(&e.PointEvent):
	case e.Button == desktop.MouseButtonSecondary:
		s.mode.press(canvas.Secondary)
	case e.Button == desktop.MouseButtonTertiary || s.space:
		s.mode.press(canvas.Pan)
	case e.Modifier&(fyne.KeyModifierShift|fyne.KeyModifierShortcutDefault) != 0:
		s.mode.press(canvas.Extend)
	default:
		s.mode.press(canvas.Main)
	}
	s.onInput()
}

// MouseUp implements desktop.Mouseable.
func (s *Surface) MouseUp(*desktop.MouseEvent) { s.DragEnd() }

// Dragged implements fyne.Draggable.
func (s *Surface) Dragged(e *fyne.DragEvent) { s.moveTo(e.Position) }

// DragEnd implements fyne.Draggable.
func (s *Surface) DragEnd() {
	s.mode.release()
	s.onInput()
}

// Scrolled implements fyne.Scrollable.
func (s *Surface) Scrolled(e *fyne.ScrollEvent) {
	const perNotch = 25
	s.moveTo(e.Position)
	s.mode.wheel(min(max(float64(e.Scrolled.DY)/perNotch, -2), 2))
}

// FocusGained implements fyne.Focusable.
func (s *Surface) FocusGained() {
	s.ring.Resize(s.Size())
	s.ring.Set(true)
	kit.NoteFocus(s)
}

// FocusLost implements fyne.Focusable.
func (s *Surface) FocusLost() {
	s.space = false
	s.ring.Set(false)
	s.mode.blur()
}

// KeyDown implements desktop.Keyable.
func (s *Surface) KeyDown(e *fyne.KeyEvent) {
	s.space = s.space || e.Name == fyne.KeySpace
	s.mode.hold(e.Name, true)
}

// KeyUp implements desktop.Keyable.
func (s *Surface) KeyUp(e *fyne.KeyEvent) {
	s.space = s.space && e.Name != fyne.KeySpace
	s.mode.hold(e.Name, false)
}

// TypedRune implements fyne.Focusable.
func (*Surface) TypedRune(rune) {}

// TypedKey implements fyne.Focusable.
func (s *Surface) TypedKey(e *fyne.KeyEvent) {
	if kit.IsFunctionKey(e) {
		kit.PassKey(s, e)
	} else if !s.covered {
		s.mode.key(e)
		s.onInput()
	}
}

// TypedShortcut implements fyne.Shortcutable.
func (s *Surface) TypedShortcut(shortcut fyne.Shortcut) {
	if s.covered {
		return
	}
	s.mode.shortcut(shortcut)
	s.onInput()
	kit.PassShortcut(s, shortcut)
}

// nowhere is a point that is on no picture.
var nowhere = image.Pt(-1<<20, -1<<20)
