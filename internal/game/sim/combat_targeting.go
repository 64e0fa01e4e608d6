package sim

import (
	"cmp"
	"math"
	"slices"

	"github.com/towersmith/towersmith/internal/game/ecs"
)

// An Order says which of several entities comes first.
type Order uint8

// The orders.
const (
	First Order = iota
	Last
	Nearest
	Strongest
	Weakest
	MostWounded
	AtRandom
)

// steady reports whether a hit leaves the order as it was.
func (o Order) steady() bool { return o <= Nearest }

// rollFor is what an order needs of the generator: one draw, however many there are to choose from.
func rollFor(w *World, order Order) random {
	if order == AtRandom {
		w.random.next()
	}
	return w.random
}

// rank is least for the entity that an order prefers. What has no health comes last by health.
func rank(w *World, order Order, from Vec, luck random, id ecs.ID) float64 {
	switch order {
	case First:
		return distanceLeft(w, id)
	case Last:
		return -distanceLeft(w, id)
	case Nearest:
		gap := w.Positions.Get(id).Sub(from)
		return gap.Dot(gap)
	case AtRandom:
		luck ^= random(w.Entities.Birth(id) * 0xd6e8feb86659fd93)
		return luck.next()
	}
	if !w.Vitals.Has(id) {
		return math.Inf(1)
	}
	switch v := w.Vitals.Get(id); order {
	case Strongest:
		return -v.Now
	case Weakest:
		return v.Now
	default:
		return v.Now / v.Max
	}
}

type ranked struct {
	id   ecs.ID
	rank float64
}

// sortByOrder puts entities, given oldest first, in an order.
func sortByOrder(w *World, ids []ecs.ID, order Order, from Vec) {
	luck := rollFor(w, order)
	w.ranked = w.ranked[:0]
	for _, id := range ids {
		w.ranked = append(w.ranked, ranked{id, rank(w, order, from, luck, id)})
	}
	slices.SortStableFunc(w.ranked, func(a, b ranked) int { return cmp.Compare(a.rank, b.rank) })
	for i, r := range w.ranked {
		ids[i] = r.id
	}
	countSearched(w, 10*len(ids))
}

// bestTarget returns the entity of a side, in reach and suitable, that comes first in
// an order, or the zero ID. A tie goes to the older one.
func bestTarget(w *World, side Side, centre Vec, reach float64, order Order, from Vec, suits func(ecs.ID) bool) ecs.ID {
	x, luck := indexOf(w, side), rollFor(w, order)
	ages := searchIndex(w, x, centre, reach)
	countSearched(w, len(ages))
	c := newBestPick(w)
	for _, age := range ages {
		id := x.ids[age]
		if rank := rank(w, order, from, luck, id); c.admits(rank) && w.Entities.Alive(id) && suits(id) {
			c.enter(id, rank)
		}
	}
	return oldestBest(w, c)
}

// nearestOf is best for a shortlist, and the order Nearest.
func nearestOf(w *World, shortlist []ecs.ID, centre Vec, reach float64, suits func(ecs.ID) bool) ecs.ID {
	c, found := newBestPick(w), 0
	for _, id := range shortlist {
		if at := *w.Positions.Get(id); centre.Within(at, reach) && w.Entities.Alive(id) {
			found++
			if gap := at.Sub(centre); c.admits(gap.Dot(gap)) && suits(id) {
				c.enter(id, gap.Dot(gap))
			}
		}
	}
	countSearched(w, found)
	return oldestBest(w, c)
}

// A bestPick finds the oldest of those whose rank is the least on paper. The order in which they enter makes no difference.
type bestPick struct {
	least   float64
	leaders []ranked
}

func newBestPick(w *World) bestPick { return bestPick{math.Inf(1), w.ranked[:0]} }

func (c *bestPick) admits(rank float64) bool { return rank <= c.least+epsilon }

func (c *bestPick) enter(id ecs.ID, rank float64) {
	if rank+epsilon < c.least {
		c.leaders = c.leaders[:0]
	}
	c.leaders = append(c.leaders, ranked{id, rank})
	if rank < c.least {
		c.least = rank
	}
}

func oldestBest(w *World, c bestPick) (oldest ecs.ID) {
	for _, r := range c.leaders {
		if c.admits(r.rank) && (oldest == ecs.ID{} || w.Entities.Birth(r.id) < w.Entities.Birth(oldest)) {
			oldest = r.id
		}
	}
	w.ranked = c.leaders
	return oldest
}
