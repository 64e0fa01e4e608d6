package insight

import (
	"fmt"
	"time"

	"fyne.io/fyne/v2"

	"github.com/towersmith/towersmith/internal/editor/job"
	"github.com/towersmith/towersmith/internal/editor/ui/kit"
	"github.com/towersmith/towersmith/internal/lab/inspect"
)

// A details is the Inspect tab: state and numbers on the left, and on the right hits, heals, statuses and rules.
type details struct {
	*Tabs
	page
	heading, past       *fyne.Container
	picture             *kit.Picture
	name, standing, sum *kit.Text
	whatIf              *kit.Button
	facts, hits         *list

	// of is the subject on show, and recall fetches its hits at the tick waited.
	of     *inspect.Subject
	recall job.Latest
	waited int64
	// unfolded is under a hit, counted from the latest of the seen that there were.
	unfolded unfolding
	seen     int
}

func newDetails(t *Tabs) *details {
	s := &details{Tabs: t, picture: kit.NewPicture(22), name: kit.NewTitle("", kit.TextSize).Tight(), standing: kit.NewText(""), sum: kit.NewNote("", 2)}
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
	s.hits = newList(38, 72, s.fillHit)
	s.heading = kit.Row(8, 1, record, s.standing, s.whatIf)
	s.past = kit.Frame(kit.Pad(6, 2, s.sum), s.hits, nil)
	s.page = newPage(under(s.heading, beside(0.5, s.facts, s.past)))
	return s
}

func (s *details) fillHit(r *row) {
	i, cause := s.unfolded.entryAt(r.index)
	if count, _ := s.of.Hits(); cause != nil {
		s.putCause(r, s.unfolded, *cause)
	} else if i < count {
		line := s.of.Hit(i)
		s.put(r, "Hit", line)
		r.ID = fmt.Sprint("Hit ", i+1)
		r.SetSelected(len(s.unfolded.causes) > 0 && i == s.unfolded.under)
		r.OnPress = func() { s.follow(i, line.Link) }
	}
}

// follow opens what has dealt a hit, and sets its causes in under it, or takes them away again.
func (s *details) follow(i int, link inspect.Link) {
	count, _ := s.of.Hits()
	folds := i == s.unfolded.under && len(s.unfolded.causes) > 0
	s.unfolded = unfolding{}
	if i += count - s.seen; !folds && i >= 0 && i < count { // more may have landed since the list was shown
		s.unfolded, s.seen = unfolding{i, s.of.Causes(i)}, count
	}
	s.host.OpenRecord(link)
	s.refresh()
	s.unfolded.reveal(s.hits)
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
		s.explain("Press Play, and click anything in the game to see its state, where its numbers come from, and what has happened to it.")
		return
	case s.subject == nil:
		s.explain("Click a tower, an enemy or a shot in the game, or a leak under Events.")
		return
	}
	if s.of != s.subject {
		s.of, s.unfolded = s.subject, unfolding{}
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
	if summary != s.sum.Text() {
		s.sum.SetText(summary)
		kit.Relayout(s.past)
	}
	s.facts.show(len(s.of.Facts()))
	if s.unfolded.under += count - s.seen; count < s.seen || len(s.unfolded.causes) == 0 {
		s.unfolded = unfolding{}
	}
	s.seen = count
	s.hits.show(count + len(s.unfolded.causes))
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
