package balance

import (
	"context"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"github.com/towersmith/towersmith/internal/editor/job"
	"github.com/towersmith/towersmith/internal/editor/ui/kit"
	"github.com/towersmith/towersmith/internal/lab/sweep"
)

// progressPause spares the window, all of which is repainted for any news.
const progressPause = 500 * time.Millisecond

// start runs work on another goroutine, with the toolbar's options. What that returns is
// then run on the window's thread, unless the job has been cancelled. There is one job at a time.
func (p *Panel) start(doing string, work func(context.Context, sweep.Options) (finish func(), err error)) {
	if p.playing.Busy() {
		return
	}
	o, err := p.options()
	if err != nil {
		p.showError(err)
		return
	}
	p.doing, p.percent, p.failure, o.Jobs = doing, 0, "", job.Cores()
	p.playing.Start(0, func(ctx context.Context) func() {
		var told time.Time
		o.Progress = func(done, total int) {
			if time.Since(told) >= progressPause {
				told = time.Now()
				job.Report(ctx, func() {
					p.percent = 100 * done / total
					p.showStatus()
				})
			}
		}
		finish, err := work(ctx, o)
		return func() {
			if err != nil {
				p.showError(err)
				return
			}
			finish()
			p.present()
		}
	})
	p.showBar()
}

// stop cancels the games that are being played. The earlier results stay.
func (p *Panel) stop() {
	p.opening.Cancel()
	p.playing.Cancel()
	p.showBar()
}

// newProgressBar makes the line that grows with a job.
func (p *Panel) newProgressBar() *fyne.Container {
	line := kit.NewBox(theme.ColorNamePrimary, kit.Spacer())
	return kit.Arrange(nil, func(size fyne.Size) { kit.Place(line, 0, -1, size.Width*float32(p.shownPercent)/100, 3) }, line)
}
