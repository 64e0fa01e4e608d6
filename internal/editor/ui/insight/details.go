package insight

import (
	"time"

	"fyne.io/fyne/v2"

	"github.com/towersmith/towersmith/internal/editor/job"
	"github.com/towersmith/towersmith/internal/editor/ui/kit"
	"github.com/towersmith/towersmith/internal/lab/inspect"
)

// A details is the Inspect tab: state and numbers on the left, and hits on the right.
type details struct {
	*Tabs
	page
	heading             *fyne.Container
	picture             *kit.Picture
	name, standing, sum *kit.Text
	whatIf              *kit.Button
	facts, hits         *list

	// of is the subject on show, and recall fetches its hits at the tick waited.
	of     *inspect.Subject
	recall job.Latest
	waited int64
}

func newDetails(t *Tabs) *details {
	s := &details{Tabs: t, picture: kit.NewPicture(22), name: kit.NewTitle("", kit.TextSize).Tight(), standing: kit.NewText(""), sum: kit.NewNote("", 1)}
	record := kit.NewCustomButton(kit.Flat, kit.Sized(0, kit.RowHeight, kit.Pad(4, 0, kit.Row(6, -1, s.picture, s.name))), func() {
		t.host.OpenRecord(inspect.Link{Record: s.of.Type.Ref()})
	})
	record.ID, record.Tip = "Inspected", "Open its record"
	s.whatIf = kit.NewButton(kit.Primary, nil, "What would stop it?", s.ask)
	s.whatIf.Tip = "Open what hit it, and compare the game before and after your edits"
	s.facts = newList(0, 132, func(r *row) {
		if facts := s.of.Facts(); r.index < len(facts) {
			t.put(r, "Fact", facts[r.index])
		}
	})
	s.hits = newList(38, 72, func(r *row) {
		if count, _ := s.of.Hits(); r.index < count {
			t.put(r, "Hit", s.of.Hit(r.index))
		}
	})
	s.heading = kit.Row(8, 1, record, s.standing, s.whatIf)
	s.page = newPage(under(s.heading, beside(0.5, s.facts, kit.Frame(kit.Pad(6, 2, s.sum), s.hits, nil))))
	return s
}

// ask opens the comparison, with the likeliest number to change ready for typing.
func (s *details) ask() {
	s.host.OpenTab(WhatIfTab)
	s.host.OpenRecord(s.of.LikeliestFix())
}

// recallWait lets a drag of the timeline come to rest before the hits are looked for.
const recallWait = 150 * time.Millisecond

func (s *details) show() {
	switch {
	case s.game == nil:
		s.explain("Press Play, and click anything in the game to see its state, where its numbers come from, and its hits.")
		return
	case s.subject == nil:
		s.explain("Click a tower, an enemy or a shot in the game, or a leak under Events.")
		return
	}
	if s.of != s.subject {
		s.of = s.subject
		s.of.Recall()
		s.facts.ScrollToOffset(0)
		s.hits.ScrollToOffset(0)
	}
	s.awaitHits()
	s.explain("")
	words, tone := s.of.Heading()
	s.standing.Set(words, toneColors[tone])
	s.picture.SetBitmap(s.pictureOf(s.of.Type.Ref(), 44))
	if leaked := s.of.Leak != nil; s.name.Text() != s.of.Type.Name || leaked != s.whatIf.Visible() {
		s.name.SetText(s.of.Type.Name)
		kit.SetShown(s.whatIf, leaked)
		kit.Relayout(s.heading)
	}
	count, summary := s.of.Hits()
	s.sum.SetText(summary)
	s.facts.show(len(s.of.Facts()))
	s.hits.show(count)
}

func (s *details) awaitHits() {
	tick := s.game.World().Tick
	switch {
	case !s.of.Stale():
	case s.running():
		s.of.Recall()
	case !s.recall.Busy() || tick != s.waited:
		s.waited = tick
		s.recall.After(recallWait, s.recallHits)
	}
}

func (s *details) recallHits() {
	if s.subject != nil && s.subject.Stale() && s.open == InspectTab {
		s.subject.Recall()
		s.Follow()
	}
}
