package whatif

import (
	"github.com/towersmith/towersmith/internal/game/rewind"
	"github.com/towersmith/towersmith/internal/game/sim"
)

// An Extent remembers how far a game has been played. An edit in the past cuts
// the history short there, but the comparison must still cover all that was seen.
type Extent struct {
	// Tick is the furthest.
	Tick int64

	history *rewind.History
	program *sim.Program
	world   *sim.World
	head    int64
}

// Follow takes in the game as it stands.
func (e *Extent) Follow(h *rewind.History) {
	_, head := h.Span()
	w := h.World()
	tookOver := head < e.head && w == e.world && w.Program == e.program
	if h != e.history || tookOver || head > e.Tick {
		e.Tick = head
	}
	e.history, e.program, e.world, e.head = h, w.Program, w, head
}

// Replay returns the recording, as far as it was ever played. Its error is rewind.ErrTooLong.
func (e *Extent) Replay() (sim.Replay, error) {
	replay, err := e.history.Replay()
	replay.Until = max(replay.Until, float64(e.Tick)/sim.TicksPerSecond)
	return replay, err
}
