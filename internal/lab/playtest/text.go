package playtest

import (
	"bytes"
	"fmt"

	"github.com/towersmith/towersmith/internal/format/jsondoc"
	"github.com/towersmith/towersmith/internal/game/sim"
	"github.com/towersmith/towersmith/internal/lab/sweep"
)

// Text returns the file of a playtest that holds a game's replay, and expects it
// to end as it did, with no fewer lives. The replay must have a start. A game
// that was edited as it ran may end otherwise when it is replayed.
func Text(name string, replay sim.Replay, outcome sweep.Outcome, lives int64) ([]byte, error) {
	replay.Ended = outcome == sweep.Won || outcome == sweep.Lost
	if !replay.Ended {
		outcome, replay.Until = sweep.Timeout, max(replay.Until, 1.0/sim.TicksPerSecond)
	}
	expect := fmt.Sprintf(`"outcome": %q`, outcome)
	if outcome != sweep.Lost {
		expect += fmt.Sprintf(",\n    \"lives\": {\"min\": %d}", lives)
	}
	actions, err := replay.Text()
	if err != nil {
		return nil, err
	}
	actions = bytes.ReplaceAll(bytes.TrimSpace(actions), []byte("\n"), []byte("\n  "))
	text := fmt.Appendf(nil, "{\n  \"name\": %s,\n  \"stage\": %s,\n  \"expect\": {\n    %s\n  },\n  \"replay\": %s\n}\n",
		jsondoc.Quote(name), jsondoc.Quote(replay.Stage), expect, actions)
	if len(text) > jsondoc.MaxBytes {
		return nil, fmt.Errorf("its %d actions would pass the limit of %d MiB on a file. Keep a shorter game", len(replay.Actions), jsondoc.MaxBytes>>20)
	}
	return text, nil
}
