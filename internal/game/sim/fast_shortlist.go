package sim

import (
	"math"
	"slices"

	"github.com/towersmith/towersmith/internal/game/ecs"
)

// A shortlist caches a search that is made in every tick, such as that of an idle weapon or an aura.
// It lists those who are in reach or nearly, and is good until someone else can have come in reach.
type shortlist struct {
	// Its entities are index.listed[from:to], oldest first.
	version  uint64
	from, to int32
	// known is how many entities the index had when the list was last checked.
	known int
	// It has all within radius of centre, less how far they have moved since their index's drift was 0.
	centre Vec
	radius float64
}

// These are the places of an entity's shortlists. Those of its weapons follow, and then those of its auras.
const (
	contactShortlist = iota
	blockerShortlist
	chaseShortlists  // one for each side
	weaponShortlists = chaseShortlists + 2
)

// resetShortlists is for an entity whose type has changed, and which may search for others now.
func resetShortlists(w *World, id ecs.ID) {
	row, count := w.Row(id), 0
	switch {
	case len(row.Weapons)+len(row.Auras) > 0 || row.Steering != nil || row.Blocker != nil:
		count = weaponShortlists + len(row.Weapons) + len(row.Auras)
	case row.Contact != nil:
		count = contactShortlist + 1
	}
	w.shortlists[id.Slot] = w.shortlistRoom.Grow(w.shortlists[id.Slot], count)[:count]
	clear(w.shortlists[id.Slot])
}

// candidates returns, oldest first, at least those entities of a side that are within reach and of a type that
// suits. Some may be gone. The slice is good until the next call. A shortlist must always be given the same side and test.
func candidates(w *World, v *shortlist, side Side, centre Vec, reach float64, suits func(*Type) bool) []ecs.ID {
	x := &w.indexes[side]
	if v.version != x.version || reach+x.drift+v.centre.manhattanTo(centre) > v.radius || v.known < len(x.ids) && newcomerNear(w, v, x) {
		renewShortlist(w, v, side, centre, reach, suits)
	}
	return x.listed[v.from:v.to]
}

// newcomerNear reports whether any entity that has appeared since a shortlist was last checked may belong on it.
func newcomerNear(w *World, v *shortlist, x *index) bool {
	newcomers := x.ids[v.known:]
	v.known = len(x.ids)
	return slices.ContainsFunc(newcomers, func(id ecs.ID) bool { return v.centre.Within(*w.Positions.Get(id), v.radius-x.drift+1e-4) })
}

func renewShortlist(w *World, v *shortlist, side Side, centre Vec, reach float64, suits func(*Type) bool) {
	x := indexOf(w, side)
	if len(x.listed) > 1024+16*len(w.Identities.IDs()) { // most of them have been renewed since
		x.dropShortlists()
	}
	from, ages := len(x.listed), searchIndex(w, x, centre, reach+maxDrift+1e-4)
	countSearched(w, len(ages)/8)
	x.oldestFirst(ages)
	for _, age := range ages {
		if id := x.ids[age]; w.Entities.Alive(id) && suits(w.Row(id).Type) {
			x.listed = append(x.listed, id)
		}
	}
	*v = shortlist{x.version, int32(from), int32(len(x.listed)), len(x.ids), centre, reach + maxDrift + x.drift}
}

// moveUnits are 4096ths of a tile. World.moveClock adds up the longest moves of both sides in
// them, so the gap between two foes never changes by more than that clock does.
type moveUnits int64

// toMoveUnits rounds down, and counts no more than maxDrift, which is as long as a sleep lasts.
func toMoveUnits(tiles float64) moveUnits { return moveUnits(clamp(tiles, 0, maxDrift) * 4096) }

// A sleep lets an entity with nobody in reach skip its turns. For each system, it holds
// the value that World.moveClock must reach before anyone can be in reach.
type sleep struct {
	weapons, contact, auras moveUnits
	// charging is what its only weapon gains in a tick, once that is known.
	charging float64
	// counters says that none of its counters gains or drains, until one is set or its numbers change.
	counters bool
}

// wakeAll ends every sleep. It is for when someone may have come in reach without moving.
func wakeAll(w *World) { w.moveClock += toMoveUnits(maxDrift) }

// wakeTime returns the end of the sleep of an entity that has some tiles of clearance.
func wakeTime(w *World, clearance float64) moveUnits { return w.moveClock + toMoveUnits(clearance) }

// clearanceOf returns a lower bound on how far anyone who suits is from being in reach, or 0 if someone is. reach must be finite.
func clearanceOf(w *World, v *shortlist, side Side, centre Vec, reach float64, suits func(*Type) bool) float64 {
	nearest, within := math.Inf(1), float64(reach*reach)+epsilon
	for _, id := range candidates(w, v, side, centre, reach, suits) {
		if gap := centre.Sub(*w.Positions.Get(id)); gap.Dot(gap) < nearest && w.Entities.Alive(id) {
			nearest = gap.Dot(gap)
			if nearest <= within {
				return 0
			}
		}
	}
	unlisted := v.radius - w.indexes[side].drift - v.centre.manhattanTo(centre)
	return max(min(math.Sqrt(nearest)-1e-4, unlisted)-reach, epsilon)
}
