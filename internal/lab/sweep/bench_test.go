package sweep_test

import (
	"context"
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

// BenchmarkGame plays each stage in turn.
func BenchmarkGame(b *testing.B) {
	project := survivors()
	stages := sim.Stages(project)
	for i := 0; b.Loop(); i++ {
		if _, err := sweep.Sweep(b.Context(), project, sweep.Options{Stage: stages[i%len(stages)], Skill: bot.Average, FirstSeed: 1, Runs: 1}); err != nil {
			b.Fatal(err)
		}
	}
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
