package stagepane

import (
	"fyne.io/fyne/v2"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/editor/canvas"
	"github.com/towersmith/towersmith/internal/editor/ui/document"
	"github.com/towersmith/towersmith/internal/editor/ui/kit"
)

// OnCanvas reports whether the stage's canvas is on show.
func (p *Pane) OnCanvas() bool {
	return p.game == nil && p.sheet == nil && p.theme == nil && p.doc.Stage() != "" && !p.onRange()
}

// usesSelection reports whether the canvas has a use for the selected record: to place it, or to map its cover.
func (p *Pane) usesSelection() bool {
	s, r := p.canvas.Settings(), p.testRange.record
	return p.game == nil && p.doc.Stage() != "" && p.entity != "" && !r.Trait() && (s.Tool == canvas.Place || s.Heat && r.Kind() == content.Towers)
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
	if p.onRange() && p.doc.Stage() != "" {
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
	if p.doc.View == document.SheetView {
		return
	}
	p.canvas.Drop()
	if p.canvas.HasSelection() {
		kit.Focus(p.Surface)
	}
	p.sync()
}

// followSelection has the canvas's choices follow the library's selection, and replaces those that are gone.
func (p *Pane) followSelection(selected *content.Record, moved bool) {
	choose := func(id *string, kind content.Kind) {
		if r := p.project.Lookup(kind, *id); r == nil || r.Trait() {
			*id = ""
			if all := p.playable(kind); len(all) > 0 {
				*id = all[0].ID()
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

// resetTool puts away the last stage's tool, since a brush would paint over an imported map. An empty stage needs a path first.
func (p *Pane) resetTool(r *content.Record) {
	p.canvas.Configure(func(s *canvas.Settings) {
		s.Tool = canvas.Select
		if v := r.Value(); v.Get("paths").Len()+v.Get("layers").Len()+v.Get("scenery").Len()+v.Get("placed").Len() == 0 {
			s.Tool = canvas.Path
		}
	})
}
