package playtests

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/editor/job"
	"github.com/towersmith/towersmith/internal/lab/playtest"
	"github.com/towersmith/towersmith/internal/lab/sweep"
)

// editPause is how long after the last edit the playtests run.
const editPause = 1200 * time.Millisecond

// A Watcher runs the playtests that edits can affect, once the edits have paused.
// Between edits it has no goroutine and no timer.
type Watcher struct {
	// onChange is called when Tally or Problems may have changed, other than by Show.
	onChange func()

	project *content.Project
	// known holds what is known of each playtest, by id.
	known map[string]result
	// pending holds the ids that the present pass has yet to finish.
	pending map[string]bool
	work    job.Latest
	passes  *playtest.Passes
	// note is the file that keeps the passes for another day, or "".
	note string
}

// A result is how a playtest went under some content. It has no status if it has not been run since the project was opened.
type result struct {
	project *content.Project
	playtest.Result
	// problems are those of the Result that are not the project's own.
	problems []content.Problem
}

// Show takes the content as it is now. The first call runs nothing.
func (w *Watcher) Show(project *content.Project) {
	if project == w.project {
		return
	}
	opening := w.project == nil
	if opening {
		w.passes = playtest.NewPasses(project, w.note)
	}
	w.Close()
	known := map[string]result{}
	for _, r := range playtest.All(project) {
		if opening {
			known[r.ID()] = result{project: project}
		} else {
			known[r.ID()] = w.known[r.ID()]
		}
	}
	w.project, w.known = project, known
	if !opening && len(known) > 0 {
		w.begin(editPause)
	}
}

// RunAll runs every playtest now, but for those whose results still stand.
func (w *Watcher) RunAll() {
	w.Close()
	for id, k := range w.known {
		if k.Status == "" {
			w.known[id] = result{}
		}
	}
	w.begin(0)
}

// Close cancels what is running, or about to.
func (w *Watcher) Close() {
	w.work.Cancel()
	w.pending = nil
}

func (w *Watcher) begin(after time.Duration) {
	project, before, passes, note := w.project, maps.Clone(w.known), w.passes, w.note
	w.work.Start(after, func(ctx context.Context) func() {
		pass{w, ctx, project, before, passes}.run()
		_ = passes.Save(note, project) // without it, another day's review only has less to tell
		return func() {
			w.pending = nil
			w.onChange()
		}
	})
}

// A pass works off the window's thread, and touches the watcher only through tell.
type pass struct {
	watcher *Watcher
	ctx     context.Context
	project *content.Project
	before  map[string]result
	passes  *playtest.Passes
}

func (p pass) tell(change func(w *Watcher)) {
	job.Report(p.ctx, func() {
		change(p.watcher)
		p.watcher.onChange()
	})
}

func (p pass) run() {
	pending := map[string]bool{}
	stale := slices.DeleteFunc(playtest.All(p.project), func(r *content.Record) bool {
		was := p.before[r.ID()].project
		return p.ctx.Err() != nil || was != nil && !playtest.Affected(was, p.project, r.ID())
	})
	// A designer is likely to be mending what failed, and short ones give news soonest.
	slices.SortStableFunc(stale, func(a, b *content.Record) int {
		runsOfA, _ := a.Value().Get("runs").Number()
		runsOfB, _ := b.Value().Get("runs").Number()
		return cmp.Or(len(p.before[b.ID()].problems)-len(p.before[a.ID()].problems), cmp.Compare(runsOfA, runsOfB))
	})
	for _, r := range stale {
		pending[r.ID()] = true
	}
	p.tell(func(w *Watcher) {
		w.pending = pending
		for id, k := range w.known {
			k.project = p.project
			if pending[id] {
				k.project = nil
			}
			w.known[id] = k
		}
	})
	if len(stale) > 0 {
		jobs := max(job.Cores()-1, 1)
		_ = sweep.Each(p.ctx, len(stale), jobs, nil, func(ctx context.Context, i int) error { // it fails only when it is cancelled
			return p.runOne(ctx, stale[i], max(jobs/len(stale), 1))
		})
	}
}

func (p pass) runOne(ctx context.Context, r *content.Record, jobs int) error {
	results, err := playtest.Run(ctx, p.project, []*content.Record{r}, playtest.Options{Jobs: jobs})
	if err != nil {
		return err
	}
	k := result{project: p.project, Result: results[0]}
	if len(results[0].LeftOut)+len(p.project.Blockers(r)) == 0 { // else its problems are the project's own, and listed already
		k.problems = results[0].Problems
	}
	p.tell(func(w *Watcher) {
		w.known[r.ID()] = k
		delete(w.pending, r.ID())
	})
	if ctx.Err() == nil {
		p.passes.Add(p.project, k.Result)
	}
	if k.Status == playtest.Failed { // it may have passed as the project was opened, which is then worth a note
		_, err = p.passes.Last(ctx, p.project, r.ID(), playtest.Options{Jobs: jobs})
	}
	return err
}

// standing returns a playtest's result, which has no status unless it is of the content as it is.
func (w *Watcher) standing(id string) playtest.Result {
	if k := w.known[id]; k.project != nil && (k.project == w.project || !playtest.Affected(k.project, w.project, id)) {
		return k.Result
	}
	return playtest.Result{}
}

func (w *Watcher) hasFailed(id string) bool { return w.known[id].Status == playtest.Failed }

// FailureOf returns the id of the playtest that a problem is a failure of, or "".
func (w *Watcher) FailureOf(problem content.Problem) string {
	for _, id := range slices.Sorted(maps.Keys(w.known)) {
		if w.hasFailed(id) && slices.Contains(w.known[id].problems, problem) {
			return id
		}
	}
	return ""
}

// Problems returns the failures. One stays until its playtest has been run again.
func (w *Watcher) Problems() []content.Problem {
	var problems []content.Problem
	for _, k := range w.known {
		problems = append(problems, k.problems...)
	}
	slices.SortFunc(problems, func(a, b content.Problem) int {
		return cmp.Or(strings.Compare(a.File, b.File), a.Line-b.Line, a.Column-b.Column, strings.Compare(a.Message, b.Message))
	})
	return problems
}

// A Tally counts playtests. Unknown ones have not been run on the content as it is.
type Tally struct{ Running, Failed, Broken, Passed, Unknown int }

// Tally counts the playtests as they stand.
func (w *Watcher) Tally() (t Tally) {
	for id, k := range w.known {
		switch {
		case w.pending[id]:
			t.Running++
		case k.Status == playtest.Failed:
			t.Failed++
		case k.Status == "" || k.project == nil:
			t.Unknown++
		case k.Status == playtest.Broken:
			t.Broken++
		default:
			t.Passed++
		}
	}
	return t
}

// String gives the counts in words, as in "1 failed, 3 passed", or "" if there are no playtests.
func (t Tally) String() string {
	var parts []string
	for i, n := range []int{t.Running, t.Failed, t.Broken, t.Passed, t.Unknown} {
		if n > 0 {
			parts = append(parts, fmt.Sprint(n, " ", [...]string{"running", "failed", "blocked", "passed", "not run"}[i]))
		}
	}
	return strings.Join(parts, ", ")
}
