// Package stagepane is the middle of the window: the current stage as a canvas or
// as a running game, with the controls for playing it, or the test range.
package stagepane

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/editor/canvas"
	"github.com/towersmith/towersmith/internal/editor/job"
	"github.com/towersmith/towersmith/internal/editor/slicer"
	"github.com/towersmith/towersmith/internal/editor/ui/kit"
	"github.com/towersmith/towersmith/internal/editor/ui/thumb"
	"github.com/towersmith/towersmith/internal/game/play"
	"github.com/towersmith/towersmith/internal/game/sim"
	"github.com/towersmith/towersmith/internal/lab/testrange"
	"github.com/towersmith/towersmith/internal/project/compiled"
)

// Host is what the pane calls back.
type Host interface {
	GoTo(content.Problem)
	// ShowStage calls SetStage, and moves the selection along if it is on a stage.
	ShowStage(id string)
	// Typing reports whether the last edit was a keystroke in a field.
	Typing() bool
	// TakeTyping applies any text that still waits for Enter.
	TakeTyping()
	// BeforeGesture returns the project from before the drag or the typing under way, or nil.
	BeforeGesture() *content.Project
	canvas.Host
}

// A Pane shows one stage of a project.
type Pane struct {
	Object  fyne.CanvasObject
	Surface *Surface

	host    Host
	thumbs  *thumb.Maker
	project *content.Project
	stage   string
	// entity is the id of the selected entity, or "".
	entity string
	canvas *canvas.Editor
	// sheet is the selected sprite sheet, which is shown in place of the canvas, or nil.
	sheet  *content.Record
	slicer *slicer.Slicer
	// naming waits to ask for the name of the cells that a drag has picked.
	naming job.Latest
	// selected is the file of the library's selection.
	selected string
	trial    *rangeView
	running

	frames    *fyne.Animation
	lastFrame time.Time
	// stirred is when the designer last did anything here, and resting says that this was RestAfter ago.
	stirred time.Time
	resting bool
	// afterglow is how long the effects of a game that is over have left to play.
	afterglow time.Duration
	// keyboardOwed says that handOver must be tried again.
	keyboardOwed bool
	// covered says that something else is shown in the pane's place.
	covered bool

	toolbar
	tools  *tools
	body   *fyne.Container
	banner *kit.Pressable
	notice *kit.Text
}

// New makes a pane with no project.
func New(host Host, thumbs *thumb.Maker) *Pane {
	p := &Pane{host: host, thumbs: thumbs, notice: kit.NewText("")}
	p.canvas, p.slicer = canvas.New(host), slicer.New()
	p.Surface = newSurface(p.sync, p.stir)
	p.notice.Lines = 3
	wash := kit.NewBox(kit.ColorErrorWash, kit.Pad(10, 6, kit.Row(8, 1, kit.NewPicture(16).SetIcon(kit.SeverityIcon(true)), p.notice)))
	wash.Radius = kit.Radius
	p.banner = kit.NewPressable(kit.Flat, wash, nil)
	p.banner.ID = "Banner"
	// The banner floats, so that the game doesn't jump while a number is half typed.
	p.trial = newRangeView(p)
	p.tools = newTools(p)
	p.body = p.tools.around(container.NewStack(p.Surface, kit.Pad(24, 44, kit.Column(0, p.banner, p.trial.absence))))
	p.Object = p.withControls(p.body)
	return p
}

// Show presents edited content, or another selection. Selecting a stage makes
// it the current one. A running game takes the edits, and goes on.
func (p *Pane) Show(project *content.Project, selected *content.Record) {
	stage := p.stage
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
	p.trial.record = nil
	if testrange.RoleOf(selected) != testrange.NoRole {
		p.trial.record = selected
	}
	if moved && p.project != nil { // the window opens on the stage, though a record is selected
		p.trial.wanted = p.trial.record != nil && (p.trial.wanted || !p.usesSelection())
	}
	p.sheet = nil
	if selected != nil {
		p.selected = selected.File()
		if selected.Kind() == content.Sprites {
			p.sheet = selected
		}
	}
	p.project = project
	p.follow(selected, moved)
	if stage != p.stage || p.game == nil {
		p.stage = stage
		p.Stop()
		return
	}
	p.takeEdit()
}

// Stage returns the id of the current stage.
func (p *Pane) Stage() string { return p.stage }

// BeginOn says which stage the first Show is to take, if there is such a stage.
func (p *Pane) BeginOn(id string) { p.stage = id }

// SetStage makes another stage the current one.
func (p *Pane) SetStage(id string) {
	p.stage, p.trial.wanted = id, false
	p.Stop()
}

