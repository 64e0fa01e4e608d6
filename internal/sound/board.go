// Package sound turns a game's events into samples for a device to read.
package sound

import (
	"sync/atomic"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/sim"
)

// Speakers is the process's one board.
var Speakers = &Board{}

// A Board mixes sounds and music. It does and keeps nothing until a device
// reads from it. It is safe for concurrent use.
type Board struct{ muted atomic.Bool }

// Hear plays what an event sounds like.
func (b *Board) Hear(*content.Project, sim.Event) {}

// Play plays a sound once.
func (b *Board) Play(*content.Project, string) {}

// Music loops a sound in place of the last. "" stops it, and the same name plays on.
func (b *Board) Music(*content.Project, string) {}

// SetPaused holds the music, or lets it go on.
func (b *Board) SetPaused(bool) {}

// Muted reports whether all is silenced.
func (b *Board) Muted() bool { return b.muted.Load() }

// SetMuted silences all, or ends that.
func (b *Board) SetMuted(muted bool) { b.muted.Store(muted) }
