package scene

import (
	"slices"
	"strconv"

	"github.com/towersmith/towersmith/internal/draw"
	"github.com/towersmith/towersmith/internal/ecs"
	"github.com/towersmith/towersmith/internal/sim"
)

// MovePointer puts the pointer on a pixel of the last frame.
func (s *Scene) MovePointer(p draw.Point) { s.pointer, s.hasPointer = p, true }

func (s *Scene) buttonAt() func() {
	for _, b := range slices.Backward(s.hud.buttons) {
		if s.hovers(b.area) {
			return b.press
		}
	}
	return nil
}

// Click presses the main button where the pointer is.
func (s *Scene) Click() {
	if press := s.buttonAt(); press != nil {
		press()
		return
	}
	s.clickField()
}

func (s *Scene) clickField() {
	s.dropStaleChoices()
	at, onField := s.pointed()
	if !onField {
		return
	}
	w := s.world
	if s.holding && s.act(sim.Action{Do: sim.Build, Entity: w.Program.Types[s.held].ID, At: at.Tile()}) {
		s.holding = w.Rows.Built(s.held, 0).Cost() <= w.Gold
		return
	}
	// A click that misses its build keeps it in hand, unless it meant a tower.
	if id, found := s.EntityAt(at); !s.holding || found && !w.Routes.Has(id) {
		s.selected, s.holding = id, false
	}
}

// Cancel lets go of what is held or selected.
func (s *Scene) Cancel() { s.holding, s.selected = false, ecs.ID{} }

var arrows = map[string]sim.Vec{"Left": {X: -1}, "Right": {X: 1}, "Up": {Y: -1}, "Down": {Y: 1}}

// PressKey takes a key by its name: a digit, a capital letter, "Space",
// "Escape", "Enter", "Delete", or an arrow such as "Left".
func (s *Scene) PressKey(key string) {
	switch key {
	case "Space":
		s.togglePause()
	case "F":
		s.cycleSpeed()
	case "Escape":
		s.Cancel()
	case "S", "Delete":
		s.sellSelected()
	case "R":
		if s.world.Over() || s.controls.Paused() { // a slip must not end a game in full swing
			s.controls.Restart()
		}
	case "Enter":
		s.confirm()
	case "Left", "Right", "Up", "Down":
		s.nudge(arrows[key])
	default:
		types, _ := s.shelf()
		if n, err := strconv.Atoi(key); err == nil && n >= 1 && n <= len(types) {
			s.toggleHold(types[n-1])
		}
	}
}

func (s *Scene) confirm() {
	switch next := s.controls.NextStage(); {
	case !s.world.Over():
		s.clickField()
	case s.world.Outcome == sim.Won && next != nil:
		next()
	default:
		s.controls.Restart()
	}
}

// nudge moves the pointer by a tile, from the stage's middle if it is off the stage.
func (s *Scene) nudge(step sim.Vec) {
	size := s.world.Program.Stage.Size
	at, onField := s.pointed()
	if !onField || !within(at, size) {
		at = size.Scale(0.5)
	} else if within(at.Add(step), size) {
		at = at.Add(step)
	}
	s.MovePointer(s.camera.Pixel(at.Tile()))
}
