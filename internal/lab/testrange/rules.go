package testrange

import (
	"errors"
	"slices"

	"github.com/towersmith/towersmith/internal/game/measure"
	"github.com/towersmith/towersmith/internal/game/sim"
	"github.com/towersmith/towersmith/internal/lab/ruletrace"
)

// A pass is one playing of the scene. It holds all that is needed to play it again.
type pass struct {
	// counts are those of the passes before it, which it adds to.
	counts []*sim.RuleCount
	forced []forcedRun
}

// A forcedRun is a rule that the designer set off before a tick.
type forcedRun struct {
	tick int64
	is   func(*sim.RuleSource) bool
}

const (
	// mostPasses is how many can be gone back to.
	mostPasses = 200
	// mostSought is how far into a scene RunNow looks for someone with the rule.
	mostSought = 45 * sim.TicksPerSecond
)

// nextPass begins the scene again. Its rules count on, so that their counts never fall back to 0.
func (l *Loop) nextPass() {
	l.passes = append(l.passes[max(len(l.passes)-mostPasses, 0):], pass{counts: l.World().KeepRuleCounts()})
	l.restart()
}

// force runs the rules that were set off by hand at this tick of the pass.
func (l *Loop) force() {
	for _, f := range l.passes[len(l.passes)-1].forced {
		if f.tick != l.tick {
			continue
		}
		if call, found := sim.FindRule(l.World(), f.is); found {
			sim.ForceRule(l.World(), call)
		}
	}
}

// ErrNobody is RunNow's error for a rule that nobody in the scene ever has.
var ErrNobody = errors.New("nobody on the range has this rule. If it comes with a level, pick that level above the range")

// RunNow sets a rule off in the scene on show, whatever its event and its conditions. If those that it takes are not there
// now, the scene goes to the first moment at which they are. The figures are measured in games of their own.
func (l *Loop) RunNow(r ruletrace.Rule) error {
	if l.result == nil {
		return ErrNobody
	}
	is := r.Matcher(l.World().Program.Project)
	if call, found := sim.FindRule(l.World(), is); !call.Whole || l.runs[len(l.runs)-1].Over() {
		tick, whole := firstChance(l.result.Scenes[len(l.runs)-1], is)
		if tick < 0 && !found {
			return ErrNobody
		}
		if tick >= 0 && (whole || !found || l.runs[len(l.runs)-1].Over()) {
			l.nextPass()
			l.seek(tick, endless)
		}
	}
	now := &l.passes[len(l.passes)-1]
	now.forced = append(now.forced, forcedRun{l.tick, is})
	l.step()
	return nil
}

// firstChance returns the first tick at which someone has a rule, and if that ever is so, all whom it names are there. It is -1 for never.
func firstChance(scene *measure.Fight, is func(*sim.RuleSource) bool) (tick int64, whole bool) {
	tick = -1
	for g := scene.BeginTraced(1, nil); !g.Over() && g.World.Tick < mostSought; g.Step() {
		if call, found := sim.FindRule(g.World, is); call.Whole {
			return g.World.Tick, true
		} else if found && tick < 0 {
			tick = g.World.Tick
		}
	}
	return tick, false
}

// GoToLastRun shows the scene just after a rule last ran, or if that is on show, after the run before. It reports whether there was one.
func (l *Loop) GoToLastRun(r ruletrace.Rule) bool {
	if l.result == nil {
		return false
	}
	is, passes := r.Matcher(l.World().Program.Project), l.passes
	goBack := func() (tick int64) {
		counts := l.World().RuleCounts()
		for i, p := range slices.Backward(l.passes) {
			if tick := lastRanInPass(counts, is); tick >= 0 {
				l.passes = l.passes[:i+1]
				return tick
			}
			counts = p.counts
		}
		return -1
	}
	tick := goBack()
	if tick >= 0 && len(passes) == len(l.passes) && tick == l.tick-1 && l.Paused {
		l.restart()
		l.seek(tick, endless)
		if earlier := goBack(); earlier >= 0 {
			tick = earlier
		}
	}
	if tick < 0 {
		return false
	}
	now := &l.passes[len(l.passes)-1]
	now.forced = slices.DeleteFunc(now.forced, func(f forcedRun) bool { return f.tick > tick })
	l.restart()
	l.seek(tick+1, endless)
	return true
}

// lastRanInPass returns -1 for a rule that has only run in earlier passes.
func lastRanInPass(counts []*sim.RuleCount, is func(*sim.RuleSource) bool) int64 {
	last := int64(-1)
	for _, c := range counts {
		if c.Ran > c.RanBefore && is(c.RuleSource) {
			last = max(last, c.LastRan)
		}
	}
	return last
}
