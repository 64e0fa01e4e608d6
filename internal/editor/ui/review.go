package ui

import (
	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/editor/ui/document"
	"github.com/towersmith/towersmith/internal/game/sim"
	"github.com/towersmith/towersmith/internal/lab/playtest"
)

// How a failed playtest comes into the preview, with its review in place of the open tab.

// goToProblem goes to a problem's field, and opens the playtest if it is the failure of one.
func (b *bottom) goToProblem(problem content.Problem) {
	b.middle.goToProblem(problem, true)
	if id := b.playtests.FailureOf(problem); id != "" && b.View != document.JSONView {
		b.openPlaytest(id)
	}
}

func (b *bottom) openPlaytest(id string) {
	b.playtests.Review(id, func(v *playtest.Review) {
		b.review.Show(v)
		b.middle.show(document.StageView)
		b.open(b.reviewTab)
		b.showReviewedMoment()
	})
}

// mostPlayedAhead is how much of a game after the reviewed moment is put on the timeline at once.
const mostPlayedAhead = 10 * 60 * sim.TicksPerSecond

// showReviewedMoment plays the game afresh, since the designer may have played on in it, or begun another.
func (b *bottom) showReviewedMoment() {
	pane, v := b.middle.pane, b.review.Review
	b.middle.show(document.StageView)
	earlier := pane.Session()
	pane.PlayReplay(v.Replay)
	if pane.Session() == nil || pane.Session() == earlier { // the banner says why
		return
	}
	b.reviewed = pane.Session().History()
	end := min(sim.TickAt(v.Replay.Until), v.Moment.Tick+mostPlayedAhead)
	for b.reviewed.World().Tick < end && !b.reviewed.World().Over() {
		b.reviewed.Step()
	}
	pane.GoTo(end)
	pane.GoTo(v.Moment.Tick)
}

// reviews reports whether a playtest's game is on show, with its review.
func (b *bottom) reviews(id string) bool {
	game := b.middle.pane.Session()
	return b.current == b.reviewTab && game != nil && game.History() == b.reviewed && b.review.Review.Result.ID == id
}

// markReviewed rings the entity that the review tells of.
func (b *bottom) markReviewed() {
	v, game := b.review.Review, b.middle.pane.Session()
	if v == nil || !b.reviews(v.Result.ID) || game.World().Tick != v.Moment.Tick {
		return
	}
	lens := &game.Scene().Lens
	lens.LastPlace, lens.Reviewing = v.Moment.Place, game.Paused()
	if game.World().Identities.Has(v.Moment.Entity) {
		lens.Marked = v.Moment.Entity
	}
}
