package sim

// A singe is the whole of a tick in which an entity's statuses only run down, and one at most takes a little health.
type singe struct {
	removed float64
	by      TypeID
	// done is false for a tick that holds more than that, and is still to be played.
	done bool
}

// smoulder is a short cut for the commonest ticks of statuses. It fills in World.singes for all who have any.
func (w *World) smoulder() {
	// A status that ends in this very tick may give back a rule that watches for hits.
	unseen := w.tellHit == nil && !w.wants(Burned) && w.watchedFor&ofHurt == 0 && !w.rulesShift
	lists, statuses := w.Afflictions.BySlot(), w.Program.Statuses
	for slot := range w.Afflictions.Unordered() {
		list, s := lists[slot], singe{done: true}
		var burning *Affliction
		for i := range list {
			if a := &list[i]; a.Left < 2*tickTime {
				s.done = false
			} else if statuses[a.Status].damagePerSecond > 0 {
				s.done, burning = s.done && unseen && burning == nil, a
			}
		}
		if s.done && w.Vitals.Holds(slot) {
			v := &w.Vitals.BySlot()[slot]
			if s.done = v.Now > 0; burning != nil {
				s.by = burning.By
				if s.removed, s.done = w.bare[slot].takes(v, statuses[burning.Status].damage(burning, tickTime)); s.done {
					v.Now, v.Attacker = v.Now-s.removed, burning.Source
				}
			}
		}
		if w.singes[slot] = s; s.done {
			for i := range list {
				list[i].Left -= tickTime
			}
		}
	}
}

// bareHealth holds the numbers that a singe needs. It is zero for a row with shields, resistances, or rules about being hurt.
type bareHealth struct{ damageTaken, hitCap float64 }

func (r *Row) bareHealth() bareHealth {
	if r.Health == nil || len(r.Shields)+len(r.resistances) > 0 || r.heeds&ofHurt != 0 {
		return bareHealth{}
	}
	return bareHealth{r.Get(r.Health.DamageTaken), r.Get(r.Health.HitCap)}
}

// takes returns what a tick of a status's damage comes to, and whether that is all that
// hurt would do with it: no defence but damageTaken has a say, and it doesn't kill.
func (b bareHealth) takes(v *Vitals, damage float64) (removed float64, plain bool) {
	removed = float64(damage * b.damageTaken)
	return removed, removed > 0 && v.Now-removed > 1e-6 && v.Ward == 0 && removed <= float64(b.hitCap*v.Max)*tickTime
}
