// Package sweep has the bot play a stage with many seeds, and sums the games up.
//
// [Sweep] plays them, [Join] puts split sweeps together, and [Replay] gives any
// run again. [Vary] repeats a sweep for several values of one number, and
// [Search] looks for the value that gives a chosen win rate. [Play] is one game.
// No result depends on how many games are played at once. [DependenciesOf] says
// which records decide a stage's games, and so when a result is out of date.
package sweep

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"runtime"
	"slices"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/game/sim"
	"github.com/towersmith/towersmith/internal/game/version"
	"github.com/towersmith/towersmith/internal/lab/bot"
)

// MostRuns is the limit on one sweep.
const MostRuns = 100_000

// Options say what to play.
type Options struct {
	Stage string
	// Skill is the bot's, or empty for no player.
	Skill bot.Skill
	// The seeds are FirstSeed and those after it, Runs in all.
	FirstSeed int64
	Runs      int
	// MaxSeconds is in game time. 0 means UsualSeconds.
	MaxSeconds float64
	// Jobs is how many games are played at once. 0 means one on each core.
	Jobs int
	// Progress, if set, is told of each game that ends: from any goroutine, but one call at a time.
	Progress func(done, total int)
}

// A Result is a whole sweep.
type Result struct {
	Stage      string    `json:"stage"`
	Skill      bot.Skill `json:"skill"`
	MaxSeconds float64   `json:"maxSeconds"`
	// Version is that of the Towersmith that played the games, and Content what they were played with.
	Version string  `json:"version"`
	Content Content `json:"content"`
	// LeftOut names the broken records that they did without.
	LeftOut []string `json:"leftOut"`
	Summary Summary  `json:"summary"`
	// Runs are in the order of their seeds.
	Runs []Run `json:"runs"`
}

// Sweep plays the games. One that passes a limit is a run that is Stopped, and no
// error. The errors are those of sim.Compile, of the options, and the context's.
func Sweep(ctx context.Context, project *content.Project, o Options) (*Result, error) {
	if o.Runs < 1 || o.Runs > MostRuns {
		return nil, fmt.Errorf("a sweep takes from 1 to %d runs, not %d", MostRuns, o.Runs)
	}
	if o.FirstSeed > math.MaxInt64-int64(o.Runs-1) {
		return nil, fmt.Errorf("no seed is above %d", int64(math.MaxInt64))
	}
	program, err := sim.Compile(project, o.Stage, nil)
	if err != nil {
		return nil, err
	}
	r := &Result{
		Stage: program.ID, Skill: o.Skill, MaxSeconds: cmp.Or(o.MaxSeconds, UsualSeconds),
		Version: version.String(), Content: ContentOf(project, o.Stage), LeftOut: program.LeftOutRefs(), Runs: make([]Run, o.Runs),
	}
	err = Each(ctx, o.Runs, o.Jobs, o.Progress, func(ctx context.Context, i int) (err error) {
		r.Runs[i], _, err = Play(ctx, project, r.game(o.FirstSeed+int64(i)))
		return err
	})
	if err != nil {
		return nil, err
	}
	r.Summary = Summarise(r.Runs)
	return r, nil
}

// Each does some tasks side by side, until one fails. jobs and progress are as in Options.
func Each(ctx context.Context, tasks, jobs int, progress func(done, total int), do func(ctx context.Context, task int) error) error {
	group, working := errgroup.WithContext(ctx)
	group.SetLimit(cmp.Or(max(jobs, 0), runtime.GOMAXPROCS(0)))
	var turn sync.Mutex
	done := 0
	for task := 0; task < tasks && working.Err() == nil; task++ {
		group.Go(func() error {
			err := do(working, task)
			if err == nil && progress != nil {
				turn.Lock()
				defer turn.Unlock()
				done++
				progress(done, tasks)
			}
			return err
		})
	}
	return cmp.Or(group.Wait(), ctx.Err())
}

func (r *Result) game(seed int64) Game {
	return Game{Setup: sim.Setup{Stage: r.Stage, Seed: seed}, Skill: r.Skill, MaxSeconds: r.MaxSeconds}
}

// Replay plays one of a sweep's seeds again, and returns its recording. With the content that was swept, it is the same game.
func Replay(ctx context.Context, project *content.Project, r *Result, seed int64) (sim.Replay, error) {
	_, game, err := Play(ctx, project, r.game(seed))
	if err != nil {
		return sim.Replay{}, err
	}
	return game.Replay()
}

// Stopped returns the runs that passed a limit.
func (r *Result) Stopped() []Run {
	return slices.DeleteFunc(slices.Clone(r.Runs), func(run Run) bool { return run.Outcome != Stopped })
}
