package kit

import (
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
)

const tipDelay = 450 * time.Millisecond

// tips is the one tooltip. It lies in the window's content rather than in an
// overlay, since an overlay would take the pointer from what it explains.
var tips struct {
	layer *fyne.Container
	timer *time.Timer
}

// WithTips returns a window's content with room for tooltips on top.
func WithTips(content fyne.CanvasObject) fyne.CanvasObject {
	tips.layer = container.New(&floating{})
	keyboard.root, keyboard.trail = container.NewStack(content, tips.layer), nil
	return keyboard.root
}

type floating struct{ size fyne.Size }

func (f *floating) Layout(_ []fyne.CanvasObject, size fyne.Size) {
	if size != f.size { // the window has been resized
		f.size = size
		Rearranged()
	}
}

func (*floating) MinSize([]fyne.CanvasObject) fyne.Size { return fyne.Size{} }

func offerTip(owner fyne.CanvasObject, text string) {
	hideTip()
	if text == "" || tips.layer == nil {
		return
	}
	var timer *time.Timer
	timer = time.AfterFunc(tipDelay, func() {
		fyne.Do(func() {
			if tips.timer == timer {
				showTip(owner, text)
			}
		})
	})
	tips.timer = timer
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
	if tips.timer != nil {
		tips.timer.Stop()
		tips.timer = nil
	}
	if tips.layer != nil && len(tips.layer.Objects) > 0 {
		tips.layer.Objects = nil
		tips.layer.Refresh()
	}
}
