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

// A renderer keeps the stage painted between frames. A frame is a copy of it with
// the marks on top, and a brush stroke repaints only the tiles that it touches,
// so neither costs more on a large stage.
type renderer struct {
	*state
	art  *art.Cache
	view *view.View
	base *image.RGBA
	// painted is the camera that base was painted through, and stale the part of it that is out of date.
	painted view.Camera
	stale   image.Rectangle

	heat      *heatMap
	walkTimes map[string]float64
	swatches  map[Ink]*image.RGBA
}

func (r *renderer) redrawAll() { r.stale = image.Rect(0, 0, math.MaxInt32, math.MaxInt32) }

// redrawBetween marks a box of the stage as stale, with a margin in tiles. It adds
// a few pixels, since one tile stands in for its neighbours when they are tiny.
func (r *renderer) redrawBetween(low, high sim.Vec, margin float64) {
	by := sim.Vec{X: margin, Y: margin}
	r.stale = r.stale.Union(image.Rectangle{Min: r.PixelOf(low.Sub(by)), Max: r.PixelOf(high.Add(by))}.Inset(-4))
}

func rectOf(r image.Rectangle) draw.Rect {
	return draw.Rect{X: float32(r.Min.X), Y: float32(r.Min.Y), W: float32(r.Dx()), H: float32(r.Dy())}
}

// footHeight is the edge of the picture that the tools' options lie over, in points.
const footHeight = 24

// Draw fills dst, whose origin is 0, 0, and whose pixels are 1/scale of a point.
func (r *renderer) Draw(dst *image.RGBA, scale float32) {
	if r.program == nil {
		clear(dst.Pix)
		return
	}
	if r.base == nil || r.base.Rect != dst.Rect || scale != r.scale {
		r.base, r.screen, r.scale = image.NewRGBA(dst.Rect), rectOf(dst.Rect), scale
		r.redrawAll()
	}
	if r.fitted && r.drag == nil {
		ruler := rulerWidth * scale
		r.camera = view.Fit(r.draft.Size, draw.Rect{X: ruler, Y: ruler, W: r.screen.W - ruler, H: r.screen.H - ruler - footHeight*scale}.Inset(6*scale))
	}
	if r.camera != r.painted {
		r.painted = r.camera
		r.redrawAll()
	}
	if stale := r.stale.Intersect(dst.Rect); !stale.Empty() {
		part, _ := r.base.SubImage(stale).(*image.RGBA)
		soft.Over(part, r.drawStage(rectOf(stale)))
	}
	r.stale = image.Rectangle{}
	copy(dst.Pix, r.base.Pix)
	soft.Over(dst, r.drawOverlay())
}

func (r *renderer) drawStage(area draw.Rect) *draw.List {
	list := r.view.Begin(r.program.Project, r.camera, area)
	r.view.DrawGround(&r.draft)
	r.hatch(list, &r.draft, r.camera)
	r.drawHeat(list)
	if r.settings.Grid {
		r.drawGrid(list, area)
	}
	for i := range r.draft.Paths {
		r.drawDirection(list, &r.draft.Paths[i])
	}
	// Filled circles would pile up where there are many, and hide the stage.
	few := len(r.draft.Placed) <= 12
	for _, placed := range r.draft.Placed {
		if r.settings.Ranges || r.program.Types[placed.Type].ID == r.settings.Highlight {
			r.view.DrawRange(r.rows.Placed(placed), placed.At, draw.White, few)
		}
	}
	low, high := r.view.Visible(51) // no sprite is larger
	for _, placed := range r.draft.Placed {
		if at := placed.At; at.X > low.X && at.X < high.X && at.Y > low.Y && at.Y < high.Y {
			r.view.DrawAtRest(r.rows.Placed(placed), at, draw.White)
		}
	}
	r.view.DrawOverhead(&r.draft)
	return list
}

