package stagepane

import (
	"cmp"
	"context"
	"errors"
	"time"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/editor/job"
	"github.com/towersmith/towersmith/internal/game/measure"
	"github.com/towersmith/towersmith/internal/game/sim"
	"github.com/towersmith/towersmith/internal/lab/testrange"
)

// staleAfter is how long a newer version of the same scene waits for the one that is being measured.
const staleAfter = 2 * time.Second

// A rangeRunner keeps the range up to date with a record that is being edited. It
// measures in the background, one version at a time, and skips those that have
// come and gone meanwhile. It belongs on the window's thread.
type rangeRunner struct {
	testrange.Loop
	// Result is the last good one for the record, or nil. Err is why there is no newer one.
	Result *measure.Result
	Err    error
	// Before is the result from before the last edit, or the drag under way. It may be nil.
	Before *measure.Result
	// Stale says that Result is from before an edit or a choice, and that the next one is slow to come.
	Stale bool

	// onChange is told of a new Result, Err or Stale.
	onChange func()
	// choices holds what the designer has picked, by the record's file.
	choices map[string]measure.Choice
	// wanted is what should be on show, and shown what is.
	wanted, shown request
	gesture       *content.Project
	measuring     job.Latest
	began         time.Time
}

type request struct {
	project *content.Project
	file    string
	choice  measure.Choice
}

func (r request) sameScene(other request) bool {
	return r.file == other.file && r.choice == other.choice
}

func newRangeRunner(onChange func()) *rangeRunner {
	return &rangeRunner{onChange: onChange, choices: map[string]measure.Choice{}}
}

// Show asks for a record. gesture is the project from before the drag or the typing under way, or nil.
func (r *rangeRunner) Show(project *content.Project, record *content.Record, gesture *content.Project) {
	if project != r.wanted.project && (gesture == nil || gesture != r.gesture) {
		r.Before = r.Result
	}
	r.gesture = gesture
	r.ask(request{project, record.File(), r.choices[record.File()]})
}

// Choose changes who takes part, and keeps that for the record.
func (r *rangeRunner) Choose(change func(*measure.Choice)) {
	next := r.wanted
	change(&next.choice)
	r.choices[next.file] = next.choice
	r.ask(next)
}

// Choice returns who takes part, as far as that is known yet.
func (r *rangeRunner) Choice() measure.Choice {
	if r.Result != nil && r.wanted == r.shown && r.Err == nil {
		return r.Result.Choice
	} else if r.Result != nil && r.wanted.file == r.shown.file {
		return r.wanted.choice.Or(r.Result.Choice)
	}
	return r.wanted.choice
}

// File returns that of the record which Result and Err are about.
func (r *rangeRunner) File() string { return r.shown.file }

// Busy reports whether a newer result is on its way.
func (r *rangeRunner) Busy() bool { return r.measuring.Busy() }

// Stop ends all work, and drops the scene.
func (r *rangeRunner) Stop() {
	r.measuring.Cancel()
	r.wanted, r.shown, r.Result, r.Before, r.Err, r.Stale = request{}, request{}, nil, nil, nil, false
	r.Loop.Show(nil, false)
}

func (r *rangeRunner) ask(next request) {
	if !next.sameScene(r.wanted) {
		r.Before = nil
	}
	if next != r.wanted && (!next.sameScene(r.wanted) || time.Since(r.began) > staleAfter) {
		r.measuring.Cancel()
	}
	r.wanted = next
	r.start()
}

func (r *rangeRunner) start() {
	asked := r.wanted
	r.Stale = r.Stale && asked != r.shown
	if r.Busy() || asked == r.shown {
		return
	}
	r.began = time.Now()
	r.measuring.Start(0, func(ctx context.Context) func() {
		ctx, cancel := context.WithTimeout(ctx, measure.Patience)
		defer cancel()
		defer job.ReportIfSlow(ctx, func() {
			r.Stale = true
			r.onChange()
		})()
		result, err := measure.New(asked.project).Try(ctx, asked.project.Record(asked.file), asked.choice)
		return func() {
			r.take(asked, result, err)
			r.start()
			r.onChange()
		}
	})
}

func (r *rangeRunner) take(asked request, result *measure.Result, err error) {
	// A record that breaks keeps its scene from before the edit: what was sound halfway through typing was never meant.
	// Another record's would mislead, and so would any for a sound record that can't be measured.
	if _, broken := errors.AsType[*sim.BlockedError](err); broken && asked.file == r.shown.file {
		result = cmp.Or(r.Before, r.Result)
	}
	if result != r.Result {
		r.Result = result
		r.Loop.Show(result, asked.sameScene(r.shown))
	}
	if r.Before != nil && (r.Result == nil || r.Before.Choice != r.Result.Choice) {
		r.Before = nil
	}
	r.shown, r.Err = asked, err
}
