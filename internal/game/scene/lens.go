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

// tellClick takes a shot for whoever fired it.
func (s *Scene) tellClick(at sim.Vec, clicked bool) {
	if s.Lens.OnClick == nil {
		return
	}
	w := s.world
	id, found := s.EntityAt(at)
	played, least := clicked || s.aims() || found && s.manages(id), 0.35
	if found { // a shot that is landing must not take a click from its target
		least = min(w.Positions.Get(id).Sub(at).Len(), 0.15)
	}
	for _, shotID := range w.Shots.IDs() {
		shot, place := w.Shots.Get(shotID), *w.Positions.Get(shotID)
		if shot.Kind == sim.Mortar {
			done, peak := s.flight(shot)
			place.Y -= 4 * done * (1 - done) * peak
		}
		if gap := place.Sub(at).Len() - shot.Radius; gap < least && w.Entities.Alive(shot.Source) {
			id, found, least = shot.Source, true, gap
		}
	}
	if found {
		s.Lens.OnClick(id, played)
	}
}

// mostOverlaid is how many ranges are drawn, the player's first. More would say nothing, and slowly.
const mostOverlaid = 80

func (s *Scene) drawLens() {
	w := s.world
	if s.Lens.Ranges {
		s.drawAllRanges()
	}
	if s.Lens.Bodies {
		for _, e := range s.visible {
			centre, radius := s.Camera.Pixel(*w.Positions.Get(e.id)), float32(w.Row(e.id).Radius())*s.Camera.Tile
			s.Frame.Ring(centre, radius+1, 3.5, draw.Fade(view.Ink, 0.6))
			s.Frame.Ring(centre, radius, 1.5, sideColors[w.Identities.Get(e.id).Side])
		}
	}
	if s.Lens.Targets {
		for _, id := range w.Guns.IDs() {
			s.drawTargets(id)
		}
	}
	s.drawMarked()
}

func (s *Scene) drawAllRanges() {
	w, drawn := s.world, 0
	for side, colour := range sideColors {
		for _, id := range w.Identities.IDs() {
			if row := w.Row(id); int(w.Identities.Get(id).Side) == side && !row.Unseen && drawn < mostOverlaid {
				before := len(s.Frame.Ops)
				s.Range(row, *w.Positions.Get(id), colour, false)
				if len(s.Frame.Ops) > before {
					drawn++
				}
			}
		}
	}
}

func (s *Scene) drawTargets(id ecs.ID) {
	w, colour := s.world, goldColor
	if w.Identities.Get(id).Side == sim.Enemy {
		colour = badColor
	}
	row, at := w.Row(id), *w.Positions.Get(id)
	for i, gun := range w.Guns.Get(id) {
		// A gun remembers its last target long after that has left its range.
		if w.Entities.Alive(gun.Target) && at.Within(*w.Positions.Get(gun.Target), row.Get(row.Weapons[i].Range)) {
			from, to := s.Camera.Pixel(at), s.Camera.Pixel(*w.Positions.Get(gun.Target))
			s.Frame.Line(from, to, 3.5, draw.Fade(view.Ink, 0.5))
			s.Frame.Line(from, to, 1.5, colour)
			s.Frame.Disc(to, 3.5, colour)
		}
	}
}

func (s *Scene) drawMarked() {
	w, id, tile := s.world, s.Lens.Marked, max(s.Camera.Tile, 14)
	switch {
	case w.Entities.Alive(id):
		centre := s.Camera.Pixel(s.footing(id).Sub(sim.Vec{Y: s.altitude(id)}))
		radius := tile * 0.62 * max(view.ScaleOf(w.Row(id)), 1)
		s.Frame.Ring(centre, radius+1.5, 5.5, draw.Fade(view.Ink, 0.7))
		s.Frame.Ring(centre, radius, 2.5, markColor)
		for i := range 4 {
			angle := math.Pi / 2 * (float32(i) + 0.5)
			s.Frame.Line(view.Polar(centre, angle, radius), view.Polar(centre, angle, radius+6), 2.5, markColor)
		}
	case s.Lens.LastPlace != nil:
		centre := s.Camera.Pixel(*s.Lens.LastPlace)
		s.Frame.Disc(centre, tile*0.55, draw.Fade(view.Ink, 0.35))
		s.DrawDashedRing(centre, tile*0.55, 2, 0, markColor)
	}
}

// drawBriefly stands in for an offer and the end screen, in a strip along the foot of the field.
func (s *Scene) drawBriefly() {
	w, u, field := s.world, s.unit, s.between()
	area := draw.Rect{X: 6 * u, Y: field.Y + field.H - 28*u, W: s.width - 12*u, H: 24 * u}
	switch {
	case w.Over():
		e := s.ending()
		s.drawBanner(banner{e.title, e.colour, 13, s.clock}, area)
	case s.choosing():
		pitch := min(area.W/float32(len(w.Offer)), 150*u)
		area.X, area.W = (s.width-pitch*float32(len(w.Offer)))/2, pitch-4*u
		for i, id := range w.Offer {
			card := &w.Program.Cards[id]
			s.button(area, s.fitted(card.Name, 13, area.W-10*u), false, func() { s.pickCard(i) })
			if s.hovers(area) {
				s.hint(area, "Take "+card.Name, s.accountOfCard(card)...)
			}
			area.X += pitch
		}
	}
}
