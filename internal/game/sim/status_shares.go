package sim

import (
	"slices"

	"github.com/towersmith/towersmith/internal/game/ecs"
)

// A status that was applied by several types, or at several strengths, is made of
// shares: World.shares holds an ActiveStatus for each, strongest first, and then latest first.
// The status's stacks are filled from them in that order. So a strong dose keeps its
// strength for its own time, and each stack's damage goes to whoever put it there.

// reapplyStatus adds a dose to a status that an entity has. It never shortens or weakens it.
func reapplyStatus(w *World, id ecs.ID, had *ActiveStatus, next ActiveStatus) {
	most := mostStacks(w, id, &next)
	alike := func(a ActiveStatus) bool {
		return a.Status == next.Status && a.By == next.By && a.Strength == next.Strength
	}
	before := *had
	had.Stacks, had.Left = min(had.Stacks+next.Stacks, most), max(had.Left, next.Left)
	if !hasShares(w, id, had.Status) {
		if alike(before) || most == 1 && next.Strength >= before.Strength && next.Left >= before.Left {
			had.Strength, had.By, had.Source = next.Strength, next.By, next.Source
			return
		}
		w.shares.Append(id, before)
	}
	w.shareRoom = append(w.shareRoom[:0], w.shares.Get(id)...)
	shares := w.shareRoom
	countSearched(w, len(shares))
	if i := slices.IndexFunc(shares, alike); i >= 0 {
		next.Stacks, next.Left = min(next.Stacks+shares[i].Stacks, most), max(next.Left, shares[i].Left)
		shares = slices.Delete(shares, i, i+1)
	}
	next.Stacks = max(next.Stacks, 1)
	at := slices.IndexFunc(shares, func(a ActiveStatus) bool { return a.Status == next.Status && a.Strength <= next.Strength })
	if at < 0 {
		at = len(shares)
	}
	w.shareRoom = slices.Insert(shares, at, next)
	w.shares.Replace(id, w.shareRoom)
	pruneShares(w, id, had)
}

// sustainStatus keeps an entity under an aura's status, with no new stack. That must outlast the next tick.
func sustainStatus(w *World, id ecs.ID, had *ActiveStatus, by TypeID, source ecs.ID) {
	status := w.Program.Statuses[had.Status]
	next := ActiveStatus{had.Status, 0, max(product(status.duration.ofStatus(w, id, source), w.Row(id).timeFactor(status)), 2*tickTime), 1, by, source}
	if had.By == by && had.Strength == 1 && w.Entities.Alive(had.Source) && !w.shares.Has(id) {
		had.Left = max(had.Left, next.Left)
		return
	}
	reapplyStatus(w, id, had, next)
	dropStatusPlan(w, id)
}

func hasShares(w *World, id ecs.ID, status StatusID) bool {
	return slices.ContainsFunc(w.shares.Get(id), func(a ActiveStatus) bool { return a.Status == status })
}

// pruneShares drops the shares of a status that are over, or will never count, and
// has the status show the first. A last share is the status itself, and so is dropped too.
func pruneShares(w *World, id ecs.ID, whole *ActiveStatus) {
	var filled, left int32
	most := mostStacks(w, id, whole)
	full := whole.Left // until when the first shares fill every stack
	w.shares.Replace(id, slices.DeleteFunc(w.shares.Get(id), func(a ActiveStatus) bool {
		if a.Status != whole.Status {
			return false
		}
		if a.over() || filled >= most && a.Left <= full {
			return true
		}
		left++
		if left == 1 {
			whole.Strength, whole.By, whole.Source = a.Strength, a.By, a.Source
		}
		if filled < most {
			filled, full = filled+a.Stacks, min(full, a.Left)
		}
		return false
	}))
	if left == 1 {
		dropShares(w, id, whole.Status)
	}
}

func dropShares(w *World, id ecs.ID, status StatusID) {
	w.shares.Replace(id, slices.DeleteFunc(w.shares.Get(id), func(a ActiveStatus) bool { return a.Status == status }))
}

// tickShares plays one tick of a status's shares. The stacks of those that have run out go to the one that lasts longest.
func tickShares(w *World, id ecs.ID, whole *ActiveStatus) {
	shares, spare := w.shares.Get(id), whole.Stacks
	for _, a := range shares {
		if a.Status == whole.Status {
			spare = max(spare-a.Stacks, 0)
		}
	}
	unfilled := whole.Stacks
	for i, a := range shares {
		if a.Status != whole.Status {
			continue
		}
		if a.Left >= whole.Left {
			a.Stacks, spare = a.Stacks+spare, 0
		}
		a.Stacks = min(a.Stacks, unfilled)
		unfilled -= a.Stacks
		dealStatusDamage(w, id, &a)
		shares[i].Left -= tickTime
	}
	pruneShares(w, id, whole)
}
