package rulepane

import (
	"fmt"
	"strings"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/editor/job"
	"github.com/towersmith/towersmith/internal/editor/rulesheet"
	"github.com/towersmith/towersmith/internal/editor/ui/kit"
	"github.com/towersmith/towersmith/internal/format/prose"
	"github.com/towersmith/towersmith/internal/lab/ruletrace"
)

// A watch is what the game on show has made of the rules in view.
type watch struct {
	// reports is by the rules' headings' IDs, and empty while no game is on show.
	reports map[string]report
	// asked is when they were last asked for, and later asks again.
	asked time.Time
	later job.Latest
}

type report struct {
	ruletrace.Report
	// flashed is when the rule was last seen to run.
	flashed time.Time
}

// The counts follow the game at followEvery, which is as fast as they can be read. A heading stays lit for flashFor.
const followEvery, flashFor = 100 * time.Millisecond, 250 * time.Millisecond

func (p *Pane) traced(r *rulesheet.Rule) ruletrace.Rule {
	return ruletrace.Rule{Record: p.sheet.Record(), Value: r.Cell.Value}
}

func (p *Pane) reportOf(r *rulesheet.Rule) report { return p.reports[r.ID] }

// followGame is called at each frame. The last of a burst is followed too, so that a game which has paused shows its true counts.
func (p *Pane) followGame() {
	if wait := followEvery - time.Since(p.asked); p.onShow() && wait <= 0 {
		p.follow()
	} else if p.onShow() && !p.later.Busy() {
		p.later.After(wait, p.follow)
	}
}

// follow asks the game about the rules in view, and draws them.
func (p *Pane) follow() {
	p.later.Cancel()
	if !p.onShow() {
		return
	}
	world, _ := p.game.World()
	before, lit := p.reports, false
	p.reports, p.asked = map[string]report{}, time.Now()
	first, end := p.page.inView()
	for _, l := range p.sheet.Lines[first:end] {
		if l.Rule == nil || world == nil {
			continue
		}
		if _, known := p.reports[l.Rule.ID]; !known && !l.IsGone() {
			was, seen := before[l.Rule.ID]
			now := report{ruletrace.Of(world, p.traced(l.Rule)), was.flashed}
			if seen && now.Ran > was.Ran {
				now.flashed = p.asked
			}
			p.reports[l.Rule.ID], lit = now, lit || time.Since(now.flashed) < flashFor
		}
	}
	if lit {
		p.later.After(followEvery, p.follow)
	}
	if p.makeRoomForNotes(first, end) {
		p.page.reflow(p.page.Size().Width)
		p.fit(false)
	}
	p.redraw()
}

// makeRoomForNotes gives a row of its own to each note that is cut short, and reports whether there was one.
// The row stays while the record is on show, so that the lines don't jump as the game goes on.
func (p *Pane) makeRoomForNotes(first, end int) (grown bool) {
	for i := first; i < end; i++ {
		l := p.sheet.Lines[i]
		text, colour := p.noteOf(i)
		fits := l.Kind != rulesheet.Heading && fyne.MeasureText(text, kit.SmallText, fyne.TextStyle{}).Width <= p.page.blocks[i].noteBox().width
		if text != "" && !fits && !p.noteBelow[l.ID] && (colour != kit.ColorDim || l.Kind == rulesheet.Condition) {
			p.noteBelow[l.ID], grown = true, true
		}
	}
	return grown
}

func (p *Pane) flashes(l rulesheet.Line) bool {
	return time.Since(p.reportOf(l.Rule).flashed) < flashFor
}

// countsOf words how often a rule was heard and ran.
func (p *Pane) countsOf(l rulesheet.Line) (string, fyne.ThemeColorName) {
	r, known := p.reports[l.Rule.ID]
	switch {
	case l.Off:
		return "switched off", kit.ColorDim
	case !known:
		return "", kit.ColorDim
	case r.Heard > 0 && r.Ran == 0:
		return fmt.Sprintf("heard %d · ran 0", r.Heard), theme.ColorNameWarning
	}
	return fmt.Sprintf("heard %d · ran %d", r.Heard, r.Ran), kit.ColorDim
}

