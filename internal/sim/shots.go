package sim

import (
	"slices"

	"github.com/towersmith/towersmith/internal/ecs"
)

// shotLife is the most ticks that a shot flies for.
const shotLife = 60 * TicksPerSecond

// A Shot carries all its numbers from the moment of firing, so nothing that
// befalls its tower changes it.
type Shot struct {
	Hit
	Side          Side
	Splash, Speed float64
	Target        ecs.ID
	// Aim is where the target is, or last was.
	Aim     Vec
	Expires int64
}

func fly(w *World) {
	for _, id := range w.Shots.IDs() {
		shot, at := w.Shots.Get(id), w.Positions.Get(id)
		if w.Vitals.Has(shot.Target) {
			shot.Aim = *w.Positions.Get(shot.Target)
		}
		way, step := shot.Aim.Sub(*at), float64(shot.Speed*tickTime)
		switch gap := way.Len(); {
		case gap <= step+slack:
			w.land(shot)
			w.Entities.Destroy(id)
		case w.Tick+1 >= shot.Expires:
			w.Entities.Destroy(id)
		default:
			*at = at.Add(way.Scale(step / gap))
		}
	}
}

// land hits a shot's target, or with splash all that are near its aim.
func (w *World) land(shot *Shot) {
	if shot.Splash == 0 {
		if w.hurtable(shot.Target) {
			w.hurt(shot.Target, shot.Hit)
		}
		return
	}
	w.record(Event{Kind: Blasted, Type: shot.By, Side: shot.Side, At: shot.Aim, Amount: shot.Splash})
	foes := &w.targets[shot.Side.other()]
	w.found = foes.near(w.found[:0], shot.Aim, shot.Splash)
	w.searched += len(w.found)
	slices.Sort(w.found)
	for _, i := range w.found {
		if victim := foes.entries[i].id; w.hurtable(victim) {
			w.hurt(victim, shot.Hit)
		}
	}
}
