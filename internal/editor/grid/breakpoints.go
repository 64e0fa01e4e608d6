package grid

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/editor/job"
	"github.com/towersmith/towersmith/internal/format/xslices"
	"github.com/towersmith/towersmith/internal/game/measure"
)

// A comparison is a project's figures before and after its last edit.
type comparison struct {
	// Breakpoints describes the hits to kill that the edit has changed, the greatest change first. If Unfinished, there may be more.
	Breakpoints []string
	Unfinished  bool

	// before is nil until there is an edit.
	before, now *calculator
	comparing   job.Latest
}

// compare moves on to another version. The keystrokes or the drag of one gesture count as one edit. It calls onFound once it has the breakpoints.
func (c *comparison) compare(project, beforeGesture *content.Project, onFound func()) {
	switch {
	case c.now == nil:
		c.now = newCalculator(project)
		return
	case project == c.now.Project():
		return
	case c.before != nil && project == c.before.Project(): // the gesture has restored what was there
		c.now = c.before
	case c.before != nil && beforeGesture == c.before.Project():
		c.now = newCalculator(project)
	default:
		c.before, c.now = c.now, newCalculator(project)
	}
	before, now := c.before.Meter, c.now.Meter
	c.comparing.Start(0, func(ctx context.Context) func() {
		found, complete := breakpoints(ctx, before, now)
		slices.SortStableFunc(found, func(a, b breakpoint) int { return cmp.Compare(b.weight(), a.weight()) })
		return func() {
			c.Breakpoints = xslices.Map(found, func(t breakpoint) string { return describeHits(t.tower, t.enemy, t.is, t.was) })
			c.Unfinished = !complete
			onFound()
		}
	})
}

// earlier returns what a measured cell was before the last edit, once that is known.
func (c *comparison) earlier(q question) figure {
	if c.before == nil {
		return figure{}
	}
	f, _ := c.before.figure(q)
	return f
}

// describeHits words how many hits a tower needs for an enemy, and, if that has a text, how many it needed before.
func describeHits(tower, enemy *content.Record, hits, before figure) string {
	count, kills := hits.text+" hits", func(f figure) bool { return f.text != measure.Never && f.text != measure.GetsBy }
	if hits.text == "1" {
		count = "1 hit"
	}
	switch {
	case hits.text == "":
		return ""
	case hits.text == measure.GetsBy:
		return fmt.Sprintf("%s is hurt by %s, but gets by.", enemy.Name(), tower.Name())
	case before.text == "" && !kills(hits):
		return fmt.Sprintf("%s can't kill %s.", tower.Name(), enemy.Name())
	case before.text == "":
		return fmt.Sprintf("%s takes %s from %s.", enemy.Name(), count, tower.Name())
	case !kills(hits):
		return fmt.Sprintf("%s can no longer kill %s.", tower.Name(), enemy.Name())
	case !kills(before):
		return fmt.Sprintf("%s can now kill %s, in %s.", tower.Name(), enemy.Name(), count)
	default:
		return fmt.Sprintf("%s now takes %s from %s, not %s.", enemy.Name(), count, tower.Name(), before.text)
	}
}

// mostPairs bounds the work of one edit: one that reaches a thousand towers and
// enemies has a million. The grid marks whichever are on show.
const mostPairs = 1000

// A breakpoint is a count of hits that an edit has changed.
type breakpoint struct {
	tower, enemy *content.Record
	was, is      figure
}

// weight is high for 4 hits in place of 3, and low for 104 in place of 100.
func (t breakpoint) weight() float64 {
	return max(t.was.number, t.is.number) / min(t.was.number, t.is.number)
}

// breakpoints lists the counts of hits that differ between two versions, and reports whether it has tried them all.
func breakpoints(ctx context.Context, before, now *measure.Meter) (found []breakpoint, complete bool) {
	project, touched := now.Project(), map[*content.Record]bool{}
	edited := slices.DeleteFunc(project.Records(), func(r *content.Record) bool { return before.Project().Record(r.File()) == r })
	for _, r := range xslices.Reachable(edited, project.UsedBy) { // a stronger poison changes the hits of all that apply it
		touched[r] = true
	}
	enemies := victims(project)
	touchedEnemies := slices.DeleteFunc(slices.Clone(enemies), func(r *content.Record) bool { return !touched[r] })
	pairs := 0
	for _, tower := range attackers(project) {
		against := enemies
		if !touched[tower] {
			against = touchedEnemies
		}
		for _, enemy := range against {
			if pairs++; pairs > mostPairs || ctx.Err() != nil {
				return found, false
			}
			q := question{measure.HitsToKill, tower.File(), enemy.File()}
			if was, is := q.answer(ctx, before), q.answer(ctx, now); was.text != is.text && was.text != "" && is.text != "" {
				found = append(found, breakpoint{tower, enemy, was, is})
			}
		}
	}
	return found, true
}
