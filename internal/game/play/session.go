// Package play runs one game for a person: its clock, its scene, and what
// happens when its content changes. The editor's pane and package preview are
// each a [Session]. The finished game is a [Campaign], which adds menus and progress.
package play

import (
	"cmp"
	"image"
	"time"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/format/xslices"
	"github.com/towersmith/towersmith/internal/game/art"
	"github.com/towersmith/towersmith/internal/game/draw"
	"github.com/towersmith/towersmith/internal/game/paint/soft"
	"github.com/towersmith/towersmith/internal/game/rewind"
	"github.com/towersmith/towersmith/internal/game/scene"
	"github.com/towersmith/towersmith/internal/game/sim"
	"github.com/towersmith/towersmith/internal/game/sound"
)

// Options say how a session is set up.
type Options struct {
	// Setup is how each game of the session begins. Its Stage is not read.
	sim.Setup
	// Script is done in every game of the session, before the player's own actions.
	Script []sim.Action
	// Recorded makes the Script a recording, which ends where the player takes over.
	Recorded bool
	// Rewind keeps the past, for GoTo.
	Rewind bool
	// Traced has the game count what its rules do.
	Traced bool
	// Halts, which may be nil, is asked after each tick of Advance whether to pause.
	Halts func(*sim.World) bool
	// Headless leaves out the scene until it is first asked for.
	Headless bool
	// Speakers play what happens in Advance, and what the player does. Nil is silence.
	Speakers Speakers
}

// A Session is not safe for concurrent use.
type Session struct {
	options Options
	project *content.Project
	history *rewind.History
	// world is the history's, as the scene knows it.
	world   *sim.World
	scene   *scene.Scene
	painter soft.Painter
	// campaign is what the game is a part of, or nil.
	campaign *Campaign
	audio

	// endedAhead says, of a game that has been rewound, that it was won or lost at its furthest tick.
	endedAhead bool

	paused bool
	speed  float64
	// tickDebt is the part of a tick that the clock is ahead of the game.
	tickDebt float64
}

// New starts a stage. Its errors are those of sim.Compile and sim.Setup.Check.
func New(project *content.Project, stage string, options Options) (*Session, error) {
	s := &Session{options: options, project: project, speed: 1}
	s.speakers = cmp.Or[Speakers](options.Speakers, &sound.Mixer{}) // no device reads a new mixer
	if err := s.start(stage); err != nil {
		return nil, err
	}
	if err := options.Check(s.world.Program); err != nil {
		return nil, err
	}
	if !options.Headless {
		s.Scene()
	}
	return s, nil
}

// World returns the game as it stands. A restart or a reload may replace it.
func (s *Session) World() *sim.World { return s.world }

// Scene returns the game's picture and input.
func (s *Session) Scene() *scene.Scene {
	if s.scene == nil {
		s.scene = scene.New(s.world, s, art.NewCache())
	}
	return s.scene
}

// Paint fills dst, in software, with the present moment and its HUD.
func (s *Session) Paint(dst *image.RGBA) {
	if size := dst.Rect.Size(); size.X > 0 && size.Y > 0 {
		s.painter.Paint(dst, s.Scene().Draw(size.X, size.Y))
	}
}

// MovePointer puts the pointer on a pixel of the last picture. A point off the picture takes it away.
func (s *Session) MovePointer(p image.Point) {
	s.Scene().MovePointer(draw.Point{X: float32(p.X), Y: float32(p.Y)})
}

// History returns the game's past, to be read. A restart replaces it.
func (s *Session) History() *rewind.History { return s.history }

func (s *Session) start(stage string) error {
	setup, options := s.options.Setup, rewind.Options{Scripted: !s.options.Recorded, Traced: s.options.Traced}
	setup.Stage = stage
	if s.options.Rewind {
		options.Budget = rewind.Budget
	}
	h, err := rewind.New(s.project, setup, s.options.Script, options)
	if err != nil {
		return err
	}
	s.history, s.tickDebt = h, 0
	s.show()
	return nil
}

// show moves the scene to a world that has been replaced, or has jumped.
func (s *Session) show() {
	s.world = s.history.World()
	s.heardEnd = s.world.Over()
	if s.scene != nil {
		s.scene.Show(s.world)
	}
}

// follow calls show if the history has replaced its world, by playing again from the start.
func (s *Session) follow() {
	if s.world != s.history.World() {
		s.show()
	}
}

// Restart begins the stage again, with the present content.
func (s *Session) Restart() { _ = s.start(s.world.Program.ID) } // that content has compiled before

