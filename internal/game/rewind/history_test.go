package rewind_test

import (
	"errors"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/game/rewind"
	"github.com/towersmith/towersmith/internal/game/sim"
	"github.com/towersmith/towersmith/internal/testkit/fixture"
	"github.com/towersmith/towersmith/schema"
)

func begin(t testing.TB, project *content.Project, actions string, budget int) *rewind.History {
	t.Helper()
	replay, err := sim.ParseReplay(schema.Builtin(), "actions", []byte(actions))
	if err != nil {
		t.Fatal(err)
	}
	h, err := rewind.New(project, sim.Setup{Stage: "s", Seed: 1}, replay.Actions, rewind.Options{Budget: budget})
	if err != nil {
		t.Fatal(err)
	}
	return h
}

func playTo(h *rewind.History, tick int64) string {
	for h.World().Tick < tick && !h.World().Over() {
		h.Step()
	}
	return h.World().Hash()
}

func reload(t testing.TB, h *rewind.History, project *content.Project) {
	t.Helper()
	if err := h.Reload(project); err != nil {
		t.Fatal(err)
	}
}

func edited(project *content.Project, file, from, to string) *content.Project {
	return project.With(map[string][]byte{file: []byte(strings.Replace(string(project.Text(file)), from, to, 1))})
}

func journal(h *rewind.History) []string {
	var lines []string
	for _, m := range h.Moments() {
		lines = append(lines, fmt.Sprint(m.Tick, m.Kind, m.Entity, m.Amount))
	}
	return lines
}

// A game is one of any components and rules, with its hash at some ticks, the last of them its end.
type game struct {
	*rewind.History
	files  fixture.Files
	ticks  []int64
	hashes map[int64]string
	random *rand.Rand
}

// randomGames plays each for ten seconds, or until it grows too large to be quick.
func randomGames(t *testing.T, edit bool, visit func(*testing.T, game)) {
	for seed := uint64(100); seed < 116; seed++ {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			gen := fixture.NewGenerator(seed, 0)
			g := game{files: gen.Game(), hashes: map[int64]string{}, random: gen.Rand}
			project := g.files.Load(t)
			g.History = begin(t, project, fixture.RandomActions, rewind.Budget)
			for w := g.World(); ; g.Step() {
				last := w.Tick == 600 || w.Over() || w.Entities.Len() > 150
				if last || gen.IntN(100) == 0 {
					g.ticks, g.hashes[w.Tick] = append(g.ticks, w.Tick), w.Hash()
				}
				if last {
					break
				}
				if file := fixture.RandomRecords[gen.IntN(len(fixture.RandomRecords))]; edit && gen.IntN(100) == 0 {
					project = project.With(map[string][]byte{file: []byte(gen.Record(file))})
					reload(t, g.History, project)
				}
			}
			visit(t, g)
		})
	}
}

func (g game) end() int64 { return g.ticks[len(g.ticks)-1] }

func TestRewindingAndPlayingOnGivesTheUnbrokenGame(t *testing.T) {
	randomGames(t, false, func(t *testing.T, g game) {
		noted := journal(g.History)
		for _, tick := range g.ticks {
			g.GoTo(tick)
			if g.World().Hash() != g.hashes[tick] {
				t.Fatalf("tick %d is not as it was", tick)
			}
			if playTo(g.History, g.end()) != g.hashes[g.end()] || !slices.Equal(journal(g.History), noted) {
				t.Fatalf("playing on from tick %d went otherwise", tick)
			}
		}
	})
}

func TestRewindingShowsThePastWithItsEdits(t *testing.T) {
	randomGames(t, true, func(t *testing.T, g game) {
		for _, i := range g.random.Perm(len(g.ticks)) {
			g.GoTo(g.ticks[i])
			if g.World().Hash() != g.hashes[g.ticks[i]] {
				t.Fatalf("tick %d is not as it was", g.ticks[i])
			}
		}
	})
}

