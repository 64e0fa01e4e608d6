package scene

import (
	"fmt"
	"image/color"
	"math"

	"github.com/towersmith/towersmith/internal/format/prose"
	"github.com/towersmith/towersmith/internal/game/art"
	"github.com/towersmith/towersmith/internal/game/draw"
	"github.com/towersmith/towersmith/internal/game/ecs"
	"github.com/towersmith/towersmith/internal/game/sim"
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
	selection  *selection
	steering   *steering
	topBar     topBar
	levelFacts levelFacts
}

func (h *hud) draw() {
	h.drawLeakFlash()
	if at, onField := h.pointed(); onField && !h.selection.holding && !h.selection.moving {
		h.drawCursor()
		h.hoverTooltip(at)
	}
	h.drawBanners(max(h.drawCounters(), h.drawBosses()))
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

func (h *hud) hoverTooltip(at sim.Vec) {
	if h.running() && (aims(h.world) || h.gathers() && h.clock < h.steering.moved+restTicks) {
		return
	}
	if id, found := h.EntityAt(at); found && id != h.selection.selected {
		row := h.world.Row(id)
		h.tooltip = tooltip{row.Name, describeEntity(h.world, id), draw.Square(h.Camera.Pixel(*h.world.Positions.Get(id)), h.Camera.Tile*view.ScaleOf(row))}
	}
}

// restTicks is how long a pointer that has other work must rest to bring up a tooltip.
const restTicks = 30

// drawCounters lists the stage's own counters that have a colour, down the left of the field, and returns the edge under them.
func (h *hud) drawCounters() float32 {
	w, u, room := h.world, h.unit, h.between()
	if !w.Entities.Alive(w.Director) {
		return 0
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
	return area.Y
}

var healthColors = [...]color.NRGBA{sim.Player: draw.RGB(0x3fa653), sim.Enemy: draw.RGB(0xe5484d)}

// maxBossBars keeps a crowd of bosses from hiding the field.
const maxBossBars = 3

func bossesOf(w *sim.World) []ecs.ID {
	var ids []ecs.ID
	for _, id := range w.Vitals.IDs() {
		if w.Row(id).Health.Bar == sim.BossBar {
			ids = append(ids, id)
		}
	}
	return ids
}

// drawBosses draws their bars side by side at the top of the field, and returns the edge under them.
func (h *hud) drawBosses() float32 {
	u, top, bosses := h.unit, h.between().Y+6*h.unit, bossesOf(h.world)
	if len(bosses) == 0 {
		return top
	}
	count := min(len(bosses), maxBossBars)
	pitch := min((h.width-280*u)/float32(count), 340*u)
	area := draw.Rect{X: (h.width-pitch*float32(count))/2 + 3*u, Y: top - 5*u, W: pitch - 6*u, H: 18 * u}
	for _, id := range bosses[:count] {
		h.drawBoss(id, area)
		area.X += pitch
	}
	if more := len(bosses) - count; more > 0 {
		h.haloText(fmt.Sprintf("+%d more", more), draw.Point{X: area.X, Y: area.Centre().Y}, 12, draw.White, art.Left)
	}
	return top + area.H
}

func (h *hud) drawBoss(id ecs.ID, area draw.Rect) {
	w, u := h.world, h.unit
	row, v := w.Row(id), w.Vitals.Get(id)
	h.Frame.Box(area, 5*u, draw.Fade(draw.Ink, 0.8))
	h.portrait(row.Type, draw.Point{X: area.X + 11*u, Y: area.Centre().Y}, 17, draw.White)
	// The words lie on the bar, which is then slim enough to leave the top rows of the field in view.
	bar := draw.Rect{X: area.X + 22*u, Y: area.Y + 2*u, W: area.W - 24*u, H: 15 * u}
	figures := outOf(v.Now, v.Max)
	if bar.W < 170*u {
		figures = prose.ShortNumber(math.Ceil(v.Now))
	}
	h.meter(bar, v.Now/v.Max, healthColors[w.Identities.Get(id).Side])
	middle := bar.Centre().Y + u
	h.haloText(figures, draw.Point{X: bar.X + bar.W - 4*u, Y: middle}, 10, draw.White, art.Right)
	h.haloText(h.fitted(row.Name, 10, bar.W-h.widthOf(figures, 10)-14*u), draw.Point{X: bar.X + 4*u, Y: middle}, 10, draw.White, art.Left)

	// Shields lie along the top of the health that they guard, each in its own colour.
	full := v.ExtraShield
	for _, charge := range w.Charges.Get(id) {
		full += charge.Max
	}
	strip := draw.Rect{X: bar.X + u, Y: bar.Y - u, H: 3 * u}
	layer := func(left float64, colour string) {
		if left > 0 {
			strip.W = (bar.W - 2*u) * float32(left/full)
			h.Frame.Box(strip.Inset(-u), 3*u, draw.Ink)
			h.Frame.Box(strip, 2*u, draw.Shade(colorOr(colour, draw.RGB(0x7cc7ff)), 0.25))
			strip.X += strip.W
		}
	}
	for i := len(row.Shields) - 1; i >= 0; i-- {
		layer(w.Charges.Get(id)[i].Now, row.Shields[i].Color)
	}
	layer(v.ExtraShield, "")
	if h.hovers(area) && !h.steering.trigger && !h.selection.holding && !h.selection.moving {
		h.addTooltip(area, row.Name, describeEntity(h.world, id)...)
	}
}
