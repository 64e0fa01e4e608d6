package scene

import (
	"github.com/towersmith/towersmith/internal/game/art"
	"github.com/towersmith/towersmith/internal/game/draw"
	"github.com/towersmith/towersmith/internal/game/ecs"
	"github.com/towersmith/towersmith/internal/game/sim"
)

// An Exhibit shows a game that is only watched: its stage, entities and
// effects, with no HUD, no input and no sound.
type Exhibit struct{ scene Scene }

// NewExhibit makes an exhibit, which must be given a world with Show.
func NewExhibit(cache *art.Cache) *Exhibit {
	e := &Exhibit{}
	e.scene.Art = cache
	e.scene.hud = hud{view: &e.scene.View}
	return e
}

// Show moves the exhibit to another world.
func (e *Exhibit) Show(world *sim.World) { e.scene.Show(world) }

// Tick is Scene.Tick.
func (e *Exhibit) Tick() {
	s := &e.scene
	s.clock++
	s.effects.age(s.clock)
	for _, event := range s.world.Events() {
		s.react(event)
	}
	s.turn()
}

// Draw is Scene.Draw, with the ranges of some entities, and a caption of a size in pixels.
func (e *Exhibit) Draw(width, height int, ranged []ecs.ID, caption string, size float32) *draw.Frame {
	s := &e.scene
	s.resize(width, height)
	s.begin(width, height, draw.Rect{W: float32(width), H: float32(height)})
	for _, id := range ranged {
		if s.world.Entities.Alive(id) {
			s.Range(s.world.Row(id), *s.world.Positions.Get(id), draw.White, false)
		}
	}
	s.drawEntities()
	s.drawEffects()
	if caption != "" {
		s.Art.Text(&s.Frame.List, caption, draw.Point{X: size * 0.8, Y: size * 1.2}, art.Style{Size: size, Color: draw.White, Halo: true})
	}
	return &s.Frame
}
