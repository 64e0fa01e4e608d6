package scene

import (
	"image/color"
	"math"

	"github.com/towersmith/towersmith/internal/game/draw"
	"github.com/towersmith/towersmith/internal/game/ecs"
	"github.com/towersmith/towersmith/internal/game/sim"
	"github.com/towersmith/towersmith/internal/game/view"
)

// Overlays say what is drawn over every entity.
type Overlays struct{ Ranges, Targets, Bodies bool }

// A Lens is what the editor adds to a scene. The finished game has the zero Lens, which adds nothing.
type Lens struct {
	Overlays
	// Marked is ringed. Once it is gone, its LastPlace is, if that is not nil.
	Marked    ecs.ID
	LastPlace *sim.Vec
	// Reviewing keeps the pause's banner, an offer and the end screen off the field.
	Reviewing bool
	// OnClick is told of a click on an entity, and whether the game had a use for that click too.
	OnClick func(id ecs.ID, played bool)
}

var (
	markColor  = draw.RGB(0x35e0ff)
	sideColors = [...]color.NRGBA{sim.Player: draw.White, sim.Enemy: badColor}
)

// reportClick tells the lens which entity was clicked. A click on a shot counts for whoever fired it.
func (g *game) reportClick(at sim.Vec, clicked bool) {
	if g.lens.OnClick == nil {
		return
	}
	w := g.world
	id, found := g.EntityAt(at)
	played, least := clicked || aims(g.world) || found && manages(g.world, id), 0.35
	if found { // a shot that is landing must not take a click from its target
		least = min(w.Positions.Get(id).Sub(at).Len(), 0.15)
	}
	for _, shotID := range w.Shots.IDs() {
		shot, place := w.Shots.Get(shotID), *w.Positions.Get(shotID)
		if shot.Kind == sim.Mortar {
			done, peak := flight(g.world, shot)
			place.Y -= 4 * done * (1 - done) * peak
		}
		if gap := place.Sub(at).Len() - shot.Radius; gap < least && w.Entities.Alive(shot.Source) {
			id, found, least = shot.Source, true, gap
		}
	}
	if found {
		g.lens.OnClick(id, played)
	}
}

// maxOverlaid is how many ranges are drawn, the player's first. More would be slow and unreadable.
const maxOverlaid = 80

func (l *Lens) draw(f *field) {
	w := f.world
	if l.Ranges {
		drawAllRanges(f)
	}
	if l.Bodies {
		for _, e := range f.visible {
			centre, radius := f.Camera.Pixel(*w.Positions.Get(e.id)), float32(w.Row(e.id).Radius())*f.Camera.Tile
			f.Frame.Ring(centre, radius+1, 3.5, draw.Fade(draw.Ink, 0.6))
			f.Frame.Ring(centre, radius, 1.5, sideColors[w.Identities.Get(e.id).Side])
		}
	}
	if l.Targets {
		for _, id := range w.WeaponStates.IDs() {
			drawTargets(f, id)
		}
	}
	l.drawMarked(f)
}

func drawAllRanges(f *field) {
	w, drawn := f.world, 0
	for side, colour := range sideColors {
		for _, id := range w.Identities.IDs() {
			if row := w.Row(id); int(w.Identities.Get(id).Side) == side && !row.Unseen && drawn < maxOverlaid {
				before := len(f.Frame.Ops)
				f.DrawRange(row, *w.Positions.Get(id), colour, false)
				if len(f.Frame.Ops) > before {
					drawn++
				}
			}
		}
	}
}

func drawTargets(f *field, id ecs.ID) {
	w, colour := f.world, goldColor
	if w.Identities.Get(id).Side == sim.Enemy {
		colour = badColor
	}
	row, at := w.Row(id), *w.Positions.Get(id)
	for i, state := range w.WeaponStates.Get(id) {
		// A weapon remembers its last target long after that has left its range.
		if w.Entities.Alive(state.Target) && at.Within(*w.Positions.Get(state.Target), row.Get(row.Weapons[i].Range)) {
			from, to := f.Camera.Pixel(at), f.Camera.Pixel(*w.Positions.Get(state.Target))
			f.Frame.Line(from, to, 3.5, draw.Fade(draw.Ink, 0.5))
			f.Frame.Line(from, to, 1.5, colour)
			f.Frame.Disc(to, 3.5, colour)
		}
	}
}

func (l *Lens) drawMarked(f *field) {
	w, id, tile := f.world, l.Marked, max(f.Camera.Tile, 14)
	switch {
	case w.Entities.Alive(id):
		centre := f.Camera.Pixel(f.groundPoint(id).Sub(sim.Vec{Y: f.altitude(id)}))
		radius := tile * 0.62 * max(view.ScaleOf(w.Row(id)), 1)
		f.Frame.Ring(centre, radius+1.5, 5.5, draw.Fade(draw.Ink, 0.7))
		f.Frame.Ring(centre, radius, 2.5, markColor)
		for i := range 4 {
			angle := math.Pi / 2 * (float32(i) + 0.5)
			f.Frame.Line(draw.Polar(centre, angle, radius), draw.Polar(centre, angle, radius+6), 2.5, markColor)
		}
	case l.LastPlace != nil:
		centre := f.Camera.Pixel(*l.LastPlace)
		f.Frame.Disc(centre, tile*0.55, draw.Fade(draw.Ink, 0.35))
		f.Frame.DashedRing(centre, tile*0.55, 2, 0, markColor)
	}
}
