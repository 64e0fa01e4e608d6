package ui

import (
	"github.com/towersmith/towersmith/internal/editor/ui/document"
	"github.com/towersmith/towersmith/internal/editor/ui/kit"
	"github.com/towersmith/towersmith/internal/editor/ui/rulepane"
	"github.com/towersmith/towersmith/internal/editor/ui/stagepane"
)

// A rulesDock is the rule sheet above the game or the range. It keeps one depth unless its lines need more, or its divider is dragged.
type rulesDock struct {
	*rulepane.Pane
	divider *kit.Divider
	game    *stagepane.Pane
	// dragged lasts until a game starts or ends, and playing is whether a game ran when the depth was last set.
	dragged, playing bool
}

// A sheet that outgrows its usual depth gets room for a few more lines. It is no deeper than playingDepth above a game.
const spareDepth, usualDepth, playingDepth = 68, 290, 230

func newRulesDock(doc *document.Document, game *stagepane.Pane, edit rulepane.Editor) *rulesDock {
	d := &rulesDock{Pane: rulepane.New(doc, game, edit), game: game}
	d.Object.Hide()
	d.divider = kit.NewDivider(kit.Top, usualDepth, d.Object, game.Object)
	d.divider.OnDragged = func() { d.dragged = true }
	d.OnResize = d.fit
	doc.Subscribe(document.Game, func() {
		if d.playing != game.Playing() {
			d.fit(true)
		}
	})
	return d
}

// fit only ever deepens the sheet while one record is edited, so that the picture below doesn't jump to and fro.
func (d *rulesDock) fit(anew bool) {
	d.playing, d.dragged = d.game.Playing(), d.dragged && d.playing == d.game.Playing()
	depth := float32(usualDepth)
	if d.Height() > depth {
		depth = d.Height() + spareDepth
	}
	if d.playing {
		depth = min(depth, playingDepth)
	}
	if !d.dragged && (anew || d.Height() > d.divider.Depth()) {
		d.divider.SetDepth(depth)
	}
}

func (d *rulesDock) setShown(shown bool) {
	kit.SetShown(d.Object, shown)
	d.game.SetSmall(shown)
	d.fit(true)
}
