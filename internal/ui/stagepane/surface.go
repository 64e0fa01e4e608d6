package stagepane

import (
	"image"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/widget"

	"github.com/towersmith/towersmith/internal/ui/kit"
)

// A subject is what a surface shows, and gives its input to. Points are pixels.
type subject interface {
	Draw(*image.RGBA)
	MovePointer(image.Point)
	Click()
	PressKey(string)
}

// nowhere is a point that is on no picture.
var nowhere = image.Pt(-1<<20, -1<<20)

// A Surface is a picture that is painted in software, pixel for pixel, at the
// moment that the window is. So no frame is made that isn't shown.
type Surface struct {
	widget.BaseWidget
	subject subject
	raster  *canvas.Raster
	picture *image.RGBA
	// onInput is called after the subject has been given a click or a key.
	onInput func()
}

func newSurface(onInput func()) *Surface {
	s := &Surface{onInput: onInput, picture: image.NewRGBA(image.Rect(0, 0, 1, 1))}
	s.raster = canvas.NewRaster(s.paint)
	s.raster.ScaleMode = canvas.ImageScaleFastest
	s.raster.SetMinSize(fyne.NewSize(420, 280))
	s.ExtendBaseWidget(s)
	return s
}

func (s *Surface) paint(width, height int) image.Image {
	if size := image.Pt(max(width, 1), max(height, 1)); s.picture.Rect.Size() != size {
		s.picture = image.NewRGBA(image.Rectangle{Max: size})
	}
	if s.subject == nil {
		clear(s.picture.Pix)
	} else {
		s.subject.Draw(s.picture)
	}
	return s.picture
}

// scale returns the pixels to a point.
func (s *Surface) scale() float32 { return float32(s.picture.Rect.Dx()) / max(s.Size().Width, 1) }

func (s *Surface) show(subject subject) {
	s.subject = subject
	s.raster.Refresh()
}

// CreateRenderer implements fyne.Widget.
func (s *Surface) CreateRenderer() fyne.WidgetRenderer { return widget.NewSimpleRenderer(s.raster) }

// Name implements kit.Named.
func (*Surface) Name() string { return "Stage view" }

func (s *Surface) point(at image.Point) {
	if s.subject != nil {
		s.subject.MovePointer(at)
		s.raster.Refresh()
	}
}

// MouseIn implements desktop.Hoverable.
func (s *Surface) MouseIn(e *desktop.MouseEvent) { s.MouseMoved(e) }

// MouseMoved implements desktop.Hoverable.
func (s *Surface) MouseMoved(e *desktop.MouseEvent) {
	s.point(image.Pt(int(e.Position.X*s.scale()), int(e.Position.Y*s.scale())))
}

// MouseOut implements desktop.Hoverable.
func (s *Surface) MouseOut() { s.point(nowhere) }

// MouseDown implements desktop.Mouseable.
func (s *Surface) MouseDown(e *desktop.MouseEvent) {
	kit.CanvasOf(s).Focus(s)
	if s.MouseMoved(e); s.subject == nil {
		return
	}
	if e.Button == desktop.MouseButtonSecondary {
		s.subject.PressKey("Escape")
	} else {
		s.subject.Click()
	}
	s.onInput()
}

// MouseUp implements desktop.Mouseable.
func (*Surface) MouseUp(*desktop.MouseEvent) {}

// FocusGained implements fyne.Focusable.
func (*Surface) FocusGained() {}

// FocusLost implements fyne.Focusable.
func (*Surface) FocusLost() {}

// TypedRune implements fyne.Focusable.
func (*Surface) TypedRune(rune) {}

// TypedKey implements fyne.Focusable.
func (s *Surface) TypedKey(e *fyne.KeyEvent) {
	if kit.IsFunctionKey(e) {
		kit.PassKey(s, e)
		return
	}
	name := string(e.Name)
	if kit.IsEnter(e) {
		name = "Enter"
	}
	if s.subject != nil {
		s.subject.PressKey(name)
		s.raster.Refresh()
		s.onInput()
	}
}
