package scene

import (
	"github.com/towersmith/towersmith/internal/game/art"
	"github.com/towersmith/towersmith/internal/game/draw"
	"github.com/towersmith/towersmith/internal/game/view"
)

// The heights of the bars, in units.
const (
	topBarHeight   = 36
	xpBarHeight    = 16
	buildBarHeight = 66
)

// A hud draws all that lies over the field: bars, panels, banners and tooltips.
type hud struct {
	*game
	selection *selection
	steering  *steering
	topBar    topBar
}

func (h *hud) draw() {
	h.drawLeakFlash()
	h.drawCursor()
	h.hoverTooltip()
	h.drawCounters()
	h.drawBanners(h.drawBosses())
	h.drawSelection()
	h.drawShop()
	if h.lens.Reviewing {
		h.drawReviewStrip()
		h.topBar.draw()
	} else {
		h.drawOffer()
		h.topBar.draw()
		h.drawEnd()
	}
	h.endFrame()
}

func (h *hud) drawLeakFlash() {
	if left := h.messages.leakUntil - h.clock; left > 0 {
		h.Frame.Outline(h.between(), 0, 8*h.unit, draw.Fade(badColor, float32(left)/30))
	}
}

// drawCursor shows what the pointer does: the sights of a weapon, and how far it draws orbs in.
func (h *hud) drawCursor() {
	if _, onField := h.pointed(); !onField || h.selection.holding || h.selection.moving {
		return
	}
	if h.gathers() && len(h.world.Orbs.IDs()) > 0 {
		h.Frame.Ring(h.pointer, float32(h.world.Player.PickupRange)*h.Camera.Tile, max(1.5*h.unit, 1), draw.Fade(xpColor, 0.55))
	}
	if aims(h.world) {
		h.Frame.Ring(h.pointer, 10*h.unit, 4*h.unit, draw.Fade(draw.Ink, 0.6))
		h.Frame.Ring(h.pointer, 9*h.unit, 2*h.unit, draw.White)
		h.Frame.Disc(h.pointer, 1.5*h.unit, draw.White)
	}
}

// drawReviewStrip stands in for an offer and the end screen, in a strip along the foot of the field.
func (h *hud) drawReviewStrip() {
	w, u, room := h.world, h.unit, h.between()
	area := draw.Rect{X: 6 * u, Y: room.Y + room.H - 28*u, W: h.width - 12*u, H: 24 * u}
	switch {
	case w.Over():
		e := h.ending()
		h.drawBanner(banner{e.title, e.colour, 13, h.clock}, area)
	case choosing(h.world):
		pitch := min(area.W/float32(len(w.Offer)), 150*u)
		area.X, area.W = (h.width-pitch*float32(len(w.Offer)))/2, pitch-4*u
		for i, id := range w.Offer {
			card := &w.Program.Cards[id]
			h.button(area, h.fitted(card.Name, 13, area.W-10*u), false, func() { h.pickCard(i) })
			if h.hovers(area) {
				h.addTooltip(area, "Take "+card.Name, describeCard(h.world, card)...)
			}
			area.X += pitch
		}
	}
}

func (h *hud) hoverTooltip() {
	at, onField := h.pointed()
	if !onField || h.selection.holding || h.selection.moving {
		return
	}
	if h.running() && (aims(h.world) || h.gathers() && h.clock < h.steering.moved+restTicks) {
		return
	}
	if id, found := h.EntityAt(at); found && id != h.selection.selected {
		row := h.world.Row(id)
		h.tooltip = tooltip{row.Name, append(condition(h.world, id), describeRow(h.world, row)...), draw.Square(h.Camera.Pixel(*h.world.Positions.Get(id)), h.Camera.Tile*view.ScaleOf(row))}
	}
}

// restTicks is how long a pointer that has other work must rest to bring up a tooltip.
const restTicks = 30

// drawCounters lists the stage's own counters that have a colour, down the left of the field.
func (h *hud) drawCounters() {
	w, u, room := h.world, h.unit, h.between()
	if !w.Entities.Alive(w.Director) {
		return
	}
	row, area := w.Row(w.Director), draw.Rect{X: 8 * u, Y: room.Y + 6*u, W: 126 * u, H: 22 * u}
	for i, count := range w.Counts.Get(w.Director) {
		colour, shown := art.ParseColor(row.Counters[i].Color)
		if !shown || area.Y+area.H > room.Y+room.H {
			continue
		}
		h.meter(area, count.Value/row.Get(row.Counters[i].Max), draw.Fade(colour, 0.6))
		h.Frame.Outline(area, 4*u, max(u, 1), colour)
		h.haloText(h.fitted(counted(row, i, count), 11, area.W-10*u), area.Centre(), 11, draw.White, art.Centre)
		area.Y += area.H + 4*u
	}
}
