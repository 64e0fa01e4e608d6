package sim

import (
	"math"
	"slices"

	"github.com/towersmith/towersmith/internal/game/ecs"
)

// A watch is for one who makes the same search in every tick, such as an idle
// weapon or an aura. It keeps a shortlist of those who are in reach or nearly,
// which holds until someone else can have come in.
type watch struct {
	// The shortlist is index.shortlists[from:to], oldest first.
	edition  uint64
	from, to int32
	// known is how many the index had when the watch last looked.
	known int
	// It has all within radius of centre, less how far they have moved since their index's drift was 0.
	centre Vec
	radius float64
}

// These are the places of an entity's watches. Those of its weapons follow, and then those of its auras.
const (
	contactWatch = iota
	blockerWatch
	quarryWatches // one for each side
	weaponWatches = quarryWatches + 2
)

// fitWatches gives an entity whose type has changed new watches, since it may look for others now.
func (w *World) fitWatches(id ecs.ID) {
	row, count := w.Row(id), 0
	switch {
	case len(row.Weapons)+len(row.Auras) > 0 || row.Steering != nil || row.Blocker != nil:
		count = weaponWatches + len(row.Weapons) + len(row.Auras)
	case row.Contact != nil:
		count = contactWatch + 1
	}
	w.watches[id.Slot] = w.watchRoom.Grow(w.watches[id.Slot], count)[:count]
	clear(w.watches[id.Slot])
}

// shortlist returns, oldest first, at least those entities of a side that are within reach and of a type
// that suits. Some may be gone. It is good until the next call. A watch must always be given the same side and test.
func (w *World) shortlist(v *watch, side Side, centre Vec, reach float64, suits func(*Type) bool) []ecs.ID {
	x := &w.places[side]
	if v.edition != x.edition || reach+x.drift+v.centre.blocksTo(centre) > v.radius || v.known < len(x.ids) && w.intruded(v, x) {
		w.renew(v, side, centre, reach, suits)
	}
	return x.shortlists[v.from:v.to]
}

// intruded reports whether any who have appeared since a watch last looked may belong on its shortlist.
func (w *World) intruded(v *watch, x *index) bool {
	newcomers := x.ids[v.known:]
	v.known = len(x.ids)
	return slices.ContainsFunc(newcomers, func(id ecs.ID) bool { return v.centre.Within(*w.Positions.Get(id), v.radius-x.drift+1e-4) })
}

func (w *World) renew(v *watch, side Side, centre Vec, reach float64, suits func(*Type) bool) {
	x := w.indexOf(side)
	if len(x.shortlists) > 1024+16*len(w.Identities.IDs()) { // most of them have been renewed since
		x.forgetWatches()
	}
	from, ages := len(x.shortlists), w.search(x, centre, reach+leeway+1e-4)
	w.looked(len(ages) / 8)
	x.oldestFirst(ages)
	for _, age := range ages {
		if id := x.ids[age]; w.Entities.Alive(id) && suits(w.Row(id).Type) {
			x.shortlists = append(x.shortlists, id)
		}
	}
	*v = watch{x.edition, int32(from), int32(len(x.shortlists)), len(x.ids), centre, reach + leeway + x.drift}
}

// A stir is a bound on how much the gap between two foes has changed, in small parts of a tile.
type stir int64

// stirOf rounds down. No lull outlasts a move of leeway.
func stirOf(tiles float64) stir { return stir(held(tiles, 0, leeway) * 4096) }

// A lull lets an entity that has nobody in reach sit its turns out. For each of
// its turns, it holds what World.stirred must come to before anyone can be.
type lull struct {
	weapons, contact, auras stir
	// charging is what its only weapon gains in a tick, once that is known.
	charging float64
	// counters says that none of them moves by itself, until one is set or its numbers change.
	counters bool
}

// endLulls is for when someone may have come in reach without moving.
func (w *World) endLulls() { w.stirred += stirOf(leeway) }

// lullFor returns the end of the lull of an entity that has some tiles of clearance.
func (w *World) lullFor(clearance float64) stir { return w.stirred + stirOf(clearance) }

// clearance returns how far all that suit a watch are at least from being in reach, which must be finite. At 0, someone is.
func (w *World) clearance(v *watch, side Side, centre Vec, reach float64, suits func(*Type) bool) float64 {
	nearest, within := math.Inf(1), float64(reach*reach)+slack
	for _, id := range w.shortlist(v, side, centre, reach, suits) {
		if gap := centre.Sub(*w.Positions.Get(id)); gap.Dot(gap) < nearest && w.Entities.Alive(id) {
			if nearest = gap.Dot(gap); nearest <= within {
				return 0
			}
		}
	}
	unlisted := v.radius - w.places[side].drift - v.centre.blocksTo(centre)
	return max(min(math.Sqrt(nearest)-1e-4, unlisted)-reach, slack)
}
