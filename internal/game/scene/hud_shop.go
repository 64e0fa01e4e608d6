package scene

import (
	"github.com/towersmith/towersmith/internal/format/prose"
	"github.com/towersmith/towersmith/internal/game/art"
	"github.com/towersmith/towersmith/internal/game/draw"
	"github.com/towersmith/towersmith/internal/game/sim"
)

// The distances between slots in the build bar, in units.
const (
	narrowSlot = 40
	wideSlot   = 134
)

func (h *hud) drawShop() {
	types, pages := h.selection.shownShop()
	if len(types) == 0 {
		return
	}
	u := h.unit
	bar := draw.Rect{Y: h.height - buildBarHeight*u, W: h.width, H: buildBarHeight * u}
	h.Frame.Box(bar, 0, barColor)
	h.cover("Build bar", bar)
	room, slots := bar.W-10*u, len(types)
	if pages > 1 {
		room, slots = room-70*u, h.selection.perPage()
		h.button(draw.Rect{X: 8 * u, Y: bar.Y + 7*u, W: 26 * u, H: 52 * u}, "‹", false, func() { h.selection.shopPage-- })
		h.button(draw.Rect{X: bar.W - 34*u, Y: bar.Y + 7*u, W: 26 * u, H: 52 * u}, "›", false, func() { h.selection.shopPage++ })
	}
	pitch := min(room/float32(slots), wideSlot*u)
	left := (bar.W-pitch*float32(slots))/2 + 2*u
	for i, t := range types {
		h.drawSlot(draw.Rect{X: left + float32(i)*pitch, Y: bar.Y + 7*u, W: pitch - 4*u, H: 52 * u}, i, t)
	}
}

func (h *hud) drawSlot(area draw.Rect, place int, id sim.TypeID) {
	u, row := h.unit, h.world.ShopRow(id)
	h.blankButton(row.Name, area, false, func() { h.selection.toggleHold(id) })
	if h.selection.holding && h.selection.held == id {
		h.Frame.Outline(area, 6*u, 2*u, goldColor)
	}
	cost, costColor, shade := prose.ShortNumber(float64(row.Cost())), goldColor, draw.White
	if row.Cost() > h.world.Gold {
		costColor, shade = badColor, draw.Fade(draw.White, 0.45)
	}
	switch {
	case area.W >= 92*u:
		left := draw.Point{X: area.X + 46*u, Y: area.Y}
		h.portrait(row.Type, left.Plus(-22*u, 27*u), 38, shade)
		h.text(h.fitted(row.Name, 11, area.W-49*u), left.Plus(0, 17*u), 11, shade, art.Left)
		h.icon(art.Named("coin"), left.Plus(6*u, 36*u), 13, shade)
		h.text(cost, left.Plus(16*u, 36*u), 13, costColor, art.Left)
	case area.W >= 58*u:
		h.portrait(row.Type, area.Centre().Plus(0, -7*u), 32, shade)
		h.text(h.fitted(row.Name, 10, area.W-4*u), area.Centre().Plus(0, 18*u), 10, shade, art.Centre)
		h.haloText(cost, draw.Point{X: area.X + area.W - 3*u, Y: area.Y + 29*u}, 11, costColor, art.Right)
	default:
		h.portrait(row.Type, area.Centre().Plus(0, -6*u), 32, shade)
		h.text(cost, area.Centre().Plus(0, 18*u), 11, costColor, art.Centre)
	}
	if place < len(digitKeys) {
		h.haloText(digitKeys[place], draw.Point{X: area.X + 3*u, Y: area.Y + 8*u}, 10, dimColor, art.Left)
	}
	if h.hovers(area) {
		h.addTooltip(area, row.Name, describeRow(h.world, row)...)
	}
}
