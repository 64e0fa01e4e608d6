package scene

import (
	"math"

	"github.com/towersmith/towersmith/internal/draw"
	"github.com/towersmith/towersmith/internal/ecs"
	"github.com/towersmith/towersmith/internal/sim"
)

// A pose is what the scene remembers of one entity, and the rules don't need.
type pose struct {
	id       ecs.ID
	aim      float32
	mirrored bool
	// fired and hurt are the clock's ticks at which those effects end.
	fired, hurt int64
}

const (
	recoilTicks = 9
	flashTicks  = 5
	// turnRate is in radians a tick.
	turnRate = 0.25
)

func (f *Field) pose(id ecs.ID) *pose {
	for int(id.Slot) >= len(f.poses) {
		f.poses = append(f.poses, pose{})
	}
	p := &f.poses[id.Slot]
	if p.id != id {
		*p = pose{id: id, aim: atRest.aim}
	}
	return p
}

func angleOf(v sim.Vec) float32 { return float32(math.Atan2(v.Y, v.X)) }

// turn swings each turret after the last thing that it fired at.
func (f *Field) turn() {
	w := f.world
	for _, id := range w.Guns.IDs() {
		target := w.Guns.Get(id)[0].Target
		if !w.Entities.Alive(target) {
			continue
		}
		if at, to := *w.Positions.Get(id), *w.Positions.Get(target); at.Within(to, w.Row(id).Reach()) {
			p := f.pose(id)
			off := float32(math.Remainder(float64(angleOf(to.Sub(at))-p.aim), 2*math.Pi))
			p.aim += min(max(off, -turnRate), turnRate)
			p.mirrored = to.X < at.X
		}
	}
}

func (f *Field) stance(id ecs.ID) stance {
	w, p := f.world, f.pose(id)
	s := stance{aim: p.aim, heading: p.aim, recoil: float32(max(p.fired-f.clock, 0)) / recoilTicks, colour: draw.White}
	if p.hurt > f.clock {
		s.colour = draw.RGB(0xff9088)
	}
	if w.Routes.Has(id) {
		route := w.Routes.Get(id)
		points := w.Program.Stage.Paths[route.Path].Points
		way := points[min(int(route.Segment)+1, len(points)-1)].Sub(points[route.Segment])
		if s.heading = angleOf(way); way.X != 0 {
			p.mirrored = way.X < 0
		}
		if _, airborne := w.Airborne(id); !airborne {
			s.sway = 0.11 * float32(math.Sin(route.Distance*7))
		}
	}
	s.leftwards = p.mirrored
	return s
}
