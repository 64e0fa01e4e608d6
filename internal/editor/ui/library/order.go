package library

import (
	"slices"
	"time"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/editor/job"
	"github.com/towersmith/towersmith/internal/editor/ui/kit"
	"github.com/towersmith/towersmith/internal/format/xslices"
	"github.com/towersmith/towersmith/internal/project/usage"
)

// An order is what decides where each record is listed.
type order struct {
	alphabets      map[content.Kind]*usage.Alphabet
	families       bool
	familiesSwitch *kit.Button
	// placedAs is the name that the selected record is sorted by, which lags while its name is being typed.
	placedAs string
	settling job.Latest
}

// listed returns the records of a kind that the search finds, in order.
func (l *Library) listed(kind content.Kind) []usage.Member {
	if l.alphabets[kind] == nil {
		l.alphabets[kind] = &usage.Alphabet{}
	}
	records := l.alphabets[kind].Sort(l.project.Records(kind), func(r *content.Record) string {
		if r.File() == l.selected {
			return l.placedAs
		}
		return r.Name()
	})
	records = slices.DeleteFunc(records, func(r *content.Record) bool { return !l.matches(r) })
	if l.families {
		return usage.Families(l.project, records)
	}
	return xslices.Map(records, func(r *content.Record) usage.Member { return usage.Member{Record: r} })
}

// ShowFamilies sets each variant in under what it is based on, or lists all by name alone.
func (l *Library) ShowFamilies(shown bool) {
	l.families = shown
	l.familiesSwitch.SetSelected(shown)
	if l.project != nil {
		l.rebuild()
		l.showSelected()
	}
}

// holdPlace keeps the selected record where it was before the typing began.
func (l *Library) holdPlace() {
	l.settling.Cancel()
	r := l.project.Record(l.selected)
	if r == nil {
		return
	}
	l.placedAs = r.Name()
	if before := l.doc.BeforeGesture(); before != nil {
		if was := before.Record(l.selected); was != nil && was.Name() != r.Name() {
			l.placedAs = was.Name()
			l.awaitTypingsEnd()
		}
	}
}

// settlePause is longer than a click, since the press that ends the typing may be on a row, which must stay until the release.
const settlePause = 400 * time.Millisecond

// awaitTypingsEnd has to look now and then, since a gesture ends unannounced.
func (l *Library) awaitTypingsEnd() {
	next := l.show
	if l.doc.InGesture() {
		next = l.awaitTypingsEnd
	}
	l.settling.After(settlePause, next)
}
