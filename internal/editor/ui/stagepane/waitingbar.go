package stagepane

import (
	"fyne.io/fyne/v2"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/editor/controls"
	"github.com/towersmith/towersmith/internal/editor/ui/kit"
)

// A waitingBar tells of what is out of sight: a game that waits, or the sprite sheet that a game covers.
type waitingBar struct {
	pane             *Pane
	object           *fyne.Container
	text             *kit.Text
	back, end, cells *kit.Button
}

func newWaitingBar(p *Pane) *waitingBar {
	b := &waitingBar{pane: p, text: kit.NewNote("", 1)}
	b.back = kit.NewButton(kit.Plain, nil, "Back to the game", func() { p.ShowStage(p.waiting.stage()) })
	b.end = kit.NewButton(kit.Flat, nil, "End it", func() {
		p.waiting = run{}
		p.sync()
	})
	b.cells = kit.NewButton(kit.Plain, nil, "Show its cells", func() {
		p.slicing = true
		p.turnTo(p.doc.Stage())
	})
	b.object = kit.Column(0, kit.Rule(), kit.NewBox(kit.ColorPanel, kit.Pad(8, 2, kit.Row(6, 1, b.cells, b.text, b.back, b.end)))) // a second click on cells must not land on end
	b.object.Hide()
	return b
}

func (b *waitingBar) sync() {
	p, text := b.pane, ""
	if p.Playing() && p.sheet != nil {
		text = "The game follows your changes to " + p.sheet.Name() + "."
	} else if p.Waiting() {
		if stage := p.project.Lookup(content.Stages, p.waiting.stage()); stage != nil { // or else until Undo brings it back
			text = stage.Name() + " waits at " + controls.Clock(p.waiting.game.World().Tick) + ", until you play another game."
		}
	}
	if text != b.text.Text() {
		b.text.SetText(text)
		kit.SetShown(b.object, text != "")
		kit.SetShown(b.back, p.Waiting())
		kit.SetShown(b.end, p.Waiting())
		kit.SetShown(b.cells, p.Playing())
		b.object.Refresh()
		kit.Relayout(p.whole)
	}
}
