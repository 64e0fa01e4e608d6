package canvas

import (
	"cmp"
	"image"
	"math"
	"slices"

	"github.com/towersmith/towersmith/internal/game/art"
	"github.com/towersmith/towersmith/internal/game/draw"
	"github.com/towersmith/towersmith/internal/game/paint/soft"
	"github.com/towersmith/towersmith/internal/game/sim"
	"github.com/towersmith/towersmith/internal/game/view"
)

// picture keeps the stage painted between frames. A frame is a copy of it with
// the marks on top, and a brush stroke repaints only the tiles that it touches,
// so neither costs more on a large stage.
type picture struct {
	art  *art.Cache
	view *view.View
	base *image.RGBA
	// painted is the camera that base was painted through, and stale the part of it that is out of date.
	painted view.Camera
	stale   image.Rectangle

	heat      *heatMap
	walkTimes map[string]float64
}

func (p *picture) redrawAll() { p.stale = image.Rect(0, 0, math.MaxInt32, math.MaxInt32) }

// redrawTiles takes in their neighbours, whose edges and trees reach into them.
func (e *Editor) redrawTiles(tiles image.Rectangle) {
	if !tiles.Empty() {
		corner := func(p image.Point) image.Point { return e.PixelOf(sim.Vec{X: float64(p.X), Y: float64(p.Y)}) }
		e.stale = e.stale.Union(image.Rectangle{Min: corner(tiles.Inset(-1).Min), Max: corner(tiles.Inset(-1).Max)}.Inset(-2))
	}
}

func rectOf(r image.Rectangle) draw.Rect {
	return draw.Rect{X: float32(r.Min.X), Y: float32(r.Min.Y), W: float32(r.Dx()), H: float32(r.Dy())}
}

func (e *Editor) screen() draw.Rect {
	if e.base == nil {
		return draw.Rect{}
	}
	return rectOf(e.base.Rect)
}

// Draw fills dst, whose origin is 0, 0, and whose pixels are 1/scale of a point.
func (e *Editor) Draw(dst *image.RGBA, scale float32) {
	if e.program == nil {
		clear(dst.Pix)
		return
	}
	if e.base == nil || e.base.Rect != dst.Rect || scale != e.scale {
		e.base, e.scale = image.NewRGBA(dst.Rect), scale
		e.redrawAll()
	}
	if e.fitted && e.drag == nil {
		screen := e.screen()
		e.camera = view.Fit(e.draft.Size, draw.Rect{X: rulerWidth * scale, Y: rulerWidth * scale, W: screen.W - rulerWidth*scale, H: screen.H - rulerWidth*scale}.Inset(6*scale))
	}
	if e.camera != e.painted {
		e.painted = e.camera
		e.redrawAll()
	}
	if stale := e.stale.Intersect(dst.Rect); !stale.Empty() {
		part, _ := e.base.SubImage(stale).(*image.RGBA)
		soft.Over(part, e.drawStage(rectOf(stale)))
	}
	e.stale = image.Rectangle{}
	copy(dst.Pix, e.base.Pix)
	soft.Over(dst, e.drawMarks())
}

func (e *Editor) drawStage(area draw.Rect) *draw.List {
	list := e.view.Begin(e.program.Project, e.camera, area)
	e.view.Ground(&e.draft)
	e.hatch(list, &e.draft, e.camera)
	e.drawHeat(list)
	if e.settings.Grid {
		e.drawGrid(list, area)
	}
	for i := range e.draft.Paths {
		e.drawDirection(list, &e.draft.Paths[i])
	}
	// Filled circles would pile up where there are many, and hide the stage.
	few := len(e.draft.Placed) <= 12
	for _, placed := range e.draft.Placed {
		if e.settings.Ranges || e.program.Types[placed.Type].ID == e.settings.Highlight {
			e.view.Range(e.rowOf(placed), placed.At, draw.White, few)
		}
	}
	low, high := e.view.Visible(51) // no sprite is larger
	for _, placed := range e.draft.Placed {
		if at := placed.At; at.X > low.X && at.X < high.X && at.Y > low.Y && at.Y < high.Y {
			e.view.Standing(e.rowOf(placed), at, draw.White)
		}
	}
	return list
}

