package scene

import (
	"github.com/towersmith/towersmith/internal/game/art"
	"github.com/towersmith/towersmith/internal/game/draw"
	"github.com/towersmith/towersmith/internal/game/ecs"
	"github.com/towersmith/towersmith/internal/game/sim"
)

// An Exhibit shows a game that is only watched: its stage, entities and
// effects, with no HUD, no input and no sound.
type Exhibit struct{ renderer *renderer }

// NewExhibit makes an exhibit, which must be given a world with Show.
func NewExhibit(cache *art.Cache) *Exhibit { return &Exhibit{newRenderer(cache)} }

// Show moves the exhibit to another world.
func (e *Exhibit) Show(world *sim.World) { e.renderer.show(world) }

// Tick is Scene.Tick.
func (e *Exhibit) Tick() {
	r := e.renderer
	r.tick(func() {
		for _, event := range r.world.Events() {
			r.effects.showEvent(event)
		}
	})
}

// Draw is Scene.Draw, with the ranges of some entities, and a caption of a size in pixels.
func (e *Exhibit) Draw(width, height int, ranged []ecs.ID, caption string, size float32) *draw.Frame {
	r := e.renderer
	r.begin(width, height, draw.Rect{W: float32(width), H: float32(height)})
	for _, id := range ranged {
		if r.world.Entities.Alive(id) {
			r.Range(r.world.Row(id), *r.world.Positions.Get(id), draw.White, false)
		}
	}
	r.drawEntities()
	r.effects.draw()
	if caption != "" {
		r.Art.Text(&r.Frame.List, caption, draw.Point{X: size * 0.8, Y: size * 1.2}, art.Style{Size: size, Color: draw.White, Halo: true})
	}
	return &r.Frame
}
