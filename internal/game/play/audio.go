package play

import (
	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/game/sim"
)

// Speakers is the part of a sound.Mixer that a game uses.
type Speakers interface {
	Hear(*content.Project, sim.Event)
	Play(project *content.Project, name string)
	Music(project *content.Project, name string)
	SetPaused(bool)
	Muted() bool
	SetMuted(bool)
}

// audio is a session's sound.
type audio struct {
	speakers Speakers
	// silent is set during a tick that no person is watching in real time.
	silent bool
	// heardEnd says that the sound of victory or defeat has been played, or isn't wanted.
	heardEnd bool
}

// Hear plays an event of the world. A boss with no sound of its own comes in to an alarm.
func (s *Session) Hear(event sim.Event) {
	if s.silent || s.paused {
		return
	}
	s.speakers.Hear(s.project, event)
	if t := event.Type; event.Kind == sim.Appeared && event.Side == sim.Enemy && t.Health != nil && t.Health.Bar == sim.BossBar && t.Sounds.Appear == "" {
		s.speakers.Play(s.project, "alarm")
	}
}

// Clicked plays the sound of a button.
func (s *Session) Clicked() {
	if !s.paused {
		s.speakers.Play(s.project, "click")
	}
}

// Muted reports whether all sound is off.
func (s *Session) Muted() bool { return s.speakers.Muted() }

// SetMuted turns all sound off or on.
func (s *Session) SetMuted(muted bool) { s.speakers.SetMuted(muted) }

// Silence stops the music, until the next Advance.
func (s *Session) Silence() {
	s.speakers.Music(s.project, "")
	s.speakers.SetPaused(false) // or whatever plays next would be held too
}

// updateMusic plays the stage's music while it lasts, and then the sound of its end.
func (s *Session) updateMusic() {
	if !s.world.Over() {
		s.speakers.Music(s.project, s.world.Program.Music)
		return
	}
	s.speakers.Music(s.project, "")
	if s.heardEnd {
		return
	}
	s.heardEnd = true
	if s.world.Outcome == sim.Won {
		s.speakers.Play(s.project, "victory")
	} else {
		s.speakers.Play(s.project, "defeat")
	}
}
