package canvas

import (
	"fmt"
	"image"
	"math"

	"github.com/towersmith/towersmith/internal/format/prose"
	"github.com/towersmith/towersmith/internal/game/draw"
	"github.com/towersmith/towersmith/internal/game/sim"
	"github.com/towersmith/towersmith/internal/game/view"
)

// Button is what the pointer is pressed with.
type Button uint8

// The buttons.
const (
	Main      Button = iota
	Extend           // the main button with Shift, which adds to the selection
	Pan              // the middle button, or the main one with Space
	Secondary        // the second button: a drag pans, and a click removes a point or ends a path
)

// Move puts the pointer on a pixel of the last picture.
func (e *Editor) Move(p image.Point) {
	e.pointer, e.hovering, e.keyboardPointing = draw.Point{X: float32(p.X), Y: float32(p.Y)}, true, e.keyboardPointing && e.drag != nil
	if e.drag != nil {
		e.drag.move(e.at())
	}
}

// Press begins a click or a drag where the pointer is.
func (e *Editor) Press(button Button) {
	if e.program == nil || e.drag != nil || e.camera.Tile == 0 {
		return
	}
	at := e.at()
	switch tool := e.settings.Tool; {
	case button == Pan || button == Secondary:
		e.drag = &panning{e: e, from: e.pointer, camera: e.camera, secondary: button == Secondary}
	case tool == Select:
		e.pressSelect(at, button == Extend)
	case tool == Path:
		e.pressPath(at)
	case tool.Paints():
		e.pressPaint(at, button == Extend)
	default:
		e.drag = e.beginPlacing(placedBy[tool], e.settings.Entity, at)
	}
}

