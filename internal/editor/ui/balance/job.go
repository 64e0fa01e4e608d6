package balance

import (
	"context"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"

	"github.com/towersmith/towersmith/internal/editor/ui/kit"
	"github.com/towersmith/towersmith/internal/lab/playtest"
	"github.com/towersmith/towersmith/internal/lab/sweep"
)

// A job is games that are being played off the window's thread.
type job struct {
	doing   string
	percent int
	cancel  context.CancelFunc
}

// progressPause spares the window, all of which is repainted for any news.
const progressPause = 500 * time.Millisecond

// start runs work on another goroutine, with the toolbar's options. What that returns is
// then run on the window's thread, unless the job has been cancelled. There is one job at a time.
func (p *Panel) start(doing string, work func(context.Context, sweep.Options) (finish func(), err error)) {
	if p.job != nil {
		return
	}
	o, err := p.options()
	if err != nil {
		p.complain(err)
		return
	}
	ctx, cancel := context.WithCancel(context.Background())
	j := &job{doing: doing, cancel: cancel}
	p.job, p.trouble = j, ""
	p.showBar()
	post := func(do func()) {
		p.host.Post(func() {
			if p.job == j {
				do()
			}
		})
	}
	var told time.Time
	o.Jobs, o.Progress = playtest.Cores(), func(done, total int) {
		if time.Since(told) >= progressPause {
			told = time.Now()
			post(func() {
				j.percent = 100 * done / total
				p.showStatus()
			})
		}
	}
	go func() {
		defer cancel()
		finish, err := work(ctx, o)
		post(func() {
			p.job, p.trouble = nil, ""
			if err != nil {
				p.complain(err)
				return
			}
			finish()
			p.present()
		})
	}()
}

// Close cancels the games that are being played. The earlier results stay.
func (p *Panel) Close() {
	if p.opening != nil {
		p.opening()
	}
	if p.job != nil {
		p.job.cancel()
		p.job, p.trouble = nil, ""
		p.showBar()
	}
}

// A meter is a line that grows with a job.
type meter struct {
	object  *fyne.Container
	percent int
}

func newMeter() *meter {
	m := &meter{}
	m.object = container.New(m, kit.NewBox(theme.ColorNamePrimary, kit.Spacer()))
	return m
}

func (m *meter) set(percent int) {
	if percent != m.percent {
		m.percent = percent
		kit.Relayout(m.object)
	}
}

func (*meter) MinSize([]fyne.CanvasObject) fyne.Size { return fyne.Size{} }

func (m *meter) Layout(objects []fyne.CanvasObject, size fyne.Size) {
	kit.Place(objects[0], 0, -1, size.Width*float32(m.percent)/100, 3)
}
