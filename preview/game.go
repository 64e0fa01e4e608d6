// Package preview runs a playtest of one stage: step it, change its speed, give
// it edited content, feed it a pointer and keys, and draw it into an image. It
// needs no window and no graphics card.
package preview

import (
	"cmp"
	"image"
	"time"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/game/play"
	"github.com/towersmith/towersmith/internal/game/rewind"
	"github.com/towersmith/towersmith/internal/game/sim"
	"github.com/towersmith/towersmith/internal/game/sound"
	"github.com/towersmith/towersmith/internal/lab/bot"
)

// TicksPerSecond is the game's fixed rate.
const TicksPerSecond = sim.TicksPerSecond

// Options say how a game is set up. The zero Options are valid.
type Options struct {
	// Seed decides every roll. The same content, seed and actions give the same game.
	Seed int64
	// Actions is the text of a file of the player's actions, or nil. A replay is such
	// a file with a start, which takes the place of Seed and FromWave.
	Actions []byte
	// Reseed keeps Seed, whatever a replay says.
	Reseed bool
	// ActionsName names that file in errors.
	ActionsName string
	// FromWave is the index of the wave to begin with. The player gets the gold
	// that the waves before it would have paid.
	FromWave int
	// Rewind keeps the game's past for GoTo, in at most 96 MiB.
	Rewind bool
	// Rules counts what each rule does, for Result.Rules. The game is the same, and a little slower.
	Rules bool
	// Headless skips the effects that only a picture shows, which is quicker.
	// They begin at the first call that draws or takes input.
	Headless bool
	// Bot is the skill of a bot that plays in Step and RunTo: "novice", "average" or
	// "expert", or "" for none. It plays beside Actions, but waits for a replay's end.
	Bot string
	// Sound is for a game that a person plays. Advance and the player's input are then
	// heard, in a program that has opened the sound device, as the editor has.
	Sound bool
}

// A Game is one running stage. It is not safe for concurrent use.
type Game struct {
	session *play.Session
	// recording is what Options.Actions held.
	recording sim.Replay
	traced    bool
	// bot plays botsGame, if there is a skill.
	skill    bot.Skill
	bot      *bot.Bot
	botsGame *rewind.History
}

// New starts a stage, or with "" the one that a replay names. It fails if there
// is no such stage or wave, if the actions can't be read or were recorded on another
// stage, or if project.Blockers has errors for the stage.
func New(project *content.Project, stage string, options Options) (*Game, error) {
	if options.Bot != "" {
		if _, err := bot.ParseSkill(options.Bot); err != nil {
			return nil, err
		}
	}
	var replay sim.Replay
	name := cmp.Or(options.ActionsName, "actions")
	if options.Actions != nil {
		var err error
		if replay, err = sim.ParseReplay(project.Schemas(), name, options.Actions); err != nil {
			return nil, err
		}
	}
	start, err := play.ReplaySetup(project, name, replay, sim.Setup{Stage: stage, Seed: options.Seed, Wave: options.FromWave}, options.Reseed)
	if err != nil {
		return nil, err
	}
	setup := play.Options{Setup: start, Script: replay.Actions, Recorded: replay.Started, Rewind: options.Rewind, Traced: options.Rules, Headless: options.Headless}
	if options.Sound {
		setup.Speakers = sound.Speakers
	}
	session, err := play.New(project, start.Stage, setup)
	if err != nil {
		return nil, err
	}
	return &Game{session: session, recording: replay, traced: options.Rules, skill: bot.Skill(options.Bot)}, nil
}

// Step plays one tick, paused or not. If cards are on offer, it takes the first, or the bot's pick.
func (g *Game) Step() {
	if g.skill != "" {
		if game := g.session.History(); game != g.botsGame { // it has been restarted
			g.bot, g.botsGame = bot.New(game, g.skill), game
		}
		g.bot.Act()
	}
	g.session.Step()
}

