package scene

import (
	"github.com/towersmith/towersmith/internal/format/sprite"
	"github.com/towersmith/towersmith/internal/game/draw"
	"github.com/towersmith/towersmith/internal/game/ecs"
	"github.com/towersmith/towersmith/internal/game/sim"
	"github.com/towersmith/towersmith/internal/game/view"
)

// states is what the scene remembers of an entity whose look has animations.
type states struct {
	// cued, attacked and struck are the clock's ticks at which those began, or 0. cue is the state that a rule played.
	cued, attacked, struck int64
	cue                    string
	// was is its place a tick ago, and stopped says that it is still there.
	was     sim.Vec
	stopped bool
	// last is its pose a tick ago, which it dies in.
	last view.Pose
}

// statesOf returns nil for a type that has no animations.
func (f *field) statesOf(id ecs.ID, t *sim.Type) *states {
	if t.Look == nil || !t.Look.Animated {
		return nil
	}
	p := f.animation(id)
	if p.states == nil {
		p.states = &states{last: view.AtRest}
	}
	return p.states
}

func secondsOf(ticks int64) float64 { return float64(ticks) / sim.TicksPerSecond }

// loopTime is the time of an entity's animations that loop. It goes by the game's tick, so that a moment looks the
// same after a rewind. Each entity begins at a moment of its own, so that a crowd is not in step.
func (f *field) loopTime(id ecs.ID) float64 {
	return secondsOf(f.world.Tick+f.overtime) + 0.37*float64(id.Slot)
}

// followStates notes whether an entity has moved in this tick, and how it stands.
func (f *field) followStates(id ecs.ID, st *states) {
	at := *f.world.Positions.Get(id)
	st.was, st.stopped = at, at == st.was
	f.turn(id, &st.last)
}

// addStates tells a pose what its entity is doing. Its Acts are good until the next call.
func (f *field) addStates(st *states, s *view.Pose) {
	s.Moving, s.Acts = s.Underway && !st.stopped, f.acts[:0]
	add := func(state string, began int64) {
		if began > 0 {
			s.Acts = append(s.Acts, view.Act{State: state, Age: secondsOf(f.clock - began)})
		}
	}
	add(st.cue, st.cued)
	add(sprite.Attack, st.attacked)
	add(sprite.Hurt, st.struck)
}

// takeStateEvent begins the state that an event calls for, if any.
func (f *field) takeStateEvent(e sim.Event) {
	if e.Type == nil || !f.world.Identities.Has(e.Entity) {
		return
	}
	st := f.statesOf(e.Entity, e.Type)
	if st == nil {
		return
	}
	// What is set off again and again plays to its end each time, or only its first frame would be seen.
	begin := func(began *int64, state string, rest int64) {
		if *began == 0 || f.clock-*began >= sim.TickAt(f.Rig(e.Type, e.Side).Seconds(state))+rest {
			*began = f.clock
		}
	}
	switch e.Kind {
	case sim.Fired, sim.Zapped, sim.Arced, sim.Beamed, sim.Sprayed, sim.Sprung:
		if f.clock-st.attacked >= quickestAttack {
			st.attacked = 0
		}
		begin(&st.attacked, sprite.Attack, 0)
	case sim.Hurt, sim.Crit:
		begin(&st.struck, sprite.Hurt, flashRest)
	case sim.Cued:
		if state, _ := sprite.SplitDirection(e.Cue.Animation); state != "" {
			if state != st.cue {
				st.cue, st.cued = state, 0
			}
			begin(&st.cued, state, 0)
		}
	default:
	}
}

// quickestAttack is the fewest ticks after which a shot cuts the last one's animation short.
const quickestAttack = 18

// A corpse is an entity that has gone, and plays out its death.
type corpse struct {
	span
	// Its type is kept, and not its rig, so that an edit of its art shows.
	t        *sim.Type
	side     sim.Side
	at       sim.Vec
	size     float32
	altitude float32
	pose     view.Pose
}

const (
	maxCorpses = 300
	// corpseFade is the ticks over which the last frame fades away.
	corpseFade = 15
)

// leaveCorpse begins an entity's death, and reports whether its look has one.
func (f *field) leaveCorpse(e sim.Event) bool {
	st := f.statesOf(e.Entity, e.Type)
	if st == nil || e.Kind == sim.Sold {
		return false
	}
	seconds, p := f.Rig(e.Type, e.Side).Seconds(sprite.Die), f.animation(e.Entity)
	if seconds == 0 {
		return false
	}
	c := corpse{span: span{f.clock, sim.TickAt(seconds) + corpseFade}, t: e.Type, side: e.Side, at: e.At.Add(p.aside), size: p.size, pose: st.last}
	if c.pose.Recoil = 0; e.Type.Flies() {
		c.altitude = flyingHeight
	}
	if len(f.corpses) >= maxCorpses {
		f.corpses = f.corpses[:copy(f.corpses, f.corpses[1:])]
	}
	f.corpses = append(f.corpses, c)
	return true
}

// corpsePose is pose for a corpse.
func (f *field) corpsePose(c *corpse) view.Pose {
	s, age := c.pose, f.clock-c.born
	s.Acts = append(f.acts[:0], view.Act{State: sprite.Die, Age: secondsOf(age)})
	s.Colour = draw.Fade(draw.White, min(float32(c.life-age)/corpseFade, 1))
	return s
}