// hatch marks the terrain that the game doesn't show.
func (r *renderer) hatch(list *draw.List, stage *sim.Stage, camera view.Camera) {
	if !slices.ContainsFunc(stage.Terrains, func(t sim.Terrain) bool { return view.Invisible(&t) }) {
		return
	}
	r.view.EachTile(func(x, y int, centre sim.Vec) {
		if terrain := &stage.Terrains[stage.Tile(x, y)]; view.Invisible(terrain) {
			own, _ := art.ParseColor(terrain.Color)
			colour, at, half := cmp.Or(own, art.EnemyColor), camera.Pixel(centre), camera.Tile*0.36
			list.Box(draw.Square(at, max(camera.Tile, 1)), 0, draw.Fade(colour, 0.3))
			if camera.Tile >= 10 {
				list.Line(at.Plus(-half, half), at.Plus(half, -half), camera.Tile/14, colour)
			}
		}
	})
}

func (r *renderer) drawGrid(list *draw.List, area draw.Rect) {
	step := 1
	for float32(step)*r.camera.Tile < 8 {
		step *= 4
	}
	low, high := r.view.Visible(1)
	start, end := r.camera.Pixel(sim.Vec{}), r.camera.Pixel(r.draft.Size)
	left, top := max(start.X, area.X), max(start.Y, area.Y)
	width, height, colour := min(end.X, area.X+area.W)-left, min(end.Y, area.Y+area.H)-top, draw.Fade(darkColor, 0.22)
	for x := max(int(low.X), 0) / step * step; x <= min(int(high.X), r.draft.Columns); x += step {
		list.Box(draw.Rect{X: start.X + float32(x)*r.camera.Tile, Y: top, W: 1, H: height}, 0, colour)
	}
	for y := max(int(low.Y), 0) / step * step; y <= min(int(high.Y), r.draft.Rows); y += step {
		list.Box(draw.Rect{X: left, Y: start.Y + float32(y)*r.camera.Tile, W: width, H: 1}, 0, colour)
	}
}

// drawDirection puts arrows along a path, and a line too where it has no road to show it.
func (r *renderer) drawDirection(list *draw.List, path *sim.Path) {
	tile, colour := r.camera.Tile, draw.Fade(darkColor, 0.4)
	if !r.view.ShowsRoad(&r.draft, path) {
		colour = draw.White
		r.view.EachSegment(path, func(a, b sim.Vec) {
			list.Line(r.camera.Pixel(a), r.camera.Pixel(b), 1.5*r.scale, draw.Fade(darkColor, 0.6))
		})
	}
	low, high := r.view.Visible(1 + float64(8*r.scale/tile))
	gap, arm := float64(max(2, 36*r.scale/tile)), max(tile*0.14, 3*r.scale)
	for i := 1; i < len(path.Points); i++ {
		a, way := path.Points[i-1], path.Points[i].Sub(path.Points[i-1])
		count := min(math.Round(way.Len()/gap), 2000)
		dx, dy := float32(way.X/way.Len()), float32(way.Y/way.Len())
		for n := 0.5; n < count; n++ {
			if at := a.Add(way.Scale(n / count)); at.X > low.X && at.X < high.X && at.Y > low.Y && at.Y < high.Y {
				tip := r.camera.Pixel(at).Plus(dx*arm/2, dy*arm/2)
				list.Line(tip, tip.Plus((-dx-dy)*arm, (dx-dy)*arm), arm/2, colour)
				list.Line(tip, tip.Plus((dy-dx)*arm, (-dx-dy)*arm), arm/2, colour)
			}
		}
	}
}

// Swatch returns a small picture of an ink, as the present stage would show it.
func (r *renderer) Swatch(ink Ink, pixels int) *image.RGBA {
	swatch := image.NewRGBA(image.Rect(0, 0, pixels, pixels))
	if r.program == nil {
		return swatch
	}
	stage := sim.Stage{Size: sim.Vec{X: 3, Y: 3}, Decor: sim.Decor{Theme: r.draft.Theme}}
	stage.Ground = sim.Ground{Terrains: []sim.Terrain{sim.PlainGround, ink.Terrain()}, Tiles: make([]sim.TerrainID, 9), Columns: 3, Rows: 3}
	if ink != Eraser {
		stage.Tiles[4] = 1
	}
	side := float32(pixels)
	camera := view.Camera{Origin: draw.Point{X: -side, Y: -side}, Tile: side}
	list := r.view.Begin(r.program.Project, camera, rectOf(swatch.Rect))
	r.view.DrawGround(&stage)
	r.hatch(list, &stage, camera)
	soft.Over(swatch, list)
	return swatch
}
