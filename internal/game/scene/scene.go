// Package scene turns a world into a draw list, and the player's pointer and
// keys into actions.
//
// A [Field] draws a world through a [view.View]. A [Scene] adds the HUD and the
// effects of a running game. Neither changes the world, or draws on its random
// numbers, so nothing here can change how a game comes out. A [Menu] is the
// title screen and the choice of a stage.
package scene

import (
	"github.com/towersmith/towersmith/internal/game/art"
	"github.com/towersmith/towersmith/internal/game/draw"
	"github.com/towersmith/towersmith/internal/game/ecs"
	"github.com/towersmith/towersmith/internal/game/sim"
	"github.com/towersmith/towersmith/internal/game/view"
)

// Audio is what a scene or a menu asks of the sound.
type Audio interface {
	// Clicked is called when a button is pressed.
	Clicked()
	Muted() bool
	SetMuted(bool)
}

// Controls is what a scene asks of whoever runs the game.
type Controls interface {
	Audio
	Do(sim.Action) error
	// Hear is given each event of the world, since only one reader can take them.
	Hear(sim.Event)
	Paused() bool
	SetPaused(bool)
	Speed() float64
	SetSpeed(float64)
	Restart()
	// NextStage returns what goes on to the next stage, or nil if there is none.
	NextStage() func()
	// Menu returns what leaves for the stage menu, or nil if there is none.
	Menu() func()
}

// A Scene shows one game. It is not safe for concurrent use.
type Scene struct {
	Field
	hud
	Lens     Lens
	controls Controls
	effects  effects
	news     news
	stakes   stakes
	hands    hands

	// held is the type that a click would build, if holding.
	held     sim.TypeID
	holding  bool
	selected ecs.ID
	// justBuilt is the tile that was last built on, until the pointer leaves it.
	justBuilt *sim.Vec
	// moving says that a click would move the selected entity.
	moving bool
	// shopPage and levelPage are the parts of long lists that are shown.
	shopPage, levelPage int
	// turnToHeld says that the build bar must turn to what is held, once it knows its width.
	turnToHeld bool
	// trayOpen shows the held cards that the top bar has no room for.
	trayOpen bool
}

// New makes a scene of a world.
func New(world *sim.World, controls Controls, cache *art.Cache) *Scene {
	s := &Scene{Field: Field{View: view.View{Art: cache}}, controls: controls}
	s.hud = hud{view: &s.View, audio: controls}
	s.Show(world)
	return s
}

// Show moves the scene to another world, and drops all that belonged to the last one.
func (s *Scene) Show(world *sim.World) {
	s.Field.Show(world)
	s.effects, s.news, s.stakes = effects{}, news{}, stakes{}
	s.choose(ecs.ID{})
	world.Events()
}

// Tick moves the cosmetics on by one tick. Call it after each of the world's,
// and on while the game waits for a card, or is over.
func (s *Scene) Tick() {
	s.clock++
	s.effects.age(s.clock)
	s.watch()
	s.turn()
}

func (s *Scene) watch() {
	for _, event := range s.world.Events() {
		s.react(event)
		s.news.take(event, s.clock)
		s.controls.Hear(event)
	}
	if !s.world.Over() {
		s.news.lastPlayed = s.clock
	}
}

// act reports whether the action was done. The field already shows why not.
func (s *Scene) act(action sim.Action) bool {
	err := s.controls.Do(action)
	s.watch()
	return err == nil
}

// Draw returns the picture for a target of that size. It is good until the next call.
func (s *Scene) Draw(width, height int) *draw.Frame {
	s.dropStaleChoices()
	s.stakes.weigh(s.world)
	s.resize(width, height)
	s.followHero()
	s.begin(width, height, s.between())
	s.drawRanges()
	s.drawEntities()
	s.drawEffects()
	s.drawLens()
	s.drawGhost()
	s.drawHUD()
	return &s.Frame
}

// DrawBare is Draw with only the stage and what stands on it.
func (s *Scene) DrawBare(width, height int) *draw.Frame {
	s.begin(width, height, draw.Rect{W: float32(width), H: float32(height)})
	s.drawEntities()
	return &s.Frame
}
