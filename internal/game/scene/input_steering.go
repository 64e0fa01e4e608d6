package scene

import (
	"cmp"
	"math"
	"slices"

	"github.com/towersmith/towersmith/internal/game/ecs"
	"github.com/towersmith/towersmith/internal/game/sim"
)

// steering is the state of the keys and the mouse button that are held. Before each
// tick, Steer sends the world whatever differs from its own Input. So there is at most
// one action of a kind in a tick, and a restart or a replay can't leave a key stuck.
type steering struct {
	*game
	// keys are the steering keys that are down. taps also holds those that were let
	// go before a tick saw them, and tapped says the same of the trigger.
	keys, taps      []string
	trigger, tapped bool
	// at is where the pointer last was over the field.
	at sim.Vec
	// Until the person has pointed, steered or fired, that is left to a script.
	hasPointed, steered, fired bool
	// moved is the clock's tick at which the pointer last moved.
	moved int64
}

var steeringKeys = map[string]sim.Vec{
	"A": {X: -1}, "D": {X: 1}, "W": {Y: -1}, "S": {Y: 1},
	"Left": {X: -1}, "Right": {X: 1}, "Up": {Y: -1}, "Down": {Y: 1},
}

// KeyDown starts holding a key, for steering. Give it to PressKey as well.
func (st *steering) KeyDown(key string) {
	if _, steers := steeringKeys[key]; !steers || slices.Contains(st.keys, key) {
		return
	}
	st.keys, st.steered = append(st.keys, key), true
	if st.running() {
		st.taps = append(st.taps, key)
	}
}

// KeyUp ends KeyDown.
func (st *steering) KeyUp(key string) {
	st.keys = slices.DeleteFunc(st.keys, func(held string) bool { return held == key })
}

// fireAt pulls the trigger of the weapons that the player aims.
func (st *steering) fireAt(at sim.Vec) {
	st.at, st.hasPointed, st.fired = rounded(at), true, true
	st.trigger, st.tapped = true, st.running()
}

// Release ends Press.
func (st *steering) Release() { st.trigger = false }

// ReleaseAll lets go of every key and the button. Call it when the window loses the focus, since it will
// not be told of their release.
func (st *steering) ReleaseAll() {
	st.keys, st.taps, st.trigger, st.tapped = nil, nil, false, false
}

// InputHeld reports whether the person is steering or firing.
func (st *steering) InputHeld() bool {
	return len(st.keys)+len(st.taps) > 0 && steers(st.world) || st.trigger || st.tapped
}

// Steer gives the world the keys and the pointer. Call it before each of its ticks.
func (st *steering) Steer() {
	w := st.world
	if way := st.direction(); st.steered && way != signs(w.Steer) && (way == sim.Vec{} || steers(st.world)) {
		st.act(sim.Action{Do: sim.Steer, To: way})
	}
	// A drag that began on the field aims on over the bars, and a little past the window.
	if at, onField := st.pointed(); onField || st.trigger && st.hovers(st.Screen.Inset(-st.width)) {
		st.at, st.hasPointed = rounded(at), true
	}
	fire, moved := st.trigger || st.tapped, st.hasPointed && (!w.Pointing || st.at != w.Pointer)
	switch {
	case st.fired && (fire != w.Firing || fire && moved):
		st.act(sim.Action{Do: sim.Aim, At: st.at, Fire: fire})
	case moved && st.pointerMatters():
		st.act(sim.Action{Do: sim.Point, At: st.at})
	}
	st.taps, st.tapped = st.taps[:0], false
}

func (st *steering) direction() (way sim.Vec) {
	// Two keys for one way count once, so that they don't outvote the opposite key.
	for _, step := range [...]sim.Vec{{X: -1}, {X: 1}, {Y: -1}, {Y: 1}} {
		goes := func(key string) bool { return steeringKeys[key] == step }
		if slices.ContainsFunc(st.keys, goes) || slices.ContainsFunc(st.taps, goes) {
			way = way.Add(step)
		}
	}
	return way
}

func signs(v sim.Vec) sim.Vec {
	return sim.Vec{X: float64(cmp.Compare(v.X, 0)), Y: float64(cmp.Compare(v.Y, 0))}
}

// rounded snaps a point to a grid, so that tiny moves of the pointer are not recorded as actions.
func rounded(v sim.Vec) sim.Vec {
	const grain = 16
	return sim.Vec{X: math.Round(v.X*grain) / grain, Y: math.Round(v.Y*grain) / grain}
}

// pointerMatters reports whether the next tick could tell the pointer's real
// place from the one that the world knows.
func (st *steering) pointerMatters() bool {
	w := st.world
	// A rule may fire a weapon that the player aims, with the button up.
	ruled := func(id ecs.ID) bool {
		return hasManualWeapon(w.Row(id)) && w.Row(id).Components().Get("rules").Exists()
	}
	if slices.ContainsFunc(w.WeaponStates.IDs(), ruled) {
		return true
	}
	if !st.gathers() {
		return false
	}
	reach := w.Player.PickupRange + 1 // an enemy may take a step before it drops its orb
	near := func(id ecs.ID) bool {
		at := *w.Positions.Get(id)
		return at.Within(st.at, reach) || w.Pointing && at.Within(w.Pointer, reach)
	}
	return slices.ContainsFunc(w.Orbs.IDs(), func(id ecs.ID) bool { return w.Orbs.Get(id).Speed > 0 || near(id) }) ||
		slices.ContainsFunc(w.Identities.IDs(), func(id ecs.ID) bool {
			return (w.Identities.Get(id).Side == sim.Enemy || w.Row(id).Pickup != nil) && near(id)
		})
}
