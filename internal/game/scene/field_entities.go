package scene

import (
	"cmp"
	"image/color"
	"math"
	"slices"

	"github.com/towersmith/towersmith/internal/game/art"
	"github.com/towersmith/towersmith/internal/game/draw"
	"github.com/towersmith/towersmith/internal/game/ecs"
	"github.com/towersmith/towersmith/internal/game/sim"
	"github.com/towersmith/towersmith/internal/game/view"
)

// A shown is an entity that is on screen, or with no id a corpse or a tall prop.
type shown struct {
	id     ecs.ID
	rig    *view.Rig
	corpse *corpse
	prop   *sim.Prop
	// feet is its place on the ground, and body where its pivot is drawn.
	feet, body draw.Point
	size       float32
	layer      layer
}

// middle returns the middle of its body's picture.
func (e *shown) middle() draw.Point { return e.body.Plus(0, e.size*e.rig.Body.Offset.Y) }

// A layer is drawn over all of the one below.
type layer uint8

const (
	floorLayer layer = iota
	standingLayer
	airLayer
)

func (f *field) findVisible() {
	w := f.world
	f.visible, f.unsorted, f.depths = f.visible[:0], f.unsorted[:0], f.depths[:0]
	for _, id := range w.Identities.IDs() {
		row := w.Row(id)
		if row.Unseen {
			continue
		}
		e := shown{id: id, rig: f.Rig(row.Type, w.Identities.Get(id).Side), feet: f.Camera.Pixel(f.groundPoint(id)), size: view.ScaleOf(row) * max(f.Camera.Tile, 4), layer: standingLayer}
		e.body = e.feet.Plus(0, -float32(f.altitude(id))*f.Camera.Tile)
		if share, airborne := w.Airborne(id); airborne {
			// On a road that runs up the screen, only its size tells a jump from a sprint. Each size is a bitmap.
			e.size *= 1 + 0.08*draw.Round(float32(12*share*(1-share)))
			e.layer = airLayer
		} else if row.Flies() || view.IsMissile(row.Type) {
			e.layer = airLayer
		} else if len(row.Traps) > 0 {
			e.layer = floorLayer
		}
		f.keepIfSeen(&e)
	}
	for i := range f.corpses {
		c := &f.corpses[i]
		e := shown{rig: f.Rig(c.t, c.side), corpse: c, feet: f.Camera.Pixel(c.at), size: c.size * max(f.Camera.Tile, 4), layer: standingLayer}
		if e.body = e.feet.Plus(0, -c.altitude*f.Camera.Tile); c.altitude > 0 || view.IsMissile(c.t) {
			e.layer = airLayer
		}
		f.keepIfSeen(&e)
	}
	for i := range w.Program.Stage.Scenery {
		if prop := &w.Program.Stage.Scenery[i]; view.Stands(&w.Program.Stage, prop) {
			if e := (shown{prop: prop, feet: f.Camera.Pixel(prop.At), size: float32(prop.Scale) * f.Camera.Tile, layer: standingLayer}); f.InView(e.feet, e.size) {
				f.keep(&e, f.PropFoot(prop))
			}
		}
	}
	slices.Sort(f.depths) // plain numbers sort ten times as fast as the entities would
	for _, depth := range f.depths {
		if e := f.shownAt(depth); e.id != (ecs.ID{}) {
			f.visible = append(f.visible, *e)
		}
	}
}

func (f *field) shownAt(depth uint64) *shown { return &f.unsorted[depth&(1<<indexBits-1)] }

func (f *field) keepIfSeen(e *shown) {
	if area := f.Screen.Inset(-e.size * e.rig.Reach); e.size >= 1 && (area.Holds(e.body) || area.Holds(e.feet)) {
		f.keep(e, e.rig.Foot)
	}
}

// keep takes the share of its size by which its foot lies below its place.
func (f *field) keep(e *shown, foot float32) {
	f.depths = append(f.depths, e.depth(foot)|uint64(len(f.unsorted)))
	f.unsorted = append(f.unsorted, *e)
}

// indexBits is the room in a depth for an index, which keeps the older of two behind.
const indexBits = 24

// depth is greater for what stands in front: on a higher layer, or with its feet lower on screen.
func (e *shown) depth(foot float32) uint64 {
	y := math.Float32bits(e.feet.Y + e.size*foot)
	if y>>31 == 0 { // so that the bits order as the numbers do
		y |= 1 << 31
	} else {
		y = ^y
	}
	return (uint64(e.layer)<<32 | uint64(y)) << indexBits
}

