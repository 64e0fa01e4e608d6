package insight

import (
	"context"
	"errors"
	"slices"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/editor/job"
	"github.com/towersmith/towersmith/internal/editor/ui/kit"
	"github.com/towersmith/towersmith/internal/format/prose"
	"github.com/towersmith/towersmith/internal/game/rewind"
	"github.com/towersmith/towersmith/internal/game/sim"
	"github.com/towersmith/towersmith/internal/lab/inspect"
	"github.com/towersmith/towersmith/internal/lab/whatif"
)

// A comparison is the What if tab.
type comparison struct {
	*Tabs
	page
	heading                   *fyne.Container
	verdict                   *kit.Text
	fromStart, fromLeak, keep *kit.Button
	table                     *table
	notes                     *notes

	// asked is what is being compared, or has been.
	asked comparisonKey
	work  job.Latest
	// result is the last answer for this game, or nil, and told its notes.
	result *whatif.Comparison
	told   []inspect.Line
	err    error
	// fate is what the result says of the subject fateOf.
	fate   []inspect.Line
	fateOf *inspect.Subject
}

// A comparisonKey is all that an answer depends on. Ticks and moments stand for the recording.
type comparisonKey struct {
	history       *rewind.History
	before, after *content.Project
	ticks         int64
	moments       int
}

func newComparison(t *Tabs) *comparison {
	c := &comparison{Tabs: t, verdict: kit.NewTitle("", kit.TextSize), table: newTable(), notes: &notes{column: kit.Column(0), open: t.host.OpenRecord}}
	c.fromStart = kit.NewButton(kit.Plain, theme.MediaPlayIcon(), "From the start", func() { c.watch(0) })
	c.fromLeak = kit.NewButton(kit.Plain, theme.MediaPlayIcon(), "From the leak", func() { c.watch(c.leak() - runUp) })
	c.keep = kit.NewButton(kit.Plain, nil, "Keep as before", func() {
		c.history.KeepAsFirst()
		c.refresh()
	})
	c.fromStart.Tip, c.fromLeak.Tip = "Watch the changed game, with your recorded actions", "Watch the changed game from a few seconds before the leak"
	c.keep.Tip = "Compare further edits with the content as it is now"
	c.heading = kit.Row(4, 0, kit.Indent(6, c.verdict), c.fromStart, c.fromLeak, c.keep)
	c.page = newPage(under(c.heading, beside(0.48, c.table.object, container.NewVScroll(c.notes.column))))
	return c
}

// runUp is how long before a leak the watching begins.
const runUp = 4 * sim.TicksPerSecond

// leak returns the tick of the inspected leak, or else of the first in either game, or -1.
func (c *comparison) leak() int64 {
	switch {
	case c.subject != nil && c.subject.Leak != nil:
		return c.subject.Leak.Tick
	case c.result == nil:
		return -1
	case c.result.Before.FirstLeak >= 0:
		return c.result.Before.FirstLeak
	}
	return c.result.After.FirstLeak
}

func (c *comparison) watch(from int64) {
	if c.err = c.game.Rewatch(max(from, 0)); c.err == nil {
		c.pane.GoTo(c.game.World().Tick)
		c.pane.TogglePause()
	}
	c.refresh()
}

// stop cancels what is under way. The next show asks again.
func (c *comparison) stop() {
	c.work.Cancel()
	c.asked.after = nil
}

func (c *comparison) show() {
	if c.game == nil {
		c.stop()
		c.asked, c.result = comparisonKey{}, nil
		c.explain("Press Play, and then change anything. Your game is played again with the change, and you see both side by side.")
		return
	}
	q := comparisonKey{c.history, c.history.First(), c.history.Project(), c.extent.Tick, len(c.history.Moments())}
	if q.history != c.asked.history {
		c.result = nil
	} else if q.before == c.asked.before && q.after == c.asked.after && c.running() {
		q = c.asked // playing it all again four times a second would slow the game
	}
	if q != c.asked {
		c.ask(q)
	}
	c.present()
}

// debounce is how long a question must stand, so that a dragged number is not answered at every step.
const debounce = 60 * time.Millisecond

func (c *comparison) ask(q comparisonKey) {
	c.stop()
	c.asked = q
	replay, err := c.extent.Replay()
	c.err = err
	if err != nil {
		return
	}
	c.work.Start(debounce, func(ctx context.Context) func() {
		result, err := whatif.Compare(ctx, q.before, q.after, replay)
		return func() { c.answer(result, err) }
	})
}

func (c *comparison) answer(result *whatif.Comparison, err error) {
	c.result, c.err, c.fate, c.fateOf = result, err, nil, nil
	if err == nil {
		c.told = result.Notes()
		c.table.show(result.Table())
	}
	c.refresh()
}

func (c *comparison) present() {
	switch {
	case errors.Is(c.err, rewind.ErrTooLong):
		c.explain("This game is so long that its beginning has been forgotten, so it can't be played again. Restart it to compare.")
		return
	case c.err != nil:
		c.explain("This game can't be played again. " + prose.Capitalize(c.err.Error()))
		return
	case c.result == nil:
		c.explain("Playing your game again…")
		return
	}
	c.explain("")
	words, tone := c.result.Verdict()
	if c.work.Busy() {
		words, tone = "Playing your game again…", inspect.Quiet
	}
	c.verdict.Set(words, toneColors[tone])
	c.fromLeak.SetEnabled(c.leak() >= 0)
	c.keep.SetEnabled(c.asked.before != c.asked.after)
	if s := c.subject; s != c.fateOf {
		c.fate, c.fateOf = nil, s
		if s != nil {
			c.fate = c.result.Fate(s.Type, s.Born)
		}
	}
	c.notes.show(slices.Concat(c.caveats(), c.fate, c.told))
}

// caveats say how the answer falls short of what the window shows.
func (c *comparison) caveats() []inspect.Line {
	var lines []inspect.Line
	if project := c.doc.Project(); project != c.history.Project() {
		if problems := project.Blockers(project.Lookup(content.Stages, c.history.Setup().Stage)); len(problems) > 0 {
			first := problems[0]
			lines = append(lines, inspect.Line{Text: "This is with the last content that had no error. " + first.Message, Tone: inspect.Bad, Link: inspect.Link{Record: first.File, Pointer: first.Pointer}})
		}
	}
	if c.running() && c.extent.Tick > c.asked.ticks {
		lines = append(lines, inspect.Line{Text: "Pause to take in what has been played since.", Tone: inspect.Quiet})
	}
	return lines
}
