// Package modal runs work that the designer waits for off the window's thread, with progress and Cancel.
package modal

import (
	"context"
	"sync/atomic"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"github.com/towersmith/towersmith/internal/editor/job"
	"github.com/towersmith/towersmith/internal/editor/ui/kit"
)

// Patience is how long the window waits for work before it shows a dialog. Only tests change it.
var Patience = 200 * time.Millisecond

// steps is how often a bar moves at most, since each move repaints the window.
const steps = 50

// Work runs on a goroutine of its own, so it must touch no widget and no
// Workspace; a content.Project is safe. It should stop soon after ctx is done.
// Any goroutine may call progress with the share that is done, from 0 to 1.
// Until one does, the bar only shows that something is going on.
type Work[T any] func(ctx context.Context, progress func(share float64)) (T, error)

// Run does work, and gives its outcome to done on the window's thread, which is
// where Run must be called. Quick work is over when Run returns, so no input can
// come between. Slow work goes on behind a dialog with that title. If the
// designer cancels it, done is never called.
func Run[T any](on fyne.Canvas, title string, work Work[T], done func(T, error)) {
	var (
		result T
		err    error
		m      meter
	)
	ctx, cancel := context.WithCancel(context.Background())
	finished := make(chan struct{})
	go func() {
		defer close(finished)
		result, err = work(ctx, m.report)
	}()
	select {
	case <-finished:
		cancel()
		done(result, err)
		return
	case <-time.After(Patience):
	}
	focused := on.Focused()
	kit.Ask(on, title, m.show(), nil, kit.Answer{Label: "Cancel"})
	dialog, _ := on.Overlays().Top().(*kit.Overlay)
	dialog.OnClose = func() {
		cancel()
		m.busy.Stop()
		if focused != nil {
			on.Focus(focused)
		}
	}
	go func() {
		<-finished
		job.Report(ctx, func() {
			dialog.Close()
			done(result, err)
		})
	}()
}

// A meter is a dialog's bar. It has no widgets until the dialog is shown.
type meter struct {
	// step is one more than the steps done, or 0 before the first report.
	step atomic.Int32
	bar  *widget.ProgressBar
	busy *widget.ProgressBarInfinite
}

func (m *meter) report(share float64) {
	if step := int32(min(max(share, 0), 1)*steps) + 1; m.step.Swap(step) != step {
		job.Post(m.update)
	}
}

func (m *meter) show() fyne.CanvasObject {
	m.bar, m.busy = widget.NewProgressBar(), widget.NewProgressBarInfinite()
	m.bar.Hide()
	m.update()
	return container.NewStack(m.busy, m.bar)
}

func (m *meter) update() {
	if step := m.step.Load(); m.bar != nil && step > 0 {
		m.busy.Hide()
		m.bar.Show()
		m.bar.SetValue(float64(step-1) / steps)
	}
}

// Call is Run for work that can't tell how far it has come, and has nothing to undo if it is cancelled.
func Call[T any](on fyne.Canvas, title string, work func() (T, error), use func(T), refuse func(error)) {
	Run(on, title, func(context.Context, func(float64)) (T, error) { return work() }, func(result T, err error) {
		if err != nil {
			refuse(err)
		} else {
			use(result)
		}
	})
}
