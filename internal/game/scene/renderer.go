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
	r.corpses, r.overtime, r.ticked = r.corpses[:0], 0, world.Tick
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
	if r.ticked == r.world.Tick {
		r.overtime++
	}
	r.ticked = r.world.Tick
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
		if st := r.statesOf(id, row.Type); st != nil {
			r.followStates(id, st)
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
	for _, depth := range r.depths {
		r.drawUnderfoot(r.shownAt(depth))
	}
	for _, depth := range r.depths {
		e := r.shownAt(depth)
		if e.prop != nil {
			r.DrawProp(*e.prop, draw.White)
			continue
		}
		pose := r.poseOf(e)
		r.DrawRig(e.rig, e.body, e.size, &pose)
		if e.corpse == nil {
			r.drawBubble(*e)
		}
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

func (r *renderer) poseOf(e *shown) view.Pose {
	if e.corpse != nil {
		return r.corpsePose(e.corpse)
	}
	return r.pose(e.id, e.rig)
}

// drawUnderfoot draws what lies on the ground under an entity.
func (r *renderer) drawUnderfoot(e *shown) {
	switch {
	case e.prop != nil:
		return
	case len(e.rig.Ground) > 0:
		pose := r.poseOf(e)
		r.DrawShadow(e.rig, e.feet, e.size, &pose)
	case e.corpse != nil:
	case e.body != e.feet:
		r.DrawPart(art.Shadow, color.NRGBA{}, e.feet, view.ScaleOf(r.world.Row(e.id))*max(r.Camera.Tile, 4), false, 0, draw.Fade(draw.White, 0.4))
	default:
		r.DrawShadow(e.rig, e.feet, e.size, &view.AtRest)
	}
	if e.corpse == nil {
		r.drawAllegiance(*e)
	}
}
