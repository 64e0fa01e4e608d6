package scene

import (
	"math"
	"slices"

	"github.com/towersmith/towersmith/internal/art"
	"github.com/towersmith/towersmith/internal/draw"
	"github.com/towersmith/towersmith/internal/ecs"
	"github.com/towersmith/towersmith/internal/sim"
)

// A Field draws a world: its stage, and its entities as they move.
type Field struct {
	View
	world *sim.World
	// clock counts the ticks of cosmetics, which go on when the game is over.
	clock int64
	// grounded is the program whose stage the backdrop shows.
	grounded *sim.Program

	poses   []pose
	visible []shown
}

// Show moves the field to another world.
func (f *Field) Show(world *sim.World) {
	f.world, f.poses = world, f.poses[:0]
	f.use(world.Program.Project)
}

// begin starts a frame in which the stage fills an area.
func (f *Field) begin(width, height int, area draw.Rect) {
	program := f.world.Program
	screen, camera := draw.Rect{W: float32(width), H: float32(height)}, Fit(program.Stage.Size, area)
	stale := f.grounded == nil || screen != f.screen || camera != f.camera ||
		f.grounded != program && !(f.grounded.SameStage(program) && art.Same(f.grounded.Project, program.Project))
	f.grounded = program
	if list := f.Begin(program.Project, camera, screen); stale {
		f.Ground(&program.Stage)
		f.frame.Backdrop = &draw.List{Ops: slices.Clone(list.Ops)}
		list.Reset()
	}
}

// EntityAt returns the entity nearest to a point, within its own size.
func (f *Field) EntityAt(at sim.Vec) (ecs.ID, bool) {
	var found ecs.ID
	least := math.Inf(1)
	for _, id := range f.world.Identities.IDs() {
		position := *f.world.Positions.Get(id)
		gap := position.Sub(at).Len()
		onTile := !f.world.Routes.Has(id) && position.Tile() == at.Tile()
		if gap < least && (onTile || gap <= 0.45*float64(max(ScaleOf(f.world.Row(id)), 1))) {
			found, least = id, gap
		}
	}
	return found, found != ecs.ID{}
}
