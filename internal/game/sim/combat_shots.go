package sim

import (
	"cmp"

	"github.com/towersmith/towersmith/internal/game/ecs"
)

// shotLife is the most ticks that a shot flies for.
const shotLife = 60 * TicksPerSecond

// A Shot carries all its numbers from the moment of firing, so nothing that
// befalls its tower changes it.
type Shot struct {
	Hit
	// Kind is Projectile, Mortar or Straight.
	Kind          DeliveryKind
	Side          Side
	Splash, Speed float64
	Target        ecs.ID
	// From is where it was fired, and Aim where the target is, or last was.
	From, Aim Vec
	// A Mortar's shell Lands at a tick.
	Fired, Lands int64
	// Radius and Hits are a Straight shot's size, and the victims that it has left.
	Radius, Hits float64
}

// Shooter returns the type that fired a shot.
func (w *World) Shooter(shot ecs.ID) *Type { return w.hitSpecOf[shot.Slot].attacker }

// ShotColor returns the colour of the weapon that fired a shot, which is empty for the usual one.
func (w *World) ShotColor(shot ecs.ID) string {
	s := w.hitSpecOf[shot.Slot]
	for i := range s.attacker.Weapons {
		if weapon := &s.attacker.Weapons[i]; &weapon.spec == s {
			return weapon.Color
		}
	}
	return ""
}

// loose fires a shot that takes time.
func loose(w *World, id ecs.ID, weapon *Weapon, b *preparedHit, at aim) {
	row := w.Row(id)
	shot := Shot{Hit: b.Hit, Kind: weapon.Kind, Side: w.Identities.Get(id).Side, Splash: row.Get(weapon.Splash), From: *w.Positions.Get(id), Aim: at.at, Fired: w.Tick}
	switch weapon.Kind {
	case Mortar:
		// A card or a modifier may have left it no splash.
		shot.Lands, shot.Splash = w.Tick+TickAt(row.Get(weapon.FlightTime)), cmp.Or(shot.Splash, defaultRadius)
	case Straight:
		shot.Speed, shot.Radius, shot.Hits = row.Get(weapon.Speed), row.Get(weapon.Radius), row.Get(weapon.Hits)
	default:
		shot.Speed, shot.Target = row.Get(weapon.Speed), at.target
	}
	if flying, ok := allocateEntity(w, row.Type, shot.From); ok {
		w.Shots.Set(flying, shot)
		storeHit(w, flying, b)
	}
}

// storeHit keeps with an entity the parts of a blow that its Hit lacks, and carried puts them together again.
func storeHit(w *World, id ecs.ID, b *preparedHit) {
	w.hitSpecOf[id.Slot] = b.spec
	w.doses.Replace(id, b.doses)
}

func storedHit(w *World, id ecs.ID, hit Hit) preparedHit {
	return preparedHit{hit, w.hitSpecOf[id.Slot], w.doses.Get(id)}
}

func fly(w *World) {
	for _, id := range w.Shots.IDs() {
		w.acting = w.Shooter(id)
		if w.Err != nil {
			return
		}
		shot, at := w.Shots.Get(id), w.Positions.Get(id)
		if w.Identities.Has(shot.Target) {
			shot.Aim = *w.Positions.Get(shot.Target)
		}
		var done bool
		switch from := *at; shot.Kind {
		case Mortar:
			if done = w.Tick >= shot.Lands; !done {
				*at = shot.From.Add(shot.Aim.Sub(shot.From).Scale(float64(w.Tick-shot.Fired) / float64(shot.Lands-shot.Fired)))
			}
		case Straight:
			*at, done = from.Approach(shot.Aim, float64(shot.Speed*tickTime))
			var walled bool
			*at, walled = w.Program.Stage.untilWall(from, *at)
			done = pierce(w, id, shot, from, *at) || done || walled
		default:
			*at, done = from.Approach(shot.Aim, float64(shot.Speed*tickTime))
		}
		if done && shot.Kind != Straight {
			b := storedHit(w, id, shot.Hit)
			hitOrSplash(w, &b, shot.Side, aim{shot.Target, shot.Aim}, shot.Splash)
		}
		if done || w.Tick+1 >= shot.Fired+shotLife {
			w.Entities.Destroy(id)
		}
	}
}

// pierce hits what a straight shot has met on a stretch, each once, and reports whether it is spent.
func pierce(w *World, id ecs.ID, shot *Shot, from, to Vec) bool {
	mark, b := len(w.stack), storedHit(w, id, shot.Hit)
	for _, victim := range pushTouched(w, &selector{who: foes}, id, shot.Side, from, to, shot.Radius) {
		if shot.Hits > 0 && victim != b.Spared && canHit(w, b.spec, victim) && countTouches(w, id, victim, 0, forever) > 0 {
			shot.Hits--
			hitOrSplash(w, &b, shot.Side, aimAt(w, victim), shot.Splash)
		}
	}
	w.stack = w.stack[:mark]
	return shot.Hits == 0
}
