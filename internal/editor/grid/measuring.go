package grid

import (
	"context"
	"image"
	"slices"
	"time"

	"github.com/towersmith/towersmith/internal/editor/job"
)

// measuring is a table's work in the background. Only the cells that are drawn are measured, and those that a sort or a filter needs.
type measuring struct {
	// onMeasured is told when there is something new to show.
	onMeasured func()
	batch      job.Latest
	// awaited holds what the rows' order, or a copy, still lacks, of needed in all.
	awaited []question
	needed  int
	// orders says that the rows are to be arranged anew then, and not just to be copied.
	orders bool
	// latest holds the last figure of each cell in any version. It is shown until the present one's is there, so that nothing blinks.
	latest map[question]figure
}

// batchTime is how long cells are measured for before they are shown.
const batchTime = 60 * time.Millisecond

// A request is a question about one version.
type request struct {
	*calculator
	question
}

// Measure starts on what the cells that were just drawn lack, unless it is at work already.
func (t *Table) Measure() {
	var requests []request
	for _, k := range []*calculator{t.now, t.before} {
		if k != nil {
			for _, q := range k.wanted {
				requests = append(requests, request{k, q})
			}
			k.wanted = nil
		}
	}
	if t.batch.Busy() { // they are asked for again when its results are drawn
		return
	}
	for _, q := range t.awaited[:min(len(t.awaited), 500)] {
		requests = append(requests, request{t.now, q})
	}
	if len(requests) == 0 {
		return
	}
	t.batch.Start(0, func(ctx context.Context) func() {
		var found []figure
		for began := time.Now(); len(found) < len(requests) && ctx.Err() == nil && (found == nil || time.Since(began) < batchTime); {
			r := requests[len(found)]
			found = append(found, r.answer(ctx, r.Meter))
		}
		return func() { t.take(requests, found) }
	})
}

func (t *Table) take(requests []request, found []figure) {
	for i, f := range found {
		r := requests[i]
		if r.figures[r.question] = f; r.calculator != t.before {
			t.latest[r.question] = f
		}
	}
	if len(t.awaited) > 0 {
		if t.awaited = slices.DeleteFunc(t.awaited, t.now.has); len(t.awaited) == 0 && t.orders {
			t.rearrange()
		}
	}
	t.onMeasured()
}

func (k *calculator) has(q question) bool {
	_, known := k.figures[q]
	return known
}

// unmeasured lists the questions of the selected cells that have no answer yet.
func (t *Table) unmeasured(rows, columns []int) (missing []question) {
	for _, x := range columns {
		for _, y := range rows {
			if c := &t.Columns[x]; c.measure != nil && t.Has(image.Pt(x, y)) && !t.now.has(c.question(t.Rows[y])) {
				missing = append(missing, c.question(t.Rows[y]))
			}
		}
	}
	return missing
}

// Awaiting returns how many of the figures that a sort, a filter or a copy needs have been measured. Both are 0 once all have.
func (t *Table) Awaiting() (done, all int) {
	if len(t.awaited) == 0 {
		return 0, 0
	}
	return t.needed - len(t.awaited), t.needed
}

// Busy reports whether figures or breakpoints are on their way.
func (t *Table) Busy() bool { return t.batch.Busy() || t.comparing.Busy() }

// Stop gives up all measuring.
func (t *Table) Stop() {
	t.batch.Cancel()
	t.comparing.Cancel()
}
