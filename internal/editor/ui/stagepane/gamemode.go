package stagepane

import (
	"image"

	"fyne.io/fyne/v2"

	"github.com/towersmith/towersmith/internal/editor/canvas"
	"github.com/towersmith/towersmith/internal/editor/ui/kit"
	"github.com/towersmith/towersmith/internal/game/play"
)

// A gameMode shows the running game.
type gameMode struct {
	baseMode
	game *play.Session
}

func (g gameMode) draw(dst *image.RGBA, _ float32) { g.game.Paint(dst) }
func (g gameMode) move(p image.Point)              { g.game.MovePointer(p) }
func (g gameMode) wheel(notches float64)           { g.game.Scene().Zoom(notches) }
func (g gameMode) leave()                          { g.move(nowhere) }
func (g gameMode) release()                        { g.game.Scene().Release() }
func (g gameMode) blur()                           { g.game.Scene().ReleaseAll() }

func (g gameMode) hold(key fyne.KeyName, down bool) {
	if down {
		g.game.Scene().KeyDown(string(key))
	} else {
		g.game.Scene().KeyUp(string(key))
	}
}

func (g gameMode) press(button canvas.Button) {
	if button == canvas.Secondary {
		g.game.Scene().PressKey("Escape")
	} else {
		g.game.Scene().Press()
	}
}

func (g gameMode) key(e *fyne.KeyEvent) {
	if kit.IsEnter(e) {
		g.game.Scene().PressKey("Enter")
	} else {
		g.game.Scene().PressKey(string(e.Name))
	}
}
