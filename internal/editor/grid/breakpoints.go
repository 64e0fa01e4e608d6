package grid

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/format/xslices"
	"github.com/towersmith/towersmith/internal/game/sim"
)

// A comparison is a project's figures before and after its last edit.
type comparison struct {
	// Breakpoints describes the hits to kill that the edit has changed, the greatest change first. If Unfinished, there may be more.
	Breakpoints []string
	Unfinished  bool

	// before is nil until there is an edit.
	before, now *calculator
}

// compare moves on to another version. The keystrokes or the drag of one gesture count as one edit.
func (c *comparison) compare(project, beforeGesture *content.Project) {
	switch {
	case c.now == nil:
		c.now = newCalculator(project, nil)
		return
	case project == c.now.project:
		return
	case c.before != nil && project == c.before.project: // the gesture has restored what was there
		c.now = c.before
	case c.before != nil && beforeGesture == c.before.project:
		c.now = newCalculator(project, c.now.duels)
	default:
		c.before, c.now = c.now, newCalculator(project, c.now.duels)
	}
	found, complete := breakpoints(c.before, c.now)
	slices.SortStableFunc(found, func(a, b breakpoint) int { return cmp.Compare(b.weight(), a.weight()) })
	c.Breakpoints = xslices.Map(found, func(t breakpoint) string { return describeHits(t.tower, t.enemy, t.is, t.was) })
	c.Unfinished = !complete
}

// earlier returns what a worked-out cell was before the last edit.
func (c *comparison) earlier(column Column, r *content.Record) figure {
	if c.before == nil || c.before.project.Record(r.File()) == nil {
		return figure{}
	}
	return column.compute(c.before, c.before.project.Record(r.File()))
}

// describeHits words how many hits a tower needs for an enemy, and, unless that is 0, how many it needed before.
func describeHits(tower, enemy *content.Record, hits, before int) string {
	count := hitsText(hits) + " hits"
	if hits == 1 {
		count = "1 hit"
	}
	switch {
	case hits == 0:
		return ""
	case before == 0 && hits == sim.Never:
		return fmt.Sprintf("%s can't hurt %s.", tower.Name(), enemy.Name())
	case before == 0:
		return fmt.Sprintf("%s takes %s from %s.", enemy.Name(), count, tower.Name())
	case hits == sim.Never:
		return fmt.Sprintf("%s can no longer hurt %s.", tower.Name(), enemy.Name())
	case before == sim.Never:
		return fmt.Sprintf("%s can now kill %s, in %s.", tower.Name(), enemy.Name(), count)
	default:
		return fmt.Sprintf("%s now takes %s from %s, not %s.", enemy.Name(), count, tower.Name(), hitsText(before))
	}
}

// mostPairs bounds the work of one edit: one that reaches a thousand towers and
// enemies has a million. The grid marks whichever are on show.
const mostPairs = 1000

// A breakpoint is a count of hits that an edit has changed.
type breakpoint struct {
	tower, enemy *content.Record
	was, is      int
}

// weight is high for 4 hits in place of 3, and low for 104 in place of 100.
func (t breakpoint) weight() float64 { return float64(max(t.was, t.is)) / float64(min(t.was, t.is)) }

// breakpoints lists the counts of hits that differ between two versions, and reports whether it has tried them all.
func breakpoints(before, now *calculator) (found []breakpoint, complete bool) {
	earlier := func(r *content.Record) *content.Record { return before.project.Record(r.File()) }
	enemies := victims(now.project)
	edited := slices.DeleteFunc(slices.Clone(enemies), func(r *content.Record) bool { return earlier(r) == r })
	pairs := 0
	for _, tower := range attackers(now.project) {
		against := enemies
		if earlier(tower) == tower {
			against = edited
		}
		for _, enemy := range against {
			pairs++
			if pairs > mostPairs {
				return found, false
			}
			if was, is := before.hitsToKill(earlier(tower), earlier(enemy)), now.hitsToKill(tower, enemy); was != is && was != 0 && is != 0 {
				found = append(found, breakpoint{tower, enemy, was, is})
			}
		}
	}
	return found, true
}
