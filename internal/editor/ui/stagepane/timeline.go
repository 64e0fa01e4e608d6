package stagepane

import (
	"fmt"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"

	"github.com/towersmith/towersmith/internal/editor/controls"
	"github.com/towersmith/towersmith/internal/editor/ui/kit"
	"github.com/towersmith/towersmith/internal/editor/ui/thumb"
	"github.com/towersmith/towersmith/internal/game/draw"
)

// A timeline is the strip under a game: its past, and the controls for moving through it.
type timeline struct {
	pane  *Pane
	strip *fyne.Container
	track *track
	pause *kit.Button
	// status is the time. Beneath it all, notice takes the legend's place when there is something to say.
	status, notice, began *kit.Text
	legend                *fyne.Container
}

func newTimeline(p *Pane) *timeline {
	t := &timeline{pane: p}
	t.track = newTrack(p.GoTo, p.Step, p.TogglePause)
	// These buttons focus the track, so that the arrow keys can go on stepping.
	stepper := func(icon fyne.Resource, tip string, step func()) *kit.Button {
		return kit.NewTool(icon, tip, func() {
			step()
			kit.Focus(t.track)
		})
	}
	back, forward := stepper(theme.MediaSkipPreviousIcon(), "Step back one tick (F4)", p.StepBack), stepper(theme.MediaSkipNextIcon(), "Step one tick (F7)", p.Step)
	t.pause = kit.NewTool(theme.MediaPauseIcon(), "Pause (F6)", p.TogglePause)
	t.status, t.notice, t.began = kit.NewNote("", 1), kit.NewNote("", 1), kit.NewNote("", 1)
	t.status.Align, t.began.Align = fyne.TextAlignTrailing, fyne.TextAlignTrailing
	t.legend = kit.Row(10, int(controls.Kinds))
	for kind, name := range [controls.Kinds]string{controls.Wave: "Waves", controls.Leak: "Leaks", controls.Build: "Builds", controls.Card: "Cards"} {
		sample := thumb.NewRaster(func(list *draw.List, _ draw.Point, scale float32) { drawMark(list, controls.Kind(kind), 5, 6, scale) })
		sample.SetMinSize(fyne.NewSize(10, 12))
		t.legend.Add(kit.Row(3, -1, sample, kit.NewNote(name, 1).Tight()))
	}
	t.legend.Add(t.began)
	line := kit.Row(1, 3, back, t.pause, forward, kit.Indent(4, t.track), kit.Sized(104, 0, t.status))
	t.strip = kit.Column(0, kit.Rule(), kit.NewBox(kit.ColorPanel, kit.Pad(8, 2, kit.Column(0, line, kit.Indent(4, container.NewStack(t.legend, t.notice))))))
	t.strip.Hide()
	return t
}

// sync updates all but the time, which showTime does on each frame.
func (t *timeline) sync() {
	if playing := t.pane.game != nil; playing != t.strip.Visible() {
		kit.SetShown(t.strip, playing)
		kit.Relayout(t.pane.whole)
	}
	if t.pane.game == nil {
		t.track.show(nil)
		return
	}
	icon, tip := theme.MediaPauseIcon(), "Pause (F6)"
	if t.pane.game.Paused() {
		icon, tip = theme.MediaPlayIcon(), "Play on from here (F6)"
	}
	t.pause.Set(icon, "")
	t.pause.SetSelected(t.pane.game.Paused())
	t.pause.Tip = tip
	began := controls.Plan{Setup: t.pane.game.History().Setup()}.Summary()
	if began != "" {
		began = "This game began with " + began
	}
	t.began.SetText(began)
}

func (t *timeline) showTime() {
	h := t.pane.game.History()
	t.track.show(h)
	clock := controls.Clock(h.World().Tick)
	if t.pane.game.Paused() {
		clock += fmt.Sprintf(" · tick %d", h.World().Tick)
	}
	t.status.SetText(clock)
	text, colour := controls.Notice(h), kit.ColorDim
	if h.Replaying() {
		colour = theme.ColorNameWarning
	}
	t.notice.Set(text, colour)
	kit.SetShown(t.legend, text == "")
}
