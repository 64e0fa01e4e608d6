// Package scene turns a world into a draw list, and the player's pointer and
// keys into actions.
//
// A [View] draws the parts of a stage, and a [Field] a world with them. A [Scene] adds the HUD and the
// effects of a running game. Neither changes the world, or draws on its random
// numbers, so nothing here can change how a game comes out.
package scene

import (
	"github.com/towersmith/towersmith/internal/art"
	"github.com/towersmith/towersmith/internal/draw"
	"github.com/towersmith/towersmith/internal/ecs"
	"github.com/towersmith/towersmith/internal/sim"
)

// Controls is what a scene asks of whoever runs the game.
type Controls interface {
	Do(sim.Action) error
	Paused() bool
	SetPaused(bool)
	Speed() float64
	SetSpeed(float64)
	Restart()
	// NextStage returns what goes on to the next stage, or nil if there is none.
	NextStage() func()
}

// A Scene shows one game. It is not safe for concurrent use.
type Scene struct {
	Field
	controls Controls
	effects  effects
	hud      hud

	pointer    draw.Point
	hasPointer bool
	// held is the type that a click would build, if holding.
	held     sim.TypeID
	holding  bool
	selected ecs.ID
}

// New makes a scene of a world.
func New(world *sim.World, controls Controls, cache *art.Cache) *Scene {
	s := &Scene{Field: Field{View: View{art: cache}}, controls: controls}
	s.Show(world)
	return s
}

// Show moves the scene to another world, and drops all that belonged to the last one.
func (s *Scene) Show(world *sim.World) {
	s.Field.Show(world)
	s.effects, s.selected, s.holding = effects{}, ecs.ID{}, false
	world.Events()
}

// Tick moves the cosmetics on by one tick. Call it after each of the world's,
// and on after the game is over.
func (s *Scene) Tick() {
	s.clock++
	s.effects.age(s.clock)
	s.watch()
	s.turn()
}

func (s *Scene) watch() {
	for _, event := range s.world.Events() {
		s.react(event)
	}
}

// Draw returns the picture for a target of that size. It is good until the next call.
func (s *Scene) Draw(width, height int) *draw.Frame {
	s.dropStaleChoices()
	s.hud.resize(width, height)
	s.begin(width, height, s.hud.field())
	s.drawRanges()
	s.drawEntities()
	s.drawEffects()
	s.drawGhost()
	s.drawHUD()
	return &s.frame
}
