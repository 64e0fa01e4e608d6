package playtest

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/format/jsondoc"
	"github.com/towersmith/towersmith/internal/game/ecs"
	"github.com/towersmith/towersmith/internal/game/rewind"
	"github.com/towersmith/towersmith/internal/game/sim"
	"github.com/towersmith/towersmith/internal/lab/sweep"
)

// A Review is all that helps to see why a playtest fails.
type Review struct {
	Project *content.Project
	Result  Result
	// Passed has no Project if the playtest is not known to have passed.
	Passed Pass
	Edits  []Edit
	// Replay is one of the games that fail, with the bot's actions in it.
	Replay sim.Replay
	Moment Moment
}

// A Basis says how a Moment was chosen.
type Basis uint8

// The bases. All but the first are the first moment at which the playtest can be seen to fail.
const (
	// FirstDifference is the first moment at which the game can be seen to differ from the one that passed.
	FirstDifference Basis = iota
	// NoDifference is for a game that goes as it did, as far as both were played.
	NoDifference
	// NewSeed is for a game that was not among those that passed.
	NewSeed
	// NoPass is for a playtest that is not known to have passed.
	NoPass
)

// A Moment is the place in a game to look at.
type Moment struct {
	Basis Basis
	Tick  int64
	// Says tells in sentences what is to be seen.
	Says []string
	// Entity is the one that the first sentence is about, if it is there. Place is where it was, if it is missing.
	Entity ecs.ID
	Place  *sim.Vec
}

// NewReview looks into a result that has Failed with a project. Its errors are the context's, and those of sim.Compile.
func NewReview(ctx context.Context, project *content.Project, result Result, passed Pass) (*Review, error) {
	v, r := &Review{Project: project, Result: result, Passed: passed}, project.Record(result.File)
	run := v.failingRun(r)
	var err error
	if v.Replay, err = record(ctx, project, r, run.Seed); err != nil {
		return nil, err
	}
	basis := NoPass
	if passed.Project != nil {
		v.Edits, basis = editsBetween(passed.Project, project, r.ID()), NewSeed
	}
	if passed.run(run.Seed) != nil {
		then, err := record(ctx, passed.Project, passed.Project.Lookup(content.Playtests, r.ID()), run.Seed)
		if err != nil {
			return nil, err
		}
		if v.Moment, err = firstDifference(ctx, passed.Project, then, project, v.Replay); err != nil || v.Moment.Says != nil {
			return v, err
		}
		basis = NoDifference
	}
	v.Moment, err = v.firstFailure(ctx, r.Value().Get("expect"), run)
	v.Moment.Basis = basis
	return v, err
}

func (pass Pass) run(seed int64) *sweep.Run {
	if i := slices.IndexFunc(pass.runs, func(run sweep.Run) bool { return run.Seed == seed }); i >= 0 {
		return &pass.runs[i]
	}
	return nil
}

// failingRun picks a game that is itself on the wrong side of an expectation that fails: best, one that was on the right side when the playtest passed.
func (v *Review) failingRun(r *content.Record) *sweep.Run {
	wrong := func(run *sweep.Run) bool {
		alone := Result{Runs: []sweep.Run{*run}}
		alone.judge(v.Project, r)
		return slices.ContainsFunc(alone.Problems, func(p content.Problem) bool { return v.Result.failsAt(p.Place) })
	}
	best, bestRank := &v.Result.Runs[0], 0
	for i := range v.Result.Runs {
		run, rank := &v.Result.Runs[i], 1
		if !wrong(run) {
			continue
		}
		if then := v.Passed.run(run.Seed); then != nil && !wrong(then) {
			return run
		} else if then != nil {
			rank = 2
		}
		if rank > bestRank {
			best, bestRank = run, rank
		}
	}
	return best
}

func (result *Result) failsAt(place content.Place) bool {
	return slices.ContainsFunc(result.Problems, func(p content.Problem) bool { return p.Place == place })
}

// record plays one game of a playtest, and returns what plays it again with no bot.
func record(ctx context.Context, project *content.Project, r *content.Record, seed int64) (sim.Replay, error) {
	game, _ := firstGame(project, r) // it has been played before
	game.Seed = seed
	_, history, err := sweep.Play(ctx, project, game)
	if err != nil {
		return sim.Replay{}, err
	}
	return history.Replay()
}

func begin(project *content.Project, replay sim.Replay) (*rewind.History, error) {
	return rewind.New(project, replay.Setup, replay.Actions, rewind.Options{Scripted: true})
}

// firstFailure finds the moment from which a game is past a limit for good. What only the end can tell fails at the end.
func (v *Review) firstFailure(ctx context.Context, expect content.Value, run *sweep.Run) (Moment, error) {
	h, err := begin(v.Project, v.Replay)
	if err != nil {
		return Moment{}, err
	}
	type limit struct {
		measure
		bound bound
		value float64
		since int64
	}
	var limits []limit
	for _, m := range measures {
		b := bounds[0]
		if m.rises {
			b = bounds[1]
		}
		if value, set := expect.Get(m.key, b.key).Number(); set && m.key != "gold" && b.broken(m.of(run), value) { // gold comes and goes all the time
			limits = append(limits, limit{measure: m, bound: b, value: value})
		}
	}
	for w := h.World(); w.Tick < run.Ticks && !w.Over() && ctx.Err() == nil; h.Step() {
		now := sweep.Run{Ticks: w.Tick, Lives: w.Lives, Leaked: w.Leaked}
		for i, l := range limits {
			if !l.bound.broken(l.of(&now), l.value) {
				limits[i].since = w.Tick + 1
			}
		}
	}
	if len(limits) == 0 {
		end := map[sweep.Outcome]string{sweep.Won: "The game is won here.", sweep.Lost: "The game is lost here.", sweep.Timeout: "The playtest stops here, with the game still going."}
		return Moment{Tick: run.Ticks, Says: []string{cmp.Or(end[run.Outcome], "The game passes a limit here.")}}, ctx.Err()
	}
	first := slices.MinFunc(limits, func(a, b limit) int { return cmp.Compare(a.since, b.since) })
	side := map[bool]string{false: "below", true: "above"}[first.rises]
	return Moment{Tick: first.since, Says: []string{fmt.Sprintf("From here on, %s are %s %s.", first.should, side, jsondoc.Decimal(first.value))}}, ctx.Err()
}
