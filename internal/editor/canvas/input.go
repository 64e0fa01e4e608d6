package canvas

import (
	"image"
	"math"

	"github.com/towersmith/towersmith/internal/game/draw"
	"github.com/towersmith/towersmith/internal/game/sim"
	"github.com/towersmith/towersmith/internal/game/view"
)

// Button is what the pointer is pressed with.
type Button uint8

// The buttons.
const (
	Main     Button = iota
	Extend          // the main button with Shift, which adds to the selection
	Pan             // the middle button, or the main one with Space
	Contrary        // the second button: a drag pans, and a click removes a point or ends a path
)

// Move puts the pointer on a pixel of the last picture.
func (e *Editor) Move(p image.Point) {
	e.pointer, e.hovering, e.stepping = draw.Point{X: float32(p.X), Y: float32(p.Y)}, true, e.stepping && e.drag != nil
	if e.drag != nil {
		e.drag.move(e.at())
	}
}

// Leave takes the pointer off the canvas.
func (e *Editor) Leave() { e.hovering = e.stepping }

// Press begins a click or a drag where the pointer is.
func (e *Editor) Press(button Button) {
	if e.program == nil || e.drag != nil || e.camera.Tile == 0 {
		return
	}
	at := e.at()
	switch tool := e.settings.Tool; {
	case button == Pan || button == Contrary:
		e.drag = &panning{e: e, from: e.pointer, camera: e.camera, contrary: button == Contrary}
	case tool == Select:
		e.pressSelect(at, button == Extend)
	case tool == Path:
		e.pressPath(at)
	case tool.Paints():
		e.pressTerrain(at)
	default:
		e.drag = e.newSowing(at)
	}
}

// Release ends the click or the drag.
func (e *Editor) Release() {
	if d := e.drag; d != nil {
		e.drag = nil
		d.finish()
		if _, panned := d.(*panning); !panned {
			e.dropDraft()
		}
	}
}

// Escape drops a drag. With none, it ends a path, then lets go of the
// selection, and then takes up the Select tool.
func (e *Editor) Escape() {
	switch {
	case e.drag != nil:
		e.dropDraft()
	case e.pen != pen{}:
		e.pen = pen{}
	case len(e.selection) > 0:
		e.selection = selection{}
	default:
		e.settings.Tool = Select
	}
}

// Dragging reports whether a press has not been released yet.
func (e *Editor) Dragging() bool { return e.drag != nil }

type panning struct {
	e               *Editor
	from            draw.Point
	camera          view.Camera
	contrary, moved bool
}

func (p *panning) move(sim.Vec) {
	dx, dy := p.e.pointer.X-p.from.X, p.e.pointer.Y-p.from.Y
	if p.moved = p.moved || dx*dx+dy*dy > 16; p.moved {
		p.e.aim(view.Camera{Origin: p.camera.Origin.Plus(dx, dy), Tile: p.camera.Tile})
	}
}

func (p *panning) finish() {
	if !p.contrary || p.moved {
		return
	}
	if point, found := p.e.pointAt(p.e.at()); found && p.e.pen == (pen{}) && p.e.settings.Tool <= Path {
		p.e.selection = selection{point: true}
		p.e.Delete()
		return
	}
	p.e.Escape()
}

// roundTo keeps a dragged number short: it has no more digits than its grain.
func roundTo(x, perTile float64) float64 {
	return math.Round(min(max(x, -1e6), 1e6)*perTile)/perTile + 0
}

// snap returns where something of a kind lands when it is put down at a point.
// Things stand in the middle of a tile, scenery on half tiles too, and a path
// can also end on the stage's edge.
func (e *Editor) snap(kind itemKind, at sim.Vec) sim.Vec {
	axis := func(x, size float64) float64 {
		switch {
		case !e.settings.Snap:
			return roundTo(x, 20)
		case kind == propItem:
			return roundTo(x, 2)
		case kind == pointItem && x > -1 && x < 0.2:
			return 0
		case kind == pointItem && x > size-0.2 && x < size+1:
			return size
		default:
			return roundTo(math.Floor(x)+0.5, 2)
		}
	}
	return sim.Vec{X: axis(at.X, e.draft.Size.X), Y: axis(at.Y, e.draft.Size.Y)}
}

func (e *Editor) inside(at sim.Vec) bool {
	return at.X >= 0 && at.Y >= 0 && at.X < e.draft.Size.X && at.Y < e.draft.Size.Y
}
