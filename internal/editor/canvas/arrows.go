package canvas

import (
	"math"

	"github.com/towersmith/towersmith/internal/game/draw"
	"github.com/towersmith/towersmith/internal/game/sim"
	"github.com/towersmith/towersmith/internal/game/view"
)

// Arrow takes an arrow key. It nudges what the mouse has selected. Otherwise it moves the
// pointer by a tile, so that every tool can be worked without a mouse. With Shift, it
// nudges any selection finely, or moves the pointer five tiles.
func (e *Editor) Arrow(direction sim.Vec, shift bool) {
	switch {
	case e.program == nil || e.camera.Tile == 0 || e.drag != nil && !e.stepping:
	case e.drag == nil && e.HasSelection() && (shift || !e.stepping):
		e.Nudge(direction, shift)
	case shift:
		e.step(direction.X*5, direction.Y*5)
	default:
		e.step(direction.X, direction.Y)
	}
}

// Stepping reports whether the arrow keys have the pointer. They keep it until the mouse moves.
func (e *Editor) Stepping() bool { return e.stepping }

// step may go one tile off the stage, which is how a path is ended on its edge.
func (e *Editor) step(dx, dy float64) {
	from := e.at()
	if !e.hovering { // the first key only shows the pointer
		from, dx, dy = e.camera.Point(e.screen().Centre()), 0, 0
	}
	axis := func(x, size float64) float64 { return min(max(math.Floor(x), -1), size) + 0.5 }
	to := sim.Vec{X: axis(from.X+dx, e.draft.Size.X), Y: axis(from.Y+dy, e.draft.Size.Y)}
	shown, at := e.screen().Inset(rulerWidth*e.scale/2), e.camera.Pixel(to)
	if !shown.Holds(at) {
		x, y := min(max(at.X, shown.X), shown.X+shown.W), min(max(at.Y, shown.Y), shown.Y+shown.H)
		e.aim(view.Camera{Origin: e.camera.Origin.Plus(x-at.X, y-at.Y), Tile: e.camera.Tile})
	}
	e.pointer, e.hovering, e.stepping = e.camera.Pixel(to), true, true
	if e.drag != nil {
		e.drag.move(to)
	}
}

func (e *Editor) drawStep(list *draw.List) {
	box := draw.Square(e.pointer, max(e.camera.Tile, 10*e.scale))
	list.Outline(box.Inset(-e.scale), 4*e.scale, 4*e.scale, draw.Fade(ink, 0.7))
	list.Outline(box, 3*e.scale, 2*e.scale, draw.White)
}
