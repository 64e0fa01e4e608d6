package waves

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"github.com/towersmith/towersmith/internal/editor/ui/kit"
)

// A ruler names the seconds since the wave's start.
type ruler struct {
	widget.BaseWidget
	timeline *timeline
}

func newRuler(t *timeline) *ruler {
	r := &ruler{timeline: t}
	r.ExtendBaseWidget(r)
	return r
}

// CreateRenderer implements fyne.Widget.
func (r *ruler) CreateRenderer() fyne.WidgetRenderer {
	var labels pool[canvas.Text]
	var lines pool[canvas.Rectangle]
	renderer := &kit.Renderer{OnMinSize: func() fyne.Size { return fyne.NewSize(shortestTrack, 16) }}
	renderer.OnLayout = func(size fyne.Size) {
		renderer.Parts = nil
		for i, at := range r.timeline.marks(size.Width) {
			label, line, x := labels.at(i), lines.at(i), float32(int(at*r.timeline.scale(size.Width)))
			label.Text, label.TextSize, label.Color = seconds(at), 10, theme.Color(kit.ColorDim)
			if r.timeline.span > 120 {
				label.Text = clock(at)
			}
			line.FillColor = theme.Color(theme.ColorNameInputBorder)
			kit.Place(line, x, 4, 1, size.Height-4)
			kit.Place(label, x+4, 0, label.MinSize().Width, size.Height)
			renderer.Parts = append(renderer.Parts, line, label)
		}
	}
	renderer.OnRefresh = func() { renderer.OnLayout(r.Size()) }
	return renderer
}

// A pool keeps the parts of a drawing from one layout to the next.
type pool[T any] []*T

func (p *pool[T]) at(i int) *T {
	for len(*p) <= i {
		*p = append(*p, new(T))
	}
	return (*p)[i]
}
