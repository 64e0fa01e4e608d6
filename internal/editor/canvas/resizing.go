package canvas

import (
	"fmt"
	"image"

	"github.com/towersmith/towersmith/internal/format/prose"
	"github.com/towersmith/towersmith/internal/game/art"
	"github.com/towersmith/towersmith/internal/game/draw"
	"github.com/towersmith/towersmith/internal/game/sim"
	"github.com/towersmith/towersmith/internal/project/edit"
)

// grips are where the Select tool can resize a stage. Along each axis, -1 moves its near edge and 1 its far one.
var grips = []image.Point{{-1, -1}, {0, -1}, {1, -1}, {-1, 0}, {1, 0}, {-1, 1}, {0, 1}, {1, 1}}

// gripSide is in points.
const gripSide = 8

// gripBox returns where a grip is drawn: just outside the stage, and so clear of what stands on its edge.
func (s *state) gripBox(grip image.Point, stage draw.Rect) draw.Rect {
	side := gripSide * s.scale
	return draw.Square(stage.Centre().Plus(float32(grip.X)*(stage.W+side)/2, float32(grip.Y)*(stage.H+side)/2), side)
}

func (s *state) gripAt(pixel draw.Point) (image.Point, bool) {
	if s.program == nil || s.settings.Tool != Select {
		return image.Point{}, false
	}
	stage := s.areaOf(sim.Vec{}, s.draft.Size)
	for _, grip := range grips {
		if s.gripBox(grip, stage).Inset(-3*s.scale).Holds(pixel) && !stage.Inset(-1).Holds(pixel) {
			return grip, true
		}
	}
	return image.Point{}, false
}

// resizing drags one of the grips.
type resizing struct {
	e       *Editor
	grip    image.Point
	from    sim.Vec
	margins edit.Margins
	// outlook tells what letting go would do.
	outlook string
	// cuts says that it would take something away.
	cuts bool
}

func (r *resizing) resize() edit.Resize {
	return edit.Resize{File: r.e.record.File(), Margins: r.margins}
}

func (r *resizing) move(to sim.Vec) {
	by, size := to.Sub(r.from), r.e.bounds().Size()
	margins := func(grip int, by float64, side int) (near, far int) {
		out := min(max(grip*int(roundTo(by, 1)), 1-side), edit.MaxSide-side)
		if grip < 0 {
			return out, 0
		}
		return 0, out
	}
	var m edit.Margins
	m.Left, m.Right = margins(r.grip.X, by.X, size.X)
	m.Top, m.Bottom = margins(r.grip.Y, by.Y, size.Y)
	if m == r.margins {
		return
	}
	r.margins = m
	o, err := r.resize().Outlook(r.e.program.Project)
	r.outlook = fmt.Sprintf("%d × %d tiles.", o.Size.X, o.Size.Y)
	if err != nil {
		r.outlook = prose.Sentence(err)
	}
	if r.cuts = o.Cut != ""; r.cuts {
		r.outlook += " Cuts off " + o.Cut + "."
	}
	if o.Outside != "" {
		r.outlook += " Leaves " + o.Outside + " outside."
	}
	if len(o.Cautions) > 0 {
		r.outlook += " " + o.Cautions[0]
	}
}

func (r *resizing) finish() {
	e := r.e
	if r.margins == (edit.Margins{}) {
		return
	}
	command, was := r.resize().Command(), e.record
	command.Bulk = false // a host shows the outcome before it returns
	e.host.Do(command)
	if !e.fitted && e.record != was { // what is on the stage stays where it is on the screen
		camera := e.camera
		camera.Origin = camera.Pixel(sim.Vec{X: -float64(r.margins.Left), Y: -float64(r.margins.Top)})
		e.setCamera(camera)
	}
}

// resizeHint is the Hint of a grip that is held or under the pointer, and is otherwise empty.
func (s *state) resizeHint() string {
	r, held := s.drag.(*resizing)
	if held && r.outlook != "" {
		return r.outlook
	}
	if _, over := s.gripAt(s.pointer); held || over && s.hovering && s.drag == nil {
		return "Drag to resize the stage."
	}
	return ""
}

func (r *renderer) drawGrips(list *draw.List) {
	if r.settings.Tool != Select {
		return
	}
	stage := r.areaOf(sim.Vec{}, r.draft.Size)
	lit, _ := r.gripAt(r.pointer)
	if drag, held := r.drag.(*resizing); held {
		m := drag.margins
		stage = r.areaOf(cornerOf(image.Pt(-m.Left, -m.Top)), r.draft.Size.Add(cornerOf(image.Pt(m.Right, m.Bottom))))
		list.Box(stage, 0, draw.Fade(selectionColor, 0.15))
		if drag.cuts {
			defer r.drawCutWarning(list, drag.outlook)
		}
		list.Outline(stage, 0, 2*r.scale, selectionColor)
		lit = drag.grip
	}
	for _, grip := range grips {
		box, colour := r.gripBox(grip, stage), ghostColor
		if grip == lit && r.hovering {
			colour = selectionColor
		}
		list.Box(box, 0, draw.Fade(darkColor, 0.7))
		list.Box(box.Inset(r.scale), 0, colour)
	}
}

// drawCutWarning says beside the pointer what letting go would cut off, since the eye is there and not on the status line.
func (r *renderer) drawCutWarning(list *draw.List, outlook string) {
	size := 12 * r.scale
	text := r.art.Fit(outlook, size, r.screen.W-20*r.scale)
	pill := draw.Rect{W: r.art.Width(text, size) + 16*r.scale, H: 22 * r.scale}
	pill.X, pill.Y = max(min(r.pointer.X-pill.W/2, r.screen.W-pill.W), 0), max(r.pointer.Y-2*pill.H, 0)
	list.Box(pill, pill.H/2, draw.RGB(0xb3362b))
	r.art.Text(list, text, pill.Centre(), art.Style{Size: size, Color: draw.White, Align: art.Centre})
}
