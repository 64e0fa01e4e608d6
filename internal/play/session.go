// Package play runs one game for a person: its clock, its scene, and what
// happens when its content changes. The editor's preview and the finished game
// are both a Session and a painter.
package play

import (
	"slices"
	"time"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/art"
	"github.com/towersmith/towersmith/internal/scene"
	"github.com/towersmith/towersmith/internal/sim"
)

// Options say how a session is set up.
type Options struct {
	Seed int64
	// Script is done in every game of the session, before the player's own actions.
	Script []sim.Action
	// FromWave is the index of the wave to begin with.
	FromWave int
	// Headless leaves out the scene until it is first asked for.
	Headless bool
	// Speakers play what happens in Advance, and what the player does. Nil is silence.
	Speakers Speakers
}

// A Session is not safe for concurrent use.
type Session struct {
	options Options
	project *content.Project
	world   *sim.World
	scene   *scene.Scene
	// campaign is what the game is a part of, or nil.
	campaign *Campaign
	audio

	// played holds what the player has done in this game.
	played []sim.Action
	// reached is the tick that the player has got to. A replay with other content
	// may end sooner, and the next one must still come back here.
	reached int64

	paused bool
	speed  float64
	// owed is the part of a tick that the clock is ahead of the game.
	owed float64
}

// New starts a stage. Its errors are those of sim.Compile.
func New(project *content.Project, stage string, options Options) (*Session, error) {
	program, err := sim.Compile(project, stage, nil)
	if err != nil {
		return nil, err
	}
	s := &Session{options: options, project: project, audio: newAudio(options.Speakers), speed: 1}
	s.start(program)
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

func (s *Session) start(program *sim.Program) {
	s.played, s.reached, s.owed = nil, 0, 0
	s.replay(program)
}

// replay plays the game again under a program, up to where the player is.
func (s *Session) replay(program *sim.Program) {
	s.world = sim.NewWorld(program, uint64(s.options.Seed), slices.Concat(s.options.Script, s.played))
	s.world.SkipTo(s.options.FromWave)
	for s.world.Tick < s.reached && !s.world.Over() {
		s.world.Step()
	}
	if len(s.played) > 0 {
		s.world.ActNow()
	}
	s.heardEnd = s.world.Over()
	if s.scene != nil {
		s.scene.Show(s.world)
	}
}

// Restart begins the stage again, with the present content.
func (s *Session) Restart() { s.start(s.world.Program) }

// Reload moves the game onto edited content. Changes to entities and cards
// apply in place. A change to the stage itself plays the player's actions again
// up to the same moment. On an error the game goes on as it was.
func (s *Session) Reload(project *content.Project) error {
	present := s.world.Program
	program, err := sim.Compile(project, present.ID, present)
	if err != nil {
		return err
	}
	s.project = project
	if present.SameStage(program) {
		s.world.Swap(program)
	} else {
		s.replay(program)
	}
	return nil
}

// Do does a player's action now, or says why it can't be done.
func (s *Session) Do(action sim.Action) error {
	s.world.ActNow()
	action.Time = s.world.Time()
	if err := s.world.Do(action); err != nil {
		return err
	}
	s.played = append(s.played, action)
	return nil
}

// Choosing reports whether a card offer waits for the player.
func (s *Session) Choosing() bool { return len(s.world.Offer) > 0 && !s.world.Over() }

// Step plays one tick in silence, paused or not. It takes the first card of an offer.
func (s *Session) Step() {
	s.hushed = true
	s.tick()
	s.hushed = false
}

func (s *Session) tick() {
	if !s.world.Over() {
		if s.scene != nil {
			s.scene.Steer()
		}
		s.world.Step()
		s.reached = s.world.Tick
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
	if s.waits() || s.world.Over() {
		speed = 1
	}
	s.owed += min(max(elapsed, 0), mostLag).Seconds() * sim.TicksPerSecond * speed
	for began := time.Now(); s.owed >= 1-1e-6; s.owed-- {
		if s.waits() {
			s.Scene().Tick()
		} else if s.tick(); s.waits() || time.Since(began) > mostWork {
			s.owed = 1 // and a quick game doesn't hurry the offer that has just come up
		}
	}
	s.accompany()
}

// waits is Choosing, once a script has had its chance to pick.
func (s *Session) waits() bool {
	if s.Choosing() {
		s.world.ActNow()
	}
	return s.Choosing()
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
