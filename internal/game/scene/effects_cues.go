package scene

import (
	"image/color"
	"math"
	"slices"

	"github.com/towersmith/towersmith/internal/game/art"
	"github.com/towersmith/towersmith/internal/game/draw"
	"github.com/towersmith/towersmith/internal/game/ecs"
	"github.com/towersmith/towersmith/internal/game/sim"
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

const maxWarnings = 64

// showCue draws what a rule shows. A banner is the HUD's.
func (fx *effects) showCue(e sim.Event) {
	cue := e.Cue
	ticks, colour := max(sim.TickAt(cue.Seconds), 1), colorOr(cue.Color, draw.White)
	switch cue.Visual {
	case "burst":
		kind := shards
		kind.ticks = ticks
		fx.scatter(kind, e.At, int(min(12+10*cue.Radius, 60)), cue.Radius, colorOr(cue.Color, goldColor))
	case "ring":
		fx.flare(flare{shape: ripple, at: e.At, size: float32(cue.Radius), colour: colour}, ticks)
	case "beam":
		from := e.To
		if from == e.At || isOffstage(fx.world, from) {
			from = e.At.Sub(sim.Vec{Y: 6}) // with no place of its own to come from, it falls from the sky
		}
		fx.flare(flare{shape: beam, at: from, to: e.At, size: 0.22, colour: colour}, ticks)
	case "text":
		fx.floatWords(cue.Text, e.At, colour, ticks)
	case "warning":
		if len(fx.warnings) < maxWarnings {
			fx.warnings = append(fx.warnings, warning{span{fx.world.Tick, ticks}, e.Entity, e.At, cue, e.At == e.To && fx.world.Identities.Has(e.Entity)})
		}
	}
}

// isOffstage reports whether a point is where the rules of the stage and the cards run from.
func isOffstage(w *sim.World, at sim.Vec) bool {
	return slices.ContainsFunc(w.Identities.IDs(), func(id ecs.ID) bool { return w.Row(id).Unseen && *w.Positions.Get(id) == at })
}

func (fx *effects) followWarnings() {
	w := fx.world
	fx.warnings = slices.DeleteFunc(fx.warnings, func(x warning) bool {
		return x.over(w.Tick) || w.Over() || x.own && !w.Identities.Has(x.about)
	})
	for i := range fx.warnings {
		if x := &fx.warnings[i]; w.Identities.Has(x.about) && !w.Row(x.about).Unseen {
			x.at = *w.Positions.Get(x.about)
		}
	}
}

func (fx *effects) circleOf(x warning) (centre draw.Point, radius float32, colour color.NRGBA) {
	return fx.Camera.Pixel(x.at), float32(x.cue.Radius) * fx.Camera.Tile, colorOr(x.cue.Color, draw.RGB(0xff3b30))
}

// drawWarnedGround fills the warnings' circles, under those who stand in them.
func (fx *effects) drawWarnedGround() {
	for _, x := range fx.warnings {
		centre, radius, colour := fx.circleOf(x)
		fx.fillDisc(centre, radius, draw.Fade(colour, 0.16))
		fx.fillDisc(centre, radius*x.done(fx.world.Tick), draw.Fade(colour, 0.34))
	}
}

// drawWarningSigns draws their edges and words, which no darkness may hide.
func (fx *effects) drawWarningSigns() {
	tile := fx.Camera.Tile
	for _, x := range fx.warnings {
		centre, radius, colour := fx.circleOf(x)
		if !fx.InView(centre, radius+tile) {
			continue
		}
		throb := float32(math.Sin(float64(fx.clock) * 0.3))
		fx.Frame.Ring(centre, radius, max(tile*0.07, 2), draw.Shade(colour, 0.2+0.2*throb))
		fx.Frame.Ring(centre, radius*x.done(fx.world.Tick), max(tile*0.04, 1), draw.Fade(draw.Shade(colour, 0.4), 0.8))
		style := art.Style{Size: max(tile*0.4, 13), Color: draw.Shade(colour, 0.6), Align: art.Centre, Halo: true}
		at := centre.Plus(0, -min(max(radius, tile), 3*tile)-style.Size*0.7)
		fx.Art.Text(&fx.Frame.List, x.cue.Text, fx.clampText(at, x.cue.Text, style.Size), style)
	}
}