// Reload moves the game onto edited content: in place, or if what has happened
// would have gone otherwise, by playing the actions again up to the same moment.
// On an error the game goes on as it was.
func (s *Session) Reload(project *content.Project) error {
	if err := s.history.Reload(project); err != nil {
		return err
	}
	s.project = project
	s.follow()
	return nil
}

// Rename moves the game and its past onto a new name. On an error it stays as it was.
func (s *Session) Rename(to rewind.Renamer) error {
	h, err := s.history.Renamed(to)
	if err != nil {
		return err
	}
	s.history, s.world, s.project, s.options.Setup = h, h.World(), h.Project(), h.Setup()
	s.options.Script = xslices.Map(s.options.Script, func(a sim.Action) sim.Action { return to.Action(s.world, a) })
	s.Scene().Continue(s.world, func(id string) string { return to.Action(s.world, sim.Action{Entity: id}).Entity })
	return nil
}

// GoTo shows the game as it was at a tick, held within the history's Span.
func (s *Session) GoTo(tick int64) {
	s.endedAhead = s.ended()
	s.history.GoTo(tick)
	s.tickDebt = 0
	s.show()
	for _, m := range s.history.Moments() {
		if s.scene != nil && m.Tick < s.world.Tick && (m.Kind == sim.Cued || m.Kind == sim.WaveBegan) {
			s.scene.Recall(m.Event, s.world.Tick-m.Tick)
		}
	}
}

// Rewatch plays the recorded actions again from the start, all with the present
// content, up to a tick. It fails if the start has been forgotten.
func (s *Session) Rewatch(tick int64) error {
	if from, _ := s.history.Span(); from > 0 {
		return rewind.ErrTooLong
	}
	s.history.GoTo(0)
	err := s.history.Reload(s.history.Project())
	for s.history.World().Tick < tick && !s.history.World().Over() {
		s.history.Step()
	}
	s.tickDebt = 0
	s.show()
	return err
}

// Do does a player's action now, or says why it can't be done.
func (s *Session) Do(action sim.Action) error {
	defer s.follow()
	return s.history.Do(action)
}

// Choosing reports whether a card offer waits for the player.
func (s *Session) Choosing() bool { return s.history.Choosing() }

// Step plays one tick in silence, paused or not. It takes the first card of an offer.
func (s *Session) Step() {
	s.silent = true
	s.tick()
	s.silent = false
}

func (s *Session) tick() {
	if !s.world.Over() {
		// Idle input must not count as an action, which would end a recording.
		if s.scene != nil && (!s.history.Replaying() || s.scene.InputHeld()) {
			s.scene.Steer()
		}
		s.history.Step()
		s.follow()
	}
	if s.scene != nil {
		s.scene.Tick()
	}
}

// A frame may fall this far behind, and work this long, before the game slows
// down instead. Else one slow frame would make the next one slower.
const (
	mostLag  = 250 * time.Millisecond
	mostWork = 40 * time.Millisecond
)

// Advance plays the ticks that a stretch of real time is worth, unless paused.
// While an offer waits for the player, only the scene moves on.
func (s *Session) Advance(elapsed time.Duration) {
	if s.paused {
		return
	}
	speed := s.speed
	if s.Choosing() || s.world.Over() {
		speed = 1
	}
	s.tickDebt += min(max(elapsed, 0), mostLag).Seconds() * sim.TicksPerSecond * speed
	for began := time.Now(); s.tickDebt >= 1-1e-6; s.tickDebt-- {
		if s.Choosing() {
			s.Scene().Tick()
			continue
		}
		playing := !s.world.Over()
		s.tick()
		if playing && s.options.Halts != nil && s.options.Halts(s.world) {
			s.SetPaused(true)
		}
		if s.paused || s.Choosing() || time.Since(began) > mostWork {
			s.tickDebt = 1 // drops the lag, so a fast game doesn't hurry an offer that has just come up either
		}
	}
	s.updateMusic()
}

// Paused reports whether Advance is held.
func (s *Session) Paused() bool { return s.paused }

// SetPaused holds or frees Advance.
func (s *Session) SetPaused(paused bool) {
	s.paused = paused
	s.speakers.SetPaused(paused)
}

// Speed returns game seconds per real second.
func (s *Session) Speed() float64 { return s.speed }

// SetSpeed sets game seconds per real second, from 1/64 to 64.
func (s *Session) SetSpeed(speed float64) {
	if speed > 0 {
		s.speed = min(max(speed, 1.0/64), 64)
	}
}
