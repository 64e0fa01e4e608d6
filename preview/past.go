package preview

import (
	"slices"

	"github.com/towersmith/towersmith/internal/game/sim"
)

// Span returns the first and the last moment that GoTo can reach, in seconds.
// Without Options.Rewind, both are the present.
func (g *Game) Span() (from, to float64) {
	first, last := g.session.History().Span()
	return float64(first) / TicksPerSecond, float64(last) / TicksPerSecond
}

// GoTo shows the game as it was at a moment, held within Span. Playing on does
// the recorded actions again, with the content that the game was last given,
// until the player does something new.
func (g *Game) GoTo(seconds float64) { g.session.GoTo(sim.TickAt(seconds)) }

// Replay returns the game so far as a file for Options.Actions. It fails for a game so long that
// the file would pass the limit of 16 MiB, or with Rewind, that its beginning has been forgotten.
func (g *Game) Replay() ([]byte, error) {
	replay, err := g.session.Replay()
	if err != nil {
		return nil, err
	}
	if _, head := g.session.History().Span(); sim.TickAt(replay.Until) > head { // a longer replay was being played
		replay.Until = float64(head) / TicksPerSecond
		replay.Actions = slices.DeleteFunc(replay.Actions, func(a sim.Action) bool { return sim.TickAt(a.Time) >= head })
	}
	return replay.Text()
}

// RecordedUntil returns how far the replay in Options.Actions was played, in seconds, or 0 if it doesn't say.
func (g *Game) RecordedUntil() float64 { return g.recording.Until }

// Deadline returns how far to play, in seconds, given how long a game may usually last. A replay in Options.Actions
// that stops in mid-game stops this game there too, unless a bot takes over. One of a game that was won or lost
// gets the usual time beyond its end, since after an edit the same moves may take longer.
func (g *Game) Deadline(usual float64) float64 {
	if g.skill != "" {
		return g.recording.Until + usual
	}
	return g.recording.Deadline(usual)
}
