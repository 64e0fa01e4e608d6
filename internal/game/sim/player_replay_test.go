package sim

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/towersmith/towersmith/schema"
)

func TestAReplayIsNeverWrittenThatCannotBeRead(t *testing.T) {
	start := Setup{Stage: "s"}
	for want, replay := range map[string]Replay{
		"limit of 16 MiB": {Actions: slices.Repeat([]Action{{Do: Build, Entity: strings.Repeat("t", 1<<20)}}, 16)},
		"Time":            {Actions: []Action{{Time: 2e9, Do: Call}}},
		"Until":           {Started: true, Setup: start, Until: 2e9},
		"Gold":            {Started: true, Setup: Setup{Stage: "s", Gold: -1, HasGold: true}},
		"replay:2:":       {Actions: []Action{{Do: Point, At: Vec{X: math.NaN()}}}},
	} {
		if text, err := replay.Text(); text != nil || err == nil || !strings.Contains(strings.ToLower(err.Error()), strings.ToLower(want)) {
			t.Errorf("%d bytes and %v, want a refusal that names %s", len(text), err, want)
		}
	}
}

func TestAReplayKeepsTheExtremesOfAGame(t *testing.T) {
	for _, seed := range []int64{math.MinInt64, math.MaxInt64} {
		want := Replay{
			Started: true, Setup: Setup{Stage: `"s"\`, Seed: seed, Wave: LatestStart - 1, Gold: 1e15, HasGold: true, Cards: []string{"é", "é"}}, Until: 1e9, Ended: true,
			Actions: []Action{{Do: Spawn, Entity: "e", Path: "side"}, {Time: 1e9, Do: Move, At: Vec{-maxCoordinate, 1e-300}, To: Vec{maxCoordinate, 0}}},
		}
		text, err := want.Text()
		if err != nil {
			t.Fatal(err)
		}
		if got, err := ParseReplay(schema.Builtin(), "r", text); err != nil || !cmp.Equal(got, want) {
			t.Error(err, cmp.Diff(want, got))
		}
	}
}

func TestAGameTakesNoActionThatItsReplayCannotHold(t *testing.T) {
	w := begin(t, marchers(stage(`"gold": 1`)))
	for _, far := range []Vec{{X: maxCoordinate + 1}, {Y: math.Inf(-1)}, {X: math.NaN()}} {
		for _, a := range []Action{{Do: Aim, At: far}, {Do: Point, At: far}, {Do: Steer, To: far}, {Do: Spawn, Entity: "e", At: far}} {
			if w.Do(a) == nil {
				t.Errorf("%+v was done", a)
			}
		}
	}
}
