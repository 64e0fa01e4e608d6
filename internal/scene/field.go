package scene

import (
	"image/color"
	"math"

	"github.com/towersmith/towersmith/internal/art"
	"github.com/towersmith/towersmith/internal/draw"
	"github.com/towersmith/towersmith/internal/ecs"
	"github.com/towersmith/towersmith/internal/sim"
)

// A Camera maps tiles to pixels.
type Camera struct {
	// Origin is the pixel of the stage's top-left corner, and Tile a tile's size.
	Origin draw.Point
	Tile   float32
}

// Fit returns the camera that shows a whole stage in an area, with a margin.
func Fit(size sim.Vec, area draw.Rect) Camera {
	w, h := float32(size.X), float32(size.Y)
	tile := max(min(area.W/(w+1.3), area.H/(h+0.5), 160), 0.01)
	if tile > 8 {
		tile = float32(math.Floor(float64(tile))) // whole pixels keep the grid even
	}
	centre := area.Centre()
	return Camera{draw.Point{X: draw.Round(centre.X - w*tile/2), Y: draw.Round(centre.Y - h*tile/2)}, tile}
}

// Pixel returns where a point of the stage is drawn.
func (c Camera) Pixel(v sim.Vec) draw.Point {
	return c.Origin.Plus(float32(v.X)*c.Tile, float32(v.Y)*c.Tile)
}

// Point returns the point of the stage that is drawn at a pixel.
func (c Camera) Point(p draw.Point) sim.Vec {
	return sim.Vec{X: float64((p.X - c.Origin.X) / c.Tile), Y: float64((p.Y - c.Origin.Y) / c.Tile)}
}

// A Field draws a stage and its entities.
type Field struct {
	world *sim.World
	art   *art.Cache
	// clock counts the ticks of cosmetics, which go on when the game is over.
	clock int64

	camera Camera
	screen draw.Rect
	frame  draw.Frame
	// grounded is the program whose stage the backdrop shows.
	grounded *sim.Program

	figures map[figureKey]art.Figure
	poses   []pose
	visible []shown
}

// Show moves the field to another world.
func (f *Field) Show(world *sim.World) { f.world, f.poses = world, f.poses[:0] }

// begin starts a frame in which the stage fills an area.
func (f *Field) begin(width, height int, area draw.Rect) {
	program := f.world.Program
	screen, camera := draw.Rect{W: float32(width), H: float32(height)}, Fit(program.Stage.Size, area)
	if f.grounded != program {
		f.figures = nil
	}
	if f.grounded == nil || screen != f.screen || camera != f.camera || f.grounded != program && !f.grounded.SameStage(program) {
		f.screen, f.camera = screen, camera
		f.frame.Backdrop = f.ground()
	}
	f.grounded = program
	f.frame.Reset()
}

// drawRange draws the circle of each of a row's weapons.
func (f *Field) drawRange(row *sim.Row, at sim.Vec, colour color.NRGBA) {
	centre := f.camera.Pixel(at)
	if reach := row.Reach(); reach > 0 {
		f.frame.Disc(centre, float32(reach)*f.camera.Tile, draw.Fade(colour, 0.16))
	}
	for _, weapon := range row.Weapons {
		f.frame.Ring(centre, float32(row.Get(weapon.Range))*f.camera.Tile, max(1.5, f.camera.Tile/24), draw.Fade(colour, 0.8))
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
		if gap < least && (onTile || gap <= 0.45*float64(max(scaleOf(f.world.Row(id)), 1))) {
			found, least = id, gap
		}
	}
	return found, found != ecs.ID{}
}
