package templatetest_test

import (
	"runtime"
	"slices"
	"testing"
	"time"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/game/rewind"
	"github.com/towersmith/towersmith/internal/game/sim"
	"github.com/towersmith/towersmith/internal/lab/bot"
	"github.com/towersmith/towersmith/internal/project/workspace"
	"github.com/towersmith/towersmith/internal/testkit/fixture"
)

// A trial is a game to be played again and again.
type trial struct {
	project *content.Project
	replay  sim.Replay
	budget  int
	traced  bool

	// best is its least time so far. turns adds up the living entities of each of its ticks.
	best         time.Duration
	ticks, turns int64
}

func frontsTrial(b *testing.B, fronts int, seconds float64) *trial {
	return &trial{project: fixture.ParallelRoads(fronts).Load(b), replay: sim.Replay{Setup: sim.Setup{Stage: "s", Seed: 1}, Until: seconds}}
}

// survivorsTrials has the expert bot play each stage once, so that its own thinking is left out of the trials.
func survivorsTrials(t testing.TB) (trials []*trial) {
	template, err := workspace.OpenTemplate("survivors")
	if err != nil {
		t.Fatal(err)
	}
	project := template.Project()
	for _, stage := range sim.Stages(project) {
		game, err := rewind.New(project, sim.Setup{Stage: stage, Seed: 1}, nil, rewind.Options{})
		if err != nil {
			t.Fatal(err)
		}
		for player := bot.New(game, bot.Expert); !game.World().Over() && game.World().Time() < 600; game.Step() {
			player.Act()
		}
		replay, err := game.Replay()
		if err != nil {
			t.Fatal(err)
		}
		trials = append(trials, &trial{project: project, replay: replay})
	}
	return trials
}

func (t *trial) play(b testing.TB) *rewind.History {
	game, err := rewind.New(t.project, t.replay.Setup, t.replay.Actions, rewind.Options{Budget: t.budget, Traced: t.traced})
	if err != nil {
		b.Fatal(err)
	}
	runtime.GC() // of what came before
	w, end, turns, began := game.World(), sim.TickAt(t.replay.Until), 0, time.Now()
	for w.Tick < end && !w.Over() {
		game.Step()
		turns += w.Entities.Len()
	}
	if took := time.Since(began); t.best == 0 || took < t.best {
		t.best, t.ticks, t.turns = took, w.Tick, int64(turns)
	}
	if w.Err != nil {
		b.Fatal(w.Err)
	}
	return game
}

// race plays trials in turn, so that all meet the same machine.
func race(b *testing.B, rounds int, trials ...*trial) {
	for b.Loop() {
		for range rounds {
			for _, t := range trials {
				t.play(b)
			}
		}
	}
	b.ReportMetric(0, "ns/op")
}

// perEntity returns the nanoseconds that a living entity costs in a tick.
func perEntity(trials ...*trial) float64 {
	var took, turns float64
	for _, t := range trials {
		took, turns = took+float64(t.best), turns+float64(t.turns)
	}
	return took / turns
}

// The usual game is one front, a crowd ten, and a swarm a hundred.
func BenchmarkTick(b *testing.B) {
	usual, crowd, swarm := frontsTrial(b, 1, 3600), frontsTrial(b, 10, 90), frontsTrial(b, 100, 90)
	race(b, 3, usual, crowd, swarm)
	for name, t := range map[string]*trial{"usual": usual, "crowd": crowd, "swarm": swarm} {
		b.ReportMetric(float64(t.best)/1000/float64(t.ticks), name+"-µs/tick")
	}
	b.ReportMetric(float64(swarm.best)/float64(crowd.best), "swarm/crowd")

	game := swarm.play(b)
	var memory runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&memory)
	b.ReportMetric(float64(memory.HeapInuse)/1e6, "swarm-MB")
	b.ReportMetric(float64(game.World().Entities.Len()), "swarm-entities")
}

// What a living entity costs with rules, against one in the usual game: over all stages of survivors, and in the middle and the dearest one.
func BenchmarkRules(b *testing.B) {
	usual, stages, s := frontsTrial(b, 1, 3600), survivorsTrials(b), longSiege()
	siege := &trial{project: s.Project(), replay: s.replay}
	siege.replay.Until = 180
	race(b, 7, append([]*trial{usual, siege}, stages...)...)
	var ratios []float64
	for _, t := range stages {
		ratios = append(ratios, perEntity(t)/perEntity(usual))
	}
	b.Logf("by stage: %.1f", ratios)
	slices.Sort(ratios)
	b.ReportMetric(perEntity(usual), "usual-ns/entity")
	b.ReportMetric(perEntity(stages...)/perEntity(usual), "all/usual")
	b.ReportMetric(ratios[len(ratios)/2], "median/usual")
	b.ReportMetric(ratios[len(ratios)-1], "dearest/usual")
	b.ReportMetric(perEntity(siege)/perEntity(usual), "siege/usual")
}

func TestTracingChangesNoGameOfSurvivors(t *testing.T) {
	for _, plain := range fixture.Cases(survivorsTrials(t)) {
		traced := &trial{project: plain.project, replay: plain.replay, budget: rewind.Budget, traced: true}
		if w := traced.play(t).World(); w.Hash() != plain.play(t).World().Hash() || len(w.RuleCounts()) == 0 {
			t.Errorf("%s goes otherwise when it is traced, or has no rules", w.Program.ID)
		}
	}
}

// What tracing adds to survivors: as simulate plays it, as the editor does, with its past, and in the stage where it adds most.
func BenchmarkTracing(b *testing.B) {
	var games [4][]*trial
	for _, t := range survivorsTrials(b) {
		for i := range games {
			games[i] = append(games[i], &trial{project: t.project, replay: t.replay, budget: i / 2 * rewind.Budget, traced: i%2 == 1})
		}
	}
	var inTurn []*trial
	for i := range games[0] {
		inTurn = append(inTurn, games[0][i], games[1][i], games[2][i], games[3][i])
	}
	race(b, 9, inTurn...)
	var ratios []float64
	for i := range games[2] {
		ratios = append(ratios, perEntity(games[3][i])/perEntity(games[2][i]))
	}
	b.Logf("by stage: %.2f", ratios)
	b.ReportMetric(100*(perEntity(games[1]...)/perEntity(games[0]...)-1), "simulate-%")
	b.ReportMetric(100*(perEntity(games[3]...)/perEntity(games[2]...)-1), "editor-%")
	b.ReportMetric(100*(slices.Max(ratios)-1), "dearest-%")
}

// What keeping the past adds to a game: its keyframes and its journal.
func BenchmarkKeyframes(b *testing.B) {
	games := map[string][]*trial{"usual": {frontsTrial(b, 1, 3600)}, "crowd": {frontsTrial(b, 10, 90)}, "survivors": survivorsTrials(b)}
	kept := map[string][]*trial{}
	var all []*trial
	for name, trials := range games {
		for _, t := range trials {
			twin := &trial{project: t.project, replay: t.replay, budget: rewind.Budget}
			all, kept[name] = append(all, t, twin), append(kept[name], twin)
		}
	}
	race(b, 7, all...)
	for name := range games {
		b.ReportMetric(100*(perEntity(kept[name]...)/perEntity(games[name]...)-1), name+"-%")
	}
}
