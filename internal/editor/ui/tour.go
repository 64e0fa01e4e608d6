package ui

import (
	"fmt"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"github.com/towersmith/towersmith/internal/editor/guide"
	"github.com/towersmith/towersmith/internal/editor/ui/document"
	"github.com/towersmith/towersmith/internal/editor/ui/inspector"
	"github.com/towersmith/towersmith/internal/editor/ui/kit"
	"github.com/towersmith/towersmith/internal/editor/ui/stagepane"
	"github.com/towersmith/towersmith/internal/game/sim"
)

// A tourBar is the bar above the panels that tells the tour's steps.
type tourBar struct {
	doc       *document.Document
	pane      *stagepane.Pane
	inspector *inspector.Inspector
	// tour is nil unless it is being taken.
	tour  *guide.Tour
	shown guide.Step

	whole             *fyne.Container
	bar               *kit.Box
	count, title, say *kit.Text
}

func newTourBar(doc *document.Document, pane *stagepane.Pane, in *inspector.Inspector, panels fyne.CanvasObject) *tourBar {
	t := &tourBar{doc: doc, pane: pane, inspector: in, count: kit.NewNote("", 1).Tight(), title: kit.NewTitle("", 14).Tight(), say: kit.NewText("")}
	t.count.Color, t.say.Lines = theme.ColorNameWarning, 2
	end := kit.NewButton(kit.Plain, nil, "End the tour", t.end)
	t.bar = kit.NewBox(kit.ColorWarningWash, kit.Sized(0, 44, kit.Pad(12, 2, kit.Row(12, 2, t.count, t.title, t.say, end))))
	t.bar.Hide()
	t.whole = kit.Frame(t.bar, panels, nil)
	doc.Subscribe(document.Redraw|document.Game, t.follow)
	return t
}

func (t *tourBar) begin() {
	t.tour = guide.NewTour(t.doc.Project())
	t.bar.Show()
	t.follow()
	kit.Relayout(t.whole)
}

// follow is called on each frame of a game, so it touches a widget only for news.
func (t *tourBar) follow() {
	if t.tour == nil {
		return
	}
	var world *sim.World
	if game := t.pane.Session(); game != nil {
		world = game.World()
	}
	step := t.tour.Step(t.doc.Project(), t.doc.Record(), world)
	if step.Say == t.shown.Say {
		return
	}
	t.shown = step
	t.count.SetText(fmt.Sprintf("%d of %d", step.Number, guide.Steps))
	t.title.SetText(step.Title)
	t.say.SetText(step.Say)
	kit.Highlight(t.doc.Canvas(), step.Widget)
	t.bar.Refresh()
	if step.Field != nil {
		t.inspector.Reveal(step.Field, false)
	}
}

func (t *tourBar) end() {
	t.tour = nil
	t.bar.Hide()
	kit.Relayout(t.whole)
	kit.Highlight(t.doc.Canvas(), "")
	t.doc.Announce(document.Arranged)
}
