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

func (sel *selection) planned() (p plan, planning bool) {
	w := sel.world
	switch at, onField := sel.pointed(); {
	case sel.justBuilt != nil && *sel.justBuilt == at.Tile(): // "that tile is taken" would read as a failure
	case onField && sel.holding:
		p.site, p.refusal = w.Site(sel.held, at)
		p.row = w.RowAt(sel.held, p.site)
	case onField && sel.moving && at.Tile() != w.Positions.Get(sel.selected).Tile():
		p.site, p.refusal = w.MoveSite(sel.selected, at)
		setting := w.Identities.Get(sel.selected).Setting
		setting.Terrain = w.Program.Stage.TerrainAt(p.site)
		p.row = w.Rows.In(setting)
	}
	return p, p.row != nil
}

func (sel *selection) drawRanges() {
	w := sel.world
	if p, planning := sel.planned(); planning {
		colour := draw.White
		if p.refusal != nil {
			colour = badColor
		}
		sel.Range(p.row, p.site, colour, true)
		sel.Frame.Outline(draw.Square(sel.Camera.Pixel(p.site), sel.Camera.Tile), sel.Camera.Tile/8, 2, colour)
		return
	}
	if w.Entities.Alive(sel.selected) {
		sel.Range(w.Row(sel.selected), *w.Positions.Get(sel.selected), goldColor, true)
	}
	at, onField := sel.pointed()
	if !onField {
		return
	}
	if id, answers := w.Clickable(rounded(at)); answers {
		sel.Frame.Ring(sel.Camera.Pixel(*w.Positions.Get(id)), sel.Camera.Tile*max(view.ScaleOf(w.Row(id)), 1)*0.65, max(2.5*sel.unit, 1), goldColor)
	}
	if id, found := sel.EntityAt(at); found && id != sel.selected && (manages(sel.world, id) || !aims(sel.world)) {
		sel.Range(w.Row(id), *w.Positions.Get(id), draw.White, true)
	} else if len(w.Shop) > 0 && view.OnStage(at, w.Program.Stage.Size) {
		sel.Frame.Outline(draw.Square(sel.Camera.Pixel(at.Tile()), sel.Camera.Tile), sel.Camera.Tile/8, 1.5, draw.Fade(draw.White, 0.35))
	}
}

// drawGhost shows what a click would build or move, or why it wouldn't.
func (sel *selection) drawGhost() {
	p, planning := sel.planned()
	if !planning {
		return
	}
	ghost, centre := view.AtRest, sel.Camera.Pixel(p.site)
	ghost.Colour = draw.Fade(draw.White, 0.8)
	if p.refusal != nil {
		ghost.Colour = draw.Fade(badColor, 0.55)
	}
	if _, taken := sel.EntityAt(p.site); !taken || p.refusal == nil {
		sel.DrawFigure(sel.Figure(p.row.Type, p.row.Side()), centre, view.ScaleOf(p.row)*sel.Camera.Tile, ghost)
	}
	if p.refusal != nil {
		reason := prose.Capitalize(p.refusal.Error())
		half := sel.widthOf(reason, 12)/2 + 4
		centre.X = min(max(centre.X, half), sel.width-half)
		centre.Y = max(centre.Y-sel.Camera.Tile*0.5-10*sel.unit, sel.between().Y+10*sel.unit)
		sel.haloText(reason, centre, 12, draw.White, art.Centre)
	}
}