// RunTo plays on to a time in game seconds, or to the game's end if that is
// sooner. It takes cards as Step does, and returns Err.
func (g *Game) RunTo(seconds float64) error {
	for end := sim.TickAt(seconds); g.session.World().Tick < end && !g.Over(); {
		g.Step()
	}
	if until := g.recording.Until; until > 0 && g.session.World().Tick == sim.TickAt(until) { // a recording may end on an action
		g.session.History().CatchUp()
	}
	return g.Err()
}

// Advance plays the ticks that a frame of real time is worth at the present
// speed, unless paused. A game that can't keep up slows down. While Choosing,
// only the picture's effects move on.
func (g *Game) Advance(elapsed time.Duration) { g.session.Advance(elapsed) }

// Choosing reports whether cards are on offer, and wait for a click or a digit.
func (g *Game) Choosing() bool { return g.session.Choosing() }

// Silence stops the game's music, until the next Advance. Call it when done with a game that has Sound.
func (g *Game) Silence() { g.session.Silence() }

// Seconds returns the game time played.
func (g *Game) Seconds() float64 { return g.session.World().Time() }

// Over reports whether the game has been won, lost or stopped.
func (g *Game) Over() bool { return g.session.World().Over() }

// Err returns the limit that has stopped the game, or nil.
func (g *Game) Err() error { return g.session.World().Err }

// Paused reports whether Advance is held.
func (g *Game) Paused() bool { return g.session.Paused() }

// SetPaused holds or frees Advance.
func (g *Game) SetPaused(paused bool) { g.session.SetPaused(paused) }

// Speed returns game seconds per real second.
func (g *Game) Speed() float64 { return g.session.Speed() }

// SetSpeed sets game seconds per real second, held between 1/64 and 64.
func (g *Game) SetSpeed(speed float64) { g.session.SetSpeed(speed) }

// Restart begins the stage again, with the content that it was last given.
func (g *Game) Restart() { g.session.Restart() }

// Reload moves the game onto edited content between two ticks, and keeps its
// state. An edit that can't apply in place, such as one of a path or of a past
// wave, plays the player's actions again up to the same moment. On an error, the
// game goes on with the content that it had.
func (g *Game) Reload(project *content.Project) error { return g.session.Reload(project) }

// LeftOut returns the broken records that the game does without.
func (g *Game) LeftOut() []*content.Record {
	return append([]*content.Record(nil), g.session.World().Program.LeftOut...)
}

// Draw fills dst with the present moment, HUD included.
func (g *Game) Draw(dst *image.RGBA) { g.session.Paint(dst) }

// MovePointer puts the pointer on a pixel of the last picture drawn, counted
// from its top-left corner. A point off the picture takes the pointer away.
func (g *Game) MovePointer(p image.Point) { g.session.MovePointer(p) }

// Click presses the main button where the pointer is.
func (g *Game) Click() { g.session.Scene().Click() }

// MouseDown is Click with the button held until MouseUp, which keeps a weapon firing.
func (g *Game) MouseDown() { g.session.Scene().Press() }

// MouseUp lets the main button go.
func (g *Game) MouseUp() { g.session.Scene().Release() }

// KeyDown holds a key until KeyUp, which is how "W", "A", "S", "D" and the arrows
// steer. It does nothing else: give the key to PressKey as well.
func (g *Game) KeyDown(key string) { g.session.Scene().KeyDown(key) }

// KeyUp lets a key go.
func (g *Game) KeyUp(key string) { g.session.Scene().KeyUp(key) }

// ReleaseAll lets every key and the button go. Call it when the picture loses the focus.
func (g *Game) ReleaseAll() { g.session.Scene().ReleaseAll() }

// PressKey takes a key by its name: a digit, a capital letter, "Space",
// "Escape", "Enter", "Delete", "+", "-", "Left", "Right", "Up" or "Down". The second
// mouse button does what "Escape" does.
func (g *Game) PressKey(key string) { g.session.Scene().PressKey(key) }

// Zoom comes closer by some notches of a wheel, or with a negative number goes
// back, as far as the whole stage. The point under the pointer stays there.
func (g *Game) Zoom(notches float64) { g.session.Scene().Zoom(notches) }

// Hold picks an entity on the build bar, if it is there, so that a click builds it.
func (g *Game) Hold(entity string) { g.session.Scene().Hold(entity) }
