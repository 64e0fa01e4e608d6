package sim_test

import (
	"bytes"
	"testing"

	"github.com/towersmith/towersmith/internal/game/sim"
	"github.com/towersmith/towersmith/schema"
)

func FuzzAReplayThatIsReadCanBeWrittenAndReadAgain(f *testing.F) {
	f.Add([]byte(`[{"time": 0, "do": "start", "stage": "s", "seed": -7, "wave": 2, "gold": 9, "cards": ["a"], "until": 1.5, "ended": true}]`))
	f.Add([]byte(`[{"time": 0.01, "do": "build", "entity": "t", "at": [4.5, 4.5]}, {"time": 8, "do": "upgrade", "at": [4, 4], "level": "2"},]`))
	f.Add([]byte(`[{"time": 1e9, "do": "move", "at": [0, 0], "to": [-1, 1e-9]}, {"time": 2, "do": "steer", "direction": [1, 0]}]`))
	f.Add([]byte(`[{"time": 1, "do": "aim", "at": [1, 1], "fire": false}, {"time": 1, "do": "pick", "card": "c"}, {"time": 1, "do": "immortal"}]`))
	f.Add([]byte(`[{"time": 1, "do": "spawn", "entity": "", "at": [1, 1], "path": "p"}, {"time": 1, "do": "pick", "card": ""}, {"time": 1, "do": "call"}]`))
	f.Fuzz(func(t *testing.T, file []byte) {
		read, err := sim.ParseReplay(schema.Builtin(), "r.json", file)
		if err != nil {
			return
		}
		text, err := read.Text()
		if err != nil {
			t.Fatal(err)
		}
		again, err := sim.ParseReplay(schema.Builtin(), "r.json", text)
		if second, _ := again.Text(); err != nil || !bytes.Equal(second, text) {
			t.Fatalf("it was written as %s, and read as %s, %v", text, second, err)
		}
		for i, action := range read.Actions {
			if sim.TickAt(action.Time) != sim.TickAt(again.Actions[i].Time) {
				t.Errorf("an action at %v moved to %v", action.Time, again.Actions[i].Time)
			}
		}
	})
}
