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

// roll is what an order needs of the generator: one draw, however many there are to choose from.
func (w *World) roll(order Order) random {
	if order == AtRandom {
		w.random.next()
	}
	return w.random
}

// rank is least for the entity that an order prefers. What has no health comes last by health.
func (w *World) rank(order Order, from Vec, luck random, id ecs.ID) float64 {
	switch order {
	case First:
		return w.wayLeft(id)
	case Last:
		return -w.wayLeft(id)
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

// sort puts entities, given oldest first, in an order.
func (w *World) sort(ids []ecs.ID, order Order, from Vec) {
	luck := w.roll(order)
	w.ranked = w.ranked[:0]
	for _, id := range ids {
		w.ranked = append(w.ranked, ranked{id, w.rank(order, from, luck, id)})
	}
	slices.SortStableFunc(w.ranked, func(a, b ranked) int { return cmp.Compare(a.rank, b.rank) })
	for i, r := range w.ranked {
		ids[i] = r.id
	}
	w.looked(10 * len(ids))
}

// best returns the entity of a side, in reach and suitable, that comes first in
// an order, or the zero ID. A tie goes to the older one.
func (w *World) best(side Side, centre Vec, reach float64, order Order, from Vec, suits func(ecs.ID) bool) ecs.ID {
	x, luck := w.indexOf(side), w.roll(order)
	ages := w.search(x, centre, reach)
	w.looked(len(ages))
	c := w.newContest()
	for _, age := range ages {
		id := x.ids[age]
		if rank := w.rank(order, from, luck, id); c.admits(rank) && w.Entities.Alive(id) && suits(id) {
			c.enter(id, rank)
		}
	}
	return w.winner(c)
}

// nearestOf is best for a shortlist, and the order Nearest.
func (w *World) nearestOf(shortlist []ecs.ID, centre Vec, reach float64, suits func(ecs.ID) bool) ecs.ID {
	c, found := w.newContest(), 0
	for _, id := range shortlist {
		if at := *w.Positions.Get(id); centre.Within(at, reach) && w.Entities.Alive(id) {
			found++
			if gap := at.Sub(centre); c.admits(gap.Dot(gap)) && suits(id) {
				c.enter(id, gap.Dot(gap))
			}
		}
	}
	w.looked(found)
	return w.winner(c)
}

// A contest finds the oldest of those whose rank is the least on paper. The order in which they enter makes no difference.
type contest struct {
	least   float64
	leaders []ranked
}

func (w *World) newContest() contest { return contest{math.Inf(1), w.ranked[:0]} }

func (c *contest) admits(rank float64) bool { return rank <= c.least+slack }

func (c *contest) enter(id ecs.ID, rank float64) {
	if rank+slack < c.least {
		c.leaders = c.leaders[:0]
	}
	c.leaders = append(c.leaders, ranked{id, rank})
	if rank < c.least {
		c.least = rank
	}
}

func (w *World) winner(c contest) (oldest ecs.ID) {
	for _, r := range c.leaders {
		if c.admits(r.rank) && (oldest == ecs.ID{} || w.Entities.Birth(r.id) < w.Entities.Birth(oldest)) {
			oldest = r.id
		}
	}
	w.ranked = c.leaders
	return oldest
}
