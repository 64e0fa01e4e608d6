package sim

import (
	"cmp"
	"math"
	"slices"

	"github.com/towersmith/towersmith/internal/game/ecs"
)

// An order says which of several entities comes first.
type order struct {
	// rank is least for the entity that it prefers.
	rank func(w *World, id ecs.ID, from Vec, luck random) float64
	// steady says that a hit leaves the order as it was, and random that it needs luck.
	steady, random bool
}

var orders = declareWords(map[string]*order{
	"first":     {steady: true, rank: func(w *World, id ecs.ID, _ Vec, _ random) float64 { return distanceLeft(w, id) }},
	"last":      {steady: true, rank: func(w *World, id ecs.ID, _ Vec, _ random) float64 { return -distanceLeft(w, id) }},
	"nearest":   nearestFirst,
	"strongest": byHealth(func(v *Vitals) float64 { return -v.Now }),
	"weakest":   byHealth(func(v *Vitals) float64 { return v.Now }),
	"wounded":   byHealth(func(v *Vitals) float64 { return v.Now / v.Max }),
	"random": {random: true, rank: func(w *World, id ecs.ID, _ Vec, luck random) float64 {
		luck ^= random(w.Entities.Birth(id) * 0xd6e8feb86659fd93)
		return luck.next()
	}},
}, "weapon.target", "on.order")

var nearestFirst = &order{steady: true, rank: func(w *World, id ecs.ID, from Vec, _ random) float64 {
	gap := w.Positions.Get(id).Sub(from)
	return gap.Dot(gap)
}}

// byHealth puts what has no health last.
func byHealth(rank func(*Vitals) float64) *order {
	return &order{rank: func(w *World, id ecs.ID, _ Vec, _ random) float64 {
		if !w.Vitals.Has(id) {
			return math.Inf(1)
		}
		return rank(w.Vitals.Get(id))
	}}
}

// roll returns the luck to rank by. It takes one draw, however many there are to choose from.
func (o *order) roll(w *World) random {
	if o.random {
		w.random.next()
	}
	return w.random
}

type ranked struct {
	id   ecs.ID
	rank float64
}

// sortByOrder puts entities, given oldest first, in an order.
func sortByOrder(w *World, ids []ecs.ID, order *order, from Vec) {
	luck := order.roll(w)
	w.ranked = w.ranked[:0]
	for _, id := range ids {
		w.ranked = append(w.ranked, ranked{id, order.rank(w, id, from, luck)})
	}
	sortByRank(w, ids)
}

// sortByPreference puts those first for which a formula is highest, and keeps the order of the rest. prefer may be nil.
func sortByPreference(w *World, ids []ecs.ID, prefer *compiled, ctx *ruleContext) {
	if prefer != nil {
		w.ranked = w.ranked[:0]
		for _, id := range ids {
			w.ranked = append(w.ranked, ranked{id, -valueFor(w, ctx, prefer, id)})
		}
		sortByRank(w, ids)
	}
}

func sortByRank(w *World, ids []ecs.ID) {
	slices.SortStableFunc(w.ranked, func(a, b ranked) int { return cmp.Compare(a.rank, b.rank) })
	for i, r := range w.ranked {
		ids[i] = r.id
	}
	countSearched(w, 10*len(ids))
}

// bestTarget returns the entity of a side, in reach and suitable, that comes first in
// an order, or the zero ID. A tie goes to the older one.
func bestTarget(w *World, side Side, centre Vec, reach float64, order *order, from Vec, suits func(ecs.ID) bool) ecs.ID {
	x, luck := indexOf(w, side), order.roll(w)
	ages := searchIndex(w, x, centre, reach)
	countSearched(w, len(ages))
	c := newBestPick(w)
	for _, age := range ages {
		id := x.ids[age]
		if rank := order.rank(w, id, from, luck); c.admits(rank) && w.Entities.Alive(id) && suits(id) {
			c.enter(id, rank)
		}
	}
	return oldestBest(w, c)
}

// nearestOf is bestTarget for a shortlist, and the order nearestFirst.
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
