package stagepane

import (
	"fmt"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/editor/ui/kit"
	"github.com/towersmith/towersmith/internal/game/play"
)

// A toolbar is the row above the picture: Play, the speed or the canvas's tools, the playtest settings and the stage.
type toolbar struct {
	pane                       *Pane
	object                     fyne.CanvasObject
	play, stop, speed, restart *kit.Button
	stages                     kit.Select
	line                       *fyne.Container
}

const stageWidth, planWidth = 190, 230

func newToolbar(p *Pane) *toolbar {
	t := &toolbar{pane: p}
	t.play = kit.NewButton(kit.Go, theme.MediaPlayIcon(), "Play", p.Play)
	t.stop = kit.NewButton(kit.Plain, theme.MediaStopIcon(), "Stop", p.Stop)
	t.play.Tip, t.stop.Tip = "Play this stage with your edits (F5)", "End the game (F8)"
	t.restart = kit.NewTool(theme.MediaReplayIcon(), "Restart", p.Restart)
	t.speed = kit.NewButton(kit.Flat, nil, "1×", t.pickSpeed)
	t.speed.Tip = "Speed"
	t.stages = kit.NewSelect("Stage", t.pickStage)
	t.stages.Button.Tip = "The stage to show and play"
	t.restart.Hide()
	t.speed.Hide()
	choices := kit.Squeezed(4, kit.Sized(stageWidth, 0, t.stages.Button), kit.Sized(planWidth, 0, p.playtests.planButton.Button))
	t.line = kit.Row(4, 6, kit.Sized(76, 0, container.NewStack(t.play, t.stop)), t.restart, t.speed, p.testRange.views, p.tools.strip, p.marking.strip,
		kit.Arrange(choices.MinSize, func(size fyne.Size) { // at the right, however much room the tools leave
			width := min(size.Width, stageWidth+planWidth+4)
			kit.Place(choices, size.Width-width, 0, width, size.Height)
		}, choices), p.playtests.planClear)
	t.object = kit.Column(0, kit.NewBox(kit.ColorPanel, kit.Pad(5, 3, t.line)), kit.Rule())
	return t
}

func (t *toolbar) sync() {
	playing := t.pane.game != nil
	kit.SetShown(t.play, !playing)
	kit.SetShown(t.stop, playing)
	kit.SetShown(t.speed, playing)
	kit.SetShown(t.restart, playing)
	speed := 1.0
	if playing {
		speed = t.pane.game.Speed()
	}
	t.speed.Set(nil, fmt.Sprintf("%g×", speed))
	t.speed.ID = "Speed"
	t.pane.putRecord(t.stages, t.pane.project.Lookup(content.Stages, t.pane.doc.Stage()), "No stage")
	t.pane.playtests.sync()
	kit.Relayout(t.line)
}

func (t *toolbar) pickSpeed() {
	var items []*fyne.MenuItem
	for _, speed := range []float64{0.25, 0.5, 1, 2, 4, 8, 16} {
		item := fyne.NewMenuItem(fmt.Sprintf("%g×", speed), func() {
			if t.pane.game != nil {
				t.pane.game.SetSpeed(speed)
				t.pane.focusGame()
				t.pane.sync()
			}
		})
		item.Checked = speed == t.pane.game.Speed()
		items = append(items, item)
	}
	kit.MenuUnder(t.speed, items...)
}

func (t *toolbar) pickStage() {
	picker := kit.Picker{Current: t.pane.doc.Stage(), OnPick: t.pane.ShowStage}
	for _, id := range play.Stages(t.pane.project) {
		picker.Options = append(picker.Options, t.pane.doc.Thumbs.Option(t.pane.project.Lookup(content.Stages, id)))
	}
	picker.Open(t.stages.Button)
}
