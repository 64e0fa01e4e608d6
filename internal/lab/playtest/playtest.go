// Package playtest runs a project's playtests: records that name a stage, a
// player, and what should hold.
//
// [Run] plays some of them, and [Affected] says whether an edit means that one must be run again.
// [Text] makes a playtest of a game that was played, and [WriteJUnit] reports to a CI service.
// [Passes] keeps the content with which each last passed, [NewReview] compares a failure with that, and [Accept] expects it from now on.
package playtest

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/format/prose"
	"github.com/towersmith/towersmith/internal/game/sim"
	"github.com/towersmith/towersmith/internal/lab/bot"
	"github.com/towersmith/towersmith/internal/lab/sweep"
)

// A Status is how a playtest went.
type Status string

// The statuses. A Broken playtest is blocked by an error: in it, in what its stage needs, or in a record that its game would leave out.
const (
	Passed Status = "passed"
	Failed Status = "failed"
	Broken Status = "broken"
)

// A Result is what one playtest came to.
type Result struct {
	ID     string `json:"id"`
	Name   string `json:"name"`
	File   string `json:"file"`
	Status Status `json:"status"`
	// Problems are errors: each at the field that failed, or for a Broken one where its cause is.
	Problems []content.Problem `json:"problems"`
	// LeftOut names the broken records that block it because its game would do without them.
	LeftOut []string `json:"leftOut"`
	// Skipped tells of the replay's actions that could not be done, in the first game that had any.
	Skipped string     `json:"skipped,omitempty"`
	WinRate sweep.Rate `json:"winRate"`
	// Runs are in the order of their seeds.
	Runs []sweep.Run `json:"-"`
}

// Options are as in sweep.Options. Progress counts games.
type Options struct {
	Jobs     int
	Progress func(done, total int)
}

// All returns a project's playtests, except for traits.
func All(project *content.Project) []*content.Record {
	return slices.DeleteFunc(project.Records(content.Playtests), (*content.Record).Trait)
}

// Run plays some playtests, with all their games side by side. Its only error is the context's.
func Run(ctx context.Context, project *content.Project, records []*content.Record, o Options) ([]Result, error) {
	type task struct {
		game sweep.Game
		run  *sweep.Run
	}
	var tasks []task
	results := make([]Result, len(records))
	for i, r := range records {
		game, problems := firstGame(project, r)
		results[i] = Result{ID: r.ID(), Name: r.Name(), File: r.File(), Status: Broken, Problems: problems, LeftOut: []string{}, WinRate: sweep.RateOf(0, 0)}
		if len(problems) == 0 {
			results[i].checkStage(project, r, game)
		}
		if len(results[i].Problems) > 0 {
			continue
		}
		runs, _ := r.Value().Get("runs").Number()
		results[i].Runs = make([]sweep.Run, max(int(runs), 1))
		for k := range results[i].Runs {
			tasks = append(tasks, task{game, &results[i].Runs[k]})
			game.Seed++
		}
	}
	err := sweep.Each(ctx, len(tasks), o.Jobs, o.Progress, func(ctx context.Context, i int) (err error) {
		*tasks[i].run, _, err = sweep.Play(ctx, project, tasks[i].game)
		return err
	})
	if err != nil {
		return nil, err
	}
	for i, r := range records {
		if results[i].Runs != nil {
			results[i].judge(project, r)
		}
	}
	return results, nil
}

// checkStage adds the errors that block a game: in its stage, in its replay, or in a record that it would leave out.
func (result *Result) checkStage(project *content.Project, r *content.Record, game sweep.Game) {
	program, err := sim.Compile(project, game.Stage, nil)
	if err != nil {
		result.Problems = append(result.Problems, failure(r.Value().Get("stage"), prose.Capitalize(err.Error())+"."))
		return
	}
	if err := game.Check(program); err != nil {
		result.Problems = append(result.Problems, failure(r.Value().Get("replay", "0", "wave"), prose.Capitalize(err.Error())+"."))
	}
	result.LeftOut = program.LeftOutRefs()
	for _, missing := range program.LeftOut {
		cause := project.Blockers(missing)[0]
		cause.Message = fmt.Sprintf("Playtest %q is blocked, since %s would be left out. %s", r.Name(), missing.Ref(), cause.Message)
		result.Problems = append(result.Problems, cause)
	}
}

// firstGame returns a playtest's game with the first of its seeds, or the errors in the playtest and in what it needs.
func firstGame(project *content.Project, r *content.Record) (sweep.Game, []content.Problem) {
	if problems := project.Blockers(r); len(problems) > 0 {
		return sweep.Game{}, problems
	}
	v := r.Value()
	if r.Trait() {
		return sweep.Game{}, []content.Problem{failure(v.Get("trait"), "This is a trait, which is only for other playtests to be based on.")}
	}
	var replay sim.Replay
	if actions := v.Get("replay"); actions.Exists() {
		var err error
		replay, err = sim.ParseReplay(project.Schemas(), "replay", []byte(actions.String()))
		if err != nil {
			return sweep.Game{}, []content.Problem{failure(actions, err.Error())}
		}
	}
	game := sweep.Game{Setup: replay.Setup, Actions: replay.Actions}
	if seed, written := v.Get("seed").Number(); written {
		game.Seed = int64(seed)
	} else if !replay.Started {
		game.Seed = 1
	}
	if skill, err := bot.ParseSkill(v.Get("bot").Text()); err == nil {
		game.Skill = skill
	}
	seconds, _ := v.Get("maxSeconds").Number()
	game.Stage, game.MaxSeconds = v.Get("stage").Text(), cmp.Or(seconds, deadline(replay, v.Get("expect")))
	return game, nil
}

// deadline returns when a game of a replay times out. A playtest that asks how the game ends, or that it
// doesn't, overrules what the replay says of its own end.
func deadline(replay sim.Replay, expect content.Value) float64 {
	switch outcome := sweep.Outcome(expect.Get("outcome").Text()); {
	case outcome == sweep.Timeout:
		replay.Ended = false
	case outcome == sweep.Won, outcome == sweep.Lost, expect.Get("winRate").Len() > 0:
		replay.Ended = true
	}
	return replay.Deadline(sweep.UsualSeconds)
}

func failure(at content.Value, message string) content.Problem {
	return content.Problem{Severity: content.Error, Place: at.Place(), Message: message}
}
