package scene

import (
	"fmt"
	"image/color"
	"math"
	"slices"

	"github.com/towersmith/towersmith/internal/art"
	"github.com/towersmith/towersmith/internal/draw"
)

var (
	barColor    = draw.RGB(0x1f2230)
	buttonColor = draw.RGB(0x323750)
	hoverColor  = draw.RGB(0x444b6c)
	accentColor = draw.RGB(0x4a90f0)
	dimColor    = draw.RGB(0xa9b0c8)
)

// The heights of the two bars, in units.
const (
	topBar    = 36
	bottomBar = 66
)

// hud holds the measures and the buttons of the last frame. A click is tested
// against what was drawn, so the two can't disagree.
type hud struct {
	width, height float32
	// unit is the size of one of the HUD's pixels.
	unit    float32
	buttons []button
	// page is the part of a long shop that is shown.
	page int
	// tip is what the pointer is over, to be drawn last.
	tip tip
}

type button struct {
	area  draw.Rect
	press func()
}

func (h *hud) resize(width, height int) {
	h.width, h.height = float32(width), float32(height)
	h.unit = max(min(h.width/680, h.height/470), 0.5)
	if h.unit > 1 {
		h.unit = 1 + (h.unit-1)*0.75
	}
	h.buttons, h.tip = h.buttons[:0], tip{}
}

// field is the part of the screen between the bars.
func (h *hud) field() draw.Rect {
	return draw.Rect{Y: topBar * h.unit, W: h.width, H: h.height - (topBar+bottomBar)*h.unit}
}

func (s *Scene) drawHUD() {
	s.drawLeakFlash()
	s.drawSelection()
	s.drawTopBar()
	s.drawShop()
	s.drawBanner()
	s.describeHovered()
	s.drawTip()
	s.drawEnd()
}

func (s *Scene) hovers(area draw.Rect) bool { return s.hasPointer && area.Holds(s.pointer) }

// text draws a line whose size is in units, and returns its width.
func (s *Scene) text(text string, at draw.Point, size float32, colour color.NRGBA, align art.Align) float32 {
	s.art.Text(&s.frame.List, text, at, art.Style{Size: size * s.hud.unit, Color: colour, Align: align})
	return s.art.Width(text, size*s.hud.unit)
}

func (s *Scene) icon(figure art.Figure, centre draw.Point, size float32, colour color.NRGBA) {
	s.frame.Stamp(s.art.Portrait(figure, int(size*s.hud.unit)), centre, colour)
}

func (s *Scene) button(area draw.Rect, label string, primary bool, press func()) {
	colour := buttonColor
	switch {
	case primary && s.hovers(area):
		colour = draw.RGB(0x66a4f7)
	case primary:
		colour = accentColor
	case s.hovers(area):
		colour = hoverColor
	}
	s.frame.Box(area, 6*s.hud.unit, colour)
	s.text(label, area.Centre(), 13, draw.White, art.Centre)
	s.hud.buttons = append(s.hud.buttons, button{area, press})
}

func (s *Scene) drawTopBar() {
	u, w := s.hud.unit, s.world
	s.frame.Box(draw.Rect{W: s.hud.width, H: topBar * u}, 0, barColor)
	pen := draw.Point{X: 10 * u, Y: topBar * u / 2}
	figure := func(symbol, text string, least float32) {
		s.icon(art.Named(symbol), pen.Plus(10*u, 0), 20, draw.White)
		pen.X += 25*u + max(s.text(text, pen.Plus(25*u, 0), 15, draw.White, art.Left), least*u) + 14*u
	}
	figure("heart", Short(float64(w.Lives)), 20)
	figure("coin", Short(float64(w.Gold)), 32)
	begun, next := 0, math.Inf(1)
	for _, wave := range w.Waves {
		if wave.Begun {
			begun++
		} else {
			next = min(next, wave.Start-w.Time())
		}
	}
	figure("flag", fmt.Sprintf("Wave %d/%d", begun, len(w.Waves)), 0)
	if !math.IsInf(next, 1) && !w.Over() {
		s.text("next in "+Short(math.Ceil(max(next, 0)))+" s", pen.Plus(-6*u, 0), 12, dimColor, art.Left)
	}
	s.drawStageName(pen.X+70*u, s.drawCards(pen.X+70*u, s.drawClockButtons()))
}

// drawClockButtons draws pause and speed, and returns their left edge.
func (s *Scene) drawClockButtons() float32 {
	u := s.hud.unit
	speed := draw.Rect{X: s.hud.width - 48*u, Y: 5 * u, W: 40 * u, H: 26 * u}
	s.button(speed, Short(s.controls.Speed())+"×", false, s.cycleSpeed)
	pause := draw.Rect{X: speed.X - 36*u, Y: speed.Y, W: 31 * u, H: speed.H}
	s.button(pause, "", s.controls.Paused(), s.togglePause)
	for _, x := range []float32{-5, 1.5} {
		s.frame.Box(draw.Rect{X: pause.Centre().X + x*u, Y: pause.Centre().Y - 6*u, W: 3.5 * u, H: 12 * u}, u, draw.White)
	}
	if s.hovers(pause) {
		s.hud.tip = tip{title: "Pause (Space)", near: pause}
	} else if s.hovers(speed) {
		s.hud.tip = tip{title: "Speed (F)", near: speed}
	}
	return pause.X - 10*u
}

// drawCards draws the cards that are held, from right to left, and returns their left edge.
func (s *Scene) drawCards(left, right float32) float32 {
	u := s.hud.unit
	for _, card := range slices.Backward(s.world.Program.Cards) {
		area := draw.Rect{X: right - 26*u, Y: 5 * u, W: 26 * u, H: 26 * u}
		if card.Copies == 0 || area.X < left {
			continue
		}
		s.frame.Box(area, 6*u, buttonColor)
		s.icon(s.iconOf(card.Icon, art.Named("card")), area.Centre(), 20, draw.White)
		if card.Copies > 1 {
			s.art.Text(&s.frame.List, Short(float64(card.Copies)), area.Centre().Plus(13*u, 9*u), art.Style{Size: 10 * u, Color: draw.White, Align: art.Right, Halo: true})
		}
		if s.hovers(area) {
			s.hud.tip = tip{title: card.Name, text: card.Description, near: area}
		}
		right = area.X - 5*u
	}
	return right
}

func (s *Scene) drawStageName(left, right float32) {
	u, program := s.hud.unit, s.world.Program
	if room := right - left - 28*u; room > 30*u {
		at := draw.Point{X: right - 4*u, Y: topBar * u / 2}
		width := s.text(s.art.Fit(program.Name, 13*u, room), at, 13, dimColor, art.Right)
		s.icon(s.iconOf(program.Icon, art.Named("map")), at.Plus(-width-14*u, 0), 18, draw.White)
		if area := (draw.Rect{X: at.X - width - 24*u, W: width + 24*u, H: topBar * u}); s.hovers(area) {
			s.hud.tip = tip{title: program.Name, text: program.Description, near: area}
		}
	}
}

func (s *Scene) togglePause() { s.controls.SetPaused(!s.controls.Paused()) }

func (s *Scene) cycleSpeed() {
	if speed := s.controls.Speed(); speed < 4 {
		s.controls.SetSpeed(speed * 2)
	} else {
		s.controls.SetSpeed(1)
	}
}
