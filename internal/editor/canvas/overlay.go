package canvas

import (
	"fmt"
	"math"
	"slices"
	"strconv"

	"github.com/towersmith/towersmith/internal/format/prose"
	"github.com/towersmith/towersmith/internal/game/art"
	"github.com/towersmith/towersmith/internal/game/draw"
	"github.com/towersmith/towersmith/internal/game/sim"
)

var (
	darkColor      = draw.RGB(0x1a1724)
	selectionColor = draw.RGB(0xffd34d)
	ghostColor     = draw.Fade(draw.White, 0.7)
)

// rulerWidth is in points.
const rulerWidth = 16

// drawOverlay lists what lies on top of the stage: the selection, handles, and what the tool would do.
func (r *renderer) drawOverlay() *draw.List {
	if stamp := r.InHand(); stamp != nil && r.hovering && r.settings.Tool.stamps() {
		r.prepare(stamp)
	}
	list := r.view.Begin(r.program.Project, r.camera, r.screen)
	r.drawArea(list)
	for it := range r.selection {
		if at := it.in(&r.draft); at != nil && it.kind != pointItem {
			if it.kind == placedItem && len(r.selection) == 1 {
				r.view.DrawRange(r.rows.Placed(r.draft.Placed[it.index]), *at, selectionColor, true)
			}
			list.Outline(draw.Square(r.camera.Pixel(*at), 2*float32(r.halfSize(it))*r.camera.Tile+2), 3*r.scale, 2*r.scale, selectionColor)
		}
	}
	if r.settings.Tool <= Path {
		var labels []draw.Rect
		for i := range r.draft.Paths {
			r.drawHandles(list, &r.draft.Paths[i])
			labels = append(labels, r.drawPathLabel(list, i, labels))
		}
	}
	if box, boxing := r.drag.(*boxSelect); boxing {
		area := r.areaOf(box.from, box.to)
		list.Box(area, 0, draw.Fade(selectionColor, 0.15))
		list.Outline(area, 0, r.scale, selectionColor)
	}
	r.drawGrips(list)
	if r.pen.down {
		list.Disc(r.camera.Pixel(r.penTip()), 6*r.scale, selectionColor)
	}
	if r.hovering {
		r.drawCursor(list)
	}
	if r.keyboardPointing {
		r.drawKeyboardPointer(list)
	}
	r.drawRulers(list)
	return list
}

func (r *renderer) drawHandles(list *draw.List, path *sim.Path) {
	for i, point := range path.Drawn {
		at, colour, radius := r.camera.Pixel(point), draw.White, 3*r.scale
		if r.selection[item{pointItem, path.Name, i}] {
			colour, radius = selectionColor, 5*r.scale
		} else if r.settings.Tool == Path {
			radius = 4.5 * r.scale
		}
		if r.screen.Holds(at) {
			list.Disc(at, radius+1.5*r.scale, draw.Fade(darkColor, 0.8))
			list.Disc(at, radius, colour)
		}
	}
}

// pathLabel tells a path's length, and how long the chosen enemy takes to walk it.
func (r *renderer) pathLabel(i int) string {
	path := &r.draft.Paths[i]
	if path.Open { // its length depends on what the player builds
		return path.Name + " · open field"
	}
	facts := fmt.Sprintf("%s · %s tiles", path.Name, prose.ShortNumber(math.Round(path.Length()*10)/10))
	t, known := r.program.TypeOf(r.settings.Enemy)
	if !known {
		return facts
	}
	seconds, timed := r.walkTimes[path.Name]
	if _, boxing := r.drag.(*boxSelect); !timed || r.drag != nil && !boxing && r.settings.Tool <= Path {
		seconds = r.rows.WalkTime(sim.Setting{Type: t, Side: sim.Enemy, Wave: -1}, path)
	}
	if r.drag == nil && !timed {
		r.walkTimes[path.Name] = seconds
	}
	if math.IsInf(seconds, 1) {
		return facts + " · " + r.program.Types[t].Name + " never gets there"
	}
	return fmt.Sprintf("%s · %s %s s", facts, r.program.Types[t].Name, prose.ShortNumber(math.Round(seconds*10)/10))
}

