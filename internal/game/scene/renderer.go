package scene

import (
	"image/color"

	"github.com/towersmith/towersmith/internal/game/art"
	"github.com/towersmith/towersmith/internal/game/draw"
	"github.com/towersmith/towersmith/internal/game/sim"
	"github.com/towersmith/towersmith/internal/game/view"
)

// A renderer draws a world with its effects and its lighting, and no HUD.
type renderer struct {
	field
	effects   effects
	overheads overheads
	lightMap  lightMap
}

func newRenderer(cache *art.Cache) *renderer {
	r := &renderer{field: field{View: *view.New(cache)}}
	r.overheads.field = &r.field
	return r
}

// show is follow for another game, or another moment.
func (r *renderer) show(world *sim.World) {
	r.animations, r.effects = r.animations[:0], effects{field: &r.field}
	r.follow(world)
}

// follow moves to another world, and drops the events that it has had so far.
func (r *renderer) follow(world *sim.World) {
	r.world = world
	r.SetProject(world.Program.Project)
	world.Events()
}

// tick moves the animations and the effects on by one tick. takeEvents must pass
// the world's events to the effects.
func (r *renderer) tick(takeEvents func()) {
	r.clock++
	r.effects.expire()
	takeEvents()
	r.animate()
}

// animate moves the animation of every entity on by one tick.
func (r *renderer) animate() {
	w := r.world
	r.turnTurrets()
	r.effects.particles.pace()
	var crowd spawnCluster
	for _, id := range w.Identities.IDs() {
		row := w.Row(id)
		if row.Unseen {
			continue
		}
		p := r.animation(id)
		p.size = view.ScaleOf(row)
		if !p.seen {
			p.seen, p.met = true, r.clock
			r.spreadOut(&crowd, id)
		}
		if row.Jumper != nil {
			r.effects.emitJumpTrail(id, p)
		}
		if len(row.Particles) > 0 {
			r.effects.emit(id, row)
		}
		if p.burned.due(r.clock) || p.healed.due(r.clock) {
			r.effects.showAccumulated(p, *w.Positions.Get(id))
		}
	}
	r.effects.followWarnings()
}

// drawEntities draws the world from the ground up. What lies over the weather shows through it.
func (r *renderer) drawEntities() {
	w := r.world
	r.paintLeft = maxPaint * r.Screen.W * r.Screen.H
	r.findVisible()
	cover, hidden := weatherCovers[w.Program.Weather]
	if !hidden { // by day, lights glow only on the ground
		r.drawLighting(cover)
	}
	for i := range w.Program.Stage.Paths {
		if w.Program.Stage.Paths[i].Open {
			r.DrawRoute(w.Way(int32(i)), float64(r.clock)*0.008)
		}
	}
	r.drawAuras()
	r.drawLinks()
	r.effects.drawWarnedGround()
	r.drawOrbs()
	for i := range r.visible {
		e := &r.visible[i]
		figure := r.Figure(w.Row(e.id).Type, w.Identities.Get(e.id).Side)
		e.middle = e.size * figure.Offset.Y
		if e.body != e.feet {
			r.DrawPart(art.Shadow, color.NRGBA{}, e.feet, view.ScaleOf(w.Row(e.id))*max(r.Camera.Tile, 4), false, 0, draw.Fade(draw.White, 0.4))
		} else {
			r.DrawShadow(figure, e.feet, e.size)
		}
		r.drawAllegiance(*e)
	}
	for _, e := range r.visible {
		// Each entity begins its animation at a moment of its own, so a crowd is not in step.
		seconds := float64(r.clock)/sim.TicksPerSecond + 0.37*float64(e.id.Slot)
		figure := r.Figure(w.Row(e.id).Type, w.Identities.Get(e.id).Side).At(seconds)
		pose := r.pose(e.id, &figure)
		r.DrawFigure(figure, e.body, e.size, pose)
		r.drawBubble(e)
	}
	r.drawOverhead()
	if hidden {
		r.drawLighting(cover)
	}
	r.drawShots()
	for _, e := range r.visible {
		r.overheads.draw(e)
	}
}
