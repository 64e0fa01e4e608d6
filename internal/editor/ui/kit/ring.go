package kit

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
)

const ringWidth = 2

// A Ring is the line around a pane that has the keyboard. It goes last among the widget's parts.
// It is four strips, since OpenGL shades all the pixels inside a rectangle that has only a stroke.
type Ring struct{ *fyne.Container }

// NewRing makes a ring that is not on show.
func NewRing() Ring {
	r := Ring{container.New(edges{}, &canvas.Rectangle{}, &canvas.Rectangle{}, &canvas.Rectangle{}, &canvas.Rectangle{})}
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

type edges struct{}

func (edges) Layout(strips []fyne.CanvasObject, size fyne.Size) {
	across, down := fyne.NewSize(size.Width, ringWidth), fyne.NewSize(ringWidth, size.Height)
	for i, shape := range []fyne.Size{across, across, down, down} {
		strips[i].Resize(shape)
	}
	strips[1].Move(fyne.NewPos(0, size.Height-ringWidth))
	strips[3].Move(fyne.NewPos(size.Width-ringWidth, 0))
}

func (edges) MinSize([]fyne.CanvasObject) fyne.Size { return fyne.Size{} }
