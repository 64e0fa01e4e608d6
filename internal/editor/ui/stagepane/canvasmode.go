package stagepane

import (
	"image"

	"fyne.io/fyne/v2"

	"github.com/towersmith/towersmith/internal/editor/canvas"
	"github.com/towersmith/towersmith/internal/editor/ui/kit"
	"github.com/towersmith/towersmith/internal/game/sim"
)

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
	c.pane.timeline.status.SetText(c.Status())
}

func (c canvasMode) leave() {
	c.Leave()
	c.pane.timeline.status.SetText("")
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
		c.Configure(func(s *canvas.Settings) { s.BrushSize = min(s.BrushSize+1, largestBrush) })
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
