package stagepane

import (
	"time"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/editor/controls"
	"github.com/towersmith/towersmith/internal/editor/ui/kit"
	"github.com/towersmith/towersmith/internal/game/play"
	"github.com/towersmith/towersmith/internal/game/sim"
	"github.com/towersmith/towersmith/internal/game/sound"
)

// running is the pane's game.
type running struct {
	// OnGame, if set, is called on each frame of a game, and whenever it begins, jumps or stops.
	OnGame func()

	game *play.Session
	// loaded is the content that the game was last given, and reload waits to give it a typed edit.
	loaded *content.Project
	reload errand
	// fromFile says that the game is a replay, which the playtest controls leave as it was recorded.
	fromFile bool
	// refusal is why the game didn't take loaded, or nil.
	refusal error
}

// Session returns the game on show, or nil.
func (p *Pane) Session() *play.Session { return p.game }

// GoTo pauses the game, and shows it as it was at a tick.
func (p *Pane) GoTo(tick int64) {
	if p.game != nil {
		p.game.SetPaused(true)
		p.game.GoTo(tick)
		p.sync()
	}
}

// Redraw paints the picture again, after a change to what its scene shows.
func (p *Pane) Redraw() { p.Surface.raster.Refresh() }

// followGame brings all that tells of the game up to date.
func (p *Pane) followGame() {
	if p.game != nil {
		p.holdToPlan()
		p.showTime()
	}
	if p.OnGame != nil {
		p.OnGame()
	}
}

// takeEdit gives the game the pane's content. A half-typed number must not
// reach it: 100 lives would lose it on the way, at 1.
func (p *Pane) takeEdit() {
	if !p.host.Typing() || !p.inKeystroke() {
		p.reloadGame()
		return
	}
	// Enter and leaving the field end the typing, and with it the wait.
	due := time.Now().Add(typingPause)
	p.reload.run(func() {
		if !p.host.Typing() || time.Now().After(due) {
			p.reloadGame()
		}
	})
}

// inKeystroke tells typing from whatever else changes a field that has the keyboard, such as the arrow keys.
func (p *Pane) inKeystroke() bool {
	on := kit.CanvasOf(p.Surface)
	if on == nil {
		return false
	}
	entry, inField := on.Focused().(*kit.Entry)
	return inField && entry.InKeystroke()
}

// typingPause is how long after a keystroke a running game takes the edit.
const typingPause = 450 * time.Millisecond

func (p *Pane) reloadGame() {
	p.reload.stop()
	if p.game == nil {
		return
	}
	if p.loaded != p.project {
		p.loaded, p.refusal = p.project, p.game.Reload(p.project)
	}
	p.report("The game goes on as it was.", p.refusal)
	p.sync()
}

// Play starts the current stage from its beginning, with the content as it is
// now. The selected entity is in hand, since whoever has just made a tower wants
// to see it fight.
func (p *Pane) Play() {
	p.PlayEmptyHanded()
	if p.game != nil {
		p.game.Scene().Hold(p.entity)
	}
}

// PlayEmptyHanded is Play with nothing picked on the build bar.
func (p *Pane) PlayEmptyHanded() { p.PlayFrom(p.Setup().Wave) }

// PlayFrom starts the current stage at a wave, by its index, and otherwise as the playtest controls say.
func (p *Pane) PlayFrom(wave int) {
	setup := p.Setup()
	setup.Wave = wave
	p.start(play.Options{Setup: setup}, false)
}

// PlayReplay makes a recording's stage the current one, and plays it.
func (p *Pane) PlayReplay(replay sim.Replay) {
	if replay.Started {
		p.host.ShowStage(replay.Stage)
	} else {
		replay.Seed = controls.UsualSeed
	}
	p.start(play.Options{Setup: replay.Setup, Script: replay.Actions}, true)
}

func (p *Pane) start(options play.Options, fromFile bool) {
	p.host.TakeTyping()
	// What the player did is a recording too: an action in its past must end it.
	options.Rewind, options.Recorded, options.Speakers = true, true, sound.Speakers
	game, err := play.New(p.project, p.stage, options)
	if err != nil {
		p.report("This stage can't be played yet.", err)
		return
	}
	if p.game != nil {
		game.SetSpeed(p.game.Speed())
	}
	p.dropGame()
	p.game, p.loaded, p.refusal = game, p.project, nil
	p.fromFile, p.replanned = fromFile, false
	p.Surface.show(gameSubject{game: game})
	p.report("", nil)
	p.handOver()
	p.sync()
}

func (p *Pane) dropGame() {
	if p.game != nil {
		p.game.Silence()
	}
	p.game = nil
	p.reload.stop()
}

// Playing reports whether a game is on show, paused or not.
func (p *Pane) Playing() bool { return p.game != nil }

// TogglePause holds or frees the game, or the test range.
func (p *Pane) TogglePause() {
	if p.game != nil {
		p.game.SetPaused(!p.game.Paused())
		p.handOver()
		p.sync()
	} else if p.onRange() {
		p.trial.bench.Paused = !p.trial.bench.Paused
		p.sync()
	}
}

// handOver gives the keyboard to a game that runs, so that W doesn't go on being typed into a field.
func (p *Pane) handOver() {
	if p.game.Paused() {
		return
	}
	// Straight from the welcome screen, the pane is on no canvas until it has been painted.
	p.keyboardOwed = kit.CanvasOf(p.Surface) == nil
	kit.Focus(p.Surface)
}

// Step pauses the game, and plays one tick, unless that would take a card for the player.
// Before an edit it only looks ahead, since playing would give up the rest of the timeline.
func (p *Pane) Step() {
	if p.game != nil && p.game.World().Program.Project != p.game.History().Project() {
		p.GoTo(p.game.World().Tick + 1)
	} else if p.game != nil {
		p.game.SetPaused(true)
		if !p.game.Choosing() {
			p.game.Step()
		}
		p.sync()
	}
}

// StepBack pauses the game, and shows it as it was one tick before.
func (p *Pane) StepBack() {
	if p.game != nil {
		p.GoTo(p.game.World().Tick - 1)
	}
}

// Restart plays the stage again from its start, with the last good content.
func (p *Pane) Restart() {
	p.reloadGame()
	if p.game != nil && p.replanned && p.refusal == nil && !p.fromFile {
		p.PlayEmptyHanded()
	} else if p.game != nil {
		p.game.Restart()
		p.game.SetPaused(false)
		p.handOver()
		p.sync()
	}
}
