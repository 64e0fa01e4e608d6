package ui

import (
	"fmt"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"github.com/towersmith/towersmith/internal/editor/guide"
	"github.com/towersmith/towersmith/internal/editor/ui/kit"
	"github.com/towersmith/towersmith/internal/game/sim"
	"github.com/towersmith/towersmith/internal/project/folder"
	"github.com/towersmith/towersmith/internal/project/workspace"
)

// A tourCard is the bar above the panels that tells the tour's steps.
type tourCard struct {
	*guide.Tour
	whole             *fyne.Container
	bar               *kit.Box
	count, title, say *kit.Text
	end               *kit.Button
	shown             guide.Step
}

// TakeTour implements welcome.Host.
func (e *Editor) TakeTour() {
	e.leave(func() {
		if project, err := workspace.OpenTemplate(folder.DefaultTemplate); !e.tellIfFailed("The tour can't begin", err) {
			e.show(project)
			e.desk.beginTour()
		}
	})
}

// withGuide returns the desk's panels, with room above them for the tour.
func (d *desk) withGuide() fyne.CanvasObject {
	g := &d.guide
	g.count, g.title, g.say = kit.NewNote("", 1).Tight(), kit.NewTitle("", 14).Tight(), kit.NewText("")
	g.count.Color, g.say.Lines = theme.ColorNameWarning, 2
	g.end = kit.NewButton(kit.Plain, nil, "End the tour", d.endTour)
	g.bar = kit.NewBox(kit.ColorWarningWash, kit.Sized(0, 44, kit.Pad(12, 2, kit.Row(12, 2, g.count, g.title, g.say, g.end))))
	g.bar.Hide()
	g.whole = kit.Frame(g.bar, d.object, nil)
	return g.whole
}

func (d *desk) beginTour() {
	d.guide.Tour = guide.NewTour(d.Project())
	onGame := d.pane.OnGame
	d.pane.OnGame = func() {
		onGame()
		d.followTour()
	}
	d.guide.bar.Show()
	d.followTour()
	kit.Relayout(d.guide.whole)
}

// followTour is called on each frame of a game, so it touches a widget only for news.
func (d *desk) followTour() {
	g := &d.guide
	if g.Tour == nil {
		return
	}
	var world *sim.World
	if game := d.pane.Session(); game != nil {
		world = game.World()
	}
	step := g.Step(d.Project(), d.selection(), world)
	if step.Say == g.shown.Say {
		return
	}
	g.shown = step
	g.count.SetText(fmt.Sprintf("%d of %d", step.Number, guide.Steps))
	g.title.SetText(step.Title)
	g.say.SetText(step.Say)
	kit.Beckon(d.editor.canvas(), step.Widget)
	g.bar.Refresh()
	if step.Field != nil {
		d.inspector.Reveal(step.Field, false)
	}
}

func (d *desk) endTour() {
	d.guide.Tour = nil
	d.guide.bar.Hide()
	kit.Relayout(d.guide.whole)
	kit.Beckon(d.editor.canvas(), "")
	d.refresh()
}
