package stagepane

import (
	"fyne.io/fyne/v2"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/editor/controls"
	"github.com/towersmith/towersmith/internal/editor/ui/kit"
)

// A waitingBar takes the timeline's place while the game of another stage waits.
type waitingBar struct {
	pane   *Pane
	object *fyne.Container
	text   *kit.Text
}

func newWaitingBar(p *Pane) *waitingBar {
	b := &waitingBar{pane: p, text: kit.NewNote("", 1)}
	back := kit.NewButton(kit.Plain, nil, "Back to the game", func() { p.ShowStage(p.waiting.stage()) })
	end := kit.NewButton(kit.Flat, nil, "End it", func() {
		p.waiting = run{}
		p.sync()
	})
	b.object = kit.Column(0, kit.Rule(), kit.NewBox(kit.ColorPanel, kit.Pad(8, 2, kit.Row(6, 0, b.text, back, end))))
	b.object.Hide()
	return b
}

func (b *waitingBar) sync() {
	var stage *content.Record
	if waiting := b.pane.waiting; waiting.game != nil {
		if stage = b.pane.project.Lookup(content.Stages, waiting.stage()); stage != nil { // or else until Undo brings it back
			b.text.SetText(stage.Name() + " waits at " + controls.Clock(waiting.game.World().Tick) + ", until you play another game.")
		}
	}
	if shown := stage != nil; shown != b.object.Visible() {
		kit.SetShown(b.object, shown)
		kit.Relayout(b.pane.whole)
	}
}
