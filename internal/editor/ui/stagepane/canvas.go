package stagepane

import (
	"image"

	"fyne.io/fyne/v2"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/editor/canvas"
	"github.com/towersmith/towersmith/internal/editor/ui/kit"
	"github.com/towersmith/towersmith/internal/game/sim"
)

// A canvasSubject gives the pointer and the keys to the stage's editor.
type canvasSubject struct {
	inert
	*canvas.Editor
	pane *Pane
}

func (c canvasSubject) draw(dst *image.RGBA, scale float32) { c.Draw(dst, scale) }
func (c canvasSubject) press(button canvas.Button)          { c.Press(button) }
func (c canvasSubject) release()                            { c.Release() }
func (c canvasSubject) wheel(notches float64)               { c.Zoom(notches) }

func (c canvasSubject) move(p image.Point) {
	c.Move(p)
	c.pane.status.SetText(c.Status())
}

func (c canvasSubject) leave() {
	c.Leave()
	c.pane.status.SetText("")
}

var nudges = map[fyne.KeyName]sim.Vec{fyne.KeyLeft: {X: -1}, fyne.KeyRight: {X: 1}, fyne.KeyUp: {Y: -1}, fyne.KeyDown: {Y: 1}}

// hold makes Space the button of the keyboard's pointer.
func (c canvasSubject) hold(key fyne.KeyName, down bool) {
	if key != fyne.KeySpace || !c.Stepping() {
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

// blur drops a drag whose Space will never be heard to go up.
func (c canvasSubject) blur() {
	if c.Stepping() && c.Dragging() {
		c.Escape()
		c.pane.Redraw()
	}
}

func (c canvasSubject) key(e *fyne.KeyEvent) {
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

func (c canvasSubject) shortcut(shortcut fyne.Shortcut) {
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

// OnCanvas reports whether the stage's canvas is on show.
func (p *Pane) OnCanvas() bool {
	return p.game == nil && p.sheet == nil && p.stage != "" && !p.onRange()
}

// usesSelection reports whether the canvas is waiting for the selected record: to place it, or to map its cover.
func (p *Pane) usesSelection() bool {
	s, r := p.canvas.Settings(), p.trial.record
	return p.game == nil && p.stage != "" && r.Kind().IsEntity() && !r.Trait() && (s.Tool == canvas.Place || s.Heat && r.Kind() == content.Towers)
}

// Canvas returns the editor of the current stage. Call Refresh after changing it.
func (p *Pane) Canvas() *canvas.Editor { return p.canvas }

// Refresh shows what has been changed through Canvas.
func (p *Pane) Refresh() { p.sync() }

// HasSelection reports whether the canvas has the keyboard, and something selected.
func (p *Pane) HasSelection() bool {
	on := kit.CanvasOf(p.Surface)
	return p.OnCanvas() && p.canvas.HasSelection() && on != nil && on.Focused() == fyne.Focusable(p.Surface)
}

// Carry shows an entity that is dragged over the window, at a point of the window.
func (p *Pane) Carry(r *content.Record, at fyne.Position) {
	if !r.Kind().IsEntity() || r.Trait() || p.covered {
		return
	}
	if p.onRange() && p.stage != "" {
		scale := p.Surface.scale()
		p.showRange(false)
		// The drop may come before the next frame, and must find the stage where it will be.
		size := p.Surface.Size()
		p.Surface.paint(int(size.Width*scale), int(size.Height*scale))
	}
	if p.OnCanvas() {
		p.canvas.Carry(r.ID(), p.Surface.pixelAt(at.Subtract(kit.PositionOf(p.Surface))))
		p.Surface.raster.Refresh()
	}
}

// Drop places what is carried, if it is over the stage.
func (p *Pane) Drop() {
	p.canvas.Drop()
	if p.canvas.HasSelection() {
		kit.Focus(p.Surface)
	}
	p.sync()
}

// follow has the canvas's choices follow the library's selection, and replaces those that are gone.
func (p *Pane) follow(selected *content.Record, moved bool) {
	choose := func(id *string, kind content.Kind) {
		if r := p.project.Lookup(kind, *id); r == nil || r.Trait() {
			*id = ""
			for _, r := range p.project.Records(kind) {
				if *id == "" && !r.Trait() {
					*id = r.ID()
				}
			}
		}
	}
	p.canvas.Configure(func(s *canvas.Settings) {
		s.Highlight = p.entity
		if moved && p.entity != "" && !selected.Trait() {
			s.Entity = p.entity
			if selected.Kind() == content.Enemies {
				s.Enemy = p.entity
			} else if selected.Kind() == content.Towers {
				s.Tower = p.entity
			}
		}
		choose(&s.Entity, content.Towers)
		choose(&s.Tower, content.Towers)
		choose(&s.Enemy, content.Enemies)
	})
}

// PixelOf returns where a point of the stage is on the surface, if it shows the canvas.
func (s *Surface) PixelOf(at sim.Vec) image.Point {
	if canvas, shown := s.subject.(canvasSubject); shown {
		return canvas.PixelOf(at)
	}
	return image.Point{}
}
