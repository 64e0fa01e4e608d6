// Package scene turns a world into a draw list, and the player's pointer and
// keys into actions.
//
// A [Scene] shows a running game, an [Exhibit] one that is only watched, and a
// [Menu] the title screen and the choice of a stage. Drawing never changes the
// world or uses its random numbers, so it can't change how a game comes out.
//
// A scene is made of these parts, each in the files that begin with its name:
//
//   - field: the camera, and each entity's animation and place on screen
//   - effects: particles, flares and floating text, started by events
//   - renderer: the field and the effects in their order, with lighting and health bars
//   - widgets: buttons, text, tooltips and notices, which the menu uses too
//   - game: what the next three share
//   - selection: what the player has picked to build or to manage
//   - input: the pointer and the keys
//   - hud: bars, panels and banners
package scene

import (
	"github.com/towersmith/towersmith/internal/game/art"
	"github.com/towersmith/towersmith/internal/game/draw"
	"github.com/towersmith/towersmith/internal/game/ecs"
	"github.com/towersmith/towersmith/internal/game/sim"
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
	// Hear is passed each event of the world, since the scene is their only reader.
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

// A Scene shows one game, and takes the player's input. It is not safe for concurrent use.
type Scene struct {
	*game
	input
	Lens     Lens
	renderer *renderer
	hud      hud
}

// New makes a scene of a world.
func New(world *sim.World, controls Controls, cache *art.Cache) *Scene {
	r := newRenderer(cache)
	s := &Scene{renderer: r}
	g := &game{field: &r.field, widgets: widgets{view: &r.View, audio: controls}, controls: controls, effects: &r.effects, lens: &s.Lens}
	s.game = g
	s.input = input{game: g, selection: &selection{game: g}, steering: &steering{game: g}}
	s.hud = hud{game: g, selection: s.selection, steering: s.steering, topBar: topBar{game: g, selection: s.selection}}
	s.Show(world)
	return s
}

// Show moves the scene to another world, and drops all that belonged to the last one.
func (s *Scene) Show(world *sim.World) {
	s.renderer.show(world)
	s.messages, s.shownStats = messages{}, shownStats{}
	s.choose(ecs.ID{})
}

// Recall puts up again the message of an event that was some ticks ago, for the time that it has left.
func (s *Scene) Recall(e sim.Event, ago int64) { s.messages.take(e, s.clock-ago) }

// Continue is Show for the same game at the same moment, under other ids. It keeps the picture, and what is in hand.
func (s *Scene) Continue(world *sim.World, renamed func(entity string) string) {
	was := s.world
	s.renderer.follow(world)
	if s.holding {
		s.Hold(renamed(was.Program.Types[s.held].ID))
	}
}

// Tick moves the animations and effects on by one tick. Call it after each of the world's,
// and on while the game waits for a card, or is over.
func (s *Scene) Tick() { s.renderer.tick(s.watch) }

// Draw returns the picture for a target of that size. It is good until the next call.
func (s *Scene) Draw(width, height int) *draw.Frame {
	s.dropStale()
	s.shownStats.update(s.world)
	s.beginFrame(width, height)
	s.followHero()
	s.begin(width, height, s.between())
	s.drawRanges()
	s.renderer.drawEntities()
	s.effects.draw()
	s.Lens.draw(s.field)
	s.drawGhost()
	s.hud.draw()
	return &s.Frame
}

// DrawBare is Draw with only the stage and what stands on it.
func (s *Scene) DrawBare(width, height int) *draw.Frame {
	s.begin(width, height, draw.Rect{W: float32(width), H: float32(height)})
	s.renderer.drawEntities()
	return &s.Frame
}

// An Exhibit shows a game that is only watched: its stage, entities and
// effects, with no HUD, no input and no sound.
type Exhibit struct{ renderer *renderer }

// NewExhibit makes an exhibit, which must be given a world with Show.
func NewExhibit(cache *art.Cache) *Exhibit {
	r := newRenderer(cache)
	r.overheads.noHUD = true
	return &Exhibit{r}
}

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
			r.DrawRange(r.world.Row(id), *r.world.Positions.Get(id), draw.White, false)
		}
	}
	r.drawEntities()
	r.effects.draw()
	if caption != "" {
		r.Art.Text(&r.Frame.List, caption, draw.Point{X: size * 0.8, Y: size * 1.2}, art.Style{Size: size, Color: draw.White, Halo: true})
	}
	return &r.Frame
}
