package canvas

import (
	"fmt"
	"image"
	"math"
	"strconv"

	"github.com/towersmith/towersmith/internal/game/art"
	"github.com/towersmith/towersmith/internal/game/draw"
	"github.com/towersmith/towersmith/internal/game/scene"
	"github.com/towersmith/towersmith/internal/game/sim"
)

var (
	ink         = draw.RGB(0x1a1724)
	chosenColor = draw.RGB(0xffd34d)
	ghostColor  = draw.Fade(draw.White, 0.7)
)

// rulerWidth is in points.
const rulerWidth = 16

// drawMarks lists what lies on top of the stage: the selection, handles, and what the tool would do.
func (e *Editor) drawMarks() *draw.List {
	list := e.view.Begin(e.program.Project, e.camera, e.screen())
	for it := range e.selection {
		if at := it.in(&e.draft); at != nil && it.kind != pointItem {
			if it.kind == placedItem && len(e.selection) == 1 {
				e.view.Range(e.rowOf(e.draft.Placed[it.index]), *at, chosenColor, true)
			}
			list.Outline(draw.Square(e.camera.Pixel(*at), 2*float32(e.reach(it))*e.camera.Tile+2), 3*e.scale, 2*e.scale, chosenColor)
		}
	}
	if e.settings.Tool <= Path {
		var labels []draw.Rect
		for i := range e.draft.Paths {
			e.drawHandles(list, &e.draft.Paths[i])
			labels = append(labels, e.drawPathLabel(list, i, labels))
		}
	}
	if box, boxing := e.drag.(*boxing); boxing {
		area := e.areaOf(box.from, box.to)
		list.Box(area, 0, draw.Fade(chosenColor, 0.15))
		list.Outline(area, 0, e.scale, chosenColor)
	}
	if e.pen.down {
		list.Disc(e.camera.Pixel(e.tip()), 6*e.scale, chosenColor)
	}
	if e.hovering {
		e.drawCursor(list)
	}
	if e.stepping {
		e.drawStep(list)
	}
	e.drawRulers(list)
	return list
}

func (e *Editor) areaOf(a, b sim.Vec) draw.Rect {
	p, q := e.camera.Pixel(a), e.camera.Pixel(b)
	return draw.Rect{X: min(p.X, q.X), Y: min(p.Y, q.Y), W: max(p.X, q.X) - min(p.X, q.X), H: max(p.Y, q.Y) - min(p.Y, q.Y)}
}

func (e *Editor) drawHandles(list *draw.List, path *sim.Path) {
	for i, point := range path.Drawn {
		at, colour, radius := e.camera.Pixel(point), draw.White, 3*e.scale
		if e.selection[item{pointItem, path.Name, i}] {
			colour, radius = chosenColor, 5*e.scale
		} else if e.settings.Tool == Path {
			radius = 4.5 * e.scale
		}
		if e.screen().Holds(at) {
			list.Disc(at, radius+1.5*e.scale, draw.Fade(ink, 0.8))
			list.Disc(at, radius, colour)
		}
	}
}

// PathFacts tells a path's length, and how long the chosen enemy takes to walk it.
func (e *Editor) PathFacts(i int) string {
	path := &e.draft.Paths[i]
	if path.Open { // its length depends on what the player builds
		return path.Name + " · open field"
	}
	facts := fmt.Sprintf("%s · %s tiles", path.Name, scene.Short(math.Round(path.Length()*10)/10))
	t, known := e.program.TypeOf(e.settings.Enemy)
	if !known {
		return facts
	}
	seconds, timed := e.walkTimes[path.Name]
	if _, reshaping := e.drag.(*boxing); !timed || e.drag != nil && !reshaping && e.settings.Tool <= Path {
		seconds = e.rows.WalkTime(sim.Setting{Type: t, Side: sim.Enemy, Wave: -1}, path)
	}
	if e.drag == nil && !timed {
		if e.walkTimes == nil {
			e.walkTimes = map[string]float64{}
		}
		e.walkTimes[path.Name] = seconds
	}
	if math.IsInf(seconds, 1) {
		return facts + " · " + e.program.Types[t].Name + " never gets there"
	}
	return fmt.Sprintf("%s · %s %s s", facts, e.program.Types[t].Name, scene.Short(math.Round(seconds*10)/10))
}

// drawPathLabel puts a path's facts beside its start, if that is in view and the path is not tiny.
// It keeps off the other labels, fades under the pointer, and returns its box.
func (e *Editor) drawPathLabel(list *draw.List, i int, others []draw.Rect) draw.Rect {
	path, screen := &e.draft.Paths[i], e.screen()
	start := e.camera.Pixel(path.Points[0])
	if !screen.Inset(-3*e.camera.Tile).Holds(start) || len(e.draft.Paths) > 4 && e.camera.Tile < 10*e.scale {
		return draw.Rect{}
	}
	size := 11 * e.scale
	text := e.art.Fit(e.PathFacts(i), size, 280*e.scale)
	pill := draw.Rect{X: start.X + e.camera.Tile*0.6, Y: start.Y - e.camera.Tile*0.55 - 19*e.scale, W: e.art.Width(text, size) + 14*e.scale, H: 18 * e.scale}
	pill.X = max(min(pill.X, screen.W-pill.W-2), rulerWidth*e.scale+2)
	pill.Y = max(min(pill.Y, screen.H-pill.H-2), rulerWidth*e.scale+2)
	for _, other := range others {
		if pill.X < other.X+other.W && other.X < pill.X+pill.W && pill.Y < other.Y+other.H && other.Y < pill.Y+pill.H {
			pill.Y = other.Y + other.H + e.scale
		}
	}
	opacity := float32(1)
	if e.hovering && pill.Inset(-8*e.scale).Holds(e.pointer) {
		opacity = 0.2
	}
	list.Box(pill, pill.H/2, draw.Fade(ink, 0.66*opacity))
	e.art.Text(list, text, pill.Centre(), art.Style{Size: size, Color: draw.Fade(draw.White, opacity), Align: art.Centre})
	return pill
}

