package scene

import (
	"fmt"
	"image/color"
	"slices"
	"strings"

	"github.com/towersmith/towersmith/internal/game/art"
	"github.com/towersmith/towersmith/internal/game/draw"
	"github.com/towersmith/towersmith/internal/game/sim"
	"github.com/towersmith/towersmith/internal/game/view"
)

const (
	waveBannerTicks = 75
	// bannerFade is how many ticks a banner takes to go, once its time is up.
	bannerFade  = 25
	mostBanners = 3
	// tutorSeconds is how long a stage's description, and the controls of a hero, are spelt out.
	tutorSeconds = 6
)

// news is what the HUD remembers of events. Times are ticks of the scene's clock.
type news struct {
	banners []banner
	// leakUntil is when the flash for a lost life ends, leveled when the player last
	// gained a level, and lastPlayed the last moment before the game was over.
	leakUntil, leveled, lastPlayed int64
}

type banner struct {
	text   string
	colour color.NRGBA
	size   float32
	until  int64
}

func (n *news) take(e sim.Event, clock int64) {
	switch {
	case e.Kind == sim.Leaked && e.Amount > 0, e.Kind == sim.LivesChanged && e.Amount < 0:
		n.leakUntil = clock + 24
	case e.Kind == sim.LeveledUp:
		n.leveled = clock
	case e.Kind == sim.WaveBegan:
		n.post(banner{fmt.Sprint("Wave ", int(e.Amount)+1), draw.White, 13, clock + waveBannerTicks})
	case e.Kind == sim.Cued && e.Cue.Visual == "banner" && e.Cue.Text != "":
		n.post(banner{e.Cue.Text, colourOr(e.Cue.Color, goldColor), 17, clock + sim.TickAt(e.Cue.Seconds)})
	}
}

// post adds a banner. One that a crowd of entities all show is seen once.
func (n *news) post(b banner) {
	if i := slices.IndexFunc(n.banners, func(shown banner) bool { return shown.text == b.text }); i >= 0 {
		n.banners[i] = b
		return
	}
	n.banners = append(n.banners[max(len(n.banners)+1-mostBanners, 0):], b)
}

func (s *Scene) drawLeakFlash() {
	if left := s.news.leakUntil - s.clock; left > 0 {
		s.Frame.Outline(s.between(), 0, 8*s.unit, draw.Fade(badColor, float32(left)/30))
	}
}

// notices says what is going on: a pause, what a click would do, or how to play.
func (s *Scene) notices() []string {
	w := s.world
	switch {
	case s.controls.Paused():
		return []string{"Paused"}
	case s.holding:
		return []string{"Click to build " + w.Program.Types[s.held].Name + ". Esc cancels."}
	case s.moving:
		return []string{"Click where " + w.Row(s.selected).Name + " should go. Esc cancels."}
	}
	var notices, controls []string
	if (w.Spawned == 0 || w.Time() < tutorSeconds) && w.Program.Description != "" {
		notices = append(notices, w.Program.Description)
	}
	if w.Time() < tutorSeconds && s.steers() {
		controls = append(controls, "Move with WASD or the arrow keys.")
	}
	if w.Time() < tutorSeconds && s.aims() {
		controls = append(controls, "Click or hold to fire.")
	}
	if w.Level == 1 && w.XP == 0 && len(w.Orbs.IDs()) > 0 && s.gathers() {
		controls = append(controls, "Sweep the pointer over the orbs to gather XP.")
	}
	if len(controls) > 0 {
		notices = append(notices, strings.Join(controls, " "))
	}
	return notices
}

// drawBanners stacks the notices and the news downwards from an edge.
func (s *Scene) drawBanners(top float32) {
	s.news.banners = slices.DeleteFunc(s.news.banners, func(b banner) bool { return s.clock >= b.until+bannerFade })
	if s.world.Over() || s.choosing() || s.Lens.Reviewing {
		return
	}
	room := draw.Rect{X: 60 * s.unit, Y: top, W: s.width - 120*s.unit}
	if panel, open := s.panelPlace(); open {
		room.X, room.W = 6*s.unit, s.width-panel.W-18*s.unit
		if panel.X < s.width/2 {
			room.X += panel.X + panel.W
		}
	}
	for _, text := range s.notices() {
		room.Y = s.drawBanner(banner{text, draw.White, 13, s.clock}, room)
	}
	for _, b := range s.news.banners {
		room.Y = s.drawBanner(b, room)
	}
}

func (s *Scene) drawBanner(b banner, room draw.Rect) float32 {
	top, middle := room.Y, room.Centre().X
	u, opacity := s.unit, min(float32(b.until+bannerFade-s.clock)/bannerFade, 1)
	lines, pitch := s.Art.Wrap(b.text, b.size*u, room.W-26*u, 3), (b.size+4)*u
	area := draw.Rect{Y: top, H: pitch*float32(len(lines)) + 7*u}
	for _, line := range lines {
		area.W = max(area.W, s.widthOf(line, b.size)+26*u)
	}
	area.X = middle - area.W/2
	s.Frame.Box(area, 12*u, draw.Fade(view.Ink, 0.78*opacity))
	for i, line := range lines {
		s.text(line, draw.Point{X: middle, Y: top + 3.5*u + pitch*(float32(i)+0.5)}, b.size, draw.Fade(b.colour, opacity), art.Centre)
	}
	return top + area.H + 4*u
}
