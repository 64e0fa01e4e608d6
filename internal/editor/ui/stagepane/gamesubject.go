package stagepane

import (
	"image"

	"fyne.io/fyne/v2"

	"github.com/towersmith/towersmith/internal/editor/canvas"
	"github.com/towersmith/towersmith/internal/editor/ui/kit"
	"github.com/towersmith/towersmith/internal/game/play"
)

// A gameSubject shows the running game.
type gameSubject struct {
	inert
	game *play.Session
}

func (g gameSubject) draw(dst *image.RGBA, _ float32) { g.game.Paint(dst) }
func (g gameSubject) move(p image.Point)              { g.game.MovePointer(p) }
func (g gameSubject) wheel(notches float64)           { g.game.Scene().Zoom(notches) }
func (g gameSubject) leave()                          { g.move(nowhere) }
func (g gameSubject) release()                        { g.game.Scene().Release() }
func (g gameSubject) blur()                           { g.game.Scene().ReleaseAll() }

func (g gameSubject) hold(key fyne.KeyName, down bool) {
	if down {
		g.game.Scene().KeyDown(string(key))
	} else {
		g.game.Scene().KeyUp(string(key))
	}
}

func (g gameSubject) press(button canvas.Button) {
	if button == canvas.Contrary {
		g.game.Scene().PressKey("Escape")
	} else {
		g.game.Scene().Press()
	}
}

func (g gameSubject) key(e *fyne.KeyEvent) {
	if kit.IsEnter(e) {
		g.game.Scene().PressKey("Enter")
	} else {
		g.game.Scene().PressKey(string(e.Name))
	}
}
