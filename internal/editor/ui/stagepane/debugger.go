package stagepane

import (
	"errors"
	"fmt"

	"fyne.io/fyne/v2"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/editor/ui/document"
	"github.com/towersmith/towersmith/internal/editor/ui/kit"
	"github.com/towersmith/towersmith/internal/game/measure"
	"github.com/towersmith/towersmith/internal/game/play"
	"github.com/towersmith/towersmith/internal/game/sim"
	"github.com/towersmith/towersmith/internal/lab/inspect"
	"github.com/towersmith/towersmith/internal/lab/ruletrace"
)

// A debugger pauses the game or the range at breakpoints, says so over the picture, and sets rules off by hand.
type debugger struct {
	pane        *Pane
	breakpoints ruletrace.Breakpoints
	// met is the breakpoint that has paused what is on show, or nil, and at the moment that it did.
	met *ruletrace.Break
	at  moment
	// awaited is the rule to run once the range has its scene, or nil.
	awaited *ruletrace.Rule

	notice fyne.CanvasObject
	line   *fyne.Container
	reason *kit.Text
}

// A moment is a tick of a game, or with no game of a record's range. An edit leaves it as it is.
type moment struct {
	game *play.Session
	file string
	tick int64
}

func newDebugger(p *Pane) *debugger {
	d := &debugger{pane: p, reason: kit.NewText("").Tight()}
	goOn := kit.NewButton(kit.Primary, nil, "Go on", p.TogglePause)
	forget := kit.NewButton(kit.Plain, nil, "Don't pause for this", func() {
		if d.met != nil {
			d.met.Clear()
			p.TogglePause()
		}
	})
	d.line = kit.Row(8, 0, d.reason, goOn, forget)
	box := kit.NewBox(kit.ColorPanel, kit.Pad(10, 4, d.line))
	box.Radius = kit.Radius
	d.notice = box
	d.notice.Hide()
	return d
}

// halts is asked after each tick of the game and of the range.
func (d *debugger) halts(w *sim.World) bool {
	met := d.breakpoints.Check(w)
	if met != nil {
		d.met, d.at = met, d.now()
	}
	return met != nil
}

func (d *debugger) now() moment {
	switch w, onRange := d.pane.World(); {
	case w == nil:
		return moment{}
	case onRange:
		return moment{file: d.pane.testRange.runner.File(), tick: w.Tick}
	default:
		return moment{game: d.pane.game, tick: w.Tick}
	}
}

// sync drops the reason for a pause once that is over, and runs a rule that has waited for its scene.
func (d *debugger) sync() {
	p, runner := d.pane, d.pane.testRange.runner
	if r := d.awaited; r != nil && (!p.onRange() || !runner.Busy()) {
		d.awaited = nil
		if p.onRange() {
			p.doc.TellIfFailed("It can't be run now", d.run(*r))
		}
	}
	if now := d.now(); d.met != nil && (now != d.at || p.game != nil && !p.game.Paused() || p.game == nil && !runner.Paused) {
		if d.at.game == nil && now.file != d.at.file { // another record's range must not begin paused, with no reason given
			runner.Paused = false
		}
		d.met = nil
	}
	if text := p.PausedBecause(); text != d.reason.Text() {
		d.reason.SetText(text)
		kit.SetShown(d.notice, text != "")
		kit.Relayout(d.line)
	}
}

func (d *debugger) run(r ruletrace.Rule) error {
	runner := d.pane.testRange.runner
	if runner.Err != nil {
		return errors.New(measure.Explain(d.pane.testRange.record, runner.Err))
	}
	return runner.RunNow(r)
}

// PauseOnRule has the game and the range pause on each tick in which a rule runs, or no longer.
func (p *Pane) PauseOnRule(r ruletrace.Rule, on bool) {
	p.debugger.breakpoints.Set(p.doc.Project(), r, on)
	p.wake()
}

// PausesOn reports whether they do.
func (p *Pane) PausesOn(r ruletrace.Rule) bool { return p.debugger.breakpoints.Has(p.doc.Project(), r) }

// PauseWhen has them pause whenever a formula becomes true, with any entity of a record as self, or for a stage or a card the game. "" ends that.
func (p *Pane) PauseWhen(formula string, r *content.Record) error {
	p.wake()
	return p.debugger.breakpoints.SetFormula(p.doc.Project(), r, formula)
}

// PauseFormula returns the formula that they pause at, or "", and the record that it is about, which may be gone.
func (p *Pane) PauseFormula() (formula string, about *content.Record) {
	return p.debugger.breakpoints.Formula(), p.debugger.breakpoints.About(p.doc.Project())
}

// PausedBecause names the breakpoint that has paused what is on show, or returns "".
func (p *Pane) PausedBecause() string {
	switch met := p.debugger.met; {
	case met == nil:
		return ""
	case met.Rule != nil:
		return "Paused: " + inspect.RuleName(p.doc.Project(), met.Rule) + " ran"
	default:
		return "Paused: " + met.Why
	}
}

// JumpToLastRun pauses just after a rule last ran, or if that is on show, after the run before. It reports whether there was one.
func (p *Pane) JumpToLastRun(r ruletrace.Rule) bool {
	if p.game == nil {
		if !p.onRange() || !p.testRange.runner.GoToLastRun(r) {
			return false
		}
		p.testRange.runner.Paused = true
		p.sync()
		p.doc.Announce(document.Range)
		return true
	}
	first, _ := p.game.History().Span()
	tick := ruletrace.LastRan(p.game.World(), r)
	if tick < first {
		return false
	}
	if p.game.Paused() && tick == p.game.World().Tick-1 {
		p.game.GoTo(tick)
		if earlier := ruletrace.LastRan(p.game.World(), r); earlier >= first && earlier < tick {
			tick = earlier
		}
	}
	p.GoTo(tick + 1)
	return true
}

// RunNow sets a rule of the selected record off on the range, whatever its event and its conditions. It shows the range if need be.
func (p *Pane) RunNow(r ruletrace.Rule) error {
	switch {
	case r.Value.Get("off").Bool():
		return errors.New("the rule is switched off")
	case p.testRange.record == nil:
		return fmt.Errorf("%s has no test range. Press Play to see its rules run", r.Record.Name())
	case p.game != nil:
		return errors.New("a rule is set off on the test range, and a game is on show. Stop the game first")
	}
	p.showRange(true)
	var err error
	if p.testRange.runner.Busy() {
		p.debugger.awaited = &r
	} else {
		err = p.debugger.run(r)
	}
	p.sync()
	p.doc.Announce(document.Range)
	return err
}
