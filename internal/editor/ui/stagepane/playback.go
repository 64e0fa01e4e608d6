package stagepane

import (
	"time"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/editor/controls"
	"github.com/towersmith/towersmith/internal/editor/ui/document"
	"github.com/towersmith/towersmith/internal/editor/ui/kit"
	"github.com/towersmith/towersmith/internal/game/play"
	"github.com/towersmith/towersmith/internal/game/sim"
	"github.com/towersmith/towersmith/internal/game/sound"
)

// A playback is the pane's running game, and the commands that start, pause and step it.
type playback struct {
	pane *Pane
	run
	// waiting is the game of a stage that the designer has turned away from.
	waiting run
	// reload waits to give the game a typed edit.
	reload frameCallback
	// focusPending says that focusGame must be tried again.
	focusPending bool
}

// A run is one game, or with a nil game none.
type run struct {
	game *play.Session
	// loaded is the content that the game was last given, and reloadErr why it didn't take that, or nil.
	loaded    *content.Project
	reloadErr error
	// fromFile says that the game is a replay, which the playtest controls leave as it was recorded.
	fromFile bool
	// planChanged says that the game began before its stage's start was last changed.
	planChanged bool
}

func (r run) stage() string { return r.game.History().Setup().Stage }

// turnTo makes a stage the current one. The game of another waits, paused, until its stage is current again.
// So does any game while a sprite sheet is being cut.
func (g *playback) turnTo(stage string) {
	if g.game != nil && (g.stage() != stage || g.pane.slicing) {
		g.game.SetPaused(true)
		g.waiting = g.run
		g.dropGame()
	}
	if g.Waiting() && g.waiting.stage() == stage && !g.pane.slicing {
		g.run, g.waiting = g.waiting, run{}
		g.pane.Surface.show(gameMode{game: g.game})
	}
	if r := g.pane.project.Lookup(content.Stages, stage); r != nil && stage != g.pane.doc.Stage() {
		g.pane.resetTool(r)
	}
	g.pane.doc.SetStage(stage)
	if g.game == nil {
		g.pane.Stop()
	} else {
		g.applyEdit()
	}
}

// Session returns the game on show, or nil.
func (g *playback) Session() *play.Session { return g.game }

// GoTo pauses the game, and shows it as it was at a tick.
func (g *playback) GoTo(tick int64) {
	if g.game != nil {
		g.game.SetPaused(true)
		g.game.GoTo(tick)
		g.pane.sync()
	}
}

// followGame brings the controls, and whoever has subscribed, up to date with the game.
func (g *playback) followGame() {
	if g.game != nil {
		g.pane.playtests.enforcePlan()
		g.pane.timeline.showTime()
	}
	g.pane.doc.Announce(document.Game)
}

// applyEdit gives the game the pane's content. A half-typed number must not
// reach it: 100 lives would lose it on the way, at 1.
func (g *playback) applyEdit() {
	if !g.pane.doc.Typing() || !g.inKeystroke() {
		g.reloadGame()
		return
	}
	// Enter and leaving the field end the typing, and with it the wait.
	due := time.Now().Add(typingPause)
	g.reload.run(func() {
		if !g.pane.doc.Typing() || time.Now().After(due) {
			g.reloadGame()
		}
	})
}

// inKeystroke tells typing from whatever else changes a field that has the keyboard, such as the arrow keys.
func (g *playback) inKeystroke() bool {
	entry, inField := g.pane.doc.Canvas().Focused().(*kit.Entry)
	return inField && entry.InKeystroke()
}

// typingPause is how long after a keystroke a running game takes the edit.
const typingPause = 450 * time.Millisecond

func (g *playback) reloadGame() {
	g.reload.stop()
	if g.game == nil {
		return
	}
	if g.loaded != g.pane.project {
		g.loaded, g.reloadErr = g.pane.project, g.game.Reload(g.pane.project)
	}
	g.pane.banner.report("The game goes on as it was.", g.reloadErr)
	g.pane.sync()
}

