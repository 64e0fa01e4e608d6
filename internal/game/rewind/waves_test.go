package rewind_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/towersmith/towersmith/internal/game/sim"
	"github.com/towersmith/towersmith/internal/testkit/fixture"
)

func TestEditedWavesComeAsTheyWouldHaveFromTheStart(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	anyStage := func() []byte {
		var waves []string
		for range random.IntN(4) {
			waves = append(waves, fmt.Sprintf(`{"%s": %d, "groups": [{"enemy": "e", "count": 1}]}`, []string{"wait", "wait", "at"}[random.IntN(3)], 3*random.IntN(3)))
		}
		repeat := ""
		if len(waves) > 0 && random.IntN(3) == 0 {
			repeat = `"repeatFrom": 1,`
		}
		return fmt.Appendf(nil, `{"size": [4, 2], "lives": 99, "goal": {"type": "none"}, "paths": {"main": {"points": [[0, 1], [4, 1]]}}, %s "waves": [%s]}`, repeat, strings.Join(waves, ", "))
	}
	base := fixture.Files{"enemies/e.json": `{"components": {"health": {"max": 1}, "walker": {"speed": 4}}}`}.Load(t)
	for range 1000 {
		before, after, tick := anyStage(), anyStage(), random.Int64N(10*sim.TicksPerSecond)
		final := base.With(map[string][]byte{"stages/s.json": after})
		h, fresh := begin(t, base.With(map[string][]byte{"stages/s.json": before}), "[]", 1<<20), begin(t, final, "[]", 1<<20)
		playTo(h, tick)
		reload(t, h, final)
		playTo(h, 20*sim.TicksPerSecond)
		playTo(fresh, 20*sim.TicksPerSecond)
		if diff := cmp.Diff(journal(fresh), journal(h)); diff != "" {
			t.Fatalf("at tick %d, from\n%s\nto\n%s\n%s", tick, before, after, diff)
		}
	}
}