func TestReloadingUnchangedContentChangesNothing(t *testing.T) {
	randomGames(t, false, func(t *testing.T, g game) {
		h := begin(t, g.files.Load(t), fixture.RandomActions, rewind.Budget)
		for _, tick := range g.ticks {
			playTo(h, tick)
			reload(t, h, g.files.Load(t))
			if h.World().Hash() != g.hashes[tick] {
				t.Fatalf("the game is another at tick %d", tick)
			}
		}
	})
}

func TestAReplayGivesTheSameGame(t *testing.T) {
	setup := sim.Setup{Stage: "s", Seed: 1<<63 - 1, Wave: 1, Gold: 777, HasGold: true, Cards: []string{"d", "d"}}
	randomGames(t, false, func(t *testing.T, played game) {
		h, _ := rewind.New(played.Project(), setup, nil, rewind.Options{})
		script, _ := sim.ParseReplay(schema.Builtin(), "", []byte(fixture.RandomActions))
		for _, action := range append(script.Actions, sim.Action{Do: sim.Spawn, Entity: "e", At: sim.Vec{X: 1.0 / 3}}, sim.Action{Do: sim.Immortal, On: true}) {
			playTo(h, h.World().Tick+played.random.Int64N(9))
			_ = h.Do(action) // one that fails is not recorded
		}
		want := playTo(h, h.World().Tick+7)
		recorded, _ := h.Replay()
		text, err := recorded.Text()
		if err != nil {
			t.Fatal(err)
		}
		read, err := sim.ParseReplay(schema.Builtin(), "replay", text)
		if diff := cmp.Diff(setup, read.Setup); err != nil || diff != "" {
			t.Fatal(err, diff)
		}
		again, _ := rewind.New(played.Project(), read.Setup, read.Actions, rewind.Options{})
		if playTo(again, sim.TickAt(read.Until)) != want || len(again.Skipped()) > 0 {
			t.Fatalf("this went otherwise:\n%s", text)
		}
	})
}

// skirmish leaks its one enemy at tick 299, with 5 health left.
func skirmish() fixture.Files {
	return fixture.Files{
		"towers/t.json":  `{"name": "Gun", "components": {"buildable": {"cost": 5}, "weapon": {"range": 20, "cooldown": 1, "damage": 10}}}`,
		"enemies/e.json": `{"components": {"health": {"max": 45}, "armor": {"flat": 2}, "walker": {"speed": 2}}}`,
		"stages/s.json": `{"size": [10, 4], "gold": 20, "theme": "snow", "paths": {"main": {"points": [[0, 0.5], [10, 0.5]]}},
			"waves": [{"wait": 0, "groups": [{"enemy": "e", "count": 1}]}, {"wait": 9, "groups": [{"enemy": "e", "count": 2}]}]}`,
	}
}

const buildOne = `[{"time": 0, "do": "build", "entity": "t", "at": [2, 2]}]`

func TestALeakTellsWhatHitIt(t *testing.T) {
	h := begin(t, skirmish().Load(t), buildOne, rewind.Budget)
	playTo(h, 500)
	leak := h.Moments()[slices.IndexFunc(h.Moments(), func(m rewind.Moment) bool { return m.Kind == sim.Leaked })]
	var hits []string
	for _, hit := range h.Hits(leak.Entity, leak.Born, leak.Tick) {
		hits = append(hits, fmt.Sprint(hit.Tick, " ", hit.By.Name, " ", hit.Damage, hit.AfterArmor, hit.Left))
	}
	want := []string{"0 Gun 10 8 37", "60 Gun 10 8 29", "120 Gun 10 8 21", "180 Gun 10 8 13", "240 Gun 10 8 5"}
	h.GoTo(leak.Tick)
	if leak.Tick != 299 || leak.Health != 5 || !slices.Equal(hits, want) || !h.World().Entities.Alive(leak.Entity) {
		t.Errorf("at tick %d with %v left, after %q", leak.Tick, leak.Health, hits)
	}
}

func TestPlayingOnFromBeforeAnEditUsesIt(t *testing.T) {
	project := skirmish().Load(t)
	h := begin(t, project, buildOne, rewind.Budget)
	playTo(h, 400)
	reload(t, h, edited(project, "towers/t.json", `"damage": 10`, `"damage": 12`))
	h.GoTo(300)
	if h.World().Leaked != 1 {
		t.Error("the past has changed")
	}
	h.GoTo(0)
	playTo(h, 400)
	if h.World().Leaked != 0 || h.World().Killed != 1 || slices.ContainsFunc(h.Moments(), func(m rewind.Moment) bool { return m.Kind == sim.Leaked }) {
		t.Errorf("%+v, with %q", h.World().Tally, journal(h))
	}
}

