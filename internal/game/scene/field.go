package scene

import (
	"image"
	"image/color"
	"math"

	"github.com/towersmith/towersmith/internal/game/art"
	"github.com/towersmith/towersmith/internal/game/draw"
	"github.com/towersmith/towersmith/internal/game/ecs"
	"github.com/towersmith/towersmith/internal/game/sim"
	"github.com/towersmith/towersmith/internal/game/view"
)

// A field draws a world: its stage, and its entities as they move.
type field struct {
	view.View
	world *sim.World
	// clock counts the ticks of animations and effects, which go on when the game is over.
	clock int64
	// grounded is the program whose stage the backdrop shows.
	grounded *sim.Program
	// overtime counts the ticks for which the game has stood still, and ticked is its tick when it last did not.
	overtime, ticked int64
	// ground is the backdrop, and overhead the tile layers that lie over the entities.
	ground, overhead view.Recording

	// area is where the stage is shown. zoom is how many times closer than the
	// whole stage the player has come, and focus the point in the middle.
	area  draw.Rect
	zoom  float32
	focus sim.Vec

	animations []animation
	corpses    []corpse
	visible    []shown
	// acts is room for those of one pose.
	acts [3]view.Act
	// unsorted holds visible, the corpses and the tall props, and depths their order from back to front.
	unsorted []shown
	depths   []uint64
	// paintLeft is the area that effects may still fill in this frame.
	paintLeft float32
}

// begin starts a frame in which the stage fills an area.
func (f *field) begin(width, height int, area draw.Rect) {
	program := f.world.Program
	f.area = area
	screen, camera := draw.Rect{W: float32(width), H: float32(height)}, f.aim()
	sameGround := f.grounded == program || f.grounded != nil && f.grounded.SameStage(program) && f.grounded.Weather == program.Weather &&
		art.Same(f.grounded.Project, program.Project)
	stale := !sameGround || screen != f.Screen || camera != f.Camera
	f.grounded = program
	f.Begin(program.Project, camera, screen)
	if stale {
		f.ground = f.Record(func() {
			f.DrawStaticGround(&program.Stage)
			f.drawOvercast()
		})
		f.overhead = f.Record(func() { f.DrawOverhead(&program.Stage) })
	}
	before, seconds := f.ground.List, float64(f.clock)/sim.TicksPerSecond
	if changed := f.Play(&f.ground, seconds); stale || changed != nil {
		f.Frame.Backdrop, f.Frame.Revised, f.Frame.Changed = f.ground.List, before, changed
	}
	f.Play(&f.overhead, seconds)
}

// drawOverhead draws the tile layers that lie over the entities.
func (f *field) drawOverhead() { f.Frame.Ops = append(f.Frame.Ops, f.overhead.List.Ops...) }

// maxPaint is how many times over effects may fill the screen. A designer's
// radius has next to no limit, and the software painter pays by the pixel.
const maxPaint = 5

// canFill reports whether the frame's budget has room for an effect of that size, and if so spends it.
func (f *field) canFill(width, height float32) bool {
	area := min(width, f.Screen.W) * min(height, f.Screen.H)
	if area <= 4*f.Camera.Tile*f.Camera.Tile {
		return true
	}
	if area > f.paintLeft {
		return false
	}
	f.paintLeft -= area
	return true
}

// fillDisc fills an effect's circle, if the frame's budget allows. The caller draws its rim in any case.
func (f *field) fillDisc(centre draw.Point, radius float32, colour color.NRGBA) {
	if colour.A > 0 && f.InView(centre, radius) && f.canFill(2*radius, 2*radius) {
		f.Frame.Disc(centre, radius, colour)
	}
}

// EntityAt returns the entity nearest to a point, within its own size of where it is, or is drawn.
func (f *field) EntityAt(at sim.Vec) (ecs.ID, bool) {
	var found ecs.ID
	least := math.Inf(1)
	for _, id := range f.world.Identities.IDs() {
		if f.world.Row(id).Unseen {
			continue
		}
		position := *f.world.Positions.Get(id)
		gap := min(position.Sub(at).Len(), f.groundPoint(id).Sub(sim.Vec{Y: f.altitude(id)}).Sub(at).Len())
		onTile := !f.world.Routes.Has(id) && position.Tile() == at.Tile()
		if gap < least && (onTile || gap <= 0.45*float64(max(view.ScaleOf(f.world.Row(id)), 1))) {
			found, least = id, gap
		}
	}
	return found, found != ecs.ID{}
}

// clampText moves the middle of a text so that no edge of the field cuts it.
func (f *field) clampText(at draw.Point, text string, size float32) draw.Point {
	half, area := f.Art.Width(text, size)/2+4, f.area
	return draw.Point{X: max(min(at.X, area.X+area.W-half), area.X+half), Y: max(min(at.Y, area.Y+area.H-size), area.Y+size)}
}

// portraitOf returns a type's icon, or else its look, at a size in pixels.
func (f *field) portraitOf(t *sim.Type, size float32) *image.RGBA {
	if icon := f.Sprite(t.Icon); icon.Body.Exists() {
		return f.Art.Portrait(icon, int(size))
	}
	return f.Rig(t, t.Side()).Portrait(f.Art, int(size))
}

// aim returns the camera for the player's zoom, which never leaves the stage far behind.
func (f *field) aim() view.Camera {
	size := f.world.Program.Stage.Size
	camera := view.Fit(size, f.area)
	if f.zoom <= 1 {
		f.focus = size.Scale(0.5)
		return camera
	}
	camera.Tile *= f.zoom
	if camera.Tile > 2 {
		camera.Tile = draw.Round(camera.Tile)
	}
	f.focus = sim.Vec{X: min(max(f.focus.X, 0), size.X), Y: min(max(f.focus.Y, 0), size.Y)}
	centre := f.area.Centre()
	camera.Origin = draw.Point{X: draw.Round(centre.X - float32(f.focus.X)*camera.Tile), Y: draw.Round(centre.Y - float32(f.focus.Y)*camera.Tile)}
	return camera
}

// followHero keeps what the player steers in a view that has been zoomed in.
func (f *field) followHero() {
	if f.zoom <= 1 || f.Camera.Tile == 0 {
		return
	}
	if id, found := steered(f.world); found {
		at, slack := *f.world.Positions.Get(id), float64(min(f.area.W, f.area.H)/f.Camera.Tile)/5
		f.focus = sim.Vec{X: min(max(f.focus.X, at.X-slack), at.X+slack), Y: min(max(f.focus.Y, at.Y-slack), at.Y+slack)}
	}
}
