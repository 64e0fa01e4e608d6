package scene

import (
	"math"
	"slices"
	"strconv"

	"github.com/towersmith/towersmith/internal/game/draw"
	"github.com/towersmith/towersmith/internal/game/ecs"
	"github.com/towersmith/towersmith/internal/game/sim"
	"github.com/towersmith/towersmith/internal/game/view"
)

// MovePointer puts the pointer on a pixel of the last frame.
func (s *Scene) MovePointer(p draw.Point) {
	if p != s.pointer {
		s.hands.moved = s.clock
	}
	s.pointer, s.hasPointer = p, true
	if s.justBuilt != nil && *s.justBuilt != s.Camera.Point(p).Tile() {
		s.justBuilt = nil
	}
}

// pointed returns the point of the stage under the pointer, unless the HUD is.
func (s *Scene) pointed() (sim.Vec, bool) {
	_, covered := s.buttonAt()
	return s.Camera.Point(s.pointer), s.hovers(s.between()) && !covered && (s.Lens.Reviewing || !s.world.Over() && !s.choosing())
}

// Click is Press and Release.
func (s *Scene) Click() {
	s.Press()
	s.Release()
}

// Press puts the main button down where the pointer is.
func (s *Scene) Press() {
	if !s.pressButton() {
		s.pressField()
	}
}

func (s *Scene) pressField() {
	s.dropStaleChoices()
	at, onField := s.pointed()
	if !onField {
		return
	}
	s.trayOpen = false
	switch w := s.world; {
	case w.Over() || s.choosing(): // under review, the field is only to be looked at
		s.tellClick(at, false)
	case s.moving:
		from := *w.Positions.Get(s.selected)
		s.moving = from.Tile() != at.Tile() && !s.act(sim.Action{Do: sim.Move, At: from, To: at.Tile()})
	case s.holding && s.act(sim.Action{Do: sim.Build, Entity: w.Program.Types[s.held].ID, At: at.Tile()}):
		s.holding, s.justBuilt = w.Rows.Built(s.held, 0).Cost() <= w.Gold, new(at.Tile())
	default:
		s.pressEntity(at)
	}
}

// pressEntity is a press that builds and moves nothing.
func (s *Scene) pressEntity(at sim.Vec) {
	w, clicked := s.world, false
	if _, answers := w.Clickable(rounded(at)); answers {
		clicked = s.act(sim.Action{Do: sim.Click, At: rounded(at)})
	}
	s.tellClick(at, clicked)
	id, found := s.EntityAt(at)
	switch {
	case s.holding:
		// A click that misses its build keeps it in hand, unless it meant a tower.
		if found && !clicked && w.Occupies(id) {
			s.choose(id)
		}
	case found && s.manages(id):
		s.choose(id)
	case s.aims():
		s.choose(ecs.ID{})
		h := &s.hands
		h.at, h.pointed, h.fired, h.trigger, h.tapped = rounded(at), true, true, true, s.running()
	case !clicked:
		s.choose(id)
	}
}

func (s *Scene) choose(id ecs.ID) {
	s.selected, s.holding, s.moving, s.levelPage, s.justBuilt = id, false, false, 0, nil
}

// dropStaleChoices lets go of what a death or an edit has taken away.
func (s *Scene) dropStaleChoices() {
	w := s.world
	s.holding = s.holding && slices.Contains(w.Shop, s.held) && !w.Over()
	if !w.Entities.Alive(s.selected) || w.Over() {
		s.selected, s.moving = ecs.ID{}, false
	}
	s.moving = s.moving && w.Movable(s.selected)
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
	held, whole := s.aim().Point(anchor), view.Fit(s.world.Program.Stage.Size, s.area).Tile
	s.zoom = max(min(max(s.zoom, 1)*float32(math.Pow(1.25, notches)), closestTile/whole), 1)
	s.focus = s.focus.Add(held.Sub(s.aim().Point(anchor)))
}

// ZoomOut shows the whole stage.
func (s *Scene) ZoomOut() { s.zoom = 1 }

// Cancel lets go of what is held or selected. A move ends before its selection does.
func (s *Scene) Cancel() {
	if !s.moving || !s.world.Entities.Alive(s.selected) {
		s.choose(ecs.ID{})
	}
	s.moving, s.trayOpen = false, false
}

// PressKey takes a key by its name: a digit, a capital letter, "Space",
// "Escape", "Enter", "Delete", "+", "-", or an arrow such as "Left".
func (s *Scene) PressKey(key string) {
	if _, steering := steeringKeys[key]; steering && s.steers() {
		return
	}
	s.dropStaleChoices()
	switch key {
	case "Space":
		s.togglePause()
	case "F":
		s.cycleSpeed()
	case "M":
		s.toggleMute()
	case "=", "+":
		s.Zoom(1)
	case "-":
		s.Zoom(-1)
	case "Escape":
		s.escape()
	case "R":
		if s.world.Over() || s.controls.Paused() { // a slip must not end a game in full swing
			s.controls.Restart()
		}
	default:
		if s.choosing() {
			s.pickCard(placeOf(key))
		} else {
			s.pressPlayKey(key)
		}
	}
}

// pressPlayKey takes the keys that act on the field.
func (s *Scene) pressPlayKey(key string) {
	switch key {
	case "S", "Delete":
		s.sellSelected()
	case "V":
		s.toggleMove()
	case "N":
		s.callWave()
	case "Q":
		s.holdNext(-1)
	case "E":
		s.holdNext(1)
	case "Enter":
		s.confirm()
	case "Left", "Right", "Up", "Down":
		s.nudge(steeringKeys[key])
	default:
		if i := slices.Index(levelKeys, key); i >= 0 {
			s.buyLevel(i)
		} else if types, _ := s.shelf(); placeOf(key) >= 0 && placeOf(key) < len(types) {
			s.toggleHold(types[placeOf(key)])
		}
	}
}

// placeOf returns a digit's place in its row of keys, from 0, or -1 for another key.
func placeOf(key string) int {
	if n, err := strconv.Atoi(key); err == nil && len(key) == 1 {
		return (n + 9) % 10
	}
	return -1
}

func (s *Scene) escape() {
	if menu := s.controls.Menu(); menu != nil && !s.holding && s.selected == (ecs.ID{}) && !s.trayOpen {
		menu()
	}
	s.Cancel()
}

func (s *Scene) confirm() {
	switch next := s.controls.NextStage(); {
	case !s.world.Over():
		s.pressField()
		s.Release()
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
	if !onField || !view.Within(at, size) {
		at = s.focus
	} else if view.Within(at.Add(step), size) {
		at = at.Add(step)
	}
	if !s.area.Inset(s.Camera.Tile).Holds(s.aim().Pixel(at.Tile())) { // the view follows
		s.focus = s.focus.Add(step)
	}
	s.MovePointer(s.aim().Pixel(at.Tile()))
}
