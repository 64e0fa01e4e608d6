package canvas

import (
	"image"
	"testing"

	"github.com/towersmith/towersmith/internal/game/sim"
)

func TestDraggingAGripResizesTheStage(t *testing.T) {
	b := open(t, `{"size": [8, 4], "buildSpots": [[0.5, 0.5], [4.5, 2.5]]}`)
	b.Move(b.PixelOf(sim.Vec{X: 4, Y: 2}))
	b.Zoom(-3)
	b.paint()
	spot, tile := b.PixelOf(b.Stage().BuildSpots[1]), int(b.camera.Tile)
	grip := b.PixelOf(sim.Vec{}).Sub(image.Pt(gripSide/2, gripSide/2))
	b.Move(grip)
	b.Press(Main)
	b.Move(grip.Add(image.Pt(tile, -2*tile)))
	if got, want := b.Hint(), "7 × 6 tiles. Leaves 1 build spot outside."; got != want {
		t.Errorf("the hint is %q, want %q", got, want)
	}
	b.Release()
	if got, want := string(b.w.Project().Text("stages/s.json")), `{"size": [7, 6], "buildSpots": [[-0.5, 2.5], [3.5, 4.5]]}`; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	if now := b.PixelOf(b.Stage().BuildSpots[1]); now != spot {
		t.Errorf("a build spot has moved on the screen from %v to %v", spot, now)
	}
}