// drawBubble wraps an entity in its outermost shield, which lights up at a hit.
func (f *field) drawBubble(e shown) {
	w := f.world
	if w.ShieldLeft(e.id) <= 0 {
		return
	}
	colour := extraColor
	if !w.Vitals.Has(e.id) || w.Vitals.Get(e.id).ExtraShield <= 0 {
		i := slices.IndexFunc(w.Charges.Get(e.id), func(c sim.Charge) bool { return c.Now > 0 })
		colour = colorOr(w.Row(e.id).Shields[i].Color, bubbleColor)
	}
	if f.animation(e.id).absorbed > f.clock {
		colour = draw.Shade(colour, 0.8)
	} else {
		colour = draw.Fade(colour, 0.8)
	}
	f.DrawPart(art.Bubble, color.NRGBA{}, e.middle(), e.size*1.12, false, 0, colour)
}

// orbLook returns the colour and the size, in tiles, of an orb that is worth some XP.
func orbLook(xp float64) (colour color.NRGBA, size float32) {
	switch {
	case xp < 3:
		return draw.RGB(0x00b894), 0.46
	case xp < 10:
		return draw.RGB(0x1f6bff), 0.56
	case xp < 40:
		return draw.RGB(0xb02cff), 0.68
	}
	return draw.RGB(0xff9d00), 0.84
}

// orbPlace returns where an orb is drawn. Many drop on one spot, so each lies a little off its own.
func (f *field) orbPlace(id ecs.ID) draw.Point {
	at := view.Jitter(int(id.Slot), 0, *f.world.Positions.Get(id), 0.4/(1+f.world.Orbs.Get(id).Speed/4))
	return f.Camera.Pixel(at.Add(sim.Vec{Y: 0.04 * f.bob(id)}))
}

func (f *field) drawOrbs() {
	usual, own := f.Sprite("orb").Body, f.Sprite(f.Project.Settings().Value().Get("orb").Text())
	for _, id := range f.world.Orbs.IDs() {
		if at := f.orbPlace(id); f.InView(at, f.Camera.Tile) {
			colour, size := orbLook(f.world.Orbs.Get(id).XP)
			if size = max(size*f.Camera.Tile, 5); own.Body.Exists() {
				f.DrawFigure(own.At(f.loopTime(id)), at, size, 0, draw.White)
			} else {
				f.DrawPart(usual, colour, at, size, false, 0, draw.White)
			}
		}
	}
}

// maxAuraRings is how many are drawn. More would only hide the ground.
const maxAuraRings = 40

// drawAuras rings each aura faintly, with a wave that runs out to its edge now and then.
func (f *field) drawAuras() {
	rings, tile := 0, f.Camera.Tile
	for _, id := range f.world.Identities.IDs() {
		row := f.world.Row(id)
		for i := range row.Auras {
			centre, radius := f.Camera.Pixel(*f.world.Positions.Get(id)), float32(row.Get(row.Auras[i].Range))*tile
			if row.Unseen || radius < 1 || rings >= maxAuraRings || !f.InView(centre, radius) {
				continue
			}
			rings++
			colour := view.AuraColor(&row.Auras[i])
			f.Frame.Ring(centre, radius+1, 1, draw.Fade(draw.Ink, 0.14)) // for pale ground
			f.Frame.Ring(centre, radius, max(tile*0.045, 1), draw.Fade(colour, 0.38))
			if done := float32((f.clock+37*int64(id.Slot))%150) / 70; done < 1 {
				f.Frame.Ring(centre, radius*easeOut(done), max(tile*0.07, 1), draw.Fade(colour, 0.3*(1-done)))
			}
		}
	}
}

// maxLinks is how many are drawn, since a dense network has more than can be told apart.
const maxLinks = 2000

// drawLinks draws each as a line that glows, under the entities that it joins.
func (f *field) drawLinks() {
	drawn, width := 0, max(f.Camera.Tile*0.06, 1)
	f.world.EachLink(func(from, to sim.Vec, colour string) {
		a, b, reach := f.Camera.Pixel(from), f.Camera.Pixel(to), float32(to.Sub(from).Len())*f.Camera.Tile
		if drawn < maxLinks && f.InView(a, reach) && f.canFill(reach, 3*width) {
			drawn++
			f.Frame.Line(a, b, 3*width, draw.Fade(colorOr(colour, bubbleColor), 0.25))
			f.Frame.Line(a, b, width, colorOr(colour, bubbleColor))
		}
	})
}

// drawAllegiance rings one that has changed side in that side's colour, since its sprite may not tell.
func (f *field) drawAllegiance(e shown) {
	if identity := f.world.Identities.Get(e.id); identity.Turned {
		f.Frame.Ring(e.feet, e.size*0.5, max(f.Camera.Tile*0.08, 1.5), healthColors[identity.Side])
	}
}

// shotSpan is about the share of its picture that a sprite's own shot fills.
const shotSpan = 0.28