// hatch marks the terrain that the game doesn't show.
func (e *Editor) hatch(list *draw.List, stage *sim.Stage, camera view.Camera) {
	if !slices.ContainsFunc(stage.Terrains, func(t sim.Terrain) bool { return view.Unseen(&t) }) {
		return
	}
	e.view.EachTile(func(x, y int, centre sim.Vec) {
		if terrain := &stage.Terrains[stage.Tile(x, y)]; view.Unseen(terrain) {
			own, _ := art.ParseColor(terrain.Color)
			colour, at, half := cmp.Or(own, art.EnemyColor), camera.Pixel(centre), camera.Tile*0.36
			list.Box(draw.Square(at, max(camera.Tile, 1)), 0, draw.Fade(colour, 0.3))
			if camera.Tile >= 10 {
				list.Line(at.Plus(-half, half), at.Plus(half, -half), camera.Tile/14, colour)
			}
		}
	})
}

// rowOf returns a placed entity's numbers on the terrain that is saved under it.
func (e *Editor) rowOf(placed sim.Placed) *sim.Row {
	return e.rows.Placed(placed)
}

func (e *Editor) drawGrid(list *draw.List, area draw.Rect) {
	step := 1
	for float32(step)*e.camera.Tile < 8 {
		step *= 4
	}
	low, high := e.view.Visible(1)
	start, end := e.camera.Pixel(sim.Vec{}), e.camera.Pixel(e.draft.Size)
	left, top := max(start.X, area.X), max(start.Y, area.Y)
	width, height, colour := min(end.X, area.X+area.W)-left, min(end.Y, area.Y+area.H)-top, draw.Fade(ink, 0.22)
	for x := max(int(low.X), 0) / step * step; x <= min(int(high.X), e.draft.Columns); x += step {
		list.Box(draw.Rect{X: start.X + float32(x)*e.camera.Tile, Y: top, W: 1, H: height}, 0, colour)
	}
	for y := max(int(low.Y), 0) / step * step; y <= min(int(high.Y), e.draft.Rows); y += step {
		list.Box(draw.Rect{X: left, Y: start.Y + float32(y)*e.camera.Tile, W: width, H: 1}, 0, colour)
	}
}

// drawDirection puts arrows along a path, and a line too where it has no road to show it.
func (e *Editor) drawDirection(list *draw.List, path *sim.Path) {
	tile, colour := e.camera.Tile, draw.Fade(ink, 0.4)
	if !path.Road || path.Open {
		colour = draw.White
		e.view.EachSegment(path, func(a, b sim.Vec) { list.Line(e.camera.Pixel(a), e.camera.Pixel(b), 1.5*e.scale, draw.Fade(ink, 0.6)) })
	}
	low, high := e.view.Visible(1 + float64(8*e.scale/tile))
	gap, arm := float64(max(2, 36*e.scale/tile)), max(tile*0.14, 3*e.scale)
	for i := 1; i < len(path.Points); i++ {
		a, way := path.Points[i-1], path.Points[i].Sub(path.Points[i-1])
		count := min(math.Round(way.Len()/gap), 2000)
		dx, dy := float32(way.X/way.Len()), float32(way.Y/way.Len())
		for n := 0.5; n < count; n++ {
			if at := a.Add(way.Scale(n / count)); at.X > low.X && at.X < high.X && at.Y > low.Y && at.Y < high.Y {
				tip := e.camera.Pixel(at).Plus(dx*arm/2, dy*arm/2)
				list.Line(tip, tip.Plus((-dx-dy)*arm, (dx-dy)*arm), arm/2, colour)
				list.Line(tip, tip.Plus((dy-dx)*arm, (-dx-dy)*arm), arm/2, colour)
			}
		}
	}
}

// Swatch returns a small picture of an ink, as the present stage would show it.
func (e *Editor) Swatch(ink Ink, pixels int) *image.RGBA {
	swatch := image.NewRGBA(image.Rect(0, 0, pixels, pixels))
	if e.program == nil {
		return swatch
	}
	stage := sim.Stage{Size: sim.Vec{X: 3, Y: 3}, Decor: sim.Decor{Theme: e.draft.Theme}}
	stage.Ground = sim.Ground{Terrains: []sim.Terrain{sim.PlainGround, ink.Terrain()}, Tiles: make([]sim.TerrainID, 9), Columns: 3, Rows: 3}
	if ink != Eraser {
		stage.Tiles[4] = 1
	}
	side := float32(pixels)
	camera := view.Camera{Origin: draw.Point{X: -side, Y: -side}, Tile: side}
	list := e.view.Begin(e.program.Project, camera, rectOf(swatch.Rect))
	e.view.Ground(&stage)
	e.hatch(list, &stage, camera)
	soft.Over(swatch, list)
	return swatch
}