// Stop ends the game, and shows the canvas or the range.
func (p *Pane) Stop() {
	if p.game != nil {
		p.status.SetText("")
	}
	p.dropGame()
	if p.onRange() {
		p.trial.show()
		p.sync()
		return
	}
	stage := p.project.Lookup(content.Stages, p.stage)
	p.canvas.Show(p.project, stage)
	p.report("", nil)
	switch {
	case p.sheet != nil:
		p.slicer.Show(p.project, p.sheet)
		p.Surface.show(sheetSubject{Slicer: p.slicer, pane: p, began: time.Now()})
	case stage == nil:
		p.report("", errors.New("no stage"))
		p.Surface.show(inert{})
	default:
		p.Surface.show(canvasSubject{inert{}, p.canvas, p})
	}
	p.sync()
}

// report shows why the content can't be used, or that the selection is left out of it.
func (p *Pane) report(consequence string, err error) {
	var cause []content.Problem
	text := ""
	if blocked, ok := errors.AsType[*sim.BlockedError](err); ok {
		cause = blocked.Problems
	} else if err != nil {
		text = "There is no stage to play. Press + beside Stages in the library to make one."
	} else if r := p.leftOut(); r != nil {
		cause, consequence = p.project.Blockers(r), r.Name()+" has an error, so the game does without it, or keeps it as it was."
	}
	var onPress func()
	if len(cause) > 0 {
		first := cause[0]
		text = consequence + "\n" + first.Message
		if r := p.project.Record(first.File); r != nil {
			text = fmt.Sprintf("%s\n%s – %s", consequence, r.Name(), first.Message)
		}
		onPress = func() { p.host.GoTo(first) }
	}
	p.announce(text, onPress)
}

// leftOut returns a broken record that the game does without, the selected one first, or nil.
func (p *Pane) leftOut() *content.Record {
	if p.game == nil || len(p.game.World().Program.LeftOut) == 0 {
		return nil
	}
	all := p.game.World().Program.LeftOut
	return all[max(slices.Index(all, p.project.Record(p.selected)), 0)]
}

// announce shows the banner, or with no text hides it. onPress may be nil.
func (p *Pane) announce(text string, onPress func()) {
	p.banner.OnPress = onPress
	p.notice.SetText(text)
	kit.SetShown(p.banner, text != "")
}

// sync brings the picture, the toolbar and the clock in line with the game.
func (p *Pane) sync() {
	p.stirred, p.resting = time.Now(), false
	p.syncToolbar()
	p.followGame()
	p.trial.sync()
	p.tools.sync()
	kit.Relayout(p.body)
	kit.Relayout(p.tools.beside)
	p.Surface.raster.Refresh()
	p.afterglow = 1500 * time.Millisecond
	p.setRunning(p.game != nil && !p.game.Paused() || p.game == nil && p.sheet != nil && p.slicer.Animated() || p.trial.bench.Running())
}

// RestAfter is how long the range, or a sprite sheet, goes on moving for nobody. Only tests change it.
var RestAfter = 45 * time.Second

// stir is for a move of the pointer over the picture.
func (p *Pane) stir() {
	p.stirred = time.Now()
	if p.resting {
		p.sync()
	}
}

// setRunning starts or stops the frames. An animation is called once before each
// repaint, on the window's own thread, so frames can never queue up.
func (p *Pane) setRunning(running bool) {
	running = running && !p.covered
	if running && p.frames == nil {
		p.lastFrame = time.Now()
		p.frames = &fyne.Animation{Duration: time.Hour, RepeatCount: fyne.AnimationRepeatForever, Tick: func(float32) { p.frame() }}
		p.frames.Start()
	} else if !running && p.frames != nil {
		p.frames.Stop()
		p.frames = nil
	}
}

func (p *Pane) frame() {
	p.Surface.raster.Refresh()
	if p.frames == nil {
		return
	}
	elapsed := time.Since(p.lastFrame)
	p.lastFrame = p.lastFrame.Add(elapsed)
	if p.game == nil {
		p.trial.bench.Advance(elapsed)
		if time.Since(p.stirred) > RestAfter {
			p.resting = true
			p.setRunning(false)
			p.trial.sync()
		}
		return
	}
	if p.keyboardOwed {
		p.handOver()
	}
	p.game.Advance(elapsed)
	p.followGame()
	if p.game.World().Over() {
		p.afterglow -= elapsed
		p.setRunning(p.afterglow > 0)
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

// Close stops the frames for good.
func (p *Pane) Close() {
	p.dropGame()
	p.trial.bench.Stop()
	compiled.Forget()
	p.setRunning(false)
}
