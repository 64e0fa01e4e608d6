package scene

import (
	"cmp"
	"math"
	"slices"

	"github.com/towersmith/towersmith/internal/game/draw"
	"github.com/towersmith/towersmith/internal/game/ecs"
	"github.com/towersmith/towersmith/internal/game/sim"
	"github.com/towersmith/towersmith/internal/game/view"
)

// hands is how the person's keys and mouse stand. Before each tick, Steer sends
// the world whatever differs from its own Input. So there is at most one action
// of a kind in a tick, and a restart or a replay can't leave a key stuck.
type hands struct {
	// keys are the steering keys that are down. taps also holds those that were let
	// go before a tick saw them, and tapped says the same of the trigger.
	keys, taps      []string
	trigger, tapped bool
	// at is where the pointer last was over the field.
	at sim.Vec
	// Until the person has pointed, steered or fired, that is left to a script.
	pointed, steered, fired bool
	// moved is the clock's tick at which the pointer last did.
	moved int64
}

var steeringKeys = map[string]sim.Vec{
	"A": {X: -1}, "D": {X: 1}, "W": {Y: -1}, "S": {Y: 1},
	"Left": {X: -1}, "Right": {X: 1}, "Up": {Y: -1}, "Down": {Y: 1},
}

// KeyDown tells of a key that is held from now on, which only steering heeds.
// Give it to PressKey as well.
func (s *Scene) KeyDown(key string) {
	h := &s.hands
	if _, steers := steeringKeys[key]; !steers || slices.Contains(h.keys, key) {
		return
	}
	h.keys, h.steered = append(h.keys, key), true
	if s.running() {
		h.taps = append(h.taps, key)
	}
}

// KeyUp ends KeyDown.
func (s *Scene) KeyUp(key string) {
	s.hands.keys = slices.DeleteFunc(s.hands.keys, func(held string) bool { return held == key })
}

// Release ends Press.
func (s *Scene) Release() { s.hands.trigger = false }

// ReleaseAll lets go of every key and the button, whose own ends a window
// without the focus will never hear of.
func (s *Scene) ReleaseAll() {
	h := &s.hands
	h.keys, h.taps, h.trigger, h.tapped = nil, nil, false, false
}

// HandsBusy reports whether the person is steering or firing.
func (s *Scene) HandsBusy() bool {
	h := &s.hands
	return len(h.keys)+len(h.taps) > 0 && s.steers() || h.trigger || h.tapped
}

func (s *Scene) running() bool { return !s.controls.Paused() && !s.choosing() && !s.world.Over() }

// Steer gives the world the keys and the pointer. Call it before each of its ticks.
func (s *Scene) Steer() {
	h, w := &s.hands, s.world
	if way := h.direction(); h.steered && way != signs(w.Steer) && (way == sim.Vec{} || s.steers()) {
		s.act(sim.Action{Do: sim.Steer, To: way})
	}
	// A drag that began on the field aims on over the bars, and a little past the window.
	if at, onField := s.pointed(); onField || h.trigger && s.hovers(s.Screen.Inset(-s.width)) {
		h.at, h.pointed = rounded(at), true
	}
	fire, moved := h.trigger || h.tapped, h.pointed && (!w.Pointing || h.at != w.Pointer)
	switch {
	case h.fired && (fire != w.Firing || fire && moved):
		s.act(sim.Action{Do: sim.Aim, At: h.at, Fire: fire})
	case moved && s.pointerMatters():
		s.act(sim.Action{Do: sim.Point, At: h.at})
	}
	h.taps, h.tapped = h.taps[:0], false
}

func (h *hands) direction() (way sim.Vec) {
	// Two keys for one way count once, so that they don't outvote the opposite key.
	for _, step := range [...]sim.Vec{{X: -1}, {X: 1}, {Y: -1}, {Y: 1}} {
		goes := func(key string) bool { return steeringKeys[key] == step }
		if slices.ContainsFunc(h.keys, goes) || slices.ContainsFunc(h.taps, goes) {
			way = way.Add(step)
		}
	}
	return way
}

func signs(v sim.Vec) sim.Vec {
	return sim.Vec{X: float64(cmp.Compare(v.X, 0)), Y: float64(cmp.Compare(v.Y, 0))}
}

// rounded keeps a trembling hand out of the record.
func rounded(v sim.Vec) sim.Vec {
	const grain = 16
	return sim.Vec{X: math.Round(v.X*grain) / grain, Y: math.Round(v.Y*grain) / grain}
}

// pointerMatters reports whether the next tick could tell the pointer's real
// place from the one that the world knows.
func (s *Scene) pointerMatters() bool {
	w := s.world
	// A rule may fire a weapon that the player aims, with the button up.
	ruled := func(id ecs.ID) bool {
		row := w.Row(id)
		return slices.ContainsFunc(row.Weapons, func(x sim.Weapon) bool { return x.Manual }) && row.Components().Get("rules").Exists()
	}
	if slices.ContainsFunc(w.Guns.IDs(), ruled) {
		return true
	}
	if !s.gathers() {
		return false
	}
	reach := w.Player.PickupRange + 1 // an enemy may take a step before it drops its orb
	near := func(id ecs.ID) bool {
		at := *w.Positions.Get(id)
		return at.Within(s.hands.at, reach) || w.Pointing && at.Within(w.Pointer, reach)
	}
	return slices.ContainsFunc(w.Orbs.IDs(), func(id ecs.ID) bool { return w.Orbs.Get(id).Speed > 0 || near(id) }) ||
		slices.ContainsFunc(w.Identities.IDs(), func(id ecs.ID) bool {
			return (w.Identities.Get(id).Side == sim.Enemy || w.Row(id).Pickup != nil) && near(id)
		})
}

// followHero keeps what the player steers in a view that has been zoomed in.
func (s *Scene) followHero() {
	if s.zoom <= 1 || s.Camera.Tile == 0 {
		return
	}
	if id, found := s.steered(); found {
		at, slack := *s.world.Positions.Get(id), float64(min(s.area.W, s.area.H)/s.Camera.Tile)/5
		s.focus = sim.Vec{X: min(max(s.focus.X, at.X-slack), at.X+slack), Y: min(max(s.focus.Y, at.Y-slack), at.Y+slack)}
	}
}

// drawReach shows what the pointer does: the sights of a weapon, and how far it draws orbs in.
func (s *Scene) drawReach() {
	if _, onField := s.pointed(); !onField || s.holding || s.moving {
		return
	}
	if s.gathers() && len(s.world.Orbs.IDs()) > 0 {
		s.Frame.Ring(s.pointer, float32(s.world.Player.PickupRange)*s.Camera.Tile, max(1.5*s.unit, 1), draw.Fade(xpColor, 0.55))
	}
	if s.aims() {
		s.Frame.Ring(s.pointer, 10*s.unit, 4*s.unit, draw.Fade(view.Ink, 0.6))
		s.Frame.Ring(s.pointer, 9*s.unit, 2*s.unit, draw.White)
		s.Frame.Disc(s.pointer, 1.5*s.unit, draw.White)
	}
}
