// Package job runs work beside the designer, of which only the newest counts. Its
// package modal has the window's other way of working in the background.
package job

import (
	"context"
	"runtime"
	"sync"
	"time"

	"fyne.io/fyne/v2"
)

// Post runs a function on the window's thread. Only tests change it.
var Post = fyne.Do

// Cores returns how many games the editor can play at once. Its first call lets Go
// run two threads more than that. Else the window would queue behind the games for
// 10 ms after each slow call into the graphics driver, many times a frame.
var Cores = sync.OnceValue(func() int {
	cores := runtime.GOMAXPROCS(0)
	runtime.GOMAXPROCS(cores + 2)
	return cores
})

// A Latest runs work of which only the newest counts: each start cancels the one before.
// The zero Latest is ready. Its methods belong on the window's thread.
type Latest struct{ cancel context.CancelFunc }

// Start runs work on a goroutine of its own, once pause has passed. The function that work returns,
// unless it is nil, is then run on the window's thread. Nothing more happens after Cancel or another Start.
func (l *Latest) Start(pause time.Duration, work func(ctx context.Context) (finish func())) {
	l.Cancel()
	ctx, cancel := context.WithCancel(context.Background())
	timer := time.AfterFunc(pause, func() {
		finish := work(ctx)
		Report(ctx, func() {
			l.Cancel()
			if finish != nil {
				finish()
			}
		})
	})
	l.cancel = func() {
		timer.Stop()
		cancel()
	}
}

// After is Start for something that only waits for a pause.
func (l *Latest) After(pause time.Duration, do func()) {
	l.Start(pause, func(context.Context) func() { return do })
}

// Cancel gives up what is waiting or running, if anything.
func (l *Latest) Cancel() {
	if l.cancel != nil {
		l.cancel()
		l.cancel = nil
	}
}

// Busy reports whether something is waiting or running.
func (l *Latest) Busy() bool { return l.cancel != nil }

// noticeable is how long work may take before the window says that what it shows is old.
const noticeable = 300 * time.Millisecond

// ReportIfSlow is Report for work that has not called stop within a moment.
func ReportIfSlow(ctx context.Context, do func()) (stop func() bool) {
	return time.AfterFunc(noticeable, func() { Report(ctx, do) }).Stop
}

// Report lets work show its progress: it runs do on the window's thread, unless the work has been cancelled by then.
func Report(ctx context.Context, do func()) {
	Post(func() {
		if ctx.Err() == nil {
			do()
		}
	})
}
