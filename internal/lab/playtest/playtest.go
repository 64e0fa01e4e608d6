// Package playtest runs a project's playtests: records that name a stage, a
// player, and what should hold.
//
// [Run] plays some of them, [Affected] says whether an edit calls for that again,
// [Text] makes one of a game that was played, and [WriteJUnit] reports to a CI service.
package playtest

import (
	"cmp"
	"context"
	"slices"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/lab/bot"
	"github.com/towersmith/towersmith/internal/lab/sweep"
	"github.com/towersmith/towersmith/internal/sim"
)

// A Status is how a playtest went.
type Status string

// The statuses. A Broken playtest could not be played, for an error in it or in what its stage needs.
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
	WinRate  sweep.Rate        `json:"winRate"`
	// Runs are in the order of their seeds.
	Runs []sweep.Run `json:"-"`
}

// Options are as in sweep.Options. Progress counts games.
type Options struct {
	Jobs     int
	Progress func(done, total int)
}

// All returns a project's playtests, but for traits.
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
		game, problems := FirstGame(project, r)
		results[i] = Result{ID: r.ID(), Name: r.Name(), File: r.File(), Status: Broken, Problems: problems, WinRate: sweep.RateOf(0, 0)}
		if len(problems) > 0 {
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
			judge(project, r, &results[i])
		}
	}
	return results, nil
}

// FirstGame returns a playtest's game, or the errors that keep it from being
// played. With the seed of one of its runs, sweep.Play plays that run again.
func FirstGame(project *content.Project, r *content.Record) (sweep.Game, []content.Problem) {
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
		if replay, err = sim.ParseReplay(project.Schemas(), "replay", []byte(actions.String())); err != nil {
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
	game.Stage, game.MaxSeconds = v.Get("stage").Text(), cmp.Or(seconds, replay.Until)
	return game, nil
}

func failure(at content.Value, message string) content.Problem {
	return content.Problem{Severity: content.Error, Place: at.Place(), Message: message}
}