// drawPathLabel puts a path's facts beside its start, if that is in view and the path is not tiny.
// It keeps off the path's points, build spots and the other labels, fades under the pointer, and returns its box.
func (r *renderer) drawPathLabel(list *draw.List, i int, others []draw.Rect) draw.Rect {
	path, screen := &r.draft.Paths[i], r.screen
	start := r.camera.Pixel(path.Points[0])
	if !screen.Inset(-3*r.camera.Tile).Holds(start) || len(r.draft.Paths) > 4 && r.camera.Tile < 10*r.scale {
		return draw.Rect{}
	}
	size := 11 * r.scale
	text := r.art.Fit(r.pathLabel(i), size, 280*r.scale)
	pill := draw.Rect{X: start.X + r.camera.Tile*0.6, Y: start.Y - r.camera.Tile*0.55 - 19*r.scale, W: r.art.Width(text, size) + 14*r.scale, H: 18 * r.scale}
	if slices.ContainsFunc(slices.Concat(path.Drawn, r.draft.BuildSpots), func(p sim.Vec) bool { return pill.Inset(-4 * r.scale).Holds(r.camera.Pixel(p)) }) {
		pill.Y = 2*start.Y - pill.Y - pill.H
	}
	pill.X = max(min(pill.X, screen.W-pill.W-2), rulerWidth*r.scale+2)
	pill.Y = max(min(pill.Y, screen.H-pill.H-2), rulerWidth*r.scale+2)
	for _, other := range others {
		if pill.X < other.X+other.W && other.X < pill.X+pill.W && pill.Y < other.Y+other.H && other.Y < pill.Y+pill.H {
			pill.Y = other.Y + other.H + r.scale
		}
	}
	opacity := float32(1)
	if r.hovering && pill.Inset(-8*r.scale).Holds(r.pointer) {
		opacity = 0.2
	}
	list.Box(pill, pill.H/2, draw.Fade(darkColor, 0.66*opacity))
	r.art.Text(list, text, pill.Centre(), art.Style{Size: size, Color: draw.Fade(draw.White, opacity), Align: art.Centre})
	return pill
}

func (r *renderer) drawCursor(list *draw.List) {
	at, tool := r.at(), r.settings.Tool
	_, panning := r.drag.(*panning)
	switch {
	case r.carried != "":
		r.drawEntityGhost(r.carried, at)
	case panning || r.drag != nil && !tool.Paints():
	case tool == Path:
		r.drawPenGhost(list, at)
	case tool.Paints():
		r.drawBrush(list)
	case tool == Scenery:
		r.view.DrawProp(sim.Prop{Sprite: r.settings.Prop, At: r.dropPoint(propItem, at), Scale: 1}, ghostColor)
	case tool == Spot && r.inside(at):
		r.view.DrawBuildSpot(&r.draft, r.dropPoint(spotItem, at), ghostColor)
	case tool == Place:
		r.drawEntityGhost(r.settings.Entity, at)
	}
}

func (r *renderer) drawEntityGhost(entity string, at sim.Vec) {
	if t, known := r.program.TypeOf(entity); known && r.inside(at) {
		placed := sim.Placed{Type: t, At: r.dropPoint(placedItem, at)}
		r.view.DrawRange(r.rows.Placed(placed), placed.At, draw.White, true)
		r.view.DrawAtRest(r.rows.Placed(placed), placed.At, ghostColor)
	}
}

func (r *renderer) drawPenGhost(list *draw.List, at sim.Vec) {
	next := r.camera.Pixel(r.snap(pointItem, at))
	if r.pen.down {
		ghost := []sim.Vec{r.penTip(), r.snap(pointItem, at)}
		if t, traced := r.drag.(*tracing); traced && t.corners != nil {
			ghost = t.corners
		}
		for i := 1; i < len(ghost); i++ {
			list.Line(r.camera.Pixel(ghost[i-1]), r.camera.Pixel(ghost[i]), max(r.camera.Tile*0.8, 2), draw.Fade(draw.White, 0.35))
		}
	} else if point, found := r.pointAt(at); found {
		next = r.camera.Pixel(*point.in(&r.draft))
	}
	list.Ring(next, 8*r.scale, 2*r.scale, selectionColor)
}

func (r *renderer) drawRulers(list *draw.List) {
	screen, width := r.screen, draw.Round(rulerWidth*r.scale)
	list.Box(draw.Rect{W: screen.W, H: width}, 0, draw.Fade(darkColor, 0.85))
	list.Box(draw.Rect{Y: width, W: width, H: screen.H - width}, 0, draw.Fade(darkColor, 0.85))
	step := 1
	for float32(step)*r.camera.Tile < 26*r.scale {
		step *= 2
	}
	low, high := r.view.Visible(0)
	style := art.Style{Size: 9 * r.scale, Color: draw.RGB(0xc4cadb), Align: art.Centre}
	for x := max(int(low.X), 0) / step * step; x <= min(int(high.X), r.draft.Columns); x += step {
		if at := r.camera.Pixel(sim.Vec{X: float64(x)}).X; at > width {
			r.art.Text(list, strconv.Itoa(x), draw.Point{X: at, Y: width / 2}, style)
		}
	}
	for y := max(int(low.Y), 0) / step * step; y <= min(int(high.Y), r.draft.Rows); y += step {
		if at := r.camera.Pixel(sim.Vec{Y: float64(y)}).Y; at > width {
			r.art.Text(list, strconv.Itoa(y), draw.Point{X: width / 2, Y: at}, style)
		}
	}
}

func (r *renderer) drawKeyboardPointer(list *draw.List) {
	box := draw.Square(r.pointer, max(r.camera.Tile, 10*r.scale))
	list.Outline(box.Inset(-r.scale), 4*r.scale, 4*r.scale, draw.Fade(darkColor, 0.7))
	list.Outline(box, 3*r.scale, 2*r.scale, draw.White)
}
