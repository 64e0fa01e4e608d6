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

// A toolbar holds the controls around the picture.
type toolbar struct {
	play, stop, speed, restart *kit.Button
	stages                     kit.Select
	line, frameOfControls      *fyne.Container
	timeline
	playtests
}

// withControls puts the controls for playing around the picture.
func (p *Pane) withControls(picture fyne.CanvasObject) fyne.CanvasObject {
	p.frameOfControls = kit.Frame(p.newToolbar(), picture, p.newTimeline())
	return p.frameOfControls
}

func (p *Pane) newToolbar() fyne.CanvasObject {
	p.play = kit.NewButton(kit.Go, theme.MediaPlayIcon(), "Play", p.Play)
	p.stop = kit.NewButton(kit.Plain, theme.MediaStopIcon(), "Stop", p.Stop)
	p.play.Tip, p.stop.Tip = "Play this stage with your edits (F5)", "End the game (F8)"
	p.restart = kit.NewTool(theme.MediaReplayIcon(), "Restart", p.Restart)
	p.speed = kit.NewButton(kit.Flat, nil, "1×", p.pickSpeed)
	p.speed.Tip = "Speed"
	p.stages = kit.NewSelect(p.pickStage)
	p.stages.ID, p.stages.Tip = "Stage", "The stage to show and play"
	plan := p.newPlaytests()
	p.line = kit.Row(3, 3, kit.Sized(84, 0, container.NewStack(p.play, p.stop)), p.restart, p.speed, kit.Indent(5, plan), p.planClear, kit.Indent(5, kit.Sized(170, 0, p.stages.Button)))
	return kit.Column(0, kit.NewBox(kit.ColorPanel, kit.Pad(8, 6, p.line)), kit.Rule())
}

func (p *Pane) syncToolbar() {
	playing := p.game != nil
	kit.SetShown(p.play, !playing)
	kit.SetShown(p.stop, playing)
	for _, button := range []*kit.Button{p.speed, p.restart} {
		button.SetEnabled(playing)
	}
	speed := 1.0
	if playing {
		speed = p.game.Speed()
	}
	p.speed.Set(nil, fmt.Sprintf("%g×", speed))
	p.speed.ID = "Speed"
	if r := p.project.Lookup(content.Stages, p.stage); r != nil {
		p.stages.Put(p.thumbs.Record(r, 40), r.Name(), theme.ColorNameForeground)
	} else {
		p.stages.Put(nil, "No stage", kit.ColorDim)
	}
	p.syncPlaytests()
	p.syncTimeline()
	kit.Relayout(p.line)
}

func (p *Pane) pickSpeed() {
	var items []*fyne.MenuItem
	for _, speed := range []float64{0.25, 0.5, 1, 2, 4, 8, 16} {
		item := fyne.NewMenuItem(fmt.Sprintf("%g×", speed), func() {
			if p.game != nil {
				p.game.SetSpeed(speed)
				p.handOver()
				p.sync()
			}
		})
		item.Checked = speed == p.game.Speed()
		items = append(items, item)
	}
	kit.MenuUnder(p.speed, items...)
}

func (p *Pane) pickStage() {
	picker := kit.Picker{Current: p.stage, OnPick: func(id string) {
		playing := p.game != nil
		p.host.ShowStage(id)
		if playing {
			p.Play()
		}
	}}
	for _, id := range play.Stages(p.project) {
		picker.Options = append(picker.Options, p.thumbs.Option(p.project.Lookup(content.Stages, id)))
	}
	picker.Open(p.stages.Button)
}
