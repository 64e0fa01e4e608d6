package scene

import (
	"math"
	"slices"

	"github.com/towersmith/towersmith/internal/game/draw"
	"github.com/towersmith/towersmith/internal/game/ecs"
	"github.com/towersmith/towersmith/internal/game/sim"
	"github.com/towersmith/towersmith/internal/game/view"
)

// input turns the pointer and the keys into actions, or passes them on to the
// widgets, the selection or the steering.
type input struct {
	*game
	*selection
	*steering
}

// MovePointer puts the pointer on a pixel of the last frame.
func (in *input) MovePointer(p draw.Point) {
	if p != in.pointer {
		in.moved = in.clock
	}
	in.pointer, in.hasPointer = p, true
	if in.justBuilt != nil && *in.justBuilt != in.Camera.Point(p).Tile() {
		in.justBuilt = nil
	}
}

// Click is Press and Release.
func (in *input) Click() {
	in.Press()
	in.Release()
}

// Press puts the main button down where the pointer is.
func (in *input) Press() {
	if !in.pressButton() {
		in.pressField()
	}
}

func (in *input) pressField() {
	in.dropStale()
	at, onField := in.pointed()
	if !onField {
		return
	}
	in.trayOpen = false
	switch w := in.world; {
	case w.Over() || choosing(in.world): // under review, the field is only to be looked at
		in.reportClick(at, false)
	case in.moving:
		from := *w.Positions.Get(in.selected)
		in.moving = from.Tile() != at.Tile() && !in.act(sim.Action{Do: sim.Move, At: from, To: at.Tile()})
	case in.holding && in.act(sim.Action{Do: sim.Build, Entity: w.Program.Types[in.held].ID, At: at.Tile()}):
		in.holding, in.justBuilt = w.ShopRow(in.held).Cost() <= w.Gold, new(at.Tile())
	default:
		in.pressEntity(at)
	}
}

// pressEntity is a press that builds and moves nothing.
func (in *input) pressEntity(at sim.Vec) {
	w, clicked := in.world, false
	if _, answers := w.Clickable(rounded(at)); answers {
		clicked = in.act(sim.Action{Do: sim.Click, At: rounded(at)})
	}
	in.reportClick(at, clicked)
	id, found := in.EntityAt(at)
	switch {
	case in.holding:
		// A click that misses its build keeps it in hand, unless it meant a tower.
		if found && !clicked && w.Occupies(id) {
			in.choose(id)
		}
	case found && manages(in.world, id):
		in.choose(id)
	case aims(in.world):
		in.choose(ecs.ID{})
		in.fireAt(at)
	case !clicked:
		in.choose(id)
	}
}

// PressKey takes a key by its name: a digit, a capital letter, "Space",
// "Escape", "Enter", "Delete", "+", "-", or an arrow such as "Left".
func (in *input) PressKey(key string) {
	if _, steering := steeringKeys[key]; steering && steers(in.world) {
		return
	}
	in.dropStale()
	switch key {
	case "Space":
		in.togglePause()
	case "F":
		in.cycleSpeed()
	case "M":
		in.toggleMute()
	case "=", "+":
		in.Zoom(1)
	case "-":
		in.Zoom(-1)
	case "Escape":
		in.escape()
	case "R":
		if in.world.Over() || in.controls.Paused() { // a slip must not end a game in full swing
			in.controls.Restart()
		}
	default:
		if choosing(in.world) {
			in.pickCard(slices.Index(digitKeys, key))
		} else {
			in.pressPlayKey(key)
		}
	}
}

// pressPlayKey takes the keys that act on the field.
func (in *input) pressPlayKey(key string) {
	switch key {
	case "S", "Delete":
		in.sellSelected()
	case "V":
		in.toggleMove()
	case "N":
		in.callWave()
	case "Q":
		in.holdNext(-1)
	case "E":
		in.holdNext(1)
	case "Enter":
		in.confirm()
	case "Left", "Right", "Up", "Down":
		in.nudge(steeringKeys[key])
	default:
		level, slot := slices.Index(levelKeys, key), slices.Index(digitKeys, key)
		if level >= 0 {
			in.buyLevel(level)
		} else if types, _ := in.shownShop(); slot >= 0 && slot < len(types) {
			in.holdAt(slices.Index(in.world.Shop, types[slot]))
		}
	}
}

// digitKeys pick a card or a slot of the build bar, in their order.
var digitKeys = []string{"1", "2", "3", "4", "5", "6", "7", "8", "9", "0"}

func (in *input) escape() {
	if menu := in.controls.Menu(); menu != nil && !in.holding && in.selected == (ecs.ID{}) && !in.trayOpen {
		menu()
	}
	in.Cancel()
}

func (in *input) confirm() {
	switch next := in.controls.NextStage(); {
	case !in.world.Over():
		in.pressField()
		in.Release()
	case in.world.Outcome == sim.Won && next != nil:
		next()
	default:
		in.controls.Restart()
	}
}

// nudge moves the pointer by a tile, from the view's middle if it is off the stage.
func (in *input) nudge(step sim.Vec) {
	size := in.world.Program.Stage.Size
	at, onField := in.pointed()
	if !onField || !view.OnStage(at, size) {
		at = in.focus
	} else if view.OnStage(at.Add(step), size) {
		at = at.Add(step)
	}
	if !in.area.Inset(in.Camera.Tile).Holds(in.aim().Pixel(at.Tile())) { // the view follows
		in.focus = in.focus.Add(step)
	}
	in.MovePointer(in.aim().Pixel(at.Tile()))
}

// Zoom comes closer by some notches of a wheel, or with a negative number goes
// back, as far as the whole stage. The point under the pointer stays there.
func (in *input) Zoom(notches float64) {
	if notches == 0 || in.area.W == 0 {
		return
	}
	anchor := in.pointer
	if !in.hovers(in.area) {
		anchor = in.area.Centre()
	}
	held, whole := in.aim().Point(anchor), view.Fit(in.world.Program.Stage.Size, in.area).Tile
	in.zoom = max(min(max(in.zoom, 1)*float32(math.Pow(1.25, notches)), closestTile/whole), 1)
	in.focus = in.focus.Add(held.Sub(in.aim().Point(anchor)))
}

// ZoomOut shows the whole stage.
func (in *input) ZoomOut() { in.zoom = 1 }

// closestTile is the largest that the player can make a tile, in pixels.
const closestTile = 128
