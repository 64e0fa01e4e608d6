package scene

import (
	"fmt"
	"math"

	"github.com/towersmith/towersmith/internal/format/prose"
	"github.com/towersmith/towersmith/internal/game/art"
	"github.com/towersmith/towersmith/internal/game/draw"
	"github.com/towersmith/towersmith/internal/game/sim"
)

// The heights of the bars, in units.
const (
	topBar    = 36
	xpBar     = 16
	bottomBar = 66
)

var xpColor = draw.RGB(0x52d6e8)

// between is the part of the screen between the bars.
func (s *Scene) between() draw.Rect {
	top, bottom := topBar*s.unit, s.height
	if s.stakes.xp {
		top += xpBar * s.unit
	}
	if len(s.world.Shop) > 0 {
		bottom -= bottomBar * s.unit
	}
	return draw.Rect{Y: top, W: s.width, H: bottom - top}
}

func (s *Scene) drawHUD() {
	s.drawLeakFlash()
	s.drawReach()
	s.describeHovered()
	s.drawCounters()
	s.drawBanners(s.drawBosses())
	s.drawSelection()
	s.drawShop()
	if s.Lens.Reviewing {
		s.drawBriefly()
		s.drawTopBar()
	} else {
		s.drawOffer()
		s.drawTopBar()
		s.drawEnd()
	}
	s.finishHUD()
}

// A reading is one of the figures in the top bar.
type reading struct {
	name, symbol, text string
	// least is the width that it keeps, in units, so that its neighbours stay still.
	least float32
}

func (s *Scene) readings() []reading {
	w, stage := s.world, &s.world.Program.Stage
	var all []reading
	if s.stakes.lives {
		all = append(all, reading{"Lives", "heart", Short(float64(w.Lives)), 18})
	}
	if s.stakes.gold {
		all = append(all, reading{"Gold", "coin", Short(float64(w.Gold)), 32})
	}
	if stage.Goal == sim.Survive {
		all = append(all, reading{"Time left to survive", "hourglass", prose.Clock(math.Ceil(max(stage.Seconds-w.Time(), 0))), 32})
	}
	begun := 0
	for i := range w.Waves {
		if w.Waves[i].Begun {
			begun++
		}
	}
	if stage.RepeatFrom >= 0 {
		all = append(all, reading{"The waves never end", "flag", fmt.Sprint("Wave ", begun), 0})
	} else if len(w.Waves) > 0 {
		all = append(all, reading{"Waves", "flag", fmt.Sprintf("Wave %d/%d", begun, len(w.Waves)), 0})
	}
	return all
}

func (s *Scene) drawTopBar() {
	u, bar := s.unit, draw.Rect{W: s.width, H: s.between().Y}
	s.Frame.Box(bar, 0, barColor)
	s.cover("Top bar", bar)
	pen := draw.Point{X: s.drawHero(10 * u), Y: topBar * u / 2}
	for _, r := range s.readings() {
		s.icon(art.Named(r.symbol), pen.Plus(10*u, 0), 20, draw.White)
		width := 25*u + max(s.text(r.text, pen.Plus(25*u, 0), 15, draw.White, art.Left), r.least*u)
		s.hint(draw.Rect{X: pen.X, W: width, H: topBar * u}, r.name)
		pen.X += width + 12*u
	}
	left := s.drawNextWave(pen)
	s.drawXP()
	s.drawStageName(left, s.drawCards(left, s.drawTools()))
}

// drawHero draws the health of the most hurt of those that must be kept alive, and returns its right edge.
func (s *Scene) drawHero(left float32) float32 {
	w, u := s.world, s.unit
	if w.Program.Stage.Protect == 0 {
		return left
	}
	var hero *sim.Row
	var worst sim.Vitals
	for _, id := range w.Vitals.IDs() {
		if v := w.Vitals.Get(id); w.Identities.Get(id).Protected && (hero == nil || v.Now/v.Max < worst.Now/worst.Max) {
			hero, worst = w.Row(id), *v
		}
	}
	if hero == nil {
		return left
	}
	s.icon(s.portraitOf(hero.Type), draw.Point{X: left + 11*u, Y: topBar * u / 2}, 22, draw.White)
	area, colour := draw.Rect{X: left + 27*u, Y: 9 * u, W: 84 * u, H: 18 * u}, healthColors[sim.Player]
	if worst.Now < 0.3*worst.Max {
		colour = badColor
	}
	s.meter(area, worst.Now/worst.Max, colour)
	s.haloText(outOf(worst.Now, worst.Max), area.Centre(), 11, draw.White, art.Centre)
	s.hint(area, "Keep "+hero.Name+" alive")
	return area.X + area.W + 12*u
}

