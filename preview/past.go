package preview

import "github.com/towersmith/towersmith/internal/sim"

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

// Replay returns the game so far as a file for Options.Actions. It fails only for
// a game with Rewind that is so long that its beginning has been forgotten.
func (g *Game) Replay() ([]byte, error) {
	replay, err := g.session.History().Replay()
	if err != nil {
		return nil, err
	}
	return replay.Text(), nil
}

// RecordedUntil returns how far the replay in Options.Actions was played, in seconds, or 0 if it doesn't say.
func (g *Game) RecordedUntil() float64 { return g.until }
