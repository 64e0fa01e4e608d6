package scene

import (
	"fmt"

	"github.com/towersmith/towersmith/internal/art"
	"github.com/towersmith/towersmith/internal/draw"
	"github.com/towersmith/towersmith/internal/sim"
)

const bannerTicks = 100

func (s *Scene) drawLeakFlash() {
	if left := s.effects.leakUntil - s.clock; left > 0 {
		s.frame.Outline(s.hud.field(), 0, 8*s.hud.unit, draw.Fade(badColor, float32(left)/30))
	}
}

// drawBanner says what is going on: a pause, a new wave, or how to build.
func (s *Scene) drawBanner() {
	text, opacity := "", float32(1)
	switch age := s.clock - s.effects.waveBorn; {
	case s.world.Over():
	case s.controls.Paused():
		text = "Paused"
	case s.holding:
		text = "Click to build " + s.world.Program.Types[s.held].Name + ". Esc cancels."
	case s.effects.wave > 0 && age < bannerTicks:
		text, opacity = fmt.Sprint("Wave ", s.effects.wave), min(float32(bannerTicks-age)/25, 1)
	case s.world.Spawned == 0:
		text = s.world.Program.Description
	}
	if text == "" {
		return
	}
	u := s.hud.unit
	text = s.art.Fit(text, 13*u, s.hud.width-60*u)
	width := s.art.Width(text, 13*u) + 26*u
	area := draw.Rect{X: (s.hud.width - width) / 2, Y: (topBar + 6) * u, W: width, H: 24 * u}
	s.frame.Box(area, 12*u, draw.Fade(ink, 0.75*opacity))
	s.text(text, area.Centre(), 13, draw.Fade(draw.White, opacity), art.Centre)
}

// drawEnd covers a game that is over with its outcome.
func (s *Scene) drawEnd() {
	w, u := s.world, s.hud.unit
	if !w.Over() {
		return
	}
	symbol, title, colour := "skull", "Defeat", badColor
	detail := fmt.Sprintf("%d defeated · %d got through", w.Killed, w.Leaked)
	var next func()
	switch {
	case w.Err != nil:
		symbol, title, detail = "hourglass", "Stopped", sentence(w.Err.Error())
	case w.Outcome == sim.Won:
		symbol, title, colour, next = "trophy", "Victory", goldColor, s.controls.NextStage()
		detail = fmt.Sprintf("%d defeated · %d of %d lives left", w.Killed, w.Lives, w.Program.Stage.Lives)
	}
	lines := s.art.Wrap(detail, 13*u, 280*u, 4)
	height := (182 + 18*float32(len(lines))) * u
	panel := draw.Rect{X: s.hud.width/2 - 160*u, Y: (s.hud.height - height) / 2, W: 320 * u, H: height}
	s.hud.buttons = s.hud.buttons[:0]
	s.frame.Box(s.screen, 0, draw.Fade(ink, 0.55))
	s.frame.Box(panel, 14*u, barColor)
	s.frame.Outline(panel, 14*u, 2*u, draw.Fade(colour, 0.7))
	top := draw.Point{X: panel.Centre().X, Y: panel.Y}
	s.icon(art.Named(symbol), top.Plus(0, 46*u), 58, draw.White)
	s.text(title, top.Plus(0, 98*u), 26, colour, art.Centre)
	for i, line := range lines {
		s.text(line, top.Plus(0, (128+18*float32(i))*u), 13, dimColor, art.Centre)
	}
	again := draw.Rect{X: top.X - 68*u, Y: panel.Y + panel.H - 50*u, W: 136 * u, H: 34 * u}
	if next != nil {
		onward := again
		again.X, onward.X = again.X-72*u, again.X+72*u
		s.button(onward, "Next stage", true, next)
	}
	s.button(again, "Play again (R)", next == nil, s.controls.Restart)
}