// Play starts the current stage from its beginning, with the content as it is
// now. The selected entity is in hand, since whoever has just made a tower wants
// to see it fight.
func (g *playback) Play() {
	g.PlayEmptyHanded()
	if g.game != nil {
		g.game.Scene().Hold(g.pane.entity)
	}
}

// PlayEmptyHanded is Play with nothing picked on the build bar.
func (g *playback) PlayEmptyHanded() { g.PlayFrom(g.pane.playtests.plan().Wave) }

// PlayFrom starts the current stage at a wave, by its index, and otherwise as the playtest controls say.
func (g *playback) PlayFrom(wave int) {
	setup := g.pane.playtests.plan().Setup
	setup.Wave = wave
	g.start(play.Options{Setup: setup}, false)
}

// PlayReplay makes a recording's stage the current one, and plays it.
func (g *playback) PlayReplay(replay sim.Replay) {
	if replay.Started {
		g.pane.ShowStage(replay.Stage)
	} else {
		replay.Seed = controls.UsualSeed
	}
	g.start(play.Options{Setup: replay.Setup, Script: replay.Actions}, true)
}

func (g *playback) start(options play.Options, fromFile bool) {
	g.pane.doc.TakeTyping()
	g.pane.doc.Unpick()
	// Recorded lets an action in the past cut off what was done after it.
	options.Rewind, options.Recorded, options.Traced, options.Speakers = true, true, true, sound.Speakers
	options.Halts = g.pane.debugger.halts
	game, err := play.New(g.pane.project, g.pane.doc.Stage(), options)
	if err != nil {
		g.pane.banner.report("This stage can't be played yet.", err)
		return
	}
	if g.game != nil {
		game.SetSpeed(g.game.Speed())
	}
	g.dropGame()
	g.run, g.waiting, g.pane.slicing = run{game: game, loaded: g.pane.project, fromFile: fromFile}, run{}, false
	g.pane.Surface.show(gameMode{game: game})
	g.pane.banner.report("", nil)
	g.focusGame()
	g.pane.sync()
}

func (g *playback) dropGame() {
	if g.game != nil {
		g.game.Silence()
	}
	g.run = run{}
	g.reload.stop()
}

// Playing reports whether a game is on show, paused or not.
func (g *playback) Playing() bool { return g.game != nil }

// Waiting reports whether a game waits out of sight.
func (g *playback) Waiting() bool { return g.waiting.game != nil }

// TogglePause holds or frees the game, or the test range.
func (g *playback) TogglePause() {
	if g.game != nil {
		g.game.SetPaused(!g.game.Paused())
		g.focusGame()
		g.pane.sync()
	} else if g.pane.onRange() {
		g.pane.testRange.runner.Paused = !g.pane.testRange.runner.Paused
		g.pane.sync()
	}
}

// focusGame gives the keyboard to a game that runs, so that W doesn't go on being typed into a field.
func (g *playback) focusGame() {
	if g.game.Paused() {
		return
	}
	// Straight from the welcome screen, the pane is on no canvas until it has been painted.
	g.focusPending = kit.CanvasOf(g.pane.Surface) == nil
	kit.Focus(g.pane.Surface)
}

// Step pauses the game, and plays one tick, unless that would take a card for the player.
// In a game that is rewound to before an edit it only seeks, since playing would cut off the rest of the timeline.
func (g *playback) Step() {
	switch {
	case g.game == nil:
	case g.game.World().Program.Project != g.game.History().Project():
		g.GoTo(g.game.World().Tick + 1)
	default:
		g.game.SetPaused(true)
		if !g.game.Choosing() {
			g.game.Step()
		}
		g.pane.sync()
	}
}

// StepBack pauses the game, and shows it as it was one tick before.
func (g *playback) StepBack() {
	if g.game != nil {
		g.GoTo(g.game.World().Tick - 1)
	}
}

// Restart plays the stage again from its start, with the last good content.
func (g *playback) Restart() {
	g.reloadGame()
	if g.game != nil && g.planChanged && g.reloadErr == nil && !g.fromFile {
		g.PlayEmptyHanded()
	} else if g.game != nil {
		g.game.Restart()
		g.game.SetPaused(false)
		g.focusGame()
		g.pane.sync()
	}
}
