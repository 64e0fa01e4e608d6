package ui

import (
	"testing"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/test"

	"github.com/towersmith/towersmith/internal/editor/job"
)

// testApp returns an app on which only the test's goroutine touches a widget. Fyne's test driver has no thread
// of its own, and would run what a goroutine posts on that goroutine. Here that is dropped, and chores are waited for.
func testApp(t testing.TB) fyne.App {
	app, was := deafApp{test.NewTempApp(t)}, job.Patience
	job.Patience = time.Hour
	t.Cleanup(func() { job.Patience = was })
	fyne.SetCurrentApp(app)
	return app
}

type deafApp struct{ fyne.App }

func (a deafApp) Driver() fyne.Driver { return deafDriver{a.App.Driver()} }

type deafDriver struct{ fyne.Driver }

func (deafDriver) DoFromGoroutine(func(), bool) {}
