package stagepane

import (
	"fmt"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"

	"github.com/towersmith/towersmith/internal/editor/controls"
	"github.com/towersmith/towersmith/internal/editor/ui/kit"
	"github.com/towersmith/towersmith/internal/game/draw"
)

// A timeline is the strip under a game: its past, and the controls for moving through it.
type timeline struct {
	strip *fyne.Container
	track *track
	pause *kit.Button
	// status is the time. Beneath it all, tense takes the legend's place when there is something to say.
	status, tense, began *kit.Text
	legend               *fyne.Container
}

func (p *Pane) newTimeline() fyne.CanvasObject {
	p.track = newTrack(p.GoTo, p.Step, p.TogglePause)
	// The arrow keys go on from where a button left off.
	stepper := func(icon fyne.Resource, tip string, step func()) *kit.Button {
		return kit.NewTool(icon, tip, func() {
			step()
			kit.Focus(p.track)
		})
	}
	back, forward := stepper(theme.MediaSkipPreviousIcon(), "Step back one tick (F4)", p.StepBack), stepper(theme.MediaSkipNextIcon(), "Step one tick (F7)", p.Step)
	p.pause = kit.NewTool(theme.MediaPauseIcon(), "Pause (F6)", p.TogglePause)
	p.status, p.tense, p.began = kit.NewNote("", 1), kit.NewNote("", 1), kit.NewNote("", 1)
	p.status.Align, p.began.Align = fyne.TextAlignTrailing, fyne.TextAlignTrailing
	p.legend = kit.Row(10, int(controls.Kinds))
	for kind, name := range [controls.Kinds]string{controls.Wave: "Waves", controls.Leak: "Leaks", controls.Build: "Builds", controls.Card: "Cards"} {
		sample := marksRaster(func(list *draw.List, scale float32) { drawMark(list, controls.Kind(kind), 5, 6, scale) })
		sample.SetMinSize(fyne.NewSize(10, 12))
		p.legend.Add(kit.Row(3, -1, sample, kit.NewNote(name, 1).Tight()))
	}
	p.legend.Add(p.began)
	line := kit.Row(1, 3, back, p.pause, forward, kit.Indent(4, p.track), kit.Sized(104, 0, p.status))
	p.strip = kit.Column(0, kit.Rule(), kit.NewBox(kit.ColorPanel, kit.Pad(8, 2, kit.Column(0, line, kit.Indent(4, container.NewStack(p.legend, p.tense))))))
	p.strip.Hide()
	return p.strip
}

// syncTimeline does what needs no doing on each frame.
func (p *Pane) syncTimeline() {
	if playing := p.game != nil; playing != p.strip.Visible() {
		kit.SetShown(p.strip, playing)
		kit.Relayout(p.frameOfControls)
	}
	if p.game == nil {
		p.track.show(nil)
		return
	}
	icon, tip := theme.MediaPauseIcon(), "Pause (F6)"
	if p.game.Paused() {
		icon, tip = theme.MediaPlayIcon(), "Play on from here (F6)"
	}
	p.pause.Set(icon, "")
	p.pause.SetSelected(p.game.Paused())
	p.pause.Tip = tip
	began := controls.Plan{Setup: p.game.History().Setup()}.Summary()
	if began != "" {
		began = "This game began with " + began
	}
	p.began.SetText(began)
}

func (p *Pane) showTime() {
	h := p.game.History()
	p.track.show(h)
	text := controls.Clock(h.World().Tick)
	if p.game.Paused() {
		text += fmt.Sprintf(" · tick %d", h.World().Tick)
	}
	p.status.SetText(text)
	notice, colour := controls.Notice(h), kit.ColorDim
	if h.Replaying() {
		colour = theme.ColorNameWarning
	}
	p.tense.Set(notice, colour)
	kit.SetShown(p.legend, notice == "")
}
