// Package stagepane is the middle of the window: the current stage as a canvas or
// as a running game, with the controls for playing it, or the test range.
package stagepane

import (
	"errors"
	"slices"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/editor/canvas"
	"github.com/towersmith/towersmith/internal/editor/controls"
	"github.com/towersmith/towersmith/internal/editor/job"
	"github.com/towersmith/towersmith/internal/editor/slicer"
	"github.com/towersmith/towersmith/internal/editor/ui/document"
	"github.com/towersmith/towersmith/internal/editor/ui/kit"
	"github.com/towersmith/towersmith/internal/game/measure"
	"github.com/towersmith/towersmith/internal/game/play"
	"github.com/towersmith/towersmith/internal/game/sim"
	"github.com/towersmith/towersmith/internal/game/view"
	"github.com/towersmith/towersmith/internal/project/compiled"
)

// A Pane shows one stage of a project.
type Pane struct {
	Object  fyne.CanvasObject
	Surface *Surface
	// Side is for the inspector's column, and is hidden unless a tool that paints is in hand.
	Side fyne.CanvasObject
	// OnRoom is called when Side, or Alone, may have changed.
	OnRoom func()
	// OnCast, if set, is told who the designer has put on the test range with a record.
	OnCast func(file string, cast measure.Choice)

	doc *document.Document
	// goTo takes the designer to a problem.
	goTo    func(content.Problem)
	project *content.Project
	// entity is the id of the selected entity, or "".
	entity string
	canvas *canvas.Editor
	// sheet is the selected sprite sheet or terrain, which is shown in place of the canvas, or nil.
	sheet   *content.Record
	slicer  *slicer.Slicer
	marking *marking
	// slicing says that the sheet has been asked for in place of a game too.
	slicing bool
	// naming waits to ask for the name of the cells that a drag has picked.
	naming job.Latest
	// selected is the file of the library's selection.
	selected  string
	testRange *rangeView
	debugger  *debugger
	playback

	frames    frameCallback
	lastFrame time.Time
	// lastInput is when the designer last did anything here, and idle says that this was IdleAfter ago.
	lastInput time.Time
	idle      bool
	// effectsLeft is how long the effects of a game that is over have left to play.
	effectsLeft time.Duration
	// theme is the selected one, unless the current stage shows it off itself.
	theme     *content.Record
	themeView *view.View
	// covered says that something else is shown in the pane's place.
	covered bool
	// small says that it shares its room, and so hides its figures and tools. alone says that it has the whole window.
	small, alone bool
	figures      fyne.CanvasObject

	toolbar    *toolbar
	playtests  *playtests
	timeline   *timeline
	waitingBar *waitingBar
	tools      *tools
	banner     *banner
	// readout tells what is under the pointer, and what a click would do.
	readout    *kit.Text
	readoutBox *kit.Box
	// foot lies over the picture's lower edge. body is the picture with the range's bar and figures, and whole adds the toolbar and the timeline.
	foot, body, whole *fyne.Container
	rangeBar          fyne.CanvasObject
}

// New makes a pane that follows a document.
func New(doc *document.Document, goTo func(content.Problem)) *Pane {
	p := &Pane{doc: doc, goTo: goTo, canvas: canvas.New(doc), slicer: slicer.New(), OnRoom: func() {}}
	p.playback = playback{pane: p}
	p.debugger, p.marking = newDebugger(p), newMarking(p)
	p.Surface = newSurface(func() {
		doc.Unpick()
		p.sync()
	}, p.wake)
	p.banner, p.playtests, p.timeline, p.testRange = newBanner(p), newPlaytests(p), newTimeline(p), newRangeView(p)
	p.tools, p.waitingBar = newTools(p), newWaitingBar(p)
	p.toolbar, p.Side = newToolbar(p), p.tools.side
	p.readout = kit.NewNote("", 1)
	p.readoutBox = kit.NewBox(kit.ColorPanel, kit.Pad(8, 2, p.readout))
	p.readoutBox.Hide()
	p.figures = container.NewStack(p.testRange.figuresBox)
	p.foot = kit.Arrange(nil, p.placeFoot, p.readoutBox, p.tools.options)
	p.rangeBar = kit.Column(0, kit.NewBox(kit.ColorPanel, kit.Pad(5, 3, p.testRange.line)), kit.Rule())
	picture := container.NewStack(p.Surface, p.foot, kit.Pad(24, 32, kit.Column(0, p.debugger.notice)), kit.Pad(24, 44, kit.Column(0, p.banner.object, p.testRange.noSceneNote)))
	p.body = kit.Frame(p.rangeBar, picture, p.figures)
	p.whole = kit.Frame(p.toolbar.object, p.body, kit.Column(0, p.timeline.strip, p.waitingBar.object))
	p.Object = p.whole
	doc.Subscribe(document.Renamed, p.followRename)
	doc.Subscribe(document.Redraw, p.show)
	doc.Subscribe(document.Reselected, p.reselect)
	doc.Subscribe(document.Closed, p.close)
	return p
}

