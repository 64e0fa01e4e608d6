package scene

import (
	"image/color"
	"math"

	"github.com/towersmith/towersmith/internal/game/art"
	"github.com/towersmith/towersmith/internal/game/draw"
	"github.com/towersmith/towersmith/internal/game/ecs"
	"github.com/towersmith/towersmith/internal/game/sim"
	"github.com/towersmith/towersmith/internal/game/view"
)

// An animation is what the scene remembers of one entity, and the rules don't need.
type animation struct {
	id  ecs.ID
	aim float32
	// size is its scale when last seen, for the effects of its end.
	size                     float32
	mirrored, seen, airborne bool
	// aside sets it apart from others that appeared on its spot, from the clock's tick met on.
	aside sim.Vec
	met   int64
	// fired, hurt and absorbed are the clock's ticks at which those effects end.
	fired, hurt, absorbed int64
	// burned and healed come in many small parts, and are shown as one number now and then.
	burned, healed accumulator
	// states is nil unless its look has animations.
	states *states
}

const (
	recoilTicks = 9
	flashTicks  = 5
	// flashRest lies between two flashes, so that what is hit all the time keeps its colours.
	flashRest = 9
	// turnRate is in radians a tick.
	turnRate = 0.25
	// flyingHeight is in tiles. Shots go to a flyer's shadow, so it stays low.
	flyingHeight = 0.45
	// hurtShades is how many tints lie between full health and none. Each is a bitmap.
	hurtShades = 16
)

func (f *field) animation(id ecs.ID) *animation {
	for int(id.Slot) >= len(f.animations) {
		f.animations = append(f.animations, animation{})
	}
	p := &f.animations[id.Slot]
	if p.id != id {
		*p = animation{id: id, aim: view.AtRest.Aim, size: 1, hurt: -flashRest}
	}
	return p
}

func angleOf(v sim.Vec) float32 { return float32(math.Atan2(v.Y, v.X)) }

// A spawnCluster is the newcomers that have just appeared on one spot.
type spawnCluster struct {
	first ecs.ID
	count int
}

// spreadOut draws those that appear on one spot a little to its sides. They
// might go on as one for ever, and would look like one.
func (f *field) spreadOut(h *spawnCluster, id ecs.ID) {
	w := f.world
	if row := w.Row(id); view.IsMissile(row.Type) || row.Walker == nil && row.Pickup == nil && len(row.Traps) == 0 {
		return
	}
	if h.count == 0 || !w.Positions.Get(id).Within(*w.Positions.Get(h.first), 0.05) {
		*h = spawnCluster{id, 1}
		return
	}
	const goldenAngle = 137.5
	offset := func(n int) sim.Vec {
		return sim.Vec{X: 0.22 + 0.08*math.Sqrt(float64(n%13))}.Turned(25 + goldenAngle*float64(n))
	}
	f.animation(h.first).aside, f.animation(id).aside = offset(0), offset(h.count)
	h.count++
}

// groundPoint returns the point of the ground that an entity is drawn over.
func (f *field) groundPoint(id ecs.ID) sim.Vec {
	at, p := *f.world.Positions.Get(id), f.animation(id)
	if p.aside == (sim.Vec{}) {
		return at
	}
	return at.Add(p.aside.Scale(float64(easeOut(min(float32(f.clock-p.met+1)/10, 1)))))
}

// altitude returns how many tiles above its groundPoint an entity is drawn.
func (f *field) altitude(id ecs.ID) float64 {
	row, height := f.world.Row(id), 0.0
	if row.Flies() {
		height = flyingHeight + 0.06*f.bob(id)
	} else if row.Pickup != nil {
		height = 0.16 + 0.08*f.bob(id)
	}
	if share, airborne := f.world.Airborne(id); airborne {
		height += 4 * share * (1 - share) * row.Get(row.Jumper.Height)
	}
	return height
}

// bob swings between -1 and 1, for each entity in its own time.
func (f *field) bob(id ecs.ID) float64 { return math.Sin(float64(f.clock)*0.09 + float64(id.Slot)*1.7) }

// turnTurrets swings each turret after the last thing that it fired at, or after the pointer that aims it.
func (f *field) turnTurrets() {
	w := f.world
	for _, id := range w.WeaponStates.IDs() {
		row, at, to := w.Row(id), *w.Positions.Get(id), w.Pointer
		if !row.Weapons[0].Manual || !w.Pointing {
			target := w.WeaponStates.Get(id)[0].Target
			if !w.Entities.Alive(target) || !at.Within(*w.Positions.Get(target), row.Reach()) {
				continue
			}
			to = *w.Positions.Get(target)
		}
		p := f.animation(id)
		off := float32(math.Remainder(float64(angleOf(to.Sub(at))-p.aim), 2*math.Pi))
		p.aim += min(max(off, -turnRate), turnRate)
		p.mirrored = to.X < at.X
	}
}

