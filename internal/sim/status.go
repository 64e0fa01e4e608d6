package sim

import (
	"math"
	"slices"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/ecs"
)

// A StatusID is a status's index in Program.Statuses.
type StatusID int32

// anyStatus stands where no status is named.
const anyStatus StatusID = -1

// A Status is a passing state.
type Status struct {
	Caption
	Record *content.Record
	// Tint is empty for none.
	Tint string

	duration, damagePerSecond float64
	maxStacks                 int32
	damageType                Name
	modifiers                 []Modifier
	patch                     content.Value
	source                    Source
}

func readStatus(r *content.Record, f fields) *Status {
	return &Status{
		captionOf(r), r, f.get("tint").text(), f.get("duration").number(), f.get("damagePerSecond").number(),
		int32(f.get("maxStacks").number()), f.get("damageType").name(), readModifiers(f.get("modifiers")), f.value.Get("components"), sourceOf(r),
	}
}

func (s *Status) changesNumbers() bool { return len(s.modifiers) > 0 || s.patch.Exists() }

// An Affliction is a status that an entity has.
type Affliction struct {
	Status StatusID
	Stacks int32
	// Left is in seconds.
	Left, Strength float64
	// By and Source are whoever applied it last.
	By     TypeID
	Source ecs.ID
}

func (a *Affliction) over() bool { return a.Left <= 1e-7 }

// An application is one entry of a component's applies.
type application struct {
	status                     StatusID
	chance, duration, strength Slot
}

func (b binder) applications() []application {
	var all []application
	for id := range b.value.Members() {
		entry := b.inner(id)
		all = append(all, application{b.program.statusRef(id), entry.slot("chance"), entry.slot("duration"), entry.slot("strength")})
	}
	return all
}

// A dose is a status on its way. A Duration of +Inf means the status's own.
type dose struct {
	Status                     StatusID
	Chance, Duration, Strength float64
}

// affliction returns an entity's state of a status, or nil if it lacks it.
func (w *World) affliction(id ecs.ID, status StatusID) *Affliction {
	list := w.Afflictions.Get(id)
	for i := range list {
		if list[i].Status == status {
			return &list[i]
		}
	}
	return nil
}

// afflict applies a status. Applying it again restarts it, and adds a stack.
func (w *World) afflict(id ecs.ID, d dose, by TypeID, source ecs.ID) {
	if w.Row(id).shrugsOff(d.Status) {
		return
	}
	status := w.Program.Statuses[d.Status]
	next := Affliction{d.Status, 1, d.Duration, d.Strength, by, source}
	if math.IsInf(next.Left, 1) {
		next.Left = status.duration
	}
	had, stacks := w.affliction(id, d.Status), int32(0)
	if had == nil {
		w.Afflictions.Append(id, next)
	} else {
		stacks, next.Stacks = had.Stacks, min(had.Stacks+1, status.maxStacks)
		*had = next
	}
	if next.Stacks != stacks && status.changesNumbers() {
		w.fit(id)
	}
	if had == nil {
		w.tell(Afflicted, id, float64(d.Status))
		w.raise(happening{kind: onStatusStart, subject: id, other: source, status: d.Status})
	}
}

// cure ends those of an entity's statuses that are over. A rule that comes with
// a status still hears of its end.
func (w *World) cure(id ecs.ID, over func(Affliction) bool) {
	list, ended, changed := w.Afflictions.Get(id), false, false
	for _, a := range list {
		if over(a) {
			ended, changed = true, changed || w.Program.Statuses[a.Status].changesNumbers()
			w.raise(happening{kind: onStatusEnd, subject: id, other: a.Source, status: a.Status})
		}
	}
	if ended {
		w.Afflictions.Replace(id, slices.DeleteFunc(list, over))
	}
	if changed {
		w.fit(id)
	}
}

func tickStatuses(w *World) {
	unseen := w.tellHit == nil && !w.wants(Burned) && w.watchedFor&ofHurt == 0
	for _, id := range w.Afflictions.Pin() {
		var vitals *Vitals
		if w.Vitals.Has(id) {
			if vitals = w.Vitals.Get(id); vitals.Now <= 0 {
				continue
			}
		}
		list, ending := w.Afflictions.Get(id), false
		for i := range list {
			a := &list[i]
			if status := w.Program.Statuses[a.Status]; status.damagePerSecond > 0 && vitals != nil && vitals.Now > 0 && a.Left > 0 {
				seconds := held(a.Left, 0, tickTime)
				damage := product(status.damagePerSecond*float64(a.Stacks)*a.Strength, seconds)
				if removed, plain := w.Row(id).singe(vitals, damage, seconds); plain && unseen {
					vitals.Now, vitals.Attacker = vitals.Now-removed, a.Source
					w.DamageBy[a.By] += removed
				} else {
					w.burn(id, a, damage, seconds)
				}
			}
			if a.Left -= tickTime; a.over() {
				ending = true
			}
		}
		if ending && !w.slain(id) { // what has killed it is still there for its rules to see
			w.acting = w.Row(id).Type
			w.cure(id, func(a Affliction) bool { return a.over() })
		}
		if w.Err != nil {
			break
		}
	}
	w.Afflictions.Unpin()
}

// burn deals the damage that a status does in some seconds.
func (w *World) burn(id ecs.ID, a *Affliction, damage, seconds float64) {
	w.acting = w.Row(id).Type
	w.hurt(id, &Hit{By: a.By, Source: a.Source, Damage: damage, Multiplier: 1, DamageType: w.Program.Statuses[a.Status].damageType, PierceArmor: true, Lasts: seconds}, nil)
}

// singe is a short cut for the commonest of all hits. It returns what a status's damage comes to, and whether
// that is all that hurt would do with it: no defence but damageTaken has a say, no rule hears of it, and it doesn't kill.
func (r *Row) singe(v *Vitals, damage, seconds float64) (removed float64, plain bool) {
	removed = float64(damage * r.bare.damageTaken)
	return removed, removed > 0 && v.Now-removed > 1e-6 && v.Ward == 0 && removed <= float64(r.bare.hitCap*v.Max)*seconds
}

// bareHealth holds the numbers that singe reads. It is zero for a row with shields, resistances, or rules about being hurt.
type bareHealth struct{ damageTaken, hitCap float64 }

func (r *Row) bareHealth() bareHealth {
	if r.Health == nil || len(r.Shields)+len(r.resistances) > 0 || r.heeds&ofHurt != 0 {
		return bareHealth{}
	}
	return bareHealth{r.Get(r.Health.DamageTaken), r.Get(r.Health.HitCap)}
}
