package scene

import (
	"fmt"
	"image/color"
	"math"

	"github.com/towersmith/towersmith/internal/game/art"
	"github.com/towersmith/towersmith/internal/game/draw"
	"github.com/towersmith/towersmith/internal/game/ecs"
	"github.com/towersmith/towersmith/internal/game/sim"
	"github.com/towersmith/towersmith/internal/game/view"
)

var healthColors = [...]color.NRGBA{sim.Player: draw.RGB(0x3fa653), sim.Enemy: draw.RGB(0xe5484d)}

// mostBossBars keeps a crowd of bosses from hiding the field.
const mostBossBars = 3

func (s *Scene) bosses() []ecs.ID {
	var ids []ecs.ID
	for _, id := range s.world.Vitals.IDs() {
		if s.world.Row(id).Health.Bar == sim.BossBar {
			ids = append(ids, id)
		}
	}
	return ids
}

// drawBosses draws their bars side by side at the top of the field, and returns the edge under them.
func (s *Scene) drawBosses() float32 {
	u, top, bosses := s.unit, s.between().Y+6*s.unit, s.bosses()
	if len(bosses) == 0 {
		return top
	}
	count := min(len(bosses), mostBossBars)
	pitch := min((s.width-280*u)/float32(count), 340*u)
	area := draw.Rect{X: (s.width-pitch*float32(count))/2 + 3*u, Y: top - 5*u, W: pitch - 6*u, H: 18 * u}
	for _, id := range bosses[:count] {
		s.drawBoss(id, area)
		area.X += pitch
	}
	if more := len(bosses) - count; more > 0 {
		s.haloText(fmt.Sprintf("+%d more", more), draw.Point{X: area.X, Y: area.Centre().Y}, 12, draw.White, art.Left)
	}
	return top + area.H
}

func (s *Scene) drawBoss(id ecs.ID, area draw.Rect) {
	w, u := s.world, s.unit
	row, v := w.Row(id), w.Vitals.Get(id)
	s.Frame.Box(area, 5*u, draw.Fade(view.Ink, 0.8))
	s.icon(s.portraitOf(row.Type), draw.Point{X: area.X + 11*u, Y: area.Centre().Y}, 17, draw.White)
	// The words lie on the bar, which is then slim enough to leave the top rows of the field in view.
	bar := draw.Rect{X: area.X + 22*u, Y: area.Y + 2*u, W: area.W - 24*u, H: 15 * u}
	figures := outOf(v.Now, v.Max)
	if bar.W < 170*u {
		figures = Short(math.Ceil(v.Now))
	}
	s.meter(bar, v.Now/v.Max, healthColors[w.Identities.Get(id).Side])
	middle := bar.Centre().Y + u
	s.haloText(figures, draw.Point{X: bar.X + bar.W - 4*u, Y: middle}, 10, draw.White, art.Right)
	s.haloText(s.fitted(row.Name, 10, bar.W-s.widthOf(figures, 10)-14*u), draw.Point{X: bar.X + 4*u, Y: middle}, 10, draw.White, art.Left)

	// Shields lie along the top of the health that they guard, each in its own colour.
	full := v.Ward
	for _, charge := range w.Charges.Get(id) {
		full += charge.Max
	}
	strip := draw.Rect{X: bar.X + u, Y: bar.Y - u, H: 3 * u}
	layer := func(left float64, colour string) {
		if left > 0 {
			strip.W = (bar.W - 2*u) * float32(left/full)
			s.Frame.Box(strip.Inset(-u), 3*u, view.Ink)
			s.Frame.Box(strip, 2*u, view.Shade(colourOr(colour, draw.RGB(0x7cc7ff)), 0.25))
			strip.X += strip.W
		}
	}
	for i := len(row.Shields) - 1; i >= 0; i-- {
		layer(w.Charges.Get(id)[i].Now, row.Shields[i].Color)
	}
	layer(v.Ward, "")
	if s.hovers(area) && !s.hands.trigger && !s.holding && !s.moving {
		s.hint(area, row.Name, append(s.condition(id), s.accountOf(row)...)...)
	}
}

// drawCounters lists the stage's own counters that have a colour, down the left of the field.
func (s *Scene) drawCounters() {
	w, u, field := s.world, s.unit, s.between()
	if !w.Entities.Alive(w.Director) {
		return
	}
	row, area := w.Row(w.Director), draw.Rect{X: 8 * u, Y: field.Y + 6*u, W: 126 * u, H: 22 * u}
	for i, count := range w.Counts.Get(w.Director) {
		colour, shown := art.ParseColor(row.Counters[i].Color)
		if !shown || area.Y+area.H > field.Y+field.H {
			continue
		}
		s.meter(area, count.Value/row.Get(row.Counters[i].Max), draw.Fade(colour, 0.6))
		s.Frame.Outline(area, 4*u, max(u, 1), colour)
		s.haloText(s.fitted(counted(row, i, count), 11, area.W-10*u), area.Centre(), 11, draw.White, art.Centre)
		area.Y += area.H + 4*u
	}
}
