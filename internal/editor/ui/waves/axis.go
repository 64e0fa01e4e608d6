package waves

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"github.com/towersmith/towersmith/internal/editor/ui/kit"
)

// An axis is a widget that spans the timeline's seconds: the ruler, or a lane's track.
type axis struct {
	widget.BaseWidget
	height float32
	// arrange places its parts for a size, and returns them.
	arrange func(fyne.Size) []fyne.CanvasObject
}

func newAxis(height float32, arrange func(fyne.Size) []fyne.CanvasObject) *axis {
	a := &axis{height: height, arrange: arrange}
	a.ExtendBaseWidget(a)
	return a
}

func (a *axis) CreateRenderer() fyne.WidgetRenderer {
	return kit.NewDrawing(a, func() fyne.Size { return fyne.NewSize(shortestTrack, a.height) }, a.arrange)
}

// newRuler makes the axis that names the seconds since the wave's start.
func newRuler(t *timeline) *axis {
	var labels kit.Pool[canvas.Text]
	var lines kit.Pool[canvas.Rectangle]
	return newAxis(16, func(size fyne.Size) []fyne.CanvasObject {
		for _, at := range t.marks(size.Width) {
			label, line, x := labels.Next(), lines.Next(), float32(int(at*t.scale(size.Width)))
			label.Text, label.TextSize, label.Color = seconds(at), 10, theme.Color(kit.ColorDim)
			if t.span > 120 {
				label.Text = clock(at)
			}
			line.FillColor = theme.Color(theme.ColorNameInputBorder)
			kit.Place(line, x, 4, 1, size.Height-4)
			kit.Place(label, x+4, 0, label.MinSize().Width, size.Height)
		}
		return kit.AppendObjects(kit.AppendObjects(nil, lines.Finish()), labels.Finish())
	})
}

// newTrack makes the axis that a lane's bar slides along.
func newTrack(l *lane) *axis {
	var lines kit.Pool[canvas.Rectangle]
	background, caption := &canvas.Rectangle{CornerRadius: 4}, kit.NewText("")
	caption.Points = kit.SmallText
	return newAxis(laneHeight, func(size fyne.Size) []fyne.CanvasObject {
		if l.timeline.span == 0 {
			return nil
		}
		bar, scale := l.bar, l.timeline.scale(size.Width)
		background.FillColor = theme.Color(theme.ColorNameBackground)
		background.Resize(size)
		for _, at := range l.timeline.marks(size.Width)[1:] {
			line := lines.Next()
			line.FillColor = theme.Color(theme.ColorNameSeparator)
			kit.Place(line, float32(int(at*scale)), 0, 1, size.Height)
		}
		kit.Place(bar, float32(int(bar.timing.delay*scale)), 1, max(float32(int(bar.timing.length()*scale)), shortestBar), size.Height-2)
		l.placeCaption(caption, size)
		return append(kit.AppendObjects([]fyne.CanvasObject{background}, lines.Finish()), bar, caption)
	})
}

// placeCaption puts the longest caption that fits inside the bar, or after it, or before it.
func (l *lane) placeCaption(caption *kit.Text, size fyne.Size) {
	left := l.bar.Position().X
	right := left + l.bar.Size().Width
	inside := right - gripWidth - left - faceWidth
	for _, text := range l.captions() {
		caption.SetText(text)
		width, x := fyne.MeasureText(text, caption.Points, caption.Style).Width+1, left+faceWidth
		switch {
		case width <= inside:
		case right+6+width <= size.Width:
			x = right + 6
		case width+6 <= left:
			x = left - width - 6
		default:
			continue
		}
		kit.Place(caption, float32(int(x)), 0, width, size.Height-2)
		return
	}
	kit.Place(caption, left+faceWidth, 0, max(inside, 1), size.Height-2)
}
