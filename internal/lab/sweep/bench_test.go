package sweep_test

import (
	"context"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"testing"
	"time"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/game/sim"
	"github.com/towersmith/towersmith/internal/lab/bot"
	"github.com/towersmith/towersmith/internal/lab/sweep"
	"github.com/towersmith/towersmith/internal/project/workspace"
)

func survivors() *content.Project {
	w, err := workspace.OpenTemplate("survivors")
	if err != nil {
		panic(err)
	}
	return w.Project()
}

var release = flag.String("release", "", "the towersmith program of an earlier release, for BenchmarkBot to compare with")

// BenchmarkBot sweeps each stage of survivors on one core, from an empty cache, and reports the time of a game. With -release,
// that program plays the same sweeps in between, less the time that it takes to start and to load the project.
func BenchmarkBot(b *testing.B) {
	for skill, runs := range map[bot.Skill]int{bot.Average: 40, bot.Expert: 8} {
		b.Run(string(skill), func(b *testing.B) {
			var ours, theirs time.Duration
			var worst float64
			games := 0
			for b.Loop() {
				project := survivors()
				for _, stage := range sim.Stages(project) {
					began := time.Now()
					if _, err := sweep.Sweep(b.Context(), project, sweep.Options{Stage: stage, Skill: skill, FirstSeed: 1, Runs: runs, Jobs: 1}); err != nil {
						b.Fatal(err)
					}
					took := time.Since(began)
					ours, games = ours+took, games+runs
					if *release != "" {
						sweep := []string{"--stage", stage, "--skill", string(skill), "--jobs", "1", "--runs"}
						then := timeRelease(b, append(sweep, fmt.Sprint(runs))...) - timeRelease(b, append(sweep, "1", "--max-seconds", "0.1")...)
						theirs, worst = theirs+then, max(worst, float64(took)/float64(then))
					}
				}
			}
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(ours.Seconds()*1000/float64(games), "ms/game")
			if *release != "" {
				b.ReportMetric(float64(ours)/float64(theirs), "ours/release")
				b.ReportMetric(worst, "worst-stage")
			}
		})
	}
}

func timeRelease(b *testing.B, flags ...string) time.Duration {
	began := time.Now()
	if out, err := exec.CommandContext(b.Context(), *release, append([]string{"sweep", "../../../data/templates/survivors"}, flags...)...).CombinedOutput(); err != nil {
		b.Fatalf("%v: %s", err, out)
	}
	return time.Since(began)
}

// With seedsVariable set, the test binary is one sweep, from a seed and of some runs.
const seedsVariable = "SWEEP_SEEDS"

func TestMain(m *testing.M) {
	o := sweep.Options{Skill: bot.Average}
	if _, err := fmt.Sscan(os.Getenv(seedsVariable), &o.FirstSeed, &o.Runs); err != nil {
		os.Exit(m.Run())
	}
	project := survivors()
	o.Stage = sim.Stages(project)[0]
	if _, err := sweep.Sweep(context.Background(), project, o); err != nil {
		panic(err)
	}
}

// BenchmarkTwoCores plays the same seeds in one process on two cores, and in two on one core each.
func BenchmarkTwoCores(b *testing.B) {
	if runtime.NumCPU() < 2 {
		b.Skip("it takes two cores")
	}
	const games = 60
	inProcesses := func(count int) time.Duration {
		began := time.Now()
		var running []*exec.Cmd
		for i := range count {
			cmd := exec.CommandContext(b.Context(), os.Args[0])
			cmd.Env = append(os.Environ(), fmt.Sprint("GOMAXPROCS=", 2/count), fmt.Sprint(seedsVariable, "=", 1+i*games/count, " ", games/count))
			if err := cmd.Start(); err != nil {
				b.Fatal(err)
			}
			running = append(running, cmd)
		}
		for _, cmd := range running {
			if err := cmd.Wait(); err != nil {
				b.Fatal(err)
			}
		}
		return time.Since(began)
	}
	var together, apart time.Duration
	for b.Loop() { // in this order, so that a machine that warms up or tires favours neither
		together += inProcesses(1)
		apart += inProcesses(2) + inProcesses(2)
		together += inProcesses(1)
	}
	b.ReportMetric(float64(2*games*b.N)/together.Seconds(), "games/s")
	b.ReportMetric(float64(2*games*b.N)/apart.Seconds(), "games/s-apart")
	b.ReportMetric(100*apart.Seconds()/together.Seconds(), "%-of-apart")
}
