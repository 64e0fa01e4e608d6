package waves

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"github.com/towersmith/towersmith/internal/editor/ui/kit"
)

// A track is the stretch of time that a lane's bar slides along.
type track struct {
	widget.BaseWidget
	lane *lane
}

func newTrack(l *lane) *track {
	t := &track{lane: l}
	t.ExtendBaseWidget(t)
	return t
}

// CreateRenderer implements fyne.Widget.
func (t *track) CreateRenderer() fyne.WidgetRenderer {
	var lines pool[canvas.Rectangle]
	well, caption := &canvas.Rectangle{CornerRadius: 4}, kit.NewText("")
	caption.Points = kit.SmallText
	r := &kit.Renderer{OnMinSize: func() fyne.Size { return fyne.NewSize(shortestTrack, laneHeight) }}
	r.OnLayout = func(size fyne.Size) {
		timeline, bar := t.lane.timeline, t.lane.bar
		if timeline.span == 0 {
			return
		}
		scale := timeline.scale(size.Width)
		well.FillColor, r.Parts = theme.Color(theme.ColorNameBackground), []fyne.CanvasObject{well}
		well.Resize(size)
		for i, at := range timeline.marks(size.Width)[1:] {
			line := lines.at(i)
			line.FillColor, r.Parts = theme.Color(theme.ColorNameSeparator), append(r.Parts, line)
			kit.Place(line, float32(int(at*scale)), 0, 1, size.Height)
		}
		kit.Place(bar, float32(int(bar.timing.delay*scale)), 1, max(float32(int(bar.timing.length()*scale)), shortestBar), size.Height-2)
		t.placeCaption(caption, size)
		r.Parts = append(r.Parts, bar, caption)
	}
	r.OnRefresh = func() { r.OnLayout(t.Size()) }
	return r
}

// placeCaption puts the longest caption that fits inside the bar, or after it, or before it.
func (t *track) placeCaption(caption *kit.Text, size fyne.Size) {
	left := t.lane.bar.Position().X
	right := left + t.lane.bar.Size().Width
	inside := right - gripWidth - left - faceWidth
	for _, text := range t.lane.captions() {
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
