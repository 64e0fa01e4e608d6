package stagepane

import (
	"fmt"
	"image"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/art"
	"github.com/towersmith/towersmith/internal/draw"
	"github.com/towersmith/towersmith/internal/paint/soft"
	"github.com/towersmith/towersmith/internal/scene"
	"github.com/towersmith/towersmith/internal/sim"
)

// A still is the stage as it is before Play.
type still struct {
	pane    *Pane
	art     *art.Cache
	program *sim.Program
	canvas  *scene.Canvas
	painter soft.Painter
	pointer sim.Vec
}

// load shows a stage. On an error, it keeps the last good picture of that stage.
func (s *still) load(project *content.Project, stage string) error {
	if s.program != nil && s.program.ID != stage {
		s.program, s.canvas = nil, nil
	}
	program, err := sim.Compile(project, stage, s.program)
	if err != nil {
		return err
	}
	s.program = program
	if world := sim.NewWorld(program, 0, nil); s.canvas == nil {
		s.canvas = scene.NewCanvas(world, s.art)
	} else {
		s.canvas.Show(world)
	}
	return nil
}

func (s *still) Draw(dst *image.RGBA) {
	if s.canvas == nil {
		clear(dst.Pix)
		return
	}
	s.canvas.Highlight = s.pane.entity
	s.painter.Paint(dst, s.canvas.Draw(dst.Rect.Dx(), dst.Rect.Dy(), s.pane.Surface.scale()))
}

func (s *still) MovePointer(p image.Point) {
	if s.canvas == nil || p == nowhere {
		s.pane.status.SetText("")
		return
	}
	s.pointer = s.canvas.Camera().Point(draw.Point{X: float32(p.X), Y: float32(p.Y)})
	s.pane.status.SetText(fmt.Sprintf("Tile %g, %g", s.pointer.Tile().X, s.pointer.Tile().Y))
}

// Click goes to the placed entity under the pointer, or to the stage.
func (s *still) Click() {
	if s.canvas != nil {
		s.pane.host.RevealPlaced(s.program.ID, s.canvas.PlacedAt(s.pointer))
	}
}

func (*still) PressKey(string) {}
