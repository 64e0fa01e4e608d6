package stagepane

import (
	"image"
	"strings"

	"fyne.io/fyne/v2"

	"github.com/towersmith/towersmith/internal/editor/canvas"
	"github.com/towersmith/towersmith/internal/editor/ui/kit"
	"github.com/towersmith/towersmith/internal/game/play"
	"github.com/towersmith/towersmith/internal/game/sim"
)

// A mode is what a surface shows, and gives its input to. Points are pixels.
type mode interface {
	draw(dst *image.RGBA, scale float32)
	move(image.Point)
	leave()
	press(canvas.Button)
	release()
	wheel(notches float64)
	key(*fyne.KeyEvent)
	// hold is called when a key goes down or up, and blur when the keyboard is lost, after which no key will go up.
	hold(key fyne.KeyName, down bool)
	blur()
	shortcut(fyne.Shortcut)
}

// baseMode shows nothing and ignores its input. Other modes embed it.
type baseMode struct{}

func (baseMode) draw(dst *image.RGBA, _ float32) { clear(dst.Pix) }
func (baseMode) move(image.Point)                {}
func (baseMode) leave()                          {}
func (baseMode) press(canvas.Button)             {}
func (baseMode) release()                        {}
func (baseMode) wheel(float64)                   {}
func (baseMode) key(*fyne.KeyEvent)              {}
func (baseMode) hold(fyne.KeyName, bool)         {}
func (baseMode) blur()                           {}
func (baseMode) shortcut(fyne.Shortcut)          {}

// A canvasMode gives the pointer and the keys to the stage's editor.
type canvasMode struct {
	baseMode
	*canvas.Editor
	pane *Pane
}

func (c canvasMode) draw(dst *image.RGBA, scale float32) { c.Draw(dst, scale) }
func (c canvasMode) press(button canvas.Button)          { c.Press(button) }
func (c canvasMode) release()                            { c.Release() }
func (c canvasMode) wheel(notches float64)               { c.Zoom(notches) }

func (c canvasMode) move(p image.Point) {
	c.Move(p)
	c.pane.showReadout()
}

func (c canvasMode) leave() {
	c.Leave()
	c.pane.showReadout()
}

func (p *Pane) showReadout() {
	text := ""
	switch {
	case p.OnCanvas() && !p.small:
		text = strings.TrimPrefix(p.canvas.Status()+" · "+p.canvas.Hint(), " · ")
	case p.marking.shown():
		text = p.marking.Status()
	case p.game == nil && p.sheet != nil:
		text = p.slicer.Status()
	}
	p.readout.SetText(text)
	kit.SetShown(p.readoutBox, text != "")
	p.placeFoot(p.foot.Size())
}

var nudges = map[fyne.KeyName]sim.Vec{fyne.KeyLeft: {X: -1}, fyne.KeyRight: {X: 1}, fyne.KeyUp: {Y: -1}, fyne.KeyDown: {Y: 1}}

// hold makes Space the button of the keyboard's pointer.
func (c canvasMode) hold(key fyne.KeyName, down bool) {
	if key != fyne.KeySpace || !c.KeyboardPointing() {
		return
	}
	switch {
	case !down:
		c.Release()
	case kit.ShiftHeld():
		c.Press(canvas.Extend)
	default:
		c.Press(canvas.Main)
	}
	c.pane.sync()
}

// blur cancels a keyboard drag, since the release of its Space will go elsewhere.
func (c canvasMode) blur() {
	if c.KeyboardPointing() && c.Dragging() {
		c.Escape()
		c.pane.Redraw()
	}
}

func (c canvasMode) key(e *fyne.KeyEvent) {
	switch direction, nudging := nudges[e.Name]; {
	case e.Name == fyne.KeyEscape:
		c.Escape()
	case nudging:
		c.Arrow(direction, kit.ShiftHeld())
	case c.Dragging():
	case kit.IsEnter(e):
		c.EndPath()
	case e.Name == fyne.KeyDelete || e.Name == fyne.KeyBackspace:
		c.Delete()
	case e.Name == fyne.KeyEqual || e.Name == fyne.KeyPlus:
		c.Zoom(1)
	case e.Name == fyne.KeyMinus:
		c.Zoom(-1)
	case e.Name == fyne.KeyLeftBracket:
		c.Configure(func(s *canvas.Settings) { s.BrushSize = max(s.BrushSize-1, 1) })
	case e.Name == fyne.KeyRightBracket:
		c.Configure(func(s *canvas.Settings) { s.BrushSize = min(s.BrushSize+1, canvas.LargestBrush) })
	case c.pane.tools.paintingKey(e.Name):
	case c.pane.tools.byKey[e.Name] != nil:
		c.pane.tools.byKey[e.Name]()
	}
}

func (c canvasMode) shortcut(shortcut fyne.Shortcut) {
	clipboard := fyne.CurrentApp().Clipboard()
	switch shortcut.(type) {
	case *fyne.ShortcutCopy, *fyne.ShortcutCut:
		if text := c.Copy(); text != "" {
			clipboard.SetContent(text)
			if _, cut := shortcut.(*fyne.ShortcutCut); cut {
				c.Delete()
			}
		}
	case *fyne.ShortcutPaste:
		c.Paste(clipboard.Content())
	case *fyne.ShortcutSelectAll:
		c.SelectAll()
	}
}

// PixelOf returns where a point of the stage is on the surface, if it shows the canvas.
func (s *Surface) PixelOf(at sim.Vec) image.Point {
	if canvas, shown := s.mode.(canvasMode); shown {
		return canvas.PixelOf(at)
	}
	return image.Point{}
}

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

// A rangeMode shows the range's scene.
type rangeMode struct {
	baseMode
	view *rangeView
}

func (r rangeMode) draw(dst *image.RGBA, scale float32) { r.view.runner.Draw(dst, scale) }

func (r rangeMode) key(e *fyne.KeyEvent) {
	if e.Name == fyne.KeySpace {
		r.view.runner.Paused = !r.view.runner.Paused
	}
}