func (f *field) drawShots() {
	w, tile := f.world, f.Camera.Tile
	for _, id := range w.Shots.IDs() {
		shot, at := w.Shots.Get(id), *w.Positions.Get(id)
		centre, way, size := f.Camera.Pixel(at), shot.Aim.Sub(at), max(tile*1.2, 6)
		if !f.InView(centre, tile*float32(4+shot.Radius)) {
			continue
		}
		rig := f.Rig(w.Shooter(id), shot.Side)
		if rig.Muzzle != nil {
			centre = f.Camera.Pixel(at.Add(f.leavingMuzzle(rig, shot, at)))
		}
		colour, own := w.ShotLook(id)
		part, tint := rig.Body.Shot, colorOr(colour, rig.Body.Tint)
		if own != nil {
			if shot.Kind == sim.Mortar {
				centre, way = f.drawShellArc(shot, centre, cmp.Or(tint, draw.White))
			}
			if size = float32(own.Size) * tile; f.canFill(size, size) {
				f.DrawShot(own, centre, size, angleOf(way), secondsOf(w.Tick-shot.Fired), draw.White)
			}
			continue
		}
		if !part.Exists() {
			part, tint = art.PlainShot, cmp.Or(tint, art.SideColor(shot.Side == sim.Enemy))
		}
		switch shot.Kind {
		case sim.Mortar:
			centre, way = f.drawShellArc(shot, centre, cmp.Or(tint, draw.White))
			size *= 1.25
		case sim.Straight:
			size = max(2*float32(shot.Radius)*tile, 3)
			if !f.canFill(4*size, 4*size) { // a picture costs more than a fill, and may be larger
				f.Frame.Ring(centre, size/2, 2, cmp.Or(tint, draw.White))
				continue
			}
			if part == art.PlainShot {
				tail, _ := at.Approach(shot.From, min(shot.Speed*0.04, 0.7))
				f.Frame.Line(centre.Plus(float32(tail.X-at.X)*tile, float32(tail.Y-at.Y)*tile), centre, size*0.6, draw.Fade(tint, 0.35))
				part = f.Sprite("disc").Body
			} else {
				size = max(size/shotSpan, 6)
			}
		default:
		}
		f.DrawPart(part, tint, centre, size, false, angleOf(way), draw.White)
	}
}

// leavingMuzzle returns how far from its true place a shot is drawn, so that it leaves the muzzle and still ends on its target.
func (f *field) leavingMuzzle(rig *view.Rig, shot *sim.Shot, at sim.Vec) sim.Vec {
	gone, left := at.Sub(shot.From).Len(), shot.Aim.Sub(at).Len()
	if left == 0 {
		return sim.Vec{}
	}
	offset, _ := f.muzzle(rig, shot.Source, shot.Aim.Sub(shot.From))
	return offset.Scale(left / (gone + left))
}

// muzzle returns where an entity, which may have gone, fires from in some way, from its place. It has none unless its look says so.
func (f *field) muzzle(rig *view.Rig, id ecs.ID, way sim.Vec) (offset sim.Vec, has bool) {
	if rig.Muzzle == nil {
		return offset, false
	}
	s, size, lift := view.Pose{}, float32(1), sim.Vec{}
	if f.world.Identities.Has(id) {
		f.turn(id, &s)
		size, lift = view.ScaleOf(f.world.Row(id)), f.groundPoint(id).Sub(*f.world.Positions.Get(id)).Sub(sim.Vec{Y: f.altitude(id)})
	}
	if s.Aim, s.Leftwards = angleOf(way), way.X < 0; !s.Underway {
		s.Heading = s.Aim
	}
	offset, has = rig.MuzzleAt(size, &s)
	return offset.Add(lift), has
}

// drawShellArc draws a shell's shadow and marks where it will land. It returns the
// shell's place in the air, and the way that it goes there.
func (f *field) drawShellArc(shot *sim.Shot, ground draw.Point, colour color.NRGBA) (draw.Point, sim.Vec) {
	tile, way := f.Camera.Tile, shot.Aim.Sub(shot.From)
	done, peak := flight(f.world, shot)
	f.Frame.Ring(f.Camera.Pixel(shot.Aim), max(float32(shot.Splash), 0.2)*tile, max(tile*0.04, 1), draw.Fade(colour, 0.45*float32(done)))
	f.Frame.Line(ground.Plus(-tile*0.07, 0), ground.Plus(tile*0.07, 0), tile*0.14, draw.Fade(draw.Ink, 0.35))
	return ground.Plus(0, -float32(4*done*(1-done)*peak)*tile), way.Sub(sim.Vec{Y: 4 * (1 - 2*done) * peak})
}

// flight returns the share of its way that a shell has gone, and the height of its arc in tiles.
func flight(w *sim.World, shot *sim.Shot) (done, peak float64) {
	done = min(float64(w.Tick-1-shot.Fired)/float64(max(shot.Lands-shot.Fired, 1)), 1)
	return done, min(max(shot.Aim.Sub(shot.From).Len()*0.4, 1), 3)
}
