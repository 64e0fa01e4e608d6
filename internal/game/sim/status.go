package sim

import (
	"math"
	"slices"
	"strings"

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

	id                                   Name
	families                             []Name
	duration, damagePerSecond, maxStacks amount
	damageType                           Name
	modifiers                            []Modifier
	patch                                content.Value
	source                               Source
	// giver tells the rules of its patch from others of their names.
	giver string
	// changesRules says that the patch may, and asksForApplier that a formula in it may.
	changesRules, asksForApplier bool
}

// forGood is the seconds of a status that has no duration: 31 years, and yet a number that can be counted down and stored.
const forGood = 1e9

func readStatus(r *content.Record, f fields) *Status {
	patch, duration := f.value.Get("components"), f.amount("duration")
	duration.constant = min(duration.constant, forGood)
	return &Status{
		captionOf(r), r, f.get("tint").text(), nameOf(r.ID()), f.get("families").names(), duration, f.amount("damagePerSecond"), f.amount("maxStacks"),
		f.get("damageType").name(), readModifiers(f.get("modifiers")), patch, sourceOf(r), r.Ref(),
		f.project.Expanded(patch).Get("rules").Exists(), f.project.Expanded(patch) != patch || strings.Contains(patch.String(), "applier"),
	}
}

// ofStatus works out one of a status's own numbers, for its bearer and whoever applied it.
func (a *amount) ofStatus(w *World, bearer, applier ecs.ID) float64 {
	if a.formula == nil {
		return a.constant
	}
	ctx := queryContext(w, bearer, ecs.ID{})
	ctx.Applier = applier
	return a.of(w, ctx)
}

func mostStacks(w *World, id ecs.ID, a *ActiveStatus) int32 {
	return int32(roundDown(w.Program.Statuses[a.Status].maxStacks.ofStatus(w, id, a.Source)))
}

// applierOf returns who applied the last of an entity's statuses whose patch may ask for that.
func applierOf(w *World, id ecs.ID) (applier ecs.ID) {
	for _, a := range w.ActiveStatuses.Get(id) {
		if w.Program.Statuses[a.Status].asksForApplier {
			applier = a.Source
		}
	}
	return applier
}

var statusTimes = declareTypeField[[]factor]()

func init() {
	declareComponent("statusTime", component{bind: func(t *Type, b binder) { statusTimes.set(t, b.factors()) }})
}

// timeFactor multiplies how long a status lasts on an entity of this row.
func (r *Row) timeFactor(status *Status) float64 {
	factor := 1.0
	for _, family := range status.families {
		factor = product(factor, r.factorFor(statusTimes.of(r.Type), family))
	}
	return factor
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
func applyStatus(w *World, id ecs.ID, d dose, by TypeID, source ecs.ID) (tookHold bool) {
	status := w.Program.Statuses[d.Status]
	factor := w.Row(id).timeFactor(status)
	if w.Row(id).immuneToStatus(d.Status) || factor == 0 || status.Record == w.Rig.Banned {
		return false
	}
	next := ActiveStatus{d.Status, 1, d.Duration, d.Strength, by, source}
	if math.IsInf(next.Left, 1) {
		next.Left = status.duration.ofStatus(w, id, source)
	}
	next.Left = product(next.Left, factor)
	had, stacks := statusOf(w, id, d.Status), int32(0)
	if w.rules.on {
		beginCause(w, id, Cause{Kind: StatusPut, Status: status, By: w.Program.Types[by]})
		defer endCause(w)
		keepCause(w, lastingKey{id, d.Status, by})
		if had == nil {
			announceCause(w, id, true)
		}
	}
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
		raise(w, ruleEvent{kind: onStatusStart, subject: id, other: source, status: d.Status, about: about{Applier: source}})
	}
	return true
}

// endStatuses ends those of an entity's statuses that are over. A rule that comes with
// a status still hears of its end.
func endStatuses(w *World, id ecs.ID, over func(ActiveStatus) bool) {
	list, ended, changed := w.ActiveStatuses.Get(id), false, false
	for _, a := range list {
		if over(a) {
			ended, changed = true, changed || w.Program.Statuses[a.Status].changesNumbers()
			resumeStatus(w, id, &a)
			raise(w, ruleEvent{kind: onStatusEnd, subject: id, other: a.Source, status: a.Status, about: about{Applier: a.Source}})
			endCause(w)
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

// clearStatuses ends the oldest few of an entity's statuses that are a certain one, or of a family. Either may be left open.
func clearStatuses(w *World, id ecs.ID, status StatusID, family Name, most float64) {
	chosen := w.names[:0]
	for _, a := range w.ActiveStatuses.Get(id) {
		if s := w.Program.Statuses[a.Status]; (status == anyStatus || a.Status == status) && (family == 0 || slices.Contains(s.families, family)) && float64(len(chosen)) < most {
			chosen = append(chosen, s.id)
		}
	}
	w.names = chosen
	endStatuses(w, id, func(a ActiveStatus) bool { return slices.Contains(chosen, w.Program.Statuses[a.Status].id) })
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
	if status := w.Program.Statuses[a.Status]; status.burns() && w.hurtable(id) && a.Left > 0 && a.Stacks > 0 {
		seconds, rate := clamp(a.Left, 0, tickTime), status.damagePerSecond.ofStatus(w, id, a.Source)
		resumeStatus(w, id, a)
		defer endCause(w)
		dealDamage(w, id, &Hit{By: a.By, Source: a.Source, Damage: a.damage(rate, seconds), Multiplier: 1, DamageType: status.damageType, PierceArmor: true, Lasts: seconds}, nil)
	}
}

func (s *Status) burns() bool {
	return s.damagePerSecond.constant > 0 || s.damagePerSecond.formula != nil
}

// damage is what a status deals in some seconds, at a rate for each stack.
func (a *ActiveStatus) damage(rate, seconds float64) float64 {
	return product(rate*float64(a.Stacks)*a.Strength, seconds)
}
