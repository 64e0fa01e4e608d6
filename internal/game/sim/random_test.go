package sim_test

import (
	"errors"
	"flag"
	"image"
	"math"
	"testing"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/game/sim"
	"github.com/towersmith/towersmith/internal/testkit/fixture"
	"github.com/towersmith/towersmith/preview"
)

var (
	firstGame   = flag.Uint64("first", 60, "the seed of the first random game")
	randomGames = flag.Uint64("games", 60, "how many random games to play")
)

// playAtRandom plays a game in which records are made anew as it runs. With a picture, it draws as it goes.
func playAtRandom(t *testing.T, seed uint64, picture *image.RGBA) (preview.Result, error) {
	gen := fixture.NewGenerator(seed, float64(seed%3)*0.01)
	project := gen.Game().Load(t)
	game, err := preview.New(project, "s", preview.Options{Seed: int64(seed), Actions: []byte(fixture.RandomActions), Headless: picture == nil})
	if err != nil {
		t.Fatalf("seed %d: %v", seed, err)
	}
	// Some games breed without end, and a crowd whose members all act on each other takes minutes.
	playTo := func(seconds float64) bool {
		for step := seconds - 1; step <= seconds; step += 0.125 {
			if game.RunTo(step) != nil || len(game.Entities()) > 500 {
				return false
			}
		}
		return true
	}
	for seconds := 1.5; seconds < 5 && playTo(seconds); seconds++ {
		file := fixture.RandomRecords[gen.IntN(len(fixture.RandomRecords))]
		project = project.With(map[string][]byte{file: []byte(gen.Record(file))})
		for _, problem := range project.Problems() {
			if problem.Severity == content.Error {
				t.Fatalf("seed %d: %s", seed, problem)
			}
		}
		if err := game.Reload(project); err != nil {
			t.Fatalf("seed %d: %v", seed, err)
		}
		if picture != nil {
			game.Draw(picture)
		}
	}
	return game.Result(), game.Err()
}

// Any component and any rule works on any entity, and may come or go while the
// game runs. For a longer search: go test ./internal/game/sim -run AnyMix -first 0 -games 5000
func TestAnyMixOfComponentsAndRulesPlaysTheSameTwice(t *testing.T) {
	picture, fought, stopped := image.NewRGBA(image.Rect(0, 0, 160, 120)), uint64(0), 0
	games := *randomGames
	if testing.Short() {
		games = min(games, 12)
	}
	for seed := *firstGame; seed < *firstGame+games; seed++ {
		first, err := playAtRandom(t, seed, nil)
		second, _ := playAtRandom(t, seed, picture)
		if first.Hash != second.Hash || first.Killed+first.Leaked > first.Spawned || first.Lives < 0 || first.Gold < 0 {
			t.Fatalf("seed %d:\n%+v\n%+v", seed, first, second)
		}
		for id, damage := range first.DamageBy {
			if math.IsNaN(damage) || math.IsInf(damage, 0) {
				t.Fatalf("seed %d: %s dealt %v", seed, id, damage)
			}
		}
		if limit, named := errors.AsType[*sim.LimitError](err); err != nil && (!named || limit.Record == "" || limit.Limit == "") {
			t.Fatalf("seed %d: stopped by %v", seed, err)
		} else if named {
			stopped++
		}
		fought += uint64(min(len(first.DamageBy), 1))
	}
	t.Logf("%d games had a fight, and %d met a limit", fought, stopped)
	if fought < games/3 {
		t.Error("too few games had a fight to show anything")
	}
}
