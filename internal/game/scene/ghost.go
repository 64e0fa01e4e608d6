package scene

import (
	"github.com/towersmith/towersmith/internal/format/prose"
	"github.com/towersmith/towersmith/internal/game/art"
	"github.com/towersmith/towersmith/internal/game/draw"
	"github.com/towersmith/towersmith/internal/game/sim"
	"github.com/towersmith/towersmith/internal/game/view"
)

// A plan is what a click would build or move, where to, and why it wouldn't.
type plan struct {
	row     *sim.Row
	site    sim.Vec
	refusal error
}

func (s *Scene) planned() (p plan, planning bool) {
	w := s.world
	switch at, onField := s.pointed(); {
	case s.justBuilt != nil && *s.justBuilt == at.Tile(): // "that tile is taken" would read as a failure
	case onField && s.holding:
		p.site, p.refusal = w.Site(s.held, at)
		p.row = w.RowAt(s.held, p.site)
	case onField && s.moving && at.Tile() != w.Positions.Get(s.selected).Tile():
		p.site, p.refusal = w.MoveSite(s.selected, at)
		setting := w.Identities.Get(s.selected).Setting
		setting.Terrain = w.Program.Stage.TerrainAt(p.site)
		p.row = w.Rows.In(setting)
	}
	return p, p.row != nil
}

func (s *Scene) drawRanges() {
	w := s.world
	if p, planning := s.planned(); planning {
		colour := draw.White
		if p.refusal != nil {
			colour = badColor
		}
		s.Range(p.row, p.site, colour, true)
		s.Frame.Outline(draw.Square(s.Camera.Pixel(p.site), s.Camera.Tile), s.Camera.Tile/8, 2, colour)
		return
	}
	if w.Entities.Alive(s.selected) {
		s.Range(w.Row(s.selected), *w.Positions.Get(s.selected), goldColor, true)
	}
	at, onField := s.pointed()
	if !onField {
		return
	}
	if id, answers := w.Clickable(rounded(at)); answers {
		s.Frame.Ring(s.Camera.Pixel(*w.Positions.Get(id)), s.Camera.Tile*max(view.ScaleOf(w.Row(id)), 1)*0.65, max(2.5*s.unit, 1), goldColor)
	}
	if id, found := s.EntityAt(at); found && id != s.selected && (s.manages(id) || !s.aims()) {
		s.Range(w.Row(id), *w.Positions.Get(id), draw.White, true)
	} else if len(w.Shop) > 0 && view.Within(at, w.Program.Stage.Size) {
		s.Frame.Outline(draw.Square(s.Camera.Pixel(at.Tile()), s.Camera.Tile), s.Camera.Tile/8, 1.5, draw.Fade(draw.White, 0.35))
	}
}

// drawGhost shows what a click would build or move, or why it wouldn't.
func (s *Scene) drawGhost() {
	p, planning := s.planned()
	if !planning {
		return
	}
	ghost, centre := view.AtRest, s.Camera.Pixel(p.site)
	ghost.Colour = draw.Fade(draw.White, 0.8)
	if p.refusal != nil {
		ghost.Colour = draw.Fade(badColor, 0.55)
	}
	if _, taken := s.EntityAt(p.site); !taken || p.refusal == nil {
		s.DrawFigure(s.Figure(p.row.Type, p.row.Side()), centre, view.ScaleOf(p.row)*s.Camera.Tile, ghost)
	}
	if p.refusal != nil {
		reason := prose.Capitalize(p.refusal.Error())
		half := s.widthOf(reason, 12)/2 + 4
		centre.X = min(max(centre.X, half), s.width-half)
		centre.Y = max(centre.Y-s.Camera.Tile*0.5-10*s.unit, s.between().Y+10*s.unit)
		s.haloText(reason, centre, 12, draw.White, art.Centre)
	}
}
