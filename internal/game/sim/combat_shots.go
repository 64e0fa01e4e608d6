package sim

import (
	"cmp"
	"math"

	"github.com/towersmith/towersmith/internal/game/ecs"
)

// shotLife is the most ticks that a shot flies for.
const shotLife = 60 * TicksPerSecond

// A Shot carries all its numbers from the moment of firing, so nothing that
// happens to its tower changes it.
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

// ShotLook returns the colour and the picture of the weapon that fired a shot, which are empty for the usual ones.
func (w *World) ShotLook(shot ecs.ID) (string, *Picture) {
	s := w.hitSpecOf[shot.Slot]
	for i := range s.attacker.Weapons {
		if weapon := &s.attacker.Weapons[i]; &weapon.spec == s {
			return weapon.Color, weapon.Shot
		}
	}
	return "", nil
}

func deliverProjectile(w *World, f firing) {
	releaseShot(w, &f, Shot{Aim: f.at, Target: f.target, Speed: f.row.Get(f.weapon.Speed), Splash: f.row.Get(f.weapon.Splash)})
}

func flyProjectile(w *World, id ecs.ID, shot *Shot) (arrived bool) {
	if w.Identities.Has(shot.Target) {
		shot.Aim = *w.Positions.Get(shot.Target)
	}
	at := w.Positions.Get(id)
	*at, arrived = at.Approach(shot.Aim, float64(shot.Speed*tickTime))
	if arrived {
		landShot(w, id, shot)
	}
	return arrived
}

func deliverMortar(w *World, f firing) {
	splash := cmp.Or(f.row.Get(f.weapon.Splash), defaultRadius) // a card or a modifier may have left it none
	releaseShot(w, &f, Shot{Aim: f.at, Lands: w.Tick + TickAt(f.row.Get(f.weapon.FlightTime)), Splash: splash})
}

func flyMortar(w *World, id ecs.ID, shot *Shot) bool {
	if w.Tick >= shot.Lands {
		landShot(w, id, shot)
		return true
	}
	*w.Positions.Get(id) = shot.From.Add(shot.Aim.Sub(shot.From).Scale(float64(w.Tick-shot.Fired) / float64(shot.Lands-shot.Fired)))
	return false
}

func deliverStraight(w *World, f firing) {
	row, weapon := f.row, f.weapon
	releaseShot(w, &f, Shot{Aim: f.end(), Speed: row.Get(weapon.Speed), Radius: row.Get(weapon.Radius), Hits: row.Get(weapon.Hits), Splash: row.Get(weapon.Splash)})
}

func flyStraight(w *World, id ecs.ID, shot *Shot) bool {
	from := *w.Positions.Get(id)
	to, arrived := from.Approach(shot.Aim, float64(shot.Speed*tickTime))
	to, walled := w.Program.Stage.untilWall(from, to)
	*w.Positions.Get(id) = to
	return pierce(w, id, shot, from, to) || arrived || walled
}

// releaseShot fills in what all shots have, and puts one into the game.
func releaseShot(w *World, f *firing, shot Shot) {
	emitShot(w, Fired, f.shooter, shot.Aim, f.weapon, 0)
	shot.Hit, shot.Kind, shot.Side, shot.From, shot.Fired = f.hit.Hit, f.weapon.Kind, f.side, f.from, w.Tick
	if id, ok := allocateEntity(w, f.row.Type, f.from); ok {
		w.Shots.Set(id, shot)
		storeHit(w, id, &f.hit)
	}
}

func landShot(w *World, id ecs.ID, shot *Shot) {
	hit := storedHit(w, id, shot.Hit)
	hitOrSplash(w, &hit, shot.Side, aim{shot.Target, shot.Aim}, shot.Splash)
}

// storeHit keeps with an entity the parts of a preparedHit that its Hit lacks, and storedHit puts them together again.
func storeHit(w *World, id ecs.ID, b *preparedHit) {
	w.hitSpecOf[id.Slot] = b.spec
	keepCause(w, lastingKey{id: id, what: itsBirth})
	w.doses.Replace(id, b.doses)
}

func storedHit(w *World, id ecs.ID, hit Hit) preparedHit {
	return preparedHit{hit, w.hitSpecOf[id.Slot], w.doses.Get(id), id, false}
}

// flights holds each delivery's fly by its kind, since a Shot is plain data, and can't point to it.
var flights = func() (byKind [math.MaxUint8 + 1]func(*World, ecs.ID, *Shot) bool) {
	for _, d := range deliveries {
		byKind[d.kind] = d.fly
	}
	return byKind
}()

func tickShots(w *World) {
	for _, id := range w.Shots.IDs() {
		w.acting = w.Shooter(id)
		if w.Err != nil {
			return
		}
		shot := w.Shots.Get(id)
		over := flights[shot.Kind](w, id, shot)
		if over || w.Tick+1 >= shot.Fired+shotLife {
			w.Entities.Destroy(id)
		}
	}
}

// pierce hits what a straight shot has met on a stretch, each once, and reports whether it is spent.
func pierce(w *World, id ecs.ID, shot *Shot, from, to Vec) bool {
	mark, b := len(w.stack), storedHit(w, id, shot.Hit)
	for _, victim := range pushTouched(w, &selector{who: foes}, id, shot.Side, from, to, shot.Radius) {
		if shot.Hits > 0 && victim != b.Spared && canHit(w, b.spec, b.Source, victim) && countTouches(w, id, victim, 0, forever) > 0 {
			shot.Hits--
			hitOrSplash(w, &b, shot.Side, aimAt(w, victim), shot.Splash)
		}
	}
	w.stack = w.stack[:mark]
	return shot.Hits == 0
}
