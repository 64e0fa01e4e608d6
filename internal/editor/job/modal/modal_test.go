package modal

import (
	"context"
	"errors"
	"testing"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/test"

	"github.com/towersmith/towersmith/internal/editor/job"
	"github.com/towersmith/towersmith/internal/editor/ui/kit"
)

// window returns a canvas, and what is posted to its thread.
func window(t *testing.T, patience time.Duration) (fyne.Canvas, chan func()) {
	test.NewTempApp(t).Settings().SetTheme(kit.Theme{})
	posts, before := make(chan func(), 2*steps), Patience
	job.Post, Patience = func(do func()) { posts <- do }, patience
	t.Cleanup(func() { job.Post, Patience = fyne.Do, before })
	return test.NewTempWindow(t, kit.Spacer()).Canvas(), posts
}

func TestQuickWorkIsOverAtOnceWithNoDialog(t *testing.T) {
	on, _ := window(t, time.Hour)
	got := 0
	Run(on, "Adding", func(context.Context, func(float64)) (int, error) { return 7, nil }, func(n int, _ error) { got = n })
	if got != 7 || on.Overlays().Top() != nil {
		t.Errorf("got %d, under the dialog %v", got, on.Overlays().Top())
	}
}

func TestSlowWorkShowsADialogUntilItsOutcome(t *testing.T) {
	on, posts := window(t, 0)
	release, failure := make(chan struct{}), errors.New("the disk is full")
	var got error
	Run(on, "Saving", func(_ context.Context, progress func(float64)) (int, error) {
		<-release
		for i := range 10000 { // it would fill the channel if each were posted
			progress(float64(i) / 10000)
		}
		return 0, failure
	}, func(_ int, err error) { got = err })
	if on.Overlays().Top() == nil {
		t.Fatal("there is no dialog")
	}
	close(release)
	for got == nil {
		(<-posts)()
	}
	if !errors.Is(got, failure) || on.Overlays().Top() != nil {
		t.Errorf("got %v, under the dialog %v", got, on.Overlays().Top())
	}
}

func TestCancelStopsTheWorkAndDropsItsOutcome(t *testing.T) {
	on, posts := window(t, 0)
	Run(on, "Saving", func(ctx context.Context, _ func(float64)) (int, error) {
		<-ctx.Done()
		return 7, nil
	}, func(int, error) { t.Error("the outcome was used") })
	kit.AnswerTop(on)
	(<-posts)()
	if on.Overlays().Top() != nil {
		t.Errorf("the dialog %v stays", on.Overlays().Top())
	}
}
