package scene

import (
	"fmt"
	"image/color"
	"math"

	"github.com/towersmith/towersmith/internal/game/art"
	"github.com/towersmith/towersmith/internal/game/draw"
	"github.com/towersmith/towersmith/internal/game/ecs"
	"github.com/towersmith/towersmith/internal/game/sim"
)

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
	h.icon(h.portraitOf(row.Type), draw.Point{X: area.X + 11*u, Y: area.Centre().Y}, 17, draw.White)
	// The words lie on the bar, which is then slim enough to leave the top rows of the field in view.
	bar := draw.Rect{X: area.X + 22*u, Y: area.Y + 2*u, W: area.W - 24*u, H: 15 * u}
	figures := outOf(v.Now, v.Max)
	if bar.W < 170*u {
		figures = Short(math.Ceil(v.Now))
	}
	h.meter(bar, v.Now/v.Max, healthColors[w.Identities.Get(id).Side])
	middle := bar.Centre().Y + u
	h.haloText(figures, draw.Point{X: bar.X + bar.W - 4*u, Y: middle}, 10, draw.White, art.Right)
	h.haloText(h.fitted(row.Name, 10, bar.W-h.widthOf(figures, 10)-14*u), draw.Point{X: bar.X + 4*u, Y: middle}, 10, draw.White, art.Left)

	// Shields lie along the top of the health that they guard, each in its own colour.
	full := v.Ward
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
	layer(v.Ward, "")
	if h.hovers(area) && !h.steering.trigger && !h.selection.holding && !h.selection.moving {
		h.addTooltip(area, row.Name, append(condition(h.world, id), describeRow(h.world, row)...)...)
	}
}
