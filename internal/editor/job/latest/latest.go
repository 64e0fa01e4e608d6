// Package latest runs background work of which only the newest counts. Panels use it as job.Latest.
// It is a package of its own for the sake of kit, which job imports for its dialog.
package latest

import (
	"context"
	"time"

	"fyne.io/fyne/v2"
)

// Post runs a function on the window's thread.
var Post = fyne.Do

// A Job runs work of which only the newest counts: each start cancels the one before.
// The zero Job is ready. Its methods belong on the window's thread.
type Job struct{ cancel context.CancelFunc }

// Start runs work on a goroutine of its own, once pause has passed. The function that work returns,
// unless it is nil, is then run on the window's thread. Nothing more happens after Cancel or another Start.
func (j *Job) Start(pause time.Duration, work func(ctx context.Context) (finish func())) {
	j.Cancel()
	ctx, cancel := context.WithCancel(context.Background())
	timer := time.AfterFunc(pause, func() {
		finish := work(ctx)
		Report(ctx, func() {
			j.Cancel()
			if finish != nil {
				finish()
			}
		})
	})
	j.cancel = func() {
		timer.Stop()
		cancel()
	}
}

// After is Start for something that only waits for a pause.
func (j *Job) After(pause time.Duration, do func()) {
	j.Start(pause, func(context.Context) func() { return do })
}

// Cancel gives up what is waiting or running, if anything.
func (j *Job) Cancel() {
	if j.cancel != nil {
		j.cancel()
		j.cancel = nil
	}
}

// Busy reports whether something is waiting or running.
func (j *Job) Busy() bool { return j.cancel != nil }

// Report lets work show its progress: it runs do on the window's thread, unless the work has been cancelled by then.
func Report(ctx context.Context, do func()) {
	Post(func() {
		if ctx.Err() == nil {
			do()
		}
	})
}
