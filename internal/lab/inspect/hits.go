package inspect

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/format/prose"
	"github.com/towersmith/towersmith/internal/game/describe"
	"github.com/towersmith/towersmith/internal/game/ecs"
	"github.com/towersmith/towersmith/internal/game/sim"
)

// A hit is one trace, or the sum of a status's ticks up to the tick last. One that is NoHit stands for some times, and its Removed is below 0 for a gain.
type hit struct {
	sim.Trace
	last  int64
	times int
}

// A hitLog holds an entity's hits, oldest first.
type hitLog struct {
	hits []hit
	// since is the first tick that it covers.
	since int64
}

// mostHits is how many a hitLog holds before it drops the older half.
const mostHits = 1000

// addRepeat merges what is no hit into an earlier one of its sort, and reports whether there was one. A change of health never passes another, so that what is left adds up from line to line.
func (l *hitLog) addRepeat(t *sim.Trace) bool {
	ofHealth := func(t *sim.Trace) bool { return !t.NoHit && t.Lasts == 0 || t.NoHit && t.Removed != 0 }
	for i := len(l.hits) - 1; i >= 0 && t.Tick < l.hits[i].Tick+repeatTicks; i-- {
		h := &l.hits[i]
		if h.NoHit && sortOf(h.Cause) == sortOf(t.Cause) {
			h.times, h.Removed, h.Left = h.times+1, h.Removed+t.Removed, t.Left
			return true
		} else if ofHealth(t) && ofHealth(&h.Trace) && h.Victim == t.Victim {
			break
		}
	}
	return false
}

func (l *hitLog) add(t sim.Trace) {
	if t.NoHit {
		if t.Removed, t.Left = -t.Cause.Amount, t.Cause.Health; l.addRepeat(&t) {
			return
		}
	}
	for i := len(l.hits) - 1; i >= 0 && t.Lasts > 0; i-- {
		h := &l.hits[i]
		if h.Lasts > 0 && h.last >= t.Tick-1 && h.Victim == t.Victim && h.By.ID == t.By.ID && h.status() == (&hit{Trace: t}).status() && slices.Equal(h.Factors, t.Factors) {
			h.Lasts += float64(t.Tick-h.last) * t.Lasts // two statuses at once take no longer than one
			h.Damage, h.AfterArmor, h.Multiplied = h.Damage+t.Damage, h.AfterArmor+t.AfterArmor, h.Multiplied+t.Multiplied
			h.Capped, h.Absorbed, h.Removed = h.Capped+t.Capped, h.Absorbed+t.Absorbed, h.Removed+t.Removed
			h.last, h.Left = t.Tick, t.Left
			return
		}
	}
	if len(l.hits) >= mostHits {
		l.hits = slices.Delete(l.hits, 0, mostHits/2)
		l.since = l.hits[0].Tick
	}
	l.hits = append(l.hits, hit{t, t.Tick, 1})
}

// summary adds up the health that an entity lost, gained, and took from others.
func (l *hitLog) summary(id ecs.ID, born int64) string {
	type total struct {
		count int
		sum   float64
	}
	var took, dealt, healed, grown, tookSlowly, dealtSlowly total
	for i := range l.hits {
		h, to := &l.hits[i], &dealt
		switch {
		case h.NoHit && h.Cause.Kind == sim.HealthGiven:
			to = &healed
		case h.NoHit:
			to = &grown
		case h.Victim == id && h.Lasts > 0:
			to = &tookSlowly
		case h.Victim == id:
			to = &took
		case h.Lasts > 0:
			to = &dealtSlowly
		}
		to.count, to.sum = to.count+h.times, to.sum+h.Removed
	}
	var parts []string
	damage := func(verb string, hits, statuses total) {
		var ways []string
		if hits.count > 0 {
			ways = append(ways, prose.ShortNumber(hits.sum)+" in "+prose.Count(hits.count, "hit"))
		}
		if statuses.count > 0 {
			ways = append(ways, prose.ShortNumber(statuses.sum)+" through statuses")
		}
		if ways != nil {
			parts = append(parts, verb+strings.Join(ways, " plus "))
		}
	}
	damage("took ", took, tookSlowly)
	if healed.count > 0 {
		parts = append(parts, "was healed by "+prose.ShortNumber(-healed.sum))
	}
	if grown.sum < -1e-6 {
		parts = append(parts, "gained "+prose.ShortNumber(-grown.sum)+" with its max health")
	} else if grown.sum > 1e-6 {
		parts = append(parts, "lost "+prose.ShortNumber(grown.sum)+" with its max health")
	}
	damage("dealt ", dealt, dealtSlowly)
	text := "No hits"
	if len(parts) > 0 {
		text = "It " + prose.List(parts, "and")
	}
	if l.since > born {
		text += " since " + Clock(l.since)
	}
	return text
}