// show presents edited content, or another selection. Selecting a stage makes
// it the current one. A running game takes the edits, and goes on.
func (p *Pane) show() {
	if p.doc.View == document.SheetView {
		return
	}
	project, selected, stage := p.doc.Project(), p.doc.Record(), p.doc.Stage()
	if selected != nil && selected.Kind() == content.Stages && !selected.Trait() {
		stage = selected.ID()
	} else if r := project.Lookup(content.Stages, stage); r == nil || r.Trait() {
		stage = play.FirstStage(project)
	}
	p.entity = ""
	if selected != nil && selected.Kind().IsEntity() {
		p.entity = selected.ID()
	}
	moved := selected != nil && selected.File() != p.selected
	p.testRange.follow(project, selected)
	if moved && p.project != nil { // the window opens on the stage, though a record is selected
		p.testRange.wanted = p.testRange.record != nil && (p.testRange.wanted || !p.usesSelection())
	}
	p.sheet = nil
	if selected != nil {
		p.selected = selected.File()
		if selected.Kind() == content.Sprites || selected.Kind() == content.Terrains {
			p.sheet = selected
		}
	}
	p.theme = unseenTheme(project, selected, stage)
	p.project, p.slicing = project, p.slicing && p.sheet != nil
	p.followSelection(selected, moved)
	p.turnTo(stage)
}

// followRename keeps the games, the playtest settings and the current stage as they are, under a new name.
func (p *Pane) followRename() {
	to := &controls.Renamer{Renaming: p.doc.Renamed, Before: p.doc.Earlier, After: p.doc.Project()}
	for _, r := range []*run{&p.run, &p.waiting} {
		if r.game != nil && r.game.Rename(to) == nil { // or else it takes the rename as any other edit
			r.loaded = r.game.History().Project()
		}
	}
	plans := map[string]controls.Plan{}
	for stage, plan := range p.playtests.plans {
		plan.Setup = to.Setup(plan.Setup)
		plans[to.ID(content.Stages, stage)] = plan
	}
	p.playtests.plans, p.playtests.spawned = plans, to.ID(content.Enemies, p.playtests.spawned)
	p.debugger.breakpoints.Rename(to.ID)
	p.doc.SetStage(to.ID(content.Stages, p.doc.Stage()))
}

// ShowStage makes another stage the current one, and moves the selection along if it is on a stage.
func (p *Pane) ShowStage(id string) {
	p.testRange.wanted, p.slicing = false, false
	p.turnTo(id)
	if r := p.doc.Record(); r != nil && (r.Kind() == content.Stages || p.theme != nil || r == p.sheet) {
		p.doc.Select(p.project.Lookup(content.Stages, id).File())
	}
}

// Stop ends the game, and shows the canvas or the range.
func (p *Pane) Stop() {
	p.dropGame()
	if p.onRange() {
		p.testRange.show()
		p.sync()
		return
	}
	stage := p.project.Lookup(content.Stages, p.doc.Stage())
	p.canvas.Show(p.project, stage)
	p.banner.report("", nil)
	switch {
	case p.marking.shown():
		p.marking.Show(p.project, p.sheet)
		p.Surface.show(p.marking)
	case p.sheet != nil:
		p.slicer.Show(p.project, p.sheet)
		p.Surface.show(sheetMode{Slicer: p.slicer, pane: p, began: time.Now()})
	case p.theme != nil:
		p.showTheme()
	case stage == nil:
		p.banner.report("", errors.New("no stage"))
		p.Surface.show(baseMode{})
	default:
		p.Surface.show(canvasMode{baseMode{}, p.canvas, p})
	}
	p.sync()
}

