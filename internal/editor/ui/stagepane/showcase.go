package stagepane

import (
	"context"
	"image"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/widget"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/editor/job"
	"github.com/towersmith/towersmith/internal/game/sim"
	"github.com/towersmith/towersmith/internal/lab/testrange"
)

// settleAfter is how long a stage must stay asked for before it is compiled, so that a pointer can pass over a list.
const settleAfter = 60 * time.Millisecond

// A Showcase is a small moving picture of a stage's first seconds. It is hidden while it has none.
type Showcase struct {
	widget.BaseWidget
	raster    *canvas.Raster
	picture   *image.RGBA
	demo      testrange.Demo
	compiling job.Latest
	frames    frameCallback
}

// NewShowcase makes one that shows nothing.
func NewShowcase() *Showcase {
	s := &Showcase{picture: &image.RGBA{}}
	s.raster = canvas.NewRaster(func(width, height int) image.Image {
		if size := image.Pt(max(width, 1), max(height, 1)); s.picture.Rect.Size() != size {
			s.picture = image.NewRGBA(image.Rectangle{Max: size})
		}
		s.demo.Draw(s.picture)
		return s.picture
	})
	s.raster.ScaleMode = canvas.ImageScaleFastest
	s.raster.SetMinSize(fyne.NewSize(0, 188))
	s.ExtendBaseWidget(s)
	s.Hide()
	return s
}

// CreateRenderer implements fyne.Widget.
func (s *Showcase) CreateRenderer() fyne.WidgetRenderer { return widget.NewSimpleRenderer(s.raster) }

// Name implements kit.Named.
func (*Showcase) Name() string { return "Showcase" }

// Play plays a stage over and over, until it is given "" or has played for IdleAfter.
func (s *Showcase) Play(project *content.Project, stage string) {
	s.frames.stop()
	s.compiling.Cancel()
	s.demo.Show(nil)
	if stage == "" {
		s.Hide()
		return
	}
	s.Show()
	s.compiling.Start(settleAfter, func(context.Context) func() {
		program, err := sim.Compile(project, stage, nil)
		if err != nil {
			return s.Hide
		}
		return func() { s.start(program) }
	})
}

func (s *Showcase) start(program *sim.Program) {
	s.demo.Show(program)
	began := time.Now()
	last := began
	s.frames.run(func() {
		elapsed := time.Since(last)
		last = last.Add(elapsed)
		s.demo.Advance(elapsed)
		s.raster.Refresh()
		if time.Since(began) > IdleAfter {
			s.frames.stop()
		}
	})
}