func (s *Scene) portraitOf(t *sim.Type) art.Figure { return s.IconOf(t.Icon, s.Figure(t, t.Side())) }

// drawNextWave draws the wait for the next wave, as a button if it can be called, and returns its right edge.
func (s *Scene) drawNextWave(pen draw.Point) float32 {
	w, u, next := s.world, s.unit, math.Inf(1)
	for i := range w.Waves {
		if !w.Waves[i].Begun {
			next = min(next, w.Waves[i].Start-w.Time())
		}
	}
	area, wait := draw.Rect{X: pen.X - 4*u, Y: 5 * u, W: 76 * u, H: 26 * u}, Short(math.Ceil(max(next, 0)))+" s"
	switch wave, _, err := w.Callable(); {
	case w.Over() || len(w.Waves) == 0:
		return pen.X
	case err == nil:
		label := "Call · " + wait
		if math.IsInf(next, 1) {
			label = "Call next"
		}
		s.button(area, label, !math.IsInf(next, 1), s.callWave)
		s.hint(area, fmt.Sprintf("Call wave %d now (N)", wave+1))
	case !math.IsInf(next, 1):
		s.text("next in "+wait, pen.Plus(-4*u, 0), 12, dimColor, art.Left)
	}
	return area.X + area.W + 6*u
}

func (s *Scene) callWave() {
	if !s.choosing() {
		s.act(sim.Action{Do: sim.Call})
	}
}

func (s *Scene) drawXP() {
	w, u := s.world, s.unit
	if !s.stakes.xp {
		return
	}
	middle, needed := (topBar+xpBar/2-2)*u, w.XPNeeded()
	left := 10*u + max(s.text(fmt.Sprint("Level ", w.Level), draw.Point{X: 10 * u, Y: middle}, 11, xpColor, art.Left), 44*u) + 6*u
	figures := Short(math.Floor(w.XP)) + " / " + Short(needed) + " XP"
	right := s.width - 8*u - max(s.text(figures, draw.Point{X: s.width - 8*u, Y: middle}, 11, dimColor, art.Right), 64*u) - 6*u
	s.meter(draw.Rect{X: left, Y: middle - 5*u, W: right - left, H: 10 * u}, w.XP/needed, xpColor)
}

// drawTools draws the buttons at the right of the top bar, and returns their left edge.
func (s *Scene) drawTools() float32 {
	u, edge := s.unit, s.width-4*s.unit
	place := func(width float32) draw.Rect {
		edge -= (width + 4) * u
		return draw.Rect{X: edge, Y: 5 * u, W: width * u, H: 26 * u}
	}
	if menu := s.controls.Menu(); menu != nil {
		area := place(28)
		s.plate("Stages", area, false, menu)
		for _, y := range []float32{-6, -1, 4} {
			s.Frame.Box(draw.Rect{X: area.X + 7*u, Y: area.Centre().Y + y*u, W: 14 * u, H: 2 * u}, u, draw.White)
		}
		s.hint(area, "Stages (Esc)")
	}
	s.muteButton(place(28))
	speed := place(38)
	s.button(speed, Short(s.controls.Speed())+"×", false, s.cycleSpeed)
	s.hint(speed, "Speed (F)")
	pause := place(28)
	s.plate("Pause", pause, s.controls.Paused(), s.togglePause)
	for _, x := range []float32{-5, 1.5} {
		s.Frame.Box(draw.Rect{X: pause.Centre().X + x*u, Y: pause.Centre().Y - 6*u, W: 3.5 * u, H: 12 * u}, u, draw.White)
	}
	s.hint(pause, "Pause (Space)")
	return edge - 10*u
}

func (s *Scene) drawStageName(left, right float32) {
	u, program := s.unit, s.world.Program
	if room := right - left - 28*u; room > 30*u {
		at := draw.Point{X: right - 4*u, Y: topBar * u / 2}
		width := s.text(s.fitted(program.Name, 13, room), at, 13, dimColor, art.Right)
		s.icon(s.IconOf(program.Icon, art.Named("map")), at.Plus(-width-14*u, 0), 18, draw.White)
		s.hint(draw.Rect{X: at.X - width - 24*u, W: width + 24*u, H: topBar * u}, program.Name, passage{program.Description, dimColor})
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