// sync brings the picture, the toolbar and the clock in line with the game.
func (p *Pane) sync() {
	p.lastInput, p.idle = time.Now(), false
	p.debugger.sync()
	p.timeline.sync()
	p.waitingBar.sync()
	p.followGame()
	p.testRange.sync()
	p.tools.sync()
	p.marking.sync()
	p.toolbar.sync()
	kit.SetShown(p.rangeBar, p.onRange())
	kit.Relayout(p.body)
	p.showReadout()
	p.OnRoom()
	p.Surface.raster.Refresh()
	p.effectsLeft = 1500 * time.Millisecond
	p.setRunning(p.game != nil && !p.game.Paused() || p.game == nil && p.sheet != nil && !p.marking.shown() && p.slicer.Animated() || p.testRange.runner.Running())
}

// IdleAfter is how long the range, or a sprite sheet, keeps moving with no input. Only tests change it.
var IdleAfter = 45 * time.Second

// wake restarts what has come to rest, when the pointer moves over the picture.
func (p *Pane) wake() {
	p.lastInput = time.Now()
	if p.idle {
		p.sync()
	}
}

// setRunning starts or stops the frames.
func (p *Pane) setRunning(running bool) {
	if !running || p.covered {
		p.frames.stop()
	} else if !p.frames.pending() {
		p.lastFrame = time.Now()
		p.frames.run(p.frame)
	}
}

func (p *Pane) frame() {
	p.Surface.raster.Refresh()
	elapsed := time.Since(p.lastFrame)
	p.lastFrame = p.lastFrame.Add(elapsed)
	world, _ := p.World()
	p.debugger.breakpoints.Follow(world)
	if p.game == nil {
		// It rests by the scene's own clock, so that even on a slow machine its rules have been through all of it.
		p.lastInput = p.lastInput.Add(p.testRange.runner.Advance(elapsed))
		p.doc.Announce(document.Range)
		if p.debugger.met != nil {
			p.sync()
		} else if time.Since(p.lastInput) > IdleAfter {
			p.idle = true
			p.setRunning(false)
			p.testRange.sync()
		}
		return
	}
	if p.focusPending {
		p.focusGame()
	}
	if kit.InDialog(p.doc.Canvas()) { // nobody can play behind one
		return
	}
	p.game.Advance(elapsed)
	p.followGame()
	if p.debugger.met != nil {
		p.sync()
	} else if p.game.World().Over() {
		p.effectsLeft -= elapsed
		p.setRunning(p.effectsLeft > 0)
	}
}

// SetCovered pauses a game, and stops the frames, while something else is shown in the pane's place.
func (p *Pane) SetCovered(covered bool) {
	p.covered, p.Surface.covered = covered, covered
	if covered && p.game != nil && !p.game.Paused() {
		p.TogglePause()
	}
	if p.project != nil {
		p.sync()
	}
}

// close ends the game and all background work.
func (p *Pane) close() {
	p.dropGame()
	p.testRange.runner.Stop()
	p.naming.Cancel()
	compiled.Forget()
	p.setRunning(false)
}

// Redraw paints the picture again, after a change to what its scene shows.
func (p *Pane) Redraw() { p.Surface.raster.Refresh() }

// World returns the game on show, or nil, and whether that is the test range's.
func (p *Pane) World() (world *sim.World, onRange bool) {
	switch {
	case p.game != nil:
		return p.game.World(), false
	case p.onRange():
		return p.testRange.runner.World(), true
	default:
		return nil, false
	}
}

// onRange reports whether the test range is on show.
func (p *Pane) onRange() bool {
	return p.game == nil && p.testRange.wanted && p.testRange.record != nil
}

// showRange switches between the range and the canvas. During a game, it takes effect when the game stops.
func (p *Pane) showRange(wanted bool) {
	if p.testRange.wanted != wanted {
		p.testRange.wanted = wanted
		if p.game == nil {
			p.Stop()
		}
	}
}

// reselect is for a click on the record that is selected already, which asks for its range too.
func (p *Pane) reselect() {
	if p.doc.View != document.SheetView && p.testRange.record != nil && !p.usesSelection() {
		p.showRange(true)
	}
}

// putRecord shows a record in a Select, or if that is nil a dim label.
func (p *Pane) putRecord(s kit.Select, r *content.Record, otherwise string) {
	if r == nil {
		s.Put(nil, otherwise, kit.ColorDim)
		return
	}
	s.Put(p.doc.Thumbs.Record(r, 40), r.Name(), theme.ColorNameForeground)
}

// playable lists the records of a kind that are not traits.
func (p *Pane) playable(kind content.Kind) []*content.Record {
	return slices.DeleteFunc(slices.Clone(p.project.Records(kind)), (*content.Record).Trait)
}