func TestAnActionInThePastBeginsANewFuture(t *testing.T) {
	h := begin(t, skirmish().Load(t), `[{"time": 4.5, "do": "build", "entity": "t", "at": [2, 2]}]`, rewind.Budget)
	playTo(h, 500)
	h.GoTo(30)
	if err := h.Do(sim.Action{Do: sim.Sell}); err == nil || !h.Replaying() {
		t.Error("an action that failed has ended the recording")
	}
	if err := h.Do(sim.Action{Do: sim.Build, Entity: "t", At: sim.Vec{X: 5, Y: 2}}); err != nil || h.Replaying() {
		t.Fatal(err)
	}
	want := playTo(h, 500)
	replay, _ := h.Replay()
	h.GoTo(0)
	if playTo(h, 500) != want || len(replay.Actions) != 1 || replay.Actions[0].At.X != 5 || len(h.Moments()) != 3 {
		t.Errorf("%+v, with %q", replay.Actions, journal(h))
	}
}

// Whether in place or not, an edit of the stage gives the game that it would have from the start.
func TestWhichEditsOfAStageApplyInPlace(t *testing.T) {
	project := skirmish().Load(t)
	for _, c := range []struct {
		from, to string
		inPlace  bool
	}{
		{`"snow"`, `"desert"`, true}, {`"count": 2`, `"count": 3`, true}, {`"wait": 9`, `"wait": 4`, true},
		{`]}]}`, `]}, {"at": 8, "groups": []}]}`, true}, {`]}]}`, `]}, {"at": 1, "groups": []}]}`, false},
		{`"count": 1`, `"count": 2`, false}, {`[10, 0.5]`, `[9, 0.5]`, false}, {`"gold": 20`, `"gold": 30`, false},
	} {
		next := edited(project, "stages/s.json", c.from, c.to)
		h := begin(t, project, buildOne, rewind.Budget)
		playTo(h, 400)
		before := h.World()
		reload(t, h, next)
		if (h.World() == before) != c.inPlace || h.World().Tick != 400 || playTo(h, 1200) != playTo(begin(t, next, buildOne, 0), 1200) {
			t.Errorf("%s for %s: in place %v, %+v", c.to, c.from, h.World() == before, h.World().Totals)
		}
	}
}

func TestThePastKeepsToItsBudget(t *testing.T) {
	const budget = 1 << 20
	files := fixture.Crowd()
	maps.Copy(files, fixture.Files{"enemies/e.json": `{"components": {"health": {"max": 20}, "walker": {"speed": 12}}}`})
	project := files.Load(t)
	h, hashes := begin(t, project, `[]`, budget), map[int64]string{}
	for tick := int64(1); tick <= 20_000; tick++ {
		if tick%2000 < 30 { // a number is dragged
			reload(t, h, edited(project, "enemies/e.json", "20", fmt.Sprint(20+tick%30)))
		}
		if err := h.Do(sim.Action{Do: sim.Point, At: sim.Vec{X: float64(tick % 7)}}); err != nil {
			t.Fatal(err)
		}
		h.Step()
		if tick%100 == 0 {
			hashes[tick] = h.World().Hash()
		}
		if tick%240 == 0 && h.Bytes() > budget {
			t.Fatalf("%d bytes at tick %d", h.Bytes(), tick)
		}
	}
	from, to := h.Span()
	if _, err := h.Replay(); from == 0 || to != 20_000 || !errors.Is(err, rewind.ErrTooLong) {
		t.Errorf("it spans %d to %d, and its replay gives %v", from, to, err)
	}
	for tick := to; tick > from; tick -= 100 {
		h.GoTo(tick)
		if h.World().Hash() != hashes[tick] {
			t.Fatalf("tick %d is not as it was", tick)
		}
	}
}