// Release ends the click or the drag.
func (e *Editor) Release() {
	if d := e.drag; d != nil {
		e.drag = nil
		d.finish()
		switch d.(type) {
		case *panning, *boxing, *painting, *shifting: // these leave no draft, and no more to draw again than they must
		default:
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
	case e.HasSelection():
		e.selection, e.area = selection{}, image.Rectangle{}
	default:
		e.settings.Tool = Select
	}
}

// Dragging reports whether a press has not been released yet.
func (s *state) Dragging() bool { return s.drag != nil }

type panning struct {
	e                *Editor
	from             draw.Point
	camera           view.Camera
	secondary, moved bool
}

func (p *panning) move(sim.Vec) {
	dx, dy := p.e.pointer.X-p.from.X, p.e.pointer.Y-p.from.Y
	p.moved = p.moved || dx*dx+dy*dy > 16
	if p.moved {
		p.e.setCamera(view.Camera{Origin: p.camera.Origin.Plus(dx, dy), Tile: p.camera.Tile})
	}
}

func (p *panning) finish() {
	if !p.secondary || p.moved {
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
func (s *state) snap(kind itemKind, at sim.Vec) sim.Vec {
	axis := func(x, size float64) float64 {
		switch {
		case !s.settings.Snap:
			return roundTo(x, 20)
		case kind == propItem:
			return roundTo(x, 2)
		case kind == pointItem && x > -1 && x < 0.2:
			return 0
		case kind == pointItem && x > size-0.2 && x < size+1:
			return size
		case kind == pointItem && s.snapsToLines():
			return roundTo(x, 1)
		default:
			return roundTo(math.Floor(x)+0.5, 2)
		}
	}
	return sim.Vec{X: axis(at.X, s.draft.Size.X), Y: axis(at.Y, s.draft.Size.Y)}
}

// Status tells what is under the pointer, or is empty.
func (e *Editor) Status() string {
	if e.program == nil || !e.hovering || !e.inside(e.at()) {
		return ""
	}
	at := e.at()
	status := fmt.Sprintf("%g, %g", at.Tile().X, at.Tile().Y)
	if id := e.program.Stage.TerrainAt(at); id != 0 {
		status += " · " + e.inkOf(id).Name
	}
	if cover := e.coverAt(at); cover > 0 {
		status += " · covers " + prose.ShortNumber(math.Round(cover*10)/10) + " tiles of path"
	}
	return status
}

// Hint tells what the tool does now.
func (e *Editor) Hint() string {
	switch {
	case e.resizeHint() != "":
		return e.resizeHint()
	case e.settings.Tool.Paints() && e.Refusal() != "":
		return e.Refusal()
	case e.settings.Tool.stamps() && e.InHand() == nil:
		return "Pick a tile in the palette."
	case !e.area.Empty():
		return "Drag it to move, with Shift to copy. Ctrl+C, Ctrl+X, Delete."
	case e.keyboardPointing && e.pen.down:
		return "Space adds a corner. Enter ends the path."
	case e.keyboardPointing:
		return "Space clicks. Hold it to drag."
	case e.pen.down:
		return "Click the next corner. Enter ends the path."
	case e.settings.Heat && e.heatMap() == nil:
		return "Pick a tower that has a weapon, or a rule with a range."
	case e.settings.Tool == Select && len(e.selection) > 0:
		return "Drag or use the arrows to move. Ctrl+C, Ctrl+V copy."
	case e.settings.Tool == Place && e.settings.Entity == "":
		return "Make a tower first."
	}
	return [...]string{
		Select:     "Click or drag a box. Wheel zooms, right drag pans.",
		Path:       "Drag out a path, or click its corners; drag a point to move it.",
		Brush:      "Drag to paint. Shift+click draws a line from the last tile.",
		Line:       "Drag a line.",
		Erase:      "Drag to erase.",
		Area:       "Drag a box around the tiles to move or copy.",
		Rectangle:  "Drag a rectangle.",
		Fill:       "Click to fill, up to whatever is different.",
		Eyedropper: "Click to paint with what is there, or drag to pick up a stamp.",
		Scenery:    "Click or drag to plant.",
		Spot:       "With any build spots, towers go only on them.",
		Place:      "Click to place, or drag in from the library.",
	}[e.settings.Tool]
}

// Arrow takes an arrow key. It nudges what the mouse has selected. Otherwise it moves the
// pointer by a tile, so that every tool can be worked without a mouse. With Shift, it
// nudges any selection finely, or moves the pointer five tiles.
func (e *Editor) Arrow(direction sim.Vec, shift bool) {
	switch {
	case e.program == nil || e.camera.Tile == 0 || e.drag != nil && !e.keyboardPointing:
	case e.drag == nil && e.HasSelection() && (shift || !e.keyboardPointing):
		e.Nudge(direction, shift)
	case shift:
		e.stepPointer(direction.X*5, direction.Y*5)
	default:
		e.stepPointer(direction.X, direction.Y)
	}
}

// stepPointer moves the keyboard's pointer. It may go one tile off the stage, so that a path can end on the edge.
func (e *Editor) stepPointer(dx, dy float64) {
	from := e.at()
	if !e.hovering { // the first key only shows the pointer
		from, dx, dy = e.camera.Point(e.screen.Centre()), 0, 0
	}
	axis := func(x, size float64) float64 { return min(max(math.Floor(x), -1), size) + 0.5 }
	to := sim.Vec{X: axis(from.X+dx, e.draft.Size.X), Y: axis(from.Y+dy, e.draft.Size.Y)}
	shown, at := e.screen.Inset(rulerWidth*e.scale/2), e.camera.Pixel(to)
	if !shown.Holds(at) {
		x, y := min(max(at.X, shown.X), shown.X+shown.W), min(max(at.Y, shown.Y), shown.Y+shown.H)
		e.setCamera(view.Camera{Origin: e.camera.Origin.Plus(x-at.X, y-at.Y), Tile: e.camera.Tile})
	}
	e.pointer, e.hovering, e.keyboardPointing = e.camera.Pixel(to), true, true
	if e.drag != nil {
		e.drag.move(to)
	}
}