// noteOf returns a line's problem, or else what the game has to say of it.
func (p *Pane) noteOf(i int) (string, fyne.ThemeColorName) {
	l := p.sheet.Lines[i]
	if problem, has := p.problems[i]; has {
		return problem.Message, kit.SeverityColor(problem.Severity == content.Error)
	}
	if l.Rule == nil || l.Kind == rulesheet.Heading || l.Kind == rulesheet.Blank {
		return "", kit.ColorDim
	}
	paths, colour := []string{l.Path().String()}, kit.ColorDim
	if l.Kind == rulesheet.Event { // what holds a rule back stands on its line
		paths = append(paths, "/once", "/nth", "/cooldown")
	}
	var texts []string
	for _, path := range paths {
		if note := p.reportOf(l.Rule).Notes[path]; note.Text != "" {
			switch _, onRange := p.game.World(); { // these may be no fault of the rule
			case onRange && note.Trouble && path == "/nth":
				note = ruletrace.Note{Text: note.Text + ", since it counts afresh in each scene: try Crowd"}
			case onRange && note.Trouble && strings.HasPrefix(note.Text, ruletrace.FoundNobody):
				note.Text += ", but the range has only one sort of enemy: press Play to try it among others"
			}
			texts = append(texts, note.Text)
			if note.Trouble {
				colour = theme.ColorNameWarning
			}
		}
	}
	return strings.Join(texts, "; "), colour
}

// drawDebugger draws a heading's tools that stop, rewind and set off its rule. next hands out their boxes, from the right.
func (g *page) drawDebugger(i int, next func(width float32) box) {
	p, r := g.pane, g.pane.sheet.Lines[i].Rule
	run, about := func() { p.runNow(r) }, "Run now, on the test range"
	if p.game.Playing() {
		run, about = nil, "Run now is for the test range. Stop the game first"
	}
	g.tool(i, "Run now", about, theme.MediaPlayIcon(), kit.ColorDim, next(toolWidth), run)
	jump := func() { p.jumpBack(r) }
	if p.reportOf(r).Ran == 0 {
		jump = nil
	}
	g.tool(i, "Jump back", "Jump back to the last time that it ran", theme.MediaSkipPreviousIcon(), kit.ColorDim, next(toolWidth), jump)
	colour, tip := kit.ColorDim, "Pause when it runs"
	if p.game.PausesOn(p.traced(r)) {
		colour, tip = theme.ColorNameError, "It pauses when this runs"
	}
	g.tool(i, "Pause on", tip, theme.MediaPauseIcon(), colour, next(toolWidth), func() { p.toggleBreakpoint(r) })
}

// drawPause draws the button for a formula to pause at, on the right of a line.
func (g *page) drawPause(i int) {
	label, colour, b := "Pause when a formula is true…", kit.ColorDim, g.blocks[i]
	if formula, about := g.pane.game.PauseFormula(); formula != "" && about != nil {
		label, colour = about.Name()+" pauses it when "+formula, theme.ColorNameError
	}
	width := min(fyne.MeasureText(label, kit.SmallText, fyne.TextStyle{}).Width+2*margin, b.width/2)
	g.button(i, "Pause when", label, "", colour, box{b.width - margin - width, b.y, width, lineHeight}, g.pane.askForPause)
}

func (p *Pane) toggleBreakpoint(r *rulesheet.Rule) {
	p.game.PauseOnRule(p.traced(r), !p.game.PausesOn(p.traced(r)))
	p.redraw()
}

func (p *Pane) jumpBack(r *rulesheet.Rule) {
	p.game.JumpToLastRun(p.traced(r))
	p.follow()
}

func (p *Pane) runNow(r *rulesheet.Rule) {
	p.doc.TellIfFailed("It can't be run now", p.game.RunNow(p.traced(r)))
	p.follow()
}

// askForPause asks for the formula to pause at. That of a selected condition is suggested.
func (p *Pane) askForPause() {
	const example = "=self.health.share < 50%"
	r := p.sheet.Record()
	text, about := p.game.PauseFormula()
	if about != r {
		text = ""
	}
	if l := p.sheet.Current(); text == "" && l != nil && l.Kind == rulesheet.Condition {
		text = l.Cell.Value.Get("formula").Text()
	}
	entry, note := kit.NewEntry("Pause formula", example), kit.NewNote("The game or the range pauses each time that it becomes true. In it, self is any "+r.Name()+". It takes the place of any earlier formula.", 3)
	entry.Replaces = true
	entry.Put(text, example)
	use := func(formula string) bool {
		err := p.game.PauseWhen(formula, r)
		if err != nil {
			note.Set(prose.Sentence(err), theme.ColorNameError)
		}
		p.redraw()
		return err == nil
	}
	kit.Ask(p.doc.Canvas(), "Pause when a formula is true", kit.Column(6, entry, note), entry,
		kit.Answer{Label: "Don't pause", Do: func() bool { return use("") }}, kit.Answer{Label: "Cancel"}, kit.Answer{Label: "Pause then", Do: func() bool { return use(entry.Text) }})
}
