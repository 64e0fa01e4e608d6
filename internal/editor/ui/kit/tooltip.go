package kit

import (
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"github.com/towersmith/towersmith/internal/editor/job"
)

const tipDelay = 450 * time.Millisecond

// tips is the one tooltip. It lies in the window's content rather than in an
// overlay, since an overlay would take the pointer from what it explains.
var tips struct {
	layer *fyne.Container
	delay job.Latest
}

// WithTips returns a window's content with room for tooltips on top.
func WithTips(content fyne.CanvasObject) fyne.CanvasObject {
	var was fyne.Size
	tips.layer = Arrange(nil, func(size fyne.Size) {
		if size != was { // the window has been resized
			was = size
			Rearranged()
		}
	})
	keyboard.root, keyboard.trail = container.NewStack(content, tips.layer), nil
	return keyboard.root
}

// OfferTip shows a tooltip at a widget, or a part of one, once the pointer has rested. An empty text takes it away.
func OfferTip(owner fyne.CanvasObject, text string) {
	hideTip()
	if text != "" && tips.layer != nil {
		tips.delay.After(tipDelay, func() { showTip(owner, text) })
	}
}

func showTip(owner fyne.CanvasObject, text string) {
	label := NewText(text).Tight()
	label.Points = SmallText
	tip := NewCard(Pad(8, 4, label))
	size, room := tip.MinSize(), tips.layer.Size()
	at := PositionOf(owner).Subtract(PositionOf(tips.layer))
	x, y := at.X+(owner.Size().Width-size.Width)/2, at.Y+owner.Size().Height+4
	if y+size.Height > room.Height {
		y = at.Y - size.Height - 4
	}
	Place(tip, float32(int(max(min(x, room.Width-size.Width-4), 4))), y, size.Width, size.Height)
	tips.layer.Objects = []fyne.CanvasObject{tip}
	tips.layer.Refresh()
}

func hideTip() {
	tips.delay.Cancel()
	if tips.layer != nil && len(tips.layer.Objects) > 0 {
		tips.layer.Objects = nil
		tips.layer.Refresh()
	}
}