// course returns the way that an entity goes, and how far it has come. The way is zero for one that never moves.
func (f *field) course(id ecs.ID) (way sim.Vec, come float64) {
	w := f.world
	way = w.Identities.Get(id).Facing
	switch {
	case w.Motions.Has(id) && w.Row(id).Steering.Kind == sim.Orbit: // it faces away from its centre
		return way.Turned(90), w.Motions.Get(id).Travelled
	case w.Motions.Has(id) && w.Motions.Get(id).From == *w.Positions.Get(id):
		return way, 0
	case w.Motions.Has(id):
		return way, w.Motions.Get(id).Travelled
	case !w.Routes.Has(id):
		return sim.Vec{}, 0
	}
	route := w.Routes.Get(id)
	if points := w.Program.Stage.Paths[route.Path].Points; !route.Free {
		way = points[min(int(route.Segment)+1, len(points)-1)].Sub(points[route.Segment])
	}
	if route.Back && !route.Free {
		way = way.Scale(-1)
	}
	return way, route.Distance
}

// pose returns how an entity stands and looks.
func (f *field) pose(id ecs.ID, rig *view.Rig) (s view.Pose) {
	f.turn(id, &s)
	if rig.Animated {
		f.addStates(f.statesOf(id, f.world.Row(id).Type), &s)
	}
	f.tint(id, rig.Body.Tint, &s)
	return s
}

// turn sets a pose to the way that an entity stands.
func (f *field) turn(id ecs.ID, s *view.Pose) {
	w, p, row := f.world, f.animation(id), f.world.Row(id)
	*s = view.Pose{Aim: p.aim, Heading: p.aim, Facing: p.aim, Recoil: float32(max(p.fired-f.clock, 0)) / recoilTicks, Colour: draw.White, Seconds: f.loopTime(id)}
	if p.aim == view.AtRest.Aim && p.fired == 0 {
		s.Facing = view.AtRest.Facing
	}
	if way, come := f.course(id); way != (sim.Vec{}) {
		// One that has stopped, or has just fired, looks at its target. One that goes nearly straight up or down doesn't flicker.
		fighting := len(row.Weapons) > 0 && (come == 0 || p.fired > 0 && f.clock < p.fired+20)
		s.Heading, s.Underway = angleOf(way), true
		if !fighting {
			s.Facing = s.Heading
		}
		if !fighting && math.Abs(way.X) > 0.15*math.Abs(way.Y) {
			p.mirrored = way.X < 0
		}
		if p.fired == 0 && row.Look != nil && len(row.Look.Parts) > 0 { // a turret looks ahead until it has a target
			p.aim, s.Aim = s.Heading, s.Heading
		}
		s.Sway = 0.11 * float32(math.Sin(come*7))
		if share, airborne := w.Airborne(id); airborne { // nose up, and then down
			s.Sway = float32(share-0.5) * 0.9
			if p.mirrored {
				s.Sway = -s.Sway
			}
		}
	}
	s.Leftwards = p.mirrored
}

// tint shows an entity's health, stealth, statuses and last hit, over its look's own tint. Of the washes, the later wins.
func (f *field) tint(id ecs.ID, own color.NRGBA, s *view.Pose) {
	w, row := f.world, f.world.Row(id)
	if row.Look != nil && row.Look.HurtTint != "" && w.Vitals.Has(id) {
		v, hurt := w.Vitals.Get(id), colorOr(row.Look.HurtTint, badColor)
		if lost := math.Round((1-max(v.Now/v.Max, 0))*hurtShades) / hurtShades; lost > 0 && own.A > 0 {
			s.Tint = art.ShadeInto(own, hurt, lost)
		} else {
			s.Wash = draw.Fade(hurt, 0.8*float32(lost))
		}
	}
	for _, a := range w.ActiveStatuses.Get(id) {
		if tint, tints := art.ParseColor(w.Program.Statuses[a.Status].Tint); tints {
			s.Wash = draw.Fade(tint, 0.55)
		}
	}
	if left := f.animation(id).hurt - f.clock; left > 2 {
		s.Wash = draw.Fade(draw.White, 0.85)
	} else if left > 0 {
		s.Wash = draw.Fade(draw.White, 0.45)
	}
	if row.Stealth != nil {
		s.Colour = draw.Fade(s.Colour, 0.42)
	}
}

// easeOut goes from 0 to 1, quickly at first.
func easeOut(done float32) float32 { return 1 - (1-done)*(1-done)*(1-done) }
