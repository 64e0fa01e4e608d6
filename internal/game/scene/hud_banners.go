package scene

import (
	"fmt"
	"image/color"
	"slices"
	"strings"

	"github.com/towersmith/towersmith/internal/game/art"
	"github.com/towersmith/towersmith/internal/game/draw"
	"github.com/towersmith/towersmith/internal/game/sim"
)

const (
	waveBannerTicks = 75
	// bannerFade is how many ticks a banner takes to go, once its time is up.
	bannerFade = 25
	maxBanners = 3
	// tutorialSeconds is how long a stage's description, and the controls of a hero, are spelt out.
	tutorialSeconds = 6
)

// messages is what the HUD remembers of events. Times are ticks of the scene's clock.
type messages struct {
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

func (n *messages) take(e sim.Event, clock int64) {
	switch {
	case e.Kind == sim.Leaked && e.Amount > 0, e.Kind == sim.LivesChanged && e.Amount < 0:
		n.leakUntil = clock + 24
	case e.Kind == sim.LeveledUp:
		n.leveled = clock
	case e.Kind == sim.WaveBegan:
		n.post(banner{fmt.Sprint("Wave ", int(e.Amount)+1), draw.White, 13, clock + waveBannerTicks})
	case e.Kind == sim.Cued && e.Cue.Visual == "banner" && e.Cue.Text != "":
		n.post(banner{e.Cue.Text, colorOr(e.Cue.Color, goldColor), 17, clock + sim.TickAt(e.Cue.Seconds)})
	}
}

// post adds a banner. One that a crowd of entities all show is seen once.
func (n *messages) post(b banner) {
	if i := slices.IndexFunc(n.banners, func(shown banner) bool { return shown.text == b.text }); i >= 0 {
		n.banners[i] = b
		return
	}
	n.banners = append(n.banners[max(len(n.banners)+1-maxBanners, 0):], b)
}

// notices says what is going on: a pause, what a click would do, or how to play.
func (h *hud) notices() []string {
	w := h.world
	switch {
	case h.controls.Paused():
		return []string{"Paused"}
	case h.selection.holding:
		return []string{"Click to build " + w.Program.Types[h.selection.held].Name + ". Esc cancels."}
	case h.selection.moving:
		return []string{"Click where " + w.Row(h.selection.selected).Name + " should go. Esc cancels."}
	}
	var notices, controls []string
	if (w.Spawned == 0 || w.Time() < tutorialSeconds) && w.Program.Description != "" {
		notices = append(notices, w.Program.Description)
	}
	if w.Time() < tutorialSeconds && steers(h.world) {
		controls = append(controls, "Move with WASD or the arrow keys.")
	}
	if w.Time() < tutorialSeconds && aims(h.world) {
		controls = append(controls, "Click or hold to fire.")
	}
	if w.Level == 1 && w.XP == 0 && len(w.Orbs.IDs()) > 0 && h.gathers() {
		controls = append(controls, "Sweep the pointer over the orbs to gather XP.")
	}
	if len(controls) > 0 {
		notices = append(notices, strings.Join(controls, " "))
	}
	return notices
}

// drawBanners stacks the notices and the messages downwards from an edge.
func (h *hud) drawBanners(top float32) {
	h.messages.banners = slices.DeleteFunc(h.messages.banners, func(b banner) bool { return h.clock >= b.until+bannerFade })
	if h.world.Over() || choosing(h.world) || h.lens.Reviewing {
		return
	}
	room := draw.Rect{X: 60 * h.unit, Y: top, W: h.width - 120*h.unit}
	if panel, open := h.panelPlace(); open {
		room.X, room.W = 6*h.unit, h.width-panel.W-18*h.unit
		if panel.X < h.width/2 {
			room.X += panel.X + panel.W
		}
	}
	for _, text := range h.notices() {
		room.Y = h.drawBanner(banner{text, draw.White, 13, h.clock}, room)
	}
	for _, b := range h.messages.banners {
		room.Y = h.drawBanner(b, room)
	}
}

func (h *hud) drawBanner(b banner, room draw.Rect) float32 {
	top, middle := room.Y, room.Centre().X
	u, opacity := h.unit, min(float32(b.until+bannerFade-h.clock)/bannerFade, 1)
	lines, pitch := h.Art.Wrap(b.text, b.size*u, room.W-26*u, 6), (b.size+4)*u
	area := draw.Rect{Y: top, H: pitch*float32(len(lines)) + 7*u}
	for _, line := range lines {
		area.W = max(area.W, h.widthOf(line, b.size)+26*u)
	}
	area.X = middle - area.W/2
	h.Frame.Box(area, 12*u, draw.Fade(draw.Ink, 0.78*opacity))
	for i, line := range lines {
		h.text(line, draw.Point{X: middle, Y: top + 3.5*u + pitch*(float32(i)+0.5)}, b.size, draw.Fade(b.colour, opacity), art.Centre)
	}
	return top + area.H + 4*u
}
