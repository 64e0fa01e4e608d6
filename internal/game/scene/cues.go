package scene

import (
	"image/color"
	"math"
	"slices"

	"github.com/towersmith/towersmith/internal/game/art"
	"github.com/towersmith/towersmith/internal/game/draw"
	"github.com/towersmith/towersmith/internal/game/ecs"
	"github.com/towersmith/towersmith/internal/game/sim"
	"github.com/towersmith/towersmith/internal/game/view"
)

// A warning is a circle that fills up before an attack. Its span is in the
// game's ticks, as the wait before the attack is.
type warning struct {
	span
	about ecs.ID
	at    sim.Vec
	cue   *sim.Cue
	// own says that it is about the attacker itself, and so ends with it.
	own bool
}

const mostWarnings = 64

// showCue draws what a rule shows. A banner is the HUD's.
func (s *Scene) showCue(e sim.Event) {
	cue := e.Cue
	ticks, colour := max(sim.TickAt(cue.Seconds), 1), colorOr(cue.Color, draw.White)
	switch cue.Visual {
	case "burst":
		kind := shards
		kind.ticks = ticks
		s.scatter(kind, e.At, int(min(12+10*cue.Radius, 60)), cue.Radius, colorOr(cue.Color, goldColor))
	case "ring":
		s.flare(flare{shape: ripple, at: e.At, size: float32(cue.Radius), colour: colour}, ticks)
	case "beam":
		from := e.To
		if from == e.At || s.isOffstage(from) {
			from = e.At.Sub(sim.Vec{Y: 6}) // with no place of its own to come from, it falls from the sky
		}
		s.flare(flare{shape: beam, at: from, to: e.At, size: 0.22, colour: colour}, ticks)
	case "text":
		s.floatWords(cue.Text, e.At, colour, ticks)
	case "warning":
		if len(s.effects.warnings) < mostWarnings {
			s.effects.warnings = append(s.effects.warnings, warning{span{s.world.Tick, ticks}, e.Entity, e.At, cue, e.At == e.To && s.world.Identities.Has(e.Entity)})
		}
	}
}

// isOffstage reports whether a point is where the rules of the stage and the cards run from.
func (s *Scene) isOffstage(at sim.Vec) bool {
	w := s.world
	return slices.ContainsFunc(w.Identities.IDs(), func(id ecs.ID) bool { return w.Row(id).Unseen && *w.Positions.Get(id) == at })
}

func (s *Scene) followWarnings() {
	w := s.world
	s.effects.warnings = slices.DeleteFunc(s.effects.warnings, func(x warning) bool {
		return x.over(w.Tick) || w.Over() || x.own && !w.Identities.Has(x.about)
	})
	for i := range s.effects.warnings {
		if x := &s.effects.warnings[i]; w.Identities.Has(x.about) && !w.Row(x.about).Unseen {
			x.at = *w.Positions.Get(x.about)
		}
	}
}

func (s *Scene) circleOf(x warning) (centre draw.Point, radius float32, colour color.NRGBA) {
	return s.Camera.Pixel(x.at), float32(x.cue.Radius) * s.Camera.Tile, colorOr(x.cue.Color, draw.RGB(0xff3b30))
}

// drawWarnedGround fills the warnings' circles, under those who stand in them.
func (s *Scene) drawWarnedGround() {
	for _, x := range s.effects.warnings {
		centre, radius, colour := s.circleOf(x)
		s.fillDisc(centre, radius, draw.Fade(colour, 0.16))
		s.fillDisc(centre, radius*x.done(s.world.Tick), draw.Fade(colour, 0.34))
	}
}

// drawWarningSigns draws their edges and words, which no darkness may hide.
func (s *Scene) drawWarningSigns() {
	tile := s.Camera.Tile
	for _, x := range s.effects.warnings {
		centre, radius, colour := s.circleOf(x)
		if !s.Shows(centre, radius+tile) {
			continue
		}
		throb := float32(math.Sin(float64(s.clock) * 0.3))
		s.Frame.Ring(centre, radius, max(tile*0.07, 2), view.Shade(colour, 0.2+0.2*throb))
		s.Frame.Ring(centre, radius*x.done(s.world.Tick), max(tile*0.04, 1), draw.Fade(view.Shade(colour, 0.4), 0.8))
		style := art.Style{Size: max(tile*0.4, 13), Color: view.Shade(colour, 0.6), Align: art.Centre, Halo: true}
		at := centre.Plus(0, -min(max(radius, tile), 3*tile)-style.Size*0.7)
		s.Art.Text(&s.Frame.List, x.cue.Text, s.keptInSight(at, x.cue.Text, style.Size), style)
	}
}
