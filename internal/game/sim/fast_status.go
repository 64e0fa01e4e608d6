package sim

import "github.com/towersmith/towersmith/internal/game/ecs"

// A statusPlan caches an entity's tick of statuses, in the common case that they only count down, and at most one deals damage.
type statusPlan struct {
	removed float64
	by      TypeID
	// valid says that the plan holds for the next tick.
	valid bool
	// done says that this tick was played by the plan. If not, it still has to be played in full.
	done bool
}

// dropStatusPlan must follow each change to an entity's statuses or numbers.
func dropStatusPlan(w *World, id ecs.ID) { w.statusPlans[id.Slot].valid = false }

// tickStatusesByPlans plays the statuses of the entities that have a plan, and marks those plans done.
func tickStatusesByPlans(w *World) {
	// A status that ends in this very tick may give back a rule that watches for hits.
	unobserved := w.onTrace == nil && !w.wants(Burned) && w.watchedFor&hurtEvents == 0 && !w.statusesChangeRules && !w.Program.looksAround
	lists, plans, vitals := w.ActiveStatuses.BySlot(), w.statusPlans, w.Vitals.BySlot()
	for slot := range w.ActiveStatuses.Unordered() {
		s := &plans[slot]
		if !s.valid {
			*s = planStatusTick(w, slot)
		}
		done := s.valid
		if done && s.removed > 0 {
			v := &vitals[slot]
			done = unobserved && v.Now-s.removed > 1e-6 && v.ExtraShield == 0
			if done {
				v.Now -= s.removed
			}
		} else if done && w.Vitals.Holds(slot) {
			done = vitals[slot].Now > 0
		}
		s.done, s.valid = done, done
		if done {
			for i, list := 0, lists[slot]; i < len(list); i++ {
				list[i].Left -= tickTime
				if list[i].nearlyOver() {
					s.valid = false
				}
			}
		}
	}
}

func (a *ActiveStatus) nearlyOver() bool { return a.Left < 2*tickTime }

// planStatusTick returns no valid plan if a status is about to end, is in shares or has a formula for its damage, if two deal damage,
// or if the damage would meet a shield, a resistance, the hit cap or a rule about being hurt.
func planStatusTick(w *World, slot uint32) statusPlan {
	var burning *ActiveStatus
	list := w.ActiveStatuses.BySlot()[slot]
	for i := range list {
		a := &list[i]
		status := w.Program.Statuses[a.Status]
		burns := status.burns()
		if a.nearlyOver() || status.damagePerSecond.formula != nil || w.shares.Holds(slot) || burns && burning != nil {
			return statusPlan{}
		}
		if burns {
			burning = a
		}
	}
	if burning == nil || !w.Vitals.Holds(slot) {
		return statusPlan{valid: true}
	}
	row := w.rowOf[slot]
	if row.Health == nil || len(row.Shields)+len(row.resistances) > 0 || row.ownEvents&hurtEvents != 0 {
		return statusPlan{}
	}
	removed := float64(burning.damage(w.Program.Statuses[burning.Status].damagePerSecond.constant, tickTime) * row.Get(row.Health.DamageTaken))
	most := float64(row.Get(row.Health.HitCap)*w.Vitals.BySlot()[slot].Max) * tickTime
	return statusPlan{removed: removed, by: burning.By, valid: removed > 0 && removed <= most}
}
