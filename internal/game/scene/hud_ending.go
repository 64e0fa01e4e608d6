package scene

import (
	"fmt"
	"image/color"
	"strings"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/format/prose"
	"github.com/towersmith/towersmith/internal/format/xslices"
	"github.com/towersmith/towersmith/internal/game/art"
	"github.com/towersmith/towersmith/internal/game/draw"
	"github.com/towersmith/towersmith/internal/game/ecs"
	"github.com/towersmith/towersmith/internal/game/sim"
)

// An ending is what the end screen says: how the game ended, and its figures.
type ending struct {
	symbol, title, cause, figures string
	colour                        color.NRGBA
}

func (h *hud) ending() ending {
	w, stage := h.world, &h.world.Program.Stage
	if w.Err != nil {
		return ending{"hourglass", "Stopped", prose.Capitalize(w.Err.Error()) + ".", "", badColor}
	}
	e := ending{symbol: "skull", title: "Defeat", colour: badColor}
	var figures []string
	if w.Spawned > 0 {
		figures = append(figures, fmt.Sprint(w.Killed, " defeated"))
	}
	if w.Outcome == sim.Won {
		e = ending{symbol: "trophy", title: "Victory", colour: goldColor}
		if stage.Goal == sim.Survive && w.Tick >= sim.TickAt(stage.Seconds) {
			e.cause = "You held out for " + prose.Clock(stage.Seconds) + "."
		} else if w.Spawned > 0 && w.Spawned == w.Killed+w.Leaked {
			e.cause = "The field is clear."
		}
		if h.shownStats.lives {
			figures = append(figures, fmt.Sprintf("%d of %d lives left", w.Lives, stage.Lives))
		}
	} else {
		if w.Lives == 0 {
			e.cause = "You are out of lives."
		} else if name, fallen := fallenHero(h.world); fallen {
			e.symbol, e.cause = "broken-heart", name+" has fallen."
		}
		if w.Leaked > 0 {
			figures = append(figures, fmt.Sprint(w.Leaked, " got through"))
		}
		if stage.Goal == sim.Survive {
			figures = append(figures, "lasted "+prose.Clock(w.Time())+" of "+prose.Clock(stage.Seconds))
		}
	}
	if stage.RepeatFrom >= 0 && stage.Goal != sim.Survive {
		figures = append(figures, fmt.Sprint("reached wave ", w.LatestWave()))
	}
	if h.shownStats.xp {
		figures = append(figures, fmt.Sprint("level ", w.Level))
	}
	e.figures = strings.Join(figures, " · ")
	return e
}

// fallenHero returns the name of what the stage protects, and whether one of them is gone.
func fallenHero(w *sim.World) (name string, fallen bool) {
	project := w.Program.Project
	hero := project.Lookup(content.Objects, project.Lookup(content.Stages, w.Program.ID).Value().Get("protect").Text())
	if hero == nil {
		return "", false
	}
	placed := xslices.Count(w.Program.Stage.Placed, func(p sim.Placed) bool { return w.Program.Types[p.Type].ID == hero.ID() })
	left := xslices.Count(w.Identities.IDs(), func(id ecs.ID) bool { return w.Identities.Get(id).Protected })
	return hero.Name(), left < max(placed, 1)
}

// drawEnd covers a game that is over with its outcome.
func (h *hud) drawEnd() {
	u := h.unit
	if !h.world.Over() {
		return
	}
	e := h.ending()
	causes, figures := h.Art.Wrap(e.cause, 14*u, 340*u, 6), h.Art.Wrap(e.figures, 12*u, 340*u, 2)
	height := (184 + 19*float32(len(causes)+len(figures))) * u
	area := draw.Rect{X: h.width/2 - 190*u, Y: (h.height - height) / 2, W: 380 * u, H: height}
	h.Frame.Box(h.Screen, 0, draw.Fade(draw.Ink, 0.55))
	h.cover("End", h.Screen)
	h.panel(e.title, area, draw.Fade(e.colour, 0.7))
	pen := draw.Point{X: area.Centre().X, Y: area.Y + 128*u}
	h.icon(art.Named(e.symbol), pen.Plus(0, -82*u), 58, draw.White)
	h.text(e.title, pen.Plus(0, -30*u), 26, e.colour, art.Centre)
	for _, line := range causes {
		h.text(line, pen, 14, draw.White, art.Centre)
		pen.Y += 19 * u
	}
	for _, line := range figures {
		h.text(line, pen, 12, dimColor, art.Centre)
		pen.Y += 19 * u
	}

	// The last of these is what Enter does.
	var choices []button
	if menu := h.controls.Menu(); menu != nil {
		choices = append(choices, button{name: "Stages (Esc)", press: menu})
	}
	choices = append(choices, button{name: "Play again (R)", press: h.controls.Restart})
	if next := h.controls.NextStage(); next != nil && h.world.Outcome == sim.Won {
		choices = append(choices, button{name: "Next stage", press: next})
	}
	for i, choice := range choices {
		if h.steering.fired && h.settled(h.messages.lastPlayed) < 1 { // a last shot must not wipe the result away
			choice.press = nil
		}
		across := float32(i) - float32(len(choices))/2
		h.button(draw.Rect{X: pen.X + (across*118+3)*u, Y: area.Y + area.H - 48*u, W: 112 * u, H: 30 * u}, choice.name, i == len(choices)-1, choice.press)
	}
}
