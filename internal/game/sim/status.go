package sim

import (
	"math"
	"slices"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/game/ecs"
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
	// changesRules says that the patch does.
	changesRules bool
}

func readStatus(r *content.Record, f fields) *Status {
	return &Status{
		captionOf(r), r, f.get("tint").text(), f.get("duration").number(), f.get("damagePerSecond").number(),
		int32(f.get("maxStacks").number()), f.get("damageType").name(), readModifiers(f.get("modifiers")), f.value.Get("components"), sourceOf(r),
		f.value.Get("components", "rules").Exists(),
	}
}

func (s *Status) changesNumbers() bool { return len(s.modifiers) > 0 || s.patch.Exists() }

// An ActiveStatus is a status that an entity has.
type ActiveStatus struct {
	Status StatusID
	Stacks int32
	// Left is in seconds.
	Left, Strength float64
	// By and Source are whoever applied its strongest dose, or the last of several such.
	By     TypeID
	Source ecs.ID
}

func (a *ActiveStatus) over() bool { return a.Left <= 1e-7 }

// An application is one entry of a component's applies.
type application struct {
	status                     StatusID
	chance, duration, strength Slot
}

func (b binder) applications() []application {
	return readEntries(b.fields, func(id string, _ fields) application {
		entry := b.inner(id)
		return application{b.program.statusRef(id), entry.slot("chance"), entry.slot("duration"), entry.slot("strength")}
	})
}

func (a application) doseOf(row *Row) dose {
	return dose{a.status, row.Get(a.chance), row.Get(a.duration), row.Get(a.strength)}
}

// A dose is a status on its way. A Duration of +Inf means the status's own.
type dose struct {
	Status                     StatusID
	Chance, Duration, Strength float64
}

// statusOf returns an entity's state of a status, or nil if it lacks it.
func statusOf(w *World, id ecs.ID, status StatusID) *ActiveStatus {
	list := w.ActiveStatuses.Get(id)
	if i := slices.IndexFunc(list, func(a ActiveStatus) bool { return a.Status == status }); i >= 0 {
		return &list[i]
	}
	return nil
}

// applyStatus applies a status. Applying it again adds a stack, and may lengthen or strengthen it.
func applyStatus(w *World, id ecs.ID, d dose, by TypeID, source ecs.ID) {
	status := w.Program.Statuses[d.Status]
	if w.Row(id).immuneToStatus(d.Status) || status.Record == w.Rig.Banned {
		return
	}
	next := ActiveStatus{d.Status, 1, d.Duration, d.Strength, by, source}
	if math.IsInf(next.Left, 1) {
		next.Left = status.duration
	}
	had, stacks := statusOf(w, id, d.Status), int32(0)
	if had == nil {
		w.ActiveStatuses.Append(id, next)
	} else {
		stacks = had.Stacks
		reapplyStatus(w, id, had, next)
		next.Stacks = had.Stacks
	}
	dropStatusPlan(w, id)
	if next.Stacks != stacks && status.changesNumbers() {
		refresh(w, id)
	}
	if had == nil {
		emit(w, StatusApplied, id, float64(d.Status))
		raise(w, ruleEvent{kind: onStatusStart, subject: id, other: source, status: d.Status})
	}
}

// endStatuses ends those of an entity's statuses that are over. A rule that comes with
// a status still hears of its end.
func endStatuses(w *World, id ecs.ID, over func(ActiveStatus) bool) {
	list, ended, changed := w.ActiveStatuses.Get(id), false, false
	for _, a := range list {
		if over(a) {
			ended, changed = true, changed || w.Program.Statuses[a.Status].changesNumbers()
			raise(w, ruleEvent{kind: onStatusEnd, subject: id, other: a.Source, status: a.Status})
			dropShares(w, id, a.Status)
		}
	}
	if ended {
		w.ActiveStatuses.Replace(id, slices.DeleteFunc(list, over))
		dropStatusPlan(w, id)
	}
	if changed {
		refresh(w, id)
	}
}

func tickStatuses(w *World) {
	if len(w.ActiveStatuses.IDs()) == 0 {
		return
	}
	tickStatusesByPlans(w)
	for _, id := range w.ActiveStatuses.Pin() {
		if s := &w.statusPlans[id.Slot]; s.done {
			w.DamageBy[s.by] += s.removed // by age, since the order of a sum shows in its last digits
		} else if w.takesTurn(id) {
			tickStatusesOf(w, id)
		}
	}
	w.ActiveStatuses.Unpin()
}

// tickStatusesOf plays one tick of an entity's statuses.
func tickStatusesOf(w *World, id ecs.ID) {
	list, ending := w.ActiveStatuses.Get(id), false
	for i := range list {
		a := &list[i]
		if hasShares(w, id, a.Status) {
			tickShares(w, id, a)
		} else {
			dealStatusDamage(w, id, a)
		}
		a.Left -= tickTime
		ending = ending || a.over()
	}
	if ending && !w.slain(id) { // what has killed it is still there for its rules to see
		endStatuses(w, id, func(a ActiveStatus) bool { return a.over() })
	}
}

// dealStatusDamage deals one tick's damage of a status, or of a share of it.
func dealStatusDamage(w *World, id ecs.ID, a *ActiveStatus) {
	if status := w.Program.Statuses[a.Status]; status.damagePerSecond > 0 && w.hurtable(id) && a.Left > 0 && a.Stacks > 0 {
		seconds := clamp(a.Left, 0, tickTime)
		dealDamage(w, id, &Hit{By: a.By, Source: a.Source, Damage: status.damage(a, seconds), Multiplier: 1, DamageType: status.damageType, PierceArmor: true, Lasts: seconds}, nil)
	}
}

// damage is what a status deals in some seconds.
func (s *Status) damage(a *ActiveStatus, seconds float64) float64 {
	return product(s.damagePerSecond*float64(a.Stacks)*a.Strength, seconds)
}