func (h *hit) line(project *content.Project, id ecs.ID) Line {
	if h.NoHit {
		return h.detailLine(project)
	}
	line := Line{Time: Clock(h.Tick), Label: h.By.Name, Text: describe.Hit(h.Trace), Tail: outOf(h.Left, endless) + " left", Picture: h.By.Ref(), Link: damageLink(project, h.By)}
	if h.Lasts > 0 {
		line.Text += fmt.Sprintf(" over %.1f s", h.Lasts)
		line.Tail += " at " + Clock(h.last) // which may be after the lines above it
	}
	switch c := h.Cause; {
	case c == nil:
	case c.Kind == sim.StatusPut:
		line.Label, line.Link = c.Status.Name, Link{c.Status.Record.Ref(), "/damagePerSecond"}
	case c.Kind == sim.RuleRan:
		line.Text, line.Link = line.Text+", by the rule "+ruleTitle(project, c.Rule), ruleLink(project, c.Rule)
	default:
		line.Link = sourceLink(project, c)
	}
	if h.Victim != id {
		line.Label, line.Picture = "to "+h.Of.Name, h.Of.Ref()
		if h.Lasts == 0 && !h.ByRule && !h.Outright {
			line.Link = Link{Record: h.Of.Ref()}
		}
	}
	if h.Left <= 0 {
		line.Tail = "killed"
	}
	return line
}

// detailLine words what is no hit.
func (h *hit) detailLine(project *content.Project) Line {
	c := h.Cause
	line, amount := Line{Time: Clock(h.Tick), Link: sourceLink(project, c), Picture: c.Of.Ref(), Tone: Quiet}, prose.ShortNumber(math.Abs(h.Removed))
	switch c.Kind {
	case sim.RuleRan:
		line.Label, line.Text, line.Picture = "Rule", ruleTitle(project, c.Rule)+" ran"+timesOver(h.times), c.Rule.Owner.Ref()
	case sim.StatusPut:
		line.Label, line.Text, line.Picture = "Status", c.Status.Name+timesOver(h.times)+", from "+cmp.Or(sourceName(project, c.Parent), c.By.Name), c.Status.Record.Ref()
	case sim.HealthGiven:
		line.Label, line.Text, line.Tone = "Healed", "+"+amount, Good
		if h.times > 1 {
			line.Text += " in " + prose.Count(h.times, "heal")
		}
	default:
		line.Label, line.Text, line.Tone = "Max health", "+"+amount+" with it", Changed
		if h.Removed > 0 {
			line.Text = "−" + amount + " with it"
		}
	}
	if c.Kind == sim.HealthGiven || c.Kind == sim.MaxHealthChanged {
		line.Tail = outOf(h.Left, endless) + " left"
		if from := sourceName(project, c.Parent); from != "" {
			line.Text += ", from " + from
		}
	}
	return line
}

// cause returns what lies behind its line.
func (h *hit) cause() *sim.Cause {
	if h.NoHit {
		return h.Cause.Parent
	}
	return h.Cause
}

func (h *hit) status() *sim.Status {
	if h.Cause == nil {
		return nil
	}
	return h.Cause.Status
}
