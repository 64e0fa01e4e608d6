package scene

import (
	"math"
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

// closestTile is the largest that the player can make a tile, in pixels.
const closestTile = 128

// Zoom comes closer by some notches of a wheel, or with a negative number goes
// back, as far as the whole stage. The point under the pointer stays there.
func (s *Scene) Zoom(notches float64) {
	if notches == 0 || s.area.W == 0 {
		return
	}
	anchor := s.pointer
	if !s.hovers(s.area) {
		anchor = s.area.Centre()
	}
	held, whole := s.aim().Point(anchor), Fit(s.world.Program.Stage.Size, s.area).Tile
	s.zoom = max(min(max(s.zoom, 1)*float32(math.Pow(1.25, notches)), closestTile/whole), 1)
	s.focus = s.focus.Add(held.Sub(s.aim().Point(anchor)))
}

// Cancel lets go of what is held or selected.
func (s *Scene) Cancel() { s.holding, s.selected = false, ecs.ID{} }

var arrows = map[string]sim.Vec{"Left": {X: -1}, "Right": {X: 1}, "Up": {Y: -1}, "Down": {Y: 1}}

// PressKey takes a key by its name: a digit, a capital letter, "Space",
// "Escape", "Enter", "Delete", "+", "-", or an arrow such as "Left".
func (s *Scene) PressKey(key string) {
	switch key {
	case "Space":
		s.togglePause()
	case "F":
		s.cycleSpeed()
	case "=", "+":
		s.Zoom(1)
	case "-":
		s.Zoom(-1)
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

// nudge moves the pointer by a tile, from the view's middle if it is off the stage.
func (s *Scene) nudge(step sim.Vec) {
	size := s.world.Program.Stage.Size
	at, onField := s.pointed()
	if !onField || !within(at, size) {
		at = s.focus
	} else if within(at.Add(step), size) {
		at = at.Add(step)
	}
	if !s.area.Inset(s.camera.Tile).Holds(s.aim().Pixel(at.Tile())) { // the view follows
		s.focus = s.focus.Add(step)
	}
	s.MovePointer(s.aim().Pixel(at.Tile()))
}