func (e *Editor) drawCursor(list *draw.List) {
	at, tool := e.at(), e.settings.Tool
	_, panning := e.drag.(*panning)
	switch {
	case e.carried != "":
		e.drawEntityGhost(e.carried, at)
	case panning || e.drag != nil && !tool.Paints():
	case tool == Path:
		e.drawPenGhost(list, at)
	case tool.Paints():
		tiles := spanning(tileOf(at), tileOf(at))
		if tool == Brush {
			tiles = e.brushAt(tileOf(at))
		}
		corner := func(p image.Point) sim.Vec { return sim.Vec{X: float64(p.X), Y: float64(p.Y)} }
		area := e.areaOf(corner(tiles.Min), corner(tiles.Max))
		list.Outline(area.Inset(-e.scale), 4*e.scale, e.scale, draw.Fade(ink, 0.5))
		list.Outline(area, 3*e.scale, 1.5*e.scale, draw.White)
	case tool == Scenery:
		e.view.Prop(sim.Prop{Sprite: e.settings.Prop, At: e.landing(propItem, at), Scale: 1}, ghostColor)
	case tool == Spot && e.inside(at):
		e.view.Pad(e.landing(spotItem, at), ghostColor)
	case tool == Place:
		e.drawEntityGhost(e.settings.Entity, at)
	}
}

func (e *Editor) drawEntityGhost(entity string, at sim.Vec) {
	if t, known := e.program.TypeOf(entity); known && e.inside(at) {
		placed := sim.Placed{Type: t, At: e.landing(placedItem, at)}
		e.view.Range(e.rowOf(placed), placed.At, draw.White, true)
		e.view.Standing(e.rowOf(placed), placed.At, ghostColor)
	}
}

func (e *Editor) drawPenGhost(list *draw.List, at sim.Vec) {
	next := e.camera.Pixel(e.snap(pointItem, at))
	if e.pen.down {
		list.Line(e.camera.Pixel(e.tip()), next, max(e.camera.Tile*0.8, 2), draw.Fade(draw.White, 0.35))
	} else if point, found := e.pointAt(at); found {
		next = e.camera.Pixel(*point.in(&e.draft))
	}
	list.Ring(next, 8*e.scale, 2*e.scale, chosenColor)
}

func (e *Editor) drawRulers(list *draw.List) {
	screen, width := e.screen(), draw.Round(rulerWidth*e.scale)
	list.Box(draw.Rect{W: screen.W, H: width}, 0, draw.Fade(ink, 0.85))
	list.Box(draw.Rect{Y: width, W: width, H: screen.H - width}, 0, draw.Fade(ink, 0.85))
	step := 1
	for float32(step)*e.camera.Tile < 26*e.scale {
		step *= 2
	}
	low, high := e.view.Visible(0)
	style := art.Style{Size: 9 * e.scale, Color: draw.RGB(0xc4cadb), Align: art.Centre}
	for x := max(int(low.X), 0) / step * step; x <= min(int(high.X), e.draft.Columns); x += step {
		if at := e.camera.Pixel(sim.Vec{X: float64(x)}).X; at > width {
			e.art.Text(list, strconv.Itoa(x), draw.Point{X: at, Y: width / 2}, style)
		}
	}
	for y := max(int(low.Y), 0) / step * step; y <= min(int(high.Y), e.draft.Rows); y += step {
		if at := e.camera.Pixel(sim.Vec{Y: float64(y)}).Y; at > width {
			e.art.Text(list, strconv.Itoa(y), draw.Point{X: width / 2, Y: at}, style)
		}
	}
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
	if cover := e.CoverAt(at); cover > 0 {
		status += " · covers " + scene.Short(math.Round(cover*10)/10) + " tiles of path"
	}
	return status
}

// Hint tells what the tool does now.
func (e *Editor) Hint() string {
	switch {
	case e.stepping && e.pen.down:
		return "Space adds a corner. Enter ends the path."
	case e.stepping:
		return "Space clicks. Hold it to drag."
	case e.pen.down:
		return "Click the next corner. Enter ends the path."
	case e.settings.Heat && e.heatMap() == nil:
		return "Pick a tower that has a weapon."
	case e.settings.Tool == Select && len(e.selection) > 0:
		return "Drag or use the arrows to move. Ctrl+C, Ctrl+V copy."
	case e.settings.Tool == Place && e.settings.Entity == "":
		return "Make a tower first."
	}
	return [...]string{
		Select:     "Click or drag a box. Wheel zooms, right drag pans.",
		Path:       "Click to draw. Drag a point, or the road to bend it.",
		Brush:      "Drag to paint.",
		Rectangle:  "Drag a rectangle.",
		Fill:       "Click to fill, up to roads and other terrain.",
		Eyedropper: "Click a tile to paint with its terrain.",
		Scenery:    "Click or drag to plant.",
		Spot:       "With any build spots, towers go only on them.",
		Place:      "Click to place, or drag in from the library.",
	}[e.settings.Tool]
}
