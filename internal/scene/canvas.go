package scene

import (
	"math"
	"slices"
	"strconv"

	"github.com/towersmith/towersmith/internal/art"
	"github.com/towersmith/towersmith/internal/draw"
	"github.com/towersmith/towersmith/internal/sim"
)

// A Canvas shows a stage before it is played, with the marks that a designer
// needs: rulers, the direction of paths, and ranges.
type Canvas struct {
	Field
	// Highlight is the id of an entity whose placed copies show their range.
	Highlight string
}

// NewCanvas makes a canvas of a world that has not begun.
func NewCanvas(world *sim.World, cache *art.Cache) *Canvas {
	return &Canvas{Field: Field{world: world, art: cache}}
}

// Draw returns the picture for a target of that size, whose pixels are 1/scale
// of a point. It is good until the next call.
func (c *Canvas) Draw(width, height int, scale float32) *draw.Frame {
	c.begin(width, height, draw.Rect{W: float32(width), H: float32(height)}.Inset(14*scale))
	w := c.world
	c.drawArrows()
	for _, id := range w.Identities.IDs() {
		if row := w.Row(id); row.ID == c.Highlight {
			c.drawRange(row, *w.Positions.Get(id), draw.White)
		}
	}
	c.drawEntities()
	c.drawRulers(scale)
	return &c.frame
}

// Camera returns the camera of the last frame.
func (c *Canvas) Camera() Camera { return c.camera }

// PlacedAt returns the index of the placed entity at a point, or -1.
func (c *Canvas) PlacedAt(at sim.Vec) int {
	id, _ := c.EntityAt(at)
	return slices.Index(c.world.Identities.IDs(), id)
}

func (c *Canvas) drawArrows() {
	tile := c.camera.Tile
	c.eachSegment(func(a, b draw.Point) {
		length := float32(math.Hypot(float64(b.X-a.X), float64(b.Y-a.Y)))
		count := int(length / max(2*tile, 24))
		for i := range count {
			dx, dy := (b.X-a.X)/length, (b.Y-a.Y)/length
			along, arm := length*(float32(i)+0.5)/float32(count), tile*0.14
			tip := a.Plus(dx*along, dy*along)
			c.frame.Line(tip, tip.Plus((-dx-dy)*arm, (dx-dy)*arm), max(tile/14, 1), vergeColor)
			c.frame.Line(tip, tip.Plus((dy-dx)*arm, (-dx-dy)*arm), max(tile/14, 1), vergeColor)
		}
	})
}

func (c *Canvas) drawRulers(scale float32) {
	size, style := c.world.Program.Stage.Size, art.Style{Size: 10 * scale, Color: draw.White, Align: art.Centre, Halo: true}
	step := 1
	for float32(step)*c.camera.Tile < 30*scale {
		step *= 2
	}
	for x := 0; x <= int(size.X); x += step {
		c.art.Text(&c.frame.List, strconv.Itoa(x), c.camera.Pixel(sim.Vec{X: float64(x)}).Plus(0, -9*scale), style)
	}
	style.Align = art.Right
	for y := step; y <= int(size.Y); y += step {
		c.art.Text(&c.frame.List, strconv.Itoa(y), c.camera.Pixel(sim.Vec{Y: float64(y)}).Plus(-5*scale, 0), style)
	}
}
