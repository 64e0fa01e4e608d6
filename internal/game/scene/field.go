package scene

import (
	"image/color"
	"math"
	"slices"

	"github.com/towersmith/towersmith/internal/game/art"
	"github.com/towersmith/towersmith/internal/game/draw"
	"github.com/towersmith/towersmith/internal/game/ecs"
	"github.com/towersmith/towersmith/internal/game/sim"
	"github.com/towersmith/towersmith/internal/game/view"
)

// A Field draws a world: its stage, and its entities as they move.
type Field struct {
	view.View
	world *sim.World
	// clock counts the ticks of cosmetics, which go on when the game is over.
	clock int64
	// grounded is the program whose stage the backdrop shows.
	grounded *sim.Program

	// area is where the stage is shown. zoom is how many times closer than the
	// whole stage the player has come, and focus the point in the middle.
	area  draw.Rect
	zoom  float32
	focus sim.Vec

	poses   []pose
	visible []shown
	// unsorted and depths are room for sorting visible.
	unsorted []shown
	depths   []uint64
	veil     veil
	// paintLeft is the area that effects may still fill in this frame.
	paintLeft float32
	numerals  map[float64]string
}

// Show moves the field to another world.
func (f *Field) Show(world *sim.World) {
	f.world, f.poses = world, f.poses[:0]
	f.Use(world.Program.Project)
}

// begin starts a frame in which the stage fills an area.
func (f *Field) begin(width, height int, area draw.Rect) {
	program := f.world.Program
	f.area = area
	screen, camera := draw.Rect{W: float32(width), H: float32(height)}, f.aim()
	sameGround := f.grounded == program || f.grounded != nil && f.grounded.SameStage(program) && f.grounded.Weather == program.Weather &&
		art.Same(f.grounded.Project, program.Project)
	stale := !sameGround || screen != f.Screen || camera != f.Camera
	f.grounded = program
	if list := f.Begin(program.Project, camera, screen); stale {
		f.FixedGround(&program.Stage)
		f.drawOvercast()
		f.Frame.Backdrop = &draw.List{Ops: slices.Clone(list.Ops)}
		list.Reset()
	}
}

// mostPaint is how many times over effects may fill the screen. A designer's
// radius has next to no limit, and the software painter pays by the pixel.
const mostPaint = 5

// canFill reports whether the frame has time for an effect of that size, and counts it.
func (f *Field) canFill(width, height float32) bool {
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

// fillDisc fills an effect's circle, if there is time. Its rim says all that must be said.
func (f *Field) fillDisc(centre draw.Point, radius float32, colour color.NRGBA) {
	if colour.A > 0 && f.Shows(centre, radius) && f.canFill(2*radius, 2*radius) {
		f.Frame.Disc(centre, radius, colour)
	}
}

// aim returns the camera for the player's zoom, which never leaves the stage far behind.
func (f *Field) aim() view.Camera {
	size := f.world.Program.Stage.Size
	camera := view.Fit(size, f.area)
	if f.zoom <= 1 {
		f.focus = size.Scale(0.5)
		return camera
	}
	if camera.Tile *= f.zoom; camera.Tile > 2 {
		camera.Tile = draw.Round(camera.Tile)
	}
	f.focus = sim.Vec{X: min(max(f.focus.X, 0), size.X), Y: min(max(f.focus.Y, 0), size.Y)}
	centre := f.area.Centre()
	camera.Origin = draw.Point{X: draw.Round(centre.X - float32(f.focus.X)*camera.Tile), Y: draw.Round(centre.Y - float32(f.focus.Y)*camera.Tile)}
	return camera
}

// EntityAt returns the entity nearest to a point, within its own size of where it is, or is drawn.
func (f *Field) EntityAt(at sim.Vec) (ecs.ID, bool) {
	var found ecs.ID
	least := math.Inf(1)
	for _, id := range f.world.Identities.IDs() {
		if f.world.Row(id).Unseen {
			continue
		}
		position := *f.world.Positions.Get(id)
		gap := min(position.Sub(at).Len(), f.footing(id).Sub(sim.Vec{Y: f.altitude(id)}).Sub(at).Len())
		onTile := !f.world.Routes.Has(id) && position.Tile() == at.Tile()
		if gap < least && (onTile || gap <= 0.45*float64(max(view.ScaleOf(f.world.Row(id)), 1))) {
			found, least = id, gap
		}
	}
	return found, found != ecs.ID{}
}
